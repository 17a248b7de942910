//! A picture as plain data: board coordinates and meanings, with no pixels.

use serde::{Deserialize, Serialize};

/// A board and what is on it. Coordinates count cells from the top left corner at 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Drawing {
    /// The board's width in cells.
    pub width: u32,
    /// The board's height in cells.
    pub height: u32,
    /// What the empty board looks like.
    pub board: Board,
    /// What is on it. Shades lie under pieces, pieces under figures and text, and links on top.
    pub marks: Vec<Mark>,
    /// A line that goes with the picture; may be empty.
    pub caption: String,
    /// For a cutting plan, one per bin, in place of bins of the drawing's size.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) sheets: Vec<Sheet>,
    /// Pieces that are drawn beside the bins. Where their rectangles start does not matter.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) left_out: Vec<Region>,
}

impl Drawing {
    /// An empty board.
    pub fn new(width: u32, height: u32, board: Board) -> Drawing {
        let (marks, caption, sheets, left_out) = Default::default();
        Drawing { width, height, board, marks, caption, sheets, left_out }
    }

    /// Where the candidate at `index` stands in its cell, as on a keypad.
    pub(crate) fn candidate_spot(&self, cell: [u32; 2], index: u16) -> Spot {
        let [columns, rows] = self.keypad();
        let index = u32::from(index);
        let along = |place: u32, count: u32| 0.08 + 0.84 * (place as f32 + 0.5) / count as f32;
        let [x, y] = cell.map(|place| place as f32);
        [x + along(index % columns, columns), y + along(index / columns % rows, rows)]
    }

    /// The columns and rows of candidates in a cell, with room for as many as the board is wide.
    pub(crate) fn keypad(&self) -> [u32; 2] {
        let values = self.width.max(1);
        let columns = (values - 1).isqrt() + 1;
        [columns, values.div_ceil(columns)]
    }
}

/// The look of an empty board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Board {
    /// Light and dark squares, with rows and columns numbered from 1.
    Chess,
    /// Thin lines between cells and thick ones between boxes. Sides of 0 mean no boxes.
    Boxes {
        /// A box's height.
        rows: u32,
        /// A box's width.
        columns: u32,
    },
    /// One or more bins of the drawing's size. A cell may be far smaller than a pixel.
    Bins {
        /// How many bins.
        count: u32,
        /// A cell is 10 to the minus this of the user's unit.
        decimals: u32,
    },
    /// A directed graph: each [`Mark::Text`] is a node, and each [`Mark::Link`] an arrow.
    Graph,
    /// The grid of a pencil puzzle. A square [`Badge`] of size 1 is a shaded cell, and badges may lie
    /// far outside.
    Pencil {
        /// What parts its cells.
        ruling: Ruling,
    },
}

/// The lines of a [`Board::Pencil`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ruling {
    /// Thin lines in a frame.
    Solid,
    /// The same, with every fifth line thicker.
    Fives,
    /// Dashed lines in a frame, for borders to be drawn on.
    Dashed,
    /// Lines that only guide the eye.
    Faint,
    /// A dot at each corner.
    Dots,
}

/// Why a mark is there. The renderer picks the colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Part of the instance.
    Given,
    /// Part of the answer.
    Found,
    /// What a search is trying now, or where two solutions differ.
    Highlight,
    /// Ruled out by a search.
    Pruned,
    /// Part of a clash.
    Conflict,
    /// A square that nothing may stand on, or a hole in a bin.
    Blocked,
}

