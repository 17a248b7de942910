//! `convert`.

use super::{Call, Ending, Job, Reply};
use crate::jobs::arguments::{Parameter, one_of};
use crate::jobs::family::Entries;
use crate::present::Notation;
use crate::puzzle::Result;

pub const JOB: Job = Job {
    name: "convert",
    summary: "Write a puzzle, unsolved, as a link or as text",
    examples: &[
        "puzzlesat convert sudoku 1.....2..3.....4 --rule diagonal+ --to link",
        "puzzlesat convert queens 6 --place 1,2 --to text",
    ],
    parameters: &[Parameter::new("to", one_of!(Notation), "The form to write [default: text]")],
    writes: &[Ending::Table],
    run,
    ..Job::USUAL
};

fn run(call: &Call, entries: Entries) -> Result<()> {
    let to = call.arguments.parsed("to")?.unwrap_or(Notation::Text);
    call.each(entries, &|task| {
        let text = task.instance.about().converted(to)?;
        // In a list, an empty line parts the puzzles that take several lines.
        let gap = if call.has_many && text.lines().nth(1).is_some() { "\n" } else { "" };
        let mut reply = Reply {
            text: format!("{}\n{gap}", text.trim_end_matches('\n')),
            header: vec!["instance", "text"],
            rows: vec![vec![task.label.to_string(), text.clone()]],
            ..task.reply(call)
        };
        reply.add(|record| _ = record.add("status", "converted").add("text", &text));
        Ok(reply)
    })
}
