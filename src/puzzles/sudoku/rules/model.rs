//! The model as a rule sees it: by cells.
//!
//! Each cell is an integer with a literal for every value. A rule may restrict one cell, relate two,
//! keep several distinct, add them up, or choose a set of distinct values with a given sum. The
//! auxiliary variables that this takes all follow from the cells, so they change no count.

use ndarray::Array2;
use puzzlesat_encodings::{Comparison, Int, Linear, Lit, Model, Tag};

use super::Cell;
use crate::puzzle::{Budget, Error, Result};

/// A value's supports are listed unless they outnumber its conflicts this many times. Supports
/// propagate more, but in a large grid nearly every value would list nearly every other.
const SUPPORTS_PER_CONFLICT: usize = 8;
/// The sets of values with a given sum are listed if there are at most this many,
const MAX_COMBINATIONS: usize = 400;
/// and if finding them takes at most this many steps.
const MAX_COMBINATION_STEPS: usize = 30_000;
/// For the budget, this many literals count as a clause.
const LITERALS_PER_CLAUSE: u64 = 3;

/// A model with its cells. Once the budget is spent it takes no more constraints, and
/// [`GridModel::end_rule`] says why.
pub(super) struct GridModel<'p> {
    pub size: usize,
    model: &'p mut Model,
    cells: &'p Array2<Int>,
    budget: &'p Budget,
    /// The rule's position among the puzzle's, and its name.
    rule: (usize, &'static str),
    tag: Tag,
    /// The literals that the rules have posted so far.
    spent: u64,
    failure: Option<Error>,
}

impl<'p> GridModel<'p> {
    pub fn new(model: &'p mut Model, cells: &'p Array2<Int>, budget: &'p Budget) -> GridModel<'p> {
        let (size, tag) = (cells.nrows(), model.tag("rule", "rule"));
        GridModel { size, model, cells, budget, rule: (0, ""), tag, spent: 0, failure: None }
    }

    pub fn begin_rule(&mut self, position: usize, name: &'static str) {
        self.rule = (position, name);
        self.because(name.to_owned());
    }

    pub fn end_rule(&mut self) -> Result<()> {
        self.can_spend(0);
        self.failure.take().map_or(Ok(()), Err)
    }

    fn can_spend(&mut self, literals: usize) -> bool {
        self.spent += literals as u64;
        if self.failure.is_none() {
            let (variables, clauses) =
                (self.model.variables() as u64, self.spent / LITERALS_PER_CLAUSE);
            self.failure =
                self.budget.admit(variables, clauses, "give more clues or fewer rules").err();
        }
        self.failure.is_none()
    }

    /// Puts the constraints that follow into words, for hints, traces and annotated formulas.
    pub fn because(&mut self, sentence: String) -> &mut Self {
        self.tag = self.model.tag(self.rule.1, sentence);
        self
    }

    pub fn int(&self, cell: Cell) -> Int {
        self.cells[cell]
    }

    /// The literal for an integer's taking `value`.
    pub fn is(&self, int: Int, value: usize) -> Lit {
        self.model.takes(int, value as i64)
    }

    /// Each value of an integer with its literal.
    pub fn options(&self, int: Int) -> Vec<(usize, Lit)> {
        self.model.options(int).into_iter().map(|(value, lit)| (value as usize, lit)).collect()
    }

    pub fn ints(&self, cells: &[Cell]) -> Vec<Int> {
        cells.iter().map(|&cell| self.int(cell)).collect()
    }

    /// For each cell, the literal for holding `value`.
    pub fn places(&self, cells: &[Cell], value: usize) -> Vec<Lit> {
        cells.iter().map(|&cell| self.is(self.int(cell), value)).collect()
    }

    pub fn sum(&self, cells: &[Cell]) -> Linear {
        Linear::sum(self.ints(cells))
    }

    /// Auxiliary variables. `Rules::name_auxiliary` puts them into words.
    pub fn fresh(&mut self, name: &str, count: usize) -> Vec<Lit> {
        let at = self.rule.0;
        let axes = [("rule", at + 1), ("index", count)];
        self.model.sparse(name, axes, (0..count).map(|index| [at, index]))
    }

    /// An auxiliary integer.
    pub fn number(&mut self, name: &str, values: std::ops::Range<usize>) -> Int {
        let lits = self.fresh(name, values.len());
        self.model.exactly_one(self.tag, lits.iter().copied());
        self.model.int_by_value(values.map(|value| value as i64).zip(lits))
    }

    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        if self.failure.is_none() {
            self.model.clause(self.tag, lits.into_iter().inspect(|_| self.spent += 1));
        }
    }

    /// Makes `output` hold exactly when one of the inputs does.
    pub fn define_any(&mut self, output: Lit, inputs: &[Lit]) {
        inputs.iter().for_each(|&input| self.clause([!input, output]));
        self.clause(inputs.iter().copied().chain([!output]));
    }

    /// For each position from 0 to the end, whether a literal holds in one of the groups before it.
    pub fn any_before<G: AsRef<[Lit]>>(&mut self, name: &str, groups: &[G]) -> Vec<Lit> {
        let mut before = vec![Lit::FALSE];
        for (group, next) in groups.iter().zip(self.fresh(name, groups.len())) {
            self.define_any(next, &[group.as_ref(), &before[before.len() - 1..]].concat());
            before.push(next);
        }
        before
    }

    pub fn require(&mut self, comparison: Comparison) {
        if self.can_spend(comparison.terms().len() * self.size) {
            self.model.require(self.tag, comparison);
        }
    }

