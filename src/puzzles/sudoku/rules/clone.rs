//! A clone: two areas hold the same values, cell for cell.

use std::sync::Arc;

use super::{
    Cell, Context, Faults, Grid, GridModel, GridRule, Kind, Read, Words, failing, marks, name,
};
use crate::puzzle::Error;
use crate::puzzle::drawing::Mark;

pub(super) static CLONE: Kind = Kind { names: &["clone"], form: "CELLS = CELLS", read };

struct Clones {
    areas: [Vec<Cell>; 2],
    colour: usize,
}

/// Without the `=`, the second half of the cells copies the first.
fn read(words: &mut Words, context: &Context) -> Read {
    let areas = match words.before_equals() {
        Some(mut first) => [first.cells(1)?, words.cells(1)?],
        None => {
            let mut cells = words.path(2)?;
            let second = cells.split_off(cells.len() / 2);
            [cells, second]
        }
    };
    if areas[0].len() != areas[1].len() {
        return Err(Error::input("both areas need the same number of cells"));
    }
    Ok(Arc::new(Clones { areas, colour: context.position }))
}

impl Clones {
    fn pairs(&self) -> impl Iterator<Item = [Cell; 2]> {
        self.areas[0].iter().zip(&self.areas[1]).map(|(&a, &b)| [a, b])
    }
}

impl GridRule for Clones {
    fn post(&self, out: &mut GridModel) {
        for [a, b] in self.pairs() {
            out.because(format!("{} equals its clone {}", name(a), name(b)))
                .relate([a, b], |a, b| a == b);
        }
    }

    fn check(&self, grid: &Grid) -> Faults {
        failing(grid, self.pairs(), |a, b| a == b)
    }

    fn draw(&self) -> Vec<Mark> {
        marks::tint(&self.areas.concat(), self.colour)
    }
}
