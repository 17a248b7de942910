//! Hashi. Two islands that see each other have a literal for a first bridge, and one for a second.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "hashi",
    title: "Hashi",
    rules: &[
        "Join the islands by straight bridges across and down, so that all are connected.",
        "Two islands share at most two bridges, and bridges cross neither each other nor an island.",
        "A number counts the bridges of its island.",
    ],
    example: "3.4.2/...../1.1.3/...../2.3.3",
    vocabulary: Vocabulary::Circled(1, 8),
    dropped: Clue::Blank,
    link_names: &["hashi", "hashikake", "bridges"],
    marking: Marking::Bridges,
    ruling: Ruling::Faint,
    model,
    check,
    ..Genre::USUAL
};

const WAYS: [Side; 2] = [Side::East, Side::South];

fn model(e: &mut Encoder) -> Result<()> {
    let (puzzle, size) = (e.puzzle, e.size);
    let islands = Vec::from_iter(puzzle.clued());
    let (mut ends, mut links) = (vec![Vec::new(); size.area()], Vec::new());
    // For each way and cell: the bridges that its token shows.
    let mut shown = [(); 2].map(|()| vec![[Lit::FALSE; 2]; size.area()]);
    for ((side, name), shown) in WAYS.into_iter().zip(["across", "down"]).zip(&mut shown) {
        let facing = |&from: &usize| {
            Some([from, size.ray(from, side).find(|&at| puzzle.clues[at].is_some())?])
        };
        let pairs = Vec::from_iter(islands.iter().filter_map(facing));
        let places = pairs.iter().map(|pair| size.split(pair[0]));
        let places = places.flat_map(|[row, column]| [[row, column, 0], [row, column, 1]]);
        let axes = [("row", size.rows), ("column", size.columns), ("bridge", 2)];
        let lits = e.model.sparse(name, axes, places);
        for (&[from, to], &[one, two]) in pairs.iter().zip(lits.as_chunks().0) {
            let tag = rule!("bridge", "a second bridge from r{}c{} needs a first");
            let tag = tag.at(size.place(from));
            [one, two].into_iter().for_each(|lit| e.model.decide_whether(tag, lit));
            e.clause(tag, [one, !two]);
            [from, to].into_iter().for_each(|end| ends[end].push([one, two]));
            links.push(([from, to].map(|end| islands.partition_point(|&at| at < end)), one));
            puzzle.open_ray(from, side).for_each(|water| shown[water] = [one, two]);
            if size.step(from, side) == Some(to) {
                shown[from] = [one, two];
            }
        }
    }
    for cell in size.cells().filter(|&cell| !puzzle.clues[cell].is_some()) {
        let tag = rule!("crossing", "no bridges cross in r{}c{}").at(size.place(cell));
        e.clause(tag, [!shown[0][cell][0], !shown[1][cell][0]]);
    }
    for (cell, number) in puzzle.numbers() {
        let tag = rule!("island", "the island in r{}c{} has just {} of the bridges");
        let (tag, own, number) =
            (tag.at(size.place_and(cell, number)), &ends[cell], number as usize);
        // Each way to share out one bridge too many is ruled out, and each to stop one short.
        for way in 0..3usize.pow(own.len() as u32) {
            let counts = (0..own.len()).map(|at| (own[at], way / 3usize.pow(at as u32) % 3));
            let sum: usize = counts.clone().map(|(_, count)| count).sum();
            if sum == number + 1 {
                e.model.clause(tag, counts.filter(|own| own.1 > 0).map(|(lits, n)| !lits[n - 1]));
            } else if sum + 1 == number {
                e.model.clause(tag, counts.filter(|own| own.1 < 2).map(|(lits, n)| lits[n]));
            }
        }
        if number > 2 * own.len() {
            e.clause(tag, []);
        }
    }
    let tag = rule!("connected", "the islands are connected").at([]);
    e.linked(tag, vec![Lit::TRUE; islands.len()], &links);
    e.spell_out(&Vec::from_iter(0..9), &|cell, value| {
        let part = |at: usize| {
            let ([one, two], count) = (shown[at][cell], bridges(value, WAYS[at]));
            [one.negated_if(count < 1), two.negated_if(count < 2)]
        };
        [part(0), part(1)].concat()
    });
    Ok(())
}

fn check(judge: &mut Judge) {
    let (puzzle, size, values) = (judge.puzzle, judge.size, judge.values);
    let is_island = |cell: usize| puzzle.clues[cell].is_some();
    let arriving = |cell: usize, side: Side| {
        size.step(cell, side.opposite()).map_or(0, |before| bridges(values[before], side))
    };
    for cell in size.cells() {
        let [across, down] = WAYS.map(|side| bridges(values[cell], side));
        let is_loose = |side: Side| {
            let leaving = bridges(values[cell], side);
            leaving > 0 && size.step(cell, side).is_none()
                || !is_island(cell) && leaving != arriving(cell, side)
        };
        if WAYS.into_iter().any(is_loose) {
            judge.broken([cell], format!("a bridge ends at {}, on no island", judge.name(cell)));
        } else if !is_island(cell) && across > 0 && down > 0 {
            judge.broken([cell], format!("bridges cross in {}", judge.name(cell)));
        }
        if let Some(number) = puzzle.clues[cell].number() {
            let found = across + down + arriving(cell, Side::East) + arriving(cell, Side::South);
            let counts = [found as usize, number as usize];
            judge.count(&[cell], counts, "bridge", &|judge| judge.clue(cell));
        }
    }
    let is_joined = |a: usize, b: usize| {
        let side = if a.abs_diff(b) == size.columns { Side::South } else { Side::East };
        bridges(values[a.min(b)], side) > 0
    };
    let mut parts = size.parts(&|_| true, &is_joined);
    parts.retain(|part| is_island(part[0]));
    judge.one_part(&parts, false, "the islands");
}
