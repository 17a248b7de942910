//! The clauses of a comparison.
//!
//! A tree adds the integers in unary, as a totalizer adds single literals. Unit propagation then
//! narrows every integer to the bounds that the others leave it (Tamura, Taga, Kitagawa and
//! Banbara, 2009): in a cage of three cells that add up to 6, it removes 5 to 9. With two integers
//! there is only the root, so `a + 2 <= b` is a clause for each value v: `a >= v → b >= v + 2`.
//!
//! Two integers by value need no tree: each value lists the values of the other that support it.
//! In a small equation of three, each pair of values forces the third. A sum with too many possible
//! values, or with an integer by bits, is encoded as a pseudo-Boolean constraint instead.

use std::borrow::Cow;

use super::leaf::Leaf;
use super::{Allowed, Comparison};
use crate::sink::{Guarded, emit};
use crate::sum::adder;
use crate::sum::totalizer::{Direction, Unary, add, tree_size};
use crate::{Encoding, Lit, Model, Sink, SumEncoding, sum};

/// An inequality of two integers goes value by value if they have at most this many pairs of values.
const MAX_DIRECT_PAIRS: usize = 1 << 12;

/// An equation of three integers goes value by value if the two smaller have at most this many.
pub const MAX_PAIRS_OF_THREE: u64 = 1 << 10;

impl Comparison {
    pub(crate) fn lower(
        &self,
        model: &Model,
        rename: &dyn Fn(Lit) -> Lit,
        encoding: Encoding,
        sink: &mut dyn Sink,
    ) {
        let mut guard: Vec<Lit> = self.guard.iter().map(|&lit| rename(lit)).collect();
        guard.retain(|&lit| lit != Lit::TRUE);
        if guard.contains(&Lit::FALSE) {
            return;
        }
        let is_short = match self.terms[..] {
            // A puzzle's own integers have no view by order, so only a tree gives them bounds.
            [_, _, _] => {
                model.least_pairs(&self.terms) <= MAX_PAIRS_OF_THREE
                    && !self
                        .terms
                        .iter()
                        .any(|&term| model.variable(term).is_some_and(|own| own.is_given))
            }
            _ => self.terms.len() < 3,
        };
        let by_value = is_short && self.allowed.is_equation() && model.is_by_value(self);
        let by_bits = !by_value && self.terms.iter().any(|&term| model.is_by_bits(term));
        let mut terms = Cow::Borrowed(&self.terms[..]);
        if by_bits {
            terms = terms
                .iter()
                .flat_map(|&term| model.digit_terms(term).unwrap_or(vec![term]))
                .collect();
        }
        let (mut leaves, mut constant) = (Vec::with_capacity(terms.len()), 0);
        for &term in terms.iter() {
            let (leaf, least) = Leaf::new(model, term, by_value, rename);
            constant += least;
            leaves.extend(Some(leaf).filter(|leaf| leaf.top() > 0));
        }
        let top = leaves.iter().map(Leaf::top).sum();
        let allowed = self.allowed.clamped(constant, top);
        if allowed.all(0, top) {
            return;
        } else if !allowed.some(0, top) {
            return Guarded::new(sink, &guard).clause(&[]);
        } else if by_bits {
            let leaves: Vec<Unary> = leaves.into_iter().map(|leaf| leaf.in_unary(sink)).collect();
            return in_binary(&steps(&leaves), allowed, encoding, &mut Guarded::new(sink, &guard));
        } else if let Some(terms) =
            leaves.iter().map(Leaf::weighted_lit).collect::<Option<Vec<_>>>()
        {
            return pseudo_boolean(&terms, allowed, encoding, &mut Guarded::new(sink, &guard));
        } else if let [Leaf::ByValue(a), Leaf::ByValue(b)] = &leaves[..]
            && (allowed.is_equation() || a.len() * b.len() <= MAX_DIRECT_PAIRS)
        {
            return pair_by_value(a, b, allowed, &mut Guarded::new(sink, &guard));
        } else if let [Leaf::ByValue(a), Leaf::ByValue(b), Leaf::ByValue(c)] = &leaves[..]
            && by_value
        {
            return triple_by_value([a, b, c], allowed, &mut Guarded::new(sink, &guard));
        }
        let leaves = leaves.into_iter().map(|leaf| leaf.in_unary(sink)).collect();
        in_unary(leaves, allowed, top, &guard, encoding, sink);
    }
}

