//! A puzzle as the JSON of f-puzzles, which SudokuPad plays.
//!
//! Each rule goes under its own key, for solvers. SudokuPad draws only the keys of f-puzzles itself,
//! so a rule that Rangsk's SudokuSolver added also gets a picture, marked as that by `fromConstraint`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::outside::Outside;
use super::{Cell, Regions, Statement, Words, little_killer};
use crate::present::{About, joined};
use crate::puzzle::{Error, Result};
use crate::puzzles::sudoku::{Sudoku, default_box};

/// The sizes that f-puzzles has.
const SIZES: std::ops::RangeInclusive<usize> = 3..=16;

/// A rule along a line, with its key, and the colour of its picture if it needs one.
const LINES: [(&str, &str, Option<&str>); 10] = [
    ("thermo", "thermometer", None),
    ("palindrome", "palindrome", None),
    ("between", "betweenline", None),
    ("slow-thermo", "slowthermometer", Some("#A0C0F0")),
    ("renban", "renban", Some("#E0A0F0")),
    ("whispers", "whispers", Some("#70E070")),
    ("region-sum", "regionsumline", Some("#60C0FF")),
    ("entropic", "entropicline", Some("#FFC080")),
    ("modular", "modularline", Some("#50C0B0")),
    ("zipper", "zipperline", Some("#C8B0F0")),
];

struct Export {
    size: usize,
    json: Value,
    /// The ratios of the black dots, and those that neighbours without a dot may not have.
    ratios: BTreeSet<usize>,
    banned_ratios: BTreeSet<usize>,
}

/// Refuses a puzzle that f-puzzles would change, or that a player could not read off its picture.
pub(crate) fn as_fpuzzles(sudoku: &Sudoku) -> Result<Value> {
    let size = sudoku.size();
    if !SIZES.contains(&size) {
        let (least, most) = SIZES.into_inner();
        return Err(Error::refused(format!("a link holds {least} to {most} rows; take ‹to text›")));
    }
    let regions = match sudoku.rules.statements().find(|rule| rule.is_regions()) {
        Some(drawn) => drawn.read_with(size, Regions::read)?,
        None => Regions::of_boxes(sudoku),
    };
    let (high, wide) = default_box(size).unwrap_or((1, size));
    let cell = |row: usize, column: usize| {
        let mut cell = match sudoku.clues[(row, column)] {
            0 => json!({}),
            value => json!({"value": value, "given": true}),
        };
        if regions.of[(row, column)] != Some(row / high * high + column / wide) {
            cell["region"] = json!(regions.of[(row, column)]);
        }
        cell
    };
    let grid: Vec<Vec<Value>> =
        (0..size).map(|row| (0..size).map(|column| cell(row, column)).collect()).collect();
    // f-puzzles drops the last key when a setter edits the puzzle, and the prose may then say more.
    let json = json!({
        "size": size,
        "grid": grid,
        "title": sudoku.title(),
        "ruleset": About::rules(sudoku).join("\n"),
        "nootherrules": true,
    });
    let mut export = Export { size, json, ratios: BTreeSet::new(), banned_ratios: BTreeSet::new() };
    for rule in sudoku.rules.statements() {
        let is_held = rule.jumps().is_empty()
            && rule.read_with(size, |words| {
                let is_held = export.rule(rule, words);
                words.rest();
                is_held
            })?;
        if !is_held {
            let rule = rule.in_short();
            return Err(Error::refused(format!("a link cannot hold `{rule}`; take ‹to text›")));
        }
    }
    if export.ratios.is_empty() {
        export.ratios.insert(2);
    }
    if !export.banned_ratios.is_empty() && export.banned_ratios != export.ratios {
        return Err(Error::refused(
            "in a link, `negative-ratio` bans just the ratios that the dots have; take ‹to text›",
        ));
    }
    Ok(export.json)
}

fn place((row, column): Cell) -> String {
    format!("R{}C{}", row + 1, column + 1)
}

fn places(cells: &[Cell]) -> Vec<String> {
    cells.iter().copied().map(place).collect()
}

