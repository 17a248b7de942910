//! Writes a scene as an SVG document.

use plotters::prelude::{
    Color, DrawingBackend, FontDesc, FontStyle, FontTransform, RGBColor, SVGBackend, WHITE,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::puzzle::Result;
use crate::render::canvas::{FINE, SIZE_PER_EM, fine, fine_length};
use crate::render::fault;
use crate::render::font::{Align, CAP_HEIGHT, Pen};
use crate::render::scene::{Scene, Shape, Xy};

const FAMILIES: &str = "DejaVu Sans,Verdana,sans-serif";
/// How far below a top anchor plotters puts the baseline, in em.
const TOP_TO_BASELINE: f64 = 0.76;

pub(in crate::render) fn document(scene: Scene) -> Result<String> {
    let scene = scene.capped();
    let (width, height) = scene.pixel_size();
    let (fine_width, fine_height) = fine([scene.width, scene.height]);
    let mut svg = String::new();
    let mut backend = SVGBackend::with_string(&mut svg, (fine_width as u32, fine_height as u32));
    backend.draw_rect((0, 0), (fine_width, fine_height), &WHITE, true).map_err(fault)?;
    for (shape, colour) in &scene.shapes {
        write(&mut backend, shape, *colour)?;
    }
    backend.present().map_err(fault)?;
    drop(backend);
    let size = |width: i64, height: i64| format!(r#"width="{width}" height="{height}""#);
    let fine_size = size(fine_width.into(), fine_height.into());
    Ok(svg.replacen(&fine_size, &size(width.into(), height.into()), 1))
}

fn write(backend: &mut SVGBackend, shape: &Shape, colour: RGBColor) -> Result<()> {
    match shape {
        Shape::Rectangle(area) => {
            let [from, to] = area.snapped().map(|(x, y)| (x * FINE, y * FINE));
            backend.draw_rect(from, to, &colour, true)
        }
        Shape::Polygon(contours) => backend.fill_polygon(joined(contours), &colour),
        Shape::Line { from, to, width } => {
            let style = colour.stroke_width(fine_length(*width) as u32);
            backend.draw_line(fine(*from), fine(*to), &style)
        }
        Shape::Disc { centre, radius } => {
            backend.draw_circle(fine(*centre), fine_length(*radius) as u32, &colour, true)
        }
        Shape::Text { text, at, pen } => return write_text(backend, text, *at, *pen, colour),
    }
    .map_err(fault)
}

/// One path through all contours. It returns the way it came, so the bridges enclose nothing.
fn joined(contours: &[Vec<Xy>]) -> Vec<(i32, i32)> {
    let out = contours.iter().flat_map(|contour| contour.iter().chain(contour.first()));
    let back = contours.iter().rev().filter_map(|contour| contour.first());
    let mut path: Vec<_> = out.chain(back).map(|&at| fine(at)).collect();
    path.dedup();
    path
}

fn write_text(
    backend: &mut SVGBackend,
    text: &str,
    mut at: Xy,
    pen: Pen,
    colour: RGBColor,
) -> Result<()> {
    let weight = if pen.bold { FontStyle::Bold } else { FontStyle::Normal };
    let turn = if pen.turned { FontTransform::Rotate270 } else { FontTransform::None };
    let align = match pen.align {
        Align::Start => HPos::Left,
        Align::Middle => HPos::Center,
        Align::End => HPos::Right,
    };
    let size = f64::from(fine_length(pen.size)) * SIZE_PER_EM;
    let font = FontDesc::new(FAMILIES.into(), size, weight).transform(turn);
    // The centre anchor of plotters centres lower-case letters, which leaves digits too high.
    at[usize::from(!pen.turned)] += pen.size * (CAP_HEIGHT / 2.0 - TOP_TO_BASELINE);
    let style = font.color(&colour).pos(Pos::new(align, VPos::Top));
    backend.draw_text(text, &style, fine(at)).map_err(fault)
}
