//! Shortening a learnt clause.
//!
//! *Minimising* drops a literal that the others force, through any chain of reasons (Sörensson and
//! Biere, 2009). *Shrinking* replaces all literals of one level by a single one that forces them,
//! where that brings in no other level (Feng and Bacchus, 2020; Fleury and Biere, 2021).

use std::cmp::Reverse;

use puzzlesat_encodings::Lit;

use super::Native;
use super::analyse::{Analysis, IMPLIED, NOT_IMPLIED, SEEN, UNRESOLVED};
use super::clauses::Clauses;
use super::trail::{Reason, Trail};
use super::tuning::MINIMISE_DEPTH;

/// The reasons of the assignment, with the marks of the new clause.
struct Graph<'g> {
    trail: &'g Trail,
    clauses: &'g Clauses,
    analysis: &'g mut Analysis,
}

impl Native {
    pub(super) fn minimise(&mut self) {
        let Native { trail, clauses, analysis, clause, .. } = self;
        let (mut graph, mut kept) = (Graph { trail, clauses, analysis }, 1);
        for at in 1..clause.len() {
            let lit = clause[at];
            let is_alone = graph.analysis.shares[trail.level_of(lit) as usize].count == 1;
            clause[kept] = lit;
            kept += usize::from(is_alone || !graph.has_implied_causes(lit, 0));
        }
        clause.truncate(kept);
    }

    pub(super) fn shrink(&mut self) {
        let Native { trail, clauses, analysis, clause, conflict: shrunk, .. } = self;
        clause[1..].sort_unstable_by_key(|&lit| Reverse(trail.place_of(lit)));
        let mut graph = Graph { trail, clauses, analysis };
        shrunk.clear();
        shrunk.push(clause[0]);
        for block in
            clause[1..].chunk_by(|&one, &other| trail.level_of(one) == trail.level_of(other))
        {
            match graph.dominator(block) {
                Some(lit) => shrunk.push(lit),
                None => shrunk.extend_from_slice(block),
            }
        }
        std::mem::swap(clause, shrunk);
    }
}

impl Graph<'_> {
    /// Whether the clause's literals force this false literal to be false.
    #[inline]
    fn is_implied(&mut self, lit: Lit, depth: u32) -> bool {
        if self.analysis.has(lit, SEEN | IMPLIED) || self.trail.level_of(lit) == 0 {
            return true;
        }
        !self.analysis.has(lit, NOT_IMPLIED) && self.has_implied_causes(lit, depth)
    }

    fn has_implied_causes(&mut self, lit: Lit, depth: u32) -> bool {
        let (reason, clauses) = (self.trail.reason(lit), self.clauses);
        // A literal has a cause on its own level, so the clause needs an earlier literal there.
        let first = self.analysis.shares[self.trail.level_of(lit) as usize].first;
        if reason == Reason::None || self.trail.place_of(lit) <= first || depth > MINIMISE_DEPTH {
            return false;
        }
        let is_implied =
            clauses.causes(&reason).iter().all(|&cause| self.is_implied(cause, depth + 1));
        self.analysis.mark(lit, if is_implied { IMPLIED } else { NOT_IMPLIED });
        is_implied
    }

    /// One literal that can stand for `block`: the clause's literals of one level, latest first.
    fn dominator(&mut self, block: &[Lit]) -> Option<Lit> {
        let (trail, clauses) = (self.trail, self.clauses);
        if let &[only] = block {
            return Some(only);
        }
        block.iter().for_each(|&lit| self.analysis.mark(lit, UNRESOLVED));
        let (level, mut unresolved) = (trail.level_of(block[0]), block.len());
        for &lit in trail.lits[..=trail.place_of(block[0]) as usize].iter().rev() {
            if !self.analysis.has(lit, UNRESOLVED) {
                continue;
            }
            unresolved -= 1;
            if unresolved == 0 {
                return Some(!lit);
            }
            let reason = Some(trail.reason(lit)).filter(|&reason| reason != Reason::None)?;
            for &cause in clauses.causes(&reason) {
                if trail.level_of(cause) == level {
                    unresolved += usize::from(!self.analysis.has(cause, UNRESOLVED));
                    self.analysis.mark(cause, UNRESOLVED);
                } else if !self.is_implied(cause, 1) {
                    return None;
                }
            }
        }
        None
    }
}
