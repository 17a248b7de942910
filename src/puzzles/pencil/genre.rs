//! What a genre says about itself. The kit does the rest.

use puzzlesat_solver::run::Run;

use super::answer::Marking;
use super::clue::{Clue, Lattice, MAX_NUMBER, Vocabulary};
use super::encode::Encoder;
use super::judge::Judge;
use super::link::Codec;
use super::size::Side;
use super::{Pencil, Values};
use crate::jobs::arguments::Parameter;
use crate::puzzle::drawing::Ruling;
use crate::puzzle::{Outcome, Result};

/// The most rows and columns. Published puzzles have up to about 100.
pub(crate) const MAX_SIDE: usize = 200;

/// A genre's own way to solve, perhaps with uniqueness. `None` leaves it to the model.
type Shortcut = fn(&Pencil, bool, &Run) -> Result<Option<Outcome<Values>>>;
/// The token of each cell of an answer.
type Spelling = fn(&Pencil, &[u32]) -> Vec<String>;

pub(crate) struct Genre {
    pub name: &'static str,
    pub title: &'static str,
    /// A sentence each.
    pub rules: &'static [&'static str],
    /// A small puzzle with one solution: a text, or its rows joined by `/`.
    pub example: &'static str,

    /// What follows the size in a text.
    pub layout: &'static [Part],
    pub lattice: Lattice,
    pub vocabulary: Vocabulary,
    /// What stays of a clue that is dropped. No solution may be lost by that.
    pub dropped: Clue,
    pub shape: Shape,
    /// The most rows and columns.
    pub largest: usize,
    /// Says what else is wrong with an instance.
    pub validate: fn(&Pencil) -> Result<(), String>,
    pub variant: Option<Variant>,
    /// Its names on puzz.link, the usual one first, and the layers of a link's body.
    pub link_names: &'static [&'static str],
    pub codecs: &'static [Codec],

    pub marking: Marking,
    /// Where an answer's tokens say more than its values.
    pub spelling: Option<Spelling>,
    pub ruling: Ruling,

    pub model: fn(&mut Encoder) -> Result<()>,
    /// It never sees the model.
    pub check: fn(&mut Judge),
    pub shortcut: Option<Shortcut>,
}

impl Genre {
    /// Numbers in cells, and cells to shade.
    pub const USUAL: Genre = Genre {
        name: "",
        title: "",
        rules: &[],
        example: "",
        layout: &[Part::Clues],
        lattice: Lattice::Cells,
        vocabulary: Vocabulary::Numbers(1, MAX_NUMBER),
        dropped: Clue::None,
        shape: Shape::Any,
        largest: MAX_SIDE,
        validate: |_| Ok(()),
        variant: None,
        link_names: &[],
        codecs: &[Codec::Numbers],
        marking: Marking::Shading,
        spelling: None,
        ruling: Ruling::Solid,
        model: |_| Ok(()),
        check: |_| {},
        shortcut: None,
    };

    /// Whether cells with equal numbers make up regions, as in a Fillomino.
    pub fn has_patches(&self) -> bool {
        self.marking == Marking::Numbers && self.ruling == Ruling::Dashed
    }

    pub fn has(&self, part: Part) -> bool {
        self.layout.contains(&part)
    }
}

/// Some lines of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// A grid of clues.
    Clues,
    /// A grid of the rooms' names.
    Rooms,
    /// An empty grid, which may be left out.
    Empty,
    /// A line with a number for each row or column, as seen from a side.
    Counts(Side),
    /// A line of numbers for each of them.
    Runs(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Any,
    Square,
    /// Even numbers of rows and of columns.
    Even,
}

/// A rule on which publishers differ. A switch chooses the less usual side.
pub(crate) struct Variant {
    pub switch: &'static [Parameter; 1],
    /// The rule, in a sentence.
    pub rule: &'static str,
    /// Whether the switch adds the rule, and does not lift it.
    pub adds: bool,
    /// Said of a puzzle that has a solution only without the rule.
    pub advice: &'static str,
}
