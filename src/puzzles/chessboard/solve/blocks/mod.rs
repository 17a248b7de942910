//! Large boards, a block of rows at a time: a sampler plus SAT.
//!
//! The sampler offers each row of a block two random open squares. A solver picks one of them per
//! row so that no two picks attack each other, and the picks are fixed. So the sampler does most
//! to shape the solution, and the solver settles its clashes. The last rows get one formula over
//! all their open squares; if it has no solution, some rows are released and filled again.
//!
//! A line with few open squares would lose them all to earlier blocks, so those lines go first.
//! Where even sampling leads to dead ends, as on a board blocked in a pattern, the board is begun
//! again with [`Weights`] to sample by.
//!
//! A block that fails proves nothing, since it had only some of the squares. The scarce lines have
//! all of theirs, so only they can refute a board. The blocks depend on the seed alone, whatever
//! the number of threads.

mod sample;
mod weights;

use puzzlesat_encodings::Lit;
use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::run::Run;
use puzzlesat_solver::sat;
use rand::Rng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::puzzle::Result;
use crate::puzzles::chessboard::open::{Line, Open, Spot};
use crate::puzzles::chessboard::{Chessboard, Columns, encode};
use weights::Weights;

/// With fewer open rows, one formula does as well.
const MIN_ROWS: usize = 150;
/// The squares that a row is offered. More make a block dearer, and fewer leave no choice.
const OFFERS: usize = 2;
/// A round of blocks takes at most this part of the open rows, or its offers would clash too often.
const ROUND_SHARE: usize = 16;
/// The rows of the last formula. With far fewer, it often has no solution. Weights leave more
/// room, and on their boards a large formula is hard, so they take half as many.
const LAST_ROWS: usize = 120;
/// A line with at most this many open squares is scarce.
const FEW_SQUARES: usize = 16;
/// Rounds in a row that may fix nothing, and dead ends, before an attempt is given up.
const PATIENCE: usize = 6;
/// Fresh starts before the board is left to one formula.
const ATTEMPTS: u64 = 8;
/// What the solver may spend on one block.
const EFFORT: Effort = Effort(1000);

/// Gives up on a board that is too small or too crowded for blocks. The board must have no plain
/// contradiction.
pub fn solve(board: &Chessboard, run: &Run) -> Result<Verdict<Columns>> {
    if board.size < board.placed.len() + MIN_ROWS {
        return Ok(Verdict::GaveUp);
    }
    for attempt in 0..ATTEMPTS {
        let mut placer = Placer::new(board, run.reseeded(attempt));
        match placer.place_scarce_lines()? {
            Verdict::Satisfiable(()) => {}
            Verdict::Unsatisfiable if board.is_full() => return Ok(Verdict::Unsatisfiable),
            _ => break,
        }
        let can_weigh = !board.is_empty() && Weights::suit(&placer.open);
        let weights = (can_weigh && attempt > 0).then(|| Weights::new(board, attempt));
        let dead_ends = if can_weigh && attempt == 0 { 1 } else { PATIENCE };
        if placer.fill(weights, dead_ends)? {
            return Ok(Verdict::Satisfiable(placer.solution));
        }
    }
    Ok(Verdict::GaveUp)
}

/// A partial solution in which no piece attacks another. Its open rows are those still to be filled.
struct Placer<'b, 'r> {
    open: Open<'b>,
    solution: Columns,
    /// The rows of the latest picks, oldest first, which a dead end takes back.
    latest: Vec<u32>,
    /// The open columns that the last even round drew from.
    window: std::ops::Range<usize>,
    random: ChaCha8Rng,
    run: Run<'r>,
}

impl<'b, 'r> Placer<'b, 'r> {
    fn new(board: &'b Chessboard, run: Run<'r>) -> Self {
        let open = Open::new(board);
        let (solution, random) = (open.placed_columns(), run.rng());
        Placer { open, solution, latest: Vec::new(), window: 0..0, random, run }
    }

    /// Fills the scarce lines, or on a board with rows to spare, does without the scarcest.
    /// Gives up where most lines are scarce: that is one formula's work.
    fn place_scarce_lines(&mut self) -> Result<Verdict<()>> {
        let board = self.open.board;
        let mut scarce = self.open.scarce_lines(FEW_SQUARES, || self.run.stop.check())?;
        if scarce.len() > self.open.rows.len() {
            return Ok(Verdict::GaveUp);
        }
        let squares = |scarce: &[(Line, Vec<Spot>)], line: Line| {
            scarce.binary_search_by_key(&line, |entry| entry.0).ok().map(|at| scarce[at].1.len())
        };
        if !board.is_full() {
            self.open.rows.shuffle(&mut self.random);
            if !scarce.is_empty() {
                let room = |row: u32| squares(&scarce, Line::Row(row)).unwrap_or(usize::MAX);
                self.open.rows.sort_by_cached_key(|&row| std::cmp::Reverse(room(row)));
            }
            self.open.rows.truncate(board.pieces - board.placed.len());
            self.open.rows.sort_unstable();
            let rows = &self.open.rows;
            scarce.retain(
                |entry| matches!(entry.0, Line::Row(row) if rows.binary_search(&row).is_ok()),
            );
        }
        if scarce.is_empty() {
            return Ok(Verdict::Satisfiable(()));
        }
        let mut spots: Vec<Spot> = scarce.iter().flat_map(|entry| &entry.1).copied().collect();
        spots.sort_unstable();
        spots.dedup();
        let needs = |line: Line| squares(&scarce, line).is_some();
        let verdict = choose(&self.open, &spots, needs, Vec::new(), &self.run)?;
        let verdict = verdict.map(|picks| self.fix_and_close(picks));
        self.latest.clear();
        Ok(verdict)
    }

