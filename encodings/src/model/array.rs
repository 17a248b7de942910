//! Arrays of decisions, whose variables and literals the model takes care of.

use std::ops::RangeInclusive;

use super::{Atom, Domain, Int, Model, Variable};
use crate::Lit;

/// An array of yes-or-no decisions, or of integers.
#[derive(Clone, Debug)]
pub struct Array {
    pub(crate) name: String,
    pub(crate) axes: Vec<(String, u64)>,
    /// `None` for Booleans.
    pub(crate) domain: Option<Domain>,
    /// The number of its first Boolean variable, or of its first integer variable.
    pub(crate) first: usize,
    /// Whether its cells tell solutions apart.
    pub(crate) is_shown: bool,
    /// How many blocks of variables came before it.
    pub(crate) blocks_before: usize,
}

impl Array {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The length of each axis.
    pub fn shape(&self) -> Vec<usize> {
        self.axes.iter().map(|&(_, length)| length as usize).collect()
    }

    /// The values of its integers; `None` for Booleans.
    pub fn domain(&self) -> Option<&Domain> {
        self.domain.as_ref()
    }

    /// Its cells, in row-major order. A Boolean is the integer that is 0 or 1.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Int> + use<> {
        let count: u64 = self.axes.iter().map(|&(_, length)| length).product();
        let is_boolean = self.domain.is_none();
        (self.first..self.first + count as usize).map(move |number| match is_boolean {
            true => Lit::positive(number).into(),
            false => Atom::Variable(number as u32).into(),
        })
    }

    /// Such as `cell row=2 column=5`, or with subscripts `cell[1, 4]`.
    pub(crate) fn cell_name(&self, mut cell: usize, has_subscripts: bool) -> String {
        let mut index = vec![0; self.axes.len()];
        for (at, &(_, length)) in index.iter_mut().zip(&self.axes).rev() {
            (*at, cell) = (cell % length as usize, cell / length as usize);
        }
        if has_subscripts && !index.is_empty() {
            return format!("{}{index:?}", self.name);
        }
        let places = self.axes.iter().zip(index);
        places.fold(self.name.clone(), |name, ((axis, _), at)| format!("{name} {axis}={}", at + 1))
    }
}

impl Model {
    /// Adds a yes-or-no decision for every cell of an array, and returns them in row-major order.
    ///
    /// # Panics
    /// With more than six axes.
    pub fn bools(&mut self, name: &str, axes: &[(&str, usize)]) -> Vec<Lit> {
        let (first, cells) = (self.variables(), self.declare(name, axes, None, self.variables()));
        self.add_block(name, axes, cells, None);
        (first..first + cells).map(Lit::positive).collect()
    }

    /// Adds a decision among the values of `range` for every cell of an array, and returns them in
    /// row-major order. [`Assignment::chosen`](crate::Assignment::chosen) reads them back with one
    /// more axis, which counts from the start of the range.
    ///
    /// # Panics
    /// With more than five axes.
    pub fn ints(
        &mut self,
        name: &str,
        axes: &[(&str, usize)],
        range: RangeInclusive<i64>,
    ) -> Vec<Int> {
        self.ints_in(name, axes, range.into())
    }

    /// Like [`Model::ints`], for any values.
    pub fn ints_in(&mut self, name: &str, axes: &[(&str, usize)], domain: Domain) -> Vec<Int> {
        assert!(axes.len() < super::MAX_AXES, "an array of integers has at most five axes");
        let cells = self.declare(name, axes, Some(domain.clone()), self.integers.len());
        (0..cells).map(|_| self.add_variable(Variable::new(domain.clone()))).collect()
    }

    /// The arrays, in the order they were added.
    pub fn arrays(&self) -> &[Array] {
        &self.arrays
    }

    /// Makes solutions differ only if the arrays that pass the test do. The others still get values.
    pub fn project(&mut self, keep: impl Fn(&Array) -> bool) {
        self.arrays.iter_mut().for_each(|array| array.is_shown = keep(array));
    }

    /// Makes sentences name a cell as a program does, `x[0, 2]`, and not `x row=1 column=3`.
    pub fn use_subscripts(&mut self) {
        self.has_subscripts = true;
    }

    /// Returns the number of cells.
    fn declare(
        &mut self,
        name: &str,
        axes: &[(&str, usize)],
        domain: Option<Domain>,
        first: usize,
    ) -> usize {
        let array = Array {
            name: if name.is_empty() { "_" } else { name }.to_owned(),
            axes: axes.iter().map(|&(axis, length)| (axis.to_owned(), length as u64)).collect(),
            domain,
            first,
            is_shown: true,
            blocks_before: self.map.blocks.len(),
        };
        let cells = array.cells().len();
        self.arrays.push(array);
        self.is_whole = true;
        cells
    }
}
