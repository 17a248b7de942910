//! A search or a SAT solver, step by step, in the puzzle's words and pictures.

mod board;
mod repairs;
mod sat;
mod search;
mod step;
mod words;

use std::ops::ControlFlow;

use puzzlesat_encodings::{Constraint, Lit, Model};

pub(super) use board::Shown;
pub use step::{Step, StepKind};
pub(super) use words::{Teller, Words};

use super::dump::DimacsForm;
use crate::present::Formulation;
use crate::puzzle::plain;
use crate::puzzle::plain::at_optimum;
use crate::puzzle::{Budget, Engine, Error, Options, Outcome, Puzzle, Result, Status};
use crate::puzzle::{admitted_model, checked_solution};
use puzzlesat_solver::propagate::Visitor;
use puzzlesat_solver::run::{Run, unless_stopped};
use puzzlesat_solver::search::Search;
use puzzlesat_solver::teaching;

/// A trace takes a problem of at most this many values, or clauses.
const MAX_SIZE: usize = 1_000_000;

/// How `dpll` and `cdcl` are traced. Other engines ignore it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TraceStyle {
    /// Whether a run of propagations is one step.
    pub fold: bool,
    /// The formula that they work on.
    pub form: DimacsForm,
}

/// Hears each step, and says whether to go on.
type Listen<'l> = &'l mut dyn FnMut(&Step) -> ControlFlow<()>;

/// Runs an engine up to its first solution, and shows `listen` every step. The search is stopped
/// when `listen` breaks. [`Engine::Auto`] is backtracking here. [`Engine::Dpll`] and
/// [`Engine::Cdcl`] work on the formula of [`write_dimacs`](crate::write_dimacs).
pub fn trace<P: Puzzle>(
    puzzle: &P,
    options: &Options,
    mut listen: impl FnMut(&Step) -> ControlFlow<()>,
) -> Result<Outcome<P::Solution>> {
    trace_with(puzzle, &TraceStyle::default(), options, &mut listen)
}

pub(crate) fn trace_with<P: Puzzle>(
    puzzle: &P,
    style: &TraceStyle,
    options: &Options,
    listen: Listen,
) -> Result<Outcome<P::Solution>> {
    let options = for_search(options)?;
    let job = |puzzle: &P, model: &Model, run: &Run| {
        let words = Words::new(puzzle, model);
        plain::first_solutions::<P>(options.engine.name(), false, |visit| {
            let visit = &mut |values: &[bool]| visit(checked_solution(puzzle, model, values)?);
            search(words, style, run, listen, visit)
        })
    };
    let (outcome, stats) = Run::measure(&options, |run| with_model(puzzle, style, run, job));
    let outcome = unless_stopped(outcome)?
        .unwrap_or_else(|| Outcome::new(Status::Stopped, options.engine.name()));
    Ok(Outcome { stats, ..outcome })
}

fn search(
    words: Words,
    style: &TraceStyle,
    run: &Run,
    listen: Listen,
    visit: &mut Visitor,
) -> Result<ControlFlow<()>> {
    let (model, engine) = (words.model, run.options.engine);
    if !engine.is_teaching() {
        return Search::new(model, run)?.run(&[], run, search::Tracer::new(words, listen), visit);
    }
    let clauses = style.form.clauses(model, run)?;
    let mut tracer = sat::Tracer::new(words, &clauses, style.fold, listen);
    teaching::search(model, &clauses, &[], run, &mut |at, step| tracer.hear(at, step), visit)
}

/// The options with an engine that reports its steps, or a refusal.
pub(crate) fn for_search(options: &Options) -> Result<Options> {
    match options.engine {
        Engine::Auto => Ok(Options { engine: Engine::Backtracking, ..options.clone() }),
        Engine::Sat => Err(Error::refused(
            "the sat engine reports no steps; watch a SAT solver with ‹engine dpll› or cdcl",
        )),
        Engine::Bitmask | Engine::Frontier => Err(Error::refused(format!(
            "the {} engine reports no steps; use ‹engine backtracking›, forward-checking or mrv",
            options.engine
        ))),
        _ => Ok(options.clone()),
    }
}

/// A goal is settled by SAT first, so that the search shown is the one for an optimal solution.
fn with_model<P: Puzzle, T>(
    puzzle: &P,
    style: &TraceStyle,
    run: &Run,
    job: impl FnOnce(&P, &Model, &Run) -> Result<T>,
) -> Result<T> {
    let settling = Options { engine: Engine::Auto, ..run.options.clone() };
    at_optimum(puzzle, &run.with_options(&settling), |puzzle, _, settled| {
        let options = Options { bound: settled.options.bound, ..run.options.clone() };
        let run = &run.with_options(&options);
        let model = match options.engine.is_teaching() {
            true => style.form.model(puzzle, &Budget::of(run), run)?,
            false => admitted_model(puzzle, &Budget::of(run))?,
        };
        job(puzzle, &model, run)
    })
}

/// The decisions and the other constraints; for a SAT solver, the variables and the clauses.
pub(crate) fn formulation<P: Puzzle>(
    puzzle: &P,
    style: &TraceStyle,
    options: &Options,
) -> Result<Formulation> {
    let job =
        |puzzle: &P, model: &Model, run: &Run| formulate(Words::new(puzzle, model), style, run);
    Run::measure(&for_search(options)?, |run| with_model(puzzle, style, run, job)).0
}

fn formulate(words: Words, style: &TraceStyle, run: &Run) -> Result<Formulation> {
    let model = words.model;
    let admit = |size: usize, what: &str| match size > MAX_SIZE {
        true => Err(Error::refused(format!(
            "a trace takes up to {MAX_SIZE} {what}; use a smaller instance"
        ))),
        false => Ok(()),
    };
    admit(model.decisions().map(<[Lit]>::len).sum(), "values")?;
    if run.options.engine.is_teaching() {
        admit(
            run.options.encoding().estimate(model, MAX_SIZE as u64, &|| false) as usize,
            "clauses",
        )?;
        return Ok(sat::formulation(words, &style.form.clauses(model, run)?));
    }
    let mut formulation = Formulation { variables: Vec::new(), constraints: Vec::new() };
    for posted in model.constraints() {
        let sentence = words.rule(posted.tag);
        if let (Constraint::ExactlyOne(lits), true) = (&posted.constraint, posted.is_decision) {
            let values = lits.iter().map(|&lit| words.name(lit, &[])).collect();
            formulation.variables.push((sentence, values));
        } else {
            formulation.constraints.push((posted.tag.rule().name(), sentence));
        }
    }
    Ok(formulation)
}

/// Shows a step. A listener that has had enough stops the search, unless that has just succeeded.
fn show(step: &Step, listen: Listen) -> Result<()> {
    match listen(step) {
        ControlFlow::Break(()) if step.kind != StepKind::Solution => Err(Error::Stopped),
        _ => Ok(()),
    }
}
