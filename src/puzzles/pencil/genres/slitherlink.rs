//! Slitherlink. The loop runs through the grid of the corners, whose faces are the cells.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "slitherlink",
    title: "Slitherlink",
    rules: &[
        "Draw one loop along the grid's lines, which neither touches nor crosses itself.",
        "A number says how many sides of its cell the loop uses.",
    ],
    example: "1..3/...3/.32./1..1",
    vocabulary: Vocabulary::Numbers(0, 4),
    link_names: &["slither", "slitherlink"],
    codecs: &[Codec::SmallNumbers],
    marking: Marking::Loop,
    ruling: Ruling::Dots,
    model,
    check,
    ..Genre::USUAL
};

fn model(e: &mut Encoder) -> Result<()> {
    let (size, corners) = (e.size, e.size.corners());
    let edges = e.edges(corners);
    let inside = e.shading();
    let used = e.helpers("used", corners.area());
    e.one_loop(&edges, &used, &inside);
    for (cell, number) in e.puzzle.numbers() {
        let [row, column] = size.split(cell);
        let (first, last) = (corners.cell(row, column), corners.cell(row + 1, column + 1));
        let sides = [
            edges.at(first, Side::East),
            edges.at(first, Side::South),
            edges.at(last, Side::West),
            edges.at(last, Side::North),
        ];
        let rule = rule!("clue", "the loop passes r{}c{} on just {} of its sides");
        e.exactly(rule.at(size.place_and(cell, number)), &sides, number);
    }
    Ok(())
}

fn check(judge: &mut Judge) {
    judge.loop_around();
    for (cell, number) in judge.puzzle.numbers() {
        let counts = [judge.values[cell].count_ones() as usize, number as usize];
        judge.count(&[cell], counts, "line", &|judge| judge.clue(cell));
    }
}
