//! What players and setters do on the page's board. The page sends the places that the pointer or
//! the keys went through, and a [`Tool`] says what that means.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::joined;
use crate::input::shown;
use crate::puzzle::drawing::{Badge, Mark, Role};
use crate::puzzle::hint::{Candidate, Side};
use crate::puzzle::{Error, Result};

/// A keypad has a key for each number up to this, and beyond it a key for each digit.
const MOST_KEYS: u32 = 16;

/// Players' tools come in pairs, and the right button takes the second of a pair.
#[derive(Serialize)]
pub(crate) struct Tool {
    pub name: &'static str,
    pub help: &'static str,
    pub gesture: Gesture,
    pub places: Places,
    /// What can be typed.
    pub keys: Vec<String>,
    /// Digits that are typed one after another make a number up to this.
    pub most: u32,
    /// Whether all keys that are typed in one place make one text.
    pub is_phrase: bool,
    /// The parameter that a setter's tool changes, if not the instance.
    pub field: Option<&'static str>,
    #[serde(skip)]
    pub effect: Effect,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Gesture {
    /// A click chooses the place to type in.
    Choose,
    /// A click acts on one place.
    Tap,
    /// A drag acts on the places that it passes.
    Sweep,
    /// A drag acts on the steps between them, and a click on the nearest step.
    Join,
}

/// The grid in which a path is counted.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Places {
    Cells,
    Corners,
    /// The middles of the cells, and of the sides and corners between them.
    Points,
    /// The cells, and one more all round for the clues outside.
    Framed,
}

#[derive(Clone, Copy)]
pub(crate) enum Effect {
    /// Goes through these sets of values, and then empties the place.
    Fill(&'static [&'static [u16]]),
    /// Marks a place as empty, or with keys, rules a value out.
    Cross,
    Write,
    Note,
    /// Changes the puzzle itself.
    Set,
}

impl Effect {
    pub const TOGGLE: Effect = Effect::Fill(&[&[1]]);
}

impl Tool {
    pub fn new(name: &'static str, gesture: Gesture, effect: Effect, help: &'static str) -> Tool {
        let (places, keys) = (Places::Cells, Vec::new());
        Tool { name, help, gesture, places, keys, most: 0, is_phrase: false, field: None, effect }
    }

    pub fn empty() -> Tool {
        let help = "Click or drag to mark cells as empty. The right button does that too.";
        Tool::new("Empty", Gesture::Sweep, Effect::Cross, help)
    }

    /// To write values, to note them and to rule them out. `keyed` gives a tool its keys.
    pub fn for_values(keyed: impl Fn(Tool) -> Tool) -> Vec<Tool> {
        let all = [
            ("Value", Effect::Write, "Click a cell and type a value. Delete erases."),
            ("Pencil mark", Effect::Note, "Type the values that a cell may hold."),
            ("Rule out", Effect::Cross, "Type the values that a cell cannot hold."),
        ];
        all.map(|(name, effect, help)| keyed(Tool::new(name, Gesture::Choose, effect, help))).into()
    }

    pub fn with_numbers(self, least: u32, most: u32) -> Tool {
        let keys = match most {
            ..=MOST_KEYS => (least..=most).map(|key| key.to_string()).collect(),
            _ => "1234567890".chars().map(String::from).collect(),
        };
        Tool { keys, most, ..self }
    }

    /// The value, from 1, that a text stands for; 0 for an empty text.
    pub fn value(&self, text: &str) -> Result<u16> {
        let value = match self.most as usize > self.keys.len() {
            _ if text.is_empty() => Some(0),
            true => text.parse().ok().filter(|&value| u32::from(value) <= self.most),
            false => self.keys.iter().position(|key| key == text).map(|at| at as u16 + 1),
        };
        value.ok_or_else(|| Error::input(format!("`{}` is no value here", shown(text))))
    }
}

/// One use of a tool.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Action {
    pub tool: String,
    /// Rows and columns among the tool's places, from 0.
    pub path: Vec<(usize, usize)>,
    /// What is typed; an empty text erases.
    pub text: Option<String>,
    /// What was typed before, if `text` is that with one more digit.
    pub replaces: Option<String>,
}

impl Action {
    /// Its tool among these, if its path lies on a board of so many rows and columns.
    pub fn tool_among(&self, tools: Vec<Tool>, (rows, columns): (usize, usize)) -> Result<Tool> {
        let tool = tools.into_iter().find(|tool| tool.name == self.tool).ok_or_else(|| {
            Error::refused(format!("this puzzle has no tool `{}`", shown(&self.tool)))
        })?;
        let count = |cells: usize| match tool.places {
            Places::Cells => cells,
            Places::Corners => cells + 1,
            Places::Points => (2 * cells).saturating_sub(1),
            Places::Framed => cells + 2,
        };
        let fits = |&(row, column): &(usize, usize)| row < count(rows) && column < count(columns);
        match !self.path.is_empty() && self.path.iter().all(fits) {
            true => Ok(tool),
            false => Err(Error::input("that place is off the board")),
        }
    }

