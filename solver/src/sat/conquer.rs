//! Deciding a hard model in cubes, each with a fresh solver.
//!
//! A solver branches on what took part in recent conflicts. Where those teach it little, as on
//! blocked boards and tilings, it pays to make the first choices by looking at the whole model.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use puzzlesat_encodings::Model;

use super::cubes::{Cube, Splitter, Tightest, spread, tightest_choice, walk};
use super::{Plan, Session, Task};
use crate::backend::{Effort, Verdict};
use crate::propagate::{Index, State, Strength};
use crate::run::{Run, Stop};
use crate::{Result, Stats};

/// More cubes balance the threads better, but each solver learns less.
const CUBES: usize = 128;
/// The smallest groups are the ones worth looking ahead on.
const GROUPS_TRIED: usize = 32;
/// This many more open variables are taken to make a cube e times as hard.
const VARIABLES_PER_E: f64 = 30.0;

/// A dive gives a cube with no more open variables to a solver.
const DIVE_TO: usize = 40;
/// A cube of a dive that takes more is split again.
const DIVE_EFFORT: Effort = Effort(50);
/// Branches that take about as long as one unit of a solver's effort.
const BRANCHES_PER_EFFORT: u64 = 10;

/// Decides a model on all threads: its solution's values, or `None` if it has none.
pub fn conquer(model: &Model, run: &Run) -> Result<Option<Vec<bool>>> {
    let index = Index::new(model, &run.stop)?;
    let Some(root) = State::root(&index, Strength::Full)? else { return Ok(None) };
    let cubes = spread(&root, vec![Vec::new()], CUBES, &mut MostPruning(&run.stop), &run.stop)?;
    run.record(&Stats::of_split(cubes.len(), 1));
    let plan = Plan::leaning(true, model, Task::Decide, run)?;
    let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    run.race(|run, _| {
        let mut state = root.clone();
        while let Some(cube) = cubes.get(next.fetch_add(1, Ordering::Relaxed)) {
            state.undo(root.mark());
            if state.assume_all(cube) {
                let mut session =
                    Session::planned(&plan, model, Some(&state), Effort::UNLIMITED, run)?;
                if let Some(values) = session.solve()?.found() {
                    return Ok(Some(values));
                }
            }
            let done = done.fetch_add(1, Ordering::Relaxed) as u64 + 1;
            run.report(Some((done, cubes.len() as u64)), || "cubes decided".to_owned());
        }
        Ok(None)
    })
}

/// Splits on the exactly-one whose options leave the least search behind, by an estimate in which
/// each open variable makes a cube harder by a fixed factor.
struct MostPruning<'s>(&'s Stop);

impl Splitter for MostPruning<'_> {
    fn split(&mut self, state: &mut State) -> Result<Option<Vec<Cube>>> {
        let (mark, open) = (state.mark(), state.open_variables());
        let mut groups: Vec<usize> = state.open_groups().collect();
        groups.sort_by_key(|&group| state.size(group));
        let mut best: Option<(f64, usize)> = None;
        for group in groups.into_iter().take(GROUPS_TRIED) {
            let mut cost = 0.0;
            for option in state.open_options(group).collect::<Vec<_>>() {
                self.0.check()?;
                if state.assume(option, Strength::Full).is_ok() {
                    cost += ((state.open_variables() as f64 - open as f64) / VARIABLES_PER_E).exp();
                }
                state.undo(mark);
            }
            if best.is_none_or(|best| cost < best.0) {
                best = Some((cost, group));
            }
        }
        Ok(best.map(|best| state.cubes_of(best.1)))
    }

    fn size(&self, state: &State) -> usize {
        state.open_variables()
    }
}

/// Splits depth first on the tightest constraint until what is left is small. On tilings this
/// finds a solution far sooner than one solver. It gives up after about as long as that would.
pub fn dive(model: &Model, effort: Effort, run: &Run) -> Result<Verdict> {
    let index = Index::new(model, &run.stop)?;
    let Some(mut state) = State::root(&index, Strength::Full)? else {
        return Ok(Verdict::Unsatisfiable);
    };
    let plan = Plan::leaning(true, model, Task::Decide, run)?;
    let mut rationed = Rationed(effort.0.saturating_mul(BRANCHES_PER_EFFORT));
    let ended = walk(&mut state, &mut rationed, &run.stop, |rationed, state| {
        if rationed.0 == 0 {
            return Ok(ControlFlow::Break(Verdict::GaveUp));
        }
        run.record(&Stats::of_split(1, 1));
        let verdict = Session::planned(&plan, model, Some(state), DIVE_EFFORT, run)?.solve()?;
        Ok(match (verdict, tightest_choice(state)) {
            (Verdict::Unsatisfiable, _) => ControlFlow::Continue(Vec::new()),
            (Verdict::GaveUp, Some(group)) => ControlFlow::Continue(state.cubes_of(group)),
            (verdict, _) => ControlFlow::Break(verdict),
        })
    })?;
    Ok(ended.break_value().unwrap_or(Verdict::Unsatisfiable))
}

/// The splitter of a dive, with the branches that it has left.
struct Rationed(u64);

impl Splitter for Rationed {
    fn split(&mut self, state: &mut State) -> Result<Option<Vec<Cube>>> {
        self.0 = self.0.saturating_sub(1);
        if self.0 == 0 { Ok(None) } else { Tightest(DIVE_TO).split(state) }
    }
}
