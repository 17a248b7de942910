//! Shapes: rectangles, drawings, named polyominoes and their sets.

use super::number::{self, Marks, Unit};
use super::{MAX_DRAWING_SIDE, bad};
use crate::core::Result;
use crate::puzzles::pack::spec::Outline;
use crate::puzzles::pack::tiling::polyominoes;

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
