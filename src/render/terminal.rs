//! Boards as plain text, in the forms that the program reads back.

use std::collections::HashMap;
use std::iter::repeat_n;

use super::font::printable;
use super::grid::{overlap, whole_board};
use super::{graph, regions};
use crate::puzzle::drawing::{Board, Drawing, Mark, Region, Role};

const MAX_ROWS: u64 = 2000;
const MAX_CELLS: u64 = 1_000_000;
const LETTERS: &[u8; 62] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/// The character that stands for a bin's region, by its place among the regions of the marks.
pub(crate) fn region_letter(index: usize) -> char {
    LETTERS[index % LETTERS.len()].into()
}

/// The board without its caption. `None` if it is wider than `max_width` characters, very tall or
/// without cells, or if a packing has decimal sizes or more pieces than there are letters.
pub(crate) fn board_text(drawing: &Drawing, max_width: usize) -> Option<String> {
    let boards = match drawing.board {
        Board::Graph => return Some(arrows(drawing)),
        Board::Bins { .. } if !drawing.sheets.is_empty() => drawing.sheets.len() as u32,
        Board::Bins { count, .. } => count.max(1),
        _ => 1,
    };
    let (width, rows) = (u64::from(drawing.width), u64::from(drawing.height) * u64::from(boards));
    if rows > MAX_ROWS || !(1..=MAX_CELLS).contains(&(width * rows)) {
        return None;
    }
    if 2 * width - 1 > max_width as u64 {
        return None;
    }
    let text = match drawing.board {
        Board::Chess => spaced(&characters(drawing, 'x'), drawing.width),
        Board::Boxes { rows, columns } => boxes(drawing, rows, columns, max_width)?,
        Board::Pencil { .. } => super::sketch::sketch(drawing),
        Board::Bins { decimals: 0, .. } => bins(drawing, boards)?,
        Board::Bins { .. } | Board::Graph => return None,
    };
    text.lines().all(|line| line.chars().count() <= max_width).then_some(text)
}

fn index_of(drawing: &Drawing, [x, y]: [u32; 2]) -> Option<usize> {
    (x < drawing.width && y < drawing.height).then(|| (y * drawing.width + x) as usize)
}

/// One character per cell, row by row.
fn characters(drawing: &Drawing, blocked: char) -> Vec<char> {
    let mut cells = vec!['.'; (drawing.width * drawing.height) as usize];
    for mark in &drawing.marks {
        if let (&Mark::Tint { at, class }, Board::Chess | Board::Bins { .. }) =
            (mark, drawing.board)
            && let Some(index) = index_of(drawing, at)
        {
            let digit = char::from_digit(class.saturating_add(1) % 36, 36);
            cells[index] = ['b', 'w'].get(class as usize).copied().or(digit).unwrap_or('?');
        }
    }
    for mark in &drawing.marks {
        let (at, character) = match mark {
            Mark::Figure { at, glyph, .. } => (at, figure_letter(*glyph)),
            Mark::Text { at, text, .. } => (at, text.chars().next().map_or('.', printable)),
            Mark::Shade { at, role: Role::Blocked } => (at, blocked),
            _ => continue,
        };
        // What stands on a blocked square hides it, whichever mark comes first.
        if let Some(index) = index_of(drawing, *at)
            && (character != blocked || cells[index] == '.')
        {
            cells[index] = character;
        }
    }
    cells
}

fn figure_letter(glyph: char) -> char {
    match glyph {
        '♛' | '♕' => 'Q',
        '♜' | '♖' => 'R',
        '★' | '☆' => '*',
        other => printable(other),
    }
}

fn spaced(cells: &[char], width: u32) -> String {
    let ends = (1..=width).cycle().map(|column| if column == width { '\n' } else { ' ' });
    cells.iter().zip(ends).flat_map(|(&cell, end)| [cell, end]).collect()
}

/// Each cell's value, or else the candidates that it has left.
fn cell_texts(drawing: &Drawing) -> Vec<String> {
    let mut cells: Vec<String> = characters(drawing, 'x').into_iter().map(String::from).collect();
    let mut candidates = vec![Vec::new(); cells.len()];
    for mark in &drawing.marks {
        let (Mark::Text { at, text, .. } | Mark::Candidate { at, text, .. }) = mark else {
            continue;
        };
        let Some(cell) = index_of(drawing, *at).filter(|_| !text.is_empty()) else { continue };
        let text: String = text.chars().map(printable).collect();
        match *mark {
            Mark::Candidate { role: Role::Pruned, .. } => {}
            Mark::Candidate { index, .. } => candidates[cell].push((index, text)),
            _ => cells[cell] = text,
        }
    }
    let is_wide = candidates.iter().flatten().any(|(_, text)| text.chars().count() > 1);
    for (cell, mut left) in cells.iter_mut().zip(candidates) {
        if cell == "." && !left.is_empty() {
            left.sort();
            left.dedup();
            let texts: Vec<String> = left.into_iter().map(|(_, text)| text).collect();
            // The braces tell a last candidate from a value.
            *cell = format!("{{{}}}", texts.join(if is_wide { "," } else { "" }));
        }
    }
    cells
}

