//! Min-conflicts (Minton, Johnston, Philips and Laird, 1992), for any model.
//!
//! Every variable always has a value, and constraints may be broken. A step picks a broken
//! constraint and a variable that could mend it, and gives that variable the value with the fewest
//! conflicts; ties are broken at random. Where no value is better, the constraint weighs more from
//! then on, which in time forces a way out of a local minimum (the breakout method; Morris, 1993).
//!
//! A variable is a decision of the model, or a Boolean that belongs to none. The search keeps no
//! record of where it has been, so it can find a solution but never rule one out.
//!
//! A search that is watched is closer to the textbook's. It starts at random, since a greedy start
//! often leaves nothing to repair, and it counts no conflict twice (see `forgive_gaps`).

use std::collections::HashMap;
use std::ops::ControlFlow;

use puzzlesat_encodings::{Constraint, Lit, Model, Tag};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::propagate::Visitor;
use super::search::{Conflict, Event, Observer};
use crate::run::Run;
use crate::{Error, Result, Stats};

/// The search gives up after this many steps for each variable, and no fewer than `MIN_STEPS`.
const STEPS_PER_VARIABLE: u64 = 20_000;
const MIN_STEPS: u64 = 100_000;
/// Nobody watches for so long.
const WATCHED_STEPS_PER_VARIABLE: u64 = 2000;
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
    tag: Tag,
    /// Whether an exactly-one may have no true literal.
    allows_gap: bool,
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
            Constraint::ExactlyOne(_) => Some((u64::from(!self.allows_gap), 1)),
            Constraint::AtMostOne(_) => Some((0, 1)),
            Constraint::Clause(_) => Some((1, u64::MAX)),
            Constraint::Between(between) => Some((between.least, between.most)),
            Constraint::Linear(_) | Constraint::Global(_) => None,
        }
    }

    /// Its true literals if the sum is too high, and its false ones if it is too low.
    fn culprits(&self, values: &[bool]) -> Vec<Lit> {
        let is_too_high = self.range().map(|(_, most)| self.sum > most);
        let mut lits = self.model.lits(self.constraint).into_owned();
        lits.retain(|lit| is_too_high.is_none_or(|is_too_high| lit.holds(values) == is_too_high));
        lits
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
    /// If it is watched: the cost of each value of the last variable, from that of having none.
    costs: Vec<(Lit, f64)>,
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
            let mut demand = Demand {
                model,
                constraint,
                tag: posted.tag,
                allows_gap: false,
                sum,
                distance: 0.0,
                weight: 1.0,
                is_listed: true,
            };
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
            costs: Vec::new(),
            tried: 0,
            random,
            run,
            observer,
        })
    }

    /// Ends once nothing is broken.
    fn repair(&mut self) -> Result<()> {
        let (count, mut increases) = (self.variables.len() as u64, 0);
        let steps = if O::LISTENS {
            self.scatter()?;
            WATCHED_STEPS_PER_VARIABLE * count.max(1)
        } else {
            (0..count as usize)
                .try_for_each(|variable| self.take_best_value(variable).map(drop))?;
            MIN_STEPS.max(STEPS_PER_VARIABLE * count)
        };
        for step in 0..steps {
            let Some(demand) = self.some_broken_demand() else { return Ok(()) };
            // A broken constraint with no variable stays broken.
            let Some(variable) = self.some_culprit(demand) else { break };
            let old = self.variables[variable].current;
            let change = self.set(!old) + self.take_best_value(variable)?;
            let (new, tag) = (self.variables[variable].current, self.demands[demand].tag);
            if O::LISTENS {
                let total: f64 = self.demands.iter().map(|own| own.weight * own.distance).sum();
                let mut costs = std::mem::take(&mut self.costs);
                let least = costs.iter().fold(f64::INFINITY, |least, own| least.min(own.1));
                costs.iter_mut().for_each(|own| own.1 += total - least);
                self.emit(Event::Lift(old, tag, &costs))?;
            }
            let is_stuck = change > -1e-9;
            if is_stuck {
                self.demands[demand].weight += 1.0;
                increases += 1;
                if increases % (INCREASES_PER_HALVING * self.demands.len() + 100) == 0 {
                    self.demands
                        .iter_mut()
                        .for_each(|demand| demand.weight = (demand.weight / 2.0).ceil());
                }
            }
            if O::LISTENS {
                self.tell_conflicts()?;
                self.emit(Event::Repair(
                    new,
                    is_stuck.then(|| (tag, self.demands[demand].weight)),
                ))?;
            }
            if step % POLL_EVERY == 0 {
                self.run.report(None, || format!("{step} steps of repair"));
            }
        }
        Err(Error::Stopped)
    }

    /// Gives every variable a random value.
    fn scatter(&mut self) -> Result<()> {
        self.forgive_gaps();
        let mut start = Vec::new();
        for variable in &mut self.variables {
            variable.current =
                variable.options[self.random.random_range(0..variable.options.len())];
            start.push(variable.current);
        }
        start.iter().for_each(|&lit| _ = self.set(lit));
        self.tried += start.len() as u64;
        self.tell_conflicts()?;
        self.emit(Event::Scatter(&start))
    }

    /// With eight queens in eight columns, a column is empty only while another has two. So where
    /// a rule's exactly-ones share out all values of as many variables, a gap is no conflict.
    fn forgive_gaps(&mut self) {
        let mut rules = HashMap::<&str, (Vec<usize>, Vec<Lit>)>::new();
        for (at, demand) in self.demands.iter().enumerate() {
            if let Constraint::ExactlyOne(lits) = demand.constraint {
                let (members, all) = rules.entry(demand.tag.rule().name()).or_default();
                members.push(at);
                all.extend(lits.iter());
            }
        }
        for (members, mut lits) in rules.into_values() {
            let mut owners = Vec::from_iter(lits.iter().map(|lit| self.owners[lit.variable()]));
            owners.sort_unstable();
            owners.dedup();
            let options = owners.iter().flat_map(|&owner| &self.variables[owner as usize].options);
            let mut options = Vec::from_iter(options.copied());
            options.sort_unstable();
            lits.sort_unstable();
            if owners.len() == members.len() && options == lits {
                for at in members {
                    self.demands[at].allows_gap = true;
                    self.demands[at].measure(&self.values);
                }
            }
        }
    }

    fn tell_conflicts(&mut self) -> Result<()> {
        let conflict = |demand: &Demand| {
            let culprits = demand.culprits(&self.values).into_iter();
            let lits = culprits.map(|lit| lit.negated_if(!lit.holds(&self.values))).collect();
            Conflict { tag: demand.tag, lits, distance: demand.distance, weight: demand.weight }
        };
        let broken = self.demands.iter().filter(|demand| demand.distance > 0.0);
        self.emit(Event::Stand(&Vec::from_iter(broken.map(conflict))))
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

    fn some_culprit(&mut self, demand: usize) -> Option<usize> {
        let lits = self.demands[demand].culprits(&self.values);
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
            if O::LISTENS {
                self.costs.push((option, cost));
            }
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
