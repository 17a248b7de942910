//! Closes the gap from the side of proof.
//!
//! Nobody knows beforehand which question a solver can answer, so the prover works in rounds. Each
//! round asks its questions with a limited effort, and the next round asks again with more.

use puzzlesat_encodings::Assignment;
use puzzlesat_solver::anytime::{Evidence, Score};
use puzzlesat_solver::backend::Effort;
use puzzlesat_solver::optimise::first_solution;
use puzzlesat_solver::run::{Run, unless_stopped};

use super::fit::{self, Answer, Oracle};
use super::method::Method;
use super::problem::Incumbent;
use super::{assign, select};
use crate::puzzle::{Budget, Engine, Error, Result};
use crate::puzzles::pack::Goal;
use crate::puzzles::pack::encode::{self, Reductions};

/// The effort of the first round, and the factor for each later one.
const FIRST_EFFORT: Effort = Effort(500);
const GROWTH: u64 = 3;
/// Past this many pieces, a proof is out of reach and the time goes to improving.
const MAX_COPIES: usize = 1000;
/// In a bin of more cells, it pays to choose a tiling's rectangles before placing them.
const MAX_TILED_CELLS: u64 = 2500;

pub struct Prover<'s> {
    incumbent: &'s Incumbent<'s>,
    oracle: Oracle<'s>,
    effort: Effort,
    /// Scores that were asked before.
    asked: Vec<Score>,
}

impl<'s> Prover<'s> {
    pub fn new(incumbent: &'s Incumbent<'s>) -> Prover<'s> {
        let oracle = Oracle::new(&incumbent.problem.task, incumbent.problem.encoding);
        Prover { incumbent, oracle, effort: FIRST_EFFORT, asked: Vec::new() }
    }

    /// False once the effort cannot grow. Rounds only get that far if their formulas are too large
    /// to be tried at all.
    pub fn can_work(&self) -> bool {
        self.effort != Effort::UNLIMITED
    }

    /// Does one round.
    pub fn prove(&mut self, run: &Run) -> Result<()> {
        let (incumbent, task, effort) = (self.incumbent, &self.incumbent.problem.task, self.effort);
        if !self.can_work() {
            return Ok(());
        }
        self.effort = Effort(effort.0.saturating_mul(GROWTH));
        match incumbent.problem.goal {
            Goal::Bins if task.copies() > MAX_COPIES => Ok(()),
            Goal::Bins => assign::search(incumbent, &mut self.oracle, effort, run),
            Goal::All | Goal::Height => self.narrow(effort, run),
            _ if !task.is_rectangular() => self.narrow(effort, run),
            Goal::Tile if task.room() <= MAX_TILED_CELLS => self.narrow(effort, run),
            _ if task.demands.len() > MAX_COPIES => Ok(()),
            _ => select::search(incumbent, &mut self.oracle, effort, run),
        }
    }

    /// Asks for one better than the incumbent, and then for the bound, each for as long as it gets
    /// an answer.
    fn narrow(&mut self, effort: Effort, run: &Run) -> Result<()> {
        for asks_bound in [false, true] {
            loop {
                let now = self.incumbent.standing();
                let score = if asks_bound { now.bound } else { now.score + 1 };
                if now.score >= now.bound || asks_bound && score == now.score + 1 {
                    break;
                }
                // Once another thread finds one better, there is no need to go on asking for it.
                let asking = if asks_bound { run.clone() } else { run.until(&now.moved) };
                let Some(Answer { verdict, method }) =
                    unless_stopped(self.ask(score, effort, &asking))?
                else {
                    run.stop.check()?;
                    // If nothing moved, it was an outside solver that ended.
                    if now.moved.is_raised() { continue } else { return Err(Error::Stopped) }
                };
                if !self.incumbent.learn(score, verdict, fit::evidence(method))? {
                    break;
                }
            }
        }
        Ok(())
    }

    fn ask(&mut self, score: Score, effort: Effort, run: &Run) -> Result<Answer> {
        let (task, encoding) =
            (self.incumbent.problem.question(score), self.incumbent.problem.encoding);
        if !task.is_all_required() {
            let verdict =
                fit::by_sat(&task, encoding, Reductions::KEEPING_AN_OPTIMUM, effort, run)?;
            return Ok(Answer { verdict, method: Method::SAT });
        }
        let is_first_try = !self.asked.contains(&score);
        self.asked.push(score);
        fit::all_fit(&task, encoding, effort, is_first_try, run)
    }
}

/// The plain way: the engine gets one model of the whole problem, and is asked for a better score
/// until there is none. An engine that was asked for by name starts at the greedy packing's score,
/// and must find a packing of its own.
pub fn climb(incumbent: &Incumbent, run: &Run) -> Result<()> {
    let (problem, engine, budget) = (incumbent.problem, run.options.engine, Budget::of(run));
    loop {
        let now = incumbent.standing();
        let must_match = engine != Engine::Auto && now.found_by() == Some(Method::Greedy);
        if incumbent.is_closed() && !must_match {
            return Ok(());
        }
        let score = now.score + Score::from(!must_match);
        let task = problem.question(score);
        let model = encode::model(&task, problem.encoding, Reductions::NONE, &budget)?;
        budget.admit_model(&model)?;
        let verdict = first_solution(&model, run)?
            .map(|values| encode::spots(Assignment::new(model.map(), &values), task.frame()[0]));
        incumbent.learn(score, verdict, Evidence::searched(Method::Whole(engine)))?;
    }
}