/// For each cell, a number that it shares with the others inside the same thick lines.
fn rooms(drawing: &Drawing, box_rows: u32, box_columns: u32) -> Vec<usize> {
    let part = |place: u32, side: u32| place.checked_div(side).unwrap_or(0) as usize;
    let cells = (0..drawing.height).flat_map(|y| (0..drawing.width).map(move |x| (x, y)));
    let room = |(x, y)| part(y, box_rows) * drawing.width as usize + part(x, box_columns);
    let mut rooms: Vec<usize> = cells.map(room).collect();
    for (number, mark) in (rooms.len()..).zip(&drawing.marks) {
        let cells: Vec<[u32; 2]> = match mark {
            Mark::Outline(wall) if !wall.is_cage => wall.cells.clone(),
            Mark::Region(region) => region.rectangles.iter().map(|&[x, y, ..]| [x, y]).collect(),
            _ => continue,
        };
        cells.into_iter().filter_map(|at| index_of(drawing, at)).for_each(|at| rooms[at] = number);
    }
    rooms
}

/// A line of text or a column of it is spent only where some wall runs.
fn boxes(drawing: &Drawing, box_rows: u32, box_columns: u32, max_width: usize) -> Option<String> {
    let (cells, rooms) = (cell_texts(drawing), rooms(drawing, box_rows, box_columns));
    let (width, height) = (drawing.width as usize, drawing.height as usize);
    let length = |cell: &String| cell.chars().count();
    let longest = cells.iter().map(length).max()?;
    let has_candidates = cells.iter().any(|cell| cell.starts_with('{'));
    let of_column = |x: usize| cells[x..].iter().step_by(width).map(length).max().unwrap_or(1);
    let widths: Vec<usize> =
        (0..width).map(|x| if has_candidates { of_column(x) } else { longest }).collect();
    if widths.iter().sum::<usize>() + width > max_width || longest > usize::from(u8::MAX) {
        return None;
    }
    // One step off the board, in either direction, is outside every room.
    let room = |x: usize, y: usize| (x < width && y < height).then(|| rooms[y * width + x]);
    let wall_left = |x: usize, y: usize| room(x.wrapping_sub(1), y) != room(x, y);
    let wall_above = |x: usize, y: usize| room(x, y.wrapping_sub(1)) != room(x, y);
    let is_walled: Vec<bool> = (0..=width).map(|x| (0..height).any(|y| wall_left(x, y))).collect();
    let mut lines = Vec::new();
    for y in 0..=height {
        let [mut border, mut row] = [(); 2].map(|()| String::with_capacity(4 * width));
        for (x, &is_walled) in is_walled.iter().enumerate() {
            let [before, dash] = [x.wrapping_sub(1), x].map(|x| wall_above(x, y));
            let stroke = if dash { '-' } else { ' ' };
            if is_walled {
                let is_upright = wall_left(x, y) || wall_left(x, y.wrapping_sub(1));
                let corner =
                    [[' ', '-'], ['|', '+']][usize::from(is_upright)][usize::from(before || dash)];
                border.extend([corner, stroke]);
                row += if wall_left(x, y) { "| " } else { "  " };
            }
            if let Some(&digits) = widths.get(x) {
                let cell = cells.get(y * width + x).map_or("", |cell| cell);
                border.extend(repeat_n(stroke, digits + 1));
                row.extend(repeat_n(' ', digits - cell.chars().count()));
                row.extend([cell, " "]);
            }
        }
        lines.extend(border.contains('-').then_some(border));
        lines.extend((y < height).then_some(row));
    }
    Some(lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect())
}

/// A line for each node that has causes: `this and this => that`.
fn arrows(drawing: &Drawing) -> String {
    let names: HashMap<[u32; 2], &str> =
        graph::nodes(drawing).map(|node| (node.0, node.1)).collect();
    let mut causes = HashMap::<[u32; 2], Vec<&str>>::new();
    for mark in &drawing.marks {
        if let Mark::Link { from, to, .. } = mark {
            causes.entry(*to).or_default().extend(names.get(from));
        }
    }
    let line = |(at, name, _)| Some(format!("{} => {name}", causes.get(&at)?.join(" and ")));
    let lines = graph::nodes(drawing).filter_map(line);
    lines.flat_map(|line| line.chars().map(printable).chain(['\n']).collect::<Vec<_>>()).collect()
}

fn bins(drawing: &Drawing, count: u32) -> Option<String> {
    let is_piece = |region: &&Region| drawing.sheets.is_empty() || region.role != Role::Pruned;
    let regions: Vec<_> = regions::among(&drawing.marks).filter(is_piece).collect();
    if regions.len() > LETTERS.len() {
        return None;
    }
    let empty = characters(drawing, '#');
    let mut text = String::new();
    for bin in 0..count {
        let mut cells = empty.clone();
        for (number, region) in regions.iter().enumerate().filter(|(_, region)| region.bin == bin) {
            let letter = if region.role == Role::Blocked { '#' } else { region_letter(number) };
            let inside = |&rectangle| overlap(rectangle, whole_board(drawing));
            for [x, y, width, height] in region.rectangles.iter().filter_map(inside) {
                for row in y..y + height {
                    cells[index_of(drawing, [x, row])?..][..width as usize].fill(letter);
                }
            }
        }
        let mut size = [drawing.width, drawing.height];
        if let Some(sheet) = drawing.sheets.get(bin as usize) {
            size = [sheet.width.clamp(1, size[0]), sheet.height.min(size[1])];
            text.extend(sheet.title.chars().map(printable).chain(['\n']));
        } else if count > 1 {
            text.push_str(&format!("bin {}\n", bin + 1));
        }
        for row in cells.chunks(drawing.width as usize).take(size[1] as usize) {
            text.push_str(&spaced(&row[..size[0] as usize], size[0]));
        }
    }
    Some(text)
}
