//! The parts of checkers that genres share. Nothing here sees a model.

use super::Pencil;
use super::answer::{Marking, SHADED, name_clue};
use super::size::{Side, Size};
use crate::present::counted;

/// A broken rule.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub text: String,
    /// Where to look.
    pub cells: Vec<usize>,
    /// Whether more marks cannot mend it, so that it is a fault on an unfinished board too.
    pub is_lasting: bool,
}

pub(crate) struct Judge<'p> {
    pub puzzle: &'p Pencil,
    pub size: Size,
    pub values: &'p [u32],
    faults: Vec<Fault>,
}

impl Pencil {
    /// The rules that an answer breaks. Where it is unfinished, its empty cells are 0.
    pub fn faults(&self, values: &[u32]) -> Vec<Fault> {
        let mut judge = Judge { puzzle: self, size: self.size, values, faults: Vec::new() };
        let most = match self.genre.marking {
            Marking::Shading | Marking::Objects { .. } => 1,
            Marking::Loop => SHADED - 1,
            Marking::Either { .. } => 2,
            Marking::Bridges => 8,
            Marking::Lines => 2 * SHADED - 1,
            Marking::Numbers | Marking::Regions => super::clue::MAX_NUMBER,
        };
        if values.len() != self.size.area() || values.iter().any(|&value| value > most) {
            judge.broken([], "the answer does not fit the grid".to_owned());
        } else {
            (self.genre.check)(&mut judge);
        }
        judge.faults
    }
}

impl<'p> Judge<'p> {
    pub fn fault(&mut self, is_lasting: bool, cells: impl AsRef<[usize]>, text: String) {
        self.faults.push(Fault { text, cells: cells.as_ref().to_vec(), is_lasting });
    }

    /// A fault that more marks cannot mend.
    pub fn broken(&mut self, cells: impl AsRef<[usize]>, text: String) {
        self.fault(true, cells, text);
    }

    /// One that they may.
    pub fn unmet(&mut self, cells: impl AsRef<[usize]>, text: String) {
        self.fault(false, cells, text);
    }

    pub fn name(&self, cell: usize) -> String {
        self.size.name(cell)
    }

    /// Such as `the 3 in row 1, column 2`.
    pub fn clue(&self, at: usize) -> String {
        name_clue(self.puzzle, at)
    }

    /// How many of some cells have a value.
    pub fn tally(&self, cells: impl IntoIterator<Item = usize>, value: u32) -> usize {
        cells.into_iter().filter(|&cell| self.values[cell] == value).count()
    }

    /// Something that marks add up to must be just `wanted`.
    pub fn count(
        &mut self,
        cells: &[usize],
        [found, wanted]: [usize; 2],
        noun: &str,
        whose: &dyn Fn(&Judge) -> String,
    ) {
        if found != wanted {
            let text = format!("{} needs {}, but has {found}", whose(self), counted(wanted, noun));
            self.fault(found > wanted, cells, text);
        }
    }

    /// No two cells with this value share a side.
    pub fn apart(&mut self, shaded: u32) {
        for [a, b] in self.size.pairs() {
            if self.values[a] == shaded && self.values[b] == shaded {
                let text =
                    format!("the shaded cells in {} and {} touch", self.name(a), self.name(b));
                self.broken([a, b], text);
            }
        }
    }

    pub fn no_square(&mut self, value: u32, adjective: &str) {
        for square in self.size.squares() {
            if self.tally(square, value) == 4 {
                let text =
                    format!("the 2x2 cells from {} are all {adjective}", self.name(square[0]));
                self.broken(square, text);
            }
        }
    }

    /// There is one of these parts at most. The smallest is blamed.
    pub fn one_part(&mut self, parts: &[Vec<usize>], is_lasting: bool, what: &str) {
        if let Some(part) = parts.iter().min_by_key(|part| part.len()).filter(|_| parts.len() > 1) {
            let text = format!("{what} are not connected: {} is cut off", self.name(part[0]));
            self.fault(is_lasting, part, text);
        }
    }

    /// The cells with this value are connected.
    pub fn connected(&mut self, value: u32, adjective: &str) {
        let parts = self.size.islands(&|cell| self.values[cell] == value);
        self.one_part(&parts, value == 0, &format!("the {adjective} cells"));
    }

    /// Shaded cells do not touch, and the others are connected.
    pub fn scattered(&mut self) {
        self.apart(1);
        self.connected(0, "unshaded");
    }

    pub fn clues_are_unshaded(&mut self) {
        for cell in self.puzzle.clued().filter(|&cell| self.values[cell] != 0) {
            self.broken([cell], format!("{} must be left as it is", self.clue(cell)));
        }
    }

    /// Each of these cells has a value, of at most `most`.
    pub fn filled(&mut self, cells: impl IntoIterator<Item = usize>, most: usize) {
        for cell in cells {
            match self.values[cell] as usize {
                0 => self.unmet([cell], format!("{} is empty", self.name(cell))),
                value if value > most => self
                    .broken([cell], format!("the {value} in {} is over {most}", self.name(cell))),
                _ => {}
            }
        }
    }

    /// A cell with a number as its clue has that value.
    pub fn keeps_givens(&mut self) {
        for (cell, number) in self.puzzle.numbers() {
            if self.values[cell] != number {
                let text = format!("{} is given, and must stay", self.clue(cell));
                self.fault(self.values[cell] != 0, [cell], text);
            }
        }
    }