/// Something on the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mark {
    /// A figure such as `♛`, `♜` or `★` in a cell.
    Figure {
        /// The cell, as `[x, y]`.
        at: [u32; 2],
        /// The figure.
        glyph: char,
        /// Why it is there.
        role: Role,
    },
    /// A value in a cell.
    Text {
        /// The cell, as `[x, y]`.
        at: [u32; 2],
        /// A few characters.
        text: Box<str>,
        /// Why it is there.
        role: Role,
    },
    /// A tinted cell. With several bins, it is tinted in each.
    Shade {
        /// The cell, as `[x, y]`.
        at: [u32; 2],
        /// Why it is tinted.
        role: Role,
    },
    /// A line between two cells, such as an attack.
    Link {
        /// One end, as `[x, y]`.
        from: [u32; 2],
        /// The other end.
        to: [u32; 2],
        /// Why it is there.
        role: Role,
    },
    /// A coloured area with one outline.
    Region(Box<Region>),
    /// A value that a cell may still take, written small.
    Candidate {
        /// The cell, as `[x, y]`.
        at: [u32; 2],
        /// Which value it is, from 0. That sets its place in the cell.
        index: u16,
        /// The value as it is written.
        text: Box<str>,
        /// [`Role::Given`] is plain, [`Role::Pruned`] is struck out, and the others are ringed.
        role: Role,
    },
    /// A cell in one class of a colouring, such as a checkerboard's.
    Tint {
        /// The cell, as `[x, y]`.
        at: [u32; 2],
        /// Class 0 is black, class 1 is white, and further ones have pale colours.
        class: u32,
    },
    /// A line around some cells.
    Outline(Box<Outline>),
    /// A line through some spots.
    Stroke(Box<Stroke>),
    /// A circle, a square or a few characters at a spot.
    Badge(Box<Badge>),
}

impl Mark {
    pub(crate) fn with_role(mut self, new_role: Role) -> Mark {
        self.role_mut().into_iter().for_each(|role| *role = new_role);
        self
    }

    /// Gives it the role `new` if it has the role `old`.
    pub(crate) fn recast(&mut self, old: Role, new: Role) {
        self.role_mut().into_iter().filter(|role| **role == old).for_each(|role| *role = new);
    }

    fn role_mut(&mut self) -> Option<&mut Role> {
        match self {
            Mark::Figure { role, .. }
            | Mark::Text { role, .. }
            | Mark::Shade { role, .. }
            | Mark::Link { role, .. }
            | Mark::Candidate { role, .. } => Some(role),
            Mark::Outline(outline) => Some(&mut outline.role),
            Mark::Stroke(stroke) => Some(&mut stroke.role),
            Mark::Badge(badge) => Some(&mut badge.role),
            Mark::Tint { .. } => None,
            Mark::Region(region) => Some(&mut region.role),
        }
    }
}

/// A packed piece, or a coloured area of a board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Region {
    /// Rectangles `[x, y, width, height]`: either one of any size, or several single cells.
    pub rectangles: Vec<[u32; 4]>,
    /// Regions with the same number get the same colour.
    pub colour: usize,
    /// Its name; may be empty. It is the user's text.
    pub label: String,
    /// Its size as the user would write it, such as `23 1/2 × 12`; may be empty.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) size: String,
    #[serde(default, skip_serializing_if = "Part::is_plain")]
    pub(crate) part: Part,
    /// For paper, where a full colour prints as a grey that is too dark to write on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_pale: bool,
    /// Its bin, from 0.
    pub bin: u32,
    /// Why it is there.
    pub role: Role,
}

impl Region {
    /// An unlabelled, given region made of cells `[x, y]`.
    pub fn of_cells(cells: impl IntoIterator<Item = [u32; 2]>, colour: usize) -> Region {
        let rectangles = cells.into_iter().map(|[x, y]| [x, y, 1, 1]).collect();
        let (label, size, part, is_pale) = Default::default();
        Region { rectangles, colour, label, size, part, is_pale, bin: 0, role: Role::Given }
    }
}

/// What a cutting plan shows of a piece, beside its name and size.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    /// The letter by which a table explains it, in place of a legend; may be empty.
    pub key: String,
    /// The grain runs from left to right.
    pub has_grain: bool,
    /// Its edges, clockwise from the top.
    pub banded: [bool; 4],
}

impl Part {
    fn is_plain(&self) -> bool {
        *self == Part::default()
    }
}

