//! Rows from bracketed arrays (JSON, numpy, Python, MiniZinc), where line breaks mean nothing.

use super::cell::{Cell, unquoted};
use super::object::Object;
use super::row::{self, Row};
use super::scan::{Item, Items, fault, starts_comment};

/// Where an array or a JSON object starts in this line, perhaps after code such as `x = array(`.
pub(super) fn start(text: &str) -> Option<usize> {
    if let Some(rest) = text.trim_start().strip_prefix('{')
        && rest.trim_start().chars().next().is_none_or(|next| next == '"')
    {
        return Some(0);
    }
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
    object: Option<Object>,
}

impl Brackets {
    pub fn is_open(&self) -> bool {
        self.depth > 0 || self.object.is_some()
    }

    /// Forgets whatever is still open, and says so.
    pub fn abandon(&mut self) -> Option<Item> {
        let open = std::mem::take(self);
        let message = "a bracket opened here is never closed; is the end cut off?";
        open.is_open().then(|| fault(open.opened_at, message))
    }

    pub fn scan(&mut self, mut text: &str, line: usize, items: &mut Items) {
        // In JSON Lines, a record that was cut short must not swallow the next ones.
        if self.depth == 0 && text.starts_with('{') {
            items.extend(self.abandon());
        }
        if !self.is_open() {
            self.opened_at = line;
        }
        loop {
            if let Some(object) = &mut self.object {
                let Some(rest) = object.scan(text, items) else { return };
                (text, self.object) = (rest, None);
            }
            text = text.trim_start();
            let Some(first) = text.chars().next().filter(|_| !starts_comment(text)) else { return };
            let mut length = first.len_utf8();
            match first {
                '{' => (self.object, length) = (Some(Object::new(line)), 0),
                '[' => {
                    self.end_row(items);
                    (self.depth, self.holds_rows) = (self.depth + 1, false);
                }
                ',' => {}
                // What follows an array is code, such as `dtype=uint8)`.
                _ if self.depth == 0 => return,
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
                    self.add(&text[..length], line, items);
                }
            }
            text = &text[length..];
        }
    }

    fn add(&mut self, token: &str, line: usize, items: &mut Items) {
        // A string in a list of strings is a row, or a whole puzzle.
        if self.row.cells.is_empty()
            && token.starts_with(['"', '\''])
            && Cell::of_token(token) == Cell::Unreadable
            && let Some(row) = row::in_string(unquoted(token))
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
