//! Deductions from a model alone, in the order in which a player looks:
//!
//! 1. what a rule says at once;
//! 2. a supposition that one rule refutes;
//! 3. a supposition that leads, step by step, to a broken rule.
//!
//! What is left is for [`cores`](super::cores).

use puzzlesat_encodings::Lit;
use puzzlesat_solver::run::Stop;

use super::cores::Live;
use super::rules::{Rules, distinct};
use super::trail::{Cause, Reason, Trail};
use super::words::{self, TOLD_RULES};
use crate::puzzle::Result;
use crate::puzzle::facts::{FactKind, Facts};
use crate::puzzle::hint::{Candidate, Grade, Hint, Pencilled, Tenths};

/// The rating of what follows at once from a count.
const COUNTING: Tenths = 12;
/// What it adds that one must suppose something, or heed another kind of rule.
const SECOND_LOOK: Tenths = 5;
const LONGEST_CHAIN: Tenths = 95;
/// A chain of up to so many steps is told once for all the suppositions that it refutes.
const SHARED_STEPS: usize = 2;

/// The ratings of deductions from a model.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// What follows at once from a rule that does more than count.
    at_once: Tenths,
    /// A chain of one step, and what each further step adds.
    chain: Tenths,
    per_step: Tenths,
}

impl Scale {
    /// Where chains are all that a player has.
    pub const ALONE: Scale = Scale { at_once: 15, chain: 26, per_step: 3 };
    /// Beside named techniques, which are easier to see.
    pub const WITH_TECHNIQUES: Scale = Scale { at_once: 23, chain: 40, per_step: 5 };

    fn of_chain(self, steps: usize) -> Tenths {
        let further = Tenths::try_from(steps.saturating_sub(1)).unwrap_or(Tenths::MAX);
        self.chain.saturating_add(further.saturating_mul(self.per_step)).min(LONGEST_CHAIN)
    }

    /// The rounds that it takes to find all chains up to a rating.
    fn rounds(self, ceiling: Tenths) -> usize {
        match ceiling {
            LONGEST_CHAIN.. => usize::MAX,
            _ => 2 + usize::from(ceiling.saturating_sub(self.chain) / self.per_step),
        }
    }
}

pub(super) struct Reasoner {
    pub trail: Trail,
    /// For each variable of a fact, the literal that holds in a solution.
    pub truths: Vec<Lit>,
    pub live: Option<Live>,
    scale: Scale,
    /// How much of the trail has been reported.
    reported: usize,
    /// Where among the `truths` the last chain was found. The next is likely to be near.
    cursor: usize,
}

/// What follows from the facts before it.
pub(super) struct Step {
    /// None where a cell has one value left, and several for all that an entry crosses out.
    pub rules: Vec<usize>,
    pub lits: Vec<Lit>,
}

/// How a supposition fails.
pub(super) struct Refutation {
    pub supposed: Lit,
    pub steps: Vec<Step>,
    pub conflict: Reason,
    /// Whether it takes nothing but the rule that breaks.
    pub is_by_one_rule: bool,
    pub rating: Tenths,
}

impl Reasoner {
    pub fn new(facts: Facts, holds: impl Fn(Candidate) -> bool, scale: Scale) -> Result<Self> {
        let trail = Trail::new(Rules::new(facts))?;
        let facts = trail.rules.facts.iter();
        let truths = distinct(facts.map(|fact| fact.lit.negated_if(!holds(fact.candidate))));
        Ok(Reasoner { trail, truths, live: None, scale, reported: 0, cursor: 0 })
    }

    /// Notes these facts, and returns all that have become known since the last call.
    pub fn apply(&mut self, places: &[Candidate], removes: &[Candidate]) -> Result<Pencilled> {
        let all = places.iter().map(|&at| (at, true)).chain(removes.iter().map(|&at| (at, false)));
        let lit = |(at, holds): (_, bool)| Some(self.trail.rules.find(at)?.lit.negated_if(!holds));
        let lits: Vec<Lit> = all.filter_map(lit).collect();
        self.trail.learn(lits)?;
        let new = &self.trail.lits[std::mem::replace(&mut self.reported, self.trail.lits.len())..];
        let those = |holds: bool| {
            let facts =
                new.iter().flat_map(|lit| self.trail.rules.facts_of(lit.negated_if(!holds)));
            facts.map(|fact| fact.candidate).collect()
        };
        Ok(Pencilled { places: those(true), removes: those(false), is_on_board: true })
    }

