//! Rounds of blocks on all threads, with every open square as likely as any other.
//!
//! Each block of a round has rows and a pool of columns to itself, so blocks can only clash on a
//! diagonal. That is rare, and the later pick then goes back to the open rows. The pool is small
//! enough that offers often share a column, which is what the solver has to sort out.
//!
//! A huge board has tens of thousands of blocks, and a model would cost more than solving one. So
//! their clauses go straight to the solver: one of each row's offers, and not both of two that clash.

use std::time::Instant;

use puzzlesat_encodings::Lit;
use puzzlesat_solver::backend::{self, Branching, Limits};
use puzzlesat_solver::run::Run;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::{EFFORT, OFFERS, Placer};
use crate::puzzle::{Result, Solver, Stats};
use crate::puzzles::chessboard::open::{Open, Spot};

/// A block's formula then stays in the processor's cache.
const BLOCK_ROWS: usize = 256;
/// Enough to keep many threads busy between two rounds.
const ROUND_BLOCKS: usize = 256;
/// A pool's columns per row. As in cuckoo hashing, two offers a row stop being enough at two.
const POOL: usize = 4;
/// How often the sampler tries for one offer.
const TRIES: usize = 200;
/// No column, and no offer.
const NONE: u32 = u32::MAX;

/// A square that the solver may pick, and its column's place in the pool.
#[derive(Clone, Copy)]
struct Offer {
    spot: Spot,
    slot: u32,
}

impl Placer<'_, '_> {
    /// Tries to fill the last `rows` of the open rows. The open columns must be in random order.
    pub(super) fn even_round(&mut self, rows: usize) -> Result<()> {
        let count = rows.min(ROUND_BLOCKS * BLOCK_ROWS);
        let rows = self.open.rows.split_off(self.open.rows.len() - count);
        // The rounds take their pools from a window that moves along the open columns.
        let fits = self.window.end + POOL * count <= self.open.columns.len();
        let start = if fits { self.window.end } else { 0 };
        self.window = start..start + POOL * count;
        let pools = self.open.columns[self.window.clone()].chunks(POOL * BLOCK_ROWS);
        let blocks: Vec<_> = rows.chunks(BLOCK_ROWS).zip(pools).collect();
        let (seed, open) = (u64::from(self.random.random::<u32>()), &self.open);
        let picks = self.run.map(blocks.len(), |run, block| {
            let (rows, pool) = blocks[block];
            pick(open, &offers(open, rows, pool, run.reseeded(seed + block as u64).rng()), run)
        })?;
        let mut taken = Vec::with_capacity(count);
        for (block, picks) in picks.into_iter().enumerate() {
            for Offer { spot, slot } in picks {
                if self.open.admits(spot) {
                    self.fix(spot);
                    taken.push(start + block * POOL * BLOCK_ROWS + slot as usize);
                }
            }
        }
        // From the back, so that removing one column moves no other that is taken.
        for slot in taken.into_iter().rev() {
            self.open.columns.swap_remove(slot);
        }
        let unfilled = rows.into_iter().filter(|&row| self.solution[row as usize].is_none());
        self.open.rows.extend(unfilled);
        Ok(())
    }
}

/// Distinct open squares from the pool, row by row, for each row that finds all its offers.
fn offers(open: &Open, rows: &[u32], pool: &[u32], mut random: ChaCha8Rng) -> Vec<Offer> {
    let mut slots = vec![[NONE; OFFERS]; rows.len()];
    for offer in 0..OFFERS {
        let mut waiting: Vec<usize> = (0..rows.len()).collect();
        // Each pass tries once for every waiting row, and never branches on the result. So the
        // processor can wait for the diagonals of many rows at once.
        for _ in 0..TRIES {
            let mut kept = 0;
            for at in 0..waiting.len() {
                let (row, slot) = (waiting[at], random.random_range(0..pool.len() as u32));
                let is_new = !slots[row][..offer].contains(&slot);
                slots[row][offer] = slot;
                waiting[kept] = row;
                kept += usize::from(!(is_new & open.admits([rows[row], pool[slot as usize]])));
            }
            waiting.truncate(kept);
        }
        waiting.into_iter().for_each(|row| slots[row][offer] = NONE);
    }
    let mut offers = Vec::with_capacity(OFFERS * rows.len());
    for (&row, slots) in rows.iter().zip(slots).filter(|row| !row.1.contains(&NONE)) {
        offers.extend(slots.map(|slot| Offer { spot: [row, pool[slot as usize]], slot }));
    }
    offers
}

/// The offer that the solver takes in each row, in the order of the pool; none if it finds no way.
fn pick(open: &Open, offers: &[Offer], run: &Run) -> Result<Vec<Offer>> {
    let started = Instant::now();
    let solver = match &run.options.solver {
        Solver::Auto => &Solver::Native,
        asked => asked,
    };
    let limits = Limits::new(EFFORT, &run.stop);
    let mut backend = backend::open(solver, offers.len(), &Branching::Free, limits)?;
    let mut clauses = 0;
    let mut add = |clause: &[Lit]| {
        clauses += 1;
        backend.clause(clause);
    };
    for first in (0..offers.len()).step_by(OFFERS) {
        add(&std::array::from_fn::<_, OFFERS, _>(|offer| Lit::positive(first + offer)));
    }
    let mut forbid = |first, second| add(&[!Lit::positive(first), !Lit::positive(second)]);
    for_each_pair(offers.iter().map(|offer| offer.slot as usize), &mut forbid);
    for direction in 0..if open.board.diagonals { 2 } else { 0 } {
        for_each_pair(
            offers.iter().map(|offer| open.diagonals_of(offer.spot)[direction]),
            &mut forbid,
        );
    }
    let loaded = Instant::now();
    let values = backend.solve(&[])?.found().unwrap_or_default();
    let mut stats = Stats {
        encode_seconds: Some((loaded - started).as_secs_f64()),
        solve_seconds: Some(loaded.elapsed().as_secs_f64()),
        formulas: Some(1),
        solvers: vec![solver.clone()],
        variables: Some(offers.len() as u64),
        clauses: Some(clauses),
        ..Stats::default()
    };
    backend.counters(&mut stats);
    run.record(&stats);
    let rows = offers.chunks(OFFERS).zip(values.chunks(OFFERS));
    let mut picks: Vec<Offer> = rows
        .filter_map(|(offers, values)| Some(offers[values.iter().position(|&value| value)?]))
        .collect();
    picks.sort_unstable_by_key(|offer| offer.slot);
    // Only a faulty outside solver takes a column twice.
    picks.dedup_by_key(|offer| offer.slot);
    Ok(picks)
}

/// Reports the places of each two equal lines. They meet in a small hash table with chains.
fn for_each_pair(lines: impl Iterator<Item = usize>, report: &mut impl FnMut(usize, usize)) {
    const BUCKETS: usize = 8 * OFFERS * BLOCK_ROWS;
    let mut latest = [NONE; BUCKETS];
    let mut chains: Vec<(usize, u32)> = Vec::with_capacity(OFFERS * BLOCK_ROWS);
    for (place, line) in lines.enumerate() {
        let mut earlier = std::mem::replace(&mut latest[line % BUCKETS], place as u32);
        chains.push((line, earlier));
        while let Some(&(other, next)) = chains.get(earlier as usize) {
            if other == line {
                report(earlier as usize, place);
            }
            earlier = next;
        }
    }
}
