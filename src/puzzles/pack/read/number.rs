//! Exact numbers as people write them: with units, fractions, and either decimal mark.

use rust_decimal::Decimal;

use super::unit;
pub(super) use super::unit::Unit;
use super::{MAX_COPIES, MAX_DECIMALS, MAX_LENGTH, MAX_VALUE, bad};
use crate::input::shown;
use crate::puzzle::{Error, Result};

const FRACTION_SIGNS: [(char, &str); 7] = [
    ('½', " 1/2"),
    ('¼', " 1/4"),
    ('¾', " 3/4"),
    ('⅛', " 1/8"),
    ('⅜', " 3/8"),
    ('⅝', " 5/8"),
    ('⅞', " 7/8"),
];
/// Longer than any number within the limits, and short enough to work on freely.
const MAX_NUMBER_BYTES: usize = 64;
/// In millimetres. No part is longer, so the mark in `720.500 mm` or `1,250 m` groups no thousands.
const LONGEST_PART: u32 = 20_000;

/// What a file shows about its decimal mark, which decides what `1,234` and `1.234` mean.
#[derive(Default)]
pub(crate) struct Marks {
    point: bool,
    comma: bool,
    /// Whether a bare number such as `720.500` was seen, which as a size is hardly 720500.
    has_long_decimal: bool,
    /// Semicolons separate the fields, as they do where the comma is the decimal mark.
    pub semicolons: bool,
    /// The first number that was read by the example of the others.
    pub note: Option<String>,
    /// The last number such as `1.800` that was taken for a decimal with no example to go by.
    unsettled: Option<String>,
    /// Whether a size was marked as rounded, with `~`.
    pub has_rounded: bool,
    pub has_fractions: bool,
}

impl Marks {
    /// Refuses a rectangle such as 1.800 by 560, whose point more likely groups thousands.
    pub fn check_proportions(&mut self, sides: [Decimal; 2], unit: Unit) -> Result<()> {
        let is_sliver = sides[0].min(sides[1]) < 10.into() && sides[0].max(sides[1]) >= 100.into();
        match self.unsettled.take().filter(|_| is_sliver && unit != Some("in")) {
            Some(digits) => {
                let (decimal, whole) = (sides[0].min(sides[1]), digits.replace('.', ""));
                Err(bad(
                    "size",
                    &digits,
                    format!(
                        "is ambiguous: {decimal} or {whole}? Write {whole}, or {digits}0 for the decimal"
                    ),
                ))
            }
            None => Ok(()),
        }
    }

    pub fn learn(&mut self, text: &str) {
        let digits = text.trim_matches(|c: char| !c.is_ascii_digit());
        let unit = unit::split(text.trim()).1;
        let is_doubtful = doubtful_mark(digits).is_some();
        if !is_doubtful || is_too_long_in_thousands(digits, unit) {
            let mark = plain_mark(digits);
            self.point |= mark == Some('.');
            self.comma |= mark == Some(',');
        }
        self.has_long_decimal |= is_doubtful && digits.find('.') == Some(3);
    }

    fn decimal_mark(&mut self, digits: &str, what: &str, of: Measure) -> Result<Option<char>> {
        let Some(written) = doubtful_mark(digits) else { return Ok(plain_mark(digits)) };
        let mut is_point_usual = !self.semicolons;
        if let Measure::Length(unit) = of {
            if is_too_long_in_thousands(digits, unit) {
                return Ok(Some(written));
            }
            is_point_usual |= self.has_long_decimal;
        }
        let (whole, fraction) = (digits.replace(written, ""), digits.replace(written, "."));
        let mark = match (self.point, self.comma) {
            (_, false) if written == '.' && (self.point || is_point_usual) => {
                self.unsettled = (!self.point).then(|| digits.to_owned());
                return Ok(Some('.'));
            }
            (true, false) => '.',
            (false, true) => ',',
            _ => {
                let problem = format!("is ambiguous; write {whole}, or {digits}0 for the decimal");
                return Err(bad(what, digits, problem));
            }
        };
        let reading = if mark == written { fraction } else { whole };
        self.note.get_or_insert_with(|| {
            format!(
                "{} is read as {reading}, since other numbers have `{mark}` as their decimal mark",
                shown(digits)
            )
        });
        Ok(Some(mark))
    }
}

/// What a number measures.
#[derive(Clone, Copy)]
enum Measure {
    Length(Unit),
    Value,
    Copies,
}

impl Measure {
    fn limit(self) -> u64 {
        match self {
            Measure::Length(_) => MAX_LENGTH,
            Measure::Value => MAX_VALUE,
            Measure::Copies => MAX_COPIES.into(),
        }
    }
}

fn is_too_long_in_thousands(digits: &str, unit: Unit) -> bool {
    let whole = digits.replace(['.', ','], "").parse::<u32>().ok().filter(|_| unit.is_some());
    whole.is_some_and(|whole| unit::converted(whole.into(), unit, Some("mm")) > LONGEST_PART.into())
}

/// The mark in a number such as `1,234`, where it could also group thousands.
fn doubtful_mark(digits: &str) -> Option<char> {
    let (whole, fraction) = digits.split_once(['.', ','])?;
    let doubtful = (1..=3).contains(&whole.len())
        && !whole.starts_with('0')
        && fraction.len() == 3
        && is_digits(whole)
        && is_digits(fraction);
    digits[whole.len()..].chars().next().filter(|_| doubtful)
}

