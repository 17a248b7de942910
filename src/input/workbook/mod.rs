//! An Excel workbook as it looks on screen, as CSV with a line for each row, so that every reader of
//! tables reads it.

mod cells;
mod extent;
mod package;
mod sheet;

use std::io::{Read, Seek};

use calamine::{Reader, SheetType, SheetVisible, Xlsx};

use self::package::Package;
use self::sheet::Sheet;
use super::shown;
use crate::puzzle::words::joined;

/// A cell's row and column, from 0.
type Place = (u32, u32);

fn broken(cause: impl std::fmt::Display) -> String {
    format!("this is not an Excel workbook ({cause}); save it as .xlsx or CSV")
}

/// The sheet that is `wanted`, or else the only one with data; and a note on what the screen does
/// not show.
pub(crate) fn read(
    mut file: impl Read + Seek,
    wanted: Option<&str>,
) -> Result<(Vec<u8>, Option<String>), String> {
    let (mut notes, mut book) = (Vec::new(), Xlsx::new(&mut file).map_err(broken)?);
    let sheet = match wanted {
        Some(name) => named_sheet(&mut book, name)?,
        None => only_sheet(&mut book, &mut notes)?,
    };
    let package = Package::read(file, &sheet.name).map_err(broken)?;
    sheet.check(package.is_uncalculated)?;
    notes.extend(package.hidden_note(&sheet));
    Ok((extent::csv(sheet)?, (!notes.is_empty()).then(|| notes.join("; "))))
}

fn listed<'n>(names: impl IntoIterator<Item = &'n String>) -> String {
    joined(names.into_iter().map(|name| format!("`{}`", shown(name))), ", ")
}

fn named_sheet(book: &mut Xlsx<impl Read + Seek>, wanted: &str) -> Result<Sheet, String> {
    let names = book.sheet_names();
    match names.iter().find(|name| name.to_lowercase() == wanted.to_lowercase()) {
        Some(name) => Sheet::read(book, name),
        None => Err(format!("there is no such sheet; its sheets are {}", listed(&names))),
    }
}

/// Sheets that are hidden, or hold only remarks, give way to any other.
fn only_sheet(book: &mut Xlsx<impl Read + Seek>, notes: &mut Vec<String>) -> Result<Sheet, String> {
    let mut tabs = book.sheets_metadata().to_vec();
    tabs.retain(|tab| tab.typ == SheetType::WorkSheet);
    let (mut best, mut filled, mut with_data) = (None, Vec::new(), Vec::new());
    for tab in tabs {
        let sheet = Sheet::read(book, &tab.name)?;
        let (is_visible, has_data) = (tab.visible == SheetVisible::Visible, sheet.has_data());
        filled.extend((!sheet.is_blank()).then(|| tab.name.clone()));
        with_data.extend((is_visible && has_data).then_some(tab.name));
        let rank = (has_data, is_visible);
        if best.as_ref().is_none_or(|(best_rank, _)| rank > *best_rank) {
            best = Some((rank, sheet));
        }
    }
    if let [first, _, ..] = &with_data[..] {
        return Err(format!(
            "the sheets {} all hold data; save the one that you mean as a file of its own, or name it after the file, as in `book.xlsx#{}`",
            listed(&with_data),
            shown(first)
        ));
    }
    let (_, sheet) = best.ok_or_else(|| broken("it has no sheet"))?;
    filled.retain(|name| *name != sheet.name);
    if !filled.is_empty() {
        notes.push(format!("the sheet {} is read, not {}", listed([&sheet.name]), listed(&filled)));
    }
    Ok(sheet)
}
