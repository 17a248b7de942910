//! Pencil puzzles: a kit, and in `genres` a file for each genre.
//!
//! An instance is plain data, the same for all genres: clues, rooms, and numbers outside the grid.
//! An answer is a number for each cell, whose meaning the genre's [`Marking`](answer::Marking) gives.

pub(crate) mod answer;
pub(crate) mod clue;
pub(crate) mod draw;
mod encode;
mod facts;
pub(crate) mod family;
pub(crate) mod generate;
pub(crate) mod genre;
pub(crate) mod genres;
mod givens;
mod interactive;
pub(crate) mod judge;
mod kit;
pub(crate) mod link;
mod present;
pub(crate) mod size;
#[cfg(test)]
mod tests;
pub(crate) mod text;

use std::collections::BTreeSet;

use puzzlesat_encodings::{Assignment, Choice, Model};
use puzzlesat_solver::run::Run;
use serde::{Deserialize, Serialize};

use self::clue::{Clue, MAX_NUMBER};
use self::encode::{Encoder, Purpose};
use self::genre::{Genre, Part, Shape};
use self::size::{Side, Size, View};
use crate::puzzle::cells::Cells;
use crate::puzzle::drawing::{Drawing, Mark, Role};
use crate::puzzle::facts::Facts;
use crate::puzzle::hint::Candidate;
use crate::puzzle::strategy::{Methods, Strategy};
use crate::puzzle::{Budget, Culprit, Error, Outcome, Puzzle, Result, Status, Violations, plain};

/// An answer: a value for each cell, in reading order.
pub(crate) type Values = Vec<u32>;

/// A pencil puzzle of any genre.
#[derive(Clone)]
pub(crate) struct Pencil {
    pub genre: &'static Genre,
    pub size: Size,
    /// For each place of the genre's lattice.
    pub clues: Vec<Clue>,
    /// Each cell's room, from 0; empty if the genre has none.
    pub rooms: Vec<u32>,
    /// Borders between two cells of one room, with the lesser cell first.
    pub stubs: BTreeSet<[usize; 2]>,
    /// The numbers at each of [`Size::views`].
    pub outside: Vec<Option<Vec<u32>>>,
    /// Whether the switch of the genre's variant is given.
    pub is_variant: bool,
}

/// The form in dumps and journals.
#[derive(Serialize, Deserialize)]
struct Stored {
    size: Size,
    clues: Vec<(usize, Clue)>,
    rooms: Vec<u32>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    stubs: BTreeSet<[usize; 2]>,
    outside: Vec<(usize, Vec<u32>)>,
    is_variant: bool,
}

impl Pencil {
    /// A grid with no clues, and one room if it has any.
    pub fn blank(genre: &'static Genre, size: Size) -> Result<Pencil> {
        let (Size { rows, columns }, Genre { name, largest, .. }) = (size, genre);
        let problem = match genre.shape {
            _ if rows.min(columns) == 0 || rows.max(columns) > *largest => {
                format!("has 1 to {largest} rows and columns")
            }
            Shape::Square if rows != columns => "is square".to_owned(),
            Shape::Even if rows % 2 + columns % 2 > 0 => {
                "has even numbers of rows and columns".to_owned()
            }
            _ => {
                return Ok(Pencil {
                    genre,
                    size,
                    clues: vec![Clue::None; genre.lattice.of(size).area()],
                    rooms: vec![0; if genre.has(Part::Rooms) { size.area() } else { 0 }],
                    stubs: BTreeSet::new(),
                    outside: vec![None; 2 * (rows + columns)],
                    is_variant: false,
                });
            }
        };
        Err(Error::input(format!("a grid of {name} {problem}, and this is {rows}x{columns}")))
    }

