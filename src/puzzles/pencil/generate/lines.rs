//! Recipes for the genres in which lines are drawn.

use rand::Rng;

use super::draft::Draft;
use super::{Recipe, Thinning};
use crate::puzzle::Result;
use crate::puzzles::pencil::answer::{DOWN, SHADED, bridges};
use crate::puzzles::pencil::clue::{BLACK, Clue, WHITE};
use crate::puzzles::pencil::size::{Side, Size};

pub(super) const RECIPES: &[Recipe] = &[
    Recipe::new("slitherlink", slitherlink).thinned(Thinning::InPairs),
    Recipe { mend: more_pearls, ..Recipe::new("masyu", masyu).thinned(Thinning::Singly) },
    Recipe { mend: turn_arrow, ..Recipe::new("yajilin", yajilin).annealed() },
    Recipe::new("numberlink", numberlink),
    Recipe::new("hashi", hashi),
    Recipe::new("slant", slant).thinned(Thinning::Singly),
];

/// The hidden inside of a loop starts as one cell.
fn seed(d: &mut Draft, size: Size) {
    if d.hidden.is_empty() {
        d.hidden = vec![0; size.area()];
        d.hidden[size.cell(size.rows / 2, size.columns / 2)] = 1;
    }
}

fn slitherlink(d: &mut Draft, cells: &[usize]) -> Result<()> {
    seed(d, d.size);
    d.wander(d.size, cells, Some(0), [1.3, 0.0]);
    d.solution = d.puzzle.outlined(&d.hidden);
    d.number(|d, cell| Some(d.solution[cell].count_ones() as usize));
    Ok(())
}

/// The grid of the faces between the cells' middles.
fn faces(size: Size) -> Size {
    Size { rows: size.rows - 1, columns: size.columns - 1 }
}

/// A loop through the cells, around the hidden faces.
fn loop_through(d: &mut Draft, cells: &[usize], costs: [f64; 2]) {
    let faces = faces(d.size);
    seed(d, faces);
    let near = Vec::from_iter(cells.iter().flat_map(|&cell| faces.around_corner(cell)).flatten());
    d.wander(faces, &Vec::from_iter(std::collections::BTreeSet::from_iter(near)), Some(0), costs);
    for cell in d.size.cells() {
        let [a, b, c, e] = faces.around_corner(cell).map(|face| face.map_or(0, |at| d.hidden[at]));
        let exits = [a ^ b, c ^ e, a ^ c, b ^ e].into_iter().zip(Side::ALL);
        d.solution[cell] = exits.map(|(is_exit, side)| is_exit * side.bit()).sum();
    }
}

fn pearl(size: Size, values: &[u32], cell: usize) -> Option<usize> {
    let is_straight = |at: usize| values[at] == 3 || values[at] == 12;
    let exits = Side::ALL.into_iter().filter(|side| values[cell] & side.bit() > 0);
    let straight = exits.filter_map(|side| size.step(cell, side)).filter(|&at| is_straight(at));
    match (is_straight(cell), straight.count()) {
        (true, 0 | 1) => Some(WHITE as usize),
        (false, 2) => Some(BLACK as usize),
        _ => None,
    }
}

fn masyu(d: &mut Draft, cells: &[usize]) -> Result<()> {
    loop_through(d, cells, [2.0, 0.8]);
    d.number(|d, cell| pearl(d.size, &d.solution, cell));
    Ok(())
}

/// A rival that has room for more pearls takes the solution's place.
fn more_pearls(d: &mut Draft, rival: &[u32]) -> bool {
    let (size, faces) = (d.size, faces(d.size));
    if size.cells().filter_map(|cell| pearl(size, rival, cell)).count() == d.puzzle.clued().count()
    {
        return false;
    }
    for face in faces.cells() {
        let [row, column] = faces.split(face);
        let is_crossed = rival[size.cell(row, column)] & Side::South.bit() > 0;
        d.hidden[face] =
            faces.step(face, Side::West).map_or(0, |at| d.hidden[at]) ^ u32::from(is_crossed);
    }
    d.solution = rival.to_vec();
    d.number(|d, cell| pearl(d.size, &d.solution, cell));
    true
}

fn arrow(size: Size, values: &[u32], cell: usize, side: Side) -> Clue {
    Clue::Arrow(size.ray(cell, side).filter(|&at| values[at] == SHADED).count() as u32, side)
}

