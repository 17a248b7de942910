//! What the pictures of several rules have in common. Lengths are in cells.

use super::Cell;
use crate::puzzle::drawing::{self, Badge, Mark, Paint, Spot, Stroke};

/// The width of a bulb, or of a circle around a value.
pub(super) const CIRCLE: f32 = 0.8;
/// The width of a coloured line.
pub(super) const THICK: f32 = 0.26;
/// The width of an arrow or a diagonal.
pub(super) const THIN: f32 = 0.05;
/// The classes of [`Mark::Tint`] that are not black or white, nor red like a clash.
const TINTS: [u32; 10] = [2, 3, 4, 6, 7, 8, 10, 11, 12, 13];

pub(super) fn square((row, column): Cell) -> [u32; 2] {
    [column as u32, row as u32]
}

pub(super) fn centre(cell: Cell) -> Spot {
    drawing::centre(square(cell))
}

/// The middle of some cells: the edge between two, or the corner between four.
pub(super) fn middle(cells: &[Cell]) -> Spot {
    let mean = |axis: usize| cells.iter().map(|&cell| centre(cell)[axis]).sum::<f32>();
    [0, 1].map(|axis| mean(axis) / cells.len() as f32)
}

/// The spot at this distance from `from`, on the way to `to`.
pub(super) fn towards(from: Spot, to: Spot, distance: f32) -> Spot {
    let length = (to[0] - from[0]).hypot(to[1] - from[1]).max(f32::EPSILON);
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * distance / length)
}

pub(super) fn line(cells: &[Cell], width: f32, paint: Paint) -> Stroke {
    Stroke::new(cells.iter().map(|&cell| centre(cell)), width, paint)
}

pub(super) fn circle(cell: Cell, paint: Paint) -> Mark {
    Badge::circle(centre(cell), CIRCLE, paint).into()
}

/// Coloured cells. Those with the same `colour` look alike.
pub(super) fn tint(cells: &[Cell], colour: usize) -> Vec<Mark> {
    let class = TINTS[colour % TINTS.len()];
    cells.iter().map(|&cell| Mark::Tint { at: square(cell), class }).collect()
}
