//! Small markers that tell things apart without colour.

use plotters::style::RGBColor;

use super::scene::{Area, Scene, Xy, corners_around};

#[derive(Clone, Copy)]
pub(super) enum Symbol {
    Dot,
    Square,
    Triangle,
    Diamond,
    Wedge,
    Star,
    Cross,
    Plus,
}

impl Symbol {
    /// The symbols in turn.
    pub fn numbered(number: usize) -> Symbol {
        use Symbol::*;
        const ALL: [Symbol; 8] = [Dot, Square, Triangle, Diamond, Wedge, Star, Cross, Plus];
        ALL[number % ALL.len()]
    }

    /// Draws it about as heavy as a dot of that radius.
    pub fn draw(self, scene: &mut Scene, at: Xy, radius: f64, colour: RGBColor) {
        let mut strokes = |directions: [Xy; 2]| {
            for direction in directions {
                let end = |sign: f64| [0, 1].map(|axis| at[axis] + sign * direction[axis] * radius);
                scene.line(end(-1.0), end(1.0), (radius * 0.55).clamp(1.0, 4.0), colour);
            }
        };
        let corners = match self {
            Symbol::Dot => return scene.disc(at, radius, colour),
            Symbol::Cross => return strokes([[1.0, 1.0], [1.0, -1.0]]),
            Symbol::Plus => return strokes([[1.3, 0.0], [0.0, 1.3]]),
            Symbol::Square => Area::new(at, [0.0; 2]).inset(-radius * 0.9).corners().to_vec(),
            Symbol::Triangle => corners_around(at, &[radius * 1.4], 3),
            Symbol::Wedge => corners_around(at, &[radius * -1.4], 3),
            Symbol::Diamond => corners_around(at, &[radius * 1.3], 4),
            Symbol::Star => corners_around(at, &[radius * 1.5, radius * 0.65], 10),
        };
        scene.polygon(vec![corners], colour);
    }
}
