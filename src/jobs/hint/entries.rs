//! Tells a player's wrong entries.
//!
//! Where the solution is unique, an entry is wrong if the solution lacks it. Where there are several,
//! the entries are sound if any solution has them all, so the solver is asked.

use std::collections::{BTreeSet, HashMap};

use puzzlesat_encodings::{Lit, Rule};
use puzzlesat_solver::run::Run;

use super::finished;
use super::walk::Walk;
use crate::jobs::explain::minimise;
use crate::puzzle::admitted_model;
use crate::puzzle::hint::Candidate;
use crate::puzzle::plain;
use crate::puzzle::{Budget, Outcome, Puzzle, Result};

static ENTRY: Rule = Rule::new("entry", "the player's entry stands");

pub(super) enum Verdict {
    /// `solution` has all the entries. If another has too, `fork` is a cell where the two differ.
    Sound {
        solution: BTreeSet<Candidate>,
        fork: Option<(usize, usize)>,
    },
    /// No solution has each of these entries, or else none has them all.
    Wrong {
        entries: Vec<Candidate>,
        is_each: bool,
    },
    NoSolution,
}

/// `whole` is the outcome for the givens alone, with uniqueness settled.
pub(super) fn judge<P: Puzzle>(
    puzzle: &P,
    walk: &Walk,
    progress: Option<&P::Solution>,
    whole: Outcome<P::Solution>,
    run: &Run,
) -> Result<Verdict> {
    let filled = |solution: &P::Solution| walk.filled_in(&puzzle.draw(Some(solution)));
    let sound = |outcome: &Outcome<P::Solution>| {
        let solution = filled(outcome.solution.as_ref()?);
        let second = outcome.second.as_ref().map(filled);
        let fork =
            second.and_then(|second| Some(solution.symmetric_difference(&second).next()?.cell()));
        Some((solution, fork))
    };
    let entries = progress.map(filled).unwrap_or_default();
    let Some((solution, fork)) = sound(&whole) else { return Ok(Verdict::NoSolution) };
    let doubtful: Vec<Candidate> = entries.difference(&solution).copied().collect();
    if fork.is_none() && !doubtful.is_empty() {
        return Ok(Verdict::Wrong { entries: doubtful, is_each: true });
    }
    if fork.is_none() || entries.is_empty() {
        return Ok(Verdict::Sound { solution, fork });
    }

    let model = admitted_model(puzzle, &Budget::of(run))?;
    let meanings = walk.meanings(&model).into_iter();
    let lits: HashMap<Candidate, Lit> =
        meanings.map(|known| (known.candidate, known.lit)).collect();
    let entries: Vec<Candidate> = entries.into_iter().collect();
    let completed = |entries: &[Candidate], unique: bool| {
        let mut model = model.clone();
        // An entry that has no variable is ruled out by the givens, and leaves its clause empty.
        entries.iter().for_each(|entry| model.clause(ENTRY.at([]), lits.get(entry).copied()));
        finished(plain::solve(puzzle, &model, unique, run)?)
    };
    if let Some((solution, fork)) = sound(&completed(&entries, true)?) {
        return Ok(Verdict::Sound { solution, fork });
    }
    let (mut wrong, mut possible) = (Vec::new(), solution);
    for entry in doubtful {
        if !possible.contains(&entry) {
            match completed(&[entry], false)?.solution {
                Some(found) => possible.extend(filled(&found)),
                None => wrong.push(entry),
            }
        }
    }
    if !wrong.is_empty() {
        return Ok(Verdict::Wrong { entries: wrong, is_each: true });
    }
    let chosen =
        |kept: &[usize]| -> Vec<Candidate> { kept.iter().map(|&at| entries[at]).collect() };
    let mut kept = (0..entries.len()).collect();
    minimise(&mut kept, "cell", run, |kept| {
        Ok(completed(&chosen(kept), false)?.solution.is_none())
    })?;
    Ok(Verdict::Wrong { entries: chosen(&kept), is_each: false })
}
