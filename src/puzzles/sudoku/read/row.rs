//! Splits one line into cells, and says how much it looks like a row.

use super::cell::{ASCII_CELLS, Cell};
use super::fields;
use crate::input::grid::{Fields, is_bar, spaced, unquoted};
use crate::input::shown;
use crate::input::table::DELIMITERS;
use crate::puzzles::sudoku::MAX_SIZE;

/// More unseparated characters than any alphabet has symbols: a whole puzzle, not a row.
pub(super) const LONGEST_UNSEPARATED_ROW: usize = 64;
/// A 4x4 puzzle on one line.
pub(super) const SHORTEST_PUZZLE: usize = 16;
pub(super) const MAX_CELLS: usize = MAX_SIZE * MAX_SIZE;

/// What else a line of cells could be. Only its neighbours can tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Doubt {
    #[default]
    None,
    /// `EASY` or a row of letters.
    Title,
    /// `---------` or a row of blanks.
    Border,
}

#[derive(Debug, Default)]
pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<Cell>,
    /// The first unreadable cell, fit for a message.
    pub unreadable: Option<String>,
    pub unseparated: bool,
    pub delimiter: Option<char>,
    /// The line, if it may turn out to be a title.
    pub text: String,
    /// If the line is only one or two numbers, they may be the size of a grid or of its boxes.
    pub numbers: Option<(usize, Option<usize>)>,
    /// What was left out of it.
    pub notes: Vec<String>,
    pub doubt: Doubt,
    /// The number of cells between bars, if that is the same all along.
    pub box_columns: Option<usize>,
    /// An empty line, a comment or a border comes just before.
    pub after_gap: bool,
    pub after_border: bool,
}

impl Row {
    pub fn of_characters(text: &str) -> Row {
        let cells = Vec::with_capacity(text.len().min(MAX_CELLS));
        let mut row = Row { cells, unseparated: true, ..Row::default() };
        if text.is_ascii() && text.len() <= MAX_CELLS {
            row.cells.extend(text.bytes().map(|byte| ASCII_CELLS[usize::from(byte % 128)]));
        } else {
            row.cells.extend(text.chars().take(MAX_CELLS + 1).map(Cell::of_character));
        }
        if let Some(index) = row.cells.iter().position(|&cell| cell == Cell::Unreadable) {
            row.unreadable = text.chars().nth(index).map(|c| shown(&c.to_string()));
        }
        row
    }

    fn of_tokens<'a>(tokens: impl IntoIterator<Item = &'a str>) -> Row {
        let mut row = Row::default();
        tokens.into_iter().take(MAX_CELLS + 1).for_each(|token| row.push(token));
        row
    }

    /// Adds a separated value. One cell past the limit is kept, so that the excess shows.
    pub fn push(&mut self, token: &str) {
        let cell = Cell::of_token(token);
        if cell == Cell::Unreadable && self.unreadable.is_none() {
            self.unreadable = Some(shown(unquoted(token)));
        }
        if self.cells.len() <= MAX_CELLS {
            self.cells.push(cell);
        }
    }

    /// Whether this is only separators, as a spreadsheet saves an empty row.
    pub fn is_void(&self) -> bool {
        self.cells.iter().all(|&cell| cell == Cell::Empty)
    }

    /// Whether one bad cell stands among enough good ones to rule out a title.
    fn has_one_slip(&self) -> bool {
        let count = |kind: Cell| self.cells.iter().filter(|&&cell| cell == kind).count();
        !self.unseparated
            && self.cells.len() >= 8
            && count(Cell::Unreadable) == 1
            && self.cells.len() - count(Cell::Empty) >= 3
    }

    /// The side of the square that these cells would fill.
    pub fn side(&self) -> Option<usize> {
        let side = self.cells.len().isqrt();
        (side * side == self.cells.len()).then_some(side)
    }

    /// Whether this is only the size of a grid with rows this wide, or of its boxes.
    pub fn states_size(&self, width: usize) -> bool {
        let fits = |(first, second): (usize, Option<usize>)| {
            let second = second.unwrap_or(first);
            (first, second) == (width, width) || first * second == width
        };
        width > 3
            && self.numbers.is_some_and(fits)
            && (self.cells.len() != width
                || self.text.contains('x')
                || self.delimiter.is_none() && self.text.contains(' '))
    }

    /// Whether there are clues, and no more kinds of them than a puzzle of this side has.
    pub fn could_be_whole(&self) -> bool {
        let Some(side) = self.side() else { return false };
        let only_letters = !self.cells.iter().any(|cell| matches!(cell, Cell::Number(1..)));
        let highest = self.cells.iter().map(|cell| cell.rank()).max().unwrap_or(0);
        (1..=side + if only_letters { 9 } else { 0 }).contains(&highest)
    }
}

