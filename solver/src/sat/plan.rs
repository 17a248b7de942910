//! How a model is put to a solver: which solver, which at-most-one encoding, and which literals it
//! should try first. This is where `auto` is decided; docs/performance.md has the measurements.
//!
//! Left to itself, a solver sets variables false in the order of their numbers. In a group of n
//! options that takes n-1 decisions to make one choice, and it crowds the choices into a corner
//! that cannot be finished. So the options are tried true, and for a first solution in random order.
//! That suits only a model that is mostly such groups. Sums, chains of bounds and plain clauses are
//! solved faster where the solver goes back to the values that it last had.

use puzzlesat_encodings::{Amo, Constraint, Encoding, Lit, Model};
use rand::Rng;
use rand::seq::SliceRandom;

use super::cubes::is_yes_or_no;
use crate::backend::{self, Branching};
use crate::propagate::Poller;
use crate::run::Run;
use crate::{Result, Solver};

/// Past this size, `auto` would no longer give a group pairwise clauses.
const LONG_GROUP: usize = 32;
/// A model is mostly groups, or mostly long ones, if they hold this share of its literals.
const MOSTLY: f64 = 0.75;
/// An integer with more values than this weighs no more.
const MOST_VALUES: u64 = 1 << 16;
/// A model is dense from this many groups per variable. Queens and Sudoku have four.
const DENSE: usize = 5;
/// A large model is shuffled in runs of up to this many variables,
const LONGEST_RUN: usize = 32;
/// but never in fewer runs than this.
const LEAST_RUNS: usize = 4096;

/// What a solver is opened for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    /// One solution or a few, where finding any may be hard.
    Decide,
    /// All solutions.
    Enumerate,
}

#[derive(Clone)]
pub(super) struct Plan {
    pub task: Task,
    pub solver: Solver,
    pub encoding: Encoding,
    /// Whether lowering the model may need more variables.
    pub has_auxiliaries: bool,
    /// Whether each constraint holds only where a variable of its own does.
    pub has_selectors: bool,
    /// Whether the members of groups are tried first, and true.
    takes_options: bool,
    /// Whether they are tried in random order.
    scatters: bool,
}

impl Plan {
    pub fn new(model: &Model, task: Task, run: &Run) -> Result<Plan> {
        Plan::leaning(false, model, task, run)
    }

    /// With `has_options`, the caller knows that it pays to try the members of groups first.
    pub fn leaning(has_options: bool, model: &Model, task: Task, run: &Run) -> Result<Plan> {
        let Survey { has_long_groups, is_mostly_groups, is_simple, has_propagators, .. } =
            Survey::of(model);
        let solver = match &run.options.solver {
            asked if *asked == Solver::Auto || has_propagators => Solver::Native,
            asked => asked.clone(),
        };
        // On short groups batsat learns better from clauses than through its hook.
        let suits_lazy = solver == Solver::Native || solver == Solver::Batsat && has_long_groups;
        let asked = run.options.amo;
        let amo = if asked == Amo::AUTO && suits_lazy { Amo::LAZY } else { asked };
        if run.options.amo == Amo::LAZY {
            backend::check(run.options)?;
        }
        let has_auxiliaries = !is_simple || amo != Amo::LAZY && amo != Amo::PAIRWISE;
        let encoding = Encoding::new(amo, run.options.sum);
        Ok(Plan {
            task,
            solver,
            encoding,
            has_auxiliaries,
            has_selectors: false,
            takes_options: has_options
                || task == Task::Enumerate
                || has_long_groups
                || is_mostly_groups && amo == Amo::LAZY,
            scatters: task == Task::Decide || has_long_groups,
        })
    }

    /// Whether the solver is told what to try first.
    pub fn steers(&self, model: &Model) -> bool {
        !self.has_selectors && (self.takes_options || !model.hints().is_empty())
    }

