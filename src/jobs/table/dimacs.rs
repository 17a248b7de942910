//! `dimacs`.

use std::io::{self, Write};
use std::path::Path;

use rust_decimal::Decimal;

use super::{Call, Ending, Front, Job, OUTPUT, Reply};
use crate::jobs::arguments::{Arguments, Kind, Parameter};
use crate::jobs::family::Entries;
use crate::jobs::instance::Instance;
use crate::jobs::{DimacsForm, formula_file};
use crate::present::results::stats_text;
use crate::present::{Exact, Record};
use crate::puzzle::{Error, Options, Result, Status};

pub const JOB: Job = Job {
    name: "dimacs",
    summary: "Write the formula in DIMACS",
    examples: &[
        "puzzlesat dimacs queens 8 --amo ladder -o queens.cnf",
        "puzzlesat dimacs pack --bin 4x3 3x1:2 1x3:2 2x2 --bound 4",
    ],
    parameters: &[
        Parameter::switch("names", "Add a comment line for each of the puzzle's variables"),
        Parameter::switch(
            "annotate",
            "Name every variable, and put a comment before each constraint's clauses",
        ),
        TEXTBOOK,
        REDUCED,
        BREAK_SYMMETRY,
        SHUFFLE,
        BOUND,
    ],
    writes: &[Ending::Other],
    run,
    ..Job::USUAL
};

// These say which formula it is. `trace` takes them too.
pub const TEXTBOOK: Parameter =
    Parameter::switch("textbook", "Keep every variable, with the givens as unit clauses")
        .excluding("reduced");
pub const REDUCED: Parameter =
    Parameter::switch("reduced", "Keep only what propagation leaves open");
pub const BREAK_SYMMETRY: Parameter = Parameter::switch(
    "break-symmetry",
    "Add lex-leader clauses, which keep one of each family of symmetric solutions",
);
pub const SHUFFLE: Parameter =
    Parameter::switch("shuffle", "Permute variables and clauses by ‹seed›; `decode` undoes it");
pub const BOUND: Parameter = Parameter::new(
    "bound",
    Kind::Word("N"),
    "For a goal: ask for this objective or better [default: the optimum, found first]",
);

pub fn form(arguments: &Arguments) -> DimacsForm {
    let [names, annotate, textbook, reduced, break_symmetry, shuffle] =
        ["names", "annotate", "textbook", "reduced", "break-symmetry", "shuffle"]
            .map(|name| arguments.has(name));
    DimacsForm { names, annotate, textbook, reduced, break_symmetry, shuffle }
}

/// See [`Instance::bounded`]. `None` if the search for the optimum was stopped, which is then told.
pub fn bounded(
    call: &Call,
    instance: &Instance,
    options: &Options,
    reply: &mut Reply,
) -> Result<Option<(Instance, Option<Decimal>)>> {
    let asked = call.arguments.parsed("bound")?;
    let (instance, bound) = match instance.bounded(asked, options) {
        Err(Error::Stopped) => {
            let why = "the optimum is not proved, so name the objective with ‹bound N›";
            let stopped = Reply {
                complaint: Some(format!("{why}: {}", Error::Stopped)),
                error: Some(Error::refused(why)),
                ..Reply::failure(call.record(Record::default), Error::Stopped)
            };
            return call.front.send(stopped).map(|()| None);
        }
        other => other?,
    };
    if let Some(bound) = bound.filter(|_| asked.is_none()) {
        reply.notes.push(format!(
            "note: the formula asks for the optimum, {bound}; ‹bound N› asks for another objective"
        ));
    }
    Ok(Some((instance, bound)))
}

fn run(call: &Call, entries: Entries) -> Result<()> {
    let (options, view) = (call.options()?, &call.view);
    let (dashes, paths): (Vec<&Path>, Vec<&Path>) =
        call.arguments.paths(OUTPUT).partition(|path| path.as_os_str() == "-");
    let is_printed = paths.is_empty() || !dashes.is_empty();
    if is_printed && !view.has_text {
        return Err(Error::refused("a formula is not JSON; write it with -o FILE, or drop ‹json›"));
    }
    let files = paths.into_iter().map(formula_file).collect::<Result<Vec<_>>>()?;
    let (label, instance) = call.only(entries)?;
    let mut reply = call.reply(&label, &instance);
    let Some((instance, bound)) = bounded(call, &instance, &options, &mut reply)? else {
        return Ok(());
    };
    let write = |out: &mut dyn Write| {
        instance.write_dimacs(form(call.arguments), &call.in_time(&options), out)
    };
    let mut stats = if is_printed { write(&mut Printed(call.front))? } else { Default::default() };
    for mut file in files {
        stats = write(&mut file).map_err(|error| match error {
            Error::Io { cause, .. } => Error::io(file.path(), cause),
            other => other.within(file.path().display()),
        })?;
        file.commit()?;
    }
    call.front.answered();
    if stats.symmetries == Some(1) {
        reply.notes.push("note: no symmetry of this instance is known, so none is broken".into());
    }
    reply.add(|record| {
        record.add("status", Status::Solved).add("method", "dimacs");
        record.add_some("bound", bound.map(Exact)).add("stats", &stats);
    });
    match is_printed && view.has_stats {
        true => call.front.note(stats_text(&stats).trim_end()),
        false => reply.add_stats(&stats, view),
    }
    call.front.send(reply)
}

struct Printed<'p>(&'p dyn Front);

impl Write for Printed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.print(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
