//! Our own solver: conflict-driven clause learning. It keeps [`Groups`] whole, takes propagators,
//! enumerates inside its search, and costs next to nothing to set up.
//!
//! The search decides a variable and propagates, until a clause is false. It then learns a clause
//! that names the cause of this conflict, and jumps back to where that clause forces a literal.
//! Start at `search`. Each other module is one technique or one table, and `tuning` has the numbers.

mod analyse;
mod clauses;
mod enumerate;
mod minimise;
mod modes;
mod phases;
mod proof;
mod propagate;
mod propagators;
mod reduce;
mod scores;
mod search;
mod simplify;
mod team;
#[cfg(test)]
mod tests;
mod trail;
mod tuning;
mod walk;
mod watches;

use puzzlesat_encodings::{Lit, Propagator, Sink};

use self::analyse::Analysis;
use self::clauses::{Clauses, Kind};
use self::modes::Schedule;
use self::phases::Phases;
use self::proof::Proof;
use self::propagators::Propagators;
use self::scores::Scores;
use self::simplify::{Eliminated, Simplified};
use self::team::Mail;
use self::trail::{Reason, Trail};
use self::tuning::Tuning;
use self::watches::{BINARY, Watches};
use super::groups::Groups;
use super::{Backend, Branching, Limits, Verdict};
use crate::propagate::Visitor;
use crate::{Result, Stats};

#[derive(Clone)]
pub struct Native {
    clauses: Clauses,
    watches: Watches,
    groups: Groups,
    propagators: Propagators,
    eliminated: Eliminated,
    /// By variable: whether the caller may ask about it, so that it must not be eliminated.
    is_frozen: Vec<bool>,
    is_refuted: bool,

    trail: Trail,
    /// How much of the trail has been propagated.
    propagated: usize,
    /// The level below which an enumeration does not jump.
    floor: u32,
    assumed: Vec<Lit>,
    core: Vec<Lit>,

    /// The literals of the clause that is false, and those of the clause being made.
    conflict: Vec<Lit>,
    clause: Vec<Lit>,
    analysis: Analysis,

    scores: Scores,
    phases: Phases,
    schedule: Schedule,
    simplified: Simplified,
    tuning: Tuning,
    seed: u64,

    proof: Proof,
    threads: usize,
    /// What other threads are yet to hear, while there are any.
    outbox: Option<Mail>,

    limits: Limits,
    ticks: u64,
    /// The ticks at which to look at the clock.
    next_poll: u64,
    conflicts: u64,
    others_conflicts: u64,
    decisions: u64,
}

/// A mark on a variable that tells its two literals apart.
#[inline]
fn sign_mark(lit: Lit) -> u8 {
    1 << u8::from(lit.is_negative())
}

impl Native {
    pub fn new(variables: usize, branching: &Branching, limits: Limits) -> Native {
        let pinned = match branching {
            Branching::Free => 0..0,
            Branching::InOrder { pinned } => pinned.clone(),
        };
        let mut analysis = Analysis::default();
        analysis.marks = vec![0; variables];
        Native {
            clauses: Clauses::new(),
            watches: Watches::new(variables),
            groups: Groups::default(),
            propagators: Propagators::default(),
            eliminated: Eliminated::default(),
            is_frozen: vec![false; variables],
            is_refuted: false,
            trail: Trail::new(variables),
            propagated: 0,
            floor: 0,
            assumed: Vec::new(),
            core: Vec::new(),
            conflict: Vec::new(),
            clause: Vec::new(),
            analysis,
            scores: Scores::new(variables),
            phases: Phases::new(variables, pinned),
            schedule: Schedule::default(),
            simplified: Simplified::default(),
            tuning: Tuning::default(),
            seed: 0,
            proof: Proof::default(),
            threads: 1,
            outbox: None,
            limits,
            ticks: 0,
            next_poll: 0,
            conflicts: 0,
            others_conflicts: 0,
            decisions: 0,
        }
    }

    /// About how many literals the formula has, without learnt clauses.
    fn size(&self) -> u64 {
        let given = self.clauses.settled as usize + self.groups.all_members().len();
        (given + 2 * self.clauses.given + self.trail.variables()) as u64
    }

