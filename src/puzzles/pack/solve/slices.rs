//! A bound on a strip's height, from cutting every piece into horizontal slices.
//!
//! Each row of a packing crosses pieces whose widths fit the strip. Give each piece a price: if no
//! row is worth more than K, the height is at least the sum of price times height, over K. The best
//! prices are the dual solution of a linear program, which the simplex method finds by generating
//! the most valuable row as its next column (Gilmore and Gomory, 1961).
//!
//! The simplex works in floating point, but only proposes prices. The bound is computed from them
//! in integers, so rounding can weaken it and never make it wrong.

use ndarray::{Array1, Array2, Axis};
use puzzlesat_solver::run::Stop;

use crate::puzzles::pack::task::Task;

/// The most kinds of piece, and the most copies times cells of width: some milliseconds in all.
const MAX_KINDS: usize = 64;
const MAX_TABLE: u64 = 60_000;
const MAX_PIVOTS: usize = 200;
/// The price of a piece that is worth a whole row.
const UNIT: f64 = (1 << 24) as f64;

/// Copies of a piece, measured along the rows and across them.
#[derive(Clone, Copy)]
pub struct Bar {
    pub length: usize,
    pub rows: u64,
    pub copies: u32,
}

/// A task's pieces as bars, in rows that run along one axis.
pub struct Slices {
    pub bars: Vec<Bar>,
    /// The length of a row.
    pub length: usize,
}

/// `None` where [`Slices::of`] is.
pub fn least_height(task: &Task, stop: &Stop) -> Option<u64> {
    Slices::of(task, 0).map(|slices| slices.least_rows(stop).0.saturating_sub(task.kerf.into()))
}

impl Slices {
    /// `None` unless the pieces are few rectangles, each of which can lie in one way only.
    pub fn of(task: &Task, axis: usize) -> Option<Slices> {
        let length = task.frame()[axis] as usize;
        let required = || task.demands.iter().filter(|demand| demand.least > 0);
        let is_small =
            required().count() <= MAX_KINDS && task.copies() as u64 * length as u64 <= MAX_TABLE;
        if !is_small || !task.is_rectangular() {
            return None;
        }
        let bar = |demand| {
            let [(_, shape)] = task.fitting(demand).collect::<Vec<_>>()[..] else { return None };
            let size = shape.grown(task.kerf).size();
            Some(Bar {
                length: size[axis] as usize,
                rows: size[1 - axis].into(),
                copies: demand.least,
            })
        };
        Some(Slices { bars: required().map(bar).collect::<Option<_>>()?, length })
    }

    /// The fewest rows that the slices can take, and the prices that show it.
    pub fn least_rows(&self, stop: &Stop) -> (u64, Vec<u64>) {
        let (kinds, width) = (self.bars.len(), self.length);
        // Each copy's kind and width, and each kind's slices.
        let copies_of = |(kind, bar): (usize, &Bar)| {
            std::iter::repeat_n((kind, bar.length), bar.copies as usize)
        };
        let copies: Vec<_> = self.bars.iter().enumerate().flat_map(copies_of).collect();
        let slices: Vec<u64> =
            self.bars.iter().map(|bar| bar.rows * u64::from(bar.copies)).collect();
        // The first basis has a row for each kind alone.
        let mut inverse = Array2::<f64>::eye(kinds);
        let mut rows: Array1<f64> = slices.iter().map(|&count| count as f64).collect();
        let mut best = (0.0, 0, vec![0; kinds]);
        for _ in (0..MAX_PIVOTS).take_while(|_| !stop.is_due()) {
            let duals = inverse.sum_axis(Axis(0));
            let prices: Vec<u64> =
                duals.iter().map(|dual| (dual.clamp(0.0, 2.0) * UNIT).round() as u64).collect();
            let (worth, row) = best_row(&copies, &prices, width);
            let total = slices
                .iter()
                .zip(&prices)
                .map(|(&count, &price)| u128::from(count) * u128::from(price));
            let (total, most) = (total.sum::<u128>(), u128::from(worth.max(1)));
            if total as f64 / most as f64 > best.0 {
                best = (total as f64 / most as f64, total.div_ceil(most) as u64, prices);
            }
            let column = inverse.dot(&row);
            let leaving = (0..kinds).filter(|&at| column[at] > 1e-9);
            let leaving =
                leaving.min_by(|&a, &b| (rows[a] / column[a]).total_cmp(&(rows[b] / column[b])));
            let Some(leaving) = leaving.filter(|_| worth as f64 > UNIT * 1.00001) else { break };
            let (pivot, step) =
                (&inverse.row(leaving) / column[leaving], rows[leaving] / column[leaving]);
            (0..kinds).for_each(|at| inverse.row_mut(at).scaled_add(-column[at], &pivot));
            inverse.row_mut(leaving).assign(&pivot);
            rows.scaled_add(-step, &column);
            rows[leaving] = step;
        }
        (best.1, best.2)
    }
}

/// The worth of the most valuable row, and its copies of each kind: a knapsack.
fn best_row(copies: &[(usize, usize)], prices: &[u64], width: usize) -> (u64, Array1<f64>) {
    let mut worth = vec![0; width + 1];
    let mut is_taken = Array2::from_elem((copies.len(), width + 1), false);
    for (copy, &(kind, own)) in copies.iter().enumerate() {
        for room in (own..=width).rev() {
            if worth[room - own] + prices[kind] > worth[room] {
                worth[room] = worth[room - own] + prices[kind];
                is_taken[(copy, room)] = true;
            }
        }
    }
    let (mut row, mut room) = (Array1::zeros(prices.len()), width);
    for (copy, &(kind, own)) in copies.iter().enumerate().rev() {
        if is_taken[(copy, room)] {
            row[kind] += 1.0;
            room -= own;
        }
    }
    (worth[width], row)
}
