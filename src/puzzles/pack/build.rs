//! Turns what the user wrote into whole cells and kinds of equal pieces.

use std::collections::HashMap;

use ndarray::Array2;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::read::MAX_COPIES;
use super::shape::Shape;
use super::spec::{Cutting, Outline, PieceSpec};
use super::stock::Stock;
use super::{Goal, Kind, Pack, PackEncoding, Piece};
use crate::input::shown;
use crate::puzzle::{Error, Result};

/// The longest side, in the finest unit that any size uses.
const MAX_CELLS: u32 = 1_000_000_000;
/// Sums of areas and of values stay below this.
const MAX_TOTAL: u128 = 1 << 62;
/// The longest side of the bin, and the widest kerf, where shapes are drawn.
pub(super) const MAX_DRAWN_SIDE: u32 = 2000;
pub(super) const MAX_DRAWN_KERF: u32 = 20;

/// The whole problem as written. Dumps and journals store it as JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Spec {
    pub bin: Outline,
    pub goal: Goal,
    pub rotate: bool,
    pub flip: bool,
    pub kerf: Decimal,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    pub pieces: Vec<PieceSpec>,
    /// In cells or whole units of value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bound: Option<u64>,
    #[serde(default, skip_serializing_if = "Cutting::is_absent")]
    pub cutting: Cutting,
    /// The piece and the position of each pinned copy.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pins: Vec<(usize, [u32; 2])>,
    /// Whether sizes are shown as fractions.
    #[serde(skip)]
    pub has_fractions: bool,
}

impl Pack {
    pub(super) fn stored(&self) -> String {
        serde_json::to_string(&Spec { bound: self.bound, ..self.spec.clone() }).unwrap_or_default()
    }

    pub(crate) fn restore(stored: &str) -> Result<Pack> {
        Pack::of(crate::puzzles::restore(stored)?, 0)
    }

    pub(super) fn with_goal(&self, goal: Goal) -> Pack {
        let mut pack = self.unbounded();
        pack.spec.goal = goal;
        pack
    }

    /// The same problem with another goal, and this many copies of each piece.
    pub(crate) fn with_copies(&self, goal: Goal, copies: &[u32]) -> Pack {
        let mut pack = self.with_goal(goal);
        pack.kinds.iter_mut().for_each(|kind| kind.copies = 0);
        for ((piece, spec), &copies) in
            pack.pieces.iter_mut().zip(&mut pack.spec.pieces).zip(copies)
        {
            (piece.copies, spec.copies) = (Some(copies), Some(copies));
            pack.kinds[piece.kind].copies += copies;
        }
        pack
    }

    /// The same problem on finer steps, if it has coarser ones and no shape that needs whole cells.
    pub(crate) fn refined(&self, decimals: u32) -> Result<Option<Pack>> {
        if decimals <= self.decimals || self.spec.has_drawn_shape() {
            return Ok(None);
        }
        let too_fine = |_| {
            Error::input(format!(
                "positions with {decimals} decimals are too fine for this bin; round them"
            ))
        };
        Pack::of(self.spec.clone(), decimals).map(Some).map_err(too_fine)
    }

    pub(super) fn of(spec: Spec, least_decimals: u32) -> Result<Pack> {
        spec.check_goal()?;
        spec.check_cutting()?;
        let decimals = spec
            .outlines()
            .flat_map(lengths)
            .chain([spec.kerf, spec.cutting.trim])
            .map(|length| length.normalize().scale())
            .fold(least_decimals, u32::max);
        let value_decimals = spec
            .pieces
            .iter()
            .filter_map(|piece| piece.value)
            .map(|value| value.normalize().scale())
            .max()
            .unwrap_or(0);
        if decimals.max(value_decimals) > 9 {
            return Err(Error::input("sizes and values may have at most 9 decimals"));
        }
        if decimals > 0 && spec.has_drawn_shape() {
            return Err(Error::input(
                "drawn and named shapes, holes and pins lie on whole cells, so the other sizes and the kerf must be whole too",
            ));
        }
        let mut pack = Pack {
            bin: shape(&spec.bin, decimals)?,
            stock: Stock::default(),
            pins: Default::default(),
            stages: spec.cutting.stages,
            kerf: cells(spec.kerf, decimals)?,
            decimals,
            value_decimals,
            pieces: Vec::new(),
            kinds: Vec::new(),
            materials: Vec::new(),
            bound: spec.bound,
            encoding: PackEncoding::Auto,
            notes: Vec::new(),
            spec: spec.clone(),
        };
        let (mut kinds, mut materials) = (HashMap::new(), HashMap::new());
        for piece in &spec.pieces {
            pack.add(piece, &mut kinds, &mut materials)
                .map_err(|error| about_piece(piece, &error.to_string()))?;
        }
        (pack.stock, pack.bin) = Stock::new(&spec, pack.bin.clone(), decimals, &pack.materials)?;
        pack.finish()?;
        pack.fix_pins().map_err(|error| error.within("‹pin›"))?;
        Ok(pack)
    }

