//! Random models under every way to put them to a solver, and puzzles that declare symmetries.

use std::ops::ControlFlow;

use puzzlesat::drawing::{Board, Drawing};
use puzzlesat::encodings::{Amo, Assignment, Lit, Model, Rule};
use puzzlesat::{Budget, Engine, Puzzle, Solver};
use rand::seq::index::sample;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::*;

static RULE: Rule = Rule::new("rule", "a rule");

/// A bare model. Its solutions are the true variables among the first `shown`.
struct Bare {
    model: Model,
    shown: usize,
    symmetries: Vec<Vec<Lit>>,
}

impl Puzzle for Bare {
    type Solution = Vec<usize>;

    fn name(&self) -> &'static str {
        "bare"
    }

    fn encode(&self, _: &Budget) -> puzzlesat::Result<Model> {
        Ok(self.model.clone())
    }

    fn decode(&self, assignment: Assignment) -> Result<Vec<usize>, String> {
        Ok(assignment.chosen("x").map(|[at]| at).filter(|&at| at < self.shown).collect())
    }

    fn check(&self, _: &Vec<usize>) -> Vec<String> {
        Vec::new()
    }

    fn draw(&self, _: Option<&Vec<usize>>) -> Drawing {
        Drawing::new(1, 1, Board::Boxes { rows: 1, columns: 1 })
    }

    fn instance(&self) -> String {
        String::new()
    }

    fn symmetries(&self, _: &Model) -> Vec<Vec<Lit>> {
        self.symmetries.clone()
    }
}

/// Five decisions and random groups. Every other model also has clauses, negated members, a sum,
/// and two variables that are no decisions.
fn random_model(seed: u64) -> Bare {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (width, is_plain) = (random.random_range(3..9), seed.is_multiple_of(2));
    let (mut model, shown) = (Model::new(), 5 * width);
    let variables = if is_plain { shown } else { shown + 2 };
    model.grid("x", [("at", variables)]);
    for first in (0..shown).step_by(width) {
        model.decide(RULE.at([]), (first..first + width).map(Lit::positive));
    }
    for _ in 0..2 * width {
        let size = random.random_range(2..7);
        let mut lits: Vec<Lit> =
            sample(&mut random, variables, size).iter().map(Lit::positive).collect();
        lits[0] = lits[0].negated_if(!is_plain && random.random_bool(0.2));
        match random.random_range(if is_plain { 2 } else { 0 }..12) {
            0 => model.clause(RULE.at([]), lits),
            1 => model.between(RULE.at([]), lits.into_iter().zip(1..), 0..=4),
            2 => model.exactly_one(RULE.at([]), lits),
            _ => model.at_most_one(RULE.at([]), lits),
        }
    }
    Bare { model, shown, symmetries: Vec::new() }
}

#[test]
fn lazy_and_plain_clauses_give_the_same_solutions_in_every_solver() {
    let sorted = |puzzle: &Bare, options| {
        let mut solutions = listed(puzzle, &options);
        solutions.sort();
        solutions
    };
    let mut sizes = Vec::new();
    for seed in 0..24 {
        let puzzle = random_model(seed);
        let expected = sorted(&puzzle, with_engine(Engine::Backtracking));
        sizes.push(expected.len());
        for (solver, amo) in [
            (Solver::Batsat, Amo::LAZY),
            (Solver::Batsat, Amo::PAIRWISE),
            (Solver::Native, Amo::LAZY),
            (Solver::Auto, Amo::SEQUENTIAL),
            (Solver::Varisat, Amo::AUTO),
        ] {
            let whole = |whole| {
                options(|set| (set.solver, set.amo, set.whole) = (solver.clone(), amo, whole))
            };
            for options in [whole(true), whole(false)] {
                let count = puzzlesat::count(&puzzle, &options).unwrap();
                assert_eq!(
                    figures(&count)[0],
                    Some(expected.len() as u64),
                    "{seed} {solver} {amo}"
                );
                let found = puzzlesat::solve(&puzzle, &options).unwrap().solution;
                assert!(found.map_or(expected.is_empty(), |found| expected.contains(&found)));
                assert!(sorted(&puzzle, options) == expected, "{seed} {solver} {amo}");
            }
        }
    }
    assert!(sizes.iter().any(|&size| size > 1000), "no cube is split again: {sizes:?}");
}

/// Ten beads on a ring, each black or white, under these turns.
fn necklace(turns: impl Iterator<Item = usize>) -> Bare {
    let mut model = Model::new();
    model.grid("x", [("bead", 10)]);
    (0..10).for_each(|bead| model.decide_whether(RULE.at([]), Lit::positive(bead)));
    let turned = |turn| (0..10).map(|bead| Lit::positive((bead + turn) % 10)).collect();
    Bare { model, shown: 10, symmetries: turns.map(turned).collect() }
}

