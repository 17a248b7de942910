//! Cutting plans: layouts that a panel saw can follow, on stock of several sizes and prices.
//!
//! A pack becomes [`Job`]s, one for each group of materials that competes for the same sheets. Each
//! gets a first plan and a bound at once. Ruin and recreate on cut trees then improves the plan, while
//! a SAT solver, and after it a dynamic program, close the gap of a small job.
//!
//! A plan holds only where the pieces lie. Its cuts are found from that by [`cuts`], for our plans and
//! anyone's alike, and [`replay`] checks them.

mod bounds;
pub(super) mod cuts;
mod encode;
mod job;
mod optimise;
mod plan;
mod prove;
pub(super) mod replay;
mod search;
mod shelves;
mod subsets;
mod tree;
mod tuning;
mod walk;

use std::collections::BTreeMap;

use puzzlesat_solver::anytime::{NO_SCORE, Score};
use puzzlesat_solver::run::Run;

use super::solve::bounds::RESCALED;
use super::solve::method::Method;
use super::solve::{PackStrategy, advice};
use super::task::Spot;
use super::{Goal, Pack, PackEncoding, Packing};
use crate::input::shown;
use crate::present::counted;
use crate::puzzle::strategy::Strategy;
use crate::puzzle::{Engine, Error, Outcome, Result, Status};
use crate::sorting::Sorting;
use job::{Aim, Job, Part, StockSize, area};
use plan::{Incumbent, Plan, loss_of, score_of};

/// How many missing pieces a message names.
const NAMED_PIECES: usize = 6;

/// Refuses a pack that only the saw's search can take, for a job that needs one model of all solutions.
pub(super) fn check_has_model(pack: &Pack) -> Result<()> {
    match pack.needs_saw() {
        true => Err(Error::refused(
            "a plan with ‹guillotine›, ‹goal cost› or mixed or limited stock can only be solved, explained and checked; drop those to count, list, trace, prove or dump",
        )),
        false => Ok(()),
    }
}

pub(super) fn solve(pack: &Pack, unique: bool, run: &Run) -> Result<Outcome<Packing>> {
    if unique {
        check_has_model(pack)?;
    }
    if pack.stages.is_none() && pack.stock.is_one_endless_size() {
        return in_fewest_bins(pack, run);
    }
    let engine = run.options.engine;
    if !(engine.is_sat() || engine == Engine::Frontier && pack.stages.is_some()) {
        return Err(Error::refused(format!(
            "‹engine {engine}› cannot plan these cuts; use ‹engine auto› or ‹engine sat›"
        )));
    }
    if pack.encoding != PackEncoding::Auto {
        return Err(Error::refused("cutting plans have an encoding of their own; drop ‹encoding›"));
    }
    let jobs = match jobs(pack) {
        Ok(jobs) => jobs,
        Err(reason) => return Ok(Outcome::refuted("bound", reason)),
    };
    let wanted = |job: &Job| match (pack.goal(), pack.bound) {
        (Goal::Tile, _) => score_of(job.gain().saturating_sub(pack.bin.area()))..=0,
        // Jobs meet a bound on their cost only together, so each must do its best, unless any will do.
        (_, Some(bound)) if jobs.len() == 1 || bound == u64::MAX => {
            let enough = match job.aim {
                Aim::Cost => bound,
                Aim::Height => bound.saturating_add(pack.kerf.into()),
                Aim::Gain => job.gain().saturating_sub(bound),
            };
            NO_SCORE..=score_of(enough).max(NO_SCORE + 1)
        }
        _ => NO_SCORE..=0,
    };
    let incumbents: Vec<Incumbent> =
        jobs.iter().map(|job| plan::incumbent(job).wanting(wanted(job))).collect();
    optimise::run_all(&incumbents, run, &|| {
        run.report(None, || match totals(pack, &incumbents) {
            (Some(best), Some(bound)) => {
                format!("best {}, bound {}", pack.amount(best), pack.amount(bound))
            }
            _ => "no plan yet".to_owned(),
        })
    })?;
    let mut outcome = conclude(pack, &incumbents, run)?;
    if outcome.status == Status::Unsatisfiable && !pack.goal().has_many_bins() {
        outcome.reason = advice::with_advice(pack, outcome.reason);
    }
    Ok(outcome)
}

