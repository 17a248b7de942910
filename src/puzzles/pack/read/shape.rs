//! Shapes: rectangles, drawings, named polyominoes and their sets.

use rust_decimal::Decimal;

use super::number::{self, Marks, Unit};
use super::{MAX_DRAWING_SIDE, bad};
use crate::puzzle::Result;
use crate::puzzles::pack::spec::Outline;
use crate::puzzles::pack::tiling::polyominoes;
use crate::sorting::Sorting;

const TIMES: [char; 4] = ['x', 'X', '×', '*'];

pub(super) fn piece(text: &str, marks: &mut Marks) -> Result<(Outline, Unit)> {
    let named = polyominoes::drawing(text);
    if let Some(rows) = drawing(named.as_deref().unwrap_or(text))? {
        return Ok((Outline::Drawn(without_empty_border(&rows)), None));
    }
    rectangle(text, marks)?.ok_or_else(|| {
        let known = "a size such as 3x1, a drawing such as XXX/.X., a name such as T4 or F5, or a set from trominoes to heptominoes";
        bad("shape", text, format!("is unknown; write {known}"))
    })
}

/// A board written with three sizes in any order, as its outline, unit and thickness. The thickness
/// is the least, and goes at least `ratio` times into the length.
pub(super) fn board(
    text: &str,
    ratio: u8,
    marks: &mut Marks,
) -> Result<Option<(Outline, Unit, String)>> {
    let written: Vec<&str> = text.split(TIMES).map(str::trim).collect();
    if written.len() != 3 || !starts_with_number(text) {
        return Ok(None);
    }
    let sizes = written.iter().map(|size| number::size(size, "size", marks));
    let mut sizes = sizes.collect::<Result<Vec<_>>>()?;
    let last_unit = sizes[2].1;
    sizes.iter_mut().for_each(|size| size.1 = size.1.or(last_unit));
    let compared = |size: &(Decimal, Unit)| super::unit::converted(size.0, size.1, Some("mm"));
    let is_as_usual = sizes.iter().all(|size| compared(size) >= compared(&sizes[2]));
    if !is_as_usual {
        sizes.order_by_key(|size| std::cmp::Reverse(compared(size)));
    }
    if compared(&sizes[2]) * Decimal::from(ratio) > compared(&sizes[0]).max(compared(&sizes[1])) {
        return Err(bad(
            "size",
            text,
            "has three sides, none thin enough for a thickness; keep the two to pack",
        ));
    }
    let ([x, y], unit) = super::unit::paired([sizes[0], sizes[1]])?;
    // The thickness is read again with the other rows', so its decimal mark stays as written.
    let mark = if text.contains(',') && !text.contains('.') { "," } else { "." };
    let thickness = sizes[2].0.to_string().replace('.', mark) + sizes[2].1.unwrap_or_default();
    Ok(Some((Outline::Rectangle(x, y), unit, thickness)))
}

/// Shows `marks` the numbers of a size. No thickness is in the thousands, so a mark that all of three
/// sizes have is the decimal mark.
pub(super) fn learn_marks(text: &str, marks: &mut Marks) {
    text.split(TIMES).for_each(|size| marks.learn(size));
    for mark in ['.', ','] {
        if text.split(TIMES).filter(|size| size.contains(mark)).count() == 3 {
            marks.learn(&format!("0{mark}5"));
        }
    }
}

pub(super) fn bin(text: &str) -> Result<(Outline, Unit)> {
    let (text, marks) = (text.trim(), &mut Marks::default());
    if let Some(rows) = drawing(text)? {
        return Ok((Outline::Drawn(rows), None));
    }
    if let Some(rectangle) = rectangle(text, marks)? {
        return Ok(rectangle);
    }
    if !starts_with_number(text) {
        return Err(bad(
            "bin",
            text,
            "is unknown; write a size such as 4x4, a width, or a drawing such as XXX/X.X",
        ));
    }
    let (width, unit) = number::size(text, "width", marks)?;
    Ok((Outline::Strip(width), unit))
}

fn starts_with_number(text: &str) -> bool {
    text.trim_start_matches(['-', '+', '.']).starts_with(char::is_numeric)
}

fn rectangle(text: &str, marks: &mut Marks) -> Result<Option<(Outline, Unit)>> {
    let Some((width, height)) = text.split_once(TIMES).filter(|_| starts_with_number(text)) else {
        return Ok(None);
    };
    if height.contains(TIMES) {
        return Err(bad(
            "size",
            text,
            "has more than two sides; write copies after a colon, as in 3x1:2",
        ));
    }
    let mut sides = [number::size(width, "width", marks)?, number::size(height, "height", marks)?];
    // The unit at the end of `720x560mm` is that of both.
    sides[0].1 = sides[0].1.or(sides[1].1);
    let ([width, height], unit) = super::unit::paired(sides)?;
    Ok(Some((Outline::Rectangle(width, height), unit)))
}

/// The rows of `text`, if it is made of what drawings are made of.
fn drawing(text: &str) -> Result<Option<Vec<String>>> {
    if text.is_empty() || !text.bytes().all(|byte| matches!(byte, b'X' | b'x' | b'.' | b'/')) {
        return Ok(None);
    }
    let rows: Vec<&str> = text.split_terminator('/').take(MAX_DRAWING_SIDE + 1).collect();
    let problem = if rows.len() > MAX_DRAWING_SIDE || rows[0].len() > MAX_DRAWING_SIDE {
        format!("is over {MAX_DRAWING_SIDE}x{MAX_DRAWING_SIDE}; draw it with larger cells")
    } else if rows.iter().any(|row| row.len() != rows[0].len()) {
        "has rows of different lengths; fill the short ones with dots".to_owned()
    } else if !text.contains(['X', 'x']) {
        "has no cell; mark its cells with X".to_owned()
    } else {
        return Ok(Some(rows.iter().map(|row| row.to_ascii_uppercase()).collect()));
    };
    Err(bad("drawing", text, problem))
}

fn without_empty_border(rows: &[String]) -> Vec<String> {
    let top = rows.iter().position(|row| row.contains('X')).unwrap_or(0);
    let bottom = rows.iter().rposition(|row| row.contains('X')).unwrap_or(0);
    let left = rows.iter().filter_map(|row| row.find('X')).min().unwrap_or(0);
    let right = rows.iter().filter_map(|row| row.rfind('X')).max().unwrap_or(0);
    rows[top..=bottom].iter().map(|row| row[left..=right].to_owned()).collect()
}
