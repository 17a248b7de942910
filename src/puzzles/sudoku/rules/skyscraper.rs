//! A skyscraper clue: how many values of a line are seen from outside, where each hides all the
//! lower ones behind it.

use std::sync::Arc;

use puzzlesat_encodings::{Linear, Lit};

use super::outside::{FORM, Outside};
use super::{Faults, Grid, GridModel, GridRule, Kind, unless, values};
use crate::puzzle::drawing::Mark;

pub(super) static SKYSCRAPER: Kind = Kind {
    names: &["skyscraper", "skyscrapers"],
    form: FORM,
    read: |words, _| Ok(Arc::new(Skyscraper(Outside::read(words)?))),
};

struct Skyscraper(Outside);

impl GridRule for Skyscraper {
    fn post(&self, out: &mut GridModel) {
        let (cells, size, count) = (self.0.cells(), out.size, self.0.number);
        out.because(format!("{count} skyscrapers are seen in {}", self.0.line()));
        let (seen, reached) = (out.fresh("seen", size), out.fresh("reached", size * size));
        // For each height from 1, whether a cell so far is at least that high.
        let mut before = &vec![Lit::FALSE; size][..];
        for (at, now) in reached.chunks(size).enumerate() {
            let own = out.int(cells[at]);
            for height in 0..size {
                let (is, higher) = (out.is(own, height + 1), now.get(height + 1).copied());
                out.define_any(now[height], &[before[height], higher.unwrap_or(Lit::FALSE), is]);
                out.clause([!is, before[height], seen[at]]);
                out.clause([!is, !before[height], !seen[at]]);
            }
            // Too high a value too early would leave too few to be seen behind it.
            out.restrict(cells[at], |value| at + 1 + size - value >= count);
            before = now;
        }
        out.require(Linear::sum(seen).equals(count as i64));
    }

    fn check(&self, grid: &Grid) -> Faults {
        let cells = self.0.cells();
        let held = values(grid, &cells);
        let is_seen = |&at: &usize| held[..at].iter().all(|&earlier| earlier < held[at]);
        unless((0..held.len()).filter(is_seen).count() == self.0.number, &cells)
    }

    fn check_unfinished(&self, grid: &Grid) -> Faults {
        let cells = self.0.cells();
        let held: Vec<usize> =
            values(grid, &cells).into_iter().take_while(|&value| value != 0).collect();
        let is_seen = |&at: &usize| held[..at].iter().all(|&earlier| earlier < held[at]);
        let seen = (0..held.len()).filter(is_seen).count();
        // Only values above the highest so far can still be seen.
        let higher = cells.len() - held.iter().max().unwrap_or(&0);
        unless((seen + higher.min(1)..=seen + higher).contains(&self.0.number), &cells)
    }

    fn draw(&self) -> Vec<Mark> {
        vec![self.0.draw_framed(true)]
    }
}