    /// The puzzle, unless it has something that its genre does not know.
    pub fn validated(mut self) -> Result<Pencil> {
        let Genre { name, vocabulary, lattice, .. } = self.genre;
        self.rooms = size::numbered(&self.rooms);
        let inner = self.size.pairs().filter(|pair| self.stubs.contains(pair));
        self.stubs = inner
            .filter(|&[a, b]| self.rooms.get(a).is_some_and(|&own| own == self.rooms[b]))
            .collect();
        let is_known = |clue: Clue| {
            vocabulary.allows(clue) && (!clue.is_some() || self.genre.has(Part::Clues))
        };
        if let Some(at) = self.clues.iter().position(|&clue| !is_known(clue)) {
            let (clue, place) = (vocabulary.write(self.clues[at]), lattice.of(self.size).name(at));
            return Err(Error::input(format!("`{clue}` in {place} is no clue of {name}")));
        }
        for (view, numbers) in self.views() {
            let fits = match numbers {
                _ if numbers.iter().any(|&number| number > MAX_NUMBER) => false,
                [_] if self.genre.has(Part::Counts(view.side)) => true,
                _ => self.genre.has(Part::Runs(view.side)) && !numbers.contains(&0),
            };
            if !fits {
                return Err(Error::input(format!("the clue {} is none of {name}", view.place())));
            }
        }
        (self.genre.validate)(&self).map_err(Error::input)?;
        Ok(self)
    }

    fn restore(genre: &'static Genre, stored: &str) -> Result<Pencil> {
        let Stored { size, clues, rooms, stubs, outside, is_variant } =
            crate::puzzles::restore(stored)?;
        let mut puzzle = Pencil { is_variant, ..Pencil::blank(genre, size)? };
        let damaged = || Error::input("the stored instance is damaged; dump it again");
        for (at, clue) in clues {
            *puzzle.clues.get_mut(at).ok_or_else(damaged)? = clue;
        }
        for (at, numbers) in outside {
            *puzzle.outside.get_mut(at).ok_or_else(damaged)? = Some(numbers);
        }
        if rooms.len() != puzzle.rooms.len() {
            return Err(damaged());
        }
        Pencil { rooms, stubs, ..puzzle }.validated()
    }

    /// The places that have a clue.
    pub fn clued(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.clues.len()).filter(|&at| self.clues[at].is_some())
    }

    /// The places that have a number, each with it.
    pub fn numbers(&self) -> impl Iterator<Item = (usize, u32)> + Clone {
        self.clues.iter().enumerate().filter_map(|(at, clue)| Some((at, clue.number()?)))
    }

    /// The rows and columns that have a clue outside, each with its numbers.
    pub fn views(&self) -> impl Iterator<Item = (View, &[u32])> {
        let all = self.size.views().zip(&self.outside);
        all.filter_map(|(view, numbers)| Some((view, numbers.as_deref()?)))
    }

    /// The cells of each room.
    pub fn members(&self) -> Vec<Vec<usize>> {
        size::members(&self.rooms)
    }

    /// Whether a border lies between two neighbours.
    pub fn is_border(&self, a: usize, b: usize) -> bool {
        self.rooms[a] != self.rooms[b] || self.stubs.contains(&[a.min(b), a.max(b)])
    }

    fn one_clue_a_room(&self) -> Result<(), String> {
        let mut seen = BTreeSet::new();
        match self.clued().find(|&cell| !seen.insert(self.rooms[cell])) {
            Some(cell) => Err(format!("the clue in {} is its room's second", self.size.name(cell))),
            None => Ok(()),
        }
    }

    /// The cells beyond this one, up to the next clue.
    pub fn open_ray(&self, cell: usize, side: Side) -> impl Iterator<Item = usize> + Clone {
        self.size.ray(cell, side).take_while(|&at| !self.clues[at].is_some())
    }

    /// Whether the rule of the genre's variant applies.
    pub fn is_strict(&self) -> bool {
        self.genre.variant.as_ref().is_some_and(|variant| variant.adds == self.is_variant)
    }
}

impl Puzzle for Pencil {
    type Solution = Values;

