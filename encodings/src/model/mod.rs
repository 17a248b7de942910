//! The model that stands between a puzzle and its clauses.
//!
//! A puzzle states its rules once, and every engine and every encoding reads them from here. A model
//! may hold millions of constraints, so their literals share one array and their numbers another.
//! Constant literals are folded away as a constraint is added, so that no reader has to.

mod arithmetic;
mod constraint;
mod linear;
mod objective;
mod primitive;
mod rule;
mod variables;

use std::ops::{Range, RangeInclusive};

pub use constraint::{Constraint, Integer, Relation};
pub use linear::{Comparison, Linear, ValueInt};
pub use objective::Objective;
pub use primitive::Primitive;
pub use rule::{Rule, Tag};
pub use variables::{Assignment, Choice, Grid, VariableMap};
pub(crate) use variables::{Block, MAX_AXES};

use crate::Lit;

static ORDER: Rule = Rule::new("order", "an integer that is at most v is at most v + 1");

/// Boolean choices, integers, constraints on them, and perhaps an objective.
///
/// The **decisions** must determine a solution, and each solution must have exactly one way to
/// take them. They are the variables of a search, the projection of a count, and the literals of a
/// blocking clause.
#[derive(Clone, Debug, Default)]
pub struct Model {
    map: VariableMap,
    constraints: Vec<Stored>,
    decisions: Vec<Range<u32>>,
    lits: Vec<Lit>,
    /// Weights, bounds and the values of integers.
    numbers: Vec<u64>,
    comparisons: Vec<Comparison>,
    /// The sentences of the tags that were made at run time.
    sentences: Vec<String>,
    objective: Option<Objective>,
    hints: Vec<Lit>,
}

#[derive(Clone, Debug)]
struct Stored {
    tag: Tag,
    kind: Kind,
    lits: Range<u32>,
}

/// Each `numbers_at` is where the constraint's numbers start: weights first, then bounds.
#[derive(Clone, Copy, Debug)]
enum Kind {
    Decision,
    ExactlyOne,
    AtMostOne,
    Clause,
    Between { numbers_at: u32 },
    Sum { numbers_at: u32, total: Integer },
    Precedes { numbers_at: u32, first: Integer, second: Integer },
    Linear { at: u32 },
}

impl Model {
    /// A model with no variables.
    pub fn new() -> Model {
        Model::default()
    }

    /// A tag made at run time. Constraints of one rule share a short name, such as `cage`, and each
    /// has a sentence that can follow "the rule that". A program can use 4,096 different names;
    /// more are all called `other`. Sentences have no limit, and are freed with the model.
    pub fn tag(&mut self, rule: &str, sentence: impl Into<String>) -> Tag {
        self.sentences.push(sentence.into());
        Rule::interned(rule).at([self.sentences.len() - 1])
    }

    /// What the constraints with this tag demand, in words.
    pub fn sentence(&self, tag: Tag) -> String {
        let own = tag.sentence_at().and_then(|at| self.sentences.get(at));
        own.cloned().unwrap_or_else(|| tag.to_string())
    }

    /// Adds a variable for every cell of a grid, in row-major order.
    pub fn grid<const N: usize>(&mut self, name: &str, axes: [(&str, usize); N]) -> Grid<N> {
        const { assert!(N <= MAX_AXES, "a block has at most six axes") };
        let lens = axes.map(|axis| axis.1);
        Grid { first: self.add_block(name, &axes, lens.iter().product(), None), lens }
    }

    /// Adds a variable for each of some cells of a grid, and returns them in the same order.
    pub fn sparse<const N: usize>(
        &mut self,
        name: &str,
        axes: [(&str, usize); N],
        cells: impl IntoIterator<Item = [usize; N]>,
    ) -> Vec<Lit> {
        const { assert!(N <= MAX_AXES, "a block has at most six axes") };
        let flatten = |cell: [usize; N]| {
            cell.iter().zip(axes).fold(0, |flat, (&at, axis)| flat * axis.1 as u64 + at as u64)
        };
        let cells: Vec<u64> = cells.into_iter().map(flatten).collect();
        let len = cells.len();
        let first = self.add_block(name, &axes, len, Some(cells));
        (first..first + len).map(Lit::positive).collect()
    }

    /// Says that the last axis of the last block lists values, from `least` on.
    #[doc(hidden)]
    pub fn count_values_from(&mut self, least: i64) {
        self.map.blocks.last_mut().into_iter().for_each(|block| block.least = Some(least));
    }

    /// Adds the integer `name[index]`, which takes one of the ascending `values`.
    pub fn integer(&mut self, name: &str, index: usize, values: &[u64]) -> Integer {
        let axes =
            [("index", index + 1), ("below", values.last().map_or(1, |&top| top as usize + 1))];
        let first = self.variables() as u32;
        let lits = self.sparse(name, axes, values.iter().map(|&value| [index, value as usize]));
        for pair in lits.windows(2) {
            self.clause(ORDER.at([]), [!pair[0], pair[1]]);
        }
        self.clause(ORDER.at([]), lits.last().copied());
        let values_at = self.numbers.len() as u32;
        self.numbers.extend(values);
        Integer { first, len: values.len() as u32, values_at }
    }

