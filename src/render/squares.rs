//! Boards whose every cell can be seen: chessboards and Sudoku grids.

use super::font::Pen;
use super::grid::{Grid, whole_board};
use super::page::Room;
use super::palette::{DARK_SQUARE, INK, LIGHT_SQUARE, RULE};
use super::rulers::{Numbering, Rulers};
use super::scene::{Scene, Xy};
use super::{labels, marks, ornaments, regions};
use crate::puzzle::drawing::{Drawing, Mark, Region};

/// Enough for 256 cells of three digits each.
const LARGEST_BOXES: f64 = 6400.0;
const SMALLEST_BOX_CELL: f64 = 16.0;

fn longer_side(drawing: &Drawing) -> f64 {
    drawing.width.max(drawing.height).max(1).into()
}

/// A cell's side in whole pixels. The board outgrows its room to keep cells at `least`.
fn cell_side(drawing: &Drawing, room: Room, least: f64) -> f64 {
    (room.side / longer_side(drawing).max(5.0)).max(least).floor()
}

fn lay_out(drawing: &Drawing, cell: f64, margin: Xy) -> (Grid, Scene) {
    let window = whole_board(drawing);
    let size = [window[2], window[3]].map(|count| f64::from(count) * cell);
    let (grid, scene) = Grid::with_scene(window, size, margin);
    (grid, Scene { cells: Some(grid.area), ..scene })
}

pub(super) fn square_side(drawing: &Drawing, room: Room) -> f64 {
    cell_side(drawing, room, (room.side / 45.0).max(10.0))
}

pub(super) fn chess_is_legible(drawing: &Drawing, room: Room) -> bool {
    square_side(drawing, room) * longer_side(drawing) <= room.side * 2.3
}

/// `None` if the squares would be too small to see.
pub(super) fn chess(drawing: &Drawing, room: Room) -> Option<Scene> {
    if !chess_is_legible(drawing, room) {
        return None;
    }
    let cell = square_side(drawing, room);
    let pen = Pen::new((cell * 0.3).clamp(11.0, 20.0).max(cell * longer_side(drawing) / 70.0));
    let rulers = room.has_rulers().then_some(Rulers { numbering: Numbering::Cells, pen });
    let margin = rulers.as_ref().map_or([2.0; 2], |rulers| rulers.margin(whole_board(drawing)));
    let (grid, mut scene) = lay_out(drawing, cell, margin);
    if let Some(rulers) = rulers {
        rulers.draw(&mut scene, grid);
    }
    scene.fill(grid.area, LIGHT_SQUARE);
    scene.polygon(dark_squares(grid), DARK_SQUARE);
    let regions: Vec<_> = regions::among(&drawing.marks).collect();
    regions::pieces(&mut scene, grid, &regions);
    labels::write(&mut scene, grid, drawing, &regions, false);
    marks::shades(&mut scene, grid, drawing);
    ornaments::below_lines(&mut scene, grid, drawing);
    scene.frame(grid.area.inset(-1.0), 2.0, INK);
    regions::outlines(&mut scene, grid, walls(drawing).iter().collect(), 3.0);
    ornaments::above_lines(&mut scene, grid, drawing);
    marks::contents(&mut scene, grid, &drawing.marks);
    Some(scene)
}

/// Every other column and, wound the other way, every other row: where they cross, they cancel.
fn dark_squares(grid: Grid) -> Vec<Vec<Xy>> {
    let [.., width, height] = grid.window;
    let columns = (1..width).step_by(2).filter_map(|x| grid.span([x, 0, 1, height]));
    let rows = (1..height).step_by(2).filter_map(|y| grid.span([0, y, width, 1]));
    let columns = columns.map(|column| column.corners().to_vec());
    columns.chain(rows.map(|row| row.corners().into_iter().rev().collect())).collect()
}

/// A wall is drawn as the outline of a region.
pub(super) fn walls(drawing: &Drawing) -> Vec<Region> {
    let walls = drawing.marks.iter().filter_map(|mark| match mark {
        Mark::Outline(wall) if !wall.is_cage => {
            Some(Region { role: wall.role, ..Region::of_cells(wall.cells.iter().copied(), 0) })
        }
        _ => None,
    });
    walls.collect()
}

/// `box_size` is columns and rows. `None` if the cells would be too small to read.
pub(super) fn boxes(drawing: &Drawing, box_size: [u32; 2], room: Room) -> Option<Scene> {
    let least = if longer_side(drawing) < 10.0 { 22.0 } else { 26.0_f64 };
    let overhang = ornaments::overhang(drawing);
    let room = Room { side: room.side / (1.0 + 2.0 * overhang / longer_side(drawing)), ..room };
    let cell = cell_side(drawing, room, least.min(LARGEST_BOXES / longer_side(drawing)));
    if cell < SMALLEST_BOX_CELL {
        return None;
    }
    let thick =
        (cell / 18.0).round().clamp(if longer_side(drawing) > 36.0 { 3.0 } else { 2.0 }, 5.0);
    let (grid, mut scene) = lay_out(drawing, cell, [thick.max(overhang * cell); 2]);
    let regions: Vec<_> = regions::among(&drawing.marks).collect();
    regions.iter().for_each(|region| regions::fill(&mut scene, grid, region));
    marks::shades(&mut scene, grid, drawing);
    ornaments::below_lines(&mut scene, grid, drawing);
    grid.rule(&mut scene, [1, 1], 1.0, RULE);
    // Where regions share out the whole board, their outlines are its thick lines.
    let covered: usize = regions.iter().map(|region| region.rectangles.len()).sum();
    if covered < drawing.width as usize * drawing.height as usize {
        grid.rule(&mut scene, box_size, thick, INK);
    }
    scene.frame(grid.area, thick, INK);
    labels::write(&mut scene, grid, drawing, &regions, false);
    let walls = walls(drawing);
    regions::outlines(&mut scene, grid, regions.into_iter().chain(&walls).collect(), thick);
    ornaments::above_lines(&mut scene, grid, drawing);
    marks::contents(&mut scene, grid, &drawing.marks);
    Some(scene)
}
