//! A job's plans, as the solutions of an anytime search. A plan's score is minus its loss.

use puzzlesat_solver::anytime::{self, Evidence, FoundFor, NO_SCORE, Score};

use super::job::{Job, Layout};
use super::tree::{Tree, layouts};
use crate::puzzles::pack::solve::method::Method;

pub type Incumbent<'j> = anytime::Incumbent<'j, Job>;

/// The sheets of a plan, or while there is none, the fullest sheets.
#[derive(Clone, Default)]
pub struct Plan {
    pub layouts: Vec<Layout>,
    /// Only a free plan may have none.
    pub trees: Vec<Tree>,
    pub is_polished: bool,
}

impl Plan {
    pub fn of(trees: Vec<Tree>) -> Plan {
        Plan { layouts: layouts(&trees), trees, is_polished: false }
    }

    /// The incumbent's plan, with what found it.
    pub fn best(incumbent: &Incumbent) -> (Plan, Method) {
        let found = incumbent.standing().found;
        found.map_or((Plan::default(), Method::Greedy), |found| (found.solution, found.method))
    }
}

impl anytime::Problem for Job {
    type Solution = Plan;
    type Method = Method;

    /// Sheets that leave out a part score nothing, but the search goes on from the fullest.
    fn score(&self, plan: &Plan) -> Option<Score> {
        Some(self.loss(&plan.layouts).map_or(NO_SCORE, score_of))
    }

    fn wins_tie(&self, new: &FoundFor<Job>, kept: Option<&FoundFor<Job>>) -> bool {
        let used =
            |found: &FoundFor<Job>| found.solution.trees.iter().map(|tree| tree.used).sum::<u64>();
        let is_short = || self.loss(&new.solution.layouts).is_none();
        new.solution.is_polished || is_short() && used(new) > kept.map_or(0, used)
    }
}

/// With no plan and no bound yet.
pub fn incumbent(job: &Job) -> Incumbent<'_> {
    Incumbent::new(job, NO_SCORE, 0, Evidence::searched(Method::Bound))
}

/// A loss of `u64::MAX` stands for no plan. Real ones stay below 2^62.
pub fn score_of(loss: u64) -> Score {
    Score::try_from(loss).map_or(NO_SCORE, |loss| -loss)
}

pub fn loss_of(score: Score) -> u64 {
    if score == NO_SCORE { u64::MAX } else { score.unsigned_abs() }
}
