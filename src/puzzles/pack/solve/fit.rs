//! Answers whether pieces fit: by arithmetic, by a short local search, by a search on one axis, or by
//! SAT, cheapest first.
//!
//! The branch and bounds ask about many selections of pieces, and about the same ones in each
//! round, so the [`Oracle`] remembers its answers.

use std::collections::HashMap;

use puzzlesat_encodings::Assignment;
use puzzlesat_solver::anytime::Evidence;
use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::run::Run;
use puzzlesat_solver::sat;

use super::bounds::RESCALED;
use super::contiguous;
use super::heuristic::LocalSearch;
use super::method::Method;
use super::shrink::Shrunk;
use crate::puzzle::{Budget, Engine, Error, Result};
use crate::puzzles::pack::PackEncoding;
use crate::puzzles::pack::encode::{self, Reductions};
use crate::puzzles::pack::task::{Demand, Spot, Task};

/// Whatever the effort, a formula with more clauses is left to the heuristics.
const MAX_CLAUSES: u64 = 8_000_000;
/// Load constraints cost more to build than this effort, so the plain model goes first.
const PLAIN_EFFORT: Effort = Effort(100);
/// Polyominoes that one solver does not settle with this effort are split into cubes.
const DIVE_FROM: Effort = Effort(500);
const HEURISTIC_STEPS_PER_COPY: usize = 30;
/// This gives the search on one axis a fraction of the time that the solver gets.
const SLICE_STEPS_PER_EFFORT: u64 = 2000;

/// Solves a task's model, unless it is too large for the effort.
pub fn by_sat(
    task: &Task,
    encoding: PackEncoding,
    reductions: Reductions,
    effort: Effort,
    run: &Run,
) -> Result<Verdict<Vec<Spot>>> {
    let budget = Budget::for_clauses(
        run,
        MAX_CLAUSES.min(effort.0.saturating_mul(400).saturating_add(400_000)),
    );
    let model = match encode::model(task, encoding, reductions, &budget) {
        Err(Error::Refused(_)) => return Ok(Verdict::GaveUp),
        other => other?,
    };
    let mut verdict = sat::solve(&model, effort, run)?;
    if verdict == Verdict::GaveUp && effort >= DIVE_FROM && !task.is_rectangular() {
        verdict = sat::dive(&model, effort, run)?;
    }
    Ok(verdict.map(|values| encode::spots(Assignment::new(model.map(), &values), task.frame()[0])))
}

/// An answer, and what gave it.
#[derive(Clone)]
pub struct Answer {
    pub verdict: Verdict<Vec<Spot>>,
    pub method: Method,
}

/// What a refutation by [`all_fit`] rests on.
pub fn evidence(method: Method) -> Evidence<Method> {
    match method {
        Method::Bound => Evidence::argued(method, format!("the pieces do not fit, {RESCALED}")),
        _ => Evidence::searched(method),
    }
}

/// Whether all the task's pieces fit.
pub fn all_fit(
    task: &Task,
    encoding: PackEncoding,
    effort: Effort,
    is_first_try: bool,
    run: &Run,
) -> Result<Answer> {
    let Some(shrunk) = Shrunk::of(task) else {
        return Ok(Answer { verdict: Verdict::Unsatisfiable, method: Method::Bound });
    };
    // Shrinking may place every piece by itself, and then no solver would have found the packing.
    let (task, cut_off) = match shrunk.task.copies() {
        0 => (task, &[][..]),
        _ => (&shrunk.task, &shrunk.cut_off[..]),
    };
    let completed = |spots: Vec<Spot>| [&spots, cut_off].concat();
    if is_first_try && run.options.engine == Engine::Auto {
        let by_area = |demand: &Demand| Demand { gain: task.area_of(demand), ..demand.clone() };
        let demands = task.demands.iter().map(by_area).collect();
        let mut search = LocalSearch::new(Task { demands, ..task.without_demands() });
        let steps = HEURISTIC_STEPS_PER_COPY * task.copies().min(30);
        if search.climb(steps, &mut run.rng(), &run.stop) {
            let verdict = Verdict::Satisfiable(completed(search.best));
            return Ok(Answer { verdict, method: Method::LocalSearch });
        }
    }
    let mut verdict = Verdict::GaveUp;
    if is_first_try {
        let plain = Reductions { load: false, ..Reductions::KEEPING_AN_OPTIMUM };
        verdict = by_sat(task, encoding, plain, PLAIN_EFFORT, run)?;
    }
    if verdict == Verdict::GaveUp {
        let steps = effort.0.saturating_mul(SLICE_STEPS_PER_EFFORT);
        if run.options.engine == Engine::Auto && contiguous::refutes(task, steps, &run.stop) {
            return Ok(Answer { verdict: Verdict::Unsatisfiable, method: Method::SliceSearch });
        }
        verdict = by_sat(task, encoding, Reductions::KEEPING_AN_OPTIMUM, effort, run)?;
    }
    Ok(Answer { verdict: verdict.map(completed), method: Method::SAT })
}

