//! A packing problem as the user wrote it: exact decimals, nothing scaled or merged.
//!
//! Dumps and journals store these types as JSON, so their serialised form is a file format.

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::read::unit::Unit;
use crate::puzzle::Error;

/// The outline of a piece or of a bin.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outline {
    /// Width and height, both positive.
    Rectangle(Decimal, Decimal),
    /// Rows of equal length made of `X` and `.`, with at least one `X`. A piece has no empty border.
    Drawn(Vec<String>),
    /// Only a width: the bin of a strip packing.
    Strip(Decimal),
}

/// One word of a piece list, or one row of a cut list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PieceSpec {
    /// The user's name for it, or else its shape as written: `3x1`, `T4`, `XXX/.X.`.
    pub name: String,
    pub outline: Outline,
    /// At least 1; `None` is `any`.
    pub copies: Option<u32>,
    /// Not negative.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<Decimal>,
    /// Overrides whether the pack's pieces may turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rotate: Option<bool>,
    /// Overrides whether they may be mirrored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flip: Option<bool>,
    /// Material and thickness together; empty if none is given. Only equal ones share a bin.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub material: String,
    /// Whether its copies were written, so that `any` is the user's own word.
    #[serde(skip)]
    pub has_quantity: bool,
    /// The line that it came from, for errors.
    #[serde(skip)]
    pub line: Option<usize>,
    /// The unit of its outline, until all sizes have been brought into one.
    #[serde(skip)]
    pub unit: Unit,
    /// In 2DPackLib, the copies for a goal that places every piece.
    #[serde(skip)]
    pub demand: Option<u32>,
    /// It changes no plan, so it is not stored.
    #[serde(skip)]
    pub banding: Banding,
}

/// The strips that cover a part's edges.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Banding {
    /// Clockwise from the top, each with the name of its band, which may be empty.
    pub edges: [Option<String>; 4],
    /// What the list says, where that names no edge.
    pub remark: String,
}

impl PieceSpec {
    /// An error at its line, if it has one.
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::Input { place: None, line: self.line, message: message.into() }
    }
}

/// What a saw and a timber yard add to a problem. Plain packing has none of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cutting {
    /// Rectangles whose value is their cost. Where there are none, the stock is any number of the bin.
    pub stock: Vec<PieceSpec>,
    pub trim: Decimal,
    /// The most stages of guillotine cuts, with `u32::MAX` for any; `None` allows every layout.
    pub stages: Option<u32>,
}

impl Cutting {
    pub fn is_absent(&self) -> bool {
        *self == Cutting::default()
    }
}

impl Outline {
    /// Its sizes, unless it is drawn.
    pub fn lengths(&mut self) -> Vec<&mut Decimal> {
        match self {
            Outline::Rectangle(width, height) => vec![width, height],
            Outline::Strip(width) => vec![width],
            Outline::Drawn(_) => Vec::new(),
        }
    }
}

/// What a pack file or the command line's words hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceList {
    pub bin: Option<(Outline, Unit)>,
    pub pieces: Vec<PieceSpec>,
    /// The titles of its columns.
    pub titles: Vec<String>,
    /// Whether a column is about the grain.
    pub has_grain: bool,
    /// Whether PackingSolver's STACK_ID sets an order for the saw.
    pub has_stacks: bool,
    /// Whether a column says which side is the length, and whether a size was typed as a fraction.
    pub has_lengths: bool,
    pub has_fractions: bool,
    /// What the user should know about how the file was read, such as disabled rows.
    pub notes: Vec<String>,
}
