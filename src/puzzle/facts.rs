//! What a player can come to know of an answer, with the words and the marks for it.

use puzzlesat_encodings::{Choice, Lit, Model};

use super::cells::{Entry, entries};
use super::drawing::Mark;
use super::hint::{Candidate, Claim, Pencilled, cell_name};

/// One thing that an answer has or lacks, such as a value in a cell or a line on an edge.
pub(crate) struct Fact {
    pub candidate: Candidate,
    /// True just where the answer has it.
    pub lit: Lit,
    pub kind: FactKind,
    /// Such as `r1c2`, or `the top of r1c2`.
    pub subject: String,
    /// Such as `5`, `a star` or `shaded`.
    pub object: String,
    /// How it is drawn where it holds.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FactKind {
    /// One of several that a cell may hold. Those that are left are its pencil marks.
    Value,
    /// A cell holds it or is crossed out, as with a star.
    Figure,
    /// A cell or an edge is that or not, such as shaded.
    State,
}

/// A puzzle as a player sees it. Any other variable of the model is never named.
pub(crate) struct Facts {
    pub model: Model,
    pub all: Vec<Fact>,
    /// What the bare board shows already; by default, the values and figures in its drawing.
    pub given: Option<Pencilled>,
    /// The names of further rules whose removals go without saying.
    pub obvious: &'static [&'static str],
}

impl Fact {
    pub fn claim(&self, holds: bool) -> Claim {
        let verb = if self.kind == FactKind::State { "be" } else { "hold" };
        Claim { subject: self.subject.clone(), holds, verb, object: self.object.clone() }
    }

    /// Such as `r1c2 does not hold 5`.
    pub fn sentence(&self, holds: bool) -> String {
        let verb = match (self.kind, holds) {
            (FactKind::State, true) => "is",
            (FactKind::State, false) => "is not",
            (_, true) => "holds",
            (_, false) => "does not hold",
        };
        format!("{} {verb} {}", self.subject, self.object)
    }
}

impl Facts {
    /// The board of a flat model. There are none unless `mark` draws each of its variables as a
    /// value or a figure in its own cell.
    pub fn of_board(model: Model, mark: &dyn Fn(Choice) -> Option<Mark>) -> Facts {
        let fact = |Entry { lit, choice, cell, value }| {
            let candidate = Candidate::new(cell.0, cell.1, value.unwrap_or(1).try_into().ok()?);
            // One index is no row and column, however the choice is drawn.
            let mark = mark(choice).filter(|_| choice.index().len() >= 2)?;
            let (at, kind, object) = match &mark {
                &Mark::Figure { at, glyph, .. } if candidate.value == 1 => {
                    (at, FactKind::Figure, figure_name(glyph))
                }
                Mark::Text { at, text, .. } => (*at, FactKind::Value, text.to_string()),
                _ => return None,
            };
            let (subject, marks) = (cell_name(cell), vec![mark]);
            (at == candidate.at()).then_some(Fact { candidate, lit, kind, subject, object, marks })
        };
        let all = entries(&model).map(fact).collect::<Option<_>>().unwrap_or_default();
        Facts { model, all, given: None, obvious: &[] }
    }
}

fn figure_name(glyph: char) -> String {
    match glyph {
        '★' => "a star".to_owned(),
        '♛' => "a queen".to_owned(),
        '♜' => "a rook".to_owned(),
        other => other.to_string(),
    }
}
