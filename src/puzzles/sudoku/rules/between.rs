//! A between line: its values lie strictly between those in the circles at its ends.

use std::sync::Arc;

use super::unfinished::filled;
use super::{Cell, Faults, Grid, GridModel, GridRule, Kind, marks, name, unless, values};
use crate::puzzle::drawing::{Mark, Paint};

pub(super) static BETWEEN: Kind = Kind {
    names: &["between", "between-line"],
    form: "END CELLS END",
    read: |words, _| Ok(Arc::new(Between(words.path(2)?))),
};

struct Between(Vec<Cell>);

impl Between {
    fn parts(&self) -> (Cell, &[Cell], Cell) {
        let last = self.0.len() - 1;
        (self.0[0], &self.0[1..last], self.0[last])
    }
}

impl GridRule for Between {
    fn post(&self, out: &mut GridModel) {
        let (first, inner, last) = self.parts();
        if inner.is_empty() {
            return;
        }
        let rises = out.fresh("rises", 1)[0];
        for &cell in inner {
            out.because(format!("{} lies between {} and {}", name(cell), name(first), name(last)));
            for pair in [[first, cell], [cell, last]] {
                out.relate_if(rises, pair, |a, b| a < b);
                out.relate_if(!rises, pair, |a, b| a > b);
            }
        }
    }

    fn check(&self, grid: &Grid) -> Faults {
        let (first, inner, last) = self.parts();
        let (low, high) = (grid[first].min(grid[last]), grid[first].max(grid[last]));
        inner
            .iter()
            .flat_map(|&cell| unless(low < grid[cell] && grid[cell] < high, &[first, cell, last]))
            .collect()
    }

    fn check_unfinished(&self, grid: &Grid) -> Faults {
        let (first, inner, last) = self.parts();
        let held = values(grid, &filled(grid, inner));
        // The circles must lie on opposite sides of every value on the line.
        let may_lie = |low: Cell, high: Cell| {
            held.iter().all(|&value| {
                let highest = if grid[high] == 0 { grid.nrows() } else { grid[high].into() };
                usize::from(grid[low]).max(1) < value && value < highest
            })
        };
        unless(may_lie(first, last) || may_lie(last, first), &filled(grid, &self.0))
    }

    fn draw(&self) -> Vec<Mark> {
        let (first, _, last) = self.parts();
        let line = marks::line(&self.0, 2.0 * marks::THIN, Paint::Grey);
        vec![line.into(), marks::circle(first, Paint::White), marks::circle(last, Paint::White)]
    }
}
