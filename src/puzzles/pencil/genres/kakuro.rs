//! Kakuro. A run chooses among the sets of digits that have its length and its sum.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "kakuro",
    title: "Kakuro",
    rules: &[
        "Put a digit from 1 to 9 in every open cell, so that no run across or down has one twice.",
        "A block gives the sums of the run below it and of the run to its right.",
    ],
    example: "x 4, 7, x/,3 0 0 17,/,12 0 0 0/x ,13 0 0",
    vocabulary: Vocabulary::Sums,
    validate,
    link_names: &["kakuro"],
    codecs: &[Codec::Sums],
    marking: Marking::Numbers,
    model,
    check,
    ..Genre::USUAL
};

/// The sum that a block gives for the run on one side of it.
fn sum(puzzle: &Pencil, block: usize, side: Side) -> Option<u32> {
    let Clue::Sums { down, across } = puzzle.clues[block] else { return None };
    if side == Side::South { down } else { across }
}

fn validate(puzzle: &Pencil) -> Result<(), String> {
    let is_idle = |block: usize, side: Side| {
        sum(puzzle, block, side).is_some() && puzzle.open_ray(block, side).next().is_none()
    };
    match puzzle.clued().find(|&at| is_idle(at, Side::South) || is_idle(at, Side::East)) {
        Some(at) => Err(format!("a sum in {} has no cell to fill", puzzle.size.name(at))),
        None => Ok(()),
    }
}

/// Each run's direction, its cells and its sum.
fn runs(puzzle: &Pencil) -> Vec<(Side, Vec<usize>, Option<u32>)> {
    let mut runs = Vec::new();
    for View { side, cells, .. } in puzzle.size.lines() {
        for run in cells.split(|&at| puzzle.clues[at].is_some()).filter(|run| !run.is_empty()) {
            let block = puzzle.size.step(run[0], side);
            let total = block.and_then(|block| sum(puzzle, block, side.opposite()));
            runs.push((side.opposite(), run.to_vec(), total));
        }
    }
    runs
}

fn model(e: &mut Encoder) -> Result<()> {
    let (puzzle, size, runs) = (e.puzzle, e.size, runs(e.puzzle));
    let digits = |set: u32| (1..=9).filter(move |digit| set >> digit & 1 == 1);
    let mut sets = BTreeMap::<(usize, u32), Vec<u32>>::new();
    for set in (2..1 << 10).step_by(2) {
        sets.entry((digits(set).count(), digits(set).sum())).or_default().push(set);
    }
    let sets_of = |length, total| sets.get(&(length, total)).map_or(&[][..], Vec::as_slice);
    // A digit that is in no set gets no variable, unless a hint may have to say why it is out.
    let mut possible = vec![u32::MAX; size.area()];
    for (_, cells, total) in runs.iter().filter(|_| e.purpose != Purpose::Candidates) {
        let Some(total) = *total else { continue };
        let any = sets_of(cells.len(), total).iter().fold(0, |any, set| any | set);
        cells.iter().for_each(|&cell| possible[cell] &= any);
    }
    let own =
        |cell: usize| (!puzzle.clues[cell].is_some()).then(|| digits(possible[cell]).collect());
    e.choices("number", size.cells().map(own).collect(), true)?;
    for (side, cells, total) in runs {
        let rule = match (side, total) {
            (Side::South, Some(_)) => {
                rule!("sum", "different digits down from r{}c{} add up to {}")
            }
            (_, Some(_)) => rule!("sum", "different digits across from r{}c{} add up to {}"),
            (Side::South, None) => rule!("run", "the digits down from r{}c{} differ"),
            (_, None) => rule!("run", "the digits across from r{}c{} differ"),
        };
        let tag = rule.at(size.place_and(cells[0], total.unwrap_or(0)));
        let has = Vec::from_iter((0..=9).map(|n| e.one_at_most(tag, "has", &e.are(&cells, n))));
        let Some(total) = total else { continue };
        let sets = sets_of(cells.len(), total);
        let chosen = e.helpers("set", sets.len());
        e.clause(tag, &chosen);
        for (digit, &has) in has.iter().enumerate().skip(1) {
            for (lit, bit) in [(has, 1), (!has, 0)] {
                let agreeing = (0..sets.len()).filter(|&at| sets[at] >> digit & 1 == bit);
                e.any(tag, lit, &pick(&chosen, agreeing));
            }
        }
    }
    Ok(())
}

fn check(judge: &mut Judge) {
    let (puzzle, values) = (judge.puzzle, judge.values);
    judge.clues_are_unshaded();
    judge.filled(judge.size.cells().filter(|&cell| !puzzle.clues[cell].is_some()), 9);
    for (side, cells, total) in runs(puzzle) {
        judge.distinct(&cells);
        let found: u32 = cells.iter().map(|&cell| values[cell]).sum();
        if let Some(total) = total.filter(|&total| total != found) {
            let way = if side == Side::South { "down" } else { "across" };
            let start = judge.name(cells[0]);
            let text = format!("the run {way} from {start} adds up to {found}, not {total}");
            judge.fault(found > total || judge.tally(cells.clone(), 0) == 0, &cells, text);
        }
    }
}
