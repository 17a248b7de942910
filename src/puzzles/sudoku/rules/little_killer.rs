//! A little killer: the sum of a diagonal, written outside the grid. Values may repeat on it.

use std::sync::Arc;

use super::outside::Outside;
use super::unfinished::totals;
use super::{Faults, Grid, GridModel, GridRule, Kind, Words, marks, names, total, unless};
use crate::puzzle::drawing::{Badge, Mark, Paint, Stroke};
use crate::puzzle::{Error, Result};

/// Down or up, then left or right.
const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("dr", (1, 1)), ("ul", (-1, -1)), ("dl", (1, -1)), ("ur", (-1, 1))];

pub(super) static LITTLE_KILLER: Kind = Kind {
    names: &["little-killer", "little-killer-sum"],
    form: "SUM CELLS",
    read: |words, _| Ok(Arc::new(LittleKiller(clue(words)?))),
};

struct LittleKiller(Outside);

/// The cells of the diagonal, from the clue on; or the clue's place and a direction, as `r0c4 DL`.
pub(super) fn clue(words: &mut Words) -> Result<Outside> {
    let (number, size) = (words.number()?, words.size);
    let clue = match words.take(|word| DIRECTIONS.into_iter().find(|known| known.0 == word)) {
        Some((_, step)) => {
            words.outside().and_then(|place| Outside::new(number, place, step, size))
        }
        None => {
            let cells = words.cells(1)?;
            let clues = DIRECTIONS.map(|(_, step)| Outside { number, first: cells[0], step, size });
            let starts_at_edge = |clue: &Outside| {
                super::moved(clue.first, (-clue.step.0, -clue.step.1), size).is_none()
            };
            clues.into_iter().find(|clue| starts_at_edge(clue) && clue.cells() == cells)
        }
    };
    clue.ok_or_else(|| Error::input("it needs a whole diagonal, from edge to edge"))
}

impl GridRule for LittleKiller {
    fn post(&self, out: &mut GridModel) {
        let (cells, sum) = (self.0.cells(), self.0.number);
        out.because(format!("the diagonal {} adds up to {sum}", names(&cells)));
        out.require(out.sum(&cells).equals(sum as i64));
    }

    fn check(&self, grid: &Grid) -> Faults {
        let cells = self.0.cells();
        unless(total(grid, &cells) == self.0.number, &cells)
    }

    fn check_unfinished(&self, grid: &Grid) -> Faults {
        let cells = self.0.cells();
        unless(totals(grid, &cells).contains(&self.0.number), &cells)
    }

    fn draw(&self) -> Vec<Mark> {
        let arrow =
            Stroke::new([self.0.spot(0.82), self.0.spot(0.58)], 0.7 * marks::THIN, Paint::Black);
        let number = Badge::text(self.0.spot(1.08), 0.42, self.0.number.to_string());
        vec![Stroke { arrow: true, ..arrow }.into(), number.into()]
    }
}
