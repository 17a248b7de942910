//! Standard output for results; standard error for progress, notes and errors.

use std::collections::HashSet;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use puzzlesat_solver::run::lock;

use super::flags::OutputFlags;
use super::in_flags;
use super::output::Output;
use super::watchdog::{Watchdog, abandon};
use crate::jobs::family::Family;
use crate::jobs::table::{Ending, Exit, Figure, Front, Reply, View};
use crate::present::Record;
use crate::puzzle::{Error, Interrupt, Listener, Options, Progress, Result, Stats};

/// Output waits at most this long in its buffer, and progress is redrawn this often.
const TICK: Duration = Duration::from_millis(50);
/// Work that ends sooner shows no progress.
const PROGRESS_AFTER: Duration = Duration::from_millis(500);
/// The width of boards when no terminal says otherwise.
const DEFAULT_WIDTH: usize = 200;
/// So many notes are remembered, so that a list of instances does not repeat them.
const REMEMBERED_NOTES: usize = 1000;

pub struct Console {
    pub view: View,
    pub interrupt: Interrupt,
    watchdog: Watchdog,
    files: Vec<PathBuf>,
    /// Those files, and the highest exit code of the replies so far.
    taken: Mutex<(Output, Exit)>,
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
    pub fn start(flags: OutputFlags, interrupt: Interrupt) -> Arc<Console> {
        let width = terminal_size::terminal_size_of(io::stdout())
            .map_or(DEFAULT_WIDTH, |(width, _)| width.0.into());
        let wants = |ending| flags.files.iter().any(|path| Ending::of(path) == ending);
        let view = View {
            has_records: flags.json,
            has_text: !flags.json,
            has_stats: flags.stats,
            has_drawings: wants(Ending::Picture),
            has_frames: wants(Ending::Animation),
            has_rows: wants(Ending::Table),
            layout: flags.format,
            width,
            is_kept: false,
        };
        let console = Arc::new(Console {
            view,
            files: flags.files,
            taken: Mutex::default(),
            interrupt,
            watchdog: Watchdog::default(),
            has_answered: AtomicBool::new(false),
            quiet: flags.quiet,
            told: Mutex::default(),
            input_notes: Mutex::default(),
            out: Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout())),
            meter: (!flags.quiet && io::stderr().is_terminal())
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
            self.fail(Error::Stopped);
        } else {
            self.note(
                "note: stopped while writing; files that were not finished are left as they were",
            );
        }
        let _ = self.flush();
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

    pub fn flush(&self) -> Result<()> {
        lock(&self.out).flush().map_err(|cause| Error::io("standard output", cause))
    }

    /// Drops the files that were not finished, and returns the exit code of the replies.
    pub fn end(&self) -> Exit {
        let (_, exit) = std::mem::take(&mut *lock(&self.taken));
        exit
    }

    /// Tells of an error that has ended the job.
    pub fn fail(&self, error: Error) -> Exit {
        let mut reply = Reply::failure(self.view.has_records.then(Record::default), error);
        let _ = self.show(&mut reply).and_then(|()| self.flush());
        reply.exit
    }

    /// Prints a reply's record or else its text, and tells its notes.
    fn show(&self, reply: &mut Reply) -> Result<()> {
        if let Some(mut record) = reply.record.take() {
            if reply.has_failed {
                record.add("status", if reply.exit == Exit::Stopped { "stopped" } else { "error" });
                record.add_some("message", reply.complaint.as_deref().map(in_flags));
                record.add("stats", Stats::default());
            }
            let shared = lock(&self.input_notes);
            let notes = shared.iter().map(String::as_str).chain(reply.plain_notes());
            let notes: Vec<String> = notes.map(in_flags).collect();
            record.add_some("notes", Some(notes).filter(|notes| !notes.is_empty()));
            reply.text = record.into_line();
        }
        self.print(reply.text.as_bytes()).map_err(|cause| Error::io("standard output", cause))?;
        reply.notes.iter().for_each(|note| self.note(note));
        reply.complaint.iter().for_each(|error| self.tell(&format!("error: {error}")));
        Ok(())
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

impl Front for Console {
    fn open(&self, allowed: &[Ending], paper: Option<crate::render::Paper>) -> Result<()> {
        *lock(&self.taken) = (Output::open(&self.files, allowed, paper)?, Exit::Answered);
        Ok(())
    }

    fn send(&self, mut reply: Reply) -> Result<()> {
        self.show(&mut reply)?;
        let (output, exit) = &mut *lock(&self.taken);
        *exit = reply.exit.max(*exit);
        output.take(reply)
    }

    fn print(&self, bytes: &[u8]) -> io::Result<()> {
        if !bytes.is_empty() {
            self.clear_progress();
        }
        lock(&self.out).write_all(bytes)
    }

    fn save(&self, figure: Figure) -> Result<()> {
        let (output, exit) = &mut *lock(&self.taken);
        if let Figure::Animation(frames, deadline) = &figure {
            let stop =
                || self.interrupt.is_raised() || deadline.is_some_and(|at| Instant::now() > at);
            if let Some(note) = output.animate(frames, &stop)? {
                self.note(&note);
                *exit = Exit::Stopped;
            }
        }
        std::mem::take(output).finish(&figure, &|note| self.note(note))
    }

    fn spell(&self, message: &str) -> String {
        in_flags(message)
    }

    /// A line on standard error, unless `--quiet` or it has been told before.
    fn note(&self, note: &str) {
        let mut told = lock(&self.told);
        if !self.quiet && !told.contains(note) {
            self.tell(note);
            if told.len() < REMEMBERED_NOTES {
                told.insert(note.to_owned());
            }
        }
    }

    /// Every JSON record carries it too.
    fn note_on_input(&self, note: String) {
        self.note(&format!("note: {note}"));
        let mut notes = lock(&self.input_notes);
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    fn expect_by(&self, deadline: Option<Instant>) {
        self.watchdog.expect_by(deadline);
    }

    fn answered(&self) {
        self.watchdog.expect_by(None);
        self.has_answered.store(true, Ordering::Relaxed);
    }

    fn family(&self, name: &str) -> Result<&'static dyn Family> {
        crate::puzzles::family(name)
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
