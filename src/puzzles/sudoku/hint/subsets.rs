//! Subsets and fish: one counting argument, seen from three sides.
//!
//! If N things that each need a partner have only N possible partners between them, then nothing
//! else can have those partners. In a naked subset, cells of a unit need values; in a hidden subset,
//! values need cells of a unit; in a fish, rows need columns for one value, or the other way round.

use super::{Digits, Search, choose};
use crate::puzzle::hint::{Hint, listed};

fn set(members: impl IntoIterator<Item = usize>) -> Digits {
    members.into_iter().fold(Digits::NONE, |all, member| all | Digits::one(member))
}

impl Search<'_> {
    /// Where along a unit a digit may go.
    fn offsets(&self, unit: usize, digit: usize) -> Digits {
        let cells = self.unit(unit).cells().enumerate();
        set(cells.filter(|&(_, cell)| self.open[cell].contains(digit)).map(|(offset, _)| offset))
    }

    pub(super) fn naked_subset(&self, count: usize) -> Option<Hint> {
        self.all_units().filter(|&unit| self.lacking[unit].len() > count).find_map(|unit| {
            let cells: Vec<usize> = self.unit(unit).cells().collect();
            let sets: Vec<Digits> = cells.iter().map(|&cell| self.open[cell]).collect();
            choose(&sets, count, count, &mut |chosen, digits| {
                let own: Vec<usize> = chosen.iter().map(|&at| cells[at]).collect();
                let removes =
                    self.among(cells.iter().copied().filter(|cell| !own.contains(cell)), digits);
                removes.first()?;
                let (name, names) = (self.unit_name(unit), self.names(&own, "and"));
                let values = self.symbols(digits, "and");
                let argument = format!("In {name}, {names} can only hold {values} between them");
                let technique = ["naked pair", "naked triple", "naked quad"][count - 2];
                Some(Hint {
                    cells: self.positions(cells.iter().copied()),
                    pattern: self.among(own, digits),
                    ..self.removal(technique, argument, removes)
                })
            })
        })
    }

    /// If `is_direct`, it must leave a hidden single in its unit.
    pub(super) fn hidden_subset(&self, count: usize, is_direct: bool) -> Option<Hint> {
        self.all_units().filter(|&unit| self.lacking[unit].len() > count).find_map(|unit| {
            let cells: Vec<usize> = self.unit(unit).cells().collect();
            let mut sets = vec![Digits::NONE; self.size()];
            for (offset, &cell) in cells.iter().enumerate() {
                self.open[cell].iter().for_each(|digit| sets[digit] |= Digits::one(offset));
            }
            choose(&sets, count, count, &mut |chosen, offsets| {
                if is_direct && !sets.iter().any(|&other| (other & !offsets).len() == 1) {
                    return None;
                }
                let own: Vec<usize> = offsets.iter().map(|at| cells[at]).collect();
                let digits = set(chosen.iter().copied());
                let removes = self.among(own.iter().copied(), !digits);
                removes.first()?;
                let (name, names) = (self.unit_name(unit), self.names(&own, "and"));
                let argument =
                    format!("In {name}, {} can only go in {names}", self.symbols(digits, "and"));
                let technique = ["hidden pair", "hidden triple", "hidden quad"][count - 2];
                Some(Hint {
                    cells: self.positions(cells.iter().copied()),
                    pattern: self.among(own, digits),
                    ..self.removal(technique, argument, removes)
                })
            })
        })
    }

    pub(super) fn fish(&self, count: usize) -> Option<Hint> {
        let size = self.size();
        let views = (0..size).flat_map(|digit| [(digit, 0), (digit, 1)]);
        views.take_while(|_| !self.stop.is_due()).find_map(|(digit, kind)| {
            let (base, cover) = (kind * size, (1 - kind) * size);
            let sets: Vec<Digits> =
                (0..size).map(|line| self.offsets(base + line, digit)).collect();
            choose(&sets, count, count, &mut |lines, crossing| {
                let covered = crossing.iter().flat_map(|line| self.places(cover + line, digit));
                let (own, victims): (Vec<usize>, Vec<usize>) =
                    covered.partition(|&cell| lines.contains(&(self.units(cell)[kind] - base)));
                victims.first()?;
                let numbers =
                    |lines: Digits| listed(lines.iter().map(|line| (line + 1).to_string()), "and");
                let nouns = ["rows", "columns"];
                let argument = format!(
                    "In {} {}, {} can only go in {} {}",
                    nouns[kind],
                    numbers(set(lines.iter().copied())),
                    self.symbol(digit),
                    nouns[1 - kind],
                    numbers(crossing)
                );
                let technique = ["X-wing", "swordfish", "jellyfish"][count - 2];
                Some(Hint {
                    cells: self
                        .positions(lines.iter().flat_map(|line| self.unit(base + line).cells())),
                    pattern: self.among(own, Digits::one(digit)),
                    ..self.removal(technique, argument, self.among(victims, Digits::one(digit)))
                })
            })
        })
    }
}
