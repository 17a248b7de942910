//! A Sudoku as a drawing.

use std::collections::HashSet;

use ndarray::Array2;

use super::Sudoku;
use crate::puzzle::drawing::{Board, Drawing, Mark, Role};

impl Sudoku {
    /// The grid with its rules, and with the givens at the positions in `blamed` shown as a clash.
    pub(super) fn picture(&self, grid: &Array2<u16>, blamed: &[usize]) -> Drawing {
        let clues: Vec<_> = self.filled().collect();
        let blamed_cells: HashSet<_> =
            blamed.iter().filter_map(|&at| Some(clues.get(at)?.0)).collect();
        let blamed_rules = blamed.iter().filter_map(|at| at.checked_sub(clues.len())).collect();
        let mut drawing = self.board();
        drawing.marks = self.rules.draw(self.size(), &blamed_rules);
        // A value hides the pencil marks of its cell.
        drawing.marks.retain(|mark| match *mark {
            Mark::Candidate { at: [x, y], .. } => grid.get((y as usize, x as usize)) == Some(&0),
            _ => true,
        });
        for (cell, &value) in grid.indexed_iter().filter(|cell| *cell.1 != 0) {
            let role = match self.clues.get(cell) == Some(&value) {
                true if blamed_cells.contains(&cell) => Role::Conflict,
                true => Role::Given,
                false => Role::Found,
            };
            drawing.marks.push(self.mark(cell, value, role));
        }
        let shaded = blamed.iter().filter_map(|&at| clues.get(at));
        drawing.marks.extend(shaded.map(|clue| shade(clue.0, Role::Conflict)));
        drawing
    }

    /// What text can show of a picture: its values, and the walls of its boxes or regions.
    pub(super) fn for_text(mut drawing: Drawing) -> Drawing {
        drawing.marks.retain(|mark| match mark {
            Mark::Outline(outline) => !outline.is_cage,
            _ => matches!(mark, Mark::Text { .. }),
        });
        drawing
    }

    fn board(&self) -> Drawing {
        let size = self.size() as u32;
        let (rows, columns) = match self.rules.has_regions() {
            true => (0, 0),
            false => (self.box_rows as u32, self.box_columns as u32),
        };
        Drawing::new(size, size, Board::Boxes { rows, columns })
    }

    pub(crate) fn mark(&self, (row, column): (usize, usize), value: u16, role: Role) -> Mark {
        let text = self.alphabet.symbol(value).into();
        Mark::Text { at: [column as u32, row as u32], text, role }
    }

    /// A value from 1, written small.
    pub(crate) fn pencil_mark(
        &self,
        (row, column): (usize, usize),
        value: u16,
        role: Role,
    ) -> Mark {
        let text = self.alphabet.symbol(value).into();
        Mark::Candidate { at: [column as u32, row as u32], index: value - 1, text, role }
    }
}

pub(super) fn shade((row, column): (usize, usize), role: Role) -> Mark {
    Mark::Shade { at: [column as u32, row as u32], role }
}