pub(super) enum Line {
    Row(Row),
    Border,
    Words,
}

#[derive(Default)]
pub(super) struct Parser {
    fields: Fields,
}

impl Parser {
    /// What a line is that has no comments, brackets, rules or other fields.
    pub fn parse(&mut self, text: &str) -> Line {
        let trimmed = text.trim();
        let is_drawing = !trimmed.is_empty() && !trimmed.contains(char::is_alphanumeric);
        if is_drawing && is_border(trimmed) {
            return Line::Border;
        }
        let mut row = Row { numbers: numbers(trimmed), ..self.split(text) };
        if row.numbers.is_some() && trimmed.contains(['x', '×']) {
            row.doubt = Doubt::Title;
        } else if has_words(trimmed)
            && (row.unseparated || row.unreadable.is_some())
            && !row.has_one_slip()
        {
            if !row.unseparated || row.unreadable.is_some() || !could_be_letter_row(trimmed) {
                return Line::Words;
            }
            if row.cells.len() < SHORTEST_PUZZLE || !row.could_be_whole() {
                row.doubt = Doubt::Title;
            }
        } else if row.delimiter.is_none() && row.cells.iter().all(|&cell| cell == Cell::Dash) {
            row.doubt = Doubt::Border;
        } else if is_drawing && row.cells.iter().all(|&cell| cell == Cell::Unreadable) {
            return Line::Border;
        }
        if row.doubt == Doubt::Title || row.numbers.is_some() {
            row.text = trimmed.to_owned();
        }
        Line::Row(row)
    }

    /// The row or whole puzzle that a quoted string holds, if it is more than a word or a cell.
    pub fn in_string(&mut self, text: &str) -> Option<Row> {
        if let Some((mut rows, _)) =
            fields::puzzles(text).filter(|(rows, beside)| rows.len() == 1 && beside.is_empty())
        {
            return rows.pop();
        }
        match self.parse(text) {
            Line::Row(row) if row.cells.len() > 3 => Some(row),
            _ => None,
        }
    }

    fn split(&mut self, text: &str) -> Row {
        let inner = text.trim_matches(|c: char| c == ' ' || is_bar(c));
        let inner = inner.trim_end_matches("},").trim_end_matches("),");
        for (at, delimiter) in DELIMITERS.into_iter().enumerate() {
            if !inner.contains(delimiter) {
                continue;
            }
            let record = self.fields.split(inner, at);
            let row = Row { delimiter: Some(delimiter), ..Row::of_tokens(record.cells()) };
            let is_long = |cell: &str| cell.chars().nth(3).is_some();
            // A row that a spreadsheet holds in its first column ends in empty cells.
            if row.unreadable.is_some() && record.cells().skip(1).all(str::is_empty) {
                let mut row = split_by_spaces(record.cell(0));
                row.cells.push(Cell::Empty);
                return Row { delimiter: Some(delimiter), ..row };
            }
            // Tabs may also indent a row, and one delimiter among long runs of cells is a slip.
            let is_slip = row.cells.len() == 2 && record.cells().any(is_long);
            if row.unreadable.is_none() || !(delimiter == '\t' || is_slip) {
                return row;
            }
        }
        split_by_spaces(text)
    }
}

