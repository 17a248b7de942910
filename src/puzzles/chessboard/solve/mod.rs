//! Which method answers for queens and rooks.
//!
//! By SAT, a plain contradiction is looked for first. A board with many open rows then goes to
//! [`blocks`]. What they leave gets one formula, and is split into cubes if
//! one solver does not decide it soon. Three methods need no model at all: a [`formula`] for
//! counts of rooks, [`bitmask`] search, and min-conflicts by [`swaps`].

mod bitmask;
mod blocks;
pub(crate) mod formula;
mod swaps;

use std::ops::ControlFlow;

use puzzlesat_encodings::{Lit, Model};
use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::count::CountPlan;
use puzzlesat_solver::frontier::{Image, Meanings};
use puzzlesat_solver::propagate::{Index, State, Strength};
use puzzlesat_solver::run::Run;
use puzzlesat_solver::sat::{Session, Survey, conquer};
use rand::seq::SliceRandom;

use crate::puzzle::checked_solution;
use crate::puzzle::plain;
use crate::puzzle::strategy::{Counting, SolutionVisitor, Strategy};
use crate::puzzle::{Budget, Count, Engine, Outcome, Result};
use crate::puzzles::chessboard::{Chessboard, Columns, encode};

/// What one solver may spend on a board before it is split into cubes, or reshuffled.
const FIRST_EFFORT: Effort = Effort(2000);
/// The same for a board with few open squares, which is quick to split into cubes.
const SPARSE_EFFORT: Effort = Effort(200);
const SPARSE_SQUARES: usize = 1000;

pub struct ChessboardStrategy;

impl Strategy<Chessboard> for ChessboardStrategy {
    fn solve(&self, board: &Chessboard, unique: bool, run: &Run) -> Result<Outcome<Columns>> {
        let options = run.options;
        if options.engine == Engine::Bitmask {
            return plain::first_solutions::<Chessboard>("bitmask", unique, |visit| {
                bitmask::list(board, run, visit)
            });
        }
        let is_local = options.engine == Engine::MinConflicts;
        if !is_local && (!options.engine.is_sat() || options.whole) {
            return plain::solve(board, &self.shuffled_model(board, run)?, unique, run);
        }
        if let Some(contradiction) = board.contradiction(|| run.stop.check())? {
            return Ok(Outcome::refuted("propagation", contradiction.into_reason()));
        }
        if is_local {
            return match swaps::solve(board, run)? {
                Some(columns) => Ok(Outcome::decided(Some(columns), options.engine.name())),
                None => plain::solve(board, &self.model(board, run)?, unique, run),
            };
        }
        let mut outcome = self.solve_by_sat(board, run)?;
        if unique && outcome.solution.is_some() {
            plain::settle_unique::<Chessboard>(&mut outcome, |visit| {
                if let Some(other) = blocks::solve(board, &run.reseeded(1))?.found()
                    && visit(other)?.is_break()
                {
                    return Ok(ControlFlow::Break(()));
                }
                self.list(board, run, visit)
            })?;
        }
        Ok(outcome)
    }

    fn count(&self, board: &Chessboard, plan: &CountPlan, run: &Run) -> Result<Option<Count>> {
        match run.options.engine {
            Engine::Bitmask => bitmask::count(board, plan, run).map(Some),
            Engine::Auto if !run.options.whole && !plan.needs_cubes() => {
                formula::count_rooks(board)
            }
            // A journal names its cubes by variables, and format 1 has one for every square.
            _ if plan.needs_cubes()
                && encode::admit_every_square(board, &Budget::of(run)).is_ok() =>
            {
                let numbered = Chessboard { numbers_every_square: true, ..board.clone() };
                plain::count(&numbered, None, plan, run).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn list(
        &self,
        board: &Chessboard,
        run: &Run,
        visit: &mut SolutionVisitor<Chessboard>,
    ) -> Result<ControlFlow<()>> {
        match run.options.engine {
            Engine::Bitmask => bitmask::list(board, run, visit),
            _ => plain::list(board, &self.shuffled_model(board, run)?, run, visit),
        }
    }

    fn counting<'p>(&self, board: &'p Chessboard) -> Counting<'p, Columns> {
        let turns = board.turns();
        Counting {
            is_least: Some(Box::new(move |columns| board.is_least_image(&turns, columns))),
            labellings: None,
            meanings: Some(Box::new(|model| {
                let images = board.variable_images(model).into_iter().map(Image::from);
                Meanings { images: Some(images.collect()), pools: None }
            })),
            prefers_sat: board.diagonals,
        }
    }

    fn is_plainly_solvable(&self, board: &Chessboard) -> Option<bool> {
        matches!(board.contradiction(|| Ok(())), Ok(Some(_))).then_some(false)
    }
}

impl ChessboardStrategy {
    /// The model, with the hint to put pieces on squares in random order, so that each seed has its
    /// own solution. On a large board the SAT engine does that unasked.
    fn shuffled_model(&self, board: &Chessboard, run: &Run) -> Result<Model> {
        let mut model = self.model(board, run)?;
        if run.options.engine.is_sat() && !Survey::of(&model).has_long_groups {
            let mut squares: Vec<Lit> =
                (0..encode::square_count(&model)).map(Lit::positive).collect();
            squares.shuffle(&mut run.rng());
            model.hint(squares);
        }
        Ok(model)
    }

    fn solve_by_sat(&self, board: &Chessboard, run: &Run) -> Result<Outcome<Columns>> {
        match blocks::solve(board, run)? {
            Verdict::GaveUp => {}
            decided => return Ok(Outcome::decided(decided.found(), "sat-blocks")),
        }
        let mut attempt = 0;
        loop {
            let run = &run.reseeded(attempt);
            let model = self.shuffled_model(board, run)?;
            let index = Index::new(&model, &run.stop)?;
            let Some(root) = State::root(&index, Strength::Full)? else {
                return Ok(Outcome::decided(None, "propagation"));
            };
            let is_sparse = !board.is_empty() && root.open_variables() < SPARSE_SQUARES;
            let first = if is_sparse { SPARSE_EFFORT } else { FIRST_EFFORT };
            let effort = Effort(first.0.saturating_mul(attempt + 1));
            let verdict = Session::open(&model, Some(&root), effort, run)?.solve()?;
            let (values, method) = match verdict {
                // An empty board has solutions everywhere, so a slow start was bad luck.
                Verdict::GaveUp if board.is_empty() || attempt == 0 && board.size > 100 => {
                    attempt += 1;
                    continue;
                }
                Verdict::GaveUp => (conquer(&self.model(board, run)?, run)?, "sat-cubes"),
                decided => (decided.found(), "sat"),
            };
            let solution =
                values.map(|values| checked_solution(board, &model, &values)).transpose()?;
            return Ok(Outcome::decided(solution, method));
        }
    }
}
