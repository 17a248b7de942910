//! A palindrome: a line that reads the same from both ends.

use std::sync::Arc;

use super::{Cell, Faults, Grid, GridModel, GridRule, Kind, marks, name, unless, values};
use crate::puzzle::drawing::{Mark, Paint};

pub(super) static PALINDROME: Kind = Kind {
    names: &["palindrome"],
    form: "CELLS",
    read: |words, _| Ok(Arc::new(Palindrome(words.path(2)?))),
};

struct Palindrome(Vec<Cell>);

impl GridRule for Palindrome {
    fn post(&self, out: &mut GridModel) {
        for (&a, &b) in self.0.iter().zip(self.0.iter().rev()).take(self.0.len() / 2) {
            out.because(format!("{} and {} mirror each other on a palindrome", name(a), name(b)));
            out.relate([a, b], |a, b| a == b);
        }
    }

    fn check(&self, grid: &Grid) -> Faults {
        let held = values(grid, &self.0);
        unless(held.iter().eq(held.iter().rev()), &self.0)
    }

    fn check_unfinished(&self, grid: &Grid) -> Faults {
        let mirrored = self.0.iter().zip(self.0.iter().rev()).take(self.0.len() / 2);
        super::failing(grid, mirrored.map(|(&a, &b)| [a, b]), |a, b| a == b || a == 0 || b == 0)
    }

    fn draw(&self) -> Vec<Mark> {
        vec![marks::line(&self.0, marks::THICK, Paint::Grey).into()]
    }
}
