//! batsat, a port of MiniSat that keeps counters.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, SolverInterface, SolverOpts, lbool};
use puzzlesat_encodings::{Lit, Sink};

use super::groups::Groups;
use super::hook::{Hook, theirs};
use super::{Backend, Branching, LOADED_PER_POLL, Limits, Verdict};
use crate::{Result, Stats};

/// MiniSat keeps learnt clauses in proportion to the formula's, of which a lazy formula has few.
const LEAST_LEARNT_KEPT: i32 = 1000;
/// The solver asks whether to stop before each decision; the clock is slower than that.
const DECISIONS_PER_POLL: u32 = 64;

pub struct Batsat {
    solver: batsat::Solver<Watch>,
    groups: Groups,
    buffer: Vec<batsat::Lit>,
}

impl Batsat {
    pub fn new(variables: usize, branching: &Branching, limits: Limits) -> Result<Batsat> {
        let settings = SolverOpts { min_learnts_lim: LEAST_LEARNT_KEPT, ..SolverOpts::default() };
        let watch = Watch { limits, polls: Cell::new(0), is_due: Cell::new(false) };
        let mut solver = batsat::Solver::new(settings, watch);
        for variable in 0..variables {
            if variable % LOADED_PER_POLL == LOADED_PER_POLL - 1 {
                solver.cb().limits.stop.check()?;
            }
            let is_pinned =
                matches!(branching, Branching::InOrder { pinned } if pinned.contains(&variable));
            solver.new_var(if is_pinned { lbool::FALSE } else { lbool::UNDEF }, true);
        }
        Ok(Batsat { solver, groups: Groups::default(), buffer: Vec::new() })
    }

    fn convert(&mut self, lits: &[Lit]) {
        self.buffer.clear();
        self.buffer.extend(lits.iter().copied().map(theirs));
    }
}

impl Sink for Batsat {
    fn fresh(&mut self) -> Lit {
        Lit::positive(self.solver.new_var_default().idx() as usize)
    }

    fn clause(&mut self, lits: &[Lit]) {
        self.convert(lits);
        self.solver.add_clause_reuse(&mut self.buffer);
    }

    fn at_most_one(&mut self, lits: &[Lit]) {
        self.groups.add(lits);
    }
}

impl Backend for Batsat {
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Verdict> {
        let (stop, variables) = (&self.solver.cb().limits.stop, self.solver.num_vars() as usize);
        if stop.is_due() || self.groups.file(variables, stop).is_err() {
            return Ok(Verdict::GaveUp);
        }
        self.convert(assumptions);
        let mut hook = Hook::new(&self.groups, variables);
        let answer = self.solver.solve_limited_th(&mut hook, &self.buffer);
        Ok(if answer == lbool::TRUE {
            Verdict::Satisfiable(
                self.solver.get_model().iter().map(|&value| value == lbool::TRUE).collect(),
            )
        } else if answer == lbool::FALSE {
            Verdict::Unsatisfiable
        } else {
            Verdict::GaveUp
        })
    }

    fn counters(&self, stats: &mut Stats) {
        stats.conflicts = Some(self.solver.num_conflicts());
        stats.decisions = Some(self.solver.num_decisions());
    }
}

/// Tells the solver when it has met a limit.
struct Watch {
    limits: Limits,
    polls: Cell<u32>,
    is_due: Cell<bool>,
}

impl Callbacks for Watch {
    fn on_new_clause(&mut self, clause: &[batsat::Lit], kind: ClauseKind) {
        if !matches!(kind, ClauseKind::Axiom) {
            self.limits.spend(clause.len());
        }
    }

    fn stop(&self) -> bool {
        self.polls.set(self.polls.get().wrapping_add(1));
        if self.polls.get().is_multiple_of(DECISIONS_PER_POLL) && self.limits.stop.is_due() {
            self.is_due.set(true);
        }
        self.is_due.get() || self.limits.is_spent()
    }
}
