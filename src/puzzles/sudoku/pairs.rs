//! Naked and hidden pairs: two cells of a unit that share two values between them.
//!
//! Matching finds these and more, but costs more than a small grid's whole solve.

use super::{Candidates, Digits};

impl Candidates<'_> {
    /// Returns whether any candidate went.
    pub(super) fn prune_pairs(&mut self) -> bool {
        let (mut has_pruned, mut cells) = (false, Vec::with_capacity(self.size()));
        for unit in 0..self.lacking.len() {
            cells.clear();
            cells.extend(self.unit(unit).cells().filter(|&cell| self.values[cell] == 0));
            let mut seen = [Digits::NONE; 3];
            for open in cells.iter().map(|&cell| self.open[cell]) {
                seen = [seen[0] | open, seen[1] | seen[0] & open, seen[2] | seen[1] & open];
            }
            for (at, &first) in cells.iter().enumerate() {
                for &second in &cells[..at] {
                    let (one, other) = (self.open[first], self.open[second]);
                    let hidden = one & other & !seen[2];
                    let pair = if one == other && one.len() == 2 { one } else { hidden };
                    if pair.is_empty() || pair.len() != 2 {
                        continue;
                    }
                    for &cell in &cells {
                        let kept = if cell == first || cell == second { pair } else { !pair };
                        has_pruned |= !(self.open[cell] & !kept).is_empty();
                        self.open[cell] &= kept;
                    }
                }
            }
        }
        has_pruned
    }
}
