//! A puzzle, unsolved, in the forms that [`read`] takes back.

use super::{Sudoku, default_box, read, rules};
use crate::present::{Layout, Notation, Present, Style};
use crate::puzzle::{Error, Result};

const SUDOKUPAD: &str = "https://sudokupad.app/fpuzzles";

impl Sudoku {
    /// The clues in this layout, with the boxes above them and the rules below.
    pub(super) fn written(&self, layout: Layout) -> String {
        let (rows, columns) = (self.box_rows, self.box_columns);
        let is_usual = default_box(self.size()).ok() == Some((rows, columns));
        let boxes = match is_usual || self.rules.has_regions() {
            true => String::new(),
            false => format!("# box {rows}x{columns}\n"),
        };
        let clues = self.text(&self.clues, Style { layout, width: usize::MAX });
        let rules = self.rules.statements().map(|rule| rule.typed() + "\n");
        [boxes, clues].into_iter().chain(rules).collect()
    }

    /// Nothing is handed out that the reader does not take back with the same clues.
    pub(super) fn in_notation(&self, to: Notation) -> Result<String> {
        let reads_back = |text: &String| {
            read::one(text, read::Layout::default()).is_ok_and(|read| read.clues == self.clues)
        };
        // A few letters may not tell their alphabet, and then numbers stand in for them.
        let forms = match to {
            Notation::Text => vec![self.written(Layout::Board), self.written(Layout::Matrix)],
            Notation::Link => {
                vec![format!("{SUDOKUPAD}{}", read::packed(&rules::as_fpuzzles(self)?.to_string()))]
            }
        };
        let found = forms.into_iter().find(reads_back);
        found.ok_or_else(|| Error::refused(format!("this puzzle cannot be written as {to}")))
    }
}
