//! Draws shades, figures, values and links. Every role has a shape as well as a colour.

use super::font::{Pen, figure};
use super::grid::Grid;
use super::palette::{self, PAPER, ink, tint};
use super::scene::{Area, Scene, between, largest};
use super::symbol::Symbol;
use crate::puzzle::drawing::{Board, Drawing, Mark, Role};

/// More lines than this only hide the board.
const MAX_LINKS: usize = 2000;
/// A smaller cell has no room for a pattern.
const DETAILED_CELL: f64 = 8.0;
/// In a smaller cell, a figure's thin strokes get lost unless its whole square stands out.
const SMALL_FIGURE: f64 = 26.0;

/// Colourings, and the shades on top of them.
pub(super) fn shades(scene: &mut Scene, grid: Grid, drawing: &Drawing) {
    let shading = Shading::of(drawing);
    for mark in &drawing.marks {
        if let &Mark::Tint { at, class } = mark
            && let Some(cell) = grid.cell(at)
        {
            scene.fill(cell, palette::class(class));
        }
    }
    for mark in &drawing.marks {
        if let &Mark::Shade { at, role } = mark
            && let Some(cell) = grid.cell(at)
        {
            shading.draw(
                scene,
                cell,
                role,
                drawing.board == Board::Chess && at[0] % 2 != at[1] % 2,
            );
        }
    }
}

/// What a ruled-out cell must not hide.
#[derive(Clone, Copy)]
pub(super) enum Shading {
    Plain,
    /// Grey would hide the colour of its region.
    OverRegions,
    /// A dot would hide its middle candidate.
    UnderCandidates,
}

impl Shading {
    pub fn of(drawing: &Drawing) -> Shading {
        let shading = drawing.marks.iter().find_map(|mark| match (mark, drawing.board) {
            (Mark::Region(_), Board::Boxes { .. }) => Some(Shading::OverRegions),
            (Mark::Candidate { .. }, _) => Some(Shading::UnderCandidates),
            _ => None,
        });
        shading.unwrap_or(Shading::Plain)
    }

    /// `dark` keeps a chessboard's pattern visible under grey.
    pub fn draw(self, scene: &mut Scene, cell: Area, role: Role, dark: bool) {
        match (self, role) {
            (Shading::OverRegions, Role::Pruned) => {
                Symbol::Cross.draw(scene, cell.centre(), cell.short_side() * 0.1, palette::MUTED)
            }
            (Shading::UnderCandidates, Role::Pruned) => scene.fill(cell, palette::FAINT),
            _ => shade(scene, cell, role, dark),
        }
    }
}

fn shade(scene: &mut Scene, cell: Area, role: Role, dark: bool) {
    let darkening = if dark && role == Role::Pruned { 0.13 } else { 0.0 };
    scene.fill(cell, palette::blend(tint(role), palette::INK, darkening));
    let side = cell.short_side();
    if side < DETAILED_CELL {
        return;
    }
    match role {
        Role::Blocked => Symbol::Cross.draw(scene, cell.centre(), side * 0.2, palette::FAINT),
        Role::Pruned => scene.disc(cell.centre(), side * 0.06, ink(role)),
        Role::Highlight | Role::Conflict => emphasise(scene, cell, role),
        Role::Given | Role::Found => {}
    }
}

/// A frame for a highlight; for a conflict, a frame with a folded corner.
fn emphasise(scene: &mut Scene, area: Area, role: Role) {
    if !matches!(role, Role::Highlight | Role::Conflict) {
        return;
    }
    let width = (area.short_side() / 20.0).round().clamp(1.0, 4.0);
    scene.frame(area.inset(width / 2.0), width, ink(role));
    if role == Role::Conflict {
        fold_corner(scene, area);
    }
}

/// The sign of a conflict.
pub(super) fn fold_corner(scene: &mut Scene, area: Area) {
    let fold = (area.short_side() * 0.3).min(28.0);
    let (x, y) = (area.right(), area.y);
    scene.polygon(vec![vec![[x - fold, y], [x, y], [x, y + fold]]], ink(Role::Conflict));
}

fn figure_in(scene: &mut Scene, cell: Area, glyph: char, role: Role) {
    let (centre, side) = (cell.centre(), cell.short_side());
    let (size, colour) = match role {
        Role::Given => {
            scene.disc(centre, side * 0.47, ink(role));
            scene.disc(centre, side * 0.47 - (side * 0.03).max(1.0), PAPER);
            (0.58, ink(role))
        }
        Role::Found if side < SMALL_FIGURE => {
            scene.fill(cell, ink(role));
            (0.8, PAPER)
        }
        Role::Highlight | Role::Conflict => {
            shade(scene, cell, role, false);
            (0.7, ink(role))
        }
        _ => (0.74, ink(role)),
    };
    scene.polygon(figure(glyph, centre, side * size), colour);
}

fn value_in(scene: &mut Scene, cell: Area, text: &str, size: f64, role: Role) {
    emphasise(scene, cell, role);
    let pen = Pen { bold: role == Role::Given, ..Pen::new(size) };
    scene.text(&pen.cut(text, cell.width), cell.centre(), pen, ink(role));
}

/// Figures and values, with links on top.
pub(super) fn contents(scene: &mut Scene, grid: Grid, marks: &[Mark]) {
    // One size for all values, so that only their weight and colour differ.
    let widest = largest(marks.iter().map(|mark| match mark {
        Mark::Text { text, .. } => Pen::new(1.0).bold().width(text),
        _ => 0.0,
    }));
    let value_size = grid.cell_side() * (0.8 / widest).clamp(0.25, 0.62);
    for mark in marks {
        if let Mark::Figure { at, role, .. } | Mark::Text { at, role, .. } = mark
            && let Some(cell) = grid.cell(*at)
        {
            match mark {
                Mark::Figure { glyph, .. } => figure_in(scene, cell, *glyph, *role),
                Mark::Text { text, .. } => value_in(scene, cell, text, value_size, *role),
                _ => {}
            }
        }
    }
    links(scene, grid, marks);
}

pub(super) fn links(scene: &mut Scene, grid: Grid, marks: &[Mark]) {
    let side = grid.cell_side();
    let width = (side * 0.06).clamp(1.5, 5.0);
    let visible = marks.iter().filter_map(|mark| match *mark {
        Mark::Link { from, to, role } if from != to => {
            Some((grid.cell(from)?.centre(), grid.cell(to)?.centre(), role))
        }
        _ => None,
    });
    // Stopping short of the centres leaves what stands there readable.
    let is_bare = !marks.iter().any(|mark| matches!(mark, Mark::Figure { .. } | Mark::Text { .. }));
    let gap = if is_bare { 0.0 } else { side * 0.42 };
    for (from, to, role) in visible.take(MAX_LINKS) {
        let clearance = gap / (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
        let (from, to) = (between(from, to, clearance), between(to, from, clearance));
        match role {
            Role::Conflict => scene.line(from, to, width, ink(role)),
            _ => scene.dashed_line(from, to, width, ink(role)),
        }
        for end in [from, to] {
            scene.disc(end, width * 1.1, ink(role));
        }
    }
}
