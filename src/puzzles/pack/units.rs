//! Finds the unit of each size that has none written, and brings all sizes into one.
//!
//! Pieces and sheets lend each other their unit, and both lend it to the kerf and the trim. Where that
//! leaves a doubt, the size is refused: a wrong guess would give a plan that looks right.

use rust_decimal::{Decimal, RoundingStrategy};

use super::build::{Spec, cells};
use super::read::MAX_DECIMALS;
use super::read::number::{self, Marks};
use super::read::unit::{self, Unit, spelled};
use super::spec::{Outline, PieceSpec};
use crate::input::shown;
use crate::puzzle::{Error, Result};

/// In millimetres: the widest sheet, kerf and trim that are believed to be in a borrowed unit.
/// Past these, `2440x1220` or `3` was more likely meant in millimetres than in inches or centimetres.
const WIDEST_SHEET: u32 = 10_000;
pub(super) const WIDEST_KERF: u32 = 15;
pub(super) const WIDEST_TRIM: u32 = 51;

/// The kerf or the trim, as it was written.
pub(super) struct Allowance {
    option: &'static str,
    text: String,
    pub length: Decimal,
    unit: Unit,
    pub is_fraction: bool,
    widest: u32,
}

impl Allowance {
    pub fn read(option: &'static str, text: Option<&str>, widest: u32) -> Result<Allowance> {
        let (text, mut marks) = (text.unwrap_or("0").trim(), Marks::default());
        let (length, unit) = number::length(text, "length", &mut marks)
            .map_err(|error| error.within(format!("‹{option}›")))?;
        let (unit, is_fraction) = (unit.filter(|_| !length.is_zero()), marks.has_fractions);
        Ok(Allowance { option, text: shown(text), length, unit, is_fraction, widest })
    }

