//! Solves, lists, counts and optimises a [`Model`](puzzlesat_encodings::Model): SAT solvers, the
//! textbook searches, cubes and journals. It knows no puzzle; where one must vouch for a solution,
//! the caller passes a checker.
//!
//! Programs use it through `puzzlesat`, which re-exports the stable part. The rest may change in any
//! release.

// Most items are public only for `puzzlesat`, and have a comment where their name says too little.
#![allow(missing_docs)]

pub mod anytime;
pub mod backend;
pub mod budget;
pub mod count;
pub mod error;
pub mod exact_cover;
pub mod frontier;
pub mod min_conflicts;
pub mod optimise;
pub mod options;
pub mod outcome;
pub mod propagate;
pub mod run;
pub mod sat;
pub mod search;
pub mod solutions;
pub mod stats;
pub mod teaching;

pub use budget::Budget;
pub use error::{Error, Result};
pub use options::{Engine, Fringe, Interrupt, Listener, Options, Progress, Solver};
pub use outcome::{Count, Outcome, Status};
pub use stats::Stats;