    /// The easiest deduction up to a rating. Any that is rated up to `enough` is as good.
    pub fn easiest(
        &mut self,
        ceiling: Tenths,
        enough: Tenths,
        stop: &Stop,
    ) -> Result<Option<Hint>> {
        if let Some(hint) = self.at_once(ceiling) {
            return Ok(Some(hint));
        } else if ceiling < self.scale.at_once + SECOND_LOOK {
            return Ok(None);
        }
        let (mut best, mut ceiling) = (None::<(usize, Refutation)>, ceiling);
        // Of two that are as easy, the one that fills something in helps more.
        let cost = |found: &Refutation, rules: &Rules| {
            (found.rating, rules.removed_kind(!found.supposed).is_some())
        };
        for at in (self.cursor..self.truths.len()).chain(0..self.cursor) {
            stop.check()?;
            let Some(found) = self.refuted(!self.truths[at], ceiling) else { continue };
            let rules = &self.trail.rules;
            if best.as_ref().is_none_or(|best| cost(&found, rules) < cost(&best.1, rules)) {
                ceiling = found.rating;
                best = Some((at, found));
            }
            if ceiling <= enough {
                break;
            }
        }
        let Some((at, best)) = best else { return Ok(None) };
        self.cursor = at;
        if let Some(hint) = self.widened(&best) {
            return Ok(Some(hint));
        }
        let alike = if enough == 0 { self.refuted_alike(&best) } else { Vec::new() };
        Ok(Some(words::refutation(&self.trail, &best, &alike)))
    }

    /// All that follows at once from the easiest rule that says anything.
    fn at_once(&mut self, ceiling: Tenths) -> Option<Hint> {
        for at in 0..self.trail.pending.len() {
            let pending = &self.trail.pending[at];
            if pending.rules.is_none() {
                let reason = self.trail.reason(pending.cause, Some(pending.lit), TOLD_RULES);
                self.trail.pending[at].rules = Some(reason.rules);
            }
        }
        let (trail, rules) = (&self.trail, &self.trail.rules);
        let rated = trail.pending.iter().map(|pending| {
            let rating = self.rating(pending.cause, pending.rules.as_deref().unwrap_or_default());
            ((rating, rules.removed_kind(pending.lit).is_some()), pending)
        });
        let ((rating, _), first) =
            rated.min_by_key(|rated| rated.0).filter(|at| at.0.0 <= ceiling)?;
        let used = first.rules.as_deref().unwrap_or_default();
        let alike = trail.pending.iter().filter(|other| match used {
            [] => other.lit == first.lit,
            _ => other.rules == first.rules,
        });
        let (mut lits, mut grounds) = (Vec::new(), Vec::new());
        for pending in alike {
            lits.push(pending.lit);
            if used.iter().any(|&rule| rules.stated[rule].is_everywhere) {
                grounds.extend(trail.reason(pending.cause, Some(pending.lit), 1).facts);
            }
        }
        Some(Hint { rating, ..words::consequence(trail, used, &lits, &grounds) })
    }

    fn rating(&self, cause: Cause, used: &[usize]) -> Tenths {
        let name = |&rule: &usize| self.trail.rules.stated[rule].tag.rule().name();
        match used {
            [_] if self.trail.filed(cause).is_some_and(|filed| filed.only_counts) => COUNTING,
            [] | [_] => self.scale.at_once,
            _ => {
                let kinds = distinct(used.iter().take(TOLD_RULES).map(name)).len() as Tenths;
                (self.scale.at_once + SECOND_LOOK * (kinds - 1)).min(Grade::Medium.ceiling())
            }
        }
    }

    /// How a supposition fails, if that is rated up to `ceiling`.
    fn refuted(&mut self, supposed: Lit, ceiling: Tenths) -> Option<Refutation> {
        let (scale, rounds) = (self.scale, self.scale.rounds(ceiling));
        let by_one_rule = self.scale.at_once + SECOND_LOOK;
        let look = |trail: &Trail, conflict: Option<Cause>| {
            let conflict = trail.reason(conflict?, None, 1);
            let (steps, is_plain) = steps_to(trail, &conflict, supposed);
            let is_by_one_rule = match conflict.rules[..] {
                [rule] if is_plain => {
                    let is_own = |step: &Step| step.rules.iter().all(|&own| own == rule);
                    let is_local = !trail.rules.stated[rule].is_everywhere;
                    steps.is_empty() || is_local && steps.iter().all(is_own)
                }
                _ => false,
            };
            let rating = if is_by_one_rule { by_one_rule } else { scale.of_chain(steps.len()) };
            Some(Refutation { supposed, steps, conflict, is_by_one_rule, rating })
        };
        let found =
            self.trail.is_open(supposed).then(|| self.trail.suppose(supposed, rounds, look));
        found.flatten().filter(|found| found.rating <= ceiling)
    }

