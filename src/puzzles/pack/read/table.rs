//! Finds the header of a cut list.

use super::columns::{Columns, Field, Precedence};
use super::unit::{self, Unit};
use super::vocabulary::{is_among, letters, mentions, words};
use super::{Reading, bad};
use crate::input::shown;
use crate::input::table::{Record, Table};
use crate::puzzle::{Error, Result};

/// The table in `text` and the meaning of its columns, if some line names two sides or a shape.
pub(super) fn find<'t>(text: &'t str, reading: &Reading) -> Result<Option<(Table<'t>, Columns)>> {
    // A title such as `Size,2440x1220` must not hide the real header below it.
    let mut with_shape = None;
    for table in Table::candidates(text) {
        let columns = Columns::new(table.header.cells(), reading.columns, reading.is_stock);
        let sides = columns.sides();
        if sides.len() >= 2 {
            let room = if columns.get(Field::Thickness).is_some() { 2 } else { 3 };
            if let Some(extra) = columns.repeated_side().or(sides.get(room).copied()) {
                let problem = "is one size too many; name the two to pack with ‹column length=TITLE› and ‹column width=TITLE›";
                return Err(bad("column", &extra.title, problem).or_at_line(table.header.line));
            }
            return Ok(Some((table, columns)));
        }
        if with_shape.is_none() && columns.get(Field::Shape).is_some() {
            with_shape = Some((table, columns));
        }
    }
    Ok(with_shape)
}

/// The unit in a cell that holds nothing else: `mm`, `[cm]` or `in inches`.
pub(super) fn lone_unit(cell: &str) -> Unit {
    let cell = cell.trim_matches(['(', ')', '[', ']']);
    unit::named(cell).or_else(|| unit::named(cell.strip_prefix("in ")?))
}

/// Whether a row has units where the others have sizes, or has nothing but units and dashes.
pub(super) fn is_row_of_units(record: &Record, columns: &Columns) -> bool {
    let is_unit = |cell: &str| lone_unit(cell).is_some();
    let is_sign =
        |cell: &str| !cell.contains(char::is_alphanumeric) || is_among("pcs stk", &letters(cell));
    let sizes: Vec<&str> = columns.sizes().iter().map(|size| record.cell(size.place)).collect();
    record.cells().all(|cell| is_unit(cell) || is_sign(cell))
        || sizes.iter().any(|cell| is_unit(cell))
            && sizes.iter().all(|cell| is_unit(cell) || is_sign(cell))
}

/// Heeds a row of units under the header, and a column of units.
pub(super) fn find_units(table: &Table, columns: &mut Columns) {
    let Some(first) = table.records().next() else { return };
    if is_row_of_units(&first, columns) {
        for column in &mut columns.all {
            column.unit = column.unit.or(lone_unit(first.cell(column.place)));
        }
        return;
    }
    let is_titled = |title: &str| mentions(title, "unit units uom einheit unité unidad");
    let of_units = columns.unused().find(|column| {
        let cell = first.cell(column.place);
        // A lone `m` or `in` under another title may be anything.
        let is_plain = mentions(cell, "mm cm inch inches") && words(cell).count() == 1;
        is_plain || is_titled(&column.title) && lone_unit(cell).is_some()
    });
    if let Some(place) = of_units.map(|column| column.place) {
        columns.adopt(place, Field::Unit);
    }
}

/// Refuses titles whose numbers would be taken for what they are not.
pub(super) fn check_titles(columns: &Columns, is_stock: bool) -> Result<()> {
    if let Some(column) = columns.sizes().iter().find(|column| column.has_unknown_aside()) {
        let problem = "has something in brackets that is no known unit; write mm, cm, m, in or ft there, or nothing";
        return Err(bad("column", &column.title, problem));
    }
    let rate = columns.get(Field::Value).filter(|cost| {
        is_stock
            && cost.precedence != Precedence::Mapped
            && mentions(&cost.spaced, "m2 sq sqm sqft ft2 m3 kg")
    });
    rate.map_or(Ok(()), |rate| {
        Err(bad("column", &rate.title, "is a rate; give the cost of a whole sheet"))
    })
}

/// A stray delimiter or quote shifts or swallows cells, which could still read as numbers.
pub(super) fn check_cells(record: &Record, table: &Table, columns: &Columns) -> Result<()> {
    let titled = columns.all.len();
    if record.cells().skip(titled).any(|cell| !cell.is_empty()) {
        return Err(Error::input(format!(
            "this row has more cells than the {titled} of the header; put quotes around a cell that holds `{}`, or name the column",
            shown(&table.delimiter.to_string())
        )));
    }
    let holds_rows = |cell: &&str| {
        let separators = |line: &str| line.matches(table.delimiter).count();
        cell.lines().skip(1).any(|line| separators(line) + 1 >= titled.max(2))
    };
    match record.cells().find(holds_rows) {
        Some(cell) => Err(bad("cell", cell, "runs on into the next rows; close its quote")),
        None => Ok(()),
    }
}
