//! What each variable of a model means.

use std::borrow::Cow;
use std::fmt;

use crate::{Lit, Model};

/// The most axes that a block of variables can have.
pub(crate) const MAX_AXES: usize = 6;
/// The last axis of a block of integers names their view.
pub(crate) const BY_VALUE: &str = "value";
pub(crate) const BY_ORDER: &str = "at-most";
pub(crate) const BY_BITS: &str = "binary-digit";
/// The name of the blocks of inner variables.
const INNER: &str = "(inner)";

/// Consecutive variables that stand for cells of a grid with named axes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    pub name: String,
    pub axes: Vec<(String, u64)>,
    pub first: usize,
    pub len: usize,
    /// The row-major cell of each variable, unless every cell has one.
    pub cells: Option<Vec<u64>>,
    /// Where the last axis lists an integer's values, the first of them. Only names need it.
    pub least: Option<i64>,
}

impl Model {
    /// Adds a variable for every cell of a grid, in row-major order.
    pub fn grid<const N: usize>(&mut self, name: &str, axes: [(&str, usize); N]) -> Grid<N> {
        let lens = axes.map(|(_, len)| len);
        Grid { first: self.add_block(name, &axes, lens.iter().product(), None), lens }
    }

    /// Adds a variable for each of some cells of a grid, and returns them in the same order.
    pub fn sparse<const N: usize>(
        &mut self,
        name: &str,
        axes: [(&str, usize); N],
        cells: impl IntoIterator<Item = [usize; N]>,
    ) -> Vec<Lit> {
        let flatten = |cell: [usize; N]| {
            cell.iter().zip(axes).fold(0, |flat, (&at, (_, len))| flat * len as u64 + at as u64)
        };
        let cells: Vec<u64> = cells.into_iter().map(flatten).collect();
        let len = cells.len();
        let first = self.add_block(name, &axes, len, Some(cells));
        (first..first + len).map(Lit::positive).collect()
    }

    /// Returns the number of its first variable.
    pub(super) fn add_block(
        &mut self,
        name: &str,
        axes: &[(&str, usize)],
        len: usize,
        cells: Option<Vec<u64>>,
    ) -> usize {
        assert!(axes.len() <= MAX_AXES, "a block has at most six axes");
        let first = self.variables();
        let name = if name.is_empty() { "_" } else { name }.to_owned();
        if len > 0 {
            let axes = axes.iter().map(|&(axis, len)| (axis.into(), len as u64)).collect();
            self.map.blocks.push(Block { name, axes, first, len, cells, least: None });
        }
        first
    }

    /// A variable that an expression or a constraint needs inside.
    pub(crate) fn inner_lit(&mut self) -> Lit {
        match self.map.blocks.last_mut().filter(|block| block.is_inner()) {
            Some(block) => (block.len, block.axes[0].1) = (block.len + 1, block.len as u64 + 1),
            None => _ = self.add_block(INNER, &[("index", 1)], 1, None),
        }
        Lit::positive(self.variables() - 1)
    }
}

impl Block {
    pub fn is_inner(&self) -> bool {
        self.name == INNER
    }

    /// For a block of integers: each one's value less the least, or `None` where it has not just one.
    pub fn numbers(&self, values: &[bool]) -> Vec<Option<u64>> {
        let Some(((view, length), axes)) = self.axes.split_last() else { return Vec::new() };
        let count: u64 = axes.iter().map(|&(_, length)| length).product();
        // A damaged header may claim more integers than there are variables.
        let mut numbers = vec![(view == BY_BITS).then_some(0); count.min(self.len as u64) as usize];
        let mut has_two = Vec::new();
        for offset in (0..self.len).filter(|offset| values[self.first + offset]) {
            let place = self.cells.as_ref().map_or(offset as u64, |cells| cells[offset]);
            let (cell, step) = ((place / length) as usize, place % length);
            match (numbers.get_mut(cell), &view[..]) {
                (Some(Some(number)), BY_BITS) => *number |= 1 << step.min(63),
                (Some(Some(_)), BY_ORDER) | (None, _) => {}
                (Some(Some(_)), _) => has_two.push(cell),
                (Some(number), _) => *number = Some(step),
            }
        }
        has_two.into_iter().for_each(|cell| numbers[cell] = None);
        numbers
    }

    /// The cells that hold, where an integer in any view has the one of its value.
    fn chosen<const N: usize>(&self, values: &[bool]) -> Vec<[usize; N]> {
        let index = |mut cell: u64, axes: &[(String, u64)]| {
            let mut index = [0; N];
            for (at, &(_, length)) in index.iter_mut().zip(axes).rev() {
                (*at, cell) = ((cell % length) as usize, cell / length);
            }
            index
        };
        if let Some(((view, _), axes)) = self.axes.split_last()
            && [BY_ORDER, BY_BITS].contains(&&view[..])
        {
            let spelled = |(cell, number): (u64, Option<u64>)| {
                let mut index = index(cell, axes);
                index[axes.len()] = number? as usize;
                Some(index)
            };
            return (0..).zip(self.numbers(values)).filter_map(spelled).collect();
        }
        let held = values[self.first..][..self.len].iter().zip(0..).filter(|&(&holds, _)| holds);
        let cell = |offset: usize| self.cells.as_ref().map_or(offset as u64, |cells| cells[offset]);
        held.map(|(_, offset)| index(cell(offset), &self.axes)).collect()
    }

