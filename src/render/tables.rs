//! The rows of a table in a document.

use super::font::{Align, Pen, words};
use super::page::LEADING;
use super::palette::{FAINT, INK, MUTED};
use super::scene::{Scene, largest};

/// A cell is cut short after so many lines.
const MAX_LINES: usize = 40;

#[derive(Clone, Copy)]
struct Column {
    width: f64,
    /// Narrower than this, it would break a word or a fraction.
    least: f64,
    align: Align,
}

pub(super) struct Columns {
    columns: Vec<Column>,
    pen: Pen,
    gap: f64,
}

impl Columns {
    /// Numbers go to the right, and the widest columns give way.
    pub fn new(header: &[String], rows: &[Vec<String>], pen: Pen, room: f64) -> Columns {
        let count = rows.iter().map(Vec::len).max().unwrap_or(0).max(header.len());
        let column = |index: usize| {
            let cells = || rows.iter().filter_map(move |row| row.get(index));
            let title = header.get(index).map_or("", String::as_str);
            let is_numeric =
                cells().flat_map(|cell| cell.chars()).all(|c| "0123456789.,/%– ".contains(c));
            let width = largest(cells().map(|cell| pen.width(cell))).max(pen.bold().width(title));
            let least = cells().flat_map(|cell| words(cell)).map(|word| pen.width(word));
            let least = largest(least.chain(words(title).map(|word| pen.bold().width(word))));
            Column {
                width: width.min(room).ceil(),
                least: least.min(room / 3.0).ceil(),
                align: if is_numeric { Align::End } else { Align::Start },
            }
        };
        let mut columns: Vec<Column> = (0..count).map(column).collect();
        let gap = (room / 40.0).clamp(6.0, pen.size * 1.5);
        let (mut most, room) = (room, room - gap * (count as f64 - 1.0));
        let capped = |column: &Column, most: f64| column.width.min(most.max(column.least));
        while most > 0.0 && columns.iter().map(|column| capped(column, most)).sum::<f64>() > room {
            most -= 2.0;
        }
        columns.iter_mut().for_each(|column| column.width = capped(column, most));
        Columns { columns, pen, gap }
    }

    pub fn row(&self, cells: &[String], is_header: bool) -> Scene {
        let (leading, padding) = (self.pen.size * LEADING, (self.pen.size / 7.0).floor());
        let mut scene = Scene::default();
        for (cell, &Column { width, align, .. }) in cells.iter().zip(&self.columns) {
            let pen = Pen { bold: is_header, align, ..self.pen };
            let x = scene.width + if matches!(align, Align::End) { width } else { 0.0 };
            for (index, line) in pen.wrap(cell, width, MAX_LINES).iter().enumerate() {
                scene.text(line, [x, padding + leading * (index as f64 + 0.5)], pen, INK);
                scene.height =
                    scene.height.max((leading * (index + 1) as f64 + 2.0 * padding).ceil());
            }
            scene.width += width + self.gap;
        }
        let right = self.columns.iter().map(|own| own.width + self.gap).sum::<f64>() - self.gap;
        let colour = if is_header { MUTED } else { FAINT };
        scene.rule([0.0, scene.height], [right, scene.height], 1.0, colour);
        scene
    }
}
