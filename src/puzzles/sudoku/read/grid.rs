//! Finds where a grid ends, checks its shape and makes a draft of it.

use super::assemble::Draft;
use super::cell::Cell;
use super::row::{MAX_CELLS, Row, common};
use super::{Layout, values};
use crate::puzzle::{Error, Result};
use crate::puzzles::sudoku::{MAX_SIZE, check_size};

/// Removes what a spreadsheet puts around a grid. Returns the new width, if that changed.
pub(super) fn drop_frame(rows: &mut Vec<Row>) -> Option<usize> {
    let Some(size) = drop_labels(rows) else { return drop_empty_columns(rows) };
    rows[0].notes.push("the line above is taken for the labels of the columns".to_owned());
    Some(size)
}

/// Only where there is one way to leave a square, since a grid's own columns may be empty.
fn drop_empty_columns(rows: &mut [Row]) -> Option<usize> {
    let size = rows.len();
    let excess = common(rows.iter().map(|row| row.cells.len()))?.checked_sub(size)?;
    let is_empty = |cell: &&Cell| **cell == Cell::Empty;
    let left = rows.iter().map(|row| row.cells.iter().take_while(is_empty).count()).min()?;
    let right = rows.iter().map(|row| row.cells.iter().rev().take_while(is_empty).count()).min()?;
    let start = left.min(excess);
    if size < 4 || excess == 0 || start != excess.saturating_sub(right) {
        return None;
    }
    for row in rows {
        row.cells = row.cells[start..][..size].to_vec();
    }
    Some(size)
}

/// A heading of column labels, with row labels if there are any.
fn drop_labels(rows: &mut Vec<Row>) -> Option<usize> {
    let (heading, body) = rows.split_first()?;
    // The corner above the labels of the rows is empty in a spreadsheet, and missing in pandas.
    let labels = heading.cells.strip_prefix(&[Cell::Empty]).unwrap_or(&heading.cells);
    let size = body.len();
    if size != labels.len() || !counts_up(labels.iter()) {
        return None;
    }
    let has_row_labels = body.iter().all(|row| row.cells.len() == size + 1)
        && counts_up(body.iter().map(|row| &row.cells[0]));
    if !has_row_labels && labels.len() < heading.cells.len() {
        return None;
    }
    rows.remove(0);
    for row in rows.iter_mut().filter(|_| has_row_labels) {
        row.cells.remove(0);
    }
    Some(size)
}

fn counts_up<'a>(labels: impl ExactSizeIterator<Item = &'a Cell> + Clone) -> bool {
    let from = |first: usize| {
        labels.clone().zip(first..).all(|(label, rank)| !label.is_blank() && label.rank() == rank)
    };
    labels.len() > 3 && [0, 1, Cell::Letter(b'A').rank()].into_iter().any(from)
}

/// Leaves the first grid in `rows`, right or wrong, and returns the rows after it.
pub(super) fn split_off_first(rows: &mut Vec<Row>, size: usize) -> Vec<Row> {
    // A spreadsheet's empty rows are padding only where the grid has no room for them.
    let leading = rows.iter().take_while(|row| row.is_void()).count();
    if leading == rows.len() && leading != size {
        rows.clear();
    }
    let is_filled = |index: usize| rows.get(index).is_some_and(|row| !row.is_void());
    let padding = (0..leading).rfind(|skip| is_filled(skip + size)).map_or(0, |skip| skip + 1);
    rows.drain(..padding);
    if rows.len() <= size || rows[size].after_gap {
        return rows.split_off(size.min(rows.len()));
    }
    if rows[size].is_void() && !rows[0].is_void() {
        return rows.split_off(size);
    }
    // The rows run on. Cutting blindly would fill a short grid from the next one.
    let paragraph_end = (size..rows.len()).find(|&i| rows[i].after_gap).unwrap_or(rows.len());
    let end = match (1..size).rfind(|&index| rows[index].after_gap) {
        Some(gap) if paragraph_end - gap >= size || paragraph_end < rows.len() => gap,
        None if paragraph_end >= 2 * size && !rows[0].is_void() => size,
        _ => paragraph_end,
    };
    rows.split_off(end)
}

