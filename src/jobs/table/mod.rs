//! The table of jobs. The command's subcommands, the page's routes and Python's functions follow
//! from it, and each job's file holds all that they need.
//!
//! A front end collects [`Arguments`] for a job's parameters and makes a [`Call`]. The job sends
//! its [`Reply`]s to that [`Front`], in the forms that its [`View`] asks for.

mod audit;
mod batch;
mod call;
mod check;
mod compare;
mod convert;
mod count;
mod decode;
mod dimacs;
mod draw;
mod explain;
mod gather;
mod generate;
mod grade;
mod hint;
mod labels;
mod list;
mod merge;
pub(crate) mod minizinc;
mod proof;
mod reply;
mod solve;
mod trace;

use std::path::Path;

pub(crate) use call::{Call, Front, View};
pub use gather::Gathered;
pub(crate) use gather::Gatherer;
pub(crate) use reply::{Exit, Figure, Reply, is_closed_pipe};

use super::arguments::{Arguments, Parameter};
use super::family::Entries;
use crate::puzzle::{Error, Result};
use crate::render::Format;

/// In the order of the command's help.
pub(crate) const JOBS: &[&Job] = &[
    &solve::JOB,
    &count::JOB,
    &list::JOB,
    &check::JOB,
    &dimacs::JOB,
    &decode::JOB,
    &audit::JOB,
    &explain::JOB,
    &compare::JOB,
    &trace::JOB,
    &hint::JOB,
    &grade::JOB,
    &draw::JOB,
    &convert::JOB,
    &generate::JOB,
    &merge::JOB,
    &minizinc::JOB,
];

pub(crate) fn job(name: &str) -> Result<&'static Job> {
    let found = JOBS.iter().copied().find(|job| job.name == name);
    found.ok_or_else(|| Error::input("there is no such job"))
}

/// One row of the table.
pub(crate) struct Job {
    pub name: &'static str,
    pub summary: &'static str,
    /// Whole command lines, for its help.
    pub examples: &'static [&'static str],
    pub subject: Subject,
    /// What it takes besides the shared settings.
    pub parameters: &'static [Parameter],
    /// The kinds of file that its result can be saved as.
    pub writes: &'static [Ending],
    /// Whether a family's [`patience`](super::family::Description::patience) is its default time limit.
    pub has_patience: bool,
    /// The field that lists its partial replies, where they are gathered into one.
    pub parts: Option<&'static str>,
    /// Whether the page may ask for it. Its time and memory must obey the options' limits.
    pub is_on_page: bool,
    pub run: fn(&Call, Entries) -> Result<()>,
}

/// What a job works on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    Instances,
    /// A kind of puzzle, with the parameters of its generator.
    Family,
    /// Its parameters alone, which the command takes in order, without flags.
    Files,
}

impl Job {
    /// What a row leaves unsaid.
    const USUAL: Job = Job {
        name: "",
        summary: "",
        examples: &[],
        subject: Subject::Instances,
        parameters: &[],
        writes: &[Ending::Picture, Ending::Table],
        has_patience: false,
        parts: None,
        is_on_page: false,
        run: |_, _| Ok(()),
    };

    /// The arguments that are left for the puzzle and the settings.
    pub fn others(&self, arguments: &Arguments) -> Arguments {
        let own = self.parameters.iter().map(|own| own.name);
        own.fold(arguments.without(OUTPUT), |rest, name| rest.without(name))
    }
}

/// The argument that names the files of `-o`.
pub(crate) const OUTPUT: &str = "output";

/// What a file's name asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Picture,
    Animation,
    Table,
    /// A file that the job writes itself, such as a formula.
    Other,
}

impl Ending {
    pub fn of(path: &Path) -> Ending {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            _ if Format::of(path).is_some() => Ending::Picture,
            Some("gif") => Ending::Animation,
            Some("csv") => Ending::Table,
            _ => Ending::Other,
        }
    }
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
