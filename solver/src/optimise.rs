//! The best solution of a model with an objective, by any engine.
//!
//! An engine only answers "is there a solution this good?". The search keeps the **incumbent**, the
//! best solution so far, and the **bound**, the best value not ruled out. Each question moves one
//! of them towards the other, and the incumbent is optimal when they meet. Both are valid at every
//! moment, so a time limit still gives an answer.
//!
//! A "yes" usually comes much sooner than a "no". So the first question asks for the least
//! improvement, and the stride doubles after each "yes", but never passes the middle of the gap.

use std::ops::ControlFlow;

use puzzlesat_encodings::{Model, Objective};
use rust_decimal::Decimal;

use crate::run::{Run, unless_stopped};
use crate::solutions::{Check, enumerate};
use crate::{Budget, Engine, Error, Outcome, Result, Status};

/// Where the search for an optimum stands.
struct Descent {
    incumbent: Option<(Vec<bool>, i64)>,
    bound: i64,
}

impl Descent {
    /// Runs until the incumbent is optimal, or there is proved to be none.
    fn run(
        &mut self,
        check: &Check,
        model: &Model,
        objective: &Objective,
        run: &Run,
    ) -> Result<()> {
        let (step, mut stride) = (objective.step(), 1);
        loop {
            run.stop.check()?;
            let mut question = model.clone();
            let mut target = None;
            if let Some((_, best)) = self.incumbent {
                let gap = (self.bound - best) * step;
                if gap == 0 {
                    return Ok(());
                }
                run.report(None, || format!("best {best}, bound {}", self.bound));
                stride = stride.min((gap + 1) / 2);
                question.bound(*target.insert(best + step * stride));
                Budget::of(run).admit_model(&question)?;
            }
            let answer = enumerate(&question, run, &mut |values| {
                check(values)?;
                self.incumbent = Some((values.to_vec(), objective.value(values)));
                Ok(ControlFlow::Break(()))
            })?;
            match (answer, target) {
                (ControlFlow::Break(()), None) => {}
                // A local search cannot say "no", so it would be lost on a question that asks too much.
                (ControlFlow::Break(()), Some(_)) if run.options.engine == Engine::MinConflicts => {
                }
                (ControlFlow::Break(()), Some(_)) => stride *= 2,
                (ControlFlow::Continue(()), None) => return Ok(()),
                (ControlFlow::Continue(()), Some(target)) => self.bound = target - step,
            }
        }
    }
}

/// The best solution, or `None` if the model has no objective.
pub fn solve(model: &Model, check: &Check, run: &Run) -> Result<Option<Outcome<Vec<bool>>>> {
    let Some((objective, bound)) = model.objective().zip(model.best_conceivable()) else {
        return Ok(None);
    };
    let mut descent = Descent { incumbent: None, bound };
    let is_proved = unless_stopped(descent.run(check, model, objective, run))?.is_some();
    let (solution, value) = descent.incumbent.unzip();
    let status = match value {
        Some(value) if value == descent.bound => Status::Optimal,
        Some(_) => Status::Feasible,
        None if is_proved => Status::Unsatisfiable,
        None => Status::Stopped,
    };
    let outcome = Outcome {
        solution,
        objective: value.map(Decimal::from),
        bound: (status != Status::Unsatisfiable).then(|| descent.bound.into()),
        ..Outcome::new(status, run.options.engine.method())
    };
    Ok(Some(outcome))
}

/// The proved optimum; `None` if the model has no objective, or no solution.
pub fn optimum(model: &Model, check: &Check, run: &Run) -> Result<Option<i64>> {
    match solve(model, check, run)? {
        Some(Outcome { status: Status::Feasible | Status::Stopped, .. }) => Err(Error::Stopped),
        outcome => Ok(outcome.and_then(|outcome| outcome.objective?.try_into().ok())),
    }
}
