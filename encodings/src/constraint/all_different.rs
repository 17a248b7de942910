//! No two integers are equal: for each value, at most one of them takes it. Integers with too
//! many values for that are compared pair by pair.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Global;
use crate::{Flattener, Halt, Int, Linear, Lit, Model, Tag};

#[derive(Debug)]
struct AllDifferent;

impl Model {
    /// Demands that no two of the integers, or of the sums, are equal.
    pub fn all_different(&mut self, tag: Tag, ints: impl IntoIterator<Item = impl Into<Linear>>) {
        self.global(tag, AllDifferent, ints);
    }
}

impl Global for AllDifferent {
    fn holds(&self, values: &[i64]) -> bool {
        let mut seen = HashSet::new();
        values.iter().all(|value| seen.insert(value))
    }

    fn reads_values(&self) -> bool {
        true
    }

    fn flatten(&self, ints: &[Int], out: &mut Flattener) -> Result<(), Halt> {
        if !ints.iter().all(|&int| out.can_list(int)) {
            let mut pairs = ints
                .iter()
                .enumerate()
                .flat_map(|(at, a)| ints[..at].iter().map(move |b| a.differs_from(b)));
            return pairs.try_for_each(|differ| out.require(differ));
        }
        let mut takers: HashMap<i64, Vec<Lit>> = HashMap::new();
        for &int in ints {
            for (value, lit) in out.options(int)? {
                takers.entry(value).or_default().push(lit);
            }
        }
        // With as many values as integers, each value is used. Saying so finds hidden singles.
        let is_permutation = takers.len() <= ints.len();
        BTreeMap::from_iter(takers).into_values().try_for_each(|lits| match is_permutation {
            true => out.exactly_one(lits),
            false => out.at_most_one(lits),
        })
    }
}
