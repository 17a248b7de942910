//! What a puzzle must say about itself, and what every layer above speaks of.

pub(crate) mod cells;
pub mod drawing;
mod explanation;
pub(crate) mod facts;
pub(crate) mod hint;
pub(crate) mod plain;
pub(crate) mod setting;
pub(crate) mod strategy;
pub(crate) mod turn;
pub(crate) mod words;

pub use explanation::{Culprit, Explanation};
use puzzlesat_encodings::{Assignment, Choice, Lit, Model, Tag};
pub use puzzlesat_solver::{
    Budget, Count, Engine, Error, Fringe, Interrupt, Listener, Options, Outcome, Progress, Result,
    Solver, Stats, Status,
};

use self::drawing::{Drawing, Mark, Role};
use self::plain::Plain;
use self::strategy::Methods;

/// A puzzle instance. Implementing this gives solving, counting, listing, explaining, tracing,
/// DIMACS and pictures; `examples/guards.rs` shows how.
pub trait Puzzle: Sync + 'static {
    /// A filled-in puzzle.
    type Solution: Clone + PartialEq + Send + Sync;

    /// The kind of puzzle, as one word.
    fn name(&self) -> &'static str;

    /// States the rules as a model. If that has an objective, [`solve`](crate::solve) finds the best
    /// solution, and the other jobs speak of the optimal ones.
    fn encode(&self, budget: &Budget) -> Result<Model>;

    /// Reads a solution off an assignment, or says why it is none. The assignment may come from
    /// any solver, and may break any rule.
    fn decode(&self, assignment: Assignment) -> Result<Self::Solution, String>;

    /// Names each rule that a solution breaks. It must not use the model: only an independent
    /// check can expose a modelling mistake.
    fn check(&self, solution: &Self::Solution) -> Vec<String>;

    /// The board, with a solution on it if there is one.
    fn draw(&self, solution: Option<&Self::Solution>) -> Drawing;

    /// Text that identifies this instance. Dumps store it, and journals are told apart by it.
    fn instance(&self) -> String;

    /// What one choice looks like in a trace or a hint. Hints and candidates take its cell from
    /// the axes `row` and `column` of its block, and its value from a third.
    fn draw_choice(&self, choice: Choice, role: Role) -> Option<Mark> {
        let _ = (choice, role);
        None
    }

    /// What one choice is called in a trace.
    fn name_choice(&self, choice: Choice) -> String {
        choice.to_string()
    }

    /// What a trace calls the lack of a choice, such as `no queen in row 2, column 3`.
    fn name_opposite(&self, choice: Choice) -> String {
        let name = self.name_choice(choice);
        match name.strip_prefix("no ") {
            Some(lacking) => format!("some {lacking}"),
            None => format!("no {}", name.strip_prefix("a ").unwrap_or(&name)),
        }
    }

    /// What a trace or an explanation says of a constraint, if not the model's own sentence.
    fn name_rule(&self, tag: Tag) -> Option<String> {
        let _ = tag;
        None
    }

    /// The model as a textbook states it, with no variable left out and the givens as unit clauses;
    /// and how many of its first variables make up a solution. [`audit`](crate::audit) compares a
    /// formula with it on those.
    fn textbook(&self, budget: &Budget) -> Result<(Model, usize)> {
        let model = budget.clone().by_value().flatten(self.encode(budget)?)?;
        let decided = model.decisions().flatten().map(|lit| lit.variable() + 1).max();
        Ok((model, decided.unwrap_or(0)))
    }

    /// The givens that an explanation may blame, such as clues. Dropping one must never lose a
    /// solution. A puzzle that lists any also implements [`Puzzle::keeping`].
    fn givens(&self) -> Vec<Culprit> {
        Vec::new()
    }

    /// The puzzle with only the givens at these positions of [`Puzzle::givens`].
    fn keeping(&self, givens: &[usize]) -> Option<Self>
    where
        Self: Sized,
    {
        let _ = givens;
        None
    }

    /// A model in which each of the [givens](Puzzle::givens) holds only where its *selector* does, and
    /// those literals in the same order. One solver can then judge any set of givens. The selectors
    /// are free variables, the model need not be flat, and [`Puzzle::decode`] of the puzzle that
    /// [keeps](Puzzle::keeping) the selected givens must read its assignments.
    #[doc(hidden)]
    fn with_selectors(&self, budget: &Budget) -> Result<Option<(Model, Vec<Lit>)>> {
        let _ = budget;
        Ok(None)
    }

    /// The board with the givens at these positions marked as a clash.
    fn draw_conflict(&self, givens: &[usize]) -> Drawing {
        let _ = givens;
        self.draw(None)
    }

    /// For each symmetry but the identity, the image of every variable of `model`. Together with
    /// the identity they must form a group, and map solutions to solutions. They give a count up
    /// to symmetry, and make counting faster.
    fn symmetries(&self, model: &Model) -> Vec<Vec<Lit>> {
        let _ = model;
        Vec::new()
    }

    /// The built-in puzzles' own ways to solve. Any other is solved through its model.
    #[doc(hidden)]
    fn methods() -> Methods<Self>
    where
        Self: Sized,
    {
        Methods(&Plain)
    }
}

/// The puzzle's model, refused if its formula would be too large.
pub(crate) fn admitted_model(puzzle: &impl Puzzle, budget: &Budget) -> Result<Model> {
    admitted(puzzle.encode(budget)?, budget)
}

/// The flat model with its objective bounded as the options ask, unless its formula would be too large.
pub(crate) fn admitted(mut model: Model, budget: &Budget) -> Result<Model> {
    budget.options().bound.into_iter().for_each(|value| model.bound(value));
    let model = budget.flatten(model)?;
    budget.admit_model(&model)?;
    Ok(model)
}

/// The solution that an engine's values stand for, once the checker has accepted it.
pub(crate) fn checked_solution<P: Puzzle>(
    puzzle: &P,
    model: &Model,
    values: &[bool],
) -> Result<P::Solution> {
    let solution =
        puzzle.decode(Assignment::new(model.map(), values)).map_err(|why| rejected(&why))?;
    verify(puzzle, &solution)?;
    Ok(solution)
}

pub(crate) fn verify<P: Puzzle>(puzzle: &P, solution: &P::Solution) -> Result<()> {
    puzzle.check(solution).first().map_or(Ok(()), |why| Err(rejected(why)))
}

fn rejected(why: &str) -> Error {
    Error::Fault(format!("the checker rejected an answer, so it is not shown: {why}"))
}

/// The broken rules that a checker has found, of which only the first are spelled out.
#[derive(Default)]
pub(crate) struct Violations {
    listed: Vec<String>,
    unlisted: usize,
}

impl Violations {
    const MAX_LISTED: usize = 1000;

    pub fn add(&mut self, describe: impl FnOnce() -> String) {
        if self.listed.len() < Self::MAX_LISTED {
            self.listed.push(describe());
        } else {
            self.unlisted += 1;
        }
    }

    pub fn into_list(mut self) -> Vec<String> {
        if self.unlisted > 0 {
            self.listed.push(format!("and {} more", self.unlisted));
        }
        self.listed
    }
}
