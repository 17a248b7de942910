//! Min-conflicts (Minton, Johnston, Philips and Laird, 1992), for any model.
//!
//! Every variable always has a value, and constraints may be broken. A step picks a broken
//! constraint and a variable that could mend it, and gives that variable the value with the fewest
//! conflicts; ties are broken at random. Where no value is better, the constraint weighs more from
//! then on, which in time forces a way out of a local minimum (the breakout method; Morris, 1993).
//!
//! A variable is a decision of the model, or a Boolean that belongs to none. The search keeps no
//! record of where it has been, so it can find a solution but never rule one out.

use std::ops::ControlFlow;

use puzzlesat_encodings::{Constraint, Lit, Model};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::propagate::Visitor;
use super::search::{Event, Observer};
use crate::run::Run;
use crate::{Error, Result, Stats};

/// The search gives up after this many steps for each variable, and no fewer than `MIN_STEPS`.
const STEPS_PER_VARIABLE: u64 = 20_000;
const MIN_STEPS: u64 = 100_000;
/// Weights are halved after this many increases per constraint, so that old minima are forgotten.
const INCREASES_PER_HALVING: usize = 2;
/// A constraint that is further than this from holding costs only by the logarithm, or a sum of
/// large numbers would outweigh all else.
const LINEAR_UP_TO: f64 = 4.0;
/// Literals set between two looks at the clock.
const POLL_EVERY: u64 = 1 << 10;

/// Shows `visit` a solution. Giving up is [`Error::Stopped`], and a wish for more is refused.
pub fn search(
    model: &Model,
    run: &Run,
    observer: impl Observer,
    visit: &mut Visitor,
) -> Result<ControlFlow<()>> {
    let mut search = MinConflicts::new(model, run, observer)?;
    let flow = search.repair().and_then(|()| visit(&search.values));
    let heard = flow.and_then(|flow| search.emit(Event::Solution).map(|()| flow));
    run.record(&Stats { assignments: Some(search.tried), ..Stats::default() });
    if heard?.is_break() { Ok(ControlFlow::Break(())) } else { Err(finds_only_one()) }
}

/// The refusal of a job that needs every solution.
pub fn finds_only_one() -> Error {
    Error::refused(
        "min-conflicts finds one solution and proves nothing, so it cannot count, list or show \
         uniqueness; use ‹engine sat›",
    )
}

struct Variable {
    /// Exactly one of them holds.
    options: Vec<Lit>,
    current: Lit,
}

/// A constraint, and how it fares.
struct Demand<'m> {
    model: &'m Model,
    constraint: &'m Constraint,
    /// The weight of its true literals. A comparison of integers keeps none, and is worked out afresh.
    sum: u64,
    /// 0 if it holds.
    distance: f64,
    weight: f64,
    is_listed: bool,
}

impl Demand<'_> {
    /// The least and the greatest sum allowed.
    fn range(&self) -> Option<(u64, u64)> {
        match self.constraint {
            Constraint::ExactlyOne(_) => Some((1, 1)),
            Constraint::AtMostOne(_) => Some((0, 1)),
            Constraint::Clause(_) => Some((1, u64::MAX)),
            Constraint::Between(between) => Some((between.least, between.most)),
            Constraint::Linear(_) | Constraint::Global(_) => None,
        }
    }

    /// Brings `distance` up to date, and returns the change in cost.
    fn measure(&mut self, values: &[bool]) -> f64 {
        let off = match self.range() {
            Some((least, most)) => {
                least.saturating_sub(self.sum).max(self.sum.saturating_sub(most))
            }
            None => self.model.violation(self.constraint, values),
        } as f64;
        let distance =
            if off > LINEAR_UP_TO { LINEAR_UP_TO * (1.0 + (off / LINEAR_UP_TO).ln()) } else { off };
        self.weight * (distance - std::mem::replace(&mut self.distance, distance))
    }
}

struct MinConflicts<'m, O> {
    values: Vec<bool>,
    variables: Vec<Variable>,
    /// For each Boolean, its place among the variables.
    owners: Vec<u32>,
    demands: Vec<Demand<'m>>,
    /// For each literal, the demands that it is in, and its weight there.
    uses: Vec<Vec<(u32, u64)>>,
    /// Every broken demand, and some that have been mended since.
    broken: Vec<u32>,
    tried: u64,
    random: ChaCha8Rng,
    run: &'m Run<'m>,
    observer: O,
}

impl<'m, O: Observer> MinConflicts<'m, O> {
    /// Starts with no option of any decision taken.
    fn new(model: &'m Model, run: &'m Run<'m>, observer: O) -> Result<Self> {
        let (variables, owners, is_variable) = variables(model);
        let mut values = vec![false; model.variables()];
        variables
            .iter()
            .flat_map(|variable| &variable.options)
            .for_each(|lit| values[lit.variable()] = lit.is_negative());
        let (mut demands, mut uses) = (Vec::new(), vec![Vec::new(); 2 * model.variables()]);
        let mut is_variable = is_variable.into_iter();
        for posted in model.constraints() {
            run.stop.check()?;
            if posted.is_decision && is_variable.next() == Some(true) {
                continue;
            }
            let (constraint, mut sum) = (&posted.constraint, 0);
            for (at, lit) in model.lits(constraint).iter().enumerate() {
                let weight =
                    if let Constraint::Between(own) = constraint { own.weights[at] } else { 1 };
                uses[lit.index()].push((demands.len() as u32, weight));
                sum += if lit.holds(&values) { weight } else { 0 };
            }
            let mut demand =
                Demand { model, constraint, sum, distance: 0.0, weight: 1.0, is_listed: true };
            demand.measure(&values);
            demands.push(demand);
        }
        let (broken, random) = ((0..demands.len() as u32).collect(), run.rng());
        Ok(MinConflicts {
            values,
            variables,
            owners,
            demands,
            uses,
            broken,
            tried: 0,
            random,
            run,
            observer,
        })
    }