/// With one size of sheet and no saw, the cheapest plan is the one of the fewest bins.
fn in_fewest_bins(pack: &Pack, run: &Run) -> Result<Outcome<Packing>> {
    let outcome = PackStrategy.solve(&pack.with_goal(Goal::Bins), false, run)?;
    let cost = |bins: rust_decimal::Decimal| {
        u64::try_from(bins).ok().map(|bins| bins * pack.stock.rows[0].cost)
    };
    let (objective, bound) = (outcome.objective.and_then(cost), outcome.bound.and_then(cost));
    Ok(match objective {
        Some(_) => judged(pack, objective, bound, outcome),
        None => outcome,
    })
}

/// The jobs, or why a piece that the goal needs fits no sheet.
fn jobs(pack: &Pack) -> Result<Vec<Job>, String> {
    let (goal, rows) = (pack.goal(), &pack.stock.rows);
    let aim = match goal {
        Goal::All | Goal::Bins | Goal::Cost => Aim::Cost,
        Goal::Height => Aim::Height,
        _ => Aim::Gain,
    };
    let copies_of = |row: usize| if goal.has_many_bins() { rows[row].copies } else { Some(1) };
    let grown = |size: [u32; 2]| size.map(|length| length + pack.kerf);
    let size_of =
        |row: usize| grown(if goal == Goal::Height { pack.bin.size() } else { rows[row].size });
    // Materials that could draw on scarce sheets which another could use too are planned together.
    let is_shared = |row: usize| {
        aim == Aim::Cost
            && copies_of(row).is_some()
            && pack.stock.materials_of(row).nth(1).is_some()
    };
    let shared: Vec<usize> = (0..rows.len()).filter(|&row| is_shared(row)).collect();
    let mut groups: BTreeMap<Option<usize>, Vec<usize>> = BTreeMap::new();
    for (at, kind) in pack.kinds.iter().enumerate().filter(|(_, kind)| kind.copies > 0) {
        if pack.has_room_for(kind) {
            let is_alone = !shared.iter().any(|&row| pack.stock.is_of(row, kind.material));
            groups.entry(is_alone.then_some(kind.material)).or_default().push(at);
        } else if goal.needs_every_piece() {
            return Err(pack.why_no_room(kind.pieces[0]));
        }
    }
    let job = |mut kinds: Vec<usize>| {
        kinds.order_by_key(|&kind| pack.kinds[kind].material);
        let mut materials: Vec<usize> =
            kinds.iter().map(|&kind| pack.kinds[kind].material).collect();
        materials.dedup();
        let part = |&at: &usize| {
            let kind = &pack.kinds[at];
            let sizes: Vec<_> = kind.orientations.iter().map(|shape| grown(shape.size())).collect();
            let room = if aim == Aim::Gain { area(size_of(0)) / area(sizes[0]) } else { u64::MAX };
            let material = materials.partition_point(|&material| material < kind.material);
            Part {
                kind: at,
                sizes,
                copies: room.min(kind.copies.into()) as u32,
                gain: pack.gain(kind),
                material,
            }
        };
        let parts: Vec<Part> = kinds.iter().map(part).collect();
        let most: u32 = parts.iter().map(|part| part.copies).sum();
        let stock = |row: usize| StockSize {
            row,
            size: size_of(row),
            copies: copies_of(row).map_or(most, |copies| copies.min(most)),
            cost: if goal == Goal::Cost { rows[row].cost } else { 1 },
            price: rows[row].cost,
            materials: materials.iter().map(|&material| pack.stock.is_of(row, material)).collect(),
        };
        let stocks = (0..rows.len())
            .map(stock)
            .filter(|stock| parts.iter().any(|part| stock.takes(part)))
            .collect();
        Job {
            parts,
            stocks,
            aim,
            stages: pack.stages.unwrap_or(u32::MAX),
            is_free: pack.stages.is_none(),
        }
    };
    Ok(groups.into_values().map(job).collect())
}

