//! The solver crate's jobs on a puzzle's model. This layer only turns assignments into checked
//! solutions; it is compiled once per puzzle, so it stays thin.

use std::ops::ControlFlow;

use puzzlesat_encodings::Model;
use puzzlesat_solver::count::{Checked, Checker, CountPlan, Symmetries};

pub(crate) use puzzlesat_solver::solutions::{each_assignment, enumerate};
use puzzlesat_solver::{frontier, optimise};
use rust_decimal::Decimal;

use super::strategy::{Counting, Settled, SolutionVisitor, Strategy};
use crate::puzzle::checked_solution;
use crate::puzzle::{Count, Engine, Error, Options, Outcome, Puzzle, Result, Status};
use puzzlesat_solver::run::{Run, unless_stopped};

/// The strategy that knows a puzzle by its model alone.
pub struct Plain;

impl<P: Puzzle> Strategy<P> for Plain {
    fn settle(&self, puzzle: &P, run: &Run) -> Result<Option<Settled<P>>> {
        Ok(optimum(puzzle, &self.model(puzzle, run)?, run)?.map(Settled::Bound))
    }
}

pub fn solve<P: Puzzle>(
    puzzle: &P,
    model: &Model,
    unique: bool,
    run: &Run,
) -> Result<Outcome<P::Solution>> {
    let window = unless_stopped(optimise::narrowed(model, run))?.flatten();
    let model = window.as_ref().unwrap_or(model);
    let solution = |values: &[bool]| checked_solution(puzzle, model, values);
    let check = |values: &[bool]| solution(values).map(drop);
    if let Some(best) = optimise::solve(model, &check, run)? {
        let asks_another = unique && best.status == Status::Optimal;
        let first = best.solution.clone().filter(|_| asks_another && optimise::is_live(run));
        let mut outcome = best.try_map(|values| solution(&values))?;
        if let Some(first) = first {
            settle_unique::<P>(&mut outcome, |visit| {
                let other = optimise::another(model, &first, &check, run)?;
                other.map_or(Ok(ControlFlow::Continue(())), |values| visit(solution(&values)?))
            })?;
        } else if asks_another {
            let mut optimal = model.clone();
            let value = outcome.objective.and_then(|value| i64::try_from(value).ok());
            value.into_iter().for_each(|value| optimal.bound(value));
            settle_unique::<P>(&mut outcome, |visit| list(puzzle, &optimal, run, visit))?;
        }
        return Ok(outcome);
    }
    first_solutions::<P>(run.options.engine.method(), unique, |visit| {
        enumerate(model, run, &mut |values| visit(solution(values)?))
    })
}

