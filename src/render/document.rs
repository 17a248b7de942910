//! Documents of text, tables and drawings, laid out on paper.

use puzzlesat_solver::named;
use serde::{Deserialize, Serialize};

use super::font::{Align, Pen, SMALLEST_PRINT};
use super::page::{self, LEADING, Room};
use super::palette::{INK, MUTED};
use super::puzzles::{self, Puzzles};
use super::scene::{Area, Scene, Xy};
use super::stickers::{self, Sticker};
use super::tables::Columns;
use crate::puzzle::drawing::Drawing;

// Lengths in pixels, of which there are 96 to the inch.
const MARGIN: f64 = 48.0;
const COLUMN_GAP: f64 = 24.0;
const HEADING: Pen = Pen::new(21.0).bold().aligned(Align::Start);
const NOTICE: Pen = Pen::new(15.0).bold().aligned(Align::Start);
const MAX_LINES: usize = 200;

named! {
    /// The size of a page.
    Paper {
        /// 210 by 297 mm.
        A4 = "a4",
        /// 8.5 by 11 inches.
        Letter = "letter",
    }
}

impl Paper {
    pub(super) fn size(self) -> Xy {
        match self {
            Paper::A4 => [794.0, 1122.0],
            Paper::Letter => [816.0, 1056.0],
        }
    }

    /// A picture in the middle of a page, which lies on its side for a wide one.
    pub(super) fn around(self, picture: Scene) -> Scene {
        let mut size = self.size();
        if picture.width > picture.height.max(size[0]) {
            size.reverse();
        }
        picture.fitted(size.map(|side| side - MARGIN)).fitted(size)
    }
}

/// The start of a new page. What does not fit runs on to further pages, under the same heading.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Page {
    pub heading: String,
    pub fit: Fit,
    pub blocks: Vec<Block>,
}

/// What is done to save paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fit {
    #[default]
    RunsOn,
    /// It is set ever tighter, until one page holds it.
    OnePage,
    /// It shares the first page, if the whole document then takes no other.
    Joins,
}

/// Notices and drawings take the whole width of a page, and so come before text in columns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Block {
    /// Bold and framed, for what must not be missed.
    Notice(String),
    Drawing(Drawing),
    Text(String),
    Table {
        header: Vec<String>,
        rows: Vec<Vec<String>>,
    },
    Puzzles(Puzzles),
    /// On pages of their own, with no heading.
    Stickers(Vec<Sticker>),
}

/// How tightly a page is set.
#[derive(Clone, Copy)]
struct Style {
    /// The size of text.
    em: f64,
    columns: usize,
    /// The part of the page's height that a drawing may take.
    share: f64,
}

/// From the loosest to the tightest.
const STYLES: [Style; 7] = [
    Style { em: 13.0, columns: 1, share: 0.62 },
    Style { em: 11.0, columns: 1, share: 0.55 },
    Style { em: 11.0, columns: 2, share: 0.55 },
    Style { em: SMALLEST_PRINT, columns: 2, share: 0.45 },
    Style { em: SMALLEST_PRINT, columns: 3, share: 0.45 },
    Style { em: SMALLEST_PRINT, columns: 2, share: 0.28 },
    Style { em: SMALLEST_PRINT, columns: 3, share: 0.28 },
];
/// For a page that even the tightest style does not hold.
const CROWDED: Style = STYLES[2];

/// At least one page. `notes` hears of wishes that the paper cannot meet.
pub(super) fn lay_out(pages: &[Page], paper: Paper, notes: &mut Vec<String>) -> Vec<Scene> {
    let (mut scenes, mut used) = (Vec::<Scene>::new(), 0.0);
    for page in pages {
        let set = |style: Style| Flow::new(page, paper, style).filled();
        let flow = match page.fit {
            Fit::OnePage => (STYLES.into_iter().map(set).find(|flow| flow.full.is_empty()))
                .unwrap_or_else(|| set(CROWDED)),
            _ => set(STYLES[0]),
        };
        notes.extend(flow.notes);
        let joins = page.fit == Fit::Joins && flow.full.is_empty();
        match &mut scenes[..] {
            [only] if joins && used + flow.top <= only.height - MARGIN => {
                only.place(flow.scene, [0.0, used]);
            }
            _ => {
                let last = Some(flow.scene).filter(|scene| !scene.shapes.is_empty());
                scenes.extend(flow.full.into_iter().chain(last));
            }
        }
        used = flow.top;
    }
    let count = scenes.len();
    for (number, scene) in (1..).zip(&mut scenes).filter(|_| count > 1) {
        let at = [scene.width / 2.0, scene.height - MARGIN * 0.75];
        scene.text(&format!("{number} / {count}"), at, Pen::new(11.0), MUTED);
    }
    scenes.resize_with(count.max(1), || Scene::new(paper.size()));
    scenes
}

/// Fills pages from the top down, and column by column.
struct Flow<'p> {
    page: &'p Page,
    paper: Paper,
    style: Style,
    full: Vec<Scene>,
    scene: Scene,
    /// Where the next thing goes.
    top: f64,
    column: usize,
    /// Where the first thing under the heading goes.
    start: f64,
    /// Where the columns begin.
    columns_start: f64,
    notes: Vec<String>,
}

