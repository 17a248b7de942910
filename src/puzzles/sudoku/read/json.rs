//! The puzzle in a JSON object: a line of our own output, another program's, or f-puzzles'.

use std::io::Read;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::assemble::Piece;
use super::fields::{PUZZLE_NAMES, RULE_NAMES};
use super::lines::Lines;
use super::row::{Parser, Row, SHORTEST_PUZZLE};
use super::scan::{Item, Items, fault, note, remark};
use super::{fpuzzles, link, prose};
use crate::input::{MAX_LINE_BYTES, shown};
use crate::present::joined;
use crate::puzzle::{Error, Result};
use crate::puzzles::sudoku::rules::statements;

/// Fields of our own output, which say nothing that the puzzle does not.
const OWN_FIELDS: [&str; 10] = [
    "instance", "status", "method", "stats", "solution", "unique", "clues", "box", "seed", "number",
];

pub(super) fn starts(text: &str) -> bool {
    let inner = text.trim_start().strip_prefix('{');
    inner.is_some_and(|inner| inner.trim_start().chars().next().is_none_or(|next| next == '"'))
}

/// Reads the object that starts here, and any that follow it on its last line. Returns whether they
/// were JSON.
pub(super) fn read(
    lines: &mut Lines<impl Iterator<Item = Result<String>>>,
    parser: &mut Parser,
    items: &mut Items,
) -> bool {
    loop {
        let (line, bytes) = (lines.number, lines.by_ref().take(MAX_LINE_BYTES as u64));
        match Map::deserialize(&mut serde_json::Deserializer::from_reader(bytes)) {
            Ok(object) => read_object(&object, line, parser, items)
                .unwrap_or_else(|error| items.push_back(fault(line, error))),
            Err(error) => {
                let (reached, failure) = (lines.number, lines.failure.take());
                // In JSON Lines, a record that was cut short must not take the next ones with it.
                lines.skip_to('{', line);
                items.push_back(fault(line, failure.unwrap_or_else(|| damaged(&error, reached))));
                return false;
            }
        }
        if !lines.goes_on_with('{') {
            return true;
        }
    }
}

fn damaged(error: &serde_json::Error, line: usize) -> Error {
    let cause = error.to_string();
    let cause = cause.split(" at line ").next().unwrap_or_default();
    Error::input(format!(
        "the JSON that starts here is damaged or cut off: {cause}, in line {line}"
    ))
}

pub(super) fn read_link(text: &str, line: usize, items: &mut Items) {
    let read = link::unpacked(text).and_then(|(json, beside)| {
        let object = serde_json::from_str(&json).map_err(|_| link::damaged())?;
        link::refuse_other_json(&object)?;
        fpuzzles::read(&object, line, items).map(|()| beside)
    });
    match read {
        Ok(beside) if beside.is_empty() => {}
        Ok(beside) => items.push_back(Item::Piece(Piece::Words(line, beside))),
        Err(error) => items.push_back(fault(line, error)),
    }
}

fn read_object(
    object: &Map<String, Value>,
    line: usize,
    parser: &mut Parser,
    items: &mut Items,
) -> Result<()> {
    link::refuse_other_json(object)?;
    if object.get("grid").is_some_and(|grid| grid[0][0].is_object()) {
        return fpuzzles::read(object, line, items);
    }
    let field = |name: &str| {
        object.iter().find(|field| field.0.eq_ignore_ascii_case(name) && !field.1.is_null())
    };
    // Our own output may name the kind of puzzle, as in `"puzzle":"sudoku"`.
    let mut grids = PUZZLE_NAMES.iter().chain(&["solution"]).filter_map(|name| field(name));
    let Some((name, rows)) = grids.find_map(|(name, value)| Some((name, rows(value, parser)?)))
    else {
        let closes_a_list = field("status").and(field("count")).is_some();
        let no_grid =
            || Error::input("this object holds no Sudoku; put its rows in a \"puzzle\" field");
        return closes_a_list.then_some(()).ok_or_else(no_grid);
    };
    let boxes = field("box").map(|shape| box_shape(shape.1)).transpose()?;
    items.push_back(Item::Boxes(boxes, line));
    items.extend(rows.into_iter().map(|row| Item::Row(Row { line, ..row })));
    items.push_back(Item::Boxes(None, line));

    let rules = RULE_NAMES.iter().find_map(|name| field(name));
    if let Some((_, rules)) = rules {
        let lines = rules.as_array().map_or(std::slice::from_ref(rules), Vec::as_slice);
        let read = |text: &Value| match text {
            Value::String(text) => statements(text, Some(line)),
            _ => Err(Error::at_line(
                line,
                "each rule must be a string, such as \"cage 3 r1c1 r1c2\"",
            )),
        };
        items.extend(lines.iter().map(|text| Item::Piece(Piece::Rules(line, read(text)))));
    }
    let is_used = |key: &String| {
        key == name || rules.is_some_and(|rules| key == rules.0) || OWN_FIELDS.contains(&&**key)
    };
    for (key, value) in object.iter().filter(|(key, _)| !is_used(key) && *key != "notes") {
        let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        items.extend(prose::of_field(key, &value).map(|text| remark(line, text)));
    }
    let unused = joined(object.keys().filter(|key| !is_used(key)).map(|key| shown(key)), "`, `");
    items.extend(
        (!unused.is_empty()).then(|| note(line, format!("these fields are not used: `{unused}`"))),
    );
    Ok(())
}

fn rows(grid: &Value, parser: &mut Parser) -> Option<Vec<Row>> {
    let mut row_of = |value: &Value| match value {
        Value::Array(cells) => {
            let mut row = Row::default();
            cells.iter().for_each(|cell| row.push(&cell.to_string()));
            Some(row)
        }
        Value::String(text) => parser.in_string(text),
        _ => None,
    };
    let rows: Vec<Row> = match grid {
        // An array that does not hold rows is one row of all the cells.
        Value::Array(parts) => {
            let rows: Option<Vec<Row>> = parts.iter().map(&mut row_of).collect();
            rows.or_else(|| Some(vec![row_of(grid)?]))?
        }
        Value::String(text) if text.len() >= SHORTEST_PUZZLE => {
            let lines = text
                .lines()
                .filter(|line| line.contains(|c: char| c.is_alphanumeric() || "._*?".contains(c)));
            lines.map(|line| row_of(&line.into())).collect::<Option<_>>()?
        }
        _ => return None,
    };
    (!rows.is_empty()).then_some(rows)
}

fn box_shape(shape: &Value) -> Result<(usize, usize)> {
    let side = |at: usize| shape[at].to_string().trim_matches('"').parse().ok();
    let sides = side(0).zip(side(1)).filter(|_| shape[2].is_null());
    sides
        .ok_or_else(|| Error::input("\"box\" must be the rows and columns of a box, such as [2,3]"))
}