    /// The sides that its path crosses, or from corner to corner, runs along.
    pub fn sides(&self, places: Places) -> impl Iterator<Item = Candidate> {
        self.path.windows(2).filter_map(move |step| {
            let (from, to) = (step[0].min(step[1]), step[0].max(step[1]));
            let (at, is_across) = (Candidate::new(from.0, from.1, 1), from.0 == to.0);
            (from.0.abs_diff(to.0) + from.1.abs_diff(to.1) == 1).then(|| {
                match (places, is_across) {
                    (Places::Corners, true) => at.on(Side::Top),
                    (Places::Corners, false) => at.on(Side::Left),
                    (_, true) => at.on(Side::Right),
                    (_, false) => at.on(Side::Bottom),
                }
            })
        })
    }
}

/// All that a player has put on a board.
#[derive(Clone, Default)]
pub(crate) struct Entries {
    pub filled: BTreeSet<Candidate>,
    /// A place that is marked as empty has its 1 here.
    pub crossed: BTreeSet<Candidate>,
    pub noted: BTreeSet<Candidate>,
}

/// Where a mark belongs on a board, if it can stand there.
pub(crate) type Seat<'s> = &'s dyn Fn(Candidate) -> Option<Candidate>;

impl Entries {
    /// Reads the form in the page's address, and drops what has no seat. Marks are joined by `_`.
    /// Each is `COLUMN.ROW[.VALUE]`, after `x` if crossed or `n` if noted, and before the first
    /// letter of its side if it has one. A mirrored board has the row first.
    pub fn read(text: &str, is_mirrored: bool, seat: Seat) -> Entries {
        let mark = |word: &str| {
            let side = Side::ALL.into_iter().find(|side| word.ends_with(&side.name()[..1]));
            let numbers = word.trim_matches(char::is_alphabetic).split('.');
            let numbers = numbers.map(|number| number.parse().ok().filter(|&number| number > 0));
            let numbers = numbers.collect::<Option<Vec<u16>>>()?;
            let (&[x, y], value) = (numbers.first_chunk()?, *numbers.get(2).unwrap_or(&1));
            let [row, column] = if is_mirrored { [x, y] } else { [y, x] }.map(usize::from);
            seat(Candidate { side, ..Candidate::new(row - 1, column - 1, value) }.usual())
        };
        let mut entries = Entries::default();
        for word in text.split('_') {
            match word.chars().next() {
                Some('x') => entries.crossed.extend(mark(word)),
                Some('n') => entries.noted.extend(mark(word)),
                _ => entries.filled.extend(mark(word)),
            }
        }
        entries
    }

    pub fn written(&self, is_mirrored: bool) -> String {
        let word = |sign: &str, at: &Candidate| {
            let [x, y] = if is_mirrored { [at.row, at.column] } else { [at.column, at.row] };
            let value = if at.value == 1 { String::new() } else { format!(".{}", at.value) };
            let side = at.side.map_or("", |side| &side.name()[..1]);
            format!("{sign}{}.{}{value}{side}", x + 1, y + 1)
        };
        let sets = [("", &self.filled), ("x", &self.crossed), ("n", &self.noted)];
        joined(sets.iter().flat_map(|(sign, set)| set.iter().map(|at| word(sign, at))), "_")
    }

    /// What the first place of a drag turns into, the others do too.
    pub fn act(&mut self, tool: &Tool, action: &Action, seat: Seat) -> Result<()> {
        let cells = action.path.iter().map(|&(row, column)| Candidate::new(row, column, 1));
        let places: Vec<Candidate> = match tool.gesture {
            Gesture::Join => action.sides(tool.places).filter_map(|at| seat(at.usual())).collect(),
            _ => cells.filter_map(seat).collect(),
        };
        let Some(&first) = places.first() else { return Ok(()) };
        if !tool.keys.is_empty() {
            let mut texts = action.replaces.iter().chain(&action.text);
            return texts.try_for_each(|text| {
                tool.value(text).map(|value| self.write(tool.effect, Candidate { value, ..first }))
            });
        }
        let (values, crosses): (&[u16], bool) = match tool.effect {
            Effect::Fill(states) => {
                let now = Vec::from_iter(values_at(&self.filled, first));
                let next = states.iter().position(|&state| state == now).map_or(0, |at| at + 1);
                (states.get(next).unwrap_or(&&[][..]), false)
            }
            _ => (&[], !self.crossed.contains(&first)),
        };
        for place in places {
            empty(&mut self.filled, place);
            empty(&mut self.crossed, place);
            self.filled.extend(values.iter().map(|&value| Candidate { value, ..place }));
            self.crossed.extend(crosses.then_some(place));
        }
        Ok(())
    }

