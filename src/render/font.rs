//! Measures, fits and outlines text in the built-in DejaVu Sans.
//!
//! The bitmap text of plotters ignores side bearings and sits off centre, so glyphs are laid out here.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, OutlineCurve};

use super::scene::{Area, Scene, Shape, Xy, between, distance};

const UNITS_PER_EM: f64 = 2048.0;
/// The height of capitals and digits, in em.
pub(super) const CAP_HEIGHT: f64 = 0.73;
/// 7 points, the least that is printed on paper, in pixels.
pub(super) const SMALLEST_PRINT: f64 = 9.4;
/// More characters than any line has room for.
const LONGEST_LINE: usize = 400;

static FACES: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [Pen::new(1.0), Pen::new(1.0).bold()]
        .map(Pen::font_file)
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the built-in font is valid"))
});

#[derive(Clone, Copy)]
pub(super) enum Align {
    Start,
    Middle,
    End,
}

/// How a line of text is set.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    /// The em, in pixels.
    pub size: f64,
    pub bold: bool,
    pub align: Align,
    /// Reads from the bottom up.
    pub turned: bool,
}

impl Pen {
    /// Regular, level and centred.
    pub const fn new(size: f64) -> Pen {
        Pen { size, bold: false, align: Align::Middle, turned: false }
    }

    pub const fn bold(self) -> Pen {
        Pen { bold: true, ..self }
    }

    pub const fn aligned(self, align: Align) -> Pen {
        Pen { align, ..self }
    }

    fn face(self) -> &'static FontRef<'static> {
        &FACES[usize::from(self.bold)]
    }

    pub fn font_file(self) -> &'static [u8] {
        if self.bold { dejavu::sans::bold() } else { dejavu::sans::regular() }
    }

    /// The number of a character's glyph in the font file.
    pub fn glyph(self, character: char) -> u16 {
        self.face().glyph_id(character).0
    }

    pub fn advance(self, character: char) -> f64 {
        let glyph = self.face().glyph_id(printable(character));
        // What the font lacks is mostly East Asian, which an SVG viewer sets a full em wide.
        let units = match glyph {
            GlyphId(0) => UNITS_PER_EM,
            _ => self.face().h_advance_unscaled(glyph).into(),
        };
        units * self.size / UNITS_PER_EM
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    /// The longest start of `text` that fits.
    fn fitting(self, text: &str, width: f64) -> &str {
        let mut used = 0.0;
        let overflow = text.char_indices().enumerate().find(|&(count, (_, character))| {
            used += self.advance(character);
            used > width + 0.01 || count == LONGEST_LINE
        });
        overflow.map_or(text, |(_, (end, _))| &text[..end])
    }

    /// `text`, or its start and an ellipsis, or nothing if not even a letter fits.
    pub fn cut(self, text: &str, width: f64) -> String {
        if self.fitting(text, width).len() == text.len() {
            return text.to_owned();
        }
        match self.fitting(text, width - self.advance('…')).trim_end() {
            "" => String::new(),
            start => format!("{start}…"),
        }
    }

    /// Breaks at newlines and, where it must, at spaces; the last line is cut.
    pub fn wrap(self, text: &str, width: f64, max_lines: usize) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() && lines.len() + 1 < max_lines {
            let whole = rest.lines().next().unwrap_or(rest);
            let mut line = self.fitting(whole, width);
            if line.len() < whole.len() && !whole[line.len()..].starts_with(' ') {
                line = line.rsplit_once(' ').map_or(line, |(words, _)| words);
            }
            // A whole number goes to the next line with its fraction.
            if line.len() < whole.len() && is_inside_a_number(whole, line.len()) {
                line = line.rsplit_once(' ').map_or(line, |(words, _)| words);
            }
            lines.push(line.to_owned());
            rest = rest[line.len()..].trim_start();
        }
        if !rest.is_empty() {
            lines.push(self.cut(rest, width));
        }
        lines
    }

    /// Where `text` starts, from the place that it is aligned to.
    pub fn start(self, text: &str) -> f64 {
        match self.align {
            Align::Start => 0.0,
            Align::Middle => -self.width(text) / 2.0,
            Align::End => -self.width(text),
        }
    }

    /// The contours of `text` set at `at`, on a baseline of whole pixels.
    pub fn outline(self, text: &str, at: Xy) -> Vec<Vec<Xy>> {
        let mut along = self.start(text);
        let baseline = (at[usize::from(!self.turned)] + self.size * CAP_HEIGHT / 2.0).round();
        let mut contours = Vec::new();
        for character in text.chars() {
            for mut contour in self.contours(character) {
                for point in &mut contour {
                    let [x, y] = [point[0] + along, point[1] + baseline];
                    *point = if self.turned { [y, at[1] - x] } else { [at[0] + x, y] };
                }
                contours.push(contour);
            }
            along += self.advance(character);
        }
        contours
    }

    /// One glyph with its curves flattened, from the origin on its baseline.
    fn contours(self, character: char) -> Vec<Vec<Xy>> {
        let scale = self.size / UNITS_PER_EM;
        let pixels = |at: ab_glyph::Point| [f64::from(at.x) * scale, -f64::from(at.y) * scale];
        let outline = self.face().outline(self.face().glyph_id(character));
        let mut contours: Vec<Vec<Xy>> = Vec::new();
        for curve in outline.into_iter().flat_map(|outline| outline.curves) {
            // TrueType has no cubic curves, so those need no care.
            let [from, control, to] = match curve {
                OutlineCurve::Quad(from, control, to) => [from, control, to].map(pixels),
                OutlineCurve::Line(from, to) | OutlineCurve::Cubic(from, _, _, to) => {
                    [pixels(from), between(pixels(from), pixels(to), 0.5), pixels(to)]
                }
            };
            let bulge = distance(control, between(from, to, 0.5));
            let steps = (bulge * 6.0).sqrt().ceil().max(1.0);
            let points = (1..=steps as u32).map(|step| {
                let part = f64::from(step) / steps;
                between(between(from, control, part), between(control, to, part), part)
            });
            match contours.last_mut() {
                Some(contour) if contour.last().is_some_and(|&end| distance(end, from) < 1e-9) => {
                    contour.extend(points);
                }
                _ => contours.push(std::iter::once(from).chain(points).collect()),
            }
        }
        contours
    }
}

