//! Refutes a packing by placing its pieces along one axis only (Martello, Monaci and Vigo, 2003).
//!
//! Cut each piece into slices, as [`slices`](super::slices) does, but make all slices of a piece
//! start at the same place. The pieces are then jobs in a schedule: each holds some rows for its
//! length, and the bin has only so many rows. Every packing gives such a schedule, so if there is
//! none, the pieces do not fit. A schedule, though, need not give a packing.
//!
//! The search goes from left to right. A piece starts at 0 or where another ends, and only if it
//! could not have started one step earlier. Under any prices, the rows must still be able to take
//! the worth of the pieces that are left. What they can take beyond that is the *slack*.

use puzzlesat_solver::run::Stop;

use super::slices::{Bar, Slices};
use crate::puzzles::pack::task::Task;
use crate::sorting::Sorting;

/// The cells of a knapsack table that cost about as much as one step of the search.
const CELLS_PER_STEP: usize = 16;
const STEPS_PER_POLL: u64 = 4096;
/// More pieces would take the search too deep, and it would not end anyway.
const MAX_COPIES: usize = 40;

/// Whether a search of about so many steps on each axis shows that the pieces do not fit one bin.
pub fn refutes(task: &Task, steps: u64, stop: &Stop) -> bool {
    task.bins == 1
        && task.copies() <= MAX_COPIES
        && (0..2).any(|axis| {
            let rows = task.frame()[1 - axis].into();
            Slices::of(task, axis).is_some_and(|slices| !may_fit(slices, rows, steps, stop))
        })
}

fn may_fit(mut slices: Slices, rows: u64, steps: u64, stop: &Stop) -> bool {
    slices.bars.order_by_key(|bar| std::cmp::Reverse((bar.length, bar.rows)));
    let lengths = slices.bars.iter().map(|bar| bar.length as u64).collect();
    let prices = [slices.least_rows(stop).1, lengths];
    let Slices { bars, length } = slices;
    SliceSearch { bars, length, prices, running: Vec::new(), steps, stop }.go_on(0, rows, 0)
}

struct SliceSearch<'s> {
    /// With the copies that have not started.
    bars: Vec<Bar>,
    length: usize,
    /// Those of the linear program, and the pieces' lengths, which make worth an area.
    prices: [Vec<u64>; 2],
    /// Where each started piece ends, and its rows.
    running: Vec<(usize, u64)>,
    steps: u64,
    stop: &'s Stop,
}

/// A place where pieces may start.
struct Place {
    at: usize,
    /// No place lies between `at` and this.
    soonest: usize,
    /// The rows that stayed free just before. A piece with no more rows would have started there.
    unused: u64,
    /// Under each set of prices, by position: the most that the rest of one row can take.
    worth: [Vec<u64>; 2],
}

type Slack = [i128; 2];

impl Place {
    /// The slack once these rows are held from here until `end`, by slices of these prices.
    fn after(&self, slack: Slack, rows: u64, end: usize, prices: [u64; 2]) -> Option<Slack> {
        let loss = |set: usize| {
            let worth = &self.worth[set];
            i128::from(worth[self.at]) - i128::from(worth[end] + prices[set])
        };
        let slack = [0, 1].map(|set| slack[set] - i128::from(rows) * loss(set).max(0));
        (slack[0] >= 0 && slack[1] >= 0).then_some(slack)
    }
}

