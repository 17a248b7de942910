//! Turns a model into clauses, and measures the result.
//!
//! Each constraint is encoded by itself, in order, with auxiliary variables of its own. Its clauses
//! can be satisfied, by some values of those, exactly where the constraint holds. So the formula has
//! the model's solutions, though it may have each more than once.

use crate::order::{self, Chain};
use crate::sink::Counter;
use crate::{Amo, Integer, Lit, Model, Relation, Sink, SumEncoding, comparison, sum};

/// The size of a formula.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Size {
    /// Variables.
    pub variables: u64,
    /// Clauses.
    pub clauses: u64,
}

/// What one rule of a model adds to the formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleSize {
    /// The rule's name.
    pub rule: &'static str,
    /// Its auxiliary variables and its clauses.
    pub size: Size,
}

/// How constraints become clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Encoding {
    /// For at-most-one.
    pub amo: Amo,
    /// For at-most-k, and for sums with weights.
    pub sum: SumEncoding,
}

impl Encoding {
    /// These two encodings.
    pub fn new(amo: Amo, sum: SumEncoding) -> Encoding {
        Encoding { amo, sum }
    }

    /// Streams the model's clauses into `sink`, whose first variables must be the model's.
    pub fn lower(self, model: &Model, sink: &mut dyn Sink) -> Vec<RuleSize> {
        Lowering::new(model, self, |lit| lit).run(sink)
    }

    /// Like [`Encoding::lower`], with each variable `v` replaced by `names[v]`. Constants among
    /// the names shorten each constraint before it is encoded.
    pub fn lower_renamed(self, model: &Model, names: &[Lit], sink: &mut dyn Sink) -> Vec<RuleSize> {
        Lowering::new(model, self, |lit: Lit| lit.renamed(names)).run(sink)
    }

    /// The number of clauses that [`Encoding::lower`] makes, without storing any. Past `limit` the
    /// figure is only a lower bound.
    pub fn estimate(self, model: &Model, limit: u64) -> u64 {
        self.estimate_until(model, limit, &|| false)
    }

    /// Like [`Encoding::estimate`], but the figure is also a lower bound once `is_stopped`.
    pub fn estimate_until(self, model: &Model, limit: u64, is_stopped: &dyn Fn() -> bool) -> u64 {
        let mut lowering = Lowering::new(model, self, |lit| lit);
        let mut counter = Counter::new(model.variables(), limit, is_stopped);
        for constraint in model.constraints() {
            match constraint.relation {
                Relation::ExactlyOne(lits) if lits.len() > 2 => {
                    counter.clauses += 1 + self.amo.clauses(lits.len() as u64)
                }
                Relation::AtMostOne(lits) => counter.clauses += self.amo.clauses(lits.len() as u64),
                _ if counter.is_closed() => {}
                relation => lowering.relation(relation, &mut counter),
            }
        }
        counter.clauses
    }
}

impl From<Amo> for Encoding {
    fn from(amo: Amo) -> Encoding {
        Encoding::new(amo, SumEncoding::Auto)
    }
}

/// [`Encoding::lower`], with the default encoding of sums.
pub fn lower(model: &Model, amo: Amo, sink: &mut dyn Sink) -> Vec<RuleSize> {
    Encoding::from(amo).lower(model, sink)
}

/// [`Encoding::lower_renamed`], with the default encoding of sums.
pub fn lower_renamed(model: &Model, names: &[Lit], amo: Amo, sink: &mut dyn Sink) -> Vec<RuleSize> {
    Encoding::from(amo).lower_renamed(model, names, sink)
}

/// [`Encoding::estimate`], with the default encoding of sums.
pub fn estimate(model: &Model, amo: Amo, limit: u64) -> u64 {
    Encoding::from(amo).estimate(model, limit)
}

struct Lowering<'m, F> {
    model: &'m Model,
    encoding: Encoding,
    rename: F,
    open: Vec<Lit>,
}

impl<'m, F: Fn(Lit) -> Lit> Lowering<'m, F> {
    fn new(model: &'m Model, encoding: Encoding, rename: F) -> Self {
        Lowering { model, encoding, rename, open: Vec::new() }
    }

