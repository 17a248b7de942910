//! The one solver that all ways to optimise put their questions to.
//!
//! Only solutions better than the best are wanted, so any clause that those meet may be added for
//! good, and whatever one question teaches the solver helps with the next.

use puzzlesat_encodings::{Lit, Loss, Model, Objective};

use crate::Result;
use crate::anytime::{Evidence, Incumbent, Score};
use crate::backend::{Effort, Verdict};
use crate::run::Run;
use crate::sat::Session;
use crate::solutions::Check;

/// A solve without conflicts is as much work as this many, and one more for this many variables.
const CONFLICTS_PER_SOLVE: u64 = 5;
const VARIABLES_PER_CONFLICT: u64 = 500;

pub struct Questions<'a, 'p> {
    pub session: Session<'a>,
    pub loss: Loss,
    pub model: &'a Model,
    /// The values in the best solution.
    pub best: Vec<bool>,
    incumbent: &'a Incumbent<'p, Objective<'p>>,
    check: &'a Check<'a>,
    pub run: &'a Run<'a>,
    /// The score of a solution without any loss.
    ideal: Score,
    /// The solver has a clause that the loss is below this.
    demanded: u64,
    solves: u64,
}

impl<'a, 'p> Questions<'a, 'p> {
    pub fn new(
        incumbent: &'a Incumbent<'p, Objective<'p>>,
        model: &'a Model,
        check: &'a Check<'a>,
        run: &'a Run<'a>,
    ) -> Result<Self> {
        let mut session = Session::open(model, None, Effort::UNLIMITED, run)?;
        let loss = incumbent.problem.loss(&mut session);
        let ideal = loss.ideal * incumbent.problem.step();
        let (best, demanded) = (Vec::new(), u64::MAX);
        Ok(Questions {
            session,
            loss,
            model,
            best,
            incumbent,
            check,
            run,
            ideal,
            demanded,
            solves: 0,
        })
    }

    /// Solves under assumptions, and keeps the solution if it is the best so far.
    pub fn ask(&mut self, assumptions: &[Lit], effort: Effort) -> Result<Verdict<()>> {
        self.run.stop.check()?;
        self.session.renew(effort);
        self.solves += 1;
        let mut values = match self.session.solve_assuming(assumptions)? {
            Verdict::Satisfiable(values) => values,
            verdict => return Ok(verdict.map(drop)),
        };
        values.truncate(self.model.variables());
        if self.best.is_empty() {
            self.best.clone_from(&values);
        }
        let objective = self.incumbent.problem;
        if objective.value(&values) * objective.step() > self.incumbent.score() {
            (self.check)(&values)?;
            self.best.clone_from(&values);
            self.incumbent.offer(values, ());
        }
        Ok(Verdict::Satisfiable(()))
    }

    /// Asks for a loss of at most `most`, which is below the best, and notes a refusal.
    pub fn ask_for(&mut self, most: u64, effort: Effort) -> Result<Verdict<()>> {
        self.demand_better();
        let is_within = match most + 1 == self.demanded {
            true => Lit::TRUE,
            false => self.loss.at_most(most, &mut self.session),
        };
        let verdict = self.ask(&[is_within], effort)?;
        if verdict == Verdict::Unsatisfiable {
            self.session.add_clause(&[!is_within]);
            self.prove_loss(most + 1);
        }
        Ok(verdict)
    }

    /// Rules out the solutions that are no better than the best.
    pub fn demand_better(&mut self) {
        if self.best_loss() < self.demanded {
            self.demanded = self.best_loss();
            let is_better = self.loss.at_most(self.demanded - 1, &mut self.session);
            self.session.add_clause(&[is_better]);
        }
    }

    /// Makes the solver search near the best solution (Demirović, Chu and Stuckey, 2018).
    pub fn stay_near_best(&mut self) {
        let held = |(variable, &value): (usize, &bool)| Lit::positive(variable).negated_if(!value);
        self.session.prefer(self.best.iter().enumerate().map(held));
    }

    /// Notes that no solution better than the best loses less than this.
    pub fn prove_loss(&self, least: u64) {
        self.incumbent.limit(self.ideal.saturating_sub_unsigned(least), Evidence::searched(()));
    }

    pub fn best_loss(&self) -> u64 {
        self.ideal.abs_diff(self.incumbent.score())
    }

    /// The least loss that is not ruled out.
    pub fn least_loss(&self) -> u64 {
        self.ideal.abs_diff(self.incumbent.bound())
    }

    /// The work so far, in conflicts. Unlike time, it is the same on every machine.
    pub fn work(&self) -> u64 {
        let per_solve =
            CONFLICTS_PER_SOLVE + self.model.variables() as u64 / VARIABLES_PER_CONFLICT;
        self.session.conflicts() + self.solves * per_solve
    }
}
