//! Solving a packing: a packing and a bound at once, and then the gap is closed from both sides.
//!
//! | Side | Modules |
//! |---|---|
//! | Both | `optimise` drives; `problem` turns a goal into a score; `method` names who found what |
//! | Packings | `improve` gives turns to `heuristic` (on `skyline` or `first_fit`), `beam` and `windows` |
//! | Bounds | `bounds` and `slices` by arithmetic; `contiguous` by a search on one axis; `prove` by SAT, directly or through `select` and `assign` |

pub(super) mod advice;
mod assign;
mod beam;
pub(super) mod bounds;
mod contiguous;
mod first_fit;
mod fit;
mod heuristic;
mod improve;
pub(super) mod method;
mod optimise;
mod problem;
mod prove;
mod select;
mod shrink;
mod skyline;
mod slices;
mod tidy;
mod windows;

use num_bigint::BigUint;
use puzzlesat_encodings::Choice;

pub(crate) use problem::Problem;
pub(crate) use puzzlesat_solver::anytime::Score;

use crate::puzzle::cells::Cells;
use crate::puzzle::drawing::Role;
use crate::puzzle::plain;
use crate::puzzle::strategy::{Counting, Settled, Strategy, Told};
use crate::puzzle::{
    Budget, Count, Engine, Error, Explanation, Outcome, Puzzle, Result, Stats, Status,
};
use crate::puzzles::pack::encode::check_encoding;
use crate::puzzles::pack::tiling::colouring::{self, Refutation};
use crate::puzzles::pack::{Goal, Pack, Packing, candidates, saw, words};
use method::Method;
use puzzlesat_solver::count::CountPlan;
use puzzlesat_solver::run::Run;
use shrink::Shrunk;

pub struct PackStrategy;

impl Strategy<Pack> for PackStrategy {
    fn solve(&self, pack: &Pack, unique: bool, run: &Run) -> Result<Outcome<Packing>> {
        if pack.needs_saw() {
            return saw::solve(pack, unique, run);
        }
        check_encoding(&pack.task(), pack.encoding, &Budget::of(run))?;
        if unique {
            check_whole_positions(pack)?;
        }
        let mut outcome = optimise::solve(pack, run)?;
        if let (true, Some(packing), Status::Optimal | Status::Solved) =
            (unique, &outcome.solution, outcome.status)
        {
            let settled = if outcome.status == Status::Optimal {
                pack.bounded(pack.objective(packing))
            } else {
                pack.clone()
            };
            plain::settle_unique::<Pack>(&mut outcome, |visit| self.list(&settled, run, visit))?;
        }
        Ok(outcome)
    }

    fn settle(&self, pack: &Pack, run: &Run) -> Result<Option<Settled<Pack>>> {
        saw::check_has_model(pack)?;
        check_whole_positions(pack)?;
        if pack.bound.is_some() || matches!(pack.goal(), Goal::All | Goal::Tile) {
            return Ok(None);
        }
        let outcome = self.solve(pack, false, run)?;
        match (outcome.status, &outcome.solution) {
            (Status::Optimal, Some(best)) => Ok(Some(Settled::Puzzle {
                puzzle: pack.bounded(pack.objective(best)),
                objective: outcome.objective,
            })),
            // A piece is too large; no bound can be met, and this one makes the smallest model.
            (Status::Unsatisfiable, _) => {
                Ok(Some(Settled::Puzzle { puzzle: pack.bounded(1), objective: None }))
            }
            _ => Err(Error::Stopped),
        }
    }

    fn count(&self, pack: &Pack, plan: &CountPlan, run: &Run) -> Result<Option<Count>> {
        if plan.needs_cubes() || colouring_of(pack, run).is_none() {
            return Ok(None);
        }
        let (up_to_symmetry, labelled) =
            (Some(BigUint::ZERO), is_labelled(pack).then_some(BigUint::ZERO));
        let none = Count::new(Status::Counted, Method::Colouring.name(), Some(BigUint::ZERO));
        Ok(Some(Count { up_to_symmetry, labelled, ..none }))
    }

    fn argument(&self, pack: &Pack, run: &Run) -> Option<Explanation> {
        let with_all = pack.keeping(&Vec::from_iter(0..pack.givens().len()));
        let pack = with_all.as_ref().unwrap_or(pack);
        // With room to spare, or where sizes alone clash, a few of the pieces are to blame.
        let task = pack.task();
        let is_tight = task.required_area() == task.room().into() && Shrunk::of(&task).is_some();
        let proof = (pack.goal() == Goal::Tile || is_tight).then(|| colouring_of(pack, run))??;
        Some(Explanation {
            status: Status::Unsatisfiable,
            method: Method::Colouring.name(),
            conflict: proof.culprits(),
            is_argument: true,
            drawing: proof.drawing(pack),
            stats: Stats::default(),
        })
    }

    fn counting<'p>(&self, pack: &'p Pack) -> Counting<'p, Packing> {
        let task = pack.task();
        let images = pack.images(&task);
        let labellings = Box::new(|packing: &Packing| pack.labellings(packing));
        Counting {
            is_least: Some(Box::new(move |packing| pack.is_least_image(&task, &images, packing))),
            labellings: is_labelled(pack).then_some(labellings),
            meanings: Some(Box::new(|model| pack.meanings(model))),
            prefers_sat: false,
        }
    }

    fn cells(&self, pack: &Pack, run: &Run) -> Result<Cells> {
        candidates::cells(pack, &Budget::of(run))
    }

    fn after(&self, pack: &Pack, choice: Choice, placed: &[Choice], role: Role) -> Option<Told> {
        let mark = pack.draw_choice(choice, role);
        let mark = mark.map(|mark| words::relabelled(pack, mark, choice, placed));
        Some(Told { name: words::choice(pack, choice, placed, true), mark })
    }
}

/// Copies without number cannot be told apart.
fn is_labelled(pack: &Pack) -> bool {
    !pack.kinds.iter().any(|kind| kind.is_unlimited)
}

/// A colouring which shows that the pieces cannot tile the bin, or cannot all fit.
fn colouring_of(pack: &Pack, run: &Run) -> Option<Refutation> {
    let is_asked = matches!(pack.goal(), Goal::Tile | Goal::All) && pack.materials.len() == 1;
    if !is_asked || pack.needs_saw() || run.options.engine != Engine::Auto || run.options.whole {
        return None;
    }
    let problem = Problem::new(pack, (0..pack.kinds.len()).collect(), true);
    colouring::refute(pack, &problem, problem.wanted?, &run.stop)
}

/// Whether plain area already rules out the pack's bound.
pub(crate) fn exceeds_area(pack: &Pack) -> bool {
    let task = pack.task();
    let area = bounds::Scale::area(&task);
    task.required_area() > u128::from(area.capacity) * u128::from(task.bins)
        || area.most_gain(&task, area.densest_first(&task).into_iter(), area.capacity) < task.target
}

fn check_whole_positions(pack: &Pack) -> Result<()> {
    if pack.decimals == 0 {
        return Ok(());
    }
    Err(Error::refused(format!(
        "packings are told apart by whole positions, but some sizes have decimals; multiply all sizes by {}",
        10u64.pow(pack.decimals)
    )))
}
