//! Methods for questions that are about covering cells: tilings, and packings with little to spare.
//!
//! [`colouring`] refutes them by counting. A [`Tiler`] searches them in full, a slice at a time, so
//! it finds a packing or proves that there is none. [`polyominoes`] names the usual pieces, and
//! [`look`] keeps them apart in a picture.

pub(super) mod colouring;
pub(super) mod look;
pub(super) mod polyominoes;
mod valleys;

use puzzlesat_encodings::{Assignment, Model};
use puzzlesat_solver::backend::Verdict;
use puzzlesat_solver::exact_cover::{self, Restarts};
use puzzlesat_solver::propagate::{Index, State, Strength};
use puzzlesat_solver::run::Run;

use super::PackEncoding;
use super::encode::{self, Reductions};
use super::task::{Demand, Spot, Task};
use crate::puzzle::{Budget, Error, Result};
use valleys::Valleys;

/// A cell model that is worth more clauses than this has too large a matrix.
const MAX_CLAUSES: u64 = 8_000_000;
/// The attempts of an exact cover in one slice.
const ATTEMPTS: usize = 8;

pub(super) enum Tiler {
    /// For rectangles that must fill the bin.
    Valleys(Valleys),
    /// For drawn shapes.
    Cover { model: Model, restarts: Box<Restarts>, stride: u32 },
}

impl Tiler {
    /// `None` if neither search suits the question.
    pub fn new(question: &Task, run: &Run) -> Result<Option<Tiler>> {
        let Some(task) = by_area(question) else { return Ok(None) };
        if task.is_rectangular() {
            return Ok(Valleys::new(task, run).map(Tiler::Valleys));
        }
        let budget = Budget::for_clauses(run, MAX_CLAUSES);
        let model = match encode::model(&task, PackEncoding::Cells, Reductions::NONE, &budget) {
            Err(Error::Refused(_)) => return Ok(None),
            other => other?,
        };
        let index = Index::new(&model, &run.stop)?;
        let suits =
            State::root(&index, Strength::Full)?.is_none_or(|root| exact_cover::suits(&root));
        let (restarts, stride) = (Box::new(Restarts::new(run)), task.frame()[0]);
        Ok(suits.then_some(Tiler::Cover { model, restarts, stride }))
    }

    /// Does one slice of work.
    pub fn advance(&mut self, run: &Run) -> Result<Verdict<Vec<Spot>>> {
        let (model, restarts, stride) = match self {
            Tiler::Valleys(valleys) => return valleys.advance(&run.stop),
            Tiler::Cover { model, restarts, stride } => (&*model, restarts, *stride),
        };
        let index = Index::new(model, &run.stop)?;
        let Some(root) = State::root(&index, Strength::Full)? else {
            return Ok(Verdict::Unsatisfiable);
        };
        let mut attempts = (0..ATTEMPTS).map(|_| restarts.attempt(&root, run));
        let decided = attempts.find(|verdict| !matches!(verdict, Ok(Verdict::GaveUp)));
        let verdict = decided.unwrap_or(Ok(Verdict::GaveUp))?;
        Ok(verdict.map(|values| encode::spots(Assignment::new(model.map(), &values), stride)))
    }
}

/// The same question as "cover at least `target` cells of one bin", if it can be put so: where it
/// takes every copy, or where gain is in proportion to area.
fn by_area(task: &Task) -> Option<Task> {
    let total = |weight: &dyn Fn(&Demand) -> u64| -> u128 {
        task.demands.iter().map(|demand| u128::from(weight(demand)) * u128::from(demand.most)).sum()
    };
    let takes_all = task.demands.iter().all(|demand| demand.gain > 0)
        && total(&|demand| demand.gain) == task.needed_gain().into();
    let area = match takes_all {
        true => total(&|demand| task.area_of(demand)),
        false => encode::area_goal(task)?,
    };
    let demand =
        |demand: &Demand| Demand { least: 0, gain: task.area_of(demand), ..demand.clone() };
    (task.bins == 1 && area <= task.room().into()).then(|| Task {
        demands: task.demands.iter().map(demand).collect(),
        target: area as u64,
        ..task.without_demands()
    })
}
