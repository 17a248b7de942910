//! Shikaku, as an exact cover by the rectangles that hold one clue and have its area.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "shikaku",
    title: "Shikaku",
    rules: &["Divide the grid into rectangles, so that each holds one number, which is its area."],
    example: "...4/.2../33../.4..",
    dropped: Clue::Blank,
    link_names: &["shikaku"],
    marking: Marking::Regions,
    ruling: Ruling::Dashed,
    model,
    check,
    ..Genre::USUAL
};

/// Visits the rectangles that a clue may have, as their first and last rows and columns.
fn rectangles(
    puzzle: &Pencil,
    clue: usize,
    visit: &mut dyn FnMut([[usize; 2]; 2]) -> Result<()>,
) -> Result<()> {
    let (size, [row, column]) = (puzzle.size, puzzle.size.split(clue));
    let area = puzzle.clues[clue].number().map(|area| area as usize);
    let free = |cell: usize, side: Side| puzzle.open_ray(cell, side).count();
    let (first, last) = (row - free(clue, Side::North), row + free(clue, Side::South));
    let spans =
        (first..=last).map(|at| [Side::West, Side::East].map(|to| free(size.cell(at, column), to)));
    let spans = Vec::from_iter(spans);
    for top in first..=row {
        let [mut west, mut east] = [usize::MAX; 2];
        for bottom in top..=last {
            let (span, height) = (spans[bottom - first], bottom - top + 1);
            (west, east) = (west.min(span[0]), east.min(span[1]));
            let widths = match area {
                _ if bottom < row => continue,
                Some(area) if area % height > 0 => continue,
                Some(area) => area / height..=area / height,
                None => 1..=west + east + 1,
            };
            for width in widths {
                for before in (width - 1).saturating_sub(east)..=west.min(width - 1) {
                    visit([[top, column - before], [bottom, column - before + width - 1]])?;
                }
            }
        }
    }
    Ok(())
}

fn model(e: &mut Encoder) -> Result<()> {
    let (puzzle, size) = (e.puzzle, e.size);
    // For each clue: how many rectangles it has, and which of them cover each cell.
    let (mut all, mut spent) = (Vec::new(), 0);
    for clue in puzzle.clued() {
        let (mut count, mut covers) = (0, BTreeMap::<usize, Vec<usize>>::new());
        rectangles(puzzle, clue, &mut |corners| {
            size.rectangle(corners).for_each(|cell| covers.entry(cell).or_default().push(count));
            (count, spent) = (count + 1, spent + size.rectangle(corners).count());
            e.admit(spent / 4)
        })?;
        all.push((clue, count, covers));
    }
    e.regions(&Vec::from_iter(all.iter().map(|own| own.2.keys().copied().collect())))?;
    for (region, (clue, count, covers)) in (1..).zip(all) {
        let tag = rule!("clue", "the region of r{}c{} is a rectangle of its area");
        let (tag, lits) = (tag.at(size.place(clue)), e.helpers("rectangle", count));
        e.model.exactly_one(tag, lits.iter().copied());
        for (cell, own) in covers {
            e.any(tag, e.is(cell, region), &pick(&lits, own));
        }
    }
    Ok(())
}

fn check(judge: &mut Judge) {
    for (cells, clue) in judge.regions("number") {
        let area = judge.puzzle.clues[clue].number().map_or(cells.len(), |area| area as usize);
        if area != cells.len() {
            let (clue, found) = (judge.clue(clue), counted(cells.len(), "cell"));
            // More borders only make a region smaller.
            let is_lasting = cells.len() < area && !judge.values.contains(&0);
            judge.fault(is_lasting, &cells, format!("the region of {clue} has {found}"));
        } else if judge.size.rectangle(judge.size.bounds(&cells)).count() != area {
            judge.unmet(&cells, format!("the region of {} is no rectangle", judge.clue(clue)));
        }
    }
}