/// One bin of a cutting plan. Its parts are regions, and its offcuts are [`Role::Pruned`] regions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sheet {
    pub width: u32,
    pub height: u32,
    /// All that stands above it, such as `Sheet 2: oak, 2440 × 1220`.
    pub title: String,
    /// The margin at every edge.
    pub trim: u32,
    /// The grain runs from left to right.
    #[serde(default)]
    pub has_grain: bool,
    /// Both ends of each cut. They are numbered from 1 in this order.
    pub cuts: Vec<[[u32; 2]; 2]>,
    /// The cuts that start a row of a table, from 0. A reader must be able to find them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub listed_cuts: Vec<usize>,
}

/// A point `[x, y]` in cells: whole numbers are corners of cells. It may lie up to two cells outside
/// the board.
pub type Spot = [f32; 2];

/// The middle of a cell.
pub fn centre(cell: [u32; 2]) -> Spot {
    cell.map(|place| place as f32 + 0.5)
}

/// The colours by which setters tell their rules apart. They show under [`Role::Given`]; a mark with
/// another role takes that role's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Paint {
    Black,
    White,
    Grey,
    Green,
    Purple,
    Blue,
    Orange,
    Pink,
}

/// A line around some cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outline {
    /// The cells, as `[x, y]`.
    pub cells: Vec<[u32; 2]>,
    /// A cage is dashed and runs inside its cells; a wall is thick and runs along their edges.
    pub is_cage: bool,
    /// Written small in the corner of the first cell in reading order; may be empty.
    pub label: String,
    /// Why it is there.
    pub role: Role,
}

impl Outline {
    /// The wall of an irregular region.
    pub fn wall(cells: impl IntoIterator<Item = [u32; 2]>) -> Outline {
        Outline { is_cage: false, ..Outline::cage(cells, "") }
    }

    /// A cage, with its sum as the label.
    pub fn cage(cells: impl IntoIterator<Item = [u32; 2]>, label: impl Into<String>) -> Outline {
        let cells = cells.into_iter().collect();
        Outline { cells, is_cage: true, label: label.into(), role: Role::Given }
    }
}

/// A line with round ends. Given ones lie under the grid's lines, in the order of the marks; all
/// others lie on top of everything.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stroke {
    /// Its corners, in order.
    pub spots: Vec<Spot>,
    /// In cells: about 0.3 for a thermometer, and 0.05 for an arrow.
    pub width: f32,
    /// Its colour.
    pub paint: Paint,
    /// Whether it ends in an arrowhead.
    pub arrow: bool,
    /// Whether it is dashed.
    pub dashed: bool,
    /// Whether it is two lines side by side.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) double: bool,
    /// Why it is there.
    pub role: Role,
}

impl Stroke {
    /// A given, solid line without an arrowhead.
    pub fn new(spots: impl IntoIterator<Item = Spot>, width: f32, paint: Paint) -> Stroke {
        let spots = spots.into_iter().collect();
        Stroke {
            spots,
            width,
            paint,
            arrow: false,
            dashed: false,
            double: false,
            role: Role::Given,
        }
    }
}

/// A circle, a square or a few characters. It lies over the grid's lines and under the values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Badge {
    /// Its middle.
    pub at: Spot,
    /// In cells: its width, or the height of its text if it has no fill.
    pub size: f32,
    /// Its colour; white has a dark rim. With none, only the text shows.
    pub fill: Option<Paint>,
    /// Whether it is a square, and not a circle.
    pub square: bool,
    /// May be empty, or have several lines.
    pub text: String,
    /// Why it is there.
    pub role: Role,
}

impl Badge {
    /// A given circle without text.
    pub fn circle(at: Spot, size: f32, fill: Paint) -> Badge {
        Badge { fill: Some(fill), ..Badge::text(at, size, "") }
    }

    /// Given text alone: about 0.5 high for a clue outside the grid, and 0.3 for small print.
    pub fn text(at: Spot, size: f32, text: impl Into<String>) -> Badge {
        Badge { at, size, fill: None, square: false, text: text.into(), role: Role::Given }
    }
}

macro_rules! boxed_marks {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Mark {
            fn from(mark: $kind) -> Mark {
                Mark::$kind(Box::new(mark))
            }
        }
    )*};
}
boxed_marks!(Region, Outline, Stroke, Badge);
