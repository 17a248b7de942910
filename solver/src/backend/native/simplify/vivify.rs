//! Vivification: shortening a clause by propagation (Piette, Hamadi and Sais, 2008; Luo et al., 2017).
//!
//! Its literals are set false one by one. If that ends in a conflict, or makes another of them true,
//! only the literals that took part are needed. Frequent literals go first, and the clauses are
//! sorted, so that each can keep the decisions that it shares with the one before.

use std::cmp::Reverse;

use puzzlesat_encodings::Lit;

use super::Allowance;
use crate::backend::native::Native;
use crate::backend::native::clauses::{IS_VIVIFIED, Kind, tier};
use crate::backend::native::trail::Reason;

struct Candidate {
    /// Lower ranks go first.
    rank: usize,
    lits: Vec<Lit>,
    clause: u32,
}

impl Native {
    /// Vivifies the learnt clauses of the better tiers, or else the given clauses.
    pub(super) fn vivify(&mut self, takes_learnt: bool, mut allowance: Allowance) {
        for candidate in self.vivify_candidates(takes_learnt, &mut allowance) {
            let ticks = self.ticks;
            self.is_refuted |= self.trail.level() == 0 && !self.propagate();
            if self.is_refuted {
                return;
            }
            self.clauses.set(candidate.clause, IS_VIVIFIED, 1);
            self.vivify_clause(&candidate);
            if !allowance.spend(1 + (self.ticks - ticks) as usize) {
                break;
            }
        }
        self.unassign_above(0, false);
        if !self.is_refuted {
            self.collect();
        }
    }

    fn vivify_candidates(
        &mut self,
        takes_learnt: bool,
        allowance: &mut Allowance,
    ) -> Vec<Candidate> {
        let clauses = &self.clauses;
        let rank = |clause: u32| match clauses.kind(clause) {
            Kind::Given if !takes_learnt => Some(0),
            Kind::Learnt { glue } if takes_learnt && tier(glue) < 2 => Some(tier(glue)),
            _ => None,
        };
        let (mut candidates, mut counts) = (Vec::new(), vec![0u32; 2 * self.trail.variables()]);
        // No more are taken than the allowance could ever reach.
        let most = (allowance.left / 64) as usize + 1;
        let is_new = |&clause: &u32| clauses.get(clause, IS_VIVIFIED) == 0;
        for (clause, rank) in clauses
            .live()
            .filter(is_new)
            .filter_map(|clause| Some((clause, rank(clause)?)))
            .take(most)
        {
            let lits = clauses.lits(clause).to_vec();
            if !allowance.has_time(lits.len()) {
                return Vec::new();
            }
            lits.iter().for_each(|lit| counts[lit.index()] += 1);
            candidates.push(Candidate { rank, lits, clause });
        }
        let key = |lit: &Lit| (Reverse(counts[lit.index()]), *lit);
        candidates.iter_mut().for_each(|candidate| candidate.lits.sort_unstable_by_key(key));
        candidates.sort_by(|one, other| {
            one.rank
                .cmp(&other.rank)
                .then_with(|| one.lits.iter().map(key).cmp(other.lits.iter().map(key)))
        });
        candidates
    }

    fn vivify_clause(&mut self, &Candidate { ref lits, clause, .. }: &Candidate) {
        // The levels up to this one have decided only literals of this clause.
        let mut level = 0;
        let (mut implied, mut has_conflict) = (None, false);
        for &lit in lits {
            if self.trail.is_open(lit) || self.trail.level_of(lit) > level {
                if self.trail.decided().nth(level as usize) != Some(!lit) {
                    self.unassign_above(level, false);
                    self.trail.decide(!lit);
                    has_conflict = !self.propagate();
                }
                level += 1;
            } else if self.trail.is_true(lit) {
                implied = Some(lit);
            }
            if has_conflict || implied.is_some() {
                break;
            }
        }
        self.clause.clear();
        if let Some(lit) = implied {
            if self.trail.level_of(lit) == 0 {
                return self.clauses.discard(clause);
            }
            self.conflict.clear();
            self.conflict.extend(self.clauses.causes(&self.trail.reason(lit)));
            self.clause.push(lit);
        } else if !has_conflict {
            lits.clone_into(&mut self.conflict);
        }
        self.blame_decisions();
        let kind = self.clauses.kind(clause);
        if self.clause.len() < lits.len() {
            let shorter = self.clause.clone();
            self.proof.add(&shorter);
            self.unassign_above(0, false);
            self.clauses.discard(clause);
            let kind = match kind {
                Kind::Learnt { glue } => Kind::Learnt { glue: glue.min(shorter.len() as u32 - 1) },
                kind => kind,
            };
            self.add(&shorter, kind);
        } else if has_conflict {
            self.unassign_above(level - 1, false);
        } else if let (Some(lit), Kind::Learnt { glue }) = (implied, kind)
            && tier(glue) > 0
            && self.trail.reason(lit) != Reason::Clause(clause)
        {
            // Other clauses do its work.
            self.clauses.discard(clause);
        }
    }
}
