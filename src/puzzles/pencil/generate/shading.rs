//! Recipes for the genres in which cells are shaded, or something is placed in them.

use rand::Rng;

use super::draft::Draft;
use super::{Recipe, Thinning};
use crate::puzzle::Result;
use crate::puzzles::pencil::clue::Clue;
use crate::puzzles::pencil::size::Side;

pub(super) const RECIPES: &[Recipe] = &[
    Recipe::new("nonogram", nonogram),
    Recipe { radius: 0, mend: trim_island, ..Recipe::new("nurikabe", nurikabe).annealed() },
    Recipe::new("hitori", hitori),
    Recipe::new("akari", akari).thinned(Thinning::Singly),
    Recipe::new("kurodoko", kurodoko).thinned(Thinning::InPairs),
    Recipe { radius: 2, ..Recipe::new("yinyang", yinyang).thinned(Thinning::Singly) },
    Recipe::new("tents", tents),
    Recipe::new("binairo", binairo).thinned(Thinning::Singly),
];

const LARGEST_ISLAND: usize = 7;

/// A cell leans to the colour of its neighbours, which gives blots and not noise.
fn nonogram(d: &mut Draft, cells: &[usize]) -> Result<()> {
    cells.iter().for_each(|&cell| d.solution[cell] = d.chance(0.56).into());
    for cell in d.shuffled(cells.iter().copied()) {
        let around = d.size.neighbours(cell);
        let share = d.tally(around.clone()) as f64 / around.count() as f64;
        d.solution[cell] = d.chance(0.1 + 0.8 * share).into();
    }
    d.number_outside(|line| {
        line.split(|&value| value == 0).map(|run| run.len() as u32).filter(|&run| run > 0).collect()
    });
    Ok(())
}

/// The islands near the cells sink. Then land rises wherever the sea has 2x2 cells.
fn nurikabe(d: &mut Draft, cells: &[usize]) -> Result<()> {
    let size = d.size;
    let islands = |d: &Draft, value: u32| size.islands(&|cell| d.solution[cell] == value);
    let is_near = |&at: &usize| cells.iter().any(|&cell| size.distance(at, cell) <= 1);
    for cell in islands(d, 0).into_iter().filter(|own| own.iter().any(is_near)).flatten() {
        (d.solution[cell], d.puzzle.clues[cell]) = (1, Clue::None);
    }
    let largest = d.random.random_range(3..=LARGEST_ISLAND);
    // Raises a cell unless that parts the sea or makes too large an island.
    let raise = |d: &mut Draft, cell: usize| {
        let was_sea = std::mem::take(&mut d.solution[cell]);
        let fits = |own: &Vec<usize>| own.len() <= largest || !own.contains(&cell);
        let is_fine = was_sea == 1 && islands(d, 0).iter().all(fits) && islands(d, 1).len() == 1;
        d.solution[cell] = if is_fine { 0 } else { was_sea };
        is_fine
    };
    for square in d.shuffled(size.squares()) {
        if d.tally(square) < 4 {
            continue;
        }
        let mut corners = d.shuffled(square);
        let is_inland = |&cell: &usize| size.neighbours(cell).all(|at| d.solution[at] == 1);
        corners.sort_by_key(is_inland);
        if let Some(cell) = corners.into_iter().find(|&cell| raise(d, cell)) {
            // An island of one cell is dull.
            if size.neighbours(cell).all(|at| d.solution[at] == 1) {
                d.shuffled(size.neighbours(cell)).into_iter().any(|next| raise(d, next));
            }
        }
    }
    for island in islands(d, 0) {
        let old = island.iter().copied().find(|&cell| d.puzzle.clues[cell].is_some());
        island.iter().for_each(|&cell| d.puzzle.clues[cell] = Clue::None);
        let cell = old.unwrap_or(island[d.random.random_range(0..island.len())]);
        d.puzzle.clues[cell] = Clue::Number(island.len() as u32);
    }
    Ok(())
}

/// Mostly, a cell that the rival shades sinks if it can, or else gets the clue of its island.
fn trim_island(d: &mut Draft, rival: &[u32]) -> bool {
    let tips = Vec::from_iter(d.size.cells().filter(|&cell| rival[cell] > d.solution[cell]));
    let Some(tip) = d.any(tips).filter(|_| d.chance(0.85)) else { return false };
    let mut islands = d.size.islands(&|cell| d.solution[cell] == 0).into_iter();
    let island = islands.find(|own| own.contains(&tip)).unwrap_or_default();
    let Some(&clue) = island.iter().find(|&&cell| d.puzzle.clues[cell].is_some()) else {
        return false;
    };
    (d.solution[tip], d.puzzle.clues[clue]) = (1, Clue::Number(island.len() as u32 - 1));
    if d.chance(0.6) || !d.puzzle.faults(&d.solution).is_empty() {
        (d.solution[tip], d.puzzle.clues[clue]) = (0, Clue::None);
        d.puzzle.clues[tip] = Clue::Number(island.len() as u32);
    }
    true
}

/// Shades each of the cells with this probability, if it touches no other and cuts nothing off.
fn scatter(d: &mut Draft, cells: &[usize], probability: f64) {
    for cell in d.shuffled(cells.iter().copied()) {
        if d.tally(d.size.neighbours(cell).chain([cell])) == 0 && d.chance(probability) {
            d.solution[cell] = 1;
            d.solution[cell] = u32::from(d.size.islands(&|at| d.solution[at] == 0).len() == 1);
        }
    }
}