fn in_unary(
    mut leaves: Vec<Unary>,
    allowed: Allowed,
    top: i64,
    guard: &[Lit],
    encoding: Encoding,
    sink: &mut dyn Sink,
) {
    let (least, past) = (allowed.least as u64, allowed.most as u64 + 1);
    // A tree need only count up to the bound, and only in the direction that the bound looks.
    let (direction, cap) = match (allowed.least > 0, allowed.most < top) {
        (true, true) => (Direction::Both, past),
        (true, false) => (Direction::Down, least),
        (false, _) => (Direction::Up, past),
    };
    let is_lit = |leaf: &Unary| leaf.0.len() == 2;
    let mut half = leaves.len() / 2;
    if leaves.len() > 2 && leaves.iter().filter(|leaf| !is_lit(leaf)).count() == 1 {
        // Literals against one integer. Equal weights side by side keep the nodes small.
        leaves.sort_by_key(|leaf| (!is_lit(leaf), leaf.0[1].0));
        half = leaves.len() - 1;
    }
    let clauses =
        || tree_size(&leaves[..half], cap).1.saturating_add(tree_size(&leaves[half..], cap).1);
    let wants_tree = match encoding.sum {
        _ if leaves.len() <= 2 || half == leaves.len() - 1 && half > 1 && cap < 1 << 12 => true,
        SumEncoding::Auto => clauses() <= sum::MAX_UNARY_CLAUSES,
        other => other == SumEncoding::Totalizer,
    };
    if !wants_tree {
        return pseudo_boolean(&steps(&leaves), allowed, encoding, &mut Guarded::new(sink, guard));
    }
    let right = leaves.split_off(half);
    let mut halves = [leaves, right].map(|leaves| add(leaves, cap, direction, sink));
    halves.sort_by_key(|half| half.0.len());
    // The root needs no outputs: each value of one half bounds the other half.
    let ([own, other], sink) = (&halves, &mut Guarded::new(sink, guard));
    let enough = |value: u64| other.at_least(least.saturating_sub(value));
    let too_much = |value: u64| other.at_least(past.saturating_sub(value));
    let (mut needed, mut barred) = (Lit::TRUE, Lit::FALSE);
    for (at, &(value, reached)) in own.0.iter().enumerate() {
        if allowed.is_negated {
            emit(sink, [!reached, own.step(at + 1), !enough(value), too_much(value)]);
            continue;
        }
        // Of the values that demand the same of the other half, one clause implies the rest.
        if direction != Direction::Down && barred != too_much(value) {
            barred = too_much(value);
            emit(sink, [!reached, !barred]);
        }
        if direction != Direction::Up && needed != enough(value) {
            emit(sink, [reached, std::mem::replace(&mut needed, enough(value))]);
        }
    }
    emit(sink, [needed]);
}

/// The leaves as weighted literals: each step up adds its height.
fn steps(leaves: &[Unary]) -> Vec<(Lit, u64)> {
    let pairs = leaves.iter().flat_map(|leaf| leaf.0.windows(2));
    pairs.map(|pair| (pair[1].1, pair[1].0 - pair[0].0)).collect()
}

/// One adder serves both bounds. Powers of two would give a totalizer a literal for every value.
fn in_binary(terms: &[(Lit, u64)], allowed: Allowed, encoding: Encoding, sink: &mut dyn Sink) {
    if !matches!(encoding.sum, SumEncoding::Auto | SumEncoding::Adder) {
        return pseudo_boolean(terms, allowed, encoding, sink);
    }
    let (bits, least, most) =
        (adder::binary_sum(terms, sink), allowed.least as u64, allowed.most as u64);
    if !allowed.is_negated {
        return adder::within(&bits, least..=most, sink);
    }
    let is_below = sink.fresh();
    adder::within(&bits, 0..=least - 1, &mut Guarded::new(sink, &[is_below]));
    adder::within(&bits, most + 1..=u64::MAX, &mut Guarded::new(sink, &[!is_below]));
}

fn pseudo_boolean(terms: &[(Lit, u64)], allowed: Allowed, encoding: Encoding, sink: &mut dyn Sink) {
    let (least, most) = (allowed.least as u64, allowed.most as u64);
    if !allowed.is_negated {
        return sum::between(terms, least, most, encoding, sink);
    }
    let is_below = sink.fresh();
    sum::between(terms, 0, least - 1, encoding, &mut Guarded::new(sink, &[is_below]));
    sum::between(terms, most + 1, u64::MAX, encoding, &mut Guarded::new(sink, &[!is_below]));
}

/// Conflict clauses for `!=`, which forbids few pairs; otherwise support clauses (Gent, 2002).
fn pair_by_value(a: &[(i64, Lit)], b: &[(i64, Lit)], allowed: Allowed, sink: &mut dyn Sink) {
    let sides: &[_] = if allowed.is_negated { &[(a, b)] } else { &[(a, b), (b, a)] };
    let mut clause = Vec::new();
    for (own, other) in sides {
        for &(value, lit) in *own {
            let start = other.partition_point(|&(with, _)| value + with < allowed.least);
            let end = other.partition_point(|&(with, _)| value + with <= allowed.most);
            let in_range = other[start..end].iter().map(|&(_, with)| with);
            if allowed.is_negated {
                in_range.for_each(|with| sink.clause(&[!lit, !with]));
            } else if end - start < other.len() {
                clause.clear();
                clause.extend([!lit].into_iter().chain(in_range));
                sink.clause(&clause);
            }
        }
    }
}

fn triple_by_value(mut leaves: [&[(i64, Lit)]; 3], allowed: Allowed, sink: &mut dyn Sink) {
    leaves.sort_by_key(|options| options.len());
    for _ in 0..if allowed.is_negated { 1 } else { 3 } {
        let [first, second, third] = leaves;
        let completion = |a: i64, b: i64| {
            let at = third.binary_search_by_key(&(allowed.least - a - b), |&(value, _)| value);
            at.ok().map(|at| third[at].1)
        };
        for &(a, a_lit) in first {
            for &(b, b_lit) in second {
                if let Some(takes) = completion(a, b) {
                    emit(sink, [!a_lit, !b_lit, takes.negated_if(allowed.is_negated)]);
                }
            }
        }
        if allowed.is_negated {
            return;
        }
        // A value's partners are listed, since the pairs without a third can be far more.
        for (own, other) in [(first, second), (second, first)] {
            for &(a, a_lit) in own {
                let partners = other.iter().filter(|&&(b, _)| completion(a, b).is_some());
                let clause = Vec::from_iter(partners.map(|&(_, lit)| lit).chain([!a_lit]));
                if clause.len() <= other.len() {
                    sink.clause(&clause);
                }
            }
        }
        leaves.rotate_left(1);
    }
}
