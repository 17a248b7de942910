//! The fewest bins: a branch and bound assigns pieces to bins, large ones first, and the oracle
//! says what fits together (Martello and Vigo, 1998).
//!
//! Equal copies go to bins in ascending order, and of bins with the same contents only the first is
//! tried. The incumbent is proved only if the search ends with no selection left undecided.

use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::run::Run;

use super::fit::{MAX_UNDECIDED, NODES_PER_QUESTION, Oracle, Selection};
use super::method::Method;
use super::problem::Incumbent;
use crate::puzzle::Result;
use crate::puzzles::pack::task::{Spot, Task};
use crate::sorting::Sorting;

pub fn search(incumbent: &Incumbent, oracle: &mut Oracle, effort: Effort, run: &Run) -> Result<()> {
    let task = &incumbent.problem.task;
    let copies = task
        .demands
        .iter()
        .enumerate()
        .flat_map(|(kind, demand)| std::iter::repeat_n(kind, demand.most as usize));
    let mut copies: Vec<usize> = copies.collect();
    copies.order_by_key(|&kind| std::cmp::Reverse(task.area_of(&task.demands[kind])));
    let mut search = BinAssignment {
        incumbent,
        oracle,
        effort,
        run,
        task,
        copies,
        bins: Vec::new(),
        undecided: 0,
        is_complete: true,
        nodes_left: effort.0.saturating_mul(100),
    };
    search.place(0, 0)?;
    if search.is_complete {
        let claim = "every way to share the pieces among fewer bins overfills one";
        incumbent.limit(incumbent.score(), search.oracle.evidence(claim));
    }
    Ok(())
}

#[derive(Clone, Default)]
struct Bin {
    selection: Selection,
    area: u64,
    spots: Vec<Spot>,
    by_sat: bool,
}

struct BinAssignment<'s, 'i> {
    incumbent: &'s Incumbent<'s>,
    oracle: &'s mut Oracle<'i>,
    effort: Effort,
    run: &'s Run<'s>,
    task: &'s Task,
    /// The kind of each copy, large ones first.
    copies: Vec<usize>,
    bins: Vec<Bin>,
    undecided: usize,
    is_complete: bool,
    nodes_left: u64,
}

impl BinAssignment<'_, '_> {
    /// The most bins that would still be an improvement.
    fn allowed(&self) -> usize {
        (-self.incumbent.score() - 1).max(0) as usize
    }

    /// Places the copies from `next` on. An equal copy before it lies in `previous_bin`.
    fn place(&mut self, next: usize, previous_bin: usize) -> Result<()> {
        let Some(&kind) = self.copies.get(next) else {
            let spots = self
                .bins
                .iter()
                .zip(0..)
                .flat_map(|(own, bin)| own.spots.iter().map(move |spot| Spot { bin, ..*spot }));
            let method = if self.bins.iter().any(|bin| bin.by_sat) {
                Method::SatSubsets
            } else {
                Method::LocalSearch
            };
            self.incumbent.offer(spots.collect(), method);
            return Ok(());
        };
        self.run.stop.check()?;
        let (first, opened) = (
            if next > 0 && self.copies[next - 1] == kind { previous_bin } else { 0 },
            self.bins.len(),
        );
        for at in first..=opened {
            if opened.max(at + 1) > self.allowed() {
                break;
            }
            if self.nodes_left == 0 || self.undecided >= MAX_UNDECIDED {
                self.is_complete = false;
                break;
            }
            self.nodes_left -= 1;
            let before = self.bins.get(at).cloned().unwrap_or_default();
            let is_twin =
                self.bins[first..at].iter().any(|other| other.selection == before.selection);
            if let Some(after) = if is_twin { None } else { self.with_copy(&before, kind)? } {
                self.bins.resize(opened.max(at + 1), Bin::default());
                self.bins[at] = after;
                self.place(next + 1, at)?;
                self.bins[at] = before;
                self.bins.truncate(opened);
            }
        }
        Ok(())
    }

    fn with_copy(&mut self, bin: &Bin, kind: usize) -> Result<Option<Bin>> {
        let area = bin.area + self.task.area_of(&self.task.demands[kind]);
        if area > self.task.room() {
            return Ok(None);
        }
        let mut selection = bin.selection.clone();
        match selection.binary_search_by_key(&kind, |&(kind, _)| kind) {
            Ok(at) => selection[at].1 += 1,
            Err(at) => selection.insert(at, (kind, 1)),
        }
        let (answer, was_work) = self.oracle.ask(&selection, self.effort, self.run)?;
        self.nodes_left =
            self.nodes_left.saturating_sub(if was_work { NODES_PER_QUESTION } else { 0 });
        if answer.verdict == Verdict::GaveUp {
            (self.undecided, self.is_complete) = (self.undecided + 1, false);
        }
        Ok(answer.verdict.found().map(|spots| Bin {
            selection,
            area,
            spots,
            by_sat: answer.method == Method::SatSubsets,
        }))
    }
}
