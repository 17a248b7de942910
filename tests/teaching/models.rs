//! Integers, guards and objectives, on every engine and encoding, against plain arithmetic.

use std::time::Duration;

use puzzlesat::drawing::{Board, Drawing};
use puzzlesat::encodings::{Assignment, Int, Linear, Model, SumEncoding};
use puzzlesat::{Budget, Engine, Interrupt, Listener, Options, Puzzle, Status};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::{general_engines, options, with_engine};

type Test = Box<dyn Fn(&[i64]) -> bool + Sync>;

/// A model of some integers, with what it should mean.
pub struct Integers {
    model: Model,
    ints: Vec<Int>,
    tests: Vec<Test>,
}

impl Puzzle for Integers {
    type Solution = Vec<i64>;

    fn name(&self) -> &'static str {
        "integers"
    }

    fn encode(&self, _: &Budget) -> puzzlesat::Result<Model> {
        Ok(self.model.clone())
    }

    fn decode(&self, assignment: Assignment) -> Result<Vec<i64>, String> {
        self.model.read(assignment)
    }

    fn check(&self, values: &Vec<i64>) -> Vec<String> {
        self.tests.iter().filter(|test| !test(values)).map(|_| format!("{values:?}")).collect()
    }

    fn draw(&self, _: Option<&Vec<i64>>) -> Drawing {
        Drawing::new(1, 1, Board::Boxes { rows: 1, columns: 1 })
    }

    fn instance(&self) -> String {
        String::new()
    }
}

impl Integers {
    fn weighted(&self, weights: &[i64]) -> Linear {
        Linear::sum(self.ints.iter().zip(weights).map(|(int, &weight)| Linear::from(int) * weight))
    }

    fn solutions(&self) -> Vec<Vec<i64>> {
        let mut all = vec![Vec::new()];
        for &int in &self.ints {
            let longer = |start: &Vec<i64>, value: i64| [&start[..], &[value]].concat();
            let values = || self.model.values(int).into_iter();
            all = all.iter().flat_map(|start| values().map(|value| longer(start, value))).collect();
        }
        all.retain(|values| self.check(values).is_empty());
        all
    }
}

fn dot(weights: &[i64], values: &[i64]) -> i64 {
    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
}

/// Three integers from -1 to 2, then three that are 0 or 1.
pub fn random(random: &mut ChaCha8Rng) -> Integers {
    let mut model = Model::new();
    let mut ints = model.ints("my x", &[("a=b", 3)], -1..=2);
    let lits = model.bools(&String::from("flag"), &[("index", 3)]);
    ints.extend(lits.iter().map(Int::from));
    let mut puzzle = Integers { model, ints, tests: Vec::new() };
    for number in 0..random.random_range(1..4) {
        let from = if random.random_bool(0.3) { 3 } else { 0 };
        let mut weight =
            |at| if at < from || random.random_bool(0.4) { 0 } else { random.random_range(-3..=3) };
        let weights: Vec<i64> = (0..6).map(&mut weight).collect();
        let (kind, limit) = (random.random_range(0..6), random.random_range(-3..=4i64));
        let guard = random.random_bool(0.4).then(|| random.random_range(0..6));
        let (sum, ints) = (puzzle.weighted(&weights), &puzzle.ints);
        let tag = puzzle.model.tag("random", format!("constraint {number} holds"));
        let post = |model: &mut Model| match kind {
            0 => model.require(tag, sum.equals(limit)),
            1 => model.require(tag, sum.differs_from(limit)),
            2 => model.require(tag, (sum + ints[0]).at_most(ints[0] + limit)),
            3 => model.require(tag, sum.at_least(limit)),
            4 => model.all_different(tag, &ints[..4]),
            _ => model.exactly_one(tag, lits.clone()),
        };
        match guard {
            Some(at) => {
                let guard = puzzle.model.is(ints[at], 1);
                puzzle.model.only_if(guard, post)
            }
            None => post(&mut puzzle.model),
        }
        puzzle.tests.push(Box::new(move |values| {
            let sum = dot(&weights, values);
            let differ = (0..4).all(|at| !values[..at].contains(&values[at]));
            let has_one = values[3..].iter().sum::<i64>() == 1;
            let holds = [sum == limit, sum != limit, sum <= limit, sum >= limit, differ, has_one];
            holds[kind] || guard.is_some_and(|at| values[at] != 1)
        }));
    }
    puzzle
}

fn every_way() -> impl Iterator<Item = Options> {
    let sums = SumEncoding::ALL.iter().map(|&sum| options(|options| options.sum = sum));
    general_engines().filter(|engine| engine.name() != "min-conflicts").map(with_engine).chain(sums)
}

fn listed(puzzle: &Integers, options: &Options) -> Vec<Vec<i64>> {
    let mut found = crate::common::listed(puzzle, options);
    found.sort();
    found
}

#[test]
fn every_engine_and_encoding_lists_the_same_integers() {
    for seed in 0..80 {
        let puzzle = random(&mut ChaCha8Rng::seed_from_u64(seed));
        let expected = puzzle.solutions();
        for options in every_way() {
            assert!(
                listed(&puzzle, &options) == expected,
                "{seed} {} {}",
                options.engine,
                options.sum
            );
        }
    }
}

