//! Writes each piece's name and size on it, or in a legend where they do not fit.

use std::collections::HashMap;

use super::font::{Align, Pen, words};
use super::grid::Grid;
use super::page::LEADING;
use super::palette::{INK, MUTED, PAPER, blend};
use super::regions::{self, cell_set};
use super::rulers::{dimensions, grouped};
use super::scene::{Area, Scene, Xy, largest};
use super::sheets::inside_bands;
use super::tags::Tag;
use crate::puzzle::drawing::{Board, Drawing, Region, Role};
use crate::puzzle::words::letter;

// Sizes of text, in pixels.
const SMALLEST: f64 = 10.0;
const LARGEST_NAME: f64 = 26.0;
const LARGEST_WITH_SIZE: f64 = 17.0;
/// On paper, which leaves room for the numbers of the cuts.
const LARGEST_KEYED: f64 = 13.0;
const LEGEND_PEN: Pen = Pen::new(13.0).aligned(Align::Start);
/// With more pieces in a bin, a legend would be longer than anyone reads.
const MAX_EXPLAINED: usize = 400;
/// More leaders would be a thicket.
const MAX_LEADERS: usize = 30;

/// The pieces whose words did not fit on them. Each kind is marked with a letter instead.
#[derive(Default)]
pub(super) struct Legend<'d> {
    /// A piece of each kind, its words, and how many there are.
    entries: Vec<(&'d Region, String, u64)>,
    numbers: HashMap<String, usize>,
}

/// Labels all `pieces`. Returns the areas that the text covers, and the legend that it needs.
pub(super) fn write<'d>(
    scene: &mut Scene,
    grid: Grid,
    drawing: &Drawing,
    pieces: &[&'d Region],
    has_legend: bool,
) -> (Vec<Area>, Legend<'d>) {
    let (mut covered, mut legend, mut untagged) = (Vec::new(), Legend::default(), Vec::new());
    for &piece in pieces {
        let size = size_of(piece, grid, drawing);
        let words: Vec<&str> =
            [&*piece.label, &size].into_iter().filter(|w| !w.is_empty()).collect();
        let (rooms, line) = (rooms(piece, grid), words.join(", "));
        let mut attempt = |lines: &[&str]| set(scene, &rooms, lines, piece);
        if words.is_empty() {
            continue;
        }
        let mut area = attempt(&words).or_else(|| attempt(&[&line]));
        let is_explained = has_legend && pieces.len() <= MAX_EXPLAINED;
        if let (None, Some([start, end])) = (area, halves(&piece.label)) {
            area = attempt(&[&[start, end], &words[1..]].concat());
        }
        if area.is_none() && piece.role == Role::Pruned && is_explained {
            // An offcut is known by its look, and is not worth a letter.
            area = attempt(&[&size]);
        } else if area.is_none() && (is_explained || !piece.part.key.is_empty()) {
            let key = match piece.part.key.is_empty() {
                // Cuts have the numbers, and parts are often named by capitals.
                true => letter(legend.add(piece, line)),
                false => {
                    area = attempt(&[&piece.label])
                        .or_else(|| attempt(&halves(&piece.label)?))
                        .or_else(|| attempt(&[&piece.part.key, &size]));
                    piece.part.key.clone()
                }
            };
            area = area.or_else(|| attempt(&[&key]));
            untagged.extend(rooms.first().filter(|_| area.is_none()).map(|&room| (room, key)));
        } else if area.is_none() {
            let longest = largest(rooms.iter().map(|room| room.width.max(room.height)));
            area = attempt(&[&Pen::new(SMALLEST).cut(words[0], longest - 6.0)]);
        }
        covered.extend(area);
    }
    untagged.truncate(MAX_EXPLAINED);
    let tags =
        untagged.iter().map(|(room, key)| Tag { text: key, is_cut: false, line: spine(*room) });
    let crowded: Vec<Tag> = tags.filter(|tag| !tag.put_on(scene, &mut covered, &[])).collect();
    for tag in crowded.iter().take(MAX_LEADERS) {
        tag.put_beside(scene, &mut covered);
    }
    (covered, legend)
}

/// The line along the middle of an area.
fn spine(area: Area) -> [Xy; 2] {
    let [x, y] = area.centre();
    match area.width > area.height {
        true => [[area.x, y], [area.right(), y]],
        false => [[x, area.y], [x, area.bottom()]],
    }
}

/// A name in two lines, broken at the space that is nearest to its middle.
fn halves(name: &str) -> Option<[&str; 2]> {
    let mut rest = name;
    let ends = words(name).filter_map(|word| {
        rest = rest.trim_start().strip_prefix(word)?;
        Some(name.len() - rest.len())
    });
    let at = ends.filter(|&at| at < name.len()).min_by_key(|at| at.abs_diff(name.len() / 2))?;
    Some([&name[..at], name[at..].trim_start()])
}

/// The caller's text; or else the size of a named rectangle, where its cells cannot be counted.
fn size_of(piece: &Region, grid: Grid, drawing: &Drawing) -> String {
    let is_named = piece.label.contains(|symbol: char| symbol.is_alphabetic() && symbol != 'x');
    match (drawing.board, &piece.rectangles[..]) {
        (Board::Bins { decimals, .. }, &[[.., width, height]])
            if piece.size.is_empty() && is_named && !grid.is_ruled() =>
        {
            dimensions([width, height], decimals)
        }
        _ => piece.size.clone(),
    }
}