    fn add(
        &mut self,
        piece: &PieceSpec,
        kinds: &mut HashMap<(Vec<Shape>, Option<u64>, usize), usize>,
        materials: &mut HashMap<String, usize>,
    ) -> Result<()> {
        let shape = shape(&piece.outline, self.decimals)?;
        let orientations = shape.orientations(
            piece.rotate.unwrap_or(self.spec.rotate),
            piece.flip.unwrap_or(self.spec.flip),
        );
        let value = piece.value.map(|value| {
            scaled(value, self.value_decimals)
                .ok_or_else(|| Error::input("its value is negative or too large"))
        });
        let value = value.transpose()?;
        let material = *materials.entry(piece.material.to_lowercase()).or_insert_with(|| {
            self.materials.push(piece.material.clone());
            self.materials.len() - 1
        });
        let kind = *kinds.entry((orientations.clone(), value, material)).or_insert_with(|| {
            self.kinds.push(Kind {
                orientations,
                value,
                material,
                copies: 0,
                is_unlimited: false,
                pieces: Vec::new(),
            });
            self.kinds.len() - 1
        });
        self.kinds[kind].copies = self.kinds[kind].copies.saturating_add(piece.copies.unwrap_or(0));
        self.kinds[kind].is_unlimited |= piece.copies.is_none();
        self.kinds[kind].pieces.push(self.pieces.len());
        self.pieces.push(Piece { name: piece.name.clone(), shape, copies: piece.copies, kind });
        Ok(())
    }

    /// Sizes a strip, bounds `any`, and applies the limits that concern all pieces together.
    fn finish(&mut self) -> Result<()> {
        if self.goal() == Goal::Height {
            let lowest = |kind: &Kind| {
                let narrow = kind.orientations.iter().filter(|shape| shape.width <= self.bin.width);
                narrow.map(|shape| shape.height).min().unwrap_or(0)
            };
            let stacked: u64 = self
                .kinds
                .iter()
                .map(|kind| u64::from(lowest(kind) + self.kerf) * u64::from(kind.copies))
                .sum();
            let height = u32::try_from(stacked).ok().filter(|&height| height <= 2 * MAX_CELLS);
            self.bin.height = height
                .ok_or_else(|| {
                    Error::refused(
                        "the pieces stack higher than 2 billion units; use a coarser unit",
                    )
                })?
                .max(1);
            if self.materials.len() > 1 {
                return Err(Error::refused(
                    "one strip holds one material; pack each material on its own, or use ‹goal bins›",
                ));
            }
        }
        if !self.is_rectangular() {
            if self.stages.is_some() {
                return Err(Error::input(
                    "guillotine cuts free only rectangles, from a bin without holes; drop ‹guillotine› and ‹stages›, or the drawn shapes",
                ));
            }
            if !self.stock.is_one_endless_size() && self.goal().has_many_bins()
                || (self.stock.trim > 0 && !self.bin.is_rectangle())
            {
                return Err(Error::input(
                    "drawn shapes take one size of bin, and a drawn bin takes no ‹trim›",
                ));
            }
            let sides = self
                .pieces
                .iter()
                .map(|piece| &piece.shape)
                .chain([&self.bin])
                .flat_map(Shape::size);
            if sides.max() > Some(MAX_DRAWN_SIDE) || self.kerf > MAX_DRAWN_KERF {
                return Err(Error::refused(format!(
                    "with drawn or named shapes, sides go up to {MAX_DRAWN_SIDE} cells and the kerf up to {MAX_DRAWN_KERF}"
                )));
            }
        }
        let room = self.bin.grown(self.kerf).area();
        for kind in self.kinds.iter_mut().filter(|kind| kind.is_unlimited) {
            kind.copies = u32::try_from(room / kind.orientations[0].grown(self.kerf).area())
                .unwrap_or(u32::MAX);
        }
        let copies: u64 = self.kinds.iter().map(|kind| u64::from(kind.copies)).sum();
        if copies > MAX_COPIES.into() {
            return Err(Error::refused(format!(
                "that is {copies} pieces, counting `any` as what the bin's area allows, and the limit is {MAX_COPIES}"
            )));
        }
        let weight =
            |kind: &Kind| kind.orientations[0].grown(self.kerf).area().max(kind.value.unwrap_or(0));
        if self
            .kinds
            .iter()
            .map(|kind| u128::from(weight(kind)) * u128::from(kind.copies))
            .sum::<u128>()
            > MAX_TOTAL
        {
            return Err(Error::refused(
                "the pieces' total area or value is past 2^62; use a coarser unit",
            ));
        }
        Ok(())
    }
}

