//! An extra region, as in Windoku: no value repeats in it.

use std::sync::Arc;

use super::{Cell, Faults, Grid, GridModel, GridRule, Kind, marks, name, repeats};
use crate::puzzle::drawing::Mark;

pub(super) static EXTRA_REGION: Kind = Kind {
    names: &["extra-region"],
    form: "CELLS",
    read: |words, context| {
        Ok(Arc::new(ExtraRegion { cells: words.cells(1)?, colour: context.position }))
    },
};

struct ExtraRegion {
    cells: Vec<Cell>,
    colour: usize,
}

impl GridRule for ExtraRegion {
    fn post(&self, out: &mut GridModel) {
        out.because(format!("no value repeats in the extra region of {}", name(self.cells[0])));
        out.distinct(&self.cells);
    }

    fn check(&self, grid: &Grid) -> Faults {
        repeats(grid, &self.cells)
    }

    fn draw(&self) -> Vec<Mark> {
        marks::tint(&self.cells, self.colour)
    }
}
