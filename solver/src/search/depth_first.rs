//! Depth-first search with an explicit stack: brute force, backtracking, forward checking, MRV and
//! arc consistency.
//!
//! The stack holds a frame for each variable that has been chosen, and the state holds exactly the
//! values that those frames have placed. The engines differ only in which variable is next, and in
//! how far they propagate a value.

use std::ops::ControlFlow;

use puzzlesat_encodings::Lit;

use super::event::{Event, Observer, Walker};
use crate::Result;
use crate::propagate::{Clash, State, Strength};

/// Which variable is next. Ties go to the lowest index.
#[derive(Clone, Copy)]
pub enum Order {
    AsGiven,
    SmallestDecision,
    /// Any exactly-one, as in Algorithm X.
    SmallestGroup,
}

struct Frame {
    group: usize,
    /// The position of the next option to try.
    next: usize,
    mark: usize,
    placed: Option<Lit>,
}

/// With a `tester`, `state` only generates candidates, and the tester judges each whole one.
pub fn search<O: Observer>(
    mut state: State,
    mut tester: Option<State>,
    look: Strength,
    order: Order,
    walker: &mut Walker<O>,
) -> Result<ControlFlow<()>> {
    let root = state.clone();
    let mut stack: Vec<Frame> = Vec::new();
    loop {
        match next_group(&state, order, stack.last()) {
            Some(group) => {
                if !matches!(order, Order::AsGiven) {
                    walker.poller.spend(state.index().required.len())?;
                    if O::LISTENS {
                        let left: Vec<Lit> = state.open_options(group).collect();
                        walker.emit(Event::Select(&left))?;
                    }
                }
                stack.push(Frame { group, next: 0, mark: state.mark(), placed: None });
            }
            None => {
                let flow = match &mut tester {
                    Some(tester) => test(tester, &state, walker)?,
                    None => walker.finish(&state)?,
                };
                if flow.is_break() {
                    return Ok(flow);
                }
            }
        }
        loop {
            let Some(frame) = stack.last_mut() else { return Ok(ControlFlow::Continue(())) };
            if let Some(lit) = frame.placed.take() {
                walker.take_back(&mut state, lit, frame.mark)?;
            }
            let options = state.index().groups[frame.group].lits;
            while let Some(&lit) = options.get(frame.next).filter(|_| frame.placed.is_none()) {
                frame.next += 1;
                // Without looking ahead, a domain never shrinks.
                let domain = if look == Strength::Back { &root } else { &state };
                if domain.value(lit).is_none() && walker.attempt(&mut state, lit, look)? {
                    frame.placed = Some(lit);
                }
            }
            if frame.placed.is_some() {
                break;
            }
            stack.pop();
        }
    }
}

fn next_group(state: &State, order: Order, parent: Option<&Frame>) -> Option<usize> {
    match order {
        Order::AsGiven => {
            let decisions = &state.index().decisions;
            let from = parent
                .map_or(0, |parent| decisions.partition_point(|&group| group <= parent.group));
            decisions[from..].iter().copied().find(|&group| !state.is_settled(group))
        }
        Order::SmallestDecision => state.smallest_decision(),
        // Once the decisions are taken, a branch on other variables would repeat a solution.
        Order::SmallestGroup if state.index().is_complete => state.tightest_group(),
        Order::SmallestGroup => state.smallest_decision(),
    }
}

fn test<O: Observer>(
    tester: &mut State,
    candidate: &State,
    walker: &mut Walker<O>,
) -> Result<ControlFlow<()>> {
    let mark = tester.mark();
    let options =
        candidate.index().decisions.iter().flat_map(|&group| candidate.index().groups[group].lits);
    let mut taken = options.filter(|&&lit| candidate.value(lit) == Some(true));
    let flow = match taken.try_for_each(|&lit| tester.assume(lit, Strength::Back)) {
        Ok(()) => walker.finish(tester),
        Err(Clash::Broken(tag) | Clash::Empty(tag)) => {
            walker.emit(Event::Reject(None, Some(tag))).map(ControlFlow::Continue)
        }
        Err(Clash::RuledOut) => walker.emit(Event::Reject(None, None)).map(ControlFlow::Continue),
    };
    tester.undo(mark);
    flow
}
