//! The objective in the flat model.
//!
//! Where a constraint compares the objective's sum with something else, as in "as many white queens
//! as black ones", both take one integer for it. With a counter each, the solver would have to
//! learn that the two agree, which takes it longer than the rest of the proof.

use std::collections::HashMap;

use super::views::MOST_BY_ORDER;
use super::{Flattener, Halt};
use crate::model::{Atom, Goal};
use crate::{Constraint, Int, Linear, Model};

/// The objective's sum as one integer of the flat model.
pub(super) struct SharedGoal {
    factors: HashMap<Atom, i64>,
    /// The sum of those multiples, without any constant.
    total: Int,
}

fn factors(terms: &[Int]) -> HashMap<Atom, i64> {
    let mut factors = HashMap::new();
    for term in terms.iter().filter(|term| term.factor != 0) {
        *factors.entry(term.atom).or_default() += term.factor;
    }
    factors
}

/// 1 if `terms` hold all of these multiples, and -1 if they hold all of their opposites.
fn sign_within(part: &HashMap<Atom, i64>, terms: &[Int]) -> Option<i64> {
    let own = (terms.len() >= part.len()).then(|| factors(terms))?;
    [1, -1].into_iter().find(|sign| part.iter().all(|(it, by)| own.get(it) == Some(&(sign * by))))
}

impl Flattener {
    pub(super) fn share_goal(&mut self, whole: &Model) -> Result<(), Halt> {
        let Some(Goal { gain, .. }) = &whole.goal else { return Ok(()) };
        let factors = factors(gain);
        let span: u64 = gain.iter().map(|&term| whole.most(term).abs_diff(whole.least(term))).sum();
        let compares_it = |constraint: &Constraint| match constraint {
            Constraint::Linear(own) => {
                own.terms.iter().any(|term| term.factor != 0 && !factors.contains_key(&term.atom))
                    && sign_within(&factors, &own.terms).is_some()
            }
            _ => false,
        };
        if factors.len() > 2
            && span <= MOST_BY_ORDER
            && whole.constraints().iter().any(|posted| compares_it(&posted.constraint))
        {
            let terms = gain.iter().map(|&term| self.named(Int { offset: 0, ..term })).collect();
            self.is_defining = true;
            let total = self.sum(Linear { terms })?;
            (self.is_defining, self.goal) = (false, Some(SharedGoal { factors, total }));
        }
        Ok(())
    }

    /// What a sum of the whole model has become.
    pub(super) fn named_sum(&self, terms: &[Int]) -> Vec<Int> {
        let shared = self.goal.as_ref();
        let shared = shared.and_then(|goal| Some((goal, sign_within(&goal.factors, terms)?)));
        let named = |&term: &Int| match shared {
            Some((goal, _)) if goal.factors.contains_key(&term.atom) => term.offset.into(),
            _ => self.named(term),
        };
        terms.iter().map(named).chain(shared.map(|(goal, sign)| goal.total * sign)).collect()
    }

    pub(super) fn set_goal(&mut self, goal: &Goal) -> Result<(), Halt> {
        let (mut gain, constant) = self.flat.normalised(&self.named_sum(&goal.gain));
        self.prepare(&Linear { terms: gain.clone() }.at_least(1))?;
        gain.push(constant.into());
        self.flat.goal = Some(Goal { gain, sign: goal.sign });
        Ok(())
    }
}
