//! The best solution of a model with an objective, by any engine.
//!
//! The native solver stays open from the first solution to the proof: see `turns`. Any other
//! engine only answers "is there a solution this good?", and each answer moves the
//! [`Incumbent`]'s score or its bound towards the other.
//!
//! A "yes" usually comes much sooner than a "no". So the first question asks for the least
//! improvement, and the stride doubles after each "yes", but never passes the middle of the gap.

mod cores;
mod prices;
mod questions;
mod turns;
mod window;

use std::ops::ControlFlow;

use puzzlesat_encodings::{Model, Objective, Rule, SumEncoding};
use rust_decimal::Decimal;

use crate::anytime::{Evidence, Incumbent, NO_SCORE, Problem, Score};
use crate::backend::Verdict;
use crate::run::{Run, unless_stopped};
use crate::sat::blocking_clause;
use crate::solutions::{Check, enumerate};
use crate::{Budget, Engine, Error, Outcome, Result, Solver, Status};

pub use window::narrowed;

static OTHER: Rule = Rule::new("other", "the solution is another one");

impl Problem for Objective<'_> {
    type Solution = Vec<bool>;
    type Method = ();

    fn score(&self, values: &Vec<bool>) -> Option<Score> {
        Some(self.value(values) * self.step())
    }
}

/// The engine's first solution of a model.
pub fn first_solution(model: &Model, run: &Run) -> Result<Verdict<Vec<bool>>> {
    let mut verdict = Verdict::Unsatisfiable;
    let _ = enumerate(model, run, &mut |values| {
        verdict = Verdict::Satisfiable(values.to_vec());
        Ok(ControlFlow::Break(()))
    })?;
    Ok(verdict)
}

/// Runs until the incumbent is optimal, or there is proved to be none.
fn descend(
    incumbent: &Incumbent<Objective>,
    model: &Model,
    check: &Check,
    run: &Run,
) -> Result<()> {
    let (step, mut stride) = (incumbent.problem.step(), 1);
    while !incumbent.is_closed() {
        run.stop.check()?;
        let (best, bound, mut question) = (incumbent.score(), incumbent.bound(), model.clone());
        if best != NO_SCORE {
            stride = stride.min((bound - best + 1) / 2);
            question.bound((best + stride) * step);
            Budget::of(run).admit_model(&question)?;
        }
        let (target, verdict) = (best + stride, first_solution(&question, run)?);
        if let Verdict::Satisfiable(values) = &verdict {
            check(values)?;
            // A local search cannot say "no", so it would be lost on a question that asks too much.
            if best != NO_SCORE && run.options.engine != Engine::MinConflicts {
                stride *= 2;
            }
        }
        incumbent.learn(target, verdict, Evidence::searched(()))?;
    }
    Ok(())
}

/// Whether one solver stays open. Whoever names an encoding for sums wants the objective in it too.
pub fn is_live(run: &Run) -> bool {
    run.options.engine.is_sat()
        && matches!(run.options.solver, Solver::Auto | Solver::Native)
        && run.options.sum == SumEncoding::Auto
}

fn close<'p>(
    incumbent: &Incumbent<'p, Objective<'p>>,
    model: &Model,
    check: &Check,
    run: &Run,
) -> Result<()> {
    match is_live(run) {
        true => turns::close(incumbent, model, check, run),
        false => descend(incumbent, model, check, run),
    }
}

/// A solution that is as good as an optimal one and takes other decisions, if there is any.
pub fn another(
    model: &Model,
    optimal: &[bool],
    check: &Check,
    run: &Run,
) -> Result<Option<Vec<bool>>> {
    let mut rest = model.clone();
    rest.clause(OTHER.at([]), blocking_clause(model, optimal));
    let Some((objective, bound)) = rest.objective().zip(model.best_conceivable()) else {
        return Ok(None);
    };
    let [best, bound] = [objective.value(optimal), bound].map(|value| value * objective.step());
    let incumbent = Incumbent::new(&objective, best - 1, bound, Evidence::searched(()))
        .wanting(NO_SCORE..=best);
    close(&incumbent, &rest, check, run)?;
    Ok(incumbent.standing().found.map(|found| found.solution))
}

/// The best solution, or `None` if the model has no objective.
pub fn solve(model: &Model, check: &Check, run: &Run) -> Result<Option<Outcome<Vec<bool>>>> {
    let Some((objective, bound)) = model.objective().zip(model.best_conceivable()) else {
        return Ok(None);
    };
    let step = objective.step();
    let mut incumbent = Incumbent::new(&objective, NO_SCORE, bound * step, Evidence::searched(()));
    incumbent.listen(|now| {
        if now.found.is_some() {
            run.report(None, || format!("best {}, bound {}", now.score * step, now.bound * step));
        }
    });
    unless_stopped(close(&incumbent, model, check, run))?;
    let end = incumbent.standing();
    let status = match (end.found.is_some(), incumbent.is_closed()) {
        (true, true) => Status::Optimal,
        (true, false) => Status::Feasible,
        (false, true) => Status::Unsatisfiable,
        (false, false) => Status::Stopped,
    };
    let value = |score: Score| (score != NO_SCORE).then(|| Decimal::from(score * step));
    Ok(Some(Outcome {
        solution: end.found.map(|found| found.solution),
        objective: value(end.score),
        bound: value(end.bound),
        ..Outcome::new(status, run.options.engine.method())
    }))
}

/// The proved optimum; `None` if the model has no objective, or no solution.
pub fn optimum(model: &Model, check: &Check, run: &Run) -> Result<Option<i64>> {
    match solve(model, check, run)? {
        Some(Outcome { status: Status::Feasible | Status::Stopped, .. }) => Err(Error::Stopped),
        outcome => Ok(outcome.and_then(|outcome| outcome.objective?.try_into().ok())),
    }
}
