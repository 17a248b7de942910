//! Learning from a conflict.
//!
//! The false clause is resolved with the reasons of its latest literals, until one literal of the
//! present level is left: the first unique implication point (Marques-Silva and Sakallah, 1996). The
//! search jumps back to where the new clause forces that literal the other way.

use puzzlesat_encodings::Lit;

use super::Native;
use super::clauses::{Kind, tier};
use super::modes::Mode;
use super::trail::{Reason, Trail};
use super::tuning::{SCORE_GROWTH, SHARED_GLUE, STABLE_SCORE_GROWTH, Technique};

/// Marks on variables. A variable is in the new clause, or follows from those that are, or is known
/// not to; and shrinking has yet to resolve it.
pub const SEEN: u8 = 1;
pub const IMPLIED: u8 = 2;
pub const NOT_IMPLIED: u8 = 4;
pub const UNRESOLVED: u8 = 8;

/// What the new clause has of one level.
#[derive(Clone, Copy)]
pub struct Share {
    pub count: u32,
    /// The earliest place on the trail.
    pub first: u32,
}

const NO_SHARE: Share = Share { count: 0, first: u32::MAX };

/// Working space. Between two uses all marks are 0, and no level has a share.
#[derive(Clone, Default)]
pub struct Analysis {
    /// By variable.
    pub marks: Vec<u8>,
    /// The literals whose variables have marks.
    pub marked: Vec<Lit>,
    /// By level.
    pub shares: Vec<Share>,
    /// The levels that have a share.
    levels: Vec<u32>,
    /// By level: the last count of glue that met it.
    stamps: Vec<u64>,
    stamp: u64,
}

impl Analysis {
    #[inline]
    pub fn mark(&mut self, lit: Lit, mark: u8) {
        let marks = &mut self.marks[lit.variable()];
        if *marks == 0 {
            self.marked.push(lit);
        }
        *marks |= mark;
    }

    #[inline]
    pub fn has(&self, lit: Lit, marks: u8) -> bool {
        self.marks[lit.variable()] & marks != 0
    }

    pub fn clear(&mut self) {
        self.marked.drain(..).for_each(|lit| self.marks[lit.variable()] = 0);
        self.levels.drain(..).for_each(|level| self.shares[level as usize] = NO_SHARE);
    }

    /// The levels of the assumptions count as one, since they are the same in the whole solve.
    fn glue(&mut self, lits: &[Lit], trail: &Trail, assumed: u32) -> u32 {
        self.stamps.resize(self.stamps.len().max(trail.starts.len() + 1), 0);
        self.stamp += 1;
        let mut levels = 0;
        for &lit in lits {
            let level = trail.level_of(lit).saturating_sub(assumed);
            let stamp = std::mem::replace(&mut self.stamps[level as usize], self.stamp);
            levels += u32::from(stamp != self.stamp);
        }
        levels - 1
    }
}

impl Native {
    /// Learns from a conflict above the floor, and jumps back.
    pub(super) fn learn(&mut self) {
        self.resolve();
        if self.tuning.uses(Technique::Minimise) {
            self.minimise();
        }
        if self.schedule.mode != Mode::Sprint && self.tuning.uses(Technique::Shrink) {
            self.shrink();
        }
        self.bump();
        self.analysis.clear();

        let Native { trail, clause, .. } = self;
        let glue = self.analysis.glue(clause, trail, self.assumed.len() as u32);
        let latest = (1..clause.len()).max_by_key(|&at| trail.level_of(clause[at]));
        latest.into_iter().for_each(|at| clause.swap(1, at));
        let level = clause.get(1).map_or(0, |&lit| trail.level_of(lit));
        self.schedule.note_glue(glue);
        self.limits.spend(clause.len());
        self.proof.add(clause);
        if let Some(outbox) = self.outbox.as_mut().filter(|_| glue <= SHARED_GLUE) {
            outbox.add(clause, glue);
        }
        if self.has_target() {
            self.phases.note_progress(&self.trail);
        }
        self.backtrack(level.max(self.floor));
        let reason = self.attach(Kind::Learnt { glue });
        self.trail.assign(self.clause[0], reason);
    }

