//! Runs the commands that the README, the docs and `--help` show, so that they cannot go stale.
//!
//! In a `console` block, a line after `$ ` is a command, or several joined by ` | `, and the lines
//! below it are what it prints. Times differ from run to run, and `...` stands for any lines.

use crate::common::*;

/// A line with each time taken out.
fn timeless(line: &str) -> String {
    let words: Vec<&str> = line.split_whitespace().collect();
    let is_unit = |at: usize| {
        words.get(at).is_some_and(|word| ["s", "ms", "µs"].contains(&word.trim_end_matches(')')))
    };
    (0..words.len())
        .filter(|&at| !is_unit(at) && !is_unit(at + 1))
        .map(|at| words[at])
        .collect::<Vec<_>>()
        .join(" ")
}

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        Some((line, rest)) => printed
            .first()
            .is_some_and(|first| timeless(first) == timeless(line) && matches(rest, &printed[1..])),
    }
}

/// For each command of the page, what it printed if that is not what the page shows.
fn run_page(page: &std::path::Path) -> Vec<Option<String>> {
    let (shell, text) = (Shell::new(), std::fs::read_to_string(page).unwrap());
    let blocks = text.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
    let commands = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    let run = |entry: &str| {
        let mut lines = entry.lines();
        let command = lines.next().unwrap();
        let mut printed = String::new();
        for stage in command.split(" | ") {
            let ran = shell.pipe(&printed, stage.strip_prefix("puzzlesat ").unwrap());
            assert!([0, 1, 3].contains(&ran.code), "{}: {command}: {}", page.display(), ran.err);
            printed = ran.out;
        }
        let is_as_shown = matches(&lines.collect::<Vec<_>>(), &printed.lines().collect::<Vec<_>>());
        (!is_as_shown).then(|| format!("{}: {command} prints:\n{printed}", page.display()))
    };
    commands.map(run).collect()
}

#[test]
fn the_manual_prints_what_it_shows() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([root.join("README.md")]);
    let commands: Vec<_> = pages.flat_map(|page| run_page(&page)).collect();
    assert!(commands.len() >= 30);
    let stale: String = commands.into_iter().flatten().collect();
    assert!(stale.is_empty(), "{stale}");
}

#[test]
fn the_examples_in_help_run() {
    let shell = Shell::new();
    for command in [
        "solve", "count", "list", "check", "dimacs", "explain", "compare", "trace", "generate",
        "merge", "convert",
    ] {
        let help = shell.run(&format!("{command} --help")).out;
        for example in help.lines().filter_map(|line| line.strip_prefix("  puzzlesat ")) {
            shell.run(&example.replace('*', "1")).exits(0);
        }
    }
}
