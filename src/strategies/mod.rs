//! What needs both a puzzle and an engine: decompositions, bounds, formulas and symmetries.
//!
//! Every puzzle works without a strategy, through [`plain`]. A strategy only overrides.

pub(crate) mod chessboard;
mod cnf;
pub(crate) mod pack;
pub(crate) mod plain;
pub(crate) mod random;
pub(crate) mod sudoku;

use std::any::Any;
use std::ops::ControlFlow;

use num_bigint::BigUint;
use puzzlesat_encodings::{Lit, Model};
use rust_decimal::Decimal;

use crate::drawing::Drawing;
use crate::puzzle::admitted_model;
use crate::run::Run;
use crate::{
    Budget, Chessboard, Cnf, Count, CountPlan, Culprit, Outcome, Pack, Puzzle, Result, Sudoku,
};

/// The strategy of a puzzle type.
pub(crate) fn of<P: Puzzle>() -> &'static dyn Strategy<P> {
    static TABLE: [&(dyn Any + Sync); 4] = [
        &(&chessboard::ChessboardStrategy as &dyn Strategy<Chessboard>),
        &(&sudoku::SudokuStrategy as &dyn Strategy<Sudoku>),
        &(&pack::PackStrategy as &dyn Strategy<Pack>),
        &(&cnf::CnfStrategy as &dyn Strategy<Cnf>),
    ];
    let own = TABLE.iter().find_map(|&row| (row as &dyn Any).downcast_ref::<&dyn Strategy<P>>());
    own.copied().unwrap_or(&plain::Plain)
}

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

    /// The image of each of the model's variables under every symmetry but the identity; or
    /// nothing, if some symmetry of solutions is not one of variables.
    fn symmetries(&self, _: &P, _: &Model) -> Vec<Vec<Lit>> {
        Vec::new()
    }

    /// In how many ways a solution can be told apart once every copy of a piece is distinct.
    /// With no solution given, says only whether the puzzle has that meaning.
    fn labellings(&self, _: &P, _: Option<&P::Solution>) -> Option<BigUint> {
        None
    }

    /// The givens that an explanation may blame. Dropping one never loses a solution.
    fn suspects(&self, _: &P) -> Vec<Culprit> {
        Vec::new()
    }

    /// The puzzle with only these of its suspects, if it has any.
    fn keeping(&self, _: &P, _suspects: &[usize]) -> Option<P> {
        None
    }

    /// A cheap test that can only err by missing a contradiction.
    fn is_plainly_unsatisfiable(&self, _: &P) -> bool {
        false
    }

    /// Whether a solution is known to exist with any this many suspects, without a search.
    fn is_always_solvable_with(&self, _suspects: usize) -> bool {
        false
    }

    /// The board with these suspects highlighted.
    fn draw_conflict(&self, puzzle: &P, _suspects: &[usize]) -> Drawing {
        puzzle.draw(None)
    }
}
