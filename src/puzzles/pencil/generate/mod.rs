//! Random puzzles with exactly one solution, for every genre.
//!
//! A genre's [`Recipe`] *rolls* some cells: it draws their part of an answer at random, and writes
//! in every clue that the answer bears out. At first all cells are rolled. Then the puzzle is
//! annealed: where the solver finds a rival to the answer, or a player of the wanted grade would be
//! stuck, the cells nearby are rolled again, and that is undone if it leaves much more open. At last
//! the clues are thinned, for as long as the solution stays the only one and within that player's
//! reach. All limits count work and not time, so a seed gives the same puzzle on every machine.

mod draft;
mod lines;
mod lits;
mod numbers;
pub(crate) mod rooms;
mod shading;

use std::collections::BTreeSet;

use puzzlesat_solver::run::Run;
use rand::Rng;

use self::draft::Draft;
use super::answer::Marking;
use super::givens::Given;
use super::{Pencil, Values};
use crate::jobs::{Grading, rate};
use crate::puzzle::hint::Grade;
use crate::puzzle::{Error, Result, verify};

const SIDES: std::ops::RangeInclusive<usize> = 3..=50;
/// A request is refused after so many judged puzzles for each row and column.
const TRIES_PER_LINE: usize = 250;
/// A draft is given up after so many changes that bring nothing, and two for each cell.
const PATIENCE: usize = 60;
/// How many more cells a change may leave open, on average.
const TEMPERATURE: f64 = 1.5;
/// Thinning ends when the drops that failed, times the cells, come to this.
const THINNING_WORK: usize = 40_000;
/// Where a player is stuck, so many open cells get one roll.
const CELLS_PER_ROLL: usize = 100;
/// How often broken rules are rolled away before a change is undone.
const REPAIRS: usize = 40;

/// How a genre's puzzles are made.
#[derive(Clone, Copy)]
struct Recipe {
    genre: &'static str,
    roll: fn(&mut Draft, &[usize]) -> Result<()>,
    /// A roll takes the cells within so many moves of a king.
    radius: usize,
    /// Spoils this rival by less than a roll, and says whether it did.
    mend: fn(&mut Draft, &[u32]) -> bool,
    /// How many rivals are sought, to see how much is open. With one, no roll is undone for them.
    rivals: usize,
    thinning: Thinning,
    /// With more rows, judging a harder puzzle takes long, so one is easy unless a grade is asked.
    hard_up_to: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Thinning {
    /// By custom all clues are given.
    Never,
    Singly,
    /// A clue goes with the one that a half turn puts in its place.
    InPairs,
}

impl Recipe {
    const fn new(genre: &'static str, roll: fn(&mut Draft, &[usize]) -> Result<()>) -> Recipe {
        Recipe {
            genre,
            roll,
            radius: 1,
            mend: |_, _| false,
            rivals: 1,
            thinning: Thinning::Never,
            hard_up_to: usize::MAX,
        }
    }

    /// For a genre in which a roll tends to open more than it closes.
    const fn annealed(self) -> Recipe {
        Recipe { rivals: 8, ..self }
    }

    const fn thinned(self, thinning: Thinning) -> Recipe {
        Recipe { thinning, ..self }
    }
}

/// A puzzle on the grid of `blank`, with its grading. With no `grade`, it is hard at most.
pub(super) fn generate(
    blank: &Pencil,
    grade: Option<Grade>,
    run: &Run,
) -> Result<(Pencil, Grading)> {
    let (name, size) = (blank.genre.name, blank.size);
    let all = [shading::RECIPES, lits::RECIPES, lines::RECIPES, numbers::RECIPES, rooms::RECIPES];
    let recipe = all.into_iter().flatten().find(|recipe| recipe.genre == name);
    let recipe = *recipe.ok_or_else(|| Error::refused(format!("{name} has no generator")))?;
    if !SIDES.contains(&size.rows) || !SIDES.contains(&size.columns) {
        let (least, most) = SIDES.into_inner();
        return Err(Error::refused(format!(
            "a generated grid has {least} to {most} rows and columns"
        )));
    }
    let (run, mut seeds) = (&run.on_one_thread(), run.rng());
    let most = TRIES_PER_LINE * (size.rows + size.columns);
    let mut maker = Maker { draft: Draft::new(blank, 0, run), recipe, grade, tries: 0, most, run };
    while maker.tries < most {
        maker.draft = Draft::new(blank, seeds.random(), run);
        let Some(grading) = maker.anneal()? else { continue };
        let grading = maker.thin(grading)?;
        if grade.is_none() || grading.grade == grade {
            verify(&maker.draft.puzzle, &maker.draft.solution)?;
            return Ok((maker.draft.puzzle.validated()?, grading));
        }
    }
    let (kind, cure) = grade.map_or((String::new(), ""), |own| (format!("{own} "), " or ‹grade›"));
    let (rows, columns) = (size.rows, size.columns);
    Err(Error::refused(format!(
        "no {kind}{name} on {rows}x{columns} was found in {most} tries; try another size{cure}"
    )))
}

struct Maker<'r> {
    draft: Draft<'r>,
    recipe: Recipe,
    grade: Option<Grade>,
    /// How many puzzles were judged, and how many may be.
    tries: usize,
    most: usize,
    run: &'r Run<'r>,
}

