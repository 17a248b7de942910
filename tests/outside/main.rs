//! The `outside` suite: needs cadical, minisat, picosat, clasp, rate, GNU parallel and Python's pyganak.
//! Run it with `cargo test --test outside`.

#[path = "../common/mod.rs"]
mod common;
mod teaching;
mod tools;

use common::*;

const PACK: &str = "pack --bin 4x3 3x1:2 1x3:2 2x2";
const SOLVERS: [&str; 7] =
    ["varisat", "batsat", "native", "cadical", "minisat", "picosat", "clasp"];

fn instances() -> [String; 4] {
    [
        "queens 6".into(),
        "sudoku .2.4.4.221434321".into(),
        PACK.into(),
        format!("{PACK} --encoding order"),
    ]
}

#[test]
fn every_back_end_passes_one_battery() {
    let shell = Shell::new();
    shell.write("empty.cnf", "p cnf 0 0\n");
    shell.write("unused.cnf", "c p show 1 2 3 0\np cnf 3 1\n1 0\n");
    for solver in SOLVERS {
        for (instance, count) in instances()
            .iter()
            .map(String::as_str)
            .chain(["queens 3", "cnf empty.cnf", "cnf unused.cnf"])
            .zip(["4", "2", "20", "20", "0", "1", "4"])
        {
            assert_eq!(
                shell.json(&format!("count {instance} --solver {solver}"), 0)["count"],
                count,
                "{solver} on {instance}"
            );
            shell
                .run(&format!("solve {instance} --engine sat --whole --solver {solver}"))
                .exits(i32::from(count == "0"));
        }
        assert_eq!(
            shell.json(&format!("solve queens 2000 --solver {solver}"), 0)["method"],
            "sat-blocks"
        );
        let pigeons: String = (0..30)
            .map(|row| {
                if row < 15 {
                    "..............xxxxxxxxxxxxxxxx\n"
                } else {
                    "..............................\n"
                }
            })
            .collect();
        shell.pipe(&pigeons, &format!("solve rooks - --solver {solver} --time-limit 0.3")).exits(3);
    }
}

#[test]
fn outside_solvers_answer_our_dumps() {
    let shell = Shell::new();
    for (instance, amo) in instances()
        .iter()
        .flat_map(|instance| puzzlesat::encodings::Amo::ALL.iter().map(move |amo| (instance, amo)))
    {
        shell.run(&format!("dimacs {instance} --amo {amo} --names -o dump.cnf")).exits(0);
        shell.tool("minisat", &["dump.cnf", "result"]).exits(10);
        let answers = [
            shell.tool("cadical", &["--strict", "dump.cnf"]).exits(10).out,
            shell.tool("picosat", &["dump.cnf"]).exits(10).out,
        ];
        for answer in answers.into_iter().chain([shell.read("result")]) {
            shell.pipe(&answer, "decode dump.cnf").exits(0).says("checked and valid");
        }
    }
    shell.run(&format!("dimacs {PACK} --bound 4 -o dump.cnf")).exits(0);
    shell.tool("cadical", &["--strict", "dump.cnf"]).exits(20);
}

#[test]
fn a_projected_counter_gets_our_counts() {
    let shell = Shell::new();
    for (instance, count) in instances().iter().zip(["4", "2", "20", "20"]) {
        shell.run(&format!("dimacs {instance} --amo sequential -o dump.cnf")).exits(0);
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/outside/count_projected.py");
        assert_eq!(
            shell.tool("python3", &[script, "dump.cnf"]).exits(0).out.lines().last(),
            Some(count),
            "{instance}"
        );
    }
}

