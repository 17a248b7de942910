//! Arrays of decisions, all-different, linear comparisons and guards.
//!
//! Each is stated with the simplest relation that can say it, so engines know only a few:
//! all-different is an at-most-one for each value, a guarded clause is a longer clause, and a
//! comparison stays one only if no clause, one-of or pseudo-Boolean constraint says the same.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use super::{Comparison, Kind, Linear, Model, ORDER, Primitive, Stored, Tag, ValueInt};
use crate::Lit;

impl Model {
    /// Adds a yes-or-no decision for every cell of an array, and returns them in row-major order.
    ///
    /// # Panics
    /// With more than six axes.
    pub fn bools(&mut self, name: &str, axes: &[(&str, usize)]) -> Vec<Lit> {
        let cells = axes.iter().map(|axis| axis.1).product();
        let first = self.add_block(name, axes, cells, None);
        let lits: Vec<Lit> = (first..first + cells).map(Lit::positive).collect();
        for &lit in &lits {
            let tag = self.tag(name, format!("{} is true or false", self.cell_name(lit, axes)));
            self.decide_whether(tag, lit);
        }
        lits
    }

    /// Adds a decision among the values of `range` for every cell of an array, and returns them in
    /// row-major order. Each value takes a variable. Their block has one more axis, `value`, which
    /// counts from the start of the range.
    ///
    /// # Panics
    /// With more than five axes.
    pub fn ints(
        &mut self,
        name: &str,
        axes: &[(&str, usize)],
        range: RangeInclusive<i64>,
    ) -> Vec<ValueInt> {
        let (cells, width) = (axes.iter().map(|axis| axis.1).product(), range.clone().count());
        let first =
            self.add_block(name, &[axes, &[("value", width)]].concat(), cells * width, None);
        if cells * width > 0 {
            self.count_values_from(*range.start());
        }
        let int = |cell: usize| {
            let lits = (first + cell * width..).map(Lit::positive);
            let int = ValueInt::new(range.clone().zip(lits));
            let cell = self.cell_name(int.is(*range.start()), axes);
            let tag = self.tag(name, format!("{cell} has one value"));
            self.decide(tag, int.options().iter().map(|option| option.1));
            int
        };
        (0..cells).map(int).collect()
    }

    /// Such as `cell row=2 column=5`.
    fn cell_name(&self, lit: Lit, axes: &[(&str, usize)]) -> String {
        let Some(choice) = self.map.choice(lit) else { return "an integer".to_owned() };
        let place = axes.iter().zip(choice.index());
        place.fold(choice.name().to_owned(), |name, (axis, at)| {
            format!("{name} {}={}", axis.0, at + 1)
        })
    }

    /// Demands that no two of the integers are equal.
    pub fn all_different<'i>(&mut self, tag: Tag, ints: impl IntoIterator<Item = &'i ValueInt>) {
        let ints: Vec<&ValueInt> = ints.into_iter().collect();
        let mut takers: HashMap<i64, Vec<Lit>> = HashMap::new();
        for &(value, lit) in ints.iter().flat_map(|int| int.options()) {
            takers.entry(value).or_default().push(lit);
        }
        // With as many values as integers, each value is used. Saying so finds hidden singles.
        let is_permutation = takers.len() <= ints.len();
        for lits in BTreeMap::from_iter(takers).into_values() {
            match is_permutation {
                true => self.exactly_one(tag, lits),
                false => self.at_most_one(tag, lits),
            }
        }
    }

    /// Demands a comparison, such as `Linear::sum(&cage).equals(15)`. A literal or an integer may
    /// occur in it any number of times.
    ///
    /// # Panics
    /// If its sum does not [fit](Linear::fits).
    pub fn require(&mut self, tag: Tag, comparison: Comparison) {
        assert!(comparison.fits(), "a sum may reach 2^61 at most");
        let Some(comparison) = comparison.simplified(|lit| lit) else { return };
        let unless = || comparison.guard.iter().map(|&lit| !lit);
        let top = comparison.top();
        if !comparison.allows_some(0, top) {
            return self.clause(tag, unless());
        }
        if let [int] = comparison.terms() {
            let options = int.options().iter();
            let banned = options.filter(|option| !comparison.allows_some(option.0, option.0));
            return banned.for_each(|option| self.clause(tag, unless().chain([!option.1])));
        }
        if let Some(terms) = comparison.weighted_lits().filter(|_| !comparison.is_negated) {
            let (least, most, top) = (comparison.least as u64, comparison.most as u64, top as u64);
            let lits = terms.iter().map(|term| term.0);
            let weighs = |test: &dyn Fn(u64) -> bool| terms.iter().all(|term| test(term.1));
            if most == top && weighs(&|weight| weight >= least) {
                return self.clause(tag, unless().chain(lits));
            }
            if comparison.guard.is_empty() {
                return match (least, most, weighs(&|weight| weight == 1)) {
                    (0, 1, true) => self.at_most_one(tag, lits),
                    (1, 1, true) => self.exactly_one(tag, lits),
                    _ => self.between(tag, terms.iter().copied(), least..=most),
                };
            }
        }
        let kind = Kind::Linear { at: self.comparisons.len() as u32 };
        self.comparisons.push(comparison);
        self.constraints.push(Stored { tag, kind, lits: 0..0 });
    }

    /// The constraints that `post` adds apply only where `guard` holds. Calls may be nested.
    /// Make variables and decisions outside it: they cannot be conditional.
    pub fn only_if(&mut self, guard: Lit, post: impl FnOnce(&mut Model)) {
        let before = self.constraints.len();
        post(self);
        for stored in self.constraints.split_off(before) {
            let constraint = self.view(&stored);
            if constraint.is_decision || stored.tag.rule() == &ORDER {
                self.constraints.push(stored);
                continue;
            }
            let count = |lits: &[Lit]| Linear::sum(lits.iter().copied());
            let mut comparison = match self.primitive(&constraint) {
                Primitive::ExactlyOne(lits) => count(lits).equals(1),
                Primitive::AtMostOne(lits) => count(lits).at_most(1),
                Primitive::Clause(lits) => count(lits).at_least(1),
                Primitive::Between { lits, weights, least, most } => {
                    weighted(lits, weights).between(signed(least)..=signed(most))
                }
                Primitive::Linear(comparison) => comparison.into_owned(),
            };
            comparison.guard.push(guard);
            self.require(stored.tag, comparison);
        }
    }
}

pub(super) fn weighted(lits: &[Lit], weights: &[u64]) -> Linear {
    Linear::sum(lits.iter().zip(weights).map(|(&lit, &weight)| Linear::from(lit) * signed(weight)))
}

pub(super) fn signed(number: u64) -> i64 {
    i64::try_from(number).unwrap_or(i64::MAX)
}
