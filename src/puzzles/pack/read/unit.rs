//! Units of length, and exact conversion between them.

use rust_decimal::Decimal;

use super::MAX_DECIMALS;
use crate::puzzle::{Error, Result};
use crate::sorting::Sorting;

/// The short form of a unit, if one is written.
pub(crate) type Unit = Option<&'static str>;

/// The length of each unit in tenths of a millimetre, and its spellings, the short form first.
const UNITS: &[(i64, &[&str])] = &[
    (10, &["mm", "millimeter", "millimeters", "millimetre", "millimetres"]),
    (100, &["cm", "centimeter", "centimeters", "centimetre", "centimetres"]),
    (1000, &["dm"]),
    (10_000, &["m", "meter", "meters", "metre", "metres"]),
    (254, &["in", "inch", "inches", "zoll", "pouces", "\"", "''", "″", "”"]),
    (3048, &["ft", "foot", "feet", "'", "′", "’"]),
    (9144, &["yd", "yard", "yards"]),
];

pub(crate) fn named(text: &str) -> Unit {
    let text = text.trim().trim_end_matches('.');
    let known = UNITS.iter().find(|unit| unit.1.iter().any(|name| name.eq_ignore_ascii_case(text)));
    known.map(|unit| unit.1[0])
}

/// A short form as a sentence has it.
pub(crate) fn spelled(unit: &str) -> &str {
    if unit == "in" { "inches" } else { unit }
}

/// Splits `12.5 mm` into its number and its unit. An unknown unit stays with the number.
pub(crate) fn split(text: &str) -> (&str, Unit) {
    let end = text.trim_end_matches(|c: char| !c.is_numeric()).len();
    named(&text[end..]).map_or((text, None), |unit| (&text[..end], Some(unit)))
}

fn tenths(unit: &str) -> Decimal {
    UNITS.iter().find(|known| known.1[0] == unit).map_or(1, |known| known.0).into()
}

/// The length in another unit. It is exact unless it has more than [`MAX_DECIMALS`].
pub(crate) fn converted(length: Decimal, from: Unit, to: Unit) -> Decimal {
    match from.zip(to).filter(|(from, to)| from != to) {
        Some((from, to)) => (length * tenths(from) / tenths(to)).normalize(),
        None => length,
    }
}

pub(crate) fn is_metric(unit: &str) -> bool {
    unit.ends_with('m')
}

/// Whether it is too large to be taken for granted: boards are 8 ft by 6, meaning inches.
pub(crate) fn is_coarse(unit: &str) -> bool {
    tenths(unit) > tenths("in")
}

/// Two sides in one unit: the finer of theirs if that is exact, or else millimetres. Either both
/// have a unit or neither has.
pub(crate) fn paired(sides: [(Decimal, Unit); 2]) -> Result<([Decimal; 2], Unit)> {
    if let [(size, Some(unit)), (bare, None)] | [(bare, None), (size, Some(unit))] = sides {
        return Err(Error::input(format!(
            "{size} is in {}, but {bare} has no unit; write a unit on every size, or in the title of each column",
            spelled(unit)
        )));
    }
    let mut finer_first = sides.map(|side| side.1);
    finer_first.order_by_key(|unit| unit.map(tenths));
    let in_unit = |unit: Unit| (sides.map(|(length, own)| converted(length, own, unit)), unit);
    let mut choices = finer_first.into_iter().chain([Some("mm")]).map(in_unit);
    choices.find(|(sides, _)| sides.iter().all(|side| side.scale() <= MAX_DECIMALS)).ok_or_else(
        || {
            Error::input(format!(
                "in one unit, the sizes need more than {MAX_DECIMALS} decimals; round them"
            ))
        },
    )
}
