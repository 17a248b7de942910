//! The assignment, in the order it was made, with the reason for each literal.

use puzzlesat_encodings::Lit;

/// Why a literal is true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// It was decided, or is a fact.
    None,
    /// This true literal shares an at-most-one with its negation.
    AtMostOne(Lit),
    /// All other literals of this clause are false.
    Clause(u32),
}

pub struct Trail {
    pub lits: Vec<Lit>,
    /// Where each decision stands in `lits`. The first opens level 1.
    pub decisions: Vec<u32>,
    /// By literal.
    pub holds: Vec<i8>,
    /// By variable, while it has a value: its level and its reason.
    pub origins: Vec<(u32, Reason)>,
}

impl Trail {
    pub fn new(variables: usize) -> Trail {
        Trail {
            lits: Vec::with_capacity(variables),
            decisions: Vec::new(),
            holds: vec![0; 2 * variables],
            origins: vec![(0, Reason::None); variables],
        }
    }

    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.holds[lit.index()] > 0
    }

    #[inline]
    pub fn is_open(&self, lit: Lit) -> bool {
        !self.is_true(lit) && !self.is_true(!lit)
    }

    #[inline]
    pub fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    #[inline]
    pub fn level_of(&self, lit: Lit) -> u32 {
        self.origins[lit.variable()].0
    }

    #[inline]
    pub fn reason(&self, lit: Lit) -> Reason {
        self.origins[lit.variable()].1
    }

    #[inline]
    pub fn assign(&mut self, lit: Lit, reason: Reason) {
        self.holds[lit.index()] = 1;
        self.holds[(!lit).index()] = -1;
        self.origins[lit.variable()] = (self.level(), reason);
        self.lits.push(lit);
    }

    pub fn decide(&mut self, lit: Lit) {
        self.decisions.push(self.lits.len() as u32);
        self.assign(lit, Reason::None);
    }

    pub fn decided(&self) -> impl DoubleEndedIterator<Item = Lit> {
        self.decisions.iter().map(|&at| self.lits[at as usize])
    }

    /// The value of each variable.
    pub fn values(&self) -> impl Iterator<Item = bool> {
        self.holds.iter().step_by(2).map(|&value| value > 0)
    }
}
