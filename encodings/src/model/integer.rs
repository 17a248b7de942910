//! The model's one kind of integer, and the literals that speak of it.
//!
//! An integer variable is only a domain until a constraint needs literals for it. It then gets a
//! *view*: **by value**, a literal "equal to v" for each value (the direct encoding); **by
//! order**, a chain of literals "at most v" (Tamura, Taga, Kitagawa and Banbara, 2009); or **by
//! bits**, its binary digits. It may have several, tied together by clauses.

use std::ops::{Add, Mul, Neg, Sub};

use super::{Domain, Model, Rule};
use crate::Lit;

pub(crate) static ORDER: Rule = Rule::new("order", "an integer that is at most v is at most v + 1");

/// An integer: a constant, or a multiple of a variable or a literal, plus a constant. So `x + 3`,
/// `-x` and a literal that counts 1 are all integers, and add nothing to a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    pub(crate) atom: Atom,
    pub(crate) factor: i64,
    pub(crate) offset: i64,
}

/// What an integer is a multiple of. A constant is 0 times [`Lit::TRUE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Atom {
    /// Never a negation.
    Lit(Lit),
    Variable(u32),
}

/// An integer variable with its views, each of which is empty until it is made.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub domain: Domain,
    /// By rank: "equal to this value".
    pub by_value: Vec<Lit>,
    /// By rank: "at most this value".
    pub by_order: Vec<Lit>,
    /// The binary digits of its value less `base`, lowest first.
    pub by_bits: Vec<Lit>,
    pub base: i64,
    /// Whether the puzzle chose its literals itself. It then gets no others.
    pub is_given: bool,
}

impl Int {
    /// The literal that it is, if it is 1 where that holds and 0 elsewhere.
    pub fn as_lit(self) -> Option<Lit> {
        match (self.atom, self.factor, self.offset) {
            (_, 0, value @ (0 | 1)) => Some(Lit::constant(value == 1)),
            (Atom::Lit(lit), 1, 0) => Some(lit),
            (Atom::Lit(lit), -1, 1) => Some(!lit),
            _ => None,
        }
    }

    /// Its value where its atom has this one.
    pub(crate) fn at(self, value: i64) -> i64 {
        self.factor * value + self.offset
    }

    /// The reverse: the value of its atom, if there is one. The factor is not 0.
    pub(crate) fn solved_for(self, value: i64) -> Option<i64> {
        let multiple = value.checked_sub(self.offset)?;
        (multiple.checked_rem(self.factor)? == 0).then(|| multiple / self.factor)
    }

    /// `self <= bound` as a bound on its atom, and whether that is negated. The factor is not 0.
    pub(crate) fn solved_for_bound(self, bound: i64) -> (i64, bool) {
        let room = bound.saturating_sub(self.offset).max(-i64::MAX);
        match self.factor > 0 {
            true => (room.div_euclid(self.factor), false),
            false => ((-room).saturating_sub(1).div_euclid(-self.factor), true),
        }
    }
}

impl From<Atom> for Int {
    fn from(atom: Atom) -> Int {
        Int { atom, factor: 1, offset: 0 }
    }
}

impl From<i64> for Int {
    fn from(offset: i64) -> Int {
        Int { atom: Atom::Lit(Lit::TRUE), factor: 0, offset }
    }
}

impl From<Lit> for Int {
    fn from(lit: Lit) -> Int {
        match (lit.is_constant(), lit.is_negative()) {
            (true, is_false) => i64::from(!is_false).into(),
            (false, false) => Atom::Lit(lit).into(),
            (false, true) => -Int::from(!lit) + 1,
        }
    }
}

impl<T: Copy + Into<Int>> From<&T> for Int {
    fn from(other: &T) -> Int {
        (*other).into()
    }
}

impl Add<i64> for Int {
    type Output = Int;

    fn add(self, more: i64) -> Int {
        Int { offset: self.offset.saturating_add(more), ..self }
    }
}

impl Sub<i64> for Int {
    type Output = Int;

    fn sub(self, less: i64) -> Int {
        Int { offset: self.offset.saturating_sub(less), ..self }
    }
}

impl Mul<i64> for Int {
    type Output = Int;

