//! SAT solvers behind one trait.
//!
//! A back end is a [`Sink`] that can solve what it was given. It must decide a formula under
//! assumptions and heed its [`Limits`]; it may also follow a [`Branching`], keep at-most-ones
//! whole, and enumerate inside its search. Whatever it leaves out has a plain default, so all give
//! the same answers, and the battery in `conformance.rs` holds each to that.

mod batsat;
#[cfg(test)]
mod conformance;
mod groups;
mod hook;
mod native;
mod process;
mod program;
mod varisat;

use std::io::{self, Write};
use std::ops::Range;
use std::time::Duration;

use puzzlesat_encodings::{Amo, Formula, Lit, Sink};

pub use self::native::Native;
pub use self::process::end_outside_solvers;
pub use self::program::CommandLine;
use crate::propagate::Visitor;
use crate::run::Stop;
use crate::{Error, Options, Result, Solver, Stats};

/// A solver scans a clause each time that a watched literal falls, so a long one costs quadratic
/// time. Past this length it is cut into parts.
const LONG_CLAUSE: usize = 1 << 12;
/// Variables or literals that are loaded between two looks at the clock.
pub const LOADED_PER_POLL: usize = 1 << 14;

/// How hard a solver may try before it gives up. One unit is a kilobyte of learnt clauses and
/// their reasons, or a few conflicts. Unlike a time limit, it ends alike on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort(pub u64);

impl Effort {
    pub const UNLIMITED: Effort = Effort(u64::MAX);
}

/// When a solver must give up. Each back end heeds `stop`, and the limit that it can measure.
#[derive(Clone, Debug)]
pub struct Limits {
    stop: Stop,
    /// For the built-in solvers, over all their solves.
    learnt_bytes: Option<u64>,
    /// For one run of an outside solver, whose learning cannot be seen.
    time: Option<Duration>,
}

impl Limits {
    pub fn new(effort: Effort, stop: &Stop) -> Limits {
        let units = (effort != Effort::UNLIMITED).then_some(effort.0);
        Limits {
            stop: stop.clone(),
            learnt_bytes: units.map(|units| units.saturating_mul(1000)),
            // A second to start and read the formula, and a millisecond for each unit.
            time: units.map(|units| Duration::from_millis(units.saturating_add(1000))),
        }
    }

    /// Counts a learnt clause as varisat's proof would, so that an effort means the same to all.
    fn spend(&mut self, length: usize) {
        if let Some(left) = &mut self.learnt_bytes {
            *left = left.saturating_sub(40 + 8 * length as u64);
        }
    }

    fn is_spent(&self) -> bool {
        self.learnt_bytes == Some(0)
    }
}

/// Which variable a solver decides next, and its phase: the value that is tried first. This never
/// changes an answer, so a solver may ignore it.
#[derive(Clone, Debug)]
pub enum Branching {
    /// As the solver likes.
    Free,
    /// Until conflicts show better: variable 0, then the last and on downwards, each false. That
    /// odd order is the one that varisat and batsat can be brought to take. Later a variable
    /// starts with the value that it last had, unless it is pinned to false.
    InOrder { pinned: Range<usize> },
}

/// What a solver found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<T = Vec<bool>> {
    Satisfiable(T),
    Unsatisfiable,
    /// It has met a limit, and is of no more use unless [`Backend::renew`] gives it new ones.
    GaveUp,
}

impl<T> Verdict<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Verdict<U> {
        match self {
            Verdict::Satisfiable(found) => Verdict::Satisfiable(convert(found)),
            Verdict::Unsatisfiable => Verdict::Unsatisfiable,
            Verdict::GaveUp => Verdict::GaveUp,
        }
    }

    pub fn found(self) -> Option<T> {
        match self {
            Verdict::Satisfiable(found) => Some(found),
            _ => None,
        }
    }
}

/// An incremental solver: variables and clauses may be added between solves.
pub trait Backend: Sink + std::any::Any {
    /// Looks for a model in which `assumptions` hold. A model has a value for every variable.
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Verdict>;

