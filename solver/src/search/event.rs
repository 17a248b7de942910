//! What a search tells its observer, and the bookkeeping that all searches share.

use std::collections::HashSet;
use std::ops::ControlFlow;

use puzzlesat_encodings::{Lit, Tag};

use super::arcs;
use crate::propagate::{Clash, Index, Poller, State, Strength, Visitor};
use crate::run::Run;
use crate::{Engine, Result, Stats};

/// What an assignment costs beside its propagation, in the literals by which [`Poller`] counts.
const WORK_PER_ASSIGNMENT: usize = 32;

/// One step of a search.
#[derive(Clone, Copy, Debug)]
pub enum Event<'s> {
    /// These literals are known before any choice.
    Start(&'s [Lit]),
    /// What is known before any choice breaks this constraint.
    Refute(Tag),
    /// The next variable is the one with the fewest values left: these.
    Select(&'s [Lit]),
    /// A node has left the fringe for the closed list.
    Expand(Lists<'s>),
    Try(Lit),
    /// The value just tried, or else the whole candidate, breaks this constraint.
    Reject(Option<Lit>, Option<Tag>),
    Place(Lit),
    /// This constraint rules these values out; or else they clash with the one just placed.
    Prune(&'s [Lit], Option<Tag>),
    /// These values clash with every value that this decision has left.
    Revise(&'s [Lit], Tag),
    /// This constraint leaves no choice but these values.
    Force(&'s [Lit], Tag),
    /// This constraint has no option left.
    Empty(Tag),
    Undo(Lit),
    /// A local search starts from these values.
    Scatter(&'s [Lit]),
    /// These constraints are broken after its next event.
    Stand(&'s [Conflict]),
    /// To mend this constraint it takes a value back. Each value of that variable would leave so
    /// many conflicts, counted by their weights.
    Lift(Lit, Tag, &'s [(Lit, f64)]),
    /// The variable takes its best value. If that is no gain, this constraint now weighs so much.
    Repair(Lit, Option<(Tag, f64)>),
    Solution,
}

/// A constraint that a local search has yet to mend.
#[derive(Clone, Debug)]
pub struct Conflict {
    pub tag: Tag,
    /// The true literals that are to blame.
    pub lits: Vec<Lit>,
    /// How far it is from holding.
    pub distance: f64,
    pub weight: f64,
}

/// A trace shows this many nodes of the fringe, and of the closed list.
pub const NODES_SHOWN: usize = 6;

/// The lists of a fringe search. A node is the values placed on the way to it.
#[derive(Clone, Copy, Debug)]
pub struct Lists<'s> {
    pub node: &'s [Lit],
    /// The first of the fringe.
    pub next: &'s [&'s [Lit]],
    pub fringe_size: usize,
    pub closed_size: usize,
}

/// Hears events. `()` hears nothing, and then no event is even made.
pub trait Observer {
    const LISTENS: bool = true;

    /// Ends the search by returning an error.
    fn hear(&mut self, event: Event, assignments: u64, backtracks: u64) -> Result<()>;
}

impl Observer for () {
    const LISTENS: bool = false;

    fn hear(&mut self, _: Event, _: u64, _: u64) -> Result<()> {
        Ok(())
    }
}

/// Counts and reports the moves of a search. Its counters go to the run when it is dropped.
pub(super) struct Walker<'w, 'v, O> {
    pub run: &'w Run<'w>,
    pub assignments: u64,
    pub backtracks: u64,
    pub poller: Poller<'w>,
    observer: O,
    pub visit: &'w mut Visitor<'v>,
}

impl<'w, 'v, O: Observer> Walker<'w, 'v, O> {
    pub fn new(run: &'w Run<'w>, observer: O, visit: &'w mut Visitor<'v>) -> Self {
        Walker {
            run,
            assignments: 0,
            backtracks: 0,
            poller: Poller::new(&run.stop),
            observer,
            visit,
        }
    }

    #[inline]
    pub fn emit(&mut self, event: Event) -> Result<()> {
        self.observer.hear(event, self.assignments, self.backtracks)
    }

    /// Counts an assignment, and now and then looks at the clock.
    #[inline]
    pub fn count_assignment(&mut self) -> Result<()> {
        self.assignments += 1;
        self.poller.spend(WORK_PER_ASSIGNMENT)
    }

    /// The state that a search starts from, or `None` if the facts and the cube clash.
    pub fn start<'i>(
        &mut self,
        index: &'i Index<'i>,
        cube: &[Lit],
        look: Strength,
    ) -> Result<Option<State<'i>>> {
        let (mut state, fits) = State::start(index, look, O::LISTENS)?;
        if O::LISTENS {
            self.emit(Event::Start(
                &state.since(0).iter().copied().filter(|lit| lit.is_negative()).collect::<Vec<_>>(),
            ))?;
            // Domains start without what the facts rule out, so that is not told as pruning.
            let ruled_out: Vec<Lit> = state.since(0).iter().map(|&lit| !lit).collect();
            self.report_consequences(&state, 0, &ruled_out)?;
        }
        let mut fits = fits.and_then(|()| cube.iter().try_for_each(|&lit| state.assume(lit, look)));
        if fits.is_ok() && self.run.options.engine == Engine::ArcConsistency {
            fits = arcs::restore(&mut state, None, self)?;
        }
        match fits {
            Ok(()) => return Ok(Some(state)),
            Err(Clash::Empty(tag)) => self.emit(Event::Empty(tag))?,
            Err(Clash::Broken(tag)) => self.emit(Event::Refute(tag))?,
            Err(Clash::RuledOut) => {}
        }
        Ok(None)
    }

    /// Tries a value. If it does not stay, the state is as before.
    #[inline]
    pub fn attempt(&mut self, state: &mut State, lit: Lit, look: Strength) -> Result<bool> {
        self.count_assignment()?;
        self.emit(Event::Try(lit))?;
        let mark = state.mark();
        let mut fits = state.assume(lit, look);
        self.poller.spend(state.mark() - mark)?;
        if let Err(clash @ (Clash::Broken(_) | Clash::RuledOut)) = fits {
            if O::LISTENS && (mark..state.mark()).any(|at| state.reason(at).is_some()) {
                self.report_consequences(state, mark + 1, &[])?;
            }
            state.undo(mark);
            let tag = if let Clash::Broken(tag) = clash { Some(tag) } else { None };
            return self.emit(Event::Reject(Some(lit), tag)).map(|()| false);
        }
        self.emit(Event::Place(lit))?;
        if look != Strength::Back {
            self.report_consequences(state, mark + 1, &[])?;
        }
        if fits.is_ok() && self.run.options.engine == Engine::ArcConsistency {
            fits = arcs::restore(state, Some(mark), self)?;
        }
        match fits {
            Ok(()) => return Ok(true),
            Err(Clash::Empty(tag)) => self.emit(Event::Empty(tag))?,
            Err(Clash::Broken(tag)) => self.emit(Event::Reject(Some(lit), Some(tag)))?,
            Err(Clash::RuledOut) => self.emit(Event::Reject(Some(lit), None))?,
        }
        self.take_back(state, lit, mark).map(|()| false)
    }

    pub fn take_back(&mut self, state: &mut State, lit: Lit, mark: usize) -> Result<()> {
        state.undo(mark);
        self.backtracks += 1;
        self.emit(Event::Undo(lit))
    }

    /// Every decision is taken. This is a solution if the other variables can follow suit, and no
    /// exactly-one is left without a literal.
    pub fn finish(&mut self, state: &State) -> Result<ControlFlow<()>> {
        let unmet = state.open_groups().next().map(|group| state.index().groups[group].tag);
        let values = match state.open_variables() {
            0 => unmet.is_none().then(|| state.values()),
            _ => state.completion()?,
        };
        let Some(values) = values else {
            return self.emit(Event::Reject(None, unmet)).map(ControlFlow::Continue);
        };
        // The visitor checks the solution, so it comes before anyone is shown it.
        let flow = (self.visit)(&values)?;
        self.emit(Event::Solution).map(|()| flow)
    }

    /// Tells what followed from the place `from` of the trail on, a reason at a time. The values in
    /// `told` are known to be gone.
    pub fn report_consequences(&mut self, state: &State, from: usize, told: &[Lit]) -> Result<()> {
        if !O::LISTENS {
            return Ok(());
        }
        let told: HashSet<&Lit> = told.iter().collect();
        let is_option = |lit: Lit| state.decisions_of(lit).next().is_some();
        let set: Vec<_> =
            (from..state.mark()).map(|at| (state.since(at)[0], state.reason(at))).collect();
        for run in set.chunk_by(|a, b| a.1 == b.1) {
            let (reason, lits) = (run[0].1, run.iter().map(|entry| entry.0));
            let (taken, others): (Vec<Lit>, Vec<Lit>) =
                lits.partition(|&lit| reason.is_some() && is_option(lit));
            if let Some(tag) = reason.filter(|_| !taken.is_empty()) {
                self.emit(Event::Force(&taken, tag))?;
            }
            // The other values of a decision that is taken go without saying.
            let is_news = |&lost: &Lit| {
                (state.is_option_of_open_decision(lost) || is_option(!lost))
                    && !told.contains(&lost)
            };
            let pruned: Vec<Lit> = others.into_iter().map(|lit| !lit).filter(is_news).collect();
            if !pruned.is_empty() {
                self.emit(Event::Prune(&pruned, reason))?;
            }
        }
        Ok(())
    }
}

impl<O> Drop for Walker<'_, '_, O> {
    fn drop(&mut self) {
        let (assignments, backtracks) = (Some(self.assignments), Some(self.backtracks));
        self.run.record(&Stats { assignments, backtracks, ..Stats::default() });
    }
}
