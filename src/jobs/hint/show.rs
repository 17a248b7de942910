//! Hints and grades as records, sentences and drawings, for every front end.

use super::{Grading, HintStatus, Hints};
use crate::present::results::cell;
use crate::present::{Record, printable};
use crate::puzzle::Error;
use crate::puzzle::drawing::Drawing;
use crate::puzzle::hint::{Candidate, Hint, Method};
use crate::puzzle::words::capitalised;

/// A longer argument would be cut off under a picture, which then has just the conclusion.
const LONGEST_CAPTION: usize = 130;
const CHAIN_KEY: &str = " Suppose what is marked ?; the numbered steps then fail in the outline.";

impl Hint {
    /// The technique, and then the argument.
    pub(crate) fn sentence(&self) -> String {
        self.headed(&self.text)
    }

    pub(super) fn caption(&self) -> String {
        match self.claim.as_ref().filter(|_| self.text.len() > LONGEST_CAPTION) {
            Some(claim) if self.chain.len() > 1 => self.headed(&format!("{claim}.")) + CHAIN_KEY,
            Some(claim) => self.headed(&format!("{claim}.")),
            None => self.sentence(),
        }
    }

    fn headed(&self, text: &str) -> String {
        printable(&format!("{}: {text}", capitalised(self.technique)))
    }

    /// What found it.
    pub(crate) fn method(&self) -> &'static str {
        match self.method {
            Method::Techniques => "techniques",
            Method::Propagation => "propagation",
            Method::Sat => "sat",
        }
    }
}

impl Hints {
    /// Whether the hints leave something unsaid, such as why there are no more.
    pub(crate) fn has_ending(&self) -> bool {
        self.hints.is_empty() || !matches!(self.status, HintStatus::Open | HintStatus::Solved)
    }

    /// One record for each hint and for the ending, each of which starts as `start` does.
    pub(crate) fn records(&self, start: &Record) -> Vec<Record> {
        let entries = |candidates: &[Candidate]| -> Vec<Record> {
            let entry = |at: &Candidate| {
                let mut record = cell(at.cell());
                record.add_some("side", at.side.map(|side| side.name()));
                record.with("value", at.value)
            };
            candidates.iter().map(entry).collect()
        };
        let mut records = Vec::new();
        for (step, hint) in (1..).zip(&self.hints) {
            let is_last = step == self.hints.len() && !self.has_ending();
            let mut record = start.clone();
            record.add("status", if is_last { self.status } else { HintStatus::Open });
            record.add("method", hint.method()).add("step", step);
            record.add("technique", hint.technique).add("rating", hint.rating());
            record.add("text", &hint.text);
            record.add("places", entries(&hint.places)).add("removes", entries(&hint.removes));
            record.add_some("rules", Some(&hint.rules).filter(|rules| !rules.is_empty()));
            records.push(record);
        }
        if self.has_ending() {
            let mut record = start.clone();
            record.add("status", self.status).add("method", self.method);
            record.add("text", &self.message).add("message", &self.message);
            record.add("places", entries(&[])).add("removes", entries(&[]));
            let mistakes: Vec<Record> = self.mistakes.iter().copied().map(cell).collect();
            record.add_some("mistakes", Some(mistakes).filter(|cells| !cells.is_empty()));
            records.push(record);
        }
        for record in &mut records {
            record.add_some("unique", self.unique).add("stats", &self.stats);
        }
        records
    }

    /// The drawings that were asked for, under their sentences, in the order of the records.
    pub(crate) fn drawings(&self) -> Vec<Drawing> {
        let ending = self.drawing.iter().filter(|_| self.has_ending());
        let ending =
            ending.map(|drawing| Drawing { caption: self.message.clone(), ..drawing.clone() });
        self.hints.iter().filter_map(|hint| hint.drawing.clone()).chain(ending).collect()
    }

    /// What the player should know beside the hints.
    pub(crate) fn note(&self) -> Option<&'static str> {
        (self.unique == Some(false)).then_some(
            "the puzzle has several solutions; a hint holds in all that agree with your entries",
        )
    }
}

impl Grading {
    /// Such as `hard, 4.2`.
    pub(crate) fn in_short(&self) -> String {
        match (self.grade.zip(self.rating), self.status) {
            (Some((grade, rating)), _) if self.is_estimate => format!("{grade}, about {rating:.1}"),
            (Some((grade, rating)), _) => format!("{grade}, {rating:.1}"),
            (None, HintStatus::Unsatisfiable) => "no solution".to_owned(),
            (None, HintStatus::Ambiguous) => "several solutions".to_owned(),
            (None, _) => Error::Stopped.to_string(),
        }
    }

    pub(crate) fn sentence(&self) -> String {
        match (self.status, &self.techniques[..]) {
            (HintStatus::Stopped, _) | (HintStatus::Solved, []) => self.in_short(),
            (HintStatus::Solved, all) => {
                format!("{}: {}", self.in_short(), printable(&all.join(", ")))
            }
            _ => format!("no grade: the puzzle has {}", self.in_short()),
        }
    }

    pub(crate) fn method(&self) -> &'static str {
        match (self.grade, self.is_estimate) {
            (None, _) => "sat",
            (_, true) => "propagation",
            (_, false) => "techniques",
        }
    }

    pub(crate) fn add_to(&self, record: &mut Record) {
        record.add("status", self.status).add("method", self.method());
        match self.grade {
            Some(grade) => {
                record.add("rating", self.rating).add("grade", grade);
                record.add("techniques", &self.techniques).add("estimate", self.is_estimate)
            }
            None => record.add("message", self.sentence()),
        };
        record.add("stats", &self.stats);
    }
}
