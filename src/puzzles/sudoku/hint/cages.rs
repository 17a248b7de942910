//! The techniques of Killer Sudoku. Their ratings are ours, set beside those of like steps.

use std::collections::HashMap;

use super::{Digits, Search};
use crate::present::joined;
use crate::puzzle::hint::{Claim, Hint, claimed, listed};
use crate::puzzles::sudoku::Sudoku;

/// A larger grid has too many combinations to go through, and leaves its cages to the model.
pub(crate) const KILLER_UP_TO: usize = 16;
/// A hint spells out this many combinations.
const TOLD_COMBINATIONS: usize = 4;

/// A cage with a sum, whose cells are numbered row by row.
pub(super) struct Cage {
    sum: usize,
    cells: Vec<usize>,
}

/// The cages of a puzzle that has a solution.
#[derive(Default)]
pub(super) struct Cages {
    all: Vec<Cage>,
    /// By cell. Of cages that overlap, only the first has its cells here.
    of: Vec<Option<usize>>,
}

impl Cages {
    pub fn new(sudoku: &Sudoku) -> Cages {
        let size = sudoku.size();
        if size > KILLER_UP_TO || sudoku.is_plain() {
            return Cages::default();
        }
        let mut cages = Cages { all: Vec::new(), of: vec![None; size * size] };
        for (sum, cells) in sudoku.rules.cages() {
            let mut cells: Vec<usize> = cells.iter().map(|cell| cell.0 * size + cell.1).collect();
            cells.sort_unstable();
            if cells.iter().all(|&cell| cages.of[cell].is_none()) {
                cells.iter().for_each(|&cell| cages.of[cell] = Some(cages.all.len()));
            }
            cages.all.push(Cage { sum, cells });
        }
        cages
    }

    /// The cells that may not repeat this one's value because of its cage.
    pub fn mates(&self, cell: usize) -> &[usize] {
        self.of.get(cell).copied().flatten().map_or(&[], |cage| &self.all[cage].cells)
    }
}

/// The ways to fill some empty cells so that they make a sum.
struct Fillings<'f> {
    grid: &'f Search<'f>,
    cells: &'f [usize],
    /// Whether all the cells differ. Then only the set of digits so far matters to the rest.
    are_distinct: bool,
    chosen: Vec<usize>,
    outcomes: HashMap<u32, bool>,
    /// By cell: the digits that it has in some filling.
    possible: Vec<Digits>,
    /// If the cells differ, each set of digits that fills them, as bits.
    sets: Vec<u32>,
}

impl Fillings<'_> {
    /// Whether the cells that are left can add up to `left`.
    fn extend(&mut self, set: u32, left: usize) -> bool {
        let (at, grid) = (self.chosen.len(), self.grid);
        let cells_left = self.cells.len() - at;
        if left < cells_left || left > cells_left * grid.size() {
            return false;
        } else if let Some(&outcome) = self.outcomes.get(&set) {
            return outcome;
        }
        let mut outcome = cells_left == 0;
        self.sets.extend(outcome.then_some(set));
        for digit in self.cells.get(at).into_iter().flat_map(|&cell| grid.open[cell].iter()) {
            let cell = self.cells[at];
            let clashes = |(&other, &own): (&usize, &usize)| {
                own == digit && (self.are_distinct || grid.differ(cell, other))
            };
            if digit < left && !self.cells.iter().zip(&self.chosen).any(clashes) {
                self.chosen.push(digit);
                if self.extend(set | 1 << digit, left - digit - 1) {
                    self.possible[at] |= Digits::one(digit);
                    outcome = true;
                }
                self.chosen.pop();
            }
        }
        if self.are_distinct {
            self.outcomes.insert(set, outcome);
        }
        outcome
    }
}

/// Whole units side by side, whose sum is known.
struct Area {
    name: String,
    cells: Vec<usize>,
}

