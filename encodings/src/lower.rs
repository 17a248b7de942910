//! Turns a flat model into clauses, and measures the result.
//!
//! Each constraint is encoded by itself, in order, with auxiliary variables of its own. Its clauses
//! can be satisfied, by some values of those, exactly where the constraint holds. So the formula has
//! the model's solutions, though it may have each more than once.

use crate::sink::Counter;
use crate::{Amo, Constraint, Lit, Model, Propagator, Sink, SumEncoding};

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
    ///
    /// # Panics
    /// If the model is not [flat](Model::flatten).
    pub fn lower(self, model: &Model, sink: &mut dyn Sink) -> Vec<RuleSize> {
        Lowering::new(model, self, |lit| lit).run(0, sink)
    }

    /// Like [`Encoding::lower`], with each variable `v` replaced by `names[v]`. Constants among
    /// the names shorten each constraint before it is encoded.
    pub fn lower_renamed(self, model: &Model, names: &[Lit], sink: &mut dyn Sink) -> Vec<RuleSize> {
        self.lower_since(0, model, names, sink)
    }

    /// Like [`Encoding::lower_renamed`], for the constraints from position `first` on.
    pub fn lower_since(
        self,
        first: usize,
        model: &Model,
        names: &[Lit],
        sink: &mut dyn Sink,
    ) -> Vec<RuleSize> {
        Lowering::new(model, self, |lit: Lit| lit.renamed(names)).run(first, sink)
    }

    /// The number of clauses that [`Encoding::lower`] makes, without storing any. Past `limit`, or
    /// once `is_stopped`, the figure is only a lower bound.
    pub fn estimate(self, model: &Model, limit: u64, is_stopped: &dyn Fn() -> bool) -> u64 {
        let mut lowering = Lowering::new(model, self, |lit| lit);
        let mut counter = Counter::new(model.variables(), limit, is_stopped);
        for posted in model.constraints() {
            match &posted.constraint {
                Constraint::ExactlyOne(lits) if lits.len() > 2 => {
                    counter.clauses += 1 + self.amo.clauses(lits.len() as u64)
                }
                Constraint::AtMostOne(lits) => {
                    counter.clauses += self.amo.clauses(lits.len() as u64)
                }
                _ if counter.is_closed() => {}
                constraint => lowering.constraint(constraint, &mut counter),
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

struct Lowering<'m, F> {
    model: &'m Model,
    encoding: Encoding,
    rename: F,
    open: Vec<Lit>,
}

impl<'m, F: Fn(Lit) -> Lit> Lowering<'m, F> {
    fn new(model: &'m Model, encoding: Encoding, rename: F) -> Self {
        assert!(model.is_flat(), "a model is flattened before it is lowered");
        Lowering { model, encoding, rename, open: Vec::new() }
    }

    fn run(&mut self, first: usize, sink: &mut dyn Sink) -> Vec<RuleSize> {
        let mut sizes: Vec<RuleSize> = Vec::new();
        let mut meter = Meter { sink, size: Size::default() };
        let mut at = 0;
        for (position, posted) in self.model.constraints().iter().enumerate().skip(first) {
            if meter.is_closed() {
                break;
            }
            meter.sink.begin(position);
            let rule = posted.tag.rule().name();
            if sizes.get(at).is_none_or(|entry| !std::ptr::eq(entry.rule, rule)) {
                at = sizes.iter().position(|entry| entry.rule == rule).unwrap_or_else(|| {
                    sizes.push(RuleSize { rule, size: Size::default() });
                    sizes.len() - 1
                });
            }
            meter.size = sizes[at].size;
            self.constraint(&posted.constraint, &mut meter);
            sizes[at].size = meter.size;
        }
        sizes
    }

    fn constraint(&mut self, constraint: &Constraint, sink: &mut dyn Sink) {
        match constraint {
            Constraint::ExactlyOne(lits) if matches!(lits[..], [yes, no] if yes == !no) => {}
            Constraint::Clause(lits)
            | Constraint::AtMostOne(lits)
            | Constraint::ExactlyOne(lits) => {
                let already_true = self.collect_open(lits);
                constraint.lower_one_of(&self.open, already_true, self.encoding.amo, sink);
            }
            Constraint::Between(between) => between.lower(&self.rename, self.encoding, sink),
            Constraint::Linear(comparison) => {
                comparison.lower(self.model, &self.rename, self.encoding, sink)
            }
            Constraint::Global(instance) => instance.lower(&self.rename, sink),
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

    fn propagator(&mut self, watched: &[Lit], propagator: Box<dyn Propagator>) {
        self.sink.propagator(watched, propagator);
    }

    fn is_closed(&mut self) -> bool {
        self.sink.is_closed()
    }
}