    /// No number is in two of these cells.
    pub fn distinct(&mut self, cells: &[usize]) {
        let mut seen = std::collections::BTreeMap::new();
        for &cell in cells.iter().filter(|&&cell| self.values[cell] != 0) {
            if let Some(first) = seen.insert(self.values[cell], cell) {
                let (value, places) = (self.values[cell], [first, cell].map(|at| self.name(at)));
                self.broken([first, cell], format!("{value} is in both {}", places.join(" and ")));
            }
        }
    }

    pub fn latin_square(&mut self) {
        self.filled(self.size.cells(), self.size.rows);
        self.size.lines().for_each(|line| self.distinct(&line.cells));
    }

    /// The lines, each as its cells. They must meet at the cells' sides, and neither branch nor end
    /// but where a cell `is_end`.
    pub fn lines(&mut self, is_end: &dyn Fn(usize) -> bool) -> Vec<Vec<usize>> {
        let (size, values) = (self.size, self.values);
        for cell in size.cells() {
            let (exits, wanted) = (values[cell] % SHADED, if is_end(cell) { 1 } else { 2 });
            let is_met = |side: Side| {
                size.step(cell, side).is_some_and(|next| values[next] & side.opposite().bit() > 0)
            };
            let is_loose =
                Side::ALL.into_iter().any(|side| exits & side.bit() > 0 && !is_met(side));
            if exits.count_ones() > wanted {
                self.broken([cell], format!("too many lines meet in {}", self.name(cell)));
            } else if is_loose || exits > 0 && exits.count_ones() < wanted {
                self.unmet([cell], format!("a line ends in {}", self.name(cell)));
            } else if exits > 0 && values[cell] > SHADED {
                self.broken(
                    [cell],
                    format!("a line passes the shaded cell in {}", self.name(cell)),
                );
            }
        }
        size.parts(&|cell| !values[cell].is_multiple_of(SHADED), &|a, b| {
            is_linked(size, values, a, b)
        })
    }

    pub fn one_loop(&mut self) {
        let lines = self.lines(&|_| false);
        let is_closed =
            |line: &Vec<usize>| line.iter().all(|&at| self.values[at].count_ones() == 2);
        self.one_part(&lines, lines.iter().any(is_closed), "the lines");
        if lines.is_empty() {
            self.unmet([], "there is no loop".to_owned());
        }
    }

    /// The cells' sides make up one loop.
    pub fn loop_around(&mut self) {
        let (size, corners) = (self.size, self.size.corners());
        let mut exits = vec![0; corners.area()];
        for (cell, side) in size.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
            let has = |cell: usize, side: Side| self.values[cell] & side.bit() > 0;
            if !has(cell, side) {
                continue;
            } else if size.step(cell, side).is_some_and(|next| !has(next, side.opposite())) {
                self.broken([cell], format!("{} and its neighbour disagree", self.name(cell)));
            }
            let [row, column] = size.split(cell);
            let from = corners.cell(
                row + usize::from(side == Side::South),
                column + usize::from(side == Side::East),
            );
            let along =
                if matches!(side, Side::North | Side::South) { Side::East } else { Side::South };
            exits[from] |= along.bit();
            exits[corners.step(from, along).unwrap_or(from)] |= along.opposite().bit();
        }
        let mut on_corners = Judge { size: corners, values: &exits, faults: Vec::new(), ..*self };
        on_corners.one_loop();
        for Fault { text, cells, is_lasting } in on_corners.faults {
            let around = cells.into_iter().flat_map(|corner| size.around_corner(corner)).flatten();
            let text = text
                .replace("in row", "at the corner in row")
                .replace(": row", ": the corner in row");
            self.fault(is_lasting, Vec::from_iter(around), text);
        }
    }

    pub fn nothing_is_shaded(&mut self) {
        for cell in self.size.cells().filter(|&cell| self.values[cell] >= SHADED) {
            self.broken([cell], format!("{} is shaded, which no cell may be", self.name(cell)));
        }
    }

    /// The regions, each with its clue. Each must be connected, and have one of these cells.
    pub fn regions(&mut self, noun: &str) -> Vec<(Vec<usize>, usize)> {
        self.filled(self.size.cells(), usize::MAX);
        let mut clues =
            vec![Vec::new(); self.values.iter().max().map_or(0, |&most| most as usize + 1)];
        for (at, seed) in self.puzzle.clued().zip(self.puzzle.seeds()) {
            clues[self.values[seed] as usize].push(at);
        }
        let (mut regions, mut seen) = (Vec::new(), std::collections::BTreeSet::from([0]));
        for cells in self.size.patches(self.values) {
            let (value, place) = (self.values[cells[0]], self.name(cells[0]));
            match clues[value as usize][..] {
                _ if value == 0 => {}
                _ if !seen.insert(value) => {
                    self.unmet(cells, format!("the region at {place} is in several parts"))
                }
                [at] => regions.push((cells, at)),
                ref own => {
                    let text = format!("the region at {place} has {}", counted(own.len(), noun));
                    self.fault(own.is_empty() && !self.values.contains(&0), cells, text)
                }
            }
        }
        regions
    }
}

/// Whether a line leaves a cell for its neighbour.
pub(super) fn is_linked(size: Size, values: &[u32], from: usize, to: usize) -> bool {
    Side::ALL
        .into_iter()
        .any(|side| values[from] & side.bit() > 0 && size.step(from, side) == Some(to))
}
