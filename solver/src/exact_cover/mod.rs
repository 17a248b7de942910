//! Algorithm X (Knuth, 2000) on bit sets.
//!
//! An exact cover has *items*, the model's exactly-one constraints, and *options*, its variables.
//! The search takes the uncovered item with the fewest options, and tries each of them in turn.
//! At-most-one constraints are items that may stay uncovered, and at-most-k constraints, such as
//! the copies of a piece, are items that are full after k options.
//!
//! The options that are still possible form one bit set. Choosing an option clears those that
//! clash with it, and an item's size is a population count. Whenever few options are left, the
//! matrix is rebuilt for those alone, so that the deep levels, where the time goes, touch a word or
//! two per item.

mod matrix;
mod restarts;

use std::ops::ControlFlow;

use puzzlesat_encodings::Lit;

pub use matrix::Matrix;
pub use restarts::Restarts;

use crate::propagate::{Index, Poller, State, Visitor, bits};
use crate::run::Run;
use crate::{Result, Stats};

/// The search recurses once per chosen option, so this bounds its stack.
const MAX_ITEMS: usize = 1000;
/// The words of the first matrix: 32 MB.
const MAX_WORDS: usize = 1 << 22;
/// The matrix is rebuilt once no more options than this are possible per word.
const SPARSE: usize = 16;

/// Whether what is left of the model is an exact cover of modest size.
pub fn suits(state: &State) -> bool {
    let index = state.index();
    let is_open = |lit: Lit| state.value(lit).is_none();
    let is_plain = |sum: usize| {
        let open = || index.sums[sum].terms.iter().filter(|term| is_open(term.0));
        open().all(|&(lit, weight)| !lit.is_negative() && weight == 1)
            || open().map(|term| term.1).sum::<i64>() <= state.slack(sum)
    };
    let sets = index.groups.len() + index.sums.len();
    let mut members = index.groups.iter().flat_map(|group| group.lits);
    index.is_complete
        && sets * state.open_variables().div_ceil(64) <= MAX_WORDS
        && state.open_groups().count() <= MAX_ITEMS
        && (0..index.sums.len()).all(is_plain)
        && !members.any(|&lit| lit.is_negative() && is_open(lit))
        && state.open_lits().all(|lit| is_once_in_each(index, lit))
}

/// A bit set cannot hold an option twice. The index files a literal's repeats side by side.
fn is_once_in_each(index: &Index, lit: Lit) -> bool {
    index.groups_of.row(lit.index()).is_sorted_by(|a, b| a < b)
        && index.sums_of.row(lit.index()).is_sorted_by(|(a, _), (b, _)| a < b)
}

/// Visits the solutions under a state that [`suits`]. `Continue` means that there are no more.
pub fn enumerate(state: &State, run: &Run, visit: &mut Visitor) -> Result<ControlFlow<()>> {
    search(state, state.open_lits(), None, run, visit)
}

fn search(
    state: &State,
    options: impl Iterator<Item = Lit>,
    guide: Option<&mut Restarts>,
    run: &Run,
    visit: &mut Visitor,
) -> Result<ControlFlow<()>> {
    let items: Vec<u32> = state.open_groups().map(|group| group as u32).collect();
    let mut search = AlgorithmX {
        state,
        values: state.values(),
        slack: (0..state.index().sums.len()).map(|sum| state.slack(sum)).collect(),
        branches: Vec::new(),
        spare: Vec::new(),
        guide,
        visit,
        poller: Poller::new(&run.stop),
        assignments: 0,
        backtracks: 0,
    };
    let flow = search.rebuild(options, &items);
    let (assignments, backtracks) = (Some(search.assignments), Some(search.backtracks));
    run.record(&Stats { assignments, backtracks, ..Stats::default() });
    flow
}

/// A matrix, and the levels of the search that work on it.
#[derive(Default)]
struct Levels {
    matrix: Matrix,
    /// A stack of the possible options, one set per level.
    alive: Vec<u64>,
    /// A stack of the uncovered items, one list per level.
    items: Vec<u32>,
    /// Under a guide, for each item: the words in which its options lie.
    spans: Vec<[u32; 2]>,
}

struct AlgorithmX<'s, 'v> {
    state: &'s State<'s>,
    values: Vec<bool>,
    /// How many more options each sum takes.
    slack: Vec<i64>,
    /// A stack of the options to try, one list per level.
    branches: Vec<u32>,
    /// Memory for rebuilding.
    spare: Vec<Levels>,
    /// Without one, items and options are taken in the model's order.
    guide: Option<&'s mut Restarts>,
    visit: &'s mut Visitor<'v>,
    poller: Poller<'s>,
    assignments: u64,
    backtracks: u64,
}

