//! The page's advice to a player, from the job `hint`.

use super::hint::is_line_number;
use super::instance::Instance;
use super::{HintPlan, HintStatus};
use crate::present::editor::Entries;
use crate::present::interactive::Advice;
use crate::puzzle::drawing::{Mark, Role};
use crate::puzzle::hint::Pencilled;
use crate::puzzle::{Error, Options, Result};

impl Instance {
    /// Whether a player's entries can be finished, and if `reveals`, the easiest next deduction.
    pub fn advice(&self, entries: &Entries, reveals: bool, options: &Options) -> Result<Advice> {
        let own = self.about().interactive();
        if let Some(advice) = own.advice(entries, reveals, options)? {
            return Ok(advice);
        }
        let mut board = own.position(entries, false)?.drawing;
        let [places, removes] = [&entries.filled, &entries.crossed]
            .map(|marks| marks.iter().copied().filter(|&at| own.is_hinted(at)).collect());
        let known = Pencilled { places, removes, is_on_board: true };
        let found = self.hint(None, &known, &HintPlan::default(), &mut Vec::new(), options)?;
        let mut applied = entries.clone();
        applied.apply(&found.placed, &[]);
        Ok(match (found.status, found.hints.into_iter().next()) {
            (HintStatus::Stopped, None) => return Err(Error::Stopped),
            (HintStatus::Unsatisfiable, _) => {
                Advice::new(false, "The puzzle itself has no solution.", board)
            }
            (HintStatus::Invalid, _) => {
                let cells = found.mistakes.iter().map(|&(row, column)| [column as u32, row as u32]);
                board.marks.extend(cells.map(|at| Mark::Shade { at, role: Role::Conflict }));
                Advice::new(false, format!("This cannot be finished: {}.", found.message), board)
            }
            _ if !reveals => Advice::new(true, Advice::YES, board),
            (_, None) if applied.filled != entries.filled => {
                let drawing = own.position(&applied, false)?.drawing;
                let advice = Advice::new(true, "These marks follow at once from yours.", drawing);
                Advice { applied: Some(applied), ..advice }
            }
            (HintStatus::Solved, None) => {
                Advice::new(true, "Nothing is left to deduce, only to fill in.", board)
            }
            (_, None) => Advice::new(true, found.message, board),
            (_, Some(mut hint)) => {
                let mut drawing = hint.drawing.take().unwrap_or(board);
                // The page numbers the rows and columns itself.
                drawing.marks.retain(|mark| !is_line_number(mark));
                applied.apply(&[], &hint.removes);
                Advice { applied: Some(applied), ..Advice::new(true, hint.sentence(), drawing) }
            }
        })
    }
}
