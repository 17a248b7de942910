//! Makes Killer Sudoku: cages that cover the grid, and exactly one solution.
//!
//! A grid is filled at random and cut into cages. A player then tries it with the techniques of the
//! wanted grade. Where that player gets stuck, the cages around an empty cell are cut anew, and the
//! change stays unless it leaves more open. A puzzle that is too easy has two cages joined.

use ndarray::Array2;
use puzzlesat_solver::run::Run;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::generate::{ClueSymmetry, Made, SudokuPlan, generate as fill};
use super::hint::{KILLER_UP_TO, Player};
use super::{Candidates, Sudoku, rules};
use crate::jobs::{Grading, rate, solve_checked};
use crate::present::joined;
use crate::puzzle::hint::{Grade, Syllabus, cell_name};
use crate::puzzle::{Error, Result};

/// So many grids are tried, each with so many changes for each of its cells.
const GRIDS: u64 = 30;
const CHANGES_PER_CELL: usize = 4;

type Cell = (usize, usize);
type Cages = Vec<Vec<Cell>>;

enum Trial {
    /// Too hard, or with several solutions: the cells that stay open, and their candidates in all.
    Loose {
        cells: Vec<Cell>,
        candidates: usize,
    },
    TooEasy,
    Done(Option<Box<Grading>>),
}

struct Setter<'s> {
    /// With its givens, and any other rules.
    bare: Sudoku,
    solution: Array2<u16>,
    grade: Option<Grade>,
    run: &'s Run<'s>,
}

pub(super) fn generate(empty: &Sudoku, plan: &SudokuPlan, run: &Run) -> Result<Made> {
    let (size, givens) = (empty.size(), plan.clues.unwrap_or(0));
    let cells = size * size;
    let refusal = match () {
        () if !(4..=KILLER_UP_TO).contains(&size) => {
            format!("a killer has 4 to {KILLER_UP_TO} rows")
        }
        () if givens > cells => {
            format!("a grid of {size} rows has only {cells} cells; lower ‹clues›")
        }
        () if plan.symmetry != ClueSymmetry::None => {
            "a killer has no ‹symmetry›; drop it".to_owned()
        }
        () if empty.rules.statements().any(|rule| rule.name() == "cage") => {
            "‹killer› makes all the cages; drop your own".to_owned()
        }
        () => String::new(),
    };
    if !refusal.is_empty() {
        return Err(Error::refused(refusal));
    }
    for attempt in 0..GRIDS {
        let run = run.reseeded(attempt);
        let full = fill(empty, &SudokuPlan { clues: Some(cells), ..SudokuPlan::default() }, &run)?;
        let (solution, mut clues) = (full.puzzle.clues, Array2::zeros((size, size)));
        for at in rand::seq::index::sample(&mut run.rng(), cells, givens) {
            clues[(at / size, at % size)] = solution[(at / size, at % size)];
        }
        let setter =
            Setter { bare: empty.with_clues(clues), solution, grade: plan.grade, run: &run };
        if let Some((puzzle, grading)) = setter.search()? {
            return Ok(Made { puzzle, method: "techniques+sat", grading });
        }
    }
    let grade = plan.grade.map(|grade| format!("{grade} ")).unwrap_or_default();
    Err(Error::refused(format!(
        "found no such {grade}killer of {size} rows; there may be none, so try another ‹grade› or ‹seed›"
    )))
}

fn touch(a: Cell, b: Cell) -> bool {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1
}

fn are_neighbours(a: &[Cell], b: &[Cell]) -> bool {
    a.iter().any(|&a| b.iter().any(|&b| touch(a, b)))
}

