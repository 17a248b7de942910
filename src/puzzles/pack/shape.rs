//! The cells that a piece or a bin covers.

use std::ops::BitOrAssign;
use std::sync::Arc;

use ndarray::{Array2, Axis, s};

use crate::puzzle::turn::Turn;
use crate::sorting::Sorting;

/// `[x, y, width, height]`.
pub(crate) type Rectangle = [u32; 4];

/// A rectangle of any size, or a drawn shape.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub width: u32,
    pub height: u32,
    /// By row and column; `None` if all are covered.
    drawn: Option<Arc<Array2<bool>>>,
}

impl Shape {
    pub fn rectangle(width: u32, height: u32) -> Shape {
        Shape { width, height, drawn: None }
    }

    pub fn drawn(cells: Array2<bool>) -> Shape {
        let (height, width) = (cells.nrows() as u32, cells.ncols() as u32);
        Shape {
            width,
            height,
            drawn: cells.iter().any(|&covered| !covered).then(|| Arc::new(cells)),
        }
    }

    pub fn is_rectangle(&self) -> bool {
        self.drawn.is_none()
    }

    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    pub fn area(&self) -> u64 {
        match &self.drawn {
            None => u64::from(self.width) * u64::from(self.height),
            Some(cells) => cells.iter().filter(|&&covered| covered).count() as u64,
        }
    }

    pub fn covers(&self, [x, y]: [u32; 2]) -> bool {
        x < self.width
            && y < self.height
            && self.drawn.as_ref().is_none_or(|cells| cells[(y as usize, x as usize)])
    }

    /// The covered cells `[x, y]`, row by row.
    pub fn cells(&self) -> impl Iterator<Item = [u32; 2]> {
        (0..self.height)
            .flat_map(|y| (0..self.width).map(move |x| [x, y]))
            .filter(|&cell| self.covers(cell))
    }

    /// The shape put at `[x, y]`: one rectangle, or one per cell.
    pub fn rectangles(&self, [x, y]: [u32; 2]) -> Vec<Rectangle> {
        match self.drawn {
            None => vec![[x, y, self.width, self.height]],
            Some(_) => self.cells().map(|cell| [x + cell[0], y + cell[1], 1, 1]).collect(),
        }
    }

    /// Whether `piece`, put at `[x, y]`, lies wholly on this shape.
    pub fn holds(&self, piece: &Shape, [x, y]: [u32; 2]) -> bool {
        let within = |at: u32, length: u32, frame: u32| {
            u64::from(at) + u64::from(length) <= u64::from(frame)
        };
        within(x, piece.width, self.width)
            && within(y, piece.height, self.height)
            && (self.is_rectangle()
                || piece.cells().all(|cell| self.covers([x + cell[0], y + cell[1]])))
    }

    pub fn turned(&self, turn: Turn) -> Shape {
        let [_, _, width, height] = turn.rectangle([0, 0, self.width, self.height], self.size());
        let drawn = self.drawn.as_ref().map(|cells| {
            let mut view = if turn.transposes { cells.t() } else { cells.view() };
            for (mirrors, axis) in [(turn.mirrors_x, Axis(1)), (turn.mirrors_y, Axis(0))] {
                if mirrors {
                    view.invert_axis(axis);
                }
            }
            Arc::new(view.as_standard_layout().into_owned())
        });
        Shape { width, height, drawn }
    }

    /// Grown by `gap` to the right and downwards. Two pieces keep that gap exactly when their grown
    /// shapes do not overlap.
    pub fn grown(&self, gap: u32) -> Shape {
        let Some(cells) = self.drawn.as_deref().filter(|_| gap > 0) else {
            return Shape {
                width: self.width + gap,
                height: self.height + gap,
                drawn: self.drawn.clone(),
            };
        };
        let (gap, (rows, columns)) = (gap as usize, cells.dim());
        // One direction after the other takes `gap` passes each, where both at once take its square.
        let mut wide = Array2::from_elem((rows, columns + gap), false);
        for shift in 0..=gap {
            wide.slice_mut(s![.., shift..shift + columns]).bitor_assign(cells);
        }
        let mut grown = Array2::from_elem((rows + gap, columns + gap), false);
        for shift in 0..=gap {
            grown.slice_mut(s![shift..shift + rows, ..]).bitor_assign(&wide);
        }
        Shape::drawn(grown)
    }

    /// The part of this shape inside a window.
    pub fn cropped(&self, window: Rectangle) -> Shape {
        let [x, y, width, height] = window.map(|at| at as usize);
        match &self.drawn {
            None => Shape::rectangle(window[2], window[3]),
            Some(cells) => Shape::drawn(cells.slice(s![y..y + height, x..x + width]).to_owned()),
        }
    }

    /// The distinct shapes that a piece may take, in an order that does not depend on how it was
    /// drawn. Dumps name orientations by their position here.
    pub fn orientations(&self, rotate: bool, flip: bool) -> Vec<Shape> {
        let is_allowed = |turn: &Turn| match (rotate, flip) {
            (true, _) => flip || turn.is_rotation(),
            (false, _) => !turn.transposes && !turn.mirrors_y && (flip || !turn.mirrors_x),
        };
        Shape::sorted(Turn::all().filter(is_allowed).map(|turn| self.turned(turn)).collect())
    }

    pub fn sorted(mut shapes: Vec<Shape>) -> Vec<Shape> {
        shapes.order_by_key(|shape| {
            (
                shape.height,
                shape.width,
                shape.drawn.iter().flat_map(|cells| cells.iter().copied()).collect::<Vec<_>>(),
            )
        });
        shapes.dedup();
        shapes
    }
}
