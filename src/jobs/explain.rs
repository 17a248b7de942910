//! Why a puzzle has no solution.
//!
//! Members are dropped for as long as the rest provably has no solution. Where each member can have a
//! selector, one solver answers all the questions, and its cores drop many members at once. Otherwise
//! each question is a puzzle of its own.

use puzzlesat_encodings::{Constraint, Lit, Model};
use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::run::{Run, unless_stopped};
use puzzlesat_solver::sat::{self, Survey};

use super::selectors::{Members, has_cores};
use super::trace::Words;
use crate::puzzle::admitted_model;
use crate::puzzle::drawing::{Mark, Role};
use crate::puzzle::{
    Budget, Culprit, Engine, Error, Explanation, Options, Puzzle, Result, Stats, Status,
};

/// A first pass over the rules drops those whose loss is this easy to judge.
const QUICK_EFFORT: Effort = Effort(2000);

/// Finds a minimal set of givens that has no solution; or of rules, if no given is to blame.
pub fn explain<P: Puzzle>(puzzle: &P, options: &Options) -> Result<Explanation> {
    let (explanation, stats) = Run::measure(options, |run| {
        P::methods().0.argument(puzzle, run).map_or_else(|| by_givens(puzzle, run), Ok)
    });
    Ok(Explanation { stats, ..explanation? })
}

fn by_givens<P: Puzzle>(puzzle: &P, run: &Run) -> Result<Explanation> {
    let strategy = P::methods().0;
    let givens = puzzle.givens();
    let mut kept: Vec<usize> = (0..givens.len()).collect();
    let solve = |kept: &[usize]| {
        super::solve_checked(puzzle.keeping(kept).as_ref().unwrap_or(puzzle), false, run)
    };
    let whole = solve(&kept)?;
    let mut explanation = Explanation {
        status: whole.status,
        method: whole.method,
        conflict: Vec::new(),
        is_argument: false,
        drawing: puzzle.draw(None),
        stats: Stats::default(),
    };
    if whole.solution.is_some() {
        explanation.status = Status::Solved;
    }
    if whole.status != Status::Unsatisfiable {
        return Ok(explanation);
    }
    let at_a_glance = |kept: &[usize]| strategy.is_plainly_solvable(&puzzle.keeping(kept)?);
    let is_plain = |kept: &[usize]| at_a_glance(kept) == Some(false);
    let mut shrink = || {
        if is_plain(&kept) {
            minimise(&mut kept, "given", run, |kept| Ok(is_plain(kept)))?;
        }
        if let Some((mut members, _)) = Members::givens(puzzle, run)? {
            return members.minimise(&mut kept, "given", Effort::UNLIMITED);
        }
        minimise(&mut kept, "given", run, |kept| {
            if let Some(is_solvable) = at_a_glance(kept) {
                return Ok(!is_solvable);
            }
            match solve(kept)?.status {
                Status::Stopped => Err(Error::Stopped),
                status => Ok(status == Status::Unsatisfiable),
            }
        })
    };
    if unless_stopped(shrink())?.is_none() {
        explanation.status = Status::Stopped;
    }
    explanation.conflict = kept.iter().map(|&at| givens[at].clone()).collect();
    explanation.drawing = puzzle.draw_conflict(&kept);
    if kept.is_empty() {
        let options = Options { engine: Engine::Sat, whole: true, ..run.options.clone() };
        let run = run.with_options(&options);
        if unless_stopped(by_rules(
            puzzle.keeping(&[]).as_ref().unwrap_or(puzzle),
            &mut explanation,
            &run,
        ))?
        .is_none()
        {
            explanation.status = Status::Stopped;
        }
    }
    Ok(explanation)
}

fn by_rules<P: Puzzle>(puzzle: &P, explanation: &mut Explanation, run: &Run) -> Result<()> {
    let model = admitted_model(puzzle, &Budget::of(run))?;
    let constraints = model.constraints();
    let mut kept: Vec<usize> = (0..constraints.len()).collect();
    // Under a selector, a long at-most-one would have to become clauses.
    let is_live = has_cores(run) && !Survey::of(&model).has_long_groups;
    let mut members = is_live.then(|| Members::rules(&model, run)).transpose()?;
    let ended = [QUICK_EFFORT, Effort::UNLIMITED].into_iter().try_for_each(|effort| {
        if let Some(members) = &mut members {
            return members.minimise(&mut kept, "rule", effort);
        }
        minimise(&mut kept, "rule", run, |kept| {
            Ok(sat::solve(&model.subset(kept.iter().copied()), effort, run)?
                == Verdict::Unsatisfiable)
        })
    });
    explanation.method = "sat";
    for posted in kept.into_iter().map(|at| &constraints[at]) {
        let rule = Some(posted.tag.rule().name());
        explanation.conflict.push(Culprit {
            rule,
            ..Culprit::described(Words::new(puzzle, &model).rule(posted.tag))
        });
        explanation.drawing.marks.extend(draw_rule(puzzle, &model, &posted.constraint));
    }
    ended
}

/// Shades the squares that must supply a piece, and strikes through those that hold at most one.
fn draw_rule(puzzle: &impl Puzzle, model: &Model, constraint: &Constraint) -> Vec<Mark> {
    let mark = |&lit: &Lit| puzzle.draw_choice(model.map().choice(lit)?, Role::Pruned);
    match constraint {
        Constraint::ExactlyOne(lits) => {
            lits.iter().filter_map(mark).map(|mark| mark.with_role(Role::Conflict)).collect()
        }
        Constraint::AtMostOne(lits) => match (mark(&lits[0]), mark(&lits[lits.len() - 1])) {
            (Some(Mark::Shade { at: from, .. }), Some(Mark::Shade { at: to, .. })) => {
                vec![Mark::Link { from, to, role: Role::Conflict }]
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

/// Drops ever smaller runs of members. `kept` always clashes, and in the end no member can go.
pub(super) fn minimise(
    kept: &mut Vec<usize>,
    noun: &str,
    run: &Run,
    mut clashes: impl FnMut(&[usize]) -> Result<bool>,
) -> Result<()> {
    let mut length = kept.len();
    while length > 0 {
        let mut start = 0;
        while start < kept.len() {
            run.stop.check()?;
            run.report(None, || format!("{} {noun}s left", kept.len()));
            let rest = [&kept[..start], &kept[kept.len().min(start + length)..]].concat();
            if clashes(&rest)? { *kept = rest } else { start += length }
        }
        length = if length == 1 { 0 } else { length.div_ceil(2).min(kept.len()) };
    }
    Ok(())
}
