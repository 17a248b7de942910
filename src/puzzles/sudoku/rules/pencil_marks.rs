//! Given pencil marks: a cell holds one of the values that are written in it.

use std::sync::Arc;

use super::{Cell, Faults, Grid, GridModel, GridRule, Kind, marks, name};
use crate::present::joined;
use crate::puzzle::drawing::{Mark, Role};

pub(super) static PENCIL_MARKS: Kind = Kind {
    names: &["pencil-marks", "given-pencil-marks"],
    form: "VALUES CELLS",
    read: |words, _| {
        let mut values = words.values()?;
        values.sort_unstable();
        values.dedup();
        Ok(Arc::new(PencilMarks { values, cells: words.cells(1)? }))
    },
};

struct PencilMarks {
    values: Vec<usize>,
    cells: Vec<Cell>,
}

impl GridRule for PencilMarks {
    fn post(&self, out: &mut GridModel) {
        for &cell in &self.cells {
            out.because(format!("{} is one of {}", name(cell), joined(&self.values, ", ")));
            out.restrict(cell, |value| self.values.binary_search(&value).is_ok());
        }
    }

    fn check(&self, grid: &Grid) -> Faults {
        let wrong = self.cells.iter().filter(|&&cell| !self.values.contains(&grid[cell].into()));
        wrong.map(|&cell| vec![cell]).collect()
    }

    fn draw(&self) -> Vec<Mark> {
        let mark = |cell: Cell, value: usize| Mark::Candidate {
            at: marks::square(cell),
            index: value as u16 - 1,
            text: value.to_string().into(),
            role: Role::Given,
        };
        self.cells
            .iter()
            .flat_map(|&cell| self.values.iter().map(move |&value| mark(cell, value)))
            .collect()
    }
}
