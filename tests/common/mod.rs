//! What the test suites share.
// Each suite uses its own part.
#![allow(dead_code)]

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use proptest::test_runner::{Config, RngSeed};
use puzzlesat::{Count, Engine, Options, Outcome, Plan, Puzzle, Status};
use serde_json::Value;

pub const EXAMPLE_SUDOKU: &str =
    "049000106001080000030004027205478301304106975607090000070000200003201000000830019";
pub const FIVE_PIECES: &str = "3x1:2 1x3:2 2x2";

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    options.threads = 1;
    change(&mut options);
    options
}

pub fn with_engine(engine: Engine) -> Options {
    options(|options| options.engine = engine)
}

pub fn plan(change: impl FnOnce(&mut Plan)) -> Plan {
    let mut plan = Plan::default();
    change(&mut plan);
    plan
}

pub fn solve_unique<P: Puzzle>(
    puzzle: &P,
    options: &Options,
) -> puzzlesat::Result<Outcome<P::Solution>> {
    plan(|plan| plan.unique = true).solve(puzzle, options)
}

/// The engines that can solve, count and list every puzzle.
pub fn general_engines() -> impl Iterator<Item = Engine> {
    Engine::ALL
        .iter()
        .copied()
        .filter(|engine| !matches!(engine, Engine::Bitmask | Engine::MinConflicts))
}

/// The count in its three meanings.
pub fn figures(count: &Count) -> [Option<u64>; 3] {
    assert_eq!(count.status, Status::Counted);
    [&count.count, &count.up_to_symmetry, &count.labelled]
        .map(|figure| figure.as_ref().map(|figure| figure.try_into().unwrap()))
}

pub fn listed<P: Puzzle>(puzzle: &P, options: &Options) -> Vec<P::Solution> {
    let mut solutions = Vec::new();
    let count = puzzlesat::list(puzzle, options, |solution| {
        solutions.push(solution);
        ControlFlow::Continue(())
    });
    assert_eq!(figures(&count.unwrap())[0], Some(solutions.len() as u64));
    solutions
}

/// A scratch folder in which the command runs.
pub struct Shell(tempfile::TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Shell {
    pub fn new() -> Shell {
        Shell(tempfile::tempdir().unwrap())
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command with these space-separated arguments.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_puzzlesat"));
        command.args(arguments.split_whitespace()).current_dir(self.folder());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe("", arguments)
    }

    pub fn pipe(&self, input: &str, arguments: &str) -> Ran {
        finish(self.command(arguments), input)
    }

    /// Another program, which must be installed.
    pub fn tool(&self, program: &str, arguments: &[&str]) -> Ran {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.folder());
        finish(command, "")
    }

    /// The one JSON object of a command that exits with `code`.
    #[track_caller]
    pub fn json(&self, arguments: &str, code: i32) -> Value {
        let [row] = self.run(&format!("{arguments} --json")).exits(code).rows().try_into().unwrap();
        row
    }
}

pub fn finish(mut command: Command, input: &str) -> Ran {
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = child.unwrap_or_else(|cause| panic!("cannot run {command:?}: {cause}"));
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    // The command may well exit without reading.
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran {
        code: output.status.code().unwrap_or(-1),
        out: text(&output.stdout),
        err: text(&output.stderr),
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Ran {
        assert!(
            self.out.contains(words) || self.err.contains(words),
            "no {words:?} in:\n{}{}",
            self.out,
            self.err
        );
        self
    }

    pub fn rows(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
