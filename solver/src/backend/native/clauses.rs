//! Clauses with two watched literals (Moskewicz et al., 2001).
//!
//! A clause can only force something once all but one of its literals are false. So it watches two
//! that are not, and is looked at only when one of those falls. The clauses that watch a literal
//! are chained through themselves: a formula of any size then takes three allocations.

use std::ops::Range;

use puzzlesat_encodings::Lit;

use super::trail::{Reason, Trail};

/// Ends a chain. Clauses are numbered from 1, so that fresh memory is all empty chains.
const END: u32 = 0;

#[derive(Clone)]
struct Clause {
    watched: [Lit; 2],
    /// The next clause in the chain of each watched literal.
    next: [u32; 2],
    others: Range<u32>,
    kind: Kind,
}

/// In the order of how gladly a clause is kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Given,
    /// Its glue is the number of levels among its literals (Audemard and Simon, 2009).
    Learnt {
        glue: u32,
    },
    /// True from the start and until it is subsumed, so it needs no watching.
    Blocking,
}

pub struct Clauses {
    clauses: Vec<Clause>,
    /// The literals that are not watched, clause after clause.
    others: Vec<Lit>,
    /// By literal: the first clause of its chain.
    pub chains: Vec<u32>,
    /// How many are given.
    pub given: usize,
    /// How many of the others came since the last were forgotten.
    pub recent: usize,
}

impl Clauses {
    pub fn new(variables: usize) -> Clauses {
        let unused =
            Clause { watched: [Lit::TRUE; 2], next: [END; 2], others: 0..0, kind: Kind::Given };
        Clauses {
            clauses: vec![unused],
            others: Vec::new(),
            chains: vec![END; 2 * variables],
            given: 0,
            recent: 0,
        }
    }

    /// Adds a clause that watches its first two literals, and returns it as a reason for the first.
    pub fn add(&mut self, lits: &[Lit], kind: Kind) -> Reason {
        let &[first, second, ref others @ ..] = lits else { return Reason::None };
        *if kind == Kind::Given { &mut self.given } else { &mut self.recent } += 1;
        let start = self.others.len() as u32;
        self.others.extend(others);
        let others = start..self.others.len() as u32;
        self.push(Clause { watched: [first, second], next: [END; 2], others, kind })
    }

    fn push(&mut self, mut clause: Clause) -> Reason {
        let number = self.clauses.len() as u32;
        if clause.kind != Kind::Blocking {
            clause.next =
                clause.watched.map(|lit| std::mem::replace(&mut self.chains[lit.index()], number));
        }
        self.clauses.push(clause);
        Reason::Clause(number)
    }

    /// The watched literals of a clause, and the others.
    #[inline]
    pub fn lits(&self, number: u32) -> [&[Lit]; 2] {
        let clause = &self.clauses[number as usize];
        [&clause.watched, &self.others[clause.others.start as usize..clause.others.end as usize]]
    }

    /// Finds a new watch for each clause that watched `fallen`, or sets its last literal. Returns
    /// a clause that has none left.
    #[inline]
    pub fn visit(&mut self, fallen: Lit, trail: &mut Trail) -> Option<u32> {
        let (mut number, mut conflict) = (self.chains[fallen.index()], None);
        if number != END {
            self.chains[fallen.index()] = END;
        }
        while number != END {
            let clause = &mut self.clauses[number as usize];
            let side = usize::from(clause.watched[1] == fallen);
            let partner = clause.watched[1 - side];
            if !trail.is_true(partner) && conflict.is_none() {
                let others =
                    &mut self.others[clause.others.start as usize..clause.others.end as usize];
                match others.iter_mut().find(|other| !trail.is_true(!**other)) {
                    Some(other) => std::mem::swap(other, &mut clause.watched[side]),
                    None if trail.is_true(!partner) => conflict = Some(number),
                    None => trail.assign(partner, Reason::Clause(number)),
                }
            }
            let first = std::mem::replace(&mut self.chains[clause.watched[side].index()], number);
            number = std::mem::replace(&mut clause.next[side], first);
        }
        conflict
    }

    /// Forgets all but the best `kept` of the learnt clauses. Those that are reasons stay too.
    pub fn forget(&mut self, kept: usize, trail: &mut Trail) {
        let old = self.clauses.split_off(1);
        let rank = |at: usize| (old[at].kind, std::cmp::Reverse(at));
        let mut ranks: Vec<_> =
            (0..old.len()).map(rank).filter(|rank| rank.0 != Kind::Given).collect();
        let worst = *ranks.select_nth_unstable(kept).1;
        old.iter().flat_map(|clause| clause.watched).for_each(|lit| self.chains[lit.index()] = END);
        let mut end = 0;
        self.recent = 0;
        for (at, clause) in old.iter().enumerate() {
            let is_forced = |&lit: &Lit| {
                trail.is_true(lit) && trail.reason(lit) == Reason::Clause(at as u32 + 1)
            };
            let forced = clause.watched.into_iter().find(is_forced);
            if forced.is_some() || rank(at) < worst && clause.kind != Kind::Blocking {
                let Range { start, end: stop } = clause.others;
                self.others.copy_within(start as usize..stop as usize, end as usize);
                let moved = self.push(Clause { others: end..end + stop - start, ..clause.clone() });
                forced.into_iter().for_each(|lit| trail.origins[lit.variable()].1 = moved);
                end += stop - start;
            }
        }
        self.others.truncate(end as usize);
    }
}
