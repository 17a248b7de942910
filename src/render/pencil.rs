//! The grids of pencil puzzles, as they are printed: black on white, with room for clues outside.

use std::collections::HashSet;

use super::font::{Pen, figure};
use super::grid::{Grid, whole_board};
use super::marks::{self, Shading};
use super::page::Room;
use super::palette::{self, INK, PAPER, RULE, ink};
use super::scene::{Area, Scene, Xy};
use super::{ornaments, regions, squares};
use crate::puzzle::drawing::{Badge, Drawing, Mark, Role, Ruling};

const SMALLEST_CELL: f64 = 20.0;

/// The cell that a badge fills, and its role.
pub(super) fn block(mark: &Mark) -> Option<([u32; 2], Role)> {
    let Mark::Badge(badge) = mark else { return None };
    let Badge { at, size, square, role, .. } = **badge;
    (square && size >= 1.0).then(|| (at.map(|along| along as u32), role))
}

/// How far the marks reach beyond the grid, in cells: to the left and the top, and at the far ends.
pub(super) fn margins(drawing: &Drawing) -> [Xy; 2] {
    let (mut margins, sides) = ([[0.0; 2]; 2], [drawing.width, drawing.height]);
    for mark in &drawing.marks {
        let Mark::Badge(badge) = mark else { continue };
        for (axis, side) in sides.map(|side| side as f32).into_iter().enumerate() {
            for (end, beyond) in [-badge.at[axis], badge.at[axis] - side].into_iter().enumerate() {
                let reach = (beyond + badge.size * 0.6).min(2.0 + side.max(8.0));
                margins[end][axis] = f64::from(reach).max(margins[end][axis]);
            }
        }
    }
    margins
}

/// `None` if there are too many cells to show.
pub(super) fn board(drawing: &Drawing, ruling: Ruling, room: Room) -> Option<Scene> {
    let (window, [before, after]) = (whole_board(drawing), margins(drawing));
    let cells = [window[2], window[3]].map(f64::from);
    let longest = (cells[0] + before[0] + after[0]).max(cells[1] + before[1] + after[1]);
    if longest > 400.0 {
        return None;
    }
    let cell = (room.side / longest.max(5.0)).max(SMALLEST_CELL).floor();
    let thick = (cell / 14.0).round().clamp(2.0, 5.0);
    let [before, after] =
        [before, after].map(|ends| ends.map(|end| (end * cell).max(cell * 0.1).ceil()));
    let area = Area::new(before, cells.map(|count| count * cell));
    let scene = Scene::new([area.right() + after[0], area.bottom() + after[1]]);
    let (grid, mut scene) = (Grid { window, area }, Scene { cells: Some(area), ..scene });

    let dark = fills(&mut scene, grid, drawing);
    rule(&mut scene, grid, ruling, thick);
    regions::outlines(&mut scene, grid, squares::walls(drawing).iter().collect(), thick);
    // Lines pass under circles and numbers.
    for mark in &drawing.marks {
        if let Mark::Stroke(line) = mark {
            ornaments::stroke(&mut scene, grid, line);
        }
    }
    let is_ornament = |mark: &&Mark| !matches!(mark, Mark::Stroke(_)) && block(mark).is_none();
    let rest = drawing.marks.iter().filter(is_ornament).cloned().collect();
    // A keypad of three by three has room for the digits.
    let rest = Drawing { marks: rest, ..Drawing::new(9, 9, drawing.board) };
    for mark in &drawing.marks {
        let (Mark::Figure { at, role, .. } | Mark::Text { at, role, .. }) = *mark else {
            continue;
        };
        let Some(area) = grid.cell(at) else { continue };
        let colour = if dark.contains(&at) { PAPER } else { ink(role) };
        match mark {
            Mark::Text { text, .. } => {
                let pen = Pen { bold: role == Role::Given, ..Pen::new(1.0) };
                let size = cell * (0.8 / pen.width(text)).clamp(0.2, 0.58);
                scene.text(text, area.centre(), Pen { size, ..pen }, colour);
            }
            &Mark::Figure { glyph, .. } => {
                scene.polygon(figure(glyph, area.centre(), cell * 0.66), colour)
            }
            _ => {}
        }
    }
    ornaments::above_lines(&mut scene, grid, &rest);
    marks::links(&mut scene, grid, &drawing.marks);
    Some(scene)
}

/// Blocks and shades. Returns the cells that are dark.
fn fills(scene: &mut Scene, grid: Grid, drawing: &Drawing) -> HashSet<[u32; 2]> {
    let mut dark = HashSet::new();
    for (at, role) in drawing.marks.iter().filter_map(block) {
        let colour = palette::blend(ink(role), PAPER, if role == Role::Given { 0.0 } else { 0.28 });
        grid.cell(at).into_iter().for_each(|cell| scene.fill(cell, colour));
        dark.insert(at);
    }
    for mark in &drawing.marks {
        if let &Mark::Shade { at, role } = mark
            && let Some(cell) = grid.cell(at)
        {
            let width = cell.short_side() / 8.0;
            match dark.contains(&at) {
                true => scene.frame(cell.inset(width), width, palette::tint(role)),
                false => Shading::Plain.draw(scene, cell, role, false),
            }
        }
    }
    dark
}

fn rule(scene: &mut Scene, grid: Grid, ruling: Ruling, thick: f64) {
    let ([.., width, height], area, cell) = (grid.window, grid.area, grid.cell_side());
    let [across, down] = [0, 1].map(|axis| move |place: u32| grid.pixel(axis, place.into()));
    match ruling {
        Ruling::Dots => {
            for (x, y) in (0..=width).flat_map(|x| (0..=height).map(move |y| (x, y))) {
                scene.disc([across(x), down(y)], cell * 0.06, INK);
            }
        }
        Ruling::Dashed => {
            let upright = (1..width).map(|x| [area.y, area.bottom()].map(|y| [across(x) + 0.5, y]));
            let level = (1..height).map(|y| [area.x, area.right()].map(|x| [x, down(y) + 0.5]));
            upright.chain(level).for_each(|[a, b]| scene.dashes(a, b, cell / 5.0, 1.0, RULE));
        }
        Ruling::Solid | Ruling::Fives => grid.rule(scene, [1, 1], 1.0, RULE),
        Ruling::Faint => grid.rule(scene, [1, 1], 1.0, palette::FAINT),
    }
    if ruling == Ruling::Fives {
        grid.rule(scene, [5, 5], (thick / 2.0).ceil(), INK);
    }
    match ruling {
        Ruling::Dots => {}
        Ruling::Faint => scene.frame(area, 1.0, RULE),
        _ => scene.frame(area, thick, INK),
    }
}
