//! What a job sends to a front end.

use std::io::ErrorKind;
use std::time::Instant;

use super::call::{Call, Task, View};
use crate::jobs::answer::Answer;
use crate::present::results::{seconds, stats_text};
use crate::present::{Judgement, Record, Table, printable};
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Error, Result, Stats, Status};
use crate::render::{Chart, Format, Page, Paper, Picture, Printed};

/// How a job ended, as the command's exit code. With many instances the highest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    #[default]
    Answered = 0,
    /// No solution, or an invalid one.
    No = 1,
    BadInput = 2,
    Stopped = 3,
    Fault = 4,
    Interrupted = 130,
}

impl Exit {
    /// For a job that seeks a solution.
    pub fn of(status: Status) -> Exit {
        if status == Status::Unsatisfiable { Exit::No } else { Exit::unless_stopped(status) }
    }

    /// For a job whose every finished result is an answer.
    pub fn unless_stopped(status: Status) -> Exit {
        if status == Status::Stopped { Exit::Stopped } else { Exit::Answered }
    }

    pub fn of_error(error: &Error) -> Exit {
        match error {
            Error::Stopped => Exit::Stopped,
            Error::Fault(_) => Exit::Fault,
            _ => Exit::BadInput,
        }
    }
}

pub(crate) fn is_closed_pipe(error: &Error) -> bool {
    matches!(error, Error::Io { cause, .. } if cause.kind() == ErrorKind::BrokenPipe)
}

/// One result, in the forms that the [`View`] asks for.
#[derive(Default)]
pub(crate) struct Reply {
    pub record: Option<Record>,
    /// What the command prints. Where replies are kept, it follows the text of the `answer`.
    pub text: String,
    /// What was found, without the method. Only the page needs them.
    pub sentences: Vec<String>,
    /// Whether it is one of a stream, such as a step or a listed solution.
    pub is_part: bool,
    /// How the input was read. The front end has heard these before the work; JSON repeats them.
    pub input_notes: Vec<String>,
    pub notes: Vec<String>,
    /// What went wrong. The command prints `complaint` and goes on; other front ends end with `error`.
    pub error: Option<Error>,
    pub complaint: Option<String>,
    /// Whether the complaint takes the place of a result.
    pub has_failed: bool,
    /// What answered, where the text does not say.
    pub method: Option<&'static str>,
    /// Drawn if there are no `drawings`, and only once the text is out: a signal may leave no time for both.
    pub answer: Option<Box<dyn Answer>>,
    pub drawings: Vec<Drawing>,
    pub header: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
    pub exit: Exit,
}

impl Reply {
    /// An error, whose JSON starts with the fields of `record`.
    pub fn failure(record: Option<Record>, error: Error) -> Reply {
        let (exit, complaint) = (Exit::of_error(&error), Some(error.to_string()));
        Reply { record, complaint, error: Some(error), has_failed: true, exit, ..Reply::default() }
    }

    pub fn of_text(text: String) -> Reply {
        Reply { text, ..Reply::default() }
    }

    /// Adds fields to the record, if there is one.
    pub fn add(&mut self, fields: impl FnOnce(&mut Record)) {
        if let Some(record) = &mut self.record {
            fields(record);
        }
    }

    pub fn add_notes(&mut self, notes: &[String]) {
        self.notes.extend(notes.iter().map(|note| format!("note: {note}")));
    }

    /// Every note, as a record lists them.
    pub fn plain_notes(&self) -> impl Iterator<Item = &str> {
        let all = self.input_notes.iter().chain(&self.notes);
        all.map(|note| note.strip_prefix("note: ").unwrap_or(note))
    }

    pub fn add_judgement(&mut self, judgement: Judgement) {
        self.add(|record| judgement.add_to(record));
        self.text += &judgement.text();
        self.exit = if judgement.violations.is_empty() { Exit::Answered } else { Exit::No };
        self.add_notes(&judgement.notes);
        self.drawings.extend(judgement.drawing);
    }

