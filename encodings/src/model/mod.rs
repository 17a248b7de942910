//! The model that stands between a puzzle and every way of solving it.
//!
//! A puzzle states its rules once, and every engine and every encoding reads them from here.
//! Constant literals are folded away as a constraint is added, so that no reader has to.

mod array;
mod domain;
mod integer;
mod linear;
mod objective;
mod rule;
mod values;
mod variables;

use std::collections::HashMap;
use std::sync::Arc;

pub use array::Array;
pub use domain::Domain;
pub use integer::Int;
pub(crate) use integer::{Atom, ORDER, Variable};
pub use linear::Linear;
pub(crate) use objective::Goal;
pub use objective::Objective;
pub use rule::{Rule, Tag};
pub use values::Values;
pub use variables::{Assignment, Choice, Grid, VariableMap};
pub(crate) use variables::{BY_BITS, BY_ORDER, BY_VALUE, Block, MAX_AXES};

use crate::expression::{Definition, Function};
use crate::{Constraint, Lit, Lits};

/// Boolean choices, integers, constraints on them, and perhaps an objective.
///
/// The **decisions** must determine a solution, and each solution must have exactly one way to
/// take them. They are the variables of a search, the projection of a count, and the literals of a
/// blocking clause.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub(crate) map: VariableMap,
    pub(crate) integers: Vec<Variable>,
    pub(crate) arrays: Vec<Array>,
    /// In the order in which they were made, so each rests on earlier ones alone.
    pub(crate) definitions: Vec<Definition>,
    /// Equal expressions share one result.
    pub(crate) defined: HashMap<(Function, Vec<Int>), Int>,
    /// By Boolean variable: the position of its definition.
    pub(crate) defined_lits: HashMap<usize, usize>,
    constraints: Vec<Posted>,
    /// Their positions among the constraints.
    decisions: Vec<u32>,
    /// The sentences of the tags that were made at run time.
    pub(crate) sentences: Vec<String>,
    pub(crate) goal: Option<Goal>,
    /// What the soft constraints take off the objective's gain.
    penalties: Vec<Int>,
    hints: Vec<Lit>,
    /// Whether [`Model::flatten`] has anything to do.
    pub(crate) is_whole: bool,
    /// The model that this is the flat form of, until this gains a constraint of its own.
    pub(crate) origin: Option<Arc<Model>>,
    /// Whether sentences call a cell `x[0, 2]`, and not `x row=1 column=3`.
    pub(crate) has_subscripts: bool,
    /// Where a constraint's literals are gathered, so that they are allocated once.
    scratch: Vec<Lit>,
}

/// A constraint in a model, with its origin.
#[derive(Clone, Debug)]
pub struct Posted {
    /// The rule that it belongs to.
    pub tag: Tag,
    /// What it demands.
    pub constraint: Constraint,
    /// Whether it is one of the model's decisions.
    pub is_decision: bool,
}

impl Model {
    /// A model with no variables.
    pub fn new() -> Model {
        Model::default()
    }

    /// A tag made at run time. Constraints of one rule share a short name, such as `cage`, and each
    /// has a sentence that can follow "the rule that". A program can use 4,096 different names;
    /// more are all called `other`. Sentences have no limit, and are freed with the model.
    pub fn tag(&mut self, rule: &str, sentence: impl Into<String>) -> Tag {
        self.sentences.push(sentence.into());
        Rule::interned(rule).at([self.sentences.len() - 1])
    }

    /// Gives a tag that was made at run time another sentence.
    pub fn reword(&mut self, tag: Tag, sentence: String) {
        tag.sentence_at().into_iter().for_each(|at| self.sentences[at] = sentence.clone());
    }

    /// What the constraints with this tag demand, in words.
    pub fn sentence(&self, tag: Tag) -> String {
        let own = tag.sentence_at().and_then(|at| self.sentences.get(at));
        own.cloned().unwrap_or_else(|| tag.to_string())
    }

    /// Every constraint is added here.
    pub(crate) fn post(&mut self, tag: Tag, constraint: Constraint) {
        self.origin = None;
        self.constraints.push(Posted { tag, constraint, is_decision: false });
    }

    /// Adds a decision: exactly one of `lits` holds.
    pub fn decide(&mut self, tag: Tag, lits: impl IntoIterator<Item = Lit>) {
        let position = self.constraints.len();
        self.exactly_one(tag, lits);
        if let Some(Posted { constraint: Constraint::ExactlyOne(_), is_decision, .. }) =
            self.constraints.get_mut(position)
        {
            *is_decision = true;
            self.decisions.push(position as u32);
        }
    }

