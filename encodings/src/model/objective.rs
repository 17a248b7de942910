//! What makes one solution of a model better than another.

use std::collections::BinaryHeap;

use super::{Int, Linear, Model};
use crate::constraint::channel;
use crate::sum::totalizer::Unary;
use crate::{Constraint, Lit, Loss, Sink};

/// A sum to minimise or to maximise.
#[derive(Clone, Debug)]
pub(crate) struct Goal {
    /// The terms, negated if their sum is minimised, so that more is always better.
    pub gain: Vec<Int>,
    pub sign: i64,
}

/// The objective of a model.
#[derive(Clone, Copy, Debug)]
pub struct Objective<'m> {
    model: &'m Model,
    goal: &'m Goal,
}

impl Objective<'_> {
    /// Its value in a flat model, given that of each variable.
    pub fn value(&self, values: &[bool]) -> i64 {
        self.total(|term| self.model.value(term, values))
    }

    /// Its value, given that of any integer.
    pub fn total(&self, value: impl Fn(Int) -> i64) -> i64 {
        self.goal.sign * self.goal.gain.iter().map(|&term| value(term)).sum::<i64>()
    }

    /// The least improvement of a value: 1 if it is maximised, and -1 if it is minimised.
    pub fn step(&self) -> i64 {
        self.goal.sign
    }

    /// Its best and its worst value, if it depends on just one variable.
    #[doc(hidden)]
    pub fn ends_if_single(&self) -> Option<[i64; 2]> {
        let model = self.model;
        let variables = self.goal.gain.iter().filter(|&&term| model.size(term) > 1).count();
        (variables == 1)
            .then(|| [self.total(|it| model.most(it)), self.total(|it| model.least(it))])
    }

    /// In a flat model, how far it falls short of every term at its best. The variables of `sink`
    /// must be the model's.
    pub fn loss(&self, sink: &mut dyn Sink) -> Loss {
        let (model, mut numbers) = (self.model, Vec::new());
        let mut ideal = self.total(|term| model.most(term));
        for &term in self.goal.gain.iter().filter(|&&term| model.size(term) > 1) {
            let lost = -term + model.most(term);
            if model.variable(lost).is_some_and(|own| !own.by_order.is_empty()) {
                let step = |value: i64| (value as u64, !model.below(lost, value));
                numbers.push(Unary(model.values(lost).into_iter().map(step).collect()));
            } else {
                for part in model.parts(lost) {
                    // Bits can spell values that their integer never takes.
                    ideal -= self.step() * part[0].0;
                    numbers.push(in_unary(&part, sink));
                }
            }
        }
        Loss::new(ideal, numbers)
    }
}

/// By how much the one of these ascending values that is taken exceeds the first.
fn in_unary(options: &[(i64, Lit)], sink: &mut dyn Sink) -> Unary {
    let mut unary = Unary(vec![(0, Lit::TRUE)]);
    let excess = |value: i64| value.abs_diff(options[0].0);
    if let &[_, (value, lit)] = options {
        unary.0.push((excess(value), lit));
    } else {
        unary.0.extend(options[1..].iter().map(|&(value, _)| (excess(value), sink.fresh())));
        unary.0[1..].windows(2).for_each(|pair| sink.clause(&[!pair[1].1, pair[0].1]));
        channel(options.iter().map(|&(_, lit)| lit), |rank| unary.step(rank), sink);
    }
    unary
}

impl Model {
    /// Makes the solutions with the least sum the optimal ones, in place of any earlier objective.
    ///
    /// # Panics
    /// If the sum does not [fit](Model::fits).
    pub fn minimise(&mut self, sum: Linear) {
        self.set_objective(sum, -1);
    }

    /// Like [`Model::minimise`], for the greatest sum.
    pub fn maximise(&mut self, sum: Linear) {
        self.set_objective(sum, 1);
    }

    fn set_objective(&mut self, sum: Linear, sign: i64) {
        assert!(self.fits(&sum.terms), "a sum may reach 2^61 at most");
        let (mut gain, constant) =
            self.normalised(&(sum * sign + Linear::sum(&self.penalties)).terms);
        gain.push(constant.into());
        self.goal = Some(Goal { gain, sign });
    }

