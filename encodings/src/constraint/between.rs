//! A pseudo-Boolean constraint. [`SumEncoding`](crate::SumEncoding) has its clauses.

use std::ops::RangeInclusive;

use super::{Comparison, Constraint};
use crate::{Encoding, Int, Linear, Lit, Model, Sink, Tag, sum};

/// The weights of the true literals add up to a value in a range.
#[derive(Clone, Debug)]
pub struct Between {
    /// The literals, none of them a constant.
    pub lits: Vec<Lit>,
    /// Their weights, all positive.
    pub weights: Vec<u64>,
    /// The least sum allowed.
    pub least: u64,
    /// The greatest sum allowed.
    pub most: u64,
}

impl Model {
    /// Demands that the weights of the true terms add up to a value in `range`.
    /// All the weights together must fit in a `u64`.
    pub fn between(
        &mut self,
        tag: Tag,
        terms: impl IntoIterator<Item = (Lit, u64)>,
        range: RangeInclusive<u64>,
    ) {
        match Between::new(&mut terms.into_iter(), range) {
            Some(between) => self.post(tag, Constraint::Between(Box::new(between))),
            None => self.clause(tag, []),
        }
    }
}

impl Between {
    /// `None` if the true constants weigh too much already.
    fn new(
        terms: &mut dyn Iterator<Item = (Lit, u64)>,
        range: RangeInclusive<u64>,
    ) -> Option<Between> {
        let mut fixed = 0;
        let open = terms.filter(|&(lit, weight)| {
            fixed += if lit == Lit::TRUE { weight } else { 0 };
            !lit.is_constant() && weight > 0
        });
        let (lits, weights) = open.unzip();
        let (least, most) = (range.start().saturating_sub(fixed), range.end().checked_sub(fixed)?);
        Some(Between { lits, weights, least, most })
    }

    /// Each literal with its weight.
    pub fn terms(&self) -> impl Iterator<Item = (Lit, u64)> + Clone + '_ {
        self.lits.iter().copied().zip(self.weights.iter().copied())
    }

    pub(super) fn violation(&self, holds: impl Fn(Lit) -> bool) -> u64 {
        let sum: u64 = self.terms().filter(|&(lit, _)| holds(lit)).map(|(_, weight)| weight).sum();
        self.least.saturating_sub(sum).max(sum.saturating_sub(self.most))
    }

    pub(super) fn to_comparison(&self) -> Comparison {
        let signed = |number: u64| i64::try_from(number).unwrap_or(i64::MAX);
        let terms = self.terms().map(|(lit, weight)| Int::from(lit) * signed(weight));
        Linear::sum(terms).between(signed(self.least)..=signed(self.most))
    }

    pub(crate) fn lower(
        &self,
        rename: &dyn Fn(Lit) -> Lit,
        encoding: Encoding,
        sink: &mut dyn Sink,
    ) {
        let mut terms = self.terms().map(|(lit, weight)| (rename(lit), weight));
        match Between::new(&mut terms, self.least..=self.most) {
            Some(open) => {
                sum::between(&Vec::from_iter(open.terms()), open.least, open.most, encoding, sink)
            }
            None => sink.clause(&[]),
        }
    }
}
