//! A user's model is solved again and again as it grows, so it keeps its solver.

use std::sync::{Arc, Mutex};

use puzzlesat_solver::run::{Run, lock};
use puzzlesat_solver::sat::live::{Answer, Live};

use super::Custom;
use crate::puzzle::plain;
use crate::puzzle::strategy::{Settled, Strategy};
use crate::puzzle::{Outcome, Result, Status, checked_solution};

/// What the snapshots of one growing model share.
#[derive(Clone, Default)]
pub(super) struct Kept(Arc<Mutex<Option<Live>>>);

/// Where a solve that finds no solution leaves the positions of the assumptions that clash.
#[derive(Clone, Default)]
pub struct Core(Arc<Mutex<Vec<usize>>>);

impl Core {
    /// Those of the last such solve.
    pub fn positions(&self) -> Vec<usize> {
        lock(&self.0).clone()
    }
}

pub(super) struct Growing;

impl Strategy<Custom> for Growing {
    fn solve(&self, custom: &Custom, unique: bool, run: &Run) -> Result<Outcome<Vec<i64>>> {
        let wants_any = custom.model.objective().is_none() && !unique;
        if wants_any && Live::suits(run.options) {
            return Ok(Outcome::decided(custom.solve_live(run)?, "sat"));
        }
        let outcome = plain::solve(custom, &self.model(custom, run)?, unique, run)?;
        if outcome.status == Status::Unsatisfiable && !custom.assumptions.is_empty() {
            custom.solve_live(run)?;
        }
        Ok(outcome)
    }

    fn settle(&self, custom: &Custom, run: &Run) -> Result<Option<Settled<Custom>>> {
        custom.model.objective().map_or(Ok(None), |_| plain::Plain.settle(custom, run))
    }
}

impl Custom {
    fn solve_live(&self, run: &Run) -> Result<Option<Vec<i64>>> {
        let earlier = lock(&self.kept.0).take();
        let mut live = Live::resume(earlier, &self.model, run);
        let solution = match live.solve(&self.model, &self.assumptions, run)? {
            Answer::Solution(values) => Some(checked_solution(self, live.model(), &values)?),
            Answer::Core(positions) => {
                *lock(&self.core.0) = positions;
                None
            }
        };
        *lock(&self.kept.0) = Some(live);
        Ok(solution)
    }
}
