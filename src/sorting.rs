//! Stable sorting for code that is not hot.
//!
//! The standard sort is compiled anew for each closure, at some 5 KB a copy. Here all callers share one
//! copy, which sorts positions.

use std::cmp::Ordering;

pub(crate) trait Sorting<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Works out each key once.
    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K);
}

impl<T> Sorting<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
        swaps.into_iter().enumerate().for_each(|(at, from)| self.swap(at, from));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let swaps = swaps(self.len(), &|a, b| keys[a].cmp(&keys[b]));
        swaps.into_iter().enumerate().for_each(|(at, from)| self.swap(at, from));
    }
}

/// For each position in turn, the one to swap it with.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    for at in 0..count {
        // An earlier swap has moved what stood before `at`.
        while order[at] < at {
            order[at] = order[order[at]];
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn it_agrees_with_the_stable_sort() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for count in 0..60 {
            let mut by_key: Vec<[u32; 2]> =
                (0..count).map(|at| [rng.random_range(0..9), at]).collect();
            let (mut by_order, mut expected) = (by_key.clone(), by_key.clone());
            expected.sort_unstable();
            by_key.order_by_key(|&[key, _]| key);
            by_order.order_by(|[a, _], [b, _]| a.cmp(b));
            assert_eq!([&by_key, &by_order], [&expected; 2]);
        }
    }
}
