//! A problem compiled into steps, each of which turns a state into its successors.
//!
//! Each option belongs to the first item of the order that has it, and that item's step takes one of
//! its options or none. A constraint has its place in the state only from its first step to its
//! last, and the place is zero before and after. So a sweep starts and ends with the zero state.

use std::collections::BTreeMap;

use super::order;
use super::problem::{Problem, Sum, Test};
use crate::propagate::Poller;
use crate::{Error, Result};

pub struct Plan<'m> {
    /// The length of a state.
    pub words: usize,
    pub steps: Vec<Step<'m>>,
    pub bytes: usize,
}

pub struct Step<'m> {
    /// Its options. Choice 0 takes none, and choice `i` takes `options[i - 1]`.
    pub options: Vec<u32>,
    /// The word and bit of its own item.
    own: (usize, u64),
    /// For each choice, the items that it covers.
    covers: Vec<u64>,
    /// The required items that must be covered by now, and all items that end here.
    due: Vec<u64>,
    ending: Vec<u64>,
    counters: Vec<PartialSum<'m>>,
}

/// One sum at one step. Its field holds one more than the sum's rise above the least that it could
/// be so far, or 0 once the sum can no longer fail.
struct PartialSum<'m> {
    field: Field,
    is_first: bool,
    /// By choice: what it adds to the field; `None` if it breaks the guard.
    rises: Vec<Option<i64>>,
    /// The least total, and the most that later steps can add to the field.
    least: i64,
    to_come: i64,
    is_guard_open: bool,
    test: Test<'m>,
}

#[derive(Clone, Copy, Default)]
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
}

impl Step<'_> {
    /// Shows `visit` each choice that `state` allows, with the next state and the number of ways to
    /// label it. `next` is scratch space, and as long as `state`.
    #[inline(always)]
    pub fn expand(
        &self,
        state: &[u64],
        next: &mut [u64],
        mut visit: impl FnMut(usize, &[u64], u64),
    ) {
        let words = state.len();
        let (due, ending) = (&self.due[..words], &self.ending[..words]);
        let choices = if state[self.own.0] & self.own.1 == 0 { self.options.len() + 1 } else { 1 };
        for (choice, covers) in self.covers.chunks_exact(words).take(choices).enumerate() {
            let mut faults = 0;
            for word in 0..words {
                let covered = state[word] | covers[word];
                faults |= state[word] & covers[word] | due[word] & !covered;
                next[word] = covered & !ending[word];
            }
            let mut counters = self.counters.iter();
            if faults == 0
                && let Some(ways) =
                    counters.try_fold(1, |ways, sum| Some(ways * sum.update(choice, next)?))
            {
                visit(choice, next, ways);
            }
        }
    }
}

impl PartialSum<'_> {
    /// The ways to label the choice; `None` if the sum must now fail.
    #[inline]
    fn update(&self, choice: usize, state: &mut [u64]) -> Option<u64> {
        let Field { word, shift, mask } = self.field;
        let before = if self.is_first { 1 } else { (state[word] >> shift & mask) as i64 };
        state[word] &= !(mask << shift);
        let Some(rise) = self.rises[choice].filter(|_| before > 0) else { return Some(1) };
        let low = self.least + before - 1 + rise;
        let high = low + self.to_come;
        if !self.is_guard_open && !self.test.allows_some(low, high) {
            return None;
        }
        if !self.test.allows_all(low, high) {
            state[word] |= ((before + rise) as u64) << shift;
        }
        match self.test {
            Test::Pool(copies) if rise > 0 => u64::try_from(i64::from(copies) + 1 - low).ok(),
            _ => Some(1),
        }
    }
}

