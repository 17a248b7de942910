//! Clauses for a guarded comparison of a sum of integers.
//!
//! Each integer first gets literals "at least v" beside its literals "equal to v". A tree then adds
//! them in unary, as a totalizer adds single literals. Its clauses run both ways, so unit
//! propagation narrows every integer to the bounds that the others leave it (Tamura, Taga, Kitagawa
//! and Banbara, 2009): in a cage of three cells that add up to 6, it removes 5 to 9.
//!
//! Two small integers need no tree: each value lists the values of the other that support it.
//! A sum with too many possible values is encoded as a pseudo-Boolean constraint instead.

use crate::sink::emit;
use crate::sum::totalizer::{self, Direction, Unary};
use crate::{Comparison, Encoding, Lit, Sink, SumEncoding, ValueInt, sum};

/// Two integers are compared value by value if they have at most this many pairs of values.
const MAX_DIRECT_PAIRS: usize = 1 << 12;

/// Encodes a comparison that is simplified: its terms start at 0, and it does not always hold.
pub fn encode(comparison: &Comparison, encoding: Encoding, sink: &mut dyn Sink) {
    let (terms, guard) = (comparison.terms(), comparison.guard());
    if !comparison.allows_some(0, comparison.top()) {
        return Guarded { sink, guard }.clause(&[]);
    }
    if let Some(terms) = comparison.weighted_lits() {
        return pseudo_boolean(&terms, comparison, encoding, sink);
    }
    if let [a, b] = terms
        && a.options().len() * b.options().len() <= MAX_DIRECT_PAIRS
    {
        return by_value(a, b, comparison, &mut Guarded { sink, guard });
    }
    let mut leaves: Vec<Unary> = terms.iter().map(|term| in_unary(term, sink)).collect();
    let cap = comparison.most as u64 + 1;
    let wants_tree = match encoding.sum {
        SumEncoding::Auto => tree_size(&leaves, cap).1 <= sum::MAX_UNARY_CLAUSES,
        other => other == SumEncoding::Totalizer,
    };
    if !wants_tree {
        let steps = leaves.iter().flat_map(|leaf| leaf.0.windows(2));
        let steps: Vec<_> = steps.map(|pair| (pair[1].1, pair[1].0 - pair[0].0)).collect();
        return pseudo_boolean(&steps, comparison, encoding, sink);
    }
    let right = leaves.split_off(leaves.len() / 2);
    let (left, right) = (add(leaves, cap, sink), add(right, cap, sink));
    // The root needs no outputs: each value of one half bounds the other half.
    let (least, sink) = (comparison.least as u64, &mut Guarded { sink, guard });
    for (at, &(value, reached)) in left.0.iter().enumerate() {
        let passed = left.step(at + 1);
        let enough = right.at_least(least.saturating_sub(value));
        let too_much = right.at_least(cap.saturating_sub(value));
        if comparison.is_negated {
            emit(sink, [!reached, passed, !enough, too_much]);
        } else {
            emit(sink, [passed, enough]);
            emit(sink, [!reached, !too_much]);
        }
    }
}

fn pseudo_boolean(
    terms: &[(Lit, u64)],
    comparison: &Comparison,
    encoding: Encoding,
    sink: &mut dyn Sink,
) {
    let (least, most) = (comparison.least as u64, comparison.most as u64);
    let sink = &mut Guarded { sink, guard: comparison.guard() };
    if !comparison.is_negated {
        return sum::between(terms, least, most, encoding, sink);
    }
    let is_below = sink.fresh();
    sum::between(terms, 0, least - 1, encoding, &mut Guarded { sink, guard: &[is_below] });
    sum::between(terms, most + 1, u64::MAX, encoding, &mut Guarded { sink, guard: &[!is_below] });
}

/// Conflict clauses for `!=`, which forbids few pairs; otherwise support clauses (Gent, 2002).
fn by_value(a: &ValueInt, b: &ValueInt, comparison: &Comparison, sink: &mut dyn Sink) {
    let sides: &[_] = if comparison.is_negated { &[(a, b)] } else { &[(a, b), (b, a)] };
    for (own, other) in sides {
        for &(value, lit) in own.options() {
            let allows = |with: i64| comparison.allows_some(value + with, value + with);
            let (supports, conflicts): (Vec<(i64, Lit)>, Vec<_>) =
                other.options().iter().partition(|option| allows(option.0));
            if comparison.is_negated {
                conflicts.iter().for_each(|option| sink.clause(&[!lit, !option.1]));
            } else if !conflicts.is_empty() {
                let supports = supports.iter().map(|option| option.1);
                sink.clause(&[!lit].into_iter().chain(supports).collect::<Vec<_>>());
            }
        }
    }
}

/// "At least v" for each value of an integer, tied to its literals in both directions.
fn in_unary(int: &ValueInt, sink: &mut dyn Sink) -> Unary {
    if let Some((lit, weight)) = int.as_weighted_lit() {
        return Unary(vec![(0, Lit::TRUE), (weight, lit)]);
    }
    let by_value = || int.options().chunk_by(|a, b| a.0 == b.0);
    let mut unary = Unary(vec![(0, Lit::TRUE)]);
    unary.0.extend(by_value().skip(1).map(|options| (options[0].0 as u64, sink.fresh())));
    for (at, options) in by_value().enumerate() {
        if at % 1024 == 1023 && sink.is_closed() {
            break;
        }
        let (reached, passed) = (unary.step(at), unary.step(at + 1));
        emit(sink, [!passed, reached]);
        for option in options {
            emit(sink, [!option.1, reached]);
            emit(sink, [!option.1, !passed]);
        }
        let exactly = [!reached, passed].into_iter().filter(|&lit| lit != Lit::FALSE);
        sink.clause(&exactly.chain(options.iter().map(|option| option.1)).collect::<Vec<_>>());
    }
    unary
}

fn add(mut leaves: Vec<Unary>, cap: u64, sink: &mut dyn Sink) -> Unary {
    if leaves.len() <= 1 {
        return leaves.pop().unwrap_or(Unary(vec![(0, Lit::TRUE)]));
    }
    let right = leaves.split_off(leaves.len() / 2);
    let (left, right) = (add(leaves, cap, sink), add(right, cap, sink));
    totalizer::merge(&left, &right, cap, Direction::Both, sink)
}

/// Upper estimates of the values of a node of the tree, and of the clauses below it.
fn tree_size(leaves: &[Unary], cap: u64) -> (u64, u64) {
    if leaves.len() <= 1 {
        return (leaves.first().map_or(1, |leaf| leaf.0.len() as u64), 0);
    }
    let (left, right) = leaves.split_at(leaves.len() / 2);
    let ((a, below_a), (b, below_b)) = (tree_size(left, cap), tree_size(right, cap));
    let top: u64 = leaves.iter().filter_map(|leaf| leaf.0.last()).map(|step| step.0).sum();
    let pairs = a.saturating_mul(b);
    (pairs.min(top.min(cap) + 1), pairs.saturating_add(below_a).saturating_add(below_b))
}

/// Passes each clause on, weakened so that it applies only where the guard holds.
struct Guarded<'s> {
    sink: &'s mut dyn Sink,
    guard: &'s [Lit],
}

impl Sink for Guarded<'_> {
    fn fresh(&mut self) -> Lit {
        self.sink.fresh()
    }

    fn clause(&mut self, lits: &[Lit]) {
        let unless = self.guard.iter().map(|&lit| !lit);
        self.sink.clause(&unless.chain(lits.iter().copied()).collect::<Vec<_>>());
    }

    fn is_closed(&mut self) -> bool {
        self.sink.is_closed()
    }
}
