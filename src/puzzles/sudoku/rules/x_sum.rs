//! An X-sum: the sum of the first X values of a line, where X is the first of them.

use std::sync::Arc;

use puzzlesat_encodings::Lit;

use super::outside::{FORM, Outside};
use super::unfinished::totals;
use super::{Faults, Grid, GridModel, GridRule, Kind, total, unless};
use crate::puzzle::drawing::Mark;

pub(super) static X_SUM: Kind = Kind {
    names: &["x-sum", "x-sums"],
    form: FORM,
    read: |words, _| Ok(Arc::new(XSum(Outside::read(words)?))),
};

struct XSum(Outside);

impl GridRule for XSum {
    fn post(&self, out: &mut GridModel) {
        let (cells, sum) = (self.0.cells(), self.0.number);
        out.because(format!("the X-sum of {} is {sum}", self.0.line()));
        let first = out.int(cells[0]);
        let lengths: Vec<[Lit; 1]> =
            (1..=cells.len()).map(|length| [out.is(first, length)]).collect();
        let inside: Vec<Lit> =
            out.any_before("ended", &lengths).into_iter().map(|ended| !ended).collect();
        out.combination(&cells, &inside, first, sum);
    }

    fn check(&self, grid: &Grid) -> Faults {
        let cells = self.0.cells();
        let counted = &cells[..grid[cells[0]].into()];
        unless(total(grid, counted) == self.0.number, counted)
    }

    fn check_unfinished(&self, grid: &Grid) -> Faults {
        let cells = self.0.cells();
        let counted = &cells[..grid[cells[0]].into()];
        unless(counted.is_empty() || totals(grid, counted).contains(&self.0.number), counted)
    }

    fn draw(&self) -> Vec<Mark> {
        vec![self.0.draw_framed(false)]
    }
}
