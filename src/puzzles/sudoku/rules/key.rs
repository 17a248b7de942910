//! The rules in a player's words, with a key to their marks.

use std::collections::HashSet;
use std::sync::Arc;

use super::regions::Regions;
use super::{Cell, Context, Statement, marks, statements};
use crate::puzzle::drawing::{Badge, Board, Drawing, Mark};
use crate::puzzles::sudoku::Sudoku;
use crate::render::KeyEntry;

/// Rules whose marks differ only in colour, each with the letter that tells it apart in grey.
const LINES: &[(&str, &str)] = &[
    ("palindrome", "P"),
    ("renban", "R"),
    ("whispers", "W"),
    ("region-sum", "Σ"),
    ("entropic", "E"),
];
const THERMOMETERS: &[(&str, &str)] = &[("thermo", "T"), ("slow-thermo", "S")];
const SHADES: &[(&str, &str)] = &[
    ("extra-region", "E"),
    ("clone", "C"),
    ("row-indexer", "R"),
    ("column-indexer", "K"),
    ("box-indexer", "B"),
];

const ONE: &str = "r1c2";
const TWO: &str = "r1c1 r1c2";
const THREE: &str = "r1c1 r1c2 r1c3";

impl Sudoku {
    pub(in crate::puzzles::sudoku) fn basic_rule(&self) -> String {
        let [first, last] = [1, self.size() as u16].map(|value| self.alphabet.symbol(value));
        let area = if self.rules.has_regions() { "outlined region" } else { "box" };
        format!(
            "Fill the grid so that every row, column and {area} holds {first} to {last} once each."
        )
    }

    /// Each kind of rule once. Marks that look alike in grey get letters, in `drawing` too.
    pub(in crate::puzzles::sudoku) fn key_to(&self, drawing: &mut Drawing) -> Vec<KeyEntry> {
        // The key spells out the rules that a picture only names, under its grid.
        let is_names =
            |badge: &Badge| badge.fill.is_none() && badge.text.contains(char::is_lowercase);
        drawing.marks.retain(|mark| !matches!(mark, Mark::Badge(badge) if is_names(badge)));
        let kinds: HashSet<&str> = self.rules.statements().map(Statement::name).collect();
        let has_clones = self.rules.statements().filter(|rule| rule.name() == "clone").count() > 1;
        let (mut key, mut seen, mut clones) = (Vec::new(), HashSet::new(), 0);
        for (position, rule) in self.rules.statements().enumerate() {
            let mut letter = letter(rule.name(), &kinds).map(str::to_owned);
            if has_clones && rule.name() == "clone" {
                clones += 1;
                letter = Some(format!("C{clones}"));
            }
            let tags =
                |rule: &Statement| Vec::from_iter(letter.iter().flat_map(|own| tags(rule, own)));
            drawing.marks.extend(tags(rule));
            let Some((words, meaning)) = explained(rule, self.size()) else { continue };
            if seen.insert(meaning.clone()) {
                let text = format!("{} {words}", rule.name());
                let example = statements(&text, None).ok().and_then(|mut all| all.pop());
                let sample = example.filter(|_| !words.is_empty()).and_then(|example| {
                    let mut sample = self.sample(&example, position)?;
                    sample.marks.extend(tags(&example));
                    Some(sample)
                });
                key.push(KeyEntry { sample, meaning });
            }
        }
        key
    }

    /// A rule in the top left corner, drawn alone.
    fn sample(&self, example: &Statement, position: usize) -> Option<Drawing> {
        let (size, regions) = (self.size(), Arc::new(Regions::of_boxes(self)));
        let context = Context { size, regions, statements: &[], marked: HashSet::new(), position };
        let rule = example.read_with(size, |words| (example.kind.read)(words, &context)).ok()?;
        let rows = example.cells().map(|(row, _)| row as u32 + 1).max()?;
        let board = Drawing::new(3, rows, Board::Boxes { rows: 0, columns: 0 });
        Some(Drawing { marks: rule.draw(), ..board })
    }
}

/// A rule's letter, if the puzzle has another kind that looks like it.
fn letter(name: &str, kinds: &HashSet<&str>) -> Option<&'static str> {
    [LINES, THERMOMETERS, SHADES].into_iter().find_map(|group| {
        let &(_, letter) = group.iter().find(|(own, _)| *own == name)?;
        group.iter().any(|(other, _)| *other != name && kinds.contains(other)).then_some(letter)
    })
}

/// The letter on the last step of a line, or in a corner of each shaded cell.
fn tags(rule: &Statement, letter: &str) -> Vec<Mark> {
    let cells: Vec<Cell> = rule.cells().collect();
    let spots = match SHADES.iter().any(|(name, _)| *name == rule.name()) {
        true => cells.iter().map(|&cell| marks::centre(cell).map(|at| at + 0.28)).collect(),
        false => vec![marks::middle(&cells[cells.len().saturating_sub(2)..])],
    };
    spots.into_iter().map(|at| Badge::text(at, 0.32, letter).into()).collect()
}

