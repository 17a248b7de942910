//! The assignment, in the order it was made, with the reason for each literal.

use puzzlesat_encodings::Lit;

/// A reason is packed into one word, whose top two bits say that the rest is a literal.
const IS_LITERAL: u32 = 1 << 31;
const IS_GROUP: u32 = 1 << 30;
const MOST_VARIABLES: usize = 1 << 29;

/// The literal with this [`Lit::index`].
#[inline]
pub fn lit_at(index: u32) -> Lit {
    Lit::positive(index as usize >> 1).negated_if(index & 1 == 1)
}

/// Why a literal is true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// It was decided, or is a fact.
    None,
    /// It makes a clause with this false literal.
    Binary(Lit),
    /// The same, where an at-most-one stands for that clause.
    AtMostOne(Lit),
    /// It is the first literal of this clause, and all others are false.
    Clause(u32),
}

#[derive(Clone)]
pub struct Trail {
    pub lits: Vec<Lit>,
    /// Where each level starts in `lits`, from level 1 on.
    pub starts: Vec<u32>,
    /// By literal: 1 if it is true, -1 if it is false, and 0 if it is open.
    pub values: Vec<i8>,
    /// By variable, while it has a value: its level, its reason and its place in `lits`. Unlike a
    /// struct, an array of zeros takes no memory until it is written.
    origins: Vec<[u32; 3]>,
}

impl Trail {
    pub fn new(variables: usize) -> Trail {
        assert!(variables <= MOST_VARIABLES, "too many variables");
        Trail {
            lits: Vec::with_capacity(variables),
            starts: Vec::new(),
            values: vec![0; 2 * variables],
            origins: vec![[0; 3]; variables],
        }
    }

    pub fn add_variable(&mut self) {
        assert!(self.variables() < MOST_VARIABLES, "too many variables");
        self.values.extend([0; 2]);
        self.origins.push([0; 3]);
    }

    #[inline]
    pub fn variables(&self) -> usize {
        self.origins.len()
    }

    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.values[lit.index()] > 0
    }

    #[inline]
    pub fn is_false(&self, lit: Lit) -> bool {
        self.values[lit.index()] < 0
    }

    #[inline]
    pub fn is_open(&self, lit: Lit) -> bool {
        self.values[lit.index()] == 0
    }

    #[inline]
    pub fn level(&self) -> u32 {
        self.starts.len() as u32
    }

    #[inline]
    pub fn level_of(&self, lit: Lit) -> u32 {
        self.origins[lit.variable()][0]
    }

    #[inline]
    pub fn place_of(&self, lit: Lit) -> u32 {
        self.origins[lit.variable()][2]
    }

    /// Only literals above level 0 keep their reasons.
    #[inline]
    pub fn reason(&self, lit: Lit) -> Reason {
        match self.origins[lit.variable()][1] {
            0 => Reason::None,
            word if word & IS_LITERAL == 0 => Reason::Clause(word),
            word if word & IS_GROUP == 0 => Reason::Binary(lit_at(word ^ IS_LITERAL)),
            word => Reason::AtMostOne(lit_at(word ^ IS_LITERAL ^ IS_GROUP)),
        }
    }

    /// Whether this clause, whose first literal is `first`, is needed as a reason.
    #[inline]
    pub fn rests_on(&self, first: Lit, clause: u32) -> bool {
        self.is_true(first)
            && self.origins[first.variable()][1] == clause
            && self.level_of(first) > 0
    }

    pub fn move_reason(&mut self, lit: Lit, clause: u32) {
        self.origins[lit.variable()][1] = clause;
    }

    #[inline(always)]
    pub fn assign(&mut self, lit: Lit, reason: Reason) {
        let word = match reason {
            Reason::None => 0,
            Reason::Binary(other) => IS_LITERAL | other.index() as u32,
            Reason::AtMostOne(other) => IS_LITERAL | IS_GROUP | other.index() as u32,
            Reason::Clause(clause) => clause,
        };
        let sign = 1 - 2 * i8::from(lit.is_negative());
        self.values.as_chunks_mut().0[lit.variable()] = [sign, -sign];
        self.origins[lit.variable()] = [self.level(), word, self.lits.len() as u32];
        self.lits.push(lit);
    }

    pub fn open_level(&mut self) {
        self.starts.push(self.lits.len() as u32);
    }

    #[inline]
    pub fn decide(&mut self, lit: Lit) {
        self.open_level();
        self.assign(lit, Reason::None);
    }

    /// Takes back the literals from this place on, and tells of each.
    #[inline]
    pub fn unassign_from(&mut self, place: usize, mut tell: impl FnMut(Lit)) {
        let values = self.values.as_chunks_mut().0;
        for &lit in &self.lits[place..] {
            values[lit.variable()] = [0, 0];
            tell(lit);
        }
        self.lits.truncate(place);
    }

    /// The first literal of each level. An assumption that held already has a level without one.
    pub fn decided(&self) -> impl DoubleEndedIterator<Item = Lit> {
        self.starts.iter().map(|&at| self.lits[at as usize])
    }

    /// The literals of level 0.
    pub fn facts(&self) -> &[Lit] {
        &self.lits[..self.starts.first().map_or(self.lits.len(), |&start| start as usize)]
    }
}
