//! Adder network (Eén and Sörensson, 2006), for weighted sums too wide for unary.
//!
//! Full adders compress each binary column to one bit, and the bits are compared with the bound.
//! About 14 clauses per set bit of a weight, whatever the bound. It propagates poorly.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use crate::sink::emit;
use crate::{Lit, Sink};

/// Demands that the weights of the true terms add up to at most `most`.
pub fn at_most(terms: &[(Lit, u64)], most: u64, sink: &mut dyn Sink) {
    within(&binary_sum(terms, sink), 0..=most, sink);
}

/// Demands that the number with these bits, lowest first, lies in `range`.
pub fn within(bits: &[Lit], range: RangeInclusive<u64>, sink: &mut dyn Sink) {
    let bit = |place: usize| bits.get(place).copied().unwrap_or(Lit::FALSE);
    let places = bits.len().max(64);
    if range.start() == range.end() {
        let lacks = |place: usize| u128::from(*range.end()) >> place & 1 == 0;
        return (0..places).for_each(|place| emit(sink, [bit(place).negated_if(lacks(place))]));
    }
    // A number is too large if it has a bit that the bound lacks, and all the bound's higher bits.
    // It is too small if the same holds with every bit flipped.
    for (bound, flips) in [(*range.end(), false), (*range.start(), true)] {
        let mut clause = Vec::new();
        for place in (0..places).rev() {
            let (lacks, bound_has) =
                (!bit(place).negated_if(flips), (u128::from(bound) >> place & 1 == 1) != flips);
            match (lacks, bound_has) {
                (Lit::TRUE, true) => break,
                (Lit::TRUE, false) | (Lit::FALSE, true) => {}
                (Lit::FALSE, false) => {
                    sink.clause(&clause);
                    break;
                }
                (_, true) => clause.push(lacks),
                (_, false) => sink.clause(&[&clause[..], &[lacks]].concat()),
            }
        }
    }
}

/// The bits of the sum, lowest first; at least 64 of them.
pub fn binary_sum(terms: &[(Lit, u64)], sink: &mut dyn Sink) -> Vec<Lit> {
    let mut bits = Vec::new();
    let mut carries = VecDeque::new();
    while bits.len() < 64 || !carries.is_empty() {
        let mut column = std::mem::take(&mut carries);
        let has_bit = |weight: u64| u128::from(weight) >> bits.len() & 1 == 1;
        column.extend(terms.iter().filter(|term| has_bit(term.1)).map(|term| term.0));
        while column.len() > 1 && !sink.is_closed() {
            let inputs = std::array::from_fn(|_| column.pop_front().unwrap_or(Lit::FALSE));
            let (sum, carry) = full_adder(inputs, sink);
            column.push_back(sum);
            carries.push_back(carry);
        }
        bits.push(column.pop_front().unwrap_or(Lit::FALSE));
    }
    bits
}

fn full_adder([a, b, c]: [Lit; 3], sink: &mut dyn Sink) -> (Lit, Lit) {
    let (sum, carry) = (sink.fresh(), sink.fresh());
    for row in 0..8u8 {
        let unless = |lit: Lit, place: u8| lit.negated_if(row >> place & 1 == 1);
        let parity = sum.negated_if(row.count_ones().is_multiple_of(2));
        emit(sink, [unless(a, 0), unless(b, 1), unless(c, 2), parity]);
    }
    for (x, y) in [(a, b), (a, c), (b, c)] {
        emit(sink, [!x, !y, carry]);
        emit(sink, [x, y, !carry]);
    }
    (sum, carry)
}