/// A branch and bound ends its round once this many selections stayed undecided.
pub const MAX_UNDECIDED: usize = 12;
/// The nodes of a branch and bound that take about as long as a new question to the oracle.
pub const NODES_PER_QUESTION: u64 = 64;

/// Kinds with their numbers of copies, in ascending order of kind.
pub type Selection = Vec<(usize, u32)>;

/// Answers whether selections of a task's pieces fit into one bin, and remembers it.
pub struct Oracle<'t> {
    task: &'t Task,
    encoding: PackEncoding,
    /// With the effort that was spent.
    known: HashMap<Selection, (Answer, Effort)>,
    /// The search that has refuted selections, if any did. A solver goes before another.
    refuter: Option<Method>,
}

impl<'t> Oracle<'t> {
    /// Bounds the memory of a search that runs for hours.
    const MAX_KNOWN: usize = 500_000;

    pub fn new(task: &'t Task, encoding: PackEncoding) -> Oracle<'t> {
        Oracle { task, encoding, known: HashMap::new(), refuter: None }
    }

    /// What a bound from its refutations rests on. `claim` is what arithmetic alone would have shown.
    pub fn evidence(&self, claim: &str) -> Evidence<Method> {
        match self.refuter {
            Some(method) => Evidence::searched(method),
            None => Evidence::argued(Method::Bound, format!("{claim}, {RESCALED}")),
        }
    }

    /// Also returns whether this took new work.
    pub fn ask(
        &mut self,
        selection: &Selection,
        effort: Effort,
        run: &Run,
    ) -> Result<(Answer, bool)> {
        let earlier = self.known.get(selection);
        if let Some((answer, _)) =
            earlier.filter(|(answer, spent)| answer.verdict != Verdict::GaveUp || *spent >= effort)
        {
            return Ok((answer.clone(), false));
        }
        let exactly = |&(kind, copies): &(usize, u32)| Demand {
            least: copies,
            most: copies,
            ..self.task.demands[kind].clone()
        };
        let task = Task {
            demands: selection.iter().map(exactly).collect(),
            bins: 1,
            target: 0,
            ..self.task.without_demands()
        };
        let mut answer = all_fit(&task, self.encoding, effort, earlier.is_none(), run)?;
        answer.verdict = answer.verdict.map(|spots| {
            spots.iter().map(|spot| Spot { kind: selection[spot.kind].0, ..*spot }).collect()
        });
        if answer.method == Method::SAT {
            answer.method = Method::SatSubsets;
        }
        let is_searched =
            answer.verdict == Verdict::Unsatisfiable && answer.method != Method::Bound;
        if is_searched && self.refuter != Some(Method::SatSubsets) {
            self.refuter = Some(answer.method);
        }
        if self.known.len() >= Self::MAX_KNOWN {
            self.known.clear();
        }
        self.known.insert(selection.clone(), (answer.clone(), effort));
        Ok((answer, true))
    }
}
