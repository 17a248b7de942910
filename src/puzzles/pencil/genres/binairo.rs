//! Binairo. Two lines are distinct if they differ in some place.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "binairo",
    title: "Binairo",
    rules: &[
        "Put a 1 or a 2 in every cell, so that each row and column has as many of both.",
        "No three cells side by side in a row or a column are alike.",
    ],
    example: "2.1./.1../.11./....",
    vocabulary: Vocabulary::Numbers(1, 2),
    shape: Shape::Even,
    largest: 100,
    variant: Some(Variant {
        switch: &[Parameter::new(
            "repeats",
            Kind::Switch,
            "Two rows, or two columns, may be alike",
        )],
        rule: "No two rows are alike, and no two columns.",
        adds: false,
        advice: "it has a solution if rows or columns may be alike, as ‹repeats› allows",
    }),
    marking: Marking::Either { tokens: ["1", "2"], names: ["a 1", "a 2"] },
    model,
    check,
    ..Genre::USUAL
};

fn model(e: &mut Encoder) -> Result<()> {
    let (size, twos) = (e.size, e.shading());
    e.keep_givens();
    let lines = Vec::from_iter(size.lines());
    for (at, line) in lines.iter().enumerate() {
        let (half, distinct) = match line.side {
            Side::North => (
                rule!("column", "column {} has as many of both"),
                rule!("distinct", "columns {} and {} differ"),
            ),
            _ => (
                rule!("row", "row {} has as many of both"),
                rule!("distinct", "rows {} and {} differ"),
            ),
        };
        let lits = pick(&twos, line.cells.iter().copied());
        e.exactly(half.at([line.number + 1]), &lits, lits.len() as u32 / 2);
        for (three, &cell) in lits.windows(3).zip(&line.cells[1..]) {
            let tag = rule!("three", "r{}c{} is not the middle of three alike");
            e.clause(tag.at(size.place(cell)), three);
            e.clause(tag.at(size.place(cell)), negated(three));
        }
        for other in lines[at - line.number..at].iter().filter(|_| e.puzzle.is_strict()) {
            // Both have as many 2s, so if they differ, this one has a 2 where the other has a 1.
            let tag = distinct.at([other.number + 1, line.number + 1]);
            let places = line.cells.iter().zip(&other.cells);
            let given = |cell: usize| e.puzzle.clues[cell].number();
            if places.clone().any(|(&a, &b)| given(a).zip(given(b)).is_some_and(|(a, b)| a != b)) {
                continue;
            }
            e.admit(lits.len())?;
            let differs = e.helpers("differs", lits.len());
            places.zip(&differs).for_each(|((&a, &b), &lit)| e.all(tag, lit, &[twos[a], !twos[b]]));
            e.clause(tag, differs);
        }
    }
    Ok(())
}

fn check(judge: &mut Judge) {
    judge.filled(judge.size.cells(), 2);
    judge.keeps_givens();
    let mut seen = BTreeMap::new();
    for line in judge.size.lines() {
        let values = Vec::from_iter(line.cells.iter().map(|&cell| judge.values[cell]));
        for value in [1, 2] {
            if judge.tally(line.cells.iter().copied(), value) > values.len() / 2 {
                judge.broken(&line.cells, format!("over half of {} is {value}s", line.name()));
            }
            for at in (2..values.len()).filter(|&at| values[at - 2..=at] == [value; 3]) {
                let text = format!("three {value}s follow from {}", judge.name(line.cells[at - 2]));
                judge.broken(&line.cells[at - 2..=at], text);
            }
        }
        if judge.puzzle.is_strict()
            && !values.contains(&0)
            && let Some(first) = seen.insert((line.side == Side::North, values), line.name())
        {
            judge.broken(&line.cells, format!("{first} and {} are alike", line.name()));
        }
    }
}
