//! What a puzzle tells the interactive page, which itself knows none.
//!
//! A puzzle that says nothing still gets a form from its parameters, and every mode but Play. A
//! [`Panel`] adds labels and examples, and [`Interactive`] makes its board playable.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Record;
use super::editor::{Action, Entries, Tool};
use crate::puzzle::drawing::Drawing;
use crate::puzzle::hint::Candidate;
use crate::puzzle::{Error, Options, Result};

/// A kind of puzzle's part of the page.
pub(crate) struct Panel {
    /// In the gallery; if empty, the puzzle's name.
    pub title: &'static str,
    /// Its modes, with the default first.
    pub modes: &'static [&'static str],
    /// The engines that can be stepped through, with the default first.
    pub searches: &'static [&'static str],
    /// Whether it takes any encoding of "at most one".
    pub has_encodings: bool,
    /// The size that "New puzzle" offers first; empty if it makes none.
    pub new_size: &'static str,
    /// What textbooks call its variables, such as `Q`; empty if they have no form of their own.
    pub letter: &'static str,
    /// The most rows of its board, and what a refusal calls them.
    pub most_rows: (u32, &'static str),
    /// The parameters that are shown up front. The others come under their own names.
    pub fields: &'static [Field],
    /// Parameters that the form leaves out.
    pub hidden: &'static [&'static str],
    /// Further names that a request may use, each with the parameter that it stands for.
    pub aliases: &'static [(&'static str, &'static str)],
    /// Each with its name and its fields' values. The first is the default.
    pub examples: &'static [(&'static str, &'static [(&'static str, &'static str)])],
}

impl Panel {
    pub const PLAIN: Panel = Panel {
        title: "",
        modes: &["solve", "search", "sat", "compare"],
        searches: &["mrv", "backtracking", "forward-checking", "arc-consistency", "exact-cover"],
        has_encodings: true,
        new_size: "",
        letter: "",
        most_rows: (25, "rows of a board"),
        fields: &[],
        hidden: &[],
        aliases: &[],
        examples: &[],
    };
}

/// A parameter's name, its label and its look.
pub(crate) struct Field(pub &'static str, pub &'static str, pub Look);

#[derive(Clone, Copy)]
pub(crate) enum Look {
    /// As its kind of parameter suggests.
    Usual,
    /// A number of rows.
    Rows,
    /// A choice, with labels for its values.
    Labelled(&'static [(&'static str, &'static str)]),
    /// As usual, but hidden and not sent while the parameter of this name is filled in.
    Unless(&'static str),
    /// A list, edited as the table that this makes of its text.
    Table(fn(&str) -> Result<Cells>),
}

/// A list's text in cells. Joined by the delimiter under the preamble, they mean the same again.
#[derive(Serialize)]
pub(crate) struct Cells {
    pub source: Written,
    pub preamble: String,
    pub delimiter: char,
    pub header: Vec<String>,
    /// How many columns the text needs. The others are on offer, and join it once they are filled.
    pub needed: usize,
    pub rows: Vec<Vec<String>>,
    /// The titles of columns that could be added.
    pub spare: Vec<&'static str>,
    /// Each row's line in the text, from 1; none if the text is no table.
    #[serde(skip)]
    pub lines: Vec<usize>,
}

impl Cells {
    /// The row that an error on this line is about, and the column if its message tells.
    pub fn locate(&self, line: usize, message: &str) -> Option<(usize, Option<usize>)> {
        let is_filled = |row: &(&Vec<String>, &usize)| row.0.iter().any(|cell| !cell.is_empty());
        let mut rows = self.rows.iter().zip(&self.lines).filter(is_filled).enumerate();
        let (row, (cells, _)) = rows.find(|row| *row.1.1 == line)?;
        let message = message.to_lowercase();
        let evidence = |column: usize| {
            let cell = cells.get(column).map_or(String::new(), |cell| cell.to_lowercase());
            let title = self.header[column].to_lowercase();
            let is_named = !title.is_empty() && message.contains(&title);
            (message.contains(&format!("`{cell}`")), is_named, cell.is_empty() && is_named)
        };
        let best = (0..self.header.len()).rev().max_by_key(|&column| evidence(column));
        Some((row, best.filter(|&column| evidence(column) != Default::default())))
    }
}

/// How the text of some cells was written.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Written {
    /// In rows under a header.
    Table,
    /// In rows under what looks like a header, but it cannot be read as a list.
    FaultyTable,
    Words,
}

/// A board with a player's entries on it.
#[derive(Serialize)]
pub(crate) struct Position {
    pub drawing: Drawing,
    /// How many are placed, and how many are on a full board, where that is known.
    pub progress: Option<[usize; 2]>,
    pub is_solved: bool,
    /// The rules that are broken already.
    pub faults: Vec<String>,
    /// Counts that only this puzzle has, by their fields' names.
    #[serde(flatten)]
    pub counts: BTreeMap<&'static str, usize>,
    /// Whether it can show candidates.
    pub has_candidates: bool,
}

impl Position {
    /// It is solved once enough is placed and no rule is broken.
    pub fn new(drawing: Drawing, [placed, needed]: [usize; 2], faults: Vec<String>) -> Position {
        let (progress, is_solved) = (Some([placed, needed]), placed == needed && faults.is_empty());
        Position { drawing, progress, is_solved, faults, counts: [].into(), has_candidates: false }
    }
}

/// Whether a position can be finished, and what to do next.
#[derive(Serialize)]
pub(crate) struct Advice {
    pub can_finish: bool,
    pub sentences: Vec<String>,
    pub drawing: Drawing,
    /// The entries once the hint is followed.
    #[serde(skip)]
    pub applied: Option<Entries>,
}

impl Advice {
    pub const YES: &str = "Yes, this can still be finished.";

