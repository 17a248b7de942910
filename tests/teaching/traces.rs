//! Traces are replayed against the formula that `dimacs` writes.

use std::collections::BTreeSet;

use puzzlesat::{Chessboard, Engine};
use serde_json::Value;

use crate::common::*;

type Clause = BTreeSet<i64>;

const CHAIN: &str =
    "c var 1 rain\nc var 3 wet\np cnf 4 6\n1 2 0\n-1 3 0\n-3 4 0\n-3 -4 0\n-2 3 4 0\n-4 -1 0\n";

pub fn clauses(dimacs: &str) -> Vec<Vec<i64>> {
    let lines = dimacs.lines().filter(|line| !line.starts_with(['c', 'p']));
    let literals = |line: &str| {
        line.split(' ').map(|word| word.parse().unwrap()).filter(|&lit| lit != 0).collect()
    };
    lines.map(literals).collect()
}

/// Whether unit propagation from these literals finds a false clause.
fn clashes(formula: &BTreeSet<Clause>, mut known: BTreeSet<i64>) -> bool {
    loop {
        let before = known.len();
        for clause in formula {
            let open: Vec<i64> =
                clause.iter().copied().filter(|lit| !known.contains(&-lit)).collect();
            match open[..] {
                [] => return true,
                [last] => drop(known.insert(last)),
                _ => {}
            }
        }
        if known.len() == before {
            return false;
        }
    }
}

/// Checks every step, and returns the kinds that occurred.
fn replay(shell: &Shell, instance: &str, engine: &str) -> BTreeSet<String> {
    let dump = shell.run(&format!("dimacs {instance}")).exits(0).out;
    let mut formula: BTreeSet<Clause> = clauses(&dump).into_iter().map(Clause::from_iter).collect();
    let rows = shell
        .run(&format!("trace {instance} --engine {engine} --json --max-steps 0"))
        .exits(0)
        .rows();
    let (mut levels, mut kinds) = (vec![Vec::new()], BTreeSet::new());
    for step in rows.iter().filter(|row| row["step"].is_u64()) {
        let known: BTreeSet<i64> = levels.iter().flatten().copied().collect();
        let literal = step["literal"].as_i64().unwrap_or(0);
        let clause: Clause =
            step["clause"].as_array().into_iter().flatten().filter_map(Value::as_i64).collect();
        let open: Vec<i64> = clause.iter().copied().filter(|lit| !known.contains(&-lit)).collect();
        assert!(!known.contains(&literal) && !known.contains(&-literal), "{step}");
        let kind = step["kind"].as_str().unwrap();
        match kind {
            "decide" => {
                assert!(!clashes(&formula, known), "propagation was not finished before {step}");
                levels.push(vec![literal]);
            }
            "propagate" => {
                assert!(formula.contains(&clause) && open == [literal], "{step}");
                levels.last_mut().unwrap().push(literal);
            }
            "conflict" => assert!(formula.contains(&clause) && open.is_empty(), "{step}"),
            "learn" => {
                assert!(clashes(&formula, clause.iter().map(|lit| -lit).collect()), "{step}");
                let latest = levels.last().unwrap().iter().filter(|&lit| clause.contains(&-lit));
                assert_eq!(latest.count(), usize::from(!clause.is_empty()), "{step}");
                formula.insert(clause);
            }
            "backjump" => levels.truncate(step["level"].as_u64().unwrap() as usize + 1),
            _ => assert!(
                kind == "solution" && formula.iter().all(|clause| !clause.is_disjoint(&known))
            ),
        }
        kinds.insert(kind.to_owned());
    }
    kinds
}

#[test]
fn every_step_of_a_sat_solver_follows_from_the_dumped_formula() {
    let shell = Shell::new();
    shell.write("chain.cnf", CHAIN);
    shell.write("random.cnf", shell.run("generate cnf 20 --clauses 110 --seed 3").exits(0).out);
    for instance in [
        "queens 3",
        "queens 5 --pieces 4 --sum sorter --amo ladder",
        "queens 6 --amo sequential --shuffle --seed 4",
        "queens 6 --break-symmetry --block 1,2",
        "queens 6 --place 1,2 --reduced",
        "sudoku 1....2....3..... --textbook",
        "cnf chain.cnf",
        "cnf random.cnf",
        "pack --bin 4x3 3x1:2 1x3:2 2x2",
    ] {
        assert!(!replay(&shell, instance, "dpll").contains("learn"));
        assert!(!replay(&shell, instance, "cdcl").is_empty());
    }
    let kinds = Vec::from_iter(replay(&shell, "queens 6", "cdcl"));
    assert_eq!(kinds, ["backjump", "conflict", "decide", "learn", "propagate", "solution"]);
}

