//! Runs a job, and answers with the command line's record plus what the page draws.

use axum::Json;
use axum::response::{IntoResponse, Response};

use super::forms::{Form, encodings};
use super::request::{Job, Request};
use super::steps;
use crate::jobs::arguments::{Arguments, Source};
use crate::jobs::family::{Entry, Label};
use crate::jobs::instance::Instance;
use crate::jobs::table::{self, Gatherer};
use crate::present::Record;
use crate::present::interactive::Position;
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Error, Interrupt, Options, Result};
use crate::render::{Format, Picture};

pub fn answer(job: Job, request: &Request, interrupt: Interrupt) -> Result<Response> {
    let (form, options) = (request.form()?, request.options(interrupt)?);
    let started = std::time::Instant::now();
    let answer = request.instance(job, &options).and_then(|instance| {
        if let Job::Row(row) = job {
            return from_table(row, request, form, instance, options.since(started));
        }
        let instance = match instance.settled(&options) {
            // A puzzle that cannot be answered as it stands can still be seen and changed.
            Err(Error::Input { .. }) if matches!(job, Job::Show | Job::Edit) => instance,
            settled => settled?,
        };
        let options = options.since(started);
        let notes = instance.about().notes().iter().map(|note| form.spell(note)).collect();
        Asked { request, form, instance, options, notes }.answer(job)
    });
    answer.map_err(|error| form.spell_error(error))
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

#[derive(serde::Serialize)]
struct NotedPosition<'n> {
    #[serde(flatten)]
    position: Position,
    notes: &'n [String],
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
                record.with("sentences", sentences).with("drawings", [drawing])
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
            Job::Position => {
                let position = own.position(&request.moves(instance)?, request.candidates)?;
                return Ok(Json(NotedPosition { position, notes }).into_response());
            }
            Job::Advice => {
                let advice = own.advice(&request.moves(instance)?, request.hint, options)?;
                return Ok(Json(advice).into_response());
            }
            Job::Edit => Record::default()
                .with("text", own.edited(request.text()?, &request.moves(instance)?)?),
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
    record.add_some("pages", answer.and_then(|answer| answer.pages()));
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
