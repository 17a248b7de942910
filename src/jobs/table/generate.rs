//! `generate`.

use std::io::Write;
use std::path::Path;
use std::time::Instant;

use super::call::shared_out;
use super::{Call, Ending, Job, OUTPUT, Reply, Subject, batch};
use crate::jobs::arguments::{Arguments, Kind, Parameter};
use crate::jobs::family::{Entries, Family, Form, generate};
use crate::jobs::settings;
use crate::output::OutputFile;
use crate::present::Record;
use crate::puzzle::{Error, Options, Result, Status};
use crate::render::MAX_GALLERY;

/// The most instances of each size, and the most in all that are kept in memory.
const MAX_EACH: usize = 10_000_000;
const MAX_KEPT: usize = 1_000_000;

pub const JOB: Job = Job {
    name: "generate",
    summary: "Make random instances",
    examples: &[
        "puzzlesat generate sudoku --size 9 --seed 7",
        "puzzlesat generate pack --bin 60x60 --pieces 100 --width 2..15 --height 2..10",
        "puzzlesat generate queens 12 --blocked 60",
        "puzzlesat generate cnf 20 --ratio 3..6 --puzzles 2 -o family/",
    ],
    subject: Subject::Family,
    parameters: &[Parameter::new(
        "puzzles",
        Kind::Word("N"),
        "How many instances of each size and grade; `-o FOLDER/` gives each its own file [default: 1]",
    )],
    writes: &[Ending::Picture, Ending::Other],
    parts: Some("puzzles"),
    run,
    ..Job::USUAL
};

fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// The family's members, for one grade after another.
fn members(family: &dyn Family, arguments: &Arguments) -> Result<Vec<Arguments>> {
    if !arguments.has("grade") {
        return family.members(arguments);
    }
    let grades = arguments.all("grade").flat_map(|list| list.as_str().split(','));
    let of_grade = |grade: &str| family.members(&arguments.with("grade", grade.trim()));
    Ok(grades.map(of_grade).collect::<Result<Vec<_>>>()?.concat())
}

fn run(call: &Call, _: Entries) -> Result<()> {
    let (arguments, view, seed) = (call.arguments, &call.view, settings::fresh_seed());
    let family = call.family.ok_or_else(|| Error::input("name the kind of puzzle to generate"))?;
    let options = settings::options(arguments, Options { seed, ..call.base.clone() })?;
    let (description, members) = (family.description(), members(family, &JOB.others(arguments))?);
    let each = arguments.number("puzzles")?.unwrap_or(1);
    let count = each.saturating_mul(members.len());
    if view.is_kept && !(1..=MAX_KEPT).contains(&count) {
        return Err(Error::refused(format!("one call generates 1 to {MAX_KEPT} puzzles")));
    }
    if !(1..=MAX_EACH).contains(&each) {
        return Err(Error::refused(format!("‹puzzles› goes from 1 to {MAX_EACH}")));
    }

    let paths = arguments.paths(OUTPUT).filter(|path| Ending::of(path) != Ending::Picture);
    let (dashes, paths): (Vec<&Path>, Vec<&Path>) = paths.partition(|path| path.as_os_str() == "-");
    let is_printed = view.has_text && !view.is_kept && (paths.is_empty() || !dashes.is_empty());
    let has_picture = view.has_drawings && !view.is_kept;
    let (folders, files): (Vec<&Path>, Vec<&Path>) =
        paths.into_iter().partition(|path| is_folder(path));
    if count > 1 && !description.has_lists && (is_printed || !files.is_empty()) {
        return Err(Error::refused(format!(
            "these are {count} instances, and a file holds one; write them with -o FOLDER/, or take ‹json›"
        )));
    }
    if count > MAX_GALLERY && has_picture {
        return Err(Error::refused(format!(
            "a picture holds up to {MAX_GALLERY} puzzles; lower ‹puzzles›"
        )));
    }
    let mut files = files.into_iter().map(OutputFile::create).collect::<Result<Vec<_>>>()?;
    for folder in &folders {
        std::fs::create_dir_all(folder).map_err(|cause| Error::io(folder, cause))?;
    }

    let (threads, options) = shared_out(options, count > 1);
    let limit = options.time_limit.filter(|_| count == 1);
    call.front.expect_by(limit.and_then(|limit| Instant::now().checked_add(limit)));
    let form = Form { layout: view.layout, is_listed: count > 1 && !view.is_kept };
    let make = |number: usize| {
        (number, generate(family, &members[number / each], form, number as u64, &options))
    };
    batch::in_order(0..count, threads, make, |(number, made)| {
        call.front.answered();
        let (made, stats) = made?;
        if has_picture && made.drawing.is_none() {
            let name = description.name;
            return Err(Error::refused(format!(
                "this instance has no picture until it is solved; pipe it to `puzzlesat solve {name} - -o FILE`"
            )));
        }
        // In a list, an empty line parts the instances that take several lines.
        let listed = |text: &str| {
            format!("{}{text}", if number > 0 && text.lines().nth(1).is_some() { "\n" } else { "" })
        };
        for file in &mut files {
            let csv = made.csv.as_ref().filter(|_| Ending::of(file.path()) == Ending::Table);
            let text = listed(csv.unwrap_or(&made.text));
            file.write_all(text.as_bytes()).map_err(|cause| Error::io(file.path(), cause))?;
        }
        for folder in &folders {
            let digits = count.to_string().len();
            let name =
                format!("{}-{:0digits$}.{}", description.name, number + 1, description.ending);
            OutputFile::create(&folder.join(name))?.fill(made.text.as_bytes())?;
        }
        let record = call.record(|| match view.is_kept {
            true => Record::default().with("text", &made.text),
            false => (made.record.with("status", Status::Solved).with("method", made.method))
                .with("seed", options.seed)
                .with("stats", stats),
        });
        let text = if is_printed { listed(&made.text) } else { String::new() };
        let drawings = made.drawing.into_iter().collect();
        call.front.send(Reply { record, text, drawings, is_part: true, ..Reply::default() })
    })?;
    files.into_iter().try_for_each(OutputFile::commit)?;
    if !arguments.has("seed") {
        call.front.note(&format!("note: ‹seed {seed}› makes the same again"));
    }
    Ok(())
}
