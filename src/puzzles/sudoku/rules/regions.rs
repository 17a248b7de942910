//! Irregular regions, as in Jigsaw Sudoku: each holds every value once, in place of the boxes.

use std::collections::HashMap;

use ndarray::Array2;

use super::{Cell, Faults, Grid, GridModel, GridRule, Kind, Words, marks, name, repeats};
use crate::input::shown;
use crate::puzzle::drawing::{Mark, Outline};
use crate::puzzle::{Error, Result};
use crate::puzzles::sudoku::Sudoku;

pub(super) static REGIONS: Kind = Kind {
    names: &["regions"],
    form: "ROWS",
    // They are read first, since other rules depend on them.
    read: |words, context| {
        words.rest();
        Ok(context.regions.clone())
    },
};

/// The label of a cell that lies in no region.
const NONE: &str = ".";

pub(super) struct Regions {
    /// The cells of each region, in reading order.
    pub cells: Vec<Vec<Cell>>,
    /// The region of each cell.
    pub of: Array2<Option<usize>>,
}

impl Regions {
    pub fn of_boxes(sudoku: &Sudoku) -> Regions {
        Regions::new(Array2::from_shape_fn(sudoku.clues.dim(), |(row, column)| {
            Some(sudoku.box_of(row, column))
        }))
    }

    fn new(of: Array2<Option<usize>>) -> Regions {
        let mut cells = vec![Vec::new(); of.iter().flatten().max().map_or(0, |last| last + 1)];
        for (cell, region) in of.indexed_iter() {
            region.iter().for_each(|&region| cells[region].push(cell));
        }
        Regions { cells, of }
    }

    /// A label for each cell: a word each, or else a character each.
    pub fn read(words: &mut Words) -> Result<Regions> {
        let (size, mut labels) = (words.size, words.rest());
        if labels.len() != size * size {
            let characters = labels.iter().flat_map(|&word| word.split_inclusive(|_| true));
            labels = characters.take(size * size + size).collect();
        }
        if labels.len() != size * size {
            return Err(Error::input(format!("it needs {size} rows of {size} letters or numbers")));
        }
        let mut numbers = HashMap::new();
        let regions = Regions::new(Array2::from_shape_fn((size, size), |(row, column)| {
            let (label, next) = (labels[row * size + column], numbers.len());
            (label != NONE).then(|| *numbers.entry(label).or_insert(next))
        }));
        match regions.cells.iter().find(|cells| cells.len() != size) {
            Some(cells) => Err(Error::input(format!(
                "region {}, which starts at {}, has {} cells and not {size}",
                shown(labels[cells[0].0 * size + cells[0].1]),
                name(cells[0]),
                cells.len()
            ))),
            None => Ok(regions),
        }
    }
}

impl GridRule for Regions {
    fn post(&self, out: &mut GridModel) {
        for cells in &self.cells {
            out.because(format!("the region of {} holds each value once", name(cells[0])))
                .distinct(cells);
        }
    }

    fn check(&self, grid: &Grid) -> Faults {
        self.cells.iter().flat_map(|cells| repeats(grid, cells)).collect()
    }

    fn draw(&self) -> Vec<Mark> {
        let wall =
            |cells: &Vec<Cell>| Outline::wall(cells.iter().map(|&cell| marks::square(cell))).into();
        self.cells.iter().map(wall).collect()
    }
}
