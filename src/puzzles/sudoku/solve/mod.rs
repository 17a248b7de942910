//! How a Sudoku is solved.
//!
//! Deductions come first, since they settle most published puzzles and shrink the formula of the
//! rest. A large grid is then split if it is sparse ([`bands`], [`stacks`]), or else guessed and
//! repaired ([`repair`]). These ways know only rows, columns and boxes, so a variant skips them all
//! and goes to the solver as one formula.

mod anneal;
mod bands;
mod renaming;
mod repair;
mod stacks;

use std::ops::ControlFlow;
use std::time::Duration;

use ndarray::Array2;
use puzzlesat_encodings::{Choice, Lit, Model};
use puzzlesat_solver::count::CountPlan;
use puzzlesat_solver::run::{Run, unless_stopped};

use super::{bitmask, encode, hint};
use crate::puzzle::admitted_model;
use crate::puzzle::cells::{Cells, Filling, Notation};
use crate::puzzle::drawing::{Mark, Role};
use crate::puzzle::hint::Tutor;
use crate::puzzle::plain;
use crate::puzzle::strategy::{SolutionVisitor, Strategy};
use crate::puzzle::{Budget, Count, Engine, Outcome, Puzzle, Result, Status};
use crate::puzzles::sudoku::Candidates;
use crate::puzzles::sudoku::Sudoku;

/// Smaller grids are quicker in one formula.
const SPLIT_FROM_SIZE: usize = 18;
/// So are grids with fewer candidates left.
const FEW_CANDIDATES: usize = 1000;
/// With more of the cells filled, in percent, a split hardly ever works out.
const SPLIT_UP_TO_FILLED: usize = 28;
/// No grid of this size takes a solver more than a moment.
const ALWAYS_QUICK: usize = 9;
/// Each attempt at a split makes other random choices.
const SPLIT_ATTEMPTS: u64 = 12;
/// The time for seeing whether tall boxes would give a solution where wide ones give none.
const TURNED_BOXES_TIME: Duration = Duration::from_secs(2);

pub struct SudokuStrategy;

impl Strategy<Sudoku> for SudokuStrategy {
    fn solve(&self, sudoku: &Sudoku, unique: bool, run: &Run) -> Result<Outcome<Array2<u16>>> {
        let mut outcome = solve(sudoku, unique, run)?;
        if outcome.status == Status::Unsatisfiable
            && let Some(turned) = sudoku.with_turned_boxes()
            && let Ok(Some(other)) =
                unless_stopped(solve(&turned, false, &run.within(TURNED_BOXES_TIME)))
            && other.solution.is_some_and(|grid| turned.check(&grid).is_empty())
        {
            let (rows, columns) = (sudoku.box_rows, sudoku.box_columns);
            outcome.reason = Some(format!(
                "there is none with boxes of {rows}x{columns}, but ‹box {columns}x{rows}› has one"
            ));
        }
        Ok(outcome)
    }

    /// A journal holds plain sums, with no factor to multiply them by.
    fn count(&self, sudoku: &Sudoku, plan: &CountPlan, run: &Run) -> Result<Option<Count>> {
        if run.options.engine == Engine::Bitmask {
            return bitmask::count(sudoku, plan, run).map(Some);
        }
        let may_rename = matches!(run.options.engine, Engine::Auto | Engine::Frontier);
        if !may_rename || run.options.whole || plan.needs_cubes() {
            return Ok(None);
        }
        renaming::count(sudoku, run)
    }

    fn model(&self, sudoku: &Sudoku, run: &Run) -> Result<Model> {
        match may_deduce(sudoku, run).then(|| deduced(sudoku)).flatten() {
            Some(candidates) => admitted(&candidates, run),
            None => admitted_model(sudoku, &Budget::of(run)),
        }
    }

    fn list(
        &self,
        sudoku: &Sudoku,
        run: &Run,
        visit: &mut SolutionVisitor<Sudoku>,
    ) -> Result<ControlFlow<()>> {
        match run.options.engine {
            Engine::Bitmask => bitmask::list(sudoku, run, visit),
            _ => plain::list(sudoku, &self.model(sudoku, run)?, run, visit),
        }
    }

