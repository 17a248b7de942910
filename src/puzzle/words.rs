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