impl<'p> Flow<'p> {
    fn new(page: &'p Page, paper: Paper, style: Style) -> Flow<'p> {
        let (mut scene, mut top) = (Scene::new(paper.size()), MARGIN);
        for line in HEADING.wrap(&page.heading, scene.width - 2.0 * MARGIN, 3) {
            scene.text(&line, [MARGIN, top + HEADING.size / 2.0], HEADING, INK);
            top += HEADING.size * 1.6;
        }
        let (full, column, notes) = Default::default();
        Flow { page, paper, style, full, scene, top, column, start: top, columns_start: top, notes }
    }

    fn filled(mut self) -> Flow<'p> {
        let (page, pen) = (self.page, Pen::new(self.style.em).aligned(Align::Start));
        for block in &page.blocks {
            match block {
                Block::Notice(text) => self.add_wide(notice(text, self.width())),
                Block::Drawing(drawing) => {
                    let size = [self.width(), self.room_from(self.start) * self.style.share];
                    let board = within(drawing, size);
                    let height = board.height;
                    self.add_wide(board.fitted([size[0], height]));
                }
                Block::Text(text) => {
                    lines(text, pen, self.column_width()).for_each(|line| self.add(line));
                }
                Block::Table { header, rows } => self.table(header, rows, pen),
                Block::Puzzles(all) => self.puzzles(all),
                Block::Stickers(all) => self.full.extend(stickers::pages(all, self.paper)),
            }
            self.top += pen.size;
        }
        self
    }

    fn width(&self) -> f64 {
        self.scene.width - 2.0 * MARGIN
    }

    fn column_width(&self) -> f64 {
        (self.width() + COLUMN_GAP) / self.style.columns as f64 - COLUMN_GAP
    }

    fn room_from(&self, top: f64) -> f64 {
        self.scene.height - MARGIN - top
    }

    fn turn_page(&mut self) {
        let fresh = Flow::new(self.page, self.paper, self.style).scene;
        self.full.push(std::mem::replace(&mut self.scene, fresh));
        (self.top, self.columns_start, self.column) = (self.start, self.start, 0);
    }

    /// Moves on to a column that has room for `height`, and says whether it had to.
    fn make_room(&mut self, height: f64) -> bool {
        let mut has_moved = false;
        while height > self.room_from(self.top) + 1.0 && self.top > self.start {
            has_moved = true;
            match self.column + 1 < self.style.columns {
                true => (self.top, self.column) = (self.columns_start, self.column + 1),
                false => self.turn_page(),
            }
        }
        has_moved
    }

    fn add(&mut self, part: Scene) {
        self.make_room(part.height);
        let at = [MARGIN + self.column as f64 * (self.column_width() + COLUMN_GAP), self.top];
        self.top += part.height;
        self.scene.place(part, at);
    }

    fn add_wide(&mut self, part: Scene) {
        self.add(part);
        self.columns_start = self.top + self.style.em;
    }

    /// The header is repeated in each column.
    fn table(&mut self, header: &[String], rows: &[Vec<String>], pen: Pen) {
        let columns = Columns::new(header, rows, pen, self.column_width());
        for (index, cells) in rows.iter().enumerate() {
            let row = columns.row(cells, false);
            let above = if index == 0 { columns.row(header, true).height } else { 0.0 };
            if self.make_room(above + row.height) || index == 0 {
                self.add(columns.row(header, true));
            }
            self.add(row);
        }
    }

    fn puzzles(&mut self, all: &Puzzles) {
        let room = [self.width(), self.room_from(self.start)];
        for (index, strips) in puzzles::pages(all, room, &mut self.notes).into_iter().enumerate() {
            if index > 0 {
                self.turn_page();
            }
            strips.into_iter().for_each(|strip| self.add(strip));
        }
    }
}

/// Text that is flush left, line by line.
pub(super) fn lines(text: &str, pen: Pen, width: f64) -> impl Iterator<Item = Scene> + use<> {
    pen.wrap(text, width, MAX_LINES).into_iter().map(move |line| {
        let mut scene = Scene::new([width, pen.size * LEADING]);
        scene.text(&line, [0.0, scene.height / 2.0], pen, INK);
        scene
    })
}

fn notice(text: &str, width: f64) -> Scene {
    const PADDING: f64 = 6.0;
    let mut scene = Scene::column(lines(text, NOTICE, width - 2.0 * PADDING), 0.0).padded(PADDING);
    scene.frame(Area::new([0.0; 2], [scene.width, scene.height]), 2.0, INK);
    scene
}

/// A board within `size`. One that is too large is drawn again, smaller, which keeps its text
/// legible where shrinking would not.
pub(super) fn within(drawing: &Drawing, size: Xy) -> Scene {
    let excess = |scene: &Scene| (scene.width / size[0]).max(scene.height / size[1]);
    let mut room = Room::column(size[1].min(size[0] / aspect(drawing)) * aspect(drawing).max(1.0));
    let mut scene = page::board(drawing, room);
    for _ in 0..3 {
        if excess(&scene) > 1.0 {
            room.side = (room.side / excess(&scene) - 2.0).max(100.0).floor();
            scene = page::board(drawing, room);
        }
    }
    let shrink = excess(&scene).max(1.0);
    let size = [scene.width, scene.height].map(|side| (side / shrink).floor());
    scene.fitted(size)
}

/// A board's width for each unit of its height.
pub(super) fn aspect(drawing: &Drawing) -> f64 {
    f64::from(drawing.width.max(1)) / f64::from(drawing.height.max(1))
}
