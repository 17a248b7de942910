//! The `bitmask` engine, for plain 9x9 Sudoku. [`kernel`] has the search.

mod kernel;
mod portable;
#[cfg(target_arch = "x86_64")]
mod vectors;

use std::ops::ControlFlow;

use ndarray::Array2;
use puzzlesat_solver::count::CountPlan;
use puzzlesat_solver::run::{Run, Stop, unless_stopped};

use self::kernel::{Cells, Grid, Listener};
use super::Sudoku;
use crate::puzzle::plain;
use crate::puzzle::strategy::SolutionVisitor;
use crate::puzzle::verify;
use crate::puzzle::{Count, Error, Outcome, Result, Stats, Status};

pub(super) const METHOD: &str = "bitmask";

/// [`kernel::search`] for one kind of vector.
type Kernel = fn(Grid, &mut u64, &mut dyn Listener) -> ControlFlow<()>;

/// The kernels that this processor can run, the fastest first.
fn kernels() -> impl Iterator<Item = Kernel> {
    #[cfg(target_arch = "x86_64")]
    let wider = vectors::supported();
    #[cfg(not(target_arch = "x86_64"))]
    let wider = std::iter::empty();
    wider.chain([kernel::search::<Cells, 9> as Kernel])
}

pub(super) fn takes(sudoku: &Sudoku) -> bool {
    (sudoku.box_rows, sudoku.box_columns) == (3, 3) && sudoku.is_plain()
}

/// Passes solutions on, and keeps the error that ends a search.
struct Relay<'r> {
    visit: &'r mut dyn FnMut(&Grid) -> Result<ControlFlow<()>>,
    stop: &'r Stop,
    error: Option<Error>,
}

impl Relay<'_> {
    fn keep(&mut self, result: Result<ControlFlow<()>>) -> ControlFlow<()> {
        result.unwrap_or_else(|error| {
            self.error = Some(error);
            ControlFlow::Break(())
        })
    }
}

impl Listener for Relay<'_> {
    fn solved(&mut self, grid: &Grid) -> ControlFlow<()> {
        let result = (self.visit)(grid);
        self.keep(result)
    }

    fn poll(&mut self) -> ControlFlow<()> {
        self.keep(self.stop.check().map(ControlFlow::Continue))
    }
}

fn search(
    sudoku: &Sudoku,
    run: &Run,
    visit: &mut dyn FnMut(&Grid) -> Result<ControlFlow<()>>,
) -> Result<ControlFlow<()>> {
    let (true, Some(clues), Some(kernel)) =
        (takes(sudoku), sudoku.clues.as_slice(), kernels().next())
    else {
        return Err(Error::refused(
            "the bitmask engine takes Sudoku of 9x9 with boxes of 3x3 and no other rules; drop ‹engine›",
        ));
    };
    let (mut relay, mut guesses) = (Relay { visit, stop: &run.stop, error: None }, 0);
    let flow = kernel(Grid::new(clues), &mut guesses, &mut relay);
    run.record(&Stats { decisions: Some(guesses), ..Stats::default() });
    relay.error.map_or(Ok(flow), Err)
}

fn array(grid: &Grid) -> Array2<u16> {
    Array2::from_shape_vec((9, 9), grid.values().to_vec()).unwrap_or_default()
}

/// Its solutions have yet to be checked, as those of any strategy's `solve`.
pub(super) fn solve(sudoku: &Sudoku, unique: bool, run: &Run) -> Result<Outcome<Array2<u16>>> {
    plain::first_solutions::<Sudoku>(METHOD, unique, |visit| {
        search(sudoku, run, &mut |grid| visit(array(grid)))
    })
}

pub(super) fn list(
    sudoku: &Sudoku,
    run: &Run,
    visit: &mut SolutionVisitor<Sudoku>,
) -> Result<ControlFlow<()>> {
    search(sudoku, run, &mut |grid| {
        let solution = array(grid);
        verify(sudoku, &solution)?;
        visit(solution)
    })
}

/// A count builds no solutions, so none is checked one by one.
pub(super) fn count(sudoku: &Sudoku, plan: &CountPlan, run: &Run) -> Result<Count> {
    if plan.needs_cubes() {
        return Err(Error::refused(
            "the bitmask engine counts a Sudoku in one piece; for journals and shards, drop ‹engine›",
        ));
    }
    let mut found = 0u64;
    let ended = unless_stopped(search(sudoku, run, &mut |_| {
        found += 1;
        if found.is_multiple_of(1 << 20) {
            run.report(None, || format!("{found} solutions so far"));
        }
        Ok(ControlFlow::Continue(()))
    }))?;
    Ok(Count::new(ended.map_or(Status::Stopped, |_| Status::Counted), METHOD, Some(found.into())))
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    /// Only the fastest kernel can be reached from outside, so the others are compared with it here.
    #[test]
    fn all_kernels_find_the_same_solutions_in_the_same_order() {
        let (mut rng, mut solvable) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), 0);
        for _ in 0..200 {
            let full = |cell: u16| (cell / 9 * 3 + cell / 27 + cell % 9) % 9 + 1;
            let mut clues: Vec<u16> =
                (0..81).map(|cell| full(cell) * u16::from(rng.random_bool(0.35))).collect();
            clues[rng.random_range(0..81)] = rng.random_range(0..=9);
            let solutions = |kernel: Kernel| {
                let mut found = Vec::new();
                let visit = &mut |grid: &Grid| {
                    found.push(grid.values());
                    Ok(if found.len() < 50 {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    })
                };
                let _ = kernel(
                    Grid::new(&clues),
                    &mut 0,
                    &mut Relay { visit, stop: &Stop::default(), error: None },
                );
                found
            };
            let all: Vec<_> = kernels().map(solutions).collect();
            assert!(all.iter().all(|own| *own == all[0]), "{clues:?}");
            solvable += usize::from(!all[0].is_empty());
        }
        assert!((20..180).contains(&solvable), "{solvable}");
    }
}
