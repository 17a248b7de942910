//! A killer cage: no value repeats in it, and its values add up to its sum, if it has one.

use std::sync::Arc;

use puzzlesat_encodings::Lit;

use super::unfinished::{filled, totals};
use super::{Cell, Faults, Grid, GridModel, GridRule, Kind, marks, names, repeats, total, unless};
use crate::puzzle::drawing::{Mark, Outline};

pub(super) static CAGE: Kind = Kind {
    names: &["cage", "killer-cage", "killer"],
    form: "[SUM] CELLS",
    read: |words, _| Ok(Arc::new(Cage { sum: words.optional_number(), cells: words.cells(1)? })),
};

struct Cage {
    sum: Option<usize>,
    cells: Vec<Cell>,
}

impl GridRule for Cage {
    fn post(&self, out: &mut GridModel) {
        let (cells, cage) = (&self.cells, names(&self.cells));
        out.because(format!("no value repeats in the cage {cage}")).distinct(cells);
        let Some(sum) = self.sum else { return };
        out.because(format!("the cage {cage} adds up to {sum} without a repeat"));
        // The sum bounds each cell by the others; the combinations know that values differ.
        out.require(out.sum(cells).equals(sum as i64));
        out.combination(cells, &vec![Lit::TRUE; cells.len()], (cells.len() as i64).into(), sum);
    }

    fn check(&self, grid: &Grid) -> Faults {
        let adds_up = self.sum.is_none_or(|sum| total(grid, &self.cells) == sum);
        [repeats(grid, &self.cells), unless(adds_up, &self.cells)].concat()
    }

    fn check_unfinished(&self, grid: &Grid) -> Faults {
        let may_add_up = self.sum.is_none_or(|sum| totals(grid, &self.cells).contains(&sum));
        [repeats(grid, &filled(grid, &self.cells)), unless(may_add_up, &self.cells)].concat()
    }

    fn draw(&self) -> Vec<Mark> {
        let label = self.sum.map_or(String::new(), |sum| sum.to_string());
        vec![Outline::cage(self.cells.iter().map(|&cell| marks::square(cell)), label).into()]
    }
}
