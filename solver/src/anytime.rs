//! Anytime optimisation, for any problem and any methods.
//!
//! An [`Incumbent`] holds the best solution so far and the **bound**, the best score not ruled out.
//! The score only rises and the bound only falls, and the solution is optimal when they meet. Both are
//! valid at every moment, so however a stop comes, there is an answer. [`take_turns`] and [`in_shares`]
//! deal out the threads and the time among the methods that move them.

use std::ops::RangeInclusive;
use std::sync::Mutex;

use crate::backend::Verdict;
use crate::run::{Run, lock, unless_stopped};
use crate::{Error, Interrupt, Result};

/// Higher is better, so a cost counts as its negative.
pub type Score = i64;
/// Below the score of any solution. As a bound, it says that there is none.
pub const NO_SCORE: Score = Score::MIN;

pub trait Problem: Sync {
    type Solution: Clone + Send;
    /// Names what found a solution, or proved a bound.
    type Method: Copy + Send;

    /// `None` if it is no solution.
    fn score(&self, solution: &Self::Solution) -> Option<Score>;

    /// Whether a solution replaces the kept one, which scores the same.
    fn wins_tie(&self, _new: &FoundFor<Self>, _kept: Option<&FoundFor<Self>>) -> bool {
        false
    }
}

#[derive(Clone, Debug)]
pub struct Found<S, M> {
    pub solution: S,
    pub method: M,
}

/// What a bound rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evidence<M> {
    pub method: M,
    /// The argument, if it is short enough to tell; a search has none.
    pub argument: Option<String>,
}

impl<M> Evidence<M> {
    pub fn searched(method: M) -> Evidence<M> {
        Evidence { method, argument: None }
    }

    pub fn argued(method: M, argument: impl Into<String>) -> Evidence<M> {
        Evidence { method, argument: Some(argument.into()) }
    }
}

/// Where a search stands at one moment.
#[derive(Clone, Debug)]
pub struct Standing<S, M> {
    pub found: Option<Found<S, M>>,
    /// With nothing found yet, what a solution must beat.
    pub score: Score,
    /// No solution scores more.
    pub bound: Score,
    pub evidence: Evidence<M>,
    /// Raised when either figure next moves.
    pub moved: Interrupt,
}

impl<S, M: Copy> Standing<S, M> {
    pub fn found_by(&self) -> Option<M> {
        self.found.as_ref().map(|found| found.method)
    }
}

pub type FoundFor<P> = Found<<P as Problem>::Solution, <P as Problem>::Method>;
pub type StandingOf<P> = Standing<<P as Problem>::Solution, <P as Problem>::Method>;
type Listener<'p, P> = Box<dyn Fn(&StandingOf<P>) + Sync + 'p>;

/// One problem's best solution and bound, shared by the threads that move them.
pub struct Incumbent<'p, P: Problem> {
    pub problem: &'p P,
    /// A lower score is no answer, and none need be higher.
    wanted: RangeInclusive<Score>,
    standing: Mutex<StandingOf<P>>,
    /// Raised once no better answer can exist.
    pub closed: Interrupt,
    listener: Option<Listener<'p, P>>,
}

impl<'p, P: Problem> Incumbent<'p, P> {
    /// Starts from the score to beat, and a first bound with its evidence.
    pub fn new(problem: &'p P, score: Score, bound: Score, evidence: Evidence<P::Method>) -> Self {
        let standing =
            Standing { found: None, score, bound, evidence, moved: Interrupt::default() };
        let (standing, closed) = (Mutex::new(standing), Interrupt::default());
        let incumbent =
            Incumbent { problem, wanted: NO_SCORE..=bound, standing, closed, listener: None };
        incumbent.announce(&mut lock(&incumbent.standing));
        incumbent
    }

    /// Closes as soon as the score reaches the end of `wanted`, or the bound falls below its start.
    pub fn wanting(mut self, wanted: RangeInclusive<Score>) -> Self {
        self.wanted = wanted;
        self.announce(&mut lock(&self.standing));
        self
    }

    /// The listener hears of the standing at once, and after every move. It must not call back.
    pub fn listen(&mut self, listener: impl Fn(&StandingOf<P>) + Sync + 'p) {
        listener(&lock(&self.standing));
        self.listener = Some(Box::new(listener));
    }

    pub fn standing(&self) -> StandingOf<P> {
        lock(&self.standing).clone()
    }

    pub fn score(&self) -> Score {
        lock(&self.standing).score
    }

    pub fn bound(&self) -> Score {
        lock(&self.standing).bound
    }

    pub fn is_closed(&self) -> bool {
        self.closed.is_raised()
    }

    /// The lowest score that would be a better answer.
    pub fn next_target(&self) -> Score {
        self.score().saturating_add(1).max(*self.wanted.start())
    }

    /// Keeps the solution if it is the best so far, and returns its score.
    pub fn offer(&self, solution: P::Solution, method: P::Method) -> Option<Score> {
        let (score, found) = (self.problem.score(&solution)?, Found { solution, method });
        let mut now = lock(&self.standing);
        if score > now.score
            || score == now.score && self.problem.wins_tie(&found, now.found.as_ref())
        {
            (now.score, now.found) = (score, Some(found));
            self.announce(&mut now);
        }
        Some(score)
    }

    /// Notes that no solution but the ones already offered scores more than `bound`.
    pub fn limit(&self, bound: Score, evidence: Evidence<P::Method>) {
        let mut now = lock(&self.standing);
        let bound = bound.max(now.score);
        if bound < now.bound {
            (now.bound, now.evidence) = (bound, evidence);
            self.announce(&mut now);
        }
    }

