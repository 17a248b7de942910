//! Shares out puzzles over pages by their size. Each page states the rules of the puzzles on it.
//!
//! Every board has a least size, at which its print is legible and its cells take a pencil. A page
//! holds as many as fit at that size, and they then grow together into the room that is left.

use serde::{Deserialize, Serialize};

use super::document::{aspect, lines, within};
use super::font::{Align, Pen, SMALLEST_PRINT, smallest_print};
use super::page::paragraph;
use super::palette::INK;
use super::scene::{Scene, Xy, largest};
use crate::present::joined;
use crate::puzzle::drawing::{Board, Drawing};

// Lengths in pixels.
const GAP: Xy = [22.0, 12.0];
const CAPTION: Pen = Pen::new(12.0);
const RULES: Pen = Pen::new(11.0).aligned(Align::Start);
const SAMPLE_CELL: f64 = 32.0;
/// A bin is drawn to scale, however many cells it has.
const BIN_WIDTH: f64 = 300.0;
/// The step by which boards grow.
const GROWTH: f64 = 1.06;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Puzzles {
    pub puzzles: Vec<Exhibit>,
    pub spacing: Spacing,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Spacing {
    ToWriteIn,
    ToRead,
    PerPage(usize),
}

/// A board with its caption, and what a player must know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Exhibit {
    pub number: usize,
    pub drawing: Drawing,
    pub rules: Vec<String>,
    pub key: Vec<KeyEntry>,
}

/// What one kind of mark means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct KeyEntry {
    /// A few cells that show the mark, unless words describe it.
    pub sample: Option<Drawing>,
    pub meaning: String,
}

/// How small and how large boards may be.
struct Limits {
    cell: f64,
    width: f64,
    zoom: f64,
    per_page: usize,
}

impl Spacing {
    fn limits(self) -> Limits {
        match self {
            // A pencil needs 7 mm.
            Spacing::ToWriteIn => Limits { cell: 27.0, width: 180.0, zoom: 1.7, per_page: 100 },
            Spacing::ToRead => Limits { cell: 20.0, width: 140.0, zoom: 1.2, per_page: 100 },
            Spacing::PerPage(per_page) => Limits { cell: 12.0, width: 100.0, zoom: 7.0, per_page },
        }
    }
}

/// A puzzle at some size.
struct Tile<'e> {
    exhibit: &'e Exhibit,
    /// The most room that the board may take.
    most: Xy,
    width: f64,
    scene: Scene,
}

impl<'e> Tile<'e> {
    fn new(exhibit: &'e Exhibit, most: Xy, width: f64) -> Tile<'e> {
        let (drawing, width) = (&exhibit.drawing, width.min(most[0]));
        let board = within(drawing, [width, most[1]]);
        let caption = format!("{}. {}", exhibit.number, drawing.caption);
        let caption = paragraph(&caption, CAPTION, width.max(board.width), 6, INK);
        Tile { exhibit, most, width, scene: Scene::stack([board, caption], 4.0) }
    }

    fn smallest(exhibit: &'e Exhibit, limits: &Limits, room: Xy) -> Tile<'e> {
        let drawing = &exhibit.drawing;
        let rules: f64 = rules(&[exhibit], room[0]).iter().map(|strip| strip.height).sum();
        let most = [room[0], (room[1] - rules).max(room[1] * 0.6) - 60.0];
        let cells = f64::from(drawing.width.max(1));
        let width = match drawing.board {
            Board::Bins { .. } => BIN_WIDTH,
            // A little more, for the frame.
            _ => (limits.cell * cells + 6.0).max(limits.width * aspect(drawing).clamp(0.6, 1.0)),
        };
        let mut tile = Tile::new(exhibit, most, width);
        loop {
            let cell = tile.scene.cells.map_or(limits.cell, |area| area.width / cells);
            let lack = (limits.cell / cell).max(SMALLEST_PRINT / smallest_print(&tile.scene));
            if lack <= 1.001 || tile.width >= most[0] {
                return tile;
            }
            tile = Tile::new(exhibit, most, tile.width * lack.clamp(1.02, 1.3));
        }
    }

    fn zoomed(&self, zoom: f64) -> Tile<'e> {
        Tile::new(self.exhibit, self.most, self.width * zoom)
    }
}

/// For each page of that `room`, the strips that fill it from the top.
pub(super) fn pages(all: &Puzzles, room: Xy, notes: &mut Vec<String>) -> Vec<Vec<Scene>> {
    let limits = all.spacing.limits();
    let mut tiles = all.puzzles.iter().map(|own| Tile::smallest(own, &limits, room)).peekable();
    let (mut pages, mut zoom_before, mut is_short) = (Vec::new(), limits.zoom, false);
    while let Some(first) = tiles.next() {
        let mut page = vec![first];
        while page.len() < limits.per_page
            && let Some(tile) = tiles.next_if(|next| fit(page.iter().chain([next]), room))
        {
            page.push(tile);
        }
        let is_last = tiles.peek().is_none();
        is_short |= !is_last && page.len() < limits.per_page;
        // The few that are left for the last page should look like those before them.
        zoom_before = grow(&mut page, if is_last { zoom_before } else { limits.zoom }, room);
        pages.push(strips(page, room[0]));
    }
    if let (true, Spacing::PerPage(count)) = (is_short, all.spacing) {
        notes.push(format!("some pages hold fewer than {count} puzzles, to keep them legible"));
    }
    pages
}

/// Enlarges the tiles as far as the page allows, and returns by how much.
fn grow(page: &mut Vec<Tile>, most: f64, room: Xy) -> f64 {
    let mut zoom = 1.0;
    while zoom * GROWTH <= most {
        let larger: Vec<Tile> = page.iter().map(|tile| tile.zoomed(GROWTH)).collect();
        let is_legible = |(new, old): (&Tile, &Tile)| {
            smallest_print(&new.scene) >= smallest_print(&old.scene).min(SMALLEST_PRINT)
        };
        if !fit(larger.iter(), room) || !larger.iter().zip(&*page).all(is_legible) {
            break;
        }
        (*page, zoom) = (larger, zoom * GROWTH);
    }
    zoom
}

/// The tiles in rows no wider than `width`.
fn rows<T>(tiles: impl Iterator<Item = T>, width_of: fn(&T) -> f64, width: f64) -> Vec<Vec<T>> {
    let (mut rows, mut used) = (Vec::<Vec<T>>::new(), 0.0);
    for tile in tiles {
        let own = width_of(&tile);
        used += GAP[0] + own;
        match rows.last_mut() {
            Some(row) if used <= width => row.push(tile),
            _ => {
                rows.push(vec![tile]);
                used = own;
            }
        }
    }
    rows
}

fn fit<'t, 'e: 't>(tiles: impl Iterator<Item = &'t Tile<'e>> + Clone, room: Xy) -> bool {
    let exhibits: Vec<&Exhibit> = tiles.clone().map(|tile| tile.exhibit).collect();
    let rules: f64 = rules(&exhibits, room[0]).iter().map(|strip| strip.height).sum();
    let rows = rows(tiles, |tile| tile.scene.width, room[0]);
    let height = |row: &Vec<&Tile>| GAP[1] + largest(row.iter().map(|tile| tile.scene.height));
    rules + rows.iter().map(height).sum::<f64>() <= room[1]
}

