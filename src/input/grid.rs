//! The tokeniser of grids as people, spreadsheets and programs print them.
//!
//! [`rows`] finds the rows of a text, each with its line, and [`cells`] splits one into its tokens.
//! That is all that most puzzles need. [`Fields`] also keeps a table's empty cells.

use std::borrow::Cow;

use super::shown;
use super::table::{DELIMITERS, LineSplitter, Record};

/// One row of a grid, or a line of other text.
pub(crate) struct GridLine<'t> {
    /// The line that it starts on, from 1.
    pub line: usize,
    pub text: Cow<'t, str>,
}

/// The rows of a grid, without `#` comments, frames and labels. They are the innermost lists where lists
/// are nested, as numpy and JSON print them, and otherwise the lines.
pub(crate) fn rows(text: &str) -> Vec<GridLine<'_>> {
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    let lines = lines.map(|(line, text)| (line, text.split('#').next().unwrap_or_default()));
    let is_frame = |text: &str| {
        ["+-", "```", "sep=", "\"sep="].iter().any(|start| text.trim_start().starts_with(start))
    };
    let lines = lines.filter(|(_, text)| !is_frame(text) && !text.trim_matches(' ').is_empty());
    let lines: Vec<GridLine> =
        lines.map(|(line, text)| GridLine { line, text: text.into() }).collect();
    if has_nested_lists(&lines) { innermost_lists(&lines) } else { without_labels(lines) }
}

/// Drops the numbers from 0 that pandas saves above the columns of a CSV, and before its rows.
fn without_labels(mut lines: Vec<GridLine>) -> Vec<GridLine> {
    // A grid's own rows may start with 0 and 1, but labels go on to 2.
    let Some((heading, body @ [_, _, _, ..])) = lines.split_first() else { return lines };
    let (labels, has_index) = match heading.text.strip_prefix(DELIMITERS) {
        Some(labels) => (labels, true),
        None => (&*heading.text, false),
    };
    let is_label = |(word, at): (&str, usize)| word.parse() == Ok(at);
    let indices = body.iter().map(|row| row.text.split(DELIMITERS).next().unwrap_or_default());
    let is_labelled = labels.split(DELIMITERS).zip(0..).all(is_label)
        && match has_index {
            true => indices.zip(0..).all(is_label),
            false => labels.split(DELIMITERS).count() == body.len(),
        };
    if is_labelled {
        lines.remove(0);
        for row in lines.iter_mut().filter(|_| has_index) {
            row.text = row.text.split_once(DELIMITERS).unwrap_or_default().1.to_owned().into();
        }
    }
    lines
}

fn has_nested_lists(lines: &[GridLine]) -> bool {
    let bytes = lines.iter().flat_map(|row| row.text.bytes());
    let mut last = b' ';
    bytes.filter(|byte| !byte.is_ascii_whitespace() && *byte != b',').any(|byte| {
        let pair = [std::mem::replace(&mut last, byte), byte];
        matches!(&pair, b"[[" | b"[(" | b"((" | b")(")
    })
}

fn innermost_lists<'t>(lines: &[GridLine]) -> Vec<GridLine<'t>> {
    // For each open bracket, whether it began a list rather than a call such as `np.int64(`.
    let mut brackets: Vec<bool> = Vec::new();
    let (mut rows, mut text, mut start) = (Vec::new(), String::new(), 0);
    let mut finish = |text: &mut String, line: usize, is_list: bool| {
        if is_list || words(text).next().is_some() {
            rows.push(GridLine { line, text: text.clone().into() });
        }
        text.clear();
    };
    let mut in_list = false;
    for row in lines {
        for symbol in row.text.chars() {
            match symbol {
                '(' if text.ends_with(char::is_alphanumeric) => {
                    brackets.push(false);
                    text.truncate(text.trim_end_matches(|c| !is_separator(c)).len());
                }
                '[' | '(' => {
                    brackets.push(true);
                    finish(&mut text, row.line, false);
                    (in_list, start) = (true, row.line);
                }
                ']' | ')' => {
                    if brackets.pop() == Some(true) {
                        finish(&mut text, start, std::mem::take(&mut in_list));
                    }
                }
                _ => text.push(symbol),
            }
        }
        if in_list { text.push(' ') } else { finish(&mut text, row.line, false) }
    }
    finish(&mut text, start, false);
    rows
}

