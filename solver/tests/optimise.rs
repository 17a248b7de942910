//! The optimiser against brute force.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use puzzlesat_encodings::{Int, IntEncoding, Linear, Model, Target};
use puzzlesat_solver::run::Run;
use puzzlesat_solver::{Listener, Options, Solver, Status, optimise};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The proved optimum, if there is a solution.
fn optimum(model: &Model, ints: IntEncoding, solver: Solver) -> Option<i64> {
    let flat = model.clone().flatten(&Target { ints, ..Target::default() }).unwrap();
    let check = |values: &[bool]| {
        assert_eq!(flat.broken(values).count(), 0);
        Ok(())
    };
    let options = Options { solver, threads: 1, ..Options::default() };
    Run::measure(&options, |run| optimise::optimum(&flat, &check, run)).0.unwrap()
}

fn has_two_optima(model: &Model, ints: IntEncoding) -> bool {
    let flat = model.clone().flatten(&Target { ints, ..Target::default() }).unwrap();
    let ask = |run: &Run| {
        let first = optimise::solve(&flat, &|_| Ok(()), run).unwrap()?.solution?;
        let second = optimise::another(&flat, &first, &|_| Ok(()), run).unwrap()?;
        let objective = flat.objective()?;
        assert_eq!(objective.value(&first), objective.value(&second));
        Some(())
    };
    Run::measure(&Options { threads: 1, ..Options::default() }, ask).0.is_some()
}

fn weighted(weights: &[i64], cells: &[Int]) -> Linear {
    Linear::sum(cells.iter().zip(weights).map(|(&cell, &weight)| cell * weight))
}

#[test]
fn random_integer_programs_have_the_optimum_that_brute_force_finds() {
    for seed in 0..150 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (count, top): (u32, i64) = [(10, 1), (5, 3), (2, 30)][seed as usize % 3];
        let heaviest = [1, 9, 1 << 40][seed as usize / 3 % 3];
        let mut weights =
            |most: i64| Vec::from_iter((0..count).map(|_| random.random_range(-most..=most)));
        let (gains, rows) = (weights(heaviest), [weights(4), weights(2), weights(1), weights(1)]);
        let limit = seed as i64 % 5 - 2;

        let mut model = Model::new();
        let cells = model.ints("x", &[("index", count as usize)], 0..=top);
        let tag = model.tag("row", "a row stays within its limit");
        rows.iter().for_each(|row| model.require(tag, weighted(row, &cells).at_most(limit)));
        let sign = if seed % 2 == 0 { 1 } else { -1 };
        match sign {
            1 => model.maximise(weighted(&gains, &cells)),
            _ => model.minimise(weighted(&gains, &cells)),
        }

        let total = |weights: &[i64], code: i64| -> i64 {
            let value = |at: u32| code / (top + 1).pow(at) % (top + 1);
            (0..).zip(weights).map(|(at, weight)| weight * value(at)).sum()
        };
        let codes = 0..(top + 1).pow(count);
        let allowed = codes.filter(|&code| rows.iter().all(|row| total(row, code) <= limit));
        let totals = Vec::from_iter(allowed.map(|code| total(&gains, code)));
        let expected = totals.iter().copied().max_by_key(|value| value * sign);
        let ints = IntEncoding::ALL[seed as usize / 9 % IntEncoding::ALL.len()];
        assert_eq!(optimum(&model, ints, Solver::Auto), expected, "seed {seed}");
        let optimal = totals.iter().filter(|&&value| Some(value) == expected).count();
        assert_eq!(has_two_optima(&model, ints), optimal > 1, "seed {seed}");
    }
}

