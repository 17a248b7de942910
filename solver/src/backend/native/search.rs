//! The main loop: decide a variable and propagate, until a clause is false or nothing is open.
//!
//! Assumptions are the first decisions, one level each (Eén and Sörensson, 2003). All that is learnt
//! follows from the formula alone, so it serves later solves too. If an assumption is false when its
//! turn comes, the decisions that made it so are the *core*.

use puzzlesat_encodings::Lit;

use super::Native;
use super::tuning::TICKS_PER_POLL;
use crate::backend::Verdict;

impl Native {
    /// Sets the assumptions. The levels of those that start as the last ones did are kept.
    pub(super) fn assume(&mut self, assumptions: &[Lit]) {
        let shared =
            assumptions.iter().zip(&self.assumed).take_while(|(new, old)| new == old).count();
        self.backtrack(shared as u32);
        assumptions[shared..].iter().for_each(|&lit| self.freeze(lit));
        self.assumed.truncate(shared);
        self.assumed.extend(&assumptions[shared..]);
        self.core.clear();
        self.schedule.start_restarts(self.conflicts);
        self.next_poll = 0;
    }

    /// Goes on from where the trail stands. Returns `None` once it has had `pause` conflicts in all.
    pub(super) fn search(&mut self, pause: u64) -> Option<Verdict<()>> {
        match self.groups.file(self.trail.variables(), &self.limits.stop) {
            Ok(true) => self.propagated = 0,
            Ok(false) => {}
            Err(_) => return Some(Verdict::GaveUp),
        }
        let mut maintained_at = self.conflicts;
        while !self.is_refuted {
            if self.ticks >= self.next_poll {
                if self.limits.stop.is_due() {
                    return Some(Verdict::GaveUp);
                }
                self.next_poll = self.ticks + TICKS_PER_POLL;
            }
            self.collect_if_due();
            if !self.propagate() || !self.consult() {
                self.conflicts += 1;
                if self.trail.level() == self.floor { self.block() } else { self.learn() }
            } else if self.propagated < self.trail.lits.len() {
                // A propagator has set something.
            } else if self.limits.is_spent() {
                return Some(Verdict::GaveUp);
            } else if maintained_at != self.conflicts {
                maintained_at = self.conflicts;
                self.switch_mode_if_due();
                self.restart_if_due();
                self.rephase_if_due();
                self.reduce_if_due();
                self.simplify_if_due();
            } else if self.conflicts >= pause {
                return None;
            } else if let Some(&assumption) = self.assumed.get(self.trail.level() as usize) {
                if self.trail.is_false(assumption) {
                    self.find_core(assumption);
                    return Some(Verdict::Unsatisfiable);
                } else if self.trail.is_true(assumption) {
                    self.trail.open_level();
                } else {
                    self.trail.decide(assumption);
                }
            } else if let Some(variable) = self.next_variable() {
                self.decisions += 1;
                self.trail.decide(self.phases.decision(variable, self.has_target()));
            } else {
                assert!(self.is_complete(), "a variable was never decided");
                return Some(Verdict::Satisfiable(()));
            }
        }
        Some(Verdict::Unsatisfiable)
    }

    pub(super) fn search_to_the_end(&mut self) -> Verdict<()> {
        self.search(u64::MAX).unwrap_or(Verdict::GaveUp)
    }

    pub(super) fn is_complete(&self) -> bool {
        self.trail.lits.len() + self.eliminated.count() == self.trail.variables()
    }

    #[inline]
    pub(super) fn next_variable(&mut self) -> Option<usize> {
        // With every variable set, emptying the heap would be wasted.
        if self.is_complete() {
            return None;
        }
        let is_open = |variable| {
            self.trail.is_open(Lit::positive(variable)) && !self.eliminated.contains(variable)
        };
        self.scores.next(is_open)
    }

    /// The level to which a restart goes back.
    pub(super) fn base_level(&self) -> u32 {
        self.floor.max(self.trail.level().min(self.assumed.len() as u32))
    }

    #[inline]
    pub(super) fn backtrack(&mut self, level: u32) {
        if level < self.trail.level() {
            self.unassign_above(level, true);
        }
    }

    pub(super) fn unassign_above(&mut self, level: u32, saves_phases: bool) {
        let Native { trail, scores, .. } = self;
        let Some(start) = trail.starts.get(level as usize).map(|&start| start as usize) else {
            return;
        };
        let saved = &mut self.phases.saved[..];
        trail.unassign_from(start, |lit| {
            if saves_phases {
                saved[lit.variable()] = !lit.is_negative();
            }
            scores.reopen(lit.variable());
        });
        trail.starts.truncate(level as usize);
        self.propagated = self.propagated.min(start);
        self.propagators.rewind(start);
    }

    fn find_core(&mut self, failed: Lit) {
        self.conflict.clear();
        self.conflict.push(failed);
        self.clause.clear();
        self.blame_decisions();
        self.clause.sort_unstable_by_key(|&lit| self.trail.level_of(lit));
        self.core.extend(self.clause.iter().map(|&lit| !lit).chain([failed]));
    }
}
