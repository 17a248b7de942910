//! Queens and rooks on the page: threatened squares, hints, and the textbook's constraints.

use super::present::textbook;
use super::{Chessboard, Square};
use crate::present::Record;
use crate::present::editor::{Effect, Entries, Gesture, Tool};
use crate::present::interactive::{Advice, Field, Interactive, Look, Panel, Position};
use crate::puzzle::drawing::{Drawing, Mark, Role};
use crate::puzzle::hint::Candidate;
use crate::puzzle::words::place;
use crate::puzzle::{Engine, Error, Options, Puzzle, Result, Status};

pub(super) const OF_QUEENS: Panel = Panel {
    title: "Queens",
    modes: &["play", "backtracking", "forward-checking", "search", "sat", "formulation", "compare"],
    searches: &[
        "arc-consistency",
        "min-conflicts",
        "backtracking",
        "forward-checking",
        "mrv",
        "exact-cover",
    ],
    letter: "Q",
    most_rows: (20, "rows of a board"),
    fields: &[Field("size", "Board size", Look::Rows)],
    hidden: &["pieces", "place", "block"],
    aliases: &[("placed", "place")],
    examples: &[("Chessboard", &[("size", "8")])],
    ..Panel::PLAIN
};

pub(super) const OF_ROOKS: Panel = Panel { title: "Rooks", letter: "R", ..OF_QUEENS };

impl Interactive for Chessboard {
    fn shown(&self) -> Option<(Drawing, Record)> {
        let record = Record::default().with("attacking_pairs", self.attacking_pairs().count());
        Some((self.with_threats(Role::Conflict), record))
    }

    fn pair_constraints(&self) -> Option<Record> {
        Some(Record::default().with("constraints", textbook(self)))
    }

    fn players_tools(&self) -> Vec<Tool> {
        let help = "Click a square to place a piece, or to remove it.";
        vec![Tool::new("Piece", Gesture::Tap, Effect::TOGGLE, help)]
    }

    fn position(&self, entries: &Entries, _: bool) -> Result<Position> {
        let board = self.after(entries)?;
        let faults: Vec<String> =
            board.attacking_pairs().map(|(first, second)| board.attack(first, second)).collect();
        let (counts, progress) =
            ([("attacking_pairs", faults.len())].into(), [board.placed.len(), board.pieces]);
        let position = Position::new(board.with_threats(Role::Pruned), progress, faults);
        let drawing = if position.is_solved { board.draw(None) } else { position.drawing };
        Ok(Position { drawing, counts, ..position })
    }

    fn advice(
        &self,
        entries: &Entries,
        reveals: bool,
        options: &Options,
    ) -> Result<Option<Advice>> {
        let (board, options) =
            (self.after(entries)?, Options { engine: Engine::Sat, ..options.clone() });
        let Some(finish) = board.finish(&options)? else { return board.blame(&options).map(Some) };
        let mut drawing = board.with_threats(Role::Pruned);
        let next = finish.into_iter().find(|square| !board.placed.contains(square));
        let Some(next) = next.filter(|_| reveals) else {
            return Ok(Some(Advice::new(true, Advice::YES, drawing)));
        };
        drawing.marks.push(shade(next, Role::Highlight));
        let mut applied = entries.clone();
        applied.apply(&[Candidate::new(next.0, next.1, 1)], &[]);
        let sentence = format!("Try {}: a solution goes through it.", place(next));
        Ok(Some(Advice { applied: Some(applied), ..Advice::new(true, sentence, drawing) }))
    }
}

impl Chessboard {
    fn after(&self, entries: &Entries) -> Result<Chessboard> {
        self.clone().with_placed(entries.cells())
    }

    /// As in textbooks, a piece that stands between two others does not shield them.
    fn reaches(&self, from: Square, to: Square) -> bool {
        let (down, across) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        from != to && (down == 0 || across == 0 || self.diagonals && down == across)
    }

    fn attacking_pairs(&self) -> impl Iterator<Item = (Square, Square)> {
        let later = |(at, &first): (usize, &Square)| {
            self.placed[at..].iter().map(move |&second| (first, second))
        };
        self.placed
            .iter()
            .enumerate()
            .flat_map(later)
            .filter(|&(first, second)| self.reaches(first, second))
    }

    /// The board with its attacks marked, and its threatened squares shaded in this role.
    fn with_threats(&self, threat: Role) -> Drawing {
        let mut drawing = Chessboard { placed: Vec::new(), ..self.clone() }.draw(None);
        for square in ndarray::indices((self.size, self.size)) {
            let is_threatened = self.placed.iter().any(|&piece| self.reaches(piece, square));
            drawing.marks.extend(match (self.placed.contains(&square), is_threatened) {
                (true, true) => Some(self.figure(square, Role::Conflict)),
                (true, false) => Some(self.figure(square, Role::Given)),
                (false, _) => is_threatened.then(|| shade(square, threat)),
            });
        }
        self.mark_attacks(self.placed.iter().copied(), &mut drawing);
        drawing
    }

    /// The squares of a solution, if there is one.
    fn finish(&self, options: &Options) -> Result<Option<Vec<Square>>> {
        let outcome = crate::jobs::solve(self, options)?;
        match outcome.status {
            Status::Stopped => Err(Error::Stopped),
            _ => Ok(outcome.solution.map(|columns| super::squares(&columns).collect())),
        }
    }

    /// Why the board cannot be finished, and which piece to move.
    fn blame(&self, options: &Options) -> Result<Advice> {
        let explanation = crate::jobs::explain(self, options)?;
        let blamed: Vec<Square> =
            explanation.conflict.iter().filter_map(|culprit| culprit.cell).collect();
        let noun = self.noun();
        let summary = match (explanation.status, blamed.len()) {
            (Status::Stopped, _) => return Err(Error::Stopped),
            (_, 0) => {
                let sentence =
                    format!("No {noun} of yours is to blame: this board has no solution at all.");
                return Ok(Advice::new(false, sentence, self.draw(None)));
            }
            (_, 1) => format!("This cannot be finished: one {noun} alone is to blame."),
            (_, count) => {
                format!("This cannot be finished: {count} {noun}s together are to blame.")
            }
        };
        // One of them has to go. Best is one whose going is enough.
        let (mut moved, mut rest) =
            (blamed[0], "That is not enough, so ask again afterwards.".to_owned());
        for &square in &blamed {
            let placed = self.placed.iter().copied().filter(|&other| other != square).collect();
            if (Chessboard { placed, ..self.clone() }).finish(options)?.is_some() {
                (moved, rest) = (square, "The others can stay.".to_owned());
                break;
            }
        }
        let mut drawing = Chessboard { placed: Vec::new(), ..self.clone() }.draw(None);
        drawing.marks.extend(self.placed.iter().map(|&square| {
            let role = if blamed.contains(&square) { Role::Conflict } else { Role::Given };
            self.figure(square, if square == moved { Role::Highlight } else { role })
        }));
        self.mark_attacks(blamed.iter().copied(), &mut drawing);
        let sentences = vec![format!("Move the {noun} in {}. {rest}", place(moved)), summary];
        Ok(Advice { can_finish: false, sentences, drawing, applied: None })
    }
}

fn shade((row, column): Square, role: Role) -> Mark {
    Mark::Shade { at: [column as u32, row as u32], role }
}