impl Search<'_> {
    fn differ(&self, cell: usize, other: usize) -> bool {
        self.sees(cell, other) || cell != other && self.player.cages.mates(cell).contains(&other)
    }

    fn empty(&self, cells: &[usize]) -> Vec<usize> {
        cells.iter().copied().filter(|&cell| self.values[cell] == 0).collect()
    }

    /// What a cage's empty cells must add up to.
    fn lacks(&self, cage: &Cage) -> usize {
        cage.sum.saturating_sub(cage.cells.iter().map(|&cell| usize::from(self.values[cell])).sum())
    }

    fn fillings<'f>(&'f self, cells: &'f [usize], sum: usize, are_distinct: bool) -> Fillings<'f> {
        let (chosen, outcomes, sets) = Default::default();
        let possible = vec![Digits::NONE; cells.len()];
        let mut all =
            Fillings { grid: self, cells, are_distinct, chosen, outcomes, possible, sets };
        all.extend(0, sum);
        all
    }

    /// The hint that keeps only the digits of some fillings, if that is news.
    fn narrowing(
        &self,
        technique: &'static str,
        fillings: &Fillings,
        argument: impl FnOnce() -> String,
    ) -> Option<Hint> {
        let all = || fillings.cells.iter().copied().zip(fillings.possible.iter().copied());
        let is_news =
            |&(cell, digits): &(usize, Digits)| digits.len() == 1 || digits != self.open[cell];
        let (mut hint, mut claims) = (Hint { technique, ..Hint::default() }, Vec::new());
        for (cell, digits) in all().filter(is_news) {
            let gone = self.open[cell] & !digits;
            let (told, holds) =
                if gone.len() < digits.len() - 1 { (gone, false) } else { (digits, true) };
            match digits.len() {
                1 => hint.places.extend(self.among([cell], digits)),
                _ => hint.removes.extend(self.among([cell], gone)),
            }
            claims.extend(told.iter().map(|digit| Claim {
                subject: self.name(cell),
                holds,
                verb: "hold",
                object: self.symbol(digit).to_owned(),
            }));
        }
        let claim = (!claims.is_empty()).then(|| claimed(claims))?;
        let (text, cells) =
            (format!("{}, so {claim}.", argument()), fillings.cells.iter().copied());
        Some(Hint { text, claim: Some(claim), cells: self.positions(cells), ..hint })
    }

    /// Such as `The 17 cage at r1c1 needs 9 more, which can only be 1+8 or 2+7`.
    fn combinations(&self, cage: &Cage, fillings: &Fillings) -> String {
        let (name, left) =
            (format!("The {} cage at {}", cage.sum, self.name(cage.cells[0])), self.lacks(cage));
        let sum = |set: &u32| {
            joined((0..self.size()).filter(|at| set >> at & 1 == 1).map(|at| at + 1), "+")
        };
        let mut sets = fillings.sets.clone();
        sets.sort_unstable_by(|a, b| b.cmp(a));
        let ways = match sets.len() {
            ..=TOLD_COMBINATIONS => format!("can only be {}", listed(sets.iter().map(sum), "or")),
            count => format!("has {count} combinations left"),
        };
        match (fillings.cells.len(), left == cage.sum) {
            (1, true) => format!("{name} has one cell"),
            (1, false) => format!("{name} needs {left} more"),
            (_, true) => format!("{name} {ways}"),
            (_, false) => format!("{name} needs {left} more, which {ways}"),
        }
    }

    /// What the combinations of a cage with up to so many empty cells, or with one combination, leave.
    pub(super) fn cage_combination(&self, most: usize, or_one_set: bool) -> Option<Hint> {
        let mut first = None;
        for cage in &self.player.cages.all {
            let cells = self.empty(&cage.cells);
            if cells.is_empty() || cells.len() > most && !or_one_set {
                continue;
            }
            let fillings = self.fillings(&cells, self.lacks(cage), true);
            let is_placing = fillings.possible.iter().any(|digits| digits.len() == 1);
            if (is_placing || first.is_none()) && (cells.len() <= most || fillings.sets.len() == 1)
            {
                let argument = || self.combinations(cage, &fillings);
                first = self.narrowing("cage combination", &fillings, argument);
                if is_placing {
                    break;
                }
            }
        }
        first
    }

    /// A value that every combination of a cage has leaves the cells that see all its places there.
    pub(super) fn locked_in_cage(&self) -> Option<Hint> {
        self.player.cages.all.iter().find_map(|cage| {
            let cells = self.empty(&cage.cells);
            let fillings = self.fillings(&cells, self.lacks(cage), true);
            let shared = fillings.sets.iter().copied().reduce(|a, b| a & b)?;
            (0..self.size()).filter(|digit| shared >> digit & 1 == 1).find_map(|digit| {
                let pattern = self.among(cells.iter().copied(), Digits::one(digit));
                let places =
                    Vec::from_iter(pattern.iter().map(|at| at.row * self.size() + at.column));
                let removes = self.among(self.seeing(&places, digit), Digits::one(digit));
                (!removes.is_empty()).then(|| {
                    let (start, symbol) = (self.combinations(cage, &fillings), self.symbol(digit));
                    let argument =
                        format!("{start}; that puts {symbol} in {}", self.names(&places, "or"));
                    let cells = self.positions(cells.iter().copied());
                    Hint { cells, pattern, ..self.removal("locked in a cage", argument, removes) }
                })
            })
        })
    }

    /// The areas of so many rows, columns or boxes.
    fn areas(&self, units: usize) -> Vec<Area> {
        let (size, mut runs) = (self.size(), Vec::<Vec<usize>>::new());
        let across = self.sudoku.box_rows;
        for (first, step) in self.boxes().flat_map(|first| [(first, 1), (first, across)]) {
            let run = Vec::from_iter((0..units).map(|at| first + at * step));
            let fits = run[units - 1] < 3 * size
                && (step > 1 || (first - 2 * size) % across + units <= across);
            runs.extend((fits && (units > 1 || step == 1)).then_some(run));
        }
        let firsts = self.lines().filter(|first| first % size + units <= size);
        runs.extend(firsts.map(|first| Vec::from_iter(first..first + units)));
        let area = |run: Vec<usize>| Area {
            name: listed(run.iter().map(|&unit| self.unit_name(unit)), "and"),
            cells: run.iter().flat_map(|&unit| self.unit(unit).cells()).collect(),
        };
        runs.into_iter().map(area).collect()
    }

    /// The rule of 45: whole units have a known sum, and so have the cages in them. The difference
    /// lies in the cells that are left over, or in those that stick out.
    pub(super) fn rule_of_45(&self, most_units: usize, cells: usize) -> Option<Hint> {
        let units =
            (1..=most_units.min(self.size() - 1)).filter(|_| !self.player.cages.all.is_empty());
        units.flat_map(|units| self.areas(units)).find_map(|area| self.balance(&area, cells))
    }

    fn balance(&self, area: &Area, most: usize) -> Option<Hint> {
        let (Cages { all, of }, size) = (&self.player.cages, self.size());
        let (empty, total) = (self.empty(&area.cells), area.cells.len() * (size + 1) / 2);
        let mut touched: Vec<usize> = empty.iter().filter_map(|&cell| of[cell]).collect();
        let is_covered = touched.len() == empty.len();
        touched.sort_unstable();
        touched.dedup();
        let mut inside: usize = area.cells.iter().map(|&cell| usize::from(self.values[cell])).sum();
        let mut innies = Vec::from_iter(empty.iter().copied().filter(|&cell| of[cell].is_none()));
        let (mut outies, mut crossing) = (Vec::new(), 0);
        for cage in touched.into_iter().map(|cage| &all[cage]) {
            let (within, beyond): (Vec<usize>, Vec<usize>) =
                self.empty(&cage.cells).into_iter().partition(|cell| empty.contains(cell));
            if beyond.is_empty() {
                inside += self.lacks(cage);
            } else {
                crossing += self.lacks(cage);
                innies.extend(within);
                outies.extend(beyond);
            }
        }
        let left = total.checked_sub(inside)?;
        // With no cage inside, the rule says nothing that the units do not.
        innies.retain(|_| left > 0 && inside > 0);
        let sides = [(innies, left, false), (outies, crossing.saturating_sub(left), true)];
        sides.into_iter().find_map(|(mut cells, sum, is_outside)| {
            if !(1..=most).contains(&cells.len()) || is_outside && !is_covered {
                return None;
            }
            cells.sort_unstable();
            let argument = || {
                let (name, names) = (&area.name, self.names(&cells, "and"));
                let start = format!("The sum of {name} is {total}, of which the filled cells and the cages inside make {inside}");
                match is_outside {
                    false => format!("{start}. That leaves {left} for {names}"),
                    true => format!("{start}. That leaves {left} of the {crossing} that the cages across the border need, and {sum} for {names} outside"),
                }
            };
            let hint = self.narrowing("rule of 45", &self.fillings(&cells, sum, false), argument)?;
            let pattern = self.among(cells.iter().copied(), Digits::below(size));
            Some(Hint { cells: self.positions(area.cells.iter().copied()), pattern, ..hint })
        })
    }
}
