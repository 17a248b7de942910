//! Posts to the flat model, each constraint as the simplest kind that can say it.

use std::sync::Arc;

use super::{Flattener, Halt};
use crate::{Comparison, Constraint, Global, Instance, Int, Linear, Lit, Lits};

impl Flattener {
    /// Demands at least one of `lits`.
    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) -> Result<(), Halt> {
        let mut clause: Lits = self.guard.iter().map(|&lit| !lit).chain(lits).collect();
        if self.repeats(&clause) {
            clause.sort_unstable();
            clause.dedup();
        }
        self.spend(clause.len())?;
        self.flat.clause(self.tag, clause);
        Ok(())
    }

    /// Allows at most one of `lits`.
    pub fn at_most_one(&mut self, lits: Vec<Lit>) -> Result<(), Halt> {
        if !self.guard.is_empty() || self.repeats(&lits) {
            return self.require(Linear::sum(lits).at_most(1));
        }
        self.spend(lits.len())?;
        self.flat.at_most_one(self.tag, lits);
        Ok(())
    }

    /// Demands exactly one of `lits`.
    pub fn exactly_one(&mut self, lits: Vec<Lit>) -> Result<(), Halt> {
        if !self.guard.is_empty() || self.repeats(&lits) {
            return self.require(Linear::sum(lits).equals(1));
        } else if self.are_undecided(&lits) {
            return self.decide(lits);
        }
        self.spend(lits.len())?;
        self.flat.exactly_one(self.tag, lits);
        Ok(())
    }

    /// Demands a comparison.
    pub fn require(&mut self, comparison: Comparison) -> Result<(), Halt> {
        let comparison = comparison.only_if(self.guard.iter().copied());
        if comparison.guard.contains(&Lit::FALSE) {
            return Ok(());
        }
        self.spend(comparison.terms.len())?;
        if self.flat.is_final(&comparison) {
            self.flat.post(self.tag, Constraint::Linear(Box::new(comparison)));
            return Ok(());
        }
        let (comparison, top) = self.flat.simplified(comparison);
        if comparison.allowed.all(0, top) {
            return Ok(());
        } else if comparison.allowed.some(0, top) {
            self.prepare(&comparison)?;
        }
        let before = self.flat.constraints().len();
        match self.flat.as_exactly_one(&comparison) {
            Some(lits) if self.are_undecided(&lits) => return self.decide(lits),
            _ => self.flat.post_basic(self.tag, comparison, top),
        }
        self.spend(5 * (self.flat.constraints().len() - before))
    }

    /// The literal that is true just where the sum of a comparison meets it.
    pub fn holds(&mut self, comparison: Comparison) -> Result<Lit, Halt> {
        let (comparison, top) = self.flat.simplified(comparison);
        let allowed = comparison.allowed;
        if allowed.all(0, top) || !allowed.some(0, top) {
            return Ok(Lit::constant(allowed.all(0, top)));
        }
        if let Some(&known) = self.reified.get(&comparison) {
            return Ok(known);
        }
        if let [int] = comparison.terms[..] {
            // A bound at either end is also a single value, and either view may have its literal.
            let in_view = |out: &Flattener| match (allowed.least, allowed.most) {
                (least, most) if least == most && out.flat.has_values(int) => {
                    out.flat.value_lit(int, least)
                }
                (0, most) => out.flat.order_lit(int, most),
                (least, most) if most == top => out.flat.order_lit(-int, -least),
                _ => None,
            };
            if in_view(self).is_none() {
                self.prepare(&comparison)?;
            }
            if let Some(lit) = in_view(self) {
                return Ok(lit.negated_if(allowed.is_negated));
            }
        }
        let lit = self.lit();
        self.reified.insert(comparison.clone(), lit);
        self.defining(|out| {
            out.require(comparison.clone().only_if([lit]))?;
            out.require((!comparison).only_if([!lit])).map(|()| lit)
        })
    }

    /// The literal that is true just where all of these are.
    pub fn all(&mut self, lits: impl IntoIterator<Item = Lit>) -> Result<Lit, Halt> {
        let (denials, already_false) = self.flat.gather(lits.into_iter().map(|lit| !lit));
        if already_false > 0 || denials.len() < 2 {
            return Ok(if already_false > 0 {
                Lit::FALSE
            } else {
                denials.first().map_or(Lit::TRUE, |&lit| !lit)
            });
        }
        let all = self.lit();
        self.defining(|out| {
            denials.iter().try_for_each(|&denial| out.clause([!all, !denial]))?;
            out.clause(denials.into_iter().chain([all])).map(|()| all)
        })
    }

    /// Leaves a constraint on these literals to its [propagator](Global::propagator), and says so;
    /// unless the target takes none, or there is a guard.
    pub fn keep(&mut self, global: impl Global + 'static, lits: &[Lit]) -> Result<bool, Halt> {
        if !self.target.has_propagators || !self.guard.is_empty() {
            return Ok(false);
        }
        let operands = lits.iter().map(Int::from).collect();
        let instance = Instance { global: Arc::new(global), operands, guard: Vec::new() };
        self.flat.post(self.tag, Constraint::Global(Box::new(instance)));
        self.spend(lits.len()).map(|()| true)
    }

    /// Whether a unit clause so far makes this literal false.
    pub fn is_ruled_out(&mut self, lit: Lit) -> bool {
        self.ruled_out.resize(2 * self.flat.variables(), false);
        for posted in &self.flat.constraints()[self.scanned..] {
            if let Constraint::Clause(lits) = &posted.constraint
                && let [fact] = lits[..]
            {
                self.ruled_out[(!fact).index()] = true;
            }
        }
        self.scanned = self.flat.constraints().len();
        self.ruled_out.get(lit.index()).copied().unwrap_or(lit == Lit::FALSE)
    }

    /// A sum as one integer.
    pub fn sum(&mut self, sum: Linear) -> Result<Int, Halt> {
        let (terms, constant) = self.flat.normalised(&sum.terms);
        if terms.len() < 2 {
            return Ok(terms.first().map_or(constant.into(), |&term| term + constant));
        }
        let total = self.int((0..=terms.iter().map(|&term| self.most(term)).sum()).into());
        self.defining(|out| out.require(Linear { terms }.equals(total)))?;
        Ok(total + constant)
    }

    /// Posts what defines new variables, which holds whatever the guard.
    pub fn defining<T>(&mut self, post: impl FnOnce(&mut Flattener) -> T) -> T {
        let guard = std::mem::take(&mut self.guard);
        let result = post(self);
        self.guard = guard;
        result
    }

    fn repeats(&self, lits: &[Lit]) -> bool {
        let variables = || lits.iter().filter(|lit| !lit.is_constant()).map(|lit| lit.variable());
        if !self.may_repeat || variables().is_sorted_by(|a, b| a < b) {
            return false;
        }
        let mut sorted: smallvec::SmallVec<[usize; 8]> = variables().collect();
        sorted.sort_unstable();
        !sorted.is_sorted_by(|a, b| a < b)
    }
}

