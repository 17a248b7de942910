//! Lets a solver pack one window of a bin at a time, while all other pieces stay where they are.
//!
//! A formula grows with the square of the pieces, and a window's has only about ten. The solver is
//! told which pieces go into which window, and never where. Windows find packings, and prove nothing.

use std::collections::VecDeque;

use puzzlesat_solver::backend::Effort;
use puzzlesat_solver::run::Run;
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::fit::by_sat;
use super::heuristic::Sequence;
use super::method::Method;
use super::problem::Incumbent;
use crate::puzzle::Result;
use crate::puzzles::pack::PackEncoding;
use crate::puzzles::pack::encode::Reductions;
use crate::puzzles::pack::shape::Rectangle;
use crate::puzzles::pack::task::{Demand, Spot, Task, overlap};
use crate::sorting::Sorting;

/// What a solver may spend on one window: a few milliseconds.
const EFFORT: Effort = Effort(150);
/// A fresh window gets up to this many pieces, which fill this share of it.
const BATCH: usize = 10;
const DENSITY: f64 = 0.8;
/// A fresh window chooses among the first so many of the waiting pieces.
const SIGHT: usize = 2000;
/// How many placed pieces are taken up again around a gap.
const FREED: std::ops::RangeInclusive<usize> = 4..=11;

/// A window of one bin as a task of its own.
pub struct Window {
    task: Task,
    bin: u32,
    corner: [u32; 2],
    /// The whole task's demand for each of the window's.
    kinds: Vec<usize>,
}

impl Window {
    /// The task of placing a copy of each of `kinds` in `area`, around the bin's `fixed` pieces.
    fn new(
        whole: &Task,
        bin: u32,
        area: Rectangle,
        fixed: &[Spot],
        mut kinds: Vec<usize>,
    ) -> Window {
        kinds.sort_unstable();
        let demands = kinds.chunk_by(|a, b| a == b).map(|copies| Demand {
            least: copies.len() as u32,
            most: copies.len() as u32,
            ..whole.demands[copies[0]].clone()
        });
        let frame = [area[0], area[1], area[2] + whole.kerf, area[3] + whole.kerf];
        let near = fixed.iter().filter(|spot| overlap(outline(whole, spot, whole.kerf), frame));
        let covered =
            near.flat_map(|spot| whole.shape(spot).grown(whole.kerf).rectangles([spot.x, spot.y]));
        let clipped = |part: Rectangle| {
            let [x, y] = [0, 1].map(|axis| part[axis].max(frame[axis]));
            let [right, bottom] =
                [0, 1].map(|axis| (part[axis] + part[axis + 2]).min(frame[axis] + frame[axis + 2]));
            [x - frame[0], y - frame[1], right - x, bottom - y]
        };
        let task = Task {
            bin: whole.bin.cropped(area),
            bins: 1,
            kerf: whole.kerf,
            demands: demands.collect(),
            target: 0,
            obstacles: covered.filter(|&part| overlap(part, frame)).map(clipped).collect(),
        };
        kinds.dedup();
        Window { task, bin, corner: [area[0], area[1]], kinds }
    }

