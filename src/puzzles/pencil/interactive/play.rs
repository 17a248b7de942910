//! Pencil puzzles on the page, for a player.

use std::collections::BTreeSet;

use crate::present::editor::{Effect, Entries, Gesture, Places, Tool, cross, values_at};
use crate::present::interactive::Position;
use crate::present::joined;
use crate::puzzle::Puzzle;
use crate::puzzle::drawing::{Badge, Drawing, Mark, Outline, Role};
use crate::puzzle::hint::{self, Candidate};
use crate::puzzles::pencil::Pencil;
use crate::puzzles::pencil::answer::{DOWN, Marking, SHADED};
use crate::puzzles::pencil::clue::{Lattice, Vocabulary};
use crate::puzzles::pencil::draw::on_side;
use crate::puzzles::pencil::genre::Shape;
use crate::puzzles::pencil::judge::{Fault, is_linked};
use crate::puzzles::pencil::size::Side;

/// A message has room for this many faults. All are marked on the board.
const FAULTS_NAMED: usize = 3;

fn side_of(at: Candidate) -> Option<Side> {
    at.side.map(|side| match side {
        hint::Side::Top => Side::North,
        hint::Side::Left => Side::West,
        hint::Side::Right => Side::East,
        hint::Side::Bottom => Side::South,
    })
}

impl Pencil {
    pub(super) fn tools_to_play(&self) -> Vec<Tool> {
        let sweep = |name, effect, help| Tool::new(name, Gesture::Sweep, effect, help);
        let shade =
            || [sweep("Shade", Effect::TOGGLE, "Click or drag to shade cells."), Tool::empty()];
        let lines = |name, places, effect, help| {
            let crossing = "Click or drag where no line runs. The right button does that too.";
            [(name, effect, help), ("Cross", Effect::Cross, crossing)].map(
                |(name, effect, help)| Tool {
                    places,
                    ..Tool::new(name, Gesture::Join, effect, help)
                },
            )
        };
        let along = |name| {
            let help =
                "Drag from corner to corner, or click a side. Drag over a line to remove it.";
            lines(name, Places::Corners, Effect::TOGGLE, help)
        };
        match self.genre.marking {
            Marking::Shading => shade().into(),
            Marking::Objects { noun, .. } => {
                let help = "Click a cell to place one, or to remove it.";
                vec![Tool::new(noun, Gesture::Tap, Effect::TOGGLE, help), Tool::empty()]
            }
            Marking::Either { names: [first, second], .. } => vec![
                sweep(first, Effect::Fill(&[&[1], &[2]]), "Click or drag; again for the other."),
                sweep(second, Effect::Fill(&[&[2], &[1]]), "The right button does this too."),
            ],
            Marking::Loop => along("Line").into(),
            Marking::Regions => along("Border").into(),
            Marking::Lines => {
                let help = "Drag from cell to cell. Drag over a line to remove it.";
                let shades = self.shades_cells().then(shade).into_iter().flatten();
                lines("Line", Places::Cells, Effect::TOGGLE, help)
                    .into_iter()
                    .chain(shades)
                    .collect()
            }
            Marking::Bridges => {
                let help = "Drag from an island to the next; again for two bridges, or for none.";
                lines("Bridge", Places::Cells, Effect::Fill(&[&[1], &[1, 2]]), help).into()
            }
            Marking::Numbers => {
                let mut tools =
                    Tool::for_values(|tool| tool.with_numbers(1, self.greatest_value()));
                if self.genre.has_patches() {
                    tools.splice(2..2, along("Border"));
                }
                tools
            }
        }
    }

    /// Whether a genre of lines has shaded cells too.
    fn shades_cells(&self) -> bool {
        self.genre.vocabulary == Vocabulary::Arrows
    }

    pub(super) fn greatest_value(&self) -> u32 {
        match (self.genre.vocabulary, self.genre.shape) {
            (Vocabulary::Sums, _) => 9,
            (_, Shape::Square) => self.size.rows as u32,
            _ => self.size.area() as u32,
        }
    }

    /// Whether a cell is taken up by its clue. A room's count or a cage's target leaves it free.
    fn is_taken(&self, cell: usize) -> bool {
        let is_free = match self.genre.marking {
            _ if self.genre.lattice != Lattice::Cells => true,
            Marking::Shading => {
                !self.rooms.is_empty() || self.clues.iter().all(|own| own.is_some())
            }
            Marking::Numbers if self.genre.vocabulary == Vocabulary::Targets => true,
            Marking::Numbers if matches!(self.genre.vocabulary, Vocabulary::Numbers(..)) => {
                self.clues[cell].number().is_none()
            }
            _ => false,
        };
        !is_free && self.clues[cell].is_some()
    }

