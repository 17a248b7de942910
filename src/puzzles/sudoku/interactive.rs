//! Sudoku on the page: a player's entries, and editing the clues.

use ndarray::Array2;

use super::Sudoku;
use super::draw::shade;
use crate::present::interactive::{Advice, Field, Interactive, Look, Move, Moves, Panel, Position};
use crate::puzzle::drawing::{Mark, Role};
use crate::puzzle::{Error, Options, Puzzle, Result};

const CLASSIC: &str = "53..7....\n6..195...\n.98....6.\n8...6...3\n4..8.3..1\n7...2...6\n.6....28.\n...419..5\n....8..79";
const CLASH: &str = "531.7....\n6..195...\n.98....6.\n8...6...3\n4..8.3..1\n7...2...6\n.6....28.\n...419..5\n....8..79";
const EMPTY: &str = ".........\n.........\n.........\n.........\n.........\n.........\n.........\n.........\n.........";
const VARIANT: &str = "..3...\n.5.1.3\n2.....\n.6.2.1\n3...45\n......\ncage 7 r1c1 r1c2 r2c1\nthermo r3c3 r3c4 r3c5\narrow r6c1 r6c2 r5c3\ndifference r1c5 r1c6\nratio r6c5 r6c6";

pub(super) const PANEL: Panel = Panel {
    title: "Sudoku",
    modes: &["solve", "play", "search", "sat", "compare"],
    searches: &[
        "mrv",
        "backtracking",
        "forward-checking",
        "arc-consistency",
        "min-conflicts",
        "exact-cover",
    ],
    moves: Moves::Values,
    most_rows: (16, "rows of a Sudoku"),
    fields: &[Field("grid", "Grid", Look::Usual)],
    // Rules are written under the grid.
    hidden: &["rule"],
    examples: &[
        ("Classic", &[("grid", CLASSIC)]),
        ("Empty grid", &[("grid", EMPTY)]),
        ("Small", &[("grid", "1...\n..1.\n.2..\n...4")]),
        ("Many solutions", &[("grid", "12..\n....\n....\n....")]),
        ("Variant", &[("grid", VARIANT)]),
        ("Clash", &[("grid", CLASH)]),
    ],
    ..Panel::PLAIN
};

impl Interactive for Sudoku {
    fn position(&self, moves: &[Move], with_candidates: bool) -> Result<Position> {
        let grid = self.entered(moves)?;
        let (mut drawing, mut faults) = (self.draw(Some(&grid)), Vec::new());
        self.for_each_repeat(&grid, |cells, _| {
            let [one, other] =
                cells.map(|(row, column)| format!("row {}, column {}", row + 1, column + 1));
            faults.push(format!(
                "{} stands in both {one} and {other}",
                self.alphabet.symbol(grid[cells[0]])
            ));
            drawing.marks.extend(cells.map(|cell| shade(cell, Role::Conflict)));
        });
        self.rules.for_each_fault_so_far(&grid, |rule, cells| {
            faults.push(self.breach(&grid, rule, cells));
            drawing.marks.extend(cells.iter().map(|&cell| shade(cell, Role::Conflict)));
        });
        faults.dedup();
        let placed = grid.iter().filter(|&&value| value != 0).count();
        if placed == grid.len() && faults.is_empty() {
            faults = self.check(&grid);
        }
        if with_candidates {
            drawing.marks.extend(self.pencil_marks(&grid));
        }
        let symbols = (1..=self.size() as u16).map(|value| self.alphabet.symbol(value)).collect();
        Ok(Position { drawing, placed, needed: grid.len(), faults, counts: [].into(), symbols })
    }

    fn advice(&self, moves: &[Move], hint: Option<usize>, options: &Options) -> Result<Advice> {
        Advice::by_hints(self, &self.entered(moves)?, hint, options)
    }

    fn edited(&self, text: &str, moves: &[Move]) -> Result<String> {
        self.text_with_clues(text, &self.overwritten(moves)?)
    }
}

impl Sudoku {
    /// In each empty cell, the values that its row, its column and its box have yet to use.
    fn pencil_marks(&self, grid: &Array2<u16>) -> Vec<Mark> {
        let mut regions =
            Array2::from_shape_fn(grid.dim(), |(row, column)| self.box_of(row, column));
        // Irregular regions are the walls of the board's picture.
        for (number, mark) in (self.size()..).zip(self.draw(None).marks) {
            if let Mark::Outline(wall) = mark
                && !wall.is_cage
            {
                wall.cells.iter().for_each(|&[x, y]| regions[(y as usize, x as usize)] = number);
            }
        }
        let mut marks = Vec::new();
        for (cell, _) in grid.indexed_iter().filter(|cell| *cell.1 == 0) {
            let sees = |other: (usize, usize)| {
                other.0 == cell.0 || other.1 == cell.1 || regions[other] == regions[cell]
            };
            let used: Vec<u16> =
                grid.indexed_iter().filter(|other| sees(other.0)).map(|other| *other.1).collect();
            let left = (1..=self.size() as u16).filter(|value| !used.contains(value));
            marks.extend(left.map(|value| self.pencil_mark(cell, value, Role::Given)));
        }
        marks
    }

    /// The clues, with the moves made over them.
    fn overwritten(&self, moves: &[Move]) -> Result<Array2<u16>> {
        let mut grid = self.clues.clone();
        for made in moves {
            if usize::from(made.value) > self.size() {
                return Err(Error::input(format!(
                    "{} is not between 1 and {}",
                    made.value,
                    self.size()
                )));
            }
            grid[made.square] = made.value;
        }
        Ok(grid)
    }

    /// The clues, with the moves made in the other cells.
    fn entered(&self, moves: &[Move]) -> Result<Array2<u16>> {
        let mut grid = self.overwritten(moves)?;
        self.filled().for_each(|(cell, clue)| grid[cell] = clue);
        Ok(grid)
    }
}
