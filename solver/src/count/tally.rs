//! Solutions counted in each of the three meanings.

use num_bigint::BigUint;

use crate::{Count, Status};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub count: u128,
    /// `None` where the meaning does not apply to the puzzle.
    pub up_to_symmetry: Option<u128>,
    pub labelled: Option<BigUint>,
}

impl Tally {
    pub fn add(&mut self, other: &Tally) {
        self.count = self.count.saturating_add(other.count);
        if let Some(more) = other.up_to_symmetry {
            self.up_to_symmetry = Some(more.saturating_add(self.up_to_symmetry.unwrap_or(0)));
        }
        if let Some(more) = &other.labelled {
            *self.labelled.get_or_insert_default() += more;
        }
    }

    pub fn into_count(self, status: Status, method: &'static str) -> Count {
        Count {
            up_to_symmetry: self.up_to_symmetry.map(BigUint::from),
            labelled: self.labelled,
            ..Count::new(status, method, Some(self.count.into()))
        }
    }
}