impl Setter<'_> {
    /// The sizes that a cage is given at random. Small cages have few combinations.
    fn sizes(&self) -> &'static [usize] {
        match self.grade {
            Some(Grade::Easy) => &[2, 2, 2, 3],
            Some(Grade::Medium) => &[2, 2, 3, 3],
            Some(Grade::Hard) | None => &[2, 2, 3, 3, 4],
            Some(Grade::Expert | Grade::Extreme) => &[2, 3, 3, 4],
        }
    }

    fn search(&self) -> Result<Option<(Sudoku, Option<Grading>)>> {
        let mut rng = self.run.rng();
        let all: Vec<Cell> = ndarray::indices(self.solution.dim()).into_iter().collect();
        let mut cages = self.cut(all.clone(), &mut rng);
        // The best layout that is loose, with its open cells and candidates.
        let mut best: Option<(Cages, Vec<Cell>, usize)> = None;
        for _ in 0..CHANGES_PER_CELL * all.len() {
            self.run.stop.check()?;
            let puzzle = self.caged(&mut cages)?;
            match self.tried(&puzzle)? {
                Trial::Done(grading) => return Ok(Some((puzzle, grading.map(|own| *own)))),
                Trial::TooEasy => best = None,
                Trial::Loose { cells, candidates } => {
                    if best.as_ref().is_none_or(|best| candidates <= best.2) {
                        best = Some((cages.clone(), cells, candidates));
                    }
                }
            }
            cages = match &best {
                Some((cages, open, _)) => self.recut(cages, open, &mut rng),
                None => self
                    .merged(&cages, &mut rng)
                    .unwrap_or_else(|| self.recut(&cages, &all, &mut rng)),
            };
        }
        Ok(None)
    }

    fn may_join(&self, a: &[Cell], b: &[Cell]) -> bool {
        let repeats = a.iter().any(|&a| b.iter().any(|&b| self.solution[a] == self.solution[b]));
        are_neighbours(a, b) && !repeats
    }

    /// Cuts cells into cages. A cell that is left alone joins a neighbour, since it would be a given.
    fn cut(&self, mut free: Vec<Cell>, rng: &mut impl Rng) -> Cages {
        let mut cages = Cages::new();
        free.shuffle(rng);
        // The cell with the fewest free neighbours is the likeliest to be left alone.
        let room =
            |free: &[Cell], at: usize| free.iter().filter(|&&cell| touch(cell, free[at])).count();
        while let Some(first) = (0..free.len()).min_by_key(|&at| room(&free, at)) {
            let mut cage = vec![free.remove(first)];
            for _ in 1..self.sizes().choose(rng).copied().unwrap_or(2) {
                let next = free.iter().position(|&cell| self.may_join(&cage, &[cell]));
                cage.extend(next.map(|at| free.remove(at)));
            }
            let hosts =
                cages.iter_mut().filter(|host| cage.len() == 1 && self.may_join(host, &cage));
            match hosts.min_by_key(|host| host.len()) {
                Some(host) => host.extend(cage),
                None => cages.push(cage),
            }
        }
        cages
    }

    /// The layout with the cage of one of these cells, and two beside it, cut anew.
    fn recut(&self, cages: &Cages, among: &[Cell], rng: &mut impl Rng) -> Cages {
        let lone = |cages: &Cages| cages.iter().filter(|cage| cage.len() == 1).count();
        loop {
            let (mut kept, mut free) = (cages.clone(), Vec::new());
            let cell = among.choose(rng).copied().unwrap_or_default();
            kept.shuffle(rng);
            for _ in 0..3 {
                let is_next =
                    |cage: &Vec<Cell>| cage.contains(&cell) || are_neighbours(cage, &free);
                let next = kept.iter().position(is_next);
                free.extend(next.map(|at| kept.swap_remove(at)).unwrap_or_default());
            }
            kept.extend(self.cut(free, rng));
            if lone(&kept) <= lone(cages) {
                return kept;
            }
        }
    }

    /// The layout with two small neighbours as one cage, if any can be.
    fn merged(&self, cages: &Cages, rng: &mut impl Rng) -> Option<Cages> {
        let mut cages = cages.clone();
        cages.shuffle(rng);
        let most = (self.sizes().last()? + 2).min(self.bare.size() - 1);
        let mut pairs =
            (0..cages.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let (first, second) = pairs.find(|&(a, b)| {
            cages[a].len() + cages[b].len() <= most && self.may_join(&cages[a], &cages[b])
        })?;
        let joining = cages.swap_remove(second);
        cages[first].extend(joining);
        Some(cages)
    }

    fn caged(&self, cages: &mut Cages) -> Result<Sudoku> {
        cages.iter_mut().for_each(|cage| cage.sort_unstable());
        cages.sort_unstable();
        let line = |cage: &Vec<Cell>| {
            let sum: u16 = cage.iter().map(|&cell| self.solution[cell]).sum();
            format!("cage {sum} {}", joined(cage.iter().copied().map(cell_name), " "))
        };
        self.bare.clone().stating(rules::statements_in(&joined(cages.iter().map(line), "\n"))?)
    }

    fn tried(&self, puzzle: &Sudoku) -> Result<Trial> {
        let (wanted, size) = (self.grade.unwrap_or(Grade::Hard).ceiling(), puzzle.size());
        // Chains are slow to find, so the hardest grades go to the solver when short steps end.
        let ceiling = wanted.min(Grade::Hard.ceiling());
        let mut player = Player::new(Candidates::new(puzzle));
        let syllabus = Syllabus { is_by_rating: true, ceiling, is_unique: false };
        let hardest = player.play(syllabus, &self.run.stop)?;
        let open = player.open().iter().enumerate().filter(|cell| !cell.1.is_empty());
        let cells: Vec<Cell> = open.map(|(at, _)| (at / size, at % size)).collect();
        let candidates = player.open().iter().map(|digits| digits.len()).sum();
        if !cells.is_empty() && wanted == ceiling {
            return Ok(Trial::Loose { cells, candidates });
        } else if cells.is_empty() && self.grade.is_some_and(|grade| Grade::of(hardest) != grade) {
            return Ok(Trial::TooEasy);
        }
        let solved = solve_checked(puzzle, true, self.run)?;
        match (solved.unique, solved.solution.zip(solved.second)) {
            (Some(true), _) => {}
            (_, Some((first, second))) => {
                let cells = cells.into_iter().filter(|&cell| first[cell] != second[cell]).collect();
                return Ok(Trial::Loose { cells, candidates: usize::MAX });
            }
            _ => return Err(Error::Stopped),
        }
        if self.grade.is_none() {
            return Ok(Trial::Done(None));
        }
        let grading = rate(puzzle, &self.solution, wanted, self.run)?;
        Ok(match grading.grade.map(Grade::ceiling).cmp(&Some(wanted)) {
            std::cmp::Ordering::Equal => Trial::Done(Some(Box::new(grading))),
            std::cmp::Ordering::Less => Trial::TooEasy,
            std::cmp::Ordering::Greater => Trial::Loose { cells, candidates: usize::MAX },
        })
    }
}
