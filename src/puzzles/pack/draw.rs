//! What a packing looks like.

use std::collections::HashSet;

use puzzlesat_encodings::Choice;

use super::packing::Placed;
use super::shape::Shape;
use super::sheets::Bin;
use super::tiling::look;
use super::{Goal, Pack, Packing, encode};
use crate::puzzle::drawing::{Board, Drawing, Mark, Region, Role, Sheet};

pub fn drawing(pack: &Pack, packing: Option<&Packing>) -> Drawing {
    if let Some(packing) = packing
        .filter(|packing| pack.is_plan() && pack.bin.is_rectangle() && !packing.placed.is_empty())
    {
        return sheets(pack, &pack.bins(packing));
    }
    let asked = pack.task();
    let height = match packing {
        Some(packing) if pack.goal() == Goal::Height => packing.height().max(1),
        _ => asked.bin.height,
    };
    let count = packing
        .map_or(
            if pack.bound.is_some() && !pack.needs_saw() { asked.bins } else { 1 },
            Packing::bins,
        )
        .max(1);
    let mut drawing =
        Drawing::new(pack.bin.width, height, Board::Bins { count, decimals: pack.decimals });
    if !pack.bin.is_rectangle() {
        let frame = Shape::rectangle(pack.bin.width, pack.bin.height);
        let holes = frame.cells().filter(|&cell| !pack.bin.covers(cell));
        drawing.marks.extend(holes.map(|at| Mark::Shade { at, role: Role::Blocked }));
    }
    let placed = packing.map_or(&pack.pins.placed, |packing| &packing.placed);
    for (placed, colour) in placed.iter().zip(look::colours(pack, placed)) {
        let role = if pack.pins.placed.contains(placed) { Role::Given } else { Role::Found };
        drawing.marks.push(Region { colour, ..region(pack, placed, role) }.into());
    }
    drawing.left_out = packing.map(|packing| left_out(pack, packing)).unwrap_or_default();
    drawing
}

/// The copies that a packing leaves out.
fn left_out(pack: &Pack, packing: &Packing) -> Vec<Region> {
    let copies = pack.copies_used(packing).into_iter().enumerate().flat_map(|(piece, used)| {
        let left = pack.pieces[piece].copies.map_or(0, |copies| copies.saturating_sub(used));
        std::iter::repeat_n(piece, left as usize)
    });
    beside_the_bin(pack, copies)
}

/// The copies that are not pinned. One stands for a piece of which there are any number.
pub(super) fn loose_pieces(pack: &Pack) -> Vec<Region> {
    let copies = pack.pieces.iter().enumerate().flat_map(|(at, piece)| {
        let pinned = pack.pins.placed.iter().filter(|pin| pin.piece == at).count();
        let loose = piece.copies.map_or(1, |copies| (copies as usize).saturating_sub(pinned));
        std::iter::repeat_n(at, loose)
    });
    beside_the_bin(pack, copies)
}

fn beside_the_bin(pack: &Pack, copies: impl Iterator<Item = usize>) -> Vec<Region> {
    let beside = |piece: usize| Placed {
        piece,
        shape: pack.pieces[piece].shape.clone(),
        bin: 0,
        at: [0, 0],
    };
    copies.map(|piece| region(pack, &beside(piece), Role::Given)).collect()
}