    /// All that one rule refutes by itself, if that is more than this.
    fn widened(&mut self, found: &Refutation) -> Option<Hint> {
        let &rule = found.conflict.rules.first().filter(|_| found.is_by_one_rule)?;
        let stated = &self.trail.rules.stated[rule];
        let is_near = |lit: &&Lit| stated.scope.binary_search(&lit.variable()).is_ok();
        let near = self.truths.iter().filter(is_near).filter(|_| !stated.is_everywhere);
        let mut lits: Vec<Lit> = near.copied().collect();
        lits.retain(|&lit| {
            let other = self.refuted(!lit, found.rating);
            other.is_some_and(|other| other.is_by_one_rule && other.conflict.rules == [rule])
        });
        let hint = || words::consequence(&self.trail, &[rule], &lits, &[]);
        (lits.len() > 1).then(|| Hint { rating: found.rating, ..hint() })
    }

    /// The other suppositions that lead by the same facts to the same broken rule.
    fn refuted_alike(&mut self, found: &Refutation) -> Vec<Lit> {
        let way = |own: &Refutation| {
            let lits = distinct(own.steps.iter().flat_map(|step| step.lits.clone()));
            (lits, own.conflict.rules.first().copied())
        };
        if !(1..=SHARED_STEPS).contains(&found.steps.len()) {
            return Vec::new();
        }
        let mut others: Vec<Lit> = self.truths.iter().map(|&lit| !lit).collect();
        others.retain(|&lit| {
            let kind = |lit: Lit| self.trail.rules.removed_kind(lit);
            (lit != found.supposed && kind(lit) == kind(found.supposed))
                && self.refuted(lit, found.rating).is_some_and(|other| way(&other) == way(found))
        });
        others
    }

    /// These literals without those that only remove a value, unless all do.
    pub fn worth_telling(&self, mut lits: Vec<Lit>) -> Vec<Lit> {
        let is_value = |&lit: &Lit| self.trail.rules.removed_kind(lit) == Some(FactKind::Value);
        if !lits.iter().all(is_value) {
            lits.retain(|lit| !is_value(lit));
        }
        lits
    }
}

/// A fact that follows from a supposition.
struct Link {
    lit: Lit,
    round: usize,
    rule: Option<usize>,
    is_crossed_out: bool,
}

/// The steps from a supposition to its conflict, and whether each takes one rule and no more.
fn steps_to(trail: &Trail, conflict: &Reason, supposed: Lit) -> (Vec<Step>, bool) {
    let (mut waiting, mut links) = (conflict.facts.clone(), Vec::<Link>::new());
    let mut is_plain = !conflict.is_crossed;
    while let Some(lit) = waiting.pop() {
        let (round, cause) = (trail.round_of(lit), trail.cause_of(lit));
        if lit != supposed && round > 0 && links.iter().all(|link| link.lit != lit) {
            let reason = trail.reason(cause, Some(lit), 1);
            is_plain &= !reason.is_crossed && reason.rules.len() <= 1;
            let is_crossed_out = trail.rules.removed_kind(lit) == Some(FactKind::Figure)
                && matches!(reason.facts[..], [_]);
            links.push(Link { lit, round, rule: reason.rules.first().copied(), is_crossed_out });
            waiting.extend(reason.facts);
        }
    }
    // A fact may rest on another of its own round, so the trail gives the order.
    links.sort_by_cached_key(|link| trail.lits.iter().rposition(|&other| other == link.lit));
    let steps = links.chunk_by(|a, b| {
        a.round == b.round && (a.rule == b.rule || a.is_crossed_out && b.is_crossed_out)
    });
    let step = |links: &[Link]| Step {
        rules: distinct(links.iter().filter_map(|link| link.rule)),
        lits: links.iter().map(|link| link.lit).collect(),
    };
    (steps.map(step).collect(), is_plain)
}
