//! What the fuzz targets share.

use puzzlesat::{Error, Puzzle, Result};

/// Bad input is the user's to mend, so it is never reported as a fault of ours.
pub fn accepted<T>(read: Result<T>) -> Option<T> {
    assert!(!matches!(read, Err(Error::Fault(_))), "bad input was reported as a fault");
    read.ok()
}

/// Whatever a reader accepts can be stored and drawn.
pub fn exercise(read: Result<impl Puzzle>) {
    if let Some(puzzle) = accepted(read) {
        puzzle.instance();
        puzzle.draw(None);
    }
}