    /// The value 0 erases: a cell's value, or where it has none, its small marks.
    fn write(&mut self, effect: Effect, at: Candidate) {
        let is_filled = values_at(&self.filled, at).next().is_some();
        let toggle = |own: &mut BTreeSet<_>, other: &mut BTreeSet<_>| {
            other.remove(&at);
            _ = own.remove(&at) || own.insert(at);
        };
        match effect {
            _ if at.value == 0 && is_filled => empty(&mut self.filled, at),
            _ if at.value == 0 => {
                empty(&mut self.noted, at);
                empty(&mut self.crossed, at);
            }
            Effect::Write => {
                empty(&mut self.filled, at);
                self.apply(&[at], &[]);
            }
            _ if is_filled => {}
            Effect::Note => toggle(&mut self.noted, &mut self.crossed),
            _ => toggle(&mut self.crossed, &mut self.noted),
        }
    }

    /// Takes a hint's conclusion.
    pub fn apply(&mut self, places: &[Candidate], removes: &[Candidate]) {
        self.filled.extend(places);
        self.crossed.extend(removes);
        self.crossed.retain(|at| !places.contains(at));
        self.noted.retain(|at| !removes.contains(at));
    }

    /// The cells that are filled, each once.
    pub fn cells(&self) -> Vec<(usize, usize)> {
        let cells = self.filled.iter().filter(|at| at.side.is_none());
        let mut cells = Vec::from_iter(cells.map(|at| at.cell()));
        cells.dedup();
        cells
    }
}

/// The values of a set in one cell, or on one side.
pub(crate) fn values_at(set: &BTreeSet<Candidate>, place: Candidate) -> impl Iterator<Item = u16> {
    let with = |value| Candidate { value, ..place };
    set.range(with(0)..=with(u16::MAX)).map(|at| at.value)
}

fn empty(set: &mut BTreeSet<Candidate>, place: Candidate) {
    set.retain(|at| at.place() != place.place());
}

/// The mark of a cell or a side that stays empty.
pub(crate) fn cross(at: Candidate) -> Mark {
    let size = if at.side.is_some() { 0.34 } else { 0.55 };
    Mark::from(Badge::text(at.spot(), size, "×")).with_role(Role::Found)
}

/// Rows and columns, from `10` or `10x15`.
pub(crate) fn size_of(text: &str, (most, what): (u32, &str)) -> Result<(usize, usize)> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match [rows, columns].map(|side| side.trim().parse::<usize>()) {
        [Ok(rows @ 1..), Ok(columns @ 1..)] if rows.max(columns) <= most as usize => {
            Ok((rows, columns))
        }
        [Ok(1..), Ok(1..)] => Err(super::interactive::past(most, what)),
        _ => Err(Error::input("a size is a number such as 10, or rows by columns such as 10x15")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(text: &str, tool: &Tool, path: &[(usize, usize)], typed: Option<&str>) -> String {
        let (name, typed) = (tool.name.to_owned(), typed.map(str::to_owned));
        let action = Action { tool: name, path: path.to_vec(), text: typed, replaces: None };
        let mut entries = Entries::read(text, false, &Some);
        entries.act(tool, &action, &Some).unwrap();
        entries.written(false)
    }

    #[test]
    fn marks_read_back_and_nonsense_is_dropped() {
        let text = "2.1_3.1.4_1.2r_x1.1t_n2.2.9";
        assert_eq!(Entries::read(text, false, &Some).written(false), text);
        let nonsense = Entries::read("_0.1_1_x_1.1.0_99999.1_é.1_1..2", false, &Some);
        assert_eq!(nonsense.written(false), "");
    }

    #[test]
    fn a_drag_spreads_what_its_first_place_turns_into() {
        let shade = Tool::new("Shade", Gesture::Sweep, Effect::TOGGLE, "");
        assert_eq!(after("2.1_x3.1", &shade, &[(0, 0), (0, 1), (0, 2)], None), "1.1_2.1_3.1");
        assert_eq!(after("1.1_2.1", &shade, &[(0, 1), (0, 2)], None), "1.1");
        let line = Tool { places: Places::Corners, gesture: Gesture::Join, ..shade };
        assert_eq!(after("", &line, &[(0, 0), (0, 1), (1, 1), (1, 0)], None), "1.1t_1.1r_1.1b");
    }

    #[test]
    fn erasing_a_value_uncovers_its_pencil_marks() {
        let write = &Tool::for_values(|tool| tool.with_numbers(1, 25))[0];
        assert_eq!(after("n1.1.3", write, &[(0, 0)], Some("10")), "1.1.10_n1.1.3");
        assert_eq!(after("1.1.10_n1.1.3", write, &[(0, 0)], Some("")), "n1.1.3");
        assert_eq!(after("n1.1.3", write, &[(0, 0)], Some("")), "");
    }
}
