//! Sudoku on the page: a player's entries, and a setter's clues and rules.

use std::collections::BTreeSet;

use ndarray::Array2;

use super::Sudoku;
use super::draw::shade;
use crate::present::editor::{Action, Effect, Entries, Gesture, Tool};
use crate::present::interactive::{Field, Interactive, Look, Panel, Position};
use crate::present::joined;
use crate::puzzle::drawing::{Mark, Role};
use crate::puzzle::hint::Candidate;
use crate::puzzle::words::place;
use crate::puzzle::{Puzzle, Result};

const CLASSIC: &str = "53..7....\n6..195...\n.98....6.\n8...6...3\n4..8.3..1\n7...2...6\n.6....28.\n...419..5\n....8..79";
const CLASH: &str = "531.7....\n6..195...\n.98....6.\n8...6...3\n4..8.3..1\n7...2...6\n.6....28.\n...419..5\n....8..79";
/// Propagation alone does not solve it, so a solver meets conflicts.
const HARD: &str = "...8.71.4\n9....4...\n....2...7\n..9....82\n.2..5....\n3......7.\n..51....3\n.987.....\n4....2..1";
const EMPTY: &str = ".........\n.........\n.........\n.........\n.........\n.........\n.........\n.........\n.........";
const VARIANT: &str = "..3...\n.5.1.3\n2.....\n.6.2.1\n3...45\n......\ncage 7 r1c1 r1c2 r2c1\nthermo r3c3 r3c4 r3c5\narrow r6c1 r6c2 r5c3\ndifference r1c5 r1c6\nratio r6c5 r6c6";

/// Each tool that draws a rule: its name, the start of the rule's line, and its help.
const RULE_TOOLS: &[(&str, &str, &str)] = &[
    ("Cage", "cage", "Drag over its cells, and then type its sum."),
    ("Thermo", "thermo", "Drag from the bulb. Values rise along it."),
    ("Arrow", "arrow", "Drag from the circle, which holds the sum of the line."),
    ("Whispers", "whispers", "Drag a line whose neighbours differ by half the size or more."),
    ("Renban", "renban", "Drag a line of consecutive values, in any order."),
    ("Palindrome", "palindrome", "Drag a line that reads the same from both ends."),
    ("Between", "between", "Drag a line whose values lie between those at its ends."),
    ("Region sum", "region-sum", "Drag a line that has the same sum in each box."),
    ("White dot", "difference", "Drag over two cells that differ by 1."),
    ("Black dot", "ratio", "Drag over two cells of which one is twice the other."),
    ("X", "xv X", "Drag over two cells that add up to 10."),
    ("V", "xv V", "Drag over two cells that add up to 5."),
    ("Odd", "odd", "Click a cell that holds an odd value."),
    ("Even", "even", "Click a cell that holds an even value."),
];

pub(super) const PANEL: Panel = Panel {
    title: "Sudoku",
    modes: &["solve", "play", "search", "sat", "compare"],
    searches: &[
        "mrv",
        "backtracking",
        "forward-checking",
        "arc-consistency",
        "min-conflicts",
        "exact-cover",
    ],
    new_size: "9",
    most_rows: (16, "rows of a Sudoku"),
    fields: &[Field("grid", "Grid", Look::Usual)],
    // Rules are written under the grid.
    hidden: &["rule"],
    examples: &[
        ("Classic", &[("grid", CLASSIC)]),
        ("Hard", &[("grid", HARD)]),
        ("Empty grid", &[("grid", EMPTY)]),
        ("Small", &[("grid", "1...\n..1.\n.2..\n...4")]),
        ("Many solutions", &[("grid", "12..\n....\n....\n....")]),
        ("Variant", &[("grid", VARIANT)]),
        ("Clash", &[("grid", CLASH)]),
    ],
    ..Panel::PLAIN
};

impl Interactive for Sudoku {
    fn players_tools(&self) -> Vec<Tool> {
        Tool::for_values(|tool| self.with_symbols(tool))
    }

    fn seat(&self, at: Candidate) -> Option<Candidate> {
        let is_value = at.side.is_none() && usize::from(at.value) <= self.size();
        (is_value && self.clues[at.cell()] == 0).then_some(at)
    }

