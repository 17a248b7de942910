//! Large grids that are too full to split and too hard for one formula.
//!
//! [`anneal`] guesses a grid that is right but for a few cells. Most of its complete rows are kept,
//! and the solver chooses the rest, with the guess as its hint. The threads race: the first runs one
//! formula for the whole grid, and the others guess. A lone thread takes turns. A guess that cannot
//! be repaired proves nothing, so only the whole formula can say that there is no solution.

use ndarray::Array2;
use puzzlesat_encodings::{Lit, Model};
use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::run::Run;
use puzzlesat_solver::sat;
use rand::Rng;
use rand::seq::SliceRandom;

use super::anneal;
use crate::puzzle::checked_solution;
use crate::puzzle::{Budget, Error, Outcome, Result};
use crate::puzzles::sudoku::Candidates;

/// Guesses take turns at these speeds. A slow one leaves fewer cells over, but is harder to mend.
const SWEEPS: [usize; 4] = [150, 150, 150, 600];
/// The rows or columns that the first repair of a guess leaves to the solver.
const FIRST_OPENED: usize = 20;
/// A guess gets this many repairs, each with this much effort.
const REPAIRS_PER_GUESS: usize = 12;
const REPAIR_EFFORT: Effort = Effort(4000);
/// What a lone thread first gives the whole formula; it doubles each round.
const FIRST_EFFORT: Effort = Effort(300);
/// With fewer candidates than this, guessing goes on even if the whole formula is too large.
const MAX_GUESSED_CANDIDATES: usize = 3_000_000;

type Grid = Array2<u16>;

pub fn solve(candidates: &Candidates, run: &Run) -> Result<Outcome<Grid>> {
    let is_alone = run.threads == 1;
    let whole = match candidates.model(&Budget::of(run)) {
        Err(Error::Refused(_))
            if candidates.open.iter().map(|digits| digits.len()).sum::<usize>()
                < MAX_GUESSED_CANDIDATES =>
        {
            None
        }
        other => Some(other?),
    };
    let first = run.race(|run, thread| {
        for round in 0.. {
            run.report(None, || {
                format!("{} open cells; guess {}", candidates.open_cells(), round + 1)
            });
            let effort = if is_alone {
                Effort(FIRST_EFFORT.0.saturating_mul(1 << round.min(50)))
            } else {
                Effort::UNLIMITED
            };
            let verdict = whole
                .as_ref()
                .filter(|_| thread == 0)
                .map(|model| solve_model(candidates, model, effort, run));
            let outcome = match verdict.transpose()?.unwrap_or(Verdict::GaveUp) {
                Verdict::GaveUp => {
                    let sweeps = SWEEPS[round % SWEEPS.len()];
                    let repaired =
                        repair(candidates, sweeps, &run.reseeded((round * 1024 + thread) as u64))?;
                    repaired.map(|grid| Outcome::decided(Some(grid), "sat-windows"))
                }
                decided => Some(Outcome::decided(decided.found(), "sat")),
            };
            if outcome.is_some() {
                return Ok(outcome);
            }
        }
        Ok(None)
    });
    first?.ok_or(Error::Stopped)
}

fn solve_model(
    candidates: &Candidates,
    model: &Model,
    effort: Effort,
    run: &Run,
) -> Result<Verdict<Grid>> {
    Ok(match sat::solve(model, effort, run)? {
        Verdict::Satisfiable(values) => {
            Verdict::Satisfiable(checked_solution(candidates.sudoku, model, &values)?)
        }
        Verdict::Unsatisfiable => Verdict::Unsatisfiable,
        Verdict::GaveUp => Verdict::GaveUp,
    })
}

/// Keeps some of a guess's complete rows or columns, and lets the solver choose the rest. More are
/// opened while that is impossible; once it is too hard, a new guess is the better bet.
fn repair(candidates: &Candidates, sweeps: usize, run: &Run) -> Result<Option<Grid>> {
    let (size, mut rng) = (candidates.size(), run.rng());
    let guess = anneal::guess(candidates, sweeps, run)?;
    let mut opened = size.min(FIRST_OPENED);
    for _ in 0..REPAIRS_PER_GUESS {
        let first_unit = if rng.random() { 0 } else { size };
        let is_complete = |&unit: &usize| {
            candidates
                .unit(unit)
                .cells()
                .all(|cell| candidates.values[cell] != 0 || guess[cell].is_some())
        };
        let mut kept: Vec<usize> = (first_unit..first_unit + size).filter(is_complete).collect();
        kept.shuffle(&mut rng);
        let (mut part, mut wanted) = (candidates.clone(), size - opened);
        for unit in kept {
            // A line that blocks a missing value is opened, however the shuffle fell.
            let values =
                candidates.unit(unit).cells().filter_map(|cell| Some((cell, guess[cell]?)));
            if let Some(fuller) = (wanted > 0).then(|| part.assuming(values)).flatten() {
                (part, wanted) = (fuller, wanted - 1);
            }
        }
        let mut model = part.model(&Budget::of(run))?;
        let is_guessed = |&lit: &Lit| {
            model.map().choice(lit).is_some_and(|at| {
                guess[at.index()[0] * size + at.index()[1]] == Some(at.index()[2])
            })
        };
        let hints: Vec<Lit> =
            (0..model.variables()).map(Lit::positive).filter(is_guessed).collect();
        model.hint(hints);
        match solve_model(candidates, &model, REPAIR_EFFORT, run)? {
            Verdict::Satisfiable(grid) => return Ok(Some(grid)),
            Verdict::Unsatisfiable => opened = size.min(opened + opened / 8),
            Verdict::GaveUp => break,
        }
    }
    Ok(None)
}