/// A first loop wanders, and what it leaves out is shaded where it may be, and else a clue. Later
/// rolls strew clues, and have the solver lay the loop around them.
fn yajilin(d: &mut Draft, cells: &[usize]) -> Result<()> {
    let (size, old) = (d.size, d.puzzle.clues.clone());
    if d.hidden.is_empty() {
        loop_through(d, cells, [1.4, 0.0]);
        for cell in d.shuffled(size.cells()) {
            if d.solution[cell] == 0 && size.neighbours(cell).all(|at| d.solution[at] != SHADED) {
                d.solution[cell] = SHADED;
            }
        }
    } else {
        for &cell in cells {
            d.puzzle.clues[cell] = if d.chance(0.15) { Clue::Blank } else { Clue::None };
        }
        d.solve_anew(cells, 0.5)?;
    }
    for cell in size.cells() {
        d.puzzle.clues[cell] = match old[cell] {
            _ if d.solution[cell] != 0 => Clue::None,
            Clue::Arrow(_, side) if !cells.contains(&cell) => arrow(size, &d.solution, cell, side),
            _ => aimed(d, cell),
        };
    }
    Ok(())
}

/// An arrow that points at something, if it can.
fn aimed(d: &mut Draft, cell: usize) -> Clue {
    let sides = d.shuffled(Side::ALL).into_iter().filter(|&side| d.size.step(cell, side).is_some());
    let arrows = sides.map(|side| arrow(d.size, &d.solution, cell, side));
    arrows.min_by_key(|arrow| matches!(arrow, Clue::Arrow(0, _))).unwrap_or(Clue::Blank)
}

/// Now and then, an arrow turns to where the rival has another count.
fn turn_arrow(d: &mut Draft, rival: &[u32]) -> bool {
    let all = d.puzzle.clued().flat_map(|cell| Side::ALL.map(|side| (cell, side)));
    let both =
        |(cell, side)| (cell, [&d.solution, rival].map(|own| arrow(d.size, own, cell, side)));
    let telling = Vec::from_iter(all.map(both).filter(|(_, [ours, theirs])| ours != theirs));
    let chosen = d.any(telling).filter(|_| d.chance(0.4));
    chosen.map(|(cell, [clue, _])| d.puzzle.clues[cell] = clue).is_some()
}

/// The pieces are paths that cover the grid, and never run beside themselves. An end bites into a
/// neighbouring path and takes a part of it over; if that is all of it, there is a path less.
fn numberlink(d: &mut Draft, cells: &[usize]) -> Result<()> {
    let size = d.size;
    if d.pieces.is_empty() {
        d.pieces = size.cells().map(|cell| vec![cell]).collect();
    }
    let mut owners = vec![0; size.area()];
    for (path, own) in d.pieces.iter().enumerate() {
        own.iter().for_each(|&cell| owners[cell] = path);
    }
    let sweeps = if cells.len() == size.area() { 400 } else { 10 };
    for _ in 0..sweeps * cells.len() {
        let end = cells[d.random.random_range(0..cells.len())];
        let Some(next) = size.step(end, Side::ALL[d.random.random_range(0..4)]) else { continue };
        let (path, other) = (owners[end], owners[next]);
        if d.pieces[path][0] == end {
            d.pieces[path].reverse();
        }
        if path == other || d.pieces[path].last() != Some(&end) {
            continue;
        }
        if d.chance(0.5) {
            d.pieces[other].reverse();
        }
        let at = d.pieces[other].iter().position(|&cell| cell == next).unwrap_or(0);
        let touches = d.pieces[other][at..].iter().flat_map(|&cell| size.neighbours(cell));
        let leaves_stub = (1..3).contains(&at) && d.pieces[path].len() >= 3;
        if touches.filter(|&cell| owners[cell] == path).count() == 1 && !leaves_stub {
            let taken = d.pieces[other].split_off(at);
            taken.iter().for_each(|&cell| owners[cell] = path);
            d.pieces[path].extend(taken);
        }
    }
    // Shorter paths leave fewer rivals, and are easier to find.
    let is_later = cells.len() < size.area();
    for &cell in cells.iter().filter(|_| is_later) {
        let at = d.pieces[owners[cell]].iter().position(|&own| own == cell).unwrap_or(0);
        if at >= 3 && at + 3 <= d.pieces[owners[cell]].len() && d.chance(0.15) {
            let rest = d.pieces[owners[cell]].split_off(at);
            d.pieces.push(rest);
        }
    }
    d.pieces.retain(|path| !path.is_empty());
    lay_paths(d);
    Ok(())
}