impl<'m> Plan<'m> {
    /// [`Error::Stopped`] if the plan alone would take more than `memory` bytes.
    pub fn new(problem: &Problem<'m>, memory: usize, poller: &mut Poller) -> Result<Plan<'m>> {
        // For each option, its step and its choice there.
        let mut places = vec![(usize::MAX, 0); problem.options];
        let mut owned: Vec<(usize, Vec<u32>)> = Vec::new();
        for item in order::choose(problem, poller)? {
            let mut options = problem.items[item].options.clone();
            options.retain(|&option| places[option as usize].0 == usize::MAX);
            options
                .iter()
                .zip(1..)
                .for_each(|(&option, at)| places[option as usize] = (owned.len(), at));
            owned.extend((!options.is_empty()).then_some((item, options)));
        }
        let mut lives = Vec::new();
        for item in &problem.items {
            poller.spend(item.options.len())?;
            let steps = || item.options.iter().map(|&option| places[option as usize].0);
            lives.push(Life {
                first: steps().min().unwrap_or(0),
                last: steps().max().unwrap_or(0),
                bits: 1,
            });
        }
        let (mut counters, mut bytes) = (Vec::new(), 0);
        for sum in &problem.sums {
            let own = counters_of(sum, &places, &owned);
            let size: usize = own.iter().map(|(_, counter)| 16 * counter.rises.len() + 96).sum();
            poller.spend(size / 16)?;
            bytes += size;
            if bytes > memory {
                return Err(Error::Stopped);
            }
            let top = own
                .iter()
                .filter_map(|(_, counter)| counter.rises.iter().max()?.as_ref())
                .sum::<i64>()
                + 1;
            lives.push(Life { first: own[0].0, last: own[own.len() - 1].0, bits: top.ilog2() + 1 });
            counters.push(own);
        }
        let (fields, words) = lay_out(&lives, poller)?;
        bytes += 8 * words * (places.len() + 3 * owned.len());
        if bytes > memory {
            return Err(Error::Stopped);
        }

        let mut steps = Vec::new();
        for (item, options) in owned {
            poller.spend(options.len() * words)?;
            let (own, covers) = (fields[item], vec![0; (options.len() + 1) * words]);
            let (own, due, ending) = ((own.word, 1 << own.shift), vec![0; words], vec![0; words]);
            steps.push(Step { options, own, covers, due, ending, counters: Vec::new() });
        }
        for ((item, field), life) in problem.items.iter().zip(&fields).zip(&lives) {
            poller.spend(item.options.len())?;
            let bit = 1 << field.shift;
            for &option in &item.options {
                let (step, choice) = places[option as usize];
                steps[step].covers[choice * words + field.word] |= bit;
            }
            steps[life.last].ending[field.word] |= bit;
            steps[life.last].due[field.word] |= if item.is_required { bit } else { 0 };
        }
        for (own, &field) in counters.into_iter().zip(&fields[problem.items.len()..]) {
            own.into_iter().for_each(|(step, counter)| {
                steps[step].counters.push(PartialSum { field, ..counter })
            });
        }
        Ok(Plan { words, steps, bytes })
    }
}

/// A sum's counter at each step that it depends on, in order.
fn counters_of<'m>(
    sum: &Sum<'m>,
    places: &[(usize, usize)],
    owned: &[(usize, Vec<u32>)],
) -> Vec<(usize, PartialSum<'m>)> {
    let mut by_step: BTreeMap<usize, Vec<Option<i64>>> = BTreeMap::new();
    let unchanged = |step: usize| vec![Some(0); owned[step].1.len() + 1];
    for &(option, weight) in &sum.terms {
        let (step, choice) = places[option as usize];
        by_step.entry(step).or_insert_with(|| unchanged(step))[choice] = Some(weight);
    }
    let mut last_guard = 0;
    for &(option, is_wanted) in &sum.guard {
        let (step, own) = places[option as usize];
        let choices = by_step.entry(step).or_insert_with(|| unchanged(step)).iter_mut().enumerate();
        choices
            .filter(|(choice, _)| (*choice == own) != is_wanted)
            .for_each(|(_, rise)| *rise = None);
        last_guard = last_guard.max(step);
    }
    let mut least = sum.constant;
    for rises in by_step.values_mut() {
        let lowest = rises.iter().flatten().copied().min().unwrap_or(0);
        rises.iter_mut().flatten().for_each(|rise| *rise -= lowest);
        least += lowest;
    }
    let highest = |rises: &Vec<Option<i64>>| rises.iter().flatten().copied().max().unwrap_or(0);
    let mut to_come: i64 = by_step.values().map(highest).sum();
    let counter = |(at, (step, rises)): (usize, (usize, Vec<Option<i64>>))| {
        to_come -= highest(&rises);
        let (field, is_guard_open) = (Field::default(), step < last_guard);
        (
            step,
            PartialSum {
                field,
                is_first: at == 0,
                rises,
                least,
                to_come,
                is_guard_open,
                test: sum.test,
            },
        )
    };
    by_step.into_iter().enumerate().map(counter).collect()
}

/// The steps during which a constraint needs some bits of the state.
struct Life {
    first: usize,
    last: usize,
    bits: u32,
}

/// A field for each life, such that those of the same time lie apart; and the words they need.
fn lay_out(lives: &[Life], poller: &mut Poller) -> Result<(Vec<Field>, usize)> {
    let events = lives
        .iter()
        .enumerate()
        .flat_map(|(at, life)| [(life.first, false, at), (life.last, true, at)]);
    let mut events: Vec<(usize, bool, usize)> = events.collect();
    events.sort_unstable();
    let (mut fields, mut taken) = (vec![Field::default(); lives.len()], vec![0u64]);
    for (_, is_end, at) in events {
        poller.spend(taken.len())?;
        if !is_end {
            let (bits, mask) = (lives[at].bits, u64::MAX >> (64 - lives[at].bits));
            let roomy = (0..taken.len()).filter(|&word| taken[word].count_zeros() >= bits);
            let mut free = roomy
                .flat_map(|word| (0..=64 - bits).map(move |shift| Field { word, shift, mask }));
            let found = free.find(|field| taken[field.word] >> field.shift & mask == 0);
            fields[at] = found.unwrap_or(Field { word: taken.len(), shift: 0, mask });
            taken.resize(taken.len().max(fields[at].word + 1), 0);
        }
        taken[fields[at].word] ^= fields[at].mask << fields[at].shift;
    }
    Ok((fields, taken.len()))
}
