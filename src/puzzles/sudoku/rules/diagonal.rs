//! Diagonals, as in Sudoku X: no value repeats on one.

use std::sync::Arc;

use super::{Cell, Faults, Grid, GridModel, GridRule, Kind, Read, marks, name, repeats};
use crate::puzzle::drawing::{Mark, Paint, Stroke};

pub(super) static BOTH: Kind =
    Kind { names: &["diagonals"], form: "", read: |words, _| read(&[false, true], words.size) };
pub(super) static RISING: Kind =
    Kind { names: &["diagonal+"], form: "", read: |words, _| read(&[true], words.size) };
pub(super) static FALLING: Kind =
    Kind { names: &["diagonal-"], form: "", read: |words, _| read(&[false], words.size) };

/// The cells of each diagonal, from left to right.
struct Diagonals(Vec<Vec<Cell>>);

fn read(are_rising: &[bool], size: usize) -> Read {
    let cells =
        |&rises: &bool| (0..size).map(|at| (if rises { size - 1 - at } else { at }, at)).collect();
    Ok(Arc::new(Diagonals(are_rising.iter().map(cells).collect())))
}

impl GridRule for Diagonals {
    fn post(&self, out: &mut GridModel) {
        for cells in &self.0 {
            out.because(format!("the diagonal from {} holds each value once", name(cells[0])))
                .distinct(cells);
        }
    }

    fn check(&self, grid: &Grid) -> Faults {
        self.0.iter().flat_map(|cells| repeats(grid, cells)).collect()
    }

    fn draw(&self) -> Vec<Mark> {
        let stroke = |cells: &Vec<Cell>| {
            let edge = cells.len() as f32;
            let left = if cells[0].0 == 0 { 0.0 } else { edge };
            Stroke::new([[0.0, left], [edge, edge - left]], marks::THIN, Paint::Blue).into()
        };
        self.0.iter().map(stroke).collect()
    }
}
