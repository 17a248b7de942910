//! The checker for queens and rooks. It never sees the model.

use super::open::Bits;
use super::{Chessboard, Square};
use crate::puzzle::Violations;
use crate::puzzle::drawing::{Drawing, Mark, Role};
use crate::puzzle::words::place;

impl Chessboard {
    /// Names each broken rule of pieces on these squares, which are in row-major order.
    pub(crate) fn check_squares(
        &self,
        squares: impl Iterator<Item = Square> + Clone,
    ) -> Vec<String> {
        let mut broken = Violations::default();
        let noun = self.noun();
        let mut placed = self.placed.iter().peekable();
        let (mut moved, mut found) = (Vec::new(), 0);
        for square @ (row, column) in squares.clone() {
            found += 1;
            if row >= self.size || column >= self.size {
                broken.add(|| {
                    format!("the {noun} in row {}, column {} is off the board", row + 1, column + 1)
                });
            } else if self.is_blocked(square) {
                broken.add(|| {
                    format!(
                        "the {noun} in row {}, column {} stands on a blocked square",
                        row + 1,
                        column + 1
                    )
                });
            }
            while let Some(given) = placed.next_if(|&&given| given <= square) {
                moved.extend((*given != square).then_some(given));
            }
        }
        for (row, column) in moved.into_iter().chain(placed) {
            broken.add(|| {
                format!("the {noun} placed in row {}, column {} is missing", row + 1, column + 1)
            });
        }
        self.for_each_attack(squares, |first, second| broken.add(|| self.attack(first, second)));
        if found != self.pieces {
            broken.add(|| format!("the board needs {} {noun}s, but has {found}", self.pieces));
        }
        broken.into_list()
    }

    /// Reports each piece together with the nearest earlier one on each of its lines.
    pub(crate) fn for_each_attack(
        &self,
        squares: impl Iterator<Item = Square> + Clone,
        mut report: impl FnMut(Square, Square),
    ) {
        let size = self.size;
        let on_board = squares.filter(|square| square.0 < size && square.1 < size);
        let lines = |(row, column): Square| [row, column, row + column, row + size - column];
        // A first pass with a bit per line keeps huge, valid boards cheap.
        let mut used: [Bits; 4] = std::array::from_fn(|_| Bits::new(2 * size));
        let mut is_shared = [false; 4];
        on_board.clone().for_each(|square| {
            for (direction, line) in lines(square).into_iter().enumerate() {
                is_shared[direction] |= used[direction].set(line, true);
            }
        });
        for direction in (0..if self.diagonals { 4 } else { 2 }).filter(|&at| is_shared[at]) {
            let mut last = std::collections::HashMap::new();
            for square in on_board.clone() {
                if let Some(earlier) = last.insert(lines(square)[direction], square) {
                    report(earlier, square);
                }
            }
        }
    }

    /// Joins the pieces that attack each other.
    pub(crate) fn mark_attacks(
        &self,
        squares: impl Iterator<Item = Square> + Clone,
        drawing: &mut Drawing,
    ) {
        let at = |(row, column): Square| [column as u32, row as u32];
        self.for_each_attack(squares, |from, to| {
            drawing.marks.push(Mark::Link { from: at(from), to: at(to), role: Role::Conflict });
        });
    }

    pub(crate) fn attack(&self, first: Square, second: Square) -> String {
        let line = match (first.0 == second.0, first.1 == second.1) {
            (true, _) => "row",
            (_, true) => "column",
            _ => "diagonal",
        };
        format!("the {}s in {} and {} share a {line}", self.noun(), place(first), place(second))
    }
}