/// A score as the pack's objective.
fn objective(pack: &Pack, job: &Job, score: Score) -> Option<u64> {
    let loss = loss_of(score);
    (score != NO_SCORE).then(|| match job.aim {
        Aim::Cost => loss,
        Aim::Height => loss.saturating_sub(pack.kerf.into()),
        Aim::Gain => job.gain().saturating_sub(loss),
    })
}

/// The objective and the bound over all jobs: costs add up, and one sheet takes the best material.
fn totals(pack: &Pack, incumbents: &[Incumbent]) -> (Option<u64>, Option<u64>) {
    let total = |score: fn(&Incumbent) -> Score| {
        let each = incumbents.iter().map(|own| objective(pack, own.problem, score(own)));
        if pack.goal().needs_every_piece() {
            each.sum()
        } else {
            Some(each.flatten().max().unwrap_or(0))
        }
    };
    (total(|own| own.score()), total(|own| own.bound().max(own.score())))
}

fn conclude(pack: &Pack, incumbents: &[Incumbent], run: &Run) -> Result<Outcome<Packing>> {
    let (found, bound) = totals(pack, incumbents);
    let mut chosen: Vec<&Incumbent> = incumbents.iter().collect();
    let provers = incumbents.iter().map(|own| own.standing().evidence.method);
    let prover = Method::strongest(provers.filter(|&method| method != Method::Bound));
    let refuter = prover.unwrap_or(Method::Bound);
    let finder = |chosen: &[&Incumbent]| {
        let finders = chosen.iter().filter_map(|own| own.standing().found_by());
        Method::strongest(finders).unwrap_or(Method::Greedy)
    };
    if found.is_none() {
        let short = incumbents.iter().filter(|incumbent| incumbent.score() == NO_SCORE);
        let finder = finder(&chosen);
        let missing: Vec<String> = short
            .take(NAMED_PIECES)
            .filter_map(|incumbent| missing(pack, incumbent, run))
            .collect();
        let (status, method) = match bound {
            None => (Status::Unsatisfiable, refuter.name()),
            Some(_) if run.options.engine == Engine::Auto => (Status::Stopped, finder.name()),
            Some(_) => (Status::Stopped, run.options.engine.method()),
        };
        return Ok(Outcome {
            reason: (!missing.is_empty()).then(|| missing.join("; ")),
            ..Outcome::new(status, method)
        });
    }
    if !pack.goal().needs_every_piece() {
        let best =
            incumbents.iter().rev().max_by_key(|own| objective(pack, own.problem, own.score()));
        chosen = Vec::from_iter(best);
    }
    let (mut spots, mut sheets) = (Vec::new(), Vec::new());
    for incumbent in &chosen {
        let (job, (mut best, _)) = (incumbent.problem, Plan::best(incumbent));
        let used =
            |layout: &job::Layout| layout.parts.iter().map(|laid| area(laid.size)).sum::<u64>();
        best.layouts.order_by_key(|layout| {
            (
                job.parts[layout.parts[0].part].material,
                layout.stock,
                std::cmp::Reverse(used(layout)),
            )
        });
        for layout in &best.layouts {
            spots.extend(layout.parts.iter().map(|laid| {
                let (part, [x, y]) = (&job.parts[laid.part], laid.at);
                let orientation =
                    part.sizes.iter().position(|&size| size == laid.size).unwrap_or(0);
                Spot { bin: sheets.len() as u32, x, y, kind: part.kind, orientation }
            }));
            sheets.push(job.stocks[layout.stock].row);
        }
    }
    let packing = Packing { sheets, ..pack.packing(spots).map_err(Error::Fault)? };
    let reason = match (prover, &chosen[..]) {
        (Some(prover), _) => prover.proof(),
        (_, [only])
            if only.score() == 0 && only.problem.aim == Aim::Gain && pack.goal() != Goal::Tile =>
        {
            "every piece that the bin can take is placed".to_owned()
        }
        _ => format!("the pieces' area allows no better, {RESCALED}"),
    };
    let plan = Outcome::decided(Some(packing), finder(&chosen).name());
    Ok(match judged(pack, found, bound, Outcome { reason: Some(reason), ..plan }) {
        // The plan misses what was asked, and the answer is the bound's.
        none if none.status == Status::Unsatisfiable => Outcome {
            method: refuter.name(),
            reason: none.reason.filter(|_| prover.is_none()),
            ..none
        },
        outcome => outcome,
    })
}