#[test]
fn declared_symmetries_give_a_count_and_a_list_up_to_symmetry() {
    let puzzle = necklace(1..10);
    for options in [options(|_| {}), options(|set| set.whole = true), with_engine(Engine::Mrv)] {
        // OEIS A000031.
        let count = puzzlesat::count(&puzzle, &options).unwrap();
        assert_eq!(figures(&count), [Some(1024), Some(108), None]);
        let listed = plan(|plan| plan.up_to_symmetry = true)
            .list(&puzzle, &options, |_| ControlFlow::Continue(()));
        assert_eq!(figures(&listed.unwrap())[0], Some(108));
    }
}

#[test]
fn symmetries_that_are_no_group_are_refused() {
    for turns in [1..2, 0..10] {
        let error = puzzlesat::count(&necklace(turns), &options(|_| {})).unwrap_err();
        assert!(error.to_string().contains("no group"), "{error}");
    }
}

#[test]
fn an_objective_counts_its_optimal_solutions_up_to_symmetry() {
    // The most black beads with no two side by side: every other one.
    let mut puzzle = necklace(1..10);
    for bead in 0..10 {
        puzzle.model.at_most_one(RULE.at([]), [bead, (bead + 1) % 10].map(Lit::positive));
    }
    puzzle.model.maximise(puzzlesat::encodings::Linear::sum((0..10).map(Lit::positive)));
    let count = puzzlesat::count(&puzzle, &options(|_| {})).unwrap();
    assert_eq!((figures(&count), count.objective), ([Some(2), Some(1), None], Some(5.into())));
}

#[test]
fn relatives_of_cnf_are_named_and_nothing_that_changes_a_count_is_passed_over() {
    let shell = Shell::new();
    for (text, words) in [
        ("p cnf 2 1\nx1 2 0\n", "line 2: this is an XOR clause"),
        ("p wcnf 2 1 9\n9 1 2 0\n", "WCNF"),
        ("c new style\n3 1 0\nh 1 2 0\n", "WCNF"),
        ("p inccnf\n1 2 0\na 1 0\n", "iCNF"),
        ("p cnf 2 1\ne 1 2 0\n1 2 0\n", "QDIMACS"),
    ] {
        shell.pipe(text, "count cnf -").exits(2).says(words);
    }
    for (text, words) in [
        ("c t wmc\np cnf 2 1\nc p weight 1 0.25 0\n1 2 0\n", "line 3: this is a weight"),
        ("p cnf 2 1\nw 1 0.25\n1 2 0\n", "line 2: this is a weight"),
        ("p cnf 2 1\n1 2 0\nc MUST MULTIPLY BY 3/4 0\n", "line 3: this is a weight"),
        ("p cnf 2 1\n1 2 0\n%\n0\n-1 0\n", "line 5: this follows the end mark"),
        ("c\np cnf 2 3\n1 2 0\n", "line 2: this declares 3 clauses"),
        ("p cnf 2 0\nc MUST MULTIPLY BY 2\nc MUST MULTIPLY BY 4\n", "line 2 gives a factor too"),
        ("p cnf 2 0\nc MUST MULTIPLY BY 2**4000000000\n", "is over 2**1000000"),
    ] {
        shell.pipe(text, "count cnf -").exits(2).says(words);
    }
    shell.pipe("p cnf 2 1\nw 1 0.25\n1 2 0\n", "solve cnf -").exits(0);
    shell.pipe("p cnf 2 1\n1 2 0\n%\n0\nthe end\n", "count cnf -").exits(0).says("3 models");
}

#[test]
fn a_preprocessors_factor_multiplies_the_count() {
    let shell = Shell::new();
    let count = |arguments: &str| shell.json(&format!("count cnf {arguments}"), 0)["count"].clone();
    for (factor, expected) in [
        ("0 0", "0"),
        ("1 0", "3"),
        ("2**70", "3541774862152233910272"),
        ("1180591620717411303424 0", "3541774862152233910272"),
        ("8", "24"),
        ("8 0", "24"),
        ("8/1 0", "24"),
        ("8.00", "24"),
        ("2**3", "24"),
    ] {
        shell.write("a.cnf", format!("p cnf 3 1\nc ind 1 2 0\n1 2 0\nc MUST MULTIPLY BY {factor}"));
        assert_eq!(count("a.cnf"), expected, "{factor}");
    }
    shell.run("dimacs cnf a.cnf --shuffle -o dump.cnf").exits(0);
    for arguments in ["a.cnf --whole", "a.cnf --engine mrv", "dump.cnf"] {
        assert_eq!(count(arguments), "24", "{arguments}");
    }
    shell.pipe("1 2 3 0", "decode dump.cnf").says("valid");
    for options in ["--journal j", "--shard 1/2", "--proof p --formula f"] {
        shell.run(&format!("count cnf a.cnf {options}")).exits(2).says("MUST MULTIPLY BY");
    }
}
