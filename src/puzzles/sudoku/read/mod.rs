//! One reader for Sudoku, whatever wrote it. docs/formats.md states its rules for users.
//!
//! The input streams through three stages, so a list of any length takes constant memory:
//!
//! 1. [`scan`] takes one line at a time, and finds rows, rules and words. It hands JSON, XML, arrays
//!    and links to their own modules.
//! 2. [`group`] looks at neighbouring rows, since only they can say where a grid ends, and whether
//!    16 cells are a row or a whole puzzle. [`grid`] and [`values`] then make a draft of each.
//! 3. [`assemble`] gives each draft the rules and the notes that follow it.
//!
//! No stage drops text in silence: what is not a comment or a border is used or refused, or
//! noted if [`prose`] finds that it cannot matter.

mod assemble;
mod brackets;
mod cell;
mod fields;
mod fpuzzles;
mod frame;
mod grid;
mod group;
mod json;
mod lines;
mod link;
mod prose;
mod row;
mod scan;
mod style;
mod values;
mod xml;

use std::io::Read;
use std::str::FromStr;

pub(crate) use assemble::Draft;
pub(crate) use link::{is_link, packed, unpacked};
pub(crate) use scan::without_comment;

use super::Sudoku;
use super::rules::Statement;
use crate::puzzle::{Error, Result};

/// Parsing has no time limit of the user's, so a link's solution must prove unique within this.
const DOUBT_TIME: std::time::Duration = std::time::Duration::from_secs(10);

/// What the user says about the input, beside the input itself.
#[derive(Clone, Default)]
pub(crate) struct Layout {
    pub size: Option<usize>,
    /// The rows and columns of a box.
    pub boxes: Option<(usize, usize)>,
    pub zero: Option<Zero>,
    /// Rules for every puzzle.
    pub rules: Vec<Statement>,
    /// Whether the input is one word of a command, and no stored file.
    pub is_typed: bool,
}

/// What `0` stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zero {
    Blank,
    Value,
}

/// One puzzle of the input, or why it could not be read.
#[derive(Debug)]
pub(crate) struct Entry {
    /// Where the puzzle starts, from 1.
    pub line: usize,
    pub puzzle: Result<Sudoku>,
}

/// The puzzles of `input`, read as they are asked for. There is always at least one entry.
pub(crate) fn puzzles(input: impl Read, layout: Layout) -> impl Iterator<Item = Entry> {
    let items = scan::Scanner::new(crate::input::lines(input));
    assemble::entries(group::Grouper::new(items, layout.clone()), layout)
}

/// The only puzzle of `text`.
pub(crate) fn one(text: &str, layout: Layout) -> Result<Sudoku> {
    let mut entries = puzzles(text.as_bytes(), layout);
    let puzzle = entries.next().ok_or_else(no_puzzle)?.puzzle?;
    match entries.next() {
        None => Ok(puzzle),
        Some(Entry { puzzle: Err(error), .. }) => Err(error),
        Some(Entry { line, .. }) => {
            Err(Error::at_line(line, "a second puzzle starts here; give only one"))
        }
    }
}

fn no_puzzle() -> Error {
    Error::input(
        "no Sudoku found; give N rows of N values, or 81 characters on a line, with . for a blank",
    )
}

/// Reads one puzzle: a line of N² cells, a grid with or without borders, or a JSON or numpy array,
/// each with any rules after it; or an f-puzzles link.
///
/// ```
/// let sudoku: puzzlesat::Sudoku = "1... ..2. .3.. ...4".parse()?;
/// assert_eq!(sudoku.size(), 4);
/// assert_eq!(sudoku.clues()[(1, 2)], 2);
/// # Ok::<(), puzzlesat::Error>(())
/// ```
impl FromStr for Sudoku {
    type Err = Error;

    fn from_str(text: &str) -> Result<Sudoku> {
        let sudoku = one(text, Layout::default())?;
        let options = crate::Options { time_limit: Some(DOUBT_TIME), ..Default::default() };
        match (sudoku.check_doubt(&options), &sudoku.reading.doubt) {
            (Err(Error::Stopped), Some(doubt)) => Err(Error::input(doubt)),
            (checked, _) => checked.map(|()| sudoku),
        }
    }
}
