//! Singles and locked candidates, put into words.

use std::ops::Range;

use super::{Digits, Search};
use crate::puzzle::hint::Hint;

impl Search<'_> {
    fn placement(&self, technique: &'static str, text: String, cell: usize, digit: usize) -> Hint {
        Hint { technique, text, places: vec![self.candidate(cell, digit)], ..Hint::default() }
    }

    /// The hidden single of a unit that has one empty cell left.
    pub(super) fn last_cell(&self) -> Option<Hint> {
        let is_nearly_full = |&unit: &usize| self.lacking[unit].len() == 1;
        self.hidden_single(self.boxes().chain(self.lines()).filter(is_nearly_full))
    }

    /// A value that has one place left in a unit.
    pub(super) fn hidden_single(&self, mut units: impl Iterator<Item = usize>) -> Option<Hint> {
        let (unit, digit) =
            units.find_map(|unit| Some((unit, self.hidden_in(unit).iter().next()?)))?;
        let cell = *self.places(unit, digit).first()?;
        let (name, symbol) = (self.unit_name(unit), self.symbol(digit));
        let text = format!("In {name}, {symbol} can only go in {}.", self.name(cell));
        let cells = self.positions(self.unit(unit).cells());
        Some(Hint { cells, ..self.placement("hidden single", text, cell, digit) })
    }

    /// A cell that has one candidate left.
    pub(super) fn naked_single(&self) -> Option<Hint> {
        let cell = self.open.iter().position(|digits| digits.len() == 1)?;
        let digit = self.open[cell].iter().next()?;
        let (name, symbol) = (self.name(cell), self.symbol(digit));
        let text = format!("Every other value is ruled out of {name}, so it must hold {symbol}.");
        Some(Hint {
            cells: self.positions([cell]),
            ..self.placement("naked single", text, cell, digit)
        })
    }

    /// A value whose places in one of these units all lie in another unit too, and so leaves the
    /// rest of that one. If `is_direct`, this must leave a hidden single in a unit of the first kind.
    pub(super) fn locked(&self, units: Range<usize>, is_direct: bool) -> Option<Hint> {
        for unit in units.take_while(|_| !self.stop.is_due()) {
            let kind = unit / self.size();
            for digit in self.lacking[unit].iter() {
                let places = self.places(unit, digit);
                let &first = places.first()?;
                let is_shared = |&other: &usize| {
                    other != kind
                        && places
                            .iter()
                            .all(|&cell| self.units(cell)[other] == self.units(first)[other])
                };
                let Some(other) = (0..3).find(is_shared).map(|kind| self.units(first)[kind]) else {
                    continue;
                };
                let mut victims = self.places(other, digit);
                victims.retain(|cell| !places.contains(cell));
                let leaves_single = |&victim: &usize| {
                    let rest = self.places(self.units(victim)[kind], digit);
                    rest.iter().filter(|cell| !victims.contains(cell)).count() == 1
                };
                if victims.is_empty() || is_direct && !victims.iter().any(leaves_single) {
                    continue;
                }
                let technique = match kind {
                    2 => "locked candidates (pointing)",
                    _ => "locked candidates (claiming)",
                };
                let (own, other, symbol) =
                    (self.unit_name(unit), self.unit_name(other), self.symbol(digit));
                let argument = format!("In {own}, {symbol} can only go in {other}");
                return Some(Hint {
                    cells: self.positions(self.unit(unit).cells()),
                    pattern: self.among(places, Digits::one(digit)),
                    ..self.removal(technique, argument, self.among(victims, Digits::one(digit)))
                });
            }
        }
        None
    }
}
