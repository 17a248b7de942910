//! Chooses the order of a sweep, which decides how many states it meets.
//!
//! The candidates are each rule's constraints by their indices, either way round, which gives the
//! rows or the columns of a board; and a greedy order, for models that are no grid. A constraint
//! with a share p of its options behind the sweep is taken to hold the entropy of a coin with that
//! bias. The order whose states should number fewest by that measure wins.

use std::collections::VecDeque;

use super::problem::{Item, Problem};
use crate::Result;
use crate::propagate::Poller;

/// Only the first so many rules are tried.
const RULES: usize = 4;
/// The greedy order chooses among so many of the items that it reached first.
const SIGHT: usize = 48;

/// The items and then the sums as lists of options, and the same the other way round.
struct Incidence<'p> {
    items: &'p [Item],
    options_of: Vec<Vec<u32>>,
    constraints_of: Vec<Vec<u32>>,
}

/// The items to sweep. Every option is in at least one of them.
pub fn choose(problem: &Problem, poller: &mut Poller) -> Result<Vec<usize>> {
    let items = &problem.items;
    let sums = problem.sums.iter().map(|sum| sum.terms.iter().map(|term| term.0).collect());
    let options_of: Vec<Vec<u32>> =
        items.iter().map(|item| item.options.clone()).chain(sums).collect();
    let mut constraints_of = vec![Vec::new(); problem.options];
    for (options, constraint) in options_of.iter().zip(0..) {
        poller.spend(options.len())?;
        options.iter().for_each(|&option| constraints_of[option as usize].push(constraint));
    }
    let incidence = Incidence { items, options_of, constraints_of };
    let steps: Vec<usize> = (0..items.len()).filter(|&at| incidence.is_step(at)).collect();

    let mut rules = Vec::new();
    for tag in steps.iter().filter_map(|&at| items[at].tag) {
        if rules.len() < RULES && !rules.contains(&tag.rule()) {
            rules.push(tag.rule());
        }
    }
    let mut candidates = vec![steps.clone(), incidence.greedy(&steps, poller)?];
    for (rule, first) in rules.into_iter().flat_map(|rule| [(rule, 0), (rule, 1)]) {
        let mut order = steps.clone();
        order.sort_by_key(|&at| match items[at].tag.filter(|tag| tag.rule() == rule) {
            Some(tag) => (false, tag.numbers()[first], tag.numbers()[1 - first]),
            None => (true, 0, 0),
        });
        candidates.push(order);
    }
    let mut best = (f64::INFINITY, steps);
    for order in candidates {
        let states = incidence.expected_states(&order, poller)?;
        if states < best.0 {
            best = (states, order);
        }
    }
    Ok(best.1)
}

impl Incidence<'_> {
    /// Whether the sweep can branch on a constraint.
    fn is_step(&self, constraint: usize) -> bool {
        self.items.get(constraint).is_some_and(|item| item.is_required || item.tag.is_none())
    }

    /// The constraints that a step's undecided options are in, once for each option.
    fn reached<'s>(
        &'s self,
        step: usize,
        is_decided: &'s [bool],
    ) -> impl Iterator<Item = usize> + 's {
        let options = self.options_of[step].iter().filter(|&&option| !is_decided[option as usize]);
        options.flat_map(|&option| &self.constraints_of[option as usize]).map(|&at| at as usize)
    }

    fn decide(&self, step: usize, is_decided: &mut [bool]) {
        self.options_of[step].iter().for_each(|&option| is_decided[option as usize] = true);
    }

    fn expected_states(&self, order: &[usize], poller: &mut Poller) -> Result<f64> {
        let mut is_decided = vec![false; self.constraints_of.len()];
        let mut behind = vec![(0, 0.0); self.options_of.len()];
        let (mut bits, mut states) = (0.0, 0.0);
        for &step in order {
            for constraint in self.reached(step, &is_decided) {
                poller.spend(4)?;
                let (options, entropy) = &mut behind[constraint];
                *options += 1;
                let p = f64::from(*options) / self.options_of[constraint].len() as f64;
                let now = if p < 1.0 { -p * p.log2() - (1.0 - p) * (1.0 - p).log2() } else { 0.0 };
                bits += now - std::mem::replace(entropy, now);
            }
            self.decide(step, &mut is_decided);
            states += f64::exp2(bits);
        }
        Ok(states)
    }

    /// Each time, the item that begins the fewest constraints and finishes the most.
    fn greedy(&self, steps: &[usize], poller: &mut Poller) -> Result<Vec<usize>> {
        let mut is_decided = vec![false; self.constraints_of.len()];
        let mut ahead: Vec<usize> = self.options_of.iter().map(Vec::len).collect();
        let (mut is_queued, mut queue) = (vec![false; ahead.len()], VecDeque::new());
        let (mut order, mut unreached, mut touched) = (Vec::new(), steps.iter(), Vec::new());
        loop {
            if queue.is_empty() {
                let Some(&step) = unreached.find(|&&step| !is_queued[step]) else {
                    return Ok(order);
                };
                is_queued[step] = true;
                queue.push_back(step);
            }
            let mut best = (i64::MAX, 0);
            for (place, &step) in queue.iter().enumerate().take(SIGHT) {
                touched.clear();
                touched.extend(self.reached(step, &is_decided));
                poller.spend(4 * touched.len())?;
                touched.sort_unstable();
                let growth = touched.chunk_by(|a, b| a == b).map(|same| {
                    let left = ahead[same[0]];
                    i64::from(left == self.options_of[same[0]].len())
                        - i64::from(left == same.len())
                });
                best = best.min((growth.sum(), place));
            }
            let Some(step) = queue.remove(best.1) else { return Ok(order) };
            for constraint in self.reached(step, &is_decided) {
                // An item that is no step itself leads on to the steps of its options.
                let is_first = ahead[constraint] == self.options_of[constraint].len();
                let through = if is_first && !self.is_step(constraint) {
                    &self.options_of[constraint][..]
                } else {
                    &[]
                };
                let further =
                    through.iter().flat_map(|&option| &self.constraints_of[option as usize]);
                poller.spend(through.len())?;
                for next in [constraint].into_iter().chain(further.map(|&at| at as usize)) {
                    if self.is_step(next) && !std::mem::replace(&mut is_queued[next], true) {
                        queue.push_back(next);
                    }
                }
                ahead[constraint] -= 1;
            }
            self.decide(step, &mut is_decided);
            order.push(step);
        }
    }
}
