//! Holes in the bin, and pieces that are pinned to a place.
//!
//! A hole becomes part of the bin's drawing. A pinned copy is taken out of the question before any
//! method sees it: its cells and their kerf become holes, and it is put back into each packing.

use ndarray::{Array2, s};

use super::build::{MAX_DRAWN_KERF, MAX_DRAWN_SIDE, Spec};
use super::packing::Placed;
use super::shape::Shape;
use super::spec::Outline;
use super::task::Task;
use super::{Goal, Pack, Packing};
use crate::input::shown;
use crate::puzzle::{Error, Result};

/// What the user asked for, with positions as `[x, y]` from 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Fixtures {
    pub holes: Vec<[u32; 2]>,
    pub pins: Vec<(String, [u32; 2])>,
}

/// Reads `X,Y`.
pub(super) fn position(text: &str) -> Result<[u32; 2]> {
    let number = |text: &str| text.trim().parse().ok();
    let at = text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    at.ok_or_else(|| {
        Error::input(format!(
            "{} is no position; write whole numbers from 0, such as 3,0",
            shown(text)
        ))
    })
}

/// Reads `NAME=X,Y`.
pub(super) fn pin(text: &str) -> Result<(&str, [u32; 2])> {
    let no_name =
        || Error::input(format!("{} names no piece; write a pin such as X5=3,0", shown(text)));
    let (name, at) = text.rsplit_once('=').ok_or_else(no_name)?;
    Ok((name.trim(), position(at)?))
}

impl Fixtures {
    /// Cuts the holes into the bin, and gives each pin a copy of its piece.
    pub fn apply(&self, spec: &mut Spec) -> Result<()> {
        if !self.holes.is_empty() {
            if spec.cutting != Default::default() {
                return Err(Error::refused(
                    "‹hole› is for one bin that is packed freely, with no stock or trim",
                ));
            }
            spec.bin = self.holed(&spec.bin).map_err(|error| error.within("‹hole›"))?;
        }
        let mut pinned = vec![0; spec.pieces.len()];
        for (name, at) in &self.pins {
            let mut namesakes =
                (0..spec.pieces.len()).filter(|&piece| spec.pieces[piece].name == *name).peekable();
            let problem = match namesakes.peek() {
                Some(_) => format!("{} is pinned more often than it has copies", shown(name)),
                None => format!("no piece is named {}", shown(name)),
            };
            let piece = namesakes.find(|&piece| spec.pieces[piece].copies != Some(pinned[piece]));
            let piece = piece.ok_or_else(|| Error::input(problem).within("‹pin›"))?;
            pinned[piece] += 1;
            spec.pins.push((piece, *at));
        }
        Ok(())
    }

    fn holed(&self, bin: &Outline) -> Result<Outline> {
        let mut rows: Vec<Vec<char>> = match bin {
            Outline::Drawn(rows) => rows.iter().map(|row| row.chars().collect()).collect(),
            Outline::Strip(_) => return Err(Error::input("a strip has no holes; give ‹bin WxH›")),
            Outline::Rectangle(width, height) => {
                let side = |side: &rust_decimal::Decimal| {
                    u32::try_from(*side)
                        .ok()
                        .filter(|&cells| side.is_integer() && cells <= MAX_DRAWN_SIDE)
                };
                let (width, height) = side(width).zip(side(height)).ok_or_else(too_fine)?;
                vec![vec!['X'; width as usize]; height as usize]
            }
        };
        for &[x, y] in &self.holes {
            let outside =
                || Error::input(format!("{x},{y} lies outside the bin; positions count from 0"));
            *rows
                .get_mut(y as usize)
                .and_then(|row| row.get_mut(x as usize))
                .ok_or_else(outside)? = '.';
        }
        Ok(Outline::Drawn(rows.into_iter().map(String::from_iter).collect()))
    }
}

fn too_fine() -> Error {
    Error::input(format!(
        "this needs a bin of whole cells, with sides up to {MAX_DRAWN_SIDE} and a kerf up to {MAX_DRAWN_KERF}"
    ))
}

/// The pinned copies of a pack.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pins {
    pub placed: Vec<Placed>,
    /// What they leave of the bin, if there are any.
    free: Option<Shape>,
}

impl Pack {
    /// Lays the pinned copies down as they are drawn, and takes them from their kinds.
    pub(super) fn fix_pins(&mut self) -> Result<()> {
        if self.spec.pins.is_empty() {
            return Ok(());
        }
        let has_one_bin = self.goal().maximises() || matches!(self.goal(), Goal::All | Goal::Tile);
        if !has_one_bin || self.materials.len() > 1 || self.spec.cutting != Default::default() {
            return Err(Error::refused(
                "it needs one bin of one material, packed freely, with no trim",
            ));
        }
        if self.bin.width.max(self.bin.height) > MAX_DRAWN_SIDE || self.kerf > MAX_DRAWN_KERF {
            return Err(too_fine());
        }
        let size = (self.bin.height as usize, self.bin.width as usize);
        let mut free = Array2::from_shape_fn(size, |(y, x)| self.bin.covers([x as u32, y as u32]));
        for &(piece, at @ [x, y]) in &self.spec.pins {
            let own = self.pieces.get(piece).ok_or_else(|| Error::input("it names no piece"))?;
            let fault = |what: &str| {
                Err(Error::input(format!("{} at x {x}, y {y} {what}", shown(&own.name))))
            };
            if !self.bin.holds(&own.shape, at) {
                return fault("is not wholly inside the bin; it lies as it is drawn");
            }
            if own.shape.cells().any(|cell| !free[((y + cell[1]) as usize, (x + cell[0]) as usize)])
            {
                return fault("overlaps another pinned piece, or its kerf");
            }
            for [x, y, width, height] in own.shape.rectangles(at) {
                let span = |from: u32, length: u32, side: u32| {
                    from.saturating_sub(self.kerf) as usize
                        ..side.min(from + length + self.kerf) as usize
                };
                free.slice_mut(s![
                    span(y, height, self.bin.height),
                    span(x, width, self.bin.width)
                ])
                .fill(false);
            }
            self.kinds[own.kind].copies = self.kinds[own.kind].copies.saturating_sub(1);
            self.pins.placed.push(Placed { piece, shape: own.shape.clone(), bin: 0, at });
        }
        self.pins.free = Some(Shape::drawn(free));
        Ok(())
    }

    /// What the pinned copies add to the objective.
    pub(crate) fn pinned_gain(&self) -> u64 {
        self.pins.placed.iter().map(|pin| self.gain(&self.kinds[self.pieces[pin.piece].kind])).sum()
    }

    /// The question that is left around the pinned copies.
    pub(super) fn around_pins(&self, task: Task) -> Task {
        let Some(bin) = self.pins.free.clone() else { return task };
        Task { bin, target: task.target.saturating_sub(self.pinned_gain()), ..task }
    }

    /// The copies of a piece that are free to move; `None` is `any`.
    pub(super) fn unpinned_copies(&self, piece: usize) -> Option<u32> {
        let pinned = self.pins.placed.iter().filter(|pin| pin.piece == piece).count();
        self.pieces[piece].copies.map(|copies| copies.saturating_sub(pinned as u32))
    }

    /// The placed pieces that are not pinned.
    pub(super) fn unpinned<'p>(&'p self, packing: &'p Packing) -> impl Iterator<Item = &'p Placed> {
        packing.placed.iter().filter(|placed| !self.pins.placed.contains(placed))
    }
}
