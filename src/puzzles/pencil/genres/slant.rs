//! Slant. A loop of diagonals would shut a corner in, so there is none just when every corner is
//! joined to the rim.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "slant",
    title: "Slant",
    rules: &[
        "Draw a diagonal in every cell, so that the diagonals form no loop.",
        "A number counts the diagonals that meet at its corner.",
    ],
    example: "..1./.4../..1./1..0",
    lattice: Lattice::Corners,
    vocabulary: Vocabulary::Circled(0, 4),
    link_names: &["gokigen"],
    codecs: &[Codec::SmallNumbers],
    marking: Marking::Either {
        tokens: ["\\", "/"],
        names: ["a falling diagonal", "a rising diagonal"],
    },
    model,
    check,
    ..Genre::USUAL
};

fn model(e: &mut Encoder) -> Result<()> {
    let (size, corners, falls) = (e.size, e.size.corners(), negated(&e.shading()));
    let meeting = |corner: usize| {
        let around = size.around_corner(corner).into_iter().zip([false, true, true, false]);
        Vec::from_iter(around.filter_map(|(cell, rises)| Some(falls[cell?].negated_if(rises))))
    };
    for (corner, number) in e.puzzle.numbers() {
        let rule =
            rule!("clue", "at the corner in row {}, column {}, just {} of the diagonals meet");
        e.exactly(rule.at(corners.place_and(corner, number)), &meeting(corner), number);
    }
    let (tag, mut links) = (rule!("loop", "the diagonals form no loop").at([]), Vec::new());
    for corner in corners.cells() {
        match meeting(corner) {
            lits if lits.len() == 4 => e.clause(tag, lits),
            _ => links.push(([corner, corners.area()], Lit::TRUE)),
        }
    }
    for ([a, b, c, d], &falls) in corners.squares().zip(&falls) {
        links.extend([([a, d], falls), ([b, c], !falls)]);
    }
    e.linked(tag, vec![Lit::TRUE; corners.area() + 1], &links);
    Ok(())
}

fn check(judge: &mut Judge) {
    let (size, corners) = (judge.size, judge.size.corners());
    judge.filled(size.cells(), 2);
    // Union-find on the corners.
    let (mut leaders, mut degrees) = (Vec::from_iter(corners.cells()), vec![0; corners.area()]);
    for (cell, [a, b, c, d]) in corners.squares().enumerate() {
        let ends = match judge.values[cell] {
            0 => continue,
            1 => [a, d],
            _ => [b, c],
        };
        let [from, to] = ends.map(|mut corner| {
            degrees[corner] += 1;
            while leaders[corner] != corner {
                leaders[corner] = leaders[leaders[corner]];
                corner = leaders[corner];
            }
            corner
        });
        leaders[to] = from;
        if from == to {
            judge.broken([cell], format!("the diagonal in {} closes a loop", judge.name(cell)));
        }
    }
    for (corner, number) in judge.puzzle.numbers() {
        let cells = Vec::from_iter(size.around_corner(corner).into_iter().flatten());
        let counts = [degrees[corner], number as usize];
        judge.count(&cells, counts, "diagonal", &|judge| judge.clue(corner));
    }
}
