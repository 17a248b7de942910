//! The DIMACS format: formulas out and in, and solvers' answers.

mod answer;
mod header;
mod names;
mod read;
mod write;

use std::fmt;

pub use answer::{Answer, read_answer};
pub use header::{Header, read_header};
pub use read::{Factor, Problem, read};
pub use write::{write, write_formula};
// The `puzzlesat` crate builds its own forms of a dump from these. They are not promised.
#[doc(hidden)]
pub use {
    header::declared_variables,
    names::{read_names, write_name},
    write::{write_encoding, write_projection},
};

/// The most variables that a file may declare or use.
pub const MAX_VARIABLES: usize = 100_000_000;

/// Why a file could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadError {
    /// The line, from 1.
    pub line: usize,
    /// The cause.
    pub message: String,
}

impl ReadError {
    fn new(line: usize, message: impl Into<String>) -> ReadError {
        ReadError { line, message: message.into() }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for ReadError {}

/// The trimmed lines with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim))
}

/// A literal, or `None` for the 0 that ends a list of them.
fn literal(word: &str, line: usize) -> Result<Option<crate::Lit>, ReadError> {
    let shown = || word.chars().take(24).collect::<String>();
    match word.parse::<i64>() {
        Ok(number) if number.unsigned_abs() <= MAX_VARIABLES as u64 => {
            Ok(crate::Lit::from_dimacs(number))
        }
        Ok(_) => Err(ReadError::new(
            line,
            format!("{} is past the limit of {MAX_VARIABLES} variables", shown()),
        )),
        Err(_) => Err(ReadError::new(
            line,
            format!("{:?} is not a literal; expected a whole number", shown()),
        )),
    }
}
