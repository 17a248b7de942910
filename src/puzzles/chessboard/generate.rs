//! Random boards that have a solution.

use puzzlesat_solver::run::Run;
use rand::seq::SliceRandom;

use super::solve::ChessboardStrategy;
use super::{Chessboard, squares};
use crate::present::About;
use crate::puzzle::strategy::Strategy;
use crate::puzzle::{Error, Options, Result, Status};

const MAX_BOARD: usize = 1000;

impl Chessboard {
    /// This board with `placed` more pieces and `blocked` more blocked squares, drawn at random by
    /// the options' seed. They fit one of its solutions, so the new board has a solution too.
    pub fn randomised(
        &self,
        placed: usize,
        blocked: usize,
        options: &Options,
    ) -> Result<Chessboard> {
        Run::measure(options, |run| board(self, placed, blocked, run)).0
    }
}

/// Some of a random solution's pieces are placed, and some of the squares that it leaves free are blocked.
pub fn board(start: &Chessboard, placed: usize, blocked: usize, run: &Run) -> Result<Chessboard> {
    let size = start.size;
    let too_many = || {
        Error::refused(format!(
            "a random board has up to {MAX_BOARD} rows, at most a piece per row, and a free square left in each"
        ))
    };
    if size > MAX_BOARD {
        return Err(too_many());
    }
    let outcome = ChessboardStrategy.solve(start, false, run)?;
    let columns = outcome.solution.ok_or_else(|| match outcome.status {
        Status::Stopped => Error::Stopped,
        _ => Error::refused(format!("{} have no solution; take another size", start.title())),
    })?;
    let mut pieces: Vec<_> =
        squares(&columns).filter(|square| start.placed.binary_search(square).is_err()).collect();
    let mut free: Vec<_> = ndarray::indices((size, size))
        .into_iter()
        .filter(|&(row, column)| {
            columns[row] != Some(column as u32) && !start.is_blocked((row, column))
        })
        .collect();
    if placed > pieces.len() || blocked > free.len() {
        return Err(too_many());
    }
    let mut rng = run.rng();
    let placed = pieces.partial_shuffle(&mut rng, placed).0.to_vec();
    start
        .clone()
        .with_placed(placed)?
        .with_blocked(free.partial_shuffle(&mut rng, blocked).0.to_vec())
}
