//! Akari. A stretch between walls has at most one bulb, and a cell lies in two stretches.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "akari",
    title: "Akari",
    rules: &[
        "Put bulbs in open cells so that all are lit. A bulb lights its row and column up to a wall.",
        "No bulb lights another.",
        "A number on a wall says how many bulbs share a side with it.",
    ],
    example: "...../.1.x./...../.1.4./.....",
    vocabulary: Vocabulary::Walls,
    dropped: Clue::Blank,
    link_names: &["akari", "lightup"],
    codecs: &[Codec::SmallNumbers],
    marking: Marking::Objects { noun: "bulb", glyph: '○' },
    model,
    check,
    ..Genre::USUAL
};

fn model(e: &mut Encoder) -> Result<()> {
    let (puzzle, size, bulbs) = (e.puzzle, e.size, e.shading());
    let mut lights = vec![Vec::new(); size.area()];
    for line in size.lines() {
        let stretches = line.cells.split(|&cell| puzzle.clues[cell].is_some());
        for cells in stretches.filter(|cells| !cells.is_empty()) {
            let tag = match line.side {
                Side::North => rule!("stretch", "at most one bulb shines down from r{}c{}"),
                _ => rule!("stretch", "at most one bulb shines across from r{}c{}"),
            };
            let lits = pick(&bulbs, cells.iter().copied());
            let is_lit = e.one_at_most(tag.at(size.place(cells[0])), "lit", &lits);
            cells.iter().for_each(|&cell| lights[cell].push(is_lit));
        }
    }
    for (cell, lights) in lights.into_iter().enumerate() {
        match puzzle.clues[cell] {
            Clue::None => e.clause(rule!("lit", "r{}c{} must be lit").at(size.place(cell)), lights),
            _ => e.clause(rule!("wall", "r{}c{} is a wall").at(size.place(cell)), [!bulbs[cell]]),
        }
    }
    for (cell, number) in puzzle.numbers() {
        let rule = rule!("clue", "the wall in r{}c{} touches just {} of the bulbs");
        let open = size.neighbours(cell).filter(|&next| !puzzle.clues[next].is_some());
        e.exactly(rule.at(size.place_and(cell, number)), &pick(&bulbs, open), number);
    }
    Ok(())
}

fn check(judge: &mut Judge) {
    let (puzzle, size, values) = (judge.puzzle, judge.size, judge.values);
    judge.clues_are_unshaded();
    let mut is_lit = vec![false; size.area()];
    for bulb in size.cells().filter(|&cell| values[cell] == 1) {
        is_lit[bulb] = true;
        for side in Side::ALL {
            for cell in puzzle.open_ray(bulb, side) {
                is_lit[cell] = true;
                if values[cell] == 1 {
                    if bulb < cell {
                        let places = [bulb, cell].map(|at| judge.name(at)).join(" and ");
                        judge.broken(
                            [bulb, cell],
                            format!("the bulbs in {places} light each other"),
                        );
                    }
                    break;
                }
            }
        }
    }
    for cell in size.cells().filter(|&cell| !is_lit[cell] && !puzzle.clues[cell].is_some()) {
        judge.unmet([cell], format!("{} is dark", judge.name(cell)));
    }
    for (cell, number) in puzzle.numbers() {
        let counts = [judge.tally(size.neighbours(cell), 1), number as usize];
        judge.count(&[cell], counts, "bulb", &|judge| judge.clue(cell));
    }
}
