//! An audit as text and JSON.

use super::{Audit, AuditStatus};
use crate::present::{Present, Record, Style, joined, printable};
use crate::render::board_text;

/// The text lists at most this many clauses to blame.
const BLAMED_LISTED: usize = 20;

/// An audit with the type of its solution erased.
pub(crate) struct AuditReport {
    /// Its lost solution is the text of that.
    pub audit: Audit<String>,
    lost: Record,
}

impl AuditReport {
    pub fn new<P: Present>(puzzle: &P, audit: Audit<P::Solution>, style: Style) -> AuditReport {
        let mut record = Record::default();
        audit.lost.iter().for_each(|solution| puzzle.add_solution(&mut record, "lost", solution));
        let lost = audit.lost.as_ref().map(|solution| puzzle.text(solution, style));
        AuditReport { audit: audit.with_lost(lost), lost: record }
    }

    pub fn sentence(&self) -> &'static str {
        match (self.audit.status, self.audit.spurious.is_some(), self.audit.lost.is_some()) {
            (AuditStatus::Valid, ..) => {
                "valid: every model is a solution, and every solution has a model"
            }
            (_, true, true) => {
                "invalid: the formula allows what is no solution, and forbids a solution"
            }
            (_, true, false) => "invalid: the formula allows what is no solution",
            (_, false, true) => "invalid: the formula forbids a solution",
            (_, false, false) => "stopped before an answer",
        }
    }

    pub fn add_to(&self, record: &mut Record) {
        let audit = &self.audit;
        record
            .add("status", audit.status)
            .add("method", audit.method)
            .add("message", self.sentence());
        if let Some(spurious) = &audit.spurious {
            record.add("spurious", spurious).add("violations", &audit.violations);
        }
        let blamed = audit.blamed.iter();
        let blamed = blamed.map(|(number, clause)| {
            Record::default().with("number", number).with("clause", clause)
        });
        record
            .append(&self.lost)
            .add_some("blamed", audit.lost.as_ref().map(|_| blamed.collect::<Vec<_>>()));
        record.add("stats", &audit.stats);
    }

    /// The counterexamples; empty if there is none.
    pub fn text(&self, style: Style) -> String {
        let (audit, mut text) = (&self.audit, String::new());
        if let Some((spurious, drawing)) = audit.spurious.as_ref().zip(audit.drawings.first()) {
            text += "This model is no solution:\n";
            text += &board_text(drawing, style.width).unwrap_or_default();
            text.extend(audit.violations.iter().map(|rule| format!("  {}\n", printable(rule))));
            text += &format!("  true variables: {}\n", joined(spurious, " "));
        }
        if let Some(solution) = &audit.lost {
            text += &format!("The formula forbids this solution:\n{solution}");
            for (number, clause) in audit.blamed.iter().take(BLAMED_LISTED) {
                text += &format!("  clause {number}: {}\n", joined(clause.iter().chain(&[0]), " "));
            }
            match audit.blamed.len() {
                0 => text += "  it has no variable for a part of it\n",
                many if many > BLAMED_LISTED => {
                    text += &format!("  and {} more\n", many - BLAMED_LISTED)
                }
                _ => {}
            }
        }
        text
    }
}
