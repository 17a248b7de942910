//! The contradictions that need no search, at any size.

use super::Chessboard;
use super::open::{Line, Open};
use crate::puzzle::Result;

/// Why a board plainly has no solution.
pub(super) enum Contradiction {
    /// A line that needs a piece has no open square.
    DeadLine(Line),
    /// The placed pieces attack each other, or the number of pieces is out of reach.
    Pieces(String),
}

impl Chessboard {
    /// `None` proves nothing.
    pub(super) fn contradiction(
        &self,
        check_time: impl Fn() -> Result<()>,
    ) -> Result<Option<Contradiction>> {
        let (size, noun, placed) = (self.size, self.noun(), self.placed.len());
        let mut reason =
            (self.pieces > size).then(|| format!("{size} rows hold at most {size} {noun}s"));
        self.for_each_attack(self.placed.iter().copied(), |first, second| {
            reason.get_or_insert_with(|| self.attack(first, second));
        });
        if placed > self.pieces && reason.is_none() {
            reason =
                Some(format!("{placed} pieces are placed, but only {} are wanted", self.pieces));
        }
        if reason.is_some() || self.is_empty() {
            return Ok(reason.map(Contradiction::Pieces));
        }
        let dead = Open::new(self).scarce_lines(0, check_time)?;
        if self.is_full() {
            return Ok(dead.first().map(|dead| Contradiction::DeadLine(dead.0)));
        }
        let rows = dead.iter().filter(|dead| matches!(dead.0, Line::Row(_))).count();
        let (dead, lines) = (rows, "rows").max((dead.len() - rows, "columns"));
        Ok((size - dead < self.pieces).then(|| {
            Contradiction::Pieces(format!("only {} {lines} can hold a {noun}", size - dead))
        }))
    }
}

impl Contradiction {
    pub fn into_reason(self) -> String {
        let (name, line) = match self {
            Contradiction::Pieces(reason) => return reason,
            Contradiction::DeadLine(Line::Row(row)) => ("row", row),
            Contradiction::DeadLine(Line::Column(column)) => ("column", column),
        };
        format!("every square of {name} {} is blocked or attacked", line + 1)
    }
}
