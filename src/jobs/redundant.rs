//! The givens of which any one could go, with the solution still the only one.

use std::sync::{Arc, Mutex};

use puzzlesat_solver::run::{Run, lock, unless_stopped};

use super::answer::{Answer, Answered};
use super::instance::Instance;
use super::selectors::Members;
use super::solve_checked;
use crate::present::results::culprit;
use crate::present::{Present, Record, Style, Table, counted, printable};
use crate::puzzle::drawing::{Drawing, Role};
use crate::puzzle::{Culprit, Error, Options, Outcome, Puzzle, Result, Status};
use crate::render::Page;

/// The answer for a puzzle with one solution.
struct Redundant {
    solved: Box<dyn Answer>,
    /// After a stop, those that were shown to be redundant until then.
    givens: Vec<Culprit>,
    drawing: Drawing,
}

/// Solves a puzzle, and if it has just one solution, finds the givens that it can spare.
pub(super) fn redundant<P: Present>(puzzle: &Arc<P>, options: &Options) -> Result<Box<dyn Answer>> {
    let (givens, spare) = (puzzle.givens(), Mutex::new(Vec::new()));
    if givens.is_empty() {
        return Err(Error::refused("this puzzle has no givens that could go; drop ‹redundant›"));
    } else if options.random {
        return Err(Error::refused("‹random› draws one solution; ask for ‹redundant› on its own"));
    }
    let (outcome, stats) = Run::measure(options, |run| {
        let mut outcome = solve_checked(&**puzzle, true, run)?;
        if outcome.objective.is_some() {
            return Err(Error::refused("‹redundant› is for a puzzle without a goal"));
        }
        if let (Some(true), Some(solution)) = (outcome.unique, &outcome.solution)
            && unless_stopped(survey(&**puzzle, solution, givens.len(), &spare, run))?.is_none()
        {
            outcome.status = Status::Stopped;
        }
        Ok(outcome)
    });
    let outcome = Outcome { stats, ..outcome? };
    let is_unique = outcome.unique == Some(true);
    let solved = Answered::boxed(puzzle, outcome);
    if !is_unique {
        return Ok(solved);
    }
    let mut spare = std::mem::take(&mut *lock(&spare));
    spare.sort_unstable();
    let mut answer = Redundant {
        solved,
        givens: spare.iter().map(|&at| givens[at].clone()).collect(),
        drawing: puzzle.draw_conflict(&spare),
    };
    answer.drawing.marks.iter_mut().for_each(|mark| mark.recast(Role::Conflict, Role::Highlight));
    answer.drawing.caption = format!("{}: {}", puzzle.title(), answer.sentence());
    Ok(Box::new(answer))
}

/// Leaves out each of the `givens` in turn, and adds those to `spare` that `solution` stays unique without.
fn survey<P: Puzzle>(
    puzzle: &P,
    solution: &P::Solution,
    givens: usize,
    spare: &Mutex<Vec<usize>>,
    run: &Run,
) -> Result<()> {
    let without = |given: usize, run: &Run| {
        run.stop.check()?;
        run.report(Some((given as u64, givens as u64)), || "givens judged".to_owned());
        let kept = Vec::from_iter((0..givens).filter(|&other| other != given));
        let lacks = || Error::refused("this puzzle cannot drop a given; drop ‹redundant›");
        Ok::<_, Error>((puzzle.keeping(&kept).ok_or_else(lacks)?, kept))
    };
    if let Some((mut members, model)) = Members::givens(puzzle, run)? {
        members.block_solution(&model)?;
        for given in 0..givens {
            let (rest, kept) = without(given, run)?;
            if members.solve(&rest, &kept, &model)?.is_none() {
                lock(spare).push(given);
            }
        }
        return Ok(());
    }
    let judge = |run: &Run, (): &mut (), given| {
        let outcome = solve_checked(&without(given, run)?.0, true, run)?;
        if outcome.status == Status::Stopped {
            return Err(Error::Stopped);
        } else if outcome.unique == Some(true) && outcome.solution.as_ref() == Some(solution) {
            lock(spare).push(given);
        }
        Ok(())
    };
    run.share(givens, || (), judge)
}

impl Redundant {
    fn descriptions(&self) -> impl Iterator<Item = String> {
        self.givens.iter().map(|given| printable(&given.description))
    }
}

impl Answer for Redundant {
    fn summary(&self) -> Outcome<()> {
        self.solved.summary()
    }

    fn respell(&mut self, spell: &dyn Fn(&str) -> String) {
        self.solved.respell(spell);
    }

    fn sentence(&self) -> String {
        match (self.summary().status, self.givens.len()) {
            (Status::Stopped, found) => format!(
                "stopped; the solution is unique, with {} so far",
                counted(found, "redundant given")
            ),
            (_, 0) => "solved; the solution is unique, and needs every given".to_owned(),
            (_, 1) => "solved; the solution is unique, and 1 given could go".to_owned(),
            (_, found) => {
                format!("solved; the solution is unique, and any one of {found} givens could go")
            }
        }
    }

    fn add_to(&self, record: &mut Record) {
        self.solved.add_to(record);
        record.add("redundant", Vec::from_iter(self.givens.iter().map(culprit)));
    }

    fn text(&self, style: Style) -> String {
        let mut text = self.solved.text(style);
        text.extend(self.descriptions().map(|given| format!("redundant: {given}\n")));
        text
    }

    fn table(&self) -> Option<Table<'_>> {
        let rows = Box::new(self.descriptions().map(|given| vec![given]));
        Some(Table { header: vec!["redundant"], rows })
    }

    fn drawings(&self) -> Vec<Drawing> {
        vec![self.drawing.clone()]
    }

    fn first_pages(&self) -> Option<Vec<Page>> {
        None
    }

    fn counterexamples(&self) -> Option<Instance> {
        self.solved.counterexamples()
    }
}
