//! A whisper line: neighbours on it differ by at least half the size, rounded up, or by its number.

use std::sync::Arc;

use super::{Cell, Faults, Grid, GridModel, GridRule, Kind, failing, marks, name, steps};
use crate::puzzle::drawing::{Badge, Mark, Paint};

pub(super) static WHISPERS: Kind = Kind {
    names: &["whispers", "whisper", "german-whispers", "whisper-line"],
    form: "[DIFFERENCE] CELLS",
    read: |words, context| {
        let usual = context.size.div_ceil(2);
        let gap = words.optional_number().unwrap_or(usual);
        Ok(Arc::new(Whispers { gap, is_usual: gap == usual, cells: words.path(2)? }))
    },
};

struct Whispers {
    gap: usize,
    is_usual: bool,
    cells: Vec<Cell>,
}

impl GridRule for Whispers {
    fn post(&self, out: &mut GridModel) {
        for [a, b] in steps(&self.cells) {
            out.because(format!(
                "{} and {} on a whisper line differ by {} or more",
                name(a),
                name(b),
                self.gap
            ));
            out.relate([a, b], |a, b| a + self.gap <= b || b + self.gap <= a);
        }
    }

    fn check(&self, grid: &Grid) -> Faults {
        failing(grid, steps(&self.cells), |a, b| a.abs_diff(b) >= self.gap)
    }

    fn draw(&self) -> Vec<Mark> {
        let label = Badge::text(marks::middle(&self.cells[..2]), 0.3, format!("≥{}", self.gap));
        let line = marks::line(&self.cells, marks::THICK, Paint::Green);
        [line.into()].into_iter().chain((!self.is_usual).then(|| label.into())).collect()
    }
}
