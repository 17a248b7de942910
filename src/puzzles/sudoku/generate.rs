//! Makes Sudoku with exactly one solution.
//!
//! A grid is filled at random, and clues are taken out in random order wherever the solution
//! provably stays the only one. The proof is as strong as the size can afford: a search on small
//! grids, deductions on larger ones, and one single at a time on the largest. A puzzle that misses
//! the wanted number of clues or the grade is dropped, and the next is made.

use ndarray::Array2;
use puzzlesat_encodings::{Lit, Model};
use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::named;
use puzzlesat_solver::propagate::{Index, State, Strength};
use puzzlesat_solver::run::Run;
use puzzlesat_solver::sat::{self, Session};
use rand::seq::{IteratorRandom, SliceRandom};

use super::hint::Player;
use super::{Candidates, Sudoku, bitmask, solve};
use crate::jobs::{Grading, rate};
use crate::puzzle::hint::{Grade, Syllabus, Tenths};
use crate::puzzle::{Budget, Engine, Error, Options, Result};
use crate::puzzle::{checked_solution, verify};

/// Up to this size a search judges every clue, so none of those left can be removed.
const MINIMAL_UP_TO: usize = 12;
/// Up to this size a clue also goes if a variant's rules, or the techniques of the wanted grade,
/// solve the rest.
const REASONED_UP_TO: usize = 25;
/// Up to this size a clue also goes if singles and locked candidates solve the rest.
const DEDUCED_UP_TO: usize = 49;
/// On such grids, no technique that is rated higher is tried: forcing chains would take minutes.
const LARGE_CEILING: Tenths = 70;
/// The effort for a variant's clue, which stays if this does not settle it. A first try at a full
/// grid gets as much.
const VARIANT_EFFORT: Effort = Effort(1000);
/// So many random clues leave a 9x9 few solutions, so that the search's own order hardly shows.
const RANDOM_CLUES: usize = 22;

named! {
    /// The pattern of a Sudoku's clues.
    ClueSymmetry {
        /// None.
        None = "none",
        /// The same after a half turn.
        Rotational = "rotational",
        /// The same after a quarter turn.
        Quarter = "quarter",
        /// The same left to right.
        Mirror = "mirror",
        /// The same across the main diagonal.
        Diagonal = "diagonal",
    }
}

/// What to ask of [`Sudoku::generate`]. Start from the default and set fields.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SudokuPlan {
    /// Exactly this many clues; by default as few as are found.
    pub clues: Option<usize>,
    /// The pattern of the clues.
    pub symmetry: ClueSymmetry,
    /// The grade that [`grade`](crate::grade) must give it.
    pub grade: Option<Grade>,
}

impl Default for SudokuPlan {
    fn default() -> SudokuPlan {
        SudokuPlan { clues: None, symmetry: ClueSymmetry::None, grade: None }
    }
}

impl Sudoku {
    /// A random puzzle with exactly one solution, and with this one's boxes and rules. This one's
    /// clues play no part. The seed of `options` picks the puzzle.
    ///
    /// ```
    /// use puzzlesat::{Grade, Options, Sudoku, SudokuPlan};
    ///
    /// let mut plan = SudokuPlan::default();
    /// plan.grade = Some(Grade::Hard);
    /// let puzzle = Sudoku::empty(9)?.generate(&plan, &Options::default())?;
    /// assert_eq!(puzzlesat::grade(&puzzle, &Options::default())?.grade, plan.grade);
    /// # Ok::<(), puzzlesat::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if the rules have no solution, or if many tries give no such puzzle.
    pub fn generate(&self, plan: &SudokuPlan, options: &Options) -> Result<Sudoku> {
        let empty = self.with_clues(Array2::zeros(self.clues.dim()));
        let options = Options { engine: Engine::Auto, ..options.clone() };
        Ok(Run::measure(&options, |run| generate(&empty, plan, run)).0?.puzzle)
    }
}

