//! A picture as a list of shapes in pixels, independent of the file format.

use plotters::style::RGBColor;

use super::font::{Pen, printable};

/// A place in pixels, as `[x, y]` from the top left.
pub(super) type Xy = [f64; 2];

const MAX_SIDE: f64 = 8192.0;
const MAX_PIXELS: f64 = 42e6;

/// An upright rectangle in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn new([x, y]: Xy, [width, height]: Xy) -> Area {
        Area { x, y, width, height }
    }

    pub fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub fn centre(self) -> Xy {
        [self.x + self.width / 2.0, self.y + self.height / 2.0]
    }

    pub fn short_side(self) -> f64 {
        self.width.min(self.height)
    }

    /// Shrunk on every side, or grown if `by` is negative.
    pub fn inset(self, by: f64) -> Area {
        Area::new([self.x + by, self.y + by], [self.width - 2.0 * by, self.height - 2.0 * by])
    }

    fn transformed(self, scale: f64, offset: Xy) -> Area {
        let corner = [self.x * scale + offset[0], self.y * scale + offset[1]];
        Area::new(corner, [self.width * scale, self.height * scale])
    }

    /// How many square pixels both cover.
    pub fn shared_with(self, other: Area) -> f64 {
        let across = self.right().min(other.right()) - self.x.max(other.x);
        let down = self.bottom().min(other.bottom()) - self.y.max(other.y);
        across.max(0.0) * down.max(0.0)
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Xy; 4] {
        let (right, bottom) = (self.right(), self.bottom());
        [[self.x, self.y], [right, self.y], [right, bottom], [self.x, bottom]]
    }

    /// Opposite corners on whole pixels, so that edges are crisp and nothing vanishes.
    pub fn snapped(self) -> [(i32, i32); 2] {
        let snap = |value: f64| (value + 0.5).floor() as i32;
        let (x, y) = (snap(self.x), snap(self.y));
        [(x, y), (snap(self.right()).max(x + 1), snap(self.bottom()).max(y + 1))]
    }
}

pub(super) enum Shape {
    Rectangle(Area),
    /// Closed contours, filled by the non-zero rule.
    Polygon(Vec<Vec<Xy>>),
    Line {
        from: Xy,
        to: Xy,
        width: f64,
    },
    Disc {
        centre: Xy,
        radius: f64,
    },
    /// `at` is level with the middle of a capital letter.
    Text {
        text: String,
        at: Xy,
        pen: Pen,
    },
}

impl Shape {
    fn transform(&mut self, scale: f64, offset: Xy) {
        let moved = |at: Xy| [at[0] * scale + offset[0], at[1] * scale + offset[1]];
        match self {
            Shape::Rectangle(area) => *area = area.transformed(scale, offset),
            Shape::Polygon(contours) => {
                contours.iter_mut().flatten().for_each(|at| *at = moved(*at));
            }
            Shape::Line { from, to, width } => {
                (*from, *to, *width) = (moved(*from), moved(*to), *width * scale);
            }
            Shape::Disc { centre, radius } => {
                (*centre, *radius) = (moved(*centre), *radius * scale)
            }
            Shape::Text { at, pen, .. } => (*at, pen.size) = (moved(*at), pen.size * scale),
        }
    }
}

/// Opaque shapes on white, from the bottom up.
#[derive(Default)]
pub(super) struct Scene {
    pub width: f64,
    pub height: f64,
    pub shapes: Vec<(Shape, RGBColor)>,
    /// Where the cells of a board lie.
    pub cells: Option<Area>,
}

impl Scene {
    pub fn new([width, height]: Xy) -> Scene {
        Scene { width: width.ceil(), height: height.ceil(), ..Scene::default() }
    }

    /// The parts that are not empty, centred one under another.
    pub fn stack(parts: impl IntoIterator<Item = Scene>, gap: f64) -> Scene {
        let parts: Vec<Scene> = parts.into_iter().filter(|part| part.height > 0.0).collect();
        let mut stack = Scene::new([largest(parts.iter().map(|part| part.width)), 0.0]);
        for part in parts {
            let top = if stack.height > 0.0 { stack.height + gap } else { 0.0 };
            stack.height = top + part.height;
            let left = (stack.width - part.width) / 2.0;
            stack.place(part, [left, top]);
        }
        stack
    }