/// The words of a rule to draw as a sample, if it has one, and what the rule means.
fn explained(rule: &Statement, size: usize) -> Option<(String, String)> {
    let text = rule.to_string().to_lowercase();
    let number = text.split(' ').find_map(|word| word.parse::<usize>().ok());
    let own = |cells: &str| number.map_or(cells.to_owned(), |number| format!("{number} {cells}"));
    let (third, half) = ((size + 1) / 3, size.div_ceil(2));
    let worded = |words: String, meaning: String| Some((words, meaning));
    let (words, meaning) = match rule.name() {
        "extra-region" => (THREE, "No number repeats in a shaded area."),
        "diagonals" | "diagonal+" | "diagonal-" => ("", "No number repeats on a marked diagonal."),
        "disjoint-groups" => ("", "No number stands in the same position of two boxes."),
        "anti-knight" => ("", "Cells that are a knight's move apart hold different numbers."),
        "anti-king" => ("", "Cells that touch, even at a corner, hold different numbers."),
        "odd" => (ONE, "A cell with a grey circle holds an odd number."),
        "even" => (ONE, "A cell with a grey square holds an even number."),
        "pencil-marks" => ("", "A cell with small numbers in it holds one of them."),
        "minimum" => (ONE, "This cell is lower than each neighbour that it has an arrow from."),
        "maximum" => (ONE, "This cell is higher than each neighbour that it points to."),
        "cage" => (
            "7 r1c1 r1c2 r1c3",
            "No number repeats in a cage. Its numbers add up to the sum in its corner, if there is one.",
        ),
        "clone" => (
            "r1c1 = r1c3",
            "Two areas that are marked alike hold the same numbers in the same places.",
        ),
        "quadruple" => (
            "1 2 r1c1 r1c2 r2c1 r2c2",
            "The numbers in a circle all stand in the four cells around it.",
        ),
        "difference" => {
            let by = number.unwrap_or(1);
            return worded(own(TWO), format!("The numbers beside this white dot differ by {by}."));
        }
        "ratio" => {
            let times = number.unwrap_or(2);
            return worded(
                own(TWO),
                format!("Beside this black dot, one number is {times} times the other."),
            );
        }
        "xv" => {
            let sum =
                number.unwrap_or(if text.split(' ').any(|word| word == "x") { 10 } else { 5 });
            return worded(
                format!("{sum} {TWO}"),
                format!("The numbers beside this mark add up to {sum}."),
            );
        }
        "non-consecutive" => {
            ("", "Numbers that share a side never differ by 1, unless a dot stands between them.")
        }
        "negative-ratio" => {
            let times = number.unwrap_or(2);
            let meaning = format!(
                "Of two numbers that share a side, one is never {times} times the other, unless a dot stands between them."
            );
            return worded(String::new(), meaning);
        }
        "negative-xv" => (
            "",
            "Numbers that share a side never add up to 5 or 10, unless a mark stands between them.",
        ),
        "thermo" => (THREE, "Numbers rise along a thermometer, from its bulb."),
        "slow-thermo" => {
            (THREE, "Along a slow thermometer, from its bulb, numbers rise or stay the same.")
        }
        "arrow" => (
            THREE,
            "The numbers on an arrow add up to the one in its circle. A circle of several cells is read as one number.",
        ),
        "palindrome" => (THREE, "A palindrome reads the same from both ends."),
        "between" => {
            (THREE, "The numbers on this line lie strictly between those in its two circles.")
        }
        "renban" => {
            (THREE, "A renban line holds consecutive numbers in any order, and none twice.")
        }
        "whispers" => {
            let gap = number.unwrap_or(half);
            return worded(
                own(THREE),
                format!("Neighbours on this whisper line differ by {gap} or more."),
            );
        }
        "region-sum" => {
            (THREE, "The thick borders cut this line into pieces that all have the same sum.")
        }
        "entropic" => {
            let high = size - third + 1;
            let meaning = format!(
                "Any three cells in a row on this line hold a low number (up to {third}), a high one (from {high}) and one in between."
            );
            return worded(THREE.to_owned(), meaning);
        }
        "modular" => (
            THREE,
            "Any three cells in a row on this line leave different remainders when divided by 3.",
        ),
        "zipper" => (
            THREE,
            "Any two cells equally far from the knot have the same sum. A cell on the knot holds that sum.",
        ),
        "row-indexer" => {
            (ONE, "If this cell is in row R and holds N, then row N of its column holds R.")
        }
        "column-indexer" => {
            (ONE, "If this cell is in column C and holds N, then column N of its row holds C.")
        }
        "box-indexer" => (
            ONE,
            "If this is cell P of its box, in reading order, and holds N, then cell N of the box holds P.",
        ),
        "little-killer" => (
            "",
            "A number with an arrow, outside the grid, is the sum of the diagonal that it points along; numbers may repeat there.",
        ),
        "sandwich" => (
            "",
            "A plain number outside the grid is the sum of the cells between the lowest and the highest number of its row or column.",
        ),
        "x-sum" => (
            "",
            "A number in a circle outside the grid is the sum of the first X cells from there, where X stands in the first of them.",
        ),
        "skyscraper" => (
            "",
            "A number in a square outside the grid counts the cells that are seen from there, where a higher number hides all lower ones behind it.",
        ),
        _ => return None,
    };
    worded(words.to_owned(), meaning.to_owned())
}

#[cfg(test)]
mod tests {
    use super::super::{KINDS, NO_OTHER_RULES};
    use super::*;

    #[test]
    fn every_kind_of_rule_is_explained_and_every_sample_is_drawn() {
        let sudoku = Sudoku::empty(9).unwrap();
        let names = KINDS.iter().map(|kind| kind.name());
        for name in names.filter(|name| !["regions", NO_OTHER_RULES].contains(name)) {
            let (words, _) = explained(&statements(name, None).unwrap()[0], 9).expect(name);
            let example = &statements(&format!("{name} {words}"), None).unwrap()[0];
            let is_drawn = || sudoku.sample(example, 0).is_some_and(|own| !own.marks.is_empty());
            assert!(words.is_empty() || is_drawn(), "{name}");
        }
    }
}
