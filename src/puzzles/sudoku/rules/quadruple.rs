//! A quadruple: the values in a circle all stand in the four cells around it.

use std::sync::Arc;

use puzzlesat_encodings::Linear;

use super::{Cell, Faults, Grid, GridModel, GridRule, Kind, marks, names, unless, values};
use crate::present::joined;
use crate::puzzle::Error;
use crate::puzzle::drawing::{Badge, Mark, Paint};

pub(super) static QUADRUPLE: Kind = Kind {
    names: &["quadruple", "quad"],
    form: "VALUES CELLS",
    read: |words, _| {
        let (mut values, cells) = (words.values()?, words.cells(4)?);
        if cells.len() > 4 || values.len() > 4 {
            return Err(Error::input("it takes four cells, and up to four values"));
        }
        values.sort_unstable();
        Ok(Arc::new(Quadruple { values, cells }))
    },
};

struct Quadruple {
    /// Ascending. A value that comes twice is needed twice.
    values: Vec<usize>,
    cells: Vec<Cell>,
}

impl GridRule for Quadruple {
    fn post(&self, out: &mut GridModel) {
        out.because(format!(
            "the quadruple {} holds {}",
            names(&self.cells),
            joined(&self.values, ", ")
        ));
        for copies in self.values.chunk_by(PartialEq::eq) {
            out.require(
                Linear::sum(out.places(&self.cells, copies[0])).at_least(copies.len() as i64),
            );
        }
        if self.values.len() == self.cells.len() {
            self.cells
                .iter()
                .for_each(|&cell| out.restrict(cell, |value| self.values.contains(&value)));
        }
    }

    fn check(&self, grid: &Grid) -> Faults {
        let held = values(grid, &self.cells);
        let times =
            |list: &[usize], value: &usize| list.iter().filter(|&other| other == value).count();
        unless(
            self.values.iter().all(|value| times(&held, value) >= times(&self.values, value)),
            &self.cells,
        )
    }

    fn check_unfinished(&self, grid: &Grid) -> Faults {
        let mut unused = values(grid, &self.cells);
        // A value that is missing takes an empty cell.
        let has_place = |value: &usize| {
            let place =
                [*value, 0].iter().find_map(|held| unused.iter().position(|own| own == held));
            place.map(|place| unused.swap_remove(place)).is_some()
        };
        unless(self.values.iter().all(has_place), &self.cells)
    }

    fn draw(&self) -> Vec<Mark> {
        let text = joined(self.values.chunks(2).map(|pair| joined(pair, " ")), "\n");
        vec![Badge { text, ..Badge::circle(marks::middle(&self.cells), 0.62, Paint::White) }.into()]
    }
}
