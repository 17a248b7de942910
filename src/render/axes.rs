//! Numbers along the top and the left of a board.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordi64;

use super::font::{Align, Pen};
use super::grid::{Cells, Grid, end};
use super::palette::MUTED;
use super::scene::{Scene, Xy};

const TICK: f64 = 5.0;
const GAP: f64 = 9.0;

#[derive(Clone, Copy)]
pub(super) enum Numbering {
    /// Rows and columns from 1, at the middle of their cells.
    Cells,
    /// Distances from the corner, in a unit of 10 to the `decimals` cells.
    Lengths { decimals: u32 },
}

pub(super) struct Axes {
    pub numbering: Numbering,
    pub pen: Pen,
}

impl Axes {
    fn label(&self, place: u32) -> String {
        match self.numbering {
            Numbering::Cells => grouped(place.into()),
            Numbering::Lengths { decimals } => length(place, decimals),
        }
    }

    /// The width of the longest label along an axis.
    fn label_width(&self, window: Cells, axis: usize) -> f64 {
        let last = end(window, axis);
        // The number before a round one has all the decimals.
        self.pen.width(&self.label(last)).max(self.pen.width(&self.label(last - 1)))
    }

    /// The room that the numbers need around the board.
    pub fn margin(&self, window: Cells) -> Xy {
        let beside = (self.label_width(window, 1) + GAP).max(self.label_width(window, 0) / 2.0);
        [beside + 2.0, self.pen.size + GAP]
    }

    pub fn draw(&self, scene: &mut Scene, grid: Grid) {
        let area = grid.area;
        let (skipped, shift) = match self.numbering {
            Numbering::Cells => (1, 0.5),
            Numbering::Lengths { .. } => (0, 0.0),
        };
        for axis in [0, 1] {
            let extent = [self.label_width(grid.window, 0), self.pen.size][axis];
            let spacing = (extent + self.pen.size * 0.4) / grid.cell_size()[axis];
            let places = ticks(grid.window[axis] + skipped, end(grid.window, axis), spacing);
            let needs_ticks = skipped == 0 || spacing > 1.0;
            for place in places {
                let at = grid.pixel(axis, f64::from(place) - shift);
                let beyond = |by: f64| [[at, area.y - by], [area.x - by, at]][axis];
                if needs_ticks {
                    scene.rule(beyond(1.0), beyond(TICK), 1.0, MUTED);
                }
                let (away, align) =
                    [(GAP + self.pen.size * 0.4, Align::Middle), (GAP, Align::End)][axis];
                scene.text(&self.label(place), beyond(away), self.pen.aligned(align), MUTED);
            }
        }
    }
}

/// Both ends and the round numbers between them, at least `spacing` apart.
fn ticks(first: u32, last: u32, spacing: f64) -> Vec<u32> {
    if spacing <= 1.0 {
        return (first..=last).collect();
    }
    let span = f64::from(last - first);
    if span < spacing {
        return vec![last];
    }
    let most = (span / spacing / 1.3).clamp(1.0, 12.0) as usize;
    let round = RangedCoordi64::from(i64::from(first)..i64::from(last)).key_points(most);
    let clear =
        |&place: &i64| (place - i64::from(first)).min(i64::from(last) - place) as f64 >= spacing;
    let inner = round.into_iter().filter(clear).map(|place| place as u32);
    inner.chain([first, last]).collect()
}

/// A count with commas between thousands.
pub(super) fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// A number of cells in the user's unit, exactly.
pub(super) fn length(cells: u32, decimals: u32) -> String {
    match rust_decimal::Decimal::try_new(cells.into(), decimals) {
        Ok(_) if decimals == 0 && cells >= 10_000 => grouped(cells.into()),
        Ok(length) => length.normalize().to_string(),
        Err(_) => format!("{cells}e-{decimals}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_exact_and_short() {
        let shown = [(2440, 0), (1_000_000, 0), (12_500, 3), (5, 2), (1200, 2)];
        let shown = shown.map(|(cells, decimals)| length(cells, decimals));
        assert_eq!(shown, ["2440", "1,000,000", "12.5", "0.05", "12"]);
    }

    #[test]
    fn ticks_have_both_ends_and_keep_their_distance() {
        for last in [12, 101, 999, 1_000_003, u32::MAX] {
            let spacing = f64::from(last) / 9.0;
            let mut places = ticks(1, last, spacing);
            places.sort();
            assert_eq!((places[0], places[places.len() - 1]), (1, last));
            assert!(places.windows(2).all(|pair| f64::from(pair[1] - pair[0]) >= spacing));
        }
    }
}
