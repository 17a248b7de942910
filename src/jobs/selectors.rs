//! One live solver that judges any set of a puzzle's givens, by assuming their selectors.

use puzzlesat_encodings::{Flattener, Lit, Model};
use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::run::Run;
use puzzlesat_solver::sat::{Session, blocking_clause, shrink};

use crate::puzzle::{Budget, Error, Puzzle, Result, Solver, checked_solution};

/// Only the native solver has cores, and stays of use after it gives up.
pub(super) fn has_cores(run: &Run) -> bool {
    run.options.engine.is_sat() && matches!(run.options.solver, Solver::Auto | Solver::Native)
}

/// A solver in which each member, a given or a rule, holds only where its selector is assumed.
pub(super) struct Members<'r> {
    session: Session<'r>,
    selectors: Vec<Lit>,
    run: &'r Run<'r>,
}

impl<'r> Members<'r> {
    /// The constraints of a flat model.
    pub fn rules(model: &Model, run: &'r Run<'r>) -> Result<Members<'r>> {
        let (session, selectors) = Session::with_selectors(model, run)?;
        Ok(Members { session, selectors, run })
    }

    /// The givens and the flat model, if the puzzle has [selectors](Puzzle::with_selectors).
    pub fn givens(puzzle: &impl Puzzle, run: &'r Run<'r>) -> Result<Option<(Members<'r>, Model)>> {
        if !has_cores(run) {
            return Ok(None);
        }
        let budget = Budget::of(run).with_propagators();
        let Some((mut model, mut selectors)) = puzzle.with_selectors(&budget)? else {
            return Ok(None);
        };
        if !model.is_flat() {
            let mut flattener = Flattener::new(budget.target());
            selectors = flattener.extend(&model, &selectors)?;
            model = flattener.model().clone();
        }
        budget.admit_model(&model)?;
        let session = Session::open(&model, None, Effort::UNLIMITED, run)?;
        Ok(Some((Members { session, selectors, run }, model)))
    }

    /// Drops members while the rest clashes, giving each question `effort`. `kept` must clash, and
    /// still does after a stop.
    pub fn minimise(&mut self, kept: &mut Vec<usize>, noun: &str, effort: Effort) -> Result<()> {
        let Members { session, selectors, run } = self;
        let mut core_of = |assumed: &[Lit]| {
            run.stop.check()?;
            run.report(None, || format!("{} {noun}s left", assumed.len() + 1));
            session.renew(effort);
            let clashes = session.solve_assuming(assumed)? == Verdict::Unsatisfiable;
            Ok(clashes.then(|| session.core(assumed)))
        };
        let all = Vec::from_iter(kept.iter().map(|&at| selectors[at]));
        let Some(mut clash) = core_of(&all)? else { return Ok(()) };
        let ended = shrink(&mut clash, core_of);
        let mut members = clash.iter().peekable();
        kept.retain(|&at| members.next_if_eq(&&selectors[at]).is_some());
        ended
    }

    /// Rules out the one solution that all the givens have, whichever of them are selected.
    pub fn block_solution(&mut self, model: &Model) -> Result<()> {
        let lost = || Error::Fault("the model with selectors has lost the solution".to_owned());
        let values = self.session.solve_assuming(&self.selectors)?.found().ok_or_else(lost)?;
        let mut is_selector = vec![false; model.variables()];
        let open = self.selectors.iter().filter(|selector| !selector.is_constant());
        open.for_each(|selector| is_selector[selector.variable()] = true);
        let mut clause = blocking_clause(model, &values);
        clause.retain(|lit| !is_selector[lit.variable()]);
        self.session.add_clause(&clause);
        Ok(())
    }

    /// A checked solution of `puzzle`, which has just the givens at the positions `kept`.
    pub fn solve<P: Puzzle>(
        &mut self,
        puzzle: &P,
        kept: &[usize],
        model: &Model,
    ) -> Result<Option<P::Solution>> {
        let assumed = Vec::from_iter(kept.iter().map(|&at| self.selectors[at]));
        match self.session.solve_assuming(&assumed)? {
            Verdict::Satisfiable(values) => checked_solution(puzzle, model, &values).map(Some),
            Verdict::Unsatisfiable => Ok(None),
            Verdict::GaveUp => Err(Error::Stopped),
        }
    }
}