/// A path of fewer than three cells is left unused.
fn lay_paths(d: &mut Draft) {
    d.solution.fill(0);
    d.puzzle.clues.fill(Clue::None);
    d.pieces.sort_by_key(|path| path[0].min(path[path.len() - 1]));
    for (number, path) in (1..).zip(d.pieces.iter().filter(|path| path.len() > 2)) {
        for (pair, side) in path.windows(2).flat_map(|pair| Side::ALL.map(|side| (pair, side))) {
            if d.size.step(pair[0], side) == Some(pair[1]) {
                d.solution[pair[0]] |= side.bit();
                d.solution[pair[1]] |= side.opposite().bit();
            }
        }
        for end in [path[0], path[path.len() - 1]] {
            d.puzzle.clues[end] = Clue::Number(number);
        }
    }
}

/// The islands grow as a tree, and never touch. A roll changes the bridges, but takes none away.
fn hashi(d: &mut Draft, cells: &[usize]) -> Result<()> {
    let size = d.size;
    let is_island = |d: &Draft, cell: usize| d.puzzle.clues[cell].is_some();
    // From an island, over the water that follows, to the right or downwards.
    let build = |d: &mut Draft, from: usize, side: Side| {
        let unit = if side == Side::East { 1 } else { DOWN };
        let count = 1 + u32::from(d.chance(0.4));
        for cell in Vec::from_iter(d.puzzle.open_ray(from, side).chain([from])) {
            d.solution[cell] =
                d.solution[cell] - unit * bridges(d.solution[cell], side) + unit * count;
        }
    };
    if d.puzzle.clued().next().is_none() {
        d.puzzle.clues[d.random.random_range(size.cells())] = Clue::Blank;
        for _ in 0..30 * size.area() {
            let from = d.any(Vec::from_iter(d.puzzle.clued())).unwrap_or(0);
            let (side, length) =
                (Side::ALL[d.random.random_range(0..4)], d.random.random_range(2..=5));
            let way = Vec::from_iter(size.ray(from, side).take(length));
            let Some(&to) = way.get(length - 1) else { continue };
            let is_apart = size.neighbours(to).all(|at| !is_island(d, at));
            if is_apart && way.iter().all(|&at| !is_island(d, at) && d.solution[at] == 0) {
                d.puzzle.clues[to] = Clue::Blank;
                build(d, from.min(to), if from < to { side } else { side.opposite() });
            }
        }
    }
    for &cell in cells {
        for side in [Side::East, Side::South] {
            let water = Vec::from_iter(d.puzzle.open_ray(cell, side));
            let has_end = is_island(d, cell) && size.ray(cell, side).count() > water.len();
            let is_free = d.tally(water) == 0;
            if has_end && (bridges(d.solution[cell], side) > 0 || is_free && d.chance(0.4)) {
                build(d, cell, side);
            }
        }
    }
    d.number(|d, cell| {
        let count = |side: Side| {
            let before = size.step(cell, side.opposite());
            [Some(cell), before]
                .iter()
                .flatten()
                .map(|&at| bridges(d.solution[at], side))
                .sum::<u32>()
        };
        is_island(d, cell).then(|| (count(Side::East) + count(Side::South)) as usize)
    });
    Ok(())
}

/// In the plane, at most one of a cell's diagonals can close a loop, so this is never stuck.
fn slant(d: &mut Draft, cells: &[usize]) -> Result<()> {
    let (size, corners) = (d.size, d.size.corners());
    let ends = |cell: usize, value: u32| {
        let ([row, column], rises) = (size.split(cell), usize::from(value == 2));
        [corners.cell(row + rises, column), corners.cell(row + 1 - rises, column + 1)]
    };
    cells.iter().for_each(|&cell| d.solution[cell] = 0);
    let (mut trees, mut order) = (Vec::from_iter(corners.cells()), d.shuffled(size.cells()));
    order.sort_by_key(|&cell| d.solution[cell] == 0);
    for cell in order {
        if d.solution[cell] == 0 {
            let value = d.random.random_range(1..=2);
            let [a, b] = ends(cell, value).map(|end| trees[end]);
            d.solution[cell] = if a == b { 3 - value } else { value };
        }
        let [a, b] = ends(cell, d.solution[cell]).map(|end| trees[end]);
        trees.iter_mut().filter(|tree| **tree == a).for_each(|tree| *tree = b);
    }
    d.number(|d, corner| {
        let around = size.around_corner(corner).into_iter().flatten();
        Some(around.filter(|&cell| ends(cell, d.solution[cell]).contains(&corner)).count())
    });
    Ok(())
}