    fn mul(self, by: i64) -> Int {
        let [factor, offset] = [self.factor, self.offset].map(|part| part.saturating_mul(by));
        if factor == 0 { offset.into() } else { Int { factor, offset, ..self } }
    }
}

impl Neg for Int {
    type Output = Int;

    fn neg(self) -> Int {
        self * -1
    }
}

impl Model {
    /// The integer that takes the value whose literal holds. The model must make exactly one of
    /// them hold, as a decision does. The values differ, and the literals may be constants.
    pub fn int_by_value(&mut self, options: impl IntoIterator<Item = (i64, Lit)>) -> Int {
        let mut options: Vec<_> =
            options.into_iter().filter(|&(_, lit)| lit != Lit::FALSE).collect();
        if let Some(&(value, _)) = options.iter().find(|&&(_, lit)| lit == Lit::TRUE) {
            return value.into();
        }
        options.sort_unstable();
        let (values, by_value): (Vec<i64>, _) = options.into_iter().unzip();
        let domain = Domain::from_iter(values);
        self.add_variable(Variable { by_value, is_given: true, ..Variable::new(domain) })
    }

    /// Adds the integer `name[index]`, with a variable "at most v" for each of the ascending
    /// `values`, none of which is negative. It is no decision.
    pub fn int_by_order(&mut self, name: &str, index: usize, values: &[i64]) -> Int {
        let domain = Domain::from_iter(values.iter().copied());
        let axes = [("index", index + 1), ("below", domain.most() as usize + 1)];
        let by_order = self.sparse(name, axes, values.iter().map(|&value| [index, value as usize]));
        self.chain(&by_order);
        self.add_variable(Variable { by_order, is_given: true, ..Variable::new(domain) })
    }

    /// Makes these literals a view by order.
    pub(crate) fn chain(&mut self, at_most: &[Lit]) {
        at_most.windows(2).for_each(|pair| self.clause(ORDER.at([]), [!pair[0], pair[1]]));
        self.clause(ORDER.at([]), at_most.last().copied());
    }

    pub(crate) fn add_variable(&mut self, variable: Variable) -> Int {
        self.integers.push(variable);
        Atom::Variable(self.integers.len() as u32 - 1).into()
    }

    /// The variable that an integer is a multiple of, unless that is a literal or nothing.
    pub(crate) fn variable(&self, int: Int) -> Option<&Variable> {
        let Atom::Variable(number) = int.atom else { return None };
        Some(&self.integers[number as usize])
    }

    /// The least value that an integer can take.
    pub fn least(&self, int: Int) -> i64 {
        let ends = self.variable(int).map(|own| [own.domain.least(), own.domain.most()]);
        int.at(ends.unwrap_or([0, 1])[usize::from(int.factor < 0)])
    }

    /// The greatest value that it can take.
    pub fn most(&self, int: Int) -> i64 {
        -self.least(-int)
    }

    /// How many values it can take.
    pub fn size(&self, int: Int) -> u64 {
        self.variable(int).map_or(1 + u64::from(int.factor != 0), |own| own.domain.size())
    }

    /// The values that it can take, ascending.
    pub fn values(&self, int: Int) -> Vec<i64> {
        let mut values: Vec<i64> = match self.variable(int) {
            Some(own) => own.domain.values().map(|value| int.at(value)).collect(),
            None => (0..self.size(int) as i64).map(|value| int.at(value)).collect(),
        };
        if int.factor < 0 {
            values.reverse();
        }
        values
    }

    /// Each value of an integer [by value](Model::int_by_value), ascending, with its literal.
    ///
    /// # Panics
    /// If it has no such literals.
    pub fn options(&self, int: Int) -> Vec<(i64, Lit)> {
        self.values(int).into_iter().map(|value| (value, self.takes(int, value))).collect()
    }

    /// The literal for `int == value`, of an integer [by value](Model::int_by_value). For any
    /// other, use [`Model::is`].
    ///
    /// # Panics
    /// If it has no such literals.
    pub fn takes(&self, int: Int, value: i64) -> Lit {
        self.value_lit(int, value).expect("the integer has a literal for each value")
    }

