//! A list of instances as a booklet to print: numbered puzzles, and then their answers.

use std::time::Instant;

use super::instance::Instance;
use super::{Grading, HintStatus};
use crate::present::Record;
use crate::puzzle::drawing::{Board, Drawing, Mark};
use crate::puzzle::{Error, Options, Result, Stats, Status};
use crate::render::{Block, Exhibit, Fit, KeyEntry, Page, Puzzles, Spacing};

/// Without named techniques, a larger grid takes too long to grade unasked.
const MAX_GRADED_CELLS: u32 = 225;

/// What a booklet shows of one instance.
pub(crate) struct Leaf {
    puzzle: Drawing,
    rules: Vec<String>,
    key: Vec<KeyEntry>,
    grading: Option<Grading>,
    /// With its status, if answers were asked for.
    answer: Option<(Drawing, Status)>,
    stats: Stats,
}

impl Leaf {
    /// Grades the instance if that is quick, and solves it if `has_answer`.
    pub fn of(
        instance: &Instance,
        title: Option<&str>,
        is_graded: bool,
        has_answer: bool,
        options: &Options,
    ) -> Result<Leaf> {
        let started = Instant::now();
        let mut puzzle =
            Drawing { left_out: instance.about().loose_pieces(), ..instance.drawing() };
        let (rules, key) = (instance.about().rules(), instance.about().key(&mut puzzle));
        lighten(&mut puzzle);
        let is_grid = matches!(puzzle.board, Board::Boxes { .. } | Board::Pencil { .. });
        let is_quick = match instance.has_techniques() {
            true => instance.about().is_small(),
            false => is_grid && puzzle.width.saturating_mul(puzzle.height) <= MAX_GRADED_CELLS,
        };
        let grading = (is_graded && is_quick && !rules.is_empty()).then(|| instance.grade(options));
        let grading = match grading {
            // A puzzle that has no hints can still be printed.
            Some(Err(Error::Refused(_))) => None,
            other => other.transpose()?,
        };
        if let Some(title) = title {
            title.clone_into(&mut puzzle.caption);
        }
        puzzle.caption.extend(grading.iter().map(|grading| format!(": {}", grading.in_short())));
        let answer = has_answer.then(|| instance.solve(false, options)).transpose()?;
        let answer = answer.and_then(|answer| {
            let (outcome, mut drawing) = (answer.summary(), answer.drawings().into_iter().next()?);
            instance.about().key(&mut drawing);
            lighten(&mut drawing);
            // The sums of a Sudoku's cages would keep its answer as large as the puzzle.
            if matches!(drawing.board, Board::Boxes { .. }) {
                drawing.marks.retain(|mark| !matches!(mark, Mark::Outline(own) if own.is_cage));
            }
            let caption = match outcome.status {
                Status::Solved => title.map_or_else(|| instance.about().title(), str::to_owned),
                _ => answer.sentence(),
            };
            Some((Drawing { caption, ..drawing }, outcome.status))
        });
        Ok(Leaf { puzzle, rules, key, grading, answer, stats: Stats::since(started) })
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

/// Regions that share out the board are known by their outlines, and need little colour.
fn lighten(drawing: &mut Drawing) {
    let regions = drawing.marks.iter_mut().filter_map(|mark| match mark {
        Mark::Region(region) => Some(region),
        _ => None,
    });
    let regions: Vec<_> = regions.collect();
    let covered: usize = regions.iter().map(|region| region.rectangles.len()).sum();
    let is_pale = covered == drawing.width as usize * drawing.height as usize;
    regions.into_iter().for_each(|region| region.is_pale = is_pale);
}

/// The pages of the puzzles under `title`, and then those of their answers.
pub(crate) fn pages(leaves: Vec<Leaf>, title: &str, per_page: Option<usize>) -> Vec<Page> {
    let (mut puzzles, mut answers) = (Vec::new(), Vec::new());
    for (number, Leaf { puzzle, rules, key, answer, .. }) in (1..).zip(leaves) {
        puzzles.push(Exhibit { number, drawing: puzzle, rules, key });
        let (rules, key) = Default::default();
        answers.extend(answer.map(|(drawing, _)| Exhibit { number, drawing, rules, key }));
    }
    let page = |heading: &str, fit: Fit, puzzles: Vec<Exhibit>, spacing: Spacing| Page {
        heading: heading.to_owned(),
        fit,
        blocks: vec![Block::Puzzles(Puzzles { puzzles, spacing })],
    };
    let (spacing, fit) = match per_page {
        Some(count) => (Spacing::PerPage(count), Fit::RunsOn),
        None => (Spacing::ToWriteIn, Fit::Joins),
    };
    let answers = (!answers.is_empty()).then(|| page("Answers", fit, answers, Spacing::ToRead));
    [page(title, Fit::RunsOn, puzzles, spacing)].into_iter().chain(answers).collect()
}