impl SliceSearch<'_> {
    /// Whether the pieces that are left may fit from `at` on, where `free` rows are not held. True
    /// also when the steps are spent.
    fn go_on(&mut self, at: usize, free: u64, unused: u64) -> bool {
        let left = || self.bars.iter().enumerate().filter(|(_, bar)| bar.copies > 0);
        let Some(shortest) = left().map(|(_, bar)| bar.length).min() else { return true };
        if left().any(|(_, bar)| at + bar.length > self.length) {
            return false;
        }
        let worth = self.prices.each_ref().map(|prices| {
            let mut worth = vec![0; self.length + 1];
            for (kind, bar) in left() {
                for start in (0..bar.copies).flat_map(|_| at..=self.length - bar.length) {
                    worth[start] = worth[start].max(worth[start + bar.length] + prices[kind]);
                }
            }
            worth
        });
        let held = || self.running.iter().copied().filter(|&(end, _)| end > at);
        let slack = [0, 1].map(|set| {
            let rows = held().chain([(at, free)]);
            let room = rows.map(|(end, rows)| i128::from(rows) * i128::from(worth[set][end]));
            let needed = left().map(|(kind, bar)| {
                i128::from(bar.rows * u64::from(bar.copies)) * i128::from(self.prices[set][kind])
            });
            room.sum::<i128>() - needed.sum::<i128>()
        });
        let soonest = held().map(|(end, _)| end).fold(at + shortest, usize::min);
        let offered = left().filter(|(_, bar)| bar.rows > unused);
        let offered = offered.map(|(_, bar)| bar.rows * u64::from(bar.copies)).sum();
        let cost = left().count() * (self.length - at) / CELLS_PER_STEP;
        self.steps = self.steps.saturating_sub(cost as u64);
        self.choose(&Place { at, soonest, unused, worth }, 0, free, offered, slack)
    }

    /// Decides how many copies start at the place, for this kind and the later ones. Those could
    /// hold `offered` rows at most.
    fn choose(
        &mut self,
        place: &Place,
        kind: usize,
        free: u64,
        offered: u64,
        slack: Slack,
    ) -> bool {
        if self.steps == 0 || self.steps.is_multiple_of(STEPS_PER_POLL) && self.stop.is_due() {
            self.steps = 0;
            return true;
        }
        self.steps -= 1;
        if place.after(slack, free.saturating_sub(offered), place.soonest, [0; 2]).is_none() {
            return false;
        }
        let Some(&bar) = self.bars.get(kind) else {
            let ends = self.running.iter().map(|&(end, _)| end);
            let Some(next) = ends.filter(|&end| end > place.at).min() else { return false };
            let freed = self.running.iter().filter(|&&(end, _)| end == next).map(|&(_, rows)| rows);
            return place.after(slack, free, next, [0; 2]).is_some()
                && self.go_on(next, free + freed.sum::<u64>(), free);
        };
        let own = if bar.rows > place.unused { bar.rows * u64::from(bar.copies) } else { 0 };
        let (end, prices) = (place.at + bar.length, [0, 1].map(|set| self.prices[set][kind]));
        if own > 0
            && bar.rows <= free
            && let Some(slack) = place.after(slack, bar.rows, end, prices)
        {
            self.bars[kind].copies -= 1;
            self.running.push((end, bar.rows));
            let may_fit = self.choose(place, kind, free - bar.rows, offered - bar.rows, slack);
            self.running.pop();
            self.bars[kind].copies += 1;
            if may_fit {
                return true;
            }
        }
        let can_wait = bar.copies == 0 || place.soonest + bar.length <= self.length;
        can_wait && self.choose(place, kind + 1, free, offered - own, slack)
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::puzzle::Options;
    use crate::puzzles::pack::PackEncoding;
    use crate::puzzles::pack::encode::Reductions;
    use crate::puzzles::pack::shape::Shape;
    use crate::puzzles::pack::solve::fit::by_sat;
    use crate::puzzles::pack::task::Demand;
    use puzzlesat_solver::backend::{Effort, Verdict};
    use puzzlesat_solver::run::Run;

    /// Pieces that nearly fill their bin, so that area alone refutes none.
    fn tight_task(rng: &mut impl Rng) -> Task {
        let bin = Shape::rectangle(rng.random_range(6..=10), rng.random_range(6..=10));
        let kerf = rng.random_bool(0.2).into();
        let mut task = Task { bin, bins: 1, kerf, demands: vec![], target: 0, obstacles: vec![] };
        for _ in 0..7 {
            let shapes = vec![Shape::rectangle(rng.random_range(2..=6), rng.random_range(2..=6))];
            let copies = rng.random_range(1..=2);
            task.demands.push(Demand { shapes, least: copies, most: copies, gain: 1, material: 0 });
            if task.required_area() > task.room().into() {
                task.demands.pop();
            }
        }
        task
    }

    #[test]
    fn only_what_a_solver_refutes_is_refuted() {
        let ([fitting, refuted, missed], _) = Run::measure(&Options::default(), |run| {
            let (mut rng, mut tally) = (run.rng(), [0; 3]);
            for _ in 0..300 {
                let task = tight_task(&mut rng);
                let solved =
                    by_sat(&task, PackEncoding::Order, Reductions::NONE, Effort::UNLIMITED, run);
                match (solved.unwrap(), refutes(&task, 100_000, &run.stop)) {
                    (Verdict::Satisfiable(_), false) => tally[0] += 1,
                    (Verdict::Unsatisfiable, true) => tally[1] += 1,
                    (Verdict::Unsatisfiable, false) => tally[2] += 1,
                    _ => panic!("{task:?}"),
                }
            }
            tally
        });
        assert!(fitting > 40 && refuted > 10 * missed, "{fitting}, {refuted}, {missed}");
    }
}
