//! The techniques by which people solve Sudoku, at any size.
//!
//! A **unit** is a row, a column or a box. Two cells **see** each other if they share one. Each
//! technique looks at the candidates as they stand, and reports one instance of its pattern that
//! fills a cell or removes a candidate. It may take for granted that the grid has a solution, and
//! that the techniques before it have found nothing.
//!
//! The ratings are those of Sudoku Explainer, by Nicolas Juillerat, and of its successor Sukaku
//! Explainer for the patterns that it added.

mod cages;
mod chains;
mod forcing;
mod singles;
mod subsets;
mod uniqueness;
mod wings;

use std::collections::HashMap;
use std::ops::{Deref, Range};

use ndarray::Array2;
use puzzlesat_solver::run::Stop;

use self::cages::Cages;
pub(super) use self::cages::KILLER_UP_TO;
use self::chains::Chain;
use self::forcing::Net;
use super::draw::shade;
use super::{Candidates, Digits, Sudoku};
use crate::puzzle::drawing::{Badge, Drawing, Mark, Paint, Role, Stroke};
use crate::puzzle::hint::{
    Candidate, Hint, Syllabus, Tenths, Tutor, cell_name, conclusion, listed,
};
use crate::puzzle::{Error, Puzzle, Result};

/// A larger grid has no room for pencil marks, and shows only those of a hint's own cells.
const PENCIL_MARKS_UP_TO: usize = 16;

/// When a technique is tried.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Always,
    /// It needs the solution to be unique.
    IfUnique,
    /// It is a later technique, where that leads straight to a hidden single. A player sees this
    /// without pencil marks, so it lowers a grade; but as a hint, any single is simpler.
    ForGrades,
}

/// A technique's lowest rating, when it is tried, and how it is found.
type Technique = (Tenths, Use, fn(&Search) -> Option<Hint>);

/// In the order in which hints try them. Grades try them by rating.
const TECHNIQUES: &[Technique] = &[
    (10, Use::Always, |grid| grid.last_cell()),
    (10, Use::Always, |grid| grid.cage_combination(1, false)),
    (12, Use::Always, |grid| grid.hidden_single(grid.boxes())),
    (15, Use::Always, |grid| grid.hidden_single(grid.lines())),
    (15, Use::Always, |grid| grid.rule_of_45(1, 1)),
    (15, Use::Always, |grid| grid.cage_combination(3, true)),
    (17, Use::ForGrades, |grid| grid.locked(grid.boxes(), true)),
    (19, Use::ForGrades, |grid| grid.locked(grid.lines(), true)),
    (20, Use::ForGrades, |grid| grid.hidden_subset(2, true)),
    (23, Use::Always, |grid| grid.naked_single()),
    (23, Use::Always, |grid| grid.cage_combination(usize::MAX, false)),
    (25, Use::Always, |grid| grid.rule_of_45(4, 1)),
    (25, Use::ForGrades, |grid| grid.hidden_subset(3, true)),
    (26, Use::Always, |grid| grid.locked(grid.boxes(), false)),
    (27, Use::Always, |grid| grid.locked_in_cage()),
    (28, Use::Always, |grid| grid.locked(grid.lines(), false)),
    (29, Use::Always, |grid| grid.rule_of_45(1, 2)),
    (30, Use::Always, |grid| grid.naked_subset(2)),
    (33, Use::Always, |grid| grid.rule_of_45(4, 2)),
    (34, Use::Always, |grid| grid.hidden_subset(2, false)),
    (36, Use::Always, |grid| grid.naked_subset(3)),
    (38, Use::Always, |grid| grid.rule_of_45(4, 3)),
    (40, Use::Always, |grid| grid.hidden_subset(3, false)),
    (46, Use::Always, |grid| grid.rule_of_45(4, 4)),
    (50, Use::Always, |grid| grid.naked_subset(4)),
    (54, Use::Always, |grid| grid.hidden_subset(4, false)),
    (32, Use::Always, |grid| grid.fish(2)),
    (38, Use::Always, |grid| grid.fish(3)),
    (52, Use::Always, |grid| grid.fish(4)),
    (40, Use::Always, |grid| grid.chain(Chain::one_value(2, false))),
    (42, Use::Always, |grid| grid.wing(3, true)),
    (44, Use::Always, |grid| grid.wing(3, false)),
    (43, Use::Always, |grid| grid.chain(Chain::one_value(2, true))),
    (45, Use::IfUnique, |grid| grid.unique_rectangle()),
    (55, Use::Always, |grid| grid.wing(4, false)),
    (56, Use::IfUnique, |grid| grid.bivalue_grave()),
    (62, Use::Always, |grid| grid.wing(5, false)),
    (54, Use::Always, |grid| grid.chain(Chain::one_value(3, false))),
    (57, Use::Always, |grid| grid.chain(Chain::one_value(3, true))),
    (66, Use::Always, |grid| grid.chain(Chain::one_value(usize::MAX, false))),
    (70, Use::Always, |grid| grid.chain(Chain::ANY)),
    (75, Use::Always, |grid| grid.forcing(Net::OneValue)),
    (80, Use::Always, |grid| grid.forcing(Net::Static)),
    (85, Use::Always, |grid| grid.forcing(Net::Dynamic)),
];

