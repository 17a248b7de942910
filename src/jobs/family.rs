//! A kind of puzzle, as the front ends see it: its parameters, and how its instances come about.

use std::fmt;
use std::time::Duration;

use puzzlesat_solver::run::Run;
use serde::Serialize;

use crate::input::shown;
use crate::jobs::arguments::{Arguments, Parameter, Source, range};
use crate::jobs::instance::Instance;
use crate::present::interactive::Panel;
use crate::present::{Layout, Record, printable};
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Engine, Error, Options, Result, Stats};

/// The most instances that differ in more than their seed, in one request to generate.
pub(crate) const MAX_MEMBERS: usize = 10_000;

/// One row of the list of puzzles.
pub(crate) trait Family: Sync {
    fn description(&self) -> &'static Description;

    /// For a genre of pencil puzzles: the heading under which lists have it, such as `Lines`.
    fn group(&self) -> Option<&'static str> {
        None
    }

    /// Its labels, modes and examples on the page.
    fn panel(&self) -> &'static Panel {
        &Panel::PLAIN
    }

    /// The instances that the arguments name, each read when it is asked for.
    fn read<'a>(&'a self, arguments: &'a Arguments) -> Result<Entries<'a>>;

    /// A puzzle that is half set, and that [`Family::read`] refuses. It can only be shown and edited.
    fn draft(&self, _text: &str) -> Option<Instance> {
        None
    }

    /// Reads back the text of [`Puzzle::instance`](crate::Puzzle::instance), from a dump.
    fn restore(&self, stored: &str) -> Result<Instance>;

    /// The arguments of each kind of instance to generate: one for each size, unless overridden.
    fn members(&self, arguments: &Arguments) -> Result<Vec<Arguments>> {
        each_size(arguments)
    }

    /// Whether the numbers of a `solution` are rows and columns, which Python counts from 0.
    fn has_positions(&self) -> bool {
        false
    }

    /// A random instance, for one of the [`Family::members`].
    fn generate(&self, arguments: &Arguments, form: Form, run: &Run) -> Result<Generated>;
}

/// What help, forms and keywords are made from.
pub(crate) struct Description {
    /// One lowercase word, the same as [`Puzzle::name`](crate::Puzzle::name).
    pub name: &'static str,
    /// A sentence on what the puzzle is.
    pub summary: &'static str,
    /// What names an instance. Its name is that of the page's field and of Python's first argument.
    pub instance: Parameter,
    pub parameters: &'static [Parameter],
    /// The parameters of `generate`.
    pub generator: &'static [Parameter],
    /// A small instance with a solution, as the words of a command. The shared tests run it.
    pub example: &'static str,
    /// The same for `generate`.
    pub generator_example: &'static str,
    /// The ending of a file that holds an instance.
    pub ending: &'static str,
    /// Whether one file can hold several instances.
    pub has_lists: bool,
    /// When `solve` settles for the best so far, unless it is told otherwise.
    pub patience: Option<Duration>,
}

impl Description {
    pub fn parameters_to(&self, generate: bool) -> &'static [Parameter] {
        if generate { self.generator } else { self.parameters }
    }

    /// The sources, of which there must be one at least.
    pub fn required<'a>(&self, arguments: &'a Arguments) -> Result<&'a [Source]> {
        match &arguments.sources[..] {
            [] => Err(Error::input(format!("{} needs {}", self.name, self.instance.help))),
            sources => Ok(sources),
        }
    }

    /// The size of a member to generate.
    pub fn size_to_generate(&self, arguments: &Arguments) -> Result<usize> {
        arguments.largest_size().or(arguments.number("size")?).ok_or_else(|| {
            Error::input(format!("generating {} needs a size, such as 12", self.name))
        })
    }
}

/// Random instance `number` of a family's member, and what it cost.
pub(crate) fn generate(
    family: &dyn Family,
    member: &Arguments,
    form: Form,
    number: u64,
    options: &Options,
) -> Result<(Generated, Stats)> {
    // Whatever engine was asked for, the generator picks its own.
    let options = Options { engine: Engine::Auto, ..options.clone() };
    let (made, stats) =
        Run::measure(&options, |run| family.generate(member, form, &run.reseeded(number)));
    Ok((made?, stats))
}

/// The arguments again for each size that their sources name.
pub(crate) fn each_size(arguments: &Arguments) -> Result<Vec<Arguments>> {
    if arguments.sources.is_empty() {
        return Ok(vec![arguments.clone()]);
    }
    if arguments.has("size") {
        return Err(Error::input("the size is given twice; drop ‹size›"));
    }
    let mut members = Vec::new();
    for word in arguments.sources.iter().map(Source::as_str) {
        for size in range(word).map_err(|why| Error::input(format!("`{}`: {why}", shown(word))))? {
            if members.len() == MAX_MEMBERS {
                return Err(Error::refused(format!(
                    "up to {MAX_MEMBERS} sizes are generated at once"
                )));
            }
            members.push(arguments.of_size(size));
        }
    }
    Ok(members)
}

/// Which instance: its size, or its file and line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum Label {
    Size(usize),
    Text(String),
}

impl Label {
    pub fn of(source: &Source) -> Label {
        Label::Text(source.as_str().to_owned())
    }

    pub fn record(&self) -> Record {
        Record::roomy().with("instance", self)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Label::Size(size) => write!(f, "{size}"),
            Label::Text(text) => f.write_str(&printable(text)),
        }
    }
}

/// One instance, or why it could not be read.
pub(crate) struct Entry {
    pub label: Label,
    pub instance: Result<Instance>,
}

pub(crate) type Entries<'a> = Box<dyn Iterator<Item = Entry> + Send + 'a>;

impl Entry {
    pub fn new(label: Label, puzzle: Result<impl crate::present::Present>) -> Entry {
        Entry { label, instance: puzzle.map(Instance::new) }
    }

    /// See [`Instance::settled`].
    pub fn settled(self, limits: &Options) -> Entry {
        Entry { instance: self.instance.and_then(|instance| instance.settled(limits)), ..self }
    }

    pub fn alone<'a>(self) -> Entries<'a> {
        Box::new(std::iter::once(self))
    }
}

/// How a generated instance is to be written.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Form {
    pub layout: Option<Layout>,
    /// Whether others follow it in the same file.
    pub is_listed: bool,
}

/// A random instance, in every form that it may be asked for.
pub(crate) struct Generated {
    /// As [`Family::read`] takes it back.
    pub text: String,
    pub csv: Option<String>,
    /// The instance's fields in JSON.
    pub record: Record,
    pub drawing: Option<Drawing>,
    pub method: &'static str,
}

impl Generated {
    /// An instance that was drawn at random and is known by its text.
    pub fn random(size: usize, text: String) -> Generated {
        let record = Label::Size(size).record().with("text", &text);
        Generated { text, csv: None, record, drawing: None, method: "random" }
    }
}
