//! What calamine does not tell, from the XML files inside a workbook: the hidden rows and columns,
//! and whether the formulas were calculated.

use std::collections::BTreeSet;
use std::error::Error;
use std::io::{BufReader, Read, Seek};
use std::ops::RangeInclusive;

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::cells::column_name;
use super::sheet::Sheet;
use crate::puzzle::words::joined;

/// A note names this many rows or columns.
const MAX_NAMED: usize = 10;

type Failure = Box<dyn Error>;

#[derive(Default)]
pub(super) struct Package {
    /// The workbook asks whoever opens it to calculate every formula.
    pub is_uncalculated: bool,
    /// Both count from 1, as the file does.
    hidden_rows: BTreeSet<u32>,
    hidden_columns: Vec<RangeInclusive<u32>>,
}

impl Package {
    pub fn read(file: impl Read + Seek, sheet: &str) -> Result<Package, Failure> {
        let (mut archive, mut package) = (ZipArchive::new(file)?, Package::default());
        let book = target(&mut archive, "", |link| {
            attribute(link, "Type").is_some_and(|kind| kind.ends_with("/officeDocument"))
        });
        let (book, mut id) = (book.unwrap_or_else(|_| "xl/workbook.xml".to_owned()), None);
        each_element(&mut archive, &book, |element| match element.local_name().as_ref() {
            "sheet" if attribute(element, "name").as_deref() == Some(sheet) => {
                id = attribute(element, "id");
            }
            "calcPr" => package.is_uncalculated = is_set(element, "fullCalcOnLoad"),
            _ => {}
        })?;
        let part = target(&mut archive, &book, |link| attribute(link, "Id") == id)?;
        let mut row: u32 = 0;
        each_element(&mut archive, &part, |element| {
            let number = |name| attribute(element, name)?.parse::<u32>().ok();
            match element.local_name().as_ref() {
                "row" => {
                    row = number("r").unwrap_or(row.saturating_add(1));
                    package.hidden_rows.extend(is_set(element, "hidden").then_some(row));
                }
                "col" if is_set(element, "hidden") => {
                    let ends = number("min").zip(number("max"));
                    package.hidden_columns.extend(ends.map(|(first, last)| first..=last));
                }
                _ => {}
            }
        })?;
        Ok(package)
    }

    /// Names the rows and columns that have text, but are not on the screen.
    pub fn hidden_note(&self, sheet: &Sheet) -> Option<String> {
        let (mut rows, mut columns): (BTreeSet<u32>, BTreeSet<u32>) =
            sheet.cells.keys().map(|&(row, column)| (row.saturating_add(1), column)).unzip();
        rows.retain(|row| self.hidden_rows.contains(row));
        columns.retain(|column| {
            self.hidden_columns.iter().any(|hidden| hidden.contains(&column.saturating_add(1)))
        });
        let named = |noun: &str, all: &BTreeSet<u32>, name: fn(u32) -> String| {
            let first = joined(all.iter().copied().take(MAX_NAMED).map(name), ", ");
            match all.len() {
                0 => None,
                1 => Some(format!("{noun} {first}")),
                2..=MAX_NAMED => Some(format!("{noun}s {first}")),
                count => Some(format!("{noun}s {first} and {} more", count - MAX_NAMED)),
            }
        };
        let parts =
            [named("row", &rows, |row| row.to_string()), named("column", &columns, column_name)];
        let hidden = joined(parts.into_iter().flatten(), " and ");
        (!hidden.is_empty())
            .then(|| format!("what is hidden counts too: {hidden}; delete what is not meant"))
    }
}

/// The file that one of the links of the file `from` leads to.
fn target(
    archive: &mut ZipArchive<impl Read + Seek>,
    from: &str,
    is_wanted: impl Fn(&BytesStart) -> bool,
) -> Result<String, Failure> {
    let (folder, name) = from.split_at(from.rfind('/').map_or(0, |slash| slash + 1));
    let mut found = None;
    each_element(archive, &format!("{folder}_rels/{name}.rels"), |link| {
        found = found.take().or_else(|| attribute(link, "Target").filter(|_| is_wanted(link)));
    })?;
    let found = found.ok_or("a link between its parts is missing")?;
    Ok(found.strip_prefix('/').map_or_else(|| format!("{folder}{found}"), str::to_owned))
}

fn each_element(
    archive: &mut ZipArchive<impl Read + Seek>,
    part: &str,
    mut visit: impl FnMut(&BytesStart),
) -> Result<(), Failure> {
    let is_part = |&index: &usize| {
        let name = archive.name_for_index(index).and_then(Result::ok);
        name.is_some_and(|name| name.replace('\\', "/").eq_ignore_ascii_case(part))
    };
    let index = (0..archive.len()).find(is_part).ok_or("one of its parts is missing")?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(archive.by_index(index)?));
    let mut buffer = Vec::new();
    loop {
        match xml.read_event_into(&mut buffer)? {
            Event::Start(element) | Event::Empty(element) => visit(&element),
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let mut all = element.attributes().flatten();
    let found = all.find(|attribute| attribute.key.local_name().as_ref() == name)?;
    quick_xml::escape::unescape(&found.value).ok().map(String::from)
}

fn is_set(element: &BytesStart, name: &str) -> bool {
    matches!(attribute(element, name).as_deref(), Some("1" | "true"))
}
