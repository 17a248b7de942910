//! What a cell is called, and the text that it shows.

use calamine::{DataRef, Style};
use ssfmt::ast::FormatPart;
use ssfmt::{FormatOptions, NumberFormat};

use super::Place;
use crate::input::shown;
use crate::puzzle::words::{joined, letter};

/// Excel takes no longer number format.
const MAX_FORMAT_CHARACTERS: usize = 255;
/// Stands between thousands until it is dropped, since a reader may take `1,200` for 1.2.
const GROUPING: char = '\u{1}';

/// Such as `AB` for column 27.
pub(super) fn column_name(column: u32) -> String {
    letter(column as usize).to_uppercase()
}

/// Such as `B3`.
pub(super) fn name((row, column): Place) -> String {
    format!("{}{}", column_name(column), u64::from(row) + 1)
}

/// The text of a cell, or what is wrong with the cell and how to mend it.
pub(super) fn text(value: &DataRef, style: &Style) -> Result<String, String> {
    let code = style.number_format.as_ref().map_or("General", |format| &format.format_code);
    let text = match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => formatted(*number as f64, code)?,
        DataRef::Float(number) => formatted(*number, code)?,
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        // Excel makes a date of a typed 3/4. Its day number must not pass for a size.
        DataRef::DateTime(_) => "a date".to_owned(),
        DataRef::Error(error) => {
            return Err(format!("shows {}; mend or clear it", shown(&error.to_string())));
        }
    };
    let is_struck = style.font.as_ref().is_some_and(|font| font.strikethrough);
    if is_struck && !text.trim().is_empty() {
        return Err("is struck through; delete what is not meant, or remove the stroke".to_owned());
    }
    Ok(text)
}

/// Ten digits, as Excel's General format shows. They hide the error of binary fractions.
fn general(number: f64) -> String {
    let rounded = format!("{number:.9e}").parse().unwrap_or(number);
    if number.fract() == 0.0 { number } else { rounded }.to_string()
}

fn formatted(number: f64, code: &str) -> Result<String, String> {
    // Money, percentages and exponents spell a number in ways that say nothing more about it.
    let is_plain = code.eq_ignore_ascii_case("General")
        || code == "@"
        || code.replace("[$-", "").contains(['$', '€', '£', '¥', '%'])
        || code.contains("E+");
    if is_plain || !number.is_finite() {
        return Ok(general(number));
    }
    let format = Some(code)
        .filter(|code| code.chars().count() <= MAX_FORMAT_CHARACTERS)
        .and_then(|code| NumberFormat::parse(code).ok());
    let format = format.ok_or_else(|| {
        format!("has the number format `{}`, which is not understood; choose General", shown(code))
    })?;
    let mut options = FormatOptions::default();
    options.locale.thousands_separator = GROUPING;
    let text = format.format(number, &options).replace(GROUPING, "") + &after_fraction(&format);
    // An empty first section shows nothing, where ssfmt falls back on General.
    match text.contains(char::is_alphanumeric) && !code.starts_with(';') {
        true => Ok(joined(text.split_whitespace().map(without_padding), " ")),
        // A zero is often shown as a dash or a blank, and a blank quantity would mean one.
        false if number == 0.0 => Ok("0".to_owned()),
        false => {
            Err("holds a number that its format hides; clear it, or choose General".to_owned())
        }
    }
}

/// ssfmt leaves out what follows a fraction, such as the inch mark of `# ?/8\"`.
fn after_fraction(format: &NumberFormat) -> String {
    let parts = format.sections().iter().take(1).flat_map(|section| &section.parts);
    let after = parts.skip_while(|part| !matches!(part, FormatPart::Fraction { .. }));
    let texts = after.map(|part| match part {
        FormatPart::Literal(text) | FormatPart::EscapedLiteral(text) => text.as_str(),
        _ => "",
    });
    texts.collect()
}

/// Drops the zeros that pad a decimal, since a reader may take `1.200` for 1200.
fn without_padding(word: &str) -> String {
    let end = word.find(|symbol| !matches!(symbol, '0'..='9' | '.')).unwrap_or(word.len());
    let (digits, rest) = word.split_at(end);
    match digits.parse::<f64>() {
        Ok(number) if digits.contains('.') => format!("{number}{rest}"),
        _ => word.to_owned(),
    }
}
