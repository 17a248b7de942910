//! What every other layer speaks of: puzzles, options, results, errors and drawings.

pub(crate) mod cells;
pub(crate) mod clashes;
pub mod drawing;
mod explanation;
pub(crate) mod hint;
pub(crate) mod output_file;
pub(crate) mod plain;
pub(crate) mod puzzle;
pub(crate) mod setting;
pub(crate) mod strategy;
pub(crate) mod turn;
pub(crate) mod words;

pub use explanation::{Culprit, Explanation};
pub use puzzle::Puzzle;
pub use puzzlesat_solver::{
    Budget, Count, Engine, Error, Fringe, Interrupt, Listener, Options, Outcome, Progress, Result,
    Solver, Stats, Status,
};
pub(crate) use puzzlesat_solver::{budget, options, run};