pub(super) struct Made {
    pub puzzle: Sudoku,
    /// What filled the grid, and what proved the solution unique if that was something else.
    pub method: &'static str,
    /// If a grade was asked for.
    pub grading: Option<Grading>,
}

/// The cells that come out together, by their place in reading order.
type Orbit = Vec<usize>;

pub(super) fn generate(empty: &Sudoku, plan: &SudokuPlan, run: &Run) -> Result<Made> {
    let size = empty.size();
    if plan.clues.is_some_and(|clues| clues > size * size) {
        let cells = size * size;
        return Err(Error::refused(format!(
            "a grid of {size} rows has only {cells} cells; lower ‹clues›"
        )));
    }
    if size > REASONED_UP_TO && needs_techniques(plan) {
        return Err(Error::refused(format!(
            "past {REASONED_UP_TO} rows, only easy and medium puzzles are made; lower ‹grade›"
        )));
    }
    let (mut fewest, mut has_met_clues) = (usize::MAX, false);
    for attempt in 0..attempts(empty, plan) {
        let run = run.reseeded(attempt);
        let (solution, method) = full_grid(empty, &run)?;
        verify(empty, &solution)?;
        let full = empty.with_clues(solution);
        let removed = removable(&full, plan, &run)?;
        let left = size * size - removed.iter().map(Vec::len).sum::<usize>();
        if plan.clues.is_some_and(|clues| clues != left) {
            fewest = fewest.min(left);
            continue;
        }
        has_met_clues = true;
        let Some(grade) = plan.grade else {
            return Ok(Made { puzzle: without(&full, &removed), method, grading: None });
        };
        // A plain 9x9 is cheaper to make anew than to ease, and then it stays minimal.
        let may_ease = plan.clues.is_none() && !bitmask::takes(empty);
        let (puzzle, grading) = eased(&full, &removed, grade, may_ease, &run)?;
        if grading.grade == Some(grade) {
            return Ok(Made { puzzle, method, grading: Some(grading) });
        }
    }
    let clues = plan.clues.map(|clues| format!(" with exactly {clues} clues")).unwrap_or_default();
    Err(Error::refused(match plan.grade.filter(|_| has_met_clues) {
        Some(grade) => format!(
            "found no {grade} puzzle of {size} rows{clues}; there may be none, so try another ‹grade› or ‹seed›"
        ),
        None => format!(
            "found no such puzzle{clues}; the nearest had {fewest}, so ask for that many or more"
        ),
    }))
}

/// Luck decides how far a grid goes down and how hard it gets, so a cheap one is tried more often.
fn attempts(empty: &Sudoku, plan: &SudokuPlan) -> u64 {
    match (bitmask::takes(empty), plan.grade) {
        (true, None) => 3000,
        (true, Some(_)) => 20_000,
        (false, grade) => {
            let work = if empty.is_plain() { 2_000_000 } else { 200_000 };
            let (least, most) = if grade.is_some() { (4, 1500) } else { (1, 300) };
            (work / empty.size().pow(4) as u64).clamp(least, most)
        }
    }
}

fn needs_techniques(plan: &SudokuPlan) -> bool {
    plan.grade.is_some_and(|grade| grade.ceiling() > Grade::Medium.ceiling())
}

