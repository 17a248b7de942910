//! A packing, and how it reads in the user's names and units.

use ndarray::Array2;
use rust_decimal::Decimal;
use unicode_normalization::UnicodeNormalization;

use super::build::scaled;
use super::saw::cuts::Cut;
use super::shape::Shape;
use super::stock::Claim;
use super::task::Spot;
use super::{Goal, Pack};
use crate::input::shown;
use crate::present::{joined, printable};
use crate::sorting::Sorting;

/// A name without what our own tables and lines may change in it: control characters, runs of
/// spaces and Unicode forms.
pub(super) fn comparable(name: &str) -> String {
    joined(printable(name).split_whitespace(), " ").nfc().collect()
}

/// A solution of a [`Pack`]. Read it with [`Pack::placements`] and [`Pack::unplaced`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Packing {
    pub(crate) placed: Vec<Placed>,
    /// The row of stock of each bin. Where it is empty, all are of the first.
    pub(crate) sheets: Vec<usize>,
    /// The cuts that someone's plan states, with their bins. Ours are found from the pieces.
    pub(crate) stated_cuts: Vec<(u32, Vec<Cut>)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placed {
    /// The position of its word or row in the input.
    pub piece: usize,
    /// As it lies.
    pub shape: Shape,
    pub bin: u32,
    pub at: [u32; 2],
}

/// Where one piece lies, in the user's units, from the top left corner at 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// The piece's name.
    pub name: String,
    /// Its left edge.
    pub x: Decimal,
    /// Its top edge.
    pub y: Decimal,
    /// Its width as it lies.
    pub width: Decimal,
    /// Its height as it lies.
    pub height: Decimal,
    /// Its bin, from 1.
    pub bin: u32,
    /// The cells `[x, y]` of the bin that it covers, unless it is a rectangle.
    pub cells: Option<Vec<[u32; 2]>>,
    /// Its material; may be empty.
    pub material: String,
    /// Whether it lies turned by quarter turns from how it was given.
    pub rotated: bool,
    /// The name of its bin's stock; empty unless the stock has several rows.
    pub stock: String,
}

/// Someone's plan, as it was read.
#[derive(Default)]
pub(super) struct Submission {
    pub placements: Vec<Placement>,
    pub bins: Vec<StatedBin>,
}

/// What a plan says of one of its bins.
pub(super) struct StatedBin {
    /// From 1.
    pub bin: u32,
    pub size: Option<[Decimal; 2]>,
    pub cuts: Option<Vec<[[Decimal; 2]; 2]>>,
}

/// Copies of a piece that a packing leaves out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unplaced {
    /// The piece's name.
    pub name: String,
    /// Its width as given.
    pub width: Decimal,
    /// Its height as given.
    pub height: Decimal,
    /// How many copies.
    pub copies: u32,
    /// Why.
    pub reason: &'static str,
}

impl Packing {
    pub(crate) fn bins(&self) -> u32 {
        self.placed.iter().map(|placed| placed.bin + 1).max().unwrap_or(0)
    }

    pub(super) fn row_of(&self, bin: u32) -> usize {
        self.sheets.get(bin as usize).copied().unwrap_or(0)
    }

    pub(super) fn by_bin(&self) -> Vec<Vec<&Placed>> {
        let mut bins = vec![Vec::new(); self.bins() as usize];
        self.placed.iter().for_each(|placed| bins[placed.bin as usize].push(placed));
        bins
    }

    pub(crate) fn height(&self) -> u32 {
        self.placed
            .iter()
            .map(|placed| placed.at[1].saturating_add(placed.shape.height))
            .max()
            .unwrap_or(0)
    }
}

impl Pack {
    /// The placed pieces, by bin and then from the top left.
    pub fn placements(&self, packing: &Packing) -> Vec<Placement> {
        let placement = |placed: &Placed| {
            let piece = &self.pieces[placed.piece];
            let (at, row) = (self.on_sheet(placed.at.map(i64::from)), packing.row_of(placed.bin));
            let cells =
                || placed.shape.rectangles(at).iter().map(|cell| [cell[0], cell[1]]).collect();
            Placement {
                name: piece.name.clone(),
                x: self.length(at[0]),
                y: self.length(at[1]),
                width: self.length(placed.shape.width),
                height: self.length(placed.shape.height),
                bin: placed.bin + 1,
                cells: (!placed.shape.is_rectangle()).then(cells),
                material: self.materials[self.kinds[piece.kind].material].clone(),
                rotated: self.is_rotated(placed),
                stock: if self.stock.rows.len() > 1 {
                    self.stock.rows[row].name.clone()
                } else {
                    String::new()
                },
            }
        };
        packing.placed.iter().map(placement).collect()
    }

