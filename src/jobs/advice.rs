//! The page's advice to a player, from the job `hint`.

use super::{HintExtent, HintPlan, HintStatus};
use crate::present::interactive::Advice;
use crate::puzzle::{Error, Options, Puzzle, Result};

impl Advice {
    /// The page keeps no struck candidates, so deductions go on until a cell is filled.
    pub fn by_hints<P: Puzzle>(
        puzzle: &P,
        progress: &P::Solution,
        hint: Option<usize>,
        options: &Options,
    ) -> Result<Advice> {
        let extent = if hint.is_some() { HintExtent::Placement } else { HintExtent::Step };
        let found = super::hint(
            puzzle,
            Some(progress),
            &HintPlan { extent, drawings: usize::MAX },
            options,
        )?;
        let (board, count) =
            (found.drawing.unwrap_or_else(|| puzzle.draw(Some(progress))), found.hints.len());
        Ok(match (found.status, hint) {
            (HintStatus::Stopped, _) if count == 0 => return Err(Error::Stopped),
            (HintStatus::Unsatisfiable, _) => {
                Advice::new(false, "The puzzle itself has no solution.", board)
            }
            (HintStatus::Invalid, _) => {
                Advice::new(false, format!("This cannot be finished: {}.", found.message), board)
            }
            (_, None) => Advice::new(true, Advice::YES, board),
            (_, Some(_)) if count == 0 => Advice::new(true, found.message, board),
            (_, Some(number)) => {
                let (step, number) = (&found.hints[number % count], number % count + 1);
                let mut advice =
                    Advice::new(true, step.sentence(), step.drawing.clone().unwrap_or(board));
                advice.sentences.extend((number < count).then(|| {
                    format!("This is step {number} of {count}. Press Hint for the next.")
                }));
                advice
            }
        })
    }
}
