//! Chooses the pieces apart from placing them (Fekete, Schepers and van der Veen, 2007).
//!
//! A branch and bound goes through the selections that arithmetic allows, large pieces first. One
//! that would beat the best is put to the oracle, shortest prefix first, so that a refutation
//! prunes as much as it can.

use puzzlesat_solver::anytime::Score;
use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::run::Run;

use super::bounds::{Scale, tightest_scales};
use super::fit::{MAX_UNDECIDED, NODES_PER_QUESTION, Oracle, Selection};
use super::problem::Incumbent;
use crate::puzzle::Result;
use crate::puzzles::pack::task::Task;
use crate::sorting::Sorting;

/// How many rescalings of area bound each node.
const SCALES: usize = 24;

pub fn search<'i>(
    incumbent: &Incumbent,
    oracle: &mut Oracle<'i>,
    effort: Effort,
    run: &Run,
) -> Result<()> {
    let task = &incumbent.problem.task;
    let scales: Vec<(Scale, Vec<usize>)> = tightest_scales(task, SCALES)
        .into_iter()
        .map(|(_, scale)| (scale.densest_first(task), scale))
        .map(|(order, scale)| (scale, order))
        .collect();
    let mut order: Vec<usize> =
        (0..task.demands.len()).filter(|&kind| task.demands[kind].gain > 0).collect();
    order.order_by_key(|&kind| {
        (std::cmp::Reverse(task.area_of(&task.demands[kind])), task.demands[kind].gain)
    });
    let mut search = PieceSelection {
        incumbent,
        oracle,
        effort,
        run,
        task,
        rooms: scales.iter().map(|(scale, _)| scale.capacity).collect(),
        scales,
        order,
        barred: vec![0; task.demands.len()],
        path: Vec::new(),
        verified: 0,
        best: incumbent.score(),
        open_bound: Score::MIN,
        undecided: 0,
        nodes_left: effort.0.saturating_mul(200),
    };
    search.descend(0, 0)?;
    let claim = "every better choice of pieces has too much area";
    incumbent.limit(search.open_bound, search.oracle.evidence(claim));
    Ok(())
}

struct PieceSelection<'s, 'i> {
    incumbent: &'s Incumbent<'s>,
    oracle: &'s mut Oracle<'i>,
    effort: Effort,
    run: &'s Run<'s>,
    task: &'s Task,
    /// Each with its kinds, densest first.
    scales: Vec<(Scale, Vec<usize>)>,
    /// What the path leaves under each scale.
    rooms: Vec<u64>,
    order: Vec<usize>,
    /// By kind: positive once it is decided, or cannot share the bin with the path.
    barred: Vec<u32>,
    path: Selection,
    /// How long a prefix of the path was put to the oracle without being refuted.
    verified: usize,
    best: Score,
    /// The most that the subtrees left undecided could gain.
    open_bound: Score,
    undecided: usize,
    nodes_left: u64,
}

impl PieceSelection<'_, '_> {
    /// Returns the length of a refuted prefix, if one was found.
    fn descend(&mut self, depth: usize, gain: u64) -> Result<Option<usize>> {
        if self.nodes_left.is_multiple_of(1024) {
            self.run.stop.check()?;
            self.best = self.incumbent.score();
        }
        let Some(bound) = self.bound(gain) else { return Ok(None) };
        if self.nodes_left == 0 || self.undecided >= MAX_UNDECIDED {
            self.open_bound = self.open_bound.max(bound);
            return Ok(None);
        }
        self.nodes_left -= 1;
        if gain as Score > self.best {
            match self.verify()? {
                Verdict::Satisfiable(()) => {}
                Verdict::Unsatisfiable => return Ok(Some(self.verified + 1)),
                Verdict::GaveUp => {
                    self.open_bound = self.open_bound.max(bound);
                    return Ok(None);
                }
            }
        }
        let Some(&kind) = self.order.get(depth) else { return Ok(None) };
        let fits = self
            .scales
            .iter()
            .zip(&self.rooms)
            .filter_map(|((scale, _), room)| room.checked_div(scale.weights[kind]));
        let most = if self.barred[kind] > 0 {
            0
        } else {
            fits.fold(self.task.demands[kind].most.into(), u64::min) as u32
        };
        let least =
            if self.dominates_a_chosen_piece(kind) { self.task.demands[kind].most } else { 0 };
        self.barred[kind] += 1;
        let mut refuted = None;
        for copies in (least..=most).rev() {
            self.take(kind, copies);
            refuted =
                self.descend(depth + 1, gain + self.task.demands[kind].gain * u64::from(copies))?;
            self.put_back(kind, copies);
            refuted = refuted.filter(|&length| length <= self.path.len());
            if refuted.is_some() {
                break;
            }
        }
        self.barred[kind] -= 1;
        Ok(refuted)
    }

