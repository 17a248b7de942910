//! `hint`.

use super::call::Task;
use super::{Call, Exit, Job, Reply};
use crate::jobs::arguments::{Kind, Parameter};
use crate::jobs::family::Entries;
use crate::jobs::{HintExtent, HintPlan, HintStatus, Hints};
use crate::present::Record;
use crate::puzzle::hint::{Candidate, Pencilled};
use crate::puzzle::{Error, Result};
use crate::render::{MAX_GALLERY, board_text};

pub const JOB: Job = Job {
    name: "hint",
    summary: "Give the easiest next deduction, with its reason",
    examples: &[
        "puzzlesat hint sudoku 1.....2..3.....4",
        "puzzlesat hint sudoku 1.....2..3.....4 --progress 12....2..3.....4 --all",
        "puzzlesat hint sudoku 1.....2..3.....4 -o hint.png",
    ],
    parameters: &[
        Parameter::new(
            "progress",
            Kind::TextOrFile,
            "The grid as the player has filled it so far, or a file with it",
        ),
        Parameter::new(
            "filled",
            Kind::Word("MARKS"),
            "Further entries, such as 'r1c2=5' for a value, r1c2 for shading or r1c2:right for a line",
        )
        .repeatable(),
        Parameter::new("ruled-out", Kind::Word("MARKS"), "What the player has crossed out, likewise")
            .repeatable(),
        Parameter::switch("all", "Go on to the end"),
        Parameter::switch("until-placed", "Go on until a cell is filled").excluding("all"),
    ],
    run,
    ..Job::USUAL
};

fn run(call: &Call, entries: Entries) -> Result<()> {
    let progress = call.arguments.all("progress").next();
    progress.map_or(Ok(()), |_| call.refuse_many("‹progress›"))?;
    let marks = |name: &str| -> Result<Vec<Candidate>> {
        let read = |text: &str| {
            let words = text.split([' ', ',', '\n']).filter(|word| !word.is_empty());
            words.map(str::parse).collect::<Result<Vec<Candidate>, &str>>().map_err(Error::input)
        };
        Ok(call.arguments.each(name, read)?.concat())
    };
    let (places, removes) = (marks("filled")?, marks("ruled-out")?);
    let pencilled = Pencilled { places, removes, is_on_board: false };
    let extent = match (call.arguments.has("all"), call.arguments.has("until-placed")) {
        (true, _) => HintExtent::All,
        (_, true) => HintExtent::Placement,
        _ => HintExtent::Step,
    };
    call.each(entries, &|task| {
        let drawings =
            if task.wants_drawings { MAX_GALLERY + 1 } else { call.view.has_boards().into() };
        let (plan, mut notes) = (HintPlan { extent, drawings }, Vec::new());
        let advice = task.instance.hint(progress, &pencilled, &plan, &mut notes, task.options)?;
        notes.extend(advice.note().map(str::to_owned));
        Ok(reply(call, task, &advice, &notes))
    })
}

pub(super) fn exit(status: HintStatus) -> Exit {
    match status {
        HintStatus::Invalid | HintStatus::Unsatisfiable => Exit::No,
        HintStatus::Stopped => Exit::Stopped,
        _ => Exit::Answered,
    }
}

fn reply(call: &Call, task: &Task, advice: &Hints, notes: &[String]) -> Reply {
    let (view, steps) = (&call.view, || (1usize..).zip(&advice.hints));
    let mut reply =
        Reply { exit: exit(advice.status), text: call.heading(task.label), ..task.reply(call) };
    reply.add_notes(notes);
    if task.wants_drawings {
        reply.drawings = advice.drawings();
    }
    if view.has_rows {
        reply.header = vec!["instance", "step", "technique", "rating", "text"];
        reply.rows.extend(steps().map(|(step, hint)| {
            let (technique, rating) = (hint.technique.to_owned(), format!("{:.1}", hint.rating()));
            vec![task.label.to_string(), step.to_string(), technique, rating, hint.text.clone()]
        }));
    }
    if let Some(mut start) = reply.record.take_if(|_| !view.is_kept) {
        // A reply has room for one record, so the lines go out as its text.
        let notes = [&reply.input_notes, notes].concat();
        start.add_some("notes", Some(notes).filter(|notes| !notes.is_empty()));
        reply.text = advice.records(&start).into_iter().map(Record::into_line).collect();
        return reply;
    }
    reply.add(|record| _ = record.add("steps", advice.records(&Record::default())));
    let (drawing, is_numbered) = match &advice.hints[..] {
        [only] if !advice.has_ending() => (&only.drawing, false),
        _ => (&advice.drawing, !view.is_kept),
    };
    for (step, hint) in steps() {
        let number = if is_numbered { format!("{step}. ") } else { String::new() };
        reply.text += &format!("{number}{}\n", hint.sentence());
    }
    let board = drawing.as_ref().filter(|_| view.has_boards() && !view.is_kept);
    reply.text.extend(board.and_then(|drawing| board_text(drawing, view.width)));
    if !advice.message.is_empty() {
        reply.text += &format!("{}\n", advice.message);
    }
    reply.add_stats(&advice.stats, view);
    reply
}
