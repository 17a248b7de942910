//! A renban line: its values are consecutive, in any order, and none repeats.

use std::sync::Arc;

use puzzlesat_encodings::Lit;

use super::unfinished::filled;
use super::{Cell, Faults, Grid, GridModel, GridRule, Kind, marks, names, unless, values};
use crate::puzzle::drawing::{Mark, Paint};

pub(super) static RENBAN: Kind = Kind {
    names: &["renban", "renban-line"],
    form: "CELLS",
    read: |words, _| {
        let path = words.path(2)?;
        let mut cells = path.clone();
        cells.sort_unstable();
        cells.dedup();
        Ok(Arc::new(Renban { path, cells }))
    },
};

struct Renban {
    /// As it is drawn: it may close, or turn back to branch.
    path: Vec<Cell>,
    cells: Vec<Cell>,
}

impl GridRule for Renban {
    fn post(&self, out: &mut GridModel) {
        let length = self.cells.len();
        out.because(format!("the renban line {} holds consecutive values", names(&self.cells)));
        out.distinct(&self.cells);
        if length > out.size {
            return;
        }
        let lowest = out.number("lowest", 1..out.size + 2 - length);
        let covers = |lowest: usize, value: usize| (lowest..lowest + length).contains(&value);
        for int in out.ints(&self.cells) {
            out.support(Lit::TRUE, int, lowest, |value, lowest| covers(lowest, value));
        }
        // Every value of the run stands somewhere on the line.
        for value in 1..=out.size {
            let places = out.places(&self.cells, value);
            for (_, lit) in
                out.options(lowest).into_iter().filter(|&(start, _)| covers(start, value))
            {
                out.clause(places.iter().copied().chain([!lit]));
            }
        }
    }

    fn check(&self, grid: &Grid) -> Faults {
        let mut held = values(grid, &self.cells);
        held.sort_unstable();
        unless(held.windows(2).all(|pair| pair[0] + 1 == pair[1]), &self.cells)
    }

    fn check_unfinished(&self, grid: &Grid) -> Faults {
        let cells = filled(grid, &self.cells);
        let mut held = values(grid, &cells);
        held.sort_unstable();
        let fits = |pair: &[usize]| pair[0] != pair[1] && pair[1] - held[0] < self.cells.len();
        unless(held.windows(2).all(fits), &cells)
    }

    fn draw(&self) -> Vec<Mark> {
        vec![marks::line(&self.path, marks::THICK, Paint::Pink).into()]
    }
}