    /// The most gain below this node, if that beats the best.
    fn bound(&self, gain: u64) -> Option<Score> {
        self.scales.iter().zip(&self.rooms).try_fold(
            Score::MAX,
            |bound, ((scale, densest_first), &room)| {
                let open = densest_first
                    .iter()
                    .copied()
                    .filter(|&kind| self.barred[kind] == 0 && scale.weights[kind] <= room);
                Some(bound.min((gain + scale.most_gain(self.task, open, room)) as Score))
                    .filter(|&bound| bound > self.best)
            },
        )
    }

    /// Whether the path has a piece that a copy of `kind` could replace at no loss. Some best
    /// selection then has all the copies of `kind`.
    fn dominates_a_chosen_piece(&self, kind: usize) -> bool {
        let small = &self.task.demands[kind];
        self.path.iter().map(|&(kind, _)| &self.task.demands[kind]).any(|large| {
            large.gain <= small.gain
                && self
                    .task
                    .fitting(large)
                    .all(|(_, outer)| small.shapes.iter().any(|inner| outer.holds(inner, [0, 0])))
        })
    }

    fn clashes(&self, kind: usize, other: usize) -> bool {
        let [width, height] = self.task.bin.size();
        let fitting =
            |kind: usize| self.task.fitting(&self.task.demands[kind]).map(|(_, shape)| shape);
        fitting(kind).all(|a| {
            fitting(other).all(|b| a.width + b.width > width && a.height + b.height > height)
        })
    }

    fn take(&mut self, kind: usize, copies: u32) {
        if copies > 0 {
            self.path.push((kind, copies));
            self.rooms
                .iter_mut()
                .zip(&self.scales)
                .for_each(|(room, (scale, _))| *room -= scale.weights[kind] * u64::from(copies));
            (0..self.barred.len())
                .for_each(|other| self.barred[other] += u32::from(self.clashes(kind, other)));
        }
    }

    fn put_back(&mut self, kind: usize, copies: u32) {
        if copies > 0 {
            self.path.pop();
            self.verified = self.verified.min(self.path.len());
            self.rooms
                .iter_mut()
                .zip(&self.scales)
                .for_each(|(room, (scale, _))| *room += scale.weights[kind] * u64::from(copies));
            (0..self.barred.len())
                .for_each(|other| self.barred[other] -= u32::from(self.clashes(kind, other)));
        }
    }

    /// Asks about each new prefix. A refuted one is `verified + 1` long.
    fn verify(&mut self) -> Result<Verdict<()>> {
        let mut verdict = Verdict::Satisfiable(());
        for length in (self.verified + 1).min(self.path.len())..=self.path.len() {
            let mut selection = self.path[..length].to_vec();
            selection.sort_unstable();
            let (answer, was_work) = self.oracle.ask(&selection, self.effort, self.run)?;
            self.nodes_left =
                self.nodes_left.saturating_sub(if was_work { NODES_PER_QUESTION } else { 0 });
            self.undecided += usize::from(answer.verdict == Verdict::GaveUp);
            verdict = answer.verdict.map(|spots| _ = self.incumbent.offer(spots, answer.method));
            if verdict == Verdict::Unsatisfiable {
                self.verified = length - 1;
                break;
            }
            self.verified = length;
            if self.undecided >= MAX_UNDECIDED && length < self.path.len() {
                return Ok(Verdict::GaveUp);
            }
        }
        self.best = self.incumbent.score();
        Ok(verdict)
    }
}