    pub(super) fn seat_of(&self, at: Candidate) -> Option<Candidate> {
        let cell = self.size.cell(at.row, at.column);
        let Some(side) = side_of(at) else {
            let most = match self.genre.marking {
                Marking::Shading | Marking::Objects { .. } => 1,
                Marking::Lines if self.shades_cells() => 1,
                Marking::Either { .. } => 2,
                Marking::Numbers => self.greatest_value(),
                _ => 0,
            };
            return (u32::from(at.value) <= most && !self.is_taken(cell)).then_some(at);
        };
        let next = self.size.step(cell, side);
        let fits = match self.genre.marking {
            Marking::Bridges => {
                let is_island = |&cell: &usize| self.clues[cell].is_some();
                let mut behind = [cell].into_iter().chain(self.size.ray(cell, side.opposite()));
                let [row, column] = self.size.split(behind.find(is_island)?);
                let has_end = self.size.ray(cell, side).any(|cell| is_island(&cell));
                return (has_end && at.value <= 2).then_some(Candidate { row, column, ..at });
            }
            Marking::Loop => true,
            Marking::Lines if self.shades_cells() => {
                next.is_some_and(|next| !self.is_taken(cell) && !self.is_taken(next))
            }
            Marking::Lines | Marking::Regions => next.is_some(),
            Marking::Numbers => next.is_some() && self.genre.has_patches(),
            _ => false,
        };
        (fits && at.value == 1).then_some(at)
    }

    /// The unfinished answer that has these marks.
    fn values_of(&self, filled: &BTreeSet<Candidate>) -> Vec<u32> {
        let (size, marking) = (self.size, self.genre.marking);
        let mut values = vec![0; size.area()];
        if matches!(marking, Marking::Numbers | Marking::Either { .. }) {
            let givens = self.numbers().filter(|_| self.genre.lattice == Lattice::Cells);
            givens.for_each(|(cell, number)| values[cell] = number);
        }
        for &at in filled {
            let cell = size.cell(at.row, at.column);
            match (side_of(at), marking) {
                (None, Marking::Lines) => values[cell] |= SHADED,
                (None, _) => values[cell] = at.value.into(),
                (Some(_), Marking::Numbers) => {}
                (Some(side), Marking::Bridges) => {
                    let span = [cell].into_iter().chain(self.open_ray(cell, side));
                    span.for_each(|cell| values[cell] += if side == Side::East { 1 } else { DOWN });
                }
                (Some(side), _) => {
                    values[cell] |= side.bit();
                    if let Some(next) = size.step(cell, side) {
                        values[next] |= side.opposite().bit();
                    }
                }
            }
        }
        if marking == Marking::Regions {
            let parts = size.parts(&|_| true, &|a, b| !is_linked(size, &values, a, b));
            for (number, cells) in (1..).zip(parts) {
                cells.into_iter().for_each(|cell| values[cell] = number);
            }
        }
        values
    }

    /// The places that are neither filled nor crossed, where a place is either marked or not.
    pub(super) fn open_places(&self, entries: &Entries) -> Option<Vec<Candidate>> {
        let sides: &[_] = match self.genre.marking {
            Marking::Shading | Marking::Objects { .. } => &[None],
            Marking::Loop => &hint::Side::ALL.map(Some),
            _ => return None,
        };
        let cells = self.size.cells().map(|cell| self.size.split(cell));
        let all = cells.flat_map(|[row, column]| {
            sides.iter().map(move |&side| Candidate { side, ..Candidate::new(row, column, 1) })
        });
        let is_open =
            |at: &Candidate| !entries.filled.contains(at) && !entries.crossed.contains(at);
        Some(all.filter_map(|at| self.seat_of(at.usual())).filter(is_open).collect())
    }

