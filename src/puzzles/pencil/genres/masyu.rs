//! Masyu. A pearl speaks of the two steps that the loop may take from it in each direction.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "masyu",
    title: "Masyu",
    rules: &[
        "Draw one loop through the middles of cells, which passes every circle and no cell twice.",
        "It goes straight through a white circle, and turns in the cell before or after, or both.",
        "It turns in a black circle, and goes straight through the cells before and after.",
    ],
    example: "...../w.b../....w/...../...w.",
    vocabulary: Vocabulary::Circles,
    link_names: &["mashu", "masyu", "pearl"],
    codecs: &[Codec::Circles],
    marking: Marking::Lines,
    model,
    check,
    ..Genre::USUAL
};

fn model(e: &mut Encoder) -> Result<()> {
    let (size, edges) = (e.size, e.decided_edges());
    let used = e.helpers("used", size.area());
    e.loop_through(&edges, &used);
    for (cell, colour) in e.puzzle.numbers() {
        let tag = match colour {
            WHITE => {
                rule!("white pearl", "the loop goes straight through r{}c{}, and turns next to it")
            }
            _ => rule!(
                "black pearl",
                "the loop turns in r{}c{}, and goes straight through both next cells"
            ),
        };
        let tag = tag.at(size.place(cell));
        let second = |side| size.step(cell, side).map_or(Lit::FALSE, |next| edges.at(next, side));
        e.clause(tag, [used[cell]]);
        for side in Side::ALL {
            let (exit, back) = (edges.at(cell, side), edges.at(cell, side.opposite()));
            if colour == WHITE {
                e.clause(tag, [!exit, back]);
                e.clause(tag, [!exit, !second(side), !second(side.opposite())]);
                let across = if matches!(side, Side::North | Side::South) { 2 } else { 0 };
                e.clause(tag, [exit, edges.around(cell)[across]]);
                e.clause(tag, [!exit, !edges.around(cell)[across]]);
            } else {
                e.clause(tag, [exit, back]);
                e.clause(tag, [!exit, !back]);
                e.clause(tag, [!exit, second(side)]);
            }
        }
    }
    e.spell_out_lines(&edges, None);
    Ok(())
}

fn check(judge: &mut Judge) {
    let (size, values) = (judge.size, judge.values);
    judge.nothing_is_shaded();
    judge.one_loop();
    // `None` until the line passes through.
    let is_straight = |cell: usize| {
        let is_along = |side: &Side| values[cell] == side.bit() + side.opposite().bit();
        (values[cell].count_ones() == 2).then(|| Side::ALL.iter().any(is_along))
    };
    for (cell, colour) in judge.puzzle.numbers() {
        let exits = Side::ALL.into_iter().filter(|side| values[cell] & side.bit() > 0);
        let next = Vec::from_iter(exits.filter_map(|side| is_straight(size.step(cell, side)?)));
        let problem = match (colour, is_straight(cell)) {
            (_, None) => "does not pass",
            (WHITE, Some(false)) => "turns in",
            (WHITE, _) if next == [true, true] => "does not turn next to",
            (BLACK, Some(true)) => "goes straight through",
            (BLACK, _) if next.contains(&false) => "turns next to",
            _ => continue,
        };
        let text = format!("the loop {problem} {}", judge.clue(cell));
        judge.fault(is_straight(cell).is_some(), [cell], text);
    }
}
