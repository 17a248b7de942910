//! Skyscrapers. A building is seen unless an earlier one is taller.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "skyscrapers",
    title: "Skyscrapers",
    rules: &[
        "Fill in heights from 1 to the number of rows, each once in every row and column.",
        "A number outside counts the buildings seen from there. Taller ones hide shorter ones.",
    ],
    example: ".3../..2./..../3..3/..../..../..../....",
    layout: &[
        Part::Counts(Side::North),
        Part::Counts(Side::South),
        Part::Counts(Side::West),
        Part::Counts(Side::East),
        Part::Clues,
    ],
    shape: Shape::Square,
    largest: 40,
    link_names: &["skyscrapers", "building", "skyscraper"],
    codecs: &[Codec::Counts(&Side::ALL), Codec::AnyNumbers],
    marking: Marking::Numbers,
    model,
    check,
    ..Genre::USUAL
};

fn model(e: &mut Encoder) -> Result<()> {
    e.latin_square()?;
    e.keep_givens();
    let most = e.size.rows as u32;
    for (view, numbers) in e.puzzle.views() {
        let rule = match view.side {
            Side::North => rule!("view", "column {} shows {} from above"),
            Side::South => rule!("view", "column {} shows {} from below"),
            Side::West => rule!("view", "row {} shows {} from the left"),
            Side::East => rule!("view", "row {} shows {} from the right"),
        };
        let (tag, wanted) = (rule.at([view.number + 1, numbers[0] as usize]), numbers[0]);
        // A state is the greatest height so far, and how many buildings were seen.
        let next = |(tallest, seen): (u32, u32), height: u32| {
            let seen = seen + u32::from(height > tallest);
            (height != tallest && seen <= wanted).then_some((tallest.max(height), seen))
        };
        e.automaton(tag, &view.cells, (0, 0), &next, &|state| state == (most, wanted))?;
    }
    Ok(())
}

fn check(judge: &mut Judge) {
    judge.latin_square();
    judge.keeps_givens();
    for (view, numbers) in judge.puzzle.views() {
        let heights = Vec::from_iter(view.cells.iter().map(|&cell| judge.values[cell]));
        let is_seen = |&at: &usize| heights[..at].iter().all(|&before| before < heights[at]);
        let seen = (0..heights.len()).filter(is_seen).count();
        if !heights.contains(&0) && seen != numbers[0] as usize {
            let text = format!("the {} {} sees {seen}", numbers[0], view.place());
            judge.broken(&view.cells, text);
        }
    }
}
