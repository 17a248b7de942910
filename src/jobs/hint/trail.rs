//! Unit propagation at a player's pace.
//!
//! The trail holds the facts that the player knows, and all that follows from them for the model's
//! inner variables. A further fact that follows is not taken but left *pending*, for a hint to tell.
//! Only what an entry plainly excludes is taken at once, as a player rubs out pencil marks.
//!
//! A *supposition* is propagated in rounds, each of which goes one fact further. So the first
//! conflict has a short reason, which a solver's would not have.

use std::collections::VecDeque;

use puzzlesat_encodings::{Lit, Partial};

use super::rules::{Filed, Lowered, Rules};
use crate::puzzle::facts::FactKind;
use crate::puzzle::{Error, Result};

/// Why a literal holds, or why there is a conflict.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    /// The player knows it, or supposes it.
    Taken,
    Clause(usize),
    /// These two are in a group that allows one.
    Rivals(usize, [Lit; 2]),
}

/// What stands behind a cause, back to facts.
#[derive(Default)]
pub(super) struct Reason {
    /// The nearest first, and none of the background.
    pub rules: Vec<usize>,
    /// The true literals of the facts that it rests on.
    pub facts: Vec<Lit>,
    /// Whether it also rests on what a supposed entry plainly excludes.
    pub is_crossed: bool,
}

pub(super) struct Pending {
    pub lit: Lit,
    pub cause: Cause,
    /// Those of its [`Reason`], once they are worked out.
    pub rules: Option<Vec<usize>>,
}

pub(super) struct Trail {
    pub rules: Rules,
    lowered: Lowered,
    /// By literal: the clauses and the groups that have it.
    clauses_of: Vec<Vec<usize>>,
    groups_of: Vec<Vec<usize>>,
    /// By literal, as [`Partial`] has them.
    values: Vec<i8>,
    /// By variable.
    causes: Vec<Cause>,
    /// By variable: 0 unless it follows from a supposition, and then the round in which it counts.
    rounds: Vec<usize>,
    round: usize,
    pub lits: Vec<Lit>,
    /// The literals whose consequences are drawn in this round, and in the next.
    now: VecDeque<Lit>,
    later: Vec<Lit>,
    pub pending: Vec<Pending>,
}

/// An error is a conflict.
type Flow = Result<(), Cause>;

impl Trail {
    pub fn new((rules, lowered): (Rules, Lowered)) -> Result<Trail> {
        let variables = lowered.variables;
        let index = |all: &[Filed]| {
            let mut of = vec![Vec::new(); 2 * variables];
            for (at, filed) in all.iter().enumerate() {
                filed.lits.iter().for_each(|lit| of[lit.index()].push(at));
            }
            of
        };
        let mut trail = Trail {
            clauses_of: index(&lowered.clauses),
            groups_of: index(&lowered.groups),
            values: vec![0; 2 * variables],
            causes: vec![Cause::Taken; variables],
            rounds: vec![0; variables],
            round: 0,
            lits: Vec::new(),
            now: VecDeque::new(),
            later: Vec::new(),
            pending: Vec::new(),
            rules,
            lowered,
        };
        (0..trail.lowered.clauses.len()).try_for_each(|at| trail.visit(at)).map_err(unsound)?;
        Ok(trail)
    }

    pub fn is_open(&self, lit: Lit) -> bool {
        self.values[lit.index()] == 0
    }

    pub fn round_of(&self, lit: Lit) -> usize {
        self.rounds[lit.variable()]
    }

    /// Takes in what the player now knows.
    pub fn learn(&mut self, lits: impl IntoIterator<Item = Lit>) -> Result<()> {
        lits.into_iter().try_for_each(|lit| self.imply(lit, Cause::Taken)).map_err(unsound)?;
        self.settle().map_err(unsound)?;
        let values = &self.values;
        self.pending.retain(|pending| values[pending.lit.index()] == 0);
        Ok(())
    }

    /// Supposes a literal for up to `rounds` rounds, and lets `look` see where that leads, with the
    /// conflict if there is one.
    pub fn suppose<T>(
        &mut self,
        lit: Lit,
        rounds: usize,
        look: impl FnOnce(&Trail, Option<Cause>) -> T,
    ) -> T {
        let (known, clauses) = (self.lits.len(), self.lowered.clauses.len());
        self.round = 1;
        let mut flow = self.imply(lit, Cause::Taken).and_then(|()| self.settle());
        while flow.is_ok() && self.round < rounds && !self.later.is_empty() {
            self.round += 1;
            self.now.extend(self.later.drain(..));
            flow = self.settle();
        }
        let seen = look(self, flow.err());
        for lit in self.lits.drain(known..) {
            (self.values[lit.index()], self.values[(!lit).index()]) = (0, 0);
            self.rounds[lit.variable()] = 0;
        }
        self.lowered.clauses.truncate(clauses);
        self.now.clear();
        self.later.clear();
        self.round = 0;
        seen
    }

    pub fn filed(&self, cause: Cause) -> Option<&Filed> {
        match cause {
            Cause::Taken => None,
            Cause::Clause(at) => Some(&self.lowered.clauses[at]),
            Cause::Rivals(at, _) => Some(&self.lowered.groups[at]),
        }
    }

