//! The lines above a cut list's header and among its rows that are no pieces. A title cannot matter,
//! but a unit, a blade or a row of sizes does.

use super::columns::Columns;
use super::list::ListBuilder;
use super::unit::{self, Unit};
use super::vocabulary::{is_among, words};
use super::{bad, word};
use crate::input::table::{DELIMITERS, LineSplitter, Table, is_comment};
use crate::puzzle::Result;

/// Words that announce a unit, as in `All sizes in feet`. `Cabinet feet` is a title.
const BEFORE_A_UNIT: &str = "in en unit units sizes dimensions einheit maße";
/// Words that make a setting of the number after them, each with where that setting belongs.
const SETTINGS: [(&str, &str); 3] = [
    ("kerf blade schnittbreite", "give ‹kerf›"),
    ("trim", "give ‹trim›"),
    ("quantity qty copies sets multiplier anzahl", "put the whole quantity in each row"),
];

/// Reads the lines above the header, and gives the unit that they state to the sizes without one.
pub(super) fn read(
    text: &str,
    table: &Table,
    columns: &mut Columns,
    list: &mut ListBuilder,
) -> Result<()> {
    let mut splitter = LineSplitter::new(table.delimiter);
    for (line, text) in (1..table.header.line).zip(text.lines()) {
        let title = text.trim_matches(|c| DELIMITERS.contains(&c) || matches!(c, ' ' | '"'));
        let is_silent =
            title.is_empty() || title.to_lowercase().starts_with("sep=") || is_comment(title);
        let mut read = || {
            if is_silent || word::add_bin_among_titles(title, list)? {
                return Ok(());
            }
            let (cells, sides) = (splitter.split(text), columns.sides());
            let is_size =
                |cell: &str| unit::split(cell).0.trim().replace(',', ".").parse::<f64>().is_ok();
            if sides.len() > 1 && sides.iter().all(|side| is_size(cells.cell(side.place))) {
                return Err(bad(
                    "line",
                    title,
                    "looks like a piece, but is above the header; move it below",
                ));
            }
            check_settings(title)?;
            match stated_unit(title) {
                Some(unit) => columns.give_unit(unit),
                None => list.remark("passed over, above the header", title, Some(line)),
            }
            Ok(())
        };
        read().map_err(|error| error.or_at_line(line))?;
    }
    Ok(())
}

/// Refuses a remark among the rows that could change the plan.
pub(super) fn check_remark(text: &str, columns: &Columns) -> Result<()> {
    let parts =
        text.split([' ', ',', ';', '\t', '|', 'x', 'X', '×', '*']).filter(|part| !part.is_empty());
    let are_numbers: Vec<bool> =
        parts.map(|part| unit::split(part).0.parse::<f64>().is_ok()).collect();
    if are_numbers.windows(2).any(|pair| pair == [true; 2]) {
        let problem = "looks like a piece in one cell; give each size its own column, or start a remark with `# `";
        return Err(bad("line", text, problem));
    }
    if stated_unit(text)
        .is_some_and(|unit| columns.sides().iter().any(|side| side.unit != Some(unit)))
    {
        return Err(bad(
            "line",
            text,
            "states a unit below the header; move it above, or into the titles",
        ));
    }
    check_settings(text)
}

fn check_settings(text: &str) -> Result<()> {
    let lowercase = text.to_lowercase();
    let words: Vec<&str> = words(&lowercase).collect();
    for pair in words.windows(2).filter(|pair| pair[1].starts_with(char::is_numeric)) {
        if let Some((_, cure)) = SETTINGS.iter().find(|setting| is_among(setting.0, pair[0])) {
            let problem = format!(
                "is a setting, which a list cannot hold; {cure}, and start the line with `# `"
            );
            return Err(bad("line", text, problem));
        }
    }
    Ok(())
}

/// The unit in `Sizes in cm` or `Cut list (mm)`, but not in `Birch 18 mm`.
fn stated_unit(text: &str) -> Unit {
    let lowercase = text.to_lowercase();
    let words: Vec<&str> = std::iter::once("").chain(words(&lowercase)).collect();
    words.windows(2).enumerate().find_map(|(place, pair)| {
        let is_plain = is_among("mm cm inches", pair[1]) && !pair[0].ends_with(char::is_numeric);
        let is_preposition = pair[1] == "in" && place + 2 < words.len();
        let is_announced = is_among(BEFORE_A_UNIT, pair[0]) && !is_preposition;
        unit::named(pair[1]).filter(|_| is_plain || is_announced)
    })
}
