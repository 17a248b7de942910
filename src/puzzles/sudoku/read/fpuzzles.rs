//! A puzzle as f-puzzles exports it, with the rules that Rangsk's SudokuSolver adds.
//!
//! Its keys are also the names of our rules, so each entry is rewritten as a rule line and read like
//! any other. A key that is not known may well be a rule, and is refused.

use ndarray::Array2;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::assemble::{Draft, Piece};
use super::fields::PLAYERS_VALUES;
use super::scan::{Item, Items, note};
use crate::input::shown;
use crate::present::joined;
use crate::puzzle::{Error, Result};
use crate::puzzles::sudoku::rules::{Statement, statements};
use crate::puzzles::sudoku::{check_size, default_box};

/// Keys that describe the puzzle, or set up the editor.
const DESCRIPTIONS: [&str; 8] = [
    "size",
    "grid",
    "title",
    "author",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
];
/// What a setter draws to show a rule that only the prose states.
const DECORATIONS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// Fog hides clues from a player for a while, and binds nothing. A cage with such a value is a lamp.
const FOG: [&str; 4] = ["fogofwar", "foglight", "fow", "triggereffect"];
/// A decoration with one of these fields is only the picture of a rule that has its own key.
const PICTURE_FIELDS: [&str; 3] = ["fromConstraint", "isNewConstraint", "fromRangskSolver"];
/// Rules that say nothing until the setter types their number.
const NUMBERED: [&str; 5] = ["littlekillersum", "sandwichsum", "xsum", "skyscraper", "xv"];

/// One drawn rule. Each kind has some of these fields.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entry {
    value: Value,
    values: Vec<u32>,
    cell: Option<String>,
    cells: Vec<String>,
    clone_cells: Vec<String>,
    lines: Vec<Vec<String>>,
    direction: Option<String>,
}

#[derive(Default)]
struct Import {
    line: usize,
    size: usize,
    rules: Vec<Statement>,
    notes: Vec<String>,
    prose: String,
    decorations: Vec<String>,
    /// Whether a cage has a name in place of a sum.
    has_labels: bool,
}

pub(super) fn read(object: &Map<String, Value>, line: usize, items: &mut Items) -> Result<()> {
    let mut import = Import { line, ..Import::default() };
    let draft = import.grid(object)?;
    for (key, value) in
        object.iter().filter(|(key, value)| is_set(value) && !DESCRIPTIONS.contains(&key.as_str()))
    {
        import.key(key, value, object)?;
    }
    if !import.decorations.is_empty() {
        let kinds = joined(&import.decorations, ", ");
        import
            .note(format!("decorations are not enforced, even if they stand for a rule: {kinds}"));
    }
    // Only the prose could give a label a meaning.
    if import.has_labels && !import.prose.is_empty() {
        import.decoration("cage label");
    }
    let draft = Draft { prose: import.prose, decorations: import.decorations, ..draft };
    let pieces = [Piece::Grid(line, Ok(draft)), Piece::Rules(line, Ok(import.rules))];
    items.extend(pieces.map(Item::Piece));
    items.extend(import.notes.into_iter().map(|text| note(line, text)));
    Ok(())
}

fn is_set(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(list) => !list.is_empty(),
        _ => true,
    }
}

fn is_fog(name: &str) -> bool {
    FOG.iter().any(|fog| fog.eq_ignore_ascii_case(name))
}

fn parsed<'v, T: Deserialize<'v>>(key: &str, value: &'v Value) -> Result<T> {
    T::deserialize(value)
        .map_err(|_| Error::input(format!("`{}` is not as f-puzzles writes it", shown(key))))
}

fn unknown(key: &str) -> Error {
    let way_out = "remove it in f-puzzles to go on without it";
    Error::input(format!("the f-puzzles rule `{}` is not known; {way_out}", shown(key)))
}

impl Import {
    fn note(&mut self, text: String) {
        if !self.notes.contains(&text) {
            self.notes.push(text);
        }
    }

    fn prose(&mut self, text: &str) {
        self.prose.extend([text, "\n"]);
        self.note(
            "the rules in prose are not enforced, only those that f-puzzles itself holds"
                .to_owned(),
        );
    }

