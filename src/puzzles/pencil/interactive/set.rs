//! Pencil puzzles on the page, for a setter. A puzzle that is half set need not be valid.

use crate::input::shown;
use crate::present::editor::{Action, Effect, Gesture, Places, Tool};
use crate::puzzle::{Error, Result};
use crate::puzzles::pencil::Pencil;
use crate::puzzles::pencil::answer::Marking;
use crate::puzzles::pencil::clue::{BLACK, Clue, Lattice, MAX_NUMBER, Vocabulary, WHITE};
use crate::puzzles::pencil::genre::Part;
use crate::puzzles::pencil::size::{Side, numbered};

const OUTSIDE: &str = "Outside";
const NEW_ROOM: &str = "New room";
const GROW_ROOM: &str = "Grow room";

fn tool(name: &'static str, gesture: Gesture, help: &'static str) -> Tool {
    Tool::new(name, gesture, Effect::Set, help)
}

/// A tool that takes digits and these keys.
fn phrase(name: &'static str, keys: &str, help: &'static str) -> Tool {
    let keys = "1234567890".chars().chain(keys.chars()).map(String::from).collect();
    Tool { keys, is_phrase: true, ..tool(name, Gesture::Choose, help) }
}

impl Pencil {
    pub(super) fn tools_to_set(&self) -> Vec<Tool> {
        let mut tools = if self.genre.has(Part::Clues) { self.clue_tools() } else { Vec::new() };
        let longest = self.size.rows.max(self.size.columns) as u32;
        let outside = self.genre.layout.iter().find_map(|part| match part {
            Part::Runs(_) => {
                Some(phrase(OUTSIDE, " ", "Click beside a line and type its runs, with spaces."))
            }
            Part::Counts(_) => {
                let help = "Click beside a row or a column and type its number.";
                let least = u32::from(self.genre.marking == Marking::Numbers);
                Some(tool(OUTSIDE, Gesture::Choose, help).with_numbers(least, longest))
            }
            _ => None,
        });
        tools.extend(outside.map(|tool| Tool { places: Places::Framed, ..tool }));
        if self.genre.has(Part::Rooms) {
            tools.push(tool(NEW_ROOM, Gesture::Sweep, "Drag over the cells of a new room."));
            tools.push(tool(
                GROW_ROOM,
                Gesture::Sweep,
                "Drag from a room over the cells it takes.",
            ));
        }
        tools
    }

    fn clue_tools(&self) -> Vec<Tool> {
        let numbers = |least, most: u32, blank: &str| {
            let help = "Click a place and type its clue. Delete erases.";
            let mut tool = tool("Clue", Gesture::Choose, help).with_numbers(least, most);
            tool.keys.push(blank.to_owned());
            tool
        };
        let sweep =
            |name| tool(name, Gesture::Sweep, "Click or drag to place them, or to remove them.");
        let tools = match self.genre.vocabulary {
            Vocabulary::Numbers(least, most) | Vocabulary::Circled(least, most) => {
                let has_values = self.genre.marking == Marking::Numbers;
                let greatest =
                    if has_values { self.greatest_value() } else { self.size.area() as u32 };
                vec![numbers(least, most.min(greatest), "?")]
            }
            Vocabulary::Holes => vec![numbers(1, self.greatest_value(), "x"), sweep("Hole")],
            Vocabulary::Walls => vec![sweep("Wall"), numbers(0, 4, "x")],
            Vocabulary::Trees => vec![sweep("Tree")],
            Vocabulary::Circles => {
                vec![tool(
                    "Circle",
                    Gesture::Sweep,
                    "Click for white; again for black, or for none.",
                )]
            }
            Vocabulary::Dots => {
                vec![tool("Dot", Gesture::Tap, "Click the middle, a side or a corner of a cell.")]
            }
            Vocabulary::Arrows => {
                let help = "Click a cell and type a count, and then n, s, w or e for its arrow.";
                vec![phrase("Clue", "nswex", help)]
            }
            Vocabulary::Sums => {
                let help = "Click a cell and type the sum down, a comma, and the sum across.";
                vec![sweep("Block"), phrase("Sums", ",", help)]
            }
            Vocabulary::Targets => {
                vec![phrase(
                    "Target",
                    "+-*/",
                    "Click a cell and type its cage's target and operator.",
                )]
            }
        };
        let places = match self.genre.lattice {
            Lattice::Cells => Places::Cells,
            Lattice::Corners => Places::Corners,
            Lattice::Points => Places::Points,
        };
        tools.into_iter().map(|tool| Tool { places, ..tool }).collect()
    }