    fn position(&self, entries: &Entries, with_candidates: bool) -> Result<Position> {
        let mut grid = self.clues.clone();
        entries.filled.iter().for_each(|at| grid[at.cell()] = at.value);
        let (mut drawing, mut faults) = (self.draw(Some(&grid)), Vec::new());
        self.for_each_repeat(&grid, |cells, _| {
            let [one, other] = cells.map(place);
            faults.push(format!(
                "{} stands in both {one} and {other}",
                self.alphabet.symbol(grid[cells[0]])
            ));
            drawing.marks.extend(cells.map(|cell| shade(cell, Role::Conflict)));
        });
        self.rules.for_each_fault_so_far(&grid, |rule, cells| {
            faults.push(self.breach(&grid, rule, cells));
            drawing.marks.extend(cells.iter().map(|&cell| shade(cell, Role::Conflict)));
        });
        faults.dedup();
        let placed = grid.iter().filter(|&&value| value != 0).count();
        if placed == grid.len() && faults.is_empty() {
            faults = self.check(&grid);
        }
        let left = if with_candidates { self.values_left(&grid) } else { Vec::new() };
        let small = BTreeSet::from_iter(left.iter().chain(&entries.noted).chain(&entries.crossed));
        drawing.marks.extend(small.into_iter().filter(|at| grid[at.cell()] == 0).map(|at| {
            let role = if entries.crossed.contains(at) { Role::Pruned } else { Role::Given };
            self.pencil_mark(at.cell(), at.value, role)
        }));
        Ok(Position {
            has_candidates: true,
            ..Position::new(drawing, [placed, grid.len()], faults)
        })
    }

    fn setters_tools(&self) -> Vec<Tool> {
        let help = "Click a cell and type. Each clue moves on a cell, and so does 0 for a blank.";
        let clue = self.with_symbols(Tool::new("Clue", Gesture::Choose, Effect::Set, help));
        let rule = |&(name, _, help): &(_, _, _)| {
            let tool = Tool::new(name, Gesture::Sweep, Effect::Set, help);
            let greatest_sum = (self.size() * (self.size() + 1) / 2) as u32;
            if name == "Cage" { tool.with_numbers(1, greatest_sum) } else { tool }
        };
        let help = "Click a cell to remove the last rule that is drawn through it.";
        let eraser = Tool::new("Remove rule", Gesture::Tap, Effect::Set, help);
        [clue].into_iter().chain(RULE_TOOLS.iter().map(rule)).chain([eraser]).collect()
    }

    fn edited(&self, text: &str, tool: &Tool, action: &Action) -> Result<String> {
        let (path, typed) = (&action.path[..], action.text.as_deref());
        match (RULE_TOOLS.iter().find(|rule| rule.0 == tool.name), typed) {
            (Some(_), Some(sum)) => self.text_with_sum(text, path[0], sum),
            (Some((_, start, _)), None) => self.text_with_rule(text, start, path),
            (None, Some(symbol)) => {
                let mut clues = self.clues.clone();
                clues[path[0]] = tool.value(symbol)?;
                self.text_with_clues(text, &clues)
            }
            (None, None) => self.text_without_rule(text, path[0]),
        }
    }

    fn blank(&self, (size, _): (usize, usize)) -> Result<String> {
        super::default_box(size)?;
        let row = joined(vec!["."; size], if size > 9 { " " } else { "" });
        Ok(joined(vec![row; size], "\n"))
    }
}

impl Sudoku {
    fn with_symbols(&self, tool: Tool) -> Tool {
        let keys: Vec<_> = (1..=self.size() as u16).map(|key| self.alphabet.symbol(key)).collect();
        Tool { most: keys.last().and_then(|last| last.parse().ok()).unwrap_or(0), keys, ..tool }
    }

    /// In each empty cell, the values that its row, its column and its box have yet to use.
    fn values_left(&self, grid: &Array2<u16>) -> Vec<Candidate> {
        let mut regions =
            Array2::from_shape_fn(grid.dim(), |(row, column)| self.box_of(row, column));
        // Irregular regions are the walls of the board's picture.
        for (number, mark) in (self.size()..).zip(self.draw(None).marks) {
            if let Mark::Outline(wall) = mark
                && !wall.is_cage
            {
                wall.cells.iter().for_each(|&[x, y]| regions[(y as usize, x as usize)] = number);
            }
        }
        let mut marks = Vec::new();
        for (cell, _) in grid.indexed_iter().filter(|cell| *cell.1 == 0) {
            let sees = |other: (usize, usize)| {
                other.0 == cell.0 || other.1 == cell.1 || regions[other] == regions[cell]
            };
            let used: Vec<u16> =
                grid.indexed_iter().filter(|other| sees(other.0)).map(|other| *other.1).collect();
            let left = (1..=self.size() as u16).filter(|value| !used.contains(value));
            marks.extend(left.map(|value| Candidate::new(cell.0, cell.1, value)));
        }
        marks
    }
}