    /// Allows a cell only the values that pass a test.
    pub fn restrict(&mut self, cell: Cell, test: impl Fn(usize) -> bool) {
        for (_, lit) in self.options(self.int(cell)).into_iter().filter(|&(value, _)| !test(value))
        {
            self.clause([!lit]);
        }
    }

    /// Allows two cells only the pairs of values that pass a test. Each value of either cell needs
    /// a support: a value of the other that goes with it. Unit propagation then removes every value
    /// that has none (Gent, 2002).
    pub fn relate(&mut self, cells: [Cell; 2], test: impl Fn(usize, usize) -> bool) {
        self.relate_if(Lit::TRUE, cells, test);
    }

    /// The same, only where `guard` holds.
    pub fn relate_if(
        &mut self,
        guard: Lit,
        [a, b]: [Cell; 2],
        test: impl Fn(usize, usize) -> bool,
    ) {
        if self.can_spend(0) {
            let (a, b) = (self.int(a), self.int(b));
            self.support(guard, a, b, &test);
            self.support(guard, b, a, |b, a| test(a, b));
        }
    }

    /// Half of [`GridModel::relate_if`]: each value of `own` needs a support in `other`.
    pub fn support(
        &mut self,
        guard: Lit,
        own: Int,
        other: Int,
        test: impl Fn(usize, usize) -> bool,
    ) {
        let others = self.options(other);
        for (value, lit) in self.options(own) {
            let (supports, conflicts): (Vec<(usize, Lit)>, Vec<_>) =
                others.iter().partition(|&&(with, _)| test(value, with));
            if supports.len() > SUPPORTS_PER_CONFLICT * conflicts.len() {
                conflicts.iter().for_each(|with| self.clause([!guard, !lit, !with.1]));
            } else {
                self.clause([!guard, !lit].into_iter().chain(supports.iter().map(|with| with.1)));
            }
        }
    }

    pub fn distinct(&mut self, cells: &[Cell]) {
        if cells.len() > self.size {
            // Left to itself, a solver would take ages over this pigeonhole argument.
            self.clause([]);
        } else if self.can_spend(cells.len() * self.size) {
            let ints = self.ints(cells);
            self.model.all_different(self.tag, &ints);
        }
    }

    /// Gives all groups the same sum.
    pub fn equal_sums(&mut self, groups: &[Vec<Cell>]) {
        let lengths = || groups.iter().map(Vec::len);
        let (shortest, longest) = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
        if groups.len() < 2 || !self.can_spend(shortest * self.size) {
            return;
        }
        let total = match groups.iter().find(|group| group.len() == 1) {
            Some(single) => self.int(single[0]),
            None => self.number("total", longest..shortest * self.size + 1),
        };
        groups.iter().for_each(|group| self.require(self.sum(group).equals(total)));
    }

    /// Of these cells, which are distinct, those marked `inside` number `count` and add up to `total`.
    ///
    /// This reasons as a player does, on the set of values rather than on the cells: a variable for
    /// each value says whether it is inside, and those that are must be one of the combinations
    /// that make the total. A plain sum would not know that 17 in two cells needs an 8 and a 9.
    pub fn combination(&mut self, cells: &[Cell], inside: &[Lit], count: Int, total: usize) {
        if !self.can_spend(cells.len() * self.size) {
            return;
        }
        let (used, lengths) = (self.fresh("used", self.size), self.options(count));
        for (value, &used) in (1..).zip(&used) {
            let places = self.places(cells, value);
            for (&place, &inside) in places.iter().zip(inside) {
                self.clause([!place, !inside, used]);
                self.clause([!place, inside, !used]);
            }
            self.clause(places.into_iter().chain([!used]));
        }
        let Some(sets) = combinations(self.size, &lengths, total) else {
            let weighted = (1..).zip(&used).map(|(value, &used)| Linear::from(used) * value);
            self.require(Linear::sum(weighted).equals(total as i64));
            return self.require(Linear::sum(used).equals(count));
        };
        let chosen = self.fresh("combination", sets.len());
        let those = |test: &dyn Fn(&Vec<usize>) -> bool| -> Vec<Lit> {
            sets.iter().zip(&chosen).filter(|set| test(set.0)).map(|set| *set.1).collect()
        };
        for (value, &used) in (1..).zip(&used) {
            self.define_any(used, &those(&|set| set.contains(&value)));
            self.define_any(!used, &those(&|set| !set.contains(&value)));
        }
        for (length, lit) in lengths {
            self.define_any(lit, &those(&|set| set.len() == length));
        }
    }
}

/// The sets of values up to `size` that add up to `total` and have one of these `lengths`; `None` if there are too many.
fn combinations(size: usize, lengths: &[(usize, Lit)], total: usize) -> Option<Vec<Vec<usize>>> {
    let longest = lengths.last().map_or(0, |&(length, _)| length);
    let (mut found, mut open) = (Vec::new(), vec![(Vec::<usize>::new(), total)]);
    for _ in 0..MAX_COMBINATION_STEPS {
        let Some((set, lacking)) = open.pop() else { return Some(found) };
        // Values are added from the top, so none of those to come exceeds the next.
        let (room, top) = (longest - set.len(), set.last().map_or(size, |last| last - 1));
        for next in (1..=top.min(lacking)).filter(|next| next * room >= lacking) {
            open.push(([&set[..], &[next]].concat(), lacking - next));
        }
        if lacking == 0 && lengths.iter().any(|&(length, _)| length == set.len()) {
            (found.len() < MAX_COMBINATIONS).then(|| found.push(set))?;
        }
    }
    None
}
