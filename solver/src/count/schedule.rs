//! Runs a shard's cubes on all threads, and keeps its journal.
//!
//! The cubes are disjoint and hold every solution, and each belongs to exactly one shard, by its
//! number. A cube enters the journal only once it is counted to its end, and a resumed count skips
//! just those. So however often a count is stopped, no solution is lost or counted twice.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Mutex;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::journal::Journal;
use super::{Tally, fingerprint};
use crate::error::shown;
use crate::run::{Run, lock, unless_stopped};
use crate::{Error, Result, Status};

/// The most shards that a count can be cut into.
const MAX_SHARDS: u32 = 100_000;

/// How a long count is shared out and recorded.
#[derive(Clone, Debug, Default)]
pub struct CountPlan {
    /// A file that records each finished cube, so that the same count resumes from it.
    pub journal: Option<PathBuf>,
    /// The share to count, if not all.
    pub shard: Option<Shard>,
    /// What the journal calls the instance; by default the start of its text.
    pub title: Option<String>,
}

impl CountPlan {
    #[doc(hidden)]
    pub fn needs_cubes(&self) -> bool {
        self.journal.is_some() || self.shard.is_some()
    }
}

/// A fixed share of a count's cubes. It reads and displays as `I/N`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    pub(super) number: u32,
    pub(super) of: u32,
}

impl Shard {
    pub(super) const WHOLE: Shard = Shard { number: 1, of: 1 };

    /// Neighbouring cubes are alike, so dealing them out in turn balances the shards.
    pub(super) fn cubes(self, cubes: usize) -> impl Iterator<Item = usize> {
        (self.number as usize - 1..cubes).step_by(self.of as usize)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shard> {
        let numbers =
            text.split_once('/').and_then(|(number, of)| number.parse().ok().zip(of.parse().ok()));
        match numbers {
            Some((number, of)) if (1..=of).contains(&number) && of <= MAX_SHARDS => {
                Ok(Shard { number, of })
            }
            _ => Err(Error::input(format!(
                "a shard is I/N, with I from 1 to N and N up to {MAX_SHARDS}"
            ))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

/// What a journal is a count of. Journals add up only if all of this is equal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub puzzle: String,
    /// For people; the only field that may differ.
    pub about: String,
    instance: String,
    split: String,
    pub cubes: usize,
    pub objective: Option<Decimal>,
    pub up_to_symmetry: bool,
    pub labelled: bool,
    /// In format 2: the literals of each cube, as DIMACS numbers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) listed: Option<Vec<Vec<i64>>>,
}

impl Identity {
    /// `split` is any bytes that pin down the cubes, and `zero` shows which meanings are counted.
    pub fn new(
        puzzle: &str,
        instance: impl FnOnce() -> String,
        plan: &CountPlan,
        split: impl IntoIterator<Item = u8>,
        cubes: usize,
        zero: &Tally,
    ) -> Identity {
        // Only a journal reads it, and the text of a large instance is slow to make.
        let instance = if plan.journal.is_some() { instance() } else { String::new() };
        let untitled = || format!("{puzzle} {}", shown(&instance));
        Identity {
            puzzle: puzzle.to_owned(),
            about: plan.title.clone().unwrap_or_else(untitled),
            instance: fingerprint(instance.bytes()),
            split: fingerprint(split),
            cubes,
            objective: None,
            up_to_symmetry: zero.up_to_symmetry.is_some(),
            labelled: zero.labelled.is_some(),
            listed: None,
        }
    }

    pub fn zero(&self) -> Tally {
        Tally {
            count: 0,
            up_to_symmetry: self.up_to_symmetry.then_some(0),
            labelled: self.labelled.then(Default::default),
        }
    }

    pub(super) fn is_same_count(&self, other: &Identity) -> bool {
        *self == Identity { about: self.about.clone(), ..other.clone() }
    }

    pub(super) fn is_same_instance(&self, other: &Identity) -> bool {
        (&self.puzzle, &self.instance) == (&other.puzzle, &other.instance)
    }
}

/// Counts the plan's cubes with `count_cube`, which adds to a tally even when it is stopped.
pub fn count_cubes<W>(
    identity: &Identity,
    plan: &CountPlan,
    run: &Run,
    worker: impl Fn() -> W + Sync,
    count_cube: impl Fn(&Run, &mut W, usize, &mut Tally) -> Result<()> + Sync,
) -> Result<(Tally, Status)> {
    let shard = plan.shard.unwrap_or(Shard::WHOLE);
    let journal =
        plan.journal.as_ref().map(|path| Journal::open(path, identity, shard)).transpose()?;
    let mut total = identity.zero();
    let mut cubes: Vec<usize> = shard.cubes(identity.cubes).collect();
    if let Some(journal) = &journal {
        cubes.retain(|cube| journal.finished.get(cube).inspect(|tally| total.add(tally)).is_none());
    }
    // A scattered order makes the share done a fair sample for the time left.
    cubes.sort_by_key(|&cube| (cube as u32).wrapping_mul(0x9e37_79b9));
    let shared = Mutex::new((total, journal, 0));
    let finished = run.share(cubes.len(), worker, |run, worker, task| {
        let mut tally = identity.zero();
        let counted = count_cube(run, worker, cubes[task], &mut tally);
        let (total, journal, done) = &mut *lock(&shared);
        total.add(&tally);
        counted?;
        journal.as_mut().map_or(Ok(()), |journal| journal.record(cubes[task], &tally))?;
        *done += 1;
        run.report(Some((*done, cubes.len() as u64)), || {
            format!("{} solutions so far", total.count)
        });
        Ok(())
    });
    let (total, journal, _) = &mut *lock(&shared);
    journal.as_mut().map_or(Ok(()), Journal::sync)?;
    let status = match unless_stopped(finished)? {
        None => Status::Stopped,
        Some(()) if shard == Shard::WHOLE => Status::Counted,
        Some(()) => Status::Partial,
    };
    Ok((std::mem::take(total), status))
}
