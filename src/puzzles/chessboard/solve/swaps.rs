//! Min-conflicts, tuned for large boards (Sosič and Gu, 1994).
//!
//! Rows and columns are matched one to one, so only diagonals and blocked squares can be in
//! conflict. Each row first takes a random column in which it has no conflict. That works for all
//! but the last few dozen rows, however large the board. Each of those then swaps columns with a
//! random settled row, if it has no conflict there. That row is then the one in conflict, so the
//! conflicts never grow, and they wander until a row finds a spare column that suits it.
//!
//! Settled rows never attack each other, so a bit per diagonal is all the bookkeeping.

use puzzlesat_solver::run::Run;
use rand::Rng;
use rand::seq::SliceRandom;

use crate::puzzle::{Result, Stats};
use crate::puzzles::chessboard::open::Open;
use crate::puzzles::chessboard::{Chessboard, Columns};

/// With fewer open rows, the general engine does as well.
const MIN_ROWS: usize = 50;
/// The columns that a row tries before it is left in conflict.
const TRIES: usize = 100;
/// The swaps that one attempt tries. An empty board of any size needs a few thousand.
const MAX_SWAPS: usize = 2_000_000;
/// Fresh starts before the board is left to the general engine.
const ATTEMPTS: u64 = 4;

/// `None` if swaps do not suit the board. It must have no plain contradiction.
pub fn solve(board: &Chessboard, run: &Run) -> Result<Option<Columns>> {
    if board.pieces < board.placed.len() + MIN_ROWS && board.size < board.pieces + MIN_ROWS {
        return Ok(None);
    }
    let (mut tried, mut found) = (0, Ok(None));
    for attempt in 0..ATTEMPTS {
        if matches!(found, Ok(None)) {
            found = search(board, &mut tried, &run.reseeded(attempt));
        }
    }
    run.record(&Stats { assignments: Some(tried), ..Stats::default() });
    found
}

fn search(board: &Chessboard, tried: &mut u64, run: &Run) -> Result<Option<Columns>> {
    let (mut open, mut random) = (Open::new(board), run.rng());
    let (rows, mut columns) = (std::mem::take(&mut open.rows), std::mem::take(&mut open.columns));
    // Once shuffled, the columns can be tried in turn, which is kind to the cache.
    columns.shuffle(&mut random);
    let mut solution = open.placed_columns();
    let (mut wanted, mut in_conflict, mut next) =
        (board.pieces - board.placed.len(), Vec::new(), 0);
    for (at, &row) in rows.iter().enumerate() {
        if wanted == 0 {
            break;
        }
        if at % 4096 == 0 {
            run.stop.check()?;
        }
        let fits = (0..TRIES.min(columns.len())).any(|_| {
            next = if next + 1 < columns.len() { next + 1 } else { 0 };
            *tried += 1;
            open.admits([row, columns[next]])
        });
        if fits {
            let column = columns.swap_remove(next);
            open.mark([row, column], true);
            (solution[row as usize], wanted) = (Some(column), wanted - 1);
        } else {
            in_conflict.push(row);
        }
    }
    for swap in 0..MAX_SWAPS {
        if wanted == 0 {
            return Ok(Some(solution));
        }
        if swap % 4096 == 0 {
            run.stop.check()?;
        }
        *tried += 1;
        let (at, slot) = (swap % in_conflict.len(), random.random_range(0..columns.len()));
        let (row, other) = (in_conflict[at], rows[random.random_range(0..rows.len())]);
        if open.admits([row, columns[slot]]) {
            open.mark([row, columns[slot]], true);
            solution[row as usize] = Some(columns.swap_remove(slot));
            in_conflict.swap_remove(at);
            wanted -= 1;
        } else if let Some(column) = solution[other as usize] {
            open.mark([other, column], false);
            if open.admits([row, column]) {
                solution.swap(row as usize, other as usize);
                in_conflict[at] = other;
                open.mark([row, column], true);
            } else {
                open.mark([other, column], true);
            }
        }
    }
    Ok(None)
}
