//! Finds the solutions in what a user hands in: one, or all that `solve` or `list` printed.

use std::borrow::Cow;
use std::collections::VecDeque;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Present;
use crate::input::table::{self, Table};
use crate::puzzle::{Error, Result};

/// The columns that come before a solution's own, in a table of several.
const KEYS: [&str; 2] = ["instance", "number"];

/// Something with the label of its instance, where a table names that.
type Labelled<T> = (Option<String>, T);

/// The line before a second solution.
pub(crate) fn another(noun: &str) -> String {
    format!("another {noun}")
}

/// The text of each solution for one puzzle. There is at least one.
pub(crate) fn for_one<'t, P: Present>(puzzle: &P, text: &'t str) -> Result<Vec<Cow<'t, str>>> {
    let text = text.trim();
    if text.starts_with('{') {
        let solutions: Vec<_> =
            json_solutions(text, P::READS_RECORD)?.into_iter().flatten().map(Cow::from).collect();
        return match solutions.is_empty() {
            true => Err(Error::input("the JSON has no `solution` field")),
            false => Ok(solutions),
        };
    }
    if let Some(tables) = split_table(text)? {
        return Ok(tables.into_iter().map(|(_, table)| table.into()).collect());
    }
    let text = first_of_two(text);
    // The line that closes a list ends in its time.
    let listed = text.split_inclusive('\n').take_while(|line| !line.trim_end().ends_with("s)"));
    let listed = &text[..listed.map(str::len).sum()];
    let parts = P::lists(listed).into_iter().find_map(|parts| as_list(puzzle, parts));
    Ok(parts.unwrap_or_else(|| vec![text]).into_iter().map(Cow::from).collect())
}

/// What a table calls each instance in turn. Neighbours of one label, such as two puzzles on one
/// line, are numbered, or their rows could not be told apart.
#[derive(Default)]
pub(crate) struct RowLabels {
    last: String,
    repeats: usize,
}

impl RowLabels {
    pub fn next(&mut self, label: impl ToString) -> String {
        let label = label.to_string();
        self.repeats = if label == self.last { self.repeats + 1 } else { 1 };
        self.last.clone_from(&label);
        if self.repeats > 1 { format!("{label} ({})", self.repeats) } else { label }
    }
}

/// The solutions of several instances, in the instances' order.
pub(crate) struct Several<'t>(VecDeque<Labelled<Option<Cow<'t, str>>>>);

impl<'t> Several<'t> {
    pub fn read(text: &'t str) -> Result<Several<'t>> {
        let text = text.trim();
        let unnamed = |solutions: Vec<Option<&'t str>>| {
            Several(solutions.into_iter().map(|text| (None, text.map(Cow::from))).collect())
        };
        if text.starts_with('{') {
            return json_solutions(text, false).map(unnamed);
        }
        if let Some(tables) = split_table(text)? {
            return Ok(Several(
                tables.into_iter().map(|(label, table)| (label, Some(table.into()))).collect(),
            ));
        }
        let parts: Vec<&str> = match text.strip_prefix("# ") {
            Some(headed) => headed
                .split("\n# ")
                .map(|part| part.split_once('\n').unwrap_or_default().1)
                .collect(),
            None if text.contains("\n\n") => text.split("\n\n").collect(),
            None => text.lines().collect(),
        };
        let is_refusal =
            |part: &str| part.starts_with("no solution") || part.starts_with("stopped ");
        Ok(unnamed(
            parts
                .into_iter()
                .map(|part| (!is_refusal(part)).then(|| first_of_two(part).trim()))
                .collect(),
        ))
    }

    /// The solutions for the next instance. A table has no rows for one without a solution, and
    /// may have many for another, so there the label decides.
    pub fn next_for(&mut self, label: &str) -> Vec<Cow<'t, str>> {
        let Some((first, _)) = self.0.front() else { return Vec::new() };
        let own = match first {
            // The same file may have been named by another path.
            Some(first) if first.rsplit(['/', '\\']).next() != label.rsplit(['/', '\\']).next() => {
                0
            }
            Some(_) => self.0.iter().take_while(|entry| entry.0 == *first).count(),
            None => 1,
        };
        self.0.drain(..own).filter_map(|entry| entry.1).collect()
    }

    pub fn has_more(&self) -> bool {
        !self.0.is_empty()
    }
}

/// A table of several solutions as a table for each, with its instance if that is named.
fn split_table(text: &str) -> Result<Option<Vec<Labelled<String>>>> {
    let is_key = |title: &str| KEYS.iter().any(|key| key.eq_ignore_ascii_case(title));
    let Some(whole) = Table::candidates(text)
        .find(|table| is_key(table.header.cell(0)) && table.header.cells().len() > 1)
    else {
        return Ok(None);
    };
    let keys = whole.header.cells().take_while(|title| is_key(title)).count();
    let is_named = whole.header.cell(0).eq_ignore_ascii_case(KEYS[0]);
    let header: Vec<&str> = whole.header.cells().skip(keys).collect();
    let rows: Vec<Vec<String>> =
        whole.records().map(|record| record.cells().map(table::unguarded).collect()).collect();
    let one = |rows: &[Vec<String>]| {
        let own: Vec<Vec<String>> =
            rows.iter().map(|row| row.iter().skip(keys).cloned().collect()).collect();
        let bytes =
            table::write(Some(&header), &own).map_err(|cause| Error::io("the table", cause))?;
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}').to_owned();
        Ok((is_named.then(|| rows[0][0].clone()), text))
    };
    let tables: Vec<_> = rows
        .chunk_by(|a, b| a.iter().take(keys).eq(b.iter().take(keys)))
        .map(one)
        .collect::<Result<_>>()?;
    if tables.is_empty() { Err(Error::input("the table has no rows")) } else { Ok(Some(tables)) }
}

/// With `unique`, `solve` prints a second solution after the first.
fn first_of_two(text: &str) -> &str {
    text.split(&format!("\n{}", another(""))).next().unwrap_or(text)
}

/// The parts, if the first two read as solutions and the first is valid. A row of a board may
/// read as a solution, but never as a valid one.
fn as_list<'t, P: Present>(puzzle: &P, parts: Vec<&'t str>) -> Option<Vec<&'t str>> {
    let parts: Vec<&str> =
        parts.into_iter().map(str::trim).filter(|part| !part.is_empty()).collect();
    let read = |at: usize| puzzle.read_solution(parts.get(at)?, &mut Vec::new()).ok();
    let first = read(1).and_then(|_| read(0))?.ok()?;
    puzzle.check(&first).is_empty().then_some(parts)
}

/// With `whole`, each record that has a solution, and otherwise only the solution.
fn json_solutions(text: &str, whole: bool) -> Result<Vec<Option<&str>>> {
    #[derive(Deserialize)]
    struct Printed<'t> {
        #[serde(borrow)]
        solution: Option<&'t RawValue>,
    }
    let solutions =
        serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().map(|record| {
            let record = record?;
            let printed: Printed = serde_json::from_str(record.get())?;
            Ok(printed.solution.map(|solution| if whole { record } else { solution }.get()))
        });
    solutions
        .collect::<serde_json::Result<_>>()
        .map_err(|why| Error::at_line(why.line(), format!("the JSON is damaged: {why}")))
}
