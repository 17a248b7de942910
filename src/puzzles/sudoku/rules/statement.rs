//! A rule as it is written: a name, then numbers and cells.
//!
//! Spaces, commas and semicolons all separate words, so a line reads the same after a spreadsheet
//! has saved it. Each name starts a new rule, so several may share a line.

use std::collections::HashSet;
use std::fmt;

use super::line::{JUMP, Jump};
use super::{Cell, KINDS, Kind, MAX_RULES, NAMED_CELLS, regions, too_many_rules};
use crate::input::shown;
use crate::present::joined;
use crate::puzzle::{Error, Result};
use crate::puzzles::sudoku::MAX_SIZE;
use crate::puzzles::sudoku::read::without_comment;

/// A name has at most this many words, as in `region sum line`.
const MAX_NAME_WORDS: usize = 3;
/// Enough to name every cell of the largest grid twice.
const MAX_WORDS: usize = 2 * MAX_SIZE * MAX_SIZE + 1;

/// The rules that add, multiply or name values.
const COUNTING: [&str; 17] = [
    "odd",
    "even",
    "pencil-marks",
    "quadruple",
    "ratio",
    "negative-ratio",
    "xv",
    "negative-xv",
    "arrow",
    "region-sum",
    "zipper",
    "row-indexer",
    "column-indexer",
    "box-indexer",
    "little-killer",
    "sandwich",
    "x-sum",
];

/// One rule, not yet checked against a grid.
#[derive(Clone)]
pub(crate) struct Statement {
    pub(super) kind: &'static Kind,
    words: Vec<String>,
    /// The positions of the words that `jump` stood before, ascending.
    spelled_jumps: Vec<usize>,
    line: Option<usize>,
}

/// The rules on one line, which is the `line` of a file if that is known.
pub(crate) fn statements(text: &str, line: Option<usize>) -> Result<Vec<Statement>> {
    let refusal = |error: Error| line.into_iter().fold(error, Error::or_at_line);
    let (mut found, mut rest) = (Vec::<Statement>::new(), words(text));
    loop {
        // The labels of two regions may happen to spell a name.
        let is_label = found.last().is_some_and(Statement::is_regions)
            && rest.clone().next().is_some_and(|word| word.len() == 1);
        if let Some((kind, length)) = leading_name(rest.clone()).filter(|_| !is_label) {
            if found.len() == MAX_RULES {
                return Err(refusal(too_many_rules()));
            }
            found.push(Statement { kind, words: Vec::new(), spelled_jumps: Vec::new(), line });
            rest.nth(length - 1);
            continue;
        }
        match (rest.next(), found.last_mut()) {
            (None, _) => return Ok(found),
            (Some(word), Some(open)) => open.add(word)?,
            (Some(word), None) => return Err(refusal(unknown(word))),
        }
    }
}

/// The rules in a text that holds nothing else but comments.
pub(crate) fn statements_in(text: &str) -> Result<Vec<Statement>> {
    statements(&joined(text.lines().map(without_comment), " "), None)
}

/// The same for rules that a user has just typed, and can correct.
pub(crate) fn typed_statements(text: &str) -> Result<Vec<Statement>> {
    let found = statements_in(text)?;
    found.iter().try_for_each(Statement::refuse_jumps).map(|()| found)
}

