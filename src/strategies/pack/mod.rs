//! Packing: a greedy answer and a bound at once, then SAT to close the gap.

mod assign;
mod bounds;
mod first_fit;
mod fit;
mod heuristic;
mod improve;
mod incumbent;
mod optimise;
mod part;
mod problem;
mod prove;
mod shrink;
mod skyline;
mod subsets;
mod tidy;

use num_bigint::BigUint;
use puzzlesat_encodings::{Lit, Model};

use super::{Representative, Settled, Strategy, plain};
use crate::drawing::Drawing;
use crate::puzzles::pack::encode::check_encoding;
use crate::run::Run;
use crate::{Budget, Culprit, Error, Goal, Outcome, Pack, Packing, Puzzle, Result, Status};

pub struct PackStrategy;

impl Strategy<Pack> for PackStrategy {
    fn solve(&self, pack: &Pack, unique: bool, run: &Run) -> Result<Outcome<Packing>> {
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
        check_whole_positions(pack)?;
        if pack.bound.is_some() || matches!(pack.goal(), Goal::All | Goal::Tile) {
            return Ok(None);
        }
        let outcome = self.solve(pack, false, run)?;
        match (outcome.status, &outcome.solution) {
            (Status::Optimal, Some(best)) => Ok(Some(Settled {
                puzzle: pack.bounded(pack.objective(best)),
                objective: outcome.objective,
            })),
            // A piece is too large; no bound can be met, and this one makes the smallest model.
            (Status::Unsatisfiable, _) => {
                Ok(Some(Settled { puzzle: pack.bounded(1), objective: None }))
            }
            _ => Err(Error::Stopped),
        }
    }

    fn representative<'p>(&self, pack: &'p Pack) -> Option<Representative<'p, Pack>> {
        let task = pack.task();
        let images = pack.images(&task);
        Some(Box::new(move |packing| pack.is_least_image(&task, &images, packing)))
    }

    fn symmetries(&self, pack: &Pack, model: &Model) -> Vec<Vec<Lit>> {
        pack.variable_maps(model)
    }

    fn labellings(&self, pack: &Pack, packing: Option<&Packing>) -> Option<BigUint> {
        let has_any = pack.kinds.iter().any(|kind| kind.is_unlimited);
        (!has_any).then(|| packing.map(|packing| pack.labellings(packing)).unwrap_or_default())
    }

    fn suspects(&self, pack: &Pack) -> Vec<Culprit> {
        let culprit = |piece: usize| {
            let piece = &pack.pieces[piece];
            Culprit::piece(&piece.name, piece.shape.size().map(|length| pack.length(length)))
        };
        copies(pack).into_iter().map(culprit).collect()
    }

    /// A goal that may leave pieces out always has a solution, so the question is why not all fit.
    fn keeping(&self, pack: &Pack, suspects: &[usize]) -> Option<Pack> {
        let (copies, mut kept) = (copies(pack), vec![0; pack.pieces.len()]);
        suspects.iter().for_each(|&suspect| kept[copies[suspect]] += 1);
        let goal = if pack.goal().minimises() { pack.goal() } else { Goal::All };
        let pack = (!copies.is_empty()).then(|| pack.with_copies(goal, &kept))?;
        // Any height or number of bins will do.
        Some(if goal.minimises() { pack.bounded(u32::MAX.into()) } else { pack })
    }

    fn draw_conflict(&self, pack: &Pack, suspects: &[usize]) -> Drawing {
        let copies = copies(pack);
        match suspects {
            [] => pack.draw(None),
            _ => pack
                .draw_blamed(&suspects.iter().map(|&suspect| copies[suspect]).collect::<Vec<_>>()),
        }
    }
}

/// Whether plain area already rules out the pack's bound.
pub(crate) fn exceeds_area(pack: &Pack) -> bool {
    let task = pack.task();
    let area = bounds::Scale::area(&task);
    task.required_area() > u128::from(area.capacity) * u128::from(task.bins)
        || area.most_gain(&task, area.densest_first(&task).into_iter(), area.capacity) < task.target
}

/// The piece of each copy; none where a piece less could lose a solution.
fn copies(pack: &Pack) -> Vec<usize> {
    if pack.goal() == Goal::Tile || pack.kinds.iter().any(|kind| kind.is_unlimited) {
        return Vec::new();
    }
    let copies = |(at, piece): (usize, &crate::puzzles::pack::Piece)| {
        std::iter::repeat_n(at, piece.copies.unwrap_or(0) as usize)
    };
    pack.pieces.iter().enumerate().flat_map(copies).collect()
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
