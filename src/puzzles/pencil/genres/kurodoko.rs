//! Kurodoko. How far a clue sees in each direction is a number in unary, and the four are added.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "kurodoko",
    title: "Kurodoko",
    rules: &[
        "Shade cells so that a number counts the unshaded cells that it sees across and down, with its own.",
        "Numbers are not shaded.",
        "Shaded cells do not share a side, and the unshaded ones are connected.",
    ],
    example: "...3/4..4/..../6...",
    link_names: &["kurodoko"],
    model,
    check,
    ..Genre::USUAL
};

/// Whether a number in unary is at least `least`.
fn reaches(unary: &[Lit], least: usize) -> Lit {
    least.checked_sub(1).map_or(Lit::TRUE, |at| unary.get(at).copied().unwrap_or(Lit::FALSE))
}

/// The sum of two numbers in unary, as far as `most`.
fn add(e: &mut Encoder, tag: Tag, [a, b]: [&[Lit]; 2], most: usize) -> Vec<Lit> {
    let sum = e.helpers("sum", most.min(a.len() + b.len()));
    for (i, j) in (0..=a.len()).flat_map(|i| (0..=b.len()).map(move |j| (i, j))) {
        if i + j <= sum.len() {
            e.clause(tag, [!reaches(a, i), !reaches(b, j), reaches(&sum, i + j)]);
            e.clause(tag, [reaches(a, i + 1), reaches(b, j + 1), !reaches(&sum, i + j + 1)]);
        }
    }
    sum
}

fn model(e: &mut Encoder) -> Result<()> {
    let (puzzle, size, shaded) = (e.puzzle, e.size, e.scattered());
    for cell in puzzle.clued() {
        let tag = rule!("given", "the clue in r{}c{} is unshaded").at(size.place(cell));
        e.clause(tag, [!shaded[cell]]);
    }
    for (cell, number) in puzzle.numbers() {
        let tag = rule!("clue", "r{}c{} sees just {}").at(size.place_and(cell, number));
        let number = number as usize;
        e.admit(number.min(size.rows.max(size.columns)).pow(2))?;
        let [north, south, west, east] = Side::ALL.map(|side| {
            let ray = pick(&shaded, size.ray(cell, side).take(number));
            let sees = e.helpers("sees", ray.len());
            (0..ray.len()).for_each(|at| e.all(tag, sees[at], &[reaches(&sees, at), !ray[at]]));
            sees
        });
        let down = add(e, tag, [&north, &south], number);
        let across = add(e, tag, [&west, &east], number);
        for part in 0..=number.min(down.len()) {
            e.clause(tag, [!reaches(&down, part), !reaches(&across, number - part)]);
            if part < number {
                e.clause(tag, [reaches(&down, part + 1), reaches(&across, number - 1 - part)]);
            }
        }
    }
    Ok(())
}

fn check(judge: &mut Judge) {
    let (size, values) = (judge.size, judge.values);
    judge.scattered();
    judge.clues_are_unshaded();
    for (cell, number) in judge.puzzle.numbers() {
        let ray = |side| size.ray(cell, side).take_while(|&at| values[at] == 0);
        let seen = Vec::from_iter([cell].into_iter().chain(Side::ALL.into_iter().flat_map(ray)));
        if seen.len() != number as usize {
            let text = format!("{} sees {}", judge.clue(cell), counted(seen.len(), "cell"));
            judge.fault(seen.len() < number as usize, &seen, text);
        }
    }
}
