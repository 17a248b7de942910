//! A SAT frontend for board puzzles: queens, rooks, Sudoku of any size with its variants, Star
//! Battle, and 2D packing.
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
//! The puzzles are [`Chessboard`], [`Sudoku`], [`Stars`], [`Pack`] and [`Cnf`]; a new one implements
//! [`Puzzle`]. The jobs are [`solve`], [`count`], [`list`], [`explain`], [`trace`], [`hint`],
//! [`grade`], [`write_dimacs`] and [`audit`]. Every solution that they return has passed the
//! puzzle's own checker. A [`Plan`] asks them for more: uniqueness, a journal, or another form of dump.
//!
//! A message names a setting in angle quotes, as in `drop ‹whole›`, so that a front end can respell
//! it as its own flag or field.

// Each puzzle describes itself to the command and the page, whether or not they are built.
#![cfg_attr(not(feature = "web"), allow(dead_code, unused_imports))]

#[doc(hidden)]
pub mod bindings;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod input;
mod jobs;
mod output;
mod present;
mod puzzle;
mod puzzles;
mod render;
mod sorting;
#[cfg(feature = "web")]
mod web;

pub use {ndarray, num_bigint::BigUint, puzzlesat_encodings as encodings, rust_decimal::Decimal};

pub use self::puzzle::hint::{Candidate, Grade, Hint, Side};
pub use self::puzzle::{
    Budget, Count, Culprit, Engine, Error, Explanation, Fringe, Interrupt, Listener, Options,
    Outcome, Progress, Puzzle, Result, Solver, Stats, Status, drawing,
};
pub use jobs::{
    Audit, AuditStatus, DimacsForm, Plan, Step, StepKind, audit, count, decode, explain, list,
    solve, trace, write_dimacs,
};
pub use jobs::{Grading, HintExtent, HintPlan, HintStatus, Hints, grade, hint};
pub use puzzles::chessboard::Chessboard;
pub use puzzles::cnf::Cnf;
pub use puzzles::flatzinc::{FlatZinc, FlatZincSolution};
pub use puzzles::pack::{
    Goal, Offcut, Pack, PackBuilder, PackEncoding, Packing, Placement, SawCut, Sheet, Unplaced,
};
pub use puzzles::stars::Stars;
pub use puzzles::sudoku::Sudoku;
pub use puzzles::sudoku::generate::{ClueSymmetry, SudokuPlan};
pub use puzzlesat_solver::count::{Merged, Shard, merge};
