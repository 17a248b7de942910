//! Many boards on one page, each with its own caption.

use super::font::Pen;
use super::page::{self, Room, paragraph};
use super::palette::INK;
use super::scene::{Scene, Shape};
use crate::puzzle::drawing::Drawing;

/// The most boards that a gallery shows.
pub(crate) const MAX_GALLERY: usize = 120;
/// Past this many shapes, an SVG grows too heavy to open.
const MAX_SHAPES: usize = 100_000;
/// Past this area, the page would be shrunk until its boards are illegible.
const MAX_PIXELS: f64 = 30e6;

/// A grid of boards under `caption`. If they are too large to show all, the page says so.
pub(super) fn gallery(drawings: &[Drawing], caption: &str) -> Scene {
    let side = match drawings.len() {
        0..=2 => 560.0,
        3..=6 => 420.0,
        7..=24 => 280.0,
        _ => 176.0,
    };
    let room = Room::new(side);
    let mut tiles = Vec::new();
    let (mut shapes, mut pixels) = (0, 0.0);
    for drawing in drawings.iter().take(MAX_GALLERY) {
        let tile = captioned(drawing, room);
        shapes += weight(&tile);
        pixels += tile.width * tile.height;
        // Two solutions side by side are always both shown.
        if tiles.len() >= 2 && (shapes > MAX_SHAPES || pixels > MAX_PIXELS) {
            break;
        }
        tiles.push(tile);
    }
    let shown = tiles.len();
    let table = Scene::table(tiles, side / 10.0 + 6.0);
    let mut note = Scene::default();
    if shown < drawings.len() {
        let text = format!("Only the first {shown} of {} boards fit here.", drawings.len());
        note = page::note(&text, table.width, Room { side: table.width, ..room });
    }
    page::titled(caption, Scene::stack([table, note], 16.0))
}

/// A board above its caption.
fn captioned(drawing: &Drawing, room: Room) -> Scene {
    let board = page::board(drawing, room);
    let pen = Pen::new((board.width / 30.0).clamp(13.0, 60.0).round());
    let caption = paragraph(&drawing.caption, pen, board.width.max(room.side), 3, INK);
    Scene::stack([board, caption], 4.0)
}

/// The number of shapes, where ten corners of a polygon take as much space as one other shape.
fn weight(scene: &Scene) -> usize {
    let weight = |shape: &Shape| match shape {
        Shape::Polygon(contours) => 1 + contours.iter().map(Vec::len).sum::<usize>() / 10,
        _ => 1,
    };
    scene.shapes.iter().map(|(shape, _)| weight(shape)).sum()
}
