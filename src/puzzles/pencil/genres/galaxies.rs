//! Galaxies. A cell chooses among the dots that can reach both it and its mirror image.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "galaxies",
    title: "Galaxies",
    rules: &[
        "Divide the grid into regions, so that each holds one dot and all the cells under it.",
        "A region looks the same after a half turn about its dot.",
    ],
    example: "3.1./..2./2..2/.1..",
    lattice: Lattice::Points,
    vocabulary: Vocabulary::Dots,
    // Its region may have any shape.
    dropped: Clue::Blank,
    validate,
    link_names: &["tentaisho"],
    codecs: &[Codec::Dots],
    marking: Marking::Regions,
    ruling: Ruling::Dashed,
    model,
    check,
    ..Genre::USUAL
};

fn validate(puzzle: &Pencil) -> Result<(), String> {
    let mut taken = BTreeSet::new();
    match puzzle.clued().flat_map(|dot| puzzle.size.under(dot)).find(|&at| !taken.insert(at)) {
        Some(cell) => Err(format!("two dots lie on {}", puzzle.size.name(cell))),
        None => Ok(()),
    }
}

/// The cell that is in a dot's region if this one is, unless that lies outside the grid.
fn image(puzzle: &Pencil, dot: usize, cell: usize) -> Option<usize> {
    if puzzle.clues[dot] == Clue::Blank {
        return Some(cell);
    }
    puzzle.size.turned_about(dot, cell)
}

fn model(e: &mut Encoder) -> Result<()> {
    let (puzzle, size) = (e.puzzle, e.size);
    let mut is_taken = vec![false; size.area()];
    puzzle.clued().flat_map(|dot| size.under(dot)).for_each(|cell| is_taken[cell] = true);
    let (mut reach, mut seen_by, mut count) =
        (Vec::<Vec<usize>>::new(), vec![None; size.area()], 0);
    for dot in puzzle.clued() {
        let (mut cells, mut done) = (size.under(dot), 0);
        while let Some(&cell) = cells.get(done) {
            let is_free =
                |at: usize| !is_taken[at] && image(puzzle, dot, at).is_some_and(|at| !is_taken[at]);
            let next = size.neighbours(cell).filter(|&at| is_free(at));
            cells.extend(next.filter(|&at| seen_by[at].replace(dot) != Some(dot)));
            done += 1;
        }
        count += done;
        e.admit(count)?;
        reach.push(cells);
    }
    e.regions(&reach)?;
    for ((region, dot), cells) in (1..).zip(puzzle.clued()).zip(reach) {
        let (place, lits) = (size.place(cells[0]), e.are(&cells, region));
        let turned = rule!("turn", "the region of the dot at r{}c{} is the same after a half turn");
        let whole = rule!("region", "the region of the dot at r{}c{} is in one piece").at(place);
        let (places, mut pairs) = (BTreeMap::from_iter(cells.iter().copied().zip(0..)), Vec::new());
        for (at, &cell) in cells.iter().enumerate() {
            let other = image(puzzle, dot, cell).filter(|&other| other != cell);
            other
                .into_iter()
                .for_each(|to| e.clause(turned.at(place), [!lits[at], e.is(to, region)]));
            let next = size.neighbours(cell).filter_map(|next| places.get(&next).copied());
            pairs.extend(next.filter(|&next| at < next).map(|next| [at, next]));
        }
        e.model.connected(whole, &lits, &pairs);
    }
    Ok(())
}

fn check(judge: &mut Judge) {
    let (puzzle, size, values) = (judge.puzzle, judge.size, judge.values);
    for (cells, dot) in judge.regions("dot") {
        let (under, own) = (size.under(dot), values[cells[0]]);
        // A half turn reverses the reading order, and keeps the sum of two opposite cells.
        let ends = [under[0], under[under.len() - 1]].map(|cell| size.split(cell));
        let sorted = Vec::from_iter(BTreeSet::from_iter(cells.iter().map(|&at| size.split(at))));
        let is_even = sorted
            .iter()
            .zip(sorted.iter().rev())
            .all(|(a, b)| (0..2).all(|axis| a[axis] + b[axis] == ends[0][axis] + ends[1][axis]));
        let problem = if under.iter().any(|&cell| values[cell] != own) {
            "lacks a cell under it"
        } else if !is_even && puzzle.clues[dot] != Clue::Blank {
            "is not the same after a half turn"
        } else {
            continue;
        };
        judge.unmet(&cells, format!("the region of the dot at {} {problem}", judge.name(under[0])));
    }
}
