//! Looks for the optimum in a window at the good end of the objective's range.
//!
//! A schedule's horizon or a ruler's length is usually declared far too generously, and every other
//! integer is as wide as it. Within a window they all shrink, and so does the formula. A window that
//! has any solution has all better ones too, so its optimum is the model's.

use puzzlesat_encodings::Model;

use super::is_live;
use crate::backend::{Effort, Verdict};
use crate::run::Run;
use crate::sat::Session;
use crate::{Budget, Result};

/// A window is widened unless this finds a solution in it.
const EFFORT: Effort = Effort(1000);
/// Past this, integers go by bits, and their width hardly matters.
const WIDEST: u64 = 1 << 13;

/// A much smaller flat model with the same optimal solutions, if one is soon found.
pub fn narrowed(model: &Model, run: &Run) -> Result<Option<Model>> {
    let (Some(whole), Some(objective)) = (model.origin(), model.objective()) else {
        return Ok(None);
    };
    let Some([best, worst]) = objective.ends_if_single().filter(|_| is_live(run)) else {
        return Ok(None);
    };
    let span = best.abs_diff(worst);
    let mut width = (span / 32).clamp(8, 128);
    while width <= WIDEST.min(span * 2 / 3) {
        let mut window = whole.clone();
        window.demand(best - objective.step() * width as i64);
        let window = Budget::of(run).with_propagators().flatten(window)?;
        if window.values_in_all() > model.values_in_all() / 4 * 3 {
            break;
        }
        Budget::of(run).admit_model(&window)?;
        let verdict = Session::open(&window, None, EFFORT, run)?.solve_assuming(&[])?;
        if matches!(verdict, Verdict::Satisfiable(_)) {
            return Ok(Some(window));
        }
        width += width / 2;
    }
    Ok(None)
}
