//! Reads a board file: a drawing, a list of squares, or CSPLib's parameters.

mod drawn;
mod listed;

use super::{Chessboard, Notes};
use crate::input::grid::{self, GridLine};
use crate::input::shown;
use crate::input::squares::{Expected, Squares};
use crate::puzzle::{Error, Result};

impl Chessboard {
    /// A board of queens from the text of a board file. It is drawn a line per row, with `.` free,
    /// `Q` placed and `x` blocked; or listed, as `size 1000` and then lines `Q 1 5` and `x 2 7`.
    pub fn queens_from(drawing: &str) -> Result<Chessboard> {
        Chessboard::read(drawing, true)
    }

    /// Like [`Chessboard::queens_from`], for rooks; `R` is a placed piece too.
    pub fn rooks_from(drawing: &str) -> Result<Chessboard> {
        Chessboard::read(drawing, false)
    }

    pub(super) fn read(text: &str, diagonals: bool) -> Result<Chessboard> {
        let mut notes = Vec::new();
        let board = if listed::is_parameters(text) {
            listed::read_parameters(text, diagonals)?
        } else {
            drawn::refuse_hashes(text)?;
            let rows = grid::rows(text);
            match listed::is_list(&rows) {
                true => listed::read_list(&rows, diagonals, &mut notes)?,
                false => drawn::read(&rows, diagonals, &mut notes)?,
            }
        };
        Ok(Chessboard { notes: Notes(notes), ..board })
    }

    /// The squares of someone's solution.
    pub(super) fn read_squares(&self, text: &str, notes: &mut Vec<String>) -> Result<Squares> {
        let drawn_row = |row: &str| {
            let cells = drawn::read_row(row, &mut grid::Fields::default()).ok()?;
            Some(cells.into_iter().map(|cell| cell == drawn::Cell::Piece).collect())
        };
        let pieces = self.pieces.min(self.size);
        Expected {
            size: self.size,
            pieces,
            drawn_row: &drawn_row,
            example: "2,4,1,3, a column per row",
        }
        .read(text, notes)
    }
}

/// A title has a word in it, which no mistyped row has.
fn is_prose(line: &str) -> bool {
    let foreign = |c: &char| c.is_alphabetic() && !"QqRrXx".contains(*c);
    line.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().filter(foreign).count() >= 2)
}

/// Refuses a caption that says something of the puzzle which the board of this size does not.
fn check_caption(caption: &GridLine, size: usize) -> Result<()> {
    let tokens: Vec<String> = grid::tokens(&caption.text).collect();
    let word = |at: usize| tokens.get(at).map_or("", String::as_str);
    let is_number = |at: usize| word(at).parse::<usize>().is_ok();
    let is_other = |at: usize| word(at).parse().is_ok_and(|number: usize| number != size);
    let cure = |at: usize| {
        let (before, after) = (at.wrapping_sub(1), at + 1);
        let has_square = || (after..tokens.len()).any(|at| is_number(at) && is_number(at + 1));
        match word(at) {
            "r" if is_number(after) && word(at + 2) == "c" && is_number(at + 3) => Some(SQUARES),
            "row" | "rows" | "column" | "columns" if is_number(after) => Some(SQUARES),
            "block" | "blocks" | "blocked" | "forbidden" | "place" | "placed" | "fixed" | "at"
            | "queen" | "rook"
                if has_square() =>
            {
                Some(SQUARES)
            }
            "queens" | "rooks" | "pieces" if is_other(before) => Some(PIECES),
            "pieces" if is_other(after) => Some(PIECES),
            // `Queens 12` is rather the twelfth puzzle.
            "queens" | "rooks" if is_other(after) && caption.text.contains([':', '=']) => {
                Some(PIECES)
            }
            "x" if is_number(before)
                && is_number(after)
                && (is_other(before) || is_other(after)) =>
            {
                Some(SIZE)
            }
            "size" | "n" if is_other(after) => Some(SIZE),
            _ => None,
        }
    };
    const SQUARES: &str = "may name squares; mark them on the board, or give ‹place› or ‹block›";
    const PIECES: &str = "may be the number of pieces; give that as ‹pieces›";
    const SIZE: &str = "is not the size of the board; correct one of them";
    (0..tokens.len()).find_map(cure).map_or(Ok(()), |cure| {
        let text = shown(caption.text.trim());
        Err(Error::at_line(caption.line, format!("`{text}` {cure}, and start this line with #")))
    })
}
