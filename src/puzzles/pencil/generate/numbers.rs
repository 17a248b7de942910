//! Recipes for the genres in which numbers are filled in.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::draft::Draft;
use super::{Recipe, Thinning, rooms};
use crate::puzzle::Result;
use crate::puzzles::pencil::clue::Clue;
use crate::puzzles::pencil::size::{Side, Size, members, numbered};

pub(super) const RECIPES: &[Recipe] = &[
    Recipe { radius: 0, ..Recipe::new("kakuro", kakuro) },
    Recipe { radius: 0, ..Recipe::new("kenken", kenken) },
    Recipe { hard_up_to: 7, ..Recipe::new("skyscrapers", skyscrapers).thinned(Thinning::Singly) },
    Recipe::new("hidato", hidato).thinned(Thinning::Singly),
    Recipe::new("fillomino", fillomino).thinned(Thinning::InPairs),
];

const BLOCK: Clue = Clue::Sums { down: None, across: None };
const LONGEST_RUN: usize = 6;

/// The run of open cells through a cell, down or across.
fn run(size: Size, is_open: &[bool], cell: usize, side: Side) -> Vec<usize> {
    let beyond = |side| size.ray(cell, side).take_while(|&at| is_open[at]);
    beyond(side).chain([cell]).chain(beyond(side.opposite())).collect()
}

/// Connected open cells below and right of the rim, which are the same after a half turn.
fn crossword(d: &mut Draft) -> Vec<bool> {
    let size = d.size;
    let runs = |is_open: &[bool], cell| {
        [Side::South, Side::East].map(|side| run(size, is_open, cell, side).len())
    };
    let count = |is_open: &[bool]| is_open.iter().filter(|&&own| own).count();
    let mut is_open = Vec::from_iter(size.cells().map(|cell| !size.split(cell).contains(&0)));
    let inner = count(&is_open);
    for cell in [(); 2].map(|()| d.shuffled(size.cells())).concat() {
        let is_long = runs(&is_open, cell).iter().any(|&length| length > LONGEST_RUN);
        if !is_open[cell] || !is_long && 4 * count(&is_open) <= 3 * inner {
            continue;
        }
        let (mut fewer, mut next) = (is_open.clone(), Some(cell));
        while let Some(cell) = next {
            (fewer[cell], fewer[size.turned(cell) + size.columns + 1]) = (false, false);
            next = size.cells().find(|&at| fewer[at] && runs(&fewer, at).contains(&1));
        }
        let spans = size
            .lines()
            .skip(1)
            .all(|line| line.number == 0 || line.cells.iter().any(|&at| fewer[at]));
        if spans && count(&is_open) - count(&fewer) <= 4 && size.islands(&|at| fewer[at]).len() == 1
        {
            is_open = fewer;
        }
    }
    is_open
}