#[test]
fn every_engine_finds_and_counts_the_optimal_solutions() {
    for seed in 100..160 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut puzzle = random(&mut rng);
        let weights: Vec<i64> = (0..6).map(|_| rng.random_range(-4..=4)).collect();
        let (sum, mut best) = (puzzle.weighted(&weights) + 7, puzzle.solutions());
        let values = best.iter().map(|values| dot(&weights, values) + 7);
        let optimum = if seed % 2 == 0 { values.min() } else { values.max() };
        if seed % 2 == 0 {
            puzzle.model.minimise(sum)
        } else {
            puzzle.model.maximise(sum)
        }
        best.retain(|values| Some(dot(&weights, values) + 7) == optimum);
        let optimum = optimum.map(Into::into);
        for options in every_way() {
            let outcome = crate::common::solve_unique(&puzzle, &options).unwrap();
            let status = optimum.map_or(Status::Unsatisfiable, |_| Status::Optimal);
            assert_eq!(
                (outcome.status, outcome.objective, outcome.bound),
                (status, optimum, optimum)
            );
            assert_eq!(outcome.unique, optimum.map(|_| best.len() == 1));
            let count = puzzlesat::count(&puzzle, &options).unwrap();
            assert_eq!((count.count, count.objective), (Some(best.len().into()), optimum));
        }
        let mut dump = Vec::new();
        puzzlesat::write_dimacs(&puzzle, &options(|_| {}), &mut dump).unwrap();
        let dump = String::from_utf8(dump).unwrap();
        let map = puzzlesat::encodings::dimacs::read_header(&dump).unwrap().map;
        let first = map.choice(puzzlesat::encodings::Lit::positive(0)).unwrap();
        assert_eq!((first.name(), first.axes().next()), ("my x", Some("a=b")));
    }
}

#[test]
fn there_are_eight_magic_squares_of_order_three() {
    let mut model = Model::new();
    let ints = model.ints("cell", &[("row", 3), ("column", 3)], 1..=9);
    let tag = model.tag("magic", "the square is magic");
    model.all_different(tag, &ints);
    for (first, step) in [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)] {
        model.require(tag, Linear::sum(ints[first..].iter().step_by(step).take(3)).equals(15));
    }
    assert_eq!(model.sentence(tag), "the square is magic");
    let puzzle = Integers { model, ints, tests: Vec::new() };
    for engine in [Engine::Sat, Engine::Backtracking, Engine::Mrv] {
        assert_eq!(listed(&puzzle, &with_engine(engine)).len(), 8);
    }
}

/// As many rooks as fit on a board, each a 0/1 integer.
fn most_rooks(size: usize) -> Integers {
    let mut model = Model::new();
    let rooks = model.bools("rook", &[("row", size), ("column", size)]);
    let tag = model.tag("line", "a line holds at most one rook");
    for line in 0..size {
        model.at_most_one(tag, rooks[line * size..][..size].iter().copied());
        model.at_most_one(tag, rooks[line..].iter().step_by(size).copied());
    }
    model.maximise(Linear::sum(rooks.clone()));
    let ints = rooks.iter().map(Int::from).collect();
    Integers { model, ints, tests: Vec::new() }
}

#[test]
fn an_optimum_that_counting_proves_needs_no_refutation() {
    for engine in [Engine::Sat, Engine::MinConflicts] {
        let size = if engine == Engine::Sat { 12 } else { 4 };
        let outcome = puzzlesat::solve(&most_rooks(size), &with_engine(engine)).unwrap();
        assert_eq!((outcome.status, outcome.objective), (Status::Optimal, Some(size.into())));
    }
}

#[test]
fn a_bound_takes_the_place_of_the_optimum() {
    let two_or_more = options(|options| options.bound = Some(2));
    assert_eq!(listed(&most_rooks(3), &two_or_more).len(), 18 + 6);
    assert_eq!(listed(&most_rooks(3), &options(|_| {})).len(), 6);
}

#[test]
fn an_interrupted_search_gives_its_incumbent_and_a_bound() {
    let (mut puzzle, interrupt) = (most_rooks(4), Interrupt::default());
    // Backtracking places every rook that it can, which is the worst start.
    puzzle.model.minimise(puzzle.weighted(&[1; 16]));
    let mut options = with_engine(Engine::Backtracking);
    options.interrupt = Some(interrupt.clone());
    options.progress = Some(Listener::new(move |_| interrupt.raise()));
    let outcome = puzzlesat::solve(&puzzle, &options).unwrap();
    let rooks: i64 = outcome.solution.unwrap().iter().sum();
    assert_eq!((outcome.status, outcome.bound), (Status::Feasible, Some(0.into())));
    assert!(rooks > 0 && outcome.objective == Some(rooks.into()));
}

#[test]
fn a_limit_that_has_passed_proves_nothing() {
    let mut puzzle = random(&mut ChaCha8Rng::seed_from_u64(1));
    puzzle.model.maximise(puzzle.weighted(&[1; 6]));
    for mut options in every_way() {
        options.time_limit = Some(Duration::ZERO);
        assert_eq!(puzzlesat::solve(&puzzle, &options).unwrap().status, Status::Stopped);
        assert_eq!(puzzlesat::count(&puzzle, &options).unwrap().count, None);
    }
}

#[test]
fn a_sum_that_would_overflow_says_so() {
    let mut model = Model::new();
    let int = model.ints("x", &[], 0..=3)[0];
    assert!(model.fits(&[int * (1 << 59)]));
    assert!(!model.fits((int * i64::MAX - int * i64::MAX).terms()));
}
