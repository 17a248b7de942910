//! The command line's grammar, which follows from the table of jobs and the list of puzzles.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};

use super::in_flags;
use crate::jobs::arguments::{Arguments, Kind, Parameter, Source, one_of};
use crate::jobs::family::Description;
use crate::jobs::settings::SETTINGS;
use crate::jobs::table::{JOBS, Job, OUTPUT, Subject, job};
use crate::present::{Layout, joined};
use crate::puzzles::{FAMILIES, owners};

static OUTPUT_FLAGS: [Parameter; 5] = [
    Parameter::new(OUTPUT, Kind::Written, "A picture (.png, .svg, .pdf), an animation (.gif) or a table (.csv); for `dimacs` and `generate`, the file to write. May be repeated").repeatable(),
    Parameter::switch("json", "JSON Lines on standard output, and nothing else there"),
    Parameter::new("format", one_of!(Layout), "How text shows a solution [default: board]"),
    Parameter::switch("stats", "Add times, counters and the size of each rule to the text"),
    Parameter::switch("quiet", "No progress, hints or notes"),
];

#[derive(Default)]
pub struct OutputFlags {
    pub files: Vec<PathBuf>,
    pub json: bool,
    pub format: Option<Layout>,
    pub stats: bool,
    pub quiet: bool,
}

impl OutputFlags {
    pub fn of(matches: &ArgMatches) -> OutputFlags {
        let files = matches.get_raw(OUTPUT).into_iter().flatten().map(PathBuf::from).collect();
        let format = matches.get_one::<String>("format").and_then(|name| name.parse().ok());
        let [json, stats, quiet] = ["json", "stats", "quiet"].map(|name| matches.get_flag(name));
        OutputFlags { files, json, format, stats, quiet }
    }
}

pub fn command() -> Command {
    let new = |name: &'static str, summary: &'static str, examples: &[&str]| {
        Command::new(name)
            .about(summary)
            .after_help(format!("Examples:\n  {}", examples.join("\n  ")))
    };
    // Building the flags of every job would take longer than most small puzzles do.
    let jobs = JOBS.iter().map(|job| new(job.name, job.summary, job.examples).defer(with_flags));
    let serve = new(
        "serve",
        "Open the interactive page",
        &["puzzlesat serve", "puzzlesat serve --port 9000 --no-open"],
    )
    .arg(
        (Arg::new("port").long("port").value_name("PORT").value_parser(value_parser!(u16)))
            .default_value("8642")
            .help("The port on 127.0.0.1; 0 takes any free one"),
    )
    .arg(flag(&Parameter::switch("no-open", "Do not open a browser")));
    let shell =
        Arg::new("shell").value_name("SHELL").required(true).help("The shell to complete for");
    let completions =
        new("completions", "Print shell completions", &["source <(puzzlesat completions bash)"])
            .arg(shell.value_parser(value_parser!(clap_complete::Shell)));
    let examples = [
        "puzzlesat solve queens 8 -o queens.png",
        "puzzlesat count queens 4..8",
        "puzzlesat solve pack --bin 4x4 3x1:2 1x3:2 2x2",
    ];
    new("puzzlesat", "Solve, count, draw and explain board puzzles with SAT", &examples)
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(
            jobs.chain(cfg!(feature = "web").then_some(serve))
                .chain([completions, super::fzn::command()]),
        )
}

fn with_flags(command: Command) -> Command {
    let Ok(job) = job(command.get_name()) else { return command };
    let command = match job.subject {
        Subject::Files => command.args(job.parameters.iter().map(operand)),
        subject => {
            with_puzzle(command.args(job.parameters.iter().map(flag)), subject == Subject::Family)
        }
    };
    let output = |own: &Parameter| {
        let short = [(OUTPUT, 'o'), ("quiet", 'q')].into_iter().find(|(name, _)| *name == own.name);
        let flag = flag(own).short(short.map(|(_, letter)| letter)).help_heading("Output");
        if own.name == "format" { flag.value_name("FORMAT").action(ArgAction::Set) } else { flag }
    };
    command.args(OUTPUT_FLAGS.iter().map(output))
}

/// The instance, and the values of the job's parameters, of the puzzle's and of the settings.
pub fn arguments(job: &Job, matches: &ArgMatches) -> Arguments {
    let words = |name: &str| matches.get_raw(name).into_iter().flatten();
    let mut arguments = Arguments::default();
    let mut declared: Vec<&Parameter> = job.parameters.iter().chain(&OUTPUT_FLAGS[..1]).collect();
    if job.subject != Subject::Files {
        arguments.sources = words("instance").map(Source::path).collect();
        parameters(job.subject == Subject::Family)
            .chain(SETTINGS)
            .for_each(|own| declared.push(own));
    }
    for &Parameter { name, kind, .. } in declared {
        match kind {
            Kind::Switch if matches.get_flag(name) => arguments.add(name, Source::word("")),
            Kind::Switch => {}
            Kind::Word(_) | Kind::Choice(_) => {
                words(name)
                    .for_each(|word| arguments.add(name, Source::word(word.to_string_lossy())));
            }
            _ => words(name).for_each(|word| arguments.add(name, Source::path(word))),
        }
    }
    arguments
}

