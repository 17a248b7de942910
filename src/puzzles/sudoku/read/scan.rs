//! The first stage: says what each line is, as far as the line alone can tell.

use std::collections::VecDeque;

use super::assemble::Piece;
use super::brackets::{self, Brackets};
use super::fields::{self, CLASSIC_CELLS, Columns, Listed};
use super::frame::{Frame, SPACES_ARE_BLANKS};
use super::lines::Lines;
use super::row::{LONGEST_UNSEPARATED_ROW, Line, Parser, Row, SHORTEST_PUZZLE};
use super::{json, link, prose, xml};
use crate::puzzle::{Error, Result};
use crate::puzzles::sudoku::MAX_SIZE;
use crate::puzzles::sudoku::rules::{self, Statement};

pub(super) enum Item {
    Row(Row),
    /// No grid continues past this.
    Break,
    /// The boxes of the puzzles that follow, and the line that says so.
    Boxes(Option<(usize, usize)>, usize),
    /// What needs no grouping. It ends a grid too.
    Piece(Piece),
}

pub(super) type Items = VecDeque<Item>;

pub(super) fn fault(line: usize, error: Error) -> Item {
    Item::Piece(Piece::Grid(line, Err(error.or_at_line(line))))
}

pub(super) fn note(line: usize, text: String) -> Item {
    Item::Piece(Piece::Note(line, text))
}

pub(super) fn remark(line: usize, text: String) -> Item {
    Item::Piece(Piece::Remark(line, text))
}

pub(super) struct Scanner<I> {
    lines: Lines<I>,
    items: Items,
    parser: Parser,
    brackets: Brackets,
    frame: Frame,
    /// The list of puzzles with a header that is being read.
    table: Option<Columns>,
    seen_puzzle_section: bool,
    in_other_section: bool,
    after_gap: bool,
    after_border: bool,
}

impl<I: Iterator<Item = Result<String>>> Iterator for Scanner<I> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while self.items.is_empty() {
            let line = self.lines.next_line();
            let (text, number) =
                (line.as_ref().and_then(|line| line.as_deref().ok()), self.lines.number);
            let text = text.filter(|_| !self.brackets.is_open() && !self.in_other_section);
            // A line that ends one frame may start the next.
            if text.is_some_and(|text| self.frame.takes(text, number))
                || (self.scan_frame() && text.is_some_and(|text| self.frame.takes(text, number)))
            {
                continue;
            }
            match line {
                Some(Ok(text)) => self.scan(&text),
                Some(Err(error)) => self.items.push_back(fault(self.lines.number, error)),
                None => return self.items.pop_front().or_else(|| self.brackets.abandon()),
            }
        }
        self.items.pop_front()
    }
}

impl<I: Iterator<Item = Result<String>>> Scanner<I> {
    pub fn new(lines: I) -> Self {
        Scanner {
            lines: Lines::new(lines),
            items: Items::new(),
            parser: Parser::default(),
            brackets: Brackets::default(),
            frame: Frame::default(),
            table: None,
            seen_puzzle_section: false,
            in_other_section: false,
            after_gap: false,
            after_border: false,
        }
    }

    /// Returns whether any lines had been held back.
    fn scan_frame(&mut self) -> bool {
        let (lines, is_dotted) = self.frame.finish();
        for (line, text) in &lines {
            match text.trim() {
                "" => self.after_gap = true,
                _ => self.scan_content(text, *line),
            }
        }
        if is_dotted && let Some(Item::Row(row)) = self.items.back_mut() {
            row.notes.push(SPACES_ARE_BLANKS.to_owned());
        }
        !lines.is_empty()
    }

