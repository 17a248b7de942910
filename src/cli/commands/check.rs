//! `check`.

use std::time::Instant;

use anyhow::Context as _;

use super::{Command, Context};
use crate::Stats;
use crate::cli::args::CheckArgs;
use crate::cli::console::Console;
use crate::cli::input;
use crate::cli::instances::Instances;
use crate::cli::output::PICTURES;
use crate::cli::report::{Exit, Report};
use crate::present::results::read_solution;
use crate::present::{Present, Record, printable};

impl Command for CheckArgs {
    fn run<P: Present>(&self, instances: Instances<P>, context: &Context) -> anyhow::Result<Exit> {
        let (console, started) = (context.console, Instant::now());
        let mut output = context.open_output(&PICTURES)?;
        let (label, puzzle) = context.only(instances, "check")?;
        let (source, text) = match input::is_file(&self.solution) {
            true => (input::name(&self.solution), input::read(&self.solution, &console.interrupt)?),
            false => ("--solution".to_owned(), self.solution.to_string_lossy().into_owned()),
        };
        let submitted = read_solution(&puzzle, &text).context(source)?;
        let broken =
            submitted.as_ref().map_or_else(Clone::clone, |solution| puzzle.check(solution));
        let mut report = judged(label.record(), &broken, started, console);
        if output.has_room() {
            let caption =
                broken.first().map_or("valid".to_owned(), |first| format!("invalid: {first}"));
            report.drawings.push(puzzle.captioned(submitted.as_ref().ok(), caption));
        }
        console.show(&report)?;
        let exit = report.exit;
        output.take(report)?;
        output.finish("", false).map(|()| exit)
    }
}

/// The checker's verdict, with each broken rule.
pub fn judged(
    mut record: Record,
    broken: &[String],
    started: Instant,
    console: &Console,
) -> Report {
    let (status, exit) =
        if broken.is_empty() { ("valid", Exit::Answered) } else { ("invalid", Exit::No) };
    let text = if console.json {
        record.add("status", status).add("method", "checker");
        if !broken.is_empty() {
            record.add("message", broken.join("; ")).add("violations", broken);
        }
        record
            .with("stats", Stats { seconds: started.elapsed().as_secs_f64(), ..Stats::default() })
            .into_line()
    } else {
        format!("{status} (checker)\n")
            + &broken.iter().map(|rule| format!("  {}\n", printable(rule))).collect::<String>()
    };
    Report { text, exit, ..Report::default() }
}