    /// Ends once nothing is broken.
    fn repair(&mut self) -> Result<()> {
        for variable in 0..self.variables.len() {
            self.take_best_value(variable)?;
            self.emit(Event::Place(self.variables[variable].current))?;
        }
        let mut increases = 0;
        for step in 0..MIN_STEPS.max(STEPS_PER_VARIABLE * self.variables.len() as u64) {
            let Some(demand) = self.some_broken_demand() else { return Ok(()) };
            // A broken constraint with no variable stays broken.
            let Some(variable) = self.some_culprit(demand) else { break };
            let old = self.variables[variable].current;
            let change = self.set(!old) + self.take_best_value(variable)?;
            let new = self.variables[variable].current;
            if new != old {
                self.emit(Event::Undo(old))?;
                self.emit(Event::Place(new))?;
            }
            if change > -1e-9 {
                self.demands[demand].weight += 1.0;
                increases += 1;
                if increases % (INCREASES_PER_HALVING * self.demands.len() + 100) == 0 {
                    self.demands
                        .iter_mut()
                        .for_each(|demand| demand.weight = (demand.weight / 2.0).ceil());
                }
            }
            if step % POLL_EVERY == 0 {
                self.run.report(None, || format!("{step} steps of repair"));
            }
        }
        Err(Error::Stopped)
    }

    fn some_broken_demand(&mut self) -> Option<usize> {
        while !self.broken.is_empty() {
            let at = self.random.random_range(0..self.broken.len());
            let demand = self.broken[at] as usize;
            if self.demands[demand].distance > 0.0 {
                return Some(demand);
            }
            self.demands[demand].is_listed = false;
            self.broken.swap_remove(at);
        }
        None
    }

    /// The variable of a true literal if the sum is too high, and of a false one if it is too low.
    fn some_culprit(&mut self, demand: usize) -> Option<usize> {
        let demand = &self.demands[demand];
        let is_too_high = demand.range().map(|(_, most)| demand.sum > most);
        let mut lits = demand.model.lits(demand.constraint).into_owned();
        lits.retain(|lit| {
            is_too_high.is_none_or(|is_too_high| lit.holds(&self.values) == is_too_high)
        });
        lits.choose(&mut self.random).map(|lit| self.owners[lit.variable()] as usize)
    }

    /// Tries every value of a variable that has none, and keeps the best. Returns the change in cost.
    fn take_best_value(&mut self, variable: usize) -> Result<f64> {
        let (mut cost, mut least, mut ties) = (0.0, f64::INFINITY, 0);
        for at in 0..self.variables[variable].options.len() {
            let option = self.variables[variable].options[at];
            self.tried += 1;
            if self.tried.is_multiple_of(POLL_EVERY) {
                self.run.stop.check()?;
            }
            cost += self.set(option);
            if cost < least - 1e-9 {
                (least, ties) = (cost, 0);
            }
            if cost < least + 1e-9 {
                ties += 1;
                if self.random.random_ratio(1, ties) {
                    self.variables[variable].current = option;
                }
            }
            cost += self.set(!option);
        }
        Ok(cost + self.set(self.variables[variable].current))
    }

    /// Makes a literal true, and returns the change in cost.
    fn set(&mut self, lit: Lit) -> f64 {
        if lit.holds(&self.values) {
            return 0.0;
        }
        self.values[lit.variable()] ^= true;
        let mut change = 0.0;
        for side in [!lit, lit] {
            for &(at, weight) in &self.uses[side.index()] {
                let demand = &mut self.demands[at as usize];
                demand.sum = if side == lit { demand.sum + weight } else { demand.sum - weight };
                change += demand.measure(&self.values);
                if demand.distance > 0.0 && !std::mem::replace(&mut demand.is_listed, true) {
                    self.broken.push(at);
                }
            }
        }
        change
    }

    fn emit(&mut self, event: Event) -> Result<()> {
        self.observer.hear(event, self.tried, 0)
    }
}

/// The variables, the owner of each Boolean, and for each decision whether it became a variable.
/// One that shares a Boolean with an earlier decision is left to be a constraint.
fn variables(model: &Model) -> (Vec<Variable>, Vec<u32>, Vec<bool>) {
    const NOBODY: u32 = u32::MAX;
    let (mut variables, mut owners) = (Vec::new(), vec![NOBODY; model.variables()]);
    let mut add = |options: &[Lit]| {
        let mut booleans: Vec<usize> = options.iter().map(|lit| lit.variable()).collect();
        booleans.sort_unstable();
        booleans.dedup();
        let is_one_of =
            booleans.len() == options.len() || matches!(*options, [yes, no] if yes == !no);
        let is_new = is_one_of
            && !options.is_empty()
            && booleans.iter().all(|&boolean| owners[boolean] == NOBODY);
        if is_new {
            booleans.iter().for_each(|&boolean| owners[boolean] = variables.len() as u32);
            variables.push(Variable { options: options.to_vec(), current: options[0] });
        }
        is_new
    };
    let is_variable = model.decisions().map(&mut add).collect();
    for lit in (0..model.variables()).map(Lit::positive) {
        add(&[lit, !lit]);
    }
    (variables, owners, is_variable)
}
