//! An objective as a solver sees it: a **loss**, which is how far a solution falls short of every
//! term at its best. It is encoded once, and each bound on it then takes only a few clauses.

use super::totalizer::{self, Direction, Unary};
use super::{MAX_UNARY_CLAUSES, adder};
use crate::sink::{Guarded, emit};
use crate::{Lit, Sink};

/// A sum of numbers in unary, each from 0 up.
pub struct Loss {
    /// The objective's value where the loss is 0.
    pub ideal: i64,
    numbers: Vec<Unary>,
    /// Made for the first bound.
    total: Option<Total>,
}

enum Total {
    /// The two halves of a totalizer.
    Unary([Unary; 2]),
    /// The outputs of an adder.
    Bits(Vec<Lit>),
}

impl Loss {
    pub(crate) fn new(ideal: i64, mut numbers: Vec<Unary>) -> Loss {
        // Equal weights side by side keep the tree's nodes small.
        numbers.sort_by_key(|number| (number.0.len(), number.0.last().map(|&(top, _)| top)));
        Loss { ideal, numbers, total: None }
    }

    /// Whether it is one integer, so that any bound is a literal of the model.
    pub fn is_single(&self) -> bool {
        self.numbers.len() <= 1
    }

    /// Literals, each with what it adds to the loss where it holds.
    pub fn terms(&self) -> Vec<(Lit, u64)> {
        let steps = self.numbers.iter().flat_map(|number| number.0.windows(2));
        steps.map(|pair| (pair[1].1, pair[1].0 - pair[0].0)).collect()
    }

    /// A literal that holds only if the loss is at most `most`. No later bound may be higher than
    /// the first.
    pub fn at_most(&mut self, most: u64, sink: &mut dyn Sink) -> Lit {
        if let [only] = &self.numbers[..] {
            return !only.at_least(most + 1);
        }
        let total = self.total.take().unwrap_or_else(|| self.add_up(most + 1, sink));
        let guard = sink.fresh();
        match self.total.insert(total) {
            Total::Unary([left, right]) => {
                for &(value, reached) in &left.0 {
                    let overflows = right.at_least((most + 1).saturating_sub(value));
                    emit(sink, [!guard, !reached, !overflows]);
                }
            }
            Total::Bits(bits) => adder::within(bits, 0..=most, &mut Guarded::new(sink, &[guard])),
        }
        guard
    }

    fn add_up(&self, cap: u64, sink: &mut dyn Sink) -> Total {
        let (left, right) = self.numbers.split_at(self.numbers.len() / 2);
        let size = |half| totalizer::tree_size(half, cap).1;
        // The bits of one integer need no adding.
        let terms = self.terms();
        let joined = terms
            .iter()
            .try_fold(0, |all, &(_, weight)| (all & weight == 0).then_some(all | weight));
        if joined.is_some() || size(left).saturating_add(size(right)) > MAX_UNARY_CLAUSES {
            return Total::Bits(adder::binary_sum(&terms, sink));
        }
        Total::Unary(
            [left, right].map(|half| totalizer::add(half.to_vec(), cap, Direction::Up, sink)),
        )
    }
}
