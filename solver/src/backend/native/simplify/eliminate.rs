//! Bounded variable elimination (Eén and Biere, 2005).
//!
//! The clauses of a variable can be replaced by all their resolvents on it. That is done where it
//! adds no clauses, and once no such variable is left, where it adds a few more each time. If some
//! of the clauses *define* the variable, as a gate does, the others need not be resolved with each
//! other.

use puzzlesat_encodings::Lit;

use super::Allowance;
use crate::backend::native::clauses::Kind;
use crate::backend::native::tuning::{LONGEST_RESOLVENT, MOST_GROWTH, MOST_PAIRS};
use crate::backend::native::{Native, sign_mark};

/// The truth tables of six inputs.
const INPUTS: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];
/// A definition is looked for among at most this many clauses.
const MOST_SEARCHED: usize = 64;

impl Native {
    /// Tries each variable once, those with the fewest resolvents first. Returns whether any went.
    pub(super) fn eliminate(&mut self, must_stay: &[bool], allowance: &mut Allowance) -> bool {
        let mut occurrences = vec![Vec::new(); 2 * self.trail.variables()];
        for clause in self.clauses.live_given() {
            let lits = self.clauses.lits(clause);
            if !allowance.has_time(lits.len()) {
                return false;
            }
            let free = lits.iter().filter(|lit| !must_stay[lit.variable()]);
            free.for_each(|lit| occurrences[lit.index()].push(clause));
        }
        let is_free =
            |&variable: &usize| !must_stay[variable] && !self.eliminated.contains(variable);
        let mut order: Vec<usize> = (0..self.trail.variables()).filter(is_free).collect();
        order.sort_by_key(|variable| {
            occurrences[2 * variable].len() * occurrences[2 * variable + 1].len()
        });
        self.simplified.tried.resize(self.trail.variables(), 0);
        let (before, mut resolvents) = (self.eliminated.count(), Vec::new());
        for variable in order {
            let pivot = Lit::positive(variable);
            if self.is_refuted || !allowance.spend(1) {
                return false;
            }
            let mut sides =
                [pivot, !pivot].map(|lit| std::mem::take(&mut occurrences[lit.index()]));
            for side in &mut sides {
                side.retain(|&clause| !self.clauses.is_garbage(clause));
            }
            if !self.trail.is_open(pivot) || sides[0].len() * sides[1].len() > MOST_PAIRS {
                continue;
            }
            let lengths = sides.iter().flatten().map(|&clause| self.clauses.len(clause));
            let digest = (lengths.map(|length| length + 1000).sum::<usize>() * 32
                + self.simplified.growth
                + 1) as u32;
            if std::mem::replace(&mut self.simplified.tried[variable], digest) == digest
                || !self.resolve_all(pivot, &sides, &mut resolvents, allowance)
            {
                continue;
            }
            let clauses =
                sides.each_ref().map(|side| side.iter().map(|&clause| self.clauses.lits(clause)));
            self.eliminated.add(variable, clauses);
            sides.iter().flatten().for_each(|&clause| self.clauses.discard(clause));
            for lits in resolvents.split_inclusive(|&lit| lit == Lit::FALSE) {
                if let Some(clause) = self.derive(&lits[..lits.len() - 1], Kind::Given) {
                    self.clause.iter().for_each(|lit| occurrences[lit.index()].push(clause));
                }
            }
        }
        let gone = self.eliminated.count() - before;
        if gone * 100 <= self.trail.variables() - self.eliminated.count() {
            self.simplified.growth = (2 * self.simplified.growth).clamp(1, MOST_GROWTH);
        }
        gone > 0
    }

    /// Writes the resolvents, each followed by [`Lit::FALSE`]. False if they are too many or long.
    fn resolve_all(
        &mut self,
        pivot: Lit,
        sides: &[Vec<u32>; 2],
        resolvents: &mut Vec<Lit>,
        allowance: &mut Allowance,
    ) -> bool {
        let definition = self.definition(pivot, sides, allowance);
        let defines = |clause: &u32| definition.as_ref().is_none_or(|gate| gate.contains(clause));
        let Native { clauses, analysis, trail, .. } = self;
        let mut room = sides[0].len() + sides[1].len() + self.simplified.growth;
        let others = |clause: u32| {
            let lits = clauses.lits(clause).iter().copied();
            lits.filter(|&lit| lit.variable() != pivot.variable() && !trail.is_false(lit))
        };
        resolvents.clear();
        sides[0].iter().filter(|&&one| !others(one).any(|lit| trail.is_true(lit))).all(|&one| {
            others(one).for_each(|lit| analysis.mark(lit, sign_mark(lit)));
            allowance.spend(2 * sides[1].len());
            let is_defining = defines(&one);
            let fits =
                sides[1].iter().filter(|other| is_defining || defines(other)).all(|&other| {
                    if others(other)
                        .any(|lit| trail.is_true(lit) || analysis.has(lit, sign_mark(!lit)))
                    {
                        return true;
                    }
                    let start = resolvents.len();
                    resolvents.extend(&analysis.marked);
                    resolvents
                        .extend(others(other).filter(|&lit| !analysis.has(lit, sign_mark(lit))));
                    let fits = room > 0 && resolvents.len() - start <= LONGEST_RESOLVENT;
                    resolvents.push(Lit::FALSE);
                    room = room.saturating_sub(1);
                    fits
                });
            analysis.clear();
            fits
        })
    }

    /// Clauses that force the pivot one way or the other, whatever their other variables are. The
    /// variables of each short clause are tried as the inputs, by a truth table.
    fn definition(
        &self,
        pivot: Lit,
        sides: &[Vec<u32>; 2],
        allowance: &mut Allowance,
    ) -> Option<Vec<u32>> {
        let all = || sides.iter().flatten().copied();
        let others = |clause: u32| {
            self.clauses.lits(clause).iter().filter(|lit| lit.variable() != pivot.variable())
        };
        if all().count() > MOST_SEARCHED {
            return None;
        }
        all().filter(|&base| self.clauses.len(base) <= INPUTS.len() + 1).find_map(|base| {
            allowance.spend(sides[0].len() + sides[1].len());
            // Where the clause holds without the pivot, if it has no other variables than the inputs.
            let table = |clause: u32| {
                others(clause).try_fold(0, |table, lit| {
                    let input = INPUTS
                        [others(base).position(|input| input.variable() == lit.variable())?];
                    Some(table | if lit.is_negative() { !input } else { input })
                })
            };
            let unforced = all().filter_map(table).fold(u64::MAX, |all, one| all & one);
            (unforced == 0).then(|| all().filter(|&clause| table(clause).is_some()).collect())
        })
    }
}
