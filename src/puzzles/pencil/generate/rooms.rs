//! Random rooms, and the recipes for the genres whose clues or answers are rooms.

use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::draft::Draft;
use super::{Recipe, Thinning};
use crate::puzzle::Result;
use crate::puzzles::pencil::clue::{Clue, Lattice, WHITE};
use crate::puzzles::pencil::size::{Side, Size, members, numbered};

pub(super) const RECIPES: &[Recipe] = &[
    Recipe { radius: 0, ..Recipe::new("heyawake", heyawake).thinned(Thinning::Singly) },
    Recipe { mend: move_border, ..Recipe::new("norinori", norinori) },
    Recipe { radius: 0, ..Recipe::new("shikaku", shikaku) },
    Recipe { radius: 0, ..Recipe::new("galaxies", galaxies) },
];

/// Of so many ways to fill a gap with rooms, the one with the fewest rooms of one cell is taken.
const TRIES: usize = 8;

/// Cuts a room from some free cells. It may not be empty.
type Cutter<'c> = dyn FnMut(&mut Draft, &BTreeSet<usize>) -> Vec<usize> + 'c;

/// Replaces the hidden rooms in and beside some cells by those that `cut` makes, and returns these.
pub(super) fn regrow(d: &mut Draft, cells: &[usize], cut: &mut Cutter) -> Vec<Vec<usize>> {
    let size = d.size;
    d.hidden.resize(size.area(), 0);
    let around = cells.iter().flat_map(|&cell| size.neighbours(cell).chain([cell]));
    let old = BTreeSet::from_iter(around.map(|cell| d.hidden[cell]));
    let mut rooms = Vec::new();
    for gap in size.islands(&|cell| old.contains(&d.hidden[cell])) {
        let fill = |_| {
            let (mut free, mut own) = (BTreeSet::from_iter(gap.iter().copied()), Vec::new());
            while !free.is_empty() {
                let mut room = cut(d, &free);
                room.sort_unstable();
                room.iter().for_each(|cell| _ = free.remove(cell));
                own.push(room);
            }
            own
        };
        let lone = |rooms: &Vec<Vec<usize>>| rooms.iter().filter(|room| room.len() == 1).count();
        rooms.extend((0..TRIES).map(fill).min_by_key(lone).unwrap_or_default());
    }
    for (number, room) in (size.area() as u32..).zip(&rooms) {
        room.iter().for_each(|&cell| d.hidden[cell] = number);
    }
    d.hidden = numbered(&d.hidden);
    rooms
}

/// One of the cells with the fewest free neighbours, which would soonest be left alone.
fn tightest(
    d: &mut Draft,
    free: &BTreeSet<usize>,
    cells: impl Iterator<Item = usize>,
) -> Option<usize> {
    let room =
        |size: Size, cell: usize| size.neighbours(cell).filter(|at| free.contains(at)).count();
    d.shuffled(cells).into_iter().min_by_key(|&cell| room(d.size, cell))
}

/// Up to `area` connected cells.
pub(super) fn blob(d: &mut Draft, free: &BTreeSet<usize>, area: usize) -> Vec<usize> {
    let (size, mut blob) = (d.size, Vec::from_iter(tightest(d, free, free.iter().copied())));
    while blob.len() < area {
        let around = blob.iter().flat_map(|&cell| size.neighbours(cell));
        let Some(next) = d.any(around.filter(|at| free.contains(at) && !blob.contains(at))) else {
            break;
        };
        blob.push(next);
    }
    blob
}

/// A rectangle of up to `most` cells, which grows by a row or a column at a time.
fn rectangle(d: &mut Draft, free: &BTreeSet<usize>, most: usize) -> Vec<usize> {
    let (size, mut cells) = (d.size, Vec::from_iter(tightest(d, free, free.iter().copied())));
    let area = d.random.random_range(3..=most);
    loop {
        let grown = Side::ALL.map(|side| {
            let moved = cells.iter().filter_map(|&cell| size.step(cell, side));
            BTreeSet::from_iter(moved.chain(cells.iter().copied()))
        });
        let fits = |own: &BTreeSet<usize>| {
            (cells.len() + 1..=area).contains(&own.len()) && own.is_subset(free)
        };
        match d.any(grown.into_iter().filter(fits)) {
            Some(larger) => cells = larger.into_iter().collect(),
            None => return cells,
        }
    }
}

