//! The outcome of solving an [`Instance`], in every form that a front end shows.

use std::sync::Arc;

use super::instance::Instance;
use crate::present::results::{add_summary, cell};
use crate::present::{Present, Record, Style, Table, joined, submissions};
use crate::puzzle::Outcome;
use crate::puzzle::drawing::{Drawing, Mark, Role};
use crate::render::{Page, Sticker};

/// The text names at most this many cells in which two solutions differ.
const LISTED_DIFFERENCES: usize = 40;

/// An outcome with its puzzle, and the type of its solutions erased.
pub(crate) trait Answer: Send + Sync {
    /// The outcome, which says only whether there are solutions.
    fn summary(&self) -> Outcome<()>;
    /// Puts the reason into a front end's own words; see [`crate::puzzle::setting`].
    fn respell(&mut self, spell: &dyn Fn(&str) -> String);
    /// What was found, without the method.
    fn sentence(&self) -> String;
    fn add_to(&self, record: &mut Record);
    /// The solution, and then the second one if there is one; empty if there is none.
    fn text(&self, style: Style) -> String;
    fn table(&self) -> Option<Table<'_>>;
    /// The solution, or both of two with their differences highlighted, or the bare board.
    fn drawings(&self) -> Vec<Drawing>;
    /// What a PDF holds in place of the drawings, such as a cutting plan.
    fn pages(&self) -> Option<Vec<Page>> {
        self.first_pages().filter(|_| self.summary().second.is_none())
    }
    /// The same for the first solution, even if there is a second.
    fn first_pages(&self) -> Option<Vec<Page>>;
    /// See [`Present::stickers`].
    fn stickers(&self) -> Option<Vec<Sticker>> {
        None
    }
    /// See [`Present::counterexamples`].
    fn counterexamples(&self) -> Option<Instance>;
}

pub(super) struct Answered<P: Present> {
    puzzle: Arc<P>,
    outcome: Outcome<P::Solution>,
}

impl<P: Present> Answered<P> {
    pub fn boxed(puzzle: &Arc<P>, outcome: Outcome<P::Solution>) -> Box<dyn Answer> {
        Box::new(Answered { puzzle: Arc::clone(puzzle), outcome })
    }

    fn differences(&self) -> Vec<(usize, usize)> {
        let both = self.outcome.solution.as_ref().zip(self.outcome.second.as_ref());
        both.map_or(Vec::new(), |(first, second)| self.puzzle.differences(first, second))
    }
}

impl<P: Present> Answer for Answered<P> {
    fn summary(&self) -> Outcome<()> {
        self.outcome.summary()
    }

    fn respell(&mut self, spell: &dyn Fn(&str) -> String) {
        self.outcome.reason = self.outcome.reason.as_deref().map(spell);
    }

    fn sentence(&self) -> String {
        crate::present::results::outcome_sentence(&*self.puzzle, &self.outcome)
    }

    fn add_to(&self, record: &mut Record) {
        add_summary(record, &self.summary(), |record| {
            if let Some(solution) = &self.outcome.solution {
                self.puzzle.add_solution(record, "solution", solution);
                self.puzzle.add_details(record, solution);
            }
            if let Some(second) = &self.outcome.second {
                self.puzzle.add_solution(record, "second_solution", second);
                let cells: Vec<Record> = self.differences().into_iter().map(cell).collect();
                record.add_some("differences", Some(cells).filter(|cells| !cells.is_empty()));
            }
        });
    }

    fn text(&self, style: Style) -> String {
        let Some(solution) = &self.outcome.solution else { return String::new() };
        let mut text = self.puzzle.text(solution, style);
        if let Some(second) = &self.outcome.second {
            text += &submissions::another(self.puzzle.solution_noun());
            let cells = self.differences();
            if !cells.is_empty() {
                let names =
                    cells.iter().map(|(row, column)| format!("r{}c{}", row + 1, column + 1));
                let more = (cells.len() > LISTED_DIFFERENCES).then(|| "...".to_owned());
                let listed = joined(names.take(LISTED_DIFFERENCES).chain(more), " ");
                text += &format!(", which differs in {} cells ({listed})", cells.len());
            }
            text += &format!(":\n{}", self.puzzle.text(second, style));
        }
        text
    }

    fn table(&self) -> Option<Table<'_>> {
        self.outcome.solution.as_ref().map(|solution| self.puzzle.table(solution))
    }

    fn drawings(&self) -> Vec<Drawing> {
        let Outcome { solution, second, method, .. } = &self.outcome;
        if second.is_none() {
            let caption = format!("{}: {} ({method})", self.puzzle.title(), self.sentence());
            return vec![self.puzzle.captioned(solution.as_ref(), caption)];
        }
        let highlight = |(row, column): (usize, usize)| Mark::Shade {
            at: [column as u32, row as u32],
            role: Role::Highlight,
        };
        let drawing = |(solution, which): (&Option<P::Solution>, &str)| {
            let caption = format!("{which} {} ({method})", self.puzzle.solution_noun());
            let mut drawing = self.puzzle.captioned(solution.as_ref(), caption);
            drawing.marks.extend(self.differences().into_iter().map(highlight));
            drawing
        };
        [(solution, "One"), (second, "Another")].map(drawing).into()
    }

    fn first_pages(&self) -> Option<Vec<Page>> {
        let solution = self.outcome.solution.as_ref()?;
        let caption = format!("{}: {}.", self.puzzle.title(), self.sentence());
        Some(self.puzzle.pages(solution, &caption)).filter(|pages| !pages.is_empty())
    }

    fn stickers(&self) -> Option<Vec<Sticker>> {
        self.puzzle.stickers(self.outcome.solution.as_ref())
    }

    fn counterexamples(&self) -> Option<Instance> {
        self.puzzle.counterexamples(&self.outcome).map(Instance::new)
    }
}
