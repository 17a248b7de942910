//! The grid of a pencil puzzle in a terminal. A cell is four characters wide and two lines high, so
//! that lines have room both through the cells and between them.

use ndarray::Array2;

use super::font::printable;
use super::pencil::block;
use crate::puzzle::drawing::{Badge, Drawing, Mark, Paint, Role, Spot, Stroke, centre};

/// By the ways in which lines leave a place: 1 up, 2 down, 4 left and 8 right.
const JOINTS: [char; 16] =
    [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

struct Sketch {
    /// By line and then by column.
    glyphs: Array2<char>,
    /// Where the grid's top left corner is, across and down.
    origin: [f32; 2],
}

impl Sketch {
    fn place(&self, [x, y]: Spot) -> [usize; 2] {
        [self.origin[1] + 2.0 * y, self.origin[0] + 4.0 * x].map(|along| along.round() as usize)
    }

    fn write(&mut self, at: Spot, text: &str) {
        let ([line, column], length) = (self.place(at), text.chars().count());
        for (column, glyph) in (column.saturating_sub(length / 2)..).zip(text.chars()) {
            self.glyphs.get_mut([line, column]).into_iter().for_each(|own| *own = printable(glyph));
        }
    }

    fn line(&mut self, from: Spot, to: Spot, is_double: bool) {
        let (mut from, mut to) = (self.place(from), self.place(to));
        if from > to {
            (from, to) = (to, from);
        }
        let axis = usize::from(from[0] == to[0]);
        let (mut at, last) = (from, to[axis].min(self.glyphs.shape()[axis]));
        if from[1 - axis] != to[1 - axis] {
            let middle = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
            let glyph = if from[1] < to[1] { '╲' } else { '╱' };
            return self.glyphs.get_mut(middle).into_iter().for_each(|own| *own = glyph);
        }
        for along in from[axis]..=last {
            at[axis] = along;
            let Some(own) = self.glyphs.get_mut(at) else { continue };
            let ways = usize::from(along > from[axis]) + 2 * usize::from(along < last);
            let before = JOINTS.iter().position(|joint| joint == own).unwrap_or(0);
            *own =
                if is_double { ['║', '═'][axis] } else { JOINTS[before | ways << (2 * axis)] };
        }
    }

    fn wall(&mut self, cells: &[[u32; 2]]) {
        let all =
            std::collections::HashSet::<_>::from_iter(cells.iter().map(|at| at.map(i64::from)));
        for &[x, y] in &all {
            for [right, down] in super::ornaments::STEPS {
                if !all.contains(&[x + right, y + down]) {
                    let from = [x + right.max(0), y + down.max(0)];
                    let to = [from[0] + down.abs(), from[1] + right.abs()];
                    self.line(from.map(|at| at as f32), to.map(|at| at as f32), false);
                }
            }
        }
    }
}

/// What stands for a badge. Steps of an argument and the names of lines have no room.
fn badge_text(badge: &Badge) -> &str {
    match (badge.fill, &*badge.text) {
        (Some(Paint::Black), "") => "●",
        (Some(Paint::White), "") => "○",
        (Some(Paint::Orange), _) => "",
        (_, text) if badge.role == Role::Given || text == "×" => text,
        _ => "",
    }
}

pub(super) fn sketch(drawing: &Drawing) -> String {
    let [before, after] = super::pencil::margins(drawing);
    let origin = [(4.0 * before[0]).ceil() as f32, (2.0 * before[1]).ceil() as f32];
    let columns = origin[0] as usize + 4 * drawing.width as usize + 2 + (4.0 * after[0]) as usize;
    let lines = origin[1] as usize + 2 * drawing.height as usize + 2 + (2.0 * after[1]) as usize;
    let mut sketch = Sketch { glyphs: Array2::from_elem((lines, columns), ' '), origin };
    for (x, y) in (0..=drawing.width).flat_map(|x| (0..=drawing.height).map(move |y| (x, y))) {
        sketch.write([x as f32, y as f32], "·");
    }
    for mark in &drawing.marks {
        match mark {
            Mark::Outline(wall) if !wall.is_cage => sketch.wall(&wall.cells),
            Mark::Stroke(line) => {
                let Stroke { spots, double, .. } = &**line;
                spots.windows(2).for_each(|ends| sketch.line(ends[0], ends[1], *double));
            }
            _ => block(mark).into_iter().for_each(|(at, _)| sketch.write(centre(at), "■■■")),
        }
    }
    for mark in drawing.marks.iter().filter(|mark| block(mark).is_none()) {
        match mark {
            Mark::Text { at, text, .. } => sketch.write(centre(*at), text),
            Mark::Figure { at, glyph, .. } => sketch.write(centre(*at), &glyph.to_string()),
            Mark::Badge(badge) => sketch.write(badge.at, badge_text(badge)),
            _ => {}
        }
    }
    let lines = sketch.glyphs.rows().into_iter().map(String::from_iter);
    let lines = Vec::from_iter(lines);
    let indent = |line: &String| line.chars().position(|glyph| glyph != ' ');
    let first = lines.iter().position(|line| indent(line).is_some()).unwrap_or(0);
    let least = lines.iter().filter_map(indent).min().unwrap_or(0);
    let text: String =
        lines[first..].iter().flat_map(|line| [line[least..].trim_end(), "\n"]).collect();
    text.trim_end().to_owned() + "\n"
}
