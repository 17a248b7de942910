//! What a player adds to a grid: the meaning of an answer's values, their tokens and their names.

use puzzlesat_encodings::Choice;

use super::clue::{Clue, Lattice, MAX_NUMBER, Vocabulary, WHITE, is_empty};
use super::size::{Side, numbered};
use super::{Pencil, Values};

/// In [`Marking::Lines`], a shaded cell.
pub(crate) const SHADED: u32 = 16;
/// In [`Marking::Bridges`], what a bridge down adds to a value.
pub(crate) const DOWN: u32 = 3;

/// What a value means. On an unfinished board, 0 is a cell with nothing in it yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marking {
    /// 1 is shaded.
    Shading,
    /// 1 holds one of these.
    Objects { noun: &'static str, glyph: char },
    /// 1 or 2 in every cell, with these tokens and these names.
    Either { tokens: [&'static str; 2], names: [&'static str; 2] },
    /// A loop along the grid's lines: the sum of the [`Side::bit`] of the sides that it uses. A token
    /// says whether the cell is inside it.
    Loop,
    /// Lines through the cells: the sum of the exits' [`Side::bit`], or [`SHADED`].
    Lines,
    /// The bridges that leave a cell to the right, and [`DOWN`] for each that leaves it downwards.
    Bridges,
    /// From 1; 0 in a block.
    Numbers,
    /// Each cell's region, from 1.
    Regions,
}

/// How many bridges leave a cell to the right, or downwards.
pub(crate) fn bridges(value: u32, side: Side) -> u32 {
    if side == Side::East { value % DOWN } else { value / DOWN }
}

impl Pencil {
    /// The token of a value in a cell.
    pub fn token(&self, cell: usize, value: u32) -> String {
        match self.genre.marking {
            Marking::Objects { .. } if value == 0 && self.clues[cell].is_some() => "x".to_owned(),
            _ if value == 0 => "-".to_owned(),
            Marking::Shading | Marking::Loop => "x".to_owned(),
            Marking::Objects { .. } => "o".to_owned(),
            Marking::Either { tokens, .. } => tokens[usize::from(value > 1)].to_owned(),
            Marking::Lines if value >= SHADED => "x".to_owned(),
            Marking::Lines => [Side::North, Side::South, Side::East, Side::West]
                .into_iter()
                .filter_map(|side| (value & side.bit() > 0).then_some(side.letter()))
                .collect(),
            Marking::Bridges => {
                let spell = |side: Side, letters: [&'static str; 3]| match self.shows(cell, side) {
                    true => letters[bridges(value, side) as usize % 3],
                    false => "",
                };
                let both = [spell(Side::East, ["", "1", "2"]), spell(Side::South, ["", "a", "b"])];
                if both == ["", ""] { "-".to_owned() } else { both.concat() }
            }
            Marking::Numbers | Marking::Regions => value.to_string(),
        }
    }

    /// Whether a cell's token has the bridges that leave it. An island's has only those that cross
    /// no water.
    fn shows(&self, cell: usize, side: Side) -> bool {
        !self.clues[cell].is_some()
            || self.size.step(cell, side).is_some_and(|next| self.clues[next].is_some())
    }

    pub fn tokens(&self, values: &[u32]) -> Vec<String> {
        match self.genre.spelling {
            Some(spell) => spell(self, values),
            None if self.genre.marking == Marking::Loop => {
                let mut is_inside = false;
                let token = |cell: usize| {
                    is_inside &= self.size.step(cell, Side::West).is_some();
                    is_inside ^= values[cell] & Side::West.bit() > 0;
                    self.token(cell, is_inside.into())
                };
                self.size.cells().map(token).collect()
            }
            None => self.size.cells().map(|cell| self.token(cell, values[cell])).collect(),
        }
    }

    /// The answer with a token for each cell, or the first cell whose token is not understood.
    pub fn values(&self, tokens: &[String]) -> Result<Values, usize> {
        if self.genre.marking == Marking::Regions {
            let values = tokens.iter().zip(numbered(tokens));
            let values = values.map(|(token, number)| if is_empty(token) { 0 } else { number + 1 });
            return Ok(self.renamed(&Vec::from_iter(values)));
        }
        // In a grid of 0s and 1s, a 1 is shaded even where the clue is a 1.
        let is_binary = tokens.iter().all(|token| token == "0" || token == "1");
        if self.genre.marking == Marking::Shading
            && is_binary
            && tokens.iter().any(|own| own == "0")
        {
            return Ok(tokens.iter().map(|token| u32::from(token == "1")).collect());
        }
        let value = |cell: usize| self.value(cell, &tokens[cell].to_lowercase()).ok_or(cell);
        let mut values: Values = self.size.cells().map(value).collect::<Result<_, _>>()?;
        if self.genre.marking == Marking::Bridges {
            for island in self.clued() {
                for (side, unit) in [(Side::East, 1), (Side::South, DOWN)] {
                    let water = self.open_ray(island, side).next();
                    let own = bridges(values[island], side);
                    let count = water.map_or(own, |cell| bridges(values[cell], side));
                    values[island] = values[island] - unit * own + unit * count;
                }
            }
        }
        Ok(if self.genre.marking == Marking::Loop { self.outlined(&values) } else { values })
    }

    /// The loop around the cells that are 1.
    pub fn outlined(&self, inside: &[u32]) -> Values {
        let sides = |cell: usize| {
            let beyond = |side| self.size.step(cell, side).map_or(0, |next| inside[next]);
            Side::ALL.into_iter().filter(|&side| beyond(side) != inside[cell]).map(Side::bit).sum()
        };
        self.size.cells().map(sides).collect()
    }

