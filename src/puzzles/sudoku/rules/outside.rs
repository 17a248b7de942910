//! A clue outside the grid, and the line of cells that it looks along.

use super::{Cell, Words, moved};
use crate::puzzle::drawing::{Badge, Mark, Paint, Spot};
use crate::puzzle::{Error, Result};

/// What follows the name of a rule that looks along a row or a column.
pub(super) const FORM: &str = "NUMBER PLACE";

#[derive(Clone, Copy)]
pub(super) struct Outside {
    pub number: usize,
    pub first: Cell,
    /// The rows and columns from one cell to the next.
    pub step: (isize, isize),
    pub size: usize,
}

impl Outside {
    /// A number, and a place beside a row or a column: `r3c0`, or just `r3` for its start.
    pub fn read(words: &mut Words) -> Result<Outside> {
        let (number, size) = (words.number()?, words.size);
        let start = |word: &str| match word.split_at_checked(1)? {
            ("r", row) => Some((row.parse().ok()?, 0)),
            ("c", column) => Some((0, column.parse().ok()?)),
            _ => None,
        };
        let place = words.outside().or_else(|| words.take(start));
        let looking = |step| Outside::new(number, place?, step, size);
        [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().find_map(looking).ok_or_else(|| {
            let past = size + 1;
            Error::input(format!(
                "it needs a place beside the grid, such as r1c0, r0c1 or r1c{past}"
            ))
        })
    }

    /// The clue at a place as written, if one step leads from there into the grid.
    pub fn new(number: usize, place: Cell, step: (isize, isize), size: usize) -> Option<Outside> {
        let first = moved(place, (step.0 - 1, step.1 - 1), size)?;
        Some(Outside { number, first, step, size })
    }

    pub fn cells(&self) -> Vec<Cell> {
        std::iter::successors(Some(self.first), |&cell| moved(cell, self.step, self.size)).collect()
    }

    /// Such as `row 3 from the left`.
    pub fn line(&self) -> String {
        let (row, column) = (self.first.0 + 1, self.first.1 + 1);
        match self.step {
            (0, 1) => format!("row {row} from the left"),
            (0, _) => format!("row {row} from the right"),
            (1, _) => format!("column {column} from the top"),
            _ => format!("column {column} from the bottom"),
        }
    }

    /// The spot this many steps before the middle of the first cell.
    pub fn spot(&self, steps: f32) -> Spot {
        let [x, y] = super::marks::centre(self.first);
        [x - steps * self.step.1 as f32, y - steps * self.step.0 as f32]
    }

    pub fn draw(&self) -> Mark {
        Badge::text(self.spot(1.0), 0.5, self.number.to_string()).into()
    }

    /// The number in a circle or a square, which tells its kind from a sandwich sum.
    pub fn draw_framed(&self, square: bool) -> Mark {
        let frame = Badge::circle(self.spot(1.0), 0.7, Paint::White);
        Badge { square, text: self.number.to_string(), ..frame }.into()
    }
}
