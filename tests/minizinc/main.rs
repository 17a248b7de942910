//! Through MiniZinc itself, against Gecode. It needs Debian's `minizinc`:
//! `cargo test --test minizinc`.

#[path = "../common/mod.rs"]
mod common;

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use common::*;

const OURS: &str = "solvers/puzzlesat.msc";
/// Gecode with MiniZinc's own decompositions, which define the global constraints.
const GECODE: &str = "gecode -Gstd";

/// Sixteen pigeons in fifteen holes, with as few clashes as can be. One clash is soon found, and
/// that none is too few takes ages to prove.
const PIGEONS: &str = "array[1..16, 1..15] of var bool: sits; array[1..15] of var bool: shared;
    constraint forall(p in 1..16)(exists(sits[p, ..]));
    constraint forall(h in 1..15, p, q in 1..16 where p < q)(sits[p, h] /\\ sits[q, h] -> shared[h]);
    solve minimize sum(shared);";

fn installed() -> Shell {
    let shell = Shell::new();
    shell.run("minizinc solvers").exits(0).says(OURS);
    shell
}

fn minizinc(shell: &Shell, solver: &str, flags: &str, model: &str) -> Ran {
    shell.write("model.mzn", model);
    let words = format!("--solver {solver} {flags} model.mzn");
    shell.tool("minizinc", &Vec::from_iter(words.split_whitespace()))
}

/// Each model of a file has the same solutions for both solvers. Returns the built-ins that we got.
fn agrees(models: &str) -> BTreeSet<String> {
    let (shell, mut used) = (installed(), BTreeSet::new());
    for model in models.split("\n\n") {
        let [ours, theirs] = [OURS, GECODE].map(|solver| {
            let flags = if solver == OURS { "-a --non-unique --fzn ours.fzn" } else { "-a" };
            let ran = minizinc(&shell, solver, flags, model);
            assert!(
                ran.out.ends_with("=====\n") && ran.code == 0,
                "{model}\n{}{}",
                ran.out,
                ran.err
            );
            let mut solutions = Vec::from_iter(ran.out.split("----------\n").map(str::to_owned));
            solutions.sort();
            solutions
        });
        assert!(ours == theirs, "{model}\n{} solutions, not {}", ours.len() - 1, theirs.len() - 1);
        assert_eq!(ours.len() == 1, model.contains("% No solution"), "{model}");
        let flat = shell.read("ours.fzn");
        let names =
            flat.lines().filter_map(|line| line.strip_prefix("constraint ")?.split('(').next());
        used.extend(names.map(str::to_owned));
    }
    used
}

fn assert_used(used: &BTreeSet<String>, names: &str) {
    let unused = Vec::from_iter(names.split_whitespace().filter(|name| !used.contains(*name)));
    assert!(unused.is_empty(), "no model reaches {unused:?}");
}

/// Gecode has no `int_pow`; `tests/cli/flatzinc.rs` has that.
#[test]
fn each_built_in_has_gecodes_solutions() {
    let used = agrees(include_str!("builtins.mzn"));
    assert_used(
        &used,
        "int_abs int_div int_mod int_times int_min int_max int_plus int_eq_reif int_ne_reif
         int_le_reif int_lt_reif int_ne int_le int_lt int_lin_eq int_lin_ne int_lin_le
         int_lin_eq_reif int_lin_ne_reif int_lin_le_reif set_in_reif bool2int bool_not bool_xor
         bool_and bool_or bool_eq_reif bool_le_reif bool_lt_reif bool_le bool_lt bool_clause
         bool_clause_reif bool_lin_eq bool_lin_le array_bool_and array_bool_or array_bool_xor
         array_int_element array_bool_element array_var_int_element array_var_bool_element
         array_int_minimum array_int_maximum puzzlesat_element2d",
    );
}

#[test]
fn each_global_constraint_has_gecodes_solutions() {
    let used = agrees(include_str!("globals.mzn"));
    assert_used(
        &used,
        "fzn_all_different_int fzn_lex_less_int fzn_lex_lesseq_int fzn_lex_less_bool
         fzn_lex_lesseq_bool fzn_disjunctive_strict fzn_cumulative puzzlesat_table puzzlesat_regular
         puzzlesat_inverse puzzlesat_circuit puzzlesat_diffn",
    );
}

#[test]
fn the_standard_options_work() {
    let shell = installed();
    let some = minizinc(&shell, OURS, "-n 3 -f -p 2 -r 7 -s", "var 1..9: x;").exits(0);
    let some = some.says("%%%mzn-stat: solveTime=").out;
    assert!(some.matches("----------").count() == 3 && !some.contains("====="), "{some}");
    let best = "var 1..50: x; var 1..50: y; constraint x * y = 48; solve minimize x + 3 * y;";
    let steps = minizinc(&shell, OURS, "-i", best).exits(0).out;
    assert!(steps.ends_with("x = 12;\ny = 4;\n----------\n==========\n"), "{steps}");
    let cut = minizinc(&shell, OURS, "--time-limit 3000", PIGEONS).exits(0).out;
    assert!(cut.ends_with("----------\n") && cut.matches("shared").count() == 1, "{cut}");
    for (model, cause) in [("var 0.0..1.0: x;", "floats"), ("var int: x;", "`x` has no bounds")] {
        minizinc(&shell, OURS, "", model).says("=====ERROR=====").says(cause);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_search_without_a_claim() {
    use rustix::process::{Pid, Signal, kill_process};
    let shell = installed();
    minizinc(&shell, OURS, "-c", PIGEONS).exits(0);
    let mut child = shell.command("fzn -i model.fzn").stdout(Stdio::piped()).spawn().unwrap();
    let (mut out, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    out.read_line(&mut text).unwrap();
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    out.read_to_string(&mut text).unwrap();
    assert!(child.wait().unwrap().success() && text.ends_with("----------\n"), "{text}");
}

#[test]
fn minizinc_finds_it_in_the_users_own_folder() {
    let shell = Shell::new();
    shell.write("model.mzn", "var 1..9: x; constraint x * x = 49;");
    let mut solve = std::process::Command::new("minizinc");
    solve.args(["--solver", "puzzlesat", "model.mzn"]).current_dir(shell.folder());
    for (mut command, words) in [(shell.command("minizinc"), "wrote"), (solve, "x = 7;")] {
        command.env("HOME", shell.folder());
        finish(command, "").exits(0).says(words);
    }
}
