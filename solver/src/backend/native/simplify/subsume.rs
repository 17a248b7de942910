//! Subsumption: a clause that contains another says nothing new. If it does so but for one negated
//! literal, resolving the two drops that literal (Eén and Biere, 2005).
//!
//! Clauses are taken from short to long, and each is compared with those before it. A clause that is
//! contained has all its variables there, so it need be filed under only one of them (Zhang, 2005).

use puzzlesat_encodings::Lit;

use super::Allowance;
use crate::backend::native::clauses::{IS_COMPARED, Kind, tier};
use crate::backend::native::{Native, sign_mark};

#[derive(Clone, Copy)]
struct Filed {
    /// A bit for each variable, modulo 64. It shows most clauses not to be contained.
    signature: u64,
    clause: u32,
}

fn signature(lits: &[Lit]) -> u64 {
    lits.iter().fold(0, |bits, lit| bits | 1 << (lit.variable() % 64))
}

/// A clause that is contained in the one at hand, perhaps but for a literal.
struct Contained {
    clause: u32,
    negated: Option<Lit>,
}

impl Native {
    pub(super) fn subsume(&mut self, allowance: &mut Allowance) {
        // A learnt clause may still name an eliminated variable, which must not become a fact.
        let is_gone = |lit: &Lit| self.eliminated.contains(lit.variable());
        let is_worth_it = |&clause: &u32| match self.clauses.kind(clause) {
            Kind::Learnt { glue } => {
                tier(glue) < 2 && !self.clauses.lits(clause).iter().any(is_gone)
            }
            kind => kind == Kind::Given,
        };
        let mut order: Vec<u32> = self.clauses.live().filter(is_worth_it).collect();
        order.sort_by_key(|&clause| self.clauses.len(clause));
        // By variable: the new clauses, and those that were compared with each other before.
        let mut filed = vec![[Vec::new(), Vec::new()]; self.trail.variables()];
        for mut clause in order {
            let (found, work) = self.find_contained(clause, &filed);
            match found {
                Some(Contained { clause: shorter, negated: None }) => {
                    match (self.clauses.kind(clause), self.clauses.kind(shorter)) {
                        (Kind::Given, _) => self.clauses.make_given(shorter),
                        (Kind::Learnt { glue }, Kind::Learnt { glue: other }) if glue < other => {
                            self.clauses.note_use(shorter, glue)
                        }
                        _ => {}
                    }
                    self.clauses.discard(clause);
                }
                Some(Contained { negated: Some(negated), .. }) => {
                    let mut lits = self.clauses.lits(clause).to_vec();
                    lits.retain(|&lit| lit != !negated);
                    self.clauses.discard(clause);
                    clause = self.derive(&lits, self.clauses.kind(clause)).unwrap_or(clause);
                }
                None => {}
            }
            if !self.clauses.is_garbage(clause) {
                let (lits, age) =
                    (self.clauses.lits(clause), self.clauses.get(clause, IS_COMPARED));
                let load = |&variable: &usize| filed[variable].iter().map(Vec::len).sum::<usize>();
                if let Some(variable) = lits.iter().map(|lit| lit.variable()).min_by_key(load) {
                    filed[variable][age as usize]
                        .push(Filed { signature: signature(lits), clause });
                }
                self.clauses.set(clause, IS_COMPARED, 1);
            }
            if !allowance.spend(work) {
                return;
            }
        }
    }

    /// Also returns the ticks that this took.
    fn find_contained(
        &mut self,
        clause: u32,
        filed: &[[Vec<Filed>; 2]],
    ) -> (Option<Contained>, usize) {
        let Native { clauses, analysis, .. } = self;
        let (lits, ages) = (clauses.lits(clause), 2 - clauses.get(clause, IS_COMPARED) as usize);
        let (absent, mut work, mut found) = (!signature(lits), 1, None);
        lits.iter().for_each(|&lit| analysis.mark(lit, sign_mark(lit)));
        'lists: for list in lits.iter().flat_map(|lit| &filed[lit.variable()][..ages]) {
            work += list.len() / 8;
            'clauses: for entry in list.iter().filter(|entry| entry.signature & absent == 0) {
                work += 1;
                let mut negated = None;
                for &lit in clauses.lits(entry.clause) {
                    if !analysis.has(lit, sign_mark(lit))
                        && (!analysis.has(lit, sign_mark(!lit)) || negated.replace(lit).is_some())
                    {
                        continue 'clauses;
                    }
                }
                found = Some(Contained { clause: entry.clause, negated });
                if negated.is_none() {
                    break 'lists;
                }
            }
        }
        analysis.clear();
        (found, work)
    }
}
