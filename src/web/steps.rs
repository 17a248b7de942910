//! A stretch of a search's steps.
//!
//! Searches are repeatable, so each request runs its search from the start, and the server keeps
//! nothing between requests.

use std::ops::ControlFlow;
use std::time::Instant;

use super::caps;
use super::forms::Form;
use super::request::Request;
use crate::jobs::TraceStyle;
use crate::jobs::instance::Instance;
use crate::present::Record;
use crate::puzzle::{Engine, Options, Result, Status};

const GIVEN_UP: &str = "Min-conflicts has given up. It cannot tell whether there is a solution; \
                        a search that backtracks can.";

/// The steps that the request asks for, and how the search ends if it does so by the last of them.
pub fn window(
    instance: &Instance,
    form: Form,
    request: &Request,
    options: &Options,
) -> Result<Record> {
    let (skip, take) =
        (request.skip, request.take.unwrap_or(u64::MAX).clamp(1, caps::STEPS_PER_ANSWER));
    let last = skip.saturating_add(take).min(caps::STEPS);
    let (mut number, mut steps) = (0, Vec::new());
    let style = TraceStyle { fold: request.fold, ..TraceStyle::default() };
    let started = Instant::now();
    let answer = instance.trace(&style, options, &mut |step| {
        number += 1;
        if number > skip {
            let mut record = Record::default().with("step", number);
            step.add_to(&mut record);
            step.add_state_to(&mut record);
            steps.push(record.with("drawing", step.drawing()));
        }
        if number < last { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    let outcome = answer.summary();
    let is_in_time = options.time_limit.is_none_or(|limit| started.elapsed() < limit);
    let has_given_up = options.engine == Engine::MinConflicts && is_in_time;
    let sentence = match outcome.status {
        Status::Stopped if number < last && has_given_up => Some(GIVEN_UP.to_owned()),
        Status::Stopped if number < last => return Err(caps::out_of_time()),
        Status::Stopped if number < caps::STEPS => None,
        Status::Stopped => Some(caps::past(caps::STEPS, "steps of a search").to_string()),
        _ => Some(form.spell(&answer.sentence())),
    };
    let end = sentence.map(|sentence| {
        Record::default()
            .with("steps", number)
            .with("status", outcome.status)
            .with("text", sentence)
    });
    let mut record = Record::default().with("steps", steps);
    record.add_some("end", end);
    Ok(record)
}
