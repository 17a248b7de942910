//! The first stage for sparse grids: which values go into each box's part of each row.
//!
//! A band is a row of boxes, and a stack a column of them. A part is where a row crosses a box.
//! Within a band, each value meets every row in a different box. That is chosen a row at a time,
//! and for the last rows together. Afterwards rows and boxes are right whatever the order inside
//! each part, so the stacks no longer depend on each other.

use std::ops::Range;

use puzzlesat_encodings::{Lit, Model, Rule};
use puzzlesat_solver::backend::Effort;
use puzzlesat_solver::run::Run;
use puzzlesat_solver::sat;
use rand::seq::SliceRandom;

use crate::puzzle::Result;
use crate::puzzles::sudoku::{Candidates, Digits};

static ROW: Rule = Rule::new("row", "a value lies in exactly one box of a row");
static BOX: Rule = Rule::new("box", "a value lies in one row of a box");
static PART: Rule = Rule::new("part", "a box's part of a row gets as many values as it has blanks");

/// This many rows of a band are left to one formula, since choosing them one by one often fails.
const LAST_ROWS: usize = 3;
/// A band is tried this often, each time with other random choices.
const ATTEMPTS: u64 = 30;
/// These formulas are easy, so one that needs more than this is better tried afresh.
const EFFORT: Effort = Effort(1500);

/// The candidates, with each cell narrowed to the values of its part.
pub fn narrow<'s>(candidates: &Candidates<'s>, run: &Run) -> Result<Option<Candidates<'s>>> {
    let (size, sudoku) = (candidates.size(), candidates.sudoku);
    let bands = run.map(size / sudoku.box_rows, |run, band| {
        let attempts = (0..ATTEMPTS).map(|attempt| {
            solve_band(candidates, band, &run.reseeded(band as u64 * ATTEMPTS + attempt))
        });
        attempts.filter_map(Result::transpose).next().transpose()
    })?;
    let Some(bands) = bands.into_iter().collect::<Option<Vec<_>>>() else { return Ok(None) };
    let mut narrowed = candidates.clone();
    for (cells, &values) in narrowed.open.chunks_mut(sudoku.box_columns).zip(bands.iter().flatten())
    {
        cells.iter_mut().for_each(|cell| *cell &= values);
    }
    Ok(Some(narrowed))
}

/// The values of each part of a band, row by row.
fn solve_band(candidates: &Candidates, band: usize, run: &Run) -> Result<Option<Vec<Digits>>> {
    let boxes = candidates.sudoku.box_rows;
    let mut band =
        Band { candidates, first_row: band * boxes, parts: vec![Digits::NONE; boxes * boxes] };
    let mut row = 0;
    while row < boxes {
        let rows = row..if boxes - row <= LAST_ROWS { boxes } else { row + 1 };
        row = rows.end;
        if !band.choose(rows, &run.reseeded(row as u64))? {
            return Ok(None);
        }
    }
    Ok(Some(band.parts))
}

struct Band<'b> {
    candidates: &'b Candidates<'b>,
    first_row: usize,
    parts: Vec<Digits>,
}

impl Band<'_> {
    fn choose(&mut self, rows: Range<usize>, run: &Run) -> Result<bool> {
        let candidates = self.candidates;
        let (size, boxes, width) =
            (candidates.size(), candidates.sudoku.box_rows, candidates.sudoku.box_columns);
        let cells = |row: usize, area: usize| {
            let first = (self.first_row + row) * size + area * width;
            first..first + width
        };
        let used = |area: usize| {
            (0..rows.start).fold(Digits::NONE, |all, row| all | self.parts[row * boxes + area])
        };
        let lacking: Vec<Digits> = (0..boxes)
            .map(|area| candidates.lacking[2 * size + self.first_row + area] & !used(area))
            .collect();
        let mut offers = Vec::new();
        for (row, area) in rows.clone().flat_map(|row| (0..boxes).map(move |area| (row, area))) {
            let possible =
                cells(row, area).fold(Digits::NONE, |all, cell| all | candidates.open[cell]);
            offers.extend((possible & lacking[area]).iter().map(|digit| [row, area, digit]));
        }
        let mut model = Model::new();
        let mut lits = model.sparse(
            "part",
            [("row", boxes), ("box", boxes), ("value", size)],
            offers.iter().copied(),
        );
        let mut table = vec![Lit::FALSE; rows.len() * boxes * size];
        let place = |row: usize, area: usize, digit: usize| {
            ((row - rows.start) * boxes + area) * size + digit
        };
        offers
            .iter()
            .zip(&lits)
            .for_each(|(&[row, area, digit], &lit)| table[place(row, area, digit)] = lit);
        for row in rows.clone() {
            for digit in candidates.lacking[self.first_row + row].iter() {
                model.decide(ROW.at([]), (0..boxes).map(|area| table[place(row, area, digit)]));
            }
            for area in 0..boxes {
                let blanks =
                    cells(row, area).filter(|&cell| candidates.values[cell] == 0).count() as u64;
                model.between(
                    PART.at([]),
                    (0..size).map(|digit| (table[place(row, area, digit)], 1)),
                    blanks..=blanks,
                );
            }
        }
        for (area, lacking) in lacking.iter().enumerate().filter(|_| rows.end == boxes) {
            for digit in lacking.iter() {
                model.exactly_one(
                    BOX.at([]),
                    rows.clone().map(|row| table[place(row, area, digit)]),
                );
            }
        }
        lits.shuffle(&mut run.rng());
        model.hint(lits);
        let Some(values) = sat::solve(&model, EFFORT, run)?.found() else { return Ok(false) };
        for (&[row, area, digit], _) in offers.iter().zip(values).filter(|offer| offer.1) {
            self.parts[row * boxes + area] |= Digits::one(digit);
        }
        Ok(true)
    }
}