fn heyawake(d: &mut Draft, cells: &[usize]) -> Result<()> {
    let rolled = regrow(d, cells, &mut |d, free| rectangle(d, free, 12)).concat();
    d.puzzle.rooms = d.hidden.clone();
    d.solve_anew(&rolled, 0.8)?;
    let rooms = d.puzzle.members();
    d.number(|d, cell| {
        let room = &rooms[d.puzzle.rooms[cell] as usize];
        (room[0] == cell).then(|| d.tally(room.iter().copied()))
    });
    Ok(())
}

fn shikaku(d: &mut Draft, cells: &[usize]) -> Result<()> {
    let most = (d.size.area() / 3).clamp(4, 14);
    for room in regrow(d, cells, &mut |d, free| rectangle(d, free, most)) {
        room.iter().for_each(|&cell| d.puzzle.clues[cell] = Clue::None);
        d.puzzle.clues[room[d.random.random_range(0..room.len())]] =
            Clue::Number(room.len() as u32);
    }
    name_regions(d);
    Ok(())
}

/// The hidden rooms are the answer.
fn name_regions(d: &mut Draft) {
    d.solution = d.puzzle.renamed(&Vec::from_iter(d.hidden.iter().map(|room| room + 1)));
}

/// A point of the lattice is the sum of the rows and of the columns of two cells that it mirrors.
fn galaxies(d: &mut Draft, cells: &[usize]) -> Result<()> {
    let (size, points) = (d.size, Lattice::Points.of(d.size));
    let middle = |a: usize, b: usize| {
        let (a, b) = (size.split(a), size.split(b));
        points.cell(a[0] + b[0], a[1] + b[1])
    };
    // It starts with a cell that is easily left alone, and keeps the best of a few dots near that.
    let cut = &mut |d: &mut Draft, free: &BTreeSet<usize>| {
        let first = tightest(d, free, free.iter().copied()).unwrap_or(0);
        let area = d.random.random_range(3..=size.area().min(48) / 3);
        let mut best = vec![first];
        for other in
            d.shuffled(size.near(first, 3).filter(|at| free.contains(at))).into_iter().take(6)
        {
            let (dot, mut galaxy) = (middle(first, other), size.under(middle(first, other)));
            while galaxy.iter().all(|at| free.contains(at)) {
                let is_new = |at: &usize| free.contains(at) && !galaxy.contains(at);
                let around = galaxy.iter().flat_map(|&cell| size.neighbours(cell)).filter(is_new);
                let pairs =
                    around.filter_map(|at| Some([at, size.turned_about(dot, at).filter(is_new)?]));
                let mut pairs = d.shuffled(pairs).into_iter();
                match pairs.clone().find(|pair| pair.contains(&first)).or(pairs.next()) {
                    Some(pair) if galaxy.len() < area => galaxy.extend(pair),
                    _ if galaxy.contains(&first) && galaxy.len() > best.len() => {
                        best = galaxy.clone()
                    }
                    _ => break,
                }
            }
        }
        best
    };
    regrow(d, cells, cut);
    d.puzzle.clues.fill(Clue::None);
    for galaxy in members(&d.hidden) {
        d.puzzle.clues[middle(galaxy[0], galaxy[galaxy.len() - 1])] = Clue::Number(WHITE);
    }
    name_regions(d);
    Ok(())
}

/// A room has two shaded cells, which need not be of one domino.
fn norinori(d: &mut Draft, _: &[usize]) -> Result<()> {
    let size = d.size;
    d.solution.fill(0);
    // In reading order with some jitter, they lie closer than at random.
    let mut pairs = Vec::from_iter(size.pairs());
    pairs.sort_by_cached_key(|pair| pair[0] + d.random.random_range(0..size.columns));
    for pair in pairs {
        if d.tally(pair.iter().flat_map(|&cell| size.neighbours(cell))) == 0 {
            pair.iter().for_each(|&cell| d.solution[cell] = 1);
        }
    }
    let shaded = Vec::from_iter(size.cells().filter(|&at| d.solution[at] == 1).map(|at| vec![at]));
    let rooms = (0..TRIES).find_map(|_| around(size, &shaded, 2, &mut d.random));
    d.puzzle.rooms = rooms.unwrap_or(vec![0; size.area()]);
    Ok(())
}

/// Now and then the rival first takes the solution's place, since its cells may not be movable.
pub(super) fn move_border(d: &mut Draft, rival: &[u32]) -> bool {
    let mut rival = rival.to_vec();
    if d.chance(0.3) {
        std::mem::swap(&mut d.solution, &mut rival);
    }
    let is_moved = spoil(d.size, &mut d.puzzle.rooms, [&d.solution, &rival], &mut d.random);
    d.puzzle.rooms = numbered(&d.puzzle.rooms);
    is_moved
}

