//! One module per command, and what they share.

pub mod audit;
pub mod check;
pub mod compare;
pub mod count;
pub mod decode;
pub mod dimacs;
pub mod draw;
pub mod explain;
pub mod generate;
pub mod grade;
pub mod hint;
pub mod list;
pub mod merge;
mod proof;
pub mod solve;
pub mod trace;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::bail;

use super::args::{Job, OutputArgs};
use super::console::Console;
use super::flags::PuzzleArgs;
use super::output::{Ending, Output};
use super::report::{Exit, Report, is_closed_pipe};
use super::{batch, with_console};
use crate::core::run::thread_count;
use crate::core::{Error, Options, clashes};
use crate::jobs::arguments::{Arguments, Source};
use crate::jobs::instance::Instance;
use crate::jobs::settings;
use crate::present::submissions::RowLabels;
use crate::present::{Layout, Table, joined};
use crate::puzzles::check_arguments;
use crate::puzzles::family::{Entries, Entry, Family, Label};
use crate::render::MAX_GALLERY;

/// A command that works on instances of any puzzle.
pub trait Command {
    fn run(&self, entries: Entries, context: &Context) -> anyhow::Result<Exit>;

    /// The words that may name files which it reads, besides the instance's.
    fn read(&self) -> Vec<&PathBuf> {
        Vec::new()
    }

    /// The files that it writes, besides those of `-o`.
    fn written(&self) -> Vec<&PathBuf> {
        Vec::new()
    }
}

/// What a command has to work with.
pub struct Context<'c> {
    pub family: &'static dyn Family,
    pub arguments: &'c Arguments,
    pub output: &'c OutputArgs,
    pub console: &'c Console,
    /// Whether there is more than one instance.
    pub has_many: bool,
    /// When a lone instance's time is up. Reading it counts too.
    deadline: Option<Instant>,
}

/// One instance on its way through a command.
pub struct Task<'t> {
    pub label: &'t Label,
    pub instance: &'t Instance,
    pub options: &'t Options,
    pub context: &'t Context<'t>,
    /// Whether an `-o` file takes drawings, or rows.
    pub wants_drawings: bool,
    pub wants_rows: bool,
    /// What those rows call the instance, where there are several.
    row_label: Option<String>,
}

pub fn run<C: Command + clap::Args>(job: &Job<C>) -> u8 {
    with_console(&job.output, &|console| read_and_run(&job.own, &job.puzzle, &job.output, console))
}

fn read_and_run(
    command: &dyn Command,
    puzzle: &PuzzleArgs<false>,
    output: &OutputArgs,
    console: &Console,
) -> anyhow::Result<Exit> {
    let PuzzleArgs { family, arguments, paths } = puzzle;
    check_arguments(*family, arguments, false)?;
    clashes::refuse(
        paths.iter().chain(command.read()),
        output.files.iter().chain(command.written()),
    )?;
    let deadline =
        settings::time_limit(arguments, None)?.and_then(|limit| Instant::now().checked_add(limit));
    console.watchdog.expect_by(deadline);
    let mut entries = family.read(arguments)?;
    let first: Vec<Entry> = entries.by_ref().take(2).collect();
    let has_many = first.len() > 1;
    // Each of many instances has a limit of its own, and one that overruns must not end the rest.
    let deadline = deadline.filter(|_| !has_many);
    console.watchdog.expect_by(deadline);
    // After a signal the first instance still runs, so that it says `stopped`.
    let mut is_first = true;
    let goes_on = move |_: &Entry| std::mem::take(&mut is_first) || !console.interrupt.is_raised();
    let limits =
        Options { time_limit: settings::time_limit(arguments, None)?, ..console.options() };
    let settled = move |Entry { label, instance }| Entry {
        label,
        instance: instance.and_then(|instance| instance.settled(&limits)),
    };
    let mut running = first.into_iter().chain(entries).take_while(goes_on).map(settled);
    // The first is settled now, so that the command has only what is left of the time limit.
    let running = running.next().into_iter().chain(running);
    // The user should not wait for the answer to learn how the input was read.
    let noted = running.inspect(|Entry { label, instance }| {
        arguments.notes().for_each(|note| console.note_on_input(note));
        for note in instance.iter().flat_map(|instance| instance.about().notes()) {
            let parts = ["note", &label.to_string(), note].map(str::to_owned);
            console.note(&joined(parts.iter().filter(|part| !part.is_empty()), ": "));
        }
    });
    command.run(
        Box::new(noted),
        &Context { family: *family, arguments, output, console, has_many, deadline },
    )
}