/// Cores are slow on a knapsack, so the sum is encoded: by a tree, or for heavy weights an adder.
#[test]
fn knapsacks_have_the_optimum_of_the_dynamic_program() {
    const CAPACITY: usize = 60;
    for heaviest in [20, 1_000_000] {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let sizes = Vec::from_iter((0..24).map(|_| random.random_range(3..=9)));
        let gain = |size: &i64| size * heaviest / 4 + random.random_range(0..heaviest / 4);
        let gains = Vec::from_iter(sizes.iter().map(gain));
        let mut best = [0; CAPACITY + 1];
        for (&size, gain) in sizes.iter().zip(&gains) {
            for room in (size as usize..=CAPACITY).rev() {
                best[room] = best[room].max(best[room - size as usize] + gain);
            }
        }
        let mut model = Model::new();
        let taken = model.ints("taken", &[("item", sizes.len())], 0..=1);
        let tag = model.tag("capacity", "the items fit");
        model.require(tag, weighted(&sizes, &taken).at_most(CAPACITY as i64));
        model.maximise(weighted(&gains, &taken));
        assert_eq!(optimum(&model, IntEncoding::Auto, Solver::Auto), Some(best[CAPACITY]));
    }
}

#[test]
fn a_wide_range_takes_one_formula_and_few_steps() {
    let mut model = Model::new();
    let cells = model.ints("x", &[("index", 2)], 0..=2000);
    let tag = model.tag("sum", "the two differ by at least 777");
    model.require(tag, (cells[0] - cells[1]).at_least(777));
    model.minimise(cells[0].into());
    assert_eq!(optimum(&model, IntEncoding::Auto, Solver::Varisat), Some(777));

    let flat = model.flatten(&Target::default()).unwrap();
    let steps = Arc::new(Mutex::new(0));
    let counted = Arc::clone(&steps);
    let progress = Some(Listener::new(move |_| *counted.lock().unwrap() += 1));
    let options = Options { progress, threads: 1, ..Options::default() };
    let (outcome, stats) = Run::measure(&options, |run| optimise::solve(&flat, &|_| Ok(()), run));
    let outcome = outcome.unwrap().unwrap();
    assert_eq!((outcome.status, outcome.objective), (Status::Optimal, Some(777.into())));
    assert_eq!(stats.formulas, Some(1));
    assert!((1..50).contains(&*steps.lock().unwrap()));
}

/// Clause learning is slow to count, so this needs the linear relaxation.
#[test]
fn shared_tasks_have_the_optimum_of_the_dynamic_program() {
    const WORKERS: usize = 5;
    const TASKS: usize = 18;
    const OVERTIME: i64 = 4;
    for seed in 0..6 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let costs = Vec::from_iter((0..TASKS * WORKERS).map(|_| random.random_range(0..30)));
        let mut cheapest = HashMap::from([([0; WORKERS], 0)]);
        for task in costs.chunks(WORKERS) {
            for (loads, cost) in std::mem::take(&mut cheapest) {
                for worker in (0..WORKERS).filter(|&worker| loads[worker] < 4) {
                    let mut loads = loads;
                    loads[worker] += 1;
                    let cost = cost + task[worker] + OVERTIME * i64::from(loads[worker] == 4);
                    let known = cheapest.entry(loads).or_insert(cost);
                    *known = cost.min(*known);
                }
            }
        }
        let mut model = Model::new();
        let does = model.ints("does", &[("task", TASKS), ("worker", WORKERS)], 0..=1);
        let extra = model.ints("extra", &[("worker", WORKERS)], 0..=1);
        let tag = model.tag("share", "the tasks are shared");
        does.chunks(WORKERS).for_each(|task| model.require(tag, Linear::sum(task).equals(1)));
        for (worker, &extra) in extra.iter().enumerate() {
            let load = Linear::sum(does[worker..].iter().step_by(WORKERS));
            model.require(tag, load.at_most(extra + 3));
        }
        model.minimise(weighted(&costs, &does) + Linear::sum(&extra) * OVERTIME);
        assert_eq!(
            optimum(&model, IntEncoding::Auto, Solver::Auto),
            cheapest.into_values().min(),
            "seed {seed}"
        );
    }
}