    fn scan(&mut self, text: &str) {
        let line = self.lines.number;
        if self.brackets.is_open() {
            return self.scan_brackets(text);
        }
        if let Some(name) = section_name(text) {
            let is_puzzle = name.eq_ignore_ascii_case("puzzle");
            self.seen_puzzle_section |= is_puzzle;
            self.in_other_section = self.seen_puzzle_section && !is_puzzle;
            if self.in_other_section {
                self.items.push_back(remark(line, name.to_owned()));
            }
            return self.items.push_back(match (is_puzzle, self.in_other_section) {
                (true, _) => Item::Break,
                (_, true) => {
                    note(line, format!("the section [{}] is not used", crate::input::shown(name)))
                }
                _ => Item::Piece(Piece::Words(line, text.to_owned())),
            });
        }
        if self.in_other_section {
            return;
        }
        // Long lists are made of these lines, so they skip the tests for everything else. Unlike
        // `all`, a fold has no early exit, so a processor takes many bytes at once.
        if text.len() > LONGEST_UNSEPARATED_ROW
            && text.bytes().fold(true, |all, byte| all & matches!(byte, b'.' | b'0'..=b'9'))
        {
            return self.push(Row::of_characters(text), line);
        }
        if text.len() == CLASSIC_CELLS
            && text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
            && !text.trim().is_empty()
        {
            let notes = vec![SPACES_ARE_BLANKS.to_owned()];
            return self.push(Row { notes, ..Row::of_characters(&text.replace(' ', ".")) }, line);
        }
        if let Some(boxes) = box_comment(text) {
            return self.items.push_back(Item::Boxes(Some(boxes), line));
        }
        let content = without_comment(text);
        let is_empty =
            content.trim().is_empty() && (content.len() < text.len() || !content.contains('\t'));
        if is_empty || is_own_verdict(content) {
            self.after_gap = true;
        } else if json::starts(content) {
            self.lines.put_back(text);
            json::read(&mut self.lines, &mut self.parser, &mut self.items);
        } else if xml::starts(content) {
            self.lines.put_back(text);
            xml::read(&mut self.lines, &mut self.items);
        } else if let Some(start) = brackets::start(content) {
            self.scan_brackets(&text[start..]);
        } else if let Some(Listed { puzzle, rules, remarks }) =
            self.table.as_mut().and_then(|table| table.record(text))
        {
            if puzzle.is_empty() {
                let cause = "the puzzle column holds no puzzle; fill it in or delete the row";
                return self.items.push_back(fault(line, Error::input(cause)));
            }
            self.scan_record(&puzzle, &rules, line);
            self.items.extend(remarks.into_iter().map(|text| remark(line, text)));
        } else {
            self.scan_content(content, line);
        }
    }

    fn scan_brackets(&mut self, text: &str) {
        let line = self.lines.number;
        let rest = self.brackets.scan(text, line, &mut self.parser, &mut self.items);
        if rest.starts_with('{') {
            self.lines.put_back(rest);
            if !json::read(&mut self.lines, &mut self.parser, &mut self.items) {
                self.brackets.abandon();
            }
        } else if rest.contains(char::is_alphanumeric) && !brackets::is_array_type(rest) {
            self.lines.put_back(rest);
        }
    }

    /// The cells of a table's row that hold a puzzle and its rules.
    fn scan_record(&mut self, puzzle: &str, rules: &str, line: usize) {
        let before = self.items.len();
        self.scan_content(puzzle, line);
        if matches!(self.items.get(before), Some(Item::Piece(Piece::Words(..)))) {
            let cause = format!(
                "the puzzle column holds `{}`, which is no puzzle",
                crate::input::shown(puzzle)
            );
            self.items[before] = fault(line, Error::input(cause));
        } else if !rules.is_empty() {
            self.items
                .push_back(Item::Piece(Piece::Rules(line, rules::statements(rules, Some(line)))));
        }
    }

    /// A line without comments or brackets: a link, a row, whole puzzles, rules, a border or words.
    fn scan_content(&mut self, text: &str, line: usize) {
        if link::is_link(text) {
            return json::read_link(text, line, &mut self.items);
        }
        let (head, tail) = text.split_at(rules::start_of_rules(text));
        let listed = fields::puzzles(head);
        let (rows, beside) = match listed {
            Some(listed) => listed,
            None if rules::is_rule_line(head) => return self.scan_rules(text, line),
            None if !tail.is_empty()
                && !head.contains(|c: char| c.is_alphanumeric() || c == '.') =>
            {
                return self.scan_rules(tail, line);
            }
            None => match self.parser.parse(head) {
                Line::Row(row) if tail.is_empty() || row.cells.len() >= SHORTEST_PUZZLE => {
                    (vec![row], String::new())
                }
                Line::Border if tail.is_empty() => {
                    return (self.after_gap, self.after_border) = (true, true);
                }
                _ if rules::is_rule_line(text) => return self.scan_rules(text, line),
                _ => return self.scan_words(text, line),
            },
        };
        let cells = rows.first().map_or(0, |row| row.cells.len());
        if cells > LONGEST_UNSEPARATED_ROW
            && beside.split(' ').any(|field| prose::is_region_map(field, cells))
        {
            let cause = "the field beside the puzzle may be its regions; write `regions` before it";
            return self.items.push_back(fault(line, Error::input(cause)));
        }
        rows.into_iter().for_each(|row| self.push(row, line));
        if rules::is_rule_line(&beside) {
            self.scan_rules(&beside, line);
        } else if !beside.is_empty()
            && let Some(Item::Row(row)) = self.items.back_mut()
        {
            row.notes
                .push(format!("`{}` beside the puzzle is not used", crate::input::shown(&beside)));
            if prose::unheld(&beside, &[]).is_some() {
                self.items.push_back(remark(line, beside));
            }
        }
        if !tail.is_empty() {
            self.scan_rules(tail, line);
        }
    }

