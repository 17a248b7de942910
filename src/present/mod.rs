//! How puzzles and results read as text and JSON. The command line and the page share this.

pub(crate) mod editor;
pub(crate) mod interactive;
mod judgement;
pub(crate) mod record;
pub(crate) mod results;
pub(crate) mod submissions;

use std::fmt::Display;

use num_bigint::BigUint;
use rust_decimal::Decimal;

pub(crate) use judgement::Judgement;
pub(crate) use record::{Exact, Record};

use crate::puzzle::drawing::{Drawing, Region};
pub(crate) use crate::puzzle::words::{counted, joined, printable};
use crate::puzzle::{Engine, Error, Options, Outcome, Puzzle, Result};
use puzzlesat_solver::named;

named! {
    /// How text shows a solution.
    Layout {
        /// Drawn.
        Board = "board",
        /// On one line.
        Line = "line",
        /// As rows of numbers.
        Matrix = "matrix",
    }
}

named! {
    /// How `convert` writes a puzzle.
    Notation {
        /// A URL at which it can be played.
        Link = "link",
        /// Our own text.
        Text = "text",
    }
}

impl Notation {
    /// The refusal of a puzzle that has no such form.
    pub fn refusal(self, title: &str) -> Error {
        Error::refused(format!("no {self} can hold this puzzle ({title})"))
    }
}

/// How to write a solution as text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub layout: Layout,
    /// A board wider than this many characters gets a compact form.
    pub width: usize,
}

/// Rows for a CSV file.
pub(crate) struct Table<'t> {
    pub header: Vec<&'static str>,
    pub rows: Box<dyn Iterator<Item = Vec<String>> + 't>,
}

/// Someone else's solution, or the rules that it breaks so badly that it is none.
pub(crate) type Submitted<S> = Result<S, Vec<String>>;

/// A set of candidates that a naive search would go through, to set beside a count.
pub(crate) struct SearchSpace {
    /// Its field in JSON.
    pub key: &'static str,
    /// Its size in symbols, such as `k!`.
    pub formula: &'static str,
    /// `None` where it is too large to write.
    pub size: Option<BigUint>,
}

/// The problem that a trace is about.
pub(crate) struct Formulation {
    /// Each variable in words, with its values.
    pub variables: Vec<(String, Vec<String>)>,
    /// Each constraint's rule and sentence.
    pub constraints: Vec<(&'static str, String)>,
}

/// What front ends say of an instance, whatever its solutions look like.
pub(crate) trait About {
    /// A few words for captions, such as `8 queens`.
    fn title(&self) -> String;

    /// The sentences that a booklet prints, for a player who has only the picture.
    fn rules(&self) -> Vec<String> {
        Vec::new()
    }

    /// What the marks on its `drawing` mean, beside the rules. It may fit the drawing to the key.
    fn key(&self, _drawing: &mut Drawing) -> Vec<crate::render::KeyEntry> {
        Vec::new()
    }

    /// What it can do on the page, beyond the jobs of every puzzle.
    fn interactive(&self) -> &dyn interactive::Interactive {
        &()
    }

    /// The puzzle, unsolved, in a form that reads back as the same puzzle.
    fn converted(&self, to: Notation) -> Result<String> {
        Err(to.refusal(&self.title()))
    }

    /// What one solution is called.
    fn solution_noun(&self) -> &'static str {
        "solution"
    }

    /// What the user should know about how the input was read.
    fn notes(&self) -> &[String] {
        &[]
    }

    /// What the user should know about the meaning of its count.
    fn count_notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// The largest first.
    fn search_spaces(&self) -> Vec<SearchSpace> {
        Vec::new()
    }

    /// An engine that counts this far faster than SAT, where a SAT count takes long.
    fn faster_counter(&self) -> Option<Engine> {
        None
    }

    /// Its variables and constraints as textbooks write them, where that is not as the model does.
    fn textbook_formulation(&self) -> Option<Formulation> {
        None
    }

    /// For a formula: its variables, and its clauses per variable.
    fn clause_ratio(&self) -> Option<(usize, f64)> {
        None
    }

    /// The pieces that a person must place, where the bare board does not show them.
    fn loose_pieces(&self) -> Vec<Region> {
        Vec::new()
    }

