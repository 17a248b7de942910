//! What a cutting plan adds to a bin, and the pieces that no bin holds.

use super::font::Pen;
use super::grid::{Grid, end};
use super::page::{Room, note, paragraph};
use super::palette::{FAINT, INK, blend, ink};
use super::regions;
use super::rulers::grouped;
use super::scene::{Area, Scene, Xy, distance};
use super::tags::Tag;
use crate::puzzle::drawing::{Drawing, Mark, Region, Role, Sheet};
use crate::sorting::Sorting;

/// On a sheet with more cuts, their numbers would hide the parts.
const MAX_NUMBERED_CUTS: usize = 200;
const MAX_LEFT_OUT: usize = 60;
// Lengths in pixels.
const GRAIN_PITCH: f64 = 7.0;
const BAND: f64 = 5.5;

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
            let colour = blend(regions::colour(piece), INK, 0.3);
            for y in (1..count as u32).map(|line| area.y + area.height * f64::from(line) / count) {
                scene.line([area.x + 2.0, y], [area.right() - 2.0, y], 0.6, colour);
            }
        }
        // A gap shows which of two neighbours the band belongs to.
        let (corners, width) = (area.inset(band(area) * 0.73).corners(), band(area) * 0.54);
        for edge in (0..4).filter(|&edge| piece.part.banded[edge]) {
            scene.rule(corners[edge], corners[(edge + 1) % 4], width, INK);
        }
    }
}

/// The room that a band takes, with its gap.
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
        (pieces.iter().any(|own| own.part.banded.contains(&true)), "A bar marks a banded edge."),
    ];
    crate::present::joined(sentences.iter().filter(|own| own.0).map(|own| own.1), "   ")
}

/// The ends of each cut, in pixels.
fn cut_lines(grid: Grid, sheet: &Sheet) -> impl Iterator<Item = [Xy; 2]> {
    let pixel =
        move |at: [u32; 2]| [0, 1].map(|k| grid.pixel(k, at[k].min(end(grid.window, k)).into()));
    sheet.cuts.iter().map(move |cut| cut.map(pixel))
}

pub(super) fn cuts(scene: &mut Scene, grid: Grid, sheet: &Sheet) {
    cut_lines(grid, sheet).for_each(|[from, to]| scene.line(from, to, 1.6, ink(Role::Conflict)));
}

/// Numbers the cuts where that hides none of the `taken` areas. Those that a table leads to go
/// first, and may stand aside; the cuts after them can be counted on.
pub(super) fn number_cuts(scene: &mut Scene, grid: Grid, sheet: &Sheet, mut taken: Vec<Area>) {
    if sheet.cuts.len() > MAX_NUMBERED_CUTS {
        return;
    }
    let lines: Vec<[Xy; 2]> = cut_lines(grid, sheet).collect();
    let (mut listed, others): (Vec<usize>, Vec<usize>) =
        (0..lines.len()).partition(|index| sheet.listed_cuts.contains(index));
    // A short cut has the fewest places to choose from.
    listed.order_by_key(|&index| distance(lines[index][0], lines[index][1]) as u32);
    let numbers = Vec::from_iter((1..=lines.len()).map(|number| number.to_string()));
    let tag = |index: usize| Tag { text: &numbers[index], is_cut: true, line: lines[index] };
    // Where cuts meet, a number could be either's.
    let ends =
        Vec::from_iter(lines.iter().flatten().map(|&at| Area::new(at, [0.0; 2]).inset(-1.0)));
    listed.retain(|&index| !tag(index).put_on(scene, &mut taken, &ends));
    for index in listed {
        tag(index).put_beside(scene, &mut taken);
    }
    for index in others {
        tag(index).put_on(scene, &mut taken, &ends);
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