    fn scan_words(&mut self, text: &str, line: usize) {
        match Columns::of_header(text) {
            Some((table, unused)) => {
                self.table = Some(table);
                self.items.push_back(unused.map_or(Item::Break, |unused| note(line, unused)));
            }
            None => self.items.push_back(Item::Piece(Piece::Words(line, text.to_owned()))),
        }
    }

    fn scan_rules(&mut self, text: &str, line: usize) {
        let read = rules::statements(text, Some(line)).and_then(|mut found| {
            if let Some(regions) =
                found.last_mut().filter(|last| last.is_regions() && last.is_bare())
            {
                self.scan_regions(regions)?;
            }
            Ok(found)
        });
        self.items.push_back(Item::Piece(Piece::Rules(line, read)));
    }

    /// Reads as many rows as the first has cells.
    fn scan_regions(&mut self, regions: &mut Statement) -> Result<()> {
        let (mut rows, mut width) = (0, None);
        while width.is_none_or(|width: usize| rows < width.min(MAX_SIZE))
            && let Some(text) = self.lines.next_line().transpose()?
        {
            let cells = regions.add_row(without_comment(&text))?;
            if cells > 0 && *width.get_or_insert(cells) != cells {
                let cause =
                    format!("row {} of the regions has {cells} cells, unlike the first", rows + 1);
                return Err(Error::at_line(self.lines.number, cause));
            }
            rows += usize::from(cells > 0);
        }
        Ok(())
    }

    fn push(&mut self, row: Row, line: usize) {
        let after_gap = std::mem::take(&mut self.after_gap);
        let after_border = std::mem::take(&mut self.after_border);
        self.items.push_back(Item::Row(Row { line, after_gap, after_border, ..row }));
    }
}

fn section_name(text: &str) -> Option<&str> {
    let name = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    (name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_alphabetic())).then_some(name)
}

/// Whether this is the line that `solve` prints below a grid, such as `solved (sat, 2 ms)`.
fn is_own_verdict(text: &str) -> bool {
    text.starts_with("solved") && text.trim_end().ends_with("s)")
}

fn box_comment(text: &str) -> Option<(usize, usize)> {
    let text = text.trim_start_matches(['#', ' ']);
    let shape = text.get(3..).filter(|_| text[..3].eq_ignore_ascii_case("box"))?;
    let shape = shape.trim_start_matches("es").trim_start_matches([' ', ':', '=']);
    let (rows, columns) = shape
        .split([' ', ',', ';', '\t'])
        .find(|word| !word.is_empty())?
        .split_once(['x', 'X', '×'])?;
    Some((rows.parse().ok()?, columns.parse().ok()?))
}

pub(super) fn starts_comment(text: &str) -> bool {
    // These are cells that a spreadsheet could not work out.
    let is_failed_cell =
        ["#DIV/0!", "#N/A", "#NAME?", "#REF!", "#VALUE!"].iter().any(|cell| text.starts_with(cell));
    (text.starts_with(['#', '%']) && !is_failed_cell) || text.starts_with("//")
}

/// A comment starts the line or follows white space; elsewhere its sign may be a slip.
pub(crate) fn without_comment(text: &str) -> &str {
    let start = text.match_indices(['#', '%', '/']).map(|found| found.0).find(|&at| {
        starts_comment(&text[at..]) && (at == 0 || text[..at].ends_with(char::is_whitespace))
    });
    start.map_or(text, |at| text[..at].trim_end())
}
