//! Odd cells, drawn as grey circles, and even cells, drawn as grey squares.

use std::sync::Arc;

use super::{Cell, Faults, Grid, GridModel, GridRule, Kind, marks, name};
use crate::puzzle::drawing::{Badge, Mark, Paint};

pub(super) static ODD: Kind = Kind {
    names: &["odd"],
    form: "CELLS",
    read: |words, _| Ok(Arc::new(Parity { cells: words.cells(1)?, is_even: false })),
};
pub(super) static EVEN: Kind = Kind {
    names: &["even"],
    form: "CELLS",
    read: |words, _| Ok(Arc::new(Parity { cells: words.cells(1)?, is_even: true })),
};

struct Parity {
    cells: Vec<Cell>,
    is_even: bool,
}

impl GridRule for Parity {
    fn post(&self, out: &mut GridModel) {
        let (word, remainder) = if self.is_even { ("even", 0) } else { ("odd", 1) };
        for &cell in &self.cells {
            out.because(format!("{} is {word}", name(cell)))
                .restrict(cell, |value| value % 2 == remainder);
        }
    }

    fn check(&self, grid: &Grid) -> Faults {
        let wrong = self.cells.iter().filter(|&&cell| grid[cell].is_multiple_of(2) != self.is_even);
        wrong.map(|&cell| vec![cell]).collect()
    }

    fn draw(&self) -> Vec<Mark> {
        let badge = |&cell: &Cell| Badge {
            square: self.is_even,
            ..Badge::circle(marks::centre(cell), 0.72, Paint::Grey)
        };
        self.cells.iter().map(|cell| badge(cell).into()).collect()
    }
}
