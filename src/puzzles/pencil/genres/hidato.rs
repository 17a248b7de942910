//! Hidato. A number may lie only where a king can get from the givens before and after it.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "hidato",
    title: "Hidato",
    rules: &[
        "Number the cells from 1 upwards, with each number once.",
        "Consecutive numbers touch by a side or a corner.",
    ],
    example: "1 . . ./. 3 6 16/. 7 . 14/. . . .",
    vocabulary: Vocabulary::Holes,
    largest: 100,
    marking: Marking::Numbers,
    model,
    check,
    ..Genre::USUAL
};

fn model(e: &mut Encoder) -> Result<()> {
    let (puzzle, size) = (e.puzzle, e.size);
    let is_open = |cell: usize| puzzle.clues[cell] != Clue::Blank;
    let last = size.cells().filter(|&cell| is_open(cell)).count() as u32;
    let givens = BTreeMap::from_iter(puzzle.numbers().map(|(cell, number)| (number, cell)));
    let (mut values, mut places, mut count) = (vec![Vec::new(); size.area()], Vec::new(), 0);
    for number in 1..=last {
        let nearest = [givens.range(..=number).next_back(), givens.range(number..).next()];
        let nearest =
            nearest.iter().flatten().map(|&(&own, &at)| (own.abs_diff(number) as usize, at));
        let (moves, from) = nearest.clone().min().unwrap_or((size.area(), 0));
        let is_possible = |&cell: &usize| {
            is_open(cell)
                && puzzle.clues[cell].number().is_none_or(|own| own == number)
                && nearest.clone().all(|(moves, from)| size.distance(from, cell) <= moves)
        };
        let cells = Vec::from_iter(size.near(from, moves).filter(is_possible));
        count += cells.len();
        e.admit(count)?;
        cells.iter().for_each(|&cell| values[cell].push(number));
        places.push(cells);
    }
    let values = values.into_iter().enumerate().map(|(cell, own)| is_open(cell).then_some(own));
    e.choices("number", values.collect(), true)?;
    for (number, cells) in (1..).zip(places) {
        let tag = rule!("number", "{} is in one cell, within reach of the givens");
        e.model.exactly_one(tag.at([number as usize]), e.are(&cells, number));
        for other in [number - 1, number + 1].into_iter().filter(|own| (1..=last).contains(own)) {
            let tag = rule!("next", "{} touches {}").at([number as usize, other as usize]);
            for &cell in &cells {
                let around = size.near(cell, 1).filter(|&at| at != cell).map(|at| e.is(at, other));
                e.clause(tag, Vec::from_iter(around.chain([!e.is(cell, number)])));
            }
        }
    }
    Ok(())
}

fn check(judge: &mut Judge) {
    let (size, values) = (judge.size, judge.values);
    let (holes, cells): (Vec<usize>, Vec<usize>) =
        size.cells().partition(|&cell| judge.puzzle.clues[cell] == Clue::Blank);
    for hole in holes.into_iter().filter(|&hole| values[hole] != 0) {
        judge.broken([hole], format!("{} is a hole", judge.name(hole)));
    }
    judge.filled(cells.iter().copied(), cells.len());
    judge.keeps_givens();
    judge.distinct(&cells);
    let places = BTreeMap::from_iter(values.iter().copied().zip(size.cells()));
    for (&number, &cell) in places.range(1..) {
        if let Some(&next) = places.get(&(number + 1)).filter(|&&at| size.distance(cell, at) > 1) {
            let text =
                format!("the {number} in {} does not touch {}", judge.name(cell), number + 1);
            judge.broken([cell, next], text);
        }
    }
}
