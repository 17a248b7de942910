//! A region-sum line: the borders of the boxes cut it into pieces that all have the same sum.
//! A line that comes back into a box starts a new piece there.

use std::sync::Arc;

use super::unfinished::{overlap, totals};
use super::{
    Cell, Context, Faults, Grid, GridModel, GridRule, Kind, Read, Words, marks, names, total,
    unless,
};
use crate::puzzle::drawing::{Mark, Paint};

pub(super) static REGION_SUM: Kind =
    Kind { names: &["region-sum", "region-sum-line"], form: "CELLS", read };

struct RegionSum {
    path: Vec<Cell>,
    pieces: Vec<Vec<Cell>>,
}

fn read(words: &mut Words, context: &Context) -> Read {
    let (path, region) = (words.path(2)?, &context.regions.of);
    let mut pieces: Vec<Vec<Cell>> =
        path.chunk_by(|&a, &b| region[a] == region[b]).map(Vec::from).collect();
    if pieces.len() > 1 && path.first() == path.last() {
        // A closed line starts and ends within one piece.
        let end = pieces.pop().unwrap_or_default();
        pieces[0].extend(end);
    }
    pieces.retain(|piece| region[piece[0]].is_some());
    for piece in &mut pieces {
        piece.sort_unstable();
        piece.dedup();
    }
    Ok(Arc::new(RegionSum { path, pieces }))
}

impl GridRule for RegionSum {
    fn post(&self, out: &mut GridModel) {
        out.because(format!("the line {} has the same sum in each box", names(&self.path)));
        out.equal_sums(&self.pieces);
    }

    fn check(&self, grid: &Grid) -> Faults {
        let unequal = |pair: &[Vec<Cell>]| {
            unless(total(grid, &pair[0]) == total(grid, &pair[1]), &pair.concat())
        };
        self.pieces.windows(2).flat_map(unequal).collect()
    }

    fn check_unfinished(&self, grid: &Grid) -> Faults {
        let sums: Vec<_> = self.pieces.iter().map(|piece| totals(grid, piece)).collect();
        unless(self.pieces.is_empty() || overlap(&sums), &self.pieces.concat())
    }

    fn draw(&self) -> Vec<Mark> {
        vec![marks::line(&self.path, marks::THICK, Paint::Blue).into()]
    }
}
