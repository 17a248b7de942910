//! Sets of Sudoku values.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

const WORDS: usize = super::MAX_SIZE / 64;

/// A set of values, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digits([u64; WORDS]);

impl Digits {
    pub const NONE: Digits = Digits([0; WORDS]);

    pub fn below(size: usize) -> Digits {
        Digits(std::array::from_fn(|word| match size.saturating_sub(64 * word) {
            64.. => u64::MAX,
            bits => (1 << bits) - 1,
        }))
    }

    #[inline]
    pub fn one(digit: usize) -> Digits {
        Digits(std::array::from_fn(|word| u64::from(word == digit / 64) << (digit % 64)))
    }

    #[inline]
    pub fn contains(&self, digit: usize) -> bool {
        self.0[digit / 64] >> (digit % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there are two or more.
    #[inline]
    pub fn has_several(self) -> bool {
        self.iter().nth(1).is_some()
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        let mut at = 0;
        std::iter::from_fn(move || {
            while *self.0.get(at)? == 0 {
                at += 1;
            }
            let bit = self.0[at].trailing_zeros() as usize;
            self.0[at] &= self.0[at] - 1;
            Some(64 * at + bit)
        })
    }
}

impl Not for Digits {
    type Output = Digits;

    #[inline]
    fn not(self) -> Digits {
        Digits(self.0.map(|word| !word))
    }
}

macro_rules! wordwise {
    ($operator:ident $method:ident, $assign:ident $assign_method:ident) => {
        impl $operator for Digits {
            type Output = Digits;

            #[inline]
            fn $method(self, other: Digits) -> Digits {
                Digits(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }

        impl $assign for Digits {
            #[inline]
            fn $assign_method(&mut self, other: Digits) {
                *self = self.$method(other);
            }
        }
    };
}
wordwise!(BitAnd bitand, BitAndAssign bitand_assign);
wordwise!(BitOr bitor, BitOrAssign bitor_assign);
