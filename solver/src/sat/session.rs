//! One model loaded into one solver.
//!
//! The solver has its own names for the model's variables. Those that a cube has set become
//! constants, so only what is open gets clauses. The rest are numbered and negated to suit the
//! [`Plan`], since renaming is the one way to steer that every solver understands.

use std::time::Instant;

use puzzlesat_encodings::{Amo, Encoding, Formula, Lit, Model, Propagator, RuleSize, Sink};

use super::clash::Selected;
use super::plan::{Plan, Task};
use crate::backend::{self, Backend, Branching, Effort, LOADED_PER_POLL, Limits, Verdict};
use crate::propagate::{State, Visitor};
use crate::run::{Run, Stop};
use crate::{Error, Result, Stats};

/// A loaded solver. It speaks of the model's variables, and adds its costs to the run when dropped.
/// Where it gives up, its effort is spent; a stop is an error. As a [`Sink`] it takes more variables,
/// which are numbered on from the model's, and more clauses.
pub struct Session<'r> {
    backend: Box<dyn Backend>,
    /// The solver's literal, or the constant, for each variable of the model.
    names: Vec<Lit>,
    /// For an enumeration: the open options of the decisions, by the solver's names.
    options: Vec<Lit>,
    run: &'r Run<'r>,
    stats: Stats,
}