    /// Takes a method's verdict on "does a solution reach `target`?", and says whether it gave one.
    pub fn learn(
        &self,
        target: Score,
        verdict: Verdict<P::Solution>,
        evidence: Evidence<P::Method>,
    ) -> Result<bool> {
        let fault = |what: &str| Err(Error::Fault(format!("the engine {what}")));
        match verdict {
            Verdict::GaveUp => return Ok(false),
            Verdict::Unsatisfiable if self.score() >= target => {
                return fault("missed a known solution");
            }
            Verdict::Unsatisfiable => self.limit(target - 1, evidence),
            Verdict::Satisfiable(solution) => {
                if self.offer(solution, evidence.method) < Some(target) {
                    return fault("found a solution that misses the goal that it was asked for");
                }
            }
        }
        Ok(true)
    }

    fn announce(&self, now: &mut StandingOf<P>) {
        std::mem::take(&mut now.moved).raise();
        if now.score >= now.bound.min(*self.wanted.end()) || now.bound < *self.wanted.start() {
            self.closed.raise();
        }
        if let Some(listener) = &self.listener {
            listener(now);
        }
    }
}

/// One thread's turn at one problem.
#[derive(Clone, Copy)]
pub struct Turn {
    /// From 0. Nobody knows what effort a proof needs, so a prover's should grow with the rounds.
    pub round: u32,
    /// Whether this thread proves as well as improves. Just one does.
    pub proves: bool,
}

/// Works until every incumbent is closed or the time is up. On each thread, each open problem has a
/// worker of its own, and gets one turn a round.
pub fn take_turns<'i, 'p, P: Problem, W: FnMut(Turn, &Run) -> Result<()>>(
    incumbents: &'i [Incumbent<'p, P>],
    run: &Run,
    worker: impl Fn(&'i Incumbent<'p, P>, &Run) -> W + Sync,
    after_round: &(dyn Fn() + Sync),
) -> Result<()> {
    if incumbents.iter().all(Incumbent::is_closed) {
        return Ok(());
    }
    let work = |run: &Run, thread: usize| {
        let run = run.reseeded(thread as u64);
        let mut open: Vec<_> = incumbents.iter().map(|incumbent| (incumbent, None)).collect();
        let mut turn = Turn { round: 0, proves: thread == 0 };
        while !open.is_empty() {
            for (incumbent, own) in open.iter_mut().filter(|(incumbent, _)| !incumbent.is_closed())
            {
                run.stop.check()?;
                let own = own.get_or_insert_with(|| worker(*incumbent, &run));
                match own(turn, &run.until(&incumbent.closed)) {
                    Err(Error::Stopped) if incumbent.is_closed() => {}
                    ended => ended?,
                }
            }
            open.retain(|(incumbent, _)| !incumbent.is_closed());
            if turn.proves {
                after_round();
            }
            turn.round = turn.round.saturating_add(1);
        }
        Ok(())
    };
    unless_stopped(run.on_threads(run.threads, work)).map(drop)
}

/// Works on one task after another, each for an equal share of the time that is left.
pub fn in_shares<T>(
    tasks: impl ExactSizeIterator<Item = T>,
    run: &Run,
    mut work: impl FnMut(T, &Run) -> Result<()>,
) -> Result<()> {
    for (waiting, task) in (1..=tasks.len() as u32).rev().zip(tasks) {
        unless_stopped(work(task, &run.for_part_of_the_time(|left| left / waiting)))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;

    /// The highest number up to this one.
    struct UpTo(Score);

    impl Problem for UpTo {
        type Solution = Score;
        type Method = ();

        fn score(&self, &number: &Score) -> Option<Score> {
            (number <= self.0).then_some(number)
        }
    }

    fn open(problem: &UpTo) -> Incumbent<'_, UpTo> {
        Incumbent::new(problem, -1, 100, Evidence::searched(()))
    }

    #[test]
    fn turns_close_every_problem_as_far_as_it_is_wanted() {
        let (low, high) = (UpTo(3), UpTo(40));
        let incumbents =
            [open(&low), open(&high), open(&high).wanting(0..=7), open(&low).wanting(5..=100)];
        let ask = |incumbent: &Incumbent<UpTo>| {
            let target = incumbent.next_target();
            let found = incumbent.problem.score(&target);
            let verdict = found.map_or(Verdict::Unsatisfiable, Verdict::Satisfiable);
            incumbent.learn(target, verdict, Evidence::searched(())).map(drop)
        };
        Run::measure(&Options { threads: 1, ..Options::default() }, |run| {
            take_turns(&incumbents, run, |own, _| move |_, _: &Run| ask(own), &|| {}).unwrap();
        });
        let ends = incumbents.map(|own| [own.score(), own.bound()]);
        assert_eq!(ends, [[3, 3], [40, 40], [7, 100], [-1, 4]]);
    }

    #[test]
    fn a_verdict_that_cannot_be_true_is_a_fault() {
        let incumbent = open(&UpTo(9));
        incumbent.offer(5, ());
        for (target, verdict) in [(5, Verdict::Unsatisfiable), (8, Verdict::Satisfiable(7))] {
            let learnt = incumbent.learn(target, verdict, Evidence::searched(()));
            assert!(matches!(learnt, Err(Error::Fault(_))));
        }
        assert_eq!(incumbent.bound(), 100);
    }
}
