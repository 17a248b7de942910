//! Marks between two cells: Kropki's white and black dots, and the letters of XV.

use std::sync::Arc;

use super::{Cell, Faults, Grid, GridModel, GridRule, Kind, Read, Words, failing, marks, name};
use crate::puzzle::Error;
use crate::puzzle::drawing::{Badge, Mark, Paint};

pub(super) static DIFFERENCE: Kind = Kind {
    names: &["difference"],
    form: "[NUMBER] CELL CELL",
    read: |words, _| read(Relation::Difference(words.optional_number().unwrap_or(1)), words),
};
pub(super) static RATIO: Kind = Kind {
    names: &["ratio"],
    form: "[NUMBER] CELL CELL",
    read: |words, _| read(Relation::Ratio(words.optional_number().unwrap_or(2)), words),
};
pub(super) static XV: Kind = Kind {
    names: &["xv"],
    form: "X|V CELL CELL",
    read: |words, _| {
        let letter =
            words.take(|word| [("x", 10), ("v", 5)].into_iter().find(|known| known.0 == word));
        let sum = letter.map(|letter| letter.1).or_else(|| words.optional_number());
        read(Relation::Sum(sum.ok_or_else(|| Error::input("its letter is missing"))?), words)
    },
};

/// What a mark says of two values.
#[derive(Clone, Copy)]
pub(super) enum Relation {
    Difference(usize),
    Ratio(usize),
    Sum(usize),
}

impl Relation {
    pub fn holds(self, a: usize, b: usize) -> bool {
        match self {
            Relation::Difference(difference) => a.abs_diff(b) == difference,
            Relation::Ratio(ratio) => a.min(b).saturating_mul(ratio) == a.max(b),
            Relation::Sum(sum) => a + b == sum,
        }
    }

    /// What two cells do, such as `differ by 1`.
    pub fn verb(self) -> String {
        match self {
            Relation::Difference(difference) => format!("differ by {difference}"),
            Relation::Ratio(ratio) => format!("stand in the ratio 1:{ratio}"),
            Relation::Sum(sum) => format!("add up to {sum}"),
        }
    }
}

struct Dot {
    relation: Relation,
    cells: [Cell; 2],
}

fn read(relation: Relation, words: &mut Words) -> Read {
    let cells = words.cells(2)?.try_into().map_err(|_| Error::input("it joins only two cells"))?;
    Ok(Arc::new(Dot { relation, cells }))
}

impl GridRule for Dot {
    fn post(&self, out: &mut GridModel) {
        let [a, b] = self.cells.map(name);
        out.because(format!("{a} and {b} {}", self.relation.verb()));
        out.relate(self.cells, |a, b| self.relation.holds(a, b));
    }

    fn check(&self, grid: &Grid) -> Faults {
        failing(grid, [self.cells], |a, b| self.relation.holds(a, b))
    }

    fn draw(&self) -> Vec<Mark> {
        let (paint, text) = match self.relation {
            Relation::Difference(1) => (Paint::White, String::new()),
            Relation::Ratio(2) => (Paint::Black, String::new()),
            Relation::Difference(number) => (Paint::White, number.to_string()),
            Relation::Ratio(number) => (Paint::Black, number.to_string()),
            Relation::Sum(10) => (Paint::White, "X".to_owned()),
            Relation::Sum(5) => (Paint::White, "V".to_owned()),
            Relation::Sum(sum) => (Paint::White, format!("+{sum}")),
        };
        let (at, [a, b]) = (marks::middle(&self.cells), self.cells);
        let badge = match self.relation {
            Relation::Sum(_) => Badge::text(at, 0.36, text),
            _ if text.is_empty() => Badge::circle(at, 0.24, paint),
            _ => Badge { text, ..Badge::circle(at, 0.36, paint) },
        };
        let are_apart = a.0.abs_diff(b.0) + a.1.abs_diff(b.1) > 1;
        let tie = are_apart.then(|| marks::line(&self.cells, marks::THIN, Paint::Grey).into());
        tie.into_iter().chain([badge.into()]).collect()
    }
}