impl Context<'_> {
    /// The options, with what is left of the time limit.
    fn options(&self) -> anyhow::Result<Options> {
        self.options_within(None)
    }

    /// The same, with a time limit for when the user names none.
    fn options_within(&self, default: Option<Duration>) -> anyhow::Result<Options> {
        let options = settings::options(
            self.arguments,
            Options { time_limit: default, ..self.console.options() },
        )?;
        for idle in self.arguments.names().filter(|name| !settings::affects(name, options.engine)) {
            self.console.note_on_input(format!("--{idle} has no effect on {}", options.engine));
        }
        Ok(self.in_time(&options))
    }

    fn in_time(&self, options: &Options) -> Options {
        let left = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        Options { time_limit: left.or(options.time_limit), ..options.clone() }
    }

    fn open_output(&self, allowed: &[Ending]) -> anyhow::Result<Output> {
        Output::open(&self.output.files, allowed)
    }

    /// The only instance, for what cannot take several.
    fn only(&self, mut entries: Entries, what: &str) -> anyhow::Result<(Label, Instance)> {
        self.refuse_many(what)?;
        let entry = entries.next().ok_or(Error::Stopped)?;
        Ok((entry.label, entry.instance?))
    }

    fn refuse_many(&self, what: &str) -> anyhow::Result<()> {
        if self.has_many {
            bail!("{what} takes one instance, but there are several; give them one at a time");
        }
        Ok(())
    }

    /// The line that sets an instance's text apart from the one before.
    fn heading(&self, label: &Label) -> String {
        let is_wanted =
            self.has_many && !self.console.json && self.console.style.layout == Layout::Board;
        if is_wanted { format!("# {label}\n") } else { String::new() }
    }

    /// Reports on each instance in input order. A bad one gets its error, and the rest still run.
    fn each(
        &self,
        entries: Entries,
        options: &Options,
        mut output: Output,
        report: &(dyn Fn(&Task) -> anyhow::Result<Report> + Sync),
    ) -> anyhow::Result<Exit> {
        let mut entries = entries.peekable();
        let is_small =
            |first: &Entry| first.instance.as_ref().map_or(true, |read| read.about().is_small());
        let (threads, options) = match self.has_many && entries.peek().is_some_and(is_small) {
            true => (
                thread_count(options.threads),
                Options { threads: 1, progress: None, ..options.clone() },
            ),
            false => (1, options.clone()),
        };
        let (has_room, wants_rows) = (output.has_room(), output.wants(Ending::Table));
        let mut labels = RowLabels::default();
        let entries = entries
            .map(|entry| ((wants_rows && self.has_many).then(|| labels.next(&entry.label)), entry));
        let work = |(position, (row_label, Entry { label, instance })): (usize, (_, Entry))| {
            let wants_drawings = has_room && position <= MAX_GALLERY;
            let made = instance.map_err(Into::into).and_then(|instance| {
                report(&Task {
                    label: &label,
                    instance: &instance,
                    options: &options,
                    context: self,
                    wants_drawings,
                    wants_rows,
                    row_label,
                })
            });
            self.console.answered();
            match made {
                Err(error) if !is_closed_pipe(&error) => {
                    Ok(Report::of_error(Some(&label), &error, self.console))
                }
                made => made,
            }
        };
        let (mut exit, mut methods) = (Exit::Answered, BTreeMap::<&str, u64>::new());
        batch::in_order(entries.enumerate(), threads, work, |report| {
            let mut report = report?;
            exit = exit.max(report.exit);
            report.method.into_iter().for_each(|method| *methods.entry(method).or_default() += 1);
            self.console.show(&mut report)?;
            output.take(report)
        })?;
        if !methods.is_empty() {
            let shares = methods.iter().map(|(method, count)| format!("{method}: {count}"));
            self.console.note(&format!("answered by {}", joined(shares, ", ")));
        }
        output.finish(&joined(self.arguments.sources.iter().map(Source::as_str), " "), false)?;
        Ok(exit)
    }
}

impl Task<'_> {
    /// An empty report on this instance.
    fn report(&self) -> Report {
        Report::on(self.label, self.instance, self.context.console)
    }

    /// Adds a solution's rows, after the columns that tell it from the others in the file.
    fn add_rows(&self, report: &mut Report, table: Option<Table>, number: Option<u64>) {
        let instance = self.row_label.clone().map(|label| ("instance", label));
        let leading: Vec<_> = instance
            .into_iter()
            .chain(number.map(|number| ("number", number.to_string())))
            .collect();
        report.add_table(table, &leading);
    }
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
