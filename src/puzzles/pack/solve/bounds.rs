//! Bounds from area, and from area after sizes are rescaled by dual feasible functions.
//!
//! Such a function maps sizes so that whatever fits side by side still does. With one per axis,
//! the rescaled pieces of any packing have no more area than the rescaled bin (Fekete and Schepers,
//! 2004; Carlier, Clautiaux and Moukrim, 2007).

use puzzlesat_solver::anytime::Score;
use puzzlesat_solver::run::Stop;

use super::problem::{Problem, gcd};
use super::shrink::Shrunk;
use crate::puzzles::pack::Goal;
use crate::puzzles::pack::task::Task;

/// Bounds the pairs of functions times the kinds.
const MAX_WORK: usize = 4_000_000;
/// How an argument says that it used these functions.
pub const RESCALED: &str = "once sizes are rounded up to what they block (dual feasible functions)";

/// A measure under which a bin holds at most `capacity`.
#[derive(Clone, PartialEq, Eq)]
pub struct Scale {
    /// By demand, in its lightest orientation.
    pub weights: Vec<u64>,
    pub capacity: u64,
}

impl Scale {
    pub fn area(task: &Task) -> Scale {
        Scale {
            weights: task.demands.iter().map(|demand| task.area_of(demand)).collect(),
            capacity: task.room(),
        }
    }

    fn required(&self, task: &Task) -> u128 {
        self.weights
            .iter()
            .zip(&task.demands)
            .map(|(&weight, demand)| u128::from(weight) * u128::from(demand.least))
            .sum()
    }

    /// The demands, from the most gain per weight to the least.
    pub fn densest_first(&self, task: &Task) -> Vec<usize> {
        let mut kinds: Vec<usize> =
            (0..self.weights.len()).filter(|&kind| task.demands[kind].gain > 0).collect();
        let cross =
            |a: usize, b: usize| u128::from(task.demands[a].gain) * u128::from(self.weights[b]);
        kinds.sort_by(|&a, &b| cross(b, a).cmp(&cross(a, b)));
        kinds
    }

    /// The most gain that fits `room` if the last copy may be cut.
    pub fn most_gain(
        &self,
        task: &Task,
        densest_first: impl Iterator<Item = usize>,
        mut room: u64,
    ) -> u64 {
        let mut gain = 0;
        for kind in densest_first {
            let (demand, weight) = (&task.demands[kind], self.weights[kind]);
            match weight.checked_mul(demand.most.into()).and_then(|all| room.checked_sub(all)) {
                Some(left) => (room, gain) = (left, gain + demand.gain * u64::from(demand.most)),
                None => {
                    return gain
                        + (u128::from(demand.gain) * u128::from(room) / u128::from(weight)) as u64;
                }
            }
        }
        gain
    }
}

#[derive(Clone, Copy)]
enum Function {
    Identity,
    /// Rounds down to multiples of a k+1-th of the bin, stretched to k-ths.
    Parts(u64),
    /// Drops sizes below the threshold, and gives their room to those that only they fit beside.
    Threshold(u64),
    /// Counts how often the threshold fits into a size, or into what a large size leaves.
    Multiples(u64),
}

impl Function {
    fn apply(self, size: u64, bin: u64) -> u64 {
        match self {
            Function::Identity => size,
            Function::Parts(k) if ((k + 1) * size).is_multiple_of(bin) => (k + 1) * size / bin * k,
            Function::Parts(k) => (k + 1) * size / bin * (k + 1),
            Function::Threshold(least) if size > bin - least => bin,
            Function::Threshold(least) => size * u64::from(size >= least),
            Function::Multiples(unit) if 2 * size > bin => 2 * (bin / unit - (bin - size) / unit),
            Function::Multiples(unit) if 2 * size == bin => bin / unit,
            Function::Multiples(unit) => 2 * (size / unit),
        }
    }
}

fn functions(task: &Task, axis: usize, thresholds: usize) -> Vec<Function> {
    let bin = u64::from(task.frame()[axis]);
    let demands = task.demands.iter().filter(|demand| demand.most > 0);
    let sizes = demands
        .flat_map(|demand| task.fitting(demand))
        .map(|(_, shape)| u64::from(shape.size()[axis] + task.kerf));
    let mut sizes: Vec<u64> = sizes
        .map(|size| size.min(bin - size + 1))
        .filter(|&size| size > 1 && 2 * size <= bin)
        .collect();
    sizes.sort_unstable();
    sizes.dedup();
    let sizes = sizes.iter().step_by(sizes.len().div_ceil(thresholds).max(1));
    let by_size = sizes.flat_map(|&size| [Function::Threshold(size), Function::Multiples(size)]);
    [Function::Identity].into_iter().chain((1..=4).map(Function::Parts)).chain(by_size).collect()
}