/// A cutting plan: each sheet at its own size, with its material, sizes, cuts and offcuts.
pub(super) fn sheets(pack: &Pack, bins: &[Bin]) -> Drawing {
    let [width, height] =
        [0, 1].map(|axis| bins.iter().map(|bin| pack.whole_size(bin)[axis]).max().unwrap_or(1));
    let mut drawing = Drawing::new(
        width,
        height,
        Board::Bins { count: bins.len() as u32, decimals: pack.decimals },
    );
    let (mut offcuts, is_rectangular) = (Vec::new(), pack.is_rectangular());
    let grained = (0..pack.pieces.len()).filter(|&piece| pack.has_grain(piece));
    let grained: HashSet<usize> = grained.map(|piece| pack.material_index(piece)).collect();
    let has_allowances = pack.kerf > 0 || pack.stock.trim > 0;
    let allowances =
        if has_allowances { format!("\n{}", pack.allowances()) } else { String::new() };
    for (number, bin) in (0..).zip(bins) {
        for placed in &bin.placed {
            let on_sheet = Placed {
                bin: number,
                at: pack.on_sheet(placed.at.map(i64::from)),
                ..(*placed).clone()
            };
            let mut mark = Mark::from(region(pack, &on_sheet, Role::Found));
            if let (Mark::Region(region), true) = (&mut mark, placed.shape.is_rectangle()) {
                region.size = pack.size_text(placed.shape.size());
                region.part = pack.part(placed);
                // A piece without a name is called by its size, which need not stand there twice.
                if pack.is_nameless(placed.piece) {
                    region.label.clear();
                }
            }
            drawing.marks.push(mark);
        }
        offcuts.extend(bin.sawing.offcuts.iter().zip(pack.offcut_sizes(bin)).map(
            |(&corners, kept)| {
                let [[x, y], [right, bottom]] = corners.map(|corner| pack.on_sheet(corner));
                let text = kept.map(|size| pack.size_text(size)).unwrap_or_default();
                let rectangles = vec![[x, y, right - x, bottom - y]];
                Mark::from(Region {
                    rectangles,
                    size: text,
                    bin: number,
                    role: Role::Pruned,
                    ..Region::of_cells([], 0)
                })
            },
        ));
        let [width, height] = pack.whole_size(bin);
        let warning = if is_rectangular && !pack.is_sawable(bin) { " (not for a saw)" } else { "" };
        drawing.sheets.push(Sheet {
            width,
            height,
            title: format!("Sheet {}: {}{warning}{allowances}", number + 1, pack.bin_title(bin)),
            trim: pack.stock.trim,
            has_grain: grained.contains(&bin.material),
            cuts: bin
                .sawing
                .cuts
                .iter()
                .map(|(cut, _)| [cut.from, cut.to].map(|end| pack.on_sheet(end)))
                .collect(),
            listed_cuts: Vec::new(),
        });
    }
    drawing.marks.extend(offcuts);
    drawing
}

pub fn choice(pack: &Pack, choice: Choice, role: Role) -> Option<Mark> {
    match (choice.name(), choice.index()) {
        _ if role == Role::Pruned => None,
        (encode::PLACE, &[kind, orientation, bin, y, x]) => {
            let kind = &pack.kinds[kind];
            let shape = kind.orientations[orientation].clone();
            Some(
                region(
                    pack,
                    &Placed {
                        piece: kind.pieces[0],
                        shape,
                        bin: bin as u32,
                        at: [x as u32, y as u32],
                    },
                    role,
                )
                .into(),
            )
        }
        (encode::EMPTY, &[0, y, x]) => Some(Mark::Shade {
            at: [x as u32, y as u32],
            role: if role == Role::Found { Role::Pruned } else { role },
        }),
        _ => None,
    }
}

fn region(pack: &Pack, placed: &Placed, role: Role) -> Region {
    let rectangles = placed.shape.rectangles(placed.at);
    let (label, bin) = (look::label(pack, placed.piece), placed.bin);
    Region { rectangles, label, bin, role, ..Region::of_cells([], placed.piece) }
}

impl Pack {
    /// The copies that are to blame, side by side on shelves, spilling into further bins.
    pub(crate) fn draw_blamed(&self, pieces: &[usize]) -> Drawing {
        let mut drawing = drawing(self, None);
        let (mut bin, mut at, mut shelf) = (0, [0, 0], 0);
        for &piece in pieces {
            let shape = self.pieces[piece].shape.clone();
            if at[0] > 0 && at[0] + shape.width > self.bin.width {
                (at, shelf) = ([0, at[1] + shelf], 0);
            }
            if at != [0, 0] && at[1] + shape.height > drawing.height {
                (bin, at, shelf) = (bin + 1, [0, 0], 0);
            }
            let (width, height) = (shape.width, shape.height);
            drawing
                .marks
                .push(region(self, &Placed { piece, shape, bin, at }, Role::Conflict).into());
            (at[0], shelf) = (at[0] + width, shelf.max(height));
        }
        drawing.board = Board::Bins { count: bin + 1, decimals: self.decimals };
        drawing
    }
}
