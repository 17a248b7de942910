//! Tree search as the textbooks draw it, with a fringe of nodes to expand and a closed list.

use std::collections::{BinaryHeap, HashSet};
use std::ops::ControlFlow;

use puzzlesat_encodings::Lit;

use super::event::{self, Event, NODES_SHOWN, Observer, Walker};
use crate::propagate::{Clash, State, Strength};
use crate::{Error, Fringe, Result, Stats};

/// The values placed so far, in order.
type Path = Box<[Lit]>;

/// A node's place in a list and in the allocator, with room for the list to double.
const BYTES_PER_NODE: usize = 112;

#[derive(Default)]
struct Lists {
    /// The greatest key is expanded first.
    fringe: BinaryHeap<([i64; 3], Path)>,
    closed: HashSet<Path>,
    bytes: usize,
    pushed: i64,
    fringe_peak: usize,
    closed_hits: u64,
}

pub fn search<O: Observer>(mut state: State, walker: &mut Walker<O>) -> Result<ControlFlow<()>> {
    let mut lists = Lists::default();
    lists.push([0; 3], Path::default());
    let result = lists.run(&mut state, walker);
    walker.run.record(&Stats {
        fringe_peak: Some(lists.fringe_peak as u64),
        closed_peak: Some(lists.closed.len() as u64),
        closed_hits: Some(lists.closed_hits),
        ..Stats::default()
    });
    result
}

impl Lists {
    fn push(&mut self, key: [i64; 3], path: Path) {
        self.bytes += BYTES_PER_NODE + size_of_val(&*path);
        self.fringe.push((key, path));
        self.fringe_peak = self.fringe_peak.max(self.fringe.len());
    }

    fn run<O: Observer>(
        &mut self,
        state: &mut State,
        walker: &mut Walker<O>,
    ) -> Result<ControlFlow<()>> {
        let root = state.clone();
        // The path that `state` holds, with the mark before each value.
        let mut held: Vec<(Lit, usize)> = Vec::new();
        while let Some((_, path)) = self.fringe.pop() {
            let mut as_set = path.clone();
            as_set.sort_unstable();
            if !self.closed.insert(as_set) {
                self.closed_hits += 1;
                continue;
            }
            let shared =
                held.iter().zip(&path).take_while(|(held, wanted)| held.0 == **wanted).count();
            for (lit, mark) in held.drain(shared..).rev() {
                walker.take_back(state, lit, mark)?;
            }
            for &lit in &path[shared..] {
                if O::LISTENS && held.len() + 1 == path.len() {
                    self.report(&path, walker)?;
                }
                held.push((lit, state.mark()));
                state
                    .assume(lit, Strength::Back)
                    .map_err(|_| Error::Fault("a fringe node no longer fits".into()))?;
                walker.emit(Event::Place(lit))?;
            }
            let next = state.open_decisions().next();
            match next {
                Some(decision) => self.expand(state, &root, decision, &path, walker)?,
                None if walker.finish(state)?.is_break() => return Ok(ControlFlow::Break(())),
                None => {}
            }
            if self.bytes > walker.run.options.memory_limit {
                return Err(Error::Stopped);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn report<O: Observer>(&mut self, node: &[Lit], walker: &mut Walker<O>) -> Result<()> {
        let (fringe_size, closed_size) = (self.fringe.len(), self.closed.len());
        let first: Vec<_> = std::iter::from_fn(|| self.fringe.pop()).take(NODES_SHOWN).collect();
        let next: Vec<&[Lit]> = first.iter().map(|entry| &*entry.1).collect();
        walker.emit(Event::Expand(event::Lists { node, next: &next, fringe_size, closed_size }))?;
        self.fringe.extend(first);
        Ok(())
    }

    fn expand<O: Observer>(
        &mut self,
        state: &mut State,
        root: &State,
        decision: usize,
        path: &[Lit],
        walker: &mut Walker<O>,
    ) -> Result<()> {
        let (mark, depth) = (state.mark(), path.len() as i64);
        for lit in root.open_options(decision) {
            walker.count_assignment()?;
            walker.emit(Event::Try(lit))?;
            match state.assume(lit, Strength::Back) {
                Ok(()) => {
                    self.pushed += 1;
                    let key = match walker.run.options.fringe {
                        Fringe::Depth => [depth, 0, -self.pushed],
                        Fringe::Breadth => [0, 0, -self.pushed],
                        Fringe::Best => [depth, values_left(state), -self.pushed],
                    };
                    self.push(key, path.iter().copied().chain([lit]).collect());
                }
                Err(Clash::Broken(tag) | Clash::Empty(tag)) => {
                    walker.emit(Event::Reject(Some(lit), Some(tag)))?
                }
                Err(Clash::RuledOut) => walker.emit(Event::Reject(Some(lit), None))?,
            }
            state.undo(mark);
        }
        Ok(())
    }
}

/// The values of open decisions that no placed value excludes.
fn values_left(state: &State) -> i64 {
    let is_free = |lit: &Lit| {
        !state
            .index()
            .groups_of
            .row(lit.index())
            .iter()
            .any(|&group| state.is_settled(group as usize))
    };
    state
        .open_decisions()
        .map(|decision| state.open_options(decision).filter(is_free).count() as i64)
        .sum()
}