/// Shows `visit` each scale, plain area first, until it returns true.
fn any_scale(task: &Task, mut visit: impl FnMut(&Scale) -> bool) -> bool {
    let mut scale = Scale::area(task);
    if visit(&scale) {
        return true;
    }
    if !task.is_rectangular() || task.room() == 0 {
        return false;
    }
    let wanted = task.demands.iter().enumerate().filter(|(_, demand)| demand.most > 0);
    let ways: Vec<(usize, [u32; 2])> = wanted
        .flat_map(|(kind, demand)| {
            task.fitting(demand).map(move |(_, shape)| (kind, shape.grown(task.kerf).size()))
        })
        .collect();
    let thresholds = ((MAX_WORK / ways.len().max(1)).isqrt() / 2).clamp(1, 32);
    let [across, down] = [0, 1].map(|axis| {
        let bin = u64::from(task.frame()[axis]);
        let mapped = |function: Function| {
            (
                function.apply(bin, bin),
                ways.iter().map(|(_, size)| function.apply(size[axis].into(), bin)).collect(),
            )
        };
        let mut mapped: Vec<(u64, Vec<u64>)> =
            functions(task, axis, thresholds).into_iter().map(mapped).collect();
        mapped.sort_unstable();
        mapped.dedup();
        mapped
    });
    across.iter().flat_map(|x| down.iter().map(move |y| (x, y))).any(
        |((width, xs), (height, ys))| {
            scale.capacity = width * height;
            let mut previous = usize::MAX;
            for ((&(kind, _), x), y) in ways.iter().zip(xs).zip(ys) {
                scale.weights[kind] =
                    if kind == previous { scale.weights[kind].min(x * y) } else { x * y };
                previous = kind;
            }
            visit(&scale)
        },
    )
}

/// Whether some scale shows that the required copies overfill the bins.
pub fn overfills(task: &Task) -> bool {
    task.demands.iter().any(|demand| demand.least > 0 && task.fitting(demand).next().is_none())
        || any_scale(task, |scale| {
            scale.required(task) > u128::from(scale.capacity) * u128::from(task.bins)
        })
}

/// Plain area, and then up to `count` other scales with the lowest bounds on the gain, each with
/// its bound.
pub fn tightest_scales(task: &Task, count: usize) -> Vec<(u64, Scale)> {
    let mut kept: Vec<(u64, Scale)> = Vec::new();
    any_scale(task, |scale| {
        let bound = scale.most_gain(task, scale.densest_first(task).into_iter(), scale.capacity);
        let place = kept.iter().skip(1).take_while(|(other, _)| *other <= bound).count()
            + kept.len().min(1);
        if place <= count && !kept.iter().any(|(_, other)| other == scale) {
            kept.insert(place, (bound, scale.clone()));
            kept.truncate(count + 1);
        }
        task.demands.len() > 1000
    });
    kept
}

/// A number from `first` to `last` below which all are too small. It is usually near `first`, so the
/// steps from there start small.
pub fn least(first: u64, last: u64, stop: &Stop, is_too_small: impl Fn(u32) -> bool) -> u64 {
    let (mut low, mut high) = (first, last);
    while low < high && !stop.is_due() {
        let middle = ((low + high) / 2).min(2 * low - first);
        if is_too_small(middle as u32) { low = middle + 1 } else { high = middle }
    }
    low
}

/// The highest score that arithmetic allows, and why.
pub fn best_possible(problem: &Problem, stop: &Stop) -> (Score, String) {
    let task = &problem.task;
    let area = "the pieces' area allows no better";
    let rescaled = &format!("{area}, {RESCALED}");
    let (by_area, best) = match problem.goal {
        Goal::All => {
            let all = task.needed_gain() as Score;
            let mut reason = "the pieces have more area than the bin".to_owned();
            if task.required_area() <= task.room().into() {
                reason = format!("{reason}, {RESCALED}");
            }
            return (if Shrunk::of(task).is_none() { all - 1 } else { all }, reason);
        }
        Goal::Height => {
            let by_area = task.required_area().div_ceil(task.frame()[0].max(1).into()) as u64;
            let by_area = by_area.saturating_sub(task.kerf.into());
            let height = least(by_area, u64::from(task.bin.height) + 1, stop, |height| {
                Shrunk::of(&problem.question(-Score::from(height))).is_none()
            });
            (-(by_area as Score), -(height as Score))
        }
        Goal::Bins => {
            let mut bins = Vec::new();
            any_scale(task, |scale| {
                bins.push(-(scale.required(task).div_ceil(scale.capacity.max(1).into()) as Score));
                stop.is_due()
            });
            (bins[0], bins.into_iter().min().unwrap_or(0))
        }
        _ => {
            let step = task.demands.iter().fold(0, |all, demand| gcd(all, demand.gain)).max(1);
            let bounds: Vec<Score> = tightest_scales(task, 1)
                .iter()
                .map(|(bound, _)| (bound / step * step) as Score)
                .collect();
            let everything: u64 =
                task.demands.iter().map(|demand| demand.gain * u64::from(demand.most)).sum();
            let best = bounds.iter().copied().min().unwrap_or(0);
            if problem.goal == Goal::Tile {
                return (best, "the pieces' sizes cannot add up to the bin's area".to_owned());
            } else if best == everything as Score {
                return (best, "every piece that the bin can take is placed".to_owned());
            }
            (bounds[0], best)
        }
    };
    (best, if best == by_area { area } else { rescaled }.to_owned())
}