/// Each parameter once, with those that the command takes first. The others are still parsed, so
/// that their refusal can say where they belong.
fn parameters(generate: bool) -> impl Iterator<Item = &'static Parameter> {
    let of_all = |generate| {
        FAMILIES.iter().flat_map(move |family| family.description().parameters_to(generate))
    };
    let mut seen = HashSet::new();
    of_all(generate).chain(of_all(!generate)).filter(move |parameter| seen.insert(parameter.name))
}

fn file(arg: Arg) -> Arg {
    arg.value_parser(value_parser!(OsString)).value_hint(ValueHint::FilePath)
}

/// A file that is named by its place on the command line.
fn operand(parameter: &Parameter) -> Arg {
    (file(Arg::new(parameter.name)).value_name(parameter.name.to_uppercase()))
        .help(in_flags(parameter.help))
        .required(parameter.is_required)
        .default_value(parameter.implied)
        .action(if parameter.repeats { ArgAction::Append } else { ArgAction::Set })
}

fn flag(parameter: &Parameter) -> Arg {
    let flag = (Arg::new(parameter.name).long(parameter.name).help(in_flags(parameter.help)))
        .required(parameter.is_required)
        .conflicts_with_all(parameter.excludes);
    let flag = parameter.needs.into_iter().fold(flag, |flag, other| flag.requires(other));
    let flag = match parameter.kind {
        Kind::Switch => return flag.action(ArgAction::SetTrue),
        Kind::Word(form) => flag.value_name(form).allow_negative_numbers(true),
        Kind::Choice(names) => {
            flag.value_name("NAME").value_parser(PossibleValuesParser::new(names()))
        }
        Kind::File | Kind::Written => file(flag).value_name("FILE"),
        Kind::TextOrFile => file(flag).value_name("TEXT|FILE").allow_hyphen_values(true),
    };
    match parameter.implied {
        Some(value) => flag.num_args(0..=1).default_missing_value(value),
        None => flag.action(ArgAction::Append),
    }
}

/// A flag under the puzzles that take it. Where they differ on its meaning, each has its say.
fn puzzle_flag(parameter: &Parameter, generate: bool) -> Arg {
    let owners: Vec<_> = owners(parameter.name, generate).collect();
    let meanings: Vec<_> = owners.chunk_by(|a, b| a.1.help == b.1.help).collect();
    let names = |owners: &[(&str, _)]| crate::puzzles::named(owners.iter().map(|owner| owner.0));
    let is_list = parameter.repeats && matches!(parameter.kind, Kind::Choice(_));
    let flag = flag(parameter).hide(owners.is_empty()).value_delimiter(is_list.then_some(','));
    match meanings[..] {
        [owners] => flag.help_heading(format!("For {}", names(owners))),
        _ => {
            let says = meanings
                .iter()
                .map(|owners| format!("For {}: {}", names(owners), owners[0].1.help));
            flag.help(in_flags(&joined(says, "\n"))).help_heading("For several puzzles")
        }
    }
}

/// Adds the puzzle, its instance, its parameters and the settings.
fn with_puzzle(command: Command, generate: bool) -> Command {
    let (singles, genres) =
        FAMILIES.split_at(FAMILIES.partition_point(|own| own.group().is_none()));
    let names = FAMILIES.iter().map(|family| family.description());
    let names = names.map(|known| PossibleValue::new(known.name).help(known.summary));
    let kinds = singles.iter().map(|family| family.description());
    let kinds = kinds.map(|known| format!("{}: {}", known.name, known.summary));
    let groups = genres.chunk_by(|a, b| a.group() == b.group()).map(|group| {
        let names = joined(group.iter().map(|family| family.description().name), ", ");
        format!("  {}: {names}", group[0].group().unwrap_or_default())
    });
    let kinds = format!("{}\nPencil puzzles:\n{}", joined(kinds, "\n"), joined(groups, "\n"));
    // One genre stands for them all.
    let descriptions = || singles.iter().chain(genres.first()).map(|family| family.description());
    let forms = descriptions().zip(0..).map(|(known, at)| {
        let name = if at < singles.len() { known.name } else { "A pencil puzzle" };
        format!("{name}: {}", known.instance.help)
    });
    let instance = match generate {
        true => "A size, or a range such as 8..10".to_owned(),
        false => in_flags(&format!("{}\nThe file - is standard input", joined(forms, "\n"))),
    };
    let example =
        |known: &Description| if generate { known.generator_example } else { known.example };
    let examples = descriptions().filter(|known| !example(known).is_empty());
    let examples =
        joined(examples.map(|known| format!("Such as: {} {}", known.name, example(known))), "\n");
    let setting = |setting: &Parameter| {
        flag(setting).value_delimiter(setting.repeats.then_some(',')).help_heading("Method")
    };
    command
        .arg(
            Arg::new("puzzle")
                .value_name("PUZZLE")
                .required(true)
                .help(kinds)
                .hide_possible_values(true)
                .value_parser(PossibleValuesParser::new(names)),
        )
        .arg(
            file(Arg::new("instance"))
                .value_name("INSTANCE")
                .long_help(format!("{instance}\n\n{examples}"))
                .help(instance)
                .action(ArgAction::Append),
        )
        .args(parameters(generate).map(|parameter| puzzle_flag(parameter, generate)))
        .args(SETTINGS.iter().map(setting))
}