    /// Gives the open variables in `names` their places among the solver's `variables`, so that it
    /// tries the model's hints first, then the options, and then the rest as false.
    pub fn rename(
        &self,
        model: &Model,
        names: &mut [Lit],
        variables: usize,
        run: &Run,
    ) -> Result<Branching> {
        let mut is_ranked: Vec<bool> = names.iter().map(|name| name.is_constant()).collect();
        let mut is_new = |lit: &Lit| !std::mem::replace(&mut is_ranked[lit.variable()], true);
        let mut wanted: Vec<Lit> = model.hints().iter().copied().filter(&mut is_new).collect();
        let (hinted, mut poller) = (wanted.len(), Poller::new(&run.stop));
        for posted in model.constraints().iter().filter(|_| self.takes_options) {
            if let Constraint::ExactlyOne(lits) | Constraint::AtMostOne(lits) = &posted.constraint
                && !is_yes_or_no(lits)
            {
                poller.spend(lits.len())?;
                wanted.extend(lits.iter().copied().filter(&mut is_new));
            }
        }
        if self.scatters {
            scatter(&mut wanted[hinted..], &mut run.rng());
        }
        // A hint is a guess at one solution, which the solver may mend.
        let unpinned = if self.task == Task::Decide { hinted } else { 0 };
        // An optimiser searches near its best solution.
        let unpinned = if model.objective().is_some() { wanted.len() } else { unpinned };
        let pinned = variables + 1 - wanted.len()..variables + 1 - unpinned;
        wanted.extend((0..names.len()).map(|variable| !Lit::positive(variable)).filter(is_new));
        let places = std::iter::once(0).chain((1..variables).rev());
        for (lit, place) in wanted.into_iter().zip(places) {
            poller.spend(0)?;
            names[lit.variable()] = Lit::positive(place).negated_if(!lit.is_negative());
        }
        Ok(Branching::InOrder { pinned })
    }
}

/// What kinds of constraint a model has.
pub struct Survey {
    /// Whether it is mostly long groups.
    pub has_long_groups: bool,
    /// Whether it is mostly groups, of any length.
    is_mostly_groups: bool,
    /// Whether it has a constraint that only the native solver can keep.
    pub has_propagators: bool,
    /// Whether its choices each lie in many groups, as a pentomino's do.
    pub is_dense: bool,
    /// Whether it has only groups and clauses.
    is_simple: bool,
}

impl Survey {
    pub fn of(model: &Model) -> Survey {
        let (mut in_long_groups, mut in_groups, mut in_all, mut is_simple) = (0, 0, 0, true);
        let mut has_propagators = false;
        for posted in model.constraints() {
            in_all += match &posted.constraint {
                Constraint::ExactlyOne(lits) if is_yes_or_no(lits) => 0,
                Constraint::ExactlyOne(lits) | Constraint::AtMostOne(lits) => {
                    in_long_groups += if lits.len() > LONG_GROUP { lits.len() } else { 0 };
                    in_groups += lits.len();
                    lits.len()
                }
                // A unit clause is gone before the search begins.
                Constraint::Clause(lits) if lits.len() == 1 => 0,
                Constraint::Clause(lits) => lits.len(),
                other => {
                    is_simple = false;
                    has_propagators |= matches!(other, Constraint::Global(_));
                    // A sum takes several clauses for each literal or value.
                    4 * match other {
                        Constraint::Linear(comparison) => {
                            let sizes = comparison.terms().iter().map(|&term| model.size(term));
                            sizes.map(|size| size.min(MOST_VALUES) as usize).sum()
                        }
                        _ => model.lits(other).len(),
                    }
                }
            };
        }
        Survey {
            has_long_groups: in_long_groups as f64 > MOSTLY * in_all as f64,
            is_mostly_groups: in_groups as f64 > MOSTLY * in_all as f64,
            has_propagators,
            is_dense: in_groups >= DENSE * model.variables(),
            is_simple,
        }
    }
}

/// Shuffles `lits`, but keeps neighbours together in short runs. That is random enough for the
/// search, and keeps a large model's tables in the processor's cache.
fn scatter(lits: &mut [Lit], random: &mut impl Rng) {
    let run = (lits.len() / LEAST_RUNS).clamp(1, LONGEST_RUN);
    for last in (0..lits.len() / run).rev() {
        let (before, rest) = lits.split_at_mut(last * run);
        let other = before.chunks_exact_mut(run).nth(random.random_range(0..=last));
        other.into_iter().for_each(|other| other.swap_with_slice(&mut rest[..run]));
        rest[..run].shuffle(random);
    }
}
