//! A model's literals and constraints, in its puzzle's words.

use puzzlesat_encodings::{Assignment, Choice, Lit, Model, Tag};

use crate::present::joined;
use crate::puzzle::Puzzle;
use crate::puzzle::drawing::{Drawing, Mark, Role};

/// A sentence lists at most this many things.
const LISTED: usize = 20;

/// The part of [`Puzzle`] that traces and audits need. It names no solution, so they are
/// compiled once.
pub(crate) trait Teller {
    /// The rules that an assignment breaks, by the checker; or why it is no filled-in puzzle.
    fn judge(&self, assignment: Assignment) -> Result<Vec<String>, String>;
    fn bare(&self) -> Drawing;
    fn name(&self, choice: Choice, is_denied: bool, placed: &[Choice]) -> String;
    fn rule(&self, tag: Tag) -> Option<String>;
    fn mark(&self, choice: Choice, placed: &[Choice], role: Role) -> Option<Mark>;
    fn candidate(&self, choice: Choice, role: Role) -> Option<Mark>;
}

impl<P: Puzzle> Teller for P {
    fn judge(&self, assignment: Assignment) -> Result<Vec<String>, String> {
        self.decode(assignment).map(|filled| self.check(&filled))
    }

    fn bare(&self) -> Drawing {
        self.draw(None)
    }

    fn name(&self, choice: Choice, is_denied: bool, placed: &[Choice]) -> String {
        if is_denied {
            return self.name_opposite(choice);
        }
        let told = P::methods().0.after(self, choice, placed, Role::Found);
        told.map_or_else(|| self.name_choice(choice), |told| told.name)
    }

    fn rule(&self, tag: Tag) -> Option<String> {
        self.name_rule(tag)
    }

    fn mark(&self, choice: Choice, placed: &[Choice], role: Role) -> Option<Mark> {
        let told = (role != Role::Pruned).then(|| P::methods().0.after(self, choice, placed, role));
        told.flatten().map_or_else(|| self.draw_choice(choice, role), |told| told.mark)
    }

    fn candidate(&self, choice: Choice, role: Role) -> Option<Mark> {
        P::methods().0.pencil_mark(self, choice, role)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Words<'w> {
    pub puzzle: &'w dyn Teller,
    pub model: &'w Model,
}

impl<'w> Words<'w> {
    pub fn new(puzzle: &'w dyn Teller, model: &'w Model) -> Words<'w> {
        Words { puzzle, model }
    }

    /// What the variable of `lit` stands for, unless the puzzle has never heard of it.
    pub fn choice(&self, lit: Lit) -> Option<Choice<'w>> {
        self.model.map().choice(lit).filter(|choice| choice.name() != crate::jobs::dump::LEX_BLOCK)
    }

    /// The choices of the positive literals.
    pub fn chosen(&self, lits: impl IntoIterator<Item = Lit>) -> Vec<Choice<'w>> {
        lits.into_iter()
            .filter(|lit| !lit.is_negative())
            .filter_map(|lit| self.choice(lit))
            .collect()
    }

    /// Such as `a queen in row 2, column 3`, for a literal that is set after those `placed`.
    pub fn name(&self, lit: Lit, placed: &[Choice]) -> String {
        match self.choice(lit) {
            Some(choice) => self.puzzle.name(choice, lit.is_negative(), placed),
            None => format!("auxiliary literal {}", lit.to_dimacs()),
        }
    }

    /// A name for lists, such as `r2c3` or `not 5 in r2c3`, where the puzzle draws it in a cell.
    pub fn brief(&self, lit: Lit) -> String {
        let cell = |[x, y]: [u32; 2]| format!("r{}c{}", y + 1, x + 1);
        let not = if lit.is_negative() { "not " } else { "" };
        let mark = self.choice(lit).and_then(|choice| {
            let candidate = self.puzzle.candidate(choice, Role::Given);
            candidate.or_else(|| self.puzzle.mark(choice, &[], Role::Pruned))
        });
        match mark {
            Some(Mark::Candidate { at, text, .. }) => format!("{not}{text} in {}", cell(at)),
            Some(Mark::Shade { at, .. } | Mark::Figure { at, .. }) => format!("{not}{}", cell(at)),
            _ => self.name(lit, &[]),
        }
    }

    /// The cell that a literal is drawn in, if it is one.
    pub fn cell(&self, lit: Lit) -> Option<[u32; 2]> {
        match self.puzzle.mark(self.choice(lit)?, &[], Role::Found)? {
            Mark::Figure { at, .. } | Mark::Text { at, .. } | Mark::Shade { at, .. } => Some(at),
            _ => None,
        }
    }

    pub fn briefs(&self, lits: &[Lit]) -> String {
        listed(lits.iter().map(|&lit| self.brief(lit)))
    }

    /// What the constraints with this tag demand.
    pub fn rule(&self, tag: Tag) -> String {
        self.puzzle.rule(tag).unwrap_or_else(|| self.model.sentence(tag))
    }
}

/// `a, b and c`; with semicolons where the items have commas of their own.
pub(super) fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(LISTED);
    let mut items: Vec<String> = items.take(LISTED).collect();
    items.extend((more > 0).then(|| format!("{more} more")));
    let separator = if items.iter().any(|item| item.contains(',')) { "; " } else { ", " };
    let and = if separator == "; " && items.len() > 2 { "; and" } else { " and" };
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{}{and} {last}", joined(others, separator)),
        None => "nothing".to_owned(),
    }
}