/// A random solution, and the generator's method.
fn full_grid(empty: &Sudoku, run: &Run) -> Result<(Array2<u16>, &'static str)> {
    let (candidates, mut rng) = (Candidates::new(empty), run.rng());
    while bitmask::takes(empty) {
        let mut seeded = candidates.clone();
        for cell in rand::seq::index::sample(&mut rng, 81, RANDOM_CLUES) {
            seeded.open[cell]
                .iter()
                .choose(&mut rng)
                .into_iter()
                .for_each(|digit| seeded.fill(cell, digit));
        }
        run.stop.check()?;
        if let Some(grid) = bitmask::solve(&empty.with_clues(seeded.grid()), false, run)?.solution {
            return Ok((grid, bitmask::METHOD));
        }
    }
    if let Some(grid) = solve::split(&candidates, run)? {
        return Ok((grid, "sat-bands+propagation"));
    }
    let method = if empty.size() <= MINIMAL_UP_TO { "sat" } else { "sat+propagation" };
    let (model, mut effort) = (candidates.model(&Budget::of(run))?, VARIANT_EFFORT);
    let mut options: Vec<_> = model.decisions().flatten().copied().collect();
    // A bad random order can trap the solver, so it starts afresh now and then.
    loop {
        let mut shuffled = model.clone();
        options.shuffle(&mut rng);
        shuffled.hint(options.iter().copied());
        match sat::solve(&shuffled, effort, run)? {
            Verdict::Satisfiable(values) => {
                return Ok((checked_solution(empty, &model, &values)?, method));
            }
            Verdict::Unsatisfiable => {
                return Err(Error::refused(
                    "no grid keeps all these rules; `explain` names those that clash",
                ));
            }
            Verdict::GaveUp => effort = Effort(effort.0.saturating_mul(2)),
        }
    }
}

/// The clues that can be taken out of a full grid, in the order in which they were.
fn removable(full: &Sudoku, plan: &SudokuPlan, run: &Run) -> Result<Vec<Orbit>> {
    let size = full.size();
    let mut orbits: Vec<Orbit> =
        (0..size * size).filter_map(|cell| orbit_led_by(cell, size, plan.symmetry)).collect();
    orbits.shuffle(&mut run.rng());
    let (mut grid, mut left, mut removed) = (Candidates::new(full), size * size, Vec::new());
    let digit = |cell: usize| usize::from(full.clues[(cell / size, cell % size)]) - 1;
    let is_searched = size <= MINIMAL_UP_TO && !bitmask::takes(full);
    let mut rivals = is_searched.then(|| Rivals::new(full, run)).transpose()?;
    for (done, orbit) in orbits.iter().enumerate() {
        run.stop.check()?;
        if left - orbit.len() < plan.clues.unwrap_or(0) {
            continue;
        }
        let mut are_singles = true;
        for &cell in orbit {
            grid.clear(cell);
            are_singles = are_singles && grid.is_single(cell, digit(cell));
        }
        let stays_unique = match &mut rivals {
            _ if are_singles => true,
            Some(rivals) => rivals.are_ruled_out(&grid, orbit)?,
            None => size <= DEDUCED_UP_TO && is_unique(&full.with_clues(grid.grid()), plan, run)?,
        };
        if stays_unique {
            left -= orbit.len();
            removed.push(orbit.clone());
        } else {
            orbit.iter().for_each(|&cell| grid.fill(cell, digit(cell)));
        }
        if size > MINIMAL_UP_TO {
            run.report(Some((done as u64, orbits.len() as u64)), || format!("{left} clues"));
        }
    }
    Ok(removed)
}

/// Looks for other solutions than a full grid, as its clues come out. The rules are encoded once,
/// and the clues are assumed, so the solver keeps what it has learnt about them.
struct Rivals<'r> {
    /// That of the empty grid.
    model: Model,
    /// By cell: that it holds the full grid's value.
    agrees: Vec<Lit>,
    session: Session<'r>,
    effort: Effort,
    run: &'r Run<'r>,
}

