//! The library's entry points: one function per job, for any puzzle.

mod advice;
pub(crate) mod answer;
pub(crate) mod arguments;
pub(crate) mod audit;
pub(crate) mod booklet;
mod candidates;
pub(crate) mod claim;
pub(crate) mod compare;
mod dump;
mod explain;
pub(crate) mod family;
mod hint;
pub(crate) mod instance;
mod plan;
mod proof;
mod redundant;
mod selectors;
pub(crate) mod settings;
pub(crate) mod table;
mod trace;

use std::ops::ControlFlow;

pub use audit::{Audit, AuditStatus, audit};
pub(crate) use candidates::candidates;
pub use dump::{DimacsForm, decode, write_dimacs};
pub(crate) use dump::{NO_ANSWER, UNVERIFIED, decode_with, foreign_variables, formula_file};
pub use explain::explain;
pub use hint::{Grading, HintExtent, HintPlan, HintStatus, Hints, grade, hint};
pub(crate) use hint::{hint_after, rate};
pub use plan::Plan;
pub(crate) use proof::write_proof;
pub use trace::{Step, StepKind, trace};
pub(crate) use trace::{TraceStyle, for_search, formulation, trace_with};

use crate::puzzle::plain;
use crate::puzzle::plain::at_optimum;
use crate::puzzle::verify;
use crate::puzzle::{Count, Engine, Options, Outcome, Puzzle, Result, Status};
use puzzlesat_solver::count::CountPlan;
use puzzlesat_solver::min_conflicts;
use puzzlesat_solver::run::{Run, unless_stopped};

/// Finds one solution, or the best one where the puzzle has a goal.
pub fn solve<P: Puzzle>(puzzle: &P, options: &Options) -> Result<Outcome<P::Solution>> {
    solve_asking(puzzle, false, options)
}

pub(crate) fn solve_asking<P: Puzzle>(
    puzzle: &P,
    unique: bool,
    options: &Options,
) -> Result<Outcome<P::Solution>> {
    let (outcome, stats) = Run::measure(options, |run| match options.random {
        true => plain::draw(puzzle, unique, run),
        false => solve_checked(puzzle, unique, run),
    });
    Ok(Outcome { stats, ..outcome? })
}

pub(crate) fn solve_checked<P: Puzzle>(
    puzzle: &P,
    unique: bool,
    run: &Run,
) -> Result<Outcome<P::Solution>> {
    let is_local = run.options.engine == Engine::MinConflicts;
    if is_local && unique {
        return Err(min_conflicts::finds_only_one());
    }
    let outcome = unless_stopped(P::methods().0.solve(puzzle, unique, run))?;
    // Local search denies no solution, even where a puzzle has seen a clash in its givens.
    let outcome = outcome.filter(|outcome| !is_local || outcome.status != Status::Unsatisfiable);
    let outcome =
        outcome.unwrap_or_else(|| Outcome::new(Status::Stopped, run.options.engine.method()));
    outcome
        .solution
        .iter()
        .chain(&outcome.second)
        .try_for_each(|solution| verify(puzzle, solution))?;
    Ok(outcome)
}

/// Counts the solutions; where the puzzle has a goal, the optimal ones.
pub fn count<P: Puzzle>(puzzle: &P, options: &Options) -> Result<Count> {
    count_planned(puzzle, &CountPlan::default(), options)
}

fn count_planned<P: Puzzle>(puzzle: &P, plan: &CountPlan, options: &Options) -> Result<Count> {
    with_goal_settled(puzzle, options, |puzzle, objective, run| {
        match P::methods().0.count(puzzle, plan, run)? {
            Some(count) => Ok(count),
            None => plain::count(puzzle, objective, plan, run),
        }
    })
}

/// Shows `visit` each solution as it is found, until it breaks; where the puzzle has a goal, each
/// optimal one. The count is of those shown.
pub fn list<P: Puzzle>(
    puzzle: &P,
    options: &Options,
    mut visit: impl FnMut(P::Solution) -> ControlFlow<()>,
) -> Result<Count> {
    list_some(puzzle, false, options, &mut visit)
}

fn list_some<P: Puzzle>(
    puzzle: &P,
    up_to_symmetry: bool,
    options: &Options,
    visit: &mut dyn FnMut(P::Solution) -> ControlFlow<()>,
) -> Result<Count> {
    with_goal_settled(puzzle, options, |puzzle, _, run| {
        let mut shown = 0u64;
        let show = &mut |solution| {
            shown += 1;
            Ok(visit(solution))
        };
        let ended = unless_stopped(match up_to_symmetry {
            true => plain::list_up_to_symmetry(puzzle, run, show),
            false => P::methods().0.list(puzzle, run, show),
        })?;
        let status = match ended {
            Some(ControlFlow::Continue(())) => Status::Counted,
            Some(ControlFlow::Break(())) => Status::Partial,
            None => Status::Stopped,
        };
        Ok(Count::new(status, options.engine.method(), Some(shown.into())))
    })
}

/// Runs a job on the puzzle whose solutions are the optimal ones of `puzzle`.
fn with_goal_settled<P: Puzzle>(
    puzzle: &P,
    options: &Options,
    job: impl FnOnce(&P, Option<rust_decimal::Decimal>, &Run) -> Result<Count>,
) -> Result<Count> {
    if options.engine == Engine::MinConflicts {
        return Err(min_conflicts::finds_only_one());
    }
    if options.random {
        return Err(crate::puzzle::Error::refused(
            "‹random› draws one solution, so it is for `solve` alone",
        ));
    }
    let stopped = |count| Count::new(Status::Stopped, options.engine.method(), count);
    let (count, stats) = Run::measure(options, |run| {
        at_optimum(puzzle, run, |puzzle, objective, run| {
            let count = unless_stopped(job(puzzle, objective, run))?;
            Ok(Count { objective, ..count.unwrap_or_else(|| stopped(Some(0u8.into()))) })
        })
    });
    Ok(Count { stats, ..unless_stopped(count)?.unwrap_or_else(|| stopped(None)) })
}