    /// Visits models, and rules each out by a blocking clause. `options` are the literals of some
    /// exactly-ones, and models that agree on them count as one. It ends unsatisfiable when none is
    /// left, and satisfiable when the visitor has had enough. The solver is then of no more use.
    fn enumerate(&mut self, options: &[Lit], visit: &mut Visitor) -> Result<Verdict<()>> {
        loop {
            match self.solve(&[])? {
                Verdict::Satisfiable(values) if visit(&values)?.is_continue() => {
                    let taken = options.iter().filter(|option| option.holds(&values));
                    self.add_clause(&taken.map(|&option| !option).collect::<Vec<_>>());
                }
                verdict => return Ok(verdict.map(drop)),
            }
        }
    }

    /// Adds a clause of any length.
    fn add_clause(&mut self, clause: &[Lit]) {
        if clause.len() <= LONG_CLAUSE {
            return self.clause(clause);
        }
        let mut stand_ins = Vec::new();
        for part in clause.chunks(LONG_CLAUSE / 8) {
            let stand_in = self.fresh();
            self.clause(&[part, &[!stand_in]].concat());
            stand_ins.push(stand_in);
        }
        self.add_clause(&stand_ins);
    }

    /// After a solve under `assumptions` ended unsatisfiable: some of them that cannot all hold.
    fn core(&self, assumptions: &[Lit]) -> Vec<Lit> {
        assumptions.to_vec()
    }

    /// Asks that these values be tried first. This never changes an answer.
    fn prefer(&mut self, _lits: &[Lit]) {}

    /// Sets new limits for the solves to come, also after giving up. False if this solver cannot.
    fn renew(&mut self, _limits: Limits) -> bool {
        false
    }

    /// Lets a long solve use this many threads, whose random choices follow from `seed`.
    fn use_threads(&mut self, _threads: usize, _seed: u64) {}

    /// Fills in the counters that this solver keeps.
    fn counters(&self, _: &mut Stats) {}
}

/// A solver with this many variables and no clauses.
pub fn open(
    solver: &Solver,
    variables: usize,
    branching: &Branching,
    limits: Limits,
) -> Result<Box<dyn Backend>> {
    Ok(match solver {
        Solver::Varisat => Box::new(varisat::Varisat::new(variables, branching, limits)?),
        Solver::Auto | Solver::Native => Box::new(Native::new(variables, branching, limits)),
        Solver::Batsat => Box::new(batsat::Batsat::new(variables, branching, limits)?),
        Solver::Program(command) => {
            Box::new(program::Program::new(command, variables, branching.clone(), limits)?)
        }
    })
}

/// Solves `formula` once, writing a DRAT proof. Returns whether it is unsatisfiable. Only varisat
/// and the native solver write proofs, so the latter stands in for all others.
pub fn refute(
    solver: &Solver,
    formula: &Formula,
    stop: &Stop,
    proof: &mut dyn Write,
) -> Result<io::Result<bool>> {
    if *solver == Solver::Varisat {
        return varisat::refute(formula, stop, proof);
    }
    let limits = Limits::new(Effort::UNLIMITED, stop);
    Native::new(formula.variables(), &Branching::Free, limits).prove(formula, proof)
}

/// Refuses a solver that cannot work under these options, even if no formula would reach it.
pub fn check(options: &Options) -> Result<()> {
    if options.amo == Amo::LAZY && matches!(options.solver, Solver::Varisat | Solver::Program(_)) {
        return Err(Error::refused(format!(
            "‹amo lazy› makes clauses inside the solver, and {} needs them all beforehand; use ‹solver auto› or ‹amo auto›",
            options.solver
        )));
    }
    match &options.solver {
        Solver::Program(command) => program::CommandLine::parse(command).map(drop),
        _ => Ok(()),
    }
}

/// The nth of Luby's numbers 1 1 2 1 1 2 4 ..., from 1. They space a solver's restarts (Luby,
/// Sinclair and Zuckerman, 1993).
pub fn luby(mut n: u64) -> u64 {
    while !(n + 1).is_power_of_two() {
        n -= (1 << n.ilog2()) - 1;
    }
    n.div_ceil(2)
}
