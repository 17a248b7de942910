//! Blocking clauses inside the search (after Gebser, Kaufmann and Schaub, 2009).
//!
//! A solution follows from its decisions, so their negations are its blocking clause. That clause
//! forces the last decision the other way, and the search goes on from there. The level of that
//! literal is the *floor*: no backjump or restart goes below it. A conflict on the floor means that
//! every solution under its decisions was seen, so these are blocked in turn, by a shorter clause
//! that subsumes the earlier ones. Thus only blocking clauses that are reasons need be kept, and an
//! enumeration neither slows down nor grows.

use puzzlesat_encodings::Lit;

use super::Native;
use super::clauses::Kind;
use super::trail::Reason;
use crate::Result;
use crate::backend::Verdict;
use crate::propagate::Visitor;

impl Native {
    pub(super) fn visit_all(
        &mut self,
        options: &[Lit],
        visit: &mut Visitor,
    ) -> Result<Verdict<()>> {
        self.assume(&[]);
        let mut is_shown = vec![false; self.trail.variables()];
        for &option in options {
            is_shown[option.variable()] = true;
            self.freeze(option);
        }
        let mut values = Vec::new();
        loop {
            match self.search_to_the_end() {
                Verdict::Satisfiable(()) => self.read_model(&mut values),
                verdict => return Ok(verdict),
            }
            if visit(&values)?.is_break() {
                return Ok(Verdict::Satisfiable(()));
            }
            self.ticks += values.len() as u64;
            // With an auxiliary variable decided the other way, the same solution would come
            // again. So it is reached once more, by deciding its options alone.
            let auxiliary = self.trail.decided().position(|lit| !is_shown[lit.variable()]);
            if let Some(level) = auxiliary {
                self.backtrack(level as u32);
                for &option in options {
                    if option.holds(&values) && self.trail.is_open(option) {
                        self.trail.decide(option);
                        self.propagate();
                    }
                }
            }
            self.block();
            self.note_solution();
        }
    }

    /// Rules out the present decisions, and takes the last of them the other way.
    pub(super) fn block(&mut self) {
        self.clause.clear();
        self.clause.extend(self.trail.decided().rev().map(|decision| !decision));
        let Some(&flipped) = self.clause.first() else { return self.is_refuted = true };
        self.floor = self.trail.level() - 1;
        self.backtrack(self.floor);
        let reason = self.clauses.add(&self.clause, Kind::Loose);
        self.trail.assign(flipped, Reason::Clause(reason));
    }
}
