//! What the constraints say of each integer before it gets any literals: how it is used, and how
//! much of a wide range it can really take.

use std::ops::RangeInclusive;

use super::views::{FEW_VALUES, MOST_BY_ORDER};
use crate::expression::Function;
use crate::model::Atom;
use crate::{Comparison, Constraint, Int, Model};

/// Bounds can creep towards each other a value at a time, so their propagation is cut short.
const ROUNDS: usize = 16;
/// The clauses that comparing wide integers by order may take.
const MOST_ORDER_CLAUSES: u64 = 1 << 22;

/// By integer variable.
pub(super) struct Survey {
    /// Whether a constraint speaks of its single values.
    pub wants_values: Vec<bool>,
    ends: Vec<[i64; 2]>,
}

impl Survey {
    pub fn of(whole: &Model) -> Survey {
        let ends =
            whole.integers.iter().map(|own| [own.domain.least(), own.domain.most()]).collect();
        let mut survey = Survey { wants_values: vec![false; whole.integers.len()], ends };
        if whole.integers.iter().all(|own| own.is_given || own.domain.size() <= FEW_VALUES) {
            return survey;
        }
        let (mut certain, mut ceilings) = (Vec::new(), Vec::new());
        for posted in whole.constraints() {
            match &posted.constraint {
                Constraint::Global(own) if own.global.reads_values() => survey.note(&own.operands),
                Constraint::Linear(own) if own.guard.is_empty() && !own.allowed.is_negated => {
                    certain.push(&**own)
                }
                _ => {}
            }
        }
        for definition in &whole.definitions {
            let variables = definition.operands.iter().filter(|int| int.factor != 0).count();
            match definition.function {
                Function::Compare(allowed) if allowed.is_equation() && variables == 1 => {
                    survey.note(&definition.operands)
                }
                Function::Element => survey.note(&definition.operands[..1]),
                Function::Maximum => {
                    let result = Int::from(definition.result);
                    ceilings.extend(definition.operands.iter().map(|&int| result.at_least(int)));
                }
                _ => {}
            }
        }
        certain.extend(&ceilings);
        for _ in 0..ROUNDS {
            // Chains run both ways, so every other round goes backwards.
            certain.reverse();
            if certain.iter().filter(|comparison| survey.tighten(whole, comparison)).count() == 0 {
                break;
            }
        }
        survey
    }

    /// The widest range to take by order. Comparing two integers costs only a clause per value, so
    /// where wide ones are never summed, as in a schedule, they can be far wider.
    pub fn most_by_order(&self, whole: &Model) -> u64 {
        let is_wide = |int: &&Int| {
            let [least, most] = self.ends_of(**int);
            !matches!(int.atom, Atom::Lit(_))
                && most.abs_diff(least) / int.factor.unsigned_abs().max(1) >= MOST_BY_ORDER
        };
        let wide = |ints: &[Int]| ints.iter().filter(is_wide).count() as u64;
        let of_sum = |terms: &[Int]| match wide(terms) {
            0 => 0,
            _ if terms.iter().filter(|term| term.factor != 0).count() <= 2 => 1,
            _ => MOST_ORDER_CLAUSES,
        };
        let posted = whole.constraints().iter().map(|posted| match &posted.constraint {
            Constraint::Linear(own) => of_sum(&own.terms),
            Constraint::Global(own) => wide(&own.operands).pow(2),
            _ => 0,
        });
        let defined = whole.definitions.iter().map(|own| match own.function {
            Function::Compare(_) => 2 * of_sum(&own.operands),
            Function::Maximum => 2 * wide(&own.operands),
            _ => MOST_ORDER_CLAUSES * wide(&own.operands),
        });
        let goal = whole.goal.iter().map(|goal| of_sum(&goal.gain));
        let comparisons = posted.chain(defined).chain(goal).fold(0, u64::saturating_add);
        (MOST_ORDER_CLAUSES / comparisons.max(256)).max(MOST_BY_ORDER)
    }

    /// The values that a variable has left.
    pub fn range(&self, variable: usize) -> RangeInclusive<i64> {
        self.ends[variable][0]..=self.ends[variable][1]
    }

    fn note(&mut self, ints: &[Int]) {
        for int in ints {
            if let Atom::Variable(number) = int.atom {
                self.wants_values[number as usize] = true;
            }
        }
    }

    fn ends_of(&self, int: Int) -> [i64; 2] {
        let ends =
            if let Atom::Variable(number) = int.atom { self.ends[number as usize] } else { [0, 1] };
        let [first, second] = ends.map(|end| int.at(end));
        [first.min(second), first.max(second)]
    }

    /// Narrows each term to what the others leave it, and says whether any changed. A variable is
    /// never left empty: the constraint itself will then refute it.
    fn tighten(&mut self, whole: &Model, Comparison { terms, allowed, .. }: &Comparison) -> bool {
        let ends: Vec<[i64; 2]> = terms.iter().map(|&term| self.ends_of(term)).collect();
        let [low, high] = [0, 1].map(|side| ends.iter().map(|own| own[side]).sum::<i64>());
        let mut has_changed = false;
        for (&term, [least, most]) in terms.iter().zip(ends) {
            let Atom::Variable(number) = term.atom else { continue };
            if whole.integers[number as usize].domain.size() <= FEW_VALUES {
                continue;
            }
            let ceiling = allowed.most.saturating_sub(low - least).clamp(least, most);
            let floor = allowed.least.saturating_sub(high - most).clamp(least, most);
            for (bound, is_lower) in
                [term.solved_for_bound(ceiling), (-term).solved_for_bound(-floor)]
            {
                let [from, to] = &mut self.ends[number as usize];
                let before = [*from, *to];
                match is_lower {
                    true => *from = (bound + 1).clamp(*from, *to),
                    false => *to = bound.clamp(*from, *to),
                }
                has_changed |= before != [*from, *to];
            }
        }
        has_changed
    }
}