/// Where a clue stands: in row or column 0, or past the last.
fn place_outside(clue: &Outside) -> String {
    let before = |at: usize, step: isize| (at + 1).saturating_add_signed(-step);
    format!("R{}C{}", before(clue.first.0, clue.step.0), before(clue.first.1, clue.step.1))
}

/// The rows and columns of the smallest rectangle around some cells.
fn extent(cells: &[Cell]) -> [usize; 2] {
    let sides: [fn(&Cell) -> usize; 2] = [|cell| cell.0, |cell| cell.1];
    sides.map(|side| {
        let all = || cells.iter().map(side);
        all().max().zip(all().min()).map_or(0, |(most, least)| most + 1 - least)
    })
}

impl Export {
    fn add(&mut self, key: &str, entry: Value) {
        match &mut self.json[key] {
            Value::Array(entries) => entries.push(entry),
            absent => *absent = json!([entry]),
        }
    }

    fn picture(&mut self, shape: &str, rule: &str, mut entry: Value) {
        entry["fromConstraint"] = rule.into();
        self.add(shape, entry);
    }

    fn frame(&mut self, shape: &str, rule: &str, place: String, fill: &str) {
        let outline = if fill == "#FFFFFF" { "#000000" } else { fill };
        let frame = json!({
            "cells": [place], "baseC": fill, "outlineC": outline, "width": 0.75, "height": 0.75,
        });
        self.picture(shape, rule, frame);
    }

    fn label(&mut self, rule: &str, places: Vec<String>, text: String, size: f64) {
        let label = json!({"cells": places, "value": text, "fontC": "#000000", "size": size});
        self.picture("text", rule, label);
    }

    /// Adds a rule, and returns whether f-puzzles can hold it.
    fn rule(&mut self, rule: &Statement, words: &mut Words) -> Result<bool> {
        let (name, cells) = (rule.name(), Vec::from_iter(rule.cells()));
        let key = name.replace('-', "");
        match name {
            "regions" => {}
            "diagonals" => {
                (self.json["diagonal+"], self.json["diagonal-"]) = (true.into(), true.into())
            }
            "diagonal+" | "diagonal-" => self.json[name] = true.into(),
            "disjoint-groups" | "anti-knight" | "anti-king" | "non-consecutive" => {
                self.json[key] = true.into();
            }
            "negative-xv" => self.add("negative", "xv".into()),
            "negative-ratio" => {
                if self.banned_ratios.is_empty() {
                    self.add("negative", "ratio".into());
                }
                self.banned_ratios.insert(words.optional_number().unwrap_or(2));
            }
            "odd" | "even" | "minimum" | "maximum" => {
                cells.iter().for_each(|&cell| self.add(name, json!({"cell": place(cell)})));
            }
            "extra-region" => self.add(&key, json!({"cells": places(&cells)})),
            "cage" => {
                let sum = words.optional_number();
                let value = sum.map(|sum| sum.to_string()).unwrap_or_default();
                self.add("killercage", json!({"cells": places(&cells), "value": value}));
                return Ok(sum != Some(0));
            }
            "clone" => {
                let (own, copies) = cells.split_at(cells.len() / 2);
                self.add(name, json!({"cells": places(own), "cloneCells": places(copies)}));
            }
            "quadruple" => {
                self.add(name, json!({"cells": places(&cells), "values": words.values()?}));
                return Ok(extent(&cells) == [2, 2]);
            }
            "pencil-marks" => return Ok(self.pencil_marks(words.values()?, &cells)),
            "difference" | "ratio" | "xv" => return Ok(self.dot(name, words, &cells)),
            "arrow" => {
                let pill = words.before_equals().map_or(1, |mut pill| pill.rest().len());
                return Ok(self.arrow(&cells[..pill], &cells[pill..]));
            }
            "row-indexer" | "column-indexer" | "box-indexer" => {
                let (title, colour) = match name {
                    "row-indexer" => ("Row Indexer", "#70C070"),
                    "column-indexer" => ("Column Indexer", "#C07070"),
                    _ => ("Box Indexer", "#7070C0"),
                };
                self.add(&key, json!({"cells": places(&cells)}));
                self.picture("cage", title, json!({"cells": places(&cells), "outlineC": colour}));
            }
            "little-killer" => {
                let clue = little_killer::clue(words)?;
                let upright = if clue.step.0 < 0 { 'U' } else { 'D' };
                let sideways = if clue.step.1 < 0 { 'L' } else { 'R' };
                let entry = json!({
                    "cell": place_outside(&clue),
                    "cells": places(&clue.cells()),
                    "direction": format!("{upright}{sideways}"),
                    "value": clue.number.to_string(),
                });
                self.add("littlekillersum", entry);
                return Ok(clue.number > 0);
            }
            "sandwich" | "x-sum" | "skyscraper" => {
                let clue = Outside::read(words)?;
                let (at, value) = (place_outside(&clue), clue.number.to_string());
                let key = if name == "sandwich" { "sandwichsum" } else { &key };
                self.add(key, json!({"cell": at, "value": value}));
                if name != "sandwich" {
                    let shape = if name == "x-sum" { "circle" } else { "rectangle" };
                    self.frame(shape, name, at.clone(), "#FFFFFF");
                    self.label(name, vec![at], value, 0.7);
                }
            }
            _ => return Ok(self.line(name, words, &cells)),
        }
        Ok(true)
    }

