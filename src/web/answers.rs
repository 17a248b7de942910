//! Runs a job, and answers with the command line's record plus what the page draws.

use axum::Json;
use axum::response::{IntoResponse, Response};

use super::forms::{Form, encodings};
use super::request::{Job, Request};
use super::steps;
use crate::core::drawing::Drawing;
use crate::core::{Error, Interrupt, Options, Result};
use crate::engines::count::CountPlan;
use crate::jobs::instance::Instance;
use crate::present::Record;
use crate::present::interactive::Position;
use crate::present::results::{
    add_count, add_explanation, add_search_spaces, count_sentences, explanation_sentence,
};
use crate::render::{Format, Picture};

pub fn answer(job: Job, request: &Request, interrupt: Interrupt) -> Result<Response> {
    let (form, options) = (request.form()?, request.options(interrupt)?);
    let started = std::time::Instant::now();
    let answer = request.instance(job, &options).and_then(|instance| {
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
            Job::Solve => self.solve()?,
            Job::Count => self.count()?,
            Job::Explain => self.explain()?,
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

    fn solve(&self) -> Result<Record> {
        let (mut answer, mut record) =
            (self.instance.solve(self.request.unique, &self.options)?, Record::default());
        answer.respell(&|text| self.form.spell(text));
        answer.add_to(&mut record);
        record.add_some("pages", self.request.pages.then(|| answer.pages()).flatten());
        self.with_pictures(
            record.with("sentences", [self.form.spell(&answer.sentence())]),
            &answer.drawings(),
        )
    }

    fn count(&self) -> Result<Record> {
        let (count, about) =
            (self.instance.count(&CountPlan::default(), &self.options)?, self.instance.about());
        let (mut sentences, mut record) =
            (count_sentences(about.solution_noun(), &count), Record::default());
        sentences.extend(about.count_notes().iter().map(|note| self.form.spell(note)));
        add_count(&mut record, &count);
        add_search_spaces(&mut record, about);
        Ok(record.with("sentences", sentences))
    }

    fn explain(&self) -> Result<Record> {
        let (explanation, mut record) = (self.instance.explain(&self.options)?, Record::default());
        add_explanation(&mut record, &explanation);
        let caption = self.form.spell(&explanation_sentence(&explanation));
        let culprits = explanation.conflict.iter().map(|culprit| &culprit.description);
        record.add("sentences", std::iter::once(&caption).chain(culprits).collect::<Vec<_>>());
        self.with_pictures(record, &[Drawing { caption, ..explanation.drawing }])
    }

    /// The file comes with the answer, since a job that is run again may end elsewhere.
    fn with_pictures(&self, record: Record, drawings: &[Drawing]) -> Result<Record> {
        let svg = match drawings {
            [drawing] => drawing.to_svg()?,
            _ => text(
                &Picture::Gallery(drawings, &self.instance.about().title()).encode(Format::Svg)?,
            ),
        };
        Ok(record.with("drawings", drawings).with("svg", svg))
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
