//! The library's error type.

use std::io;
use std::path::{Path, PathBuf};

use puzzlesat_encodings::dimacs::ReadError;

const SHOWN_CHARACTERS: usize = 40;

/// The result of a call into this library.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call gave no answer.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The input could not be read.
    #[error("{}{}{message}", place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default(), line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    Input {
        /// The file or the setting that was being read, where that is known.
        place: Option<String>,
        /// The line, from 1, where the input has lines.
        line: Option<usize>,
        /// The cause and the way out.
        message: String,
    },
    /// The request is past a limit, or makes no sense for this puzzle.
    #[error("{0}")]
    Refused(String),
    /// A time limit or an interrupt ended a call that has no partial answer to give.
    #[error("stopped before an answer")]
    Stopped,
    /// A fault of this library or of an outside solver, such as an answer that the checker rejects.
    #[error("{0}")]
    Fault(String),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

impl Error {
    /// Bad input. The message names the cause and the way out.
    pub fn input(message: impl Into<String>) -> Error {
        Error::Input { place: None, line: None, message: message.into() }
    }

    /// Bad input on a line, from 1.
    pub fn at_line(line: usize, message: impl Into<String>) -> Error {
        Error::Input { place: None, line: Some(line), message: message.into() }
    }

    #[doc(hidden)]
    pub fn refused(message: impl Into<String>) -> Error {
        Error::Refused(message.into())
    }

    #[doc(hidden)]
    pub fn io(path: impl AsRef<Path>, cause: io::Error) -> Error {
        Error::Io { path: path.as_ref().to_owned(), cause }
    }

    /// Says which file or setting an error is about.
    #[doc(hidden)]
    pub fn within(self, outer: impl std::fmt::Display) -> Error {
        match self {
            Error::Input { place, line, message } => {
                let place =
                    place.map_or_else(|| outer.to_string(), |inner| format!("{outer}: {inner}"));
                Error::Input { place: Some(place), line, message }
            }
            Error::Refused(message) => Error::Refused(format!("{outer}: {message}")),
            Error::Fault(message) => Error::Fault(format!("{outer}: {message}")),
            Error::Stopped | Error::Io { .. } => self,
        }
    }

    /// Places an input error that has no line yet.
    #[doc(hidden)]
    pub fn or_at_line(self, line: usize) -> Error {
        match self {
            Error::Input { place, line: None, message } => {
                Error::Input { place, line: Some(line), message }
            }
            placed => placed,
        }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Error {
        Error::at_line(error.line, error.message)
    }
}

/// `text` cut short, with escapes for whatever is invisible or could steer a terminal.
pub fn shown(text: &str) -> String {
    let mut shown = String::new();
    for (index, character) in text.chars().enumerate() {
        match character {
            _ if index == SHOWN_CHARACTERS => return shown + "...",
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}
