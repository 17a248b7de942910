//! The recipe for LITS. Nearly any cell beside a tetromino lets another one fit its room, so the rooms
//! grow where that is not so.

use std::collections::{BTreeSet, HashSet};

use super::draft::Draft;
use super::{Recipe, rooms};
use crate::puzzle::Result;
use crate::puzzles::pencil::size::{Size, numbered};

pub(super) const RECIPES: &[Recipe] = &[Recipe {
    radius: 0,
    mend: |d, rival| d.chance(0.5) && rooms::move_border(d, rival),
    ..Recipe::new("lits", lits).annealed()
}];

/// The squared distances between its cells tell the shapes apart, however they are turned.
fn shape(size: Size, piece: &[usize]) -> usize {
    let pairs =
        piece.iter().flat_map(|&a| piece.iter().map(move |&b| [a, b].map(|at| size.split(at))));
    pairs.map(|[a, b]| a[0].abs_diff(b[0]).pow(2) + a[1].abs_diff(b[1]).pow(2)).sum()
}

/// Those with this cell, among the cells that are free.
fn tetrominoes(size: Size, cell: usize, is_free: &dyn Fn(usize) -> bool) -> BTreeSet<Vec<usize>> {
    let grown = |piece: Vec<usize>| {
        let around = piece.iter().flat_map(|&own| size.neighbours(own));
        let added = |next: usize| BTreeSet::from_iter(piece.iter().copied().chain([next]));
        let fresh = around.filter(|&at| is_free(at) && !piece.contains(&at));
        Vec::from_iter(fresh.map(|next| Vec::from_iter(added(next))))
    };
    (1..4).fold(BTreeSet::from([vec![cell]]), |all, _| all.into_iter().flat_map(grown).collect())
}

/// Whether a piece may join those whose shapes the cells have; an unshaded cell has 0.
fn fits(size: Size, shapes: &[usize], piece: &[usize]) -> bool {
    let (own, is_shaded) =
        (shape(size, piece), |cell: &usize| shapes[*cell] != 0 || piece.contains(cell));
    let mut squares =
        piece.iter().flat_map(|&cell| size.near(cell, 1)).filter_map(|at| size.square(at));
    piece.iter().flat_map(|&cell| size.neighbours(cell)).all(|at| shapes[at] != own)
        && !squares.any(|square| square.iter().all(is_shaded))
}

fn paint(size: Size, shapes: &mut [usize], piece: &[usize], is_there: bool) {
    piece.iter().for_each(|&cell| shapes[cell] = if is_there { shape(size, piece) } else { 0 });
}

/// The tetrominoes at the cells make way, and others are added for as long as they fit.
fn lits(d: &mut Draft, cells: &[usize]) -> Result<()> {
    let (size, old) = (d.size, d.puzzle.rooms.clone());
    let rolled = BTreeSet::from_iter(cells.iter().map(|&cell| old[cell]));
    let (mut pieces, mut shapes) = (d.puzzle.members(), vec![0; size.area()]);
    pieces.iter_mut().for_each(|room| room.retain(|&cell| d.solution[cell] != 0));
    pieces.retain(|piece| piece.len() == 4 && !rolled.contains(&old[piece[0]]));
    pieces.iter().for_each(|piece| paint(size, &mut shapes, piece, true));
    let free = Vec::from_iter(size.cells().filter(|&cell| rolled.contains(&old[cell])));
    loop {
        let count = pieces.len();
        for cell in d.shuffled(free.iter().copied()) {
            let is_beside = pieces.is_empty() || size.neighbours(cell).any(|at| shapes[at] != 0);
            if shapes[cell] == 0 && is_beside {
                let all = tetrominoes(size, cell, &|at| shapes[at] == 0).into_iter();
                let Some(piece) = d.any(all.filter(|piece| fits(size, &shapes, piece))) else {
                    continue;
                };
                paint(size, &mut shapes, &piece, true);
                pieces.push(piece);
            }
        }
        if pieces.len() == count {
            break;
        }
    }
    d.solution = shapes.iter().map(|&shape| u32::from(shape != 0)).collect();
    d.puzzle.rooms = numbered(grow_rooms(d, &pieces, &mut shapes, &old));
    Ok(())
}

/// Each cell's piece. A cell joins a room in which no other tetromino could then stand in for the
/// piece, if there is one; and best the room that it had.
fn grow_rooms(
    d: &mut Draft,
    pieces: &[Vec<usize>],
    shapes: &mut [usize],
    old: &[u32],
) -> Vec<Option<usize>> {
    let (size, mut risky) = (d.size, HashSet::new());
    let mut rooms = vec![None; size.area()];
    (0..)
        .zip(pieces)
        .for_each(|(room, piece)| piece.iter().for_each(|&cell| rooms[cell] = Some(room)));
    loop {
        let free = size.cells().filter(|&cell| rooms[cell].is_none());
        let ways = free.flat_map(|cell| size.neighbours(cell).map(move |next| (cell, next)));
        let ways = d.shuffled(ways.filter_map(|(cell, next)| Some((cell, rooms[next]?))));
        let is_new = |&(cell, room): &(usize, usize)| old[cell] != old[pieces[room][0]];
        let Some((cell, room)) =
            ways.into_iter().min_by_key(|way| (risky.contains(way), is_new(way)))
        else {
            return rooms;
        };
        paint(size, shapes, &pieces[room], false);
        let stands_in = |piece: &Vec<usize>| {
            fits(size, shapes, piece)
                && size.islands(&|at| shapes[at] != 0 || piece.contains(&at)).len() == 1
        };
        let has_rival =
            tetrominoes(size, cell, &|at| rooms[at] == Some(room)).iter().any(stands_in);
        paint(size, shapes, &pieces[room], true);
        if !has_rival || !risky.insert((cell, room)) {
            rooms[cell] = Some(room);
        }
    }
}
