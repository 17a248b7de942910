//! `list`.

use std::ops::ControlFlow;

use super::call::Task;
use super::proof::{FORMULA, PROOF, ProofFiles};
use super::{Call, Exit, Figure, Job, Reply, is_closed_pipe};
use crate::jobs::arguments::{Kind, Parameter};
use crate::jobs::claim::Claim;
use crate::jobs::family::{Entries, Entry};
use crate::present::results::{add_count, add_search_spaces};
use crate::present::submissions::RowLabels;
use crate::present::{Layout, counted};
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Count, Error, Result, Status};
use crate::render::MAX_GALLERY;

pub const JOB: Job = Job {
    name: "list",
    summary: "Print every solution as it is found",
    examples: &[
        "puzzlesat list queens 6 --format line",
        "puzzlesat list queens 8 --up-to-symmetry -o gallery.png",
    ],
    parameters: &[
        Parameter::new("limit", Kind::Word("N"), "Stop after this many"),
        Parameter::switch(
            "up-to-symmetry",
            "One of each family that turns and mirrorings map to each other",
        ),
        PROOF,
        FORMULA,
    ],
    run,
    ..Job::USUAL
};

fn run(call: &Call, entries: Entries) -> Result<()> {
    let (options, view) = (&call.options()?, &call.view);
    let up_to_symmetry = call.arguments.has("up-to-symmetry");
    if up_to_symmetry && call.arguments.has("proof") {
        return Err(Error::refused("a proof covers all solutions; drop ‹up-to-symmetry›"));
    }
    let limit = match call.arguments.number("limit")?.unwrap_or(usize::MAX) {
        0 => return Err(Error::input("‹limit› is at least 1")),
        // A list that is kept whole is kept for its gallery.
        limit if view.is_kept && view.has_drawings => limit.min(MAX_GALLERY),
        limit => limit,
    };
    let (proof, mut labels, mut caption) = (ProofFiles::open(call)?, RowLabels::default(), None);
    for Entry { ref label, instance } in entries {
        let row_label = call.has_many.then(|| labels.next(label));
        let listed = instance.and_then(|ref instance| {
            let task =
                Task { label, instance, options, wants_drawings: view.has_drawings, row_label };
            let count = send_solutions(call, &task, up_to_symmetry, limit)?;
            call.front.answered();
            let about = instance.about();
            let sentence = sentence(about.solution_noun(), &count, up_to_symmetry);
            caption = Some(match call.has_many {
                true => format!("{}s", about.solution_noun()),
                false => format!("{}: {sentence} ({})", about.title(), count.method),
            });
            let mut reply = Reply { exit: Exit::unless_stopped(count.status), ..task.reply(call) };
            if up_to_symmetry {
                reply.add_notes(&about.count_notes());
            }
            reply.add(|record| add_count(record, &count));
            if view.is_kept {
                reply.add(|record| add_search_spaces(record, about));
            }
            reply.conclude_solution(&sentence, count.method, &count.stats, view);
            proof.write(call, &task, &mut reply, || Claim::of_count(instance, &count, options));
            Ok(reply)
        });
        call.front.send(match listed {
            Err(error) if !is_closed_pipe(&error) => call.failure(label, error),
            listed => listed?,
        })?;
    }
    caption.map_or(Ok(()), |caption| call.front.save(Figure::Gallery(caption)))
}

fn send_solutions(call: &Call, task: &Task, up_to_symmetry: bool, limit: usize) -> Result<Count> {
    let (view, mut number, mut sent) = (&call.view, 0, Ok(()));
    call.front.send(Reply::of_text(call.heading(task.label)))?;
    let count = task.instance.list(up_to_symmetry, task.options, &mut |answer| {
        number += 1;
        let record = call.record(|| task.label.record());
        let mut reply = Reply { record, is_part: true, ..Reply::default() };
        reply.add_answer(&*answer, view);
        reply.add_rows(&*answer, task.row_keys(Some(number)), view);
        // One drawing past a gallery's limit lets its caption say that there are more.
        if task.wants_drawings && number <= MAX_GALLERY + 1 {
            let numbered = |drawing| Drawing { caption: number.to_string(), ..drawing };
            reply.drawings.extend(answer.drawings().into_iter().map(numbered));
        }
        if view.is_kept {
            let outcome = answer.summary();
            reply.conclude(&answer.sentence(), outcome.method, &outcome.stats, view);
            reply.input_notes = task.instance.about().notes().to_vec();
            reply.answer = Some(answer);
        } else if view.has_text && view.layout != Some(Layout::Line) {
            reply.text.push('\n');
        }
        sent = call.front.send(reply);
        if sent.is_err() || number == limit {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    sent.and(count)
}

fn sentence(noun: &str, count: &Count, up_to_symmetry: bool) -> String {
    let Some(listed) = &count.count else {
        return "stopped before the optimum was proved".to_owned();
    };
    let listed = counted(listed, noun) + if up_to_symmetry { " up to symmetry" } else { "" };
    match count.status {
        Status::Partial => format!("the first {listed}"),
        Status::Stopped => format!("at least {listed}; stopped before the end"),
        _ => listed,
    }
}
