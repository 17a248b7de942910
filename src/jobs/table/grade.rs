//! `grade`.

use super::{Call, Exit, Job, Reply, cell};
use crate::jobs::HintStatus;
use crate::jobs::family::Entries;
use crate::puzzle::Result;

pub const JOB: Job = Job {
    name: "grade",
    summary: "Rate how hard a puzzle is for a person",
    examples: &["puzzlesat grade sudoku 1.....2..3.....4"],
    run,
    ..Job::USUAL
};

fn run(call: &Call, entries: Entries) -> Result<()> {
    call.each(entries, &|task| {
        let grading = task.instance.grade(task.options)?;
        let mut reply = Reply {
            exit: match grading.status {
                HintStatus::Ambiguous => Exit::No,
                status => super::hint::exit(status),
            },
            text: format!("{}{}\n", call.prefix(task.label), grading.sentence()),
            header: vec!["instance", "rating", "grade", "techniques"],
            rows: vec![vec![
                task.label.to_string(),
                cell(grading.rating.map(|rating| format!("{rating:.1}"))),
                grading.grade.map_or(grading.in_short(), |grade| grade.to_string()),
                grading.techniques.join("; "),
            ]],
            ..task.reply(call)
        };
        reply.add(|record| grading.add_to(record));
        reply.add_stats(&grading.stats, &call.view);
        if task.wants_drawings {
            let mut drawing = task.instance.drawing();
            drawing.caption += &format!(": {}", grading.in_short());
            reply.drawings.push(drawing);
        }
        Ok(reply)
    })
}
