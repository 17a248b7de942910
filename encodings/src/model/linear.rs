//! Sums of integers.

use std::collections::HashMap;
use std::ops::{Add, Mul, Neg, RangeInclusive, Sub};

use super::{Int, Model};
use crate::Comparison;

/// Sums stay below this, so that the difference of two of them fits in an `i64`.
const MAX_MAGNITUDE: i128 = 1 << 61;

/// A sum of integers, literals and constants, built with `+`, `-` and `* i64`.
///
/// ```
/// use puzzlesat_encodings::{Linear, Model};
///
/// let mut model = Model::new();
/// let x = model.ints("x", &[("index", 2)], 1..=4);
/// let tag = model.tag("budget", "the first and twice the second make at most 7");
/// model.require(tag, (x[0] + x[1] * 2).at_most(7));
/// model.maximise(Linear::sum(&x));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Linear {
    pub(crate) terms: Vec<Int>,
}

impl Linear {
    /// The sum of integers, literals or other sums.
    pub fn sum(parts: impl IntoIterator<Item = impl Into<Linear>>) -> Linear {
        parts.into_iter().fold(Linear::default(), |sum, part| sum + part)
    }

    /// The integers that are added up.
    pub fn terms(&self) -> &[Int] {
        &self.terms
    }

    /// `self == other`.
    pub fn equals(self, other: impl Into<Linear>) -> Comparison {
        (self - other).between(0..=0)
    }

    /// `self != other`.
    pub fn differs_from(self, other: impl Into<Linear>) -> Comparison {
        !self.equals(other)
    }

    /// `self <= other`.
    pub fn at_most(self, other: impl Into<Linear>) -> Comparison {
        (self - other).between(i64::MIN..=0)
    }

    /// `self >= other`.
    pub fn at_least(self, other: impl Into<Linear>) -> Comparison {
        (self - other).between(0..=i64::MAX)
    }

    /// The sum lies in `range`.
    pub fn between(self, range: RangeInclusive<i64>) -> Comparison {
        Comparison::new(self.terms, range)
    }
}

impl Model {
    /// Whether every partial sum of these terms stays within ±2⁶¹. A model takes no other sum.
    pub fn fits(&self, terms: &[Int]) -> bool {
        let magnitude = |term: &Int| {
            let ends = self.variable(*term).map(|own| [own.domain.least(), own.domain.most()]);
            let reach = ends.into_iter().flatten().map(|end| i128::from(end).abs()).max();
            i128::from(term.factor).abs() * reach.unwrap_or(1).max(1)
                + i128::from(term.offset).abs()
        };
        terms.iter().map(magnitude).fold(0, i128::saturating_add) <= MAX_MAGNITUDE
    }

    /// The same sum as terms and a constant. Each variable is in one term at most, and each term
    /// starts at 0 and is not constant.
    pub(crate) fn normalised(&self, terms: &[Int]) -> (Vec<Int>, i64) {
        let (mut merged, mut constant) = (Vec::<Int>::with_capacity(terms.len()), 0);
        let mut places = HashMap::new();
        for term in terms {
            constant += term.offset;
            // A short sum is searched faster than it is hashed.
            let place = match terms.len() <= 8 {
                true => merged.iter().position(|known| known.atom == term.atom),
                false => Some(*places.entry(term.atom).or_insert(merged.len())),
            };
            match place.and_then(|place| merged.get_mut(place)) {
                Some(same) => same.factor += term.factor,
                None => merged.push(Int { offset: 0, ..*term }),
            }
        }
        merged.retain_mut(|term| {
            let least = self.least(*term);
            (constant, term.offset) = (constant + least, -least);
            self.most(*term) > 0
        });
        (merged, constant)
    }
}

impl<T: Into<Int>> From<T> for Linear {
    fn from(term: T) -> Linear {
        Linear { terms: vec![term.into()] }
    }
}

impl<T: Into<Linear>> Add<T> for Linear {
    type Output = Linear;

    fn add(mut self, other: T) -> Linear {
        self.terms.extend(other.into().terms);
        self
    }
}

impl<T: Into<Linear>> Sub<T> for Linear {
    type Output = Linear;

    fn sub(self, other: T) -> Linear {
        self.add(other.into().neg())
    }
}

impl Mul<i64> for Linear {
    type Output = Linear;

    fn mul(mut self, factor: i64) -> Linear {
        self.terms.iter_mut().for_each(|term| *term = *term * factor);
        self
    }
}

impl Neg for Linear {
    type Output = Linear;

    fn neg(self) -> Linear {
        self * -1
    }
}

impl Add for Int {
    type Output = Linear;

    fn add(self, other: Int) -> Linear {
        Linear { terms: vec![self, other] }
    }
}

impl Sub for Int {
    type Output = Linear;

    fn sub(self, other: Int) -> Linear {
        self.add(other.neg())
    }
}

/// An integer compares as the sum that holds it alone.
impl Int {
    /// `self == other`.
    pub fn equals(self, other: impl Into<Linear>) -> Comparison {
        Linear::from(self).equals(other)
    }

    /// `self != other`.
    pub fn differs_from(self, other: impl Into<Linear>) -> Comparison {
        Linear::from(self).differs_from(other)
    }

    /// `self <= other`.
    pub fn at_most(self, other: impl Into<Linear>) -> Comparison {
        Linear::from(self).at_most(other)
    }

    /// `self >= other`.
    pub fn at_least(self, other: impl Into<Linear>) -> Comparison {
        Linear::from(self).at_least(other)
    }
}