    fn name(&self) -> &'static str {
        self.genre.name
    }

    fn encode(&self, budget: &Budget) -> Result<Model> {
        Ok(Encoder::run(self, Purpose::Exact, budget)?.model)
    }

    fn decode(&self, assignment: Assignment) -> Result<Values, String> {
        encode::decode(self, assignment)
    }

    fn check(&self, values: &Values) -> Vec<String> {
        let mut broken = Violations::default();
        self.faults(values).into_iter().for_each(|fault| broken.add(|| fault.text));
        broken.into_list()
    }

    fn draw(&self, values: Option<&Values>) -> Drawing {
        draw::board(self, values.map(|values| &values[..]))
    }

    fn instance(&self) -> String {
        let outside = self.outside.iter().cloned().enumerate();
        let stored = Stored {
            size: self.size,
            clues: self.clued().map(|at| (at, self.clues[at])).collect(),
            rooms: self.rooms.clone(),
            stubs: self.stubs.clone(),
            outside: outside.filter_map(|(at, numbers)| Some((at, numbers?))).collect(),
            is_variant: self.is_variant,
        };
        serde_json::to_string(&stored).unwrap_or_default()
    }

    fn draw_choice(&self, choice: Choice, role: Role) -> Option<Mark> {
        draw::choice(self, choice, role)
    }

    fn name_choice(&self, choice: Choice) -> String {
        answer::name_choice(self, choice, true)
    }

    fn name_opposite(&self, choice: Choice) -> String {
        answer::name_choice(self, choice, false)
    }

    fn givens(&self) -> Vec<Culprit> {
        self.all_givens().into_iter().map(|given| self.culprit(given)).collect()
    }

    fn keeping(&self, kept: &[usize]) -> Option<Pencil> {
        let mut givens: Vec<_> = self.all_givens().into_iter().map(Some).collect();
        kept.iter().for_each(|&at| givens[at] = None);
        Some(self.without(&Vec::from_iter(givens.into_iter().flatten())))
    }

    fn draw_conflict(&self, kept: &[usize]) -> Drawing {
        let (mut drawing, givens) = (self.draw(None), self.all_givens());
        let cells = kept.iter().flat_map(|&at| self.cells_of(givens[at]));
        let clash = |cell| Mark::Shade { at: self.size.xy(cell), role: Role::Conflict };
        drawing.marks.extend(cells.map(clash));
        drawing
    }

    fn methods() -> Methods<Self> {
        Methods(&PencilStrategy)
    }
}

struct PencilStrategy;

impl Strategy<Pencil> for PencilStrategy {
    fn solve(&self, puzzle: &Pencil, unique: bool, run: &Run) -> Result<Outcome<Values>> {
        let is_free = run.options.engine.is_sat() && !run.options.whole;
        let shortcut = puzzle.genre.shortcut.filter(|_| is_free);
        let mut outcome = match shortcut.map_or(Ok(None), |solve| solve(puzzle, unique, run))? {
            Some(outcome) => outcome,
            None => plain::solve(puzzle, &self.model(puzzle, run)?, unique, run)?,
        };
        if outcome.status == Status::Unsatisfiable && puzzle.is_strict() {
            let other = Pencil { is_variant: !puzzle.is_variant, ..puzzle.clone() };
            if self.solve(&other, false, run).is_ok_and(|other| other.solution.is_some()) {
                outcome.reason = puzzle.genre.variant.as_ref().map(|own| own.advice.to_owned());
            }
        }
        Ok(outcome)
    }

    fn cells(&self, puzzle: &Pencil, run: &Run) -> Result<Cells> {
        let budget = Budget::of(run).with_propagators();
        Encoder::run(puzzle, Purpose::Candidates, &budget)?.into_cells()
    }

    fn facts(&self, puzzle: &Pencil, budget: &Budget) -> Result<Option<Facts>> {
        puzzle.facts(budget).map(Some)
    }

    fn entries(&self, puzzle: &Pencil, values: &Values) -> Option<Vec<Candidate>> {
        Some(puzzle.marks(values))
    }

    fn pencil_mark(&self, puzzle: &Pencil, choice: Choice, role: Role) -> Option<Mark> {
        draw::pencil_mark(puzzle, choice, role)
    }
}