/// The rules, and then the rows of tiles, each spread evenly.
fn strips(page: Vec<Tile>, width: f64) -> Vec<Scene> {
    let exhibits: Vec<&Exhibit> = page.iter().map(|tile| tile.exhibit).collect();
    let mut strips = rules(&exhibits, width);
    for row in rows(page.into_iter().map(|tile| tile.scene), |scene| scene.width, width) {
        let count = row.len() as f64;
        let spare = width - row.iter().map(|tile| tile.width + GAP[0]).sum::<f64>() + GAP[0];
        let mut strip = Scene::new([width, GAP[1] + largest(row.iter().map(|tile| tile.height))]);
        let mut left = spare / count / 2.0;
        for tile in row {
            let next = left + tile.width + GAP[0] + spare / count;
            strip.place(tile, [left, GAP[1]]);
            left = next;
        }
        strips.push(strip);
    }
    strips
}

/// Each set of rules once, under the numbers of the puzzles that it holds for.
fn rules(exhibits: &[&Exhibit], width: f64) -> Vec<Scene> {
    let mut strips = Vec::new();
    for (index, &exhibit) in exhibits.iter().enumerate() {
        let is_alike = |other: &&&Exhibit| other.rules == exhibit.rules && other.key == exhibit.key;
        if exhibit.rules.is_empty() || exhibits[..index].iter().any(|other| is_alike(&other)) {
            continue;
        }
        let numbers: Vec<usize> = exhibits.iter().filter(is_alike).map(|own| own.number).collect();
        let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, .., last] => format!("{first}–{last}"),
            _ => run[0].to_string(),
        });
        let heading = match numbers[..] {
            _ if numbers.len() == exhibits.len() => "Rules".to_owned(),
            [number] => format!("Rules for puzzle {number}"),
            _ => format!("Rules for puzzles {}", joined(runs, ", ")),
        };
        strips.extend(lines(&heading, RULES.bold(), width));
        let unseen = exhibit.key.iter().filter(|entry| entry.sample.is_none());
        let sentences = exhibit.rules.iter().chain(unseen.map(|entry| &entry.meaning));
        strips.extend(lines(&joined(sentences, " "), RULES, width));
        let half = ((width - GAP[0]) / 2.0).floor();
        let entries = exhibit.key.iter().filter_map(|entry| entry.scene(half));
        let rows = rows(entries, |entry| entry.width, width).into_iter();
        strips.extend(rows.map(|row| Scene::flow(row, width, GAP)));
        strips.push(Scene::new([width, 4.0]));
    }
    strips
}

impl KeyEntry {
    /// The sample, with its meaning beside it.
    fn scene(&self, width: f64) -> Option<Scene> {
        let indent = 3.0 * SAMPLE_CELL + 12.0;
        let sample = super::page::sample(self.sample.as_ref()?, SAMPLE_CELL);
        let text = Scene::column(lines(&self.meaning, RULES, width - indent), 0.0);
        let mut scene = Scene::new([width, sample.height.max(text.height) + 6.0]);
        for (part, left) in [(sample, 0.0), (text, indent)] {
            let top = (scene.height - part.height) / 2.0;
            scene.place(part, [left, top]);
        }
        Some(scene)
    }
}