    pub fn new(can_finish: bool, sentence: impl Into<String>, drawing: Drawing) -> Advice {
        Advice { can_finish, sentences: vec![sentence.into()], drawing, applied: None }
    }
}

/// What only one kind of puzzle can do on the page. Entries and paths are on the board.
pub(crate) trait Interactive {
    /// Refuses what is too large for the page, in a way that its number of rows does not show.
    fn admit(&self, _: &Options) -> Result<()> {
        Ok(())
    }

    /// The instance as it was read, with further fields, where that is more than its bare board.
    fn shown(&self) -> Option<(Drawing, Record)> {
        None
    }

    /// The textbook's constraints between pairs of variables, in the field `constraints`.
    fn pair_constraints(&self) -> Option<Record> {
        None
    }

    fn players_tools(&self) -> Vec<Tool> {
        Vec::new()
    }

    /// Where a player's mark belongs, unless it cannot stand there, as on a given.
    fn seat(&self, at: Candidate) -> Option<Candidate> {
        (at.side.is_none() && at.value == 1).then_some(at)
    }

    fn position(&self, _: &Entries, _with_candidates: bool) -> Result<Position> {
        Err(not_playable())
    }

    /// Whether hints know marks such as this one.
    fn is_hinted(&self, _: Candidate) -> bool {
        true
    }

    /// Advice of its own, in place of that from the job `hint`.
    fn advice(&self, _: &Entries, _reveals: bool, _: &Options) -> Result<Option<Advice>> {
        Ok(None)
    }

    fn setters_tools(&self) -> Vec<Tool> {
        Vec::new()
    }

    /// The text of the tool's field, which the instance was read from, after a setter's action.
    fn edited(&self, _text: &str, _: &Tool, _: &Action) -> Result<String> {
        Err(not_playable())
    }

    /// The text of a puzzle of this kind with so many rows and columns, for a setter to start from.
    fn blank(&self, _size: (usize, usize)) -> Result<String> {
        Err(not_playable())
    }
}

/// A puzzle with nothing of its own.
impl Interactive for () {}

fn not_playable() -> Error {
    Error::refused("this puzzle's cells cannot be played or edited in that way")
}

/// The refusal for anything that is past one of the page's limits.
pub(crate) fn past(cap: impl std::fmt::Display, what: &str) -> Error {
    Error::refused(format!("the page takes up to {cap} {what}; the command line goes further"))
}
