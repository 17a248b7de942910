//! What the file of a genre works with.

pub(super) use std::collections::{BTreeMap, BTreeSet};

pub(super) use puzzlesat_encodings::Lit;

pub(super) use super::Pencil;
pub(super) use super::answer::Marking;
pub(super) use super::clue::{Clue, Vocabulary};
pub(super) use super::encode::{Encoder, rule};
pub(super) use super::genre::{Genre, Part, Shape};
pub(super) use super::judge::Judge;
pub(super) use super::link::Codec;
pub(super) use super::size::Side;
pub(super) use crate::present::counted;
pub(super) use crate::puzzle::Result;
pub(super) use crate::puzzle::drawing::Ruling;
