//! Our own solver: conflict-driven clause learning, for formulas that are mostly at-most-ones and
//! for enumeration. It keeps [`Groups`] whole, and costs next to nothing to set up.
//!
//! The search decides a variable and propagates, until a clause is false. It then learns a clause
//! that names the cause of this conflict, and jumps back to where that clause forces a literal.
//!
//! **Blocking clauses inside the search** (after Gebser, Kaufmann and Schaub, 2009). A solution
//! follows from its decisions, so their negations are its blocking clause. That clause forces the
//! last decision the other way, and the search goes on from there. The level of that literal is
//! the *floor*: no backjump or restart goes below it. A conflict on the floor means that every
//! solution under its decisions was seen, so these are blocked in turn, by a shorter clause that
//! subsumes the earlier ones. Thus only blocking clauses that are reasons need be kept, and an
//! enumeration neither slows down nor grows.

mod clauses;
mod order;
mod trail;

use std::ops::Range;

use puzzlesat_encodings::{Lit, Partial, Propagator, Sink};

use self::clauses::{Clauses, Kind};
use self::order::Order;
use self::trail::{Reason, Trail};
use super::groups::Groups;
use super::{Backend, Branching, LOADED_PER_POLL, Limits, Verdict, luby};
use crate::propagate::Visitor;
use crate::{Result, Stats};

/// Restarts come after this many conflicts, times the next of Luby's numbers 1 1 2 1 1 2 4 ...
const RESTART_UNIT: u64 = 100;
/// A restart assigns every variable anew, so the unit grows by one for this many variables.
const VARIABLES_PER_RESTART_CONFLICT: u64 = 1000;
/// This many learnt clauses are kept, and more by this factor times the root of the conflicts since
/// the last solution. While solutions come thick, what is learnt costs more than it prunes.
const LEAST_KEPT: usize = 20;
const KEPT_PER_ROOT: usize = 10;

pub struct Native {
    trail: Trail,
    clauses: Clauses,
    groups: Groups,
    order: Order,
    /// By variable: the value that is tried first, which is the last one unless it is pinned.
    phases: Vec<bool>,
    pinned: Range<usize>,
    /// How much of the trail has been propagated.
    propagated: usize,
    floor: u32,
    is_refuted: bool,
    limits: Limits,
    /// The clause being made, and by literal whether it has been looked at for that.
    clause: Vec<Lit>,
    seen: Vec<bool>,
    /// False literals that conflict analysis has yet to look at.
    causes: Vec<Lit>,
    /// Literals propagated since the last look at the clock.
    unpolled: usize,
    propagators: Vec<Box<dyn Propagator>>,
    core: Vec<Lit>,
    conflicts: u64,
    decisions: u64,
}

impl Native {
    pub fn new(variables: usize, branching: &Branching, limits: Limits) -> Native {
        Native {
            trail: Trail::new(variables),
            clauses: Clauses::new(variables),
            groups: Groups::default(),
            order: Order::new(variables),
            phases: vec![false; variables],
            pinned: match branching {
                Branching::Free => 0..0,
                Branching::InOrder { pinned } => pinned.clone(),
            },
            propagated: 0,
            floor: 0,
            is_refuted: false,
            limits,
            clause: Vec::new(),
            seen: vec![false; 2 * variables],
            causes: Vec::new(),
            unpolled: LOADED_PER_POLL,
            propagators: Vec::new(),
            core: Vec::new(),
            conflicts: 0,
            decisions: 0,
        }
    }

    /// Sets all that follows. On a conflict it returns false, with the false clause in `causes`.
    fn propagate(&mut self) -> bool {
        while let Some(&lit) = self.trail.lits.get(self.propagated) {
            self.propagated += 1;
            self.unpolled += 1;
            for group in self.groups.of(lit) {
                for rival in self.groups.rivals(group, lit) {
                    if self.trail.is_true(!rival) {
                        continue;
                    }
                    if self.trail.is_true(rival) {
                        self.causes.clear();
                        self.causes.extend([!lit, !rival]);
                        return false;
                    }
                    self.trail.assign(!rival, Reason::AtMostOne(lit));
                }
            }
            if let Some(clause) = self.clauses.visit(!lit, &mut self.trail) {
                self.causes.clear();
                self.clauses.lits(clause).iter().for_each(|lits| self.causes.extend(*lits));
                return false;
            }
        }
        true
    }

