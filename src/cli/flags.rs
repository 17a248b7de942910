//! The flags that follow from the list of puzzles and from the shared settings.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint, value_parser};

use super::report::in_flags;
use crate::core::Solver;
use crate::engines::solver::CommandLine;
use crate::jobs::arguments::{Arguments, Kind, Parameter, Source};
use crate::jobs::settings::SETTINGS;
use crate::present::joined;
use crate::puzzles::family::{Description, Family};
use crate::puzzles::{FAMILIES, family, owners};

/// The puzzle, its instance, its parameters and the settings.
pub struct PuzzleArgs<const GENERATE: bool> {
    pub family: &'static dyn Family,
    pub arguments: Arguments,
    /// Every word that may name a file to read, or a solver to run.
    pub paths: Vec<PathBuf>,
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

fn flag(parameter: &Parameter) -> Arg {
    let flag = Arg::new(parameter.name).long(parameter.name).help(in_flags(parameter.help));
    let flag = match parameter.kind {
        Kind::Switch => return flag.action(ArgAction::SetTrue),
        Kind::Word(form) => flag.value_name(form).allow_negative_numbers(true),
        Kind::Choice(names) => {
            flag.value_name("NAME").value_parser(PossibleValuesParser::new(names()))
        }
        Kind::File => flag
            .value_name("FILE")
            .value_parser(value_parser!(OsString))
            .value_hint(ValueHint::FilePath),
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
    let names = |owners: &[(&str, _)]| joined(owners.iter().map(|owner| owner.0), ", ");
    let flag = flag(parameter).hide(owners.is_empty());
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

impl<const GENERATE: bool> Args for PuzzleArgs<GENERATE> {
    fn augment_args(command: Command) -> Command {
        let descriptions = || FAMILIES.iter().map(|family| family.description());
        let names = descriptions().map(|known| PossibleValue::new(known.name).help(known.summary));
        let forms = descriptions().map(|known| format!("{}: {}", known.name, known.instance.help));
        let instance = match GENERATE {
            true => "A size, or a range such as 8..10".to_owned(),
            false => in_flags(&format!("{}\nThe file - is standard input", joined(forms, "\n"))),
        };
        let example =
            |known: &Description| if GENERATE { known.generator_example } else { known.example };
        let examples = descriptions().filter(|known| !example(known).is_empty());
        let examples = joined(
            examples.map(|known| format!("Such as: {} {}", known.name, example(known))),
            "\n",
        );
        let setting = |setting: &Parameter| {
            flag(setting).value_delimiter(setting.repeats.then_some(',')).help_heading("Method")
        };
        command
            .arg(
                Arg::new("puzzle")
                    .value_name("PUZZLE")
                    .required(true)
                    .value_parser(PossibleValuesParser::new(names)),
            )
            .arg(
                Arg::new("instance")
                    .value_name("INSTANCE")
                    .long_help(format!("{instance}\n\n{examples}"))
                    .help(instance)
                    .action(ArgAction::Append)
                    .value_parser(value_parser!(OsString))
                    .value_hint(ValueHint::FilePath),
            )
            .args(parameters(GENERATE).map(|parameter| puzzle_flag(parameter, GENERATE)))
            .args(SETTINGS.iter().map(setting))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const GENERATE: bool> FromArgMatches for PuzzleArgs<GENERATE> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let words = |name: &str| matches.get_raw(name).into_iter().flatten();
        let name = matches.get_one::<String>("puzzle").map_or("", String::as_str);
        let family = family(name)
            .map_err(|why| clap::Error::raw(clap::error::ErrorKind::InvalidValue, why))?;
        let mut arguments = Arguments::default();
        let mut paths: Vec<PathBuf> = words("instance").map(PathBuf::from).collect();
        arguments.sources = words("instance").map(Source::path).collect();
        for &Parameter { name, kind, .. } in parameters(GENERATE).chain(SETTINGS) {
            match kind {
                Kind::Switch if matches.get_flag(name) => arguments.add(name, Source::word("")),
                Kind::Switch => {}
                Kind::File => {
                    paths.extend(words(name).map(PathBuf::from));
                    words(name).for_each(|word| arguments.add(name, Source::path(word)));
                }
                Kind::Word(_) | Kind::Choice(_) => {
                    words(name)
                        .for_each(|word| arguments.add(name, Source::word(word.to_string_lossy())));
                }
            }
        }
        for solver in arguments.all("solver") {
            if let Ok(Solver::Program(text)) = solver.as_str().parse() {
                paths.extend(CommandLine::parse(&text).into_iter().flat_map(CommandLine::files));
            }
        }
        Ok(PuzzleArgs { family, arguments, paths })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}
