//! The turns and mirrorings that leave a board as it is.

use puzzlesat_encodings::{Lit, Model};

use super::{Chessboard, Columns, Square, encode, squares};
use crate::puzzle::turn::Turn;

impl Chessboard {
    /// The board's symmetries, without the identity.
    pub(crate) fn turns(&self) -> Vec<Turn> {
        let keeps = |&turn: &Turn| {
            self.placed
                .iter()
                .all(|&square| self.placed.binary_search(&turn.square(square, self.size)).is_ok())
                && self.blocked().all(|square| self.is_blocked(turn.square(square, self.size)))
        };
        Turn::all().skip(1).filter(keeps).collect()
    }

    /// For each symmetry, the image of every variable of the model of a full board.
    pub(super) fn variable_images(&self, model: &Model) -> Vec<Vec<Lit>> {
        let square = |variable| match *model.map().choice(Lit::positive(variable))?.index() {
            [row, column] => Some((row, column)),
            _ => None,
        };
        let squares: Vec<Square> = (0..encode::square_count(model)).filter_map(square).collect();
        // A symmetry keeps the givens, so it maps open squares to open squares.
        let images = |turn: Turn| -> Vec<Lit> {
            let moved = squares
                .iter()
                .flat_map(|&square| squares.binary_search(&turn.square(square, self.size)));
            moved.chain(squares.len()..model.variables()).map(Lit::positive).collect()
        };
        self.turns().into_iter().map(images).collect()
    }

    /// Whether no symmetry maps a solution to a smaller one.
    pub(crate) fn is_least_image(&self, symmetries: &[Turn], columns: &Columns) -> bool {
        let mut image = columns.clone();
        symmetries.iter().all(|&turn| {
            image.fill(None);
            for (row, column) in squares(columns).map(|square| turn.square(square, self.size)) {
                image[row] = Some(column as u32);
            }
            *columns <= image
        })
    }
}
