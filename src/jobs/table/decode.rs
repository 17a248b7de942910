//! `decode`.

use std::time::Instant;

use puzzlesat_encodings::dimacs::{Answer, Header, read_answer, read_header};

use super::reply::RowKeys;
use super::{Call, Exit, Job, Reply, Subject};
use crate::input::lines;
use crate::jobs::arguments::{Kind, Parameter, Source};
use crate::jobs::family::{Entries, Entry, Label};
use crate::jobs::{NO_ANSWER, UNVERIFIED, foreign_variables};
use crate::present::Judgement;
use crate::present::results::add_summary;
use crate::puzzle::{Error, Outcome, Result, Status};

pub const JOB: Job = Job {
    name: "decode",
    summary: "Turn any solver's answer to a dumped formula into a checked solution",
    examples: &["cadical queens.cnf | puzzlesat decode queens.cnf -o queens.png"],
    subject: Subject::Files,
    parameters: &[
        Parameter::new("formula", Kind::File, "A formula from `puzzlesat dimacs`").required(),
        Parameter::new(
            "model",
            Kind::File,
            "The solver's answer: s and v lines, minisat's result file, or bare literals",
        )
        .implying("-"),
    ],
    run,
    ..Job::USUAL
};

/// The instance is the one that the formula stores, unless the front end has one already.
fn run(call: &Call, mut entries: Entries) -> Result<()> {
    let (formula, model) = (call.arguments.required("formula")?, call.arguments.required("model")?);
    let within = |error: Error| error.within(formula.name());
    let (opening, header) = opening(formula).map_err(within)?;
    let parse = |text: &str| Ok(read_answer(text)?);
    let (label, instance, answer) = match entries.next() {
        Some(Entry { label, instance }) => (label, instance?, model.read_either("answer", parse)?),
        None => {
            let family = call.front.family(&header.puzzle).map_err(|unknown| {
                Error::input(format!("{unknown}; decode it with the program that dumped it"))
            });
            let instance = family.and_then(|family| family.restore(&header.instance));
            (Label::Text(formula.name().to_owned()), instance.map_err(within)?, model.read(parse)?)
        }
    };
    let (started, view, mut reply) = (Instant::now(), &call.view, call.reply(&label, &instance));
    let Answer::Satisfiable(model) = answer else {
        return call.front.send(match answer {
            Answer::Unsatisfiable => no_model(reply, Status::Unsatisfiable, UNVERIFIED),
            _ => no_model(reply, Status::Stopped, NO_ANSWER),
        });
    };
    let foreign = foreign_variables(&opening, &model);
    match instance.decode(&header, &model) {
        Err(broken) => {
            reply.add_judgement(Judgement::new(foreign.map_or(broken, |why| vec![why]), started))
        }
        Ok(answer) => {
            let (sentence, outcome) = (answer.sentence() + "; checked and valid", answer.summary());
            reply.add_answer(&*answer, view);
            reply.add_rows(&*answer, RowKeys::default(), view);
            reply.conclude_solution(&sentence, outcome.method, &outcome.stats, view);
            reply.add_notes(foreign.as_slice());
            reply.answer = view.has_drawings.then_some(answer);
        }
    }
    call.front.send(reply)
}

/// A dump up to its `p` line, and its header. The clauses may be gigabytes, and are not read.
fn opening(formula: &Source) -> Result<(String, Header)> {
    let mut opening = String::new();
    for line in lines(formula.open()?) {
        let line = line?;
        opening.extend([&line, "\n"]);
        if line.starts_with('p') {
            break;
        }
    }
    let header = read_header(&opening)?;
    Ok((opening, header))
}

fn no_model(mut reply: Reply, status: Status, message: &str) -> Reply {
    let outcome = Outcome { reason: Some(message.to_owned()), ..Outcome::new(status, "decode") };
    reply.add(|record| add_summary(record, &outcome, |_| ()));
    let (text, error) = (format!("{message} (decode)\n"), Some(Error::input(message)));
    Reply { text, error, exit: Exit::of(status), ..reply }
}
