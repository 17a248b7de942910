//! The puzzles. Each folder holds all of one, and [`FAMILIES`] is the only list of them.

pub(crate) mod chessboard;
pub(crate) mod cnf;
pub(crate) mod custom;
pub(crate) mod flatzinc;
pub(crate) mod pack;
pub(crate) mod pencil;
pub(crate) mod stars;
pub(crate) mod sudoku;
#[cfg(target_arch = "x86_64")]
mod vectors;

use std::sync::LazyLock;

use crate::input::shown;
use crate::jobs::arguments::{Arguments, Parameter};
use crate::jobs::family::Family;
use crate::jobs::settings::SETTINGS;
use crate::present::joined;
use crate::puzzle::{Error, Result};

/// The command, its help, the page, Python and the shared tests all follow from this list.
pub(crate) static FAMILIES: LazyLock<Vec<&dyn Family>> =
    LazyLock::new(|| SINGLE.iter().copied().chain(pencil::family::families()).collect());

/// Those that are no genre of the pencil kit.
const SINGLE: &[&dyn Family] = &[
    &chessboard::family::QUEENS,
    &chessboard::family::ROOKS,
    &stars::family::StarBattles,
    &sudoku::family::Sudokus,
    &pack::family::Packs,
    &cnf::family::Formulas,
    &flatzinc::family::Models,
    &pencil::family::Links,
];

/// The family that a user or a dump names.
pub(crate) fn family(name: &str) -> Result<&'static dyn Family> {
    FAMILIES.iter().copied().find(|family| family.description().name == name).ok_or_else(|| {
        let names = joined(FAMILIES.iter().map(|family| family.description().name), ", ");
        Error::input(format!("`{}` is none of the built-in puzzles: {names}", shown(name)))
    })
}

/// The families that take a parameter, to read or to generate an instance.
pub(crate) fn owners(
    name: &str,
    generate: bool,
) -> impl Iterator<Item = (&'static str, &'static Parameter)> {
    FAMILIES.iter().map(|family| family.description()).filter_map(move |description| {
        let parameter = description.parameters_to(generate).iter().find(|own| own.name == name);
        Some((description.name, parameter?))
    })
}

/// The names of some families, with one phrase for the genres if all are among them.
pub(crate) fn named<'n>(names: impl IntoIterator<Item = &'n str>) -> String {
    let mut names = Vec::from_iter(names);
    if pencil::genres::all().all(|genre| names.contains(&genre.name)) {
        names.retain(|&name| pencil::genres::all().all(|genre| genre.name != name));
        names.push("pencil puzzles");
    }
    joined(names, ", ")
}

/// Refuses what the family would otherwise pass over in silence.
pub(crate) fn check_arguments(
    family: &dyn Family,
    arguments: &Arguments,
    generate: bool,
) -> Result<()> {
    let description = family.description();
    let (puzzle, own) = (description.name, description.parameters_to(generate));
    for name in arguments.names() {
        let refusal = match own.iter().chain(SETTINGS).find(|known| known.name == name) {
            Some(known) if known.repeats || arguments.all(name).count() == 1 => continue,
            Some(_) => "is given twice; keep one".to_owned(),
            None if description.parameters_to(!generate).iter().any(|other| other.name == name) => {
                match generate {
                    true => "is no part of a generated instance; give it to `solve` instead",
                    false => "is only for `generate`; drop it",
                }
                .to_owned()
            }
            None => match named(owners(name, generate).map(|owner| owner.0)).replace(", ", " and ")
            {
                nobody if nobody.is_empty() => format!("is not a setting of {puzzle}"),
                owners => format!("is for {owners}, not {puzzle}; drop it"),
            },
        };
        return Err(Error::input(format!("‹{}› {refusal}", shown(name))));
    }
    Ok(())
}

/// Reads back an instance that a dump stored as JSON.
fn restore<T: serde::de::DeserializeOwned>(stored: &str) -> Result<T> {
    serde_json::from_str(stored).map_err(|why| {
        Error::input(format!("the stored instance is damaged ({why}); dump it again"))
    })
}
