//! Maps a board's cells to pixels.

use plotters::style::RGBColor;

use super::scene::{Area, Scene, Xy};
use crate::puzzle::drawing::Drawing;

/// A rectangle of cells, `[x, y, width, height]`.
pub(super) type Cells = [u32; 4];

/// The whole board. One without cells is drawn as if it had one.
pub(super) fn whole_board(drawing: &Drawing) -> Cells {
    [0, 0, drawing.width.max(1), drawing.height.max(1)]
}

/// What two rectangles have in common, if anything.
pub(super) fn overlap(one: Cells, other: Cells) -> Option<Cells> {
    let [x, y] = [0, 1].map(|axis| one[axis].max(other[axis]));
    let [right, bottom] = [0, 1].map(|axis| end(one, axis).min(end(other, axis)));
    (x < right && y < bottom).then(|| [x, y, right - x, bottom - y])
}

/// Where a rectangle ends along an axis.
pub(super) fn end(cells: Cells, axis: usize) -> u32 {
    cells[axis].saturating_add(cells[axis + 2])
}

/// The cells that are in view, and where they are shown.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub window: Cells,
    pub area: Area,
}

impl Grid {
    /// An empty scene with `margin` around a grid of `size` pixels.
    pub fn with_scene(window: Cells, size: Xy, margin: Xy) -> (Grid, Scene) {
        let margin = margin.map(f64::ceil);
        let scene = Scene::new([0, 1].map(|axis| size[axis] + 2.0 * margin[axis]));
        (Grid { window, area: Area::new(margin, size) }, scene)
    }

    pub fn cell_size(self) -> Xy {
        [self.area.width / f64::from(self.window[2]), self.area.height / f64::from(self.window[3])]
    }

    /// The shorter side of a cell, in pixels.
    pub fn cell_side(self) -> f64 {
        Area::new([0.0; 2], self.cell_size()).short_side()
    }

    /// Whether a bin's cells are large enough to have lines between them.
    pub fn is_ruled(self) -> bool {
        self.cell_side() >= 12.0
    }

    /// The pixel of a place on the board, along one axis.
    pub fn pixel(self, axis: usize, place: f64) -> f64 {
        let origin = [self.area.x, self.area.y][axis];
        origin + (place - f64::from(self.window[axis])) * self.cell_size()[axis]
    }

    /// The part of a rectangle that is in view.
    pub fn span(self, cells: Cells) -> Option<Area> {
        let cells = overlap(cells, self.window)?;
        let corner = [0, 1].map(|axis| self.pixel(axis, cells[axis].into()));
        let size = [0, 1].map(|axis| f64::from(cells[axis + 2]) * self.cell_size()[axis]);
        Some(Area::new(corner, size))
    }

    /// A cell, if it is in view.
    pub fn cell(self, [x, y]: [u32; 2]) -> Option<Area> {
        self.span([x, y, 1, 1])
    }

    /// Inner lines after every so many columns and rows; 0 is none. Only for cells of some pixels.
    pub fn rule(self, scene: &mut Scene, every: [u32; 2], width: f64, colour: RGBColor) {
        let area = self.area;
        for axis in [0, 1] {
            let places = self.window[axis] + 1..end(self.window, axis);
            for place in places.filter(|place| place.is_multiple_of(every[axis])) {
                let at = self.pixel(axis, place.into());
                match axis {
                    0 => scene.rule([at, area.y], [at, area.bottom()], width, colour),
                    _ => scene.rule([area.x, at], [area.right(), at], width, colour),
                }
            }
        }
    }
}

/// The pixel size of `cells` with the longer side at `side`, and whether the shorter side had to be
/// stretched to be seen.
pub(super) fn proportions(cells: Cells, side: f64) -> (Xy, bool) {
    let scale = side / f64::from(cells[2].max(cells[3]));
    let size = [cells[2], cells[3]].map(|count| f64::from(count) * scale);
    let stretched = size[0].min(size[1]) < side / 60.0;
    let least = if stretched { side / 12.0 } else { 1.0 };
    (size.map(|length| length.max(least).round()), stretched)
}
