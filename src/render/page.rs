//! Puts a board on a page with its caption, notes and key.

use plotters::style::RGBColor;

use super::font::{Align, Pen};
use super::grid::Grid;
use super::palette::{INK, LIGHT_SQUARE, MUTED, PAPER, RULE};
use super::scene::{Scene, largest};
use super::{bins, graph, marks, ornaments, scatter, squares};
use crate::puzzle::drawing::{Board, Drawing, Mark, Role};
use crate::sorting::Sorting;

pub(super) const MARGIN: f64 = 24.0;
/// The distance between lines of text, in em.
pub(super) const LEADING: f64 = 1.35;
const SINGLE: Room = Room::new(720.0);

/// The space that a board is offered.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// The longer side in pixels. A board takes more if it would be illegible otherwise.
    pub side: f64,
    /// The layout may not depend on the marks, because they change from frame to frame.
    pub steady: bool,
    /// The room is a column of paper or screen, `side` wide: bins go one under another.
    pub is_column: bool,
}

impl Room {
    pub const fn new(side: f64) -> Room {
        Room { side, steady: false, is_column: false }
    }

    pub const fn column(side: f64) -> Room {
        Room { is_column: true, ..Room::new(side) }
    }

    pub fn has_rulers(self) -> bool {
        self.side >= 300.0
    }

    /// For notes and rulers.
    pub fn small_pen(self) -> Pen {
        Pen::new((self.side / 48.0).clamp(11.0, 40.0).round())
    }
}

/// The board without its caption.
pub(super) fn board(drawing: &Drawing, room: Room) -> Scene {
    let cell_by_cell = match drawing.board {
        Board::Chess => squares::chess(drawing, room),
        Board::Pencil { ruling } => super::pencil::board(drawing, ruling, room),
        Board::Boxes { rows, columns } => squares::boxes(drawing, [columns, rows], room),
        Board::Bins { count, decimals } => return bins::bins(drawing, count, decimals, room),
        Board::Graph => return graph::scene(drawing, room),
    };
    cell_by_cell.unwrap_or_else(|| scatter::scatter(drawing, room))
}

/// The page of one drawing.
pub(super) fn single(drawing: &Drawing) -> Scene {
    let board = board(drawing, SINGLE);
    let key = key(drawing, board.width);
    titled(&drawing.caption, Scene::stack([board, key], 8.0))
}

/// A finished page: `body` under a title that grows with it.
pub(super) fn titled(title: &str, body: Scene) -> Scene {
    let pen = Pen::new((body.width / 55.0).clamp(22.0, 90.0).round());
    let title = paragraph(title, pen, body.width.max(560.0), 4, INK);
    Scene::stack([title, body], (pen.size * 0.7).round()).padded(MARGIN)
}

/// Centred lines, no wider than `width`.
pub(super) fn paragraph(
    text: &str,
    pen: Pen,
    width: f64,
    max_lines: usize,
    colour: RGBColor,
) -> Scene {
    let lines = pen.wrap(text, width, max_lines);
    let leading = pen.size * LEADING;
    let width = largest(lines.iter().map(|line| pen.width(line)));
    let mut scene = Scene::new([width, lines.len() as f64 * leading]);
    for (index, line) in lines.iter().enumerate() {
        scene.text(line, [width / 2.0, (index as f64 + 0.5) * leading], pen, colour);
    }
    scene
}

/// Small print under a board of that width.
pub(super) fn note(text: &str, width: f64, room: Room) -> Scene {
    let width = width.max(room.side * 0.6) - 8.0;
    paragraph(text, room.small_pen(), width, 5, MUTED).padded(4.0)
}

/// A few cells of this size with their marks, and no heavy frame.
pub(super) fn sample(drawing: &Drawing, cell: f64) -> Scene {
    let size = [drawing.width, drawing.height].map(|count| count.clamp(1, 3));
    let pixels = size.map(|count| f64::from(count) * cell);
    let (grid, mut scene) = Grid::with_scene([0, 0, size[0], size[1]], pixels, [1.0; 2]);
    marks::shades(&mut scene, grid, drawing);
    ornaments::below_lines(&mut scene, grid, drawing);
    grid.rule(&mut scene, [1, 1], 1.0, RULE);
    scene.frame(grid.area, 1.0, RULE);
    ornaments::above_lines(&mut scene, grid, drawing);
    scene
}

/// A cell that shows one of the looks on a board.
pub(super) struct Sample {
    pub role: Role,
    pub mark: &'static str,
    pub scene: Scene,
}

/// The first mark of each kind and role, each drawn alone on a board of one cell.
pub(super) fn samples(drawing: &Drawing, room: Room) -> Vec<Sample> {
    // A figure's look depends on its size, so a sample is as small as the board's own cells.
    let side = squares::square_side(drawing, room).clamp(24.0, 32.0);
    let (mut samples, at) = (Vec::<Sample>::new(), [0, 0]);
    for mark in &drawing.marks {
        let (role, kind) = match *mark {
            Mark::Figure { role, .. } => (role, "figure"),
            Mark::Text { role, .. } => (role, "value"),
            Mark::Shade { role, .. } => (role, "shade"),
            Mark::Candidate { role, .. } => (role, "candidate"),
            _ => continue,
        };
        if samples.iter().any(|sample| (sample.role, sample.mark) == (role, kind)) {
            continue;
        }
        let (grid, mut scene) = Grid::with_scene([0, 0, 1, 1], [side; 2], [0.0; 2]);
        scene.fill(grid.area, if drawing.board == Board::Chess { LIGHT_SQUARE } else { PAPER });
        let mut alone = mark.clone();
        match &mut alone {
            Mark::Figure { at: cell, .. } | Mark::Text { at: cell, .. } => *cell = at,
            Mark::Candidate { at: cell, index, .. } => (*cell, *index) = (at, 0),
            _ => marks::Shading::of(drawing).draw(&mut scene, grid.area, role, false),
        }
        let alone = Drawing { marks: vec![alone], ..Drawing::new(1, 1, drawing.board) };
        ornaments::above_lines(&mut scene, grid, &alone);
        marks::contents(&mut scene, grid, &alone.marks);
        samples.push(Sample { role, mark: kind, scene });
    }
    samples.order_by_key(|sample| sample.role as u8);
    samples
}

/// What the looks on a chessboard mean, unless it only has found pieces.
fn key(drawing: &Drawing, board_width: f64) -> Scene {
    if drawing.board != Board::Chess || !squares::chess_is_legible(drawing, SINGLE) {
        return Scene::default();
    }
    let samples = samples(drawing, SINGLE);
    if samples.iter().all(|sample| sample.role == Role::Found) {
        return Scene::default();
    }
    let pen = Room::new(board_width.max(SINGLE.side)).small_pen().aligned(Align::Start);
    let entries = samples.into_iter().map(|Sample { role, mut scene, .. }| {
        let name = match role {
            Role::Given => "given",
            Role::Found => "found",
            Role::Blocked => "blocked",
            Role::Pruned => "ruled out",
            Role::Highlight => "highlighted",
            Role::Conflict => "clash",
        };
        scene.text(name, [scene.width + pen.size * 0.4, scene.height / 2.0], pen, MUTED);
        scene.width += (pen.size * 0.4 + pen.width(name)).ceil();
        scene
    });
    Scene::flow(entries, board_width.max(SINGLE.side), [pen.size, 4.0])
}
