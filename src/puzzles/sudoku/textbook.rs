//! Sudoku as textbooks state it, with a variable for every value of every cell.

use ndarray::Array2;
use puzzlesat_encodings::{Lit, Model, Rule};

use super::Sudoku;
use crate::puzzle::{Budget, Puzzle, Result};

static CLUE: Rule = Rule::new("clue", "row {}, column {} holds its clue, the value {}");

/// The value v in row r and column c, all from 1, is variable ((r-1)N + (c-1))N + v.
pub fn model(sudoku: &Sudoku, budget: &Budget) -> Result<Model> {
    let size = sudoku.size();
    let mut model = sudoku.with_clues(Array2::zeros((size, size))).encode(budget)?;
    for ((row, column), value) in sudoku.filled() {
        let value = usize::from(value);
        let lit = Lit::positive((row * size + column) * size + value - 1);
        model.clause(CLUE.at([row + 1, column + 1, value]), [lit]);
    }
    Ok(model)
}