/// A grid with its pencil marks. Cells are numbered row by row, and digits count from 0.
pub(crate) struct Player<'s> {
    candidates: Candidates<'s>,
    /// By cell: its row, its column and its box.
    units: Vec<[usize; 3]>,
    /// By digit.
    symbols: Vec<String>,
    values: HashMap<String, u16>,
    cages: Cages,
    by_rating: Vec<Technique>,
    /// Whether a candidate has gone that the filled cells alone would leave.
    has_removed: bool,
}

/// The techniques on a puzzle's clues. `progress` is only checked for its size and its values.
pub(super) fn tutor<'s>(
    sudoku: &'s Sudoku,
    progress: Option<&Array2<u16>>,
) -> Result<Box<dyn Tutor + 's>> {
    let size = sudoku.size();
    if progress.is_some_and(|grid| {
        grid.dim() != (size, size) || grid.iter().any(|&value| usize::from(value) > size)
    }) {
        return Err(Error::input(format!(
            "‹progress› must have the puzzle's {size} rows of {size} cells, with values up to {size}"
        )));
    }
    Ok(Box::new(Player::new(Candidates::new(sudoku))))
}

impl<'s> Player<'s> {
    pub fn new(candidates: Candidates<'s>) -> Player<'s> {
        let (size, alphabet) = (candidates.size(), &candidates.sudoku.alphabet);
        let symbols: Vec<String> = (1..=size as u16).map(|value| alphabet.symbol(value)).collect();
        let mut by_rating = TECHNIQUES.to_vec();
        by_rating.sort_by_key(|technique| technique.0);
        let mut player = Player {
            cages: Cages::new(candidates.sudoku),
            units: (0..size * size).map(|cell| candidates.units_of(cell)).collect(),
            values: symbols.iter().cloned().zip(1..).collect(),
            symbols,
            candidates,
            by_rating,
            has_removed: false,
        };
        (0..size * size).for_each(|cell| player.rub_out_in_cage(cell));
        player
    }

    /// A cage does not repeat the value of a filled cell.
    fn rub_out_in_cage(&mut self, cell: usize) {
        if let Some(digit) = usize::from(self.candidates.values[cell]).checked_sub(1) {
            for &mate in self.cages.mates(cell) {
                self.candidates.open[mate] &= !Digits::one(digit);
            }
        }
    }

    /// Goes as far as these techniques do, and returns the highest rating on the way.
    pub fn play(&mut self, syllabus: Syllabus, stop: &Stop) -> Result<Tenths> {
        let mut hardest = 0;
        while let Some(hint) = self.easiest(syllabus, stop)? {
            hardest = hardest.max(hint.rating);
            self.apply(&hint.places, &hint.removes);
        }
        Ok(hardest)
    }

    /// Whether these techniques fill the whole grid.
    pub fn finishes(mut self, syllabus: Syllabus, stop: &Stop) -> Result<bool> {
        self.play(syllabus, stop).map(|_| self.candidates.open_cells() == 0)
    }

    /// By cell: its candidates.
    pub fn open(&self) -> &[Digits] {
        &self.candidates.open
    }

    /// A label for each box that a text names, where the corners of its first cells meet.
    fn box_labels(&self, text: &str) -> Vec<Mark> {
        let size = self.candidates.size();
        let label = |after: &str| {
            let number: usize = after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
            let unit = (1..=size).contains(&number).then(|| 2 * size + number - 1)?;
            let first = self.candidates.unit(unit).cells().next()?;
            let corner = [first % size, first / size].map(|at| at as f32 + 1.0);
            let frame = Badge::circle(corner, 0.44, Paint::White);
            Some(Badge { text: format!("box\n{number}"), ..frame }.into())
        };
        text.split("box ").skip(1).filter_map(label).collect()
    }
}

impl Tutor for Player<'_> {
    fn knows_all_rules(&self) -> bool {
        self.candidates.sudoku.is_plain()
    }

    fn value_of(&self, symbol: &str) -> Option<u16> {
        self.values.get(symbol).copied()
    }