    #[inline]
    fn backtrack(&mut self, level: u32) {
        let Some(&start) = self.trail.decisions.get(level as usize) else { return };
        for lit in self.trail.lits.drain(start as usize..) {
            self.trail.holds[lit.index()] = 0;
            self.trail.holds[(!lit).index()] = 0;
            self.phases[lit.variable()] = !lit.is_negative();
            self.order.reopen(lit.variable());
        }
        self.trail.decisions.truncate(level as usize);
        self.propagated = start as usize;
    }

    /// Resolves the conflict with the reasons of its latest literals, until one literal of this
    /// level is left: the first unique implication point. Leaves the clause, with that one first.
    fn analyse(&mut self) {
        let Native { trail, clauses, clause, seen, causes, order, .. } = self;
        clause.clear();
        clause.push(Lit::FALSE);
        let (mut unresolved, mut latest) = (0, trail.lits.iter().rev());
        loop {
            for mut cause in causes.drain(..) {
                // One true literal rules out many literals, so naming it makes the clause far shorter.
                if let Reason::AtMostOne(rival) = trail.reason(cause) {
                    order.bump(cause.variable());
                    cause = !rival;
                }
                let level = trail.level_of(cause);
                if level > 0 && !std::mem::replace(&mut seen[cause.index()], true) {
                    order.bump(cause.variable());
                    if level == trail.level() { unresolved += 1 } else { clause.push(cause) }
                }
            }
            let Some(&lit) = latest.find(|&&lit| seen[(!lit).index()]) else { break };
            seen[(!lit).index()] = false;
            (clause[0], unresolved) = (!lit, unresolved - 1);
            match trail.reason(lit) {
                Reason::Clause(number) if unresolved > 0 => {
                    let [watched, others] = clauses.lits(number);
                    causes.push(watched[usize::from(watched[0] == lit)]);
                    causes.extend(others);
                }
                Reason::AtMostOne(rival) if unresolved > 0 => causes.push(!rival),
                _ => break,
            }
        }
        // A literal adds nothing if the others of the clause force it.
        let is_covered = |lit: Lit| match trail.reason(lit) {
            Reason::AtMostOne(rival) if seen[(!rival).index()] => true,
            _ => seen[lit.index()] || trail.level_of(lit) == 0,
        };
        causes.extend(&clause[1..]);
        clause.truncate(1);
        clause.extend(causes.iter().filter(|&&cause| match trail.reason(cause) {
            Reason::None => true,
            Reason::AtMostOne(rival) => !is_covered(!rival),
            Reason::Clause(number) => {
                let mut lits = clauses.lits(number).into_iter().flatten();
                lits.any(|&lit| lit != !cause && !is_covered(lit))
            }
        }));
        causes.drain(..).for_each(|cause| seen[cause.index()] = false);
        order.end_conflict();
    }

    /// Learns from a conflict above the floor, and jumps back.
    fn learn(&mut self) {
        self.analyse();
        let Native { trail, clause, seen, .. } = self;
        // There are fewer levels than literals, so `seen` can count them too.
        let (mut glue, mut highest) = (0, 0);
        for at in 1..clause.len() {
            let level = trail.level_of(clause[at]);
            glue += u32::from(!std::mem::replace(&mut seen[level as usize], true));
            if level > highest {
                highest = level;
                clause.swap(1, at);
            }
        }
        clause.iter().for_each(|&lit| seen[trail.level_of(lit) as usize] = false);
        self.limits.spend(self.clause.len());
        self.backtrack(highest.max(self.floor));
        let reason = self.clauses.add(&self.clause, Kind::Learnt { glue });
        self.trail.assign(self.clause[0], reason);
    }

