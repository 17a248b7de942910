//! LITS. A room chooses among the places of a tetromino in it.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "lits",
    title: "LITS",
    rules: &[
        "Shade four connected cells in each room, which make an L, an I, a T or an S.",
        "All shaded cells are connected, and no 2x2 cells are all shaded.",
        "Two pieces of one shape, however turned or mirrored, do not share a side.",
    ],
    example: "aaabb/aaabc/aaabc/aaabc/aaccc",
    layout: &[Part::Empty, Part::Rooms],
    link_names: &["lits"],
    codecs: &[Codec::Borders],
    spelling: Some(spell),
    model,
    check,
    ..Genre::USUAL
};

/// L, I, T and S, as rows and columns.
const PIECES: [[[isize; 2]; 4]; 4] = [
    [[0, 0], [1, 0], [2, 0], [2, 1]],
    [[0, 0], [1, 0], [2, 0], [3, 0]],
    [[0, 0], [1, 0], [2, 0], [1, 1]],
    [[0, 0], [1, 0], [1, 1], [2, 1]],
];

/// Each way to turn and mirror a piece, as steps from its first cell.
fn turns(piece: [[isize; 2]; 4]) -> BTreeSet<[[isize; 2]; 4]> {
    let turn = |way: usize| {
        let sign = |bit: usize| if way & bit == 0 { 1 } else { -1 };
        let mut cells = piece.map(|at| [at[way & 1] * sign(2), at[1 - (way & 1)] * sign(4)]);
        cells.sort_unstable();
        cells.map(|at| [at[0] - cells[0][0], at[1] - cells[0][1]])
    };
    (0..8).map(turn).collect()
}

fn model(e: &mut Encoder) -> Result<()> {
    let (puzzle, size, shaded) = (e.puzzle, e.size, e.shading());
    e.no_square(&shaded);
    e.connected(rule!("connected", "the shaded cells are connected").at([]), &shaded);
    let (turns, mut shapes) = (PIECES.map(turns), Vec::new());
    let mut covers = vec![Vec::new(); size.area()];
    for room in puzzle.members() {
        let tag = rule!("room", "the room of r{}c{} holds one tetromino").at(size.place(room[0]));
        let moved = |cell: usize, [down, across]: [isize; 2]| {
            let at = size.moved(cell, [down, across])?;
            (puzzle.rooms[at] == puzzle.rooms[cell]).then_some(at)
        };
        let (is_shape, mut all) = (e.helpers("letter", 4), Vec::new());
        for (turns, &is_shape) in turns.iter().zip(&is_shape) {
            let tries = room.iter().flat_map(|&cell| turns.iter().map(move |turn| (cell, turn)));
            let places: Vec<Vec<usize>> = tries
                .filter_map(|(cell, turn)| turn.iter().map(|&step| moved(cell, step)).collect())
                .filter(|cells: &Vec<usize>| {
                    !cells.iter().any(|&a| cells.iter().any(|&b| puzzle.stubs.contains(&[a, b])))
                })
                .collect();
            e.admit(places.len())?;
            let lits = e.helpers("place", places.len());
            for (cells, &lit) in places.iter().zip(&lits) {
                cells.iter().for_each(|&cell| covers[cell].push(lit));
            }
            e.any(tag, is_shape, &lits);
            all.extend(lits);
        }
        e.model.exactly_one(tag, all);
        room.iter().for_each(|&cell| e.any(tag, shaded[cell], &covers[cell]));
        shapes.push(is_shape);
    }
    for [a, b] in size.pairs().filter(|&[a, b]| puzzle.rooms[a] != puzzle.rooms[b]) {
        let tag = rule!("alike", "a piece on r{}c{} touches none of its shape").at(size.place(a));
        let [own, other] = [a, b].map(|cell| &shapes[puzzle.rooms[cell] as usize]);
        (0..4).for_each(|at| e.clause(tag, [!shaded[a], !shaded[b], !own[at], !other[at]]));
    }
    Ok(())
}

/// For each cell of a finished piece, its letter.
fn letters(puzzle: &Pencil, values: &[u32]) -> Vec<Option<char>> {
    let (size, mut letters) = (puzzle.size, vec![None; values.len()]);
    let pieces = size.parts(&|cell| values[cell] == 1, &|a, b| !puzzle.is_border(a, b));
    for piece in pieces.into_iter().filter(|piece| piece.len() == 4) {
        let has = |cell, side| size.step(cell, side).is_some_and(|next| piece.contains(&next));
        let is_fork = |&cell: &usize| Side::ALL.iter().filter(|&&side| has(cell, side)).count() > 2;
        let is_straight = |&&cell: &&usize| {
            Side::ALL.iter().any(|&side| has(cell, side) && has(cell, side.opposite()))
        };
        let letter = match piece.iter().filter(is_straight).count() {
            _ if piece.iter().any(is_fork) => 'T',
            0 => 'S',
            1 => 'L',
            _ => 'I',
        };
        piece.iter().for_each(|&cell| letters[cell] = Some(letter));
    }
    letters
}

fn spell(puzzle: &Pencil, values: &[u32]) -> Vec<String> {
    let token = |(cell, letter): (usize, Option<char>)| {
        letter.map_or_else(|| puzzle.token(cell, values[cell]), String::from)
    };
    letters(puzzle, values).into_iter().enumerate().map(token).collect()
}

fn check(judge: &mut Judge) {
    let (puzzle, letters) = (judge.puzzle, letters(judge.puzzle, judge.values));
    judge.no_square(1, "shaded");
    judge.connected(1, "shaded");
    for room in puzzle.members() {
        let whose = |judge: &Judge| format!("the room at {}", judge.name(room[0]));
        let found = judge.tally(room.iter().copied(), 1);
        judge.count(&room, [found, 4], "shaded cell", &whose);
        if found == 4 && room.iter().all(|&cell| letters[cell].is_none()) {
            judge.broken(&room, format!("the shaded cells of {} are apart", whose(judge)));
        }
    }
    for [a, b] in judge.size.pairs().filter(|&[a, b]| puzzle.rooms[a] != puzzle.rooms[b]) {
        if let Some(letter) = letters[a].filter(|_| letters[a] == letters[b]) {
            judge.broken([a, b], format!("two {letter} pieces touch at {}", judge.name(a)));
        }
    }
}
