//! Minimum and maximum cells: less, or greater, than each neighbour that is not one itself.

use std::cmp::Ordering;
use std::sync::Arc;

use super::{
    Cell, Context, Faults, Grid, GridModel, GridRule, Kind, Read, Words, failing, marks, moved,
    name,
};
use crate::puzzle::drawing::{Mark, Paint, Stroke};

pub(super) static MINIMUM: Kind = Kind {
    names: &["minimum"],
    form: "CELLS",
    read: |words, context| read(words, context, "minimum", Ordering::Less),
};
pub(super) static MAXIMUM: Kind = Kind {
    names: &["maximum"],
    form: "CELLS",
    read: |words, context| read(words, context, "maximum", Ordering::Greater),
};

struct Extreme {
    cells: Vec<Cell>,
    /// Each of the cells with each of its plain neighbours.
    pairs: Vec<[Cell; 2]>,
    order: Ordering,
}

fn read(words: &mut Words, context: &Context, kind: &'static str, order: Ordering) -> Read {
    let cells = words.cells(1)?;
    let around = |&cell: &Cell| {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .map(|step| Some([cell, moved(cell, step, context.size)?]))
    };
    let pairs = cells.iter().flat_map(around).flatten();
    let pairs = pairs.filter(|pair| !context.marked.contains(&(kind, pair[1]))).collect();
    Ok(Arc::new(Extreme { cells, pairs, order }))
}

impl GridRule for Extreme {
    fn post(&self, out: &mut GridModel) {
        let word = if self.order.is_lt() { "less" } else { "greater" };
        for &[cell, neighbour] in &self.pairs {
            out.because(format!("{} is {word} than its neighbour {}", name(cell), name(neighbour)));
            out.relate([cell, neighbour], |a, b| a.cmp(&b) == self.order);
        }
    }

    fn check(&self, grid: &Grid) -> Faults {
        failing(
            grid,
            self.pairs.iter().copied(),
            |a, b| if self.order.is_lt() { a < b } else { a > b },
        )
    }

    /// Tinted cells, with a chevron at each edge that points at the smaller value.
    fn draw(&self) -> Vec<Mark> {
        let (tip, base) = if self.order.is_lt() { (0.34, 0.44) } else { (0.44, 0.34) };
        let chevron = |&[cell, neighbour]: &[Cell; 2]| {
            let ([x, y], to) = (marks::centre(cell), marks::centre(neighbour));
            let (right, down) = (to[0] - x, to[1] - y);
            let spot = |(along, across): (f32, f32)| {
                [x + along * right + across * down, y + along * down + across * right]
            };
            Stroke::new([(base, -0.12), (tip, 0.0), (base, 0.12)].map(spot), 0.035, Paint::Black)
                .into()
        };
        let tint = marks::tint(&self.cells, usize::from(self.order.is_gt()));
        tint.into_iter().chain(self.pairs.iter().map(chevron)).collect()
    }
}