    /// Adds a clause on level 0.
    #[inline]
    fn add(&mut self, lits: &[Lit], kind: Kind) {
        if self.normalise(lits) {
            if self.clause.len() < lits.len() {
                self.proof.add(&self.clause);
            }
            if self.clause.len() < 2 {
                self.settle()
            } else {
                self.attach(kind);
            }
        }
    }

    /// Copies the open ones of `lits` to `clause`, each once. False if the clause always holds.
    #[inline]
    fn normalise(&mut self, lits: &[Lit]) -> bool {
        let Native { trail, clause, analysis: Analysis { marks, .. }, .. } = self;
        let mut holds = false;
        clause.clear();
        for &lit in lits {
            let mark = &mut marks[lit.variable()];
            if trail.is_open(lit) && *mark == 0 {
                *mark = sign_mark(lit);
                clause.push(lit);
            } else {
                holds |= trail.is_true(lit) || *mark == sign_mark(!lit);
            }
        }
        clause.iter().for_each(|lit| marks[lit.variable()] = 0);
        !holds
    }

    /// Takes a `clause` of one literal or none, on level 0.
    fn settle(&mut self) {
        match self.clause.first() {
            Some(&fact) => self.trail.assign(fact, Reason::None),
            None => self.is_refuted = true,
        }
    }

    /// Stores `clause`, watching its first two literals, and returns it as a reason for the first.
    #[inline]
    fn attach(&mut self, kind: Kind) -> Reason {
        match self.clause[..] {
            [] | [_] => Reason::None,
            [first, second] => {
                self.clauses.given += usize::from(kind == Kind::Given);
                self.watches.attach(first, second, BINARY);
                Reason::Binary(second)
            }
            [first, second, ..] => {
                let clause = self.clauses.add(&self.clause, kind);
                self.watches.attach(first, second, clause);
                Reason::Clause(clause)
            }
        }
    }

    fn read_model(&self, values: &mut Vec<bool>) {
        values.clear();
        values.extend(self.trail.values.as_chunks().0.iter().map(|&[value, _]| value > 0));
        self.eliminated.extend_model(values);
    }
}

impl Sink for Native {
    fn fresh(&mut self) -> Lit {
        self.trail.add_variable();
        self.watches.heads.extend([0; 2]);
        self.is_frozen.push(false);
        self.analysis.marks.push(0);
        self.scores.add_variable();
        self.phases.saved.push(false);
        Lit::positive(self.trail.variables() - 1)
    }

    fn clause(&mut self, lits: &[Lit]) {
        self.backtrack(0);
        self.restore(lits);
        self.add(lits, Kind::Given);
    }

    fn at_most_one(&mut self, lits: &[Lit]) {
        self.backtrack(0);
        self.restore(lits);
        self.groups.add(lits);
    }

    fn propagator(&mut self, watched: &[Lit], propagator: Box<dyn Propagator>) {
        self.backtrack(0);
        watched.iter().for_each(|&lit| self.freeze(lit));
        self.propagators.add(watched, propagator);
    }
}

impl Backend for Native {
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Verdict> {
        self.assume(assumptions);
        Ok(self.search_on_threads()?.map(|()| {
            let mut values = Vec::new();
            self.read_model(&mut values);
            values
        }))
    }

    fn enumerate(&mut self, options: &[Lit], visit: &mut Visitor) -> Result<Verdict<()>> {
        self.visit_all(options, visit)
    }

    fn core(&self, _: &[Lit]) -> Vec<Lit> {
        self.core.clone()
    }

    fn prefer(&mut self, lits: &[Lit]) {
        // Going back later would save other phases over these.
        self.backtrack(self.base_level());
        self.phases.prefer(lits);
    }

    fn renew(&mut self, limits: Limits) -> bool {
        self.limits = limits;
        true
    }

    fn use_threads(&mut self, threads: usize, seed: u64) {
        (self.threads, self.seed) = (threads, seed);
    }

    fn counters(&self, stats: &mut Stats) {
        stats.conflicts = Some(self.conflicts + self.others_conflicts);
        stats.decisions = Some(self.decisions);
    }
}
