//! Visits a model's solutions with the job's engine.

use std::ops::ControlFlow;

use puzzlesat_encodings::Model;

use crate::backend::Effort;
use crate::propagate::{Index, State, Strength, Visitor};
use crate::run::Run;
use crate::sat::{Enumerator, enumerate_whole, exhaust};
use crate::search::Search;
use crate::{Engine, Result, frontier};

/// Checks a solution without the model.
pub type Check<'c> = dyn Fn(&[bool]) -> Result<()> + Sync + 'c;

/// Visits all solutions, in bounded memory unless one formula is asked for.
pub fn each_assignment(model: &Model, run: &Run, visit: &mut Visitor) -> Result<ControlFlow<()>> {
    if !run.options.engine.is_sat() {
        return enumerate(model, run, visit);
    }
    if run.options.whole {
        return exhaust(model, Effort::UNLIMITED, run, visit);
    }
    let index = Index::new(model, &run.stop)?;
    match State::root(&index, Strength::Full)? {
        Some(mut root) => Enumerator::new(model, run)?.run(&mut root, run, visit),
        None => Ok(ControlFlow::Continue(())),
    }
}

/// Visits the first solutions with one solver or one search, and no cubes.
pub fn enumerate(model: &Model, run: &Run, visit: &mut Visitor) -> Result<ControlFlow<()>> {
    match run.options.engine {
        engine if engine.is_sat() => enumerate_whole(model, Effort::UNLIMITED, run, visit),
        Engine::Frontier => frontier::enumerate(model, run, visit),
        _ => Search::new(model, run)?.run(&[], run, (), visit),
    }
}
