//! A thermometer: values rise from its bulb. On a slow one they may also stay the same.

use std::sync::Arc;

use super::{Cell, Faults, Grid, GridModel, GridRule, Kind, failing, marks, name, steps};
use crate::puzzle::drawing::{Mark, Paint};

pub(super) static THERMO: Kind = Kind {
    names: &["thermo", "thermometer"],
    form: "BULB CELLS",
    read: |words, _| Ok(Arc::new(Thermo { cells: words.cells(2)?, is_slow: false })),
};
pub(super) static SLOW_THERMO: Kind = Kind {
    names: &["slow-thermo", "slow-thermometer"],
    form: "BULB CELLS",
    read: |words, _| Ok(Arc::new(Thermo { cells: words.path(2)?, is_slow: true })),
};

struct Thermo {
    cells: Vec<Cell>,
    is_slow: bool,
}

impl GridRule for Thermo {
    fn post(&self, out: &mut GridModel) {
        let (verb, rise) = if self.is_slow { ("does not fall", 0) } else { ("rises", 1) };
        for [a, b] in steps(&self.cells) {
            out.because(format!("the thermometer {verb} from {} to {}", name(a), name(b)));
            out.relate([a, b], |a, b| a + rise <= b);
        }
    }

    fn check(&self, grid: &Grid) -> Faults {
        failing(grid, steps(&self.cells), |a, b| a < b || (self.is_slow && a == b))
    }

    fn check_unfinished(&self, grid: &Grid) -> Faults {
        let rise = usize::from(!self.is_slow);
        let held: Vec<(usize, Cell)> =
            self.cells.iter().copied().enumerate().filter(|&(_, cell)| grid[cell] != 0).collect();
        // Each step must rise, also over empty cells and out to both ends.
        let too_close = held.windows(2).flat_map(|pair| {
            let [(from, low), (to, high)] = [pair[0], pair[1]];
            failing(grid, [[low, high]], |a, b| a + rise * (to - from) <= b)
        });
        let faults: Faults = too_close.collect();
        if !faults.is_empty() {
            return faults;
        }
        let has_room = |&(at, cell): &(usize, Cell)| {
            let value = usize::from(grid[cell]);
            value > rise * at && value + rise * (self.cells.len() - 1 - at) <= grid.nrows()
        };
        held.iter().filter(|place| !has_room(place)).map(|&(_, cell)| vec![cell]).collect()
    }

    fn draw(&self) -> Vec<Mark> {
        let paint = if self.is_slow { Paint::Blue } else { Paint::Grey };
        // A line of no length is a disc that lies under the grid, like the tube.
        let bulb = marks::line(&[self.cells[0]; 2], marks::CIRCLE, paint);
        vec![marks::line(&self.cells, 0.3, paint).into(), bulb.into()]
    }
}
