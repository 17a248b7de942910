//! Packing without a solver: pieces are laid down in the order of a sequence, and a local search
//! changes the sequence.
//!
//! Any sequence gives a valid packing, which may leave pieces out. A step swaps or moves two entries,
//! or changes an orientation or a preference, and is kept unless it packs less. Taking equal steps
//! lets the search cross plateaus; when it stalls, it starts again from another sorted order.

use std::cmp::Reverse;

use puzzlesat_solver::run::Stop;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::bounds::Scale;
use super::method::Method;
use super::problem::Incumbent;
use super::{first_fit, skyline};
use crate::puzzles::pack::Goal;
use crate::puzzles::pack::shape::Shape;
use crate::puzzles::pack::task::{Demand, Spot, Task};
use crate::sorting::Sorting;

/// Copies of one kind are bundled so that a sequence has about this many entries.
const ENTRIES: usize = 400;
/// Steps without a gain, per entry, before the search starts afresh.
const PATIENCE: usize = 150;

#[derive(Clone, Copy)]
pub struct Entry {
    pub kind: usize,
    pub copies: u32,
    /// The orientation to try first.
    pub first: usize,
    /// A reserve is only placed where no other entry fits.
    pub is_reserve: bool,
}

#[derive(Clone)]
pub struct Sequence {
    pub entries: Vec<Entry>,
    /// Whether a piece that fills a gap neatly may jump the queue.
    pub prefers_neat: bool,
}

/// A key from a shape's width and height.
type SortKey = fn(u64, u64) -> (u64, u64);

/// The orders of first sequences.
const ORDERS: [SortKey; 5] = [
    |width, height| (width * height, height),
    |width, height| (height, width),
    |width, height| (width, height),
    |width, height| (width + height, height),
    |width, height| (width.max(height), width.min(height)),
];

impl Sequence {
    pub fn tallest_first(task: &Task) -> Sequence {
        Sequence::sorted(task, 1)
    }

    /// Large pieces first. Those outside the densest selection that fills the bins are reserves.
    fn sorted(task: &Task, order: usize) -> Sequence {
        let area = Scale::area(task);
        let mut room = u128::from(area.capacity) * u128::from(task.bins);
        let bundles = (ENTRIES / task.demands.len().max(1)).max(1) as u32;
        let mut entries = Vec::new();
        let worthless = (0..task.demands.len()).filter(|&kind| task.demands[kind].gain == 0);
        for kind in area.densest_first(task).into_iter().chain(worthless) {
            let Demand { least, most, .. } = task.demands[kind];
            let selected = (room / u128::from(area.weights[kind].max(1)))
                .clamp(least.into(), most.into()) as u32;
            room = room.saturating_sub(u128::from(selected) * u128::from(area.weights[kind]));
            for (mut left, is_reserve) in [(selected, false), (most - selected, true)] {
                while left > 0 {
                    let copies = left.min(most.div_ceil(bundles));
                    entries.push(Entry { kind, copies, first: 0, is_reserve });
                    left -= copies;
                }
            }
        }
        let key =
            |shape: &Shape| ORDERS[order % ORDERS.len()](shape.width.into(), shape.height.into());
        entries.order_by_key(|entry| {
            (
                entry.is_reserve,
                Reverse((!entry.is_reserve).then(|| key(&task.demands[entry.kind].shapes[0]))),
            )
        });
        Sequence { entries, prefers_neat: true }
    }

    fn lay(&self, task: &Task, is_rectangular: bool, stop: &Stop) -> Vec<Spot> {
        if is_rectangular {
            skyline::lay(task, self, stop)
        } else {
            first_fit::lay(task, self, stop)
        }
    }

    fn mutate(&mut self, task: &Task, rng: &mut ChaCha8Rng) {
        let [a, b] = [(); 2].map(|()| rng.random_range(0..self.entries.len()));
        let entries = &mut self.entries;
        match rng.random_range(0..40) {
            0 => self.prefers_neat ^= true,
            1..=8 if task.demands[entries[a].kind].shapes.len() > 1 => {
                entries[a].first = rng.random_range(0..8)
            }
            9..=12 if !task.is_all_required() => entries[a].is_reserve ^= true,
            13..=18 => {
                let moved = entries.remove(a);
                entries.insert(b, moved);
            }
            _ => {
                entries.swap(a, b);
                (entries[a].is_reserve, entries[b].is_reserve) =
                    (entries[b].is_reserve, entries[a].is_reserve);
            }
        }
    }
}

