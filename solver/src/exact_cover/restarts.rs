//! Finds one exact cover soon, where plain Algorithm X can spend hours under a bad first choice.
//!
//! - **Restarts.** Each attempt gets a number of nodes, and starts with other random choices. The
//!   number grows, so that some attempt is complete, and then a failure is a proof.
//! - **Awkward options first.** An option ranks by how few other options its items have. That
//!   prefers pieces that fit in few places, and places that hug a wall, and so keeps the compact
//!   pieces for the end.
//! - **Weighted items** (Boussemart, Hemery, Lecoutre and Sais, 2004). An item that often ends a
//!   branch is chosen sooner.
//! - **Dead ends** are remembered by their covered items, and carry over from attempt to attempt.

use std::collections::HashSet;
use std::ops::ControlFlow;

use puzzlesat_encodings::Lit;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::{Levels, Matrix, in_both};
use crate::Result;
use crate::backend::Verdict;
use crate::propagate::{Index, State};
use crate::run::Run;

/// The nodes of the first attempt, and the share by which each later one grows.
const FIRST_NODES: u64 = 2000;
const GROWTH: u64 = 6;
/// A dead end is worth its memory if it took this many nodes.
const DEAR: u64 = 4;
/// All dead ends are forgotten once they take this many words.
const MAX_REMEMBERED: usize = 1 << 22;

/// What attempts on one model share.
pub struct Restarts {
    rng: ChaCha8Rng,
    allowed: u64,
    nodes: u64,
    /// By group: how often it was left without an option, plus one.
    weights: Vec<f32>,
    /// By group: its options at the current node.
    sizes: Vec<u32>,
    /// What decides the rest of the search: a bit for each covered group, then each sum's slack.
    position: Vec<u64>,
    dead_ends: HashSet<Box<[u64]>>,
    /// The count of nodes on entering each level.
    entered_at: Vec<u64>,
}

impl Restarts {
    pub fn new(run: &Run) -> Restarts {
        let (weights, sizes, position, dead_ends, entered_at) = Default::default();
        let (rng, allowed) = (run.rng(), FIRST_NODES);
        Restarts { rng, allowed, nodes: 0, weights, sizes, position, dead_ends, entered_at }
    }

    /// One more attempt, always under the same state, which [suits](super::suits).
    pub fn attempt(&mut self, state: &State, run: &Run) -> Result<Verdict> {
        let index = state.index();
        self.weights.resize(index.groups.len(), 1.0);
        self.sizes.resize(index.groups.len(), 1);
        self.position = vec![0; index.groups.len().div_ceil(64) + index.sums.len()];
        self.entered_at.clear();
        (self.nodes, self.allowed) = (0, self.allowed + self.allowed / GROWTH);
        // Options in the order of their cells keep each item's span short.
        let mut options: Vec<Lit> = state.open_lits().collect();
        options.sort_by_key(|lit| index.groups_of.row(lit.index()).last());
        let mut found = None;
        let flow = super::search(state, options.into_iter(), Some(self), run, &mut |values| {
            found = Some(values.to_vec());
            Ok(ControlFlow::Break(()))
        })?;
        Ok(match flow {
            ControlFlow::Break(()) => found.map_or(Verdict::GaveUp, Verdict::Satisfiable),
            ControlFlow::Continue(()) => Verdict::Unsatisfiable,
        })
    }

    /// The item with the fewest options for its weight, and their number; `None` if one has none.
    pub(super) fn choose_item(
        &mut self,
        levels: &Levels,
        alive: &[u64],
        items: &[u32],
    ) -> Option<(usize, u32)> {
        let (mut chosen, mut least) = (0, f32::MAX);
        for item in items.iter().map(|&item| item as usize) {
            let [from, to] = levels.spans[item].map(|word| word as usize);
            let size = in_both(&levels.matrix.members(item)[from..to], &alive[from..to]);
            if size == 0 {
                self.weights[item] += 1.0;
                return None;
            }
            self.sizes[item] = size;
            let rank = if size == 1 { 0.0 } else { size as f32 / self.weights[item] };
            if rank < least {
                (chosen, least) = (item, rank);
            }
        }
        Some((chosen, self.sizes[chosen]))
    }

    /// Sorts the options of the item just chosen: by the share of all options that each of their
    /// items has, multiplied together, and a random factor of up to e.
    pub(super) fn order(&mut self, index: &Index, matrix: &Matrix, branches: &mut [u32]) {
        let all = matrix.options().len() as f32;
        if branches.len() > 1 {
            branches.sort_by_cached_key(|&option| {
                let groups = index.groups_of.row(matrix.options()[option as usize].index()).iter();
                let items = groups.filter(|&&group| index.groups[group as usize].is_required);
                let share = |&item: &u32| (self.sizes[item as usize] as f32 / all).ln();
                ((items.map(share).sum::<f32>() + self.rng.random::<f32>()) * 1000.0) as i32
            });
        }
    }

    /// Notes an option as taken. False if that leads to a known dead end.
    pub(super) fn enter(&mut self, index: &Index, option: Lit, slack: &[i64]) -> bool {
        self.nodes += 1;
        self.entered_at.push(self.nodes);
        self.toggle(index, option);
        self.note_slack(slack);
        !self.dead_ends.contains(&self.position[..])
    }

    /// Takes back an option under which there is no solution. True if the attempt must end.
    pub(super) fn leave(&mut self, index: &Index, option: Lit, slack: &[i64]) -> bool {
        if self.entered_at.pop().is_some_and(|entered| self.nodes - entered >= DEAR) {
            if self.dead_ends.len() * self.position.len().max(8) > MAX_REMEMBERED {
                self.dead_ends.clear();
            }
            self.note_slack(slack);
            self.dead_ends.insert(self.position[..].into());
        }
        self.toggle(index, option);
        self.nodes > self.allowed
    }

    fn toggle(&mut self, index: &Index, option: Lit) {
        for &group in index.groups_of.row(option.index()) {
            self.position[group as usize / 64] ^= 1 << (group % 64);
        }
    }

    fn note_slack(&mut self, slack: &[i64]) {
        let words = self.position.iter_mut().rev();
        words.zip(slack).for_each(|(word, &slack)| *word = slack as u64);
    }
}

pub(super) fn find_spans(levels: &mut Levels) {
    for item in levels.items.iter().map(|&item| item as usize) {
        let members = levels.matrix.members(item);
        let from = members.iter().position(|&word| word != 0).unwrap_or(0);
        let to = members.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        levels.spans.resize(levels.spans.len().max(item + 1), [0; 2]);
        levels.spans[item] = [from as u32, to as u32];
    }
}