/// The one or two numbers that are all of this line, as in `9`, `3 3` or `9x9`.
fn numbers(text: &str) -> Option<(usize, Option<usize>)> {
    let words = text.split([' ', ',', ';', '\t', 'x', '×']).filter(|word| !word.is_empty());
    let mut numbers = words.map(|word| {
        word.parse().ok().filter(|&number| number <= MAX_SIZE && !word.starts_with(['0', '+']))
    });
    let is_blank_x = text.starts_with('x') || text.ends_with('x') || text.matches('x').count() > 1;
    match (numbers.next()??, numbers.next(), numbers.next()) {
        (first, second @ (None | Some(Some(_))), None) if !is_blank_x => {
            Some((first, second.flatten()))
        }
        _ => None,
    }
}

fn is_border(drawing: &str) -> bool {
    let is_stroke = |c: char| c == '=' || (('─'..='╿').contains(&c) && !is_bar(c));
    let has_corners = drawing.contains('-') && drawing.contains(['+', '*', '.', ':', '\'']);
    drawing.contains(is_stroke) || has_corners
}

fn split_by_spaces(text: &str) -> Row {
    let boxes = || text.trim().split(is_bar).filter(|part| !part.is_empty());
    let barred = Row::of_tokens(boxes());
    if barred.cells.len() > 3 && barred.unreadable.is_none() {
        return barred;
    }
    let tokens: Vec<&str> = spaced(text).take(MAX_CELLS + 1).collect();
    let mut row = Row::of_tokens(tokens.iter().copied());
    let long_tokens = tokens.iter().filter(|token| token.chars().nth(1).is_some()).count();
    if 2 * long_tokens > tokens.len() && (tokens.len() <= 3 || row.unreadable.is_some()) {
        row = Row::of_characters(&tokens.concat());
        row.box_columns = common(tokens.iter().map(|token| token.chars().count()));
    }
    if text.contains(is_bar) {
        let width = |word: &str| if row.unseparated { word.chars().count() } else { 1 };
        row.box_columns = common(boxes().map(|part| spaced(part).map(width).sum()));
    }
    row
}

/// The number that all of these are.
pub(super) fn common(mut numbers: impl Iterator<Item = usize>) -> Option<usize> {
    let first = numbers.next()?;
    numbers.all(|number| number == first).then_some(first)
}

/// Whether the line starts with a word or with `n =`, or is a quarter words. An `X` is often a blank,
/// and an `O` a slip for one, so they make no word.
fn has_words(text: &str) -> bool {
    let is_word = |run: &str| {
        run.chars().filter(|c| !matches!(c, 'x' | 'X')).nth(1).is_some()
            && !run.chars().all(|c| matches!(c, 'o' | 'O'))
            && Cell::of_token(run) == Cell::Unreadable
    };
    let first = text.split([' ', ':', ',', ';', '\t', '=']).next().unwrap_or(text);
    if (first.chars().all(char::is_alphabetic) && is_word(first))
        || text
            .split_once('=')
            .is_some_and(|(name, _)| name.trim().chars().all(char::is_alphabetic))
    {
        return true;
    }
    let runs = text.split(|c: char| !c.is_alphabetic());
    let in_words: usize = runs.filter(|run| is_word(run)).map(str::len).sum();
    in_words > 0 && 4 * in_words >= text.chars().filter(|c| !c.is_whitespace()).count()
}

/// Rows come in equal groups, and mix cases only when one case has too few letters.
fn could_be_letter_row(text: &str) -> bool {
    let has = |case: fn(&char) -> bool| text.chars().any(|c| case(&c) && c != 'x' && c != 'X');
    let mixed = has(char::is_ascii_lowercase) && has(char::is_ascii_uppercase);
    common(spaced(text).map(|word| word.chars().count())).is_some() && (!mixed || text.len() >= 36)
}
