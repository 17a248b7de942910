//! Counts with the values that no clue names in one fixed order.
//!
//! Such values are interchangeable: renaming them turns a solution into another. So of each u!
//! renamings of u values, exactly one has them ascending along a given row. Only those are counted,
//! and the count is multiplied. A variant's rules may tell values apart, so this is for plain grids.

use ndarray::Array2;
use num_bigint::BigUint;
use puzzlesat_encodings::{Assignment, Lit, Model, Rule};
use puzzlesat_solver::count::CountPlan;
use puzzlesat_solver::run::Run;

use super::deduced;
use crate::puzzle::drawing::Drawing;
use crate::puzzle::plain;
use crate::puzzle::{Budget, Count, Puzzle, Result};
use crate::puzzles::sudoku::{Sudoku, encode};

static ASCENDING: Rule =
    Rule::new("ascending", "the values that no clue names ascend along row {}");

/// `None` if there is nothing to gain.
pub fn count(sudoku: &Sudoku, run: &Run) -> Result<Option<Count>> {
    let mut unnamed: Vec<u16> = (1..=sudoku.size() as u16).collect();
    sudoku.filled().for_each(|(_, clue)| unnamed.retain(|&value| value != clue));
    if unnamed.len() < 2 || !sudoku.is_plain() {
        return Ok(None);
    }
    let renamings: BigUint = (1..=unnamed.len()).map(BigUint::from).product();
    let count = plain::count(
        &Ascending { sudoku: sudoku.clone(), unnamed },
        None,
        &CountPlan::default(),
        run,
    )?;
    Ok(Some(Count { count: count.count.clone().map(|ascending| ascending * renamings), ..count }))
}

/// The Sudoku, with the further rule that `unnamed` ascend along one row.
struct Ascending {
    sudoku: Sudoku,
    unnamed: Vec<u16>,
}

impl Puzzle for Ascending {
    type Solution = Array2<u16>;

    fn name(&self) -> &'static str {
        self.sudoku.name()
    }

    fn encode(&self, budget: &Budget) -> Result<Model> {
        let Some(candidates) = deduced(&self.sudoku) else { return self.sudoku.encode(budget) };
        let (mut model, size) = (candidates.model(budget)?, self.sudoku.size());
        // In the fullest row the order settles most; with just as many blanks, it fills them.
        let clues =
            |&row: &usize| self.sudoku.clues.row(row).iter().filter(|&&clue| clue != 0).count();
        let row = (0..size).rev().max_by_key(clues).unwrap_or(0);
        let mut places: Vec<Vec<(usize, Lit)>> = vec![Vec::new(); size + 1];
        for lit in (0..model.variables()).map(Lit::positive) {
            let placement = model.map().choice(lit).and_then(encode::placement);
            if let Some(((_, column), value)) = placement.filter(|placed| placed.0.0 == row) {
                places[usize::from(value)].push((column, lit));
            }
        }
        let blanks: Vec<usize> =
            (0..size).filter(|&at| self.sudoku.clues[(row, at)] == 0).collect();
        for (rank, &value) in self.unnamed.iter().enumerate() {
            let (own, tag) = (&places[usize::from(value)], ASCENDING.at([row + 1]));
            // Those before it and those after it each need a blank.
            let has_room = |column: usize| {
                let before = blanks.partition_point(|&blank| blank < column);
                before >= rank && blanks.len() - before >= self.unnamed.len() - rank
            };
            own.iter()
                .filter(|place| !has_room(place.0))
                .for_each(|place| model.clause(tag, [!place.1]));
            let Some(&next) = self.unnamed.get(rank + 1) else { break };
            for &(column, _) in own {
                let late = own.iter().filter(|place| place.0 >= column);
                let early = places[usize::from(next)].iter().filter(|place| place.0 <= column);
                model.at_most_one(tag, late.chain(early).map(|place| place.1));
            }
        }
        Ok(model)
    }

    fn decode(&self, assignment: Assignment) -> Result<Array2<u16>, String> {
        self.sudoku.decode(assignment)
    }

    fn check(&self, grid: &Array2<u16>) -> Vec<String> {
        self.sudoku.check(grid)
    }

    fn draw(&self, grid: Option<&Array2<u16>>) -> Drawing {
        self.sudoku.draw(grid)
    }

    fn instance(&self) -> String {
        self.sudoku.instance()
    }
}
