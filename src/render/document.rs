//! Documents of text, tables and drawings, on pages of A4.

use serde::{Deserialize, Serialize};

use super::font::{Align, Pen};
use super::gallery::captioned;
use super::page::{LEADING, Room};
use super::palette::{FAINT, INK, MUTED};
use super::scene::{Scene, Xy, largest};
use crate::puzzle::drawing::Drawing;

// Lengths in pixels, of which there are 96 to the inch.
const A4: Xy = [793.0, 1122.0];
const MARGIN: f64 = 48.0;
const BLOCK_GAP: f64 = 14.0;
const COLUMN_GAP: f64 = 24.0;
const HEADING: Pen = Pen::new(21.0).bold().aligned(Align::Start);
const TEXT: Pen = Pen::new(13.0).aligned(Align::Start);
/// Drawings shrink to share one page, down to this part of their height. Smaller, they run on.
const LEAST_SHRINK: f64 = 0.55;
const MAX_LINES: usize = 200;

/// The start of a new page. What does not fit runs on to further pages, under the same heading.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Page {
    pub heading: String,
    pub landscape: bool,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Block {
    Text(String),
    Table {
        header: Vec<String>,
        rows: Vec<Vec<String>>,
    },
    /// Each with its caption, so many side by side.
    Drawings {
        drawings: Vec<Drawing>,
        columns: usize,
    },
}

/// At least one page.
pub(super) fn lay_out(pages: &[Page]) -> Vec<Scene> {
    let mut scenes = Vec::new();
    for page in pages {
        let mut flow = Flow::new(page);
        for block in &page.blocks {
            match block {
                Block::Text(text) => flow.text(text, TEXT),
                Block::Table { header, rows } => flow.table(header, rows),
                Block::Drawings { drawings, columns } => flow.drawings(drawings, *columns),
            }
            flow.top += BLOCK_GAP;
        }
        scenes.extend(flow.full.into_iter().chain([flow.scene]));
    }
    let count = scenes.len();
    for (number, scene) in (1..).zip(&mut scenes).filter(|_| count > 1) {
        let at = [scene.width / 2.0, scene.height - MARGIN * 0.7];
        scene.text(&format!("{number} / {count}"), at, Pen::new(11.0), MUTED);
    }
    scenes.resize_with(count.max(1), || Scene::new(A4));
    scenes
}

/// Fills pages from the top down.
struct Flow<'p> {
    page: &'p Page,
    full: Vec<Scene>,
    scene: Scene,
    /// Where the next thing goes.
    top: f64,
    /// Where the first thing under the heading goes.
    start: f64,
}

