//! Heyawake. Each shortest run across two borders has a shaded cell.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "heyawake",
    title: "Heyawake",
    rules: &[
        "Shade cells so that a room with a number has that many shaded cells.",
        "Shaded cells do not share a side, and the unshaded ones are connected.",
        "No straight run of unshaded cells crosses two borders of rooms.",
    ],
    example: "0..1/..../2.../..../aaab/ccdb/ccdb/eeee",
    layout: &[Part::Clues, Part::Rooms],
    vocabulary: Vocabulary::Numbers(0, MAX_NUMBER),
    validate: Pencil::one_clue_a_room,
    link_names: &["heyawake", "heyawacky"],
    codecs: &[Codec::Borders, Codec::RoomNumbers],
    model,
    check,
    ..Genre::USUAL
};

fn model(e: &mut Encoder) -> Result<()> {
    let (puzzle, size, shaded) = (e.puzzle, e.size, e.scattered());
    let rooms = puzzle.members();
    for (cell, number) in puzzle.numbers() {
        let rule = rule!("room", "the room of r{}c{} has just {} shaded");
        let lits = pick(&shaded, rooms[puzzle.rooms[cell] as usize].iter().copied());
        e.exactly(rule.at(size.place_and(cell, number)), &lits, number);
    }
    for View { cells, .. } in size.lines() {
        let is_border = |&at: &usize| puzzle.is_border(cells[at - 1], cells[at]);
        for two in Vec::from_iter((1..cells.len()).filter(is_border)).windows(2) {
            let run = &cells[two[0] - 1..=two[1]];
            let rule = rule!("run", "no unshaded run from r{}c{} crosses two borders");
            e.clause(rule.at(size.place(run[0])), pick(&shaded, run.iter().copied()));
        }
    }
    Ok(())
}

fn check(judge: &mut Judge) {
    let (puzzle, values, rooms) = (judge.puzzle, judge.values, judge.puzzle.members());
    judge.scattered();
    for (cell, number) in puzzle.numbers() {
        let room = &rooms[puzzle.rooms[cell] as usize];
        let counts = [judge.tally(room.iter().copied(), 1), number as usize];
        judge.count(room, counts, "shaded cell", &|judge| judge.clue(cell));
    }
    for line in judge.size.lines() {
        for run in line.cells.split(|&cell| values[cell] == 1) {
            if run.chunk_by(|&a, &b| !puzzle.is_border(a, b)).count() > 2 {
                let start = judge.name(run[0]);
                judge.unmet(run, format!("the unshaded run from {start} crosses two borders"));
            }
        }
    }
}