#[test]
fn the_new_engines_count_queens() {
    for engine in [Engine::Dpll, Engine::Cdcl, Engine::ArcConsistency] {
        for (size, count) in [(1, 1), (3, 0), (6, 4), (9, 352)] {
            let counted =
                puzzlesat::count(&Chessboard::queens(size).unwrap(), &with_engine(engine));
            assert_eq!(figures(&counted.unwrap())[0], Some(count), "{engine} on {size}");
        }
    }
}

#[test]
fn arc_consistency_refutes_three_queens_without_a_guess() {
    let answer = Shell::new().json("solve queens 3 --engine arc-consistency", 1);
    assert_eq!(answer["stats"]["assignments"], 0);
}

#[test]
fn text_folds_propagations_and_speaks_of_the_board() {
    let shell = Shell::new();
    shell.run("trace queens 4 --engine dpll").exits(0).says("Rule out r1c2, r1c3");
    shell.run("trace queens 4 --engine dpll --unfold").exits(0).says(
        "Propagate no queen in row 2, column 1, since column 1 holds exactly one piece, given a queen in row 1, column 1.",
    );
    shell.run("trace queens 4 --engine cdcl --graph -o graph.svg").exits(0);
    assert!(shell.read("graph.svg").contains("conflict"));
    shell.run("trace queens 4 --graph").exits(2).says("--engine dpll");
    shell.run("trace queens 4 --engine cdcl --amo lazy").exits(2).says("--amo pairwise");
}

#[test]
fn a_search_on_a_formula_shows_every_propagation() {
    let shell = Shell::new();
    shell.write("chain.cnf", CHAIN);
    let traced = shell.run("trace cnf chain.cnf --engine mrv").exits(0);
    traced
        .says("Propagate literal 3 [wet], since clause 2 (-1 [not rain] 3 [wet]) must hold.")
        .says("Reject literal 1 [rain]: what follows from it breaks the rule that clause 3");
    shell.write("clash.cnf", "c var 1 rain\np cnf 1 2\n1 0\n-1 0\n");
    shell.run("explain cnf clash.cnf").says("clause 2 (-1 [not rain]) must hold");
}

#[test]
fn a_packing_is_traced_with_every_piece_under_its_own_name() {
    let shell = Shell::new();
    for engine in ["backtracking", "mrv", "exact-cover", "dpll"] {
        let command =
            format!("trace pack --bin 4x4 A=3x1 B=3x1 C=1x3 D=1x3 E=2x2 --engine {engine}");
        let rows = shell.run(&format!("{command} --json --draw --max-steps 0")).exits(0).rows();
        let last = rows.iter().find(|row| row["kind"] == "solution").unwrap();
        let marks = last["drawing"]["marks"].as_array().unwrap();
        let names = BTreeSet::from_iter(marks.iter().filter_map(|mark| mark["label"].as_str()));
        assert_eq!(Vec::from_iter(names), ["A", "B", "C", "D", "E"], "{engine}");
    }
    let traced = shell.run("trace pack --bin 3x2 2x2:2 1x1 --engine backtracking").exits(0);
    assert!(
        traced.out.contains("copy 2 of 2x2") && !traced.out.contains("not copy"),
        "{}",
        traced.out
    );
}

#[test]
fn searches_say_why_they_move() {
    let shell = Shell::new();
    let rows = shell.run("trace queens 4 --engine fringe --json").exits(0).rows();
    let first = rows.iter().find(|row| row["fringe"].is_array()).unwrap();
    assert_eq!(first["fringe"], serde_json::json!(["[r1c2]", "[r1c3]", "[r1c4]"]));
    assert_eq!(first["closed"], serde_json::json!(["[r1c1]", "[]"]));
    shell
        .run("trace queens 8 --engine min-conflicts --seed 1")
        .exits(0)
        .says("it breaks the rule that");
    let rows =
        shell.run("trace sudoku 1....2....3..... --engine mrv --json --draw").exits(0).rows();
    assert!(rows[1]["text"].as_str().unwrap().contains("fewest values left"), "{}", rows[1]);
    assert!(
        rows[1]["drawing"]["marks"]
            .as_array()
            .unwrap()
            .iter()
            .any(|mark| mark["kind"] == "candidate")
    );
}
