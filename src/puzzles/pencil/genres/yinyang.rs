//! Yin-Yang. Two connected colours cannot cross, which says much about 2x2 cells and the rim.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "yinyang",
    title: "Yin-Yang",
    rules: &[
        "Put a white or a black circle in every cell, so that each colour is connected.",
        "No 2x2 cells are all of one colour.",
    ],
    example: "w.../..../.b../bb.w",
    vocabulary: Vocabulary::Circles,
    link_names: &["yinyang"],
    codecs: &[Codec::Circles],
    marking: Marking::Either { tokens: ["w", "b"], names: ["a white circle", "a black circle"] },
    model,
    check,
    ..Genre::USUAL
};

fn model(e: &mut Encoder) -> Result<()> {
    let (size, black) = (e.size, e.shading());
    let white = negated(&black);
    e.keep_givens();
    e.connected(rule!("connected", "the black circles are connected").at([]), &black);
    e.connected(rule!("connected", "the white circles are connected").at([]), &white);
    for own in [&black, &white] {
        e.no_square(own);
        for [a, b, c, d] in size.squares() {
            let rule = rule!("crossing", "the colours cannot cross in the 2x2 cells from r{}c{}");
            e.clause(rule.at(size.place(a)), [own[a], !own[b], !own[c], own[d]]);
        }
    }
    if size.rows.min(size.columns) > 1 {
        let mut rim = vec![0];
        for side in [Side::East, Side::South, Side::West, Side::North] {
            rim.extend(size.ray(rim[rim.len() - 1], side));
        }
        let tag = rule!("rim", "each colour is in one piece along the rim").at([]);
        // Going round, black turns to white once at most, and white to black.
        for own in [&black, &white] {
            let turns = e.helpers("turn", rim.len() - 1);
            for (two, &turn) in rim.windows(2).zip(&turns) {
                e.all(tag, turn, &[own[two[0]], !own[two[1]]]);
            }
            e.model.at_most_one(tag, turns);
        }
    }
    Ok(())
}

fn check(judge: &mut Judge) {
    let values = judge.values;
    judge.filled(judge.size.cells(), 2);
    judge.keeps_givens();
    for (colour, adjective) in [(WHITE, "white"), (BLACK, "black")] {
        judge.no_square(colour, adjective);
        // Empty cells may yet join two parts.
        let mut parts = judge.size.islands(&|cell| values[cell] == colour || values[cell] == 0);
        parts.retain(|part| part.iter().any(|&cell| values[cell] == colour));
        judge.one_part(&parts, true, &format!("the {adjective} circles"));
    }
}
