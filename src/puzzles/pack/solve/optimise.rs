//! The anytime search. Each material is a problem of its own: it gets a first packing and a bound,
//! and then one thread proves while the others improve.
//!
//! All that is found goes into an incumbent at once, and every phase ends by returning to
//! [`solve`]. So however a stop comes, and wherever, the answer is the best packing so far.

use puzzlesat_solver::anytime::{Evidence, Found, Score, StandingOf, Turn, in_shares, take_turns};
use puzzlesat_solver::run::{Run, unless_stopped};

use super::improve::Improver;
use super::method::Method;
use super::problem::{Incumbent, Problem};
use super::prove::{Prover, climb};
use super::{advice, bounds, heuristic, slices, tidy, windows};
use crate::puzzle::{Engine, Error, Outcome, Result, Status};
use crate::puzzles::pack::tiling::colouring;
use crate::puzzles::pack::{Goal, Pack, Packing};

type Standing = StandingOf<Problem>;

pub fn solve(pack: &Pack, run: &Run) -> Result<Outcome<Packing>> {
    let goal = pack.goal();
    let mut by_material = vec![Vec::new(); pack.materials.len()];
    for (at, kind) in pack.kinds.iter().enumerate().filter(|(_, kind)| kind.copies > 0) {
        run.stop.check()?;
        if pack.has_room_for(kind) {
            by_material[kind.material].push(at);
        } else if goal.needs_every_piece() {
            return Ok(Outcome::refuted(Method::Bound.name(), pack.why_no_room(kind.pieces[0])));
        }
    }
    by_material.retain(|kinds| !kinds.is_empty());
    if goal == Goal::All && by_material.len() > 1 {
        let reason = "different materials never share a bin; use ‹goal bins›";
        return Ok(Outcome::refuted(Method::Bound.name(), reason.to_owned()));
    }
    by_material.resize(by_material.len().max(1), Vec::new());
    // Several materials meet a bound on their bins only together, so each must do its best.
    let unbounded = (goal == Goal::Bins && by_material.len() > 1).then(|| pack.unbounded());
    let asked = unbounded.as_ref().unwrap_or(pack);
    let whole = asked.task();
    let problem = |kinds| Problem::of_task(asked, &whole, kinds, !run.options.whole);
    let problems: Vec<Problem> = by_material.into_iter().map(problem).collect();
    let mut incumbents =
        problems.iter().map(|problem| start(pack, problem, run)).collect::<Result<Vec<_>>>()?;

    // A material that finishes early leaves its time to the rest, and a second pass uses it all.
    for _ in 0..problems.len().min(2) {
        let waiting = incumbents.iter_mut().enumerate();
        let waiting: Vec<_> =
            waiting.filter(|(_, own)| !own.is_closed() || is_one_model(run)).collect();
        in_shares(waiting.into_iter(), run, |(at, incumbent), share| {
            run.stop.check()?;
            let problems = &problems;
            incumbent.listen(move |now| report(pack, problems, at, now, run));
            search(incumbent, share)
        })?;
    }
    conclude(pack, &problems, &Vec::from_iter(incumbents.iter().map(Incumbent::standing)), run)
}

/// Whether the engine gets the whole problem as one model, with no other method beside it.
fn is_one_model(run: &Run) -> bool {
    !run.options.engine.is_sat() || run.options.whole
}

/// A bound by arithmetic, and a first packing.
fn start<'p>(pack: &Pack, problem: &'p Problem, run: &Run) -> Result<Incumbent<'p>> {
    let (bound, argument) = bounds::best_possible(problem, &run.stop);
    let lowest = match problem.goal {
        Goal::Height => -Score::from(problem.task.bin.height),
        Goal::Bins => -Score::from(problem.task.bins),
        _ => 0,
    };
    let to_beat = problem.wanted.unwrap_or(lowest) - 1;
    let bound = problem.wanted.map_or(bound, |wanted| bound.min(wanted));
    let incumbent =
        Incumbent::new(problem, to_beat, bound, Evidence::argued(Method::Bound, argument));
    if run.options.engine == Engine::Sat && !is_one_model(run) {
        unless_stopped(windows::first_packing(&incumbent, run))?;
    } else if !incumbent.is_closed() {
        heuristic::greedy(&incumbent, &run.stop);
    }
    if problem.goal == Goal::Height
        && !incumbent.is_closed()
        && !is_one_model(run)
        && let Some(height) = slices::least_height(&problem.task, &run.stop)
    {
        let argument = "even cut into horizontal slices, the pieces fit no lower";
        incumbent.limit(-(height as Score), Evidence::argued(Method::Bound, argument));
    }
    if run.options.engine == Engine::Auto && !is_one_model(run) {
        while !incumbent.is_closed()
            && let Some(proof) = colouring::refute(pack, problem, incumbent.bound(), &run.stop)
        {
            incumbent
                .limit(incumbent.bound() - 1, Evidence::argued(Method::Colouring, proof.words()));
        }
    }
    Ok(incumbent)
}