    /// The pieces near an empty point, to be packed again with a missing piece added, perhaps in
    /// exchange for one of no more gain (large neighbourhood search). Also returns those pieces.
    pub fn around_a_gap(
        task: &Task,
        spots: &[Spot],
        rng: &mut ChaCha8Rng,
    ) -> Option<(Window, Vec<Spot>)> {
        let counts = task.counts(spots);
        let mut missing: Vec<usize> =
            (0..counts.len()).filter(|&kind| counts[kind] < task.demands[kind].most).collect();
        if missing.is_empty() || task.bins == 0 || task.bin.area() == 0 {
            return None;
        }
        // Small pieces are the likeliest to fit, so they are drawn more often.
        missing.order_by_key(|&kind| task.area_of(&task.demands[kind]));
        let added = *missing[..rng.random_range(1..=missing.len())].choose(rng)?;
        let bin = rng.random_range(0..task.bins);
        let mut in_bin: Vec<Spot> = spots.iter().copied().filter(|spot| spot.bin == bin).collect();
        let anywhere = |_| task.bin.size().map(|length| rng.random_range(0..length));
        let points: Vec<[u32; 2]> = (0..30).map(anywhere).collect();
        let distance = |spot: &Spot, point: [u32; 2]| -> u64 {
            let piece = outline(task, spot, 0);
            let nearest =
                |axis| u32::clamp(point[axis], piece[axis], piece[axis] + piece[axis + 2] - 1);
            (0..2).map(|axis: usize| u64::from(point[axis].abs_diff(nearest(axis))).pow(2)).sum()
        };
        let is_empty = |point: &&[u32; 2]| in_bin.iter().all(|spot| distance(spot, **point) > 0);
        let point = *points.iter().find(is_empty).unwrap_or(&points[0]);
        in_bin.order_by_key(|spot| distance(spot, point));
        let (freed, fixed) = in_bin.split_at(rng.random_range(FREED).min(in_bin.len()));
        let [width, height] = task.fitting(&task.demands[added]).next()?.1.size();
        let [x, y] = [point[0].min(task.bin.width - width), point[1].min(task.bin.height - height)];
        let outlines = freed.iter().map(|spot| outline(task, spot, 0));
        let area = around(outlines.chain([[x, y, width, height]]));
        let mut kinds: Vec<usize> = freed.iter().map(|spot| spot.kind).collect();
        let is_no_better = |&at: &usize| {
            kinds[at] != added && task.demands[kinds[at]].gain <= task.demands[added].gain
        };
        let exchangeable: Vec<usize> = (0..kinds.len()).filter(is_no_better).collect();
        if let Some(&dropped) = exchangeable.choose(rng).filter(|_| rng.random_bool(0.8)) {
            kinds.swap_remove(dropped);
        }
        kinds.push(added);
        let window = Window::new(task, bin, area, fixed, kinds);
        let obstacles = window.task.obstacles.iter();
        let covered: u128 = obstacles.map(|part| u128::from(part[2]) * u128::from(part[3])).sum();
        let has_room = covered + window.task.required_area() <= window.task.room().into();
        has_room.then(|| (window, freed.to_vec()))
    }

    /// The solver's spots, in the whole task's terms.
    pub fn solve(&self, encoding: PackEncoding, run: &Run) -> Result<Option<Vec<Spot>>> {
        let outward = |spot: &Spot| Spot {
            bin: self.bin,
            x: spot.x + self.corner[0],
            y: spot.y + self.corner[1],
            kind: self.kinds[spot.kind],
            ..*spot
        };
        let reductions = Reductions { subset_sums: true, ..Reductions::NONE };
        let verdict = by_sat(&self.task, encoding, reductions, EFFORT, run)?;
        Ok(verdict.found().map(|spots| spots.iter().map(outward).collect()))
    }
}

/// A packing by the solver alone: from one formula if that is small and easy, or else from windows.
pub fn first_packing(incumbent: &Incumbent, run: &Run) -> Result<()> {
    let problem = incumbent.problem;
    if problem.task.copies() == 0 {
        incumbent.offer(Vec::new(), Method::Bound);
    }
    if incumbent.is_closed() {
        return Ok(());
    }
    let reductions = Reductions { load: false, ..Reductions::KEEPING_AN_OPTIMUM };
    let best = problem.question(incumbent.bound());
    if let Some(spots) = by_sat(&best, problem.encoding, reductions, EFFORT, run)?.found() {
        incumbent.offer(spots, Method::SAT);
        return Ok(());
    }
    let mut spots = Vec::new();
    let swept = sweep(&problem.task, problem.encoding, &mut spots, run);
    if !spots.is_empty() {
        incumbent.offer(spots, Method::SatWindows);
    }
    swept
}

