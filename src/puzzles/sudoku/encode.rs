//! The model of Sudoku.
//!
//! A variable says that a blank cell holds one of its candidates. Each blank is a decision, and each
//! value that a unit lacks stands exactly once in it. A variant's rules add their own constraints
//! after these, so the variables of the cells keep their numbers.

use ndarray::Array2;
use puzzlesat_encodings::{Choice, Int, Lit, Model, Rule};

use super::{Candidates, Digits, Sudoku};
use crate::puzzle::{Budget, Result};

pub const BLOCK: &str = "cell";

static CELL: Rule = Rule::new("cell", "row {}, column {} holds exactly one value");
static UNITS: [Rule; 3] = [
    Rule::new("row", "row {} holds the value {} exactly once"),
    Rule::new("column", "column {} holds the value {} exactly once"),
    Rule::new("box", "box {} holds the value {} exactly once"),
];
static CLUES: Rule = Rule::new("clues", "no two clues of a row, column or box are equal");

pub fn model(sudoku: &Sudoku, budget: &Budget) -> Result<Model> {
    Candidates::new(sudoku).model(budget)
}

/// The cell, and the value from 1, that a variable stands for. A rule's own variables have none.
pub fn placement(choice: Choice) -> Option<((usize, usize), u16)> {
    match *choice.index() {
        [row, column, value] if choice.name() == BLOCK => Some(((row, column), value as u16 + 1)),
        _ => None,
    }
}

impl Candidates<'_> {
    /// The model of what is still open. A deduced cell keeps one variable, so that it is decoded.
    pub fn model(&self, budget: &Budget) -> Result<Model> {
        let size = self.size();
        let variables: usize = self.open.iter().map(|digits| digits.len()).sum();
        let typical = (variables / self.open_cells().max(1)) as u64;
        let clauses = 4 * self.open_cells() as u64 * budget.amo().clauses(typical);
        budget.admit(
            variables as u64,
            clauses,
            match self.sudoku.is_plain() {
                true => "`solve` without ‹whole› splits sparse grids, and ‹amo auto› is compact",
                false => "a variant is always one formula, so give more clues or a smaller grid",
            },
        )?;

        let blanks =
            || self.sudoku.clues.iter().enumerate().filter(|cell| *cell.1 == 0).map(|cell| cell.0);
        let options = |cell: usize| match self.values[cell] {
            0 => self.open[cell],
            value => Digits::one(usize::from(value) - 1),
        };
        let mut model = Model::new();
        let cells = blanks().flat_map(|cell| {
            options(cell).iter().map(move |digit| [cell / size, cell % size, digit])
        });
        model.sparse(BLOCK, [("row", size), ("column", size), ("value", size)], cells);
        let (mut first, mut next) = (vec![0; size * size], 0);
        for cell in blanks() {
            first[cell] = next;
            next += options(cell).len();
            model.decide(
                CELL.at([cell / size + 1, cell % size + 1]),
                (first[cell]..next).map(Lit::positive),
            );
        }
        let mut places: Vec<Vec<Lit>> = vec![Vec::new(); size];
        // Beside regions the boxes are only the rows again.
        let units = if self.sudoku.rules.has_regions() { 2 * size } else { 3 * size };
        for (unit, lacking) in self.lacking[..units].iter().enumerate() {
            if size > 25 {
                budget.check_time()?;
            }
            for cell in self.unit(unit).cells() {
                (first[cell]..)
                    .zip(self.open[cell].iter())
                    .for_each(|(variable, digit)| places[digit].push(Lit::positive(variable)));
            }
            for digit in lacking.iter() {
                model.exactly_one(
                    UNITS[unit / size].at([unit % size + 1, digit + 1]),
                    places[digit].drain(..),
                );
            }
        }
        if self.has_clash {
            model.clause(CLUES.at([]), []);
        }
        if self.sudoku.rules.is_empty() {
            return Ok(model);
        }
        let int = |(row, column): (usize, usize)| match self.sudoku.clues[(row, column)] {
            0 => {
                let values = options(row * size + column).iter().map(|digit| digit as i64 + 1);
                model.int_by_value(values.zip((first[row * size + column]..).map(Lit::positive)))
            }
            clue => Int::from(i64::from(clue)),
        };
        let cells = Array2::from_shape_fn((size, size), int);
        self.sudoku.rules.post(&mut model, &cells, budget)?;
        budget.flatten(model)
    }
}