/// Whether a line is surely meant as rules: it names a cell, even badly, or holds only rules that
/// need none.
pub(crate) fn is_rule_line(text: &str) -> bool {
    // A row or column such as `r3`, or a cell as other programs write it, such as `A1`.
    let is_place =
        |word: &String| matches!(word.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', ..]);
    let starts_with_cell = |word: &str| {
        let end = word.find(['c', 'C']).and_then(|at| word.get(..at + 2));
        end.is_some_and(|start| place(start).is_some())
    };
    let is_whole = |rule: &Statement| match rule.kind.form {
        "" => rule.is_bare(),
        "[NUMBER]" => rule.words.iter().all(|word| number(word).is_some()),
        _ => rule.is_regions() || rule.words.iter().any(is_place),
    };
    text.contains(char::is_alphabetic)
        && (words(text).any(starts_with_cell)
            || (leading_name(words(text)).is_some()
                && statements(text, None).map_or(true, |rules| rules.iter().all(is_whole))))
}

/// Where the rules that end this line start; its length if there are none.
pub(crate) fn start_of_rules(text: &str) -> usize {
    let may_be_name = |word: &&str| word.len() > 1 && word.starts_with(char::is_alphabetic);
    let mut starts =
        words(text).filter(may_be_name).map(|word| word.as_ptr().addr() - text.as_ptr().addr());
    let first = starts.find(|&start| leading_name(words(&text[start..])).is_some());
    first.filter(|&start| is_rule_line(&text[start..])).unwrap_or(text.len())
}

fn unknown(word: &str) -> Error {
    let known = joined(
        KINDS.iter().map(|kind| kind.name()).filter(|&name| name != super::NO_OTHER_RULES),
        ", ",
    );
    Error::input(format!(
        "`{}` is not a known rule; correct it, or start its line with # to go on without it. The rules are {known}",
        shown(word)
    ))
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | ':' | '"' | '\'');
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The kind with the longest name that the first words spell, and how many words that takes.
fn leading_name<'w>(words: impl Iterator<Item = &'w str>) -> Option<(&'static Kind, usize)> {
    // The hyphen that ends `diagonal-` is a sign.
    fn letters(word: &str) -> impl Iterator<Item = u8> {
        let counts =
            move |&(at, byte): &(usize, u8)| !b"-_".contains(&byte) || at + 1 == word.len();
        word.bytes().enumerate().filter(counts).map(|(_, byte)| byte.to_ascii_lowercase())
    }
    let is_wordy = |word: &&str| !word.contains(|c: char| c.is_ascii_digit());
    let words: Vec<&str> = words.take(MAX_NAME_WORDS).take_while(is_wordy).collect();
    (1..=words.len()).rev().find_map(|length| {
        let spells =
            |name: &&str| letters(name).eq(words[..length].iter().flat_map(|w| letters(w)));
        KINDS.iter().find(|kind| kind.names.iter().any(spells)).map(|&kind| (kind, length))
    })
}

/// The row and column of a word such as `r1c2`, as written: 0 lies outside the grid.
fn place(word: &str) -> Option<(usize, usize)> {
    let (row, column) = word.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some((row.parse().ok()?, column.parse().ok()?))
}

impl Statement {
    /// Whether this is `regions`, whose rows may follow on lines of their own.
    pub fn is_regions(&self) -> bool {
        std::ptr::eq(self.kind, &regions::REGIONS)
    }

    pub fn name(&self) -> &'static str {
        self.kind.name()
    }

    /// Whether it would say something else if all values were one less.
    pub fn depends_on_first_value(&self) -> bool {
        match self.name() {
            "cage" => self.words.iter().any(|word| number(word).is_some()),
            name => COUNTING.contains(&name),
        }
    }

    /// Whether only the name has been read.
    pub fn is_bare(&self) -> bool {
        self.words.is_empty()
    }

    /// Takes in more words, such as a row of regions. Returns how many cells such a row has.
    pub fn add_row(&mut self, text: &str) -> Result<usize> {
        let before = self.words.len();
        words(text).try_for_each(|word| self.add(word))?;
        Ok(match &self.words[before..] {
            [letters] => letters.chars().count(),
            labels => labels.len(),
        })
    }

    fn add(&mut self, word: &str) -> Result<()> {
        if self.words.len() == MAX_WORDS {
            return Err(self.refusal(format!("a rule may have {MAX_WORDS} words at most")));
        }
        if word.eq_ignore_ascii_case(JUMP) && self.is_line() {
            self.spelled_jumps.push(self.words.len());
            return Ok(());
        }
        self.words.push(if self.is_regions() { word.to_owned() } else { word.to_lowercase() });
        Ok(())
    }

    pub(super) fn number(&self) -> Option<usize> {
        self.words.iter().find_map(|word| number(word))
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.numbered_cells().map(|(_, cell)| cell)
    }

    /// Each cell, after the position of its word.
    pub(super) fn numbered_cells(&self) -> impl Iterator<Item = (usize, Cell)> {
        self.words.iter().enumerate().filter_map(|(at, word)| {
            let (row, column) = place(word)?;
            Some((at, (row.checked_sub(1)?, column.checked_sub(1)?)))
        })
    }

    pub(super) fn equals_sign(&self) -> Option<usize> {
        self.words.iter().position(|word| word == "=")
    }

    pub(super) fn spells_out(&self, jump: &Jump) -> bool {
        self.spelled_jumps.binary_search(&jump.word).is_ok()
    }

    /// The line as a user must type it. Dumps and journals hold it without the word `jump`.
    pub fn typed(&self) -> String {
        let mut words = self.words.clone();
        for Jump { word, .. } in self.jumps() {
            words[word].insert_str(0, &format!("{JUMP} "));
        }
        joined([self.name().to_owned()].into_iter().chain(words), " ")
    }

    /// The line, cut short if it is long.
    pub fn in_short(&self) -> String {
        let words = self.words.iter().take(NAMED_CELLS).map(|word| shown(word));
        let more = (self.words.len() > NAMED_CELLS).then(|| "...".to_owned());
        joined([self.kind.name().to_owned()].into_iter().chain(words).chain(more), " ")
    }

    pub fn refusal(&self, cause: impl fmt::Display) -> Error {
        let error = Error::input(format!("`{}`: {cause}", self.in_short()));
        self.line.into_iter().fold(error, Error::or_at_line)
    }

    /// What `read` makes of the words, all of which it must use.
    pub(super) fn read_with<T>(
        &self,
        size: usize,
        read: impl FnOnce(&mut Words) -> Result<T>,
    ) -> Result<T> {
        let mut words = Words { left: self.words.iter().map(String::as_str).collect(), size };
        let read = read(&mut words).and_then(|read| match words.left.first() {
            Some(word) => Err(Error::input(format!("`{}` has no place in it", shown(word)))),
            None => Ok(read),
        });
        let form = format!("{} {}", self.kind.name(), self.kind.form);
        read.map_err(|cause| self.refusal(format!("{cause}; the form is `{}`", form.trim_end())))
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.kind.name())?;
        self.words.iter().try_for_each(|word| write!(f, " {word}"))
    }
}

