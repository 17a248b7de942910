//! What setters and solvers add to a grid: cages, lines, dots, clues and candidates.

use std::collections::HashSet;

use plotters::style::RGBColor;

use super::font::{Align, Pen, SMALLEST_PRINT};
use super::grid::Grid;
use super::palette::{self, INK, MUTED, PAPER, ink, tint};
use super::scene::{Area, Scene, Xy, largest};
use crate::puzzle::drawing::{Badge, Drawing, Mark, Outline, Paint, Role, Spot, Stroke};

// Lengths, in cells.
/// How far a spot may lie outside the board, and how large a mark may be.
const REACH: f32 = 2.0;
const CAGE_INSET: f64 = 0.08;
const CAGE_LABEL: f64 = 0.22;

/// From a cell to its neighbours, clockwise from the one above, as [`Area::corners`] goes.
pub(super) const STEPS: [[i64; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/// `max` and `min` also turn NaN into a number.
fn bounded(value: f32, low: f32, high: f32) -> f64 {
    value.max(low).min(high).into()
}

/// The room that marks need around the board, in cells.
pub(super) fn overhang(drawing: &Drawing) -> f64 {
    let beyond = |[x, y]: Spot, size: f32| {
        let outside = (-x).max(-y).max(x - drawing.width as f32).max(y - drawing.height as f32);
        bounded(outside + size * 0.7, 0.0, 2.0 * REACH)
    };
    largest(drawing.marks.iter().map(|mark| match mark {
        Mark::Badge(badge) => beyond(badge.at, badge.size),
        Mark::Stroke(line) => largest(line.spots.iter().map(|&spot| beyond(spot, line.width))),
        _ => 0.0,
    }))
}

fn pixel(grid: Grid, spot: Spot) -> Xy {
    let far = |axis: usize| grid.window[axis + 2] as f32 + REACH;
    let near =
        |axis: usize| -REACH.max(([grid.area.x, grid.area.y][axis] / grid.cell_side()) as f32);
    [0, 1].map(|axis| grid.pixel(axis, bounded(spot[axis], near(axis), far(axis))))
}

/// The given strokes, which lie under the grid's lines.
pub(super) fn below_lines(scene: &mut Scene, grid: Grid, drawing: &Drawing) {
    for mark in &drawing.marks {
        match mark {
            Mark::Stroke(line) if line.role == Role::Given || is_broad(line) => {
                stroke(scene, grid, line)
            }
            _ => {}
        }
    }
}

/// A broad stroke would hide the values, so it stays below them whatever its role.
fn is_broad(line: &Stroke) -> bool {
    line.width >= 0.1
}

/// Cages, badges, candidates and the other strokes.
pub(super) fn above_lines(scene: &mut Scene, grid: Grid, drawing: &Drawing) {
    let mut labelled = HashSet::new();
    for mark in &drawing.marks {
        match mark {
            Mark::Outline(outline) if outline.is_cage => {
                labelled.extend(cage(scene, grid, outline))
            }
            Mark::Badge(mark) => badge(scene, grid, mark),
            _ => {}
        }
    }
    let side = grid.cell_side();
    let slot = side * 0.84 / f64::from(drawing.keypad()[0]);
    for mark in &drawing.marks {
        match mark {
            Mark::Candidate { at, index, text, role } if grid.cell(*at).is_some() => {
                let (mut spot, mut slot) = (drawing.candidate_spot(*at, *index), slot);
                // They move down, out of the way of a cage's sum.
                if labelled.contains(at) {
                    spot[1] = at[1] as f32 + 0.21 + (spot[1] - at[1] as f32) * 0.76;
                    slot *= 0.85;
                }
                candidate(scene, pixel(grid, spot), slot, text, *role);
            }
            Mark::Stroke(line) if line.role != Role::Given && !is_broad(line) => {
                stroke(scene, grid, line)
            }
            _ => {}
        }
    }
}

fn candidate(scene: &mut Scene, at: Xy, slot: f64, text: &str, role: Role) {
    let size = slot * (0.95 / Pen::new(1.0).width(text)).min(0.88);
    let look = if role == Role::Pruned { Role::Conflict } else { role };
    if !matches!(role, Role::Given | Role::Pruned) {
        scene.disc(at, slot * 0.56, ink(role));
        scene.disc(
            at,
            slot * 0.56 - (slot / 20.0).max(1.0),
            palette::blend(tint(role), PAPER, 0.2),
        );
    }
    scene.text(text, at, Pen::new(size), if role == Role::Given { MUTED } else { ink(look) });
    if role == Role::Pruned {
        let end = |sign: f64| [at[0] + sign * slot * 0.42, at[1] - sign * slot * 0.36];
        scene.line(end(-1.0), end(1.0), (slot / 14.0).max(1.0), ink(look));
    }
}

/// Values stand on broad lines and in circles, so those are pale.
fn colour_of(paint: Paint, role: Role, is_broad: bool) -> RGBColor {
    match (role, is_broad) {
        _ if paint == Paint::White => PAPER,
        (Role::Given, _) => palette::paint(paint, is_broad),
        (_, true) if paint != Paint::Black => palette::blend(ink(role), PAPER, 0.55),
        _ => ink(role),
    }
}

pub(super) fn stroke(scene: &mut Scene, grid: Grid, line: &Stroke) {
    let path: Vec<Xy> = line.spots.iter().map(|&spot| pixel(grid, spot)).collect();
    let width = (bounded(line.width, 0.0, REACH) * grid.cell_side()).max(1.0);
    let colour = colour_of(line.paint, line.role, is_broad(line));
    match line.dashed {
        _ if line.double => {
            for (ends, sign) in path.windows(2).flat_map(|ends| [(ends, -1.8), (ends, 1.8)]) {
                let (sin, cos) = (ends[1][1] - ends[0][1]).atan2(ends[1][0] - ends[0][0]).sin_cos();
                let beside = |[x, y]: Xy| [x - sin * sign * width, y + cos * sign * width];
                scene.path(&[beside(ends[0]), beside(ends[1])], width, colour);
            }
        }
        true => path.windows(2).for_each(|ends| scene.dashed_line(ends[0], ends[1], width, colour)),
        false => scene.path(&path, width, colour),
    }
    if let (true, &[.., from, to]) = (line.arrow, &path[..]) {
        scene.arrowhead(from, to, (width * 4.0).max(grid.cell_side() * 0.14), width, colour);
    }
}

fn badge(scene: &mut Scene, grid: Grid, badge: &Badge) {
    let (at, size) = (pixel(grid, badge.at), bounded(badge.size, 0.0, REACH) * grid.cell_side());
    let mut shape = |radius: f64, colour: RGBColor| match badge.square {
        true => scene.fill(Area::new(at, [0.0; 2]).inset(-radius), colour),
        false => scene.disc(at, radius, colour),
    };
    match badge.fill {
        Some(Paint::White) => {
            let rim = if badge.size < 0.7 { Paint::Black } else { Paint::Grey };
            shape(size / 2.0, colour_of(rim, badge.role, false));
            shape((size / 2.0 - (size / 18.0).max(1.3)).max(0.0), PAPER);
        }
        Some(paint) => shape(size / 2.0, colour_of(paint, badge.role, true)),
        // A gap in the grid's line keeps a letter on it legible.
        None if badge.at.iter().any(|place| place.fract() == 0.0) => shape(size * 0.55, PAPER),
        None => {}
    }
    let lines: Vec<&str> = badge.text.lines().take(4).collect();
    let (count, widest) =
        (lines.len() as f64, largest(lines.iter().map(|line| Pen::new(1.0).width(line))));
    let em = match badge.fill {
        Some(_) => size * (0.75 / widest).min(0.7 / count).min(0.55),
        // A clue must fit its cell, but a phrase may run on.
        None if badge.text.contains(char::is_lowercase) => size,
        None => size.min(grid.cell_side() * 0.95 / widest),
    };
    let colour = if badge.fill == Some(Paint::Black) { PAPER } else { ink(badge.role) };
    for (index, line) in lines.iter().enumerate() {
        let y = at[1] + (index as f64 - (count - 1.0) / 2.0) * em;
        scene.text(line, [at[0], y], Pen::new(em), colour);
    }
}

/// Returns the cell that holds its label.
fn cage(scene: &mut Scene, grid: Grid, cage: &Outline) -> Option<[u32; 2]> {
    let cells: HashSet<[i64; 2]> = cage.cells.iter().map(|cell| cell.map(i64::from)).collect();
    let side = grid.cell_side();
    let (inset, heavy) = (side * CAGE_INSET, if cage.role == Role::Given { 1.0 } else { 2.0 });
    let colour = if cage.role == Role::Given { INK } else { ink(cage.role) };
    for (cell, area) in cage.cells.iter().filter_map(|&cell| Some((cell, grid.cell(cell)?))) {
        let has = |step: [i64; 2]| cells.contains(&[0, 1].map(|k| i64::from(cell[k]) + step[k]));
        let corners = area.inset(inset).corners();
        for (edge, out) in STEPS.into_iter().enumerate().filter(|&(_, out)| !has(out)) {
            // A side runs on to the cell's edge where the cage does, and further to an inner corner.
            let end = |corner: usize, along: [i64; 2]| {
                let turns_out = has([0, 1].map(|k| along[k] + out[k]));
                let further =
                    if has(along) { inset * f64::from(1 + u8::from(turns_out)) } else { 0.0 };
                [0, 1].map(|k| (corners[corner % 4][k] + along[k] as f64 * further).floor() + 0.5)
            };
            let ends = (end(edge, STEPS[(edge + 3) % 4]), end(edge + 1, STEPS[(edge + 1) % 4]));
            scene.dashes(ends.0, ends.1, side / 8.0, (side / 70.0).max(1.0) * heavy, colour);
        }
    }
    let first =
        *cage.cells.iter().min_by_key(|[x, y]| (y, x)).filter(|_| !cage.label.is_empty())?;
    let em = SMALLEST_PRINT.clamp(side * CAGE_LABEL, side * 0.3);
    let (area, pen) = (grid.cell(first)?, Pen::new(em).aligned(Align::Start));
    let label = pen.cut(&cage.label, side * 0.9);
    let corner = [area.x + side * 0.04, area.y + side * 0.04];
    let patch = Area::new(corner, [pen.width(&label) + 2.0, pen.size]);
    scene.fill(patch, PAPER);
    scene.text(&label, [patch.x + 1.0, patch.centre()[1]], pen, colour);
    Some(first)
}
