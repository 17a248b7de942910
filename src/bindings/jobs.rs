//! Each job, from its arguments to its [`Reply`].

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use puzzlesat_encodings::dimacs::{Answer as SolverAnswer, read_answer, read_header};
use rust_decimal::Decimal;

use super::Handle;
use super::reply::{Reply, STYLE, Shown};
use crate::core::drawing::Drawing;
use crate::core::output_file::OutputFile;
use crate::core::run::unless_stopped;
use crate::core::{Count, Error, Options, Result, Status, clashes};
use crate::engines::count::CountPlan;
use crate::input::shown;
use crate::jobs::answer::Answer;
use crate::jobs::arguments::{Arguments, Source};
use crate::jobs::claim::{Claim, NoClaim};
use crate::jobs::instance::{Instance, NO_OPTIMUM, Visit};
use crate::jobs::settings::{self, SETTINGS};
use crate::jobs::{
    DEFAULT_STEPS, DimacsForm, HintExtent, HintPlan, NO_ANSWER, TraceStyle, UNVERIFIED,
    foreign_variables, formula_file,
};
use crate::present::results::{
    add_count, add_explanation, add_search_spaces, count_sentences, explanation_sentence,
    run_notes, seconds,
};
use crate::present::{Exact, Judgement, Record, joined};
use crate::render::MAX_GALLERY;

/// A trace holds every step with its picture, so it has a limit.
const MAX_STEPS: usize = 100_000;

type Job = fn(&Handle, &Arguments, &Options) -> Result<Reply>;

/// Each job with the arguments that it takes besides the settings.
const JOBS: &[(&str, &[&str], Job)] = &[
    ("show", &[], |handle, _, _| Ok(handle.instance.drawing().into())),
    ("solve", &["unique", "candidates", "proof", "formula"], solve),
    ("count", &["journal", "shard", "proof", "formula"], count),
    ("gallery", &["up-to-symmetry", "limit"], gallery),
    ("check", &["solution"], check),
    ("explain", &[], explain),
    ("hint", &["progress", "all", "until-placed"], hint),
    ("grade", &[], grade),
    (
        "trace",
        &[
            "max-steps",
            "unfold",
            "graph",
            "textbook",
            "reduced",
            "break-symmetry",
            "shuffle",
            "bound",
        ],
        trace,
    ),
    (
        "dimacs",
        &[
            "names",
            "annotate",
            "textbook",
            "reduced",
            "break-symmetry",
            "shuffle",
            "bound",
            "output",
        ],
        dimacs,
    ),
    ("audit", &["formula", "bound"], audit),
    ("decode", &["formula", "answer"], decode),
];

pub(super) fn refuse_unknown(job: &str, own: &[&str], arguments: &Arguments) -> Result<()> {
    let is_known =
        |name: &&str| own.contains(name) || SETTINGS.iter().any(|setting| setting.name == *name);
    let unknown = arguments.names().find(|name| !is_known(name));
    unknown.map_or(Ok(()), |name| {
        Err(Error::input(format!("‹{}› is not an option of {job}", shown(name))))
    })
}

impl Handle {
    /// Runs the job of this name. `base` brings the interrupt and the listener.
    pub fn run(&self, job: &str, arguments: &Arguments, base: Options) -> Result<Reply> {
        let (_, own, run) = JOBS
            .iter()
            .find(|known| known.0 == job)
            .ok_or_else(|| Error::input("there is no such job"))?;
        refuse_unknown(job, own, arguments)?;
        let time_limit = self.patience.filter(|_| job == "solve");
        let (options, started) =
            (settings::options(arguments, Options { time_limit, ..base })?, Instant::now());
        run(&self.settled(&options)?, arguments, &options.since(started))
    }

    /// Shows `visit` each solution as it is found, and replies with how the list ended.
    pub fn list(
        &self,
        arguments: &Arguments,
        base: Options,
        visit: &mut dyn FnMut(Reply) -> ControlFlow<()>,
    ) -> Result<Reply> {
        refuse_unknown("solutions", &["up-to-symmetry", "limit"], arguments)?;
        let (options, started) = (settings::options(arguments, base)?, Instant::now());
        let handle = self.settled(&options)?;
        let count =
            handle.list_up_to(usize::MAX, arguments, &options.since(started), &mut |answer| {
                visit(handle.answered(answer, Vec::new()))
            })?;
        Ok(handle.counted(&count, Vec::new()))
    }

