//! Norinori. A shaded cell has exactly one shaded neighbour.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "norinori",
    title: "Norinori",
    rules: &[
        "Shade two cells in each room.",
        "Each shaded cell shares a side with exactly one other, which may be in another room.",
    ],
    example: "aaaaa/aaaaa/aaaab/aabbb/cccdd",
    layout: &[Part::Empty, Part::Rooms],
    link_names: &["norinori"],
    codecs: &[Codec::Borders],
    model,
    check,
    ..Genre::USUAL
};

fn model(e: &mut Encoder) -> Result<()> {
    let (size, shaded) = (e.size, e.shading());
    for room in e.puzzle.members() {
        let tag = rule!("room", "the room of r{}c{} has two shaded cells").at(size.place(room[0]));
        e.exactly(tag, &pick(&shaded, room), 2);
    }
    for cell in size.cells() {
        let tag = rule!("domino", "a shaded r{}c{} touches exactly one shaded cell");
        let (tag, around) = (tag.at(size.place(cell)), pick(&shaded, size.neighbours(cell)));
        e.clause(tag, [&[!shaded[cell]], &around[..]].concat());
        for (at, &one) in around.iter().enumerate() {
            around[..at].iter().for_each(|&other| e.clause(tag, [!shaded[cell], !one, !other]));
        }
    }
    Ok(())
}

fn check(judge: &mut Judge) {
    for room in judge.puzzle.members() {
        let whose = |judge: &Judge| format!("the room at {}", judge.name(room[0]));
        judge.count(&room, [judge.tally(room.iter().copied(), 1), 2], "shaded cell", &whose);
    }
    for block in judge.size.islands(&|cell| judge.values[cell] == 1) {
        let whose = |judge: &Judge| format!("the block at {}", judge.name(block[0]));
        judge.count(&block, [block.len(), 2], "cell", &whose);
    }
}
