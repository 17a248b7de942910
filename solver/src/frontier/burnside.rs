//! Counts the families of solutions that symmetries map to each other, without seeing one.
//!
//! By Burnside's lemma, their number is the average, over all symmetries, of the solutions that a
//! symmetry keeps as they are. Each of those is one more sweep, over the symmetry's orbits.
//!
//! A symmetry may apply to some solutions only: a mirror image is no packing if it needs a piece
//! that the list lacks. A solution to which d symmetries apply then weighs 1/d in that average, and
//! not one over their number. Inclusion and exclusion over the conditions sorts the solutions by d.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::problem::Question;
use super::sweep::{self, Allowance};
use super::{Condition, Image};
use crate::Result;
use crate::propagate::State;
use crate::run::Run;

/// `count` is the number of all solutions.
pub fn families(
    root: &State,
    images: &[Image],
    count: &BigUint,
    allowance: Allowance,
    run: &Run,
) -> Result<BigUint> {
    let mut sharing: BTreeMap<&Condition, usize> = BTreeMap::new();
    let conditional = images.iter().filter(|image| !image.condition.is_empty());
    conditional.for_each(|image| *sharing.entry(&image.condition).or_default() += 1);
    let unconditional = 1 + images.len() - sharing.values().sum::<usize>();
    // A set of conditions is a mask.
    let members =
        |set: usize| sharing.iter().enumerate().filter(move |(bit, _)| set >> bit & 1 == 1);
    let (sets, singles) = (1 << sharing.len(), || (0..sharing.len()).map(|bit| 1 << bit));

    let bytes = allowance.bytes / run.threads.min(images.len() + 1);
    let allowance = Allowance { bytes, is_trial: false };
    let kept = run.map(images.len() + 1, |run, at| {
        let kept_by = images.get(at).map(|image| &image.variables[..]);
        // By set: the solutions that this symmetry keeps and that meet at least those conditions.
        let mut meeting: Vec<BigUint> = Vec::new();
        for set in 0..sets {
            let conditions: Vec<&Condition> = members(set).map(|(_, entry)| *entry.0).collect();
            let question = Question { kept_by, conditions: &conditions, pools: &[] };
            let is_empty =
                singles().any(|one| set & one != 0 && meeting[set ^ one] == BigUint::ZERO);
            meeting.push(match (kept_by, set) {
                (None, 0) => count.clone(),
                _ if is_empty => BigUint::ZERO,
                _ => sweep::count(root, question, allowance, run)?,
            });
        }
        // From "at least those" to "exactly those".
        for (one, set) in singles().flat_map(|one| (0..sets).map(move |set| (one, set))) {
            if set & one == 0 {
                meeting[set] = &meeting[set] - &meeting[set | one];
            }
        }
        Ok(meeting)
    })?;
    let mut by_applying: BTreeMap<usize, BigUint> = BTreeMap::new();
    for (set, solutions) in kept.iter().flat_map(|meeting| meeting.iter().enumerate()) {
        let applying = unconditional + members(set).map(|(_, entry)| entry.1).sum::<usize>();
        *by_applying.entry(applying).or_default() += solutions;
    }
    Ok(by_applying.into_iter().map(|(applying, solutions)| solutions / applying).sum())
}
