//! `audit`.

use super::dimacs::{BOUND, bounded};
use super::{Call, Ending, Exit, Figure, Job};
use crate::jobs::AuditStatus;
use crate::jobs::arguments::{Kind, Parameter};
use crate::jobs::family::Entries;
use crate::puzzle::Result;

pub const JOB: Job = Job {
    name: "audit",
    summary: "Tell whether someone else's CNF is the puzzle, and show a counterexample if not",
    examples: &["puzzlesat audit queens 8 --formula mine.cnf -o fault.png"],
    parameters: &[
        Parameter::new("formula", Kind::File, "The CNF to judge. A board's square is variable (r-1)k+c, and a Sudoku's value ((r-1)N+(c-1))N+v, unless `c var` lines say otherwise").required(),
        BOUND,
    ],
    writes: &[Ending::Picture],
    run,
    ..Job::USUAL
};

fn run(call: &Call, entries: Entries) -> Result<()> {
    let (options, style) = (call.options()?, call.view.style());
    let (label, instance) = call.only(entries)?;
    let mut reply = call.reply(&label, &instance);
    let Some((instance, _)) = bounded(call, &instance, &options, &mut reply)? else {
        return Ok(());
    };
    let formula = call.arguments.required("formula")?;
    let audited = formula.read(|text| instance.audit(text, style, &call.in_time(&options)))?;
    call.front.answered();
    let audit = &audited.audit;
    reply.add(|record| audited.add_to(record));
    reply.text = audited.text(style);
    reply.conclude(audited.sentence(), audit.method, &audit.stats, &call.view);
    reply.add_notes(&audit.notes);
    reply.drawings = audit.drawings.clone();
    reply.exit = match audit.status {
        AuditStatus::Valid => Exit::Answered,
        AuditStatus::Invalid => Exit::No,
        AuditStatus::Stopped => Exit::Stopped,
    };
    call.front.send(reply)?;
    call.front.save(Figure::Boards(audited.sentence().to_owned()))
}
