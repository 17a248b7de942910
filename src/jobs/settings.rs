//! The settings that every job shares, and the [`Options`] that they stand for.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use puzzlesat_encodings::{Amo, IntEncoding, SumEncoding};
use puzzlesat_solver::backend::CommandLine;
use puzzlesat_solver::run::MAX_THREADS;

use super::arguments::{Arguments, Kind, Parameter, one_of};
use crate::puzzle::{Engine, Error, Fringe, Options, Result, Solver};
use crate::render::Paper;

/// Those that repeat take a list, of which only `compare` can use more than one.
pub(crate) const SETTINGS: &[Parameter] = &[
    Parameter::new("engine", one_of!(Engine), "What searches; `compare` takes a list [default: auto]").repeatable(),
    Parameter::new("solver", Kind::Word("SOLVER"), "auto, varisat, batsat, native, or a program such as 'cadical --sat'; `compare` takes a list [default: auto]").repeatable(),
    Parameter::new("amo", Kind::Choice(|| Amo::ALL.iter().chain([&Amo::LAZY]).map(|amo| amo.name()).collect()), "The at-most-one encoding; `compare` takes a list [default: auto]").repeatable(),
    Parameter::new("sum", one_of!(SumEncoding), "The at-most-k encoding; `compare` takes a list [default: auto]").repeatable(),
    Parameter::new("ints", one_of!(IntEncoding), "How a model's integers are encoded; `compare` takes a list [default: auto]").repeatable(),
    Parameter::new("whole", Kind::Switch, "One formula for the whole puzzle: no blocks, windows, cubes or extra constraints"),
    Parameter::new("random", Kind::Switch, "`solve` draws its solution uniformly, by the frontier engine"),
    Parameter::new("fringe", one_of!(Fringe), "Which node the fringe engine expands next [default: depth]"),
    Parameter::new("memory-limit", Kind::Word("MB"), "The memory at which the fringe and frontier engines stop [default: 1000]"),
    Parameter::new("time-limit", Kind::Word("SECONDS"), "Per instance; 0 is none [default: none; 60 to solve a packing; 10 per row of `compare`]"),
    Parameter::new("threads", Kind::Word("N"), "[default: every core; 1 for `compare`]"),
    Parameter::new("seed", Kind::Word("N"), "One seed and one thread give the same answer; `compare` takes a range such as 1..5 [default: 0; random for `generate` and ‹random›]").repeatable(),
    Parameter::new("paper", one_of!(Paper), "The page of a PDF [default: a4 for a document; a picture's own size]"),
];

/// The options that the arguments set; `base` has the rest.
pub(crate) fn options(arguments: &Arguments, base: Options) -> Result<Options> {
    if let Some(list) = SETTINGS.iter().find(|setting| arguments.all(setting.name).count() > 1) {
        return Err(Error::refused(format!(
            "only `compare` takes a list in ‹{}›; name one",
            list.name
        )));
    }
    let random = arguments.has("random");
    let megabytes = arguments.number("memory-limit")?;
    let options = Options {
        engine: arguments.parsed("engine")?.unwrap_or(base.engine),
        solver: arguments.parsed("solver")?.unwrap_or(base.solver),
        amo: arguments.parsed("amo")?.unwrap_or(base.amo),
        sum: arguments.parsed("sum")?.unwrap_or(base.sum),
        ints: arguments.parsed("ints")?.unwrap_or(base.ints),
        whole: arguments.has("whole"),
        time_limit: time_limit(arguments, base.time_limit)?,
        threads: arguments.read("threads", threads)?.unwrap_or(base.threads),
        seed: arguments
            .read("seed", seed)?
            .unwrap_or_else(|| if random { fresh_seed() } else { base.seed }),
        random,
        fringe: arguments.parsed("fringe")?.unwrap_or(base.fringe),
        memory_limit: megabytes.unwrap_or(1000).saturating_mul(1_000_000),
        ..base
    };
    puzzlesat_solver::backend::check(&options)?;
    Ok(options)
}

/// The outside solvers' programs, and the files that their arguments may name.
pub(crate) fn solver_files(arguments: &Arguments) -> Vec<PathBuf> {
    let programs = arguments.all("solver").filter_map(|solver| match solver.as_str().parse() {
        Ok(Solver::Program(text)) => CommandLine::parse(&text).ok(),
        _ => None,
    });
    programs.flat_map(CommandLine::files).collect()
}

/// Whether a setting makes any difference to an engine.
pub(crate) fn affects(setting: &str, engine: Engine) -> bool {
    match setting {
        "solver" => engine.is_sat(),
        "amo" | "sum" | "ints" => engine.is_sat() || engine.is_teaching(),
        "fringe" => engine == Engine::Fringe,
        _ => true,
    }
}

pub(crate) fn time_limit(
    arguments: &Arguments,
    default: Option<Duration>,
) -> Result<Option<Duration>> {
    Ok(arguments.read("time-limit", seconds)?.or(default).filter(|limit| !limit.is_zero()))
}

/// A seed that differs from run to run, and is short enough to type.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| *seconds >= 0.0);
    // A time too long to hold is no limit.
    seconds
        .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or_default())
        .ok_or("expected seconds, such as 10 or 0.5")
}

fn threads(text: &str) -> Result<usize, String> {
    let threads = text.parse().ok().filter(|&threads| threads <= MAX_THREADS);
    threads.ok_or_else(|| format!("expected a whole number up to {MAX_THREADS}"))
}

fn seed(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "expected a whole number; only `compare` takes a range")
}
