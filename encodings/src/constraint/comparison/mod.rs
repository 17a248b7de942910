//! A guarded comparison of a sum of integers with a range.

mod clauses;
mod leaf;

use std::ops::{Not, RangeInclusive};

pub(crate) use clauses::MAX_PAIRS_OF_THREE;
pub(crate) use leaf::channel;

use super::Constraint;
use crate::{Int, Lit, Model, Tag};

/// A demand on a [`Linear`](crate::Linear) sum: where every guard holds, it lies inside a range,
/// or outside it. `!` swaps those two.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Comparison {
    pub(crate) guard: Vec<Lit>,
    pub(crate) terms: Vec<Int>,
    pub(crate) allowed: Allowed,
}

/// The totals in a range, or those outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Allowed {
    pub least: i64,
    pub most: i64,
    pub is_negated: bool,
}

impl Allowed {
    /// How far a total is from being allowed.
    pub fn distance(self, total: i64) -> u64 {
        match self.is_negated {
            true => (self.least..=self.most).contains(&total).into(),
            false if total < self.least => total.abs_diff(self.least),
            false if total > self.most => total.abs_diff(self.most),
            false => 0,
        }
    }

    /// Whether some total from `low` to `high` is allowed.
    pub fn some(self, low: i64, high: i64) -> bool {
        match self.is_negated {
            false => low.max(self.least) <= high.min(self.most),
            true => low < self.least || high > self.most,
        }
    }

    /// Whether every total from `low` to `high` is allowed.
    pub fn all(self, low: i64, high: i64) -> bool {
        !Allowed { is_negated: !self.is_negated, ..self }.some(low, high)
    }

    /// The same demand on the sum less `constant`, which goes from 0 to `top`. The range is then
    /// empty, or lies within the sum's; if negated, strictly within.
    pub fn clamped(self, constant: i64, top: i64) -> Allowed {
        let least = self.least.saturating_sub(constant).max(0);
        let most = self.most.saturating_sub(constant).min(top);
        let (least, most, is_negated) = match self.is_negated {
            true if least > most => (0, top, false),
            true if least == 0 => (most + 1, top, false),
            true if most == top => (0, least - 1, false),
            is_negated => (least, most, is_negated),
        };
        Allowed { least, most, is_negated }
    }

    /// Whether it is `==` or `!=`.
    pub fn is_equation(self) -> bool {
        self.least == self.most
    }
}

impl Comparison {
    pub(crate) fn new(terms: Vec<Int>, range: RangeInclusive<i64>) -> Comparison {
        let (least, most) = range.into_inner();
        Comparison { guard: Vec::new(), terms, allowed: Allowed { least, most, is_negated: false } }
    }

    /// The same demand, only where these literals hold as well.
    pub fn only_if(mut self, guard: impl IntoIterator<Item = Lit>) -> Comparison {
        self.guard.extend(guard.into_iter().filter(|&lit| lit != Lit::TRUE));
        self
    }

    /// The integers that are added up.
    pub fn terms(&self) -> &[Int] {
        &self.terms
    }
}

impl Not for Comparison {
    type Output = Comparison;

    fn not(mut self) -> Comparison {
        self.allowed.is_negated ^= true;
        self
    }
}

/// A comparison as a search reads it: each term is a list of values, each with a literal, of which
/// exactly one holds. No literal is a constant.
#[derive(Clone, Debug)]
pub struct Tabulated {
    /// The literals that must all hold for the demand to apply.
    pub guard: Vec<Lit>,
    /// Each with its values ascending.
    pub terms: Vec<Vec<(i64, Lit)>>,
    allowed: Allowed,
}

impl Tabulated {
    /// Whether some total of the terms from `low` to `high` meets the demand.
    pub fn allows_some(&self, low: i64, high: i64) -> bool {
        self.allowed.some(low, high)
    }

    /// Whether every total of the terms from `low` to `high` meets the demand.
    pub fn allows_all(&self, low: i64, high: i64) -> bool {
        self.allowed.all(low, high)
    }
}

impl Model {
    /// Demands a comparison, such as `Linear::sum(&cage).equals(15)`. A literal or an integer may
    /// occur in it any number of times.
    ///
    /// # Panics
    /// If its sum does not [fit](Model::fits).
    pub fn require(&mut self, tag: Tag, comparison: Comparison) {
        assert!(self.fits(&comparison.terms), "a sum may reach 2^61 at most");
        if !comparison.guard.contains(&Lit::FALSE) {
            self.is_whole |= !self.is_final(&comparison);
            self.post(tag, Constraint::Linear(Box::new(comparison)));
        }
    }

    /// Whether a comparison is of integers that the puzzle itself gave an order. Flattening leaves
    /// it as it is: as clauses it would change the cubes that journals depend on.
    pub(crate) fn is_final(&self, comparison: &Comparison) -> bool {
        let variables = || comparison.terms.iter().filter_map(|&term| self.variable(term));
        variables().all(|own| own.is_given) && variables().any(|own| !own.by_order.is_empty())
    }

    /// Whether each integer of a comparison has a literal for each value.
    pub fn is_by_value(&self, comparison: &Comparison) -> bool {
        comparison.terms.iter().all(|&term| self.has_values(term))
    }

    /// Of three terms, the pairs of values that the two smaller have.
    pub(crate) fn least_pairs(&self, terms: &[Int]) -> u64 {
        let mut sizes = [0, 1, 2].map(|at| self.size(terms[at]));
        sizes.sort_unstable();
        sizes[0].saturating_mul(sizes[1])
    }

    /// The same demand on [normalised](Model::normalised) terms, and the greatest sum of those.
    pub(crate) fn simplified(&self, comparison: Comparison) -> (Comparison, i64) {
        let (terms, constant) = self.normalised(&comparison.terms);
        let top = terms.iter().map(|&term| self.most(term)).sum();
        let allowed = comparison.allowed.clamped(constant, top);
        (Comparison { terms, allowed, ..comparison }, top)
    }

    /// For an integer with two values: the literal of the greater, and what that adds.
    pub(crate) fn weighted_lit(&self, int: Int) -> Option<(Lit, u64)> {
        let (least, most) = (self.least(int), self.most(int));
        let lit = || self.value_lit(int, most).or(self.order_lit(int, least).map(|lit| !lit));
        Some(((self.size(int) == 2).then(lit)??, most.abs_diff(least)))
    }

    /// A comparison of a flat model, for a search.
    pub fn tabulate(&self, comparison: &Comparison) -> Tabulated {
        let (Comparison { guard, terms, allowed }, _) = self.simplified(comparison.clone());
        let terms = terms.into_iter().flat_map(|term| self.parts(term)).collect();
        Tabulated { guard, terms, allowed }
    }

    /// Lists of values with their literals, which add up to an integer less its least value.
    /// Each ascends. With a view by bits alone, the first may start below 0.
    pub(crate) fn parts(&self, int: Int) -> Vec<Vec<(i64, Lit)>> {
        let int = int - self.least(int);
        if self.has_values(int) {
            return vec![self.options(int)];
        }
        if let Some(digits) = self.digit_terms(int).filter(|_| self.is_by_bits(int)) {
            let (digits, constant) = self.normalised(&digits);
            let shifted =
                digits.into_iter().zip(std::iter::once(constant).chain(std::iter::repeat(0)));
            return shifted.map(|(digit, shift)| self.options(digit + shift)).collect();
        }
        let step = |pair: &[i64]| {
            let stays = self.below(int, pair[1]);
            vec![(0, stays), (pair[1] - pair[0], !stays)]
        };
        self.values(int).windows(2).map(step).collect()
    }
}
