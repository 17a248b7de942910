//! Queens by backtracking on bit masks: a word each for the columns and the two diagonals.

mod cases;
mod kernel;
#[cfg(target_arch = "x86_64")]
mod kernel_avx2;
#[cfg(target_arch = "x86_64")]
mod kernel_avx512;

use std::ops::ControlFlow;

use puzzlesat_solver::count::CountPlan;
use puzzlesat_solver::count::{Identity, Tally, count_cubes};
use puzzlesat_solver::run::Run;

use crate::puzzle::strategy::SolutionVisitor;
use crate::puzzle::verify;
use crate::puzzle::{Count, Error, Puzzle, Result, Stats, Status};
use crate::puzzles::chessboard::Chessboard;
use kernel::Kernel;

const MAX_LISTED_SIZE: usize = 64;
const MAX_COUNTED_SIZE: usize = 32;

/// For each row, the columns that may hold its queen.
fn allowed_columns(board: &Chessboard, max_size: usize) -> Result<Vec<u64>> {
    if !board.diagonals || !board.is_full() || board.size > max_size {
        return Err(Error::refused(format!(
            "the bitmask engine takes one queen per row, on up to {max_size} rows; use ‹engine sat› or exact-cover"
        )));
    }
    let mut allowed = vec![u64::MAX >> (64 - board.size); board.size];
    board.blocked().for_each(|(row, column)| allowed[row] &= !(1 << column));
    board.placed.iter().for_each(|&(row, column)| allowed[row] &= 1 << column);
    Ok(allowed)
}

pub fn list(
    board: &Chessboard,
    run: &Run,
    visit: &mut SolutionVisitor<Chessboard>,
) -> Result<ControlFlow<()>> {
    let allowed = allowed_columns(board, MAX_LISTED_SIZE)?;
    let mut lister = Lister {
        board,
        allowed,
        columns: vec![None; board.size],
        run,
        visit,
        assignments: 0,
        backtracks: 0,
    };
    let flow = lister.descend(0, 0, 0, 0);
    run.record(&Stats {
        assignments: Some(lister.assignments),
        backtracks: Some(lister.backtracks),
        ..Stats::default()
    });
    flow
}

struct Lister<'l, 'v> {
    board: &'l Chessboard,
    allowed: Vec<u64>,
    columns: Vec<Option<u32>>,
    run: &'l Run<'l>,
    visit: &'l mut SolutionVisitor<'v, Chessboard>,
    assignments: u64,
    backtracks: u64,
}

impl Lister<'_, '_> {
    fn descend(
        &mut self,
        row: usize,
        used: u64,
        rising: u64,
        falling: u64,
    ) -> Result<ControlFlow<()>> {
        let Some(allowed) = self.allowed.get(row) else {
            verify(self.board, &self.columns)?;
            return (self.visit)(self.columns.clone());
        };
        let mut open = allowed & !(used | rising | falling);
        while open != 0 {
            let bit = open & open.wrapping_neg();
            open ^= bit;
            self.assignments += 1;
            if self.assignments.is_multiple_of(1 << 16) {
                self.run.stop.check()?;
            }
            self.columns[row] = Some(bit.trailing_zeros());
            if self
                .descend(row + 1, used | bit, (rising | bit) << 1, (falling | bit) >> 1)?
                .is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
            self.backtracks += 1;
        }
        Ok(ControlFlow::Continue(()))
    }
}

pub fn count(board: &Chessboard, plan: &CountPlan, run: &Run) -> Result<Count> {
    let allowed: Vec<u32> =
        allowed_columns(board, MAX_COUNTED_SIZE)?.into_iter().map(|mask| mask as u32).collect();
    let uses_symmetry = board.is_empty() && board.size >= 4 && !run.options.whole;
    let cubes = cases::cubes(allowed, uses_symmetry);
    let spelled = cubes
        .iter()
        .flat_map(|cube| cube.allowed.iter().chain([&cube.weight]))
        .flat_map(|word| word.to_le_bytes());
    let identity = Identity::new(
        board.name(),
        || board.instance(),
        plan,
        spelled,
        cubes.len(),
        &Tally::default(),
    );
    let (tally, status) =
        count_cubes(&identity, plan, run, Kernel::new, |run, kernel, cube, tally| {
            let (solutions, ended) = kernel.count(&cubes[cube].allowed, &run.stop);
            tally.count += u128::from(solutions) * u128::from(cubes[cube].weight);
            ended
        })?;
    run.record(&Stats::of_split(cubes.len(), if uses_symmetry { 8 } else { 1 }));
    let up_to_symmetry = match status {
        Status::Counted if board.is_empty() => cases::families(board.size, tally.count, &run.stop),
        Status::Counted if board.turns().is_empty() => Some(tally.count),
        _ => None,
    };
    Ok(Tally { up_to_symmetry, ..tally }.into_count(status, "bitmask"))
}
