//! A board for the interactive page, which lays its own controls over it.

use serde::Serialize;

use super::format::svg;
use super::page::{self, Room};
use crate::puzzle::Result;
use crate::puzzle::drawing::{Drawing, Role};

#[derive(Serialize)]
pub(crate) struct Stage {
    /// The board without its caption.
    svg: String,
    /// Where a board's cells are: left, top, width and height, as parts of the whole picture.
    cells: Option<[f64; 4]>,
    key: Vec<KeyEntry>,
}

/// One look that is on the board.
#[derive(Serialize)]
struct KeyEntry {
    role: Role,
    /// `figure`, `value`, `shade` or `candidate`.
    mark: &'static str,
    svg: String,
}

/// The board for a column that is `width` pixels wide. A `steady` one keeps its layout whatever
/// its marks are.
pub(crate) fn stage(drawing: &Drawing, width: f64, steady: bool) -> Result<Stage> {
    let room = Room { steady, ..Room::column(width.clamp(200.0, 1400.0)) };
    let scene = page::board(drawing, room).padded(6.0);
    let (across, down) = (scene.width, scene.height);
    let cells =
        scene.cells.map(|at| [at.x / across, at.y / down, at.width / across, at.height / down]);
    let entry = |sample: page::Sample| {
        Ok(KeyEntry { role: sample.role, mark: sample.mark, svg: svg::document(sample.scene)? })
    };
    let key = page::samples(drawing, room).into_iter().map(entry).collect::<Result<_>>()?;
    Ok(Stage { svg: svg::document(scene)?, cells, key })
}