/// Connected rooms that hold `each` of the pieces. A patch grows around every piece, and neighbouring
/// patches are joined. `None` if some were left over.
pub(crate) fn around(
    size: Size,
    pieces: &[Vec<usize>],
    each: usize,
    random: &mut ChaCha8Rng,
) -> Option<Vec<u32>> {
    let mut patches = vec![None; size.area()];
    let (mut growing, mut borders) = (Vec::new(), vec![BTreeSet::new(); pieces.len()]);
    for (patch, &cell) in
        pieces.iter().enumerate().flat_map(|(at, own)| own.iter().map(move |cell| (at, cell)))
    {
        patches[cell] = Some(patch);
        growing.extend(size.neighbours(cell).map(|next| (patch, next)));
    }
    while !growing.is_empty() {
        let (patch, cell) = growing.swap_remove(random.random_range(0..growing.len()));
        match patches[cell] {
            Some(other) => borders[patch].extend((other != patch).then_some(other)),
            None => {
                patches[cell] = Some(patch);
                growing.extend(size.neighbours(cell).map(|next| (patch, next)));
            }
        }
    }
    // The patch with the fewest free neighbours joins first, so that few are cut off.
    let mut room_of = vec![None; pieces.len()];
    for room in 0..pieces.len() / each {
        let mut near = Vec::from_iter(0..pieces.len());
        for joined in 0..each {
            let is_free = |&&patch: &&usize| room_of[patch].is_none();
            let choice = |&&patch: &&usize| borders[patch].iter().filter(is_free).count();
            let patch = *near.iter().filter(is_free).min_by_key(choice)?;
            if joined == 0 {
                near.clear();
            }
            near.extend(&borders[patch]);
            room_of[patch] = Some(room);
        }
    }
    patches.into_iter().map(|patch| room_of[patch?]).collect::<Option<Vec<_>>>().map(numbered)
}

/// Gives a cell that only the rival marks to a neighbouring room. That spoils the rival, whose rooms
/// no longer have their counts, and cannot harm the solution. It may let other rivals in, but cells
/// tend to go from small rooms to large ones, and small rooms leave few choices. A room seldom shrinks
/// to its marks alone, and to one cell only if there is no other way. Says whether a cell was moved.
pub(crate) fn spoil(
    size: Size,
    rooms: &mut [u32],
    [solution, rival]: [&[u32]; 2],
    random: &mut ChaCha8Rng,
) -> bool {
    let all = members(rooms);
    let spare = |room: u32| all[room as usize].iter().filter(|&&cell| solution[cell] == 0).count();
    let is_single = solution.iter().sum::<u32>() as usize == all.len();
    let mut moves = |is_wanted: &dyn Fn(usize) -> bool| {
        let mut moves = Vec::new();
        for cell in size.cells().filter(|&cell| solution[cell] == 0 && is_wanted(cell)) {
            let others =
                size.neighbours(cell).map(|next| rooms[next]).filter(|&room| room != rooms[cell]);
            let Some(&other) = Vec::from_iter(others).choose(random) else { continue };
            let parts = size.islands(&|at| at != cell && rooms[at] == rooms[cell]);
            // What the cell cuts off from the marks goes with it.
            let (marked, loose): (Vec<_>, Vec<_>) =
                parts.into_iter().partition(|part| part.iter().any(|&at| solution[at] != 0));
            let cells = [loose.concat(), vec![cell]].concat();
            moves.extend((marked.len() == 1).then_some((cells, rooms[cell], other)));
        }
        let is_modest = |(cells, own, _): &(Vec<usize>, u32, u32)| spare(*own) > cells.len();
        if moves.iter().any(is_modest) && (is_single || random.random_ratio(3, 4)) {
            moves.retain(is_modest);
        }
        let some = moves.choose_multiple(random, 4).cloned();
        some.max_by_key(|&(_, own, other)| {
            100 * all[other as usize].len() / all[own as usize].len()
        })
    };
    // Where none of the rival's cells can move, one beside them may open a way.
    let is_near = |cell: usize| size.near(cell, 1).any(|at| rival[at] != solution[at]);
    let chosen = moves(&|cell| rival[cell] != 0).or_else(|| moves(&is_near));
    chosen.map(|(cells, _, other)| cells.iter().for_each(|&cell| rooms[cell] = other)).is_some()
}
