//! Constraints that make their clauses on demand: see [`Propagator`].
//!
//! A propagator may pass over a whole graph, so it is asked last: when unit propagation has settled,
//! and only if a variable that it watches was set since. Its explanations are loose clauses, which
//! cost propagation nothing. What they teach is kept in the clauses that are learnt through them.
//!
//! Most calls find nothing. After such a call a propagator rests, until the search has done work of
//! its own in proportion to the call's cost. Before the first decision it never rests.

use std::collections::VecDeque;

use puzzlesat_encodings::{Lit, Partial, Propagator};

use super::Native;
use super::analyse::SEEN;
use super::clauses::Kind;
use super::trail::Reason;

struct Entry {
    propagator: Box<dyn Propagator>,
    /// The ticks that a call is taken to cost.
    cost: u64,
    is_awake: bool,
    /// When it is next asked during a search, in ticks that were not spent on propagators.
    rests_until: u64,
}

impl Clone for Entry {
    fn clone(&self) -> Entry {
        Entry { propagator: self.propagator.fork(), ..*self }
    }
}

#[derive(Clone, Default)]
pub struct Propagators {
    entries: Vec<Entry>,
    /// By variable: the propagators that watch it.
    watchers: Vec<Vec<u32>>,
    awake: VecDeque<u32>,
    /// How much of the trail has woken its watchers.
    woken: usize,
    /// The ticks that all calls have cost.
    spent: u64,
    implied: Vec<Lit>,
    explanations: Vec<u32>,
}

impl Propagators {
    pub fn add(&mut self, watched: &[Lit], propagator: Box<dyn Propagator>) {
        let number = self.entries.len() as u32;
        for lit in watched {
            self.watchers.resize(self.watchers.len().max(lit.variable() + 1), Vec::new());
            self.watchers[lit.variable()].push(number);
        }
        self.entries.push(Entry {
            propagator,
            cost: 1 + watched.len() as u64,
            is_awake: true,
            rests_until: 0,
        });
        self.awake.push_back(number);
    }

    /// Hears that the trail was cut to this length.
    #[inline]
    pub fn rewind(&mut self, length: usize) {
        self.woken = self.woken.min(length);
    }
}

impl Native {
    /// Asks the propagators until one sets something. On a conflict it returns false, with the
    /// false clause in `conflict`, and the trail back at the level of that clause.
    #[inline]
    pub(super) fn consult(&mut self) -> bool {
        self.propagators.entries.is_empty() || self.consult_awake()
    }

    fn consult_awake(&mut self) -> bool {
        let length = self.trail.lits.len();
        if self.is_complete() {
            return (0..self.propagators.entries.len()).all(|number| self.ask(number, true));
        }
        let Propagators { entries, watchers, awake, woken, .. } = &mut self.propagators;
        for lit in &self.trail.lits[std::mem::replace(woken, length)..] {
            for &number in watchers.get(lit.variable()).into_iter().flatten() {
                if !std::mem::replace(&mut entries[number as usize].is_awake, true) {
                    awake.push_back(number);
                }
            }
        }
        let is_searching = self.trail.level() > self.base_level();
        for _ in 0..self.propagators.awake.len() {
            let Propagators { entries, awake, spent, .. } = &mut self.propagators;
            let Some(number) = awake.pop_front() else { break };
            let entry = &mut entries[number as usize];
            if is_searching && self.ticks.saturating_sub(*spent) < entry.rests_until {
                awake.push_back(number);
                continue;
            }
            entry.is_awake = false;
            if !self.ask(number as usize, false) {
                return false;
            } else if self.trail.lits.len() > length {
                break;
            }
        }
        true
    }

    fn ask(&mut self, number: usize, is_final: bool) -> bool {
        let Native { trail, clauses, analysis, clause, conflict: reason, ticks, .. } = self;
        let Propagators { entries, implied, explanations, spent, .. } = &mut self.propagators;
        let (Entry { propagator, cost, rests_until, .. }, values) =
            (&mut entries[number], Partial::new(&trail.values));
        *ticks += *cost;
        *spent += *cost;
        implied.clear();
        if is_final {
            propagator.check(values, implied)
        } else {
            propagator.propagate(values, implied)
        }
        let rest = if implied.is_empty() { *cost / 2 } else { 0 };
        *rests_until = ticks.saturating_sub(*spent) + rest;

        // One false literal says it all.
        let failed = implied.iter().position(|&lit| values.is_false(lit));
        let positions = failed.map_or(0..implied.len(), |position| position..position + 1);
        explanations.clear();
        for position in positions.filter(|&position| !values.is_true(implied[position])) {
            reason.clear();
            propagator.explain(values, position, reason);
            *ticks += reason.len() as u64;
            clause.clear();
            clause.extend(Some(implied[position]).filter(|lit| !lit.is_constant()));
            for &lit in reason.iter().filter(|&&lit| lit != Lit::TRUE) {
                assert!(values.is_true(lit), "a propagator gave a reason that does not hold");
                if !analysis.has(lit, SEEN) && trail.level_of(lit) > 0 {
                    analysis.mark(lit, SEEN);
                    clause.push(!lit);
                }
            }
            analysis.clear();
            if failed.is_some() {
                return self.fail();
            }
            explanations.push(clauses.add(clause, Kind::Loose));
        }
        for &explanation in explanations.iter() {
            let lits = clauses.lits(explanation);
            if trail.is_open(lits[0]) {
                trail.assign(lits[0], Reason::Clause(explanation));
            } else if trail.is_false(lits[0]) {
                lits.clone_into(clause);
                return self.fail();
            }
        }
        true
    }

    /// Makes `clause` the conflict. A propagator may notice one many levels late.
    fn fail(&mut self) -> bool {
        std::mem::swap(&mut self.clause, &mut self.conflict);
        let levels = self.conflict.iter().map(|&lit| self.trail.level_of(lit));
        self.backtrack(levels.fold(self.floor, u32::max));
        false
    }
}
