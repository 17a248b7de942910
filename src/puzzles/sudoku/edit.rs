//! Changes clues and rules in the text that a Sudoku was read from, and leaves the rest alone.

use std::ops::Range;

use ndarray::Array2;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::read::{self, Layout, Zero, without_comment};
use super::{Sudoku, default_box};
use crate::present::joined;
use crate::puzzle::hint::cell_name;
use crate::puzzle::{Error, Result};

type Cell = (usize, usize);

/// How much text may be read in all, in the search for one cell.
const MAX_REREAD_BYTES: usize = 50 << 20;

impl Sudoku {
    /// `text`, which this puzzle was read from, with these clues in place of its own.
    pub(super) fn text_with_clues(&self, text: &str, clues: &Array2<u16>) -> Result<String> {
        let mut changes = clues.indexed_iter().filter(|&(cell, value)| self.clues[cell] != *value);
        let edited = changes.try_fold(text.to_owned(), |text, (cell, &value)| {
            let text = with_links_unpacked(&text);
            in_fpuzzles(&text, cell, value).or_else(|| self.in_rows(&text, cell, value))
        });
        let is_only_cells = !text.contains(|c: char| c.is_alphabetic() || c == '#');
        edited.or_else(|| is_only_cells.then(|| self.written_afresh(clues))).ok_or_else(|| {
            Error::refused(
                "this cell cannot be changed without rewriting the rest; change it in the text",
            )
        })
    }

    /// With one more rule, whose line starts so, through these cells.
    pub(super) fn text_with_rule(&self, text: &str, start: &str, path: &[Cell]) -> Result<String> {
        // A click in a cage only chooses it, for its sum to be typed.
        if start == "cage" && path.len() == 1 && line_through(text, path[0], start).is_some() {
            return Ok(text.to_owned());
        }
        let mut cells = Vec::from_iter(path.iter().copied().map(cell_name));
        if start == "cage" {
            cells.sort_unstable();
            cells.dedup();
        }
        self.if_readable(format!("{}\n{start} {}", text.trim_end(), cells.join(" ")))
    }

    /// With another sum, or none, for the cage that holds a cell.
    pub(super) fn text_with_sum(&self, text: &str, cell: Cell, sum: &str) -> Result<String> {
        let at = line_through(text, cell, "cage")
            .ok_or_else(|| Error::refused("drag over the cells of a cage first"))?;
        let is_number = |word: &&str| word.parse::<u32>().is_ok();
        let cells = text[at.clone()].split_whitespace().skip(1).skip_while(is_number);
        let words = ["cage", sum].into_iter().filter(|word| !word.is_empty()).chain(cells);
        self.if_readable([&text[..at.start], &joined(words, " "), &text[at.end..]].concat())
    }

    pub(super) fn text_without_rule(&self, text: &str, cell: Cell) -> Result<String> {
        let at = line_through(text, cell, "")
            .ok_or_else(|| Error::refused("no line of the text names this cell"))?;
        let before = &text[..at.start];
        self.if_readable([before.strip_suffix('\n').unwrap_or(before), &text[at.end..]].concat())
    }

    fn if_readable(&self, text: String) -> Result<String> {
        match read::one(&text, self.layout()) {
            Err(Error::Input { message, .. }) => Err(Error::input(message)),
            read => read.map(|_| text),
        }
    }

    fn layout(&self) -> Layout {
        Layout {
            size: Some(self.size()),
            boxes: (!self.rules.has_regions()).then_some((self.box_rows, self.box_columns)),
            zero: Some(if self.alphabet.symbol(1) == "0" { Zero::Value } else { Zero::Blank }),
            ..Layout::default()
        }
    }

