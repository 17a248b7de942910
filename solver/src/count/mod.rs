//! Counting in cubes: the split, the use of symmetry, and journals.

mod choose;
mod counter;
mod journal;
mod schedule;
mod split;
mod symmetry;
mod tally;

pub use choose::count;
pub use counter::{Checked, Checker};
pub use journal::{JOURNAL_OPENING, Merged, merge};
pub use schedule::{CountPlan, Shard};
pub use schedule::{Identity, count_cubes};
pub use symmetry::Symmetries;
pub use tally::Tally;

/// FNV-1a. Journals store its values, so it must never change.
pub fn fingerprint(bytes: impl IntoIterator<Item = u8>) -> String {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x}", bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, step))
}