    fn easiest(&self, syllabus: Syllabus, stop: &Stop) -> Result<Option<Hint>> {
        let techniques = if syllabus.is_by_rating { &self.by_rating } else { TECHNIQUES };
        for &(rating, when, find) in techniques {
            let applies = match when {
                Use::Always => true,
                // Swapping values may break another rule, and then it gives no second solution.
                Use::IfUnique => syllabus.is_unique && self.knows_all_rules(),
                Use::ForGrades => syllabus.is_by_rating,
            };
            if applies && rating <= syllabus.ceiling {
                let found = find(&Search { player: self, stop });
                stop.check()?;
                if let Some(hint) = found {
                    return Ok(Some(Hint { rating: rating + hint.rating, ..hint }));
                }
            }
        }
        Ok(None)
    }

    fn apply(&mut self, places: &[Candidate], removes: &[Candidate]) {
        let size = self.candidates.size();
        let parts = |at: &Candidate| (at.row * size + at.column, usize::from(at.value) - 1);
        for (cell, digit) in places.iter().map(parts) {
            self.candidates.fill(cell, digit);
            self.rub_out_in_cage(cell);
        }
        for (cell, digit) in removes.iter().map(parts) {
            self.has_removed |= self.candidates.open[cell].contains(digit);
            self.candidates.open[cell] &= !Digits::one(digit);
        }
    }

    fn draw(&self, hint: &Hint) -> Drawing {
        let (sudoku, size) = (self.candidates.sudoku, self.candidates.size());
        let mut drawing = sudoku.draw(Some(&self.candidates.grid()));
        // A variant's own pencil marks give way to the player's.
        drawing.marks.retain(|mark| !matches!(mark, Mark::Candidate { .. }));
        drawing.marks.extend(hint.cells.iter().map(|&cell| shade(cell, Role::Highlight)));
        drawing.marks.extend(self.box_labels(&hint.text));
        for place in &hint.places {
            drawing.marks.push(sudoku.mark(place.cell(), place.value, Role::Highlight));
        }
        // A single that the filled cells force is plain to see, and pencil marks would only hide it.
        let is_single = hint.claim.is_none() && hint.pattern.is_empty() && !self.has_removed;
        for (cell, digits) in self.candidates.open.iter().enumerate().filter(|_| !is_single) {
            let (row, column) = (cell / size, cell % size);
            let is_here = |candidate: &Candidate| candidate.cell() == (row, column);
            let takes_part = || hint.pattern.iter().chain(&hint.removes).any(is_here);
            let is_clutter = size > PENCIL_MARKS_UP_TO || digits.len() == size;
            if hint.places.iter().any(is_here) || is_clutter && !takes_part() {
                continue;
            }
            for digit in digits.iter() {
                let candidate = Candidate::new(row, column, digit as u16 + 1);
                let role = match () {
                    () if hint.removes.contains(&candidate) => Role::Pruned,
                    () if hint.pattern.contains(&candidate) => Role::Highlight,
                    () => Role::Given,
                };
                drawing.marks.push(sudoku.pencil_mark((row, column), candidate.value, role));
            }
        }
        for &(ends, is_strong) in
            hint.links.iter().filter(|link| link.0[0].cell() != link.0[1].cell())
        {
            let [from, to] = ends.map(|end| drawing.candidate_spot(end.at(), end.value - 1));
            // The line stops at the rings around its candidates.
            let part = 0.14 / (to[0] - from[0]).hypot(to[1] - from[1]);
            let spots = [part, 1.0 - part]
                .map(|t| [0, 1].map(|axis| from[axis] + t * (to[axis] - from[axis])));
            let line = Stroke::new(spots, 0.025, Paint::Blue);
            drawing
                .marks
                .push(Stroke { arrow: true, dashed: !is_strong, role: Role::Found, ..line }.into());
        }
        drawing
    }
}

/// One technique's look at the grid. The rating of a hint that it returns is what this instance adds
/// to the technique's lowest. A long search gives up when it must stop.
struct Search<'p> {
    player: &'p Player<'p>,
    stop: &'p Stop,
}

impl<'p> Deref for Search<'p> {
    type Target = Candidates<'p>;

    fn deref(&self) -> &Candidates<'p> {
        &self.player.candidates
    }
}