    /// The values that an integer can take.
    pub fn values(&self, integer: Integer) -> &[u64] {
        &self.numbers[integer.values_at as usize..][..integer.len as usize]
    }

    /// The literal for `integer < bound`; a constant where the values settle it.
    pub fn below(&self, integer: Integer, bound: u64) -> Lit {
        match self.values(integer).partition_point(|&value| value < bound) {
            0 => Lit::FALSE,
            all if all == integer.len as usize => Lit::TRUE,
            some => Lit::positive(integer.first as usize + some - 1),
        }
    }

    /// Adds a decision: exactly one of `lits` holds.
    pub fn decide(&mut self, tag: Tag, lits: impl IntoIterator<Item = Lit>) {
        self.add_one_of(tag, Kind::Decision, lits);
    }

    /// Adds a yes-or-no decision, which constrains nothing.
    pub fn decide_whether(&mut self, tag: Tag, lit: Lit) {
        self.decide(tag, [lit, !lit]);
    }

    /// Demands exactly one of `lits`.
    pub fn exactly_one(&mut self, tag: Tag, lits: impl IntoIterator<Item = Lit>) {
        self.add_one_of(tag, Kind::ExactlyOne, lits);
    }

    /// Allows at most one of `lits`.
    pub fn at_most_one(&mut self, tag: Tag, lits: impl IntoIterator<Item = Lit>) {
        self.add_one_of(tag, Kind::AtMostOne, lits);
    }

    /// Demands at least one of `lits`.
    pub fn clause(&mut self, tag: Tag, lits: impl IntoIterator<Item = Lit>) {
        let (lits, already_true) = self.store(lits);
        if already_true == 0 {
            self.constraints.push(Stored { tag, kind: Kind::Clause, lits });
        } else {
            self.lits.truncate(lits.start as usize);
        }
    }

    /// Demands that the weights of the true terms add up to a value in `range`.
    /// All the weights together must fit in a `u64`.
    pub fn between(
        &mut self,
        tag: Tag,
        terms: impl IntoIterator<Item = (Lit, u64)>,
        range: RangeInclusive<u64>,
    ) {
        let (lits, numbers_at, fixed) = self.store_terms(terms);
        let Some(most) = range.end().checked_sub(fixed) else {
            return self.clause(tag, []);
        };
        self.numbers.extend([range.start().saturating_sub(fixed), most]);
        self.constraints.push(Stored { tag, kind: Kind::Between { numbers_at }, lits });
    }

    /// Demands that the weights of the true terms add up to `total`. The sum is unary, so the
    /// formula grows with the square of the total's largest value.
    pub fn sum(&mut self, tag: Tag, terms: impl IntoIterator<Item = (Lit, u64)>, total: Integer) {
        let (mut lits, numbers_at, fixed) = self.store_terms(terms);
        if fixed > 0 {
            self.lits.push(Lit::TRUE);
            self.numbers.push(fixed);
            lits.end += 1;
        }
        self.constraints.push(Stored { tag, kind: Kind::Sum { numbers_at, total }, lits });
    }

    /// Demands `first + gap <= second` where both guards hold. Use [`Lit::TRUE`] for no guard.
    pub fn precedes(
        &mut self,
        tag: Tag,
        guard: [Lit; 2],
        first: Integer,
        gap: u64,
        second: Integer,
    ) {
        if guard.contains(&Lit::FALSE) {
            return;
        }
        let (start, numbers_at) = (self.lits.len() as u32, self.numbers.len() as u32);
        self.lits.extend(guard);
        self.numbers.push(gap);
        let kind = Kind::Precedes { numbers_at, first, second };
        self.constraints.push(Stored { tag, kind, lits: start..start + 2 });
    }

    /// Asks a solver to try these literals first, in this order. Hints never change the solutions.
    pub fn hint(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.hints.extend(lits.into_iter().filter(|lit| !lit.is_constant()));
    }

    /// The literals to try first.
    pub fn hints(&self) -> &[Lit] {
        &self.hints
    }

    /// The number of variables.
    pub fn variables(&self) -> usize {
        self.map.variables()
    }

    /// What each variable means.
    pub fn map(&self) -> &VariableMap {
        &self.map
    }

    /// The options of each decision.
    pub fn decisions(&self) -> impl ExactSizeIterator<Item = &[Lit]> {
        self.decisions.iter().map(|range| self.slice(range))
    }

