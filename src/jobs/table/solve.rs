//! `solve`.

use super::call::Task;
use super::labels::{LABELS, LabelFile};
use super::proof::{FORMULA, PROOF, ProofFiles};
use super::{Call, Exit, Job, Reply};
use crate::jobs::answer::Answer;
use crate::jobs::arguments::Parameter;
use crate::jobs::claim::Claim;
use crate::jobs::family::Entries;
use crate::present::Layout;
use crate::present::results::run_notes;
use crate::puzzle::{Error, Result};

pub const JOB: Job = Job {
    name: "solve",
    summary: "Find one solution, or the best one where the puzzle has a goal",
    examples: &[
        "puzzlesat solve queens 8 -o queens.png",
        "puzzlesat solve sudoku 1....2....3....4 --unique",
        "puzzlesat solve pack --bin 4x4 3x1:2 1x3:2 2x2",
    ],
    parameters: &[
        Parameter::switch(
            "unique",
            "Also say whether the solution is the only one, and show a second if not",
        ),
        Parameter::switch("candidates", "Show the values that each cell takes in some solution"),
        Parameter::switch(
            "redundant",
            "If the solution is the only one, list the givens of which any one could go",
        ),
        PROOF,
        FORMULA,
        LABELS.excluding("candidates"),
    ],
    has_patience: true,
    is_on_page: true,
    run,
    ..Job::USUAL
};

fn run(call: &Call, entries: Entries) -> Result<()> {
    let [unique, candidates, redundant] =
        ["unique", "candidates", "redundant"].map(|name| call.arguments.has(name));
    if candidates && redundant {
        return Err(Error::refused("ask for ‹candidates› or for ‹redundant›, one at a time"));
    }
    let proof = ProofFiles::open(call)?;
    let labels = LabelFile::open(call)?;
    call.each(entries, &|task| {
        let mut answer = match candidates {
            true => task.instance.candidates(task.options)?,
            false if redundant => task.instance.redundant(task.options)?,
            false => task.instance.solve(unique, task.options)?,
        };
        call.front.answered();
        answer.respell(&|message| call.front.spell(message));
        let mut reply = reply(call, task, &*answer);
        labels.write(call, &*answer, &mut reply)?;
        proof.write(call, task, &mut reply, || {
            Claim::of_answer(task.instance, &*answer, task.options)
        });
        reply.answer = task.wants_drawings.then_some(answer);
        Ok(reply)
    })
}

fn reply(call: &Call, task: &Task, answer: &dyn Answer) -> Reply {
    let (view, outcome) = (&call.view, answer.summary());
    let mut reply = Reply {
        text: call.heading(task.label),
        notes: run_notes(task.options, outcome.status, &outcome.stats),
        exit: Exit::of(outcome.status),
        ..task.reply(call)
    };
    reply.add_answer(answer, view);
    reply.add_rows(answer, task.row_keys(None), view);
    if !view.has_text {
        return reply;
    }
    reply.sentences.extend(view.is_kept.then(|| answer.sentence()));
    // Scripts asked for a verdict on uniqueness, so it goes where they read.
    if outcome.solution.is_none() || outcome.unique.is_some() {
        reply.conclude(&answer.sentence(), outcome.method, &outcome.stats, view);
    } else if call.has_many && !view.has_boards() {
        reply.method = Some(outcome.method);
        reply.add_stats(&outcome.stats, view);
    } else {
        reply.conclude_solution(&answer.sentence(), outcome.method, &outcome.stats, view);
    }
    if call.has_many && view.layout == Some(Layout::Matrix) {
        reply.text.push('\n');
    }
    reply
}