    fn choice(&self, offset: usize) -> Choice<'_> {
        let mut cell = self.cells.as_ref().map_or(offset as u64, |cells| cells[offset]);
        let mut index = [0; MAX_AXES];
        for (at, (_, len)) in self.axes.iter().enumerate().rev() {
            index[at] = (cell % len) as usize;
            cell /= len;
        }
        Choice { block: self, index }
    }
}

/// The meaning of every variable. With it and the instance, any assignment can be decoded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VariableMap {
    pub(crate) blocks: Vec<Block>,
}

impl VariableMap {
    /// The number of variables.
    pub fn variables(&self) -> usize {
        self.blocks.last().map_or(0, |block| block.first + block.len)
    }

    /// What the variable of `lit` stands for, if the map has it.
    pub fn choice(&self, lit: Lit) -> Option<Choice<'_>> {
        let variable = lit.variable();
        let at = self.blocks.partition_point(|block| block.first + block.len <= variable);
        self.blocks.get(at).map(|block| block.choice(variable - block.first))
    }
}

/// The meaning of one variable. It displays as `queen row=2 column=5`, counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct Choice<'m> {
    block: &'m Block,
    index: [usize; MAX_AXES],
}

impl<'m> Choice<'m> {
    /// The name of the variable's block.
    pub fn name(&self) -> &'m str {
        &self.block.name
    }

    /// Whether an expression or a constraint made it, so that it means nothing to a user.
    pub fn is_inner(&self) -> bool {
        self.block.is_inner()
    }

    /// The names of the axes.
    pub fn axes(&self) -> impl Iterator<Item = &'m str> + use<'m> {
        self.block.axes.iter().map(|axis| &*axis.0)
    }

    /// The length of each axis.
    pub fn lens(&self) -> impl Iterator<Item = usize> + use<'m> {
        self.block.axes.iter().map(|&(_, len)| len as usize)
    }

    /// Its place on the last axis: an integer's value, or else counted from 1.
    pub fn value(&self) -> i64 {
        self.block.least.unwrap_or(1) + self.index().last().map_or(0, |&index| index as i64)
    }

    /// The index on each axis, counted from 0.
    pub fn index(&self) -> &[usize] {
        &self.index[..self.block.axes.len()]
    }
}

impl fmt::Display for Choice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())?;
        let Block { axes, least, .. } = self.block;
        axes.iter().zip(self.index).enumerate().try_for_each(|(at, ((axis, _), index))| {
            let first = least.filter(|_| at + 1 == axes.len()).unwrap_or(1);
            write!(f, " {axis}={}", first + index as i64)
        })
    }
}

/// A handle to a block with one variable per cell.
#[derive(Clone, Copy, Debug)]
pub struct Grid<const N: usize> {
    pub(crate) first: usize,
    pub(crate) lens: [usize; N],
}

impl<const N: usize> Grid<N> {
    /// The variable of a cell.
    ///
    /// # Panics
    /// If the cell lies outside the grid.
    #[inline]
    pub fn lit(&self, index: [usize; N]) -> Lit {
        let offset = index.iter().zip(self.lens).fold(0, |offset, (&at, len)| {
            assert!(at < len, "index {at} is outside an axis of {len}");
            offset * len + at
        });
        Lit::positive(self.first + offset)
    }
}

/// A value for each variable of a map.
#[derive(Clone, Copy, Debug)]
pub struct Assignment<'a> {
    map: &'a VariableMap,
    values: &'a [bool],
}

impl<'a> Assignment<'a> {
    /// Pairs values with their meanings. Variables past the end of `values` are false.
    pub fn new(map: &'a VariableMap, values: &'a [bool]) -> Assignment<'a> {
        Assignment { map, values }
    }

    pub(crate) fn map(&self) -> &'a VariableMap {
        self.map
    }

    /// The value of each variable, for [`Lit::holds`].
    pub fn values(&self) -> Cow<'a, [bool]> {
        let mut values = Cow::Borrowed(self.values);
        if values.len() < self.map.variables() {
            values.to_mut().resize(self.map.variables(), false);
        }
        values
    }

    /// The cells of the true variables in the blocks with this name and `N` axes, in order.
    /// An [array of integers](Model::ints) has one for each integer, however that is encoded.
    pub fn chosen<const N: usize>(&self, name: &'a str) -> impl Iterator<Item = [usize; N]> + 'a {
        let (values, blocks) = (self.values(), self.map.blocks.iter());
        let named = blocks.filter(move |block| block.name == name && block.axes.len() == N);
        named.flat_map(move |block| block.chosen(&values))
    }
}