    /// Returns whether every row got its piece.
    fn fill(&mut self, mut weights: Option<Weights>, dead_ends: usize) -> Result<bool> {
        let all = self.open.rows.len() as u64;
        let mut last_rows = if weights.is_some() { LAST_ROWS / 2 } else { LAST_ROWS };
        for _ in 0..dead_ends {
            if weights.is_none() {
                self.open.columns.shuffle(&mut self.random);
            }
            let mut idle = 0;
            while self.open.rows.len() > last_rows && idle < PATIENCE {
                self.run.stop.check()?;
                let left = self.open.rows.len();
                let rows = (left / ROUND_SHARE).max(1);
                match &mut weights {
                    Some(weights) => self.weighted_round(rows, weights)?,
                    None => self.even_round(rows)?,
                }
                idle = if self.open.rows.len() < left { 0 } else { idle + 1 };
                self.run.report(Some((all - self.open.rows.len() as u64, all)), || {
                    format!("{}s placed", self.open.board.noun())
                });
            }
            if idle == PATIENCE {
                return Ok(false);
            }
            if self.last_block(weights.as_mut())? {
                return Ok(true);
            }
            last_rows += LAST_ROWS / 8;
            self.release(2 * last_rows);
        }
        Ok(false)
    }

    /// One block, whose offers are drawn by weight.
    fn weighted_round(&mut self, rows: usize, weights: &mut Weights) -> Result<()> {
        self.open.columns.sort_unstable();
        self.open.rows.shuffle(&mut self.random);
        let mut spots = weights.offers(&self.open, rows, &mut self.random, &self.run.stop)?;
        let is_row = |line| matches!(line, Line::Row(_));
        // Heavy squares crowd into the same lines, so a block may have to shrink.
        while !spots.is_empty() {
            if let Some(picks) = choose(&self.open, &spots, is_row, Vec::new(), &self.run)?.found()
            {
                self.fix_and_close(picks);
                break;
            }
            spots.truncate(spots.len() / 2);
        }
        Ok(())
    }

    /// One formula for all open rows. Returns whether it had a solution.
    fn last_block(&mut self, weights: Option<&mut Weights>) -> Result<bool> {
        let rows = self.open.rows.len();
        let fills_columns = self.open.columns.len() == rows;
        // With far fewer rows than columns, some of the columns are room enough.
        let spare = self.open.columns.split_off(self.open.columns.len().min(2 * rows + LAST_ROWS));
        self.open.columns.sort_unstable();
        let weighted = match weights {
            Some(weights) => {
                weights.likely_squares(&self.open, &mut self.random, &self.run.stop)?
            }
            None => {
                let spots = self.open.rows.iter().flat_map(|&row| self.open.in_row(row));
                spots.map(|spot| (spot, 1.0)).collect()
            }
        };
        self.open.columns.extend(spare);
        let spots: Vec<Spot> = weighted.iter().map(|square| square.0).collect();
        let reached = |axis: usize| {
            spots.iter().map(|spot| spot[axis]).collect::<std::collections::BTreeSet<_>>().len()
        };
        if reached(0).min(reached(1)) < rows {
            return Ok(false);
        }
        // Squares are tried in a random order that favours the heavy ones.
        let mut order: Vec<(f32, usize)> =
            weighted.iter().map(|square| self.random.random::<f32>() / square.1).zip(0..).collect();
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let hints = order.into_iter().map(|entry| Lit::positive(entry.1)).collect();
        let needs = |line| fills_columns || matches!(line, Line::Row(_));
        let picks = choose(&self.open, &spots, needs, hints, &self.run)?;
        Ok(picks.found().map(|picks| self.fix_and_close(picks)).is_some())
    }

    fn fix(&mut self, spot @ [row, column]: Spot) {
        self.open.mark(spot, true);
        self.solution[row as usize] = Some(column);
        if self.open.rows.len() < 8 * LAST_ROWS {
            self.latest.push(row);
        }
    }

    /// Fixes picks that attack nothing, wherever their lines are among the open ones.
    fn fix_and_close(&mut self, mut picks: Vec<Spot>) {
        picks.iter().for_each(|&spot| self.fix(spot));
        picks.sort_unstable_by_key(|spot| spot[1]);
        self.open.rows.retain(|&row| self.solution[row as usize].is_none());
        self.open
            .columns
            .retain(|column| picks.binary_search_by_key(column, |spot| spot[1]).is_err());
    }

    /// Takes back the latest picks until this many rows are open.
    fn release(&mut self, rows: usize) {
        while let Some(row) = self.latest.pop_if(|_| self.open.rows.len() < rows)
            && let Some(column) = self.solution[row as usize].take()
        {
            self.open.mark([row, column], false);
            self.open.rows.push(row);
            self.open.columns.push(column);
        }
    }
}

/// Lets the solver pick squares that do not attack each other, one on each line that `needs` it.
fn choose(
    open: &Open,
    spots: &[Spot],
    needs: impl Fn(Line) -> bool,
    hints: Vec<Lit>,
    run: &Run,
) -> Result<Verdict<Vec<Spot>>> {
    let mut model = encode::with_squares(open.board, spots);
    encode::post_lines(&mut model, open, spots, needs);
    model.hint(hints);
    let values = sat::solve_lazily(&model, EFFORT, run)?;
    let picked =
        |values: Vec<bool>| spots.iter().zip(values).filter(|spot| spot.1).map(|spot| *spot.0);
    Ok(values.map(|values| picked(values).collect()))
}
