//! The second stage for sparse grids: order the values inside each part of a stack, so that every
//! column holds each value once. Wide stacks go a column at a time until a few are left.

use std::ops::Range;

use ndarray::Array2;
use puzzlesat_encodings::{Lit, Model, Rule};
use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::run::Run;
use puzzlesat_solver::sat;
use rand::seq::SliceRandom;

use crate::puzzle::Result;
use crate::puzzles::sudoku::Candidates;

static CELL: Rule = Rule::new("cell", "a cell holds exactly one value");
static PART: Rule = Rule::new("part", "a value of a part lies in exactly one of its cells");
static COLUMN: Rule = Rule::new("column", "a column holds a value exactly once");

/// One formula takes about this many cells. Each failed attempt adds a column to it.
const LAST_CELLS: usize = 750;
/// A stack is tried this often before the bands are chosen again.
const ATTEMPTS: u64 = 10;
/// What one formula gets before its stack is tried afresh.
const EFFORT: Effort = Effort(20_000);

/// The finished grid, if every stack works out.
pub fn fill(narrowed: &Candidates, run: &Run) -> Result<Option<Array2<u16>>> {
    let width = narrowed.sudoku.box_columns;
    let stacks = run.map(narrowed.sudoku.box_rows, |run, stack| {
        for attempt in 0..ATTEMPTS {
            let mut filled = narrowed.clone();
            let last = LAST_CELLS / narrowed.size() + attempt as usize;
            match fill_stack(
                &mut filled,
                stack * width..(stack + 1) * width,
                last,
                &run.reseeded(stack as u64 * ATTEMPTS + attempt),
            )? {
                Verdict::Satisfiable(()) => return Ok(Some(filled.grid())),
                Verdict::Unsatisfiable if width <= last => break,
                _ => {}
            }
        }
        Ok(None)
    })?;
    let stacks: Option<Vec<Array2<u16>>> = stacks.into_iter().collect();
    Ok(stacks.map(|stacks| {
        Array2::from_shape_fn(narrowed.sudoku.clues.dim(), |cell| stacks[cell.1 / width][cell])
    }))
}

fn fill_stack(
    grid: &mut Candidates,
    mut stack: Range<usize>,
    last_columns: usize,
    run: &Run,
) -> Result<Verdict<()>> {
    while stack.len() > last_columns {
        if fill_columns(grid, stack.start..stack.start + 1, false, run)?.found().is_none() {
            return Ok(Verdict::GaveUp);
        }
        stack.start += 1;
    }
    fill_columns(grid, stack, true, run)
}

fn fill_columns(
    grid: &mut Candidates,
    columns: Range<usize>,
    are_last: bool,
    run: &Run,
) -> Result<Verdict<()>> {
    let size = grid.size();
    let cells = (0..size).flat_map(|row| columns.clone().map(move |column| row * size + column));
    let cells: Vec<usize> = cells.filter(|&cell| grid.values[cell] == 0).collect();
    let offers: Vec<[usize; 2]> = cells
        .iter()
        .flat_map(|&cell| grid.open[cell].iter().map(move |digit| [cell, digit]))
        .collect();
    let mut model = Model::new();
    let mut lits =
        model.sparse("cell", [("cell", size * size), ("value", size)], offers.iter().copied());
    let mut next = 0;
    for &cell in &cells {
        let count = grid.open[cell].len();
        model.decide(CELL.at([]), lits[next..next + count].iter().copied());
        next += count;
    }
    let (mut in_row, mut in_column) =
        (vec![Vec::new(); size * size], vec![Vec::<Lit>::new(); columns.len() * size]);
    for (&[cell, digit], &lit) in offers.iter().zip(&lits) {
        in_row[cell / size * size + digit].push(lit);
        in_column[(cell % size - columns.start) * size + digit].push(lit);
    }
    for (at, column) in columns.clone().enumerate() {
        for digit in grid.lacking[size + column].iter() {
            model.exactly_one(COLUMN.at([]), in_column[at * size + digit].iter().copied());
        }
    }
    for (row, places) in in_row.chunks(size).enumerate().filter(|_| are_last) {
        let blanks = columns.clone().filter(|column| grid.values[row * size + column] == 0).count();
        let offered = places.iter().filter(|places| !places.is_empty());
        if offered.clone().count() < blanks {
            return Ok(Verdict::Unsatisfiable);
        }
        offered.for_each(|places| model.exactly_one(PART.at([]), places.iter().copied()));
    }
    lits.shuffle(&mut run.reseeded(columns.start as u64).rng());
    model.hint(lits);
    Ok(sat::solve(&model, EFFORT, run)?.map(|values| {
        offers
            .iter()
            .zip(values)
            .filter(|offer| offer.1)
            .for_each(|(&[cell, digit], _)| grid.fill(cell, digit));
    }))
}
