//! Yajilin. The loop passes just the cells that are neither clues nor shaded.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "yajilin",
    title: "Yajilin",
    rules: &[
        "Shade some cells, and draw one loop through all others that hold no clue.",
        "Shaded cells do not share a side, and clues are not shaded.",
        "A clue counts the shaded cells in the direction of its arrow, up to the edge.",
    ],
    example: ". . . . ./. 1e . 1s ./. . . . ./. . . . ./. . 0e . .",
    vocabulary: Vocabulary::Arrows,
    dropped: Clue::Blank,
    link_names: &["yajilin", "yajirin"],
    codecs: &[Codec::Arrows],
    marking: Marking::Lines,
    model,
    check,
    ..Genre::USUAL
};

fn model(e: &mut Encoder) -> Result<()> {
    let (puzzle, size, shaded, edges) = (e.puzzle, e.size, e.shading(), e.decided_edges());
    e.apart(&shaded);
    let mut used = negated(&shaded);
    for cell in puzzle.clued() {
        used[cell] = Lit::FALSE;
        e.clause(rule!("given", "r{}c{} is a clue").at(size.place(cell)), [!shaded[cell]]);
        if let Clue::Arrow(number, side) = puzzle.clues[cell] {
            let rule = rule!("clue", "the arrow in r{}c{} points at just {} shaded");
            let ray = size.ray(cell, side).filter(|&at| !puzzle.clues[at].is_some());
            e.exactly(rule.at(size.place_and(cell, number)), &pick(&shaded, ray), number);
        }
    }
    e.loop_through(&edges, &used);
    e.spell_out_lines(&edges, Some(&shaded));
    Ok(())
}

fn check(judge: &mut Judge) {
    let (puzzle, size) = (judge.puzzle, judge.size);
    judge.clues_are_unshaded();
    judge.apart(SHADED);
    judge.one_loop();
    judge.filled(size.cells().filter(|&cell| !puzzle.clues[cell].is_some()), usize::MAX);
    for cell in puzzle.clued() {
        if let Clue::Arrow(number, side) = puzzle.clues[cell] {
            let counts = [judge.tally(size.ray(cell, side), SHADED), number as usize];
            judge.count(&[cell], counts, "shaded cell", &|judge| judge.clue(cell));
        }
    }
}
