//! What jobs return.

use num_bigint::BigUint;
use rust_decimal::Decimal;

use crate::Stats;
use crate::options::named;

named! {
    /// How a job ended.
    Status {
        /// A solution was found.
        Solved = "solved",
        /// There is no solution; this is proved.
        Unsatisfiable = "unsatisfiable",
        /// The solution is proved to be the best.
        Optimal = "optimal",
        /// The solution is the best so far.
        Feasible = "feasible",
        /// The count is exact.
        Counted = "counted",
        /// A shard is finished, or the caller cut a list short.
        Partial = "partial",
        /// A limit ended the work before an answer.
        Stopped = "stopped",
    }
}

/// The answer of `solve`. Its solutions have passed the puzzle's checker.
#[derive(Clone, Debug)]
pub struct Outcome<S> {
    /// How it ended.
    pub status: Status,
    /// What answered, such as `sat`, `sat-blocks` or `mrv`.
    pub method: &'static str,
    /// The solution, or the best one found.
    pub solution: Option<S>,
    /// Whether it is the only one, if that was asked and settled.
    pub unique: Option<bool>,
    /// Another solution, if it is not unique.
    pub second: Option<S>,
    /// The goal's value, for a puzzle with a goal.
    pub objective: Option<Decimal>,
    /// The best value not ruled out.
    pub bound: Option<Decimal>,
    /// Why there is no solution or no better one, where that can be said in a line.
    pub reason: Option<String>,
    /// What it cost.
    pub stats: Stats,
}

impl<S> Outcome<S> {
    #[doc(hidden)]
    pub fn new(status: Status, method: &'static str) -> Outcome<S> {
        Outcome {
            status,
            method,
            solution: None,
            unique: None,
            second: None,
            objective: None,
            bound: None,
            reason: None,
            stats: Stats::default(),
        }
    }

    /// Solved if there is a solution, and otherwise proved to have none.
    #[doc(hidden)]
    pub fn decided(solution: Option<S>, method: &'static str) -> Outcome<S> {
        let status = if solution.is_some() { Status::Solved } else { Status::Unsatisfiable };
        Outcome { solution, ..Outcome::new(status, method) }
    }

    /// The same, with each solution in another form.
    #[doc(hidden)]
    pub fn try_map<T>(self, convert: impl Fn(S) -> crate::Result<T>) -> crate::Result<Outcome<T>> {
        let Outcome { status, method, solution, unique, second, objective, bound, reason, stats } =
            self;
        let (solution, second) =
            (solution.map(&convert).transpose()?, second.map(&convert).transpose()?);
        Ok(Outcome { status, method, solution, unique, second, objective, bound, reason, stats })
    }

    /// The same, saying only whether there are solutions.
    #[doc(hidden)]
    pub fn summary(&self) -> Outcome<()> {
        let Outcome { status, method, unique, objective, bound, .. } = *self;
        let [solution, second] =
            [&self.solution, &self.second].map(|found| found.as_ref().map(drop));
        let (reason, stats) = (self.reason.clone(), self.stats.clone());
        Outcome { status, method, solution, unique, second, objective, bound, reason, stats }
    }

    #[doc(hidden)]
    pub fn refuted(method: &'static str, reason: String) -> Outcome<S> {
        Outcome { reason: Some(reason), ..Outcome::new(Status::Unsatisfiable, method) }
    }
}

/// The answer of `count` and `list`.
#[derive(Clone, Debug)]
pub struct Count {
    /// [`Status::Counted`] if the figures are exact; otherwise they are lower bounds.
    pub status: Status,
    /// What answered.
    pub method: &'static str,
    /// The solutions; for a puzzle with a goal, the optimal ones. `None` while no optimum is proved.
    pub count: Option<BigUint>,
    /// Solutions that a turn or mirroring of the board maps to each other count once.
    pub up_to_symmetry: Option<BigUint>,
    /// Every copy of a piece is distinct.
    pub labelled: Option<BigUint>,
    /// The goal's optimal value.
    pub objective: Option<Decimal>,
    /// What it cost.
    pub stats: Stats,
}

impl Count {
    #[doc(hidden)]
    pub fn new(status: Status, method: &'static str, count: Option<BigUint>) -> Count {
        Count {
            status,
            method,
            count,
            up_to_symmetry: None,
            labelled: None,
            objective: None,
            stats: Stats::default(),
        }
    }
}