    pub(super) fn is_rotated(&self, placed: &Placed) -> bool {
        let (given, piece) = (&self.pieces[placed.piece].shape, &self.spec.pieces[placed.piece]);
        *given != placed.shape
            && !given
                .orientations(false, piece.flip.unwrap_or(self.spec.flip))
                .contains(&placed.shape)
    }

    /// The pieces left out. Of `any` copies, only a piece that is too large is named.
    pub fn unplaced(&self, packing: &Packing) -> Vec<Unplaced> {
        let material_of = |piece: usize| self.kinds[self.pieces[piece].kind].material;
        let material = packing.placed.first().map(|placed| material_of(placed.piece));
        let left_out = |(at, used): (usize, u32)| {
            let piece = &self.pieces[at];
            let is_too_large = used == 0 && !self.has_room_for(&self.kinds[piece.kind]);
            let copies =
                piece.copies.map_or(u32::from(is_too_large), |copies| copies.saturating_sub(used));
            let reason = if is_too_large {
                "too large for the bin"
            } else if material.is_some_and(|material| material != material_of(at)) {
                "of another material than this bin"
            } else {
                "no room is left"
            };
            let (width, height) = (self.length(piece.shape.width), self.length(piece.shape.height));
            (copies > 0).then(|| Unplaced {
                name: piece.name.clone(),
                width,
                height,
                copies,
                reason,
            })
        };
        self.copies_used(packing).into_iter().enumerate().filter_map(left_out).collect()
    }

    /// By word or row of the input.
    pub(crate) fn copies_used(&self, packing: &Packing) -> Vec<u32> {
        let mut used = vec![0; self.pieces.len()];
        packing.placed.iter().for_each(|placed| used[placed.piece] += 1);
        used
    }

    pub(crate) fn objective(&self, packing: &Packing) -> u64 {
        match self.goal() {
            Goal::Height => packing.height().into(),
            Goal::Bins => packing.bins().into(),
            Goal::Cost => (0..packing.bins())
                .fold(0, |sum, bin| sum.saturating_add(self.stock.rows[packing.row_of(bin)].cost)),
            _ => packing.placed.iter().fold(0, |sum, placed| {
                sum.saturating_add(self.gain(&self.kinds[self.pieces[placed.piece].kind]))
            }),
        }
    }

    /// Names the spots. Equal pieces take their names in input order, so equal spots give equal
    /// packings.
    pub(crate) fn packing(&self, mut spots: Vec<Spot>) -> Result<Packing, String> {
        spots.sort_unstable();
        // For each kind, the position of the piece being handed out, and its copies used.
        let mut cursors = vec![(0, 0); self.kinds.len()];
        let mut place = |spot: &Spot| {
            let kind = self.kinds.get(spot.kind)?;
            let (at, used) = &mut cursors[spot.kind];
            while *at + 1 < kind.pieces.len()
                && self.unpinned_copies(kind.pieces[*at]) == Some(*used)
            {
                (*at, *used) = (*at + 1, 0);
            }
            *used += 1;
            let shape = kind.orientations.get(spot.orientation)?.clone();
            Some(Placed { piece: kind.pieces[*at], shape, bin: spot.bin, at: [spot.x, spot.y] })
        };
        let pinned = self.pins.placed.iter().cloned().map(Some);
        let mut placed: Option<Vec<Placed>> = spots.iter().map(&mut place).chain(pinned).collect();
        placed.iter_mut().for_each(|all| all.order_by_key(|one| (one.bin, one.at[1], one.at[0])));
        placed
            .map(|placed| Packing { placed, ..Packing::default() })
            .ok_or_else(|| "a variable names a piece that the instance lacks".to_owned())
    }

    pub(crate) fn spots(&self, packing: &Packing) -> Option<Vec<Spot>> {
        let spot = |placed: &Placed| {
            let kind = self.pieces[placed.piece].kind;
            let orientation =
                self.kinds[kind].orientations.iter().position(|shape| *shape == placed.shape)?;
            Some(Spot { bin: placed.bin, y: placed.at[1], x: placed.at[0], kind, orientation })
        };
        self.unpinned(packing).map(spot).collect()
    }

