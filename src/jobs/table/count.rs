//! `count`.

use std::path::PathBuf;
use std::sync::Once;

use puzzlesat_solver::count::CountPlan;

use super::call::Task;
use super::proof::{FORMULA, PROOF, ProofFiles};
use super::{Call, Ending, Exit, Job, Reply, cell};
use crate::jobs::arguments::{Kind, Parameter};
use crate::jobs::claim::Claim;
use crate::jobs::family::Entries;
use crate::present::results::{add_count, add_search_spaces, count_sentences, run_notes, seconds};
use crate::present::{SearchSpace, aligned_row};
use crate::puzzle::{self, Result, Status};

pub const COLUMNS: [&str; 7] =
    ["instance", "status", "count", "count_up_to_symmetry", "count_labelled", "method", "seconds"];

pub const JOB: Job = Job {
    name: "count",
    summary: "Count the solutions; for a puzzle with a goal, the optimal ones",
    examples: &[
        "puzzlesat count queens 4..8",
        "puzzlesat count queens 10 --shard 1/8 --journal shard1.jsonl",
        "puzzlesat count pack --bin 4x4 3x1:2 1x3:2 2x2",
    ],
    parameters: &[
        Parameter::new(
            "journal",
            Kind::Written,
            "Record each finished cube here; the same command resumes from it",
        ),
        Parameter::new("shard", Kind::Word("I/N"), "Count only share I of N, from 1")
            .excluding("proof"),
        PROOF,
        FORMULA,
    ],
    writes: &[Ending::Table],
    is_on_page: true,
    run,
    ..Job::USUAL
};

fn run(call: &Call, entries: Entries) -> Result<()> {
    let (proof, table) = (ProofFiles::open(call)?, SizeTable::new(call));
    let shard = call.arguments.parsed("shard")?;
    let journal = call.arguments.paths("journal").next();
    journal.map_or(Ok(()), |_| call.refuse_many("‹journal›"))?;
    call.each(entries, &|task| {
        let about = task.instance.about();
        if let Some(engine) = about.faster_counter().filter(|_| task.options.engine.is_sat()) {
            call.front.note(&format!(
                "hint: this SAT count may take long; ‹engine {engine}› is far faster"
            ));
        }
        let plan =
            CountPlan { journal: journal.map(PathBuf::from), shard, title: Some(about.title()) };
        let count = task.instance.count(&plan, task.options)?;
        call.front.answered();
        let mut reply = Reply {
            exit: Exit::unless_stopped(count.status),
            notes: run_notes(task.options, count.status, &count.stats),
            header: COLUMNS.into(),
            rows: vec![row(&task.label.to_string(), &count)],
            ..task.reply(call)
        };
        reply.add_notes(&about.count_notes());
        reply.add(|record| {
            add_count(record, &count);
            add_search_spaces(record, about);
        });
        if call.view.has_text {
            let mut lines = count_sentences(about.solution_noun(), &count);
            reply.sentences = [lines.clone(), about.count_notes()].concat();
            lines[0] += &format!(" ({}, {})", count.method, seconds(count.stats.seconds));
            let prefix = call.prefix(task.label);
            reply.text = match &table {
                Some(table) => table.row(task, &count),
                None => lines.iter().map(|line| format!("{prefix}{line}\n")).collect(),
            };
            reply.add_stats(&count.stats, &call.view);
        }
        proof
            .write(call, task, &mut reply, || Claim::of_count(task.instance, &count, task.options));
        Ok(reply)
    })
}

pub fn row(label: &str, count: &puzzle::Count) -> Vec<String> {
    let figures =
        [&count.count, &count.up_to_symmetry, &count.labelled].map(|figure| cell(figure.as_ref()));
    [label.to_owned(), count.status.to_string()]
        .into_iter()
        .chain(figures)
        .chain([count.method.to_owned(), count.stats.seconds.to_string()])
        .collect()
}

/// The counts of a range of sizes, beside their search spaces. Rows print as they finish, so the
/// largest instance sets the widths.
struct SizeTable {
    header: Vec<String>,
    widths: Vec<usize>,
    header_printed: Once,
}

impl SizeTable {
    fn new(call: &Call) -> Option<SizeTable> {
        let size = call.arguments.largest_size().filter(|_| call.has_many)?;
        let largest =
            call.family?.read(&call.arguments.of_size(size)).ok()?.next()?.instance.ok()?;
        let digits = |space: &SearchSpace| cell(space.size.as_ref()).len();
        let spaces = largest.about().search_spaces();
        let most = digits(spaces.last()?);
        let mut columns = vec![("k", size.to_string().len())];
        columns.extend(spaces.iter().map(|space| (space.formula, digits(space))));
        columns.extend([("solutions", most), ("up to symmetry", most), ("method", 0)]);
        Some(SizeTable {
            header: columns.iter().map(|column| column.0.to_owned()).collect(),
            widths: columns.iter().map(|column| column.0.chars().count().max(column.1)).collect(),
            header_printed: Once::new(),
        })
    }

    fn row(&self, task: &Task, count: &puzzle::Count) -> String {
        let line = |cells: &[String]| aligned_row(cells, &self.widths, 0..self.widths.len() - 1);
        let mut text = String::new();
        self.header_printed.call_once(|| text = line(&self.header));
        let at_least = if count.status == Status::Counted { "" } else { "at least " };
        let spaces =
            task.instance.about().search_spaces().into_iter().map(|space| ("", space.size));
        let figures = spaces
            .chain([&count.count, &count.up_to_symmetry].map(|figure| (at_least, figure.clone())))
            .map(|(prefix, figure)| {
                figure.map_or("-".to_owned(), |figure| format!("{prefix}{figure}"))
            });
        let row: Vec<String> = [task.label.to_string()]
            .into_iter()
            .chain(figures)
            .chain([count.method.to_owned()])
            .collect();
        text + &line(&row)
    }
}