/// The outcome of taking one solution from a list, or two if `unique` is asked.
pub fn first_solutions<P: Puzzle>(
    method: &'static str,
    unique: bool,
    list: impl FnOnce(&mut SolutionVisitor<P>) -> Result<ControlFlow<()>>,
) -> Result<Outcome<P::Solution>> {
    let mut found = Vec::new();
    let ended = unless_stopped(list(&mut |solution| {
        found.push(solution);
        Ok(if found.len() > usize::from(unique) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    }))?;
    let mut found = found.into_iter();
    let mut outcome = Outcome::decided(found.next(), method);
    outcome.second = found.next();
    match ended {
        None => outcome.status = Status::Stopped,
        Some(_) if unique && outcome.solution.is_some() => {
            outcome.unique = Some(outcome.second.is_none())
        }
        Some(_) => {}
    }
    Ok(outcome)
}

/// Settles whether `outcome`'s solution is unique, by looking through a list for another.
pub fn settle_unique<P: Puzzle>(
    outcome: &mut Outcome<P::Solution>,
    list: impl FnOnce(&mut SolutionVisitor<P>) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let ended = unless_stopped(list(&mut |solution| {
        if Some(&solution) == outcome.solution.as_ref() {
            return Ok(ControlFlow::Continue(()));
        }
        outcome.second = Some(solution);
        Ok(ControlFlow::Break(()))
    }))?;
    match ended {
        Some(_) => outcome.unique = Some(outcome.second.is_none()),
        None => outcome.status = Status::Stopped,
    }
    Ok(())
}

pub fn list<P: Puzzle>(
    puzzle: &P,
    model: &Model,
    run: &Run,
    visit: &mut SolutionVisitor<P>,
) -> Result<ControlFlow<()>> {
    each_assignment(model, run, &mut |values| visit(checked_solution(puzzle, model, values)?))
}

/// Visits one solution of each family that the puzzle's symmetries map to each other.
pub fn list_up_to_symmetry<P: Puzzle>(
    puzzle: &P,
    run: &Run,
    visit: &mut SolutionVisitor<P>,
) -> Result<ControlFlow<()>> {
    let strategy = P::methods().0;
    let mut visit_if = |wanted: bool, solution| match wanted {
        true => visit(solution),
        false => Ok(ControlFlow::Continue(())),
    };
    if let Some(is_least) = strategy.counting(puzzle).is_least {
        return strategy.list(puzzle, run, &mut |solution| visit_if(is_least(&solution), solution));
    }
    let model = strategy.model(puzzle, run)?;
    let symmetries = Symmetries::new(puzzle.name(), puzzle.symmetries(&model), &model)?
        .ok_or_else(|| {
            let name = puzzle.name();
            Error::refused(format!("{name} has no count up to symmetry; drop ‹up-to-symmetry›"))
        })?;
    each_assignment(&model, run, &mut |values| {
        visit_if(symmetries.is_least(values), checked_solution(puzzle, &model, values)?)
    })
}

/// Counts the solutions of a puzzle that has no goal left, checking each.
pub fn count<P: Puzzle>(
    puzzle: &P,
    objective: Option<Decimal>,
    plan: &CountPlan,
    run: &Run,
) -> Result<Count> {
    if run.options.whole && plan.needs_cubes() {
        return Err(Error::refused("journals and shards need cubes; drop ‹whole›"));
    }
    let strategy = P::methods().0;
    let model = &strategy.model(puzzle, run)?;
    let Counting { is_least, labellings, meanings, prefers_sat } = strategy.counting(puzzle);
    let checker = Checker {
        name: puzzle.name(),
        instance: &|| puzzle.instance(),
        symmetries: &|| puzzle.symmetries(model),
        meanings: &|| meanings.as_ref().map(|meanings| meanings(model)),
        check: &|values, asks_least| {
            let solution = checked_solution(puzzle, model, values)?;
            Ok(Checked {
                is_least: asks_least && is_least.as_ref().is_some_and(|test| test(&solution)),
                labellings: labellings.as_ref().map(|ways| ways(&solution)),
            })
        },
        knows_least: is_least.is_some(),
        is_labelled: labellings.is_some(),
        prefers_sat,
    };
    puzzlesat_solver::count::count(model, &checker, objective, plan, run)
}

/// The proved optimum; `None` if the model has no objective, or no solution.
pub fn optimum<P: Puzzle>(puzzle: &P, model: &Model, run: &Run) -> Result<Option<i64>> {
    let window = optimise::narrowed(model, run)?;
    let model = window.as_ref().unwrap_or(model);
    optimise::optimum(model, &|values| checked_solution(puzzle, model, values).map(drop), run)
}

/// Proves the optimum, if there is a goal, and runs `job` on a puzzle and options under which the
/// solutions are the optimal ones. The job is also told their value.
pub fn at_optimum<P: Puzzle, T>(
    puzzle: &P,
    run: &Run,
    job: impl FnOnce(&P, Option<Decimal>, &Run) -> Result<T>,
) -> Result<T> {
    match P::methods().0.settle(puzzle, run)? {
        None => job(puzzle, None, run),
        Some(Settled::Puzzle { puzzle, objective }) => job(&puzzle, objective, run),
        Some(Settled::Bound(best)) => {
            let options = Options { bound: Some(best), ..run.options.clone() };
            job(puzzle, Some(best.into()), &run.with_options(&options))
        }
    }
}

/// A solution drawn uniformly; where the puzzle has a goal, from the optimal ones.
pub fn draw<P: Puzzle>(puzzle: &P, unique: bool, run: &Run) -> Result<Outcome<P::Solution>> {
    if unique {
        return Err(Error::refused("‹random› draws one solution; ask for ‹unique› on its own"));
    }
    if !matches!(run.options.engine, Engine::Auto | Engine::Frontier) {
        return Err(Error::refused(
            "only the frontier engine draws uniformly; drop ‹engine› or ‹random›",
        ));
    }
    let drawn = at_optimum(puzzle, run, |puzzle, objective, run| {
        let options = Options { engine: Engine::Frontier, ..run.options.clone() };
        let run = &run.with_options(&options);
        let model = P::methods().0.model(puzzle, run)?;
        let drawn =
            frontier::draw(&model, run)?.map(|values| checked_solution(puzzle, &model, &values));
        let outcome = Outcome::decided(drawn.transpose()?, Engine::Frontier.name());
        Ok(match objective.filter(|_| outcome.solution.is_some()) {
            Some(_) => Outcome { status: Status::Optimal, objective, bound: objective, ..outcome },
            None => outcome,
        })
    });
    Ok(unless_stopped(drawn)?
        .unwrap_or_else(|| Outcome::new(Status::Stopped, Engine::Frontier.name())))
}
