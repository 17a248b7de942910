//! Boards as dumps and journals store them.

use serde::{Deserialize, Serialize};

use super::{Chessboard, MAX_DRAWN_SIZE, Square};
use crate::puzzle::Result;

/// A board that can be drawn is stored drawn, since journals are told apart by this text.
/// A larger one lists its squares, from 0.
#[derive(Default, Serialize, Deserialize)]
struct Stored {
    size: usize,
    pieces: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rows: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    placed: Vec<Square>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    blocked: Vec<Square>,
}

impl Chessboard {
    pub(super) fn stored(&self) -> String {
        let mut stored = Stored { size: self.size, pieces: self.pieces, ..Stored::default() };
        if self.size > MAX_DRAWN_SIZE {
            (stored.placed, stored.blocked) =
                (self.placed.clone(), self.blocked.squares().collect());
        } else if !self.is_empty() {
            let mut rows = vec![vec![b'.'; self.size]; self.size];
            self.blocked.squares().for_each(|(row, column)| rows[row][column] = b'x');
            self.placed.iter().for_each(|&(row, column)| rows[row][column] = b'Q');
            stored.rows = rows.into_iter().flat_map(String::from_utf8).collect();
        }
        serde_json::to_string(&stored).unwrap_or_default()
    }

    pub(super) fn restore(stored: &str, diagonals: bool) -> Result<Chessboard> {
        let stored: Stored = crate::puzzles::restore(stored)?;
        let board = match stored.rows.is_empty() {
            true => Chessboard::empty(stored.size, diagonals)?,
            false => Chessboard::read(&stored.rows.join("\n"), diagonals)?,
        };
        board.with_pieces(stored.pieces).with_placed(stored.placed)?.with_blocked(stored.blocked)
    }
}
