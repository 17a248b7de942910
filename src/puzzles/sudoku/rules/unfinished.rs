//! What can be said of a grid that still has empty cells, which hold 0.

use std::ops::RangeInclusive;

use super::{Cell, Grid, total};

/// Those of these cells that hold a value.
pub(super) fn filled(grid: &Grid, cells: &[Cell]) -> Vec<Cell> {
    cells.iter().copied().filter(|&cell| grid[cell] != 0).collect()
}

/// The least and the most that these cells may yet add up to.
pub(super) fn totals(grid: &Grid, cells: &[Cell]) -> RangeInclusive<usize> {
    let (so_far, empty) = (total(grid, cells), cells.len() - filled(grid, cells).len());
    so_far + empty..=so_far + empty * grid.nrows()
}

/// Whether some number lies in all of these ranges.
pub(super) fn overlap(ranges: &[RangeInclusive<usize>]) -> bool {
    ranges.iter().map(|range| range.start()).max() <= ranges.iter().map(|range| range.end()).min()
}