/// Offers the packings of a few sorted sequences.
pub fn greedy(incumbent: &Incumbent, stop: &Stop) {
    let (task, is_rectangular) = (&incumbent.problem.task, incumbent.problem.task.is_rectangular());
    // Pieces that leave most of the bin empty look best, and waste least, in a square corner.
    let area: f64 = task
        .demands
        .iter()
        .map(|demand| task.area_of(demand) as f64 * f64::from(demand.most))
        .sum();
    let is_roomy = !incumbent.problem.goal.minimises()
        && incumbent.problem.goal != Goal::Tile
        && 2.0 * area < task.room() as f64;
    for side in (1..if is_roomy { 6 } else { 0 })
        .map(|step| (area.sqrt() * 1.08f64.powi(step * step)) as u32)
    {
        let corner = Task {
            bin: task.bin.cropped([0, 0, side.min(task.bin.width), side.min(task.bin.height)]),
            ..task.clone()
        };
        let spots = Sequence::tallest_first(&corner).lay(&corner, is_rectangular, stop);
        if spots.len() == task.copies() {
            incumbent.offer(spots, Method::Greedy);
            return;
        }
    }
    for order in 0..ORDERS.len() {
        incumbent
            .offer(Sequence::sorted(task, order).lay(task, is_rectangular, stop), Method::Greedy);
        if incumbent.is_closed() || stop.is_due() {
            return;
        }
    }
}

/// Climbs towards more gain in one task, taking equal steps too, and restarts when stuck.
pub struct LocalSearch {
    pub task: Task,
    is_rectangular: bool,
    sequence: Sequence,
    /// The gain of the sequence, once it is laid.
    rank: Option<u64>,
    stalled: usize,
    restarts: usize,
    pub best: Vec<Spot>,
}

impl LocalSearch {
    pub fn new(task: Task) -> LocalSearch {
        let (sequence, is_rectangular) = (Sequence::sorted(&task, 0), task.is_rectangular());
        LocalSearch {
            task,
            is_rectangular,
            sequence,
            rank: None,
            stalled: 0,
            restarts: 0,
            best: Vec::new(),
        }
    }

    /// Goes on from the same sequence in another task with the same pieces.
    pub fn retarget(&mut self, task: Task) {
        if (&task.bin, task.bins) != (&self.task.bin, self.task.bins) {
            (self.rank, self.stalled) = (None, 0);
            self.best.clear();
        }
        self.task = task;
    }

    /// Takes up to `steps` steps. Returns whether `best` answers the task.
    pub fn climb(&mut self, steps: usize, rng: &mut ChaCha8Rng, stop: &Stop) -> bool {
        let (needed, mut best_gain) = (self.task.needed_gain(), self.task.gain(&self.best));
        let is_answer = |spots: &[Spot], gain: u64, task: &Task| {
            gain >= needed && (!task.is_all_required() || spots.len() == task.copies())
        };
        for _ in 0..steps {
            if is_answer(&self.best, best_gain, &self.task)
                || self.sequence.entries.is_empty()
                || stop.is_due()
            {
                break;
            }
            let mut trial = self.sequence.clone();
            if self.stalled > PATIENCE * trial.entries.len() {
                self.restarts += 1;
                (trial, self.rank) = (Sequence::sorted(&self.task, self.restarts), None);
            } else if self.rank.is_some() {
                trial.mutate(&self.task, rng);
            }
            let spots = trial.lay(&self.task, self.is_rectangular, stop);
            let gain = self.task.gain(&spots);
            let rank = Some(gain);
            self.stalled = if rank > self.rank { 0 } else { self.stalled + 1 };
            if rank >= self.rank {
                (self.sequence, self.rank) = (trial, rank);
            }
            if (gain, spots.len()) >= (best_gain, self.best.len()) {
                (self.best, best_gain) = (spots, gain);
            }
        }
        is_answer(&self.best, best_gain, &self.task)
    }
}
