//! One step of a trace, and its JSON.

use puzzlesat_encodings::Choice;
use puzzlesat_solver::named;

use crate::present::Record;
use crate::puzzle::drawing::Drawing;

named! {
    /// What an engine does in one step.
    StepKind {
        /// A search tries a value.
        Try = "try",
        /// The value, or a whole candidate, breaks a rule.
        Reject = "reject",
        /// It places the value.
        Place = "place",
        /// It removes values from later domains.
        Prune = "prune",
        /// A domain is empty.
        Empty = "empty",
        /// It takes a value back.
        Undo = "undo",
        /// It has a checked solution.
        Solution = "solution",
        /// A SAT solver guesses a literal.
        Decide = "decide",
        /// A clause, or in a search any constraint, forces a literal.
        Propagate = "propagate",
        /// A clause is false.
        Conflict = "conflict",
        /// The solver adds a clause that the others imply.
        Learn = "learn",
        /// The solver undoes every level above one.
        Backjump = "backjump",
    }
}

/// One step of a search or of a SAT solver. Literals are DIMACS numbers.
#[non_exhaustive]
pub struct Step<'s> {
    /// What happened.
    pub kind: StepKind,
    /// The same, as a sentence.
    pub sentence: String,
    /// The values concerned: one, those pruned, or all of an emptied domain.
    pub choices: Vec<Choice<'s>>,
    /// The values in place after this step.
    pub placed: Vec<Choice<'s>>,
    /// Values tried so far; for a SAT solver, its decisions.
    pub assignments: u64,
    /// Placed values taken back so far; for a SAT solver, its conflicts.
    pub backtracks: u64,
    /// How many guesses are in force after this step. A SAT solver calls this its level.
    pub depth: usize,
    /// The literal that is decided, propagated, tried or placed.
    pub literal: Option<i64>,
    /// A SAT solver's reason for a propagation, its false clause, or the clause that it learns.
    pub clause: Option<Vec<i64>>,
    /// The fields that only this engine or this kind of step has.
    pub(super) details: Record,
    pub(super) view: &'s dyn View,
}

/// What takes long to make, so that a step makes it only when asked.
pub(super) trait View {
    fn board(&self) -> Drawing;

    fn graph(&self) -> Option<Drawing> {
        None
    }

    fn add_state_to(&self, _: &mut Record) {}
}

impl Step<'_> {
    /// The board after this step, with pruned values greyed out. For a learnt clause, the pattern
    /// that it forbids.
    pub fn drawing(&self) -> Drawing {
        Drawing { caption: self.sentence.clone(), ..self.view.board() }
    }

    /// For a conflict and the clause learnt from it: the literals that led to it, each with an
    /// arrow to those that it helped to force.
    pub fn implication_graph(&self) -> Option<Drawing> {
        self.view.graph().map(|graph| Drawing { caption: self.sentence.clone(), ..graph })
    }

    pub(crate) fn add_to(&self, record: &mut Record) {
        let choices = self.choices.iter().map(|choice| {
            let named = Record::default().with("name", choice.name());
            let place = choice.axes().zip(choice.index());
            place.fold(named, |record, (axis, index)| record.with(axis, index + 1))
        });
        record.add("kind", self.kind).add("text", &self.sentence);
        record.add_some("literal", self.literal).add_some("clause", self.clause.as_ref());
        record.append(&self.details).add("choices", choices.collect::<Vec<_>>());
        record.add("depth", self.depth).add("assignments", self.assignments);
        record.add("backtracks", self.backtracks);
    }

    /// Adds all that a SAT solver holds after this step: its trail, the clause at work, the last
    /// learnt clauses, and the implication graph.
    pub(crate) fn add_state_to(&self, record: &mut Record) {
        self.view.add_state_to(record);
        record.add_some("graph", self.implication_graph());
    }
}
