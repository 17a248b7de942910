//! Nonogram. Where a run starts is order-encoded, so unit propagation pushes the runs of a line to
//! both ends as a player does.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "nonogram",
    title: "Nonogram",
    rules: &[
        "Shade cells so that the numbers of each row and column are the lengths of its shaded runs.",
        "The runs come in that order, with at least one unshaded cell between two.",
    ],
    example: "5 5/2/4/4/4/2/1 1/5/5/3/1",
    layout: &[Part::Runs(Side::North), Part::Runs(Side::West)],
    link_names: &["nonogram"],
    codecs: &[Codec::Runs],
    ruling: Ruling::Fives,
    model,
    check,
    ..Genre::USUAL
};

fn model(e: &mut Encoder) -> Result<()> {
    let shaded = e.shading();
    for (view, runs) in e.puzzle.views() {
        let tag = match view.side {
            Side::North => rule!("runs", "column {} has just the runs of its clue"),
            _ => rule!("runs", "row {} has just the runs of its clue"),
        };
        let tag = tag.at([view.number + 1]);
        let needed: usize = runs.iter().map(|&run| run as usize + 1).sum();
        let Some(slack) = (view.cells.len() + 1).checked_sub(needed) else {
            e.clause(tag, []);
            continue;
        };
        e.admit(runs.len() * slack)?;
        // For each cell: whether the run before has ended ahead of it.
        let mut has_ended = vec![Lit::TRUE; view.cells.len()];
        let (mut earliest, mut before) = (0, vec![Lit::TRUE; slack]);
        for run in runs.iter().map(|&run| run as usize) {
            // Whether the run starts at most so many cells later than it could.
            let within = e.helpers("start", slack);
            within.windows(2).for_each(|two| e.clause(tag, [!two[0], two[1]]));
            within.iter().zip(&before).for_each(|(&own, &before)| e.clause(tag, [!own, before]));
            let by = |at: usize, earliest: usize| match at.checked_sub(earliest) {
                Some(late) => within.get(late).copied().unwrap_or(Lit::TRUE),
                None => Lit::FALSE,
            };
            for (at, &cell) in view.cells.iter().enumerate() {
                let has_begun = by(at, earliest);
                e.clause(tag, [!has_ended[at], has_begun, !shaded[cell]]);
                has_ended[at] = by(at, earliest + run);
                e.clause(tag, [!has_begun, has_ended[at], shaded[cell]]);
            }
            (earliest, before) = (earliest + run + 1, within);
        }
        for (&cell, has_ended) in view.cells.iter().zip(has_ended) {
            e.clause(tag, [!has_ended, !shaded[cell]]);
        }
    }
    Ok(())
}

/// Whether more shading can give a line these runs.
fn can_become(line: &[u32], runs: &[u32]) -> bool {
    // By length: whether so much of the line, and one unshaded cell after it, can hold the runs so far.
    let mut fits = vec![false; line.len() + 2];
    let is_clear = |at: usize| line.get(at) != Some(&1);
    fits[0] = true;
    for run in [None].into_iter().chain(runs.iter().map(|&run| Some(run as usize))) {
        let before = std::mem::replace(&mut fits, vec![false; line.len() + 2]);
        fits[0] = run.is_none();
        for end in 1..fits.len() {
            let start = run.and_then(|run| end.checked_sub(run + 1));
            fits[end] = is_clear(end - 1) && (fits[end - 1] || start.is_some_and(|at| before[at]));
        }
    }
    fits[line.len() + 1]
}

fn check(judge: &mut Judge) {
    for (view, wanted) in judge.puzzle.views() {
        let line = Vec::from_iter(view.cells.iter().map(|&cell| judge.values[cell]));
        let runs = line.split(|&value| value == 0).map(|run| run.len() as u32);
        let runs = Vec::from_iter(runs.filter(|&run| run > 0));
        if runs != wanted {
            let list = |runs: &[u32]| joined(if runs.is_empty() { &[0] } else { runs }, " ");
            let text = format!("{} needs {}, but has {}", view.name(), list(wanted), list(&runs));
            judge.fault(!can_become(&line, wanted), &view.cells, text);
        }
    }
}
