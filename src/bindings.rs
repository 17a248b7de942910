//! The puzzles and jobs by name, for the Python package. Nothing here is part of the library's promise.

use std::collections::HashSet;
use std::path::PathBuf;

use serde_json::{Value, json};

pub use crate::jobs::arguments::{Arguments, Source};
pub use crate::jobs::table::Gathered as Reply;
pub use crate::jobs::table::minizinc::COMMAND;
pub use crate::puzzle::setting::respelled;
pub use crate::puzzles::custom::{Core, Custom, draw_values};

use crate::input::shown;
use crate::jobs::arguments::{Kind, Parameter};
use crate::jobs::family::{Entry, Family, Label};
use crate::jobs::instance::Instance;
use crate::jobs::settings::SETTINGS;
use crate::jobs::table::{self, Ending, Gatherer, JOBS, OUTPUT, Subject};
use crate::puzzle::{Error, Options, Result};
use crate::puzzles::{FAMILIES, check_arguments, family};

/// Every puzzle and job with its parameters, and the shared settings, as JSON.
pub fn descriptions() -> String {
    let parameter = |parameter: &Parameter| {
        let form = match parameter.kind {
            Kind::Switch => "switch",
            Kind::Word(form) => form,
            Kind::Choice(_) => "name",
            Kind::File | Kind::TextOrFile => "file",
            Kind::Written => "path",
        };
        json!({"name": parameter.name, "help": parameter.help, "form": form, "repeats": parameter.repeats, "implied": parameter.implied})
    };
    let all = |parameters: &[Parameter]| parameters.iter().map(parameter).collect::<Value>();
    let puzzles = FAMILIES.iter().map(|family| {
        let description = family.description();
        json!({
            "name": description.name,
            "summary": description.summary,
            "instance": parameter(&description.instance),
            "parameters": all(description.parameters),
            "generator": all(description.generator),
            "has_positions": family.has_positions(),
        })
    });
    let jobs = JOBS.iter().map(|job| {
        let on_files = job.subject == Subject::Files;
        json!({"name": job.name, "summary": job.summary, "parameters": all(job.parameters), "on_files": on_files})
    });
    let (puzzles, jobs): (Value, Value) = (puzzles.collect(), jobs.collect());
    json!({"puzzles": puzzles, "jobs": jobs, "settings": all(SETTINGS)}).to_string()
}

/// Runs a job on some instances, or on the kind of `puzzle` that it generates. `base` brings the
/// interrupt and the progress. A `listener` hears each part of the result, and says whether to go on.
pub fn run(
    job: &str,
    handles: &[Handle],
    puzzle: Option<&str>,
    mut arguments: Arguments,
    base: Options,
    listener: Option<&(dyn Fn(Reply) -> bool + Sync)>,
) -> Result<Reply> {
    let (job, generated) = (table::job(job)?, puzzle.map(family).transpose()?);
    let others = job.others(&arguments);
    let is_unknown = |name: &&str| SETTINGS.iter().all(|setting| setting.name != *name);
    let stray = (arguments.has(OUTPUT) && job.writes != [Ending::Other]).then_some(OUTPUT);
    if let Some(name) = stray.or(others.names().find(is_unknown).filter(|_| generated.is_none())) {
        return Err(Error::input(format!("‹{}› is not an option of {}", shown(name), job.name)));
    }
    generated.map_or(Ok(()), |family| check_arguments(family, &others, true))?;
    if job.subject == Subject::Instances && handles.is_empty() {
        return Err(Error::input(format!("there is no puzzle to {}", job.name)));
    }
    // No file that the job writes may replace these.
    for path in handles.iter().flat_map(|handle| &handle.paths) {
        arguments.add("input", Source::path(path));
    }
    // Puzzles made from arrays or texts have no names of their own.
    let names: HashSet<String> = handles.iter().map(|handle| handle.label.to_string()).collect();
    let entry = |(at, handle): (usize, &Handle)| Entry {
        label: if names.len() == handles.len() {
            handle.label.clone()
        } else {
            Label::Text(format!("#{at}"))
        },
        instance: Ok(handle.instance.clone()),
    };
    let notes = handles.first().map_or(Vec::new(), |first| first.notes.clone());
    let family = generated.or_else(|| handles.first()?.family);
    let entries = handles.iter().enumerate().map(entry).collect();
    Gatherer { listener, notes, ..Gatherer::default() }.run(job, &arguments, family, entries, base)
}

/// An instance of any puzzle.
#[derive(Clone)]
pub struct Handle {
    label: Label,
    instance: Instance,
    /// What was left out of its files.
    notes: Vec<String>,
    paths: Vec<PathBuf>,
    /// `None` for a user's own model.
    family: Option<&'static dyn Family>,
}

impl Handle {
    /// Up to `most` of the instances that the arguments name.
    pub fn read(puzzle: &str, arguments: &Arguments, most: usize) -> Result<Vec<Handle>> {
        let family = family(puzzle)?;
        check_arguments(family, arguments, false)?;
        let handle = |Entry { label, instance }| {
            Ok(Handle {
                label,
                instance: instance?,
                notes: arguments.notes().collect(),
                paths: arguments.paths_except(&[]),
                family: Some(family),
            })
        };
        family.read(arguments)?.take(most).map(handle).collect()
    }

    /// A user's own puzzle, as it stands now.
    pub fn custom(custom: Custom) -> Handle {
        Handle {
            label: Label::Text("model".to_owned()),
            instance: Instance::new(custom),
            notes: Vec::new(),
            paths: Vec::new(),
            family: None,
        }
    }

    /// The instance as a dump stores it.
    pub fn stored(&self) -> String {
        self.instance.stored()
    }

    /// The reverse, for a kind of puzzle.
    pub fn restore(puzzle: &str, stored: &str, label: String) -> Result<Handle> {
        let (family, label) =
            (family(puzzle)?, label.parse().map_or(Label::Text(label), Label::Size));
        let (notes, paths) = Default::default();
        Ok(Handle { label, instance: family.restore(stored)?, notes, paths, family: Some(family) })
    }

    /// Its size, or its file and line.
    pub fn label(&self) -> String {
        self.label.to_string()
    }

    /// The board with no solution on it.
    pub fn picture(&self, options: &Options) -> Result<Reply> {
        Ok(self.instance.settled(options)?.drawing().into())
    }

    /// The kind of puzzle.
    pub fn name(&self) -> &'static str {
        self.instance.name()
    }

    /// A few words, such as `8 queens`.
    pub fn title(&self) -> String {
        self.instance.about().title()
    }

    /// How the input was read.
    pub fn notes(&self) -> Vec<String> {
        [&self.notes, self.instance.about().notes()].concat()
    }

    /// Whether solving it mostly takes less time than starting a thread.
    pub fn is_small(&self) -> bool {
        let settles = self.family.is_some_and(|family| family.description().patience.is_some());
        self.instance.about().is_small() && !settles
    }
}
