//! Real solvers' habits, and the recipes for clusters.

use std::os::unix::fs::PermissionsExt;

use crate::common::*;

fn with_solver(shell: &Shell, arguments: &str, solver: &str) -> Ran {
    let mut command = shell.command(arguments);
    command.args(["--solver", solver]);
    finish(command, "")
}

#[test]
fn clasp_counts_to_the_last_solution() {
    with_solver(&Shell::new(), "count queens 5", "clasp").exits(0).says("10 solutions");
}

#[test]
fn a_solver_that_gives_up_stops_the_job() {
    for solver in ["cadical -c 1", "picosat -l 1", "clasp --solve-limit=1"] {
        let shell = Shell::new();
        shell.run("generate cnf 150 --clauses 700 --seed 1 -o hard.cnf").exits(0);
        with_solver(&shell, "solve cnf hard.cnf", solver).exits(3);
    }
}

#[test]
fn rate_takes_the_proof_of_a_formula_with_an_empty_clause() {
    let shell = Shell::new();
    shell.pipe("p cnf 2 3\n1 0\n1 2 0\n0\n", "solve cnf - --proof p --formula f").exits(1);
    shell.tool("rate", &["f", "p"]).exits(0).says("s VERIFIED");
}

/// Runs a script of `examples/cluster`, with the scratch folder first in the path.
fn recipe(shell: &Shell, script: &str, arguments: &str) -> Ran {
    let path = format!("PATH={}:{}", shell.folder().display(), std::env::var("PATH").unwrap());
    let program = format!("PUZZLESAT={}", env!("CARGO_BIN_EXE_puzzlesat"));
    let script = format!("{}/examples/cluster/{script}", env!("CARGO_MANIFEST_DIR"));
    let words = [&path, &program, "bash", &script].into_iter().chain(arguments.split(' '));
    shell.tool("env", &words.collect::<Vec<_>>())
}

#[test]
fn the_parallel_recipe_takes_the_users_threads() {
    recipe(&Shell::new(), "parallel.sh", "2 journals queens 8 --threads 1 -q")
        .exits(0)
        .says("\n92 solutions");
}

/// Runs the tasks of a job one after another, and notes the options that it was given.
const SBATCH: &str = r#"#!/usr/bin/env bash
tasks=1
while [[ $1 == --* ]]; do
    echo "$1" >> options
    [[ $1 == --array=1-* ]] && tasks=${1#*=1-}
    shift
done
cat "$1" > job && shift
for task in $(seq "$tasks"); do SLURM_ARRAY_TASK_ID=$task bash job "$@" >&2; done
echo 1
"#;

#[test]
fn the_slurm_recipe_asks_for_the_cpus_that_it_uses() {
    let shell = Shell::new();
    shell.write("sbatch", SBATCH);
    std::fs::set_permissions(shell.path("sbatch"), PermissionsExt::from_mode(0o755)).unwrap();
    recipe(&shell, "slurm.sh", "3 journals queens 8 --threads 2").exits(0).says("\n92 solutions");
    assert!(shell.read("options").contains("--cpus-per-task=2"));
}

#[test]
fn the_recipes_write_the_total_and_tell_of_a_time_limit() {
    for script in ["parallel.sh", "slurm.sh"] {
        let shell = Shell::new();
        // The stand-in for sbatch reports how its last job ended.
        shell.write("sbatch", SBATCH.replace("echo 1\n", "echo $? > code; echo 1\n"));
        std::fs::set_permissions(shell.path("sbatch"), PermissionsExt::from_mode(0o755)).unwrap();
        recipe(&shell, script, "3 small queens 8 -o out.csv").exits(0);
        assert!(shell.read("out.csv").contains(",counted,92,12,"), "{script}");
        let stopped = recipe(&shell, script, "2 large queens 20 --time-limit 0.2").says("no total");
        match script {
            "parallel.sh" => drop(stopped.exits(3)),
            _ => assert_eq!(shell.read("code"), "3\n"),
        }
    }
}
