//! A zipper line: each two cells that lie equally far from its middle have the same sum. A cell in
//! the very middle holds that sum.

use std::sync::Arc;

use super::unfinished::{overlap, totals};
use super::{Cell, Faults, Grid, GridModel, GridRule, Kind, marks, names, unless, values};
use crate::puzzle::drawing::{Mark, Paint, Stroke};

pub(super) static ZIPPER: Kind = Kind {
    names: &["zipper", "zipper-line"],
    form: "CELLS",
    read: |words, _| Ok(Arc::new(Zipper(words.path(2)?))),
};

struct Zipper(Vec<Cell>);

impl GridRule for Zipper {
    fn post(&self, out: &mut GridModel) {
        let (cells, half) = (&self.0, self.0.len() / 2);
        let mut groups: Vec<_> =
            (0..half).map(|at| vec![cells[at], cells[cells.len() - 1 - at]]).collect();
        groups.extend((cells.len() % 2 == 1).then(|| vec![cells[half]]));
        out.because(format!("the zipper line {} has equal sums around its middle", names(cells)));
        out.equal_sums(&groups);
    }

    fn check(&self, grid: &Grid) -> Faults {
        let (held, last) = (values(grid, &self.0), self.0.len() - 1);
        let sum = |at: usize| if 2 * at == last { held[at] } else { held[at] + held[last - at] };
        unless((0..=last).all(|at| sum(at) == sum(0)), &self.0)
    }

    fn check_unfinished(&self, grid: &Grid) -> Faults {
        let last = self.0.len() - 1;
        let sum = |at: usize| match 2 * at == last {
            true => totals(grid, &[self.0[at]]),
            false => totals(grid, &[self.0[at], self.0[last - at]]),
        };
        unless(overlap(&(0..=last / 2).map(sum).collect::<Vec<_>>()), &self.0)
    }

    fn draw(&self) -> Vec<Mark> {
        let middle = marks::middle(&self.0[(self.0.len() - 1) / 2..=self.0.len() / 2]);
        let knot = Stroke::new([middle; 2], 0.55, Paint::Purple);
        vec![marks::line(&self.0, marks::THICK, Paint::Purple).into(), knot.into()]
    }
}
