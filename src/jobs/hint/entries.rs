//! Tells a player's wrong marks.
//!
//! Where the solution is unique, a mark is wrong if the solution disagrees. Where there are several,
//! the marks are sound if any solution agrees with them all, so the solver is asked.

use std::collections::{BTreeSet, HashMap};

use puzzlesat_encodings::{Lit, Model, Rule};
use puzzlesat_solver::run::Run;

use super::walk::Walk;
use crate::jobs::explain::minimise;
use crate::puzzle::Result;
use crate::puzzle::hint::Candidate;

static ENTRY: Rule = Rule::new("entry", "the player's entry stands");

/// The entries of one solution, less the givens.
type Entries = BTreeSet<Candidate>;

/// A solution, and a second one if that was asked for and there is one.
pub(super) type Solved = Option<(Entries, Option<Entries>)>;

/// A candidate, and whether the player has filled it in or ruled it out.
type Mark = (Candidate, bool);

pub(super) enum Verdict {
    /// `solution` agrees with all the marks. If another does too, `fork` is a cell where they differ.
    Sound {
        solution: Entries,
        fork: Option<(usize, usize)>,
    },
    /// No solution agrees with each of these marks, or else none with them all.
    Wrong {
        entries: Vec<Candidate>,
        is_each: bool,
    },
    NoSolution,
}

fn sound((solution, second): (Entries, Option<Entries>)) -> Verdict {
    let fork =
        second.and_then(|second| Some(solution.symmetric_difference(&second).next()?.cell()));
    Verdict::Sound { solution, fork }
}

fn wrong(marks: &[Mark], is_each: bool) -> Verdict {
    Verdict::Wrong { entries: marks.iter().map(|mark| mark.0).collect(), is_each }
}

/// `whole` is for the givens alone. `solve` solves a model of the puzzle, and may seek a second solution.
pub(super) fn judge(
    walk: &Walk,
    whole: Solved,
    solve: &dyn Fn(&Model, bool) -> Result<Solved>,
    run: &Run,
) -> Result<Verdict> {
    let Some((solution, second)) = whole else { return Ok(Verdict::NoSolution) };
    let placed = walk.placed.iter().map(|&at| (at, true));
    let marks: Vec<Mark> = placed.chain(walk.removed.iter().map(|&at| (at, false))).collect();
    let agrees = |solution: &Entries, (at, holds): &Mark| {
        (solution.contains(at) || walk.givens.contains(at)) == *holds
    };
    let doubtful = Vec::from_iter(marks.iter().copied().filter(|mark| !agrees(&solution, mark)));
    if second.is_none() && !doubtful.is_empty() {
        return Ok(wrong(&doubtful, true));
    } else if second.is_none() || marks.is_empty() {
        return Ok(sound((solution, second)));
    }

    let facts = walk.puzzle.facts(false, run)?;
    let lits: HashMap<Candidate, Lit> =
        facts.all.iter().map(|fact| (fact.candidate, fact.lit)).collect();
    let completed = |marks: &[Mark], unique: bool| {
        let mut model = facts.model.clone();
        for (at, holds) in marks {
            // What has no variable is settled by the givens.
            let lit = lits.get(at).copied().unwrap_or(Lit::constant(walk.givens.contains(at)));
            model.clause(ENTRY.at([]), [lit.negated_if(!holds)]);
        }
        solve(&model, unique)
    };
    if let Some(found) = completed(&marks, true)? {
        return Ok(sound(found));
    }
    let (mut impossible, mut solutions) = (Vec::new(), Vec::new());
    for mark in doubtful {
        if !solutions.iter().any(|found| agrees(found, &mark)) {
            match completed(&[mark], false)? {
                Some((found, _)) => solutions.push(found),
                None => impossible.push(mark),
            }
        }
    }
    if !impossible.is_empty() {
        return Ok(wrong(&impossible, true));
    }
    let chosen = |kept: &[usize]| -> Vec<Mark> { kept.iter().map(|&at| marks[at]).collect() };
    let mut kept = (0..marks.len()).collect();
    minimise(&mut kept, "cell", run, |kept| Ok(completed(&chosen(kept), false)?.is_none()))?;
    Ok(wrong(&chosen(&kept), false))
}
