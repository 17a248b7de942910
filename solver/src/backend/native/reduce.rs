//! Forgetting learnt clauses, since each one slows propagation.
//!
//! Clauses fall into three tiers by their glue (Oh, 2015). Each use gives a clause some lives, the
//! more the better its tier, and each reduction takes one. Of the clauses with none left, most go:
//! those with the highest glue, and then the longest.

use std::cmp::Reverse;

use super::Native;
use super::clauses::{GLUE, HEADER, Kind, LIVES};
use super::modes::Mode;
use super::tuning::*;

impl Native {
    pub(super) fn reduce_if_due(&mut self) {
        if self.schedule.mode == Mode::Sprint {
            if self.clauses.recent > SPRINT_KEPT {
                let root = (self.conflicts - self.schedule.solved_at).isqrt() as usize;
                let kept = SPRINT_KEPT + SPRINT_KEPT_PER_ROOT * root + self.clauses.given / 8;
                if self.clauses.recent > kept {
                    self.reduce(|candidates| candidates.min(kept));
                }
            }
        } else {
            let wait =
                self.tuning.wait(REDUCE_PER_ROOT * self.schedule.reduced_at.max(SPRINT).isqrt());
            if self.conflicts >= self.schedule.reduced_at + wait {
                self.reduce(|candidates| candidates * (100 - FORGOTTEN_PERCENT) / 100);
            }
        }
    }

    /// Keeps as many of the candidates as `kept` says for their number.
    fn reduce(&mut self, kept: impl Fn(usize) -> usize) {
        let Native { clauses, trail, .. } = self;
        let (mut candidates, mut clause) = (Vec::new(), clauses.settled);
        while clause < clauses.end() {
            if matches!(clauses.kind(clause), Kind::Learnt { .. }) {
                let lives = clauses.get(clause, LIVES);
                if lives > 0 && self.schedule.mode != Mode::Sprint {
                    clauses.set(clause, LIVES, lives - 1);
                } else if !trail.rests_on(clauses.lits(clause)[0], clause) {
                    let length =
                        if self.schedule.mode == Mode::Sprint { 0 } else { clauses.len(clause) };
                    candidates.push((clauses.get(clause, GLUE), length, Reverse(clause)));
                }
            }
            clause = clauses.after(clause);
        }
        let kept = kept(candidates.len());
        if kept < candidates.len() {
            candidates.select_nth_unstable(kept);
            candidates[kept..].iter().for_each(|&(_, _, Reverse(clause))| clauses.discard(clause));
        }
        (clauses.recent, self.schedule.reduced_at) = (0, self.conflicts);
        self.collect();
    }

    #[inline]
    pub(super) fn collect_if_due(&mut self) {
        let moved = u64::from(self.clauses.end() - self.clauses.settled);
        if self.clauses.loose_words > self.tuning.wait(LOOSE_WORDS + moved / 2) {
            self.collect();
        }
    }

    /// Closes the gaps that garbage leaves. It takes time for the clauses that move, and no others.
    pub(super) fn collect(&mut self) {
        let Native { clauses, trail, watches, analysis, proof, .. } = self;
        proof.add_facts(trail.facts());
        let first = clauses.settled;
        for clause in
            clauses.starting_at(first).filter(|&clause| clauses.kind(clause) != Kind::Loose)
        {
            for &lit in &clauses.lits(clause)[..2] {
                if !analysis.has(lit, super::sign_mark(lit)) {
                    analysis.mark(lit, super::sign_mark(lit));
                    watches.detach_from(lit, first);
                }
            }
        }
        analysis.clear();
        let (mut clause, mut end) = (first, first);
        while clause < clauses.end() {
            let (lits, kind, next) =
                (clauses.lits(clause), clauses.kind(clause), clauses.after(clause));
            let is_reason = trail.rests_on(lits[0], clause);
            if is_reason || kind != Kind::Loose && !clauses.is_garbage(clause) {
                if is_reason {
                    trail.move_reason(lits[0], end);
                }
                if kind != Kind::Loose {
                    watches.attach(lits[0], lits[1], end);
                }
                let size = (HEADER + lits.len()) as u32;
                if kind == Kind::Given && clauses.settled == end {
                    clauses.settled += size;
                }
                clauses.words.copy_within(clause as usize..next as usize, end as usize);
                end += size;
            } else {
                proof.delete(lits);
            }
            clause = next;
        }
        clauses.words.truncate(end as usize);
        clauses.loose_words = 0;
    }
}