    fn pencil_marks(&mut self, mut values: Vec<usize>, cells: &[Cell]) -> bool {
        values.sort_unstable();
        values.dedup();
        cells.iter().all(|&(row, column)| {
            self.label("pencil-marks", vec![place((row, column))], joined(&values, " "), 0.3);
            let marks = &mut self.json["grid"][row][column]["givenPencilMarks"];
            std::mem::replace(marks, json!(values)).is_null()
        })
    }

    fn dot(&mut self, name: &str, words: &mut Words, cells: &[Cell]) -> bool {
        let letter = words.take(|word| [("x", 10), ("v", 5)].into_iter().find(|xv| xv.0 == word));
        let number = letter.map(|letter| letter.1).or_else(|| words.optional_number());
        if name == "ratio" {
            self.ratios.insert(number.unwrap_or(2));
        }
        let mut entry = json!({"cells": places(cells)});
        match (name, number) {
            ("xv", Some(10)) => entry["value"] = "X".into(),
            ("xv", Some(5)) => entry["value"] = "V".into(),
            ("xv", _) | (_, Some(0)) => return false,
            (_, None) | ("difference", Some(1)) | ("ratio", Some(2)) => {}
            (_, Some(number)) => entry["value"] = number.to_string().into(),
        }
        self.add(name, entry);
        matches!(extent(cells), [1, 2] | [2, 1])
    }

    fn arrow(&mut self, pill: &[Cell], shaft: &[Cell]) -> bool {
        let distance =
            |cell: &&Cell| cell.0.abs_diff(shaft[0].0).pow(2) + cell.1.abs_diff(shaft[0].1).pow(2);
        let line: Vec<Cell> =
            pill.iter().min_by_key(distance).into_iter().chain(shaft).copied().collect();
        self.add("arrow", json!({"cells": places(pill), "lines": [places(&line)]}));
        // A pill is straight, and reads from the left or from the top.
        let is_straight = [[1, pill.len()], [pill.len(), 1]].contains(&extent(pill));
        is_straight && pill.is_sorted() && !shaft.iter().any(|cell| pill.contains(cell))
    }

    fn line(&mut self, name: &str, words: &mut Words, cells: &[Cell]) -> bool {
        let Some(&(_, key, colour)) = LINES.iter().find(|line| line.0 == name) else {
            return false;
        };
        let mut entry = json!({"lines": [places(cells)]});
        if name == "whispers" {
            let usual = self.size.div_ceil(2);
            let gap = words.optional_number().unwrap_or(usual);
            entry["value"] = gap.to_string().into();
            if gap != usual {
                self.label(name, places(&cells[..2]), gap.to_string(), 0.4);
            }
        }
        self.add(key, entry);
        if let Some(colour) = colour {
            let line = json!({"lines": [places(cells)], "outlineC": colour, "width": 0.3});
            self.picture("line", name, line);
            if name == "slow-thermo" {
                self.frame("circle", name, place(cells[0]), colour);
            }
        }
        true
    }
}
