//! Random puzzles with exactly one solution, for every genre.
//!
//! A genre's [`Recipe`] *rolls* some cells: it draws their part of an answer at random, and writes
//! in every clue that the answer bears out. At first all cells are rolled. Then, wherever the answer
//! breaks a rule, the solver finds a rival to it, or a player of the wanted grade would be stuck,
//! the cells nearby are rolled again. This is Moser and Tardos's resampling. At last the clues are
//! thinned, for as long as the solution stays the only one and within that player's reach.

mod draft;
mod lines;
mod numbers;
pub(crate) mod rooms;
mod shading;

use std::collections::BTreeSet;

use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::run::Run;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use self::draft::Draft;
use super::givens::Given;
use super::{Pencil, Values};
use crate::jobs::{Grading, rate};

use crate::puzzle::hint::Grade;
use crate::puzzle::{Error, Result, verify};

const SIDES: std::ops::RangeInclusive<usize> = 3..=50;
/// What the solver may spend on a question. A puzzle that needs more is no fun for a person.
const EFFORT: Effort = Effort(1500);
/// How often a puzzle is begun anew before the request is refused.
const STARTS: usize = 200;
/// The cells in which a rival differs get one roll for so many of them.
const CELLS_PER_ROLL: usize = 16;

/// How a genre's puzzles are made.
#[derive(Clone, Copy)]
struct Recipe {
    genre: &'static str,
    roll: fn(&mut Draft, &[usize]) -> Result<()>,
    /// A roll takes the cells within so many moves of a king.
    radius: usize,
    /// Spoils this rival by less than a roll, and says whether it did.
    mend: fn(&mut Draft, &[u32]) -> bool,
    thinning: Thinning,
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
        Recipe { genre, roll, radius: 1, mend: |_, _| false, thinning: Thinning::Never }
    }

    const fn thinned(self, thinning: Thinning) -> Recipe {
        Recipe { thinning, ..self }
    }
}

/// A puzzle on the grid of `blank`, with its grading. With no `grade`, it is any that can be solved
/// without a search.
pub(super) fn generate(
    blank: &Pencil,
    grade: Option<Grade>,
    run: &Run,
) -> Result<(Pencil, Grading)> {
    let (name, size) = (blank.genre.name, blank.size);
    let all = [shading::RECIPES, lines::RECIPES, numbers::RECIPES, rooms::RECIPES];
    let recipe = all.into_iter().flatten().find(|recipe| recipe.genre == name);
    let recipe = *recipe.ok_or_else(|| Error::refused(format!("{name} has no generator")))?;
    if !SIDES.contains(&size.rows) || !SIDES.contains(&size.columns) {
        let (least, most) = SIDES.into_inner();
        return Err(Error::refused(format!(
            "a generated grid has {least} to {most} rows and columns"
        )));
    }
    let (run, mut seeds) = (&run.on_one_thread(), run.rng());
    for start in 1..=STARTS {
        run.report(None, || format!("draft {start}"));
        let mut maker = Maker { draft: Draft::new(blank, seeds.random(), run), recipe, grade, run };
        let Some(grading) = maker.settle()? else { continue };
        let grading = maker.thin(grading)?;
        if grade.is_none() || grading.grade == grade {
            verify(&maker.draft.puzzle, &maker.draft.solution)?;
            return Ok((maker.draft.puzzle.validated()?, grading));
        }
    }
    let (kind, cure) = grade.map_or((String::new(), ""), |own| (format!("{own} "), " or ‹grade›"));
    let (rows, columns) = (size.rows, size.columns);
    Err(Error::refused(format!(
        "no {kind}{name} on {rows}x{columns} was found in {STARTS} drafts; try another size{cure}"
    )))
}

struct Maker<'r> {
    draft: Draft<'r>,
    recipe: Recipe,
    grade: Option<Grade>,
    run: &'r Run<'r>,
}

/// What is wrong with a puzzle.
enum Flaw {
    Rival(Values),
    /// It is too hard somewhere in these cells.
    Stuck(Vec<usize>),
}

