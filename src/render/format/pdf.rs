//! Writes scenes as the pages of a PDF file.
//!
//! Text stays text. Each character gets a code of its own when it is first used, and the file maps
//! codes both to glyphs of the embedded font and back to characters. So a name can be searched and
//! copied even where the font lacks its glyphs.

use std::collections::HashMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str};
use plotters::style::RGBColor;
use subsetter::GlyphRemapper;

use crate::puzzle::Result;
use crate::render::fault;
use crate::render::font::{CAP_HEIGHT, Pen};
use crate::render::scene::{Scene, Shape, Xy, circle};

/// There are 72 points to the inch, and 96 pixels.
const POINTS_PER_PIXEL: f32 = 0.75;
/// A font's measures are given for an em of this size.
const EM: f64 = 1000.0;
const OWN_CODES: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// Regular and bold. Six capitals and a plus sign mark a font as a subset.
const FONT_NAMES: [Name; 2] = [Name(b"PZSATR+DejaVuSans"), Name(b"PZSATB+DejaVuSans-Bold")];

pub(super) fn document(scenes: Vec<Scene>) -> Result<Vec<u8>> {
    let mut file = File { pdf: Pdf::new(), next: Ref::new(1) };
    let [catalog, tree, resources] = [(); 3].map(|()| file.next.bump());
    let mut alphabets = <[Alphabet; 2]>::default();
    let mut pages = Vec::new();
    for scene in scenes.into_iter().map(Scene::capped) {
        let [width, height] = [scene.width, scene.height].map(|px| px as f32 * POINTS_PER_PIXEL);
        let mut content = Content::new();
        // A page counts from the bottom up, and a scene from the top down.
        content.transform([POINTS_PER_PIXEL, 0.0, 0.0, -POINTS_PER_PIXEL, 0.0, height]);
        for (shape, colour) in &scene.shapes {
            paint(&mut content, shape, *colour, &mut alphabets);
        }
        let (contents, id) = (file.stream(&content.finish()), file.next.bump());
        let mut page = file.pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
        page.pair(Name(b"Resources"), resources);
        pages.push(id);
    }
    let mut fonts = Vec::new();
    for (alphabet, bold) in alphabets.iter().zip([false, true]) {
        if !alphabet.characters.is_empty() {
            fonts.push((FONT_NAMES[usize::from(bold)], file.font(alphabet, bold)?));
        }
    }
    file.pdf.indirect(resources).dict().insert(Name(b"Font")).dict().pairs(fonts);
    file.pdf.pages(tree).count(pages.len() as i32).kids(pages);
    file.pdf.catalog(catalog).pages(tree);
    Ok(file.pdf.finish())
}

fn paint(content: &mut Content, shape: &Shape, colour: RGBColor, alphabets: &mut [Alphabet; 2]) {
    let [red, green, blue] = [colour.0, colour.1, colour.2].map(|part| f32::from(part) / 255.0);
    content.set_fill_rgb(red, green, blue);
    match shape {
        Shape::Rectangle(area) => fill(content, &[area.corners().to_vec()]),
        Shape::Polygon(contours) => fill(content, contours),
        // Paper is finer than a screen, so a circle needs more corners.
        Shape::Disc { centre, radius } => fill(content, &[circle(*centre, *radius, 3.0)]),
        Shape::Line { from, to, width } => {
            let ([x0, y0], [x1, y1]) = (short(*from), short(*to));
            content.set_stroke_rgb(red, green, blue).set_line_width(*width as f32);
            content.move_to(x0, y0).line_to(x1, y1).stroke();
        }
        Shape::Text { text, at, pen } => {
            let (start, drop) = (pen.start(text), pen.size * CAP_HEIGHT / 2.0);
            let ([a, b, c, d], [x, y]) = match pen.turned {
                false => ([1.0, 0.0, 0.0, -1.0], short([at[0] + start, at[1] + drop])),
                true => ([0.0, -1.0, -1.0, 0.0], short([at[0] + drop, at[1] - start])),
            };
            let face = usize::from(pen.bold);
            let codes = text.chars().flat_map(|letter| alphabets[face].code(letter).to_be_bytes());
            content.begin_text().set_font(FONT_NAMES[face], pen.size as f32);
            content.set_text_matrix([a, b, c, d, x, y]);
            content.show(Str(&codes.collect::<Vec<u8>>())).end_text();
        }
    }
}

/// To a hundredth of a pixel, which keeps the file small.
fn short(at: Xy) -> [f32; 2] {
    at.map(|place| ((place * 100.0).round() / 100.0) as f32)
}

fn fill(content: &mut Content, contours: &[Vec<Xy>]) {
    for contour in contours {
        for (index, [x, y]) in contour.iter().copied().map(short).enumerate() {
            if index == 0 {
                content.move_to(x, y)
            } else {
                content.line_to(x, y)
            };
        }
    }
    if !contours.is_empty() {
        content.fill_nonzero();
    }
}

/// The characters that one font has set. The first has code 1; code 0 is the missing glyph.
#[derive(Default)]
struct Alphabet {
    characters: Vec<char>,
    codes: HashMap<char, u16>,
}

impl Alphabet {
    fn code(&mut self, character: char) -> u16 {
        *self.codes.entry(character).or_insert_with(|| {
            let code = u16::try_from(self.characters.len() + 1);
            code.inspect(|_| self.characters.push(character)).unwrap_or(0)
        })
    }
}

struct File {
    pdf: Pdf,
    next: Ref,
}

impl File {
    fn stream(&mut self, bytes: &[u8]) -> Ref {
        let (id, packed) = (self.next.bump(), miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6));
        self.pdf.stream(id, &packed).filter(Filter::FlateDecode);
        id
    }

    /// Embeds the glyphs of `alphabet`, and no others.
    fn font(&mut self, alphabet: &Alphabet, bold: bool) -> Result<Ref> {
        let (pen, name) = (Pen { bold, ..Pen::new(EM) }, FONT_NAMES[usize::from(bold)]);
        let mut kept = GlyphRemapper::new();
        let mut glyph_of_code = vec![0, 0];
        let mut character_of_code = UnicodeCmap::<u16>::new(Name(b"Characters"), OWN_CODES);
        for (code, &character) in (1..=u16::MAX).zip(&alphabet.characters) {
            glyph_of_code.extend(kept.remap(pen.glyph(character)).to_be_bytes());
            character_of_code.pair(code, character);
        }
        let outlines = self.stream(&subsetter::subset(pen.font_file(), 0, &kept).map_err(fault)?);
        let glyph_of_code = self.stream(&glyph_of_code);
        let character_of_code = self.stream(&character_of_code.finish());

        let [font, glyphs, descriptor] = [(); 3].map(|()| self.next.bump());
        self.pdf
            .type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(character_of_code);
        let mut entry = self.pdf.cid_font(glyphs);
        entry.subtype(CidFontType::Type2).base_font(name).system_info(OWN_CODES);
        entry.font_descriptor(descriptor).cid_to_gid_map_stream(glyph_of_code);
        let widths = alphabet.characters.iter().map(|&character| pen.advance(character) as f32);
        entry.widths().consecutive(1, widths);
        entry.finish();
        // DejaVu Sans's measures. A viewer needs them only to size a selection.
        self.pdf
            .font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(-1070.0, -470.0, 1980.0, 1240.0))
            .italic_angle(0.0)
            .ascent(928.0)
            .descent(-236.0)
            .cap_height((CAP_HEIGHT * EM) as f32)
            .stem_v(if bold { 165.0 } else { 87.0 })
            .font_file2(outlines);
        Ok(font)
    }
}
