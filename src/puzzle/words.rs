//! Small parts of sentences, for every layer.

use std::fmt::Display;

pub(crate) fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    use std::fmt::Write;
    let mut text = String::new();
    for (at, item) in items.into_iter().enumerate() {
        let _ = write!(text, "{}{item}", if at == 0 { "" } else { separator });
    }
    text
}

/// A number with its noun, such as `1 piece` or `2 pieces`.
pub(crate) fn counted(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Users' text with nothing in it that a terminal would act on.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|symbol| if symbol.is_control() { ' ' } else { symbol }).collect()
}

/// The first few items, and how many more there are.
pub(crate) fn listed(
    items: impl ExactSizeIterator<Item = String>,
    most: usize,
    separator: &str,
) -> String {
    let more = items.len().saturating_sub(most);
    joined(items.take(most).chain((more > 0).then(|| format!("and {more} more"))), separator)
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A cell as people count: `row 1, column 2` for (0, 1).
pub(crate) fn place((row, column): (usize, usize)) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}

/// a to z, then aa, ab and so on.
pub(crate) fn letter(number: usize) -> String {
    let last = char::from(b'a' + (number % 26) as u8);
    if number < 26 { last.into() } else { format!("{}{last}", letter(number / 26 - 1)) }
}