    /// Grids are written in many ways, and only the reader knows them all. So the value is tried in
    /// each place, until the text reads as the same puzzle but for that cell.
    fn in_rows(&self, text: &str, cell: (usize, usize), value: u16) -> Option<String> {
        let layout = self.layout();
        let mut wanted = read::one(text, layout.clone()).ok()?;
        wanted.clues[cell] = value;
        let count =
            |sign| text.lines().flat_map(|line| without_comment(line).matches(sign)).count();
        let symbols = match value {
            0 if count('0') > count('.') => vec!["0".to_owned(), ".".to_owned()],
            0 => vec![".".to_owned(), "0".to_owned()],
            _ => vec![self.alphabet.symbol(value)],
        };
        let places = places(text);
        let tries = symbols.iter().flat_map(|symbol| places.iter().map(move |at| (at, symbol)));
        let mut texts = tries
            .map(|(at, symbol)| [&text[..at.start], symbol, &text[at.end..]].concat())
            .take(MAX_REREAD_BYTES / text.len().max(1));
        texts.find(|text| {
            read::one(text, layout.clone())
                .is_ok_and(|read| read.clues == wanted.clues && read.rules == wanted.rules)
        })
    }

    fn written_afresh(&self, clues: &Array2<u16>) -> String {
        let symbols = clues.map(|&value| self.alphabet.symbol(value));
        let gap = if self.size() > 9 { " " } else { "" };
        let boxes = (self.box_rows, self.box_columns);
        let is_usual = default_box(self.size()).ok() == Some(boxes) || self.rules.has_regions();
        let heading = (!is_usual).then(|| format!("# box {}x{}", boxes.0, boxes.1));
        let rows = symbols.rows().into_iter().map(|row| joined(row, gap));
        joined(heading.into_iter().chain(rows).chain(self.rules()), "\n")
    }
}

/// The last line that starts so and names a cell, without its comment.
fn line_through(text: &str, cell: Cell, start: &str) -> Option<Range<usize>> {
    let name = cell_name(cell);
    let names =
        |line: &str| line.split([' ', '\t', ',']).any(|word| word.eq_ignore_ascii_case(&name));
    let mut lines = text.lines().map(|line| without_comment(line).trim());
    lines.rfind(|line| line.starts_with(start) && names(line)).map(|line| range_in(text, line))
}

/// Where a cell may stand, outside comments: each word, then each character, then the nothing
/// beside each delimiter.
fn places(text: &str) -> Vec<Range<usize>> {
    let lines = || text.lines().map(without_comment);
    let is_gap = |c: char| c.is_whitespace() || ",;|[]\"'".contains(c);
    let words = lines().flat_map(|line| line.split(is_gap)).filter(|word| !word.is_empty());
    let characters = lines().flat_map(|line| line.matches(|c| c == ' ' || !is_gap(c)));
    let delimiters = text.match_indices([',', ';', '\t', '|']);
    let empties = delimiters.flat_map(|(at, _)| [at..at, at + 1..at + 1]);
    words.chain(characters).map(|part| range_in(text, part)).chain(empties).collect()
}

/// Where `part`, which is a slice of `text`, lies in it.
fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// A link is replaced by the JSON that it packs, and the words beside it get a line of their own.
fn with_links_unpacked(text: &str) -> String {
    let unpacked = |line: &str| {
        let is_link = read::is_link(without_comment(line)) && !line.contains('{');
        match is_link.then(|| read::unpacked(line)) {
            Some(Ok((json, beside))) if beside.is_empty() => json + "\n",
            Some(Ok((json, beside))) => format!("{json}\n{}\n", beside.trim()),
            _ => line.to_owned(),
        }
    };
    text.split_inclusive('\n').map(unpacked).collect()
}

/// The text with one cell's object changed, if it is f-puzzles' JSON.
fn in_fpuzzles(text: &str, (row, column): (usize, usize), value: u16) -> Option<String> {
    #[derive(Deserialize)]
    struct Export<'t> {
        #[serde(borrow)]
        grid: Vec<Vec<&'t RawValue>>,
    }
    let first_line = text.lines().find(|line| line.trim_start().starts_with('{'))?;
    let json = &text[range_in(text, first_line).start..];
    let export = Export::deserialize(&mut serde_json::Deserializer::from_str(json)).ok()?;
    let written = export.grid.get(row)?.get(column)?.get();
    let mut cell: Map<String, Value> = serde_json::from_str(written).ok()?;
    cell.retain(|key, _| key != "value" && key != "given");
    if value != 0 {
        cell.extend([("value".to_owned(), value.into()), ("given".to_owned(), true.into())]);
    }
    let at = range_in(text, written);
    Some(format!("{}{}{}", &text[..at.start], Value::Object(cell), &text[at.end..]))
}