/// Fills the bins from the top left, tall pieces first. Each window is cut from the corner of a
/// free rectangle, and leaves one beside its pieces and one below them.
fn sweep(task: &Task, encoding: PackEncoding, spots: &mut Vec<Spot>, run: &Run) -> Result<()> {
    let entries = Sequence::tallest_first(task).entries.into_iter();
    let mut waiting: VecDeque<usize> =
        entries.flat_map(|entry| std::iter::repeat_n(entry.kind, entry.copies as usize)).collect();
    for bin in 0..task.bins {
        let (before, mut free) = (spots.len(), vec![[0, 0, task.bin.width, task.bin.height]]);
        while let Some(space @ [x, y, width, height]) = free.pop() {
            run.stop.check()?;
            let mut batch = batch(task, &waiting, [width, height]);
            let mut reach = [0, 0];
            while !batch.is_empty() {
                let area = corner(task, &batch, space);
                let kinds = batch.iter().map(|&(at, _)| waiting[at]).collect();
                if let Some(placed) =
                    Window::new(task, bin, area, &[], kinds).solve(encoding, run)?
                {
                    reach = task.extent(&placed);
                    batch.iter().rev().for_each(|&(at, _)| _ = waiting.remove(at));
                    spots.extend(placed);
                    break;
                }
                // If holes keep even one piece out, its window is passed over.
                reach = [x + area[2], y + area[3]];
                batch.truncate(batch.len() * 2 / 3);
            }
            if reach != [0, 0] {
                let [right, bottom] = reach.map(|edge| edge + task.kerf);
                free.push([x, bottom, width, (y + height).saturating_sub(bottom)]);
                free.push([right, y, (x + width).saturating_sub(right), reach[1] - y]);
            }
        }
        if spots.len() == before || waiting.is_empty() {
            break;
        }
    }
    Ok(())
}

/// The next pieces for a free rectangle: each one's place in the queue, and its size lying flat.
fn batch(
    task: &Task,
    waiting: &VecDeque<usize>,
    [width, height]: [u32; 2],
) -> Vec<(usize, [u32; 2])> {
    let mut room = u64::from(width) * u64::from(height);
    let mut admit = |(at, &kind): (usize, &usize)| {
        let mut shapes = task.demands[kind].shapes.iter();
        let shape = shapes.find(|shape| shape.width <= width && shape.height <= height)?;
        room = room.checked_sub(shape.area())?;
        Some((at, shape.size()))
    };
    waiting.iter().enumerate().take(SIGHT).filter_map(&mut admit).take(BATCH).collect()
}

/// A squarish window for a batch, in the top left corner of a free rectangle.
fn corner(task: &Task, batch: &[(usize, [u32; 2])], [x, y, width, height]: Rectangle) -> Rectangle {
    let sizes = || batch.iter().map(|&(_, size)| size);
    let area = |size: [u32; 2]| f64::from(size[0] + task.kerf) * f64::from(size[1] + task.kerf);
    let needed = sizes().map(area).sum::<f64>() / if batch.len() > 1 { DENSITY } else { 1.0 };
    let [widest, tallest] = [0, 1].map(|axis| sizes().map(|size| size[axis]).max().unwrap_or(1));
    // A whole number of the tallest pieces keeps the lower edge fairly level.
    let rows = (needed / f64::from(width).min(needed.sqrt()) / f64::from(tallest)).round().max(1.0);
    let high = height.min((rows * f64::from(tallest + task.kerf)) as u32 - task.kerf);
    [x, y, ((needed / f64::from(high)).ceil() as u32).clamp(widest, width), high]
}

/// The rectangle around a piece, with `margin` more to the right and below.
pub fn outline(task: &Task, spot: &Spot, margin: u32) -> Rectangle {
    [spot.x, spot.y, task.shape(spot).width + margin, task.shape(spot).height + margin]
}

/// The smallest rectangle around all of these.
fn around(rectangles: impl Iterator<Item = Rectangle>) -> Rectangle {
    let [x, y, right, bottom] =
        rectangles.fold([u32::MAX, u32::MAX, 0, 0], |all, [x, y, width, height]| {
            [all[0].min(x), all[1].min(y), all[2].max(x + width), all[3].max(y + height)]
        });
    [x, y, right.saturating_sub(x), bottom.saturating_sub(y)]
}
