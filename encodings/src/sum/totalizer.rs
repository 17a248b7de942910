//! Totalizer (Bailleux and Boufkhad, 2003), with weights (Joshi, Martins and Manquinho, 2015).
//!
//! A balanced tree adds the terms in unary: each node has a literal "my sum is at least s" for
//! every sum it can reach, up to a cap. For n unit terms and a cap of k that is O(nk) clauses.
//!
//! For two unit terms `a b`, upwards: `a → s1`, `b → s1`, `a ∧ b → s2`.

use crate::sink::emit;
use crate::{Lit, Sink};

/// Which half of "the output holds exactly when the sum reaches it" is encoded.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    /// Terms force outputs: enough for an upper bound.
    Up,
    /// Outputs need terms: enough for a lower bound.
    Down,
    Both,
}

/// A number in unary: ascending values from 0, each with "the number is at least this".
#[derive(Clone)]
pub struct Unary(pub Vec<(u64, Lit)>);

impl Unary {
    /// The literal for "at least `value`".
    pub fn at_least(&self, value: u64) -> Lit {
        self.step(self.0.partition_point(|&(step, _)| step < value))
    }

    /// The literal of the value at this position; false past the last.
    pub fn step(&self, at: usize) -> Lit {
        self.0.get(at).map_or(Lit::FALSE, |&(_, lit)| lit)
    }
}

/// The sum of `terms`, where every sum from `cap` up counts as `cap`.
pub fn sum(terms: &[(Lit, u64)], cap: u64, direction: Direction, sink: &mut dyn Sink) -> Unary {
    match *terms {
        [] => Unary(vec![(0, Lit::TRUE)]),
        [(lit, weight)] => Unary(vec![(0, Lit::TRUE), (weight.min(cap), lit)]),
        _ => {
            let (left, right) = halves(terms, cap, direction, sink);
            merge(&left, &right, cap, direction, sink)
        }
    }
}

/// Demands a sum of at most `most`. The root needs no outputs, only the pairs that overflow.
pub fn at_most(terms: &[(Lit, u64)], most: u64, sink: &mut dyn Sink) {
    let (left, right) = halves(terms, most + 1, Direction::Up, sink);
    for &(value, lit) in &left.0 {
        emit(sink, [!lit, !right.at_least(most + 1 - value)]);
    }
}

/// Demands a sum of at least `least`, which is positive.
pub fn at_least(terms: &[(Lit, u64)], least: u64, sink: &mut dyn Sink) {
    let (left, right) = halves(terms, least, Direction::Down, sink);
    for (at, &(value, _)) in left.0.iter().enumerate() {
        emit(sink, [left.step(at + 1), right.at_least(least - value)]);
    }
}

fn halves(
    terms: &[(Lit, u64)],
    cap: u64,
    direction: Direction,
    sink: &mut dyn Sink,
) -> (Unary, Unary) {
    let (left, right) = terms.split_at(terms.len() / 2);
    (sum(left, cap, direction, sink), sum(right, cap, direction, sink))
}

/// The sum of two numbers, where every sum from `cap` up counts as `cap`.
pub fn merge(
    left: &Unary,
    right: &Unary,
    cap: u64,
    direction: Direction,
    sink: &mut dyn Sink,
) -> Unary {
    let mut out = Unary(vec![(0, Lit::TRUE)]);
    if sink.is_closed() {
        return out;
    }
    out.0.extend(reachable(left, right, cap).into_iter().map(|value| (value, sink.fresh())));
    for pair in out.0.windows(2) {
        emit(sink, [!pair[1].1, pair[0].1]);
    }
    for (i, &(a, a_reached)) in left.0.iter().enumerate() {
        if i % 64 == 63 && sink.is_closed() {
            break;
        }
        for (j, &(b, b_reached)) in right.0.iter().enumerate() {
            if direction != Direction::Down {
                emit(sink, [!a_reached, !b_reached, out.at_least(cap.min(a + b))]);
            }
            if a + b >= cap {
                break;
            }
            if direction != Direction::Up {
                emit(sink, [left.step(i + 1), right.step(j + 1), !out.at_least(a + b + 1)]);
            }
        }
    }
    out
}

/// The positive sums of one value from each side, ascending.
fn reachable(left: &Unary, right: &Unary, cap: u64) -> Vec<u64> {
    let sums = left.0.iter().flat_map(|&(a, _)| right.0.iter().map(move |&(b, _)| cap.min(a + b)));
    if cap as u128 <= 8 * (left.0.len() as u128) * (right.0.len() as u128) {
        let mut seen = vec![false; cap as usize + 1];
        sums.for_each(|sum| seen[sum as usize] = true);
        return (1..=cap).filter(|&sum| seen[sum as usize]).collect();
    }
    let mut sums: Vec<u64> = sums.filter(|&sum| sum > 0).collect();
    sums.sort_unstable();
    sums.dedup();
    sums
}

/// An upper estimate of the clauses of one direction, for terms sorted by weight.
pub fn clauses(terms: &[(Lit, u64)], cap: u64) -> u64 {
    /// The values of a node, and the clauses below it.
    fn node(terms: &[(Lit, u64)], cap: u64) -> (u64, u64) {
        if terms.len() <= 1 {
            return (2, 0);
        }
        let (left, right) = terms.split_at(terms.len() / 2);
        let ((a, below_a), (b, below_b)) = (node(left, cap), node(right, cap));
        let (lightest, heaviest) = (terms[0].1, terms[terms.len() - 1].1);
        let top = cap.min(heaviest.saturating_mul(terms.len() as u64));
        let spacing = if lightest == heaviest { lightest } else { 1 };
        let pairs = a.saturating_mul(b);
        (pairs.min(top / spacing + 2), pairs.saturating_add(below_a).saturating_add(below_b))
    }
    let (left, right) = terms.split_at(terms.len() / 2);
    let ((values, below_left), (_, below_right)) = (node(left, cap), node(right, cap));
    values.saturating_add(below_left).saturating_add(below_right)
}

/// The sum of several numbers, by a balanced tree.
pub fn add(mut leaves: Vec<Unary>, cap: u64, direction: Direction, sink: &mut dyn Sink) -> Unary {
    if leaves.len() <= 1 {
        return leaves.pop().unwrap_or(Unary(vec![(0, Lit::TRUE)]));
    }
    let right = leaves.split_off(leaves.len() / 2);
    let [left, right] = [leaves, right].map(|leaves| add(leaves, cap, direction, sink));
    merge(&left, &right, cap, direction, sink)
}

/// Upper estimates of the values of a node of the tree, and of the clauses of it and below it.
pub fn tree_size(leaves: &[Unary], cap: u64) -> (u64, u64) {
    if leaves.len() <= 1 {
        return (leaves.first().map_or(1, |leaf| leaf.0.len() as u64), 0);
    }
    let (left, right) = leaves.split_at(leaves.len() / 2);
    let ((a, below_a), (b, below_b)) = (tree_size(left, cap), tree_size(right, cap));
    let top: u64 = leaves.iter().filter_map(|leaf| leaf.0.last()).map(|&(value, _)| value).sum();
    let pairs = a.saturating_mul(b);
    (pairs.min(top.min(cap) + 1), pairs.saturating_add(below_a).saturating_add(below_b))
}
