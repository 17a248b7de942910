//! What a puzzle tells the interactive page, which itself knows none.
//!
//! A puzzle that says nothing still gets a form from its parameters, and every mode but Play. A
//! [`Panel`] adds labels and examples, and [`Interactive`] makes its board playable.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Record;
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Error, Options, Result};

/// A kind of puzzle's part of the page.
pub(crate) struct Panel {
    /// On its tab; if empty, the puzzle's name.
    pub title: &'static str,
    /// Its modes, with the default first.
    pub modes: &'static [&'static str],
    /// The engines that can be stepped through, with the default first.
    pub searches: &'static [&'static str],
    pub moves: Moves,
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
        moves: Moves::None,
        letter: "",
        most_rows: (25, "rows of a board"),
        fields: &[],
        hidden: &[],
        aliases: &[],
        examples: &[],
    };
}

/// What a player does in a cell.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Moves {
    None,
    /// Places a piece, or removes it.
    Pieces,
    /// Writes a value.
    Values,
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

/// What a player has put in a cell. The row and the column count from 0.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub square: (usize, usize),
    /// From 1; 0 erases. A piece is 1.
    pub value: u16,
}

/// A board with a player's moves on it.
#[derive(Serialize)]
pub(crate) struct Position {
    pub drawing: Drawing,
    pub placed: usize,
    /// How many are placed on a full board.
    pub needed: usize,
    /// The rules that are broken already.
    pub faults: Vec<String>,
    /// Counts that only this puzzle has, by their fields' names.
    #[serde(flatten)]
    pub counts: BTreeMap<&'static str, usize>,
    /// How each value is written; none where pieces are placed.
    pub symbols: Vec<String>,
}

/// Whether a position can be finished, and what to do next.
#[derive(Serialize)]
pub(crate) struct Advice {
    pub can_finish: bool,
    pub sentences: Vec<String>,
    pub drawing: Drawing,
}

impl Advice {
    pub const YES: &str = "Yes, this can still be finished.";

    pub fn new(can_finish: bool, sentence: impl Into<String>, drawing: Drawing) -> Advice {
        Advice { can_finish, sentences: vec![sentence.into()], drawing }
    }
}

/// What only one kind of puzzle can do on the page. Moves are on the board, one a cell at most.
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

    fn position(&self, _: &[Move], _with_candidates: bool) -> Result<Position> {
        Err(not_playable())
    }

    /// A position that can be finished also gets a `hint`, if one is asked for: the deduction of
    /// that number, from 0, among those that lead to the next move.
    fn advice(&self, _: &[Move], _hint: Option<usize>, _: &Options) -> Result<Advice> {
        Err(not_playable())
    }

    /// The text that the instance was read from, with the moves made to its givens.
    fn edited(&self, _text: &str, _: &[Move]) -> Result<String> {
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
