//! Maintained arc consistency (Sabin and Freuder, 1994), by AC-3 (Mackworth, 1977).
//!
//! Two values clash if an at-most-one holds both. A value is **supported** by a variable while that
//! variable has a value left that does not clash with it. A value without support is in no solution.
//!
//! A queue holds the variables whose domains have shrunk. Taking one revises every arc that points
//! to it, and each removal puts another variable on the queue. When the queue is empty, every value
//! is supported by every variable. Clauses and sums are propagated as in forward checking.

use std::collections::{BTreeSet, VecDeque};

use puzzlesat_encodings::Lit;

use super::event::{Event, Observer, Walker};
use crate::Result;
use crate::propagate::{Clash, State, Strength};

/// Restores arc consistency after the literals since a mark were set; with no mark, establishes it.
pub fn restore<O: Observer>(
    state: &mut State,
    since: Option<usize>,
    walker: &mut Walker<O>,
) -> Result<Result<(), Clash>> {
    let (index, mut mark) = (state.index(), since.unwrap_or(state.mark()));
    let mut queue: VecDeque<usize> = state.open_decisions().filter(|_| since.is_none()).collect();
    let mut queued: BTreeSet<usize> = queue.iter().copied().collect();
    loop {
        let shrunk = state.since(mark).iter().flat_map(|&set| index.groups_of.row((!set).index()));
        let shrunk = shrunk.map(|&group| group as usize);
        queue.extend(
            shrunk.filter(|&group| index.groups[group].is_decision && queued.insert(group)),
        );
        let Some(variable) = queue.pop_front() else { return Ok(Ok(())) };
        queued.remove(&variable);
        walker.poller.spend(index.groups[variable].lits.len())?;
        mark = state.mark();
        let unsupported = unsupported_by(variable, state);
        if unsupported.is_empty() {
            continue;
        }
        walker.emit(Event::Revise(&unsupported, index.groups[variable].tag))?;
        let removed = unsupported.iter().try_for_each(|&lit| state.assume(!lit, Strength::Forward));
        walker.report_consequences(state, mark, &unsupported)?;
        if removed.is_err() {
            return Ok(removed);
        }
    }
}

/// The values of other variables that clash with every value that this one has left.
fn unsupported_by(variable: usize, state: &State) -> Vec<Lit> {
    let index = state.index();
    let groups = |lit: Lit| index.groups_of.row(lit.index());
    let mut left = state.open_options(variable);
    let Some(first) = left.next().filter(|_| !state.is_settled(variable)) else {
        return Vec::new();
    };
    let rivals = groups(first).iter().flat_map(|&group| state.open_options(group as usize));
    let is_foreign = |lit: Lit| !groups(lit).contains(&(variable as u32));
    let mut rivals: Vec<Lit> =
        rivals.filter(|&lit| is_foreign(lit) && state.is_option_of_open_decision(lit)).collect();
    for value in left {
        rivals.retain(|&rival| groups(rival).iter().any(|group| groups(value).contains(group)));
        if rivals.is_empty() {
            break;
        }
    }
    rivals.sort_unstable();
    rivals.dedup();
    rivals
}