    /// Its own unit, or else `lent`. `written` has the units of the pieces and the sheets.
    fn unit(&self, written: &[&'static str], lent: Unit) -> Result<Unit> {
        let text = &self.text;
        let problem = match (self.unit, lent) {
            (Some(_), _) if written.is_empty() => format!(
                "{text} has a unit, but the pieces and the sheet have none; write theirs, as in ‹bin 2440x1220mm› or ‹bin 96x48in›, or give a bare number in the same unit as theirs"
            ),
            (Some(_), _) => return Ok(self.unit),
            (None, _) if self.length.is_zero() || written.is_empty() => return Ok(None),
            (None, Some(lent))
                if written.iter().all(|&unit| unit::is_metric(unit) == unit::is_metric(lent)) =>
            {
                let is_odd = (self.is_fraction && unit::is_metric(lent))
                    || is_past(self.length, lent, self.widest);
                if !is_odd {
                    return Ok(Some(lent));
                }
                format!(
                    "{text} would be in {}, like the pieces, which is unusual; write its unit, as in 3mm or 1/8in",
                    spelled(lent)
                )
            }
            (None, _) => format!(
                "{text} has no unit, and the sizes mix {}; write its unit, as in 3mm or 1/8in",
                mix(written)
            ),
        };
        Err(Error::input(problem).within(format!("‹{}›", self.option)))
    }
}

fn is_past(length: Decimal, unit: &'static str, millimetres: u32) -> bool {
    unit != "mm" && unit::converted(length, Some(unit), Some("mm")) > millimetres.into()
}

fn mix(units: &[&'static str]) -> String {
    units.iter().map(|unit| spelled(unit)).collect::<Vec<_>>().join(" and ")
}

fn distinct(units: impl IntoIterator<Item = Unit>) -> Vec<&'static str> {
    let mut distinct = Vec::new();
    for unit in units.into_iter().flatten() {
        if !distinct.contains(&unit) {
            distinct.push(unit);
        }
    }
    distinct
}

/// Refuses rectangles of which only some have a unit, at the first of the rarer sort.
fn check_all_or_none(rows: &[PieceSpec]) -> Result<()> {
    let rectangles = rows.iter().filter(|row| matches!(row.outline, Outline::Rectangle(..)));
    let (with, without): (Vec<_>, Vec<_>) = rectangles.partition(|row| row.unit.is_some());
    let (Some(first), Some(bare)) = (with.first(), without.first()) else { return Ok(()) };
    Err(if with.len() <= without.len() { first } else { bare }.error(format!(
        "the sizes of {} are in {}, but those of {} have no unit; write a unit on every size, or in the columns' titles",
        shown(&first.name),
        spelled(first.unit.unwrap_or_default()),
        shown(&bare.name)
    )))
}

/// The unit that pieces without one take from the sheets.
fn unit_from_sheets(spec: &Spec, of_sheets: &[&'static str], has_fractions: bool) -> Result<Unit> {
    let doubt = match *of_sheets {
        [] => return Ok(None),
        [only] if unit::is_coarse(only) => format!("parts are seldom in {only}, as the sheet is"),
        [only] if has_fractions && unit::is_metric(only) => {
            format!("their fractions look like inches, while the sheet is in {only}")
        }
        [only] => return Ok(Some(only)),
        _ => format!("the sheets mix {}", mix(of_sheets)),
    };
    let message = format!(
        "the pieces have no unit, and {doubt}; write theirs, as in 24x12in or a title such as `Length (mm)`"
    );
    Err(spec.pieces.first().map_or(Error::input(&message), |piece| piece.error(&message)))
}

/// The unit that a sheet without one takes from the pieces.
fn unit_from_pieces(sheet: &Outline, of_pieces: &[&'static str]) -> Result<Unit> {
    let width = sheet.clone().lengths().into_iter().map(|side| *side).min();
    let doubt = match (of_pieces, width) {
        ([], _) | (_, None) => return Ok(None),
        (&[only], Some(width)) if is_past(width, only, WIDEST_SHEET) => {
            format!("in the pieces' unit it would be {width} {} wide", spelled(only))
        }
        (&[only], _) => return Ok(Some(only)),
        _ => format!("the pieces mix {}", mix(of_pieces)),
    };
    Err(Error::input(format!(
        "the sheet has no unit, and {doubt}; write its own, as in 2440x1220mm or 96x48in"
    )))
}

/// Converts all sizes, and returns a note if it had to. `has_fractions` is about the pieces alone.
pub(super) fn into_one(
    spec: &mut Spec,
    bin_unit: Unit,
    allowances: &[Allowance; 2],
    has_fractions: bool,
) -> Result<Option<String>> {
    check_all_or_none(&spec.pieces)?;
    let mut of_pieces = distinct(spec.pieces.iter().map(|piece| piece.unit));
    let of_sheets = distinct(spec.cutting.stock.iter().map(|row| row.unit).chain([bin_unit]));
    if of_sheets != of_pieces {
        check_all_or_none(&spec.cutting.stock).map_err(|error| error.within("‹stock›"))?;
    }
    if of_pieces.is_empty() {
        of_pieces.extend(unit_from_sheets(spec, &of_sheets, has_fractions)?);
    }
    let written = distinct(of_pieces.iter().chain(&of_sheets).copied().map(Some));
    let lent = of_pieces.first().copied().filter(|_| of_pieces.len() == 1);
    let of_sheet = |outline: &Outline, own: Unit| match own {
        Some(_) => Ok(own),
        None => unit_from_pieces(outline, &of_pieces),
    };
    let mut sizes = Vec::new();
    for piece in &mut spec.pieces {
        sizes.extend(Size::all(&mut piece.outline, piece.unit.take().or(lent), None));
    }
    let down = Some(RoundingStrategy::ToZero);
    for row in &mut spec.cutting.stock {
        let unit = of_sheet(&row.outline, row.unit.take())
            .map_err(|error| row.error(error.to_string()).within("‹stock›"))?;
        sizes.extend(Size::all(&mut row.outline, unit, down));
    }
    let unit = of_sheet(&spec.bin, bin_unit).map_err(|error| error.within("‹bin›"))?;
    sizes.extend(Size::all(&mut spec.bin, unit, down));
    for (length, allowance) in [&mut spec.kerf, &mut spec.cutting.trim].into_iter().zip(allowances)
    {
        let unit = allowance.unit(&written, lent)?;
        sizes.push(Size { length, unit, rounding: Some(RoundingStrategy::AwayFromZero) });
    }
    let units = distinct(sizes.iter().map(|size| size.unit));
    let (unit, note) = match units[..] {
        [] | [_] => (units.first().copied(), None),
        _ => convert(&mut sizes, &units).map(|(unit, note)| (Some(unit), Some(note)))?,
    };
    spec.has_fractions &= note.is_none() || matches!(unit, Some("in" | "ft"));
    spec.unit = unit.map(str::to_owned);
    Ok(note)
}

struct Size<'a> {
    length: &'a mut Decimal,
    unit: Unit,
    /// The way to round it that leaves the pieces less room. A piece is never rounded.
    rounding: Option<RoundingStrategy>,
}

impl<'a> Size<'a> {
    fn all(
        outline: &'a mut Outline,
        unit: Unit,
        rounding: Option<RoundingStrategy>,
    ) -> impl Iterator<Item = Size<'a>> {
        outline.lengths().into_iter().map(move |length| Size { length, unit, rounding })
    }
}

/// Converts to the first of `units`, or else millimetres, in which all sizes are exact and few enough
/// steps long. Sixty-fourths of an inch beside millimetres have no such unit, and need rounding.
fn convert(sizes: &mut [Size], units: &[&'static str]) -> Result<(&'static str, String)> {
    let in_unit = |unit: &'static str, may_round: bool| {
        let length = |size: &Size| {
            let exact = unit::converted(*size.length, size.unit, Some(unit));
            let rounding = size.rounding.filter(|_| may_round);
            rounding.map_or(exact, |way| exact.round_dp_with_strategy(MAX_DECIMALS, way))
        };
        let lengths: Vec<Decimal> = sizes.iter().map(|size| length(size).normalize()).collect();
        let decimals = lengths.iter().map(Decimal::scale).max().unwrap_or(0);
        let fits = |length: &Decimal| cells(length.abs(), decimals).is_ok();
        (decimals <= MAX_DECIMALS && lengths.iter().all(fits)).then_some((unit, may_round, lengths))
    };
    let (unit, is_rounded, lengths) = [false, true]
        .into_iter()
        .find_map(|may_round| units.iter().chain(&["mm"]).find_map(|unit| in_unit(unit, may_round)))
        .ok_or_else(|| {
            Error::input(format!(
                "the sizes mix {}, and need too many digits in any one unit; round them, or write all in one",
                mix(units)
            ))
        })?;
    sizes.iter_mut().zip(lengths).for_each(|(size, length)| *size.length = length);
    let name = spelled(unit);
    let note = match is_rounded {
        false => format!("sizes are converted exactly, and shown in {name}"),
        true => format!("sizes are shown in {name}, converted to {MAX_DECIMALS} decimals"),
    };
    Ok((unit, note))
}
