//! Reductions that are sound alone can be unsound together, so every combination is tried.

use puzzlesat_solver::backend::Effort;
use puzzlesat_solver::run::Run;
use puzzlesat_solver::sat;
use rand::Rng;

use super::*;
use crate::puzzle::Options;
use crate::puzzles::pack::shape::{Rectangle, Shape};
use crate::puzzles::pack::task::{Demand, overlap};

/// The most gain that the copies can add, by trying every position; `None` if a required one fails.
fn most_gain(task: &Task, copies: &[(&Demand, bool)], placed: &mut Vec<Rectangle>) -> Option<u64> {
    let Some((&(demand, is_required), rest)) = copies.split_first() else { return Some(0) };
    let mut best = if is_required { None } else { most_gain(task, rest, placed) };
    for (shape, [x, y]) in
        demand.shapes.iter().flat_map(|shape| task.bin.cells().map(move |at| (shape, at)))
    {
        let grown = [x, y, shape.width + task.kerf, shape.height + task.kerf];
        if task.bin.holds(shape, [x, y]) && !placed.iter().any(|&other| overlap(grown, other)) {
            placed.push(grown);
            best = best.max(most_gain(task, rest, placed).map(|gain| gain + demand.gain));
            placed.pop();
        }
    }
    best
}

fn random_task(rng: &mut impl Rng) -> Task {
    let is_required = rng.random_bool(0.7);
    let mut demands: Vec<Demand> = Vec::new();
    while demands.iter().map(|demand| demand.most).sum::<u32>() < 4 {
        let shapes = Shape::rectangle(rng.random_range(1..=4), rng.random_range(1..=4))
            .orientations(rng.random(), false);
        let most = rng.random_range(1..=2);
        demands.push(Demand {
            shapes,
            least: if is_required { most } else { 0 },
            most,
            gain: rng.random_range(1..5),
            material: 0,
        });
    }
    let bin = Shape::rectangle(rng.random_range(4..=6), rng.random_range(4..=5));
    Task {
        bin,
        bins: 1,
        kerf: rng.random_bool(0.2).into(),
        demands,
        target: 0,
        obstacles: Vec::new(),
    }
}

#[test]
fn every_combination_of_reductions_keeps_the_optimum() {
    Run::measure(&Options::default(), |run| {
        let mut rng = run.rng();
        for _ in 0..120 {
            let task = random_task(&mut rng);
            let copies = task
                .demands
                .iter()
                .flat_map(|demand| (0..demand.most).map(move |copy| (demand, copy < demand.least)));
            let best = most_gain(&task, &copies.collect::<Vec<_>>(), &mut Vec::new());
            for (encoding, bits) in [PackEncoding::Cells, PackEncoding::Order]
                .into_iter()
                .flat_map(|encoding| (0..8).map(move |bits| (encoding, bits)))
            {
                let reductions = Reductions {
                    load: bits & 1 != 0,
                    subset_sums: bits & 2 != 0,
                    quadrant: bits & 4 != 0,
                    decisions: false,
                };
                let is_reachable = |target: u64| {
                    let model = model(
                        &Task { target, ..task.clone() },
                        encoding,
                        reductions,
                        &Budget::of(run),
                    )
                    .unwrap();
                    sat::solve(&model, Effort::UNLIMITED, run).unwrap().found().is_some()
                };
                let reached =
                    best.is_none_or(is_reachable) && !is_reachable(best.map_or(0, |best| best + 1));
                assert!(reached, "{encoding} with {reductions:?} misses {best:?} in {task:?}");
            }
        }
    });
}