/// The last point or comma, unless it repeats and so groups thousands.
fn plain_mark(digits: &str) -> Option<char> {
    let last = digits.chars().rfind(|c| matches!(c, '.' | ','))?;
    (digits.matches(last).count() == 1).then_some(last)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A width or a height.
pub(super) fn size(text: &str, what: &str, marks: &mut Marks) -> Result<(Decimal, Unit)> {
    let (size, unit) = length(text, what, marks)?;
    if size.is_zero() {
        return Err(bad(what, text, "is zero; give a size above 0"));
    }
    Ok((size, unit))
}

/// The same, but it may be zero.
pub(crate) fn length(text: &str, what: &str, marks: &mut Marks) -> Result<(Decimal, Unit)> {
    marks.has_rounded |= text.trim().starts_with('~');
    let (number, unit) = unit::split(text.trim().trim_start_matches('~'));
    let feet = ["'", "′", "’", "ft"].iter().find_map(|sign| number.split_once(sign));
    if let (Some((feet, inches)), Some("in")) = (feet, unit) {
        let [feet, inches] = [feet, inches.trim_start_matches([' ', '-'])]
            .map(|part| decimal(part, what, Measure::Length(unit), marks));
        return Ok((unit::converted(feet?, Some("ft"), unit) + inches?, unit));
    }
    Ok((decimal(number, what, Measure::Length(unit), marks)?, unit))
}

pub(super) fn value(text: &str, what: &str, marks: &mut Marks) -> Result<Decimal> {
    let number = text.trim_matches(|c: char| c.is_whitespace() || "$€£¥".contains(c));
    let value = decimal(number, what, Measure::Value, marks);
    marks.unsettled = None;
    value
}

/// A number of copies, which may be 0; `None` is `any`.
pub(super) fn copies(text: &str, marks: &mut Marks) -> Result<Option<u32>> {
    const WHAT: &str = "number of copies";
    let text = text.trim().to_lowercase();
    if text == "any" {
        return Ok(None);
    }
    let number =
        ["pcs", "pc", "x"].iter().find_map(|tail| text.strip_suffix(tail)).unwrap_or(&text);
    if !number.is_empty() && !number.contains(char::is_numeric) {
        return Err(bad(
            WHAT,
            &text,
            "is not a whole number; write it in digits, such as 2, or any",
        ));
    }
    let count = decimal(number, WHAT, Measure::Copies, marks)?;
    let whole = u32::try_from(count.mantissa()).ok().filter(|_| count.scale() == 0);
    whole.map(Some).ok_or_else(|| bad(WHAT, &text, "is not whole; write a whole number, or any"))
}

/// A normalised number from 0 to the limit of its measure.
fn decimal(text: &str, what: &str, of: Measure, marks: &mut Marks) -> Result<Decimal> {
    let (text, limit) = (text.trim(), of.limit());
    if text.is_empty() {
        return Err(Error::input(format!("the {what} is missing; fill it in")));
    }
    if text.starts_with(['-', '−']) && text.contains(char::is_numeric) {
        return Err(bad(what, text, "is negative; it must be 0 or more"));
    }
    let too_large = || bad(what, text, format!("is over the limit of {limit}; give a smaller one"));
    if text.len() > MAX_NUMBER_BYTES {
        return Err(bad(what, text, "is too long for a number; write a shorter one"));
    }
    let digits = text.strip_prefix('+').unwrap_or(text);
    let number = match fraction(digits) {
        Some(number) => {
            marks.has_fractions = true;
            Some(number)
        }
        None => positional(digits, marks.decimal_mark(digits, what, of)?),
    };
    let number = match number {
        Some(number) => number.normalize(),
        None if is_digits(digits) => return Err(too_large()),
        None => return Err(bad(what, text, "is not a number; write it like 12 or 12.5")),
    };
    if number > limit.into() {
        return Err(too_large());
    }
    if number.scale() > MAX_DECIMALS {
        return Err(bad(what, text, format!("needs more than {MAX_DECIMALS} decimals; round it")));
    }
    Ok(number)
}

/// `3/4`, `23 1/2`, `23-1/2` or `23½`.
fn fraction(text: &str) -> Option<Decimal> {
    let sign = FRACTION_SIGNS.iter().find(|sign| text.ends_with(sign.0));
    let text = sign.map_or_else(|| text.to_owned(), |sign| text.replace(sign.0, sign.1));
    let (start, denominator) = text.split_once(['/', '⁄'])?;
    let (whole, numerator) = start.rsplit_once([' ', '\u{A0}', '-']).unwrap_or(("", start));
    let part = |digits: &str| digits.trim().parse::<u32>().ok().map(Decimal::from);
    let whole = if whole.is_empty() { Decimal::ZERO } else { part(whole)? };
    let (numerator, denominator) = (part(numerator)?, part(denominator)?);
    // `231/2` has more likely lost its space than been meant.
    (numerator < denominator).then(|| whole + numerator / denominator)
}

/// Digits with this decimal mark, perhaps grouped in thousands or with an exponent.
fn positional(text: &str, mark: Option<char>) -> Option<Decimal> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mark.and_then(|mark| digits.split_once(mark)).unwrap_or((digits, ""));
    let groups: Vec<&str> = whole.split([',', '.', ' ', '\u{A0}', '\u{202F}', '\'', '’']).collect();
    let in_thousands =
        (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|g| g.len() == 3);
    let digits = groups.concat() + fraction;
    if !is_digits(&digits) || (groups.len() > 1 && !in_thousands) {
        return None;
    }
    let mantissa: i128 = digits.parse().ok()?;
    let shift = i32::from(exponent.parse::<i8>().ok()?) - fraction.len() as i32;
    let mantissa = mantissa.checked_mul(10_i128.checked_pow(shift.max(0).unsigned_abs())?)?;
    Decimal::try_from_i128_with_scale(mantissa, shift.min(0).unsigned_abs()).ok()
}
