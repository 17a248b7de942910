//! The SAT engine: solving and enumerating a model. It knows no puzzle.

mod backbone;
mod clash;
mod conquer;
pub mod cubes;
mod enumerate;
pub mod live;
mod lookahead;
mod plan;
mod session;

use puzzlesat_encodings::Model;

pub use backbone::backbone;
pub use clash::shrink;
pub use conquer::{conquer, dive};
pub use enumerate::{Enumerator, blocking_clause, enumerate_whole, exhaust};
pub use plan::Survey;
use plan::{Plan, Task};
pub use session::{Session, lowered};

use crate::Result;
use crate::backend::{Effort, Verdict};
use crate::run::Run;

/// Solves a model once. Giving up means that the effort is spent; a stop is an error.
pub fn solve(model: &Model, effort: Effort, run: &Run) -> Result<Verdict> {
    Session::open(model, None, effort, run)?.solve()
}

/// Like [`solve`], where the members of groups are tried first, whatever else the model has.
pub fn solve_lazily(model: &Model, effort: Effort, run: &Run) -> Result<Verdict> {
    let plan = Plan::leaning(true, model, Task::Decide, run)?;
    Session::planned(&plan, model, None, effort, run)?.solve()
}
