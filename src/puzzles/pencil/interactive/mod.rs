//! Pencil puzzles on the page.

mod play;
mod set;
#[cfg(test)]
mod tests;

use super::facts::GREATEST_NAMED;
use super::genre::{Genre, Part};
use super::size::Size;
use super::{Pencil, text};
use crate::present::editor::{Action, Entries, Tool};
use crate::present::interactive::{Interactive, Panel, Position};
use crate::puzzle::Result;
use crate::puzzle::drawing::{Badge, Mark, Role, centre};
use crate::puzzle::hint::Candidate;

/// What all genres have in common.
pub(super) const PANEL: Panel = Panel {
    modes: &["play", "solve", "search", "sat", "compare"],
    searches: &["mrv", "backtracking", "forward-checking", "arc-consistency"],
    most_rows: (50, "rows and columns of a pencil puzzle"),
    new_size: "6",
    ..Panel::PLAIN
};

/// It lasts as long as the list of puzzles does, so it is made once and never freed.
pub(super) fn panel(genre: &'static Genre) -> &'static Panel {
    let example = Pencil::read(genre, genre.example).map(|example| text::write(&example));
    let values = vec![("grid", &*example.unwrap_or_default().leak())];
    let examples = vec![("Example", &*values.leak())].leak();
    Box::leak(Box::new(Panel { title: genre.title, examples, ..PANEL }))
}

impl Interactive for Pencil {
    fn players_tools(&self) -> Vec<Tool> {
        self.tools_to_play()
    }

    fn seat(&self, at: Candidate) -> Option<Candidate> {
        self.seat_of(at)
    }

    fn position(&self, entries: &Entries, _: bool) -> Result<Position> {
        let mut position = self.position_after(entries);
        // A dot keeps room for a setter's clue outside the grid.
        for (view, numbers) in self.size.views().zip(&self.outside) {
            let parts = [Part::Counts(view.side), Part::Runs(view.side)];
            if numbers.is_none() && parts.into_iter().any(|part| self.genre.has(part)) {
                let ([x, y], [right, down]) =
                    (centre(self.size.xy(view.cells[0])), view.side.offset());
                let dot = Mark::from(Badge::text([x + right, y + down], 0.54, "·"));
                position.drawing.marks.push(dot.with_role(Role::Pruned));
            }
        }
        Ok(position)
    }

    fn is_hinted(&self, at: Candidate) -> bool {
        !self.genre.has_patches() || u32::from(at.value) <= GREATEST_NAMED
    }

    fn setters_tools(&self) -> Vec<Tool> {
        self.tools_to_set()
    }

    fn edited(&self, _: &str, tool: &Tool, action: &Action) -> Result<String> {
        let mut edited = self.clone();
        edited.set_by(tool, action)?;
        Ok(text::write(&edited))
    }

    fn blank(&self, (rows, columns): (usize, usize)) -> Result<String> {
        Ok(text::write(&Pencil::blank(self.genre, Size { rows, columns })?))
    }
}
