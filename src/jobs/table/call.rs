//! One call of a job: what every job needs done before it starts, and its way to the front end.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::time::Instant;

use puzzlesat_solver::run::thread_count;

use super::{Ending, Figure, Job, OUTPUT, Reply, Subject, batch};
use crate::jobs::arguments::{Arguments, Kind, Source};
use crate::jobs::family::{Entries, Entry, Family, Label};
use crate::jobs::instance::Instance;
use crate::jobs::settings;
use crate::output::clashes;
use crate::present::submissions::RowLabels;
use crate::present::{Layout, Record, Style, joined};
use crate::puzzle::{Error, Options, Result};
use crate::render::{MAX_GALLERY, Paper};

/// The forms of a reply that a front end has a use for. A job makes no others.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub has_records: bool,
    pub has_text: bool,
    pub has_stats: bool,
    pub has_drawings: bool,
    pub has_frames: bool,
    pub has_rows: bool,
    /// The layout that the user has named.
    pub layout: Option<Layout>,
    pub width: usize,
    /// Whether replies are kept in memory and not printed. A solution's text, table and drawing
    /// are then made when somebody asks for them.
    pub is_kept: bool,
}

impl View {
    pub fn style(&self) -> Style {
        Style { layout: self.layout.unwrap_or(Layout::Board), width: self.width }
    }

    pub fn has_boards(&self) -> bool {
        self.has_text && self.style().layout == Layout::Board
    }
}

/// A front end, as a job sees it.
pub(crate) trait Front: Sync {
    /// Opens the files that the result is saved to, so that no work is lost to a bad name.
    fn open(&self, _allowed: &[Ending], _paper: Option<Paper>) -> Result<()> {
        Ok(())
    }

    /// An error ends the job.
    fn send(&self, reply: Reply) -> Result<()>;

    /// Takes text that may be too long for a reply, such as a formula.
    fn print(&self, bytes: &[u8]) -> io::Result<()>;

    /// Ends the table and the picture that the replies add up to. Only the first call counts.
    fn save(&self, figure: Figure) -> Result<()>;

    /// A message with its settings in the front end's own words; see [`crate::puzzle::setting`].
    fn spell(&self, message: &str) -> String {
        message.to_owned()
    }

    /// Something that the user should know without waiting for the answer.
    fn note(&self, _note: &str) {}

    /// The same for what concerns every result.
    fn note_on_input(&self, _note: String) {}

    /// The time by which the work should have ended.
    fn expect_by(&self, _deadline: Option<Instant>) {}

    /// The work has a result, which the time limit must not cut off while it is being written.
    fn answered(&self) {}

    /// The kind of puzzle that a file names.
    fn family(&self, _name: &str) -> Result<&'static dyn Family> {
        Err(Error::input("the puzzle is missing"))
    }
}

/// What a job has to work with.
pub(crate) struct Call<'c> {
    job: &'c Job,
    pub arguments: &'c Arguments,
    /// `None` for a user's own model, and for a job on files.
    pub family: Option<&'static dyn Family>,
    /// The options where the arguments are silent, with the interrupt and the listener.
    pub base: Options,
    pub view: View,
    pub front: &'c dyn Front,
    /// Whether there is more than one instance.
    pub has_many: bool,
    /// When a lone instance's time is up. Reading it counts too.
    deadline: Option<Instant>,
}

/// One instance on its way through a job.
pub(super) struct Task<'t> {
    pub label: &'t Label,
    pub instance: &'t Instance,
    pub options: &'t Options,
    /// False once a gallery is full.
    pub wants_drawings: bool,
    /// What a table's rows call the instance, where there are several.
    pub row_label: Option<String>,
}

impl Job {
    /// Runs the job on the instances given, or else on those that the family reads.
    pub fn call(
        &self,
        arguments: &Arguments,
        family: Option<&'static dyn Family>,
        given: Option<Vec<Entry>>,
        base: Options,
        view: View,
        front: &dyn Front,
    ) -> Result<()> {
        self.parameters.iter().try_for_each(|parameter| parameter.check(arguments))?;
        let (read, written) = self.files(arguments);
        if !written.is_empty() {
            clashes::refuse(&read, &written)?;
        }
        let time_limit = settings::time_limit(arguments, base.time_limit)?;
        let deadline = time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let deadline = deadline.filter(|_| self.subject == Subject::Instances);
        front.expect_by(deadline);
        let mut entries: Entries = match (given, family) {
            (None, Some(family)) if self.subject == Subject::Instances => family.read(arguments)?,
            (given, _) => Box::new(given.into_iter().flatten()),
        };
        let first: Vec<Entry> = entries.by_ref().take(2).collect();
        let has_many = first.len() > 1;
        // Each of many instances has a limit of its own, and one that overruns must not end the rest.
        let deadline = deadline.filter(|_| !has_many);
        front.expect_by(deadline);
        let limits = Options { time_limit, ..base.limits() };
        let call = Call { job: self, arguments, family, base, view, front, has_many, deadline };
        // After a signal the first instance still runs, so that it says `stopped`.
        let mut is_first = true;
        let goes_on = |_: &Entry| std::mem::take(&mut is_first) || !call.is_interrupted();
        let settled = |entry: Entry| entry.settled(&limits);
        let mut running = first.into_iter().chain(entries).take_while(goes_on).map(settled);
        // The first is settled now, so that the job has only what is left of the time limit.
        let running = running.next().into_iter().chain(running);
        let noted = running.inspect(|entry| {
            arguments.notes().for_each(|note| front.note_on_input(note));
            call.pass_on_notes(entry);
        });
        front.open(self.writes, arguments.parsed("paper")?)?;
        (self.run)(&call, Box::new(noted))?;
        front.save(Figure::default())
    }