    /// Leaves the new clause in `clause`, with the literal of this level first.
    fn resolve(&mut self) {
        let level = self.trail.level();
        let shares = &mut self.analysis.shares;
        shares.resize(shares.len().max(level as usize + 1), NO_SHARE);
        self.clause.clear();
        self.clause.push(Lit::FALSE);
        let (mut unresolved, mut place, mut reason) = (0, self.trail.lits.len(), None);
        loop {
            let Native { trail, clauses, analysis, clause, conflict, .. } = self;
            for &cause in reason.as_ref().map_or(&conflict[..], |reason| clauses.causes(reason)) {
                let cause_level = trail.level_of(cause);
                if analysis.has(cause, SEEN | IMPLIED) || cause_level == 0 {
                    continue;
                }
                let mut cause = cause;
                // One true literal rules out many literals, so naming it makes the clause far shorter.
                if let Reason::AtMostOne(rival) = trail.reason(cause) {
                    analysis.mark(cause, IMPLIED);
                    if analysis.has(rival, SEEN | IMPLIED) {
                        continue;
                    }
                    cause = rival;
                }
                analysis.mark(cause, SEEN);
                if cause_level == level {
                    unresolved += 1;
                    continue;
                }
                clause.push(cause);
                let share = &mut analysis.shares[cause_level as usize];
                if share.count == 0 {
                    analysis.levels.push(cause_level);
                }
                *share =
                    Share { count: share.count + 1, first: share.first.min(trail.place_of(cause)) };
            }
            place -= 1;
            while !analysis.has(trail.lits[place], SEEN) {
                place -= 1;
            }
            unresolved -= 1;
            if unresolved == 0 {
                return clause[0] = !trail.lits[place];
            }
            reason = Some(trail.reason(trail.lits[place]));
            if let Some(Reason::Clause(used)) = reason {
                self.note_use(used);
            }
        }
    }

    /// A learnt clause that takes part in a conflict lives longer, and may rise to a better tier.
    #[inline]
    pub(super) fn note_use(&mut self, clause: u32) {
        if self.schedule.mode != Mode::Sprint
            && let Kind::Learnt { mut glue } = self.clauses.kind(clause)
        {
            if tier(glue) > 0 {
                let (lits, assumed) = (self.clauses.lits(clause), self.assumed.len() as u32);
                glue = glue.min(self.analysis.glue(lits, &self.trail, assumed));
            }
            self.clauses.note_use(clause, glue);
        }
    }

    /// Raises the scores of the variables that resolving and shortening have met. After the sprint,
    /// the causes of the clause's literals count as near the conflict too (Liang et al., 2016).
    fn bump(&mut self) {
        let Native { analysis, trail, clauses, .. } = self;
        if self.schedule.mode != Mode::Sprint {
            for &lit in &self.clause[1..] {
                for &cause in clauses.causes(&trail.reason(lit)) {
                    if trail.level_of(cause) > 0 {
                        analysis.mark(cause, SEEN);
                    }
                }
            }
        }
        analysis.marked.iter().for_each(|lit| self.scores.bump(lit.variable()));
        let is_stable = self.schedule.mode == Mode::Stable;
        self.scores.end_conflict(if is_stable { STABLE_SCORE_GROWTH } else { SCORE_GROWTH });
    }

    /// Adds to `clause` the negations of the decisions that made the literals of `conflict` false.
    pub(super) fn blame_decisions(&mut self) {
        let Native { analysis, trail, clauses, .. } = self;
        let above_facts = |lit: &&Lit| trail.level_of(**lit) > 0;
        self.conflict.iter().filter(above_facts).for_each(|&lit| analysis.mark(lit, SEEN));
        let mut next = 0;
        while let Some(&lit) = analysis.marked.get(next) {
            next += 1;
            let reason = trail.reason(lit);
            if reason == Reason::None {
                self.clause.push(lit);
            }
            let causes = clauses.causes(&reason).iter();
            causes.filter(above_facts).for_each(|&cause| analysis.mark(cause, SEEN));
        }
        self.ticks += next as u64;
        analysis.clear();
    }
}