/// The words of a rule that are still unread.
pub(super) struct Words<'w> {
    left: Vec<&'w str>,
    pub size: usize,
}

impl<'w> Words<'w> {
    /// Takes the first word that `parse` accepts.
    pub fn take<T>(&mut self, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let (at, found) =
            self.left.iter().enumerate().find_map(|(at, word)| Some((at, parse(word)?)))?;
        self.left.remove(at);
        Some(found)
    }

    fn take_all<T>(&mut self, parse: impl Fn(&str) -> Option<T>) -> Vec<T> {
        let mut found = Vec::new();
        self.left.retain(|word| parse(word).map(|parsed| found.push(parsed)).is_none());
        found
    }

    pub fn rest(&mut self) -> Vec<&'w str> {
        std::mem::take(&mut self.left)
    }

    /// Takes the words before an `=`, if there is one.
    pub fn before_equals(&mut self) -> Option<Words<'w>> {
        let at = self.left.iter().position(|&word| word == "=")?;
        let is_cell = |word: &&str| place(word).is_some();
        self.left[..at].iter().all(is_cell).then(|| {
            self.left.remove(at);
            Words { left: self.left.drain(..at).collect(), size: self.size }
        })
    }

    pub fn optional_number(&mut self) -> Option<usize> {
        self.take(number)
    }

    pub fn number(&mut self) -> Result<usize> {
        self.optional_number().ok_or_else(|| Error::input("its number is missing"))
    }

    fn numbers(&mut self) -> Vec<usize> {
        self.take_all(number)
    }

    /// One or more numbers that a cell can hold.
    pub fn values(&mut self) -> Result<Vec<usize>> {
        let (values, size) = (self.numbers(), self.size);
        match values.iter().find(|value| !(1..=size).contains(value)) {
            Some(value) => Err(Error::input(format!("{value} is not between 1 and {size}"))),
            None if values.is_empty() => Err(Error::input("its values are missing")),
            None => Ok(values),
        }
    }

    /// The first place that lies outside the grid, as written.
    pub fn outside(&mut self) -> Option<(usize, usize)> {
        let inside = 1..=self.size;
        self.take(|word| {
            place(word).filter(|at| !inside.contains(&at.0) || !inside.contains(&at.1))
        })
    }

    /// At least this many cells, among which one may come twice, as on a closed line.
    pub fn path(&mut self, least: usize) -> Result<Vec<Cell>> {
        if let Some((row, column)) = self.outside() {
            let size = self.size;
            return Err(Error::input(format!(
                "r{row}c{column} lies outside the {size}x{size} grid"
            )));
        }
        let cells = self.take_all(|word| place(word).map(|(row, column)| (row - 1, column - 1)));
        match self.left.first() {
            _ if cells.len() >= least => Ok(cells),
            Some(word) => {
                Err(Error::input(format!("`{}` is not a cell such as r1c2", shown(word))))
            }
            None => Err(Error::input(format!(
                "it names {} of the {least} cells that it needs",
                cells.len()
            ))),
        }
    }

    /// At least this many different cells.
    pub fn cells(&mut self, least: usize) -> Result<Vec<Cell>> {
        let (cells, mut seen) = (self.path(least)?, HashSet::new());
        match cells.iter().find(|&&cell| !seen.insert(cell)) {
            Some(&cell) => Err(Error::input(format!("it names {} twice", super::name(cell)))),
            None => Ok(cells),
        }
    }
}

fn number(word: &str) -> Option<usize> {
    word.parse::<u32>().ok().map(|number| number as usize)
}
