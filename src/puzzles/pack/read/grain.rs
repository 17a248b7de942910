//! Which side of a piece lies along the sheet's length, going by its grain or its rotation.

use rust_decimal::Decimal;

use super::bad;
use super::columns::{Columns, Field};
use super::vocabulary::{is_among, yes_or_no};
use crate::input::table::Table;
use crate::puzzle::Result;
use crate::puzzles::pack::spec::PieceSpec;

const ALONG: &str = "l length lengthwise lengthways long along längs länge longueur";
const ACROSS: &str = "cross across crosswise short quer";
const WIDTH: &str = "w width widthwise widthways breite largeur";
const HEIGHT: &str = "height höhe hauteur";
const VERTICAL: &str = "v vertical vert vertikal senkrecht";
const HORIZONTAL: &str = "horizontal horiz waagerecht";
const NONE: &str = "none any either free n/a ohne keine aucun sans";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grain {
    /// The piece says nothing, so the pack's own rule for turning holds.
    Unsaid,
    /// It has none, and may turn.
    Free,
    /// It runs along the first of the piece's two sizes.
    First,
    Second,
}

/// What the words for directions mean in one list.
pub(super) struct Directions {
    /// The titles of the first size and the second. A size such as `720x560` has none.
    sides: Option<[Field; 2]>,
    /// Beside a Height, `H` is horizontal among `V`s and the height among `W`s.
    meaning_of_h: Option<&'static str>,
}

impl Directions {
    pub fn new(table: &Table, columns: &Columns) -> Directions {
        let fields: Vec<Field> = columns.sides().iter().filter_map(|side| side.field).collect();
        let sides = fields.first_chunk().copied();
        let has = |words: &str| {
            [Field::Grain, Field::Rotate].iter().filter_map(|&field| columns.get(field)).any(|c| {
                table.records().any(|row| is_among(words, &row.cell(c.place).to_lowercase()))
            })
        };
        let has_height = sides.is_some_and(|sides| sides.contains(&Field::Height));
        let meaning_of_h = match has_height.then(|| [has(VERTICAL), has(WIDTH) || has(ALONG)]) {
            None | Some([true, false]) => Some("horizontal"),
            Some([false, true]) => Some("height"),
            Some(_) => None,
        };
        Directions { sides, meaning_of_h }
    }

    /// Whether the text names a side of a piece, as a column of rotations may.
    pub fn is_a_side(text: &str) -> bool {
        [ALONG, WIDTH, HEIGHT].iter().any(|words| is_among(words, &text.to_lowercase()))
    }

    pub fn grain(&self, text: &str, [first, second]: [Decimal; 2]) -> Result<Grain> {
        let lowercase = text.to_lowercase();
        let word = match lowercase.trim_end_matches("grain").trim_end() {
            "" | "-" if !lowercase.ends_with("grain") => return Ok(Grain::Unsaid),
            "h" => self.meaning_of_h.ok_or_else(|| {
                bad("grain", text, "may be horizontal or the height; write the word in full")
            })?,
            word => word,
        };
        let answer = yes_or_no(word);
        if answer == Some(false) || is_among(NONE, word) {
            return Ok(Grain::Free);
        }
        let titled = |field| Some(self.sides?.iter().position(|&side| side == field)? == 0);
        let length = titled(Field::Length).or(self.sides.is_none().then_some(true));
        // A part that stands up has its height upright, or else its length. `3x1` is width by height.
        let upright = titled(Field::Height).or(titled(Field::Length)).unwrap_or(false);
        let longer = first > second;
        let is_first = match word {
            _ if is_among(ALONG, word) => length.unwrap_or(longer),
            _ if is_among(ACROSS, word) => !length.unwrap_or(longer),
            _ if is_among(WIDTH, word) => titled(Field::Width).unwrap_or(false),
            _ if is_among(VERTICAL, word) || is_among(HEIGHT, word) => upright,
            _ if is_among(HORIZONTAL, word) => !upright,
            // With no length, `yes` may mean upright or the long way, so the two must agree.
            _ if answer == Some(true) => match length {
                Some(length) => length,
                None if upright == longer || first == second => upright,
                None => {
                    let problem = "does not say which way it runs; write vertical or horizontal";
                    return Err(bad("grain", text, problem));
                }
            },
            _ => return Err(bad("grain", text, "is unclear; write length, width or none")),
        };
        Ok(if is_first { Grain::First } else { Grain::Second })
    }
}

/// The pieces of a row, each with its rotation. `L,W` has one for each copy, and so may the name.
pub(super) fn by_rotation(piece: PieceSpec, rotations: &str) -> Result<Vec<(PieceSpec, &str)>> {
    let each: Vec<&str> = rotations.split(',').map(str::trim).collect();
    if each.len() == 1 {
        return Ok(vec![(piece, rotations)]);
    }
    if piece.copies.map(|copies| copies as usize) != Some(each.len()) {
        return Err(bad(
            "rotation",
            rotations,
            "is a list; give one for each copy, or one for all",
        ));
    }
    let names: Vec<&str> = piece.name.split(',').map(str::trim).collect();
    let copy = |(place, rotation)| {
        let name = if names.len() == each.len() { names[place] } else { &*piece.name };
        (PieceSpec { name: name.to_owned(), copies: Some(1), ..piece.clone() }, rotation)
    };
    Ok(each.iter().copied().enumerate().map(copy).collect())
}