    fn value(&self, cell: usize, token: &str) -> Option<u32> {
        let clue = self.clues.get(cell).copied().unwrap_or_default();
        let is_clue = clue.is_some() && token == self.genre.vocabulary.write(clue);
        match self.genre.marking {
            _ if is_empty(token) => Some(0),
            Marking::Shading | Marking::Objects { .. } if is_clue || token == "0" => Some(0),
            Marking::Loop if token == "0" => Some(0),
            Marking::Shading | Marking::Loop => {
                matches!(token, "x" | "■" | "1" | "l" | "i" | "t" | "s").then_some(1)
            }
            Marking::Objects { .. } if token == "x" => clue.is_some().then_some(0),
            Marking::Objects { .. } => matches!(token, "o" | "1").then_some(1),
            Marking::Either { tokens, .. } => {
                tokens.iter().position(|&own| own == token).map(|at| at as u32 + 1)
            }
            Marking::Lines if token == "x" => Some(SHADED),
            Marking::Lines => token.chars().try_fold(0, |exits, letter| {
                Some(exits | Side::ALL.iter().find(|side| side.letter() == letter)?.bit())
            }),
            Marking::Bridges => {
                let all = ["-", "1", "2", "a", "1a", "2a", "b", "1b", "2b"];
                all.iter().position(|&own| own == token).map(|at| at as u32)
            }
            Marking::Numbers if is_clue && matches!(clue, Clue::Sums { .. } | Clue::Blank) => {
                Some(0)
            }
            Marking::Numbers | Marking::Regions => token.parse().ok().filter(|&n| n <= MAX_NUMBER),
        }
    }

    /// The cells that the clues of a genre of regions stand in, one for each.
    pub fn seeds(&self) -> Vec<usize> {
        let is_point = self.genre.lattice == Lattice::Points;
        self.clued().map(|at| if is_point { self.size.under(at)[0] } else { at }).collect()
    }

    /// The same regions, numbered in the order of their clues.
    pub fn renamed(&self, regions: &[u32]) -> Values {
        let seeded = self.seeds().into_iter().map(|cell| regions[cell]);
        let numbers = numbered([0].into_iter().chain(seeded).chain(regions.iter().copied()));
        numbers[numbers.len() - regions.len()..].to_vec()
    }
}

/// What a variable of the model says, or with `holds` false, its opposite.
pub(super) fn name_choice(puzzle: &Pencil, choice: Choice, holds: bool) -> String {
    let (a, marking) = (if holds { "a" } else { "no" }, puzzle.genre.marking);
    let &[row, column, ref rest @ ..] = choice.index() else {
        return format!("{}{choice}", if holds { "" } else { "no " });
    };
    let place = format!("row {}, column {}", row + 1, column + 1);
    let (cell, value) =
        (puzzle.size.cell(row, column), rest.first().map_or(0, |&at| at as u32 + 1));
    let is_across = choice.name() == "across";
    let onwards = if is_across { "right" } else { "down" };
    match (choice.name(), marking) {
        ("cell", Marking::Objects { noun, .. }) => format!("{a} {noun} in {place}"),
        ("cell", Marking::Either { names, .. }) => {
            format!("{} in {place}", names[usize::from(holds)])
        }
        ("cell", Marking::Loop) => {
            format!("{place} {} the loop", if holds { "inside" } else { "outside" })
        }
        ("cell", _) => {
            format!("{} cell in {place}", if holds { "a shaded" } else { "an unshaded" })
        }
        ("across", Marking::Loop) if row == puzzle.size.rows => {
            format!("{a} line below row {row}, column {}", column + 1)
        }
        ("down", Marking::Loop) if column == puzzle.size.columns => {
            format!("{a} line right of row {}, column {column}", row + 1)
        }
        ("across", Marking::Loop) => format!("{a} line above {place}"),
        ("down", Marking::Loop) => format!("{a} line left of {place}"),
        ("across" | "down", Marking::Lines) => format!("{a} line {onwards} from {place}"),
        ("across" | "down", Marking::Bridges) => {
            format!("{a} {}bridge {onwards} from {place}", if value > 1 { "second " } else { "" })
        }
        ("across" | "down", _) => {
            let (a, side) =
                (if holds { "no" } else { "a" }, if is_across { "right of" } else { "below" });
            format!("{a} border {side} {place}")
        }
        ("number", _) if value as usize > puzzle.size.area().max(9) => {
            format!("{a} larger number in {place}")
        }
        ("number", _) => format!("{}{value} in {place}", if holds { "" } else { "no " }),
        ("region", _) => {
            let seed = puzzle.seeds().get(value as usize - 1).copied().unwrap_or(cell);
            let within = if holds { "in" } else { "outside" };
            format!("{place} {within} the region of {}", puzzle.size.name(seed))
        }
        _ => format!("{}{choice}", if holds { "" } else { "no " }),
    }
}

/// A clue as a sentence names it.
pub(super) fn name_clue(puzzle: &Pencil, at: usize) -> String {
    let place = puzzle.genre.lattice.of(puzzle.size).name(at);
    match (puzzle.genre.vocabulary, puzzle.clues[at]) {
        (Vocabulary::Circles, Clue::Number(WHITE)) => format!("the white circle in {place}"),
        (Vocabulary::Circles, _) => format!("the black circle in {place}"),
        (vocabulary, clue) => format!("the {} in {place}", vocabulary.write(clue)),
    }
}