    /// The packing that someone else's placements describe, or why they describe none.
    pub(super) fn adopt(&self, plan: &Submission) -> Result<Packing, String> {
        let mut packing =
            Packing { placed: self.adopt_placements(&plan.placements)?, ..Packing::default() };
        let mut claims = vec![Claim::default(); packing.bins() as usize];
        for placement in plan.placements.iter().filter(|placement| !placement.stock.is_empty()) {
            let name = &mut claims[placement.bin as usize - 1].name;
            if !name.is_empty() && *name != placement.stock {
                return Err(format!(
                    "bin {} is said to be both {} and {}",
                    placement.bin,
                    shown(name),
                    shown(&placement.stock)
                ));
            }
            name.clone_from(&placement.stock);
        }
        for stated in &plan.bins {
            let Some(claim) = claims.get_mut((stated.bin as usize).wrapping_sub(1)) else {
                continue;
            };
            claim.size = stated.size;
            let cell = |at: Decimal| {
                scaled(at, self.decimals)
                    .and_then(|at| u32::try_from(at).ok())
                    .map(|at| i64::from(at) - i64::from(self.stock.trim))
            };
            let cut = |ends: &[[Decimal; 2]; 2]| match ends.map(|end| end.map(cell)) {
                [[Some(a), Some(b)], [Some(c), Some(d)]] => Ok(Cut { from: [a, b], to: [c, d] }),
                _ => Err(format!("a cut of bin {} is not on the sheet", stated.bin)),
            };
            if let Some(cuts) = &stated.cuts {
                packing
                    .stated_cuts
                    .push((stated.bin - 1, cuts.iter().map(cut).collect::<Result<_, _>>()?));
            }
        }
        if self.needs_saw() {
            packing.sheets = self.assign_stock(&packing, &claims)?;
        }
        Ok(packing)
    }

    fn adopt_placements(&self, placements: &[Placement]) -> Result<Vec<Placed>, String> {
        // Each piece is filed under its name alone, and under its name and material.
        let mut by_name = std::collections::HashMap::<(String, String), Vec<usize>>::new();
        for (at, piece) in self.pieces.iter().enumerate() {
            let material = Some(&*self.materials[self.material_index(at)])
                .filter(|material| !material.is_empty());
            for material in material.into_iter().chain([""]) {
                by_name
                    .entry((comparable(&piece.name), comparable(material)))
                    .or_default()
                    .push(at);
            }
        }
        let mut used = vec![0; self.pieces.len()];
        let mut adopt = |placement: &Placement| {
            let name = shown(&placement.name);
            let named = [&*placement.material, ""].into_iter().find_map(|material| {
                by_name.get(&(comparable(&placement.name), comparable(material)))
            });
            let named = named.ok_or_else(|| format!("no piece is named {name}"))?;
            let (shape, at) = self.outline_of(placement).ok_or_else(|| {
                let (x, y) = (placement.x, placement.y);
                let fault = match x.min(y) < self.length(self.stock.trim)
                    || x.max(y) > self.length(i32::MAX as u32)
                {
                    true if self.stock.trim > 0 => "is not wholly inside the trimmed bin",
                    true => "is not wholly inside the bin",
                    false => "does not lie on whole cells within its width and height",
                };
                format!("{name} at x {x}, y {y} {fault}")
            })?;
            // Names may repeat, so take the namesake that suits best.
            let suits = |&&piece: &&usize| {
                let kind = &self.kinds[self.pieces[piece].kind];
                let is_left = self.pieces[piece].copies.is_none_or(|copies| used[piece] < copies);
                let is_material = placement.material.is_empty()
                    || comparable(&placement.material)
                        == comparable(&self.materials[kind.material]);
                (
                    kind.orientations.contains(&shape),
                    is_material,
                    is_left,
                    std::cmp::Reverse((kind.orientations.len(), piece)),
                )
            };
            let piece = *named.iter().max_by_key(suits).unwrap_or(&0);
            used[piece] += 1;
            let bin = placement.bin.checked_sub(1).filter(|&bin| bin < super::read::MAX_COPIES);
            let bin = bin.ok_or("bins count from 1, and there are no more than pieces")?;
            Ok(Placed { piece, shape, bin, at })
        };
        placements.iter().map(&mut adopt).collect()
    }

    fn outline_of(&self, placement: &Placement) -> Option<(Shape, [u32; 2])> {
        let cells = |length: Decimal| {
            u32::try_from(scaled(length, self.decimals)?)
                .ok()
                .filter(|&cells| cells <= i32::MAX as u32)
        };
        let (at, width, height) = (
            [cells(placement.x)?, cells(placement.y)?],
            cells(placement.width)?,
            cells(placement.height)?,
        );
        let inside = [at[0].checked_sub(self.stock.trim)?, at[1].checked_sub(self.stock.trim)?];
        let Some(covered) = &placement.cells else {
            return Some((Shape::rectangle(width, height), inside));
        };
        let mut drawn = (width.max(height) <= 2000)
            .then(|| Array2::from_elem((height as usize, width as usize), false))?;
        for cell in covered {
            *drawn.get_mut((
                cell[1].checked_sub(at[1])? as usize,
                cell[0].checked_sub(at[0])? as usize,
            ))? = true;
        }
        Some((Shape::drawn(drawn), inside))
    }
}
