//! A puzzle in the making, with the solution that it is meant to have.

use std::collections::HashSet;

use puzzlesat_encodings::{Assignment, Flattener, Model};
use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::run::Run;
use puzzlesat_solver::sat::{self, Session};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::puzzle::{Budget, Error, Puzzle, Result, admitted};
use crate::puzzles::pencil::clue::Clue;
use crate::puzzles::pencil::genre::Part::{Counts, Runs};
use crate::puzzles::pencil::size::Size;
use crate::puzzles::pencil::{Pencil, Values};

/// What the solver may spend on a puzzle's rivals. One that needs more is no fun for a person.
const EFFORT: Effort = Effort(1500);

#[derive(Clone)]
pub(super) struct Draft<'r> {
    pub puzzle: Pencil,
    pub size: Size,
    pub solution: Values,
    /// What a recipe keeps between rolls: a number for each cell, and some lists of cells.
    pub hidden: Vec<u32>,
    pub pieces: Vec<Vec<usize>>,
    /// The places whose clues are never dropped.
    pub kept: Vec<usize>,
    pub random: ChaCha8Rng,
    pub run: &'r Run<'r>,
}

fn decoded(puzzle: &Pencil, model: &Model, values: &[bool]) -> Result<Values> {
    puzzle.decode(Assignment::new(model.map(), values)).map_err(Error::Fault)
}

impl<'r> Draft<'r> {
    pub fn new(blank: &Pencil, seed: u64, run: &'r Run<'r>) -> Draft<'r> {
        let (puzzle, size, random) = (blank.clone(), blank.size, ChaCha8Rng::seed_from_u64(seed));
        let (solution, (hidden, pieces, kept)) = (vec![0; size.area()], Default::default());
        Draft { puzzle, size, solution, hidden, pieces, kept, random, run }
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.random.random::<f64>() < probability
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        items.shuffle(&mut self.random);
        items
    }

    pub fn any<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items = Vec::from_iter(items);
        (!items.is_empty()).then(|| items.swap_remove(self.random.random_range(0..items.len())))
    }

    /// Writes in the number that `derive` gives each place.
    pub fn number(&mut self, derive: impl Fn(&Draft, usize) -> Option<usize>) {
        let clue = |at| derive(self, at).map_or(Clue::None, |number| Clue::Number(number as u32));
        self.puzzle.clues = (0..self.puzzle.clues.len()).map(clue).collect();
    }

    /// The whole solution is given.
    pub fn give_all(&mut self) {
        self.number(|draft, cell| Some(draft.solution[cell] as usize));
    }

    /// Writes in the numbers that `derive` gives the values along each view that has a clue.
    pub fn number_outside(&mut self, derive: impl Fn(&[u32]) -> Vec<u32>) {
        let genre = self.puzzle.genre;
        for (view, own) in self.size.views().zip(&mut self.puzzle.outside) {
            let values = Vec::from_iter(view.cells.iter().map(|&cell| self.solution[cell]));
            let is_told = genre.has(Counts(view.side)) || genre.has(Runs(view.side));
            *own = is_told.then(|| derive(&values));
        }
    }

    /// How many of some cells are marked.
    pub fn tally(&self, cells: impl IntoIterator<Item = usize>) -> usize {
        cells.into_iter().filter(|&cell| self.solution[cell] != 0).count()
    }

    /// Has the solver find a solution of the puzzle without its clues: like the old one, but random
    /// in `cells`, where it makes marks with about this probability. If it finds none, the old one stays.
    pub fn solve_anew(&mut self, cells: &[usize], probability: f64) -> Result<()> {
        let bare = self.puzzle.without(&self.puzzle.all_givens());
        let (mut model, marks) = bare.marked_model(&Budget::of(self.run))?;
        let old = HashSet::<_>::from_iter(bare.marks(&self.solution));
        let (rolled, others): (Vec<_>, Vec<_>) = marks
            .into_iter()
            .partition(|(at, _)| cells.contains(&self.size.cell(at.row, at.column)));
        model.hint(others.iter().map(|(at, lit)| lit.negated_if(!old.contains(at))));
        let rolled = self.shuffled(rolled).into_iter();
        model.hint(rolled.map(|(_, lit)| lit.negated_if(!self.chance(probability))));
        let model = admitted(model, &Budget::of(self.run).with_propagators())?;
        if let Some(values) = sat::solve(&model, Effort(100_000), self.run)?.found() {
            self.solution = decoded(&bare, &model, &values)?;
        }
        Ok(())
    }

    /// Up to `most` solutions of `puzzle`, each of which differs from the draft's in some new place.
    /// Also whether the solver got through.
    pub fn rivals(&self, puzzle: &Pencil, most: usize) -> Result<(Vec<Values>, bool)> {
        let (model, marks) = puzzle.marked_model(&Budget::of(self.run))?;
        let made = HashSet::<_>::from_iter(puzzle.marks(&self.solution));
        let differences =
            Vec::from_iter(marks.iter().map(|(at, lit)| lit.negated_if(made.contains(at))));
        let mut flattener = Flattener::new(Budget::of(self.run).with_propagators().target());
        let mut differences = flattener.extend(&model, &differences)?;
        let (model, mut rivals) = (flattener.model(), Vec::new());
        let mut session = Session::open(model, None, EFFORT, self.run)?;
        while rivals.len() < most {
            session.add_clause(&differences);
            let values = match session.solve()? {
                Verdict::Satisfiable(values) => values,
                verdict => return Ok((rivals, verdict == Verdict::Unsatisfiable)),
            };
            differences.retain(|lit| !lit.holds(&values));
            session.prefer(differences.iter().copied());
            rivals.push(decoded(puzzle, model, &values)?);
        }
        Ok((rivals, true))
    }

    /// Lets the border between the hidden values 0 and 1 on a grid wander through some cells, so
    /// that each stays connected. Beyond the edge lies `rim`. By Metropolis's rule, the border shuns
    /// what has a cost: a corner that it misses, and one at which it turns.
    pub fn wander(
        &mut self,
        size: Size,
        cells: &[usize],
        rim: Option<u32>,
        [missed, turn]: [f64; 2],
    ) {
        const RING: [[isize; 2]; 8] =
            [[-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1]];
        for _ in 0..cells.len() * (20 + 20 * cells.len().isqrt()) {
            let cell = cells[self.random.random_range(0..cells.len())];
            let own = self.hidden[cell];
            let ring = RING.map(|step| size.moved(cell, step).map(|at| self.hidden[at]).or(rim));
            let changes =
                (0..8).filter(|&at| ring[at].zip(ring[(at + 1) % 8]).is_some_and(|(a, b)| a != b));
            let touches = |value: u32| ring.iter().step_by(2).any(|&next| next == Some(value));
            if changes.count() != 2 - usize::from(ring.contains(&None))
                || !touches(0)
                || !touches(1)
            {
                continue;
            }
            let cost = |value: u32| -> f64 {
                let corner =
                    |at: usize| Some(value + ring[at]? + ring[at + 1]? + ring[(at + 2) % 8]?);
                let costs = [missed, turn, 0.0, turn, missed];
                [0, 2, 4, 6].into_iter().filter_map(corner).map(|ones| costs[ones as usize]).sum()
            };
            if self.chance((cost(own) - cost(1 - own)).exp()) {
                self.hidden[cell] = 1 - own;
            }
        }
    }
}