    fn run(&mut self, sink: &mut dyn Sink) -> Vec<RuleSize> {
        let mut sizes: Vec<RuleSize> = Vec::new();
        let mut meter = Meter { sink, size: Size::default() };
        let mut at = 0;
        for (position, constraint) in self.model.constraints().enumerate() {
            if meter.is_closed() {
                break;
            }
            meter.sink.begin(position);
            let rule = constraint.tag.rule().name();
            if sizes.get(at).is_none_or(|entry| !std::ptr::eq(entry.rule, rule)) {
                at = sizes.iter().position(|entry| entry.rule == rule).unwrap_or_else(|| {
                    sizes.push(RuleSize { rule, size: Size::default() });
                    sizes.len() - 1
                });
            }
            meter.size = sizes[at].size;
            self.relation(constraint.relation, &mut meter);
            sizes[at].size = meter.size;
        }
        sizes
    }

    fn relation(&mut self, relation: Relation, sink: &mut dyn Sink) {
        match relation {
            Relation::ExactlyOne(&[yes, no]) if yes == !no => {}
            Relation::Clause(lits) => {
                if self.collect_open(lits) == 0 {
                    sink.clause(&self.open);
                }
            }
            Relation::ExactlyOne(lits) | Relation::AtMostOne(lits) => {
                match (self.collect_open(lits), relation) {
                    (0, Relation::ExactlyOne(_)) => self.encoding.amo.exactly_one(&self.open, sink),
                    (0, _) => self.encoding.amo.at_most_one(&self.open, sink),
                    (1, _) => self.open.iter().for_each(|&lit| sink.clause(&[!lit])),
                    _ => sink.clause(&[]),
                }
            }
            Relation::Between { lits, weights, least, most } => {
                let (terms, fixed) = self.terms(lits, weights);
                match most.checked_sub(fixed) {
                    Some(most) => {
                        sum::between(
                            &terms,
                            least.saturating_sub(fixed),
                            most,
                            self.encoding,
                            sink,
                        );
                    }
                    None => sink.clause(&[]),
                }
            }
            Relation::Linear(linear) => {
                if let Some(open) = linear.simplified(&self.rename) {
                    comparison::encode(&open, self.encoding, sink);
                }
            }
            Relation::Sum { lits, weights, total } => {
                let (mut terms, fixed) = self.terms(lits, weights);
                let lits = self.chain_lits(total);
                let total = Chain { values: self.model.values(total), lits: &lits };
                order::sum_equals(&mut terms, fixed, &total, sink);
            }
            Relation::Precedes { guard, first, gap, second } => {
                let guard = guard.map(&self.rename);
                if !guard.contains(&Lit::FALSE) {
                    let (a, b) = (self.chain_lits(first), self.chain_lits(second));
                    let a = Chain { values: self.model.values(first), lits: &a };
                    let b = Chain { values: self.model.values(second), lits: &b };
                    order::precedes(guard, &a, gap, &b, sink);
                }
            }
        }
    }

    /// Gathers the undecided literals in `self.open` and returns how many others are true.
    fn collect_open(&mut self, lits: &[Lit]) -> usize {
        self.open.clear();
        let mut already_true = 0;
        for &lit in lits {
            match (self.rename)(lit) {
                Lit::FALSE => {}
                Lit::TRUE => already_true += 1,
                lit => self.open.push(lit),
            }
        }
        already_true
    }

    /// The undecided terms, and the weight of the true ones.
    fn terms(&self, lits: &[Lit], weights: &[u64]) -> (Vec<(Lit, u64)>, u64) {
        let all = lits.iter().zip(weights).map(|(&lit, &weight)| ((self.rename)(lit), weight));
        let fixed = all.clone().filter(|term| term.0 == Lit::TRUE).map(|term| term.1).sum();
        (all.filter(|term| !term.0.is_constant()).collect(), fixed)
    }

    fn chain_lits(&self, integer: Integer) -> Vec<Lit> {
        integer.lits().map(&self.rename).collect()
    }
}

/// Passes everything on, and counts it.
struct Meter<'s> {
    sink: &'s mut dyn Sink,
    size: Size,
}

impl Sink for Meter<'_> {
    fn fresh(&mut self) -> Lit {
        self.size.variables += 1;
        self.sink.fresh()
    }

    fn clause(&mut self, lits: &[Lit]) {
        self.size.clauses += 1;
        self.sink.clause(lits);
    }

    fn at_most_one(&mut self, lits: &[Lit]) {
        self.sink.at_most_one(lits);
    }

    fn is_closed(&mut self) -> bool {
        self.sink.is_closed()
    }
}