impl<'r> Session<'r> {
    /// Loads `model`, to decide it. With a `cube`, only what it leaves open is encoded.
    pub fn open(
        model: &Model,
        cube: Option<&State>,
        effort: Effort,
        run: &'r Run<'r>,
    ) -> Result<Session<'r>> {
        let plan = Plan::new(model, Task::Decide, run)?;
        let mut session = Session::planned(&plan, model, cube, effort, run)?;
        // A limited effort must end alike on every machine, which a race would not.
        if effort == Effort::UNLIMITED {
            session.use_threads();
        }
        Ok(session)
    }

    /// Loads `model` so that each constraint holds only where its **selector** is assumed, and returns
    /// those too. A core then names constraints that clash.
    pub fn with_selectors(model: &Model, run: &'r Run<'r>) -> Result<(Session<'r>, Vec<Lit>)> {
        let mut plan = Plan::new(model, Task::Decide, run)?;
        plan.has_selectors = true;
        let session = Session::planned(&plan, model, None, Effort::UNLIMITED, run)?;
        let selectors = (model.variables()..session.names.len()).map(Lit::positive).collect();
        Ok((session, selectors))
    }

    pub(super) fn planned(
        plan: &Plan,
        model: &Model,
        cube: Option<&State>,
        effort: Effort,
        run: &'r Run<'r>,
    ) -> Result<Session<'r>> {
        let started = Instant::now();
        let mut variables = 0;
        let name = |variable| match cube.and_then(|cube| cube.value(Lit::positive(variable))) {
            Some(value) => Lit::constant(value),
            None => {
                variables += 1;
                Lit::positive(variables - 1)
            }
        };
        let mut names: Vec<Lit> = (0..model.variables()).map(name).collect();
        let selected = if plan.has_selectors { model.constraints().len() } else { 0 };
        let selectors = Vec::from_iter((variables..variables + selected).map(Lit::positive));
        names.extend(&selectors);
        variables += selected;
        // The solver starts with the last variables, so the auxiliary ones must come before the
        // model's. A dry run finds out how many there will be.
        let (mut branching, mut auxiliaries) = (Branching::Free, 0);
        if plan.steers(model) {
            if plan.has_auxiliaries {
                let mut counter = VariableCounter(variables);
                load(model, &names, plan.encoding, &mut counter, &run.stop)?;
                auxiliaries = counter.0 - variables;
            }
            variables += auxiliaries;
            branching = plan.rename(model, &mut names, variables, run)?;
        }
        let limits = Limits::new(effort, &run.stop);
        let mut backend = backend::open(&plan.solver, variables, &branching, limits)?;
        let reserved = 1..auxiliaries + 1;
        let mut loader = Loader { backend: &mut *backend, reserved, selectors, selector: None };
        let rules = load(model, &names, plan.encoding, &mut loader, &run.stop)?;

        let mut options = Vec::new();
        if plan.task == Task::Enumerate {
            let renamed = model.decisions().flatten().map(|option| option.renamed(&names));
            options.extend(renamed.filter(|option| !option.is_constant()));
        }
        let added: u64 = rules.iter().map(|rule| rule.size.variables).sum();
        let stats = Stats {
            encode_seconds: Some(started.elapsed().as_secs_f64()),
            formulas: Some(1),
            variables: Some((variables - auxiliaries) as u64 + added),
            clauses: Some(rules.iter().map(|rule| rule.size.clauses).sum()),
            rules,
            solvers: vec![plan.solver.clone()],
            ..Stats::default()
        };
        Ok(Session { backend, names, options, run, stats })
    }

    /// Goes on with a solver that an earlier job has loaded.
    pub(super) fn resumed(
        backend: Box<dyn Backend>,
        names: Vec<Lit>,
        stats: Stats,
        run: &'r Run<'r>,
    ) -> Session<'r> {
        Session { backend, names, options: Vec::new(), run, stats }
    }

    /// Ends the session, and hands out its solver and names in exchange for an `idle` solver.
    pub(super) fn exchange(mut self, idle: Box<dyn Backend>) -> (Box<dyn Backend>, Vec<Lit>) {
        let mut counters = Stats::default();
        self.backend.counters(&mut counters);
        self.run.record(&counters);
        (std::mem::replace(&mut self.backend, idle), std::mem::take(&mut self.names))
    }

    /// The values of the model's variables in some solution.
    pub fn solve(&mut self) -> Result<Verdict> {
        self.solve_assuming(&[])
    }

    /// Like [`Session::solve`], with literals that must hold this once.
    pub fn solve_assuming(&mut self, assumptions: &[Lit]) -> Result<Verdict> {
        let Some(assumed) = self.renamed(assumptions, Lit::FALSE) else {
            return Ok(Verdict::Unsatisfiable);
        };
        let verdict = self.search(|session| session.backend.solve(&assumed))?;
        Ok(verdict.map(|values| self.names.iter().map(|name| name.holds(&values)).collect()))
    }

    /// After [`Session::solve_assuming`] found no solution: some of its `assumptions`, in their
    /// order, that clash by themselves. None is left if the formula has no solution anyway.
    pub fn core(&self, assumptions: &[Lit]) -> Vec<Lit> {
        let name = |lit: &Lit| lit.renamed(&self.names);
        let Some(assumed) = self.renamed(assumptions, Lit::FALSE) else {
            let refuted = assumptions.iter().find(|lit| name(lit) == Lit::FALSE);
            return refuted.into_iter().copied().collect();
        };
        let mut core = self.backend.core(&assumed);
        core.sort_unstable();
        assumptions.iter().copied().filter(|lit| core.binary_search(&name(lit)).is_ok()).collect()
    }

    /// Asks the solver to try these values first.
    pub fn prefer(&mut self, lits: impl IntoIterator<Item = Lit>) {
        let renamed = lits.into_iter().map(|lit| lit.renamed(&self.names));
        self.backend.prefer(&Vec::from_iter(renamed.filter(|lit| !lit.is_constant())));
    }

    /// Gives the solves from here on this effort between them, also after one gave up. Says whether
    /// the solver can do that; if not, it keeps the limits that it had.
    pub fn renew(&mut self, effort: Effort) -> bool {
        self.backend.renew(Limits::new(effort, &self.run.stop))
    }

    /// The solver's conflicts so far, if it counts them.
    pub fn conflicts(&self) -> u64 {
        let mut stats = Stats::default();
        self.backend.counters(&mut stats);
        stats.conflicts.unwrap_or(0)
    }

    /// Lets the run's threads race each solve that proves hard.
    pub fn use_threads(&mut self) {
        self.backend.use_threads(self.run.threads, self.run.seed);
    }

    /// Visits and blocks the solutions: see [`Backend::enumerate`].
    pub(super) fn enumerate(mut self, visit: &mut Visitor) -> Result<Verdict<()>> {
        self.search(|Session { backend, names, options, .. }| {
            let mut ours = Vec::new();
            backend.enumerate(options, &mut |values| {
                ours.clear();
                ours.extend(names.iter().map(|name| name.holds(values)));
                visit(&ours)
            })
        })
    }

    /// Adds a clause over the model's variables.
    pub fn add_clause(&mut self, clause: &[Lit]) {
        if let Some(open) = self.renamed(clause, Lit::TRUE) {
            self.backend.add_clause(&open);
        }
    }

    fn search<T>(
        &mut self,
        search: impl FnOnce(&mut Self) -> Result<Verdict<T>>,
    ) -> Result<Verdict<T>> {
        let started = Instant::now();
        let verdict = search(self);
        *self.stats.solve_seconds.get_or_insert_default() += started.elapsed().as_secs_f64();
        if let Ok(Verdict::GaveUp) = verdict {
            self.run.stop.check()?;
        }
        verdict
    }

    /// The solver's names for the open ones of `lits`, or `None` if one is the constant `settling`.
    fn renamed(&self, lits: &[Lit], settling: Lit) -> Option<Vec<Lit>> {
        let renamed = lits.iter().map(|lit| lit.renamed(&self.names));
        renamed
            .filter(|&lit| lit != !settling)
            .map(|lit| (lit != settling).then_some(lit))
            .collect()
    }
}