/// A digit leans to sums that few sets of digits make, for those leave the fewest rivals.
fn kakuro(d: &mut Draft, cells: &[usize]) -> Result<()> {
    let size = d.size;
    if d.puzzle.clued().next().is_none() {
        d.puzzle.clues =
            crossword(d).iter().map(|&open| if open { Clue::None } else { BLOCK }).collect();
    }
    let is_open = Vec::from_iter(d.puzzle.clues.iter().map(|clue| !clue.is_some()));
    let mut sets = [[0.0_f64; 46]; 10];
    for set in 0..512_usize {
        let sum: usize = (1..=9).filter(|digit| set >> (digit - 1) & 1 == 1).sum();
        sets[set.count_ones() as usize][sum] += 1.0;
    }
    let sweeps = if cells.len() == size.area() { 3 } else { 1 };
    for cell in d.shuffled(cells.repeat(sweeps)).into_iter().filter(|&cell| is_open[cell]) {
        let old = std::mem::take(&mut d.solution[cell]);
        let runs = [Side::South, Side::East].map(|side| {
            let digits = run(size, &is_open, cell, side).into_iter().map(|at| d.solution[at]);
            Vec::from_iter(digits.filter(|&digit| digit != 0))
        });
        let weight = |digit: u32| {
            let ways = |own: &Vec<u32>| match own.contains(&digit) {
                true => f64::INFINITY,
                false => sets[own.len() + 1][(own.iter().sum::<u32>() + digit) as usize],
            };
            // A roll of a few cells is there to change them.
            let pull = if digit == old && sweeps == 1 { 0.01 } else { 1.0 };
            pull * runs.iter().map(ways).product::<f64>().powi(-2) * d.random.random::<f64>()
        };
        let weights = (1..=9).map(weight);
        let best =
            (1..=9).zip(weights).filter(|own| own.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
        d.solution[cell] = best.map_or(0, |own| own.0);
    }
    for cell in size.cells().filter(|&cell| !is_open[cell]) {
        let sum = |side| {
            let sum = d.puzzle.open_ray(cell, side).map(|at| d.solution[at]).sum();
            (sum > 0).then_some(sum)
        };
        d.puzzle.clues[cell] = Clue::Sums { down: sum(Side::South), across: sum(Side::East) };
    }
    Ok(())
}

fn kenken(d: &mut Draft, cells: &[usize]) -> Result<()> {
    if d.hidden.is_empty() {
        d.solve_anew(cells, 1.0)?;
    }
    let cages = rooms::regrow(d, cells, &mut |d, free| {
        let area = *[2, 2, 2, 3, 3, 3, 4].choose(&mut d.random).unwrap_or(&2);
        rooms::blob(d, free, area)
    });
    for cage in cages {
        let values = Vec::from_iter(cage.iter().map(|&cell| u64::from(d.solution[cell])));
        let mut clues = vec![(values.iter().sum(), '+'), (values.iter().product(), '*')];
        if let [a, b] = values[..] {
            clues.push((a.abs_diff(b), '-'));
            clues.extend(
                [(a.max(b) / a.min(b), '/'); 3].iter().filter(|_| a.max(b) % a.min(b) == 0),
            );
        }
        let (target, sign) = clues[d.random.random_range(0..clues.len())];
        cage.iter().for_each(|&cell| d.puzzle.clues[cell] = Clue::None);
        d.puzzle.clues[cage[0]] = Clue::Target(target, (cage.len() > 1).then_some(sign));
    }
    d.puzzle.rooms = numbered(&d.hidden);
    Ok(())
}

fn skyscrapers(d: &mut Draft, cells: &[usize]) -> Result<()> {
    d.solve_anew(cells, 1.0)?;
    d.give_all();
    d.number_outside(|line| {
        let is_seen = |&at: &usize| line[..at].iter().all(|&before| before < line[at]);
        vec![(0..line.len()).filter(is_seen).count() as u32]
    });
    Ok(())
}

/// A snake is stirred by *backbites*: an end joins a neighbour, and the loop that this makes opens
/// at its other side. The first and the last number are always given.
fn hidato(d: &mut Draft, _: &[usize]) -> Result<()> {
    let size = d.size;
    let mut path = Vec::from_iter(size.cells());
    path.chunks_mut(size.columns).step_by(2).for_each(<[usize]>::reverse);
    for _ in 0..30 * size.area() {
        if d.chance(0.5) {
            path.reverse();
        }
        let next = d.any(size.near(path[0], 1));
        let at = path.iter().position(|&cell| Some(cell) == next).unwrap_or(0);
        path[..at].reverse();
    }
    (1..).zip(&path).for_each(|(number, &cell)| d.solution[cell] = number);
    d.kept = vec![path[0], path[size.area() - 1]];
    d.give_all();
    Ok(())
}

/// Where regions of one size touch, the checker has them rolled again.
fn fillomino(d: &mut Draft, cells: &[usize]) -> Result<()> {
    let size = d.size;
    rooms::regrow(d, cells, &mut |d, free| {
        let mut tries = (0..6).map(|_| {
            let area = d.random.random_range(2..=7);
            let blob = rooms::blob(d, free, area);
            let mut around = blob.iter().flat_map(|&cell| size.neighbours(cell));
            (around.any(|at| !free.contains(&at) && d.solution[at] as usize == blob.len()), blob)
        });
        let first = tries.next().unwrap_or_default();
        let blob = if first.0 { tries.find(|own| !own.0).unwrap_or(first).1 } else { first.1 };
        blob.iter().for_each(|&cell| d.solution[cell] = blob.len() as u32);
        blob
    });
    for region in members(&d.hidden) {
        region.iter().for_each(|&cell| d.solution[cell] = region.len() as u32);
    }
    d.give_all();
    Ok(())
}
