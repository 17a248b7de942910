//! A puzzle's own ways to solve: decompositions, bounds, formulas and special searches.
//!
//! Every puzzle works without them, through [`plain`]. A strategy only overrides.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use puzzlesat_encodings::Model;
use rust_decimal::Decimal;

use puzzlesat_solver::count::CountPlan;
use puzzlesat_solver::frontier::Meanings;

use super::plain::{self, optimum};
use crate::core::hint::Tutor;
use crate::core::puzzle::admitted_model;
use crate::core::run::Run;
use crate::core::{Budget, Count, Explanation, Outcome, Puzzle, Result};

/// A puzzle's strategy, in a wrapper that keeps the engines' types out of the public API.
pub struct Methods<P: 'static>(pub(crate) &'static dyn Strategy<P>);

/// Hears each checked solution.
pub(crate) type SolutionVisitor<'v, P> =
    dyn FnMut(<P as Puzzle>::Solution) -> Result<ControlFlow<()>> + 'v;
/// Says whether a solution is the one that stands for its turned and mirrored images.
pub(crate) type Representative<'p, P> = Box<dyn Fn(&<P as Puzzle>::Solution) -> bool + Sync + 'p>;

/// A puzzle with a goal, turned into the one whose solutions are its optimal ones.
pub(crate) struct Settled<P> {
    pub puzzle: P,
    pub objective: Option<Decimal>,
}

pub(crate) trait Strategy<P: Puzzle>: Sync {
    /// One solution, or the best. With `unique`, also whether there is another.
    fn solve(&self, puzzle: &P, unique: bool, run: &Run) -> Result<Outcome<P::Solution>> {
        plain::solve(puzzle, &self.model(puzzle, run)?, unique, run)
    }

    /// A model with the same solutions as the puzzle's own, perhaps smaller.
    fn model(&self, puzzle: &P, run: &Run) -> Result<Model> {
        admitted_model(puzzle, &Budget::of(run))
    }

    /// Proves the optimum of a puzzle with a goal, or is stopped.
    fn settle(&self, _: &P, _: &Run) -> Result<Option<Settled<P>>> {
        Ok(None)
    }

    /// Proves the optimum of a puzzle whose model has an objective, or is stopped.
    fn optimum(&self, puzzle: &P, run: &Run) -> Result<Option<i64>> {
        match self.may_have_objective() {
            true => optimum(puzzle, &admitted_model(puzzle, &Budget::of(run))?, run),
            false => Ok(None),
        }
    }

    /// Saying no spares each count a model, which may be too large to build.
    fn may_have_objective(&self) -> bool {
        true
    }

    /// A count that does not come from enumerating the model.
    fn count(&self, _: &P, _: &CountPlan, _: &Run) -> Result<Option<Count>> {
        Ok(None)
    }

    /// Visits every solution. `Continue` means that there are no more.
    fn list(
        &self,
        puzzle: &P,
        run: &Run,
        visit: &mut SolutionVisitor<P>,
    ) -> Result<ControlFlow<()>> {
        plain::list(puzzle, &self.model(puzzle, run)?, run, visit)
    }

    /// `None` if the puzzle is not counted up to symmetry.
    fn representative<'p>(&self, _: &'p P) -> Option<Representative<'p, P>> {
        None
    }

    /// In how many ways a solution can be told apart once every copy of a piece is distinct.
    /// With no solution given, says only whether the puzzle has that meaning.
    fn labellings(&self, _: &P, _: Option<&P::Solution>) -> Option<BigUint> {
        None
    }

    /// The same two meanings for the frontier engine, which sees no solution. `None` leaves them
    /// to the declared symmetries.
    fn meanings(&self, _: &P, _: &Model) -> Option<Meanings> {
        None
    }

    /// Whether a count stays with blocking clauses unless another engine is asked for.
    fn counts_by_sat_alone(&self, _: &P) -> bool {
        false
    }

    /// A short argument that there is no solution, which explains more than a clash would.
    fn argument(&self, _: &P, _: &Run) -> Option<Explanation> {
        None
    }

    /// The puzzle's named techniques, on its bare grid. A player's grid that does not fit is refused.
    fn tutor<'p>(&self, _: &'p P, _: Option<&P::Solution>) -> Result<Option<Box<dyn Tutor + 'p>>> {
        Ok(None)
    }

    /// A cheap test that can only err by missing a contradiction.
    fn is_plainly_unsatisfiable(&self, _: &P) -> bool {
        false
    }

    /// Whether a solution is known to exist, without a search.
    fn is_plainly_satisfiable(&self, _: &P) -> bool {
        false
    }
}