impl Spec {
    fn outlines(&self) -> impl Iterator<Item = &Outline> {
        self.pieces.iter().chain(&self.cutting.stock).map(|piece| &piece.outline).chain([&self.bin])
    }

    fn check_cutting(&self) -> Result<()> {
        let (goal, stock) = (self.goal, &self.cutting.stock);
        let sheets = stock.iter().map(|row| row.copies.unwrap_or(1)).fold(0, u32::saturating_add);
        if sheets > 1 && !goal.has_many_bins() {
            return Err(Error::input(format!(
                "‹goal {goal}› packs one bin, but the stock has several; use ‹goal cost› or ‹goal bins›"
            )));
        }
        match self.cutting.stages {
            Some(0) => Err(Error::input("‹stages› is at least 1")),
            _ => Ok(()),
        }
    }

    fn has_drawn_shape(&self) -> bool {
        !self.pins.is_empty() || self.outlines().any(|outline| matches!(outline, Outline::Drawn(_)))
    }

    fn check_goal(&self) -> Result<()> {
        let goal = self.goal;
        let problem = match (&self.bin, goal) {
            _ if self.pieces.is_empty() => {
                Some("no pieces are given; add some, such as 3x1:2 or a cut list")
            }
            (Outline::Strip(_), Goal::Height) => None,
            (Outline::Strip(_), _) => {
                Some("the bin has only a width; give ‹bin WxH›, or use ‹goal height›")
            }
            (_, Goal::Height) => {
                Some("‹goal height› finds the height; give only a width, as in ‹bin 20›")
            }
            (_, Goal::Tile) if !self.kerf.is_zero() => {
                Some("a tiling leaves no gaps; drop ‹kerf›, or use ‹goal area›")
            }
            _ => None,
        };
        if let Some(problem) = problem {
            return Err(Error::input(problem));
        }
        for piece in &self.pieces {
            if piece.copies.is_none() && goal.needs_every_piece() {
                return Err(about_piece(
                    piece,
                    &format!("‹goal {goal}› packs every copy, so give a number instead of `any`"),
                ));
            }
            if piece.value.is_none() && goal == Goal::Value {
                return Err(about_piece(
                    piece,
                    "‹goal value› needs its value; add a value column, or write it as in 3x1:2@5",
                ));
            }
        }
        Ok(())
    }
}

fn about_piece(piece: &PieceSpec, problem: &str) -> Error {
    piece.error(format!("piece {}: {problem}", shown(&piece.name)))
}

fn lengths(outline: &Outline) -> Vec<Decimal> {
    outline.clone().lengths().into_iter().map(|length| *length).collect()
}

/// A number in units of 10 to the minus `decimals`, if it is whole in those.
pub(super) fn scaled(number: Decimal, decimals: u32) -> Option<u64> {
    let scaled =
        number.checked_mul(Decimal::from(10u64.pow(decimals))).filter(Decimal::is_integer)?;
    u64::try_from(scaled).ok()
}

pub(super) fn cells(length: Decimal, decimals: u32) -> Result<u32> {
    if length < Decimal::ZERO {
        return Err(Error::input(format!("the size {length} is negative")));
    }
    let cells = scaled(length, decimals).and_then(|cells| u32::try_from(cells).ok());
    cells.filter(|&cells| cells <= MAX_CELLS).ok_or_else(|| {
        let step = Decimal::new(1, decimals);
        Error::input(format!("{length} is more than {MAX_CELLS} steps of {step}; round the sizes, or use a larger unit"))
    })
}

pub(super) fn shape(outline: &Outline, decimals: u32) -> Result<Shape> {
    let shape = match outline {
        Outline::Rectangle(width, height) => {
            Shape::rectangle(cells(*width, decimals)?, cells(*height, decimals)?)
        }
        Outline::Strip(width) => Shape::rectangle(cells(*width, decimals)?, 1),
        Outline::Drawn(rows) => {
            let covered =
                rows.iter().flat_map(|row| row.bytes().map(|symbol| symbol != b'.')).collect();
            let cells =
                Array2::from_shape_vec((rows.len(), rows.first().map_or(0, String::len)), covered);
            Shape::drawn(cells.map_err(|_| Error::input("the rows of a drawing differ in length"))?)
        }
    };
    if shape.area() == 0 { Err(Error::input("a shape needs a positive size")) } else { Ok(shape) }
}