    /// Adds a yes-or-no decision, which constrains nothing.
    pub fn decide_whether(&mut self, tag: Tag, lit: Lit) {
        self.decide(tag, [lit, !lit]);
    }

    /// The constraints that `post` adds apply only where `guard` holds. Calls may be nested.
    /// Variables, decisions and expressions are never conditional.
    pub fn only_if(&mut self, guard: Lit, post: impl FnOnce(&mut Model)) {
        self.only_if_all(&[guard], post);
    }

    /// Like [`Model::only_if`], where all of `guard` holds.
    pub fn only_if_all(&mut self, guard: &[Lit], post: impl FnOnce(&mut Model)) {
        let before = self.constraints.len();
        post(self);
        guard.iter().rev().for_each(|&lit| self.guard_from(before, lit));
    }

    fn guard_from(&mut self, first: usize, guard: Lit) {
        if guard == Lit::TRUE {
            return;
        }
        while self.decisions.pop_if(|position| *position as usize >= first).is_some() {}
        for posted in self.constraints.split_off(first) {
            if posted.is_decision {
                self.decisions.push(self.constraints.len() as u32);
            }
            if posted.is_decision || posted.tag.rule() == &ORDER {
                self.constraints.push(posted);
            } else if guard != Lit::FALSE {
                posted.constraint.post_guarded(guard, posted.tag, self);
            }
        }
    }

    /// Makes a solution worse by `weight` where `lit` is false. With no other objective, the sum of
    /// those weights is minimised.
    ///
    /// # Panics
    /// If the weight does not [fit](Model::fits).
    pub fn soft(&mut self, lit: Lit, weight: i64) {
        let penalty = -(Int::from(!lit) * weight);
        assert!(self.fits(&[penalty]), "a sum may reach 2^61 at most");
        self.penalties.push(penalty);
        self.goal.get_or_insert(Goal { gain: Vec::new(), sign: -1 }).gain.push(penalty);
        self.is_whole = true;
    }

    /// Asks a solver to try these literals first, in this order. Hints never change the solutions.
    pub fn hint(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.hints.extend(lits.into_iter().filter(|lit| !lit.is_constant()));
    }

    /// The literals to try first.
    pub fn hints(&self) -> &[Lit] {
        &self.hints
    }

    /// The number of Boolean variables.
    pub fn variables(&self) -> usize {
        self.map.variables()
    }

    /// What each variable means.
    pub fn map(&self) -> &VariableMap {
        &self.map
    }

    /// Whether engines and encodings can read it as it is; see [`Model::flatten`].
    pub fn is_flat(&self) -> bool {
        !self.is_whole
    }

    /// The options of each decision.
    pub fn decisions(&self) -> impl ExactSizeIterator<Item = &[Lit]> {
        self.decisions.iter().map(|&position| {
            match &self.constraints[position as usize].constraint {
                Constraint::ExactlyOne(options) => &options[..],
                _ => &[],
            }
        })
    }

    /// Every constraint, decisions included, in the order they were added.
    pub fn constraints(&self) -> &[Posted] {
        &self.constraints
    }

    /// A model with the same variables, and only the constraints at these positions. None of them
    /// is a decision, and there is no objective.
    pub fn subset(&self, positions: impl IntoIterator<Item = usize>) -> Model {
        let plain = |at: usize| Posted { is_decision: false, ..self.constraints[at].clone() };
        Model {
            map: self.map.clone(),
            integers: self.integers.clone(),
            arrays: self.arrays.clone(),
            definitions: self.definitions.clone(),
            constraints: positions.into_iter().map(plain).collect(),
            sentences: self.sentences.clone(),
            is_whole: self.is_whole,
            has_subscripts: self.has_subscripts,
            ..Model::default()
        }
    }

    /// The literals that are not constants, and how many of the others are true.
    pub(crate) fn gather(&mut self, lits: impl IntoIterator<Item = Lit>) -> (Lits, usize) {
        let mut already_true = 0;
        self.scratch.clear();
        lits.into_iter().for_each(|lit| match lit {
            Lit::FALSE => {}
            Lit::TRUE => already_true += 1,
            lit => self.scratch.push(lit),
        });
        (Lits::from_slice(&self.scratch), already_true)
    }
}
