//! Standard output for results; standard error for progress, notes and errors.

use std::collections::HashSet;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::args::OutputArgs;
use super::report::{Exit, Report, in_flags};
use super::watchdog::{Watchdog, abandon};
use crate::core::run::lock;
use crate::core::{Error, Interrupt, Listener, Options, Progress};
use crate::present::{Layout, Style};

/// Output waits at most this long in its buffer, and progress is redrawn this often.
const TICK: Duration = Duration::from_millis(50);
/// Work that ends sooner shows no progress.
const PROGRESS_AFTER: Duration = Duration::from_millis(500);
/// The width of boards when no terminal says otherwise.
const DEFAULT_WIDTH: usize = 200;
/// So many notes are remembered, so that a list of instances does not repeat them.
const REMEMBERED_NOTES: usize = 1000;

pub struct Console {
    pub json: bool,
    pub shows_stats: bool,
    pub style: Style,
    pub interrupt: Interrupt,
    pub watchdog: Watchdog,
    /// Whether there is an answer to show, so that "stopped before an answer" would be untrue.
    has_answered: AtomicBool,
    quiet: bool,
    told: Mutex<HashSet<String>>,
    /// The notes that concern every result.
    input_notes: Mutex<Vec<String>>,
    out: Mutex<BufWriter<Stdout>>,
    /// `None` where progress is not shown.
    meter: Option<Arc<Mutex<Meter>>>,
}

impl Console {
    /// Also starts the threads that flush it and that watch the clock. They end with the process.
    pub fn start(args: &OutputArgs, interrupt: Interrupt) -> Arc<Console> {
        let width = terminal_size::terminal_size_of(io::stdout())
            .map_or(DEFAULT_WIDTH, |(width, _)| width.0.into());
        let console = Arc::new(Console {
            json: args.json,
            shows_stats: args.stats,
            style: Style { layout: args.format.unwrap_or(Layout::Board), width },
            interrupt,
            watchdog: Watchdog::default(),
            has_answered: AtomicBool::new(false),
            quiet: args.quiet,
            told: Mutex::default(),
            input_notes: Mutex::default(),
            out: Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout())),
            meter: (!args.quiet && io::stderr().is_terminal())
                .then(|| Arc::new(Mutex::new(Meter::new()))),
        });
        let [ticked, watched, speaker] = [(); 3].map(|()| Arc::clone(&console));
        std::thread::spawn(move || ticked.tick());
        std::thread::spawn(move || {
            watched.watchdog.watch(&watched.interrupt, move || speaker.give_up())
        });
        console
    }

    fn tick(&self) {
        loop {
            std::thread::sleep(TICK);
            // Nobody reads any more. Any other failure comes again at the next write.
            if lock(&self.out).flush().is_err_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
            {
                abandon(Exit::Answered);
            }
            self.meter.iter().for_each(|meter| lock(meter).draw());
        }
    }

    /// What is said of work that did not end when it had to.
    fn give_up(&self) {
        self.clear_progress();
        if !self.has_answered.load(Ordering::Relaxed) {
            let _ = self.show(&mut Report::of_error(None, &Error::Stopped.into(), self));
        } else {
            self.note(
                "note: stopped while writing; files that were not finished are left as they were",
            );
        }
        let _ = self.flush();
    }

    /// The work has a result, which the time limit must not cut off while it is being written.
    pub fn answered(&self) {
        self.watchdog.expect_by(None);
        self.has_answered.store(true, Ordering::Relaxed);
    }

    /// The default options, with this console's interrupt and its progress line.
    pub fn options(&self) -> Options {
        let listener =
            |meter: Arc<Mutex<Meter>>| Listener::new(move |progress| lock(&meter).hear(progress));
        Options {
            interrupt: Some(self.interrupt.clone()),
            progress: self.meter.clone().map(listener),
            ..Options::default()
        }
    }

    pub fn print(&self, text: &str) -> anyhow::Result<()> {
        self.writer()
            .write_all(text.as_bytes())
            .map_err(|cause| Error::io("standard output", cause).into())
    }

    pub fn flush(&self) -> anyhow::Result<()> {
        self.writer().flush().map_err(|cause| Error::io("standard output", cause).into())
    }

    pub fn writer(&self) -> impl Write + '_ {
        Writer(self)
    }

    /// Prints a report's record or else its text, and tells its notes.
    pub fn show(&self, report: &mut Report) -> anyhow::Result<()> {
        match report.record.take() {
            Some(mut record) => {
                let plain = |note: &String| in_flags(note.strip_prefix("note: ").unwrap_or(note));
                let notes: Vec<String> = lock(&self.input_notes)
                    .iter()
                    .chain(&report.input_notes)
                    .chain(&report.notes)
                    .map(plain)
                    .collect();
                record.add_some("notes", Some(notes).filter(|notes| !notes.is_empty()));
                self.print(&record.into_line())?;
            }
            None => self.print(&report.text)?,
        }
        report.notes.iter().for_each(|note| self.note(note));
        report.error.iter().for_each(|error| self.tell(&format!("error: {error}")));
        Ok(())
    }

    /// A line on standard error, unless `--quiet` or it has been told before.
    pub fn note(&self, note: &str) {
        let mut told = lock(&self.told);
        if !self.quiet && !told.contains(note) {
            self.tell(note);
            if told.len() < REMEMBERED_NOTES {
                told.insert(note.to_owned());
            }
        }
    }

    /// A note that every JSON record carries too.
    pub fn note_on_input(&self, note: String) {
        self.note(&format!("note: {note}"));
        let mut notes = lock(&self.input_notes);
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    fn tell(&self, line: &str) {
        self.clear_progress();
        let _ = self.flush();
        let _ = writeln!(io::stderr(), "{}", in_flags(line));
    }

    pub fn clear_progress(&self) {
        self.meter.iter().for_each(|meter| lock(meter).reset());
    }
}

struct Writer<'c>(&'c Console);

impl Write for Writer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.clear_progress();
        lock(&self.0.out).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        lock(&self.0.out).flush()
    }
}

/// The progress line: how long the work has taken since the last output, and its latest word.
struct Meter {
    since: Instant,
    latest: Option<Progress>,
    bar: Option<ProgressBar>,
}

impl Meter {
    fn new() -> Meter {
        Meter { since: Instant::now(), latest: None, bar: None }
    }

    fn hear(&mut self, progress: Progress) {
        self.latest = Some(progress);
    }

    fn reset(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
        *self = Meter::new();
    }

    fn draw(&mut self) {
        let elapsed = self.since.elapsed();
        if elapsed < PROGRESS_AFTER {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
            ProgressBar::new_spinner()
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
        });
        bar.set_message(match &self.latest {
            Some(Progress { message, steps: Some((done @ 1.., all)) }) => {
                let left = elapsed.mul_f64(all.saturating_sub(*done) as f64 / *done as f64);
                format!(
                    "{message}; {}% done, about {} left",
                    100 * done / all.max(done),
                    HumanDuration(left)
                )
            }
            Some(progress) => progress.message.clone(),
            None => "working".to_owned(),
        });
        bar.tick();
    }
}
