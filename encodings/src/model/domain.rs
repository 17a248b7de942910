//! The values that an integer can take.

use std::ops::RangeInclusive;
use std::sync::Arc;

/// A range of values, or a list of them. A value's *rank* is its place among them, from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Domain {
    least: i64,
    most: i64,
    /// Ascending; `None` if every value of the range is there.
    listed: Option<Arc<[i64]>>,
}

impl Domain {
    /// The least value; 0 if there is none.
    pub fn least(&self) -> i64 {
        self.least
    }

    /// The greatest value; 0 if there is none.
    pub fn most(&self) -> i64 {
        self.most
    }

    /// How many values there are.
    pub fn size(&self) -> u64 {
        match &self.listed {
            Some(values) => values.len() as u64,
            None => self.most.abs_diff(self.least).saturating_add(1),
        }
    }

    /// The values, ascending.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = i64> + ExactSizeIterator + '_ {
        (0..self.size() as usize).map(|rank| self.value(rank))
    }

    /// Whether this is one of the values.
    pub fn contains(&self, value: i64) -> bool {
        self.rank(value).is_some()
    }

    /// Whether some value between the least and the greatest is missing.
    pub(crate) fn has_gaps(&self) -> bool {
        self.listed.is_some()
    }

    /// The values in a range; or all of them, if it has none.
    pub(crate) fn within(&self, range: RangeInclusive<i64>) -> Domain {
        let Some(values) = &self.listed else { return range.into() };
        let inside =
            Domain::from_iter(values.iter().copied().filter(|value| range.contains(value)));
        if inside.size() == 0 { self.clone() } else { inside }
    }

    pub(crate) fn value(&self, rank: usize) -> i64 {
        self.listed.as_ref().map_or(self.least + rank as i64, |values| values[rank])
    }

    pub(crate) fn rank(&self, value: i64) -> Option<usize> {
        let rank = self.count_up_to(value).checked_sub(1)?;
        (self.value(rank) == value).then_some(rank)
    }

    /// How many values are at most `bound`.
    pub(crate) fn count_up_to(&self, bound: i64) -> usize {
        match &self.listed {
            Some(values) => values.partition_point(|&value| value <= bound),
            None if bound < self.least => 0,
            None => bound.min(self.most).abs_diff(self.least) as usize + 1,
        }
    }
}

impl From<RangeInclusive<i64>> for Domain {
    fn from(range: RangeInclusive<i64>) -> Domain {
        match range.is_empty() {
            true => Domain::from_iter([]),
            false => Domain { least: *range.start(), most: *range.end(), listed: None },
        }
    }
}

impl FromIterator<i64> for Domain {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Domain {
        let mut values = Vec::from_iter(values);
        values.sort_unstable();
        values.dedup();
        let [least, most] = [values.first(), values.last()].map(|end| end.copied().unwrap_or(0));
        let has_gaps = most.abs_diff(least).saturating_add(1) != values.len() as u64;
        Domain { least, most, listed: has_gaps.then(|| values.into()) }
    }
}