impl Sink for Session<'_> {
    fn fresh(&mut self) -> Lit {
        *self.stats.variables.get_or_insert_default() += 1;
        self.names.push(self.backend.fresh());
        Lit::positive(self.names.len() - 1)
    }

    fn clause(&mut self, lits: &[Lit]) {
        *self.stats.clauses.get_or_insert_default() += 1;
        self.add_clause(lits);
    }

    fn is_closed(&mut self) -> bool {
        self.run.stop.is_due()
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.backend.counters(&mut self.stats);
        self.run.record(&self.stats);
    }
}

/// The model's formula, with the model's own variable numbers.
pub fn lowered(model: &Model, run: &Run) -> Result<Formula> {
    let names: Vec<Lit> = (0..model.variables()).map(Lit::positive).collect();
    let mut formula = Formula::new(names.len());
    load(model, &names, run.options.encoding(), &mut formula, &run.stop)?;
    Ok(formula)
}

/// Lowers the model into `sink`, unless the job must stop first.
fn load(
    model: &Model,
    names: &[Lit],
    encoding: Encoding,
    sink: &mut impl Sink,
    stop: &Stop,
) -> Result<Vec<RuleSize>> {
    load_since(0, model, names, encoding, sink, stop)
}

/// The same, for the constraints from position `first` on.
pub(super) fn load_since(
    first: usize,
    model: &Model,
    names: &[Lit],
    encoding: Encoding,
    sink: &mut impl Sink,
    stop: &Stop,
) -> Result<Vec<RuleSize>> {
    let mut watched = Watched { sink, stop, unpolled: 0, is_stopped: false };
    let rules = encoding.lower_since(first, model, names, &mut watched);
    if watched.is_stopped { Err(Error::Stopped) } else { Ok(rules) }
}

/// Passes everything on, until the job must stop.
struct Watched<'s, S> {
    sink: &'s mut S,
    stop: &'s Stop,
    unpolled: usize,
    is_stopped: bool,
}

impl<S> Watched<'_, S> {
    /// Whether there is still time for these literals.
    fn admits(&mut self, lits: &[Lit]) -> bool {
        self.unpolled += lits.len();
        if self.unpolled >= LOADED_PER_POLL {
            self.unpolled = 0;
            self.is_stopped |= self.stop.is_due();
        }
        !self.is_stopped
    }
}

impl<S: Sink> Sink for Watched<'_, S> {
    fn fresh(&mut self) -> Lit {
        self.sink.fresh()
    }

    fn begin(&mut self, constraint: usize) {
        self.sink.begin(constraint);
    }

    fn clause(&mut self, lits: &[Lit]) {
        if self.admits(lits) {
            self.sink.clause(lits);
        }
    }

    fn at_most_one(&mut self, lits: &[Lit]) {
        if self.admits(lits) {
            self.sink.at_most_one(lits);
        }
    }

    fn propagator(&mut self, watched: &[Lit], propagator: Box<dyn Propagator>) {
        if self.admits(watched) {
            self.sink.propagator(watched, propagator);
        }
    }

    fn is_closed(&mut self) -> bool {
        self.is_stopped
    }
}

/// Feeds a solver, in which some variables may be reserved as auxiliary ones.
pub(super) struct Loader<'b> {
    backend: &'b mut dyn Backend,
    reserved: std::ops::Range<usize>,
    /// Those of all constraints, if they have any, and that of the one in hand.
    selectors: Vec<Lit>,
    selector: Option<Lit>,
}

impl<'b> Loader<'b> {
    pub fn new(backend: &'b mut dyn Backend) -> Loader<'b> {
        Loader { backend, reserved: 0..0, selectors: Vec::new(), selector: None }
    }
}

impl Sink for Loader<'_> {
    fn fresh(&mut self) -> Lit {
        self.reserved.next().map_or_else(|| self.backend.fresh(), Lit::positive)
    }

    fn begin(&mut self, constraint: usize) {
        self.selector = self.selectors.get(constraint).copied();
    }

    fn clause(&mut self, lits: &[Lit]) {
        match self.selector {
            Some(selector) => self.backend.add_clause(&[lits, &[!selector]].concat()),
            None => self.backend.add_clause(lits),
        }
    }

    fn at_most_one(&mut self, lits: &[Lit]) {
        match self.selector {
            Some(_) => Amo::AUTO.at_most_one(lits, self),
            None => self.backend.at_most_one(lits),
        }
    }

    fn propagator(&mut self, watched: &[Lit], inner: Box<dyn Propagator>) {
        let Some(selector) = self.selector else { return self.backend.propagator(watched, inner) };
        let watched = [watched, &[selector]].concat();
        self.backend.propagator(&watched, Box::new(Selected { selector, inner }));
    }
}

/// Counts variables, and drops all else.
struct VariableCounter(usize);

impl Sink for VariableCounter {
    fn fresh(&mut self) -> Lit {
        self.0 += 1;
        Lit::positive(self.0 - 1)
    }

    fn clause(&mut self, _: &[Lit]) {}

    fn at_most_one(&mut self, _: &[Lit]) {}

    fn propagator(&mut self, _: &[Lit], _: Box<dyn Propagator>) {}
}
