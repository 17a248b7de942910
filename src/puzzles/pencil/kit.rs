//! What the file of a genre works with.

pub(super) use std::collections::{BTreeMap, BTreeSet};

pub(super) use puzzlesat_encodings::{Lit, Tag};
pub(super) use puzzlesat_solver::run::Run;

pub(super) use super::answer::{Marking, SHADED, bridges};
pub(super) use super::clue::{BLACK, Clue, Lattice, MAX_NUMBER, Vocabulary, WHITE};
pub(super) use super::encode::{Edges, Encoder, Purpose, negated, pick, rule};
pub(super) use super::genre::{Genre, Part, Shape, Variant};
pub(super) use super::judge::Judge;
pub(super) use super::link::Codec;
pub(super) use super::size::{Side, View, numbered};
pub(super) use super::{Pencil, Values};
pub(super) use crate::jobs::arguments::{Kind, Parameter};
pub(super) use crate::present::{counted, joined};
pub(super) use crate::puzzle::drawing::Ruling;
pub(super) use crate::puzzle::{Budget, Outcome, Result, Status, plain};
