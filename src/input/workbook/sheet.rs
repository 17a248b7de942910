//! The cells of one sheet.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Read, Seek};

use calamine::{DataRef, Dimensions, Style, Xlsx};

use super::extent::Outlines;
use super::{Place, broken, cells};

/// The most memory that a sheet's cells may take.
const MAX_BYTES: usize = 128 << 20;
/// What a cell takes besides its text.
const CELL_BYTES: usize = 64;

pub(super) struct Sheet {
    pub name: String,
    /// The text of each cell that shows any.
    pub cells: BTreeMap<Place, String>,
    pub outlines: Outlines,
    bytes: usize,
    /// The first cell that cannot be read, and why. It matters only if this sheet is the one meant.
    fault: Option<(Place, String)>,
    first_formula_of_zero: Option<Place>,
}

const UNCALCULATED: &str = "has a formula whose value was never stored; open the workbook in a spreadsheet program, recalculate and save it";

impl Sheet {
    pub fn read(book: &mut Xlsx<impl Read + Seek>, name: &str) -> Result<Sheet, String> {
        let mut sheet = Sheet {
            name: name.to_owned(),
            cells: BTreeMap::new(),
            outlines: Outlines::default(),
            bytes: 0,
            fault: None,
            first_formula_of_zero: None,
        };
        sheet.read_values(book)?;
        sheet.read_formulas(book)?;
        sheet.spread(&book.merge_cells_by_sheet_name(name).map_err(broken)?)?;
        Ok(sheet)
    }

    fn read_values(&mut self, book: &mut Xlsx<impl Read + Seek>) -> Result<(), String> {
        let mut reader = book.worksheet_cells_reader(&self.name).map_err(broken)?;
        let plain = Style::default();
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(broken)? {
            let (place, style) =
                (cell.get_position(), reader.styles().get(style).unwrap_or(&plain));
            self.outlines.add(place, style);
            match cells::text(cell.get_value(), style) {
                Ok(text) if text.is_empty() => {}
                Ok(text) => self.insert(place, text)?,
                Err(why) => drop(self.fault.get_or_insert((place, why))),
            }
        }
        Ok(())
    }

    /// calamine gives a cell's style or its formula, so this is a second pass.
    fn read_formulas(&mut self, book: &mut Xlsx<impl Read + Seek>) -> Result<(), String> {
        let mut reader = book.worksheet_cells_reader(&self.name).map_err(broken)?;
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(broken)? {
            match cell.formula.map(|_| cell.value) {
                Some(DataRef::Empty) => {
                    self.fault.get_or_insert_with(|| (cell.pos, UNCALCULATED.to_owned()));
                }
                Some(DataRef::Float(0.0)) => {
                    self.first_formula_of_zero.get_or_insert(cell.pos);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes = self.bytes.saturating_add(bytes);
        match self.bytes {
            ..=MAX_BYTES => Ok(()),
            _ => Err("this sheet is too large; save it as CSV".to_owned()),
        }
    }

    fn insert(&mut self, place: Place, text: String) -> Result<(), String> {
        self.spend(text.len() + CELL_BYTES)?;
        self.cells.insert(place, text);
        Ok(())
    }

    /// Gives a merged cell's text to each of its rows. A number, or a board's mark, also holds for each of its
    /// columns, while words there are one title.
    fn spread(&mut self, merged: &[Dimensions]) -> Result<(), String> {
        let places = |&Dimensions { start, end }: &Dimensions| {
            (start.0..=end.0)
                .flat_map(move |row| (start.1..=end.1).map(move |column| (row, column)))
        };
        // Some programs keep the values that a merge covers.
        for place in merged.iter().flat_map(|area| places(area).skip(1)) {
            self.spend(1)?;
            self.cells.remove(&place);
        }
        // A row with no text of its own only makes the row above taller.
        let own_rows: BTreeSet<u32> = self.cells.keys().map(|&(row, _)| row).collect();
        // In a list, a single letter is a name and no mark.
        let is_board = self.cells.iter().all(|(&(row, _), text)| {
            text.chars().count() == 1
                || self.cells.range((row, 0)..=(row, u32::MAX)).nth(1).is_none()
        });
        for area in merged {
            let Some(text) = self.cells.get(&area.start).cloned() else { continue };
            let is_number = text.parse::<f64>().is_ok();
            let is_mark = is_board && text.chars().count() == 1;
            let holds = |&(row, column): &Place| {
                is_mark || own_rows.contains(&row) && (is_number || column == area.start.1)
            };
            places(area).filter(holds).try_for_each(|place| self.insert(place, text.clone()))?;
        }
        Ok(())
    }

    pub fn is_blank(&self) -> bool {
        self.cells.is_empty() && self.fault.is_none()
    }

    /// Whether it is more than remarks: words without figures, one cell to a row.
    pub fn has_data(&self) -> bool {
        let is_remark = |text: &String| {
            let mut words = text.split(|symbol: char| !symbol.is_alphabetic());
            !text.contains(char::is_numeric) && words.any(|word| word.chars().count() > 2)
        };
        let rows = || self.cells.keys().map(|&(row, _)| row);
        self.fault.is_some()
            || !self.cells.values().all(is_remark)
            || rows().zip(rows().skip(1)).any(|(row, next)| row == next)
    }

    /// Refuses the first cell that cannot be read. Programs that write formulas without
    /// calculating them may store 0 for each.
    pub fn check(&self, is_uncalculated: bool) -> Result<(), String> {
        let zero = self.first_formula_of_zero.filter(|_| is_uncalculated);
        let fault = self.fault.as_ref().map(|(place, why)| (*place, why.as_str()));
        match fault.or(zero.map(|place| (place, UNCALCULATED))) {
            Some((place, why)) => Err(format!("cell {} {why}", cells::name(place))),
            None => Ok(()),
        }
    }
}
