//! Simplifying the formula between stretches of search (Järvisalo, Heule and Biere, 2012).
//!
//! Each technique may spend a share of the ticks that the search has spent since the last time. So
//! an easy formula is never simplified, and a hard one ever more thoroughly.
//!
//! All but vivification work on the *detached* formula: nothing is watched, and binary clauses lie
//! in the arena with the others. Facts found there are propagated once it is attached again.

mod cliques;
mod eliminate;
mod equivalences;
mod restore;
mod subsume;
mod vivify;

use puzzlesat_encodings::Lit;

pub use self::restore::Eliminated;
use super::Native;
use super::clauses::{Clauses, HEADER, Kind};
use super::modes::Mode;
use super::trail::lit_at;
use super::tuning::*;
use super::watches::{BINARY, Watches};
use crate::run::Stop;

/// What the earlier simplifications leave to the next.
#[derive(Clone, Default)]
pub struct Simplified {
    rounds: u64,
    /// The conflicts and the ticks after the last.
    conflicts: u64,
    ticks: u64,
    /// How many clauses eliminating a variable may add.
    growth: usize,
    /// By variable: a digest of its clauses, when it last could not be eliminated.
    tried: Vec<u32>,
}

/// The ticks that a technique has left. It also ends when the solver must stop.
pub struct Allowance {
    left: u64,
    unpolled: u64,
    stop: Stop,
    is_stopped: bool,
}

impl Allowance {
    /// Counts work that is free of charge, and says whether the solver may go on.
    #[inline]
    pub fn has_time(&mut self, ticks: usize) -> bool {
        self.unpolled += ticks as u64;
        if self.unpolled >= TICKS_PER_POLL {
            (self.unpolled, self.is_stopped) = (0, self.stop.is_due());
        }
        !self.is_stopped
    }

    /// Says whether the technique may go on.
    #[inline]
    pub fn spend(&mut self, ticks: usize) -> bool {
        self.left = self.left.saturating_sub(ticks as u64);
        self.has_time(ticks) && self.left > 0
    }
}

impl Native {
    pub(super) fn allowance(&self, searched: u64, percent: u64) -> Allowance {
        let left = (searched * percent / 100) << self.tuning.haste;
        Allowance {
            left,
            unpolled: TICKS_PER_POLL,
            stop: self.limits.stop.clone(),
            is_stopped: false,
        }
    }

    pub(super) fn simplify_if_due(&mut self) {
        let (Simplified { rounds, conflicts, ticks, .. }, tuning) = (&self.simplified, self.tuning);
        let searched = self.ticks - ticks;
        if self.schedule.mode == Mode::Sprint
            || self.floor > 0
            || self.conflicts < conflicts + tuning.wait(SIMPLIFY_CONFLICTS * (rounds + 1))
            || searched < tuning.wait(SIMPLIFY_TICKS_PER_LITERAL * self.size())
        {
            return;
        }
        self.backtrack(0);
        if self.size() <= MOST_REWRITTEN {
            self.rewrite(searched);
        }
        if tuning.uses(Technique::Vivify) {
            self.vivify(true, self.allowance(searched, VIVIFY_LEARNT_PERCENT));
            self.vivify(false, self.allowance(searched, VIVIFY_GIVEN_PERCENT));
        }
        self.simplified.rounds += 1;
        (self.simplified.conflicts, self.simplified.ticks) = (self.conflicts, self.ticks);
        self.next_poll = 0;
    }

    fn rewrite(&mut self, searched: u64) {
        let tuning = self.tuning;
        self.detach_all();
        self.tidy_groups();
        if tuning.uses(Technique::Cliques) {
            self.find_cliques(self.allowance(searched, CLIQUES_PERCENT));
        }
        let mut must_stay = self.is_frozen.clone();
        self.groups.all_members().iter().for_each(|member| must_stay[member.variable()] = true);
        if tuning.uses(Technique::Equivalences) && !self.limits.stop.is_due() {
            self.substitute_equivalents(&must_stay);
        }
        let mut subsuming = self.allowance(searched, SUBSUME_PERCENT);
        let mut eliminating = self.allowance(searched, ELIMINATE_PERCENT);
        for _ in 0..ELIMINATE_ROUNDS {
            if tuning.uses(Technique::Subsume) {
                self.subsume(&mut subsuming);
            }
            if !tuning.uses(Technique::Eliminate) || !self.eliminate(&must_stay, &mut eliminating) {
                break;
            }
        }
        self.attach_all();
    }

    fn detach_all(&mut self) {
        self.proof.add_facts(self.trail.facts());
        let watches = std::mem::replace(&mut self.watches, Watches::new(self.trail.variables()));
        for pair in
            watches.binaries().filter(|pair| !pair.iter().any(|&lit| self.trail.is_true(lit)))
        {
            self.clauses.add(&pair, Kind::Given);
        }
    }

    /// Adds a derived clause to the detached formula. Returns it, unless it holds or is too short.
    fn derive(&mut self, lits: &[Lit], kind: Kind) -> Option<u32> {
        if !self.normalise(lits) {
            return None;
        }
        self.proof.add(&self.clause);
        if self.clause.len() < 2 {
            self.settle();
            return None;
        }
        Some(self.clauses.add(&self.clause, kind))
    }

    /// Builds the arena and the watches anew, with the given clauses first and no fact in any.
    fn attach_all(&mut self) {
        let mut old = std::mem::replace(&mut self.clauses, Clauses::new());
        let mut order: Vec<u32> =
            old.live().filter(|&clause| old.kind(clause) != Kind::Loose).collect();
        // Binary clauses go first in each list, since they propagate most cheaply.
        order.sort_by_key(|&clause| (old.len(clause) > 2, old.kind(clause) != Kind::Given));
        for clause in order {
            let (lits, kind) = (old.lits(clause), old.kind(clause));
            let is_gone = |lit: &Lit| self.eliminated.contains(lit.variable());
            if lits.iter().any(is_gone) || !lits.iter().all(|&lit| self.trail.is_open(lit)) {
                if !lits.iter().any(is_gone) {
                    self.add(lits, kind);
                }
                old.discard(clause);
            } else if let &[first, second] = lits {
                self.clauses.given += 1;
                self.watches.attach(first, second, BINARY);
            } else {
                let copy = self.clauses.add(lits, kind);
                self.clauses.words[copy as usize..][..HEADER]
                    .copy_from_slice(&old.words[clause as usize..][..HEADER]);
                self.watches.attach(lits[0], lits[1], copy);
            }
        }
        for clause in old.all().filter(|&clause| old.is_garbage(clause) && !self.is_refuted) {
            self.proof.delete(old.lits(clause));
        }
        // With no reason to stop, filing cannot fail.
        let _ = self.groups.file(self.trail.variables(), &Stop::default());
        self.propagated = 0;
    }

    /// By literal: those that binary clauses make true with it, in order and each once.
    fn implications(&self) -> Vec<Vec<Lit>> {
        let mut implied = vec![Vec::new(); 2 * self.trail.variables()];
        for clause in self.clauses.live_given() {
            if let &[first, second] = self.clauses.lits(clause)
                && self.trail.is_open(first)
                && self.trail.is_open(second)
            {
                implied[(!first).index()].push(second);
                implied[(!second).index()].push(first);
            }
        }
        for lits in &mut implied {
            lits.sort_unstable();
            lits.dedup();
        }
        implied
    }

    fn all_lits(&self) -> impl Iterator<Item = Lit> + use<> {
        (0..2 * self.trail.variables() as u32).map(lit_at)
    }
}