    fn tutor<'p>(
        &self,
        sudoku: &'p Sudoku,
        progress: Option<&Array2<u16>>,
    ) -> Result<Option<Box<dyn Tutor + 'p>>> {
        hint::tutor(sudoku, progress).map(Some)
    }

    fn is_plainly_solvable(&self, sudoku: &Sudoku) -> Option<bool> {
        // Every empty grid has a solution, and renaming its values meets any one clue.
        match sudoku.is_plain() && sudoku.filled().count() <= 1 {
            true => Some(true),
            false => Candidates::deduced(sudoku).is_none().then_some(false),
        }
    }

    fn cells(&self, sudoku: &Sudoku, run: &Run) -> Result<Cells> {
        let model = self.model(sudoku, run)?;
        let clue =
            |&clue: &u16| (clue != 0).then_some(Filling { value: clue.into(), lit: Lit::TRUE });
        let mut fillings = sudoku.clues.map(|value| Vec::from_iter(clue(value)));
        for lit in (0..model.variables()).map(Lit::positive) {
            if let Some((cell, value)) = model.map().choice(lit).and_then(encode::placement) {
                fillings[cell].push(Filling { value: value.into(), lit });
            }
        }
        let symbol = |value: u16| (i64::from(value), sudoku.alphabet.symbol(value));
        let symbols = (1..=sudoku.size() as u16).map(symbol).collect();
        let notation = Notation { symbols, is_by_name: false, for_text: Some(Sudoku::for_text) };
        Ok(Cells { model, fillings, notation })
    }

    fn pencil_mark(&self, sudoku: &Sudoku, choice: Choice, role: Role) -> Option<Mark> {
        encode::placement(choice).map(|(cell, value)| sudoku.pencil_mark(cell, value, role))
    }
}

fn solve(sudoku: &Sudoku, unique: bool, run: &Run) -> Result<Outcome<Array2<u16>>> {
    if run.options.engine == Engine::Bitmask {
        return bitmask::solve(sudoku, unique, run);
    }
    if !may_deduce(sudoku, run) {
        return plain::solve(sudoku, &SudokuStrategy.model(sudoku, run)?, unique, run);
    }
    let Some(candidates) = deduced(sudoku) else {
        let clashes = sudoku.clashing_clues();
        let reason = (!clashes.is_empty()).then(|| clashes[..clashes.len().min(10)].join("; "));
        return Ok(Outcome { reason, ..Outcome::decided(None, "propagation") });
    };
    if candidates.open_cells() == 0 {
        return Ok(Outcome {
            unique: unique.then_some(true),
            ..Outcome::decided(Some(candidates.grid()), "propagation")
        });
    }
    if candidates.open.iter().map(|digits| digits.len()).sum::<usize>() < FEW_CANDIDATES
        || sudoku.size() < SPLIT_FROM_SIZE
    {
        let model = admitted(&candidates, run)?;
        let run = if sudoku.size() <= ALWAYS_QUICK { &run.quick() } else { run };
        return plain::solve(sudoku, &model, unique, run);
    }
    let mut outcome = solve_large(&candidates, run)?;
    if unique && outcome.solution.is_some() {
        let is_guessed = outcome.method != "sat";
        plain::settle_unique::<Sudoku>(&mut outcome, |visit| {
            if is_guessed
                && let Some(other) =
                    solve_large(&candidates, &run.reseeded(SPLIT_ATTEMPTS))?.solution
                && visit(other)?.is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
            SudokuStrategy.list(sudoku, run, visit)
        })?;
    }
    Ok(outcome)
}

/// The search engines are there to be watched, so they get the grid as it is.
fn may_deduce(sudoku: &Sudoku, run: &Run) -> bool {
    sudoku.is_plain() && run.options.engine.is_sat() && !run.options.whole
}

fn deduced(sudoku: &Sudoku) -> Option<Candidates<'_>> {
    let candidates = Candidates::deduced(sudoku)?;
    match sudoku.size() {
        ..SPLIT_FROM_SIZE => candidates.deduced_by_pairs(),
        _ if is_sparse(&candidates) => Some(candidates),
        _ => candidates.deduced_further(),
    }
}

fn is_sparse(candidates: &Candidates) -> bool {
    let cells = candidates.values.len();
    100 * (cells - candidates.open_cells()) <= SPLIT_UP_TO_FILLED * cells
}

fn solve_large(candidates: &Candidates, run: &Run) -> Result<Outcome<Array2<u16>>> {
    match split(candidates, run)? {
        Some(grid) => Ok(Outcome::decided(Some(grid), "sat-bands")),
        None => repair::solve(candidates, run),
    }
}

fn admitted(candidates: &Candidates, run: &Run) -> Result<Model> {
    candidates.model(&Budget::of(run))
}

/// Solves a sparse grid in two stages. A failure proves nothing.
pub(super) fn split(candidates: &Candidates, run: &Run) -> Result<Option<Array2<u16>>> {
    if !candidates.sudoku.is_plain()
        || candidates.size() < SPLIT_FROM_SIZE
        || !is_sparse(candidates)
    {
        return Ok(None);
    }
    for attempt in 0..SPLIT_ATTEMPTS {
        let run = run.reseeded(attempt);
        run.report(None, || format!("bands and stacks, attempt {}", attempt + 1));
        if let Some(narrowed) = bands::narrow(candidates, &run)?
            && let Some(grid) = stacks::fill(&narrowed, &run)?
        {
            return Ok(Some(grid));
        }
    }
    Ok(None)
}
