//! The checker's verdict on someone else's solution.

use std::time::Instant;

use super::{Present, Record, printable};
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Result, Stats};

pub(crate) struct Judgement {
    /// The rules that the solution breaks.
    pub violations: Vec<String>,
    /// How the solution was read, where that is not obvious.
    pub notes: Vec<String>,
    pub drawing: Option<Drawing>,
    pub stats: Stats,
}

impl Judgement {
    pub fn new(violations: Vec<String>, started: Instant) -> Judgement {
        Judgement { violations, notes: Vec::new(), drawing: None, stats: Stats::since(started) }
    }

    /// Reads and judges one solution. Text that is not understood is an error, never "invalid".
    pub fn of<P: Present>(puzzle: &P, solution: &str, wants_drawing: bool) -> Result<Judgement> {
        let (started, refined) = (Instant::now(), puzzle.refined_for(solution)?);
        let (puzzle, mut notes) = (refined.as_ref().unwrap_or(puzzle), Vec::new());
        let submitted = puzzle.read_solution(solution, &mut notes)?;
        let violations = submitted.as_ref().map_or_else(Clone::clone, |read| puzzle.check(read));
        let drawing = wants_drawing.then(|| {
            let caption = match &violations[..] {
                [] => "valid".to_owned(),
                [only] => format!("invalid: {only}"),
                [first, more @ ..] => format!("invalid: {first}; and {} more", more.len()),
            };
            let mut drawing = puzzle.captioned(submitted.as_ref().ok(), caption);
            submitted.iter().for_each(|solution| puzzle.mark_faults(solution, &mut drawing));
            drawing
        });
        Ok(Judgement { notes, drawing, ..Judgement::new(violations, started) })
    }

    fn status(&self) -> &'static str {
        if self.violations.is_empty() { "valid" } else { "invalid" }
    }

    pub fn add_to(&self, record: &mut Record) {
        record.add("status", self.status()).add("method", "checker");
        if !self.violations.is_empty() {
            record.add("message", self.violations.join("; ")).add("violations", &self.violations);
        }
        record.add("stats", &self.stats);
    }

    pub fn text(&self) -> String {
        let rules = self.violations.iter().map(|rule| format!("  {}\n", printable(rule)));
        format!("{} (checker)\n{}", self.status(), rules.collect::<String>())
    }
}
