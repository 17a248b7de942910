//! What is left of a model, in the two kinds of constraint that a sweep tracks.
//!
//! An *option* is an open variable. When only the solutions that a symmetry keeps are wanted, it is
//! a whole orbit of variables, which are true or false together.

use std::collections::BTreeMap;

use puzzlesat_encodings::{Lit, Tabulated, Tag};

use super::{Condition, Pool};
use crate::Result;
use crate::propagate::{Poller, State, Strength};

/// Options of which at most one is taken. It costs a state one bit.
pub struct Item {
    pub options: Vec<u32>,
    pub is_required: bool,
    /// `None` for the item that is made up for an option that no required item has.
    pub tag: Option<Tag>,
}

/// A weighted sum of options. A state holds its value so far.
pub struct Sum<'m> {
    pub terms: Vec<(u32, i64)>,
    pub constant: i64,
    /// The test applies only if each of these options is taken, or not, as stated.
    pub guard: Vec<(u32, bool)>,
    pub test: Test<'m>,
}

#[derive(Clone, Copy)]
pub enum Test<'m> {
    Between(i64, i64),
    Comparison(&'m Tabulated),
    /// No test: the sum counts the copies used out of this many, to weigh the next one.
    Pool(u32),
}

impl Test<'_> {
    /// Whether some total from `low` to `high` passes.
    #[inline]
    pub fn allows_some(self, low: i64, high: i64) -> bool {
        match self {
            Test::Between(least, most) => low.max(least) <= high.min(most),
            Test::Comparison(comparison) => comparison.allows_some(low, high),
            Test::Pool(_) => true,
        }
    }

    /// Whether every total from `low` to `high` passes, so that the value so far no longer matters.
    #[inline]
    pub fn allows_all(self, low: i64, high: i64) -> bool {
        match self {
            Test::Between(least, most) => least <= low && high <= most,
            Test::Comparison(comparison) => comparison.allows_all(low, high),
            Test::Pool(_) => low == high,
        }
    }
}

pub struct Problem<'m> {
    /// The value of every variable when no option is taken.
    pub values: Vec<bool>,
    /// For each open variable, the option that gives it the other value.
    pub option_of: Vec<Option<u32>>,
    pub options: usize,
    pub items: Vec<Item>,
    pub sums: Vec<Sum<'m>>,
}

/// Which solutions to count, and how to weigh them.
#[derive(Clone, Copy, Default)]
pub struct Question<'q> {
    /// Only those that this map of the variables keeps.
    pub kept_by: Option<&'q [Lit]>,
    /// Only those that also meet these.
    pub conditions: &'q [&'q Condition],
    pub pools: &'q [Pool],
}

impl<'m> Problem<'m> {
    /// `None` if there is plainly no solution.
    pub fn new(
        root: &State<'m>,
        question: Question,
        poller: &mut Poller,
    ) -> Result<Option<Problem<'m>>> {
        let (index, mut state) = (root.index(), root.clone());
        if let Some(image) = question.kept_by
            && !close_under(&mut state, image, poller)?
        {
            return Ok(None);
        }
        let (mut values, mut option_of, mut options) =
            (state.values(), vec![None; index.variables], 0);
        for first in state.open_lits() {
            if option_of[first.variable()].is_some() {
                continue;
            }
            let mut lit = first;
            while option_of[lit.variable()].is_none() {
                (option_of[lit.variable()], values[lit.variable()]) =
                    (Some(options), lit.is_negative());
                lit = question.kept_by.map_or(lit, |image| lit.renamed(image));
            }
            // A variable that would have to equal its own negation.
            if lit != first {
                return Ok(None);
            }
            options += 1;
        }
        let (items, sums) = (Vec::new(), Vec::new());
        let mut problem = Problem { values, option_of, options: options as usize, items, sums };

