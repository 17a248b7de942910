//! Small tags on a packing: a cut's number, or the letter of a part that is thinner than its text.

use super::font::Pen;
use super::palette::{INK, PAPER, ink};
use super::scene::{Area, Scene, Xy, between};
use crate::puzzle::drawing::Role;

/// Where along a line a tag may stand, from the best place to the worst.
const PLACES: [f64; 9] = [0.5, 0.25, 0.75, 0.12, 0.88, 0.38, 0.62, 0.04, 0.96];
const PEN: Pen = Pen::new(10.0);
// Lengths in pixels.
const HEIGHT: f64 = 12.0;
const LEADERS: [f64; 4] = [14.0, 21.0, 29.0, 38.0];

pub(super) struct Tag<'t> {
    pub text: &'t str,
    /// A cut's tag is dark, and a part's is white.
    pub is_cut: bool,
    /// The line that it belongs to.
    pub line: [Xy; 2],
}

impl Tag<'_> {
    fn pen(&self) -> Pen {
        Pen { bold: self.is_cut, ..PEN }
    }

    fn area(&self, [x, y]: Xy) -> Area {
        let width = (self.pen().width(self.text) + 5.0).max(HEIGHT);
        Area::new([x - width / 2.0, y - HEIGHT / 2.0], [width, HEIGHT])
    }

    fn is_free(&self, at: Xy, taken: &[Area]) -> bool {
        // Its round ends leave the corners free.
        let area = self.area(at).inset(0.5);
        taken.iter().all(|own| own.shared_with(area) <= 0.0)
    }

    /// Puts it on its line, where it hides nothing that is `taken`, and if possible nothing that is
    /// `shunned`. Says whether there was room.
    pub fn put_on(&self, scene: &mut Scene, taken: &mut Vec<Area>, shunned: &[Area]) -> bool {
        let places = PLACES.map(|part| between(self.line[0], self.line[1], part));
        let free = || places.into_iter().filter(|&at| self.is_free(at, taken));
        let best = free().find(|&at| self.is_free(at, shunned)).or_else(|| free().next());
        best.map(|at| self.draw(scene, at, taken)).is_some()
    }

    /// Puts it near its line, with a leader that ends there in a dot. Says whether there was room.
    pub fn put_beside(&self, scene: &mut Scene, taken: &mut Vec<Area>) -> bool {
        let is_open = |at: &Xy| {
            let dot = Area::new(*at, [0.0; 2]).inset(-1.0);
            taken.iter().all(|own| own.shared_with(dot) <= 0.0)
        };
        let places = PLACES.map(|part| between(self.line[0], self.line[1], part));
        let end = places.into_iter().find(is_open).unwrap_or(places[0]);
        // A slanting leader is not taken for a cut.
        let around = |length: f64| {
            [60.0, 120.0, 240.0, 300.0, 25.0, 155.0, 205.0, 335.0].map(|degrees: f64| {
                let (down, across) = degrees.to_radians().sin_cos();
                [end[0] + length * across, end[1] + length * down]
            })
        };
        let is_inside = |at: Xy| {
            let area = self.area(at);
            area.x.min(area.y) >= 0.0
                && area.right() <= scene.width
                && area.bottom() <= scene.height
        };
        let mut spots = LEADERS.into_iter().flat_map(around);
        let Some(at) = spots.find(|&at| is_inside(at) && self.is_free(at, taken)) else {
            return false;
        };
        scene.line(end, at, 0.8, INK);
        scene.disc(end, 1.8, INK);
        self.draw(scene, at, taken);
        true
    }

    fn draw(&self, scene: &mut Scene, at: Xy, taken: &mut Vec<Area>) {
        let area = self.area(at);
        let reach = ((area.width - HEIGHT) / 2.0).max(0.1);
        let ends = [-reach, reach].map(|aside| [at[0] + aside, at[1]]);
        scene.path(&ends, HEIGHT, if self.is_cut { ink(Role::Conflict) } else { INK });
        if !self.is_cut {
            scene.path(&ends, HEIGHT - 1.4, PAPER);
        }
        scene.text(self.text, at, self.pen(), if self.is_cut { PAPER } else { INK });
        taken.push(area);
    }
}