#[test]
fn an_independent_checker_verifies_each_kind_of_proof() {
    const HARD: &str =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    for (arguments, code) in [
        ("solve queens 3".to_owned(), 1),
        ("solve queens 2".to_owned(), 1),
        ("solve sudoku 11..............".to_owned(), 1),
        (format!("solve sudoku 82{}", &HARD[2..]), 1),
        (format!("solve sudoku {HARD} --unique"), 0),
        ("count queens 8".to_owned(), 0),
        ("count queens 8 --solver varisat".to_owned(), 0),
        ("list sudoku --size 4".to_owned(), 0),
        (format!("count {PACK}"), 0),
        (format!("solve {PACK}"), 0),
        (format!("solve {PACK} --encoding order"), 0),
        ("solve pack --bin 5 3x3:2 2x1 --goal height".to_owned(), 0),
        ("solve pack --bin 5x5 3x3:2 --goal bins".to_owned(), 0),
        ("solve pack --bin 5x4 tetrominoes --rotate --flip --goal tile".to_owned(), 1),
    ] {
        let shell = Shell::new();
        shell
            .run(&format!("{arguments} --proof p.drat --formula f.cnf"))
            .exits(code)
            .says("p.drat refutes f.cnf");
        shell
            .tool("rate", &["--skip-unit-deletions", "f.cnf", "p.drat"])
            .exits(0)
            .says("s VERIFIED");
        shell.tool("rate", &["f.cnf", "p.drat"]).exits(0).says("s VERIFIED");
    }
    let shell = Shell::new();
    shell
        .run("solve pack --bin 2x2 1x1:5 --proof p.drat --formula f.cnf")
        .exits(0)
        .says("arithmetic settles it: the pieces' area");
    assert!(!shell.path("p.drat").exists());
}

/// Langford's pairs of 1 to `n`, with the cells kept apart by pairwise clauses and the numbers by
/// ladders. So the solver finds both at-most-ones to keep whole and variables to eliminate.
fn langford(n: usize) -> String {
    let places = Vec::from_iter((1..=n).flat_map(|k| (0..2 * n - k - 1).map(move |at| (k, at))));
    let those = |test: &dyn Fn(usize, usize) -> bool| {
        let numbered = (1i64..).zip(&places);
        Vec::from_iter(numbered.filter(|&(_, &(k, at))| test(k, at)).map(|(lit, _)| lit))
    };
    let (mut clauses, mut rung) = (Vec::new(), places.len() as i64);
    for number in 1..=n {
        let lits = those(&|k, _| k == number);
        for pair in lits.windows(2) {
            rung += 1;
            clauses.extend([vec![-pair[0], rung], vec![-rung, -pair[1]]]);
            clauses.extend((pair[0] != lits[0]).then(|| vec![1 - rung, rung]));
        }
        clauses.push(lits);
    }
    for cell in 0..2 * n {
        let lits = those(&|k, at| cell == at || cell == at + k + 1);
        for (at, one) in lits.iter().enumerate() {
            clauses.extend(lits[..at].iter().map(|other| vec![-one, -other]));
        }
        clauses.push(lits);
    }
    let words = clauses
        .iter()
        .flat_map(|lits| lits.iter().map(|lit| format!("{lit} ")).chain(["0\n".into()]));
    format!("p cnf {rung} {}\n{}", clauses.len(), String::from_iter(words))
}

#[test]
fn a_proof_holds_through_simplification() {
    let shell = Shell::new();
    shell.write("pairs.cnf", langford(10));
    shell.run("solve cnf pairs.cnf --proof p.drat --formula f.cnf").exits(1);
    shell.tool("rate", &["f.cnf", "p.drat"]).exits(0).says("s VERIFIED");
    // The solver starts to simplify after a few thousand conflicts.
    let proof = std::fs::read_to_string(shell.path("p.drat")).unwrap();
    assert!(proof.lines().filter(|line| !line.starts_with('d')).count() > 10_000);
}

#[test]
fn the_parallel_recipe_resumes_a_killed_shard() {
    let shell = Shell::new();
    std::fs::create_dir(shell.path("journals")).unwrap();
    let mut child = shell
        .command("count queens 14 --shard 3/8 --journal journals/shard-3.jsonl --threads 1")
        .spawn()
        .unwrap();
    while std::fs::read_to_string(shell.path("journals/shard-3.jsonl"))
        .unwrap_or_default()
        .lines()
        .count()
        < 5
    {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let recipe = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/cluster/parallel.sh");
    let program = format!("PUZZLESAT={}", env!("CARGO_BIN_EXE_puzzlesat"));
    shell
        .tool("env", &[&program, "bash", recipe, "8", "journals", "queens", "14"])
        .exits(0)
        .says("\n365596 solutions");
    shell
        .tool("env", &[&program, "bash", recipe, "3", "sudoku", "sudoku", "--size", "4"])
        .exits(0)
        .says("\n288 solutions");
    shell
        .tool(
            "env",
            &[
                &program,
                "bash",
                recipe,
                "3",
                "pack",
                "pack",
                "--bin",
                "5x5",
                "a b=2x1:any",
                "--rotate",
            ],
        )
        .exits(0)
        .says("\n2180 solutions");
}