        let mut holds = true;
        for (at, group) in
            index.groups.iter().enumerate().filter(|group| !state.is_settled(group.0))
        {
            poller.spend(group.lits.len())?;
            // One bit cannot track a literal that holds until its option is taken, or counts twice.
            let is_repeated =
                |lit: Lit| !index.groups_of.row(lit.index()).is_sorted_by(|a, b| a < b);
            if state.open_options(at).any(|lit| lit.holds(&problem.values) || is_repeated(lit)) {
                let test = Test::Between(group.is_required.into(), 1);
                holds &= problem.add_sum(group.lits.iter().map(|&lit| (lit, 1)), &[], test);
            } else {
                problem.add_item(state.open_options(at), group.is_required, group.tag);
            }
        }
        for limit in &index.sums {
            poller.spend(limit.terms.len())?;
            let test = Test::Between(i64::MIN, limit.capacity);
            holds &= problem.add_sum(limit.terms.iter().copied(), &[], test);
        }
        for (comparison, _) in &index.comparisons {
            poller.spend(comparison.terms.len())?;
            let values = comparison.terms.iter().flatten();
            let terms = values.map(|&(value, lit)| (lit, value));
            holds &= problem.add_sum(terms, &comparison.guard, Test::Comparison(comparison));
        }
        for (lits, [least, most]) in question.conditions.iter().copied().flatten() {
            let test = Test::Between((*least).into(), (*most).into());
            holds &= problem.add_sum(lits.iter().map(|&lit| (lit, 1)), &[], test);
        }
        for pool in question.pools {
            problem.add_sum(pool.lits.iter().map(|&lit| (lit, 1)), &[], Test::Pool(pool.copies));
        }

        let mut is_loose = vec![true; options as usize];
        for item in problem.items.iter().filter(|item| item.is_required) {
            holds &= !item.options.is_empty();
            item.options.iter().for_each(|&option| is_loose[option as usize] = false);
        }
        let loose = (0..options).filter(|&option| is_loose[option as usize]);
        let alone = |option| Item { options: vec![option], is_required: false, tag: None };
        problem.items.extend(loose.map(alone));
        Ok(holds.then_some(problem))
    }

    fn add_item(&mut self, lits: impl Iterator<Item = Lit>, is_required: bool, tag: Tag) {
        let options: Vec<u32> = lits.filter_map(|lit| self.option_of[lit.variable()]).collect();
        if is_required || options.len() > 1 {
            self.items.push(Item { options, is_required, tag: Some(tag) });
        }
    }

    /// False if the sum is already known to fail.
    fn add_sum(
        &mut self,
        terms: impl Iterator<Item = (Lit, i64)>,
        guard: &[Lit],
        test: Test<'m>,
    ) -> bool {
        let option =
            |lit: Lit| if lit.is_constant() { None } else { self.option_of[lit.variable()] };
        if guard.iter().any(|&lit| option(lit).is_none() && !lit.holds(&self.values)) {
            return true;
        }
        let guard: Vec<_> = guard
            .iter()
            .filter_map(|&lit| Some((option(lit)?, !lit.holds(&self.values))))
            .collect();
        let (mut weights, mut constant) = (BTreeMap::new(), 0);
        for (lit, weight) in terms {
            constant += if lit.holds(&self.values) { weight } else { 0 };
            if let Some(option) = option(lit) {
                *weights.entry(option).or_insert(0) +=
                    if lit.holds(&self.values) { -weight } else { weight };
            }
        }
        let terms: Vec<(u32, i64)> = weights.into_iter().filter(|term| term.1 != 0).collect();
        if terms.is_empty() && guard.is_empty() {
            return test.allows_some(constant, constant);
        }
        self.sums.push(Sum { terms, constant, guard, test });
        true
    }
}

/// Gives each variable's value to its image, and rules out the orbits that clash with themselves,
/// until nothing more follows. False on a clash. The map sends no two variables to the same image,
/// so those still open then lie on cycles.
fn close_under(state: &mut State, image: &[Lit], poller: &mut Poller) -> Result<bool> {
    let groups = |lit: Lit| state.index().groups_of.row(lit.index());
    let mut clashing = Vec::new();
    for lit in state.open_lits() {
        poller.spend(groups(lit).len())?;
        let next = |other: &Lit| Some(other.renamed(image));
        let later = std::iter::successors(next(&lit), next);
        let mut orbit = later.take_while(|&other| other != lit && other != Lit::FALSE);
        if orbit
            .any(|other| groups(other).iter().any(|group| groups(lit).binary_search(group).is_ok()))
        {
            clashing.push(!lit);
        }
    }
    if !state.assume_all(&clashing) {
        return Ok(false);
    }
    loop {
        let mark = state.mark();
        for (lit, &image) in (0..).map(Lit::positive).zip(image) {
            poller.spend(0)?;
            let known = if image == Lit::FALSE { Some(false) } else { state.value(image) };
            let implied = match (state.value(lit), known) {
                (Some(own), Some(other)) if own != other => return Ok(false),
                (Some(value), None) => image.negated_if(!value),
                (None, Some(value)) => lit.negated_if(!value),
                _ => continue,
            };
            if state.assume(implied, Strength::Full).is_err() {
                return Ok(false);
            }
        }
        if state.mark() == mark {
            return Ok(true);
        }
    }
}