/// Whether the space at this byte stands between a whole number and its fraction, as in `23 1/2`.
fn is_inside_a_number(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    let is_digit = |character: char| character.is_ascii_digit();
    let fraction = after.strip_prefix(' ').filter(|after| after.starts_with(is_digit));
    before.ends_with(is_digit)
        && fraction.is_some_and(|after| after.trim_start_matches(is_digit).starts_with('/'))
}

/// The pieces of a text between which a line may break.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let spaces = text.match_indices(' ').map(|(at, _)| at);
    let ends = spaces.filter(move |&at| !is_inside_a_number(text, at)).chain([text.len()]);
    ends.scan(0, move |start, end| Some(text[std::mem::replace(start, end)..end].trim_start()))
}

/// Each line of text in a scene, with its pen.
pub(super) fn texts(scene: &Scene) -> impl Iterator<Item = (&str, Pen)> {
    scene.shapes.iter().filter_map(|(shape, _)| match shape {
        Shape::Text { text, pen, .. } => Some((text.as_str(), *pen)),
        _ => None,
    })
}

/// The size of a scene's smallest text; infinite if it has none.
pub(super) fn smallest_print(scene: &Scene) -> f64 {
    texts(scene).map(|(_, pen)| pen.size).fold(f64::INFINITY, f64::min)
}

/// The contours of a figure whose ink is centred on `centre` and is `size` on its longer side.
pub(super) fn figure(glyph: char, centre: Xy, size: f64) -> Vec<Vec<Xy>> {
    let mut contours = Pen::new(size).contours(printable(glyph));
    let Some(ink) = bounds(&contours) else { return contours };
    let (middle, scale) = (ink.centre(), size / ink.width.max(ink.height));
    for point in contours.iter_mut().flatten() {
        *point = [0, 1].map(|axis| centre[axis] + (point[axis] - middle[axis]) * scale);
    }
    contours
}

/// The smallest area around the contours, unless they enclose nothing.
pub(super) fn bounds(contours: &[Vec<Xy>]) -> Option<Area> {
    let (mut low, mut high) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
    for &[x, y] in contours.iter().flatten() {
        (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]);
    }
    let area = Area::new(low, [high[0] - low[0], high[1] - low[1]]);
    (area.short_side() > 0.0).then_some(area)
}

/// Replaces what XML forbids or a terminal would obey.
pub(super) fn printable(character: char) -> char {
    match character {
        '\t' | '\n' | '\r' => ' ',
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_centred_whether_level_or_turned() {
        for pen in [Pen::new(64.0), Pen { turned: true, ..Pen::new(64.0).bold() }] {
            let ink = bounds(&pen.outline("808", [100.0, 200.0])).unwrap();
            assert!(distance(ink.centre(), [100.0, 200.0]) < 1.0, "{ink:?}");
        }
    }

    #[test]
    fn a_fraction_stays_with_its_whole_number() {
        let (pen, size) = (Pen::new(10.0), "23 1/2 x 11 13/16");
        assert_eq!(Vec::from_iter(words(size)), ["23 1/2", "x", "11 13/16"]);
        for width in pen.width("11 13/16").ceil() as u32..120 {
            let lines = pen.wrap(size, width.into(), 5).join("\n");
            assert!(lines.contains("23 1/2") && lines.contains("11 13/16"), "{lines}");
        }
    }

    #[test]
    fn wrapping_breaks_at_spaces_and_cuts_the_last_line() {
        let pen = Pen::new(10.0);
        let width = pen.width("one two");
        assert_eq!(pen.wrap("one two three\nfour", width, 5), ["one two", "three", "four"]);
        assert_eq!(pen.wrap("one two three four five", width, 2), ["one two", "three…"]);
    }
}
