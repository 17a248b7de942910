//! What a cutting plan adds to a bin, and the pieces that no bin holds.

use super::font::Pen;
use super::grid::{Grid, end};
use super::page::{Room, note, paragraph};
use super::palette::{FAINT, INK, PAPER, blend, ink};
use super::regions;
use super::rulers::grouped;
use super::scene::{Area, Scene, Xy, between};
use crate::puzzle::drawing::{Drawing, Mark, Region, Role, Sheet};

/// On a sheet with more cuts, their numbers would hide the parts.
const MAX_NUMBERED_CUTS: usize = 200;
const MAX_LEFT_OUT: usize = 60;
/// Where along a cut its number may stand, from the best place to the worst.
const PLACES: [f64; 9] = [0.5, 0.25, 0.75, 0.12, 0.88, 0.38, 0.62, 0.04, 0.96];
const NUMBER_PEN: Pen = Pen::new(10.0).bold();
// Lengths in pixels.
const GRAIN_PITCH: f64 = 7.0;
const BAND: f64 = 4.5;

/// Greys the margin that is trimmed off.
pub(super) fn trim(scene: &mut Scene, grid: Grid, sheet: &Sheet) {
    let Sheet { width, height, trim, .. } = *sheet;
    let (right, bottom) = (width.saturating_sub(trim), height.saturating_sub(trim));
    let strips = [
        [0, 0, width, trim],
        [0, bottom, width, trim],
        [0, 0, trim, height],
        [right, 0, trim, height],
    ];
    for strip in strips.into_iter().filter_map(|strip| grid.span(strip)) {
        scene.fill(strip, super::palette::RULE);
    }
}

/// The lines of the grain, and a heavy line inside each banded edge.
pub(super) fn parts(scene: &mut Scene, grid: Grid, pieces: &[&Region]) {
    for &piece in pieces {
        let Some(area) = regions::areas(piece, grid).next() else { continue };
        if piece.part.has_grain && area.width > 6.0 {
            let count = (area.height / GRAIN_PITCH).round().max(2.0);
            let colour = blend(regions::colour(piece), INK, 0.25);
            for y in (1..count as u32).map(|line| area.y + area.height * f64::from(line) / count) {
                scene.line([area.x + 2.0, y], [area.right() - 2.0, y], 0.6, colour);
            }
        }
        let (corners, width) = (area.inset(band(area) / 2.0).corners(), band(area));
        for edge in (0..4).filter(|&edge| piece.part.banded[edge]) {
            scene.rule(corners[edge], corners[(edge + 1) % 4], width, INK);
        }
    }
}

fn band(part: Area) -> f64 {
    BAND.min(part.short_side() / 4.0)
}

/// What the banded edges leave of a part's area.
pub(super) fn inside_bands(area: Area, part: &Region) -> Area {
    let [top, right, bottom, left] = part.part.banded.map(|is| if is { band(area) } else { 0.0 });
    Area::new(
        [area.x + left, area.y + top],
        [area.width - left - right, area.height - top - bottom],
    )
}

/// What the lines on a sheet mean.
pub(super) fn key(sheet: &Sheet, pieces: &[&Region]) -> String {
    let sentences = [
        (sheet.has_grain, "← Grain →"),
        (pieces.iter().any(|own| own.part.has_grain), "Fine lines show a part's grain."),
        (pieces.iter().any(|own| own.part.banded.contains(&true)), "A heavy edge is banded."),
    ];
    crate::present::joined(sentences.iter().filter(|own| own.0).map(|own| own.1), "   ")
}

/// The best place on a line for a disc that hides nothing that is `taken`.
pub(super) fn along([from, to]: [Xy; 2], radius: f64, taken: &[Area]) -> Option<Area> {
    let disc = |part: f64| Area::new(between(from, to, part), [0.0; 2]).inset(-radius);
    // A disc leaves the corners of its square free.
    let is_free = |disc: &Area| taken.iter().all(|own| own.shared_with(disc.inset(0.5)) <= 0.0);
    PLACES.map(disc).into_iter().find(is_free)
}

/// Draws the cuts, each with its number where that hides none of the `taken` areas.
pub(super) fn cuts(scene: &mut Scene, grid: Grid, sheet: &Sheet, mut taken: Vec<Area>) {
    let colour = ink(Role::Conflict);
    let pixel = |at: [u32; 2]| [0, 1].map(|k| grid.pixel(k, at[k].min(end(grid.window, k)).into()));
    let ends = |cut: &[[u32; 2]; 2]| cut.map(pixel);
    for [from, to] in sheet.cuts.iter().map(ends) {
        scene.line(from, to, 1.6, colour);
    }
    if sheet.cuts.len() > MAX_NUMBERED_CUTS {
        return;
    }
    for (number, [from, to]) in (1_u32..).zip(sheet.cuts.iter().map(ends)) {
        let number = number.to_string();
        let radius = (NUMBER_PEN.width(&number) / 2.0 + 1.5).max(7.0);
        let Some(best) = along([from, to], radius, &taken) else { continue };
        scene.disc(best.centre(), radius, colour);
        scene.text(&number, best.centre(), NUMBER_PEN, PAPER);
        taken.push(best);
    }
}

/// The pieces that are left out, each above its name, in rows of that `width`. They have the
/// bins' `scale` in pixels a cell, unless that makes them large.
pub(super) fn left_out(drawing: &Drawing, scale: f64, width: f64, room: Room) -> Scene {
    let pieces = &drawing.left_out[..drawing.left_out.len().min(MAX_LEFT_OUT)];
    let frames: Vec<[u32; 4]> = pieces.iter().map(frame).collect();
    let Some(longest) = frames.iter().map(|frame| frame[2].max(frame[3])).max() else {
        return Scene::default();
    };
    let scale = scale.min(width / 4.0 / f64::from(longest));
    let pen = Pen::new(13.0);
    let tiles = pieces.iter().zip(frames).map(|(piece, window)| {
        let size: Xy = [2, 3].map(|side| (f64::from(window[side]) * scale).round().max(2.0));
        let (grid, mut scene) = Grid::with_scene(window, size, [2.0; 2]);
        regions::pieces(&mut scene, grid, &[piece]);
        let words = format!("{}\n{}", piece.label, piece.size);
        Scene::stack([scene, paragraph(&words, pen, size[0].max(120.0), 4, INK)], 2.0)
    });
    let total = grouped(drawing.left_out.len() as u64);
    let has_packing = drawing.marks.iter().any(|mark| matches!(mark, Mark::Region(_)));
    let what = if has_packing { "Left out" } else { "Pieces to place" };
    let title = match pieces.len() < drawing.left_out.len() {
        true => format!("{what}: {total}, of which these are the first"),
        false => format!("{what}: {total}"),
    };
    let mut line = Scene::new([width, 1.0]);
    line.rule([0.0; 2], [width, 0.0], 1.0, FAINT);
    Scene::stack([line, note(&title, width, room), Scene::flow(tiles, width, [14.0, 8.0])], 4.0)
}

/// The smallest rectangle around a piece.
fn frame(piece: &Region) -> [u32; 4] {
    let rectangles = || piece.rectangles.iter();
    let [x, y] = [0, 1].map(|axis| rectangles().map(|cells| cells[axis]).min().unwrap_or(0));
    let [right, bottom] =
        [0, 1].map(|k| rectangles().map(|&cells| end(cells, k)).max().unwrap_or(0));
    [x, y, (right - x).max(1), (bottom - y).max(1)]
}
