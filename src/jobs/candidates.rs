//! Which values each cell holds in some solution: a setter's view of an unfinished puzzle.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashSet};

use ndarray::Array2;
use puzzlesat_encodings::{Choice, Lit};
use puzzlesat_solver::backend::Effort;
use puzzlesat_solver::run::{Run, unless_stopped};
use puzzlesat_solver::sat::backbone;
use serde_json::{Value, json};

use super::answer::Answer;
use super::instance::Instance;
use crate::present::results::add_summary;
use crate::present::{Layout, Present, Record, Style, Table, aligned, counted, joined, printable};
use crate::puzzle::cells::{Cells, Filling, Notation};
use crate::puzzle::checked_solution;
use crate::puzzle::drawing::{Drawing, Mark, Role};
use crate::puzzle::plain::at_optimum;
use crate::puzzle::{Error, Options, Outcome, Puzzle, Result, Status};
use crate::render::{Page, board_text};

/// For each cell, some values in ascending order.
type Values = Array2<Vec<i64>>;

/// The candidates, with what front ends need to show them.
pub(crate) struct Candidates {
    /// After a stop, it has the values of the solutions that were found until then.
    pub outcome: Outcome<Values>,
    notation: Notation,
    bare: Drawing,
    /// What all solutions share, and pencil marks for the rest.
    marks: Vec<Mark>,
    title: String,
    counterexamples: Option<Instance>,
}

/// What the search has found.
struct Survey {
    /// For each cell, the fillings that hold in some solution.
    seen: Option<Array2<Vec<Filling>>>,
    /// `None` after a stop.
    is_unique: Option<bool>,
}

/// For each cell, the values that it holds in at least one solution; where the puzzle has a goal,
/// in an optimal one.
pub(crate) fn candidates<P: Present>(puzzle: &P, options: &Options) -> Result<Candidates> {
    if !options.engine.is_sat() {
        return Err(Error::refused("candidates are found by a SAT solver; drop ‹engine›"));
    }
    let mut found = Candidates {
        outcome: Outcome::new(Status::Stopped, "sat"),
        notation: Notation::default(),
        bare: puzzle.draw(None),
        marks: Vec::new(),
        title: puzzle.title(),
        counterexamples: None,
    };
    let first = OnceCell::new();
    let (ended, stats) = Run::measure(options, |run| {
        at_optimum(puzzle, run, |puzzle, objective, run| {
            let cells = P::methods().0.cells(puzzle, run)?;
            let check = |values: &[bool]| {
                checked_solution(puzzle, &cells.model, values)
                    .map(|solution| _ = first.set(solution))
            };
            let survey = Survey::of(&cells, &check, run)?;
            found.bare = puzzle.draw(None);
            found.marks = survey.marks(puzzle, &cells, &found.bare);
            found.outcome = survey.into_outcome(objective);
            found.notation = cells.notation;
            Ok(())
        })
    });
    unless_stopped(ended)?;
    found.outcome.stats = stats;
    let Outcome { status, objective, bound, .. } = found.outcome;
    if matches!(status, Status::Unsatisfiable | Status::Optimal) {
        let claim = Outcome {
            solution: first.into_inner(),
            objective,
            bound,
            ..Outcome::new(status, "sat")
        };
        found.counterexamples = puzzle.counterexamples(&claim).map(Instance::new);
    }
    Ok(found)
}

impl Survey {
    fn of(cells: &Cells, check: &dyn Fn(&[bool]) -> Result<()>, run: &Run) -> Result<Survey> {
        // Two solutions may differ in a decision and yet in no cell. `TRUE` is seen with any solution.
        let fillings = cells.fillings.iter().flatten().map(|filling| filling.lit);
        let asked = fillings.chain(cells.model.decisions().flatten().copied()).chain([Lit::TRUE]);
        let mut fixed = Vec::from_iter(BTreeSet::from_iter(asked.map(|lit| !lit)));
        let ended =
            unless_stopped(backbone(&cells.model, &mut fixed, Effort::UNLIMITED, run, check))?;
        let is_seen = |lit: Lit| fixed.binary_search(&!lit).is_err();
        let seen =
            |all: &Vec<Filling>| all.iter().copied().filter(|one| is_seen(one.lit)).collect();
        let is_forced = |options: &[Lit]| options.iter().filter(|&&lit| is_seen(lit)).count() <= 1;
        Ok(Survey {
            seen: is_seen(Lit::TRUE).then(|| cells.fillings.map(seen)),
            is_unique: (ended == Some(true)).then(|| cells.model.decisions().all(is_forced)),
        })
    }

    /// After a stop, nothing is known to be shared.
    fn marks<P: Puzzle>(&self, puzzle: &P, cells: &Cells, bare: &Drawing) -> Vec<Mark> {
        let (strategy, mut marks) = (P::methods().0, Vec::new());
        let (mut drawn, mut placed) = (HashSet::new(), Vec::<Choice>::new());
        for seen in self.seen.iter().flatten() {
            for &Filling { lit, .. } in seen.iter().filter(|filling| !filling.lit.is_constant()) {
                let Some(choice) = cells.model.map().choice(lit) else { continue };
                if seen.len() > 1 || self.is_unique.is_none() {
                    marks.extend(strategy.pencil_mark(puzzle, choice, Role::Given));
                } else if lit.is_negative() {
                    marks.extend(puzzle.draw_choice(choice, Role::Pruned));
                } else if drawn.insert(lit) {
                    let told = strategy.after(puzzle, choice, &placed, Role::Found);
                    marks.extend(
                        told.map_or_else(
                            || puzzle.draw_choice(choice, Role::Found),
                            |told| told.mark,
                        ),
                    );
                    placed.push(choice);
                }
            }
        }
        let given: HashSet<_> = bare.marks.iter().filter_map(given_cell).collect();
        marks.retain(|mark| match *mark {
            Mark::Figure { at, .. } | Mark::Text { at, .. } | Mark::Shade { at, .. } => {
                !given.contains(&at)
            }
            _ => true,
        });
        marks
    }

