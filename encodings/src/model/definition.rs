//! Expressions: literals and integers that are defined by others.
//!
//! A definition demands nothing, since its function has a value whatever its operands are. So its
//! result never tells solutions apart, and it costs no clause until a constraint uses it.

use super::{Atom, Int, Linear, Model, Variable};
use crate::constraint::Allowed;
use crate::{Comparison, Flattener, Halt, Lit};

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub function: Function,
    pub operands: Vec<Int>,
    pub result: Atom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Function {
    Sum,
    /// 1 if the sum is allowed, and 0 if not.
    Compare(Allowed),
}

impl Function {
    /// Its meaning.
    pub fn value(self, operands: &[i64]) -> i64 {
        match self {
            Function::Sum => operands.iter().sum(),
            Function::Compare(allowed) => (allowed.distance(operands.iter().sum()) == 0).into(),
        }
    }

    /// Its result in a flat model.
    pub fn flatten(self, operands: Vec<Int>, out: &mut Flattener) -> Result<Int, Halt> {
        match self {
            Function::Sum => out.sum(Linear { terms: operands }),
            Function::Compare(allowed) => {
                out.holds(Comparison { guard: Vec::new(), terms: operands, allowed }).map(Int::from)
            }
        }
    }
}

impl Model {
    /// The literal for `int == value`.
    pub fn is(&mut self, int: Int, value: i64) -> Lit {
        self.value_lit(int, value).unwrap_or_else(|| self.holds(int.equals(value)))
    }

    /// The literal that is true just where the sum of a comparison meets it.
    ///
    /// # Panics
    /// If the sum does not [fit](Model::fits).
    pub fn holds(&mut self, comparison: Comparison) -> Lit {
        assert!(self.fits(&comparison.terms), "a sum may reach 2^61 at most");
        let Comparison { terms, allowed, .. } = comparison;
        let function = Function::Compare(Allowed { is_negated: false, ..allowed });
        let result = self.define(function, terms, |model| model.inner_lit().into());
        result.as_lit().unwrap_or(Lit::FALSE).negated_if(allowed.is_negated)
    }

    /// A sum as one integer.
    ///
    /// # Panics
    /// If it does not [fit](Model::fits).
    pub fn int(&mut self, sum: impl Into<Linear>) -> Int {
        let sum = sum.into();
        assert!(self.fits(&sum.terms), "a sum may reach 2^61 at most");
        let (terms, constant) = self.normalised(&sum.terms);
        let top = terms.iter().map(|&term| self.most(term)).sum();
        let fresh = |model: &mut Model| model.add_variable(Variable::new((0..=top).into()));
        match terms[..] {
            [] => constant.into(),
            [term] => term + constant,
            _ => self.define(Function::Sum, terms, fresh) + constant,
        }
    }

    fn define(
        &mut self,
        function: Function,
        operands: Vec<Int>,
        fresh: impl FnOnce(&mut Model) -> Int,
    ) -> Int {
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
