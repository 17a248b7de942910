//! Which method counts a model.

use std::ops::ControlFlow;

use puzzlesat_encodings::Model;
use rust_decimal::Decimal;

use super::CountPlan;
use super::counter::{Checker, Counter};
use crate::backend::Effort;
use crate::propagate::{Index, State, Strength};
use crate::run::{Run, unless_stopped};
use crate::sat::{Survey, exhaust};
use crate::solutions::each_assignment;
use crate::{Budget, Count, Engine, Error, Options, Result, Status, exact_cover, frontier};

/// A count first goes to one solver, and is split into cubes only past one of these.
const FEW_SOLUTIONS: u128 = 100;
const LITTLE_EFFORT: Effort = Effort(300);

/// Counts the solutions. A journal records `objective` as the value that they all have.
pub fn count(
    model: &Model,
    checker: &Checker,
    objective: Option<Decimal>,
    plan: &CountPlan,
    run: &Run,
) -> Result<Count> {
    let engine = run.options.engine;
    if engine == Engine::Frontier {
        if plan.needs_cubes() {
            return Err(Error::refused(
                "the frontier engine counts in one sweep, which has no cubes for a journal or a shard; \
                 drop those, or use ‹engine sat› or ‹engine exact-cover›",
            ));
        }
        return frontier::count(model, &checker.frontier_meanings(model)?, run);
    }
    let counter = Counter::new(checker, model)?;
    let is_tuned = engine.is_sat() || engine == Engine::ExactCover;
    if !plan.needs_cubes() && (run.options.whole || !is_tuned) {
        let mut tally = counter.zero();
        let ended = unless_stopped(each_assignment(model, run, &mut |values| {
            if tally.count % 1024 == 1023 {
                run.report(None, || format!("{} solutions so far", tally.count));
            }
            counter.add(&mut tally, None, values)
        }))?;
        let status = ended.map_or(Status::Stopped, |_| Status::Counted);
        return Ok(tally.into_count(status, engine.method()));
    }
    if !plan.needs_cubes() && engine.is_sat() {
        let mut tally = counter.zero();
        let ended = exhaust(model, LITTLE_EFFORT, run, &mut |values| match tally.count {
            FEW_SOLUTIONS.. => Ok(ControlFlow::Break(())),
            _ => counter.add(&mut tally, None, values),
        });
        match unless_stopped(ended)? {
            Some(ControlFlow::Continue(())) => return Ok(tally.into_count(Status::Counted, "sat")),
            None => return Ok(tally.into_count(Status::Stopped, "sat")),
            Some(ControlFlow::Break(())) => {}
        }
        match unless_stopped(by_best_engine(checker, model, &counter, run))? {
            Some(Some(count)) => return Ok(count),
            None => return Ok(tally.into_count(Status::Stopped, "sat")),
            Some(None) => {}
        }
    }
    counter.count_in_cubes(objective, plan, run)
}

/// For a count that SAT did not finish in a moment: a sweep if states merge, or else exact cover if
/// the model is one. `None` leaves the count to SAT.
fn by_best_engine(
    checker: &Checker,
    model: &Model,
    counter: &Counter,
    run: &Run,
) -> Result<Option<Count>> {
    if run.options.engine != Engine::Auto || checker.prefers_sat {
        return Ok(None);
    }
    // A sweep takes no inner variables but those of expressions, so it gets a model of its own.
    let sweeping = Options { engine: Engine::Frontier, ..run.options.clone() };
    let flatten =
        |whole: &Model| Budget::of(&run.with_options(&sweeping)).flatten(whole.clone()).ok();
    let own = model.origin().and_then(flatten);
    let swept = own.as_ref().unwrap_or(model);
    if !Survey::of(swept).has_propagators
        && let Some(count) = frontier::try_count(swept, &checker.frontier_meanings(swept)?, run)?
    {
        return Ok(Some(count));
    }
    run.stop.check()?;
    let index = Index::new(model, &run.stop)?;
    if !State::root(&index, Strength::Cover)?.is_some_and(|root| exact_cover::suits(&root)) {
        return Ok(None);
    }
    let options = Options { engine: Engine::ExactCover, ..run.options.clone() };
    counter.count_in_cubes(None, &CountPlan::default(), &run.with_options(&options)).map(Some)
}