    pub(super) fn set_by(&mut self, tool: &Tool, action: &Action) -> Result<()> {
        let is_room = [NEW_ROOM, GROW_ROOM].contains(&tool.name);
        let places = if is_room { self.size } else { self.genre.lattice.of(self.size) };
        let path =
            Vec::from_iter(action.path.iter().map(|&(row, column)| places.cell(row, column)));
        match action.text.as_deref() {
            text if tool.name == OUTSIDE => self.set_outside(action.path[0], text.unwrap_or(""))?,
            _ if is_room => {
                let room = if tool.name == NEW_ROOM { u32::MAX } else { self.rooms[path[0]] };
                path.iter().for_each(|&cell| self.rooms[cell] = room);
                // A room that is cut in two becomes two.
                for (number, cells) in (0..).zip(self.size.patches(&self.rooms)) {
                    cells.into_iter().for_each(|cell| self.rooms[cell] = number);
                }
                self.rooms = numbered(&self.rooms);
            }
            Some(text) => self.clues[path[0]] = self.typed_clue(text, self.clues[path[0]])?,
            None => {
                let clue = match (self.genre.vocabulary, self.clues[path[0]]) {
                    (Vocabulary::Circles | Vocabulary::Dots, Clue::None) => Clue::Number(WHITE),
                    (Vocabulary::Circles, Clue::Number(WHITE)) => Clue::Number(BLACK),
                    (Vocabulary::Sums, Clue::None) => Clue::Sums { down: None, across: None },
                    (_, Clue::None) => Clue::Blank,
                    _ => Clue::None,
                };
                path.iter().for_each(|&at| self.clues[at] = clue);
            }
        }
        Ok(())
    }

    /// A clue comes key by key, so one that is half typed is completed.
    fn typed_clue(&self, text: &str, old: Clue) -> Result<Clue> {
        let vocabulary = self.genre.vocabulary;
        let whole = match (vocabulary, old) {
            _ if text.is_empty() => return Ok(Clue::None),
            (Vocabulary::Arrows, Clue::Arrow(_, side)) if text.parse::<u32>().is_ok() => {
                format!("{text}{}", side.letter())
            }
            (Vocabulary::Arrows, Clue::Arrow(count, _)) if "nswe".contains(text) => {
                format!("{count}{text}")
            }
            (Vocabulary::Arrows, _) if text.parse::<u32>().is_ok() => format!("{text}n"),
            (Vocabulary::Sums, _) if !text.contains(',') => format!("{text},"),
            _ => text.to_owned(),
        };
        vocabulary.read(&whole).ok_or_else(|| {
            Error::input(format!("`{}` is no clue; write {}", shown(text), vocabulary.expected()))
        })
    }

    /// The row and the column count the frame too.
    fn set_outside(&mut self, (row, column): (usize, usize), text: &str) -> Result<()> {
        let (rows, columns) = (1..=self.size.rows, 1..=self.size.columns);
        let place = match (rows.contains(&row), columns.contains(&column)) {
            (false, true) => Some((if row == 0 { Side::North } else { Side::South }, column)),
            (true, false) => Some((if column == 0 { Side::West } else { Side::East }, row)),
            _ => None,
        };
        let has_runs = |side| self.genre.has(Part::Runs(side));
        let (side, line) = place
            .filter(|&(side, _)| has_runs(side) || self.genre.has(Part::Counts(side)))
            .ok_or_else(|| Error::input("no clue stands there; choose a place outside the grid"))?;
        let number = |word: &str| word.parse().ok().filter(|&number| number <= MAX_NUMBER);
        let mut numbers: Vec<u32> = (text.split_whitespace().map(number).collect::<Option<_>>())
            .ok_or_else(|| Error::input(format!("`{}` is no clue", shown(text))))?;
        let is_clue = !numbers.is_empty();
        numbers.retain(|&number| number > 0 || !has_runs(side));
        self.outside[self.size.views_from(side).start + line - 1] = is_clue.then_some(numbers);
        Ok(())
    }
}