    /// Whether a fact goes without saying. Under a supposition, a crossed-out square does not.
    fn is_obvious(&self, lit: Lit, cause: Cause) -> bool {
        let is_rubbed_out = match self.rules.removed_kind(lit) {
            Some(FactKind::Value) => true,
            Some(FactKind::Figure) => self.round == 0,
            _ => false,
        };
        is_rubbed_out && self.filed(cause).is_some_and(|filed| filed.only_counts)
    }

    fn imply(&mut self, lit: Lit, cause: Cause) -> Flow {
        match self.values[lit.index()] {
            0 => {}
            1 => return Ok(()),
            _ => return Err(cause),
        }
        let is_told = !matches!(cause, Cause::Taken)
            && self.rules.fact(lit).is_some()
            && !self.is_obvious(lit, cause);
        if is_told && self.round == 0 {
            self.pending.push(Pending { lit, cause, rules: None });
            return Ok(());
        }
        (self.values[lit.index()], self.values[(!lit).index()]) = (1, -1);
        self.causes[lit.variable()] = cause;
        self.rounds[lit.variable()] = self.round + usize::from(is_told);
        self.lits.push(lit);
        if is_told {
            self.later.push(lit)
        } else {
            self.now.push_back(lit)
        }
        Ok(())
    }

    fn visit(&mut self, clause: usize) -> Flow {
        let lits = self.lowered.clauses[clause].lits.iter();
        let mut left = lits.filter(|lit| self.values[lit.index()] >= 0);
        match (left.next(), left.next()) {
            (None, _) => Err(Cause::Clause(clause)),
            (Some(&last), None) => self.imply(last, Cause::Clause(clause)),
            _ => Ok(()),
        }
    }

    /// Draws the consequences of this round.
    fn settle(&mut self) -> Flow {
        loop {
            while let Some(lit) = self.now.pop_front() {
                for at in 0..self.groups_of[lit.index()].len() {
                    let group = self.groups_of[lit.index()][at];
                    for member in 0..self.lowered.groups[group].lits.len() {
                        let rival = self.lowered.groups[group].lits[member];
                        if rival != lit {
                            self.imply(!rival, Cause::Rivals(group, [lit, rival]))?;
                        }
                    }
                }
                for at in 0..self.clauses_of[(!lit).index()].len() {
                    self.visit(self.clauses_of[(!lit).index()][at])?;
                }
            }
            (0..self.lowered.propagators.len()).try_for_each(|at| self.consult(at))?;
            if self.now.is_empty() {
                return Ok(());
            }
        }
    }

    /// Files what a propagator implies as clauses, and visits them.
    fn consult(&mut self, propagator: usize) -> Flow {
        let (first, values) = (self.lowered.clauses.len(), Partial::new(&self.values));
        let (rule, propagator) = &mut self.lowered.propagators[propagator];
        let mut implied = Vec::new();
        propagator.propagate(values, &mut implied);
        let conflict = implied.iter().position(|&lit| values.is_false(lit));
        for (position, &lit) in implied.iter().enumerate() {
            if conflict.map_or(self.pending.iter().any(|old| old.lit == lit), |at| at != position) {
                continue;
            }
            let mut reason = Vec::new();
            propagator.explain(values, position, &mut reason);
            let lits = reason.into_iter().map(|lit| !lit).chain([lit]);
            let lits = lits.filter(|lit| !lit.is_constant()).collect();
            self.lowered.clauses.push(Filed { lits, rule: *rule, only_counts: false });
        }
        (first..self.lowered.clauses.len()).try_for_each(|clause| self.visit(clause))
    }

    /// The cause of a literal on the trail.
    pub fn cause_of(&self, lit: Lit) -> Cause {
        self.causes[lit.variable()]
    }

    /// Traces the cause of `effect`, or of a conflict, back through inner variables. Those that were
    /// known before any supposition are only followed until `enough` rules are found.
    pub fn reason(&self, cause: Cause, effect: Option<Lit>, enough: usize) -> Reason {
        let (mut reason, mut waiting) = (Reason::default(), VecDeque::from([(cause, false)]));
        let mut seen: std::collections::HashSet<usize> =
            effect.iter().map(|lit| lit.variable()).collect();
        while let Some((cause, is_obvious)) = waiting.pop_front() {
            let Some(filed) = self.filed(cause) else { continue };
            if !self.rules.stated[filed.rule].is_background && !reason.rules.contains(&filed.rule) {
                if is_obvious { reason.is_crossed = true } else { reason.rules.push(filed.rule) }
            }
            let lits = if let Cause::Rivals(_, pair) = &cause { &pair[..] } else { &filed.lits };
            for &lit in lits.iter().filter(|lit| seen.insert(lit.variable())) {
                let lit = lit.negated_if(self.values[lit.index()] < 0);
                let (own, is_supposed) = (self.cause_of(lit), self.round_of(lit) > 0);
                match self.rules.fact(lit) {
                    Some(_) if is_supposed && self.is_obvious(lit, own) => {
                        waiting.push_back((own, true));
                    }
                    Some(_) => reason.facts.push(lit),
                    None if is_supposed || reason.rules.len() < enough => {
                        waiting.push_back((own, is_obvious));
                    }
                    None => {}
                }
            }
        }
        reason
    }
}

fn unsound(_: Cause) -> Error {
    Error::Fault("what is known of the solution breaks a rule of the model".to_owned())
}