    /// Rules out the present decisions, and takes the last of them the other way.
    fn block(&mut self) {
        self.clause.clear();
        self.clause.extend(self.trail.decided().rev().map(|decision| !decision));
        let Some(&flipped) = self.clause.first() else { return self.is_refuted = true };
        self.floor = self.trail.level() - 1;
        self.backtrack(self.floor);
        let reason = self.clauses.add(&self.clause, Kind::Blocking);
        self.trail.assign(flipped, reason);
    }

    /// Asks the propagators until one has something to say. Returns false as `propagate` does.
    fn consult(&mut self, assumed: &mut usize) -> bool {
        for at in 0..self.propagators.len() {
            let (propagator, mut implied) = (&mut self.propagators[at], Vec::new());
            let values = Partial::new(&self.trail.holds);
            self.unpolled += 256;
            if self.trail.lits.len() == self.phases.len() {
                propagator.check(values, &mut implied);
            } else {
                propagator.propagate(values, &mut implied);
            }
            let conflict = implied.iter().position(|&lit| values.is_false(lit));
            let open = implied.iter().position(|&lit| !values.is_true(lit));
            let Some(position) = conflict.or(open) else { continue };
            let mut clause = Vec::new();
            propagator.explain(values, position, &mut clause);
            clause.iter_mut().for_each(|lit| *lit = !*lit);
            clause.extend(conflict.map(|_| implied[position]));
            clause.retain(|lit| !lit.is_constant());
            clause.sort_by_key(|&lit| (std::cmp::Reverse(self.trail.level_of(lit)), lit));
            clause.dedup();
            let level = clause.first().map_or(0, |&lit| self.trail.level_of(lit));
            self.backtrack(level.max(self.floor));
            *assumed = 0;
            if conflict.is_some() {
                self.causes = clause;
                return false;
            }
            clause.insert(0, implied[position]);
            let reason = self.clauses.add(&clause, Kind::Learnt { glue: clause.len() as u32 });
            self.trail.assign(clause[0], reason);
            break;
        }
        true
    }

    /// Finds the assumptions that made the assumption `failed` false.
    fn find_core(&mut self, failed: Lit) {
        let Native { trail, clauses, core, .. } = self;
        let mut is_needed = vec![false; trail.origins.len()];
        is_needed[failed.variable()] = true;
        core.push(failed);
        for &lit in trail.lits.iter().rev().take_while(|&&lit| trail.level_of(lit) > 0) {
            match trail.reason(lit) {
                _ if !is_needed[lit.variable()] => {}
                Reason::None => core.push(lit),
                Reason::AtMostOne(rival) => is_needed[rival.variable()] = true,
                Reason::Clause(number) => {
                    let lits = clauses.lits(number).into_iter().flatten();
                    lits.for_each(|lit| is_needed[lit.variable()] = true);
                }
            }
        }
    }

    /// Goes on from where the trail stands, until every variable has a value.
    fn search(&mut self, assumptions: &[Lit]) -> Verdict<()> {
        match self.groups.file(self.phases.len(), &self.limits.stop) {
            Ok(true) => self.propagated = 0,
            Ok(false) => {}
            Err(_) => return Verdict::GaveUp,
        }
        let unit = RESTART_UNIT + self.phases.len() as u64 / VARIABLES_PER_RESTART_CONFLICT;
        let (mut conflicts, mut restarts, mut next_restart) = (0u64, 1, unit);
        // The assumptions before this one hold.
        let mut assumed = 0;
        while !self.is_refuted {
            if self.unpolled >= LOADED_PER_POLL {
                self.unpolled = 0;
                if self.limits.stop.is_due() {
                    return Verdict::GaveUp;
                }
            }
            if !self.propagate() || !self.consult(&mut assumed) {
                (self.conflicts, conflicts, assumed) = (self.conflicts + 1, conflicts + 1, 0);
                if self.trail.level() == self.floor {
                    self.block()
                } else {
                    self.learn()
                }
                continue;
            }
            if self.propagated < self.trail.lits.len() {
                continue;
            }
            if self.limits.is_spent() {
                return Verdict::GaveUp;
            }
            if conflicts >= next_restart {
                restarts += 1;
                (next_restart, assumed) = (conflicts + unit * luby(restarts), 0);
                self.backtrack(self.floor);
            }
            let kept =
                LEAST_KEPT + KEPT_PER_ROOT * conflicts.isqrt() as usize + self.clauses.given / 8;
            if self.clauses.recent > kept {
                self.clauses.forget(kept, &mut self.trail);
            }
            assumed +=
                assumptions[assumed..].iter().take_while(|&&lit| self.trail.is_true(lit)).count();
            let decision = match assumptions.get(assumed) {
                Some(&lit) if self.trail.is_true(!lit) => {
                    self.find_core(lit);
                    return Verdict::Unsatisfiable;
                }
                Some(&lit) => lit,
                None => match self.order.next(&self.trail) {
                    Some(variable) => Lit::positive(variable)
                        .negated_if(!self.phases[variable] || self.pinned.contains(&variable)),
                    None => return Verdict::Satisfiable(()),
                },
            };
            self.decisions += 1;
            self.trail.decide(decision);
        }
        Verdict::Unsatisfiable
    }
}

