//! Enumeration by blocking clauses: each solution that is found is forbidden, until none is left.
//!
//! A long enumeration goes cube by cube, each with a fresh solver. In any solver but our own the
//! clauses pile up and slow it down, so a cube that proves too full is split again. Its parts inherit the blocking
//! clauses that fall in them, so no solution is visited twice, and memory stays flat.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use puzzlesat_encodings::{Lit, Model};

use super::cubes::{Cube, Splitter, Tightest, walk};
use super::{Plan, Session, Survey, Task, lookahead};
use crate::backend::{Effort, Verdict};
use crate::propagate::{State, Visitor};
use crate::run::Run;
use crate::{Result, Solver};

/// A cube is split when its solver has found this many solutions,
const SOLUTIONS_PER_SOLVER: usize = 64;
/// or when their blocking clauses have this many literals.
const BLOCKED_LITERALS: usize = 1 << 20;
/// In a dense cover, splitting prunes more than learning does, down to this many open variables.
const DENSE_CUBE: usize = 24;

/// The clause that rules out this way of taking the decisions, and no other.
pub fn blocking_clause(model: &Model, values: &[bool]) -> Vec<Lit> {
    let taken =
        model.decisions().filter_map(|options| options.iter().find(|lit| lit.holds(values)));
    let mut clause: Vec<Lit> = taken.map(|&lit| !lit).collect();
    clause.sort_unstable();
    clause.dedup();
    clause
}

/// Visits solutions with one solver for the whole model, set up to find the first few. `Continue`
/// means that all were visited; `Break` that the visitor had enough, or that the effort is spent.
pub fn enumerate_whole(
    model: &Model,
    effort: Effort,
    run: &Run,
    visit: &mut Visitor,
) -> Result<ControlFlow<()>> {
    let mut session = Session::open(model, None, effort, run)?;
    loop {
        match session.solve()? {
            Verdict::Satisfiable(values) if visit(&values)?.is_continue() => {
                session.add_clause(&blocking_clause(model, &values));
            }
            verdict => return Ok(flow(&verdict)),
        }
    }
}

/// Like [`enumerate_whole`], with the solver set up to find all solutions.
pub fn exhaust(
    model: &Model,
    effort: Effort,
    run: &Run,
    visit: &mut Visitor,
) -> Result<ControlFlow<()>> {
    let plan = Plan::new(model, Task::Enumerate, run)?;
    Ok(flow(&Session::planned(&plan, model, None, effort, run)?.enumerate(visit)?))
}

fn flow<T>(verdict: &Verdict<T>) -> ControlFlow<()> {
    match verdict {
        Verdict::Unsatisfiable => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    }
}

/// Enumerates cubes of one model in bounded memory.
#[derive(Clone)]
pub struct Enumerator<'m> {
    model: &'m Model,
    plan: Plan,
    cutter: Cutter,
    /// Shared by the clones.
    work: Arc<Work>,
}

/// Who has done the work.
#[derive(Default)]
struct Work {
    /// The solutions that solvers have found, and the cubes that they have refuted.
    by_solvers: AtomicU64,
    /// The solutions that splitting and propagation left no variable of.
    by_lookahead: AtomicU64,
}

impl<'m> Enumerator<'m> {
    pub fn new(model: &'m Model, run: &Run) -> Result<Enumerator<'m>> {
        let is_outside = matches!(run.options.solver, Solver::Program(_));
        let cutter = Cutter {
            prunes: !is_outside,
            is_dense: Survey::of(model).is_dense,
            crowded: usize::MAX,
        };
        Ok(Enumerator {
            model,
            plan: Plan::new(model, Task::Enumerate, run)?,
            cutter,
            work: Arc::default(),
        })
    }

    /// The name of what has done most of the work.
    pub fn method(&self) -> &'static str {
        match self.work.by_solvers.load(Relaxed) > self.work.by_lookahead.load(Relaxed) {
            true => "sat-cubes",
            false => "lookahead",
        }
    }

    /// Visits every solution under `state`, which is left with more literals set.
    pub fn run(
        &mut self,
        state: &mut State,
        run: &Run,
        visit: &mut Visitor,
    ) -> Result<ControlFlow<()>> {
        let Enumerator { model, plan, cutter, work } = self;
        // Our own solver drops its blocking clauses as it goes.
        let piles_up = plan.solver != Solver::Native;
        let most = SOLUTIONS_PER_SOLVER.min(BLOCKED_LITERALS / model.decisions().len().max(1) + 2);
        // What was visited in cubes that were then split, and is not yet handed to one of the parts.
        let mut inherited: Vec<Vec<Lit>> = Vec::new();
        walk(state, cutter, &run.stop, |cutter, state| {
            let is_inside =
                |clause: &mut Vec<Lit>| clause.iter().all(|&lit| state.value(lit) != Some(true));
            let mut blocked: Vec<_> = inherited.extract_if(.., is_inside).collect();
            if state.open_variables() == 0 && state.index().is_complete && blocked.is_empty() {
                work.by_lookahead.fetch_add(1, Relaxed);
                return Ok(visit(&state.values())?.map_continue(|()| Vec::new()));
            }
            let mut session = Session::planned(plan, model, Some(state), Effort::UNLIMITED, run)?;
            blocked.iter().for_each(|clause| session.add_clause(clause));
            let decision = piles_up.then(|| state.smallest_decision()).flatten();
            let (mut found, mut is_full) = (0, false);
            let verdict = session.enumerate(&mut |values| {
                if visit(values)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                found += 1;
                if decision.is_some() {
                    blocked.push(blocking_clause(model, values));
                    is_full = blocked.len() >= most;
                }
                Ok(if is_full { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
            work.by_solvers.fetch_add(found.max(1), Relaxed);
            let Some(decision) = decision.filter(|_| is_full) else {
                return Ok(flow(&verdict).map_continue(|()| Vec::new()));
            };
            cutter.crowded = state.open_variables();
            inherited.append(&mut blocked);
            Ok(ControlFlow::Continue(state.cubes_of(decision)))
        })
    }
}

/// Splits a cube before a solver sees it, where that is known to be faster.
#[derive(Clone)]
struct Cutter {
    /// An outside solver takes milliseconds to start, so it gets cubes as large as can be.
    prunes: bool,
    is_dense: bool,
    /// A cube with this many open variables has held too many solutions.
    crowded: usize,
}

impl Splitter for Cutter {
    fn split(&mut self, state: &mut State) -> Result<Option<Vec<Cube>>> {
        let mut parts = if self.prunes { lookahead::split(state) } else { None };
        if parts.is_none() && self.is_dense && state.index().is_cover() {
            parts = Tightest(DENSE_CUBE).split(state)?;
        }
        if parts.is_none() && state.open_variables() >= self.crowded {
            parts = state.smallest_decision().map(|decision| state.cubes_of(decision));
        }
        Ok(parts)
    }
}
