//! At least one, at most one and exactly one of some literals. [`Amo`] has the clauses of the two last.

use super::Constraint;
use crate::{Amo, Lit, Model, Sink, Tag};

impl Model {
    /// Demands at least one of `lits`.
    pub fn clause(&mut self, tag: Tag, lits: impl IntoIterator<Item = Lit>) {
        if let (lits, 0) = self.gather(lits) {
            self.post(tag, Constraint::Clause(lits));
        }
    }

    /// Allows at most one of `lits`.
    pub fn at_most_one(&mut self, tag: Tag, lits: impl IntoIterator<Item = Lit>) {
        match self.gather(lits) {
            (lits, 0) if lits.len() < 2 => {}
            (lits, 0) => self.post(tag, Constraint::AtMostOne(lits)),
            (lits, already_true) => self.rule_out(tag, &lits, already_true),
        }
    }

    /// Demands exactly one of `lits`.
    pub fn exactly_one(&mut self, tag: Tag, lits: impl IntoIterator<Item = Lit>) {
        match self.gather(lits) {
            (lits, 0) => self.post(tag, Constraint::ExactlyOne(lits)),
            (lits, already_true) => self.rule_out(tag, &lits, already_true),
        }
    }

    fn rule_out(&mut self, tag: Tag, open: &[Lit], already_true: usize) {
        match already_true {
            1 => open.iter().for_each(|&lit| self.clause(tag, [!lit])),
            _ => self.clause(tag, []),
        }
    }
}

impl Constraint {
    /// The clauses of one of the three, of which these literals are `open`, and so many true.
    pub(crate) fn lower_one_of(
        &self,
        open: &[Lit],
        already_true: usize,
        amo: Amo,
        sink: &mut dyn Sink,
    ) {
        match (self, already_true) {
            (Constraint::Clause(_), 0) => sink.clause(open),
            (Constraint::Clause(_), _) => {}
            (Constraint::ExactlyOne(_), 0) => amo.exactly_one(open, sink),
            (_, 0) => amo.at_most_one(open, sink),
            (_, 1) => open.iter().for_each(|&lit| sink.clause(&[!lit])),
            _ => sink.clause(&[]),
        }
    }
}
