//! No output replaces another output, a journal or the input; and limits and signals leave nothing.

use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::common::*;

fn names(shell: &Shell) -> Vec<String> {
    let mut names: Vec<_> = shell
        .folder()
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn one_file_under_two_names_is_refused() {
    let shell = Shell::new();
    shell.write("cut.csv", "width,height\n1,1\n");
    std::fs::create_dir(shell.path("sub")).unwrap();
    for arguments in [
        "count queens 7 --journal j.csv -o j.csv",
        "count queens 7 --journal j --proof sub/../j --formula f",
        "solve queens 3 --proof a --formula ./a",
        "solve queens 4 -o a.png -o ./a.png",
        "solve pack cut.csv --bin 2x2 -o ./cut.csv",
        "merge cut.csv -o cut.csv",
        "decode f.cnf cut.csv -o cut.csv",
    ] {
        shell.run(arguments).exits(2).says("would be overwritten");
    }
    assert_eq!(
        (names(&shell), shell.read("cut.csv")),
        (vec!["cut.csv".into(), "sub".into()], "width,height\n1,1\n".into())
    );
}

#[cfg(unix)]
#[test]
fn links_and_redirections_are_followed() {
    let shell = Shell::new();
    shell.write("cut.csv", "width,height\n1,1\n");
    std::fs::hard_link(shell.path("cut.csv"), shell.path("hard.csv")).unwrap();
    std::os::unix::fs::symlink("target.cnf", shell.path("link.cnf")).unwrap();
    shell.run("solve pack cut.csv --bin 2x2 -o hard.csv").exits(2);
    shell.run("solve queens 3 --proof link.cnf --formula target.cnf").exits(2);
    let mut redirected = shell.command("solve pack - --bin 2x2 -o cut.csv");
    assert_eq!(
        redirected
            .stdin(File::open(shell.path("cut.csv")).unwrap())
            .output()
            .unwrap()
            .status
            .code(),
        Some(2)
    );

    shell.run("dimacs queens 2 -o link.cnf").exits(0);
    assert!(shell.path("link.cnf").is_symlink() && shell.read("target.cnf").contains("p cnf"));
    shell.write("log", "earlier\n");
    let log = OpenOptions::new().append(true).open(shell.path("log")).unwrap();
    assert!(
        shell.command("dimacs queens 2 -o /dev/stdout").stdout(log).status().unwrap().success()
    );
    assert_eq!(shell.read("log"), format!("earlier\n{}", shell.read("target.cnf")));
}

#[cfg(unix)]
#[test]
fn a_solver_is_not_overwritten() {
    let (shell, script) = (Shell::new(), "#!/bin/sh\necho s UNKNOWN\n");
    shell.write("s.sh", script);
    let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(shell.path("s.sh"), executable).unwrap();
    for solver in ["./s.sh", "s.sh", "sh s.sh", "./s.sh --quick"] {
        for job in ["dimacs queens 4 -o s.sh", "solve queens 3 --proof s.sh --formula f"] {
            let mut command = shell.command(job);
            command.args(["--solver", solver]);
            finish(command, "").exits(2).says("would be overwritten");
        }
    }
    assert_eq!(shell.read("s.sh"), script);
}

#[test]
fn an_ending_is_kept_or_refused() {
    let shell = Shell::new();
    shell.run("dimacs queens 6 -o q.cnf.xz -o q.cnf.bz2").exits(0);
    for (name, start) in [("q.cnf.xz", &b"\xfd7zXZ"[..]), ("q.cnf.bz2", b"BZh")] {
        assert!(std::fs::read(shell.path(name)).unwrap().starts_with(start));
        assert_eq!(shell.json(&format!("count cnf {name}"), 0)["count"], "4");
    }
    for name in ["q.opb", "q.wcnf.gz", "q.cnf.zst"] {
        shell.run(&format!("dimacs queens 6 -o {name}")).exits(2).says("only DIMACS CNF");
    }
}

#[test]
fn every_size_and_argument_is_used_or_refused() {
    let shell = Shell::new();
    shell.run("generate queens 8..10").exits(2).says("3 instances");
    let sizes = shell.run("generate cnf 20 22 --json").exits(0).rows();
    assert_eq!(
        sizes.iter().map(|row| row["instance"].as_u64().unwrap()).collect::<Vec<_>>(),
        [20, 22]
    );
    shell.run("generate cnf 10 --ratio 1..2:0.5 --puzzles 2 -o family/").exits(0);
    assert!(
        shell.read("family/cnf-1.cnf").starts_with("p cnf 10 10")
            && shell.read("family/cnf-6.cnf").starts_with("p cnf 10 20")
    );
    shell.run("generate queens 8 --size 9").exits(2).says("given twice");
    shell.run("solve sudoku --size 4 --size 6").exits(2).says("--size is given twice");
    shell.run("solve sudoku --size 4 --clues 6").exits(2).says("only for `generate`");
    let settled = shell.json(&format!("solve sudoku {EXAMPLE_SUDOKU} --amo product"), 0);
    assert!(settled["notes"][0].as_str().unwrap().starts_with("no solver ran, so --solver"));
}

#[test]
fn a_table_of_several_instances_is_checked_by_name() {
    let shell = Shell::new();
    shell.run("solve queens 4..6 -o solved.csv").exits(0);
    shell.run("list queens 4..5 -o listed.csv").exits(0);
    assert_eq!(
        shell.run("check queens 4..6 --solution solved.csv --json").exits(0).rows().len(),
        3
    );
    assert_eq!(
        shell.run("check queens 4..5 --solution listed.csv --json").exits(0).rows().len(),
        12
    );
    let rows = shell.run("check queens 3..6 --solution solved.csv --json").exits(2).rows();
    assert_eq!(
        rows.iter().map(|row| &row["status"]).collect::<Vec<_>>(),
        ["error", "valid", "valid", "valid"]
    );
}

fn spawn(mut command: std::process::Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn the_time_limit_covers_a_read_that_never_ends() {
    let shell = Shell::new();
    let mut child = spawn(shell.command("solve cnf - --time-limit 0.05 --json"));
    let _kept_open = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), output.stdout.starts_with(b"{\"status\":\"stopped\"")),
        (Some(3), true)
    );
}

#[test]
fn a_range_ends_when_its_reader_has_gone() {
    let shell = Shell::new();
    let mut child = spawn(shell.command("count queens 4..30 --quiet"));
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[cfg(unix)]
fn signal(child: &Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_temporary_file() {
    for arguments in [
        "generate cnf 10000000 --clauses 10000000 -o big.cnf",
        "trace queens 30 --max-steps 5000 -o t.gif",
        "decode - -o a.png",
    ] {
        let shell = Shell::new();
        let mut child = shell
            .command(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let _kept_open = child.stdin.take();
        while names(&shell).is_empty() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        signal(&child, rustix::process::Signal::TERM);
        assert_eq!(child.wait().unwrap().code(), Some(130), "{arguments}");
        assert!(names(&shell).iter().all(|name| name == "t.gif"), "{arguments}");
    }
}

#[cfg(unix)]
#[test]
fn nohup_keeps_a_count_running() {
    let mut command = std::process::Command::new("nohup");
    command.args([env!("CARGO_BIN_EXE_puzzlesat"), "count", "queens", "22", "--time-limit", "0.5"]);
    let mut child = spawn(command);
    // The hint comes once the work has begun.
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    signal(&child, rustix::process::Signal::HUP);
    assert_eq!(child.wait().unwrap().code(), Some(3));
}
