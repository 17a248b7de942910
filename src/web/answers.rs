//! Runs a job, and answers with the command line's record plus what the page draws.

use axum::Json;
use axum::response::{IntoResponse, Response};

use super::failure::Failure;
use super::forms::{Form, encodings};
use super::request::{Job, Request};
use super::{board, steps};
use crate::jobs::arguments::{Arguments, Source};
use crate::jobs::booklet::{self, Leaf};
use crate::jobs::family::{Entry, Label, generate};
use crate::jobs::instance::Instance;
use crate::jobs::table::{self, Gatherer};
use crate::present::editor::size_of;
use crate::present::interactive::Look;
use crate::present::{Notation, Record};
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Error, Interrupt, Options, Result};
use crate::puzzles::check_arguments;
use crate::render::{Format, Picture};

pub fn answer(job: Job, request: &Request, interrupt: Interrupt) -> Result<Response> {
    let (form, options) = (request.form()?, request.options(interrupt)?);
    let started = std::time::Instant::now();
    if let Job::Generate = job {
        return new_puzzle(request, form, &options).map_err(|error| form.spell_error(error));
    }
    let answer = request.instance(job, &options).and_then(|instance| {
        let instance = match job {
            Job::Row(row) => {
                return from_table(row, request, form, instance, options.since(started));
            }
            Job::Move | Job::Edit | Job::Blank => instance,
            _ => match instance.settled(&options) {
                // A puzzle that cannot be answered as it stands can still be seen and changed.
                Err(Error::Input { .. }) if matches!(job, Job::Show) || request.setting => instance,
                settled => settled?,
            },
        };
        let options = options.since(started);
        let notes = instance.about().notes().iter().map(|note| form.spell(note)).collect();
        Asked { request, form, instance, options, notes }.answer(job)
    });
    answer.or_else(|error| match in_a_table(&error, request, form) {
        Some(failure) => Ok(failure.into_response()),
        None => Err(form.spell_error(error)),
    })
}

/// An error on a line of a list, told by the row and the column of its table.
fn in_a_table(error: &Error, request: &Request, form: Form) -> Option<Failure> {
    let Error::Input { place: Some(place), line: Some(line), message } = error else { return None };
    let field = form.parameters().find(|own| form.label(own.name) == *place)?.name;
    let Look::Table(split) = form.look(field) else { return None };
    let (row, column) = split(&request.text(field)).ok()?.locate(*line, message)?;
    let error = Error::input(format!("{place}, row {}: {}", row + 1, form.spell(message)));
    let mut failure = Failure::from(error);
    let cell = Record::default().with("field", field).with("row", row).with("column", column);
    failure.details.add("cell", cell);
    Some(failure)
}

fn new_puzzle(request: &Request, form: Form, options: &Options) -> Result<Response> {
    let (family, mut arguments) = (form.0, Arguments::default());
    if family.panel().new_size.is_empty() {
        return Err(Error::refused("the page makes no new puzzle of this kind"));
    }
    let (rows, columns) = size_of(&request.size, family.panel().most_rows)?;
    let size = if rows == columns { rows.to_string() } else { format!("{rows}x{columns}") };
    arguments.sources.push(Source::word(size));
    request.grade.iter().for_each(|grade| arguments.add("grade", Source::word(grade)));
    check_arguments(family, &arguments, true)?;
    let member = family.members(&arguments)?.pop().unwrap_or(arguments);
    let (made, _) = generate(family, &member, Default::default(), 0, options)?;
    Ok(Json(Record::default().with("text", made.text)).into_response())
}

/// A request that has been read.
struct Asked<'r> {
    request: &'r Request,
    form: Form,
    instance: Instance,
    options: Options,
    /// On how the input was read.
    notes: Vec<String>,
}

