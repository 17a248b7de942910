//! How a Sudoku writes its values.

use serde::{Deserialize, Serialize};

/// The symbols that a puzzle came in. Inside the library, values always count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Alphabet {
    /// 1, 2, 3 and so on, in decimal.
    #[default]
    Numbers,
    /// 0, 1, 2 and so on, in decimal.
    NumbersFromZero,
    /// One character per value, in order, such as `0-9A-F`, `1-9A-G` or `a-y`.
    Characters(Vec<char>),
}

impl Alphabet {
    /// The symbol of a value from 1; a dot for 0, which is a blank.
    pub fn symbol(&self, value: u16) -> String {
        match (self, value) {
            (_, 0) => ".".to_owned(),
            (Alphabet::Numbers, _) => value.to_string(),
            (Alphabet::NumbersFromZero, _) => (value - 1).to_string(),
            (Alphabet::Characters(symbols), _) => symbols
                .get(usize::from(value) - 1)
                .map_or_else(|| value.to_string(), char::to_string),
        }
    }
}
