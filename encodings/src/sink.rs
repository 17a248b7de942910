//! Where clauses go.

use crate::{Amo, Lit, Propagator};

/// A receiver of clauses: a formula in memory, a file, a counter.
pub trait Sink {
    /// A variable that no clause has used yet.
    fn fresh(&mut self) -> Lit;

    /// Takes one clause, which holds no constants.
    fn clause(&mut self, lits: &[Lit]);

    /// Takes a whole at-most-one from [`Amo::LAZY`]. A sink that cannot keep it gets clauses.
    fn at_most_one(&mut self, lits: &[Lit]) {
        Amo::AUTO.at_most_one(lits, &mut ClausesOf(self));
    }

    /// Takes a constraint that the model was flattened to keep whole. It watches the variables of
    /// `watched`, which holds no constants.
    ///
    /// # Panics
    /// Unless the sink overrides it, since dropping the constraint would give wrong answers.
    fn propagator(&mut self, _watched: &[Lit], _: Box<dyn Propagator>) {
        panic!("only the native solver takes a model that was flattened for propagators");
    }

    /// Hears that what follows encodes the constraint at this position of the model.
    fn begin(&mut self, _constraint: usize) {}

    /// Whether the sink wants no more. Encoders then return early, leaving a formula incomplete.
    fn is_closed(&mut self) -> bool {
        false
    }
}

/// Gives any sink a size, so that it can be passed as a `dyn Sink`.
struct ClausesOf<'s, S: ?Sized>(&'s mut S);

impl<S: Sink + ?Sized> Sink for ClausesOf<'_, S> {
    fn fresh(&mut self) -> Lit {
        self.0.fresh()
    }

    fn clause(&mut self, lits: &[Lit]) {
        self.0.clause(lits);
    }

    // The default would wrap this type in itself without end.
    fn at_most_one(&mut self, lits: &[Lit]) {
        Amo::AUTO.at_most_one(lits, self);
    }
}

/// Passes each clause on, weakened so that it applies only where a guard holds.
pub(crate) struct Guarded<'s> {
    sink: &'s mut dyn Sink,
    /// The negated guard, and after it the clause in hand.
    clause: Vec<Lit>,
    guards: usize,
}

impl<'s> Guarded<'s> {
    pub fn new(sink: &'s mut dyn Sink, guard: &[Lit]) -> Guarded<'s> {
        Guarded { sink, clause: guard.iter().map(|&lit| !lit).collect(), guards: guard.len() }
    }
}

impl Sink for Guarded<'_> {
    fn fresh(&mut self) -> Lit {
        self.sink.fresh()
    }

    fn clause(&mut self, lits: &[Lit]) {
        self.clause.truncate(self.guards);
        self.clause.extend(lits);
        self.sink.clause(&self.clause);
    }

    fn is_closed(&mut self) -> bool {
        self.sink.is_closed()
    }
}

/// Adds a short clause that may hold constants.
#[inline]
pub(crate) fn emit<const N: usize>(sink: &mut dyn Sink, mut lits: [Lit; N]) {
    let mut kept = 0;
    for at in 0..N {
        match lits[at] {
            Lit::TRUE => return,
            Lit::FALSE => {}
            lit => {
                lits[kept] = lit;
                kept += 1;
            }
        }
    }
    sink.clause(&lits[..kept]);
}

/// Clauses in memory, in one flat array.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formula {
    variables: usize,
    clauses: usize,
    /// Each clause is followed by `Lit::FALSE`.
    lits: Vec<Lit>,
}

impl Formula {
    /// No clauses yet, with the first `variables` variables taken.
    pub fn new(variables: usize) -> Formula {
        Formula { variables, ..Formula::default() }
    }

    /// The number of variables.
    pub fn variables(&self) -> usize {
        self.variables
    }

    /// The number of clauses.
    pub fn len(&self) -> usize {
        self.clauses
    }

    /// Whether there is no clause.
    pub fn is_empty(&self) -> bool {
        self.clauses == 0
    }

    /// The clauses, in the order they were added.
    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        self.lits.split(|&lit| lit == Lit::FALSE).take(self.clauses)
    }

    /// The clause after this many `clauses`, which have this many `lits` in all, in constant time.
    #[doc(hidden)]
    pub fn clause_after(&self, clauses: usize, lits: usize) -> Option<&[Lit]> {
        self.lits.get(clauses + lits..)?.split(|&lit| lit == Lit::FALSE).next()
    }
}

impl Sink for Formula {
    fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Lit::positive(self.variables - 1)
    }

    #[inline]
    fn clause(&mut self, lits: &[Lit]) {
        self.lits.reserve(lits.len() + 1);
        self.lits.extend(lits.iter().copied());
        self.lits.push(Lit::FALSE);
        self.clauses += 1;
    }
}

/// While counting clauses, the question whether to stop is asked once for this many.
const CLAUSES_PER_POLL: u64 = 1 << 16;

/// Counts clauses and drops them. It closes past a limit, or once the work is stopped.
pub(crate) struct Counter<'c> {
    pub variables: usize,
    pub clauses: u64,
    limit: u64,
    next_poll: u64,
    is_stopped: &'c dyn Fn() -> bool,
}

impl<'c> Counter<'c> {
    pub fn new(variables: usize, limit: u64, is_stopped: &'c dyn Fn() -> bool) -> Counter<'c> {
        Counter { variables, clauses: 0, limit, next_poll: CLAUSES_PER_POLL, is_stopped }
    }
}

impl Sink for Counter<'_> {
    fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Lit::positive(self.variables - 1)
    }

    fn clause(&mut self, _: &[Lit]) {
        self.clauses += 1;
    }

    fn propagator(&mut self, _: &[Lit], _: Box<dyn Propagator>) {}

    fn is_closed(&mut self) -> bool {
        if self.clauses >= self.next_poll && !(self.is_stopped)() {
            self.next_poll = self.clauses + CLAUSES_PER_POLL;
        }
        self.clauses > self.limit || self.clauses >= self.next_poll
    }
}
