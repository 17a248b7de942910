//! Tents. Each tree chooses its tent, though that pairing is no part of the answer.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "tents",
    title: "Tents",
    rules: &[
        "Give each tree a tent of its own, in a cell that shares a side with it.",
        "Tents do not touch, even at a corner.",
        "A number outside counts the tents in its row or column.",
    ],
    example: "2011/1111/.x../...x/..../x.x.",
    layout: &[Part::Counts(Side::North), Part::Counts(Side::West), Part::Clues],
    vocabulary: Vocabulary::Trees,
    link_names: &["tents"],
    codecs: &[Codec::Counts(&[Side::North, Side::West]), Codec::Trees],
    marking: Marking::Objects { noun: "tent", glyph: '▲' },
    model,
    check,
    ..Genre::USUAL
};

fn model(e: &mut Encoder) -> Result<()> {
    let (puzzle, size, tents) = (e.puzzle, e.size, e.shading());
    let mut owners = vec![Vec::new(); size.area()];
    for tree in puzzle.clued() {
        let cells = Vec::from_iter(size.neighbours(tree).filter(|&at| !puzzle.clues[at].is_some()));
        let lits = e.helpers("pair", cells.len());
        cells.iter().zip(&lits).for_each(|(&cell, &lit)| owners[cell].push(lit));
        let tag = rule!("tree", "the tree in r{}c{} has a tent of its own");
        e.model.exactly_one(tag.at(size.place(tree)), lits);
    }
    for (cell, own) in owners.iter().enumerate() {
        let tag = rule!("tent", "a tent in r{}c{} belongs to one tree").at(size.place(cell));
        e.model.exactly_one(tag, own.iter().copied().chain([!tents[cell]]));
    }
    let is_site = |&cell: &usize| !owners[cell].is_empty();
    for cell in size.cells().filter(is_site) {
        let tag = rule!("apart", "no tent touches one in r{}c{}").at(size.place(cell));
        for other in size.near(cell, 1).filter(|&other| other > cell).filter(is_site) {
            e.clause(tag, [!tents[cell], !tents[other]]);
        }
    }
    for (view, numbers) in puzzle.views() {
        let rule = match view.side {
            Side::North => rule!("column", "column {} has just {} of the tents"),
            _ => rule!("row", "row {} has just {} of the tents"),
        };
        let tag = rule.at([view.number + 1, numbers[0] as usize]);
        // Two sites side by side hold one tent at most, so they count as one.
        let mut lits = Vec::new();
        for two in view.cells.split(|cell| !is_site(cell)).flat_map(|sites| sites.chunks(2)) {
            lits.push(e.one_at_most(tag, "either", &pick(&tents, two.iter().copied())));
        }
        e.exactly(tag, &lits, numbers[0]);
    }
    Ok(())
}

/// Finds a tree for a tent, if need be by giving other tents other trees.
fn pair(judge: &Judge, tent: usize, partners: &mut [Option<usize>]) -> bool {
    let (mut asked_by, mut waiting) = (BTreeMap::new(), vec![tent]);
    while let Some(asker) = waiting.pop() {
        for tree in judge.size.neighbours(asker).filter(|&at| judge.puzzle.clues[at].is_some()) {
            if asked_by.contains_key(&tree) {
                continue;
            }
            asked_by.insert(tree, asker);
            if let Some(other) = partners[tree] {
                waiting.push(other);
                continue;
            }
            let mut free = Some(tree);
            while let Some(tree) = free {
                partners[tree] = Some(asked_by[&tree]);
                free = partners[asked_by[&tree]].replace(tree);
            }
            return true;
        }
    }
    false
}

fn check(judge: &mut Judge) {
    let (puzzle, size, values) = (judge.puzzle, judge.size, judge.values);
    judge.clues_are_unshaded();
    let mut partners = vec![None; size.area()];
    for tent in size.cells().filter(|&cell| values[cell] == 1 && !puzzle.clues[cell].is_some()) {
        if !pair(judge, tent, &mut partners) {
            judge.broken([tent], format!("no tree is left for the tent in {}", judge.name(tent)));
        }
        for other in size.near(tent, 1).filter(|&other| other > tent && values[other] == 1) {
            let places = [tent, other].map(|at| judge.name(at)).join(" and ");
            judge.broken([tent, other], format!("the tents in {places} touch"));
        }
    }
    for tree in puzzle.clued().filter(|&tree| partners[tree].is_none()) {
        judge.unmet([tree], format!("no tent is left for the tree in {}", judge.name(tree)));
    }
    for (view, numbers) in puzzle.views() {
        let counts = [judge.tally(view.cells.iter().copied(), 1), numbers[0] as usize];
        judge.count(&view.cells, counts, "tent", &|_| view.name());
    }
}
