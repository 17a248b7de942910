//! The limits that keep one request from taking the computer over. Each puzzle's panel adds its own.

use std::time::Duration;

pub(super) use crate::present::interactive::past;
use crate::puzzle::Error;

/// For a puzzle, a list or a file.
pub const BODY_BYTES: usize = 512 << 10;
/// For drawings that are sent back to become pictures.
pub const DRAWING_BYTES: usize = 4 << 20;
pub const TIME: Duration = Duration::from_secs(10);
pub const PARALLEL_JOBS: usize = 4;
/// How long a job waits for its turn. It covers the time that abandoned jobs take to end.
pub const QUEUE_TIME: Duration = Duration::from_secs(2);
/// How far a search can be followed.
pub const STEPS: u64 = 1_000_000;
pub const STEPS_PER_ANSWER: u64 = 250;
/// In any one formula or model that a job builds. That many take a few hundred MB.
pub const CLAUSES: u64 = 2_000_000;
/// A search draws each cell that it leaves empty, in every step.
pub const SEARCHED_CELLS: u64 = 400;
/// The pages or drawings of one PDF.
pub const PAGES: usize = 500;

pub fn out_of_time() -> Error {
    past(TIME.as_secs(), "seconds for a job")
}
