//! Indexers: a cell's value says where, in its house, its own position stands as a value.
//!
//! A column indexer in column 5 that holds 7 puts the 5 of its row in column 7, as in 1-5-9 Sudoku.
//! A row indexer does the same down its column, and a box indexer within its box.

use std::sync::Arc;

use super::unfinished::filled;
use super::{
    Cell, Context, Faults, Grid, GridModel, GridRule, Kind, Read, Regions, Words, marks, name,
    unless,
};
use crate::puzzle::Error;
use crate::puzzle::drawing::Mark;

pub(super) static ROW: Kind = Kind {
    names: &["row-indexer"],
    form: "CELLS",
    read: |words, context| read(House::Column, words, context),
};
pub(super) static COLUMN: Kind = Kind {
    names: &["column-indexer"],
    form: "CELLS",
    read: |words, context| read(House::Row, words, context),
};
pub(super) static BOX: Kind = Kind {
    names: &["box-indexer"],
    form: "CELLS",
    read: |words, context| read(House::Box, words, context),
};

/// Where an indexer points into.
#[derive(Clone, Copy, PartialEq)]
enum House {
    Row,
    Column,
    Box,
}

struct Indexer {
    cells: Vec<Cell>,
    house: House,
    regions: Arc<Regions>,
}

fn read(house: House, words: &mut Words, context: &Context) -> Read {
    let (cells, regions) = (words.cells(1)?, context.regions.clone());
    match cells.iter().find(|&&cell| house == House::Box && regions.of[cell].is_none()) {
        Some(&cell) => Err(Error::input(format!("{} lies in no region", name(cell)))),
        None => Ok(Arc::new(Indexer { cells, house, regions })),
    }
}

impl Indexer {
    /// The cells of an indexer's house, and its own position among them, from 1.
    fn house_of(&self, cell: Cell) -> (Vec<Cell>, usize) {
        let line = 0..self.regions.of.nrows();
        let cells: Vec<Cell> = match (self.house, self.regions.of[cell]) {
            (House::Box, Some(region)) => self.regions.cells[region].clone(),
            (House::Column, _) => line.map(|row| (row, cell.1)).collect(),
            _ => line.map(|column| (cell.0, column)).collect(),
        };
        let position = cells.partition_point(|&other| other <= cell);
        (cells, position)
    }
}

impl GridRule for Indexer {
    fn post(&self, out: &mut GridModel) {
        let word = ["row", "column", "box"][self.house as usize];
        for &cell in &self.cells {
            let ((house, position), own) = (self.house_of(cell), out.int(cell));
            out.because(format!("{} says where the {position} of its {word} stands", name(cell)));
            for (value, place) in (1..).zip(out.places(&house, position)) {
                out.define_any(place, &[out.is(own, value)]);
            }
        }
    }

    fn check(&self, grid: &Grid) -> Faults {
        let misled = |&cell: &Cell| {
            let (house, position) = self.house_of(cell);
            let target = house[usize::from(grid[cell]) - 1];
            unless(usize::from(grid[target]) == position, &[cell, target])
        };
        self.cells.iter().flat_map(misled).collect()
    }

    fn check_unfinished(&self, grid: &Grid) -> Faults {
        let misled = |&cell: &Cell| {
            let (house, position) = self.house_of(cell);
            let target = house[usize::from(grid[cell]) - 1];
            unless([0, position].contains(&grid[target].into()), &[cell, target])
        };
        filled(grid, &self.cells).iter().flat_map(misled).collect()
    }

    fn draw(&self) -> Vec<Mark> {
        marks::tint(&self.cells, 2 + self.house as usize)
    }
}
