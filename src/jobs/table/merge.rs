//! `merge`.

use std::path::PathBuf;

use super::count::{COLUMNS, row};
use super::{Call, Ending, Job, Reply, Subject};
use crate::jobs::arguments::{Kind, Parameter};
use crate::jobs::family::{Entries, Label};
use crate::present::results::{add_count, count_sentences};
use crate::present::{joined, printable};
use crate::puzzle::Result;

pub const JOB: Job = Job {
    name: "merge",
    summary: "Add up the journals of a count's shards",
    examples: &["puzzlesat merge shard*.jsonl"],
    subject: Subject::Files,
    parameters: &[Parameter::new(
        "journals",
        Kind::File,
        "The journals that `count ‹journal›` wrote",
    )
    .repeatable()
    .required()],
    writes: &[Ending::Table],
    run,
    ..Job::USUAL
};

fn run(call: &Call, _: Entries) -> Result<()> {
    let journals: Vec<PathBuf> = call.arguments.paths("journals").map(PathBuf::from).collect();
    let merged = crate::merge(&journals)?;
    let missing: Vec<String> = merged.missing.iter().map(ToString::to_string).collect();
    let message = (!missing.is_empty())
        .then(|| format!("no total yet; missing or unfinished shards: {}", joined(&missing, ", ")));
    let lines = message.as_ref().map_or_else(
        || count_sentences("solution", &merged.count),
        |message| vec![format!("partial: {message}")],
    );
    let mut reply = Reply {
        record: call.record(|| Label::Text(merged.instance.clone()).record()),
        text: format!("{} (merge)\n{}\n", printable(&merged.instance), joined(lines, "\n")),
        header: COLUMNS.into(),
        rows: vec![row(&merged.instance, &merged.count)],
        ..Reply::default()
    };
    reply.add(|record| {
        add_count(record, &merged.count);
        record.add("missing", &missing).add_some("message", message);
    });
    call.front.send(reply)
}
