//! What a setter writes in a grid, and how text spells it.

use serde::{Deserialize, Serialize};

use super::size::{Side, Size};

pub(crate) const WHITE: u32 = 1;
pub(crate) const BLACK: u32 = 2;
/// No grid has more cells, so no count is greater.
pub(crate) const MAX_NUMBER: u32 = 40_000;
/// The sum of all nine digits.
pub(crate) const MAX_SUM: u32 = 45;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Clue {
    #[default]
    None,
    /// It takes up its place and says no more: a bare wall, a tree, a question mark.
    Blank,
    /// Also a [`WHITE`] or [`BLACK`] circle.
    Number(u32),
    Arrow(u32, Side),
    /// A block of a Kakuro.
    Sums {
        down: Option<u32>,
        across: Option<u32>,
    },
    /// What a cage makes, and by which of `+-*/`, unless that is hidden.
    Target(u64, Option<char>),
}

impl Clue {
    pub fn is_some(self) -> bool {
        self != Clue::None
    }

    pub fn number(self) -> Option<u32> {
        if let Clue::Number(number) = self { Some(number) } else { None }
    }
}

/// Where a genre's clues stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lattice {
    Cells,
    Corners,
    /// The middles of the cells, and of the sides and corners between them.
    Points,
}

impl Lattice {
    /// The grid that has a cell for each place.
    pub fn of(self, size: Size) -> Size {
        match self {
            Lattice::Cells => size,
            Lattice::Corners => size.corners(),
            Lattice::Points => Size { rows: 2 * size.rows - 1, columns: 2 * size.columns - 1 },
        }
    }
}

/// Which clues a genre has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Vocabulary {
    /// From the first to the second, or `?`.
    Numbers(u32, u32),
    /// Numbers in circles.
    Circled(u32, u32),
    /// A number from 1, or `x` for a hole in the grid.
    Holes,
    /// `x`, or a number up to 4.
    Walls,
    Circles,
    Trees,
    Arrows,
    Sums,
    Targets,
    Dots,
}

/// Whether a token stands for an empty place in every genre.
pub(crate) fn is_empty(token: &str) -> bool {
    matches!(token, "" | "-" | "." | "_" | "·" | "-1" | "None" | "null" | "nan")
}

impl Vocabulary {
    /// What a token may be, for a message.
    pub fn expected(self) -> String {
        match self {
            Vocabulary::Numbers(least, most) | Vocabulary::Circled(least, most) => {
                format!("a number from {least} to {most}")
            }
            Vocabulary::Holes => "a number, or x for a hole".to_owned(),
            Vocabulary::Walls => "x for a wall, or its number from 0 to 4".to_owned(),
            Vocabulary::Circles => "w for white or b for black".to_owned(),
            Vocabulary::Trees => "x for a tree".to_owned(),
            Vocabulary::Arrows => "a count and one of n, s, e and w, such as 2e, or x".to_owned(),
            Vocabulary::Sums => "0 to fill, or sums up to 45 as DOWN,ACROSS".to_owned(),
            Vocabulary::Targets => "a target, perhaps with one of + - * /, such as 12*".to_owned(),
            Vocabulary::Dots => "0, 1, 2 or 3 for the place of a dot".to_owned(),
        }
    }

    pub fn allows(self, clue: Clue) -> bool {
        use Vocabulary::*;
        match (self, clue) {
            (_, Clue::None) => true,
            (Circles | Sums | Targets, Clue::Blank) => false,
            (_, Clue::Blank) => true,
            (Numbers(least, most) | Circled(least, most), Clue::Number(number)) => {
                (least..=most).contains(&number)
            }
            (Holes, Clue::Number(number)) => (1..=MAX_NUMBER).contains(&number),
            (Walls, Clue::Number(number)) => number <= 4,
            (Circles | Dots, Clue::Number(number)) => number == WHITE || number == BLACK,
            (Arrows, Clue::Arrow(number, _)) => number <= MAX_NUMBER,
            (Sums, Clue::Sums { down, across }) => {
                [down, across].iter().flatten().all(|sum| (1..=MAX_SUM).contains(sum))
            }
            (Targets, Clue::Target(_, sign)) => sign.is_none_or(|sign| "+-*/".contains(sign)),
            _ => false,
        }
    }

    pub fn read(self, token: &str) -> Option<Clue> {
        use Vocabulary::*;
        let token = &*token.to_lowercase().replace("none", "None");
        let number = |text: &str| text.strip_suffix(".0").unwrap_or(text).parse::<u32>().ok();
        let last = token.chars().last().unwrap_or(' ');
        let start = token.strip_suffix(last).unwrap_or_default();
        let clue = match (self, token) {
            (Sums, "0" | ".") => Clue::None,
            (Sums, "-" | "x") => Clue::Sums { down: None, across: None },
            (Sums, _) => {
                let (down, across) = token.split_once([',', '\\'])?;
                let sum = |text| match text {
                    "" | "0" | "-" => Some(None),
                    _ => number(text).map(Some),
                };
                Clue::Sums { down: sum(down)?, across: sum(across)? }
            }
            (Holes, "x" | "#" | "■") => Clue::Blank,
            // Some write it for a hole, and some for an empty cell.
            (Holes, "-1") => return None,
            _ if is_empty(token) => Clue::None,
            // Where there are two numbers, a 0 is more likely to be one of them.
            (Numbers(1.., 3..) | Circled(1.., _) | Holes | Circles | Trees, "0" | "0.0") => {
                Clue::None
            }
            (Numbers(..) | Circled(..) | Arrows, "?") | (Walls | Trees | Arrows, "x") => {
                Clue::Blank
            }
            (Trees, "t" | "1") => Clue::Blank,
            (Circles, "w" | "○") => Clue::Number(WHITE),
            (Circles, "b" | "●") => Clue::Number(BLACK),
            (Arrows, _) => {
                let side =
                    ["n↑^", "s↓v", "w←<", "e→>"].iter().position(|own| own.contains(last))?;
                Clue::Arrow(number(start)?, Side::ALL[side])
            }
            (Targets, _) if last.is_ascii_digit() => Clue::Target(token.parse().ok()?, None),
            (Targets, _) => {
                let signs = ["+", "-−", "*x×", "/÷:"].iter().find(|own| own.contains(last))?;
                Clue::Target(start.parse().ok()?, signs.chars().next())
            }
            _ => Clue::Number(number(token)?),
        };
        self.allows(clue).then_some(clue)
    }

    pub fn write(self, clue: Clue) -> String {
        let sum = |sum: Option<u32>| sum.map(|sum| sum.to_string()).unwrap_or_default();
        match (self, clue) {
            (Vocabulary::Sums, Clue::None) => "0".to_owned(),
            (_, Clue::None | Clue::Sums { down: None, across: None }) => "-".to_owned(),
            (Vocabulary::Numbers(..) | Vocabulary::Circled(..), Clue::Blank) => "?".to_owned(),
            (_, Clue::Blank) => "x".to_owned(),
            (Vocabulary::Circles, Clue::Number(WHITE)) => "w".to_owned(),
            (Vocabulary::Circles, Clue::Number(_)) => "b".to_owned(),
            (_, Clue::Number(number)) => number.to_string(),
            (_, Clue::Arrow(number, side)) => format!("{number}{}", side.letter()),
            (_, Clue::Sums { down, across }) => format!("{},{}", sum(down), sum(across)),
            (_, Clue::Target(target, sign)) => format!("{target}{}", String::from_iter(sign)),
        }
    }
}
