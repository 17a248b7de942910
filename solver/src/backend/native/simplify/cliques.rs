//! Finding at-most-ones among binary clauses (Biere, Le Berre, Lonca and Manthey, 2014).
//!
//! Two literals are *rivals* if a clause forbids both. A clique of rivals is an at-most-one, and as
//! a whole group it propagates faster and gives shorter learnt clauses. Cliques are grown greedily,
//! each from a pair that no group covers yet.

use std::cmp::Reverse;

use puzzlesat_encodings::Lit;

use super::Allowance;
use crate::backend::native::Native;
use crate::backend::native::clauses::Kind;
use crate::backend::native::tuning::LEAST_GROUP;

impl Native {
    /// Drops the false members of the groups, and turns small groups into clauses.
    pub(super) fn tidy_groups(&mut self) {
        let old = std::mem::take(&mut self.groups);
        for group in 0..old.len() {
            let members = old.members(group).iter().copied();
            let left: Vec<Lit> = members.filter(|&member| !self.trail.is_false(member)).collect();
            if left.len() >= LEAST_GROUP {
                self.groups.add(&left);
                continue;
            }
            for (at, &one) in left.iter().enumerate() {
                for &other in &left[..at] {
                    self.derive(&[!one, !other], Kind::Given);
                }
            }
        }
    }

    pub(super) fn find_cliques(&mut self, mut allowance: Allowance) {
        let mut rivals = self.implications();
        rivals.iter_mut().flatten().for_each(|lit| *lit = !*lit);
        rivals.iter_mut().for_each(|lits| lits.sort_unstable());
        let place = |one: Lit, other: Lit| rivals[one.index()].binary_search(&other).ok();
        let mut is_covered: Vec<Vec<bool>> =
            rivals.iter().map(|lits| vec![false; lits.len()]).collect();
        let mut is_candidate = vec![false; rivals.len()];
        'search: for one in
            self.all_lits().filter(|lit| rivals[lit.index()].len() + 1 >= LEAST_GROUP)
        {
            for (at, &other) in rivals[one.index()].iter().enumerate() {
                if other < one || is_covered[one.index()][at] {
                    continue;
                }
                let [few, many] = if rivals[one.index()].len() < rivals[other.index()].len() {
                    [one, other]
                } else {
                    [other, one]
                };
                let mut candidates = rivals[few.index()].clone();
                let mut work = candidates.len();
                candidates.retain(|&lit| place(many, lit).is_some());
                if candidates.len() + 2 >= LEAST_GROUP {
                    // Those with the most rivals among the candidates leave the most to choose from.
                    candidates.iter().for_each(|lit| is_candidate[lit.index()] = true);
                    candidates.sort_by_cached_key(|lit| {
                        let its = &rivals[lit.index()];
                        work += its.len() / 4;
                        Reverse(its.iter().filter(|rival| is_candidate[rival.index()]).count())
                    });
                    candidates.iter().for_each(|lit| is_candidate[lit.index()] = false);
                }
                let mut clique = vec![one, other];
                for lit in candidates {
                    if clique[2..].iter().all(|&member| place(lit, member).is_some()) {
                        clique.push(lit);
                    }
                }
                if clique.len() >= LEAST_GROUP {
                    let pairs = || {
                        let pairs = clique
                            .iter()
                            .flat_map(|&one| clique.iter().map(move |&other| (one, other)));
                        pairs.filter_map(|(one, other)| Some((one.index(), place(one, other)?)))
                    };
                    work += clique.len().pow(2);
                    // A group that mostly repeats others would only be read in vain.
                    let new = pairs().filter(|&(lit, at)| !is_covered[lit][at]).count();
                    if 2 * new >= clique.len() * (clique.len() - 1) {
                        pairs().for_each(|(lit, at)| is_covered[lit][at] = true);
                        self.groups.add(&clique);
                    }
                }
                if !allowance.spend(work) {
                    break 'search;
                }
            }
        }
        for clause in self.clauses.live().collect::<Vec<_>>() {
            if let &[first, second] = self.clauses.lits(clause)
                && place(!first, !second).is_some_and(|at| is_covered[(!first).index()][at])
            {
                self.clauses.discard(clause);
            }
        }
    }
}
