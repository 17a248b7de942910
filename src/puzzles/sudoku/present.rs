//! Sudoku as text and JSON.

use ndarray::Array2;

use super::draw::shade;
use crate::input::table::{self, TitledCells};
use crate::present::interactive::Interactive;
use crate::present::{About, Layout, Notation, Present, Record, Style, Submitted, Table, joined};
use crate::puzzle::drawing::{Drawing, Role};
use crate::puzzle::{Puzzle, Result};
use crate::puzzles::sudoku::Alphabet;
use crate::puzzles::sudoku::Sudoku;
use crate::puzzles::sudoku::read::{self, Zero};
use crate::render::board_text;

const COLUMNS: [&str; 2] = ["puzzle", "solution"];

impl About for Sudoku {
    fn interactive(&self) -> &dyn Interactive {
        self
    }

    fn title(&self) -> String {
        let has_only = |name: &str| self.rules.statements().all(|rule| rule.name() == name);
        let kind = match () {
            () if self.is_plain() => "",
            () if has_only("cage") => "Killer ",
            () if has_only("regions") => "Jigsaw ",
            () => "variant ",
        };
        format!("{0}x{0} {kind}Sudoku", self.size())
    }

    fn rules(&self) -> Vec<String> {
        vec![self.basic_rule()]
    }

    fn key(&self, drawing: &mut Drawing) -> Vec<crate::render::KeyEntry> {
        self.key_to(drawing)
    }

    fn notes(&self) -> &[String] {
        &self.reading.notes
    }

    fn converted(&self, to: Notation) -> Result<String> {
        self.in_notation(to)
    }

    fn is_small(&self) -> bool {
        self.size() <= 25
    }
}

impl Present for Sudoku {
    fn mark_faults(&self, grid: &Array2<u16>, drawing: &mut Drawing) {
        let mut blame = |cells: &[(usize, usize)]| {
            drawing.marks.extend(cells.iter().map(|&cell| shade(cell, Role::Conflict)))
        };
        if grid.dim() == self.clues.dim() {
            self.for_each_repeat(grid, |cells, _| blame(&cells));
            self.for_each_broken_rule(grid, |_, cells| blame(cells));
        }
    }

    fn settle(&self, options: &crate::Options) -> Result<Option<Sudoku>> {
        self.check_doubt(options).map(|()| None)
    }

    fn add_solution(&self, record: &mut Record, key: &str, grid: &Array2<u16>) {
        record.add_matrix(key, grid);
    }

    fn text(&self, grid: &Array2<u16>, style: Style) -> String {
        let symbol = |&value: &u16| self.alphabet.symbol(value);
        let symbols =
            || grid.rows().into_iter().map(|row| joined(row.iter().map(symbol), " ") + "\n");
        match style.layout {
            Layout::Board => board_text(&Sudoku::for_text(self.draw(Some(grid))), style.width)
                .unwrap_or_else(|| symbols().collect()),
            Layout::Matrix => {
                let numbers: Vec<String> =
                    (0..=self.size()).map(|value| value.to_string()).collect();
                let mut text = String::with_capacity(4 * grid.len());
                for row in grid.rows() {
                    row.for_each(|&value| text.extend([&numbers[usize::from(value)], " "]));
                    text.pop();
                    text.push('\n');
                }
                text
            }
            Layout::Line => {
                let symbols: Vec<String> =
                    (0..=self.size() as u16).map(|value| symbol(&value)).collect();
                let letters: Vec<char> = symbols.iter().flat_map(|symbol| symbol.chars()).collect();
                let values = grid.iter().map(|&value| usize::from(value));
                match letters.len() == symbols.len() {
                    true => values.map(|value| letters[value]).chain(['\n']).collect(),
                    false => joined(values.map(|value| &symbols[value]), ",") + "\n",
                }
            }
        }
    }

    fn table<'t>(&'t self, grid: &'t Array2<u16>) -> Table<'t> {
        let line = |grid: &Array2<u16>| {
            self.text(grid, Style { layout: Layout::Line, width: 0 }).trim_end().to_owned()
        };
        let puzzle = joined([line(&self.clues)].into_iter().chain(self.rules()), " ");
        Table {
            header: COLUMNS.to_vec(),
            rows: Box::new(std::iter::once(vec![puzzle, line(grid)])),
        }
    }

    fn read_solution(&self, text: &str, notes: &mut Vec<String>) -> Result<Submitted<Array2<u16>>> {
        // Of a table, the reader of puzzles would take the clues.
        let solution = |row: &TitledCells| Ok(row.cell("solution").unwrap_or_default().to_owned());
        let solutions =
            table::rows(text, &COLUMNS, solution).transpose()?.map(|rows| rows.join("\n"));
        let text = solutions.as_deref().unwrap_or(text);
        // The puzzle has its rules, whatever the words around a solution say.
        let rules = super::rules::statements_in(super::rules::NO_OTHER_RULES)?;
        let layout = |zero| read::Layout {
            zero: Some(zero),
            rules: rules.clone(),
            ..read::Layout::default()
        };
        let has_zero = self.alphabet.symbol(1) == "0" && !text.starts_with('[');
        let as_asked = read::Layout {
            size: Some(self.size()),
            boxes: Some((self.box_rows, self.box_columns)),
            ..layout(if has_zero { Zero::Value } else { Zero::Blank })
        };
        let read = read::one(text, as_asked).or_else(|error| {
            // Rows of numbers count from 1 whatever the alphabet, and a grid may be of another size.
            read::one(text, layout(Zero::Blank))
                .ok()
                .filter(|read| read.size() != self.size() || read.alphabet == Alphabet::Numbers)
                .ok_or(error)
        })?;
        notes.extend(read.reading.notes);
        Ok(Ok(read.clues))
    }

    fn differences(&self, first: &Array2<u16>, second: &Array2<u16>) -> Vec<(usize, usize)> {
        first
            .indexed_iter()
            .filter(|&(cell, value)| second[cell] != *value)
            .map(|(cell, _)| cell)
            .collect()
    }
}
