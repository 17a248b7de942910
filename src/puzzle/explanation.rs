//! Why a puzzle has no solution, as data.

use rust_decimal::Decimal;

use super::drawing::Drawing;
use super::{Stats, Status};

/// One member of a clash.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Culprit {
    /// It, in the puzzle's words.
    pub description: String,
    /// The row and column of a clue or a placed piece, from 0.
    pub cell: Option<(usize, usize)>,
    /// The name, width and height of a piece to pack.
    pub piece: Option<(String, [Decimal; 2])>,
    /// The name of a rule.
    pub rule: Option<&'static str>,
}

impl Culprit {
    /// A member that is known by its words alone, such as `the cage at row 1, column 1`.
    pub fn described(description: String) -> Culprit {
        Culprit { description, cell: None, piece: None, rule: None }
    }

    /// A given in a cell, such as `the clue 5`. Its row and column count from 0.
    pub fn at(what: String, row: usize, column: usize) -> Culprit {
        Culprit {
            cell: Some((row, column)),
            ..Culprit::described(format!("{what} in row {}, column {}", row + 1, column + 1))
        }
    }

    pub(crate) fn piece(name: &str, size: [Decimal; 2]) -> Culprit {
        Culprit {
            piece: Some((name.to_owned(), size)),
            ..Culprit::described(format!("the piece {name}"))
        }
    }
}

/// The answer of [`explain`](crate::explain).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// [`Status::Unsatisfiable`] with a minimal conflict, or [`Status::Solved`] if nothing clashes.
    /// When stopped, the conflict, if there is one, does clash but may not be minimal.
    pub status: Status,
    /// What answered.
    pub method: &'static str,
    /// What clashes.
    pub conflict: Vec<Culprit>,
    /// Whether the members are the steps of an argument, such as a colouring, and not a clash.
    /// The drawing's caption then sums it up.
    pub(crate) is_argument: bool,
    /// The board with the conflict highlighted.
    pub drawing: Drawing,
    /// What it cost.
    pub stats: Stats,
}