    /// The parts one under another, flush left.
    pub fn column(parts: impl IntoIterator<Item = Scene>, gap: f64) -> Scene {
        Scene::flow(parts, 0.0, [0.0, gap])
    }

    /// The parts from left to right, in rows no wider than `width`, like words in a paragraph.
    pub fn flow(parts: impl IntoIterator<Item = Scene>, width: f64, gap: Xy) -> Scene {
        let (mut flow, mut at) = (Scene::default(), [0.0; 2]);
        for part in parts.into_iter().filter(|part| part.height > 0.0) {
            if at[0] > 0.0 && at[0] + part.width > width {
                at = [0.0, flow.height + gap[1]];
            }
            let right = at[0] + part.width;
            (flow.width, flow.height) =
                (flow.width.max(right), flow.height.max(at[1] + part.height));
            flow.place(part, at);
            at[0] = right + gap[0];
        }
        flow
    }

    /// The parts in rows that make a landscape page, each centred at the top of an equal slot.
    pub fn table(parts: Vec<Scene>, gap: f64) -> Scene {
        let slot = largest(parts.iter().map(|part| part.width));
        let tallest = largest(parts.iter().map(|part| part.height));
        let count = parts.len().max(1);
        let ideal = (count as f64 * 1.4 * (tallest + gap) / (slot + gap)).sqrt().round().max(1.0);
        // As many rows as that makes, with the last as full as can be.
        let columns = count.div_ceil(count.div_ceil(ideal as usize));
        let mut table = Scene::new([columns as f64 * (slot + gap) - gap, 0.0]);
        let mut top = 0.0;
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 && index % columns == 0 {
                top = table.height + gap;
            }
            table.height = table.height.max(top + part.height);
            let left = (index % columns) as f64 * (slot + gap) + (slot - part.width) / 2.0;
            table.place(part, [left, top]);
        }
        table
    }

    /// Adds `part` with its top left corner on the pixel nearest to `at`.
    pub fn place(&mut self, mut part: Scene, at: Xy) {
        part.shapes.iter_mut().for_each(|(shape, _)| shape.transform(1.0, at.map(f64::round)));
        self.shapes.append(&mut part.shapes);
        self.cells =
            self.cells.or(part.cells.map(|area| area.transformed(1.0, at.map(f64::round))));
    }

    /// Centred in a scene of the given size, and shrunk if need be.
    pub fn fitted(mut self, size: Xy) -> Scene {
        let scale = (size[0] / self.width).min(size[1] / self.height).min(1.0);
        self.shapes.iter_mut().for_each(|(shape, _)| shape.transform(scale, [0.0; 2]));
        self.cells = self.cells.map(|area| area.transformed(scale, [0.0; 2]));
        let at = [(size[0] - self.width * scale) / 2.0, (size[1] - self.height * scale) / 2.0];
        let mut fitted = Scene::new(size);
        fitted.place(self, at);
        fitted
    }

    pub fn padded(self, margin: f64) -> Scene {
        let size = [self.width + 2.0 * margin, self.height + 2.0 * margin];
        self.fitted(size)
    }

    /// Shrunk to a size that viewers open and memory holds.
    pub fn capped(self) -> Scene {
        let by_area = (MAX_PIXELS / (self.width * self.height)).sqrt();
        let scale = (MAX_SIDE / self.width.max(self.height)).min(by_area).min(1.0);
        let size = [self.width, self.height].map(|side| (side * scale).floor().max(1.0));
        self.fitted(size)
    }

    pub fn pixel_size(&self) -> (u32, u32) {
        (self.width as u32, self.height as u32)
    }

    pub fn fill(&mut self, area: Area, colour: RGBColor) {
        self.shapes.push((Shape::Rectangle(area), colour));
    }

    /// A crisp horizontal or vertical line with square ends.
    pub fn rule(&mut self, from: Xy, to: Xy, width: f64, colour: RGBColor) {
        let corner = [from[0].min(to[0]), from[1].min(to[1])];
        let line = Area::new(corner, [(to[0] - from[0]).abs(), (to[1] - from[1]).abs()]);
        self.fill(line.inset(-width.round().max(1.0) / 2.0), colour);
    }

    /// Rules along the edges of `area`.
    pub fn frame(&mut self, area: Area, width: f64, colour: RGBColor) {
        let corners = area.corners();
        for side in 0..4 {
            self.rule(corners[side], corners[(side + 1) % 4], width, colour);
        }
    }

    pub fn line(&mut self, from: Xy, to: Xy, width: f64, colour: RGBColor) {
        self.shapes.push((Shape::Line { from, to, width }, colour));
    }

    /// A line through all of `path`, with round ends and corners.
    pub fn path(&mut self, path: &[Xy], width: f64, colour: RGBColor) {
        path.windows(2).for_each(|ends| self.line(ends[0], ends[1], width, colour));
        if width > 2.0 {
            path.iter().for_each(|&corner| self.disc(corner, width / 2.0, colour));
        }
    }

    /// The two barbs of an arrow that ends at `to`.
    pub fn arrowhead(&mut self, from: Xy, to: Xy, length: f64, width: f64, colour: RGBColor) {
        let angle = (from[1] - to[1]).atan2(from[0] - to[0]);
        let barb = |angle: f64| [to[0] + length * angle.cos(), to[1] + length * angle.sin()];
        self.path(&[barb(angle - 0.55), to, barb(angle + 0.55)], width, colour);
    }

    pub fn dashed_line(&mut self, from: Xy, to: Xy, width: f64, colour: RGBColor) {
        self.dashes(from, to, 4.0 * width, width, colour);
    }

    /// A dash about every `pitch` pixels.
    pub fn dashes(&mut self, from: Xy, to: Xy, pitch: f64, width: f64, colour: RGBColor) {
        let dashes = (distance(from, to) / pitch).ceil().min(40.0);
        for dash in 0..dashes as u32 {
            let along = |part: f64| between(from, to, (f64::from(dash) + part) / dashes);
            self.line(along(0.2), along(0.8), width, colour);
        }
    }

    pub fn disc(&mut self, centre: Xy, radius: f64, colour: RGBColor) {
        self.shapes.push((Shape::Disc { centre, radius }, colour));
    }

    pub fn polygon(&mut self, contours: Vec<Vec<Xy>>, colour: RGBColor) {
        self.shapes.push((Shape::Polygon(contours), colour));
    }

    /// One line of anybody's text.
    pub fn text(&mut self, text: &str, at: Xy, pen: Pen, colour: RGBColor) {
        if !text.is_empty() {
            let text = text.chars().map(printable).collect();
            self.shapes.push((Shape::Text { text, at, pen }, colour));
        }
    }
}

pub(super) fn largest(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(0.0, f64::max)
}

pub(super) fn distance(from: Xy, to: Xy) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

/// The point that is `part` of the way along.
pub(super) fn between(from: Xy, to: Xy, part: f64) -> Xy {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * part)
}

/// A circle as a polygon, which looks round up to that `zoom`.
pub(super) fn circle(centre: Xy, radius: f64, zoom: f64) -> Vec<Xy> {
    corners_around(centre, &[radius], 16 + (radius * zoom) as usize)
}

/// Corners evenly spread around `centre`, from the top; their distances cycle through `radii`.
pub(super) fn corners_around(centre: Xy, radii: &[f64], corners: usize) -> Vec<Xy> {
    let corner = |index: usize| {
        let (sin, cos) = (std::f64::consts::TAU * index as f64 / corners as f64).sin_cos();
        let radius = radii[index % radii.len()];
        [centre[0] + radius * sin, centre[1] - radius * cos]
    };
    (0..corners).map(corner).collect()
}
