//! Literals, with the two constants among them.

use std::fmt;
use std::ops::Not;

/// A Boolean variable or its negation, or one of the constants true and false.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(u32);

impl Lit {
    /// The literal that always holds. Constraints and clauses fold it away.
    pub const TRUE: Lit = Lit(u32::MAX - 1);
    /// The literal that never holds.
    pub const FALSE: Lit = Lit(u32::MAX);

    /// The positive literal of a variable, counted from 0.
    #[inline]
    pub fn positive(variable: usize) -> Lit {
        debug_assert!(variable < Self::TRUE.variable());
        Lit((variable as u32) << 1)
    }

    /// [`Lit::TRUE`] or [`Lit::FALSE`].
    #[inline]
    pub fn constant(value: bool) -> Lit {
        if value { Lit::TRUE } else { Lit::FALSE }
    }

    /// The literal that DIMACS writes as `number`, if that is neither 0 nor out of range.
    pub fn from_dimacs(number: i64) -> Option<Lit> {
        let variable = usize::try_from(number.unsigned_abs().checked_sub(1)?).ok()?;
        (variable < Self::TRUE.variable()).then(|| Lit::positive(variable).negated_if(number < 0))
    }

    /// The variable counted from 1, with a minus sign for a negation.
    pub fn to_dimacs(self) -> i64 {
        let number = self.variable() as i64 + 1;
        if self.is_negative() { -number } else { number }
    }

    /// The variable, counted from 0.
    #[inline]
    pub fn variable(self) -> usize {
        (self.0 >> 1) as usize
    }

    /// A dense index for tables: twice the variable, plus one for a negation.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether this is the negation of its variable.
    #[inline]
    pub fn is_negative(self) -> bool {
        self.0 & 1 == 1
    }

    /// Whether this is [`Lit::TRUE`] or [`Lit::FALSE`].
    #[inline]
    pub fn is_constant(self) -> bool {
        self.0 >= Self::TRUE.0
    }

    /// The negation if `condition` holds, else the literal itself.
    #[inline]
    pub fn negated_if(self, condition: bool) -> Lit {
        Lit(self.0 ^ u32::from(condition))
    }

    /// This literal after each variable `v` is replaced by `names[v]`.
    #[inline]
    pub fn renamed(self, names: &[Lit]) -> Lit {
        if self.is_constant() {
            self
        } else {
            names[self.variable()].negated_if(self.is_negative())
        }
    }

    /// Whether the literal holds, given the value of each variable.
    #[inline]
    pub fn holds(self, values: &[bool]) -> bool {
        (self.is_constant() || values[self.variable()]) != self.is_negative()
    }
}

impl Not for Lit {
    type Output = Lit;

    #[inline]
    fn not(self) -> Lit {
        Lit(self.0 ^ 1)
    }
}

impl fmt::Debug for Lit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Lit::TRUE => f.write_str("true"),
            Lit::FALSE => f.write_str("false"),
            _ => write!(f, "{}", self.to_dimacs()),
        }
    }
}