    /// The objective, if there is one. Clauses say nothing of it until it is [bounded](Model::bound).
    pub fn objective(&self) -> Option<Objective<'_>> {
        self.goal.as_ref().map(|goal| Objective { model: self, goal })
    }

    /// Replaces the objective by the demand that it is `value` or better. A flat model stays flat.
    pub fn bound(&mut self, value: i64) {
        self.demand(value);
        self.goal = None;
    }

    /// Demands that the objective is `value` or better, and keeps it.
    #[doc(hidden)]
    pub fn demand(&mut self, value: i64) {
        let Some(Goal { gain, sign }) = self.goal.clone() else { return };
        let side = if sign > 0 { "least" } else { "most" };
        let tag = self.tag("objective", format!("the objective is at {side} {value}"));
        let demand = Linear { terms: gain }.between(value.saturating_mul(sign)..=i64::MAX);
        if self.is_flat() {
            let (demand, top) = self.simplified(demand);
            self.post_basic(tag, demand, top);
        } else {
            self.require(tag, demand);
        }
    }

    /// How many values its integers have together.
    #[doc(hidden)]
    pub fn values_in_all(&self) -> u64 {
        self.integers.iter().map(|own| own.domain.size()).fold(0, u64::saturating_add)
    }

    /// A value of a flat model's objective that no solution beats, found without a search.
    ///
    /// Every term starts at its best. Of the literals in an at-most-one only one can gain, and of
    /// those that a clause forbids together one must lose. Each term is used in one such argument
    /// at most, the strongest first, so the losses add up. Clause learning would find this slowly,
    /// as it does pigeonholes.
    pub fn best_conceivable(&self) -> Option<i64> {
        let Goal { gain, sign } = self.goal.as_ref()?;
        let mut gains = vec![0; 2 * self.variables()];
        for (lit, weight) in gain.iter().filter_map(|&term| self.weighted_lit(term)) {
            gains[lit.index()] += weight as i64;
        }
        let argue = |position: usize, gains: &[i64]| match &self.constraints[position].constraint {
            Constraint::ExactlyOne(lits) => one_gains(lits, gains).max(one_loses(lits, gains)),
            Constraint::AtMostOne(lits) => one_gains(lits, gains),
            Constraint::Clause(lits) => one_loses(lits, gains),
            Constraint::Between(_) | Constraint::Linear(_) | Constraint::Global(_) => {
                (0, Vec::new())
            }
        };
        let losses =
            (0..self.constraints.len()).map(|position| (argue(position, &gains).0, position));
        let mut queue: BinaryHeap<_> = losses.filter(|entry| entry.0 > 0).collect();
        let mut best: i64 = gain.iter().map(|&term| self.most(term)).sum();
        while let Some((hoped, position)) = queue.pop() {
            match argue(position, &gains) {
                (0, _) => {}
                // A stronger argument has used some of its terms, so it waits for its turn again.
                (loss, _) if loss < hoped => queue.push((loss, position)),
                (loss, used) => {
                    used.iter().for_each(|lit| gains[lit.index()] = 0);
                    best -= loss;
                }
            }
        }
        Some(sign * best)
    }
}

/// What it costs that at most one of `lits` holds, and the terms that this is about.
fn one_gains(lits: &[Lit], gains: &[i64]) -> (i64, Vec<Lit>) {
    let mut lits = lits.to_vec();
    lits.sort_unstable();
    lits.dedup();
    let each = || lits.iter().map(|lit| gains[lit.index()]);
    (each().sum::<i64>() - each().max().unwrap_or(0), lits)
}

/// The same, where at least one holds.
fn one_loses(lits: &[Lit], gains: &[i64]) -> (i64, Vec<Lit>) {
    let opposites: Vec<Lit> = lits.iter().map(|&lit| !lit).collect();
    (opposites.iter().map(|lit| gains[lit.index()]).min().unwrap_or(0), opposites)
}