/// The unshaded cells show a hidden Latin square. No more can be shaded, or that would be a rival.
fn hitori(d: &mut Draft, cells: &[usize]) -> Result<()> {
    let size = d.size;
    if d.hidden.is_empty() {
        let order = size.rows.max(size.columns);
        let [rows, columns, numbers] = [(); 3].map(|()| d.shuffled(0..order));
        let number = |[row, column]: [usize; 2]| numbers[(rows[row] + columns[column]) % order] + 1;
        d.hidden = size.cells().map(|cell| number(size.split(cell)) as u32).collect();
    }
    cells.iter().for_each(|&cell| d.solution[cell] = 0);
    let old = d.solution.clone();
    scatter(d, &Vec::from_iter(size.cells()), 1.0);
    for cell in size.cells() {
        let lines = Side::ALL.into_iter().flat_map(|side| size.ray(cell, side));
        let seen = Vec::from_iter(lines.filter(|&at| d.solution[at] == 0).map(|at| d.hidden[at]));
        let is_fine = d.puzzle.clues[cell].number().is_some_and(|own| seen.contains(&own));
        if d.solution[cell] == 0 {
            d.puzzle.clues[cell] = Clue::Number(d.hidden[cell]);
        } else if old[cell] == 0 || !is_fine {
            d.puzzle.clues[cell] = Clue::Number(d.any(seen).unwrap_or(1));
        }
    }
    Ok(())
}

/// The walls are the same after a half turn.
fn akari(d: &mut Draft, cells: &[usize]) -> Result<()> {
    let size = d.size;
    for &cell in cells {
        let wall = if d.chance(0.22) { Clue::Blank } else { Clue::None };
        (d.puzzle.clues[cell], d.puzzle.clues[size.turned(cell)]) = (wall, wall);
        (d.solution[cell], d.solution[size.turned(cell)]) = (0, 0);
    }
    let is_lit = |d: &Draft, cell: usize| {
        Side::ALL.into_iter().any(|side| d.tally(d.puzzle.open_ray(cell, side)) > 0)
    };
    for cell in size.cells() {
        d.solution[cell] &= u32::from(!is_lit(d, cell));
    }
    // Bulbs beside walls come first, since only those can be counted.
    let mut open = d.shuffled(size.cells());
    open.sort_by_key(|&cell| !size.neighbours(cell).any(|at| d.puzzle.clues[at].is_some()));
    for cell in open {
        d.solution[cell] = u32::from(!d.puzzle.clues[cell].is_some() && !is_lit(d, cell));
    }
    d.number(|d, cell| d.puzzle.clues[cell].is_some().then(|| d.tally(size.neighbours(cell))));
    Ok(())
}

fn kurodoko(d: &mut Draft, cells: &[usize]) -> Result<()> {
    cells.iter().for_each(|&cell| d.solution[cell] = 0);
    scatter(d, cells, 0.7);
    d.number(|d, cell| {
        let seen = |side| d.size.ray(cell, side).take_while(|&at| d.solution[at] == 0).count();
        (d.tally([cell, d.size.turned(cell)]) == 0)
            .then(|| 1 + Side::ALL.map(seen).iter().sum::<usize>())
    });
    Ok(())
}

/// The border between the colours must pass every corner, or 2x2 cells would be alike.
fn yinyang(d: &mut Draft, cells: &[usize]) -> Result<()> {
    let size = d.size;
    if d.hidden.is_empty() {
        // Two combs, with their backs along the top and the bottom.
        let is_upper =
            |[row, column]: [usize; 2]| row == 0 || row + 1 < size.rows && column % 2 == 0;
        d.hidden = size.cells().map(|cell| is_upper(size.split(cell)).into()).collect();
    }
    for cost in [0.2, 0.7, 1.5, 3.0, 8.0] {
        d.wander(size, cells, None, [cost, 0.0]);
    }
    d.solution = d.hidden.iter().map(|colour| colour + 1).collect();
    d.give_all();
    Ok(())
}

/// A piece is a tent and its tree.
fn tents(d: &mut Draft, cells: &[usize]) -> Result<()> {
    let size = d.size;
    d.pieces.retain(|pair| !pair.iter().any(|cell| cells.contains(cell)));
    d.solution.fill(0);
    d.puzzle.clues.fill(Clue::None);
    for pair in &d.pieces {
        (d.solution[pair[0]], d.puzzle.clues[pair[1]]) = (1, Clue::Blank);
    }
    for tent in d.shuffled(size.cells()) {
        let is_free = |&cell: &usize| !d.puzzle.clues[cell].is_some();
        if is_free(&tent) && d.tally(size.near(tent, 1)) == 0 && d.pieces.len() < size.area() / 5 {
            let trees = Vec::from_iter(size.neighbours(tent).filter(is_free));
            let Some(tree) = d.any(trees) else { continue };
            (d.solution[tent], d.puzzle.clues[tree]) = (1, Clue::Blank);
            d.pieces.push(vec![tent, tree]);
        }
    }
    d.number_outside(|line| vec![line.iter().sum()]);
    Ok(())
}

fn binairo(d: &mut Draft, cells: &[usize]) -> Result<()> {
    d.solve_anew(cells, 0.5)?;
    d.give_all();
    Ok(())
}