    /// Whether many of these are best solved side by side, on one thread each.
    fn is_small(&self) -> bool {
        false
    }
}

/// A built-in puzzle's solutions, as users see them.
pub(crate) trait Present: Puzzle + About + Clone + Send {
    /// Whether [`Present::read_solution`] takes a whole JSON record, and not only its `solution`.
    const READS_RECORD: bool = false;

    /// Decides what the input left open and only a search can tell, before any job. Returns the
    /// puzzle that is meant, if that is another.
    fn settle(&self, _options: &Options) -> Result<Option<Self>> {
        Ok(None)
    }

    /// Adds the solution to a record, under `key`.
    fn add_solution(&self, record: &mut Record, key: &str, solution: &Self::Solution);

    /// Ends in a newline.
    fn text(&self, solution: &Self::Solution, style: Style) -> String;

    fn table<'t>(&'t self, solution: &'t Self::Solution) -> Table<'t>;

    /// Reads any form that [`Present::text`] writes, or the JSON of a `solution` field. Text
    /// that is not understood is an error. Where it had to be interpreted, a note says how.
    fn read_solution(
        &self,
        text: &str,
        notes: &mut Vec<String>,
    ) -> Result<Submitted<Self::Solution>>;

    /// The ways in which a text may be a list of solutions, each with its parts.
    fn lists(text: &str) -> Vec<Vec<&str>> {
        vec![text.split("\n\n").collect(), text.lines().collect()]
    }

    /// The same puzzle at the finer scale that a submitted solution needs, if it needs one.
    fn refined_for(&self, _solution: &str) -> Result<Option<Self>> {
        Ok(None)
    }

    /// The pages of a PDF, for a solution that takes more than its drawing.
    fn pages(&self, _: &Self::Solution, _caption: &str) -> Vec<crate::render::Page> {
        Vec::new()
    }

    /// A label for each part of the solution, if the puzzle has parts.
    fn stickers(&self, _: Option<&Self::Solution>) -> Option<Vec<crate::render::Sticker>> {
        None
    }

    /// Marks where a solution breaks a rule, on its drawing.
    fn mark_faults(&self, _: &Self::Solution, _: &mut Drawing) {}

    /// What a solution achieves, in a few words.
    fn verdict(&self, _: &Outcome<Self::Solution>) -> String {
        "solved".to_owned()
    }

    /// Adds what else a record says of a solution.
    fn add_details(&self, _: &mut Record, _: &Self::Solution) {}

    /// Where two solutions differ, as row and column from 0.
    fn differences(&self, _: &Self::Solution, _: &Self::Solution) -> Vec<(usize, usize)> {
        Vec::new()
    }

    /// The goal as a yes-or-no question: at `bound`, or else at the best that can be found.
    fn decision_problem(
        &self,
        bound: Option<Decimal>,
        _: &Options,
    ) -> Result<Option<(Self, Decimal)>> {
        bound.map_or(Ok(None), |_| {
            Err(Error::refused(format!("{} has no goal to bound; drop ‹bound›", self.name())))
        })
    }

    /// The puzzle that has no solution if the outcome's proved claim holds; `None` where the claim
    /// is plain arithmetic.
    fn counterexamples(&self, _: &Outcome<Self::Solution>) -> Option<Self> {
        Some(self.clone())
    }

    fn captioned(&self, solution: Option<&Self::Solution>, caption: impl Display) -> Drawing {
        Drawing { caption: caption.to_string(), ..self.draw(solution) }
    }
}

/// Rows with their columns lined up, two spaces apart. The columns in `numbers` align right.
pub(crate) fn aligned(rows: &[Vec<String>], numbers: std::ops::Range<usize>) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..columns).map(width).collect();
    rows.iter().map(|row| aligned_row(row, &widths, numbers.clone())).collect()
}

pub(crate) fn aligned_row(
    row: &[String],
    widths: &[usize],
    numbers: std::ops::Range<usize>,
) -> String {
    let cells = row.iter().zip(widths).enumerate().map(|(column, (cell, &width))| {
        let padding = " ".repeat(width.saturating_sub(cell.chars().count()));
        if numbers.contains(&column) { padding + cell } else { format!("{cell}{padding}") }
    });
    format!("{}\n", joined(cells, "  ").trim_end())
}