pub(super) fn too_large(line: usize) -> Error {
    Error::at_line(line, format!("a Sudoku has 1 to {MAX_SIZE} rows, and this one has more"))
}

/// The puzzle whose cells are all in one row.
pub(super) fn of_line(row: &Row, layout: &Layout, notes: &mut Vec<String>) -> Result<Draft> {
    let count = row.cells.len();
    let Some(size) = row.side().filter(|&side| layout.size.is_none_or(|size| size == side)) else {
        let nearest = (count + count.isqrt()).isqrt().min(MAX_SIZE);
        let size = layout.size.unwrap_or(nearest);
        if let Some(stray) = stray(row) {
            return Err(Error::at_line(row.line, stray));
        }
        if count > MAX_CELLS {
            return Err(too_large(row.line));
        }
        let message = format!(
            "{count} cells, but a {size}x{size} puzzle on one line has {}; write every cell, with . for a blank",
            size.saturating_mul(size)
        );
        return Err(Error::at_line(row.line, message));
    };
    build(std::slice::from_ref(row), size, layout, notes)
}

/// The puzzle that has these rows, of which there is at least one.
pub(super) fn of_rows(
    rows: &[Row],
    size: usize,
    layout: &Layout,
    notes: &mut Vec<String>,
) -> Result<Draft> {
    let (first, count) = (rows[0].line, rows.len());
    if let Some((number, row)) = (1..).zip(rows).find(|(_, row)| row.cells.len() != size) {
        let source = if layout.size.is_some() { "‹size› asks for" } else { "its grid needs" };
        let (cells, delimiter) = (row.cells.len(), row.delimiter.map(|sign| sign.escape_debug()));
        let message = match (stray(row), delimiter.filter(|_| cells > size || cells == 2)) {
            (Some(stray), _) => format!("row {number}, {stray}"),
            (_, Some(sign)) => format!(
                "row {number} has {cells} cells, but {source} {size}; look for a stray `{sign}`"
            ),
            _ => format!(
                "this row has {cells} cells, but {source} {size}; write every cell, with . for a blank"
            ),
        };
        return Err(Error::at_line(row.line, message));
    }
    if count != size {
        let message = if count == 1 {
            format!(
                "{size} cells are neither a whole puzzle nor followed by more rows; complete the puzzle, or start the line with # if it is a title"
            )
        } else {
            let (last, way_out) = (
                rows[count - 1].line,
                if count < size { "add the missing" } else { "remove the extra" },
            );
            format!(
                "the grid from here to line {last} has {count} rows of {size} cells; {way_out} rows, or give ‹size› if each line is a puzzle"
            )
        };
        return Err(Error::at_line(first, message));
    }
    let boxes = drawn_boxes(rows).filter(|boxes| boxes.0 * boxes.1 == size);
    Ok(Draft { boxes, ..build(rows, size, layout, notes)? })
}

/// Names what cannot be a cell, which is the likeliest reason for a row's wrong length.
fn stray(row: &Row) -> Option<String> {
    let (place, text) =
        (row.cells.iter().position(|&cell| cell == Cell::Unreadable)?, row.unreadable.as_ref()?);
    Some(format!("place {}: `{text}` is not a cell; remove it, or write . for a blank", place + 1))
}

fn build(rows: &[Row], size: usize, layout: &Layout, notes: &mut Vec<String>) -> Result<Draft> {
    check_size(size)?;
    let (clues, alphabet) = values::read(rows, size, layout.zero, notes)?;
    Ok(Draft { alphabet, ..Draft::new(clues) })
}

/// The boxes that the borders show. Where square boxes fit, both directions must say otherwise.
fn drawn_boxes(rows: &[Row]) -> Option<(usize, usize)> {
    let size = rows.len();
    let height = (1..size).find(|&index| rows[index].after_border);
    let width = common(rows.iter().map(|row| row.box_columns.unwrap_or(0)));
    let is_inner = |side: &usize| (2..size).contains(side);
    match (height.filter(is_inner), width.filter(is_inner)) {
        (Some(height), Some(width)) => Some((height, width)),
        _ if size.isqrt().pow(2) == size => None,
        (Some(height), None) => Some((height, size / height)),
        (None, Some(width)) => Some((size / width, width)),
        (None, None) => None,
    }
}
