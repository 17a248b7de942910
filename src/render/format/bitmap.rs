//! Paints a scene into pixels, with smooth edges, and encodes them as PNG.

use ab_glyph_rasterizer::{Rasterizer, point};
use plotters::prelude::{BitMapBackend, Color, DrawingBackend, RGBColor};

use crate::puzzle::Result;
use crate::render::fault;
use crate::render::font::bounds;
use crate::render::scene::{Scene, Shape, Xy, between, circle, distance};

/// Filling costs a shape's whole bounding box, so slanted lines are drawn in pieces this long.
const LINE_PIECE: f64 = 48.0;

pub(in crate::render) fn png(scene: Scene) -> Result<Vec<u8>> {
    let scene = scene.capped();
    let (width, height) = scene.pixel_size();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Default);
    encoder.set_filter(png::FilterType::Up);
    let mut writer = encoder.write_header().map_err(fault)?;
    writer.write_image_data(&pixels(&scene)?).map_err(fault)?;
    writer.finish().map_err(fault)?;
    Ok(bytes)
}

/// Red, green and blue bytes, row by row.
pub(in crate::render) fn pixels(scene: &Scene) -> Result<Vec<u8>> {
    let (width, height) = scene.pixel_size();
    let mut pixels = vec![u8::MAX; width as usize * height as usize * 3];
    let mut backend = BitMapBackend::with_buffer(&mut pixels, (width, height));
    for (shape, colour) in &scene.shapes {
        paint(&mut backend, shape, *colour)?;
    }
    backend.present().map_err(fault)?;
    drop(backend);
    Ok(pixels)
}

fn paint(backend: &mut BitMapBackend, shape: &Shape, colour: RGBColor) -> Result<()> {
    match shape {
        Shape::Rectangle(area) => {
            let [from, to] = area.snapped();
            backend.draw_rect(from, to, &colour, true).map_err(fault)
        }
        Shape::Polygon(contours) => fill(backend, contours, colour),
        Shape::Text { text, at, pen } => fill(backend, &pen.outline(text, *at), colour),
        Shape::Disc { centre, radius } => fill(backend, &[circle(*centre, *radius, 1.0)], colour),
        &Shape::Line { from, to, width } => {
            let length = distance(from, to);
            let across = [to[1] - from[1], from[0] - to[0]].map(|side| side * width / length / 2.0);
            let corner = |along: f64, side: f64| {
                let [x, y] = between(from, to, along.min(length) / length);
                [x + side * across[0], y + side * across[1]]
            };
            (0..(length / LINE_PIECE).ceil() as u32).try_for_each(|piece| {
                let start = f64::from(piece) * LINE_PIECE;
                // The overlap hides the seam.
                let end = start + LINE_PIECE + 1.5;
                let corners = [(start, 1.0), (end, 1.0), (end, -1.0), (start, -1.0)];
                fill(backend, &[corners.map(|(along, side)| corner(along, side)).to_vec()], colour)
            })
        }
    }
}

/// The polygons of plotters have jagged edges, so each pixel is blended by its coverage.
fn fill(backend: &mut BitMapBackend, contours: &[Vec<Xy>], colour: RGBColor) -> Result<()> {
    let Some(area) = bounds(contours) else { return Ok(()) };
    let (left, top) = (area.x.floor() - 1.0, area.y.floor() - 1.0);
    let mut coverage = Rasterizer::new(area.width as usize + 4, area.height as usize + 4);
    let local = |[x, y]: Xy| point((x - left) as f32, (y - top) as f32);
    for contour in contours {
        for (from, to) in contour.iter().zip(contour.iter().cycle().skip(1)) {
            coverage.draw_line(local(*from), local(*to));
        }
    }
    let mut outcome = Ok(());
    coverage.for_each_pixel_2d(|x, y, covered| {
        if covered > 0.01 && outcome.is_ok() {
            let at = (left as i32 + x as i32, top as i32 + y as i32);
            let alpha = if covered > 0.99 { 1.0 } else { covered.into() };
            outcome = backend.draw_pixel(at, colour.mix(alpha).to_backend_color());
        }
    });
    outcome.map_err(fault)
}
