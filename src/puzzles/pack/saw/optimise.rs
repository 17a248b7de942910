//! The anytime search over all jobs: first plans, then rounds of improving and proving, then polish.

use puzzlesat_solver::anytime::{NO_SCORE, Turn, in_shares, take_turns};
use puzzlesat_solver::run::{Run, unless_stopped};

use super::plan::{Incumbent, Plan, loss_of};
use super::search::RuinRecreate;
use super::{prove, shelves, tuning};
use crate::puzzle::{Engine, Result};
use crate::puzzles::pack::solve::method::Method;

/// Works until every job is closed or the time is up. `report` is called between rounds.
pub fn run_all(incumbents: &[Incumbent], run: &Run, report: &(dyn Fn() + Sync)) -> Result<()> {
    if run.options.engine != Engine::Auto || run.options.whole {
        return in_shares(incumbents.iter(), run, prove::alone);
    }
    incumbents.iter().for_each(lay_shelves);
    let copies: usize = incumbents.iter().map(|incumbent| incumbent.problem.copies()).sum();
    let finishing = tuning::FINISHING_PER_COPY * copies as u32;
    let run = &run.for_part_of_the_time(|left| left.saturating_sub(finishing));
    let searching = &run.for_part_of_the_time(|left| left.mul_f64(1.0 - tuning::POLISH_SHARE));
    incumbents.iter().for_each(|incumbent| start(incumbent, searching));
    take_turns(
        incumbents,
        searching,
        |incumbent, own| worker(incumbent, run.threads, own),
        report,
    )?;
    let steps_per_copy =
        (tuning::MAX_POLISH_STEPS / copies.max(1)).min(tuning::POLISH_STEPS_PER_COPY);
    incumbents.iter().for_each(|incumbent| polish(incumbent, steps_per_copy, run));
    Ok(())
}

/// The plan in rows, which is there even if the time is up.
pub fn lay_shelves(incumbent: &Incumbent) {
    let job = incumbent.problem;
    incumbent.offer(Plan::of(shelves::plan(job, &job.stocks_by_price())), Method::Greedy);
}

/// The arithmetic bound, and first fit.
pub fn start(incumbent: &Incumbent, run: &Run) {
    prove::by_arithmetic(incumbent, run);
    let mut search = RuinRecreate::new(incumbent.problem, run.rng());
    let by_price = incumbent.problem.stocks_by_price();
    for first in 0..by_price.len().min(tuning::FIRST_CHOICES) {
        let mut order = by_price.clone();
        order[..=first].rotate_right(1);
        let is_due = || incumbent.is_closed() || run.stop.is_due();
        let Some(trees) = search.greedy(&order, &is_due) else { return };
        incumbent.offer(Plan::of(trees), Method::Greedy);
    }
}

fn worker<'j>(
    incumbent: &'j Incumbent<'j>,
    threads: usize,
    run: &Run,
) -> impl FnMut(Turn, &Run) -> Result<()> + use<'j> {
    let (mut search, copies) =
        (RuinRecreate::new(incumbent.problem, run.rng()), incumbent.problem.copies());
    // The prover's effort doubles each round, so on one thread the steps double too.
    let doubles = threads == 1 && copies <= tuning::MAX_COPIES_TO_PROVE;
    let steps = tuning::STEPS_PER_TURN.min((copies as u64).pow(3));
    move |Turn { round, proves }, run| {
        improve(incumbent, &mut search, steps << if doubles { round.min(30) } else { 0 }, run);
        if proves {
            unless_stopped(prove::in_round(incumbent, round, run))?;
        }
        Ok(())
    }
}

/// Walks so many steps, from the best plan that any thread has.
pub fn improve(incumbent: &Incumbent, search: &mut RuinRecreate, mut steps: u64, run: &Run) {
    if loss_of(incumbent.score()) < search.loss || search.best.is_empty() {
        let now = incumbent.standing();
        let trees = now.found.map(|found| found.solution.trees).filter(|trees| !trees.is_empty());
        search.adopt(trees.unwrap_or_else(|| search.best.clone()), loss_of(now.score));
    }
    while search.improve(&mut steps, &|| run.stop.is_due()) {
        incumbent.offer(Plan::of(search.best.clone()), Method::LocalSearch);
    }
}

/// Among plans that are as good, looks for larger offcuts and fewer cuts.
fn polish(incumbent: &Incumbent, steps_per_copy: usize, run: &Run) {
    let (job, score, (plan, found_by)) =
        (incumbent.problem, incumbent.score(), Plan::best(incumbent));
    let laid: usize = plan.layouts.iter().map(|layout| layout.parts.len()).sum();
    if score == NO_SCORE || plan.trees.is_empty() || laid < 2 || run.stop.is_due() {
        return;
    }
    let crowding = (laid / plan.trees.len()).div_ceil(tuning::PARTS_PER_STEP).max(1);
    let mut search = RuinRecreate::new(job, run.rng());
    search.adopt(plan.trees, loss_of(score));
    let polished = Plan::of(search.polish(steps_per_copy * laid / crowding, &|| run.stop.is_due()));
    let is_better = job.loss(&polished.layouts).is_some_and(|loss| loss < loss_of(score));
    let method = if is_better { Method::LocalSearch } else { found_by };
    incumbent.offer(Plan { is_polished: true, ..polished }, method);
}
