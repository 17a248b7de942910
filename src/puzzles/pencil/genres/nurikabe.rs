//! Nurikabe. An unshaded cell chooses among the clues that can reach it.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "nurikabe",
    title: "Nurikabe",
    rules: &[
        "Shade cells so that each island of unshaded cells holds one number, which is its size.",
        "The shaded cells are connected, and no 2x2 cells are all shaded.",
    ],
    example: "..../..3./...2/....",
    dropped: Clue::Blank,
    link_names: &["nurikabe"],
    model,
    check,
    ..Genre::USUAL
};

/// Clauses count an island of up to this size, and a propagator a larger one.
const SMALL: u32 = 4;

/// The cells that the island of a clue may have: near enough, and beside no other clue.
fn reach(puzzle: &Pencil, clue: usize) -> Vec<usize> {
    let size = puzzle.size;
    let is_other = |cell: usize| cell != clue && puzzle.clues[cell].is_some();
    let is_free = |cell: usize| !is_other(cell) && !size.neighbours(cell).any(is_other);
    let (mut cells, mut seen, mut done) = (vec![clue], BTreeSet::from([clue]), 0);
    for _ in 1..puzzle.clues[clue].number().unwrap_or(size.area() as u32) {
        for at in std::mem::replace(&mut done, cells.len())..cells.len() {
            let next = size.neighbours(cells[at]);
            cells.extend(next.filter(|&next| is_free(next) && seen.insert(next)));
        }
    }
    cells
}

fn model(e: &mut Encoder) -> Result<()> {
    let (puzzle, size) = (e.puzzle, e.size);
    let sea = e.shading();
    e.no_square(&sea);
    e.connected(rule!("connected", "the shaded cells are connected").at([]), &sea);
    let land: Option<u32> = puzzle.clued().map(|clue| puzzle.clues[clue].number()).sum();
    if land.is_some_and(|land| land as usize + 1 < size.area()) {
        e.not_alone(rule!("connected", "the shaded cells are connected").at([]), &sea);
    }
    let mut owners = Vec::from_iter(sea.iter().map(|&lit| vec![lit]));
    for clue in puzzle.clued() {
        let cells = reach(puzzle, clue);
        e.admit(cells.len())?;
        let lits = e.helpers("island", cells.len());
        let places: BTreeMap<usize, usize> = cells.iter().copied().zip(0..).collect();
        let tag = rule!("clue", "the clue in r{}c{} is on an island").at(size.place(clue));
        e.clause(tag, [lits[0]]);
        let (apart, mut pairs) = (rule!("apart", "the island of r{}c{} touches no other"), vec![]);
        for (at, &cell) in cells.iter().enumerate() {
            owners[cell].push(lits[at]);
            for next in size.neighbours(cell) {
                let other = places.get(&next).copied();
                let same = other.map_or(Lit::FALSE, |other| lits[other]);
                e.clause(apart.at(size.place(clue)), [!lits[at], sea[next], same]);
                pairs.extend(other.filter(|&other| at < other).map(|other| [at, other]));
            }
        }
        let tag = rule!("island", "the island of r{}c{} is in one piece").at(size.place(clue));
        e.model.connected(tag, &lits, &pairs);
        for (at, &cell) in cells.iter().enumerate().skip(1) {
            let around = size.neighbours(cell).filter_map(|next| places.get(&next));
            e.clause(tag, Vec::from_iter(around.map(|&other| lits[other]).chain([!lits[at]])));
        }
        if let Some(number) = puzzle.clues[clue].number() {
            let rule = rule!("size", "the island of r{}c{} has the size {}");
            let tag = rule.at(size.place_and(clue, number));
            match number {
                ..=SMALL => e.exactly(tag, &lits, number),
                _ => e.model.island(tag, &lits, &pairs, number as usize),
            }
        }
    }
    for own in owners {
        let rule = rule!("reach", "a cell that no island can reach is shaded");
        e.model.exactly_one(rule.at([]), own);
    }
    Ok(())
}

fn check(judge: &mut Judge) {
    judge.clues_are_unshaded();
    judge.no_square(1, "shaded");
    judge.connected(1, "shaded");
    for island in judge.size.islands(&|cell| judge.values[cell] == 0) {
        let clues = island.iter().copied().filter(|&cell| judge.puzzle.clues[cell].is_some());
        match Vec::from_iter(clues)[..] {
            [clue] => {
                let wanted = judge.puzzle.clues[clue].number().map_or(island.len(), |n| n as usize);
                if island.len() != wanted {
                    let (clue, cells) = (judge.clue(clue), counted(island.len(), "cell"));
                    let text = format!("the island of {clue} has {cells}");
                    judge.fault(island.len() < wanted, &island, text);
                }
            }
            ref clues => {
                let (place, clues) = (judge.name(island[0]), counted(clues.len(), "clue"));
                judge.unmet(&island, format!("the island at {place} has {clues}"));
            }
        }
    }
}