/// Runs until the gap is closed or the time is up.
fn search(incumbent: &Incumbent, run: &Run) -> Result<()> {
    if is_one_model(run) {
        return climb(incumbent, run);
    }
    // On drawn shapes the improver's exact cover also proves, and sooner than a solver does.
    let alternates = run.threads == 1 || !incumbent.problem.task.is_rectangular();
    let worker = |incumbent, run: &Run| {
        let (mut improver, mut prover) = (Improver::new(incumbent, run), Prover::new(incumbent));
        move |Turn { round, proves }: Turn, run: &Run| {
            // The prover's rounds grow, so the turns between them must grow too.
            let slices = match proves {
                true if alternates => 1u64 << round.saturating_mul(3).div_ceil(2).min(20),
                true if prover.can_work() => u64::from(round == 0),
                _ => 1,
            };
            (0..slices).try_for_each(|_| improver.improve(run))?;
            if proves { prover.prove(run) } else { Ok(()) }
        }
    };
    take_turns(std::slice::from_ref(incumbent), run, worker, &|| {})
}

fn report(pack: &Pack, problems: &[Problem], at: usize, now: &Standing, run: &Run) {
    run.report(None, || {
        let amount = |score: Score| pack.amount(problems[at].objective(score));
        let gap = match now.found {
            Some(_) => format!("best {}, bound {}", amount(now.score), amount(now.bound)),
            None => "no packing yet".to_owned(),
        };
        match problems.len() {
            1 => gap,
            materials => format!("material {} of {materials}: {gap}", at + 1),
        }
    });
}

/// Puts the materials together: their bins add up, and a single bin takes the best of them.
fn conclude(
    pack: &Pack,
    problems: &[Problem],
    standings: &[Standing],
    run: &Run,
) -> Result<Outcome<Packing>> {
    let all = || problems.iter().zip(standings);
    let found = all().map(|(problem, own)| own.found_by().map(|_| problem.objective(own.score)));
    let bounds = all().map(|(problem, own)| problem.objective(own.bound.max(own.score)));
    let (objective, bound): (Option<u64>, u64) = match pack.goal().minimises() {
        true => (found.sum(), bounds.sum()),
        false => (found.flatten().max(), bounds.max().unwrap_or(0)),
    };
    let misses_bound =
        |bins: u64| pack.goal() == Goal::Bins && pack.bound.is_some_and(|asked| bins > asked);
    let evidence = standings.iter().map(|own| &own.evidence);
    let searched = evidence.clone().find(|evidence| evidence.argument.is_none());
    let mut arguments: Vec<&str> = evidence.filter_map(|own| own.argument.as_deref()).collect();
    arguments.sort_unstable();
    arguments.dedup();
    let argument = searched.is_none().then(|| arguments.join("; "));

    let Some(objective) = objective.filter(|&objective| !misses_bound(objective)) else {
        if standings.iter().any(|own| own.score < own.bound) && !misses_bound(bound) {
            let engine = run.options.engine;
            let method =
                if engine == Engine::Auto { Method::Greedy } else { Method::Whole(engine) };
            return Ok(Outcome::new(Status::Stopped, method.name()));
        }
        let method = searched.unwrap_or(&standings[0].evidence).method;
        let reason = advice::with_advice(pack, argument);
        return Ok(Outcome { reason, ..Outcome::new(Status::Unsatisfiable, method.name()) });
    };
    let chosen: Vec<_> = match pack.goal() {
        Goal::Bins => all().collect(),
        _ => all()
            .rev()
            .max_by_key(|(_, own)| (own.found.is_some(), own.score))
            .into_iter()
            .collect(),
    };
    let method = Method::strongest(chosen.iter().filter_map(|(_, own)| own.found_by()));
    let method = method.unwrap_or(Method::Bound).name();
    let packing = assemble(pack, &chosen, run)?;
    if problems[0].wanted.is_some() || pack.bound.is_some() {
        return Ok(Outcome::decided(Some(packing), method));
    }
    let status = if objective == bound { Status::Optimal } else { Status::Feasible };
    let proof = searched.map(|by| by.method.proof());
    Ok(Outcome {
        objective: Some(pack.amount(pack.objective(&packing))),
        bound: Some(pack.amount(bound)),
        reason: argument.or(proof).filter(|_| status == Status::Optimal),
        solution: Some(packing),
        ..Outcome::new(status, method)
    })
}

/// One packing in the pack's own cells, with each material's bins after those before it.
fn assemble(pack: &Pack, chosen: &[(&Problem, &Standing)], run: &Run) -> Result<Packing> {
    let (mut spots, mut first_bin) = (Vec::new(), 0);
    for (problem, standing) in chosen {
        let Some(Found { solution: mut own, method }) = standing.found.clone() else { continue };
        if method.is_heuristic() {
            tidy::slide_to_corner(&problem.task, &mut own, &run.stop);
        }
        let mut bins: Vec<u32> = own.iter().map(|spot| spot.bin).collect();
        bins.sort_unstable();
        bins.dedup();
        for mut spot in own.iter().map(|spot| problem.restored(spot)) {
            spot.bin = first_bin + bins.partition_point(|&bin| bin < spot.bin) as u32;
            spots.push(spot);
        }
        first_bin += bins.len() as u32;
    }
    pack.packing(spots).map_err(Error::Fault)
}