/// What is wrong with a puzzle.
struct Flaw {
    /// Several solutions weigh more than a stuck player, and that more than too easy a way.
    weight: usize,
    /// Where a change may help.
    cells: Vec<usize>,
    rivals: Vec<Values>,
}

impl Maker<'_> {
    fn judge(&mut self, puzzle: &Pencil) -> Result<Result<Grading, Flaw>> {
        self.tries += 1;
        let (solution, size) = (&self.draft.solution, puzzle.size);
        let (rivals, is_proved) = self.draft.rivals(puzzle, self.recipe.rivals)?;
        if !rivals.is_empty() || !is_proved {
            let differs = |&cell: &usize| rivals.iter().any(|own| own[cell] != solution[cell]);
            let cells =
                Vec::from_iter(size.cells().filter(|cell| rivals.is_empty() || differs(cell)));
            let open = if self.recipe.rivals > 1 { cells.len() } else { 0 };
            return Ok(Err(Flaw { weight: 2 * size.area() + open, cells, rivals }));
        }
        let usual = if size.rows <= self.recipe.hard_up_to { Grade::Hard } else { Grade::Easy };
        let grading = rate(puzzle, solution, self.grade.unwrap_or(usual).ceiling(), self.run)?;
        if grading.open.is_empty() || self.grade == Some(Grade::Extreme) {
            return Ok(Ok(grading));
        }
        let open =
            BTreeSet::from_iter(grading.open.iter().map(|&(row, column)| size.cell(row, column)));
        Ok(Err(Flaw {
            weight: size.area() + open.len(),
            cells: open.into_iter().collect(),
            rivals,
        }))
    }

    /// Rolls the cells near these, and then near any broken rule. Says whether none is left.
    fn roll(&mut self, mut middles: Vec<usize>) -> Result<bool> {
        let size = self.draft.size;
        for _ in 0..REPAIRS {
            self.run.stop.check()?;
            let near = middles.iter().flat_map(|&at| size.near(at, self.recipe.radius));
            let near = Vec::from_iter(BTreeSet::from_iter(near));
            if !near.is_empty() {
                (self.recipe.roll)(&mut self.draft, &near)?;
            }
            let faults = self.draft.puzzle.faults(&self.draft.solution);
            if faults.is_empty() {
                return Ok(self.draft.puzzle.clone().validated().is_ok());
            }
            middles = faults.into_iter().filter_map(|fault| self.draft.any(fault.cells)).collect();
        }
        Ok(false)
    }

    /// Changes the puzzle until it has no flaw. `None` if that gets nowhere.
    fn anneal(&mut self) -> Result<Option<Grading>> {
        let size = self.draft.size;
        let (mut middles, mut idle, mut least) = (Vec::from_iter(size.cells()), 0, usize::MAX);
        let mut accepted: Option<(Draft, Flaw)> = None;
        while idle < PATIENCE + 2 * size.area() && self.tries < self.most {
            idle += 1;
            let found = match self.roll(middles)? {
                true => Some(self.judge(&self.draft.puzzle.clone())?),
                false => None,
            };
            let flaw = match found {
                Some(Ok(grading)) => match self.lacking(&grading) {
                    0 => return Ok(Some(grading)),
                    weight => {
                        Some(Flaw { weight, cells: size.cells().collect(), rivals: Vec::new() })
                    }
                },
                found => found.and_then(Result::err),
            };
            let slack = (-TEMPERATURE * self.draft.random.random::<f64>().ln()) as usize;
            let limit =
                accepted.as_ref().map_or(usize::MAX, |own| own.1.weight.saturating_add(slack));
            if let Some(flaw) = flaw.filter(|flaw| flaw.weight <= limit) {
                if flaw.weight < least {
                    (least, idle) = (flaw.weight, 0);
                }
                accepted = Some((self.draft.clone(), flaw));
            }
            let Some((draft, flaw)) = &accepted else { break };
            self.run.report(None, || format!("{} cells are open", flaw.cells.len()));
            self.draft = Draft { random: self.draft.random.clone(), ..draft.clone() };
            middles = self.change(flaw);
        }
        // Even a draft that was never judged counts.
        self.tries += 1;
        Ok(None)
    }

    /// By how many tenths a puzzle is too easy, unless thinning may yet see to that.
    fn lacking(&self, grading: &Grading) -> usize {
        let easier =
            Grade::ALL.iter().take_while(|&&own| self.grade.is_some_and(|grade| grade != own));
        let least = easier.last().filter(|_| self.recipe.thinning == Thinning::Never);
        let rating = (10.0 * grading.rating.unwrap_or(0.0)).round() as usize;
        least.map_or(0, |own| (usize::from(own.ceiling()) + 1).saturating_sub(rating))
    }

    /// Mends the puzzle, or else chooses the cells to roll: one, or one in each patch of the flaw.
    fn change(&mut self, flaw: &Flaw) -> Vec<usize> {
        let d = &mut self.draft;
        let mut parts = match d.any(&flaw.rivals) {
            Some(rival) if (self.recipe.mend)(d, rival) => return Vec::new(),
            Some(rival) => d.size.islands(&|cell| rival[cell] != d.solution[cell]),
            None => flaw.cells.chunks(CELLS_PER_ROLL).map(Vec::from).collect(),
        };
        if self.recipe.rivals > 1 && d.chance(0.7) {
            parts = Vec::from_iter(d.any(parts));
        }
        parts.into_iter().filter_map(|part| d.any(part)).collect()
    }

    /// Tries to drop each given once. Many go at a time while that succeeds.
    fn thin(&mut self, mut grading: Grading) -> Result<Grading> {
        let (puzzle, thinning) = (&self.draft.puzzle, self.recipe.thinning);
        let places = puzzle.genre.lattice.of(puzzle.size);
        // With many numbers for each cell, a model is that much larger.
        let has_many = puzzle.genre.marking == Marking::Numbers && !puzzle.genre.has_patches();
        let cost = places.area() * if has_many { 2 * places.rows } else { 1 };
        let group = |given: Given| match (thinning, given) {
            (Thinning::Never, _) => None,
            (_, Given::Clue(at)) if self.draft.kept.contains(&at) => None,
            (Thinning::InPairs, Given::Clue(at)) => {
                (at <= places.turned(at)).then(|| vec![given, Given::Clue(places.turned(at))])
            }
            _ => Some(vec![given]),
        };
        let groups = Vec::from_iter(puzzle.all_givens().into_iter().filter_map(group));
        let mut groups = self.draft.shuffled(groups);
        // Clues outside the grid are what such a genre is about, so they go last.
        groups.sort_by_key(|group| matches!(group[0], Given::Outside(_)));
        let (mut rest, mut stride, mut work) = (&groups[..], groups.len() / 8, 0);
        while !rest.is_empty() && work < THINNING_WORK {
            self.run.report(None, || format!("{} clues to try", rest.len()));
            let count = stride.clamp(1, rest.len());
            let thinner = self.draft.puzzle.without(&rest[..count].concat());
            match self.judge(&thinner)? {
                Ok(own) => (self.draft.puzzle, grading, rest) = (thinner, own, &rest[count..]),
                Err(_) if count == 1 => (rest, work) = (&rest[1..], work + cost),
                Err(_) => stride = count / 2,
            }
        }
        Ok(grading)
    }
}
