//! The kinds of constraint. Each has a file with its meaning and its clauses.
//!
//! Five are **basic**: every engine knows them, and they go straight to clauses. Any other is
//! **global**: it stays whole until the model is flattened, and then restates itself in basic ones.

mod all_different;
mod between;
mod circuit;
mod comparison;
mod connected;
mod cumulative;
mod graph;
mod inverse;
mod island;
mod lex;
mod no_overlap;
mod one_of;
mod region_sizes;
mod regular;
mod single_loop;
mod table;

use std::fmt::Debug;
use std::sync::Arc;

pub use between::Between;
pub(crate) use comparison::{Allowed, MAX_PAIRS_OF_THREE, channel};
pub use comparison::{Comparison, Tabulated};

use crate::{Flattener, Halt, Int, Linear, Lit, Model, Propagator, Sink, Tag};

/// A list of literals, none of them a constant. A short one takes no memory of its own.
pub type Lits = smallvec::SmallVec<[Lit; 4]>;

/// What a constraint demands. An engine matches on this without a wildcard, so it cannot overlook
/// a kind.
#[derive(Clone, Debug)]
pub enum Constraint {
    /// At least one literal holds.
    Clause(Lits),
    /// At most one literal holds.
    AtMostOne(Lits),
    /// Exactly one literal holds.
    ExactlyOne(Lits),
    /// The weights of the true literals add up to a value in a range.
    Between(Box<Between>),
    /// A guarded comparison of a sum of integers.
    Linear(Box<Comparison>),
    /// Any other.
    Global(Box<Instance>),
}

/// A global constraint: a relation among any number of integers. A literal is the integer 0 or 1.
pub trait Global: Debug + Send + Sync {
    /// Whether these values of its operands meet it. This is its definition, which checkers use.
    fn holds(&self, values: &[i64]) -> bool;

    /// Restates it in simpler constraints. Those must allow just the values that
    /// [`Global::holds`] does, for some values of the variables that they add.
    fn flatten(&self, operands: &[Int], out: &mut Flattener) -> Result<(), Halt>;

    /// Whether it speaks of its operands' single values, so that those are best encoded by value.
    fn reads_values(&self) -> bool {
        false
    }

    /// For a constraint that asks to be [kept](Flattener::keep) whole: its propagator on these
    /// literals, of which some may be constants.
    fn propagator(&self, lits: &[Lit]) -> Option<Box<dyn Propagator>> {
        let _ = lits;
        None
    }
}

/// A global constraint on its operands.
#[derive(Clone, Debug)]
pub struct Instance {
    pub(crate) global: Arc<dyn Global>,
    pub(crate) operands: Vec<Int>,
    /// It applies only where all of these hold.
    pub(crate) guard: Vec<Lit>,
}

impl Instance {
    /// Hands over the propagator of one that a flat model has kept.
    pub(crate) fn lower(&self, rename: &dyn Fn(Lit) -> Lit, sink: &mut dyn Sink) {
        let lits: Vec<Lit> =
            self.operands.iter().filter_map(|int| int.as_lit()).map(rename).collect();
        let propagator = self.global.propagator(&lits).expect("what is kept has a propagator");
        let mut watched: Vec<Lit> = lits.into_iter().filter(|lit| !lit.is_constant()).collect();
        watched.sort_unstable();
        watched.dedup_by_key(|lit| lit.variable());
        sink.propagator(&watched, propagator);
    }
}

impl Model {
    /// Demands a global constraint of these operands.
    ///
    /// # Panics
    /// If an operand does not [fit](Model::fits).
    pub fn global(
        &mut self,
        tag: Tag,
        global: impl Global + 'static,
        operands: impl IntoIterator<Item = impl Into<Linear>>,
    ) {
        let operands = operands.into_iter().map(|operand| self.int(operand)).collect();
        let instance = Instance { global: Arc::new(global), operands, guard: Vec::new() };
        self.is_whole = true;
        self.post(tag, Constraint::Global(Box::new(instance)));
    }
}

impl Constraint {
    /// How far it is from being met, given the value of any integer; 0 if it is met.
    pub fn violation(&self, value: &dyn Fn(Int) -> i64) -> u64 {
        let count = |lits: &[Lit]| lits.iter().map(|&lit| value(lit.into()) as u64).sum::<u64>();
        let applies = |guard: &[Lit]| count(guard) == guard.len() as u64;
        match self {
            Constraint::Clause(lits) => u64::from(count(lits) == 0),
            Constraint::AtMostOne(lits) => count(lits).saturating_sub(1),
            Constraint::ExactlyOne(lits) => count(lits).abs_diff(1),
            Constraint::Between(between) => between.violation(|lit| value(lit.into()) == 1),
            Constraint::Linear(comparison) if applies(&comparison.guard) => {
                comparison.allowed.distance(comparison.terms.iter().map(|&term| value(term)).sum())
            }
            Constraint::Global(instance) if applies(&instance.guard) => {
                let values: Vec<i64> = instance.operands.iter().map(|&int| value(int)).collect();
                u64::from(!instance.global.holds(&values))
            }
            Constraint::Linear(_) | Constraint::Global(_) => 0,
        }
    }

    /// A basic constraint as a comparison.
    pub(crate) fn to_comparison(&self) -> Option<Comparison> {
        Some(match self {
            Constraint::Clause(lits) => Linear::sum(lits).at_least(1),
            Constraint::AtMostOne(lits) => Linear::sum(lits).at_most(1),
            Constraint::ExactlyOne(lits) => Linear::sum(lits).equals(1),
            Constraint::Between(between) => between.to_comparison(),
            Constraint::Linear(comparison) => (**comparison).clone(),
            Constraint::Global(_) => return None,
        })
    }

    /// Adds it to a model, to apply only where `guard` holds.
    pub(crate) fn post_guarded(self, guard: Lit, tag: Tag, model: &mut Model) {
        match self {
            Constraint::Clause(lits) => model.clause(tag, [!guard].into_iter().chain(lits)),
            Constraint::Global(mut instance) => {
                instance.guard.push(guard);
                model.post(tag, Constraint::Global(instance));
            }
            basic => basic.to_comparison().into_iter().for_each(|comparison| {
                model.require(tag, comparison.only_if([guard]));
            }),
        }
    }
}
