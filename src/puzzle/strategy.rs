//! A puzzle's own ways to solve: decompositions, bounds, formulas and special searches.
//!
//! Every puzzle works without them, through [`plain`]. A strategy only overrides.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use puzzlesat_encodings::dimacs::Factor;
use puzzlesat_encodings::{Choice, Model};
use puzzlesat_solver::count::CountPlan;
use puzzlesat_solver::frontier::Meanings;
use puzzlesat_solver::run::Run;
use rust_decimal::Decimal;

use super::plain;
use crate::puzzle::cells::Cells;
use crate::puzzle::drawing::{Mark, Role};
use crate::puzzle::facts::Facts;
use crate::puzzle::hint::{Candidate, Tutor};
use crate::puzzle::{Budget, Count, Explanation, Outcome, Puzzle, Result};
use crate::puzzle::{admitted, admitted_model};

/// A puzzle's strategy, in a wrapper that keeps the engines' types out of the public API.
pub struct Methods<P: 'static>(pub(crate) &'static dyn Strategy<P>);

/// Hears each checked solution.
pub(crate) type SolutionVisitor<'v, P> =
    dyn FnMut(<P as Puzzle>::Solution) -> Result<ControlFlow<()>> + 'v;
/// Works something out of a `T`, for as long as the puzzle lives.
type Ask<'p, T, R> = Option<Box<dyn Fn(&T) -> R + Sync + 'p>>;

/// How a puzzle is counted, beyond what its declared symmetries say.
pub(crate) struct Counting<'p, S> {
    /// Whether a solution is the one that stands for its turned and mirrored images.
    pub is_least: Ask<'p, S, bool>,
    /// In how many ways a solution can be told apart once every copy of a piece is distinct.
    pub labellings: Ask<'p, S, BigUint>,
    /// The same two meanings for the frontier engine, which sees no solution.
    pub meanings: Ask<'p, Model, Meanings>,
    /// Whether a count stays with blocking clauses unless another engine is asked for.
    pub prefers_sat: bool,
}

impl<S> Default for Counting<'_, S> {
    fn default() -> Self {
        Counting { is_least: None, labellings: None, meanings: None, prefers_sat: false }
    }
}

/// A proved optimum.
pub(crate) enum Settled<P> {
    /// That of the model's objective.
    Bound(i64),
    /// The puzzle whose solutions are the optimal ones.
    Puzzle { puzzle: P, objective: Option<Decimal> },
}

/// A choice in words and on the board.
pub(crate) struct Told {
    pub name: String,
    pub mark: Option<Mark>,
}

pub(crate) trait Strategy<P: Puzzle>: Sync {
    /// One solution, or the best. With `unique`, also whether there is another.
    fn solve(&self, puzzle: &P, unique: bool, run: &Run) -> Result<Outcome<P::Solution>> {
        plain::solve(puzzle, &self.model(puzzle, run)?, unique, run)
    }

    /// A model with the same solutions as the puzzle's own, perhaps smaller.
    fn model(&self, puzzle: &P, run: &Run) -> Result<Model> {
        admitted_model(puzzle, &Budget::of(run).with_propagators())
    }

    /// Proves the optimum of a puzzle with a goal, or is stopped.
    fn settle(&self, _: &P, _: &Run) -> Result<Option<Settled<P>>> {
        Ok(None)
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

    fn counting<'p>(&self, _: &'p P) -> Counting<'p, P::Solution> {
        Counting::default()
    }

    /// What a count is multiplied by, where a preprocessor has taken solutions out. Dumps carry it.
    fn factor<'p>(&self, _: &'p P) -> Option<&'p Factor> {
        None
    }

    /// Its cells, for candidates.
    fn cells(&self, puzzle: &P, run: &Run) -> Result<Cells> {
        let budget = Budget::of(run).with_propagators();
        Ok(Cells::of(admitted(puzzle.textbook(&budget)?.0, &budget)?))
    }

    /// A choice that is still open, written small.
    fn pencil_mark(&self, _: &P, _: Choice, _: Role) -> Option<Mark> {
        None
    }

    /// A choice that reads differently after those placed, as when equal pieces differ in name.
    fn after(&self, _: &P, _: Choice, _placed: &[Choice], _: Role) -> Option<Told> {
        None
    }

    /// A short argument that there is no solution, which explains more than a clash would.
    fn argument(&self, _: &P, _: &Run) -> Option<Explanation> {
        None
    }

    /// The puzzle's named techniques, on its bare grid. A player's grid that does not fit is refused.
    fn tutor<'p>(&self, _: &'p P, _: Option<&P::Solution>) -> Result<Option<Box<dyn Tutor + 'p>>> {
        Ok(None)
    }

    /// What a player can know, where the answer is more than values and figures in cells.
    fn facts(&self, _: &P, _: &Budget) -> Result<Option<Facts>> {
        Ok(None)
    }

    /// Those of its own [`Strategy::facts`] that a solution has, or a part of one.
    fn entries(&self, _: &P, _: &P::Solution) -> Option<Vec<Candidate>> {
        None
    }

    /// Whether there is a solution, if that is plain without a search.
    fn is_plainly_solvable(&self, _: &P) -> Option<bool> {
        None
    }
}
