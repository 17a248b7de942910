//! Draws coloured regions and their outlines.

use std::collections::HashSet;

use plotters::style::RGBColor;

use super::grid::Grid;
use super::marks::fold_corner;
use super::ornaments::STEPS;
use super::palette::{self, INK, PAPER, ink, tint};
use super::scene::{Area, Scene};
use crate::puzzle::drawing::{Mark, Region, Role};
use crate::sorting::Sorting;

pub(super) fn among(marks: &[Mark]) -> impl Iterator<Item = &Region> {
    marks.iter().filter_map(|mark| match mark {
        Mark::Region(region) => Some(&**region),
        _ => None,
    })
}

pub(super) fn colour(region: &Region) -> RGBColor {
    match region.role {
        Role::Blocked | Role::Pruned => tint(region.role),
        _ if region.is_pale => palette::blend(palette::region(region.colour), PAPER, 0.75),
        _ => palette::region(region.colour),
    }
}

pub(super) fn areas(region: &Region, grid: Grid) -> impl Iterator<Item = Area> {
    region.rectangles.iter().filter_map(move |&cells| grid.span(cells))
}

pub(super) fn cell_set(region: &Region) -> HashSet<[i64; 2]> {
    region.rectangles.iter().map(|&[x, y, ..]| [x.into(), y.into()]).collect()
}

pub(super) fn fill(scene: &mut Scene, grid: Grid, region: &Region) {
    // Cells overlap a little, or a scaled SVG would show seams between them.
    areas(region, grid).for_each(|area| scene.fill(area.inset(-0.5), colour(region)));
}

/// Filled and outlined.
pub(super) fn pieces(scene: &mut Scene, grid: Grid, pieces: &[&Region]) {
    let width = if grid.cell_side() >= 20.0 { 2.0 } else { 1.0 };
    let mut outlined = Vec::new();
    for &piece in pieces {
        match (areas(piece, grid).next(), piece.rectangles.len(), piece.role) {
            // Two shapes instead of five keep the SVG of ten thousand pieces small.
            (Some(area), 1, Role::Given | Role::Found) if area.short_side() >= 3.0 => {
                scene.fill(area.inset(-width / 2.0), INK);
                scene.fill(area.inset(width / 2.0), colour(piece));
            }
            // An outline would be all there is to see of a sliver.
            (Some(area), 1, Role::Given | Role::Found) => {
                scene.fill(area, palette::blend(colour(piece), INK, 0.25));
            }
            _ => {
                fill(scene, grid, piece);
                outlined.push(piece);
            }
        }
    }
    outlines(scene, grid, outlined, width);
}

/// Regions that stand out get a heavier outline, on top of their neighbours'.
pub(super) fn outlines(scene: &mut Scene, grid: Grid, mut regions: Vec<&Region>, width: f64) {
    let stands_out = |region: &Region| matches!(region.role, Role::Highlight | Role::Conflict);
    regions.order_by_key(|region| stands_out(region));
    for region in regions {
        match stands_out(region) {
            true => outline(scene, grid, region, width + 3.0, ink(region.role)),
            false => outline(scene, grid, region, width, INK),
        }
        if let (Role::Conflict, Some(area)) = (region.role, areas(region, grid).next()) {
            fold_corner(scene, area);
        }
    }
}

fn outline(scene: &mut Scene, grid: Grid, region: &Region, width: f64, colour: RGBColor) {
    let cells = cell_set(region);
    for &rectangle in &region.rectangles {
        let Some(corners) = grid.span(rectangle).map(Area::corners) else { continue };
        for (side, step) in STEPS.into_iter().enumerate() {
            if !cells.contains(&[0, 1].map(|axis| i64::from(rectangle[axis]) + step[axis])) {
                scene.rule(corners[side], corners[(side + 1) % 4], width, colour);
            }
        }
    }
}
