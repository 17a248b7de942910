//! The last resort: a fact that only a solver can show, with an unsatisfiable core of rules.
//!
//! One solver answers all the questions of a walk, and keeps what it learns. Each rule has a
//! *selector*, a literal that switches it on, and what the player knows is assumed. The selectors
//! that a refutation needed are then a core.

use puzzlesat_encodings::{Encoding, Lit, Partial, Propagator, Sink};
use puzzlesat_solver::backend::{Backend, Branching, Effort, Limits, Native, Verdict};
use puzzlesat_solver::run::Stop;

use super::argue::Reasoner;
use super::rules::Rules;
use super::words;
use crate::puzzle::Result;
use crate::puzzle::hint::Hint;

/// The effort for a first core. Without one, the hint names no rules.
const FIRST_EFFORT: Effort = Effort(5000);
/// The effort for one question. A rule whose loss is harder to judge stays in the core.
const EFFORT: Effort = Effort(100);
/// So many rules are tried without. A core that has more is too large to read anyway.
const MAX_QUESTIONS: usize = 40;

pub(super) struct Live {
    solver: Native,
    /// By rule. The background has none.
    selectors: Vec<Option<Lit>>,
}

/// Adds to each clause that its rule may be switched off.
struct Selecting<'l> {
    live: &'l mut Live,
    rule_of: &'l [usize],
    selector: Option<Lit>,
}

impl Sink for Selecting<'_> {
    fn fresh(&mut self) -> Lit {
        self.live.solver.fresh()
    }

    fn clause(&mut self, lits: &[Lit]) {
        let unless = self.selector.map(|selector| !selector);
        self.live.solver.clause(&[lits, unless.as_slice()].concat());
    }

    fn propagator(&mut self, watched: &[Lit], inner: Box<dyn Propagator>) {
        let watched = [watched, self.selector.as_slice()].concat();
        let selector = self.selector.unwrap_or(Lit::TRUE);
        self.live.solver.propagator(&watched, Box::new(Selected { selector, inner }));
    }

    fn begin(&mut self, constraint: usize) {
        self.selector = self.live.selectors[self.rule_of[constraint]];
    }
}

struct Selected {
    selector: Lit,
    inner: Box<dyn Propagator>,
}

impl Propagator for Selected {
    fn propagate(&mut self, values: Partial, implied: &mut Vec<Lit>) {
        if values.is_true(self.selector) {
            self.inner.propagate(values, implied);
        }
    }

    fn explain(&mut self, values: Partial, position: usize, reason: &mut Vec<Lit>) {
        reason.push(self.selector);
        self.inner.explain(values, position, reason);
    }

    fn check(&mut self, values: Partial, implied: &mut Vec<Lit>) {
        if values.is_true(self.selector) {
            self.inner.check(values, implied);
        }
    }

    fn fork(&self) -> Box<dyn Propagator> {
        Box::new(Selected { selector: self.selector, inner: self.inner.fork() })
    }
}

impl Live {
    fn new(rules: &Rules, stop: &Stop) -> Live {
        let limits = Limits::new(Effort::UNLIMITED, stop);
        let mut solver = Native::new(rules.model.variables(), &Branching::Free, limits);
        let stated = rules.stated.iter();
        let selectors = stated.map(|rule| (!rule.is_background).then(|| solver.fresh())).collect();
        let mut live = Live { solver, selectors };
        let mut sink = Selecting { live: &mut live, rule_of: &rules.rule_of, selector: None };
        Encoding::default().lower(&rules.model, &mut sink);
        live
    }

    fn assumptions(&self, rules: &[usize], lit: Lit) -> Vec<Lit> {
        rules.iter().filter_map(|&rule| self.selectors[rule]).chain([lit]).collect()
    }

    fn solve(&mut self, assumptions: &[Lit], effort: Effort, stop: &Stop) -> Result<Verdict> {
        self.solver.renew(Limits::new(effort, stop));
        let verdict = self.solver.solve(assumptions)?;
        stop.check().map(|()| verdict)
    }

    /// Those of `lits` that hold in every solution.
    fn backbone(&mut self, mut lits: Vec<Lit>, all: &[usize], stop: &Stop) -> Result<Vec<Lit>> {
        while !lits.is_empty() {
            let differs = self.solver.fresh();
            self.solver.clause(&Vec::from_iter(lits.iter().chain([&differs]).map(|&lit| !lit)));
            let verdict = self.solve(&self.assumptions(all, differs), Effort::UNLIMITED, stop)?;
            self.solver.clause(&[!differs]);
            let Some(values) = verdict.found() else { break };
            lits.retain(|lit| lit.holds(&values));
        }
        Ok(lits)
    }

    /// Those of `rules` that it took to imply a literal, if the effort showed that they do.
    fn core(
        &mut self,
        rules: &[usize],
        lit: Lit,
        effort: Effort,
        stop: &Stop,
    ) -> Result<Option<Vec<usize>>> {
        let assumptions = self.assumptions(rules, !lit);
        if self.solve(&assumptions, effort, stop)? != Verdict::Unsatisfiable {
            return Ok(None);
        }
        let core = self.solver.core(&assumptions);
        let is_needed = |&rule: &usize| self.selectors[rule].is_some_and(|lit| core.contains(&lit));
        Ok(Some(rules.iter().copied().filter(is_needed).collect()))
    }
}

impl Reasoner {
    /// If the solution `is_forced`, all of it is known to follow.
    pub fn by_search(&mut self, is_forced: bool, stop: &Stop) -> Result<Option<Hint>> {
        let mut live = self.live.take().unwrap_or_else(|| Live::new(&self.trail.rules, stop));
        let (mut open, known): (Vec<Lit>, Vec<Lit>) =
            self.truths.iter().partition(|&&lit| self.trail.is_open(lit));
        known.iter().for_each(|&lit| live.solver.clause(&[lit]));
        let all: Vec<usize> = (0..live.selectors.len()).collect();
        if !is_forced {
            open = live.backbone(open, &all, stop)?;
        }
        // The supposition that leads furthest is the likeliest to fail soon.
        let open = self.worth_telling(open);
        let reach = |&lit: &Lit| self.trail.suppose(!lit, usize::MAX, |trail, _| trail.lits.len());
        let Some(lit) = open.into_iter().max_by_key(reach) else { return Ok(None) };
        let mut core = live.core(&all, lit, FIRST_EFFORT, stop)?.unwrap_or_default();
        for rule in core.clone().into_iter().take(MAX_QUESTIONS) {
            let rest: Vec<usize> = core.iter().copied().filter(|&other| other != rule).collect();
            if rest.len() < core.len() {
                core = live.core(&rest, lit, EFFORT, stop)?.unwrap_or(core);
            }
        }
        self.live = Some(live);
        Ok(Some(words::search(&self.trail, lit, &core)))
    }
}
