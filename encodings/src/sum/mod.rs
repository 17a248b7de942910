//! Pseudo-Boolean constraints: a bound on a weighted sum of literals.
//!
//! A lower bound is an upper bound on the negated literals, so each encoding only needs "at most".
//! A bound that a clause or an at-most-one can say is said that way, whatever the encoding.

pub(crate) mod adder;
mod loss;
mod sequential;
mod sorter;
mod tally;
pub(crate) mod totalizer;

use std::fmt;
use std::str::FromStr;

pub use loss::Loss;
pub use tally::Tally;

use crate::{Encoding, Lit, Sink};

/// A totalizer may take this many clauses, or this many per term, before the adder replaces it.
pub(crate) const MAX_UNARY_CLAUSES: u64 = 400_000;
const UNARY_CLAUSES_PER_TERM: u64 = 200;

/// A way to say "at most k of these literals hold" in clauses. Literals may have weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SumEncoding {
    /// A totalizer, or an adder where that would be very large.
    #[default]
    Auto,
    /// A tree that adds in unary.
    Totalizer,
    /// A chain that counts in unary.
    Sequential,
    /// A sorting network. Weights that add up to over four million go to the adder.
    Sorter,
    /// Full adders that add in binary.
    Adder,
}

impl SumEncoding {
    /// Every encoding.
    pub const ALL: &'static [SumEncoding] =
        &[Self::Auto, Self::Totalizer, Self::Sequential, Self::Sorter, Self::Adder];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Totalizer => "totalizer",
            Self::Sequential => "sequential",
            Self::Sorter => "sorter",
            Self::Adder => "adder",
        }
    }
}

impl fmt::Display for SumEncoding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for SumEncoding {
    type Err = String;

    fn from_str(name: &str) -> Result<SumEncoding, String> {
        Self::ALL.iter().copied().find(|known| known.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|known| known.name()).collect();
            format!("unknown encoding {name:?}; choose from {}", names.join(", "))
        })
    }
}

/// Demands `least <= sum <= most`. The terms have positive weights and hold no constants.
pub(crate) fn between(
    terms: &[(Lit, u64)],
    least: u64,
    most: u64,
    encoding: Encoding,
    sink: &mut dyn Sink,
) {
    let total = total(terms);
    if least > total.min(most) {
        return sink.clause(&[]);
    }
    at_most(terms.to_vec(), most, encoding, sink);
    at_most(negated(terms), total - least, encoding, sink);
}

fn total(terms: &[(Lit, u64)]) -> u64 {
    terms.iter().map(|term| term.1).sum()
}

fn negated(terms: &[(Lit, u64)]) -> Vec<(Lit, u64)> {
    terms.iter().map(|&(lit, weight)| (!lit, weight)).collect()
}

fn at_most(mut terms: Vec<(Lit, u64)>, most: u64, encoding: Encoding, sink: &mut dyn Sink) {
    terms.retain(|&(lit, weight)| {
        if weight > most {
            sink.clause(&[!lit]);
        }
        weight <= most
    });
    if total(&terms) <= most {
        return;
    }
    // Equal weights side by side keep the tree's nodes small.
    terms.sort_by_key(|term| term.1);
    let excess = total(&terms) - most;
    if excess <= terms[0].1 {
        return sink.clause(&terms.iter().map(|term| !term.0).collect::<Vec<_>>());
    }
    if terms[0].1 + terms[1].1 > most {
        return encoding
            .amo
            .at_most_one(&terms.iter().map(|term| term.0).collect::<Vec<_>>(), sink);
    }
    let is_too_wide = || {
        let allowed = MAX_UNARY_CLAUSES.max(UNARY_CLAUSES_PER_TERM * terms.len() as u64);
        totalizer::clauses(&terms, excess.min(most + 1)) > allowed
    };
    match encoding.sum {
        SumEncoding::Sequential => sequential::at_most(&terms, most, sink),
        SumEncoding::Sorter if total(&terms) <= sorter::MAX_WIRES => {
            sorter::at_most(&terms, most, sink)
        }
        SumEncoding::Sorter | SumEncoding::Adder => adder::at_most(&terms, most, sink),
        SumEncoding::Auto if is_too_wide() => adder::at_most(&terms, most, sink),
        // A totalizer grows with its bound, so it counts the false literals where those are fewer.
        SumEncoding::Auto | SumEncoding::Totalizer => match excess <= most {
            true => totalizer::at_least(&negated(&terms), excess, sink),
            false => totalizer::at_most(&terms, most, sink),
        },
    }
}
