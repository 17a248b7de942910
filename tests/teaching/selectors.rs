//! A puzzle whose givens stand under selectors is explained by one solver.

use puzzlesat::drawing::{Board, Drawing};
use puzzlesat::encodings::{Assignment, Lit, Model};
use puzzlesat::{Budget, Culprit, Options, Puzzle, Result, Solver, Status, explain};
use rand::{Rng, SeedableRng};

const CELLS: usize = 5;

/// Bits, of which each given pair differs.
struct Pairs(Vec<[usize; 2]>);

impl Pairs {
    fn model(&self, has_selectors: bool) -> (Model, Vec<Lit>) {
        let mut model = Model::new();
        let bits = model.ints("bit", &[("index", CELLS)], 0..=1);
        let selectors = match has_selectors {
            true => model.bools("given", &[("index", self.0.len())]),
            false => vec![Lit::TRUE; self.0.len()],
        };
        let tag = model.tag("pair", "a pair differs");
        for (&[a, b], &selector) in self.0.iter().zip(&selectors) {
            model.only_if(selector, |model| model.require(tag, bits[a].differs_from(bits[b])));
        }
        (model, selectors)
    }

    fn is_solvable(&self) -> bool {
        (0..1 << CELLS).any(|bits| self.0.iter().all(|[a, b]| (bits >> a ^ bits >> b) & 1 == 1))
    }
}

impl Puzzle for Pairs {
    type Solution = Vec<i64>;

    fn name(&self) -> &'static str {
        "pairs"
    }

    fn encode(&self, _: &Budget) -> Result<Model> {
        Ok(self.model(false).0)
    }

    fn with_selectors(&self, _: &Budget) -> Result<Option<(Model, Vec<Lit>)>> {
        Ok(Some(self.model(true)))
    }

    fn decode(&self, assignment: Assignment) -> Result<Vec<i64>, String> {
        self.model(false).0.read(assignment)
    }

    fn check(&self, bits: &Vec<i64>) -> Vec<String> {
        let equal = self.0.iter().filter(|&&[a, b]| bits[a] == bits[b]);
        equal.map(|pair| format!("{pair:?} is equal")).collect()
    }

    fn draw(&self, _: Option<&Vec<i64>>) -> Drawing {
        Drawing::new(1, 1, Board::Boxes { rows: 1, columns: 1 })
    }

    fn instance(&self) -> String {
        format!("{:?}", self.0)
    }

    fn givens(&self) -> Vec<Culprit> {
        (0..self.0.len()).map(|at| Culprit::described(at.to_string())).collect()
    }

    fn keeping(&self, givens: &[usize]) -> Option<Pairs> {
        Some(Pairs(givens.iter().map(|&at| self.0[at]).collect()))
    }
}

#[test]
fn the_givens_that_are_blamed_clash_and_none_can_go() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    for _ in 0..50 {
        let mut pair = |_| {
            let first = random.random_range(0..CELLS);
            [first, (first + random.random_range(1..CELLS)) % CELLS]
        };
        let puzzle = Pairs((0..9).map(&mut pair).collect());
        for solver in [Solver::Auto, Solver::Varisat] {
            let explained = explain(&puzzle, &Options { solver, ..Options::default() }).unwrap();
            assert_eq!(explained.status == Status::Solved, puzzle.is_solvable());
            let blamed = explained.conflict.iter().map(|given| given.description.parse().unwrap());
            let clash = puzzle.keeping(&Vec::from_iter(blamed)).unwrap();
            assert_eq!(clash.is_solvable(), puzzle.is_solvable());
            for dropped in 0..clash.0.len() {
                let rest = Pairs([&clash.0[..dropped], &clash.0[dropped + 1..]].concat());
                assert!(rest.is_solvable());
            }
        }
    }
}
