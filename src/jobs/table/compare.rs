//! `compare`.

use super::{Call, Figure, Job, Reply, cell};
use crate::jobs::arguments::{Kind, Parameter};
use crate::jobs::compare::{CHARTS, Experiment, Trial, chart_kind};
use crate::jobs::family::{Entries, Entry, Label};
use crate::present::results::seconds;
use crate::present::{Record, aligned_row, joined};
use crate::puzzle::{Engine, Result};
use crate::render::ChartKind;

pub const JOB: Job = Job {
    name: "compare",
    summary: "Run engines, encodings, solvers and seeds side by side",
    examples: &[
        "puzzlesat compare queens 4..12 -o chart.png -o runs.csv",
        "puzzlesat compare queens 8 --count",
        "puzzlesat compare queens 30 --whole --amo pairwise,product --solver varisat,batsat",
    ],
    parameters: &[
        Parameter::switch("count", "Count all solutions instead of finding the first"),
        Parameter::new(
            "chart",
            Kind::Choice(|| CHARTS.map(|(name, _)| name).into()),
            "What a picture shows: time by size, runs finished by time, or time and share satisfiable by clause ratio [default: size]",
        ),
        Parameter::switch(
            "summary",
            "Sum up each engine even after one run of it, and in JSON too",
        ),
    ],
    run,
    ..Job::USUAL
};

fn run(call: &Call, entries: Entries) -> Result<()> {
    let (arguments, view) = (call.arguments, &call.view);
    // Each run has a time limit of its own.
    call.front.answered();
    let mut experiment = Experiment::new(arguments, arguments.has("count"), call.base.clone())?;
    let (mut table, mut subject, mut kind) = (None, String::new(), ChartKind::default());
    for Entry { label, instance } in entries {
        let notes = instance.as_ref().map_or(Vec::new(), |read| read.about().notes().to_vec());
        let mut hear = |experiment: &Experiment, record: Record, trial: Result<&Trial>| {
            let record = call.record(|| record);
            let trial = match trial {
                Ok(trial) => trial,
                Err(error) => return call.front.send(Reply::failure(record, error)),
            };
            let cells = experiment.cells(trial).into_iter();
            let (header, row) = cells.map(|(name, value)| (name, cell(value))).unzip();
            let table = table.get_or_insert_with(|| TextTable::new(&label, experiment));
            let text = if view.is_kept { String::new() } else { table.line(experiment, trial) };
            let (input_notes, rows) = (notes.clone(), vec![row]);
            call.front.send(Reply { text, record, input_notes, header, rows, ..Reply::default() })
        };
        match instance {
            Ok(instance) => {
                kind = chart_kind(arguments.text("chart").unwrap_or("size"), &instance)?;
                subject = if call.has_many {
                    instance.name().to_owned()
                } else {
                    instance.about().title()
                };
                experiment.run(&label, &instance, &mut hear)?
            }
            Err(error) => hear(&experiment, label.record(), Err(error))?,
        }
    }
    if experiment.trials.is_empty() {
        return Ok(());
    }
    let (mut summary, is_asked) = (Reply::default(), arguments.has("summary"));
    if view.is_kept {
        let rows: Vec<_> = experiment.trials.iter().map(|trial| experiment.cells(trial)).collect();
        summary.record =
            Some(Record::default().with("rows", rows).with("summary", experiment.summaries()));
        summary.text = experiment.summary_text();
    } else if view.has_records && is_asked {
        let line = |one| Record::default().with("summary", one).into_line();
        summary.text = experiment.summaries().into_iter().map(line).collect();
    } else if view.has_text && (is_asked || call.has_many || experiment.seeds.len() > 1) {
        summary.text = format!("\n{}", experiment.summary_text());
    }
    call.front.send(summary)?;
    call.front.save(Figure::Chart(experiment.chart(&subject, kind)))
}

/// Rows print as they finish, so the widths are fixed in advance.
struct TextTable {
    /// Each column's title, its width, and whether it is shown.
    columns: [(&'static str, usize, bool); 14],
    has_header: bool,
}

impl TextTable {
    fn new(label: &Label, experiment: &Experiment) -> TextTable {
        let contestants = || experiment.contestants.iter();
        let engines = || contestants().map(|one| one.options.engine);
        let sat = engines().any(Engine::is_sat);
        let teaching = engines().any(Engine::is_teaching);
        let search = engines().any(|engine| !engine.is_sat() && !engine.is_teaching());
        let columns = [
            ("instance", label.to_string().len() + 2, true),
            ("engine", contestants().map(|one| one.name.len()).max().unwrap_or(0), true),
            ("seed", 0, experiment.seeds.len() > 1),
            ("result", 13, true),
            ("time", 8, true),
            ("encoding", 0, sat),
            ("solving", 8, sat),
            ("variables", 0, sat || teaching),
            ("clauses", 9, sat || teaching),
            ("decisions", 0, teaching),
            ("conflicts", 0, teaching),
            ("assignments", 0, search),
            ("backtracks", 0, search),
            ("method", 0, true),
        ];
        TextTable { columns, has_header: false }
    }

    fn line(&mut self, experiment: &Experiment, trial: &Trial) -> String {
        let Trial { label, stats, .. } = trial;
        let aids = [(stats.cubes, "cubes"), (stats.symmetries, "symmetries")]
            .map(|(count, aid)| count.map(|count| format!("{count} {aid}")));
        let skipped = trial.skipped_solver.then(|| "no solver ran".to_owned());
        let method =
            [Some(trial.method.to_owned())].into_iter().chain(aids).chain([skipped]).flatten();
        let name = experiment.contestants[trial.contestant].name.clone();
        let cells = [label.to_string(), name, trial.seed.to_string(), trial.verdict()]
            .into_iter()
            .chain(
                [Some(stats.seconds), stats.encode_seconds, stats.solve_seconds]
                    .map(|time| cell(time.map(seconds))),
            )
            .chain([stats.variables, stats.clauses, stats.decisions, stats.conflicts].map(cell))
            .chain([stats.assignments, stats.backtracks].map(cell))
            .chain([joined(method, ", ")]);
        let shown: Vec<_> = self.columns.iter().zip(cells).filter(|(column, _)| column.2).collect();
        let widths: Vec<usize> =
            shown.iter().map(|(column, _)| column.1.max(column.0.len())).collect();
        let numbers =
            shown.iter().position(|(column, _)| column.0 == "time").unwrap_or(0)..widths.len() - 1;
        let header = shown.iter().map(|(column, _)| column.0.to_owned()).collect();
        let header = (!std::mem::replace(&mut self.has_header, true)).then_some(header);
        let rows = header.into_iter().chain([shown.into_iter().map(|(_, cell)| cell).collect()]);
        rows.map(|row: Vec<String>| aligned_row(&row, &widths, numbers.clone())).collect()
    }
}
