//! Pencil puzzles as text, links and `.non` files. The first line names the genre, or is `link`.
//! What follows a line `---` is an answer to check.
#![no_main]

use std::time::Duration;

use puzzlesat::Options;
use puzzlesat::bindings::{Arguments, Handle, Source, run};
use puzzlesat_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((genre, rest)) = text.split_once('\n') else { return };
    let (puzzle, answer) = rest.split_once("\n---\n").unwrap_or((rest, ""));
    let mut arguments = Arguments::default();
    arguments.sources.push(Source::text("puzzle", puzzle));
    let Some(handles) = accepted(Handle::read(genre, &arguments, 1)) else { return };
    for (job, name, value) in [
        ("convert", "to", "text"),
        ("convert", "to", "link"),
        ("check", "solution", answer),
        ("solve", "threads", "1"),
    ] {
        let (mut arguments, mut options) = (Arguments::default(), Options::default());
        arguments.add(name, Source::word(value));
        options.time_limit = Some(Duration::from_millis(50));
        accepted(run(job, &handles, None, arguments, options, None));
    }
});
