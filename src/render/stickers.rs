//! Labels to stick on parts, placed for the common sheets of address labels.

use serde::{Deserialize, Serialize};

use super::document::{Paper, lines};
use super::font::{Align, Pen, SMALLEST_PRINT};
use super::palette::FAINT;
use super::scene::{Area, Scene, Xy};

const PADDING: f64 = 7.0;
const MM: f64 = 96.0 / 25.4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sticker {
    /// In bold.
    pub title: String,
    pub text: String,
}

/// The labels of one sheet, which lie in the middle of it.
struct Layout {
    columns: usize,
    rows: usize,
    size: Xy,
    /// Between columns. Rows touch.
    gap: f64,
}

pub(super) fn pages(stickers: &[Sticker], paper: Paper) -> Vec<Scene> {
    let Layout { columns, rows, size, gap } = match paper {
        Paper::A4 => Layout { columns: 3, rows: 7, size: [63.5 * MM, 38.1 * MM], gap: 2.54 * MM },
        Paper::Letter => Layout { columns: 3, rows: 10, size: [252.0, 96.0], gap: 12.0 },
    };
    let page = |stickers: &[Sticker]| {
        let mut page = Scene::new(paper.size());
        let left = (page.width + gap - columns as f64 * (size[0] + gap)) / 2.0;
        let top = (page.height - rows as f64 * size[1]) / 2.0;
        for (index, sticker) in stickers.iter().enumerate() {
            let (column, row) = ((index % columns) as f64, (index / columns) as f64);
            let area = Area::new([left + column * (size[0] + gap), top + row * size[1]], size);
            page.frame(area, 1.0, FAINT);
            let inner = area.inset(PADDING);
            page.place(sticker.scene([inner.width, inner.height]), [inner.x, inner.y]);
        }
        page
    };
    stickers.chunks(columns * rows).map(page).collect()
}

impl Sticker {
    /// In the largest print that fits. Words too many even for the smallest are shrunk, not lost.
    fn scene(&self, size: Xy) -> Scene {
        let set = |em: f64, width: f64| {
            let pen = Pen::new(em).aligned(Align::Start);
            let title = lines(&self.title, Pen { size: em * 1.15, ..pen.bold() }, width);
            Scene::column(title.chain(lines(&self.text, pen, width)), 0.0)
        };
        let mut scenes = [14.0, 12.0, 10.5, SMALLEST_PRINT].map(|em| set(em, size[0])).into_iter();
        (scenes.find(|scene| scene.height <= size[1]))
            .unwrap_or_else(|| set(SMALLEST_PRINT, size[0] * 1.3).fitted(size))
    }
}