    /// The literal for `int < bound`, of an integer [by order](Model::int_by_order).
    ///
    /// # Panics
    /// If it has no such literals.
    pub fn below(&self, int: Int, bound: i64) -> Lit {
        self.order_lit(int, bound - 1).expect("the integer has a literal for each bound")
    }

    pub(crate) fn has_values(&self, int: Int) -> bool {
        self.variable(int).is_none_or(|own| !own.by_value.is_empty())
    }

    /// Whether it has a literal for each bound.
    pub(crate) fn is_by_order(&self, int: Int) -> bool {
        self.variable(int).is_none_or(|own| !own.by_order.is_empty() || own.by_value.len() == 2)
    }

    /// Whether sums take it by its digits.
    pub(crate) fn is_by_bits(&self, int: Int) -> bool {
        self.variable(int).is_some_and(|own| own.by_order.is_empty() && !own.by_bits.is_empty())
    }

    /// An integer that has a view by bits, as a constant and a multiple of each digit.
    pub(crate) fn digit_terms(&self, int: Int) -> Option<Vec<Int>> {
        let own = self.variable(int).filter(|own| !own.by_bits.is_empty())?;
        let digits = own
            .by_bits
            .iter()
            .zip(0..)
            .map(|(&digit, at)| Int::from(digit) * (1 << at) * int.factor);
        Some([Int::from(int.at(own.base))].into_iter().chain(digits).collect())
    }

    /// `int == value`, if a view has it or the domain settles it.
    pub(crate) fn value_lit(&self, int: Int, value: i64) -> Option<Lit> {
        if int.factor == 0 {
            return Some(Lit::constant(int.offset == value));
        }
        let Some(value) = int.solved_for(value) else { return Some(Lit::FALSE) };
        match int.atom {
            Atom::Lit(lit) if value == 0 || value == 1 => Some(lit.negated_if(value == 0)),
            Atom::Lit(_) => Some(Lit::FALSE),
            Atom::Variable(number) => {
                let Variable { domain, by_value, .. } = &self.integers[number as usize];
                let Some(rank) = domain.rank(value) else { return Some(Lit::FALSE) };
                by_value.get(rank).copied().or((domain.size() == 1).then_some(Lit::TRUE))
            }
        }
    }

    /// `int <= bound`, if a view has it or the domain settles it.
    pub(crate) fn order_lit(&self, int: Int, bound: i64) -> Option<Lit> {
        if bound < self.least(int) || bound >= self.most(int) {
            return Some(Lit::constant(bound >= self.most(int)));
        }
        let (bound, is_negated) = int.solved_for_bound(bound);
        let lit = match int.atom {
            Atom::Lit(lit) => !lit,
            Atom::Variable(number) => {
                let Variable { domain, by_value, by_order, .. } = &self.integers[number as usize];
                match (by_order.get(domain.count_up_to(bound) - 1), &by_value[..]) {
                    (Some(&lit), _) => lit,
                    (None, &[_, greater]) => !greater,
                    (None, _) => return None,
                }
            }
        };
        Some(lit.negated_if(is_negated))
    }

    /// The value of an integer of a flat model, given that of each variable. Where no value's
    /// literal holds, it counts as its least.
    pub fn value(&self, int: Int, values: &[bool]) -> i64 {
        let first = |lits: &[Lit]| lits.iter().position(|lit| lit.holds(values));
        match int.atom {
            Atom::Lit(lit) => int.at(lit.holds(values).into()),
            Atom::Variable(number) => {
                let Variable { domain, by_value, by_order, .. } = &self.integers[number as usize];
                if let Some(digits) = by_value.is_empty().then(|| self.digit_terms(int)).flatten() {
                    return digits.into_iter().map(|digit| self.value(digit, values)).sum();
                }
                let rank = if by_value.is_empty() { first(by_order) } else { first(by_value) };
                rank.map_or(self.least(int), |rank| int.at(domain.value(rank)))
            }
        }
    }
}

impl Variable {
    pub fn new(domain: Domain) -> Variable {
        let [by_value, by_order, by_bits] = [(); 3].map(|()| Vec::new());
        Variable { domain, by_value, by_order, by_bits, base: 0, is_given: false }
    }

    pub fn has_view(&self) -> bool {
        !(self.by_value.is_empty() && self.by_order.is_empty() && self.by_bits.is_empty())
    }
}