    /// Takes in a cage that is only a lamp in the fog, or a field such as `title: ...`, which is how
    /// SudokuPad reads them. Returns whether it is one.
    fn is_pseudo_cage(&mut self, cage: &Value) -> bool {
        let value = cage["value"].as_str().unwrap_or_default();
        if let Some(rules) = value.strip_prefix("rules:") {
            self.prose(rules);
        }
        let is_name = |name: &str| !name.is_empty() && name.chars().all(char::is_alphabetic);
        is_fog(value) || value.split_once(':').is_some_and(|(name, _)| is_name(name))
    }

    fn decoration(&mut self, kind: &str) {
        if !self.decorations.iter().any(|known| known == kind) {
            self.decorations.push(kind.to_owned());
        }
    }

    /// Adds the rule with this name. No text among its words can start another.
    fn rule(&mut self, name: &str, words: &str) -> Result<()> {
        match statements(name, Some(self.line)).map(<[Statement; 1]>::try_from) {
            Ok(Ok([mut rule])) if rule.is_bare() => {
                rule.add_row(words).map(|_| self.rules.push(rule))
            }
            _ => Err(unknown(name)),
        }
    }

    fn grid(&mut self, object: &Map<String, Value>) -> Result<Draft> {
        let rows: Vec<Vec<Map<String, Value>>> =
            parsed("grid", object.get("grid").unwrap_or(&Value::Null))?;
        let size = rows.len();
        check_size(size)?;
        if rows.iter().any(|row| row.len() != size)
            || object.get("size").is_some_and(|stated| *stated != size)
        {
            return Err(Error::input("the f-puzzles grid is not a square of its stated size"));
        }
        self.size = size;
        // Where the size is prime, each row starts out as a region.
        let (high, wide) = default_box(size).unwrap_or((1, size));
        let (mut clues, mut regions) = (Array2::zeros((size, size)), Vec::new());
        for ((row, column), clue) in clues.indexed_iter_mut() {
            let (cell, place) = (&rows[row][column], format!("r{}c{}", row + 1, column + 1));
            let usual = Some(row / high * high + column / wide);
            let region: Option<usize> =
                cell.get("region").map_or(Ok(usual), |own| parsed("region", own))?;
            regions.push(region);
            for (key, value) in cell.iter().filter(|field| is_set(field.1) && *field.1 != 0) {
                match key.as_str() {
                    "region" | "given" => {}
                    "value" if cell.get("given").is_some_and(is_set) => *clue = parsed(key, value)?,
                    "value" => self.note(PLAYERS_VALUES.to_owned()),
                    "centerPencilMarks" | "cornerPencilMarks" => {
                        self.note("a player's pencil marks are not used".to_owned())
                    }
                    "givenPencilMarks" => self.rule(
                        key,
                        &format!("{} {place}", joined(parsed::<Vec<u32>>(key, value)?, " ")),
                    )?,
                    "parity" => self.rule(parsed(key, value)?, &place)?,
                    "c" | "cArray" | "highlight" => self.decoration("colours"),
                    _ => return Err(unknown(key)),
                }
            }
        }
        // Boxes of another shape are written as regions.
        let shapes = (1..=size).filter(|&high| size.is_multiple_of(high));
        let boxes = shapes.map(|high| (high, size / high)).find(|&(high, wide)| {
            let of_cell = |at: usize| Some(at / size / high * high + at % size / wide);
            (0..size * size).map(of_cell).eq(regions.iter().copied())
        });
        if boxes.is_none() {
            let label = |region: &Option<usize>| {
                region.map_or(".".to_owned(), |region| region.saturating_add(1).to_string())
            };
            self.rule("regions", &joined(regions.iter().map(label), " "))?;
        }
        Ok(Draft { boxes: boxes.or(Some((high, wide))), ..Draft::new(clues) })
    }