    fn list_up_to(
        &self,
        default: usize,
        arguments: &Arguments,
        options: &Options,
        visit: Visit,
    ) -> Result<Count> {
        let mut left = arguments.number("limit")?.unwrap_or(default);
        if left == 0 {
            return Err(Error::input("‹limit› is at least 1"));
        }
        self.instance.list(arguments.has("up-to-symmetry"), options, &mut |answer| {
            visit(answer)?;
            left -= 1;
            if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    /// A record with the instance, and with the notes on it and on the job.
    fn record(&self, notes: Vec<String>) -> Record {
        self.label.record().with("notes", [self.notes(), notes].concat())
    }

    fn answered(&self, answer: Box<dyn Answer>, notes: Vec<String>) -> Reply {
        let (mut record, outcome) = (self.record(notes), answer.summary());
        answer.add_to(&mut record);
        let text = format!(
            "{} ({}, {})",
            answer.sentence(),
            outcome.method,
            seconds(outcome.stats.seconds)
        );
        Reply { record, text, answer: Some(answer), ..Reply::default() }
    }

    fn counted(&self, count: &Count, notes: Vec<String>) -> Reply {
        let about = self.instance.about();
        let mut record = self.record([notes, about.count_notes()].concat());
        add_count(&mut record, count);
        add_search_spaces(&mut record, about);
        let mut lines = count_sentences(about.solution_noun(), count);
        lines[0] += &format!(" ({}, {})", count.method, seconds(count.stats.seconds));
        Reply { record, text: joined(lines, "\n"), ..Reply::default() }
    }

    fn judged(&self, judgement: Judgement) -> Reply {
        let (mut record, text) = (self.record(judgement.notes.clone()), judgement.text());
        judgement.add_to(&mut record);
        Reply { record, text, ..judgement.drawing.map(Reply::from).unwrap_or_default() }
    }
}

/// The formula's file and the proof's, if they are asked for.
fn proof_files(arguments: &Arguments) -> Result<Option<[OutputFile; 2]>> {
    let paths: Vec<PathBuf> = ["formula", "proof", "journal"]
        .iter()
        .filter_map(|name| arguments.text(name))
        .map(PathBuf::from)
        .collect();
    clashes::refuse([], &paths)?;
    match [arguments.text("formula"), arguments.text("proof")].map(|name| name.map(Path::new)) {
        [None, None] => Ok(None),
        [Some(formula), Some(proof)] if !arguments.has("shard") => {
            Ok(Some([OutputFile::create(formula)?, OutputFile::create(proof)?]))
        }
        _ => Err(Error::input("‹proof› and ‹formula› go together, and not with ‹shard›")),
    }
}

/// A note on what the proof shows, or on why there is none.
fn prove(
    files: Option<[OutputFile; 2]>,
    options: &Options,
    claim: impl FnOnce() -> Result<Claim, NoClaim>,
) -> Result<Option<String>> {
    files
        .map(|files| {
            claim().map_or_else(|why| Ok(why.to_string()), |claim| claim.prove(files, options))
        })
        .transpose()
}

fn solve(handle: &Handle, arguments: &Arguments, options: &Options) -> Result<Reply> {
    if arguments.has("candidates") {
        refuse_unknown("solve with ‹candidates›", &["candidates"], arguments)?;
        return Ok(handle.answered(handle.instance.candidates(options)?, Vec::new()));
    }
    let files = proof_files(arguments)?;
    let answer = handle.instance.solve(arguments.has("unique"), options)?;
    let outcome = answer.summary();
    let mut notes = run_notes(options, outcome.status, &outcome.stats);
    notes.extend(prove(files, options, || Claim::of_answer(&handle.instance, &*answer, options))?);
    Ok(handle.answered(answer, notes))
}

fn count(handle: &Handle, arguments: &Arguments, options: &Options) -> Result<Reply> {
    let files = proof_files(arguments)?;
    let (journal, shard) =
        (arguments.text("journal").map(PathBuf::from), arguments.parsed("shard")?);
    let count = handle
        .instance
        .count(&CountPlan { journal, shard, title: Some(handle.title()) }, options)?;
    let mut notes = run_notes(options, count.status, &count.stats);
    notes.extend(prove(files, options, || Claim::of_count(&handle.instance, &count, options))?);
    Ok(handle.counted(&count, notes))
}

fn gallery(handle: &Handle, arguments: &Arguments, options: &Options) -> Result<Reply> {
    let mut drawings: Vec<Drawing> = Vec::new();
    let count = handle.list_up_to(MAX_GALLERY, arguments, options, &mut |answer| {
        let caption = (drawings.len() + 1).to_string();
        drawings.extend(
            answer
                .drawings()
                .into_iter()
                .map(|drawing| Drawing { caption: caption.clone(), ..drawing }),
        );
        if drawings.len() < MAX_GALLERY {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    let which = if count.status == Status::Counted { "all" } else { "the first" };
    let title = format!("{}: {which} {}", handle.title(), drawings.len());
    Ok(Reply {
        picture: Some(Shown::Gallery(drawings, title)),
        ..handle.counted(&count, Vec::new())
    })
}

fn required<'a>(arguments: &'a Arguments, name: &'a str) -> Result<&'a Source> {
    arguments.all(name).next().ok_or_else(|| Error::input(format!("‹{name}› is missing")))
}

fn check(handle: &Handle, arguments: &Arguments, _: &Options) -> Result<Reply> {
    required(arguments, "solution")?.read_either("solution", |text| {
        match &handle.instance.submissions(text)?[..] {
            [solution] => Ok(handle.judged(handle.instance.check(solution, true)?)),
            several => Err(Error::input(format!(
                "these are {} solutions; check one at a time",
                several.len()
            ))),
        }
    })
}

fn explain(handle: &Handle, _: &Arguments, options: &Options) -> Result<Reply> {
    let (explanation, mut record) = (handle.instance.explain(options)?, handle.record(Vec::new()));
    add_explanation(&mut record, &explanation);
    let caption = explanation_sentence(&explanation);
    let text = joined(
        [&caption]
            .into_iter()
            .chain(explanation.conflict.iter().map(|culprit| &culprit.description)),
        "\n  ",
    );
    Ok(Reply { record, text, ..Drawing { caption, ..explanation.drawing }.into() })
}

fn form(arguments: &Arguments) -> DimacsForm {
    let [names, annotate, textbook, reduced, break_symmetry, shuffle] =
        ["names", "annotate", "textbook", "reduced", "break-symmetry", "shuffle"]
            .map(|name| arguments.has(name));
    DimacsForm { names, annotate, textbook, reduced, break_symmetry, shuffle }
}

/// See [`Instance::bounded`].
fn bounded(
    handle: &Handle,
    arguments: &Arguments,
    options: &Options,
) -> Result<(Instance, Option<Decimal>)> {
    let bounded = unless_stopped(handle.instance.bounded(arguments.parsed("bound")?, options))?;
    bounded.ok_or_else(|| Error::refused(NO_OPTIMUM))
}

fn audit(handle: &Handle, arguments: &Arguments, options: &Options) -> Result<Reply> {
    let (instance, _) = bounded(handle, arguments, options)?;
    let audited = required(arguments, "formula")?
        .read_either("formula", |text| instance.audit(text, STYLE, options))?;
    let mut record = handle.record(audited.audit.notes.clone());
    audited.add_to(&mut record);
    let picture =
        Some(Shown::Gallery(audited.audit.drawings.clone(), audited.sentence().to_owned()));
    Ok(Reply {
        record,
        text: audited.text(STYLE) + audited.sentence(),
        picture,
        ..Reply::default()
    })
}

fn trace(handle: &Handle, arguments: &Arguments, options: &Options) -> Result<Reply> {
    let most = arguments.number("max-steps")?.unwrap_or(DEFAULT_STEPS as usize);
    if !(1..=MAX_STEPS).contains(&most) {
        return Err(Error::refused(format!(
            "‹max-steps› goes from 1 to {MAX_STEPS}; the command's `trace` goes further"
        )));
    }
    let style = TraceStyle { fold: !arguments.has("unfold"), form: form(arguments) };
    let (mut steps, mut frames, mut lines) = (Vec::new(), Vec::new(), String::new());
    let instance = match arguments.has("bound") {
        true => bounded(handle, arguments, options)?.0,
        false => handle.instance.clone(),
    };
    let answer = instance.trace(&style, options, &mut |step| {
        let mut record = Record::default().with("step", steps.len() + 1);
        step.add_to(&mut record);
        steps.push(record);
        frames.push(step.drawing());
        frames.extend(arguments.has("graph").then(|| step.implication_graph()).flatten());
        lines += &format!("{:>5}  {}\n", steps.len(), step.sentence);
        if steps.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    let mut reply = handle.answered(answer, Vec::new());
    reply.record.add("steps", steps);
    Ok(Reply { text: lines + &reply.text, picture: Some(Shown::Frames(frames)), ..reply })
}

fn dimacs(handle: &Handle, arguments: &Arguments, options: &Options) -> Result<Reply> {
    let file = arguments.text("output").map(|path| formula_file(path.as_ref())).transpose()?;
    let (instance, bound) = bounded(handle, arguments, options)?;
    let write = |out: &mut dyn std::io::Write| instance.write_dimacs(form(arguments), options, out);
    let mut text = Vec::new();
    let stats = match file {
        Some(mut file) => write(&mut file).and_then(|stats| file.commit().map(|()| stats))?,
        None => write(&mut text)?,
    };
    let mut record =
        handle.record(Vec::new()).with("status", Status::Solved).with("method", "dimacs");
    record.add_some("bound", bound.map(Exact)).add("stats", stats);
    Ok(Reply { record, text: String::from_utf8_lossy(&text).into_owned(), ..Reply::default() })
}

fn decode(handle: &Handle, arguments: &Arguments, _: &Options) -> Result<Reply> {
    let (header, formula) = required(arguments, "formula")?
        .read_either("formula", |text| Ok((read_header(text)?, text.to_owned())))?;
    let started = Instant::now();
    match required(arguments, "answer")?.read_either("answer", |text| Ok(read_answer(text)?))? {
        SolverAnswer::Satisfiable(model) => Ok(match handle.instance.decode(&header, &model) {
            Ok(answer) => handle.answered(answer, Vec::new()),
            Err(broken) => {
                let broken = foreign_variables(&formula, &model).map_or(broken, |why| vec![why]);
                handle.judged(Judgement::new(broken, started))
            }
        }),
        SolverAnswer::Unsatisfiable => Err(Error::input(UNVERIFIED)),
        _ => Err(Error::input(NO_ANSWER)),
    }
}

fn hint(handle: &Handle, arguments: &Arguments, options: &Options) -> Result<Reply> {
    let extent = match (arguments.has("all"), arguments.has("until-placed")) {
        (true, _) => HintExtent::All,
        (_, true) => HintExtent::Placement,
        _ => HintExtent::Step,
    };
    let (plan, mut notes) = (HintPlan { extent, drawings: MAX_GALLERY }, Vec::new());
    let advice =
        handle.instance.hint(arguments.all("progress").next(), &plan, &mut notes, options)?;
    notes.extend(advice.note().map(str::to_owned));
    let lines = advice.hints.iter().map(|hint| hint.sentence()).chain([advice.message.clone()]);
    Ok(Reply {
        record: handle.record(notes).with("steps", advice.records(&Record::default())),
        text: joined(lines, "\n"),
        picture: Some(Shown::Gallery(advice.drawings(), String::new())),
        ..Reply::default()
    })
}

fn grade(handle: &Handle, _: &Arguments, options: &Options) -> Result<Reply> {
    let (grading, mut record) = (handle.instance.grade(options)?, handle.record(Vec::new()));
    grading.add_to(&mut record);
    Ok(Reply { record, text: grading.sentence(), ..Reply::default() })
}
