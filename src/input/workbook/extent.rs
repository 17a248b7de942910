//! How far a sheet reaches. A board's empty squares have no text, so only its formatting tells.

use std::collections::BTreeMap;
use std::ops::Range;

use calamine::Style;

use super::Place;
use super::sheet::Sheet;
use crate::puzzle::words::joined;

/// The most cells from A1 to the last one that is read.
const MAX_CELLS: usize = 20_000_000;

#[derive(Clone)]
struct Area {
    rows: Range<u32>,
    columns: Range<u32>,
}

impl Area {
    fn of((row, column): Place) -> Area {
        Area { rows: row..row.saturating_add(1), columns: column..column.saturating_add(1) }
    }

    fn with(self, other: Area) -> Area {
        let both = |a: Range<u32>, b: Range<u32>| a.start.min(b.start)..a.end.max(b.end);
        Area { rows: both(self.rows, other.rows), columns: both(self.columns, other.columns) }
    }

    fn contains(&self, (row, column): &Place) -> bool {
        self.rows.contains(row) && self.columns.contains(column)
    }
}

fn grow(area: &mut Option<Area>, more: Area) {
    *area = Some(area.take().into_iter().fold(more, Area::with));
}

/// The areas that may be a board, the plainest first.
#[derive(Default)]
pub(super) struct Outlines {
    /// Between the outermost upright borders. Level ones also underline titles.
    ruled: Option<Area>,
    shaded: Option<Area>,
    /// Every cell that the file has, such as those that are merely centred. It must start at A1.
    stored: Option<Area>,
}

impl Outlines {
    pub fn add(&mut self, place: Place, style: &Style) {
        let cell = Area::of(place);
        if let Some(borders) = &style.borders {
            let sides = [(&borders.left, cell.columns.start), (&borders.right, cell.columns.end)];
            for (_, edge) in sides.into_iter().filter(|(border, _)| border.is_visible()) {
                grow(&mut self.ruled, Area { columns: edge..edge, ..cell.clone() });
            }
        }
        if style.fill.as_ref().is_some_and(|fill| fill.is_visible()) {
            grow(&mut self.shaded, cell.clone());
        }
        grow(&mut self.stored, cell);
    }

    /// A square outline with nothing but captions around it, each above or below and alone in its row.
    fn board(&self, cells: &BTreeMap<Place, String>) -> Option<Area> {
        let is_board = |area: &Area| {
            let is_caption = |(&(row, _), text): (&Place, &String)| {
                !area.rows.contains(&row)
                    && text.chars().count() > 1
                    && text.parse::<f64>().is_err()
                    && cells.range((row, 0)..=(row, u32::MAX)).nth(1).is_none()
            };
            area.rows.len() == area.columns.len()
                && area.rows.len() > 1
                && cells.iter().all(|cell| area.contains(cell.0) || is_caption(cell))
        };
        // Formatting that cannot be seen may be left over, so it does not enlarge a full grid.
        let filled = cells.keys().copied().map(Area::of).reduce(Area::with);
        let is_full = filled.is_some_and(|area| {
            cells.len() > 1 && area.rows.len().saturating_mul(area.columns.len()) == cells.len()
        });
        let stored = self.stored.clone().filter(|area| !is_full && area.contains(&(0, 0)));
        [self.ruled.clone(), self.shaded.clone(), stored].into_iter().flatten().find(is_board)
    }
}

/// A line for each row, so that a reader's line numbers are the sheet's.
pub(super) fn csv(Sheet { cells, outlines, .. }: Sheet) -> Result<Vec<u8>, String> {
    let filled = cells.keys().copied().map(Area::of).reduce(Area::with);
    let from_corner = || {
        let parts = filled.clone().into_iter().chain(outlines.ruled.clone());
        parts.fold(Area { rows: 0..0, columns: 0..0 }, Area::with)
    };
    let area = outlines.board(&cells).unwrap_or_else(from_corner);
    let rows = filled.map_or(0, |filled| filled.rows.end).max(area.rows.end);
    if (rows as usize).saturating_mul(area.columns.end as usize) > MAX_CELLS {
        return Err(format!(
            "this sheet spans over {MAX_CELLS} cells; delete those that lie far out"
        ));
    }
    // The csv crate cannot write an empty line, and `""` would be taken for a row of the board.
    let quoted = |text: &String| match text.contains([',', '"', '\n', '\r']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text.clone(),
    };
    let line = |row: u32| match area.rows.contains(&row) {
        true => {
            let field = |column| cells.get(&(row, column)).map(quoted).unwrap_or_default();
            joined(area.columns.clone().map(field), ",")
        }
        false => cells.range((row, 0)..=(row, u32::MAX)).map(|(_, text)| quoted(text)).collect(),
    };
    Ok((0..rows).flat_map(|row| (line(row) + "\n").into_bytes()).collect())
}