impl<'p> Flow<'p> {
    fn new(page: &'p Page) -> Flow<'p> {
        let mut scene = Scene::new(if page.landscape { [A4[1], A4[0]] } else { A4 });
        let mut top = MARGIN;
        for line in HEADING.wrap(&page.heading, scene.width - 2.0 * MARGIN, 2) {
            scene.text(&line, [MARGIN, top + HEADING.size / 2.0], HEADING, INK);
            top += HEADING.size * 1.6;
        }
        Flow { page, full: Vec::new(), scene, top, start: top }
    }

    fn width(&self) -> f64 {
        self.scene.width - 2.0 * MARGIN
    }

    fn room_from(&self, top: f64) -> f64 {
        self.scene.height - MARGIN - top
    }

    /// Turns the page unless `height` fits on this one, and says whether it did.
    fn make_room(&mut self, height: f64) -> bool {
        let turns = height > self.room_from(self.top) + 1.0 && self.top > self.start;
        if turns {
            self.full.push(std::mem::replace(&mut self.scene, Flow::new(self.page).scene));
            self.top = self.start;
        }
        turns
    }

    fn add(&mut self, part: Scene) {
        self.make_room(part.height);
        let top = self.top;
        self.top += part.height;
        self.scene.place(part, [MARGIN, top]);
    }

    fn text(&mut self, text: &str, pen: Pen) {
        for line in pen.wrap(text, self.width(), MAX_LINES) {
            let mut scene = Scene::new([self.width(), pen.size * LEADING]);
            scene.text(&line, [0.0, scene.height / 2.0], pen, INK);
            self.add(scene);
        }
    }

    /// The header is repeated on each page.
    fn table(&mut self, header: &[String], rows: &[Vec<String>]) {
        let columns = columns(header, rows, self.width());
        let header = || table_row(header, &columns, true);
        for (index, cells) in rows.iter().enumerate() {
            let row = table_row(cells, &columns, false);
            let above = if index == 0 { header().height } else { 0.0 };
            if self.make_room(above + row.height) || index == 0 {
                self.add(header());
            }
            self.add(row);
        }
    }

    fn drawings(&mut self, drawings: &[Drawing], columns: usize) {
        let columns = columns.clamp(1, 8);
        let pitch = (self.width() + COLUMN_GAP) / columns as f64;
        let width = (pitch - COLUMN_GAP).floor();
        let rows = drawings.len().div_ceil(columns) as f64;
        let share = (self.room_from(self.top) + BLOCK_GAP) / rows - BLOCK_GAP;
        let whole = self.room_from(self.start);
        for row in drawings.chunks(columns) {
            let tiles = |height: f64| -> Vec<Scene> {
                row.iter().map(|drawing| tile(drawing, [width, height])).collect()
            };
            let tallest = |tiles: &[Scene]| largest(tiles.iter().map(|tile| tile.height));
            let mut parts = tiles(whole);
            if (LEAST_SHRINK..1.0).contains(&(share / tallest(&parts))) {
                parts = tiles(share.floor());
            }
            let mut scene = Scene::new([self.width(), tallest(&parts)]);
            for (column, part) in parts.into_iter().enumerate() {
                let left = column as f64 * pitch + (width - part.width) / 2.0;
                scene.place(part, [left, 0.0]);
            }
            self.add(scene);
            self.top += BLOCK_GAP;
        }
        self.top -= BLOCK_GAP;
    }
}

/// A drawing within `size`. One that is too large is drawn again, smaller, which keeps its text
/// legible where shrinking would not.
fn tile(drawing: &Drawing, size: Xy) -> Scene {
    let excess = |scene: &Scene| (scene.width / size[0]).max(scene.height / size[1]);
    let mut room = Room::column(size[0] - 4.0);
    let mut scene = captioned(drawing, room);
    for _ in 0..2 {
        if excess(&scene) > 1.0 {
            room.side = (room.side / excess(&scene) * 0.99).max(100.0).floor();
            scene = captioned(drawing, room);
        }
    }
    let shrink = excess(&scene).max(1.0);
    let size = [scene.width, scene.height].map(|side| (side / shrink).floor());
    scene.fitted(size)
}

/// Each column's width and alignment. Numbers go to the right, and the widest columns give way.
fn columns(header: &[String], rows: &[Vec<String>], room: f64) -> Vec<(f64, Align)> {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0).max(header.len());
    let column = |index: usize| {
        let cells = || rows.iter().filter_map(move |row| row.get(index));
        let title = header.get(index).map_or(0.0, |title| TEXT.bold().width(title));
        let is_numeric =
            cells().flat_map(|cell| cell.chars()).all(|c| "0123456789.,/% ".contains(c));
        let width = largest(cells().map(|cell| TEXT.width(cell))).max(title).min(room);
        (width.ceil(), if is_numeric { Align::End } else { Align::Start })
    };
    let mut columns: Vec<(f64, Align)> = (0..count).map(column).collect();
    let (mut most, room) = (room, room - COLUMN_GAP * (count as f64 - 1.0));
    while most > TEXT.size && columns.iter().map(|column| column.0.min(most)).sum::<f64>() > room {
        most -= 4.0;
    }
    columns.iter_mut().for_each(|column| column.0 = column.0.min(most));
    columns
}

fn table_row(cells: &[String], columns: &[(f64, Align)], is_header: bool) -> Scene {
    const PADDING: f64 = 2.0;
    let leading = TEXT.size * LEADING;
    let mut scene = Scene::default();
    for (cell, &(width, align)) in cells.iter().zip(columns) {
        let pen = Pen { bold: is_header, align, ..TEXT };
        let x = scene.width + if matches!(align, Align::End) { width } else { 0.0 };
        for (index, line) in pen.wrap(cell, width, 12).iter().enumerate() {
            scene.text(line, [x, PADDING + leading * (index as f64 + 0.5)], pen, INK);
            scene.height = scene.height.max((leading * (index + 1) as f64 + 2.0 * PADDING).ceil());
        }
        scene.width += width + COLUMN_GAP;
    }
    let right = columns.iter().map(|column| column.0 + COLUMN_GAP).sum::<f64>() - COLUMN_GAP;
    let colour = if is_header { MUTED } else { FAINT };
    scene.rule([0.0, scene.height], [right, scene.height], 1.0, colour);
    scene
}