    /// Every word that may name a file to read or a solver to run, and the files to write.
    pub fn files(&self, arguments: &Arguments) -> (Vec<PathBuf>, Vec<PathBuf>) {
        let own = self.parameters.iter().filter(|own| matches!(own.kind, Kind::Written));
        let names: Vec<&str> = [OUTPUT].into_iter().chain(own.map(|own| own.name)).collect();
        let mut read = arguments.paths_except(&names);
        read.extend(settings::solver_files(arguments));
        let written = names.iter().flat_map(|name| arguments.paths(name)).map(PathBuf::from);
        (read, written.collect())
    }
}

impl Call<'_> {
    /// The options, with what is left of the time limit.
    pub(super) fn options(&self) -> Result<Options> {
        let family = self.family.filter(|_| self.job.has_patience);
        let time_limit = self.base.time_limit.or_else(|| family?.description().patience);
        let base = Options { time_limit, ..self.base.clone() };
        let options = settings::options(self.arguments, base)?;
        for idle in self.arguments.names().filter(|name| !settings::affects(name, options.engine)) {
            self.front.note_on_input(format!("‹{idle}› has no effect on {}", options.engine));
        }
        Ok(self.in_time(&options))
    }

    pub(super) fn in_time(&self, options: &Options) -> Options {
        let left = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        Options { time_limit: left.or(options.time_limit), ..options.clone() }
    }

    /// Tells the user what was noted while an instance was read.
    pub(super) fn pass_on_notes(&self, Entry { label, instance }: &Entry) {
        for note in instance.iter().flat_map(|instance| instance.about().notes()) {
            let parts = ["note", &label.to_string(), note].map(str::to_owned);
            self.front.note(&joined(parts.iter().filter(|part| !part.is_empty()), ": "));
        }
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.base.interrupt.as_ref().is_some_and(|interrupt| interrupt.is_raised())
    }

    /// The only instance, for a job that cannot take several.
    pub(super) fn only(&self, mut entries: Entries) -> Result<(Label, Instance)> {
        self.refuse_many(self.job.name)?;
        let entry = entries.next().ok_or(Error::Stopped)?;
        Ok((entry.label, entry.instance?))
    }

    pub(super) fn refuse_many(&self, what: &str) -> Result<()> {
        match self.has_many {
            true => Err(Error::refused(format!(
                "{what} takes one instance, but there are several; give them one at a time"
            ))),
            false => Ok(()),
        }
    }

    /// A record that is made only if the front end wants it.
    pub(super) fn record(&self, make: impl FnOnce() -> Record) -> Option<Record> {
        self.view.has_records.then(make)
    }

    /// An empty reply on an instance.
    pub(super) fn reply(&self, label: &Label, instance: &Instance) -> Reply {
        let input_notes = instance.about().notes().to_vec();
        Reply { record: self.record(|| label.record()), input_notes, ..Reply::default() }
    }

    /// What takes the place of a reply on an instance.
    pub(super) fn failure(&self, label: &Label, error: Error) -> Reply {
        Reply::failure(self.record(|| label.record()), error)
    }

    /// The line that sets an instance's text apart from the one before.
    pub(super) fn heading(&self, label: &Label) -> String {
        if self.has_many && self.view.has_boards() { format!("# {label}\n") } else { String::new() }
    }

    /// The same, for the start of a line.
    pub(super) fn prefix(&self, label: &Label) -> String {
        if self.has_many { format!("{label}: ") } else { String::new() }
    }

    /// Replies on each instance in input order, with small ones side by side. A bad one gets its
    /// error, and the rest still run.
    pub(super) fn each(
        &self,
        entries: Entries,
        reply: &(dyn Fn(&Task) -> Result<Reply> + Sync),
    ) -> Result<()> {
        let (options, mut entries) = (self.options()?, entries.peekable());
        let is_small =
            |first: &Entry| first.instance.as_ref().map_or(true, |read| read.about().is_small());
        let (threads, options) =
            shared_out(options, self.has_many && entries.peek().is_some_and(is_small));
        let (mut labels, is_labelled) = (RowLabels::default(), self.view.has_rows && self.has_many);
        let entries = entries.map(|entry| (is_labelled.then(|| labels.next(&entry.label)), entry));
        let work = |(position, (row_label, Entry { label, instance })): (usize, (_, Entry))| {
            let (label, options) = (&label, &options);
            let wants_drawings = self.view.has_drawings && position <= MAX_GALLERY;
            let made = instance.and_then(|ref instance| {
                reply(&Task { label, instance, options, wants_drawings, row_label })
            });
            self.front.answered();
            made.unwrap_or_else(|error| self.failure(label, error))
        };
        let mut methods = BTreeMap::<&str, u64>::new();
        batch::in_order(entries.enumerate(), threads, work, |reply| {
            reply.method.into_iter().for_each(|method| *methods.entry(method).or_default() += 1);
            self.front.send(reply)
        })?;
        if !methods.is_empty() {
            let shares = methods.iter().map(|(method, count)| format!("{method}: {count}"));
            self.front.note(&format!("answered by {}", joined(shares, ", ")));
        }
        let words = self.arguments.sources.iter().map(Source::as_str);
        self.front.save(Figure::Boards(joined(words, " ")))
    }
}

/// How many instances run side by side, and the options of each.
pub(super) fn shared_out(options: Options, is_side_by_side: bool) -> (usize, Options) {
    match is_side_by_side {
        true => (thread_count(options.threads), Options { threads: 1, progress: None, ..options }),
        false => (1, options),
    }
}