    /// Adds a solution's fields and its text.
    pub fn add_answer(&mut self, answer: &dyn Answer, view: &View) {
        self.add(|record| answer.add_to(record));
        if view.has_text && !view.is_kept {
            self.text += &answer.text(view.style());
        }
    }

    /// Adds a solution's rows, after the columns that tell it from the others in the file.
    pub(super) fn add_rows(&mut self, answer: &dyn Answer, keys: RowKeys, view: &View) {
        let table = (view.has_rows && !view.is_kept).then(|| answer.table()).flatten();
        let Some(Table { header, rows }) = table else { return };
        let instance = keys.instance.map(|label| ("instance", label.to_owned()));
        let number = keys.number.map(|number| ("number", number.to_string()));
        let (titles, cells): (Vec<_>, Vec<_>) = instance.into_iter().chain(number).unzip();
        self.header = [titles, header].concat();
        self.rows.extend(rows.map(|row| cells.iter().cloned().chain(row).collect()));
    }

    /// Ends the text with what was found, by what, and at what cost.
    pub fn conclude(&mut self, sentence: &str, method: &str, stats: &Stats, view: &View) {
        self.text += &signed(sentence, method, stats);
        self.text.push('\n');
        self.add_stats(stats, view);
    }

    /// Like [`Reply::conclude`], but a solution in a format for scripts stands alone in the text.
    pub fn conclude_solution(&mut self, sentence: &str, method: &str, stats: &Stats, view: &View) {
        if view.has_boards() {
            self.conclude(sentence, method, stats, view);
        } else if view.has_text {
            self.notes.push(signed(sentence, method, stats));
            self.add_stats(stats, view);
        }
    }

    pub fn add_stats(&mut self, stats: &Stats, view: &View) {
        if view.has_stats {
            self.text += &stats_text(stats);
        }
    }
}

/// What tells a solution's rows from the others in a table.
#[derive(Default)]
pub(super) struct RowKeys<'k> {
    pub instance: Option<&'k str>,
    pub number: Option<usize>,
}

impl Task<'_> {
    /// An empty reply on this instance.
    pub fn reply(&self, call: &Call) -> Reply {
        call.reply(self.label, self.instance)
    }

    pub fn row_keys(&self, number: Option<usize>) -> RowKeys<'_> {
        RowKeys { instance: self.row_label.as_deref(), number }
    }
}

fn signed(sentence: &str, method: &str, stats: &Stats) -> String {
    format!("{} ({method}, {})", printable(sentence), seconds(stats.seconds))
}

/// The picture of a whole job.
pub(crate) enum Figure {
    /// The replies' one drawing, or a gallery of several under this title.
    Boards(String),
    /// A gallery even of one drawing, or of none.
    Gallery(String),
    /// The replies' drawing; and for a GIF its frames, and the time at which to stop drawing them.
    Animation(Vec<Drawing>, Option<Instant>),
    Pages(Vec<Page>),
    Chart(Chart),
}

impl Default for Figure {
    fn default() -> Figure {
        Figure::Boards(String::new())
    }
}

impl Figure {
    /// A file's bytes; `None` if there is nothing to show. A PDF holds a lone drawing's `pages`, if
    /// it has any. `remark` follows a gallery's title.
    pub fn encode(
        &self,
        drawings: &[Drawing],
        pages: Option<&[Page]>,
        remark: &str,
        format: Format,
        paper: Option<Paper>,
    ) -> Option<Result<Printed>> {
        let gallery = |title: &str| {
            Picture::Gallery(drawings, &format!("{title}{remark}")).print(format, paper)
        };
        Some(match (self, drawings, pages) {
            (Figure::Pages(pages), ..) => Picture::Pages(pages).print(format, paper),
            (Figure::Chart(chart), ..) => Picture::Chart(chart).print(format, paper),
            (Figure::Gallery(title), ..) => gallery(title),
            (_, [], _) => return None,
            (_, [_], Some(pages)) if format == Format::Pdf => {
                Picture::Pages(pages).print(format, paper)
            }
            (Figure::Boards(title), [_, _, ..], _) => gallery(title),
            (_, [.., last], _) => Picture::One(last).print(format, paper),
        })
    }
}