impl AlgorithmX<'_, '_> {
    /// Searches on with a matrix of just these options.
    fn rebuild(
        &mut self,
        options: impl Iterator<Item = Lit>,
        items: &[u32],
    ) -> Result<ControlFlow<()>> {
        let mut levels = self.spare.pop().unwrap_or_default();
        levels.matrix.refill(self.state.index(), options);
        // Bits past the last option belong to no item, but would count as possible.
        let count = levels.matrix.options().len();
        levels.alive.clear();
        levels.alive.extend((0..count).step_by(64).map(|at| !0 >> (at + 64).saturating_sub(count)));
        levels.items.clear();
        levels.items.extend(items);
        if self.guide.is_some() {
            restarts::find_spans(&mut levels);
        }
        let flow = self.descend(&mut levels, 0, 0);
        self.spare.push(levels);
        flow
    }

    /// Searches the level whose set starts at `alive_at` and whose items start at `items_at`.
    fn descend(
        &mut self,
        levels: &mut Levels,
        alive_at: usize,
        items_at: usize,
    ) -> Result<ControlFlow<()>> {
        let (words, items_end) = (levels.matrix.words(), levels.items.len());
        let (alive, items) = (&levels.alive[alive_at..], &levels.items[items_at..]);
        if items.is_empty() {
            return (self.visit)(&self.values);
        }
        self.poller.spend(items.len() * words / 8)?;
        let tightest = match &mut self.guide {
            Some(guide) => guide.choose_item(levels, alive, items),
            None => smallest_item(&levels.matrix, alive, items),
        };
        let Some((item, size)) = tightest else { return Ok(ControlFlow::Continue(())) };
        let possible = || alive.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        if words > 2 && size > 1 && possible() <= SPARSE * words {
            let options = places(alive.iter().copied()).map(|at| levels.matrix.options()[at]);
            return self.rebuild(options, items);
        }

        let first = self.branches.len();
        let members = levels.matrix.members(item).iter().zip(alive).map(|(a, b)| a & b);
        places(members).for_each(|at| self.branches.push(at as u32));
        if let Some(guide) = &mut self.guide {
            guide.order(self.state.index(), &levels.matrix, &mut self.branches[first..]);
        }
        for branch in first..self.branches.len() {
            let option = self.branches[branch] as usize;
            let lit = levels.matrix.options()[option];
            self.assignments += 1;
            self.take(levels, option, alive_at, items_at);
            let index = self.state.index();
            let entered = self.guide.as_mut().map(|guide| guide.enter(index, lit, &self.slack));
            if entered != Some(false)
                && self.descend(levels, alive_at + words, items_end)?.is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
            if self.guide.as_mut().is_some_and(|guide| guide.leave(index, lit, &self.slack)) {
                return Ok(ControlFlow::Break(()));
            }
            self.backtracks += 1;
            self.values[lit.variable()] = false;
            for &(sum, weight) in index.sums_of.row(lit.index()) {
                self.slack[sum as usize] += weight;
            }
            levels.alive.truncate(alive_at + words);
            levels.items.truncate(items_end);
        }
        self.branches.truncate(first);
        Ok(ControlFlow::Continue(()))
    }

    /// Pushes the level that follows from taking an option.
    #[inline]
    fn take(&mut self, levels: &mut Levels, option: usize, alive_at: usize, items_at: usize) {
        let Levels { matrix, alive, items, .. } = levels;
        let (index, lit) = (self.state.index(), matrix.options()[option]);
        self.values[lit.variable()] = true;
        alive.extend_from_within(alive_at..);
        let next = &mut alive[alive_at + matrix.words()..];
        let mut rule_out = |set: &[u64]| next.iter_mut().zip(set).for_each(|(a, b)| *a &= !b);
        for &group in index.groups_of.row(lit.index()) {
            rule_out(matrix.members(group as usize));
        }
        for &(sum, weight) in index.sums_of.row(lit.index()) {
            self.slack[sum as usize] -= weight;
            if self.slack[sum as usize] == 0 {
                rule_out(matrix.terms(sum as usize));
            }
        }
        for at in items_at..items.len() {
            if matrix.members(items[at] as usize)[option / 64] >> (option % 64) & 1 == 0 {
                items.push(items[at]);
            }
        }
    }
}

/// The first of the items with the fewest options, and their number; `None` if one has none.
fn smallest_item(matrix: &Matrix, alive: &[u64], items: &[u32]) -> Option<(usize, u32)> {
    let mut smallest = (0, u32::MAX);
    for &item in items {
        let size = in_both(matrix.members(item as usize), alive);
        if size == 0 {
            return None;
        }
        if size < smallest.1 {
            smallest = (item as usize, size);
        }
    }
    Some(smallest)
}

#[inline]
fn in_both(one: &[u64], other: &[u64]) -> u32 {
    one.iter().zip(other).map(|(a, b)| (a & b).count_ones()).sum()
}

/// The places of the set bits of a set.
fn places(set: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    set.enumerate().flat_map(|(at, word)| bits(word).map(move |bit| 64 * at + bit))
}
