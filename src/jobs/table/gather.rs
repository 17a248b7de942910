//! A job's replies gathered into one result, for the front ends that do not print.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use puzzlesat_solver::run::lock;

use super::{Ending, Exit, Figure, Front, Job, Reply, View};
use crate::input::table;
use crate::jobs::arguments::Arguments;
use crate::jobs::family::{Entry, Family};
use crate::output::OutputFile;
use crate::output::clashes;
use crate::present::{Layout, Record, Style};
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Error, Options, Result};
use crate::render::{Format, MAX_GALLERY, Paper, Printed, animation};

const VIEW: View = View {
    has_records: true,
    has_text: true,
    has_stats: false,
    has_drawings: true,
    has_frames: true,
    has_rows: true,
    layout: None,
    // As wide as a notebook's cell.
    width: 120,
    is_kept: true,
};

/// A job's result. A solution's text and pictures are made only when they are asked for.
#[derive(Default)]
pub struct Gathered {
    pub(crate) reply: Reply,
    parts: Vec<Record>,
    /// The text that comes before the answer.
    printed: Vec<u8>,
    figure: Option<Figure>,
    paper: Option<Paper>,
    /// The files that it came from, which saving must not replace.
    read: Vec<PathBuf>,
}

/// Gathers the replies of one call. The first error ends it.
#[derive(Default)]
pub(crate) struct Gatherer<'g> {
    /// Hears each part in place of gathering it, and says whether to go on.
    pub listener: Option<&'g (dyn Fn(Gathered) -> bool + Sync)>,
    pub spell: Option<&'g (dyn Fn(&str) -> String + Sync)>,
    /// What was left out of the instances' files when they were read.
    pub notes: Vec<String>,
    pub whole: Mutex<Gathered>,
}

impl Gatherer<'_> {
    pub fn run(
        self,
        job: &Job,
        arguments: &Arguments,
        family: Option<&'static dyn Family>,
        entries: Vec<Entry>,
        base: Options,
    ) -> Result<Gathered> {
        let view = View { has_drawings: self.listener.is_none(), ..VIEW };
        lock(&self.whole).read = job.files(arguments).0;
        job.call(arguments, family, Some(entries), base, view, &self)?;
        let mut whole = std::mem::take(&mut *lock(&self.whole));
        let parts = std::mem::take(&mut whole.parts);
        if let Some(key) = job.parts {
            whole.reply.record.get_or_insert_default().add(key, parts);
        }
        Ok(whole)
    }
}

impl Front for Gatherer<'_> {
    fn open(&self, _: &[Ending], paper: Option<Paper>) -> Result<()> {
        lock(&self.whole).paper = paper;
        Ok(())
    }

    fn send(&self, mut reply: Reply) -> Result<()> {
        reply.error.take().map_or(Ok(()), Err)?;
        reply.input_notes.splice(..0, self.notes.iter().cloned());
        let whole = &mut *lock(&self.whole);
        if let Some(listen) = self.listener.filter(|_| reply.is_part) {
            let part = Gathered {
                reply,
                read: whole.read.clone(),
                paper: whole.paper,
                ..Gathered::default()
            };
            return if listen(part) { Ok(()) } else { Err(Error::Stopped) };
        }
        let all = &mut whole.reply;
        all.drawings.extend(reply.drawings.into_iter().take(MAX_GALLERY - all.drawings.len()));
        all.rows.extend(reply.rows);
        if all.header.is_empty() {
            all.header = reply.header;
        }
        if reply.is_part {
            whole.printed.extend(reply.text.bytes());
            whole.parts.extend(reply.record);
            return Ok(());
        }
        all.text += &reply.text;
        if reply.record.is_some() {
            (all.record, all.sentences, all.answer) = (reply.record, reply.sentences, reply.answer);
            (all.input_notes, all.notes, all.exit) = (reply.input_notes, reply.notes, reply.exit);
        }
        Ok(())
    }

    fn print(&self, bytes: &[u8]) -> io::Result<()> {
        lock(&self.whole).printed.extend(bytes);
        Ok(())
    }

    fn save(&self, figure: Figure) -> Result<()> {
        lock(&self.whole).figure.get_or_insert(figure);
        Ok(())
    }

    fn spell(&self, message: &str) -> String {
        self.spell.map_or_else(|| message.to_owned(), |spell| spell(message))
    }
}