fn is_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '|' | '"' | '\'' | '[' | ']' | '(' | ')') || symbol.is_whitespace()
}

/// What stands between spaces, delimiters, quotes and brackets, without numpy's wrapping.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_wrapping = |word: &str| matches!(word, "array" | "tensor") || word.starts_with("np.");
    let content = text.split("dtype=").next().unwrap_or_default();
    content.split(is_separator).filter(move |word| !word.is_empty() && !is_wrapping(word))
}

/// The cells of a row: its words, with `1.0` as `1`, or the characters of its only word. One more than
/// `most` is kept, which is enough to refuse the row.
pub(crate) fn cells(row: &str, most: usize) -> Vec<String> {
    let words: Vec<&str> = words(row).take(most + 1).collect();
    let name = |word: &str| number(word).map_or(word.to_owned(), |number| number.to_string());
    match words[..] {
        [word] => word.chars().take(most + 1).map(String::from).collect(),
        _ => words.into_iter().map(name).collect(),
    }
}

/// What stands between spaces and bars, in a row where a comma or a bracket is a slip to report.
pub(crate) fn spaced(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || is_bar(c));
    words.map(unquoted).filter(|word| !word.is_empty())
}

pub(crate) fn unquoted(token: &str) -> &str {
    token.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\''))
}

/// Whether this is drawn between the boxes of a row.
pub(crate) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '/' | '¦' | '│' | '┃' | '║' | '{' | '}' | '(' | ')')
}

/// The runs of letters, the runs of digits and the stars of a caption, in lower case. So `10x10/2★`
/// has five.
pub(crate) fn tokens(mut text: &str) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(|c: char| !c.is_alphanumeric() && !"★☆⭐*".contains(c));
        let first = text.chars().next()?;
        let goes_on = |c: char| {
            c.is_alphanumeric() && first.is_alphanumeric() && c.is_numeric() == first.is_numeric()
        };
        let rest = text[first.len_utf8()..].trim_start_matches(goes_on);
        let token = text[..text.len() - rest.len()].to_lowercase();
        text = rest;
        Some(token)
    })
}

/// A whole number, also as `1.`, `1.0`, `1e+00` or `True`.
pub(crate) fn number(word: &str) -> Option<i64> {
    match word.as_bytes() {
        // This is a row of digits, such as 0010.
        [b'0', b'0'..=b'9', ..] => None,
        b"True" | b"true" | b"TRUE" => Some(1),
        b"False" | b"false" | b"FALSE" => Some(0),
        _ => word.parse().ok().or_else(|| {
            word.parse::<f64>().ok().filter(|float| float.fract() == 0.0).map(|float| float as i64)
        }),
    }
}

/// Splits rows at whichever delimiter they have.
#[derive(Default)]
pub(crate) struct Fields([Option<LineSplitter>; DELIMITERS.len()]);

impl Fields {
    /// The fields, empty ones included. A row with no delimiter is one field.
    pub fn of<'a>(&'a mut self, row: &'a str) -> Vec<&'a str> {
        match (0..DELIMITERS.len()).find(|&at| row.contains(DELIMITERS[at])) {
            Some(at) => self.split(row, at).cells().collect(),
            None => vec![row],
        }
    }

    /// The row, split by the delimiter at this place among [`DELIMITERS`].
    pub fn split(&mut self, row: &str, at: usize) -> &Record {
        self.0[at].get_or_insert_with(|| LineSplitter::new(DELIMITERS[at])).split(row)
    }
}

/// The note on rows that were not used, if there are any.
pub(crate) fn passed_over(rows: &[&GridLine]) -> Option<String> {
    let GridLine { line, text } = rows.first()?;
    let text = shown(text.trim().trim_end_matches(DELIMITERS));
    Some(match rows.len() - 1 {
        0 => format!("line {line} was passed over: `{text}`"),
        more => format!("line {line} and {more} more were passed over: `{text}`"),
    })
}