impl Maker<'_> {
    fn judge(&self, puzzle: &Pencil) -> Result<Result<Grading, Flaw>> {
        let (solution, size) = (&self.draft.solution, puzzle.size);
        match self.draft.rival(puzzle, EFFORT)? {
            Verdict::Satisfiable(rival) => return Ok(Err(Flaw::Rival(rival))),
            Verdict::GaveUp => return Ok(Err(Flaw::Stuck(size.cells().collect()))),
            Verdict::Unsatisfiable => {}
        }
        let grading =
            rate(puzzle, solution, self.grade.unwrap_or(Grade::Expert).ceiling(), self.run)?;
        let open = grading.open.iter().map(|&(row, column)| size.cell(row, column));
        Ok(match grading.open.is_empty() || self.grade == Some(Grade::Extreme) {
            true => Ok(grading),
            false => Err(Flaw::Stuck(open.collect())),
        })
    }

    /// Rolls until the puzzle has no flaw. `None` if that takes too long.
    fn settle(&mut self) -> Result<Option<Grading>> {
        let size = self.draft.size;
        (self.recipe.roll)(&mut self.draft, &Vec::from_iter(size.cells()))?;
        for _ in 0..20 + 3 * size.area() {
            self.run.stop.check()?;
            let Draft { puzzle, solution, .. } = &self.draft;
            let mut places =
                Vec::from_iter(puzzle.faults(solution).into_iter().map(|own| own.cells));
            if puzzle.clone().validated().is_err() || places.iter().any(Vec::is_empty) {
                return Ok(None);
            } else if places.is_empty() {
                places = match self.judge(puzzle)? {
                    Ok(grading) => return Ok(Some(grading)),
                    Err(Flaw::Stuck(cells)) => vec![cells],
                    Err(Flaw::Rival(rival)) => {
                        let parts = size.islands(&|cell| rival[cell] != solution[cell]);
                        if (self.recipe.mend)(&mut self.draft, &rival) {
                            continue;
                        }
                        parts
                            .iter()
                            .flat_map(|own| own.chunks(CELLS_PER_ROLL))
                            .map(Vec::from)
                            .collect()
                    }
                };
            }
            let middles = places.iter().filter_map(|cells| cells.choose(&mut self.draft.random));
            let near =
                BTreeSet::from_iter(middles.flat_map(|&at| size.near(at, self.recipe.radius)));
            (self.recipe.roll)(&mut self.draft, &Vec::from_iter(near))?;
        }
        Ok(None)
    }

    /// Tries to drop each given once. Many go at a time while that succeeds.
    fn thin(&mut self, mut grading: Grading) -> Result<Grading> {
        let (puzzle, thinning) = (&self.draft.puzzle, self.recipe.thinning);
        let places = puzzle.genre.lattice.of(puzzle.size);
        let group = |given: Given| match (thinning, given) {
            (Thinning::Never, _) => None,
            (_, Given::Clue(at)) if self.draft.kept.contains(&at) => None,
            (Thinning::InPairs, Given::Clue(at)) => {
                (at <= places.turned(at)).then(|| vec![given, Given::Clue(places.turned(at))])
            }
            _ => Some(vec![given]),
        };
        let mut groups = Vec::from_iter(puzzle.all_givens().into_iter().filter_map(group));
        groups.shuffle(&mut self.draft.random);
        // Clues outside the grid are what such a genre is about, so they go last.
        groups.sort_by_key(|group| matches!(group[0], Given::Outside(_)));
        let (mut rest, mut stride) = (&groups[..], groups.len() / 8);
        while !rest.is_empty() {
            self.run.report(None, || format!("{} clues to try", rest.len()));
            let count = stride.clamp(1, rest.len());
            let thinner = self.draft.puzzle.without(&rest[..count].concat());
            match self.judge(&thinner)? {
                Ok(own) => (self.draft.puzzle, grading, rest) = (thinner, own, &rest[count..]),
                Err(_) if count == 1 => rest = &rest[1..],
                Err(_) => stride = count / 2,
            }
        }
        Ok(grading)
    }
}
