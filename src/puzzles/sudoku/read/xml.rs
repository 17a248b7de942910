//! Puzzles in XML: OpenSudoku's games, and any other attribute or text that is a whole puzzle.

use std::io::Read;

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};

use super::fields::{self, CLASSIC_CELLS, PLAYERS_VALUES};
use super::lines::Lines;
use super::row::Row;
use super::scan::{Item, Items, fault, note, remark};
use crate::input::MAX_LINE_BYTES;
use crate::puzzle::{Error, Result};

pub(super) fn starts(text: &str) -> bool {
    text.trim_start().starts_with('<')
        && ["<?xml", "<opensudoku", "<game "].iter().any(|tag| text.contains(tag))
}

/// Reads all the rest of the input.
pub(super) fn read(lines: &mut Lines<impl Iterator<Item = Result<String>>>, items: &mut Items) {
    let (mut line, mut text) = (lines.number, String::new());
    let read = lines.by_ref().take(MAX_LINE_BYTES as u64).read_to_string(&mut text);
    let is_cut = read.is_err() || text.len() == MAX_LINE_BYTES;
    let too_long =
        || Error::input(format!("XML is read up to {} MB; split the file", MAX_LINE_BYTES >> 20));
    if let Some(error) = lines.failure.take().or_else(|| is_cut.then(too_long)) {
        lines.skip_to('<', usize::MAX);
        return items.push_back(fault(line, error));
    }
    if !text.contains("<game ") {
        items.push_back(note(
            line,
            "of this XML, only whole puzzles are used, and no rules".to_owned(),
        ));
    }
    let (mut reader, mut depth) = (Reader::from_str(&text), 0);
    let mut remarks = Vec::new();
    let damage = loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        if matches!(&event, Ok(Event::Text(text)) if depth == 0 && !text.trim().is_empty()) {
            break "text stands outside its elements".to_owned();
        }
        let found = event.and_then(|event| {
            depth += i64::from(matches!(event, Event::Start(_)))
                - i64::from(matches!(event, Event::End(_)));
            if let Event::Start(element) | Event::Empty(element) = &event {
                let name = element.name().0;
                remarks.extend(super::prose::unheld(name, &[]).map(|name| (line, name.to_owned())));
            }
            Ok((event != Event::Eof).then_some(puzzles(&event)?))
        });
        match found {
            Ok(Some(found)) => items.extend(found.into_iter().flat_map(|row| {
                [
                    row.map_or_else(
                        |error| fault(line, error),
                        |row| Item::Row(Row { line, ..row }),
                    ),
                    Item::Break,
                ]
            })),
            Ok(None) if depth == 0 => {
                return items.extend(remarks.into_iter().map(|(line, name)| remark(line, name)));
            }
            Ok(None) => break "an element is never closed; is the end cut off?".to_owned(),
            Err(error) => break error.to_string(),
        }
        let passed = text.as_bytes().get(start..reader.buffer_position() as usize);
        line += passed.unwrap_or_default().iter().filter(|&&byte| byte == b'\n').count();
    };
    let damage = crate::present::printable(&damage);
    items.push_back(fault(
        line.min(lines.number),
        Error::input(format!("the XML is damaged: {damage}")),
    ));
}

fn puzzles(event: &Event) -> quick_xml::Result<Vec<Result<Row>>> {
    let whole = |text: &str| {
        let rows = fields::puzzles(text).filter(|found| found.1.is_empty()).map(|found| found.0);
        rows.unwrap_or_default().into_iter().filter(|row| row.side().is_some()).map(Ok).collect()
    };
    match event {
        Event::Start(element) | Event::Empty(element) => {
            let mut found = Vec::new();
            for attribute in element.attributes() {
                let attribute = attribute?;
                let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
                match (element.name().0, attribute.key.0) {
                    ("game", "data") => found.push(game(value.trim())),
                    _ => found.extend::<Vec<_>>(whole(&value)),
                }
            }
            Ok(found)
        }
        Event::Text(text) => Ok(whole(text)),
        Event::CData(text) => Ok(whole(text)),
        _ => Ok(Vec::new()),
    }
}

/// A game is 81 digits, or `version: N` and then some fields for each cell, each ended by a bar.
/// In every version the value comes first, and last whether the player may change it.
fn game(data: &str) -> Result<Row> {
    let Some(saved) = data.strip_prefix("version:") else { return Ok(Row::of_characters(data)) };
    let (_, cells) = saved.trim_start().split_once(char::is_whitespace).unwrap_or_default();
    let fields: Vec<&str> =
        cells.split('|').map(str::trim).filter(|field| !field.is_empty()).collect();
    let width = fields.len() / CLASSIC_CELLS;
    if width < 3 || fields.len() != CLASSIC_CELLS * width {
        return Err(Error::input("this saved game does not have 81 cells; export it again"));
    }
    let mut row = Row::default();
    for cell in fields.chunks(width) {
        let is_given = cell[width - 1] == "0";
        row.push(if is_given { cell[0] } else { "0" });
        if !is_given && cell[0] != "0" && row.notes.is_empty() {
            row.notes.push(PLAYERS_VALUES.to_owned());
        }
    }
    Ok(row)
}
