//! Lines on which any three cells in a row hold a value of each of three classes: low, middle and
//! high on an entropic line, and the three remainders by 3 on a modular one.

use std::sync::Arc;

use super::{Cell, Faults, Grid, GridModel, GridRule, Kind, marks, name, unless, values};
use crate::puzzle::drawing::{Mark, Paint, Stroke};

pub(super) static ENTROPIC: Kind = Kind {
    names: &["entropic", "entropic-line"],
    form: "CELLS",
    read: |words, _| {
        Ok(Arc::new(Classes { cells: words.path(2)?, size: words.size, is_modular: false }))
    },
};
pub(super) static MODULAR: Kind = Kind {
    names: &["modular", "modular-line"],
    form: "CELLS",
    read: |words, _| {
        Ok(Arc::new(Classes { cells: words.path(2)?, size: words.size, is_modular: true }))
    },
};

struct Classes {
    cells: Vec<Cell>,
    size: usize,
    is_modular: bool,
}

impl Classes {
    /// There are as many low values as high ones: a third of all, rounded to the nearest.
    fn class(&self, value: usize) -> usize {
        let third = (self.size + 1) / 3;
        match self.is_modular {
            true => value % 3,
            false => usize::from(value > third) + usize::from(value > self.size - third),
        }
    }
}

impl GridRule for Classes {
    fn post(&self, out: &mut GridModel) {
        let what = if self.is_modular { "remainder by 3" } else { "rank, of low, middle and high" };
        for (at, &a) in self.cells.iter().enumerate() {
            // The third cell on must repeat the class. That follows, but is worth telling a solver.
            for (&b, repeats) in self.cells[at + 1..].iter().zip([false, false, true]) {
                let verb = if repeats { "share their" } else { "differ in their" };
                out.because(format!("{} and {} on one line {verb} {what}", name(a), name(b)));
                out.relate([a, b], |a, b| (self.class(a) == self.class(b)) == repeats);
            }
        }
    }

    fn check(&self, grid: &Grid) -> Faults {
        let mixed = |cells: &[Cell]| {
            let mut classes: Vec<usize> =
                values(grid, cells).iter().map(|&value| self.class(value)).collect();
            classes.sort_unstable();
            unless(classes.windows(2).all(|pair| pair[0] != pair[1]), cells)
        };
        self.cells.windows(self.cells.len().min(3)).flat_map(mixed).collect()
    }

    fn check_unfinished(&self, grid: &Grid) -> Faults {
        let near = (1..3).flat_map(|apart| self.cells.iter().zip(self.cells.iter().skip(apart)));
        super::failing(grid, near.map(|(&a, &b)| [a, b]), |a, b| {
            a == 0 || b == 0 || self.class(a) != self.class(b)
        })
    }

    fn draw(&self) -> Vec<Mark> {
        let width = if self.is_modular { marks::THICK / 2.0 } else { marks::THICK };
        vec![
            Stroke { dashed: self.is_modular, ..marks::line(&self.cells, width, Paint::Orange) }
                .into(),
        ]
    }
}