impl From<Drawing> for Gathered {
    fn from(drawing: Drawing) -> Gathered {
        let reply = Reply { drawings: vec![drawing], ..Reply::default() };
        Gathered { reply, ..Gathered::default() }
    }
}

impl Gathered {
    /// The fields that the command prints with `--json`.
    pub fn json(&self) -> String {
        let notes: Vec<&str> = self.reply.plain_notes().collect();
        self.reply.record.clone().unwrap_or_default().with("notes", notes).into_json()
    }

    /// Whether a limit ended the job.
    pub fn is_stopped(&self) -> bool {
        self.reply.exit == Exit::Stopped
    }

    /// As the command would print it.
    pub fn text(&self) -> String {
        let solution = self.reply.answer.as_ref().map(|answer| answer.text(VIEW.style()));
        let before = String::from_utf8_lossy(&self.printed);
        format!("{before}{}{}", solution.unwrap_or_default(), self.reply.text)
    }

    /// The solution as rows of numbers: how many rows, and the numbers. `None` if there is no
    /// solution, or its matrix is too large to be written.
    pub fn matrix(&self) -> Option<(usize, Vec<i64>)> {
        let style = Style { layout: Layout::Matrix, width: usize::MAX };
        let text = self.reply.answer.as_ref()?.text(style);
        let (mut rows, mut numbers) = (0, Vec::with_capacity(text.len() / 2));
        for line in text.lines() {
            let before = numbers.len();
            let mut words = line.split_ascii_whitespace();
            let read = words.try_for_each(|word| word.parse::<i64>().map(|own| numbers.push(own)));
            if read.is_err() || numbers.len() == before {
                numbers.truncate(before);
                break;
            }
            rows += 1;
        }
        (rows > 0).then_some((rows, numbers))
    }

    pub(crate) fn drawings(&self) -> Cow<'_, [Drawing]> {
        match &self.reply.answer {
            Some(answer) if self.reply.drawings.is_empty() => answer.drawings().into(),
            _ => Cow::Borrowed(&self.reply.drawings),
        }
    }

    /// The bytes of a file with this name's ending: a picture, a GIF or a table.
    pub fn bytes(&self, name: &Path) -> Result<Vec<u8>> {
        self.file(name).map(|file| file.bytes)
    }

    fn file(&self, name: &Path) -> Result<Printed> {
        let refusal = |why: &str| Error::refused(format!("{}: {why}", name.display()));
        let (Reply { answer, header, rows, .. }, plain) = (&self.reply, Figure::default());
        let bytes =
            match (Format::of(name), Ending::of(name), self.figure.as_ref().unwrap_or(&plain)) {
                (Some(format), _, figure) => {
                    let is_document = format == Format::Pdf && self.reply.drawings.is_empty();
                    let pages = answer.as_ref().filter(|_| is_document).and_then(|own| own.pages());
                    let file =
                        figure.encode(&self.drawings(), pages.as_deref(), "", format, self.paper);
                    return file.ok_or_else(|| refusal("this result has no picture"))?;
                }
                (_, Ending::Animation, Figure::Animation(frames, _)) => {
                    let mut bytes = Vec::new();
                    animation(frames.iter().cloned(), &mut bytes, &|| false).map(|_| bytes)
                }
                (_, Ending::Animation, _) => Err(refusal("this result has no steps to animate")),
                (_, Ending::Table, _) => match answer.as_ref().and_then(|answer| answer.table()) {
                    Some(own) => table::write(Some(&own.header), &own.rows.collect::<Vec<_>>()),
                    None if header.is_empty() => return Err(refusal("this result has no table")),
                    None => table::write(Some(header), rows),
                }
                .map_err(|cause| Error::io(name, cause)),
                _ => Err(refusal("a name must end in .png, .svg, .pdf, .gif or .csv")),
            };
        Ok(Printed { bytes: bytes?, notes: Vec::new() })
    }

    /// Writes [`Gathered::bytes`], whole or not at all. Returns notes on where it falls short.
    pub fn save(&self, path: &Path) -> Result<Vec<String>> {
        clashes::refuse(&self.read, [&path.to_owned()])?;
        let (output, file) = (OutputFile::create(path)?, self.file(path)?);
        output.fill(&file.bytes).map(|()| file.notes)
    }
}
