//! Expressions: literals and integers that are defined by others.
//!
//! A definition demands nothing, since its function has a value whatever its operands are. So its
//! result never tells solutions apart, and it costs no clause until a constraint uses it.

mod arithmetic;
mod flatten;
mod function;

use std::collections::HashSet;

pub(crate) use function::Function;

use crate::constraint::Allowed;
use crate::model::{Atom, Variable};
use crate::{Comparison, Int, Linear, Lit, Model, Tag};

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub function: Function,
    pub operands: Vec<Int>,
    pub result: Atom,
}

impl Model {
    /// The literal for `int == value`.
    pub fn is(&mut self, int: Int, value: i64) -> Lit {
        self.value_lit(int, value).unwrap_or_else(|| self.holds(int.equals(value)))
    }

    /// The literal that is true just where a comparison is met.
    ///
    /// # Panics
    /// If its sum does not [fit](Model::fits).
    pub fn holds(&mut self, comparison: Comparison) -> Lit {
        assert!(self.fits(&comparison.terms), "a sum may reach 2^61 at most");
        let Comparison { guard, terms, allowed } = comparison;
        let function = Function::Compare(Allowed { is_negated: false, ..allowed });
        let is_met = self.define_lit(function, terms).negated_if(allowed.is_negated);
        self.any(guard.into_iter().map(|lit| !lit).chain([is_met]))
    }

    /// The literal that is true just where all of these are.
    pub fn all(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        let (mut lits, already_false) = self.gather(lits.into_iter().map(|lit| !lit));
        lits.sort_unstable();
        lits.dedup();
        match lits[..] {
            _ if already_false > 0 => Lit::FALSE,
            [] => Lit::TRUE,
            [only] => !only,
            _ => self.define_lit(Function::All, lits.iter().map(|&lit| Int::from(!lit)).collect()),
        }
    }

    /// The literal that is true just where at least one of these is.
    pub fn any(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        !self.all(lits.into_iter().map(|lit| !lit))
    }

    /// The literal that is true just where one of the two is.
    pub fn xor(&mut self, a: Lit, b: Lit) -> Lit {
        self.holds(Linear::sum([a, b]).equals(1))
    }

    /// A sum as one integer.
    ///
    /// # Panics
    /// If it does not [fit](Model::fits).
    pub fn int(&mut self, sum: impl Into<Linear>) -> Int {
        let sum = sum.into();
        assert!(self.fits(&sum.terms), "a sum may reach 2^61 at most");
        let (terms, constant) = self.normalised(&sum.terms);
        match terms[..] {
            [] => constant.into(),
            [term] => term + constant,
            _ => self.define_int(Function::Sum, terms) + constant,
        }
    }

    /// The distance from 0.
    pub fn abs(&mut self, int: Int) -> Int {
        self.define_int(Function::Abs, vec![int])
    }

    /// `x * y`; `None` if that can pass ±2⁶⁰.
    pub fn product(&mut self, x: Int, y: Int) -> Option<Int> {
        function::can_multiply(self, x, y).then(|| self.define_int(Function::Product, vec![x, y]))
    }

    /// `x / y`, rounded down as Python does. It is 0 where `y` is.
    pub fn quotient(&mut self, x: Int, y: Int) -> Int {
        self.define_int(Function::Quotient, vec![x, y])
    }

    /// What [`Model::quotient`] leaves, which has the sign of `y`. It is 0 where `y` is.
    pub fn remainder(&mut self, x: Int, y: Int) -> Int {
        self.define_int(Function::Remainder, vec![x, y])
    }

    /// The greatest of the integers.
    ///
    /// # Panics
    /// If there is none.
    pub fn maximum(&mut self, ints: &[Int]) -> Int {
        assert!(!ints.is_empty(), "nothing has no maximum");
        self.define_int(Function::Maximum, ints.to_vec())
    }

    /// The least of the integers; see [`Model::maximum`].
    pub fn minimum(&mut self, ints: &[Int]) -> Int {
        -self.maximum(&Vec::from_iter(ints.iter().map(|&int| -int)))
    }

    /// The entry at an index from 0. An index out of range takes the nearest entry, so demand the
    /// range where it matters.
    ///
    /// # Panics
    /// If there is no entry.
    pub fn element(&mut self, entries: &[Int], index: Int) -> Int {
        assert!(!entries.is_empty(), "nothing has no element");
        self.define_int(Function::Element, [&[index], entries].concat())
    }

    /// `x` where the literal holds, and `y` elsewhere.
    pub fn choose(&mut self, lit: Lit, x: Int, y: Int) -> Int {
        self.element(&[y, x], lit.into())
    }

    /// Demands a literal. Where it stands for a comparison, or for all or any of some literals, that
    /// is posted in its place, which spares the variable and half of the clauses.
    pub fn assert(&mut self, tag: Tag, lit: Lit) {
        for lit in self.conjuncts(lit) {
            match self.definition_of(lit) {
                Some(&Definition {
                    function: Function::Compare(allowed), ref operands, ..
                }) => {
                    let comparison =
                        Comparison { guard: Vec::new(), terms: operands.clone(), allowed };
                    self.require(tag, if lit.is_negative() { !comparison } else { comparison });
                }
                _ => self.clause(tag, self.conjuncts(!lit).into_iter().map(|lit| !lit)),
            }
        }
    }

    /// The literals that all hold just where this one does, with nested conjunctions spelled out.
    fn conjuncts(&self, lit: Lit) -> Vec<Lit> {
        let (mut found, mut waiting, mut seen) = (Vec::new(), vec![lit], HashSet::new());
        while let Some(lit) = waiting.pop() {
            match self.definition_of(lit).filter(|_| !lit.is_negative()) {
                Some(Definition { function: Function::All, operands, .. }) => {
                    let lits = operands.iter().rev().filter_map(|operand| operand.as_lit());
                    waiting.extend(lits.filter(|&lit| seen.insert(lit)));
                }
                _ => found.push(lit),
            }
        }
        found
    }

    fn definition_of(&self, lit: Lit) -> Option<&Definition> {
        self.defined_lits.get(&lit.variable()).map(|&position| &self.definitions[position])
    }

    fn define_lit(&mut self, function: Function, operands: Vec<Int>) -> Lit {
        let result = self.define(function, operands, |model| {
            let lit = model.inner_lit();
            model.defined_lits.insert(lit.variable(), model.definitions.len());
            lit.into()
        });
        result.as_lit().unwrap_or(Lit::FALSE)
    }

    fn define_int(&mut self, function: Function, operands: Vec<Int>) -> Int {
        assert!(operands.iter().all(|&int| self.fits(&[int])), "an integer may reach 2^61 at most");
        let range = function.range(self, &operands);
        self.define(function, operands, |model| model.add_variable(Variable::new(range.into())))
    }

    fn define(
        &mut self,
        function: Function,
        operands: Vec<Int>,
        fresh: impl FnOnce(&mut Model) -> Int,
    ) -> Int {
        if let Some(value) = function.of_constants(self, &operands) {
            return value.into();
        }
        let key = (function, operands);
        if let Some(&known) = self.defined.get(&key) {
            return known;
        }
        let result = fresh(self);
        self.definitions.push(Definition {
            function,
            operands: key.1.clone(),
            result: result.atom,
        });
        self.defined.insert(key, result);
        self.is_whole = true;
        result
    }
}
