//! `minizinc`.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde_json::json;

use super::{Call, Job, Reply, Subject};
use crate::jobs::arguments::{Kind, Parameter};
use crate::jobs::family::Entries;
use crate::output::OutputFile;
use crate::present::{Record, printable};
use crate::puzzle::{Error, Result};

const LIBRARY: &str = include_str!("minizinc.mzn");

/// The words that start the `puzzlesat` command, where this process's own program does not.
pub static COMMAND: OnceLock<Vec<String>> = OnceLock::new();

pub const JOB: Job = Job {
    name: "minizinc",
    summary: "Install this program as a solver for MiniZinc",
    examples: &["puzzlesat minizinc", "puzzlesat minizinc solvers"],
    subject: Subject::Files,
    parameters: &[Parameter::new(
        "folder",
        Kind::File,
        "Where `puzzlesat.msc` and the library go [default: your own folder of MiniZinc solvers]",
    )],
    writes: &[],
    run,
    ..Job::USUAL
};

fn run(call: &Call, _: Entries) -> Result<()> {
    let folder = match call.arguments.paths("folder").next() {
        Some(folder) => folder.to_owned(),
        None => own_folder().ok_or_else(|| Error::input("there is no home folder; name one"))?,
    };
    // The folder may hold the command itself, so the library cannot be called `puzzlesat`.
    let library = folder.join("puzzlesat-library");
    std::fs::create_dir_all(&library).map_err(|cause| Error::io(&library, cause))?;
    let write = |path: &Path, text: &str| OutputFile::create(path)?.fill(text.as_bytes());
    for (name, text) in LIBRARY.split("\n%%% ").skip(1).filter_map(|part| part.split_once('\n')) {
        write(&library.join(name), text)?;
    }
    let configuration = json!({
        "id": "org.puzzlesat.puzzlesat",
        "name": "puzzlesat",
        "description": "A SAT frontend for puzzles",
        "version": env!("CARGO_PKG_VERSION"),
        "executable": ([command()?, vec!["fzn".to_owned()]].concat()),
        "mznlib": "puzzlesat-library",
        "tags": ["sat", "int"],
        "stdFlags": ["-a", "-f", "-i", "-n", "-p", "-r", "-s", "-t"],
        "supportsFzn": true,
        "needsSolns2Out": true,
    });
    let file = folder.join("puzzlesat.msc");
    write(&file, &format!("{configuration:#}\n"))?;
    let (file, solver) = match Some(&folder) == own_folder().as_ref() {
        true => (file.to_string_lossy(), "puzzlesat".into()),
        false => (file.to_string_lossy(), file.to_string_lossy()),
    };
    let text = format!("wrote {file}; now run: minizinc --solver {solver} model.mzn");
    let record = call.record(|| Record::default().with("status", "solved").with("file", &file));
    call.front.send(Reply { record, text: printable(&text) + "\n", ..Reply::default() })
}

/// What `minizinc --config-dirs` calls `userSolverConfigDir`.
fn own_folder() -> Option<PathBuf> {
    Some(match cfg!(windows) {
        true => Path::new(&std::env::var_os("APPDATA")?).join("MiniZinc/solvers"),
        false => std::env::home_dir()?.join(".minizinc/solvers"),
    })
}

fn command() -> Result<Vec<String>> {
    if let Some(words) = COMMAND.get() {
        return Ok(words.clone());
    }
    let program = std::env::current_exe().map_err(|cause| Error::io("this program", cause))?;
    let program = program.into_os_string().into_string();
    Ok(vec![program.map_err(|_| Error::refused("MiniZinc needs this program's path in UTF-8"))?])
}
