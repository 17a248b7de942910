//! Piece words, `[NAME=]SHAPE[:COPIES][@VALUE]`, and the lines of a file of them.

use super::list::{ListBuilder, plain_piece};
use super::{bad, number, shape, unit};
use crate::puzzle::Result;
use crate::puzzles::pack::spec::PieceSpec;
use crate::puzzles::pack::tiling::polyominoes;

/// Shows the list the decimal mark of each number, which a late word may settle for an early one.
pub(super) fn learn_marks(text: &str, list: &mut ListBuilder) {
    for word in without_comment(text).split_whitespace() {
        let numbers = word.rsplit('=').next().unwrap_or(word).split(['x', 'X', '×', '*', ':', '@']);
        numbers.for_each(|number| list.marks.learn(number));
    }
}

pub(super) fn add(word: &str, line: Option<usize>, list: &mut ListBuilder) -> Result<()> {
    add_one(word, line, list).map_err(|error| {
        match word.contains([',', ';']) && word.split([',', ';']).all(is_piece) {
            true => bad("word", word, "is several pieces; separate them by spaces"),
            false => error,
        }
    })
}

fn is_piece(word: &str) -> bool {
    add_one(word, None, &mut ListBuilder::default()).is_ok()
}

fn add_one(word: &str, line: Option<usize>, list: &mut ListBuilder) -> Result<()> {
    let (name, rest) = word.rsplit_once('=').unwrap_or(("", word));
    let name = name.trim().trim_matches('"');
    let (rest, value) = split_tail(rest, '@');
    let (shape, copies) = split_tail(rest, ':');
    let (shape, has_quantity) = (shape.trim(), copies.is_some());
    let value = value.map(|text| list.value(text)).transpose()?;
    let copies =
        copies.map_or(Ok(list.usual_copies()), |text| number::copies(text, &mut list.marks))?;
    let set = polyominoes::set(shape);
    for &member in set.as_deref().unwrap_or(&[shape]) {
        let (outline, unit) = shape::piece(member, &mut list.marks)?;
        // `side=720x560mm shelf=564x540` says its unit once. A larger one may be that piece's alone.
        if list.list.pieces.is_empty() && unit == Some("mm") {
            list.use_unit(unit);
        }
        let name = match set {
            _ if name.is_empty() => member.to_owned(),
            Some(_) => format!("{name}-{member}"),
            None => name.to_owned(),
        };
        if copies == Some(0) {
            list.leave_out_for_no_copies(&name, line);
        } else {
            list.add(PieceSpec {
                copies,
                has_quantity,
                value,
                unit,
                ..plain_piece(&name, outline, line)
            })?;
        }
    }
    Ok(())
}

fn split_tail(text: &str, sign: char) -> (&str, Option<&str>) {
    text.split_once(sign).map_or((text, None), |(head, tail)| (head, Some(tail)))
}

pub(super) fn add_line(text: &str, line: usize, list: &mut ListBuilder) -> Result<()> {
    let text = without_comment(text);
    if let Some(bin) = bin_line(text) {
        return list.set_bin(bin);
    }
    let has_size =
        |word: &str| word.contains(char::is_numeric) && word.contains(['x', 'X', '×', '*']);
    let is_foreign = |first: &str| !is_piece(first) && !has_size(first) && !first.contains('=');
    if text.contains([',', ';', '\t']) && split(text).next().is_some_and(is_foreign) {
        let problem = "looks like CSV, but no header names two sizes; start with one such as name,width,height,copies, or name your own columns with ‹column length=TITLE› and ‹column width=TITLE›";
        return Err(bad("line", text, problem));
    }
    split(text).try_for_each(|word| add(word, Some(line), list))
}

/// Above a cut list, `bin 4x4` counts, but `Bin store shelves` is a title. Says whether it was a bin.
pub(super) fn add_bin_among_titles(text: &str, list: &mut ListBuilder) -> Result<bool> {
    match bin_line(without_comment(text)) {
        Some(bin) if bin.starts_with(char::is_numeric) || shape::bin(bin).is_ok() => {
            list.set_bin(bin).map(|()| true)
        }
        _ => Ok(false),
    }
}

fn without_comment(text: &str) -> &str {
    let mut quoted = false;
    let mut starts_word = true;
    let end = text.find(|character: char| {
        quoted = if quoted { character != '"' } else { starts_word && character == '"' };
        starts_word = character.is_whitespace();
        character == '#' && !quoted
    });
    text[..end.unwrap_or(text.len())].trim()
}

fn bin_line(text: &str) -> Option<&str> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ':' | ',' | ';');
    let (keyword, rest) = text.split_once(is_separator).unwrap_or((text, ""));
    keyword.eq_ignore_ascii_case("bin").then(|| rest.trim_matches(is_separator))
}

/// The words of a line. `"Side panel" = 600 x 400 mm : 2` is one word, despite its spaces.
fn split(mut text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
    let token_length = |text: &str| text.find(char::is_whitespace).unwrap_or(text.len());
    std::iter::from_fn(move || {
        text = text.trim_start_matches(is_separator);
        let quoted_name = text.strip_prefix('"').and_then(|name| name.find('"')).unwrap_or(0);
        let mut end = quoted_name + token_length(&text[quoted_name..]);
        loop {
            let rest = text[end..].trim_start();
            let next = &rest[..token_length(rest)];
            if next.is_empty() || !belong_together(&text[..end], next, &rest[next.len()..]) {
                break;
            }
            end = text.len() - rest.len() + next.len();
        }
        let word;
        (word, text) = text.split_at(end);
        (!word.is_empty()).then(|| word.trim_end_matches(is_separator))
    })
}

fn belong_together(word: &str, next: &str, after: &str) -> bool {
    const SIGNS: [char; 5] = ['=', ':', '@', '×', '*'];
    // A lone `x` is a drawing of one cell, unless it stands between numbers.
    let is_times = |before: &str, sign: &str, after: &str| {
        let last = before.rsplit(char::is_whitespace).take(2).any(|w| w.contains(char::is_numeric));
        sign == "x" && last && after.trim_start().starts_with(char::is_numeric)
    };
    let (before, last) = word.rsplit_once(char::is_whitespace).unwrap_or(("", word));
    let unit = next.split([':', '@', ',', ';']).next().and_then(unit::named);
    word.ends_with(SIGNS)
        || next.starts_with(SIGNS)
        || unit.is_some()
        || is_times(word, next, after)
        || is_times(before, last, next)
}
