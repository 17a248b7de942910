//! The arena: all long clauses in one array, each a header and then its literals. A clause is named
//! by where it starts, so reading it takes one jump. Binary clauses live in the watch lists alone.
//!
//! A clause that is discarded stays, and may go on propagating, until garbage is collected.

use puzzlesat_encodings::Lit;

use super::trail::{Reason, lit_at};
use super::tuning::{TIER_GLUE, TIER_LIVES};

/// The words before the literals: their number, the fields below, and where the last look for a new
/// watch ended (Gent, 2013).
pub const HEADER: usize = 3;
pub const RESUME: usize = 2;
/// No clause starts at 0, which stands for "binary" or "no reason".
const FIRST: u32 = 1;

/// Some bits of the header.
#[derive(Clone, Copy)]
pub struct Field {
    shift: u32,
    most: u32,
}

const KIND: Field = Field { shift: 0, most: 3 };
const IS_GARBAGE: Field = Field { shift: 2, most: 1 };
/// Whether subsumption has compared it with all others that have this bit.
pub const IS_COMPARED: Field = Field { shift: 3, most: 1 };
pub const IS_VIVIFIED: Field = Field { shift: 4, most: 1 };
/// The reductions that it will outlive.
pub const LIVES: Field = Field { shift: 5, most: 31 };
/// The levels among its literals, less one (Audemard and Simon, 2009).
pub const GLUE: Field = Field { shift: 10, most: 1023 };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Part of the formula.
    Given,
    /// It follows from the formula, and may be forgotten.
    Learnt { glue: u32 },
    /// A blocking clause or an explanation. It is not watched, and lasts while it is a reason.
    Loose,
}

pub fn tier(glue: u32) -> usize {
    TIER_GLUE.iter().filter(|&&most| glue > most).count()
}

#[derive(Clone)]
pub struct Clauses {
    /// Headers are stored as literals too, so that a clause can be lent as a slice.
    pub words: Vec<Lit>,
    /// The clauses before this one are given and not garbage, so collecting leaves them alone.
    pub settled: u32,
    /// How many clauses were given, how many were learnt since the last reduction, and how many
    /// words of loose ones came since the last collection.
    pub given: usize,
    pub recent: usize,
    pub loose_words: u64,
}

impl Clauses {
    pub fn new() -> Clauses {
        Clauses { words: vec![Lit::TRUE], settled: FIRST, given: 0, recent: 0, loose_words: 0 }
    }

    #[inline]
    pub fn end(&self) -> u32 {
        self.words.len() as u32
    }

    #[inline]
    pub fn add(&mut self, lits: &[Lit], kind: Kind) -> u32 {
        let clause = self.end();
        assert!(self.words.len() + lits.len() < i32::MAX as usize, "too many clauses");
        self.words.extend([lits.len() as u32, 0, 2].map(lit_at));
        self.words.extend_from_slice(lits);
        match kind {
            Kind::Given => {
                self.given += 1;
                if self.settled == clause {
                    self.settled = self.end();
                }
            }
            Kind::Learnt { glue } => {
                self.recent += 1;
                self.set(clause, KIND, 1);
                self.note_use(clause, glue);
            }
            Kind::Loose => {
                self.loose_words += (HEADER + lits.len()) as u64;
                self.set(clause, KIND, 2);
            }
        }
        clause
    }

    #[inline]
    pub fn len(&self, clause: u32) -> usize {
        self.words[clause as usize].index()
    }

    #[inline]
    pub fn lits(&self, clause: u32) -> &[Lit] {
        &self.words[clause as usize + HEADER..][..self.len(clause)]
    }

    /// The false literals that forced a literal.
    #[inline]
    pub fn causes<'c>(&'c self, reason: &'c Reason) -> &'c [Lit] {
        match reason {
            Reason::None => &[],
            Reason::Binary(other) | Reason::AtMostOne(other) => std::slice::from_ref(other),
            Reason::Clause(clause) => &self.lits(*clause)[1..],
        }
    }

    #[inline]
    pub fn get(&self, clause: u32, field: Field) -> u32 {
        self.words[clause as usize + 1].index() as u32 >> field.shift & field.most
    }

    #[inline]
    pub fn set(&mut self, clause: u32, field: Field, value: u32) {
        let word = &mut self.words[clause as usize + 1];
        let others = word.index() as u32 & !(field.most << field.shift);
        *word = lit_at(others | value.min(field.most) << field.shift);
    }

    #[inline]
    pub fn kind(&self, clause: u32) -> Kind {
        match self.get(clause, KIND) {
            0 => Kind::Given,
            1 => Kind::Learnt { glue: self.get(clause, GLUE) },
            _ => Kind::Loose,
        }
    }

    /// Gives a learnt clause its glue, and the lives of that tier.
    #[inline]
    pub fn note_use(&mut self, clause: u32, glue: u32) {
        self.set(clause, GLUE, glue);
        self.set(clause, LIVES, TIER_LIVES[tier(glue)]);
    }

    pub fn make_given(&mut self, clause: u32) {
        self.set(clause, KIND, 0);
    }

    #[inline]
    pub fn is_garbage(&self, clause: u32) -> bool {
        self.get(clause, IS_GARBAGE) == 1
    }

    pub fn discard(&mut self, clause: u32) {
        self.set(clause, IS_GARBAGE, 1);
        self.settled = self.settled.min(clause);
    }

    #[inline]
    pub fn after(&self, clause: u32) -> u32 {
        clause + (HEADER + self.len(clause)) as u32
    }

    /// The clauses from this one on, with the garbage.
    pub fn starting_at(&self, first: u32) -> impl Iterator<Item = u32> {
        let within = |clause: u32| (clause < self.end()).then_some(clause);
        std::iter::successors(within(first), move |&clause| within(self.after(clause)))
    }

    pub fn all(&self) -> impl Iterator<Item = u32> {
        self.starting_at(FIRST)
    }

    pub fn live(&self) -> impl Iterator<Item = u32> {
        self.all().filter(|&clause| !self.is_garbage(clause))
    }

    pub fn live_given(&self) -> impl Iterator<Item = u32> {
        self.live().filter(|&clause| self.kind(clause) == Kind::Given)
    }
}
