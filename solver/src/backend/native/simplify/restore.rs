//! The variables that were eliminated, with the clauses that they were in.
//!
//! A model of what is left is extended by going through them backwards: a variable is true just if
//! one of its clauses needs that. If the caller names such a variable again, its clauses come back,
//! and with them the later eliminated variables that they name (Nadel, Ryvchin and Strichman, 2012).

use std::ops::Range;

use puzzlesat_encodings::Lit;

use crate::backend::native::Native;
use crate::backend::native::clauses::Kind;

#[derive(Clone)]
struct Record {
    variable: usize,
    /// In `lits`: the clauses in which it is positive, and those in which it is negative.
    positive: Range<usize>,
    negative: Range<usize>,
}

#[derive(Clone, Default)]
pub struct Eliminated {
    records: Vec<Record>,
    /// Each clause is followed by [`Lit::FALSE`].
    lits: Vec<Lit>,
    /// By variable: its place in `records`, from 1, or 0 if it is not eliminated.
    places: Vec<u32>,
    count: usize,
}

impl Eliminated {
    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn contains(&self, variable: usize) -> bool {
        self.places.get(variable).is_some_and(|&place| place > 0)
    }

    /// Takes a variable, with its positive and its negative clauses.
    pub fn add<'c>(&mut self, variable: usize, sides: [impl Iterator<Item = &'c [Lit]>; 2]) {
        let [positive, negative] = sides.map(|clauses| {
            let start = self.lits.len();
            clauses.for_each(|lits| self.lits.extend(lits.iter().chain(&[Lit::FALSE])));
            start..self.lits.len()
        });
        self.records.push(Record { variable, positive, negative });
        self.places.resize(self.places.len().max(variable + 1), 0);
        self.places[variable] = self.records.len() as u32;
        self.count += 1;
    }

    fn clauses(&self, range: Range<usize>) -> impl Iterator<Item = &[Lit]> {
        self.lits[range].split(|&lit| lit == Lit::FALSE).filter(|lits| !lits.is_empty())
    }

    /// Gives values to the eliminated variables, which come as false.
    pub fn extend_model(&self, values: &mut [bool]) {
        for record in self.records.iter().rev().filter(|record| self.contains(record.variable)) {
            let is_false = |lits: &[Lit]| !lits.iter().any(|lit| lit.holds(values));
            values[record.variable] = self.clauses(record.positive.clone()).any(is_false);
        }
    }
}

impl Native {
    /// Makes sure that a variable is in the formula, and stays there.
    #[inline]
    pub(in crate::backend::native) fn freeze(&mut self, lit: Lit) {
        self.restore(&[lit]);
        self.is_frozen[lit.variable()] = true;
    }

    /// Brings back the eliminated variables among `lits`, for good.
    #[inline]
    pub(in crate::backend::native) fn restore(&mut self, lits: &[Lit]) {
        if self.eliminated.count > 0
            && lits.iter().any(|lit| self.eliminated.contains(lit.variable()))
        {
            self.restore_all(lits.to_vec());
        }
    }

    fn restore_all(&mut self, mut named: Vec<Lit>) {
        self.backtrack(0);
        let mut eliminated = std::mem::take(&mut self.eliminated);
        while let Some(variable) = named.pop().map(Lit::variable) {
            if !eliminated.contains(variable) {
                continue;
            }
            let place = std::mem::take(&mut eliminated.places[variable]) as usize;
            let Record { positive, negative, .. } = &eliminated.records[place - 1];
            eliminated.count -= 1;
            self.is_frozen[variable] = true;
            self.scores.reopen(variable);
            for lits in eliminated.clauses(positive.start..negative.end) {
                named.extend(lits);
                self.add(lits, Kind::Given);
            }
        }
        self.eliminated = eliminated;
    }
}
