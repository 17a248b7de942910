//! The backtracking family, written once over the model. It knows no puzzle.

mod arcs;
mod depth_first;
mod event;
mod fringe;

use std::ops::ControlFlow;

use puzzlesat_encodings::{Constraint, Lit, Model, Posted};

pub use event::{Conflict, Event, NODES_SHOWN, Observer};

use crate::exact_cover;
use crate::min_conflicts;
use crate::propagate::{Index, State, Strength, Visitor};
use crate::run::Run;
use crate::teaching::{self, Clauses};
use crate::{Engine, Error, Result};
use depth_first::Order;
use event::Walker;

/// A model made ready for one of the search engines.
pub struct Search<'m> {
    model: &'m Model,
    index: Index<'m>,
    /// For brute force: the constraints that generate candidates, which `index` then tests.
    generator: Option<Index<'m>>,
    /// For DPLL and CDCL, which read these and not the index.
    clauses: Option<Clauses>,
    engine: Engine,
}

impl<'m> Search<'m> {
    pub fn new(model: &'m Model, run: &Run) -> Result<Search<'m>> {
        let engine = run.options.engine;
        if engine == Engine::Bitmask {
            return Err(Error::refused(
                "there is no bitmask engine for this puzzle and job; use ‹engine exact-cover› or mrv",
            ));
        }
        if engine == Engine::Frontier {
            return Err(Error::refused(
                "the frontier engine takes no single steps to show; use ‹engine mrv›",
            ));
        }
        let index = Index::of_some(model, &run.stop, |_| {
            engine != Engine::MinConflicts && !engine.is_teaching()
        })?;
        let clauses = engine.is_teaching().then(|| Clauses::new(model, false, run)).transpose()?;
        let generator =
            (engine == Engine::BruteForce).then(|| generator(model, run)).transpose()?;
        Ok(Search { model, index, generator, clauses, engine })
    }

    /// Visits the solutions in `cube`. `Continue` means that there are no more.
    pub fn run<O: Observer>(
        &self,
        cube: &[Lit],
        run: &Run,
        observer: O,
        visit: &mut Visitor,
    ) -> Result<ControlFlow<()>> {
        if let Some(clauses) = &self.clauses {
            return teaching::search(self.model, clauses, cube, run, &mut |_, _| Ok(()), visit);
        }
        let (strength, order) = match self.engine {
            Engine::MinConflicts => return min_conflicts::search(self.model, run, observer, visit),
            Engine::BruteForce | Engine::ForwardChecking => (Strength::Forward, Order::AsGiven),
            Engine::Mrv | Engine::ArcConsistency => (Strength::Forward, Order::SmallestDecision),
            Engine::ExactCover => (Strength::Cover, Order::SmallestGroup),
            Engine::Backtracking | Engine::Fringe => (Strength::Back, Order::AsGiven),
            // Listed one by one, so that a new engine does not compile until it has an arm here.
            Engine::Auto
            | Engine::Sat
            | Engine::Dpll
            | Engine::Cdcl
            | Engine::Bitmask
            | Engine::Frontier => {
                return Err(Error::Fault(format!("{} is no tree search", self.engine)));
            }
        };
        let tester = match self.generator {
            Some(_) => State::root(&self.index, Strength::Back)?,
            None => None,
        };
        let mut walker = Walker::new(run, observer, visit);
        match walker.start(self.generator.as_ref().unwrap_or(&self.index), cube, strength)? {
            Some(root) if tester.is_some() == self.generator.is_some() => match self.engine {
                Engine::Fringe => fringe::search(root, &mut walker),
                Engine::ExactCover if !O::LISTENS && exact_cover::suits(&root) => {
                    exact_cover::enumerate(&root, run, walker.visit)
                }
                _ => depth_first::search(root, tester, strength, order, &mut walker),
            },
            _ => Ok(ControlFlow::Continue(())),
        }
    }
}

/// The decisions, the facts, and the first other rule that forbids using a thing twice. For queens
/// and rooks that is the columns, so the candidates are permutations.
fn generator<'m>(model: &'m Model, run: &Run) -> Result<Index<'m>> {
    let is_one_of = |posted: &&Posted| {
        !posted.is_decision
            && matches!(posted.constraint, Constraint::ExactlyOne(_) | Constraint::AtMostOne(_))
    };
    let rule = model.constraints().iter().find(is_one_of).map(|posted| posted.tag.rule());
    Index::of_some(model, &run.stop, |posted| {
        posted.is_decision
            || Some(posted.tag.rule()) == rule
            || matches!(&posted.constraint, Constraint::Clause(lits) if lits.len() == 1)
    })
}
