//! A SAT frontend for board puzzles: queens, rooks, Sudoku of any size, and 2D packing.
//!
//! ```
//! use puzzlesat::{Chessboard, Options, Puzzle};
//!
//! let board = Chessboard::queens(8)?;
//! let solved = puzzlesat::solve(&board, &Options::default())?;
//! let svg = board.draw(solved.solution.as_ref()).to_svg()?;
//! assert_eq!(puzzlesat::count(&board, &Options::default())?.count, Some(92u8.into()));
//! # Ok::<(), puzzlesat::Error>(())
//! ```
//!
//! The puzzles are [`Chessboard`], [`Sudoku`], [`Pack`] and [`Cnf`]; a new one implements
//! [`Puzzle`]. The jobs are [`solve`], [`count`], [`list`], [`explain`], [`trace`] and
//! [`write_dimacs`]. Every solution that they return has passed the puzzle's own checker.

mod budget;
#[doc(hidden)]
pub mod cli;
mod count;
pub mod drawing;
mod error;
mod jobs;
mod options;
mod outcome;
mod output_file;
mod present;
mod propagate;
mod puzzle;
mod puzzles;
mod render;
mod run;
mod sat;
mod search;
mod solver;
mod stats;
mod strategies;
mod text;
#[cfg(feature = "web")]
mod web;

pub use {ndarray, num_bigint::BigUint, puzzlesat_encodings as encodings, rust_decimal::Decimal};

pub use budget::Budget;
pub use count::{CountPlan, Merged, Shard, merge};
pub use error::{Error, Result};
pub use jobs::{
    Culprit, Explanation, Step, StepKind, count, count_planned, decode, explain, list,
    list_up_to_symmetry, solve, solve_unique, trace, write_dimacs,
};
pub use options::{Engine, Fringe, Interrupt, Listener, Options, Progress, Solver};
pub use outcome::{Count, Outcome, Status};
pub use puzzle::Puzzle;
pub use puzzles::chessboard::Chessboard;
pub use puzzles::cnf::Cnf;
pub use puzzles::pack::{Goal, Pack, PackBuilder, PackEncoding, Packing, Placement, Unplaced};
pub use puzzles::sudoku::Sudoku;
pub use stats::Stats;