impl Search<'_> {
    fn lines(&self) -> Range<usize> {
        0..2 * self.size()
    }

    /// None, where a box is just a row or a column again.
    fn boxes(&self) -> Range<usize> {
        let Sudoku { box_rows, box_columns, .. } = *self.sudoku;
        let kinds = if box_rows.min(box_columns) == 1 { 2 } else { 3 };
        2 * self.size()..kinds * self.size()
    }

    /// Boxes first, since patterns are easiest to see there.
    fn all_units(&self) -> impl Iterator<Item = usize> {
        self.boxes().chain(self.lines()).take_while(|_| !self.stop.is_due())
    }

    fn units(&self, cell: usize) -> [usize; 3] {
        self.player.units[cell]
    }

    fn sees(&self, cell: usize, other: usize) -> bool {
        let (own, others) = (self.units(cell), self.units(other));
        cell != other && (0..3).any(|kind| own[kind] == others[kind])
    }

    /// The cells of a unit that may still hold a digit.
    fn places(&self, unit: usize, digit: usize) -> Vec<usize> {
        self.unit(unit).cells().filter(|&cell| self.open[cell].contains(digit)).collect()
    }

    /// The cells that may still hold a digit, and that see all of `cells`.
    fn seeing(&self, cells: &[usize], digit: usize) -> Vec<usize> {
        let near = self.units(cells[0]).into_iter().flat_map(|unit| self.unit(unit).cells());
        let mut found: Vec<usize> = near
            .filter(|&other| self.open[other].contains(digit))
            .filter(|&other| cells.iter().all(|&cell| self.sees(cell, other)))
            .collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    fn candidate(&self, cell: usize, digit: usize) -> Candidate {
        Candidate::new(cell / self.size(), cell % self.size(), digit as u16 + 1)
    }

    /// The candidates that these cells have among these digits.
    fn among(&self, cells: impl IntoIterator<Item = usize>, digits: Digits) -> Vec<Candidate> {
        let own = |cell: usize| {
            (self.open[cell] & digits).iter().map(move |digit| self.candidate(cell, digit))
        };
        cells.into_iter().flat_map(own).collect()
    }

    fn positions(&self, cells: impl IntoIterator<Item = usize>) -> Vec<(usize, usize)> {
        cells.into_iter().map(|cell| (cell / self.size(), cell % self.size())).collect()
    }

    /// A hint that removes candidates, for the reason that `argument` gives.
    fn removal(&self, technique: &'static str, argument: String, removes: Vec<Candidate>) -> Hint {
        let claim =
            conclusion(&[], &removes, |at| self.symbol(usize::from(at.value) - 1).to_owned());
        let text = format!("{argument}, so {claim}.");
        Hint { technique, text, removes, claim: Some(claim), ..Hint::default() }
    }

    fn symbol(&self, digit: usize) -> &str {
        &self.player.symbols[digit]
    }

    fn symbols(&self, digits: Digits, last: &str) -> String {
        listed(digits.iter().map(|digit| self.symbol(digit).to_owned()), last)
    }

    fn name(&self, cell: usize) -> String {
        cell_name((cell / self.size(), cell % self.size()))
    }

    fn names(&self, cells: &[usize], last: &str) -> String {
        listed(cells.iter().map(|&cell| self.name(cell)), last)
    }

    fn unit_name(&self, unit: usize) -> String {
        format!("{} {}", ["row", "column", "box"][unit / self.size()], unit % self.size() + 1)
    }
}

/// What a chain of this many implications adds to its technique's rating: a tenth for each of
/// 4, 6, 8, 12, 16, 24 and so on that it exceeds.
fn surcharge(length: usize) -> Tenths {
    let bounds = (1..8).flat_map(|power| [2 << power, 3 << power]);
    bounds.take_while(|&bound| length > bound).count() as Tenths
}

/// The first thing that `found` makes of `count` of the sets whose union has at most `most` members.
/// It is given their positions and that union. Empty sets are passed over.
fn choose<T>(
    sets: &[Digits],
    count: usize,
    most: usize,
    found: &mut dyn FnMut(&[usize], Digits) -> Option<T>,
) -> Option<T> {
    let fit: Vec<usize> =
        (0..sets.len()).filter(|&at| (1..=most).contains(&sets[at].len())).collect();
    // For each set chosen so far, where it stands in `fit` and the union before it.
    let (mut chosen, mut before) = (Vec::new(), Vec::<(usize, Digits)>::new());
    let (mut next, mut union) = (0, Digits::NONE);
    loop {
        if chosen.len() == count || next + count > fit.len() + chosen.len() {
            if let Some(result) = (chosen.len() == count).then(|| found(&chosen, union)).flatten() {
                return Some(result);
            }
            (next, union) = before.pop()?;
            chosen.pop();
        } else if (union | sets[fit[next]]).len() <= most {
            before.push((next, union));
            chosen.push(fit[next]);
            union |= sets[fit[next]];
        }
        next += 1;
    }
}