    fn into_outcome(self, objective: Option<rust_decimal::Decimal>) -> Outcome<Values> {
        let values = |seen: &Vec<Filling>| {
            Vec::from_iter(BTreeSet::from_iter(seen.iter().map(|filling| filling.value)))
        };
        let status = match (self.is_unique, &self.seen, objective) {
            (None, ..) => Status::Stopped,
            (_, None, _) => Status::Unsatisfiable,
            (.., None) => Status::Solved,
            _ => Status::Optimal,
        };
        Outcome {
            unique: self.is_unique.filter(|_| self.seen.is_some()),
            solution: self.seen.map(|seen| seen.map(values)),
            objective,
            bound: objective,
            ..Outcome::new(status, "sat")
        }
    }
}

/// The cell that a mark of the bare board fills or blocks.
fn given_cell(mark: &Mark) -> Option<[u32; 2]> {
    match *mark {
        Mark::Figure { at, .. }
        | Mark::Text { at, .. }
        | Mark::Shade { at, role: Role::Blocked } => Some(at),
        _ => None,
    }
}

impl Candidates {
    fn drawing(&self, mut bare: Drawing) -> Drawing {
        if self.outcome.solution.is_some() {
            bare.marks.retain(|mark| !matches!(mark, Mark::Candidate { .. }));
        }
        bare.marks.extend(self.marks.iter().cloned());
        bare
    }

    fn symbols(&self, values: &[i64], separator: &str) -> String {
        let symbol = |value| self.notation.symbols.get(value).cloned();
        joined(
            values.iter().map(|value| symbol(value).unwrap_or_else(|| value.to_string())),
            separator,
        )
    }
}

impl Answer for Candidates {
    fn summary(&self) -> Outcome<()> {
        self.outcome.summary()
    }

    fn respell(&mut self, _: &dyn Fn(&str) -> String) {}

    fn sentence(&self) -> String {
        let Outcome { solution, status, unique, objective, .. } = &self.outcome;
        let open = solution.iter().flatten().filter(|values| values.len() > 1).count();
        let (solved, optimal) = match objective {
            Some(best) => (format!("objective {best}"), "optimal "),
            None => ("solved".to_owned(), ""),
        };
        match (solution, status) {
            (None, Status::Stopped) => "stopped before an answer".to_owned(),
            (None, _) => "no solution".to_owned(),
            (_, Status::Stopped) => "stopped; these values occur, and others may".to_owned(),
            _ if *unique == Some(true) => format!("{solved}; the {optimal}solution is unique"),
            _ if open == 0 => {
                format!("{solved}; the {optimal}solutions differ, but in no cell's value")
            }
            _ => format!("{solved}; the {optimal}solutions differ in {}", counted(open, "cell")),
        }
    }

    fn add_to(&self, record: &mut Record) {
        let value = |&value: &i64| match self.notation.is_by_name {
            true => json!(self.notation.symbols.get(&value).filter(|_| value != 0)),
            false => json!(value),
        };
        let cell = |values: &Vec<i64>| Value::from_iter(values.iter().map(value));
        let rows = |found: &Values| {
            Value::from_iter(found.outer_iter().map(|row| Value::from_iter(row.iter().map(cell))))
        };
        add_summary(record, &self.summary(), |record| {
            record.add_some("candidates", self.outcome.solution.as_ref().map(rows));
        });
    }

    fn text(&self, style: Style) -> String {
        let Some(found) = &self.outcome.solution else { return String::new() };
        let cell = |values: &Vec<i64>| match values[..] {
            [] => "#".to_owned(),
            _ => printable(&self.symbols(values, ",")),
        };
        let rows: Vec<Vec<String>> =
            found.outer_iter().map(|row| row.iter().map(cell).collect()).collect();
        let board = match (style.layout, self.notation.for_text) {
            (Layout::Board, Some(simplify)) => {
                board_text(&self.drawing(simplify(self.bare.clone())), style.width)
            }
            (Layout::Board, None) => Some(aligned(&rows, 0..0)),
            _ => None,
        };
        board.unwrap_or_else(|| {
            let rows = rows.iter().map(|row| row.join(" "));
            joined(rows, if style.layout == Layout::Line { " " } else { "\n" }) + "\n"
        })
    }

    fn table(&self) -> Option<Table<'_>> {
        let row = |((row, column), values): ((usize, usize), &Vec<i64>)| {
            vec![(row + 1).to_string(), (column + 1).to_string(), self.symbols(values, " ")]
        };
        let rows = Box::new(self.outcome.solution.as_ref()?.indexed_iter().map(row));
        Some(Table { header: vec!["row", "column", "candidates"], rows })
    }

    fn drawings(&self) -> Vec<Drawing> {
        let caption = format!("{}: {} ({})", self.title, self.sentence(), self.outcome.method);
        vec![Drawing { caption, ..self.drawing(self.bare.clone()) }]
    }

    fn first_pages(&self) -> Option<Vec<Page>> {
        None
    }

    fn counterexamples(&self) -> Option<Instance> {
        self.counterexamples.clone()
    }
}