/// The outcome of a plan with this objective and bound, for the pack's own question.
fn judged(
    pack: &Pack,
    found: Option<u64>,
    bound: Option<u64>,
    outcome: Outcome<Packing>,
) -> Outcome<Packing> {
    let (goal, found, bound) = (pack.goal(), found.unwrap_or(0), bound.unwrap_or(0));
    let asked = match goal {
        Goal::All => Some(1),
        Goal::Tile => Some(pack.bin.area()),
        _ => pack.bound,
    };
    let Some(asked) = asked else {
        let status = if found == bound { Status::Optimal } else { Status::Feasible };
        let (objective, bound) = (Some(pack.amount(found)), Some(pack.amount(bound)));
        return Outcome {
            status,
            objective,
            bound,
            reason: outcome.reason.filter(|_| status == Status::Optimal),
            ..outcome
        };
    };
    let meets = |value: u64| if goal.needs_every_piece() { value <= asked } else { value >= asked };
    match (meets(found), meets(bound)) {
        (true, _) => Outcome::decided(outcome.solution, outcome.method),
        (false, true) => Outcome::new(Status::Stopped, outcome.method),
        (false, false) => Outcome {
            reason: outcome.reason,
            ..Outcome::new(Status::Unsatisfiable, outcome.method)
        },
    }
}

/// What the fullest sheets leave out, and what more would hold it.
fn missing(pack: &Pack, incumbent: &Incumbent, run: &Run) -> Option<String> {
    if incumbent.standing().found.is_none() {
        optimise::lay_shelves(incumbent);
    }
    let mut search = search::RuinRecreate::new(incumbent.problem, run.rng());
    optimise::improve(incumbent, &mut search, tuning::STEPS_WHEN_SHORT, run);
    let (mut rest, (fullest, _)) = (incumbent.problem.clone(), Plan::best(incumbent));
    for laid in fullest.layouts.iter().flat_map(|layout| &layout.parts) {
        rest.parts[laid.part].copies -= 1;
    }
    rest.parts.retain(|part| part.copies > 0);
    let copies = Some(rest.copies() as u32).filter(|&copies| copies > 0)?;
    let name = |part: &Part| {
        format!("{} of {}", part.copies, shown(&pack.pieces[pack.kinds[part.kind].pieces[0]].name))
    };
    let mut names: Vec<String> = rest.parts.iter().take(NAMED_PIECES).map(name).collect();
    names.extend((rest.parts.len() > NAMED_PIECES).then(|| "and more".to_owned()));
    let left_out = format!(
        "the fullest plan found leaves out {} ({})",
        counted(copies, "piece"),
        names.join(", ")
    );
    if !pack.goal().has_many_bins() {
        return Some(left_out);
    }
    rest.stocks.iter_mut().for_each(|stock| stock.copies = copies);
    let more = plan::incumbent(&rest);
    optimise::lay_shelves(&more);
    optimise::start(&more, run);
    let (extra, _) = Plan::best(&more);
    let mut sheets: BTreeMap<(usize, usize), usize> = BTreeMap::new();
    for layout in &extra.layouts {
        let material = pack.kinds[rest.parts[layout.parts[0].part].kind].material;
        *sheets.entry((material, rest.stocks[layout.stock].row)).or_default() += 1;
    }
    let sheets: Vec<String> = sheets
        .iter()
        .map(|(&(material, row), count)| {
            format!("{count} more of {}", pack.stock_title(row, material))
        })
        .collect();
    Some(format!("the stock runs out: {left_out}, which would fit on {}", sheets.join(" and ")))
}
