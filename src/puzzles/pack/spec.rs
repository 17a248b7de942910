//! A packing problem as the user wrote it: exact decimals, nothing scaled or merged.
//!
//! Dumps and journals store these types as JSON, so their serialised form is a file format.

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

/// The outline of a piece or of a bin.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outline {
    /// Width and height, both positive.
    Rectangle(Decimal, Decimal),
    /// Rows of equal length made of `X` and `.`, with at least one `X`. A piece has no empty border.
    Drawn(Vec<String>),
    /// Only a width: the bin of `--goal height`.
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
    /// Overrides `--rotate`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rotate: Option<bool>,
    /// Overrides `--flip`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flip: Option<bool>,
    /// Material and thickness together; empty if none is given. Only equal ones share a bin.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub material: String,
    /// The line that it came from, for errors.
    #[serde(skip)]
    pub line: Option<usize>,
}

/// What a pack file or the command line's words hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceList {
    pub bin: Option<Outline>,
    pub pieces: Vec<PieceSpec>,
    /// The one unit of all sizes, in its short form (`mm`, `in`), if any was written.
    pub unit: Option<String>,
    /// What the user should know about how the file was read, such as disabled rows.
    pub notes: Vec<String>,
}