impl<'r> Rivals<'r> {
    fn new(full: &Sudoku, run: &'r Run<'r>) -> Result<Rivals<'r>> {
        let empty = full.with_clues(Array2::zeros(full.clues.dim()));
        let model = Candidates::new(&empty).model(&Budget::of(run))?;
        let agrees = |(cell, &value)| Lit::positive(cell * full.size() + usize::from(value) - 1);
        let agrees = full.clues.iter().enumerate().map(agrees).collect();
        let effort = if full.is_plain() { Effort::UNLIMITED } else { VARIANT_EFFORT };
        let session = Session::open(&model, None, effort, run)?;
        Ok(Rivals { model, agrees, session, effort, run })
    }

    /// Whether the clues of `grid` are shown to force the cells that have just come out of it. With
    /// those the solution was unique, so any other differs in one of them.
    fn are_ruled_out(&mut self, grid: &Candidates, orbit: &[usize]) -> Result<bool> {
        let clues = self.agrees.iter().zip(&grid.values).filter(|&(_, &value)| value != 0);
        let clues = Vec::from_iter(clues.map(|(&lit, _)| lit));
        for &cell in orbit {
            if !self.session.renew(self.effort) {
                self.session = Session::open(&self.model, None, self.effort, self.run)?;
            }
            let differs = [&clues[..], &[!self.agrees[cell]]].concat();
            if self.session.solve_assuming(&differs)? != Verdict::Unsatisfiable {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The cells that go together with `cell`, if it is the first of them.
fn orbit_led_by(cell: usize, size: usize, symmetry: ClueSymmetry) -> Option<Orbit> {
    let image = |&at: &usize| {
        let (row, column, last) = (at / size, at % size, size - 1);
        let (row, column) = match symmetry {
            ClueSymmetry::None => (row, column),
            ClueSymmetry::Rotational => (last - row, last - column),
            ClueSymmetry::Quarter => (column, last - row),
            ClueSymmetry::Mirror => (row, last - column),
            ClueSymmetry::Diagonal => (column, row),
        };
        Some(row * size + column).filter(|&next| next != cell)
    };
    let orbit: Orbit = std::iter::successors(Some(cell), image).collect();
    orbit.iter().all(|&other| cell <= other).then_some(orbit)
}

/// Whether a puzzle that has a solution can be shown to have no other, at a cost that suits its size.
fn is_unique(puzzle: &Sudoku, plan: &SudokuPlan, run: &Run) -> Result<bool> {
    if bitmask::takes(puzzle) {
        return Ok(bitmask::solve(puzzle, true, run)?.unique == Some(true));
    }
    let Some(candidates) = Candidates::deduced(puzzle) else { return Ok(false) };
    if candidates.open_cells() == 0 || puzzle.size() > REASONED_UP_TO {
        return Ok(candidates.open_cells() == 0);
    }
    if !puzzle.is_plain() {
        let model = candidates.model(&Budget::of(run))?;
        let index = Index::new(&model, &run.stop)?;
        if State::root(&index, Strength::Full)?
            .is_some_and(|root| root.open_decisions().next().is_none())
        {
            return Ok(true);
        }
    }
    let ceiling = plan.grade.map_or(0, Grade::ceiling).min(LARGE_CEILING);
    let syllabus = Syllabus { is_by_rating: true, ceiling, is_unique: false };
    Ok(needs_techniques(plan) && Player::new(candidates).finishes(syllabus, &run.stop)?)
}

fn without(full: &Sudoku, removed: &[Orbit]) -> Sudoku {
    let (mut clues, size) = (full.clues.clone(), full.size());
    removed.iter().flatten().for_each(|&cell| clues[(cell / size, cell % size)] = 0);
    full.with_clues(clues)
}

/// The puzzle and its grading. If it is too hard and `may_ease`, the last clues to come out go back
/// in, as few as bisection finds.
fn eased(
    full: &Sudoku,
    removed: &[Orbit],
    grade: Grade,
    may_ease: bool,
    run: &Run,
) -> Result<(Sudoku, Grading)> {
    let rated = |count: usize| -> Result<_> {
        let puzzle = without(full, &removed[..count]);
        let grading = rate(&puzzle, &full.clues, grade.ceiling(), run)?;
        Ok((puzzle, grading))
    };
    let is_too_hard =
        |grading: &Grading| grading.grade.is_some_and(|own| own.ceiling() > grade.ceiling());
    let mut best = rated(removed.len())?;
    if may_ease && is_too_hard(&best.1) {
        let (mut easy, mut hard) = (0, removed.len());
        while hard - easy > 1 {
            let middle = (easy + hard) / 2;
            match rated(middle)? {
                tried if is_too_hard(&tried.1) => hard = middle,
                tried => (easy, best) = (middle, tried),
            }
        }
    }
    Ok(best)
}
