//! `draw`.

use std::path::Path;

use super::call::shared_out;
use super::{Call, Ending, Exit, Figure, Job, OUTPUT, Reply, batch};
use crate::jobs::arguments::{Arguments, Kind, Parameter, Source};
use crate::jobs::booklet::{Leaf, pages};
use crate::jobs::family::{Entries, Entry};
use crate::present::{counted, joined};
use crate::puzzle::{Error, Options, Result};

/// The most instances in one booklet. All are held in memory until it is written.
const MAX_BOOKLET: usize = 10_000;
const MAX_PER_PAGE: usize = 100;

pub const JOB: Job = Job {
    name: "draw",
    summary: "Print instances as a numbered booklet",
    examples: &[
        "puzzlesat draw sudoku 1.....2..3.....4 --answers -o booklet.pdf",
        "puzzlesat draw queens 4..9 -o boards.png",
        "puzzlesat draw sudoku 1.....2..3.....4 --also queens=6 --paper letter -o mixed.pdf",
    ],
    parameters: &[
        Parameter::new("also", Kind::Word("PUZZLE=INSTANCE"), "Go on with puzzles of another kind")
            .repeatable(),
        Parameter::switch("answers", "Add pages with the solutions"),
        Parameter::new(
            "title",
            Kind::Word("TEXT"),
            "The heading of the pages [default: the file's name]",
        ),
        Parameter::new(
            "titles",
            Kind::Word("TEXT"),
            "A title for each puzzle: repeat it, or give one on each line [default: its kind]",
        )
        .repeatable(),
        Parameter::new(
            "per-page",
            Kind::Word("N"),
            "How many puzzles share a page [default: as their sizes allow]",
        ),
        Parameter::switch("no-grades", "Leave out the grades"),
    ],
    writes: &[Ending::Picture],
    has_patience: true,
    parts: Some("puzzles"),
    run,
    ..Job::USUAL
};

/// Up to `most` of the instances that a word such as `stars=week.txt` names.
fn also(call: &Call, word: &str, most: usize, options: &Options) -> Result<Vec<Entry>> {
    if call.view.is_kept {
        return Err(Error::refused("give all the puzzles in one list; drop ‹also›"));
    }
    let form = || Error::input("‹also› takes a puzzle and its instance, as in stars=week.txt");
    let (name, instance) = word.split_once('=').ok_or_else(form)?;
    let mut arguments = Arguments::default();
    arguments.sources.push(Source::path(instance));
    let entries = call.front.family(name)?.read(&arguments)?.take(most);
    let settled = entries.map(|entry| entry.settled(&options.limits()));
    Ok(settled.inspect(|entry| call.pass_on_notes(entry)).collect())
}

fn run(call: &Call, entries: Entries) -> Result<()> {
    let (arguments, files) = (call.arguments, || call.arguments.paths(OUTPUT));
    if !call.view.has_drawings {
        return Err(Error::refused("draw needs a file to write, such as -o booklet.pdf"));
    }
    let (threads, options) = shared_out(call.options()?, call.has_many);
    let mut entries: Vec<Entry> = entries.take(MAX_BOOKLET + 1).collect();
    for word in arguments.all("also") {
        entries.extend(also(call, word.as_str(), MAX_BOOKLET + 1 - entries.len(), &options)?);
    }
    let (count, mut leaves) = (entries.len(), Vec::new());
    if count > MAX_BOOKLET {
        return Err(Error::refused(format!(
            "a booklet holds up to {MAX_BOOKLET} instances; split the list"
        )));
    }
    let per_page = arguments.number("per-page")?;
    if per_page.is_some_and(|count| !(1..=MAX_PER_PAGE).contains(&count)) {
        return Err(Error::input(format!("‹per-page› goes from 1 to {MAX_PER_PAGE}")));
    }
    let titles: Vec<&str> = arguments.all("titles").flat_map(|own| own.as_str().lines()).collect();
    if !titles.is_empty() && titles.len() != count {
        let [titles, puzzles] = [counted(titles.len(), "title"), counted(count, "puzzle")];
        return Err(Error::input(format!(
            "‹titles› has {titles} for {puzzles}; give one for each"
        )));
    }
    let work = |(index, Entry { label, instance }): (usize, Entry)| {
        let made = instance.and_then(|instance| {
            let leaf = Leaf::of(
                &instance,
                titles.get(index).copied(),
                !arguments.has("no-grades"),
                arguments.has("answers"),
                &options,
            )?;
            Ok((Some(leaf), call.reply(&label, &instance)))
        });
        made.unwrap_or_else(|error| (None, call.failure(&label, error)))
    };
    batch::in_order(entries.into_iter().enumerate(), threads, work, |(leaf, mut reply)| {
        call.front.answered();
        if let Some(leaf) = leaf {
            reply.add(|record| leaf.add_to(record, leaves.len() + 1));
            reply.exit = leaf.setback().map_or(Exit::Answered, Exit::of);
            leaves.push(leaf);
        }
        call.front.send(Reply { is_part: true, ..reply })
    })?;
    if call.is_interrupted() {
        return Err(Error::Stopped);
    }
    // A gap would shift the numbers, and is easily missed in print.
    if leaves.len() < count {
        call.front.note("note: no booklet is written, since an instance is missing from it");
        return Ok(());
    }
    let stem = files().next().and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
    call.front.save(Figure::Pages(pages(
        leaves,
        arguments.text("title").unwrap_or(&stem),
        per_page,
    )))?;
    let puzzles = counted(count, "puzzle");
    call.front.send(Reply::of_text(match joined(files().map(Path::display), " and ") {
        _ if !call.view.has_text => String::new(),
        none if none.is_empty() => format!("a booklet of {puzzles}"),
        files => format!("{puzzles} in {files}\n"),
    }))
}