    pub(super) fn position_after(&self, entries: &Entries) -> Position {
        let values = self.values_of(&entries.filled);
        let mut drawing = self.picture(entries, &values);
        let is_counted = matches!(self.genre.marking, Marking::Numbers | Marking::Either { .. });
        let free = Vec::from_iter(self.size.cells().filter(|&cell| !self.is_taken(cell)));
        let placed = free.iter().filter(|&&cell| values[cell] != 0).count();
        let progress = is_counted.then_some([placed, free.len()]);
        // The checker takes only a puzzle that is well set.
        if let Err(fault) = (self.genre.validate)(self) {
            return Position::new(drawing, [0; 2], vec![fault]);
        }
        let mut faults = self.faults(&values);
        let (is_solved, open) = (faults.is_empty(), self.open_places(entries));
        let is_full =
            is_counted && placed == free.len() || open.as_ref().is_some_and(Vec::is_empty);
        let unmet = Vec::from_iter(faults.extract_if(.., |fault| !fault.is_lasting && !is_full));
        // A count that falls short now, and also with every open place marked, cannot be met.
        if let Some(open) = open.filter(|_| !entries.crossed.is_empty()) {
            let fullest = self.values_of(&entries.filled.iter().copied().chain(open).collect());
            faults.extend(self.faults(&fullest).into_iter().filter_map(|fault| {
                let (need, found) = fault.text.split_once(", but has ")?;
                let is_same = |now: &Fault| now.cells == fault.cells && now.text.starts_with(need);
                let is_short = !fault.is_lasting && unmet.iter().any(is_same);
                let text = format!("{need}, but has room for {found}");
                is_short.then_some(Fault { text, ..fault })
            }));
        }
        let cells = BTreeSet::from_iter(faults.iter().flat_map(|fault| &fault.cells));
        if !cells.is_empty() {
            // A shade would hide which cells are shaded.
            let outline = Outline::cage(cells.into_iter().map(|&cell| self.size.xy(cell)), "");
            drawing.marks.push(Mark::from(outline).with_role(Role::Conflict));
        }
        let faults = faults.into_iter().take(FAULTS_NAMED).map(|fault| fault.text).collect();
        Position { progress, is_solved, ..Position::new(drawing, [0; 2], faults) }
    }

    fn picture(&self, entries: &Entries, values: &[u32]) -> Drawing {
        let (marking, role) = (self.genre.marking, Role::Found);
        // A border shows before it closes a region.
        let mut drawing = self.draw(Some(&values.to_vec()).filter(|_| marking != Marking::Regions));
        let has_borders = matches!(marking, Marking::Regions | Marking::Numbers);
        for at in entries.filled.iter().filter(|_| has_borders) {
            let cell = self.size.cell(at.row, at.column);
            drawing.marks.extend(side_of(*at).and_then(|side| on_side(self, cell, side, 1, role)));
        }
        let is_cross = |at: &&Candidate| match marking {
            Marking::Numbers => at.side.is_some(),
            Marking::Either { .. } => false,
            _ => at.value == 1,
        };
        drawing.marks.extend(entries.crossed.iter().filter(is_cross).map(|&at| {
            // A clue stays legible under a small cross in its cell's corner.
            let ([x, y], cell) = (at.spot(), self.size.cell(at.row, at.column));
            match at.side.is_none() && self.clues[cell].is_some() {
                true => Mark::from(Badge::text([x + 0.33, y - 0.33], 0.34, "×")).with_role(role),
                false => cross(at),
            }
        }));
        for cell in self.size.cells().filter(|&at| marking == Marking::Numbers && values[at] == 0) {
            let [row, column] = self.size.split(cell);
            drawing.marks.extend(pencil_marks(entries, Candidate::new(row, column, 1)));
        }
        drawing
    }
}

/// A cell's noted values, and under them those that are ruled out.
fn pencil_marks(entries: &Entries, cell: Candidate) -> impl Iterator<Item = Mark> {
    let [noted, crossed] =
        [&entries.noted, &entries.crossed].map(|set| Vec::from_iter(values_at(set, cell)));
    let noted = joined(noted.chunks(3).map(|row| joined(row, " ")), "\n");
    let crossed =
        if crossed.is_empty() { String::new() } else { format!("×{}", joined(crossed, " ")) };
    let [x, y] = cell.spot();
    let lines = [(y - 0.05, 0.23, noted, Role::Found), (y + 0.36, 0.2, crossed, Role::Conflict)];
    let lines = lines.into_iter().filter(|line| !line.2.is_empty());
    lines.map(move |(y, size, text, role)| {
        Mark::from(Badge::text([x, y], size, text)).with_role(role)
    })
}
