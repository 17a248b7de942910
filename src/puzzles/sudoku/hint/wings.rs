//! Wings, from the XY-wing up, as one pattern.
//!
//! Some cells of a unit have one more value between them than they are cells, so they use all their
//! values but one. Beside them stands a cell with just two of those values, X and Z, and it sees
//! every X among them. If it holds X, they lose X and must use Z. So Z is in that cell or among them,
//! and leaves any cell that sees all those places.

use super::{Digits, Search, choose};
use crate::puzzle::hint::Hint;

impl Search<'_> {
    /// A wing of `count` cells in all. If `only_pairs`, each of them has two candidates.
    pub(super) fn wing(&self, count: usize, only_pairs: bool) -> Option<Hint> {
        let pairs: Vec<usize> =
            (0..self.open.len()).filter(|&cell| self.open[cell].len() == 2).collect();
        self.all_units().filter(|&unit| self.lacking[unit].len() >= count).find_map(|unit| {
            let cells: Vec<usize> = self.unit(unit).cells().collect();
            let allowed = |&cell: &usize| {
                Some(self.open[cell])
                    .filter(|own| !only_pairs || own.len() == 2)
                    .unwrap_or_default()
            };
            let sets: Vec<Digits> = cells.iter().map(allowed).collect();
            choose(&sets, count - 1, count, &mut |chosen, digits| {
                let body: Vec<usize> = chosen.iter().map(|&at| cells[at]).collect();
                let fits =
                    |&&tip: &&usize| (self.open[tip] & !digits).is_empty() && !body.contains(&tip);
                pairs.iter().filter(fits).find_map(|&tip| {
                    self.open[tip].iter().find_map(|x| self.wing_of(&body, digits, tip, x))
                })
            })
        })
    }

    fn wing_of(&self, body: &[usize], digits: Digits, tip: usize, x: usize) -> Option<Hint> {
        let holding =
            |digit| body.iter().copied().filter(move |&cell| self.open[cell].contains(digit));
        holding(x).all(|cell| self.sees(cell, tip)).then_some(())?;
        let z = (self.open[tip] & !Digits::one(x)).iter().next()?;
        let ends: Vec<usize> = holding(z).chain([tip]).collect();
        let removes = self.among(self.seeing(&ends, z), Digits::one(z));
        removes.first()?;
        let all = || body.iter().copied().chain([tip]);
        let technique = match body.len() {
            2 if all().all(|cell| self.open[cell].len() == 2) => "XY-wing",
            2 => "XYZ-wing",
            3 => "WXYZ-wing",
            _ => "VWXYZ-wing",
        };
        let (name, rest) = (self.name(tip), self.symbols(digits & !Digits::one(x), "and"));
        let (x, z) = (self.symbol(x), self.symbol(z));
        let argument = format!(
            "{name} holds {z} or {x}. If it holds {x}, then {} are left with {rest}. Either way, {z} is in {}",
            self.names(body, "and"),
            self.names(&ends, "or"),
        );
        Some(Hint {
            cells: self.positions(all()),
            pattern: self.among(all(), digits),
            ..self.removal(technique, argument, removes)
        })
    }
}
