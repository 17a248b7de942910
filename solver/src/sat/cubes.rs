//! Splitting a model into cubes (Heule, Kullmann, Wieringa and Biere, 2011).
//!
//! A *cube* is a list of literals that are assumed. A [`Splitter`] cuts one cube into parts that
//! are disjoint and hold all its solutions between them. So the parts can be decided or counted
//! apart, in any order and on any machine. The driver here applies a splitter over and over, and
//! drops the parts that propagation refutes: [`spread`] goes wide, for a list to share out, and
//! [`walk`] goes deep, in memory that follows the depth alone.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use puzzlesat_encodings::Lit;

use crate::Result;
use crate::propagate::State;
use crate::run::Stop;

pub type Cube = Vec<Lit>;

/// A way to split cubes.
pub trait Splitter {
    /// The parts of the cube that `state` stands in, each as the literals that it adds, or `None`
    /// to leave the cube whole. It may try things out on `state`, but takes them back.
    fn split(&mut self, state: &mut State) -> Result<Option<Vec<Cube>>>;

    /// [`spread`] splits the largest cube next, and the oldest among equals.
    fn size(&self, _: &State) -> usize {
        usize::MAX
    }
}

/// Splits on the [`tightest_choice`] while more than this many variables are open.
pub struct Tightest(pub usize);

impl Splitter for Tightest {
    fn split(&mut self, state: &mut State) -> Result<Option<Vec<Cube>>> {
        let group = (state.open_variables() > self.0).then(|| tightest_choice(state)).flatten();
        Ok(group.map(|group| state.cubes_of(group)))
    }
}

/// Whether an exactly-one only says that a variable is true or false.
pub fn is_yes_or_no(lits: &[Lit]) -> bool {
    matches!(lits, &[yes, no] if yes == !no)
}

/// The open exactly-one with the fewest options. A yes-or-no comes last, as its "no" settles little.
pub fn tightest_choice(state: &State) -> Option<usize> {
    let groups = &state.index().groups;
    state.open_groups().min_by_key(|&group| (is_yes_or_no(groups[group].lits), state.size(group)))
}

/// Splits `starts` until there are `wanted` cubes, or none can be split. Those that could be split
/// further come first, in the order that they would be.
pub fn spread(
    root: &State,
    starts: Vec<Cube>,
    wanted: usize,
    splitter: &mut impl Splitter,
    stop: &Stop,
) -> Result<Vec<Cube>> {
    let mut ages = (0usize..).map(Reverse);
    let starts = starts.into_iter().map(|cube| (usize::MAX, ages.next(), cube));
    let mut waiting: BinaryHeap<_> = starts.collect();
    let (mut state, mut whole) = (root.clone(), Vec::new());
    while waiting.len() + whole.len() < wanted {
        stop.check()?;
        let Some((_, _, cube)) = waiting.pop() else { break };
        state.undo(root.mark());
        if !state.assume_all(&cube) {
            continue;
        }
        let Some(parts) = splitter.split(&mut state)? else {
            whole.push(cube);
            continue;
        };
        let mark = state.mark();
        for part in parts {
            stop.check()?;
            if state.assume_all(&part) {
                waiting.push((splitter.size(&state), ages.next(), [&cube[..], &part].concat()));
            }
            state.undo(mark);
        }
    }
    let waiting = waiting.into_sorted_vec().into_iter().rev();
    Ok(waiting.map(|entry| entry.2).chain(whole).collect())
}

/// Splits the cube that `state` stands in, depth first, and gives `conquer` each cube that the
/// splitter leaves whole. That may end the walk, or hand back parts of a cube that proved too
/// large; with no parts, the cube is done. `state` is left with more literals set.
pub fn walk<S: Splitter, B>(
    state: &mut State,
    splitter: &mut S,
    stop: &Stop,
    mut conquer: impl FnMut(&mut S, &State) -> Result<ControlFlow<B, Vec<Cube>>>,
) -> Result<ControlFlow<B>> {
    // The cubes still to enter, each with the mark of the cube that it is a part of.
    let mut untried = vec![(state.mark(), Vec::new())];
    while let Some((mark, part)) = untried.pop() {
        stop.check()?;
        state.undo(mark);
        if !state.assume_all(&part) {
            continue;
        }
        let parts = match splitter.split(state)? {
            Some(parts) => parts,
            None => match conquer(splitter, state)? {
                ControlFlow::Continue(parts) => parts,
                ControlFlow::Break(result) => return Ok(ControlFlow::Break(result)),
            },
        };
        untried.extend(parts.into_iter().rev().map(|part| (state.mark(), part)));
    }
    Ok(ControlFlow::Continue(()))
}