impl Asked<'_> {
    fn answer(&self, job: Job) -> Result<Response> {
        let Asked { request, instance, options, notes, .. } = self;
        let own = instance.about().interactive();
        let no_formula = || {
            Error::refused("the page has no formula for this puzzle; `puzzlesat dimacs` writes it")
        };
        let record = match job {
            Job::Show => {
                let bare = || {
                    (Drawing { caption: String::new(), ..instance.drawing() }, Record::default())
                };
                let (drawing, record) = own.shown().unwrap_or_else(bare);
                let sentences = [&[instance.about().title()], &notes[..]].concat();
                (record.with("sentences", sentences).with("drawings", [drawing]))
                    .with("kind", instance.name())
                    .with("rules", instance.about().rules())
                    .with("tools", own.setters_tools())
            }
            Job::Row(row) => {
                return from_table(row, request, self.form, instance.clone(), options.clone());
            }
            Job::Trace => steps::window(instance, self.form, request, options)?,
            Job::Formula => {
                own.pair_constraints().ok_or_else(no_formula)?.with("encodings", encodings()).with(
                    "stats",
                    instance.write_dimacs(Default::default(), options, &mut std::io::sink())?,
                )
            }
            Job::Dimacs => {
                own.pair_constraints().ok_or_else(no_formula)?;
                let mut formula = Vec::new();
                instance.write_dimacs(Default::default(), options, &mut formula)?;
                return Ok(text(&formula).into_response());
            }
            Job::Position => board::position(instance, self.form, request)?,
            Job::Advice => board::advice(instance, self.form, request, options)?,
            Job::Move => board::moved(instance, self.form, request)?,
            Job::Edit => board::edited(instance, self.form, request)?,
            Job::Blank => {
                let size = size_of(&request.size, self.form.0.panel().most_rows)?;
                Record::default().with("text", own.blank(size)?)
            }
            Job::Generate => return new_puzzle(request, self.form, options),
            Job::Export => {
                let (drawing, about) = (instance.drawing(), instance.about());
                let leaf = Leaf::of(instance, None, false, false, options)?;
                (Record::default().with("svg", drawing.to_svg()?).with("drawings", [drawing]))
                    .with("pages", booklet::pages(vec![leaf], "", None))
                    .with("text", about.converted(Notation::Text).ok())
                    .with("link", about.converted(Notation::Link).ok())
            }
        };
        Ok(Json(record.with("notes", notes)).into_response())
    }
}

/// A job of the table: its record, with its sentences and pictures.
fn from_table(
    job: &table::Job,
    request: &Request,
    form: Form,
    instance: Instance,
    options: Options,
) -> Result<Response> {
    let (title, mut arguments) = (instance.about().title(), Arguments::default());
    if request.unique {
        arguments.add("unique", Source::word(""));
    }
    let entry = Entry { label: Label::Text(title.clone()), instance: Ok(instance) };
    let spell = |message: &str| form.spell(message);
    let gatherer = Gatherer { spell: Some(&spell), ..Gatherer::default() };
    let mut result = gatherer.run(job, &arguments, Some(form.0), vec![entry], options)?;
    let mut record = result.reply.record.take().unwrap_or_default();
    let spelled = |all: &[String]| all.iter().map(|one| spell(one)).collect::<Vec<_>>();
    let answer = result.reply.answer.as_ref().filter(|_| request.pages);
    record.add_some("pages", answer.and_then(|answer| answer.first_pages()));
    record.add("sentences", spelled(&result.reply.sentences));
    // The file comes with the answer, since a job that is run again may end elsewhere.
    let drawings = result.drawings();
    let svg = match &drawings[..] {
        [] => None,
        [drawing] => Some(drawing.to_svg()?),
        _ => Some(text(&Picture::Gallery(&drawings, &title).encode(Format::Svg)?)),
    };
    record.add_some("drawings", svg.as_ref().map(|_| &drawings)).add_some("svg", svg);
    Ok(Json(record.with("notes", spelled(&result.reply.input_notes))).into_response())
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
