//! [`Groups`] inside batsat, through the hook that it offers to SMT theories.
//!
//! The hook is called once propagation has settled, and before each decision. So when a level
//! opens, it has seen the whole trail.

use batsat::{Theory, TheoryArg, Var, lbool};
use puzzlesat_encodings::Lit;

use super::groups::Groups;

/// batsat's name for a literal.
#[inline]
pub fn theirs(lit: Lit) -> batsat::Lit {
    batsat::Lit::new(Var::unsafe_from_idx(lit.variable() as u32), !lit.is_negative())
}

#[inline]
fn ours(lit: batsat::Lit) -> Lit {
    Lit::positive(lit.var().idx() as usize).negated_if(!lit.sign())
}

/// The hook for one solve.
pub struct Hook<'g> {
    groups: &'g Groups,
    /// By variable: the true member of its group that set it.
    reasons: Vec<batsat::Lit>,
    /// How much of the trail has been looked at, now and when each level opened.
    seen: usize,
    levels: Vec<usize>,
}

impl<'g> Hook<'g> {
    pub fn new(groups: &'g Groups, variables: usize) -> Hook<'g> {
        let reasons = vec![batsat::Lit::UNDEF; if groups.len() > 0 { variables } else { 0 }];
        Hook { groups, reasons, seen: 0, levels: Vec::new() }
    }
}

impl Theory for Hook<'_> {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        while let Some(&chosen) = solver.model().get(self.seen) {
            self.seen += 1;
            let groups = self.groups.of(ours(chosen));
            for rival in
                groups.flat_map(|group| self.groups.rivals(group, ours(chosen))).map(theirs)
            {
                let value = solver.value(rival.var()) ^ !rival.sign();
                if value == lbool::TRUE {
                    return solver.raise_conflict(&[!chosen, !rival], false);
                } else if value == lbool::UNDEF {
                    solver.propagate(!rival);
                    self.reasons[rival.var().idx() as usize] = chosen;
                }
            }
        }
    }

    fn explain_propagation(&mut self, lit: batsat::Lit) -> &[batsat::Lit] {
        std::slice::from_ref(&self.reasons[lit.var().idx() as usize])
    }

    fn final_check(&mut self, _: &mut TheoryArg) {}

    fn create_level(&mut self) {
        self.levels.push(self.seen);
    }

    fn pop_levels(&mut self, count: usize) {
        self.seen = self.levels.drain(self.levels.len() - count..).next().unwrap_or(self.seen);
    }

    fn n_levels(&self) -> usize {
        self.levels.len()
    }
}