    fn key(&mut self, key: &str, value: &Value, object: &Map<String, Value>) -> Result<()> {
        match (key, value) {
            _ if is_fog(key) => {}
            ("ruleset", _) if object.get("nootherrules").is_some_and(is_set) => {}
            ("ruleset", _) => self.prose(&number(value)),
            (_, Value::String(text)) => {
                self.prose.extend([key, ": ", text, "\n"]);
                self.note(format!("the field `{}` is not used", shown(key)));
            }
            _ if DECORATIONS.contains(&key) => {
                for entry in parsed::<Vec<Value>>(key, value)? {
                    let is_picture = PICTURE_FIELDS.iter().any(|field| is_set(&entry[field]));
                    if !(is_picture || key == "cage" && self.is_pseudo_cage(&entry)) {
                        self.decoration(key);
                    }
                }
            }
            ("negative", _) => {
                for name in
                    parsed::<Vec<&str>>(key, value)?.into_iter().filter(|name| !is_fog(name))
                {
                    // It bans each ratio that some dot has.
                    let dots = object
                        .get(name)
                        .and_then(Value::as_array)
                        .filter(|dots| name == "ratio" && !dots.is_empty());
                    for dot in dots.map_or(&[Value::Null][..], Vec::as_slice) {
                        self.rule(&format!("negative-{name}"), &number(&dot["value"]))?;
                    }
                }
            }
            (_, Value::Array(entries)) => {
                if key != "dutchwhispers" && statements(key, None).is_err() {
                    return Err(unknown(key));
                }
                for entry in entries {
                    if !(key == "killercage" && self.is_pseudo_cage(entry)) {
                        self.entry(key, parsed(key, entry)?)?;
                    }
                }
            }
            (_, Value::Bool(true)) => self.rule(key, "")?,
            _ => return Err(unknown(key)),
        }
        Ok(())
    }

    fn entry(&mut self, key: &str, mut entry: Entry) -> Result<()> {
        let (name, value) = match (key, number(&entry.value)) {
            ("dutchwhispers", none) if none.is_empty() => {
                ("whispers", (self.size.div_ceil(2) - 1).to_string())
            }
            ("dutchwhispers", value) => ("whispers", value),
            ("killercage" | "littlekillersum", zero) if zero == "0" => (key, String::new()),
            // A label such as `?` or `A` hides the sum. One with a digit, such as `<9`, says more.
            ("killercage", label) if !label.contains(char::is_numeric) => {
                self.has_labels |= label.contains(|c| c != '?');
                (key, String::new())
            }
            ("littlekillersum" | "sandwichsum" | "xsum" | "skyscraper", hidden)
                if hidden == "?" =>
            {
                (key, String::new())
            }
            (_, value) => (key, value),
        };
        if (NUMBERED.contains(&key) && value.is_empty())
            || (key == "quadruple" && entry.values.is_empty())
        {
            self.note(format!("a `{key}` without a value is not used"));
            return Ok(());
        }
        let place = entry.cell.unwrap_or_default();
        match key {
            "arrow" => {
                // A pill reads from left to right, or from the top.
                entry.cells.sort();
                for line in &entry.lines {
                    let shaft = joined(line.iter().filter(|cell| !entry.cells.contains(cell)), " ");
                    if !shaft.is_empty() {
                        self.rule(name, &format!("{} = {shaft}", entry.cells.join(" ")))?;
                    }
                }
                Ok(())
            }
            "clone" => self.rule(
                name,
                &format!("{} = {}", entry.cells.join(" "), entry.clone_cells.join(" ")),
            ),
            "littlekillersum" => {
                self.rule(name, &format!("{value} {place} {}", entry.direction.unwrap_or_default()))
            }
            _ if entry.lines.is_empty() => self.rule(
                name,
                &format!("{value} {} {place} {}", joined(entry.values, " "), entry.cells.join(" ")),
            ),
            // A line of one cell, such as a bare bulb, demands nothing.
            _ => (entry.lines.iter().filter(|line| line.len() > 1))
                .try_for_each(|line| self.rule(name, &format!("{value} {}", line.join(" ")))),
        }
    }
}

/// A `value` field, which may be a number, a string, or missing.
fn number(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    }
}