impl Sink for Native {
    fn fresh(&mut self) -> Lit {
        self.trail.holds.extend([0; 2]);
        self.trail.origins.push((0, Reason::None));
        self.clauses.chains.extend([0; 2]);
        self.order.add_variable();
        self.seen.extend([false; 2]);
        self.phases.push(false);
        Lit::positive(self.phases.len() - 1)
    }

    fn clause(&mut self, lits: &[Lit]) {
        self.backtrack(0);
        let Native { trail, clause, seen, .. } = self;
        let mut is_new = |lit: Lit| !std::mem::replace(&mut seen[lit.index()], true);
        clause.clear();
        clause.extend(lits.iter().filter(|&&lit| !trail.is_true(!lit) && is_new(lit)));
        let is_satisfied = clause.iter().any(|&lit| trail.is_true(lit) || seen[(!lit).index()]);
        clause.iter().for_each(|lit| seen[lit.index()] = false);
        match clause[..] {
            _ if is_satisfied => {}
            [] => self.is_refuted = true,
            [fact] => trail.assign(fact, Reason::None),
            _ => drop(self.clauses.add(clause, Kind::Given)),
        }
    }

    fn at_most_one(&mut self, lits: &[Lit]) {
        self.groups.add(lits);
    }

    fn propagator(&mut self, _: &[Lit], propagator: Box<dyn Propagator>) {
        self.propagators.push(propagator);
    }
}

impl Backend for Native {
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Verdict> {
        self.backtrack(0);
        self.core.clear();
        Ok(self.search(assumptions).map(|()| self.trail.values().collect()))
    }

    fn enumerate(&mut self, options: &[Lit], visit: &mut Visitor) -> Result<Verdict<()>> {
        self.backtrack(0);
        let mut is_shown = vec![false; self.phases.len()];
        options.iter().for_each(|option| is_shown[option.variable()] = true);
        let mut values = Vec::new();
        loop {
            match self.search(&[]) {
                Verdict::Satisfiable(()) => values.clear(),
                verdict => return Ok(verdict),
            }
            values.extend(self.trail.values());
            if visit(&values)?.is_break() {
                return Ok(Verdict::Satisfiable(()));
            }
            self.unpolled += values.len();
            // With an auxiliary variable decided the other way, the same solution would come
            // again. So it is reached once more, by deciding its options alone.
            let auxiliary = self.trail.decided().position(|lit| !is_shown[lit.variable()]);
            if let Some(level) = auxiliary {
                self.backtrack(level as u32);
                for &option in options {
                    if option.holds(&values) && self.trail.is_open(option) {
                        self.trail.decide(option);
                        self.propagate();
                    }
                }
            }
            self.block();
        }
    }

    fn core(&self, _: &[Lit]) -> Vec<Lit> {
        self.core.clone()
    }

    fn prefer(&mut self, lits: &[Lit]) {
        self.backtrack(0);
        lits.iter().for_each(|lit| self.phases[lit.variable()] = !lit.is_negative());
    }

    fn renew(&mut self, limits: Limits) -> bool {
        self.limits = limits;
        true
    }

    fn counters(&self, stats: &mut Stats) {
        stats.conflicts = Some(self.conflicts);
        stats.decisions = Some(self.decisions);
    }
}
