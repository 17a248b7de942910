//! How likely each open square is to hold a piece, by matrix scaling (Sinkhorn, 1964).
//!
//! A square's weight is the product of four factors: those of its row, its column and its two
//! diagonals. Each kind of factor in turn is set so that its lines add up right: to one piece
//! where a line needs it, and otherwise to one together with the line's own factor, which is then
//! its chance to stay empty. The weights tend to the fractional solution of greatest entropy.
//! Sampling by them spends no kind of line faster than a whole solution can afford.
//!
//! A pick leaves a share of the solutions that is about its weight. So the sampler favours heavy
//! squares more than their weights do, and the last rows are left with room to spare. Always taking
//! the heaviest would be too greedy: whole classes of rows would then lose their columns at once.

use puzzlesat_solver::run::Stop;
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::OFFERS;
use crate::puzzle::Result;
use crate::puzzles::chessboard::Chessboard;
use crate::puzzles::chessboard::open::{Open, Spot};

/// Balancing looks at every open square, so it has limits: on the board's rows, and the open ones.
const MAX_SIZE: usize = 200_000;
const MAX_OPEN_ROWS: usize = 20_000;
/// A random part of the squares, about this many a row, stands for all.
const SQUARES_PER_ROW: usize = 300;
/// Sweeps from scratch, and from the factors of the round before.
const FIRST_SWEEPS: usize = 100;
const LATER_SWEEPS: usize = 10;
/// Attempts take these in turn. Six did best on boards with every third or fourth diagonal blocked.
const SHARPNESS: [i32; 4] = [1, 6, 10, 3];
/// The weight of a square that is in no solution fades only slowly. This part of its row's mean
/// counts as nothing.
const NEGLIGIBLE: f32 = 0.05;
/// Where no fractional solution exists the factors diverge. This keeps their product finite.
const MAX_FACTOR: f32 = 1e9;

pub struct Weights {
    /// Of the diagonals, then the rows, then the columns.
    factors: Vec<f32>,
    sweeps: usize,
    /// The power of its weight that a square is drawn by.
    sharpness: i32,
}

impl Weights {
    /// Whether the board is small enough.
    pub fn suit(open: &Open) -> bool {
        open.board.size <= MAX_SIZE && open.rows.len() <= MAX_OPEN_ROWS
    }

    pub fn new(board: &Chessboard, attempt: u64) -> Weights {
        let sharpness = SHARPNESS[attempt as usize % SHARPNESS.len()];
        Weights { factors: vec![1.0; 6 * board.size], sweeps: FIRST_SWEEPS, sharpness }
    }

    /// Offers for the first `rows` of the open rows. The columns must be ascending.
    pub fn offers(
        &mut self,
        open: &Open,
        rows: usize,
        random: &mut ChaCha8Rng,
        stop: &Stop,
    ) -> Result<Vec<Spot>> {
        let mut spots = Vec::new();
        for row in self.balance(open, random, stop)?.chunk_by(|a, b| a.0[0] == b.0[0]).take(rows) {
            let (start, chance) =
                (spots.len(), |square: &(Spot, f32)| f64::from(square.1).powi(self.sharpness));
            for _ in 0..OFFERS {
                // A square that is drawn twice may be one that its column cannot do without.
                let drawn = row.choose_weighted(random, chance).ok().map(|square| square.0);
                spots.extend(drawn.filter(|spot| !spots[start..].contains(spot)));
            }
        }
        Ok(spots)
    }

    /// Like [`Weights::balance`], without the squares that seem to be in no solution. To rule one
    /// out, a solver would often have to count rows against columns, which it does badly.
    pub fn likely_squares(
        &mut self,
        open: &Open,
        random: &mut ChaCha8Rng,
        stop: &Stop,
    ) -> Result<Vec<(Spot, f32)>> {
        let mut likely = Vec::new();
        for row in self.balance(open, random, stop)?.chunk_by(|a, b| a.0[0] == b.0[0]) {
            likely.extend(row.iter().filter(|square| square.1 * row.len() as f32 >= NEGLIGIBLE));
        }
        Ok(likely)
    }

    /// Open squares with their weights, in the order of the rows. The columns must be ascending.
    fn balance(
        &mut self,
        open: &Open,
        random: &mut ChaCha8Rng,
        stop: &Stop,
    ) -> Result<Vec<(Spot, f32)>> {
        let size = open.board.size;
        let (mut spots, mut row_spots) = (Vec::new(), Vec::new());
        for &row in &open.rows {
            stop.check()?;
            row_spots.clear();
            row_spots.extend(open.in_row(row));
            let found = row_spots.len() as u32;
            spots.extend(
                row_spots.iter().filter(|_| random.random_range(0..found) < SQUARES_PER_ROW as u32),
            );
        }
        let lines = |spot @ [row, column]: Spot| {
            let [rising, falling] = open.diagonals_of(spot);
            [rising, falling, 5 * size + column as usize, 4 * size + row as usize]
        };
        let weight = |spot| lines(spot).map(|line| self.factors[line]).iter().product::<f32>();
        let mut weights: Vec<f32> = spots.iter().map(|&spot| weight(spot)).collect();
        let by_kind: [Vec<u32>; 4] = std::array::from_fn(|kind| {
            spots.iter().map(|&spot| lines(spot)[kind] as u32).collect()
        });
        let spans = [0..2 * size, 2 * size..4 * size, 5 * size..6 * size, 4 * size..5 * size];
        let may_stay_empty = [true, true, open.columns.len() > open.rows.len(), false];
        let mut scales = vec![0.0f32; 6 * size];
        for _ in 0..std::mem::replace(&mut self.sweeps, LATER_SWEEPS) {
            stop.check()?;
            for kind in if open.board.diagonals { 0..4 } else { 2..4 } {
                // A line's entry first gathers its sum, and then turns into what that is scaled by.
                scales[spans[kind].clone()].fill(0.0);
                for (weight, &line) in weights.iter().zip(&by_kind[kind]) {
                    scales[line as usize] += weight;
                }
                for line in spans[kind].clone() {
                    let old = self.factors[line];
                    let total = scales[line] + if may_stay_empty[kind] { old } else { 0.0 };
                    if total > 0.0 {
                        self.factors[line] = (old / total).clamp(1.0 / MAX_FACTOR, MAX_FACTOR);
                    }
                    scales[line] = self.factors[line] / old;
                }
                for (weight, &line) in weights.iter_mut().zip(&by_kind[kind]) {
                    *weight *= scales[line as usize];
                }
            }
        }
        Ok(spots.into_iter().zip(weights).collect())
    }
}
