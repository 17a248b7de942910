//! Rows from arrays as programs print them (numpy, Python, MiniZinc, JSON), where line breaks mean
//! nothing.

use super::cell::Cell;
use super::row::{Parser, Row};
use super::scan::{Item, Items, fault, starts_comment};
use crate::input::grid::unquoted;
use crate::puzzle::Error;

/// Where an array starts in this line, perhaps after code such as `x = array(`.
pub(super) fn start(text: &str) -> Option<usize> {
    let (before, after) = text.split_once('[')?;
    let lead = before.trim_end();
    let first = after.split(ends_token).find(|token| !token.is_empty());
    let holds_cells = after.starts_with('[')
        || first.is_none_or(|token| {
            token.starts_with(['"', '\'', '{']) || Cell::of_token(token) != Cell::Unreadable
        });
    // After a quote, the brackets are in one field of a table.
    let follows_code = lead.ends_with(['=', '(', ',', ':']) && lead.contains(['=', '(', ':']);
    (holds_cells && (lead.is_empty() || follows_code)).then_some(before.len())
}

/// Whether this is what numpy prints after an array, such as `dtype=uint8)`.
pub(super) fn is_array_type(text: &str) -> bool {
    text.starts_with("dtype=") || text.starts_with("shape=")
}

fn ends_token(character: char) -> bool {
    character.is_whitespace() || matches!(character, '[' | ']' | ',' | ';' | '|')
}

#[derive(Default)]
pub(super) struct Brackets {
    depth: usize,
    opened_at: usize,
    row: Row,
    /// Whether the innermost open list holds rows, so that its end is the end of a grid.
    holds_rows: bool,
}

impl Brackets {
    pub fn is_open(&self) -> bool {
        self.depth > 0
    }

    /// Forgets whatever is still open, and says so.
    pub fn abandon(&mut self) -> Option<Item> {
        let open = std::mem::take(self);
        let message = "a bracket opened here is never closed; is the end cut off?";
        open.is_open().then(|| fault(open.opened_at, Error::input(message)))
    }

    /// Returns the rest of the line, from the end of the array or the start of a JSON object.
    pub fn scan<'t>(
        &mut self,
        mut text: &'t str,
        line: usize,
        parser: &mut Parser,
        items: &mut Items,
    ) -> &'t str {
        if !self.is_open() {
            self.opened_at = line;
        }
        loop {
            text = text.trim_start();
            let Some(first) = text.chars().next().filter(|_| !starts_comment(text)) else {
                return "";
            };
            let mut length = first.len_utf8();
            match first {
                '[' => {
                    self.end_row(items);
                    (self.depth, self.holds_rows) = (self.depth + 1, false);
                }
                ',' => {}
                _ if first == '{' || self.depth == 0 => return text,
                ']' => {
                    self.end_row(items);
                    if std::mem::replace(&mut self.holds_rows, self.depth > 1) {
                        items.push_back(Item::Break);
                    }
                    self.depth -= 1;
                }
                ';' | '|' => self.end_row(items),
                _ => {
                    let end = match first {
                        '"' | '\'' => text[1..].find(first).map(|end| end + 2),
                        _ => text.find(ends_token),
                    };
                    length = end.unwrap_or(text.len());
                    self.add(&text[..length], line, parser, items);
                }
            }
            text = &text[length..];
        }
    }

    fn add(&mut self, token: &str, line: usize, parser: &mut Parser, items: &mut Items) {
        // A string in a list of strings is a row, or a whole puzzle.
        if self.row.cells.is_empty()
            && token.starts_with(['"', '\''])
            && Cell::of_token(token) == Cell::Unreadable
            && let Some(row) = parser.in_string(unquoted(token))
        {
            self.holds_rows = true;
            return items.push_back(Item::Row(Row { line, ..row }));
        }
        if self.row.cells.is_empty() {
            self.row.line = line;
        }
        self.row.push(if unquoted(token).is_empty() { "." } else { token });
    }

    fn end_row(&mut self, items: &mut Items) {
        if !self.row.cells.is_empty() {
            items.push_back(Item::Row(std::mem::take(&mut self.row)));
        }
    }
}