impl crate::Model {
    /// Posts a [simplified](crate::Model::simplified) comparison of integers that have views. It
    /// stays one only if no clauses, one-of or pseudo-Boolean constraint say the same.
    pub(crate) fn post_basic(&mut self, tag: crate::Tag, comparison: Comparison, top: i64) {
        let Comparison { guard, terms, allowed } = &comparison;
        let unless = || guard.iter().map(|&lit| !lit);
        if allowed.all(0, top) {
            return;
        } else if !allowed.some(0, top) {
            return self.clause(tag, unless());
        }
        if let [int] = terms[..] {
            let ends = [allowed.least - 1, allowed.most].map(|bound| self.order_lit(int, bound));
            match (self.value_lit(int, allowed.least).filter(|_| allowed.is_equation()), ends) {
                (Some(lit), _) => {
                    return self.clause(tag, unless().chain([lit.negated_if(allowed.is_negated)]));
                }
                (_, [Some(is_below), Some(is_within)]) if allowed.is_negated => {
                    return self.clause(tag, unless().chain([is_below, !is_within]));
                }
                (_, [Some(is_below), Some(is_within)]) => {
                    self.clause(tag, unless().chain([!is_below]));
                    return self.clause(tag, unless().chain([is_within]));
                }
                _ if self.is_by_value(&comparison) => {
                    let options = self.options(int).into_iter();
                    let banned = options.filter(|&(value, _)| allowed.distance(value) > 0);
                    return banned.for_each(|(_, lit)| self.clause(tag, unless().chain([!lit])));
                }
                _ => {}
            }
        }
        if let Some(terms) = self.weighted_lits(&comparison) {
            let (least, most) = (allowed.least as u64, allowed.most as u64);
            let lits = terms.iter().map(|&(lit, _)| lit);
            let weighs = |test: &dyn Fn(u64) -> bool| terms.iter().all(|&(_, weight)| test(weight));
            if allowed.most == top && weighs(&|weight| weight >= least) {
                return self.clause(tag, unless().chain(lits));
            }
            if guard.is_empty() {
                return match (least, most, weighs(&|weight| weight == 1)) {
                    (0, 1, true) => self.at_most_one(tag, lits),
                    (1, 1, true) => self.exactly_one(tag, lits),
                    _ => self.between(tag, terms.iter().copied(), least..=most),
                };
            }
        }
        self.post(tag, Constraint::Linear(Box::new(comparison)));
    }

    /// The terms as a pseudo-Boolean sum, if each has two values and the range is not negated.
    fn weighted_lits(&self, comparison: &Comparison) -> Option<Vec<(Lit, u64)>> {
        let terms = comparison.terms.iter().map(|&term| self.weighted_lit(term));
        (!comparison.allowed.is_negated).then(|| terms.collect())?
    }

    fn as_exactly_one(&self, comparison: &Comparison) -> Option<Vec<Lit>> {
        let Comparison { guard, allowed, .. } = comparison;
        let is_one = guard.is_empty() && (allowed.least, allowed.most) == (1, 1);
        let terms = is_one.then(|| self.weighted_lits(comparison))??;
        terms.into_iter().map(|(lit, weight)| (weight == 1).then_some(lit)).collect()
    }
}
