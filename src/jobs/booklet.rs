//! A list of instances as a booklet to print: numbered puzzles, and then their answers.

use std::time::Instant;

use super::instance::Instance;
use super::{Grading, HintStatus};
use crate::present::Record;
use crate::puzzle::drawing::{Board, Drawing};
use crate::puzzle::{Options, Result, Stats, Status};
use crate::render::{Block, Page};

/// For boards of up to so many cells across: the columns and rows of puzzles on a page, and of
/// answers. A cell then has room for a pencil, at 7 mm or more, as far as one page allows.
const LAYOUTS: [(u32, [[usize; 2]; 2]); 4] = [
    (6, [[3, 4], [4, 5]]),
    (10, [[2, 3], [3, 4]]),
    (16, [[1, 2], [2, 3]]),
    (u32::MAX, [[1, 1], [1, 2]]),
];

/// What a booklet shows of one instance.
pub(crate) struct Leaf {
    puzzle: Drawing,
    grading: Option<Grading>,
    /// With its status, if answers were asked for.
    answer: Option<(Drawing, Status)>,
    stats: Stats,
}

impl Leaf {
    /// Grades the instance if its puzzle has named techniques, and solves it if `has_answer`.
    pub fn of(
        instance: &Instance,
        is_graded: bool,
        has_answer: bool,
        options: &Options,
    ) -> Result<Leaf> {
        let started = Instant::now();
        let is_graded = is_graded && instance.has_techniques() && instance.about().is_small();
        let grading = is_graded.then(|| instance.grade(options)).transpose()?;
        let mut puzzle =
            Drawing { left_out: instance.about().loose_pieces(), ..instance.drawing() };
        puzzle.caption.extend(grading.iter().map(|grading| format!(": {}", grading.in_short())));
        let answer = has_answer.then(|| instance.solve(false, options)).transpose()?;
        let answer = answer.and_then(|answer| {
            let (outcome, drawing) = (answer.summary(), answer.drawings().into_iter().next()?);
            let caption = match outcome.status {
                Status::Solved => instance.about().title(),
                _ => answer.sentence(),
            };
            Some((Drawing { caption, ..drawing }, outcome.status))
        });
        Ok(Leaf { puzzle, grading, answer, stats: Stats::since(started) })
    }

    /// How the grading and the solving ended, if they did not end well.
    pub fn setback(&self) -> Option<Status> {
        let graded = self.grading.as_ref().and_then(|grading| match grading.status {
            HintStatus::Stopped => Some(Status::Stopped),
            HintStatus::Unsatisfiable => Some(Status::Unsatisfiable),
            _ => None,
        });
        let solved = self.answer.as_ref().map(|answer| answer.1);
        solved.filter(|status| matches!(status, Status::Stopped | Status::Unsatisfiable)).or(graded)
    }

    pub fn add_to(&self, record: &mut Record, number: usize) {
        record.add("status", self.setback().map_or("drawn", Status::name));
        record.add("method", "draw").add("number", number);
        record.add_some("rating", self.grading.as_ref().and_then(|grading| grading.rating));
        record.add_some("grade", self.grading.as_ref().and_then(|grading| grading.grade));
        record.add("stats", &self.stats);
    }
}

/// The pages of the puzzles under `title`, and then those of their answers.
pub(crate) fn pages(leaves: Vec<Leaf>, title: &str) -> Vec<Page> {
    let numbered = |number: usize, drawing: Drawing| Drawing {
        caption: format!("{number}. {}", drawing.caption),
        ..drawing
    };
    let (mut puzzles, mut answers) = (Vec::new(), Vec::new());
    for (number, leaf) in (1..).zip(leaves) {
        puzzles.push(numbered(number, leaf.puzzle));
        answers.extend(leaf.answer.map(|answer| numbered(number, answer.0)));
    }
    let mut pages = Vec::new();
    for (part, (drawings, heading)) in
        [(puzzles, title), (answers, "Answers")].into_iter().enumerate()
    {
        let layout = |drawing: &Drawing| {
            // A bin is drawn to scale, however many cells it has.
            let is_bin = matches!(drawing.board, Board::Bins { .. });
            let cells = if is_bin { 16 } else { drawing.width.max(drawing.height) };
            LAYOUTS.iter().find(|layout| cells <= layout.0).map_or([1, 1], |layout| layout.1[part])
        };
        for alike in drawings.chunk_by(|a, b| layout(a) == layout(b)) {
            let [columns, rows] = layout(&alike[0]);
            for drawings in alike.chunks(columns * rows) {
                // Alone in the whole booklet, a puzzle may as well be large.
                let columns = if pages.is_empty() && alike.len() == 1 { 1 } else { columns };
                let blocks = vec![Block::Drawings { drawings: drawings.to_vec(), columns }];
                pages.push(Page { heading: heading.to_owned(), blocks, ..Page::default() });
            }
        }
    }
    pages
}
