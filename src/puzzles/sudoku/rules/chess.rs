//! Anti-knight and anti-king: cells that lie one move apart differ.

use std::sync::Arc;

use super::{Faults, Grid, GridModel, GridRule, Kind, failing, name, pairs_apart};

pub(super) static ANTI_KNIGHT: Kind = Kind {
    names: &["anti-knight"],
    form: "",
    read: |_, _| {
        Ok(Arc::new(Chess { piece: "knight", moves: &[(1, -2), (1, 2), (2, -1), (2, 1)] }))
    },
};
pub(super) static ANTI_KING: Kind = Kind {
    names: &["anti-king"],
    form: "",
    // Rows and columns already cover a king's other moves.
    read: |_, _| Ok(Arc::new(Chess { piece: "king", moves: &[(1, -1), (1, 1)] })),
};

struct Chess {
    piece: &'static str,
    /// The moves that lead down the grid; the others join the same pairs.
    moves: &'static [(isize, isize)],
}

impl GridRule for Chess {
    fn post(&self, out: &mut GridModel) {
        for [a, b] in pairs_apart(self.moves, out.size) {
            out.because(format!(
                "{} and {}, a {}'s move apart, differ",
                name(a),
                name(b),
                self.piece
            ));
            out.distinct(&[a, b]);
        }
    }

    fn check(&self, grid: &Grid) -> Faults {
        failing(grid, pairs_apart(self.moves, grid.nrows()), |a, b| a != b)
    }
}
