//! PackingSolver's items and bins, as the `instance_builder.cpp` of its `rectangle` and
//! `rectangleguillotine` solvers read them. They are cut lists with other defaults.

use super::columns::{Column, Columns};
use super::vocabulary::is_among;
use super::{MAX_VALUE, bad};
use crate::input::table::Record;
use crate::puzzle::Result;
use crate::puzzles::pack::spec::{Outline, PieceSpec};

/// Its titles that also mean something in a cut list.
const SHARED: &str = "ID WIDTH HEIGHT COPIES PROFIT COST ORIENTED";
/// Its titles that bind only together with another column, file or option, where that one is refused.
const IDLE: &str =
    "WEIGHT GROUP_ID STACK_ID LEFT_TRIM_TYPE RIGHT_TRIM_TYPE TOP_TRIM_TYPE BOTTOM_TRIM_TYPE";
/// Its rules that we lack, each with what to do.
const RULES: [(&str, &str); 3] = [
    (
        "LEFT_TRIM RIGHT_TRIM TOP_TRIM BOTTOM_TRIM",
        "take the trims off WIDTH and HEIGHT, or give ‹trim› for all four edges, and remove the column",
    ),
    ("COPIES_MIN", "remove the column; ‹goal bins› and ‹goal all› place every copy of an item"),
    (
        "MAXIMUM_WEIGHT ELIGIBILITY_ID IS_SEMI_TRAILER_TRUCK",
        "remove the column to pack without that rule",
    ),
];

/// Whether the header is PackingSolver's. `is_expected` says that the files' names are.
pub(super) fn wrote(columns: &Columns, is_expected: bool) -> bool {
    let has = |titles: &str| columns.all.iter().any(|column| is_among(titles, &column.title));
    let is_ours = |column: &Column| column.field.is_some() && !is_among(SHARED, &column.title);
    let is_signed = is_expected || has("ID ORIENTED") || columns.all.iter().any(defines);
    has("WIDTH") && has("HEIGHT") && is_signed && !columns.all.iter().any(is_ours)
}

/// Whether this is one of the columns that only PackingSolver has.
pub(super) fn defines(column: &Column) -> bool {
    is_among(IDLE, &column.title) || RULES.iter().any(|rule| is_among(rule.0, &column.title))
}

/// Whether the items are in stacks, each of which a guillotine must cut in order.
pub(super) fn has_stacks(columns: &Columns) -> bool {
    columns.is_packing_solver && columns.unused().any(|column| column.title == "STACK_ID")
}

/// Refuses a row that sets a rule which we lack. 0 and -1 set none.
pub(super) fn check_rules(record: &Record, columns: &Columns) -> Result<()> {
    for column in columns.unused().filter(|c| !matches!(record.cell(c.place), "" | "0" | "-1")) {
        if let Some((_, cure)) = RULES.iter().find(|rule| is_among(rule.0, &column.title)) {
            let problem = format!("is a rule of PackingSolver's that is not supported; {cure}");
            return Err(bad("column", &column.title, problem));
        }
    }
    Ok(())
}

/// Items turn unless they are oriented, and their profit is their area unless it is given.
pub(super) fn fill_in(item: &mut PieceSpec) {
    item.rotate = item.rotate.or(Some(true));
    if let Outline::Rectangle(width, height) = item.outline {
        item.value = item.value.or(Some(width * height).filter(|&area| area <= MAX_VALUE.into()));
    }
}