/// Areas wholly inside the region: its rectangle, or its longest run of cells across and down.
fn rooms(region: &Region, grid: Grid) -> Vec<Area> {
    if region.rectangles.len() < 2 {
        return regions::areas(region, grid).map(|area| inside_bands(area, region)).collect();
    }
    let cells = cell_set(region);
    let longest_run = |[across, down]: [i64; 2]| {
        let runs = region.rectangles.iter().filter_map(|&[x, y, ..]| {
            let has = |step: i64| {
                cells.contains(&[i64::from(x) + step * across, i64::from(y) + step * down])
            };
            let more = (!has(-1)).then(|| (1..).take_while(|&step| has(step)).count() as u32)?;
            Some([x, y, 1 + more * across as u32, 1 + more * down as u32])
        });
        grid.span(runs.max_by_key(|run| run[2].max(run[3]))?)
    };
    [[1, 0], [0, 1]].into_iter().filter_map(longest_run).collect()
}

/// Sets the lines as large as any of the rooms allows, unless that is too small to read.
fn set(scene: &mut Scene, rooms: &[Area], lines: &[&str], piece: &Region) -> Option<Area> {
    let role = piece.role;
    let width = largest(lines.iter().map(|line| Pen::new(1.0).width(line)));
    let height = 1.2 * lines.len() as f64;
    let most = match lines {
        _ if !piece.part.key.is_empty() => LARGEST_KEYED,
        [line] if role != Role::Pruned && !line.contains('×') => LARGEST_NAME,
        _ => LARGEST_WITH_SIZE,
    };
    let ways =
        rooms.iter().flat_map(|&room| [(room, false), (room, true)]).map(|(room, turned)| {
            let [along, across] =
                if turned { [room.height, room.width] } else { [room.width, room.height] };
            let tight = ((along - 5.0) / width).min(across / height);
            // Large text keeps more distance from the edges.
            let size = (tight * 0.85).max(tight.min(SMALLEST + 1.0)).min(most);
            // Level text reads better, so turning has to gain a good deal.
            (
                if turned { size / 1.5 } else { size } + along * 1e-6,
                room,
                Pen { turned, ..Pen::new(size) },
            )
        });
    // On its side, a lone letter looks like another, or like a dash.
    let may_turn = lines.concat().chars().count() > 2;
    let ways = ways.filter(|way| may_turn || !way.2.turned);
    let (_, room, pen) =
        ways.filter(|way| way.2.size >= SMALLEST).max_by(|one, other| one.0.total_cmp(&other.0))?;
    let colour = match role {
        Role::Blocked => PAPER,
        Role::Pruned => blend(MUTED, INK, 0.5),
        _ => INK,
    };
    let size = if pen.turned { [height, width] } else { [width, height] }.map(|em| em * pen.size);
    let covered = Area::new([0, 1].map(|axis| room.centre()[axis] - size[axis] / 2.0), size);
    if piece.part.has_grain {
        // The lines of the grain stop short of the text.
        scene.fill(covered.inset(0.5), regions::colour(piece));
    }
    for (index, line) in lines.iter().enumerate() {
        let mut at = room.centre();
        at[usize::from(!pen.turned)] +=
            (index as f64 + 0.5) * 1.2 * pen.size - height * pen.size / 2.0;
        scene.text(line, at, pen, colour);
    }
    Some(covered)
}

impl<'d> Legend<'d> {
    fn add(&mut self, piece: &'d Region, words: String) -> usize {
        let number = *self.numbers.entry(words.clone()).or_insert(self.entries.len());
        if number == self.entries.len() {
            self.entries.push((piece, words, 0));
        }
        self.entries[number].2 += 1;
        number
    }

    /// The entries in rows no wider than `width`.
    pub fn scene(&self, width: f64) -> Scene {
        let row = (LEGEND_PEN.size * LEADING).ceil();
        let entry = |(number, (piece, words, count)): (usize, &(&Region, String, u64))| {
            let copies =
                if *count > 1 { format!(" ({} of them)", grouped(*count)) } else { "".into() };
            let (key, pen) = (letter(number), Pen::new(LEGEND_PEN.size));
            let swatch = Area::new([1.0, 1.0], [pen.width(&key).max(10.0) + 8.0, row - 2.0]);
            let lines = LEGEND_PEN.wrap(&(words.clone() + &copies), width - swatch.width - 8.0, 3);
            let widest = largest(lines.iter().map(|line| pen.width(line)));
            let mut scene = Scene::new([swatch.width + 6.0 + widest, row * lines.len() as f64]);
            scene.fill(swatch, regions::colour(piece));
            scene.text(&key, swatch.centre(), pen, INK);
            for (index, line) in lines.iter().enumerate() {
                scene.text(line, [swatch.width + 6.0, row * (index as f64 + 0.5)], LEGEND_PEN, INK);
            }
            scene
        };
        Scene::flow(self.entries.iter().enumerate().map(entry), width, [16.0, 3.0])
    }
}