    /// Every constraint, decisions included, in the order they were added.
    pub fn constraints(&self) -> impl ExactSizeIterator<Item = Constraint<'_>> {
        self.constraints.iter().map(|stored| self.view(stored))
    }

    /// The constraint at this position of [`Model::constraints`].
    pub fn constraint(&self, position: usize) -> Constraint<'_> {
        self.view(&self.constraints[position])
    }

    /// A model with the same variables, no decisions and no objective, and only the constraints at these positions.
    pub fn subset(&self, positions: impl IntoIterator<Item = usize>) -> Model {
        let plain = |position: usize| {
            let mut stored = self.constraints[position].clone();
            if matches!(stored.kind, Kind::Decision) {
                stored.kind = Kind::ExactlyOne;
            }
            stored
        };
        Model {
            map: self.map.clone(),
            constraints: positions.into_iter().map(plain).collect(),
            decisions: Vec::new(),
            lits: self.lits.clone(),
            numbers: self.numbers.clone(),
            comparisons: self.comparisons.clone(),
            sentences: self.sentences.clone(),
            objective: None,
            hints: Vec::new(),
        }
    }

    #[inline]
    fn view(&self, stored: &Stored) -> Constraint<'_> {
        let is_decision = matches!(stored.kind, Kind::Decision);
        Constraint { tag: stored.tag, relation: self.relation(stored), is_decision }
    }

    #[inline]
    fn relation(&self, stored: &Stored) -> Relation<'_> {
        let lits = self.slice(&stored.lits);
        let numbers = |at: u32| &self.numbers[at as usize..];
        match stored.kind {
            Kind::Decision | Kind::ExactlyOne => Relation::ExactlyOne(lits),
            Kind::AtMostOne => Relation::AtMostOne(lits),
            Kind::Clause => Relation::Clause(lits),
            Kind::Linear { at } => Relation::Linear(&self.comparisons[at as usize]),
            Kind::Between { numbers_at } => {
                let (weights, bounds) = numbers(numbers_at).split_at(lits.len());
                Relation::Between { lits, weights, least: bounds[0], most: bounds[1] }
            }
            Kind::Sum { numbers_at, total } => {
                Relation::Sum { lits, weights: &numbers(numbers_at)[..lits.len()], total }
            }
            Kind::Precedes { numbers_at, first, second } => {
                let gap = numbers(numbers_at)[0];
                Relation::Precedes { guard: [lits[0], lits[1]], first, gap, second }
            }
        }
    }

    #[inline]
    fn slice(&self, range: &Range<u32>) -> &[Lit] {
        &self.lits[range.start as usize..range.end as usize]
    }

    fn add_block(
        &mut self,
        name: &str,
        axes: &[(&str, usize)],
        len: usize,
        cells: Option<Vec<u64>>,
    ) -> usize {
        assert!(axes.len() <= MAX_AXES, "a block has at most six axes");
        let first = self.variables();
        let name = if name.is_empty() { "_" } else { name };
        if len > 0 {
            let axes = axes.iter().map(|&(axis, len)| (axis.into(), len as u64)).collect();
            self.map.blocks.push(Block { name: name.into(), axes, first, len, cells, least: None });
        }
        first
    }

    fn add_one_of(&mut self, tag: Tag, kind: Kind, lits: impl IntoIterator<Item = Lit>) {
        let (lits, already_true) = self.store(lits);
        match (already_true, kind) {
            (0, Kind::AtMostOne) if lits.len() < 2 => self.lits.truncate(lits.start as usize),
            (0, _) => {
                if matches!(kind, Kind::Decision) {
                    self.decisions.push(lits.clone());
                }
                self.constraints.push(Stored { tag, kind, lits });
            }
            (1, _) => {
                for lit in self.lits.split_off(lits.start as usize) {
                    self.clause(tag, [!lit]);
                }
            }
            _ => self.clause(tag, []),
        }
    }

    /// Stores the literals that are not constants, and counts the true ones.
    fn store(&mut self, lits: impl IntoIterator<Item = Lit>) -> (Range<u32>, usize) {
        let start = self.lits.len() as u32;
        let mut already_true = 0;
        lits.into_iter().for_each(|lit| match lit {
            Lit::FALSE => {}
            Lit::TRUE => already_true += 1,
            lit => self.lits.push(lit),
        });
        (start..self.lits.len() as u32, already_true)
    }

    /// Stores the undecided terms. Also returns where their weights start, and the true weight.
    fn store_terms(
        &mut self,
        terms: impl IntoIterator<Item = (Lit, u64)>,
    ) -> (Range<u32>, u32, u64) {
        let (start, numbers_at) = (self.lits.len() as u32, self.numbers.len() as u32);
        let mut fixed = 0;
        for (lit, weight) in terms {
            if lit == Lit::TRUE {
                fixed += weight;
            } else if lit != Lit::FALSE && weight > 0 {
                self.lits.push(lit);
                self.numbers.push(weight);
            }
        }
        (start..self.lits.len() as u32, numbers_at, fixed)
    }
}
