//! The matrix of an exact cover, as bit sets.

use puzzlesat_encodings::Lit;

use crate::propagate::Index;

/// Some options of a model, and for each of its constraints the set of those that take part in it.
/// Bit `i` of a set stands for `options()[i]`.
#[derive(Default)]
pub struct Matrix {
    options: Vec<Lit>,
    words: usize,
    groups: usize,
    /// A set for each group, and then for each sum.
    sets: Vec<u64>,
}

impl Matrix {
    pub fn new(index: &Index, options: impl Iterator<Item = Lit>) -> Matrix {
        let mut matrix = Matrix::default();
        matrix.refill(index, options);
        matrix
    }

    /// Becomes the matrix of other options, in the same memory.
    pub(super) fn refill(&mut self, index: &Index, options: impl Iterator<Item = Lit>) {
        self.options.clear();
        self.options.extend(options);
        (self.words, self.groups) = (self.options.len().div_ceil(64), index.groups.len());
        self.sets.clear();
        self.sets.resize((self.groups + index.sums.len()) * self.words, 0);
        for (at, lit) in self.options.iter().enumerate() {
            let mut enter = |set: usize| self.sets[set * self.words + at / 64] |= 1 << (at % 64);
            index.groups_of.row(lit.index()).iter().for_each(|&group| enter(group as usize));
            for &(sum, _) in index.sums_of.row(lit.index()) {
                enter(self.groups + sum as usize);
            }
        }
    }

    pub fn options(&self) -> &[Lit] {
        &self.options
    }

    /// The length of every set.
    pub(super) fn words(&self) -> usize {
        self.words
    }

    /// The options in a group.
    #[inline]
    pub fn members(&self, group: usize) -> &[u64] {
        &self.sets[group * self.words..][..self.words]
    }

    /// The options that count against a sum.
    pub(super) fn terms(&self, sum: usize) -> &[u64] {
        self.members(self.groups + sum)
    }
}
