//! Closes a job's gap by exact methods: a SAT solver, and the dynamic program.

use puzzlesat_solver::anytime::Evidence;
use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::run::Run;

use super::cuts::{Rect, groups};
use super::job::{Job, Layout};
use super::plan::{Incumbent, Plan, loss_of, score_of};
use super::tree::Tree;
use super::{bounds, encode, subsets, tuning};
use crate::puzzle::{Engine, Error, Result};
use crate::puzzles::pack::solve::method::Method;

pub fn by_arithmetic(incumbent: &Incumbent, run: &Run) {
    let least = bounds::least_loss(incumbent.problem, &run.stop);
    incumbent.limit(score_of(least), Evidence::searched(Method::Bound));
}

/// One round of proof, with more effort than the last. What the solver has not settled in the first
/// goes to the dynamic program, once.
pub fn in_round(incumbent: &Incumbent, round: u32, run: &Run) -> Result<()> {
    if incumbent.problem.copies() <= tuning::MAX_COPIES_TO_PROVE {
        let effort = Effort(tuning::FIRST_EFFORT.saturating_mul(2u64.saturating_pow(round)));
        let max_clauses = (tuning::FIRST_CLAUSES << round.min(8)).min(tuning::MAX_CLAUSES);
        by_solver(incumbent, max_clauses, effort, run)?;
    }
    if round == 0 && !incumbent.problem.is_free && !incumbent.is_closed() {
        by_subsets(incumbent, run)?;
    }
    Ok(())
}

/// One exact method does all the work: the dynamic program, or a solver that finds ever better
/// plans and then shows that there is no better one.
pub fn alone(incumbent: &Incumbent, run: &Run) -> Result<()> {
    if run.options.engine == Engine::Frontier {
        by_subsets(incumbent, run)?;
    } else {
        by_arithmetic(incumbent, run);
        by_solver(incumbent, tuning::MAX_CLAUSES, Effort::UNLIMITED, run)?;
    }
    if incumbent.is_closed() {
        return Ok(());
    }
    run.stop.check()?;
    Err(Error::refused(
        "this cutting plan has too many pieces for one exact method alone; use ‹engine auto›, without ‹whole›",
    ))
}

/// Closes the gap, unless the job is too large for the dynamic program.
fn by_subsets(incumbent: &Incumbent, run: &Run) -> Result<()> {
    let (target, evidence) = (incumbent.next_target(), Evidence::searched(Method::Subsets));
    let verdict = subsets::best_plan(incumbent.problem, loss_of(target), &run.stop)?;
    let is_best = matches!(verdict, Verdict::Satisfiable(_));
    incumbent.learn(target, verdict.map(Plan::of), evidence.clone())?;
    if is_best {
        incumbent.limit(incumbent.score(), evidence);
    }
    Ok(())
}

/// Asks for a better plan for as long as there is an answer.
fn by_solver(incumbent: &Incumbent, max_clauses: u64, effort: Effort, run: &Run) -> Result<()> {
    while !incumbent.is_closed() {
        let (job, target) = (incumbent.problem, incumbent.next_target());
        let verdict =
            encode::plan(job, loss_of(target), max_clauses, effort, run)?.map(|layouts| {
                let trees: Option<_> = layouts.iter().map(|layout| tree_of(job, layout)).collect();
                trees.map_or(Plan { layouts, ..Plan::default() }, Plan::of)
            });
        if !incumbent.learn(target, verdict, Evidence::searched(Method::SAT))? {
            break;
        }
    }
    Ok(())
}

/// The cut tree of a layout, with the fewest stages, if it has one.
fn tree_of(job: &Job, layout: &Layout) -> Option<Tree> {
    let corners = |at: [u32; 2], size: [u32; 2]| {
        [at, [at[0] + size[0], at[1] + size[1]]].map(|corner| corner.map(i64::from))
    };
    let rects: Vec<Rect> = layout.parts.iter().map(|laid| corners(laid.at, laid.size)).collect();
    let starting_on = |axis: usize| {
        let mut tree = Tree::new(layout.stock, job.stocks[layout.stock].size);
        grow(&mut tree, layout, &rects, (0..rects.len()).collect(), axis)?;
        tree.measure(job.rules());
        Some(tree)
    };
    (0..2).filter_map(starting_on).min_by_key(Tree::stages)
}

/// Appends the subtree of the chosen parts, whose first cuts are on this axis.
fn grow(
    tree: &mut Tree,
    layout: &Layout,
    rects: &[Rect],
    chosen: Vec<usize>,
    axis: usize,
) -> Option<()> {
    if let [only] = chosen[..] {
        tree.push_part(layout.parts[only].part, layout.parts[only].size);
        return Some(());
    }
    let groups = Some(groups(rects, chosen, axis, 0)).filter(|groups| groups.len() > 1)?;
    for (number, (_, group)) in groups.into_iter().enumerate() {
        grow(tree, layout, rects, group, 1 - axis)?;
        if number > 0 {
            tree.push_join(axis);
        }
    }
    Some(())
}
