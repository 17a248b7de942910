//! How the saw's time is dealt out. Work is counted in steps, so that one thread always gives the same
//! plan.

use std::time::Duration;

/// First plans are made with up to so many stock sizes as the first choice, the cheapest by area first.
pub const FIRST_CHOICES: usize = 6;
/// The steps of a job's turn: few, so that no job waits long for another.
pub const STEPS_PER_TURN: u64 = 4000;
/// Where the stock cannot be enough, the search takes so many steps to see how much of it can be used.
pub const STEPS_WHEN_SHORT: u64 = 5000;

/// The formula grows with the cube of the copies, so beside the search a solver gets no more.
pub const MAX_COPIES_TO_PROVE: usize = 24;
/// The solver's first question is small, since the search may close the gap by itself. Its size and
/// its effort double each round.
pub const FIRST_CLAUSES: u64 = 200_000;
pub const FIRST_EFFORT: u64 = 200;
/// Bounds the memory of a formula.
pub const MAX_CLAUSES: u64 = 8_000_000;

/// The share of the time limit that is kept for larger offcuts and fewer cuts.
pub const POLISH_SHARE: f64 = 0.08;
/// Polishing proves nothing, so it ends by its steps, for each copy and in all.
pub const POLISH_STEPS_PER_COPY: usize = 400;
pub const MAX_POLISH_STEPS: usize = 40_000;
/// A step on a sheet with many more parts than this takes longer, and counts as several.
pub const PARTS_PER_STEP: usize = 16;
/// The time for each copy that it takes, after the search, to find the cuts and check them.
pub const FINISHING_PER_COPY: Duration = Duration::from_micros(15);
