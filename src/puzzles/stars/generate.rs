//! Random puzzles with exactly one solution.
//!
//! The stars come first. A patch grows around each, and neighbouring patches are joined into
//! regions. Then, for as long as the solver finds a rival solution, a square that only the rival
//! uses goes to a neighbouring region. That spoils the rival, whose regions no longer have the
//! right numbers of stars, and cannot harm the first solution. It may let other rivals in, but
//! squares tend to go from small regions to large ones, and small regions leave few choices.

use ndarray::Array2;
use puzzlesat_encodings::{Assignment, Lit, Model};
use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::run::Run;
use puzzlesat_solver::sat;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{Square, Stars, encode};
use crate::puzzle::verify;
use crate::puzzle::{Error, Puzzle, Result};

/// Regions are called A to Z.
const MAX_SIZE: usize = 26;
/// Changes per square of the board before the puzzle is begun again.
const CHANGES_PER_SQUARE: usize = 10;
/// How many random squares a change is chosen from. More give smaller regions, sooner.
const CANDIDATES: usize = 4;
/// What the solver may spend on one question. A harder puzzle is begun again.
const EFFORT: Effort = Effort(20_000);

pub(super) fn unique(size: usize, stars: usize, run: &Run) -> Result<Stars> {
    if size > MAX_SIZE {
        return Err(Error::refused(format!(
            "a generated board of stars has up to {MAX_SIZE} rows"
        )));
    }
    // With rows for regions, only the rules of rows and columns are left.
    let rows = (b'A'..).take(size).map(|letter| vec![char::from(letter).to_string(); size]);
    let striped = Stars::of_names(rows.collect())?.with_stars(stars)?;
    if let Some(reason) = striped.lack_of_room() {
        return Err(Error::refused(reason));
    }
    let mut random = run.rng();
    loop {
        run.stop.check()?;
        let mut model = encode::model(&striped);
        let mut squares: Vec<Lit> = (0..size * size).map(Lit::positive).collect();
        squares.shuffle(&mut random);
        model.hint(squares);
        let Some(solution) = solve(&striped, &model, run)?.found() else { continue };
        let Some(mut puzzle) = with_regions_around(&striped, &solution, &mut random) else {
            continue;
        };
        if make_unique(&mut puzzle, &solution, &mut random, run)? {
            verify(&puzzle, &solution)?;
            // Read back, the regions are numbered from the top, and so their names should be.
            return Ok(Stars {
                names: striped.names,
                stars,
                ..Stars::of_names(puzzle.named_rows())?
            });
        }
    }
}

fn solve(puzzle: &Stars, model: &Model, run: &Run) -> Result<Verdict<Vec<Square>>> {
    let decode = |values: Vec<bool>| {
        puzzle.decode(Assignment::new(model.map(), &values)).unwrap_or_default()
    };
    Ok(sat::solve(model, EFFORT, run)?.map(decode))
}

/// Connected regions that each hold their share of `solution`. `None` if patches were left over.
fn with_regions_around(
    striped: &Stars,
    solution: &[Square],
    random: &mut ChaCha8Rng,
) -> Option<Stars> {
    let mut patches = Array2::from_elem(striped.regions.dim(), usize::MAX);
    solution.iter().enumerate().for_each(|(patch, &star)| patches[star] = patch);
    let mut borders = vec![Vec::new(); solution.len()];
    let sides = |square: Square| striped.neighbours(square).map(move |next| (square, next));
    let mut growing: Vec<(Square, Square)> = solution.iter().copied().flat_map(sides).collect();
    while !growing.is_empty() {
        let (from, to) = growing.swap_remove(random.random_range(0..growing.len()));
        if patches[to] == usize::MAX {
            patches[to] = patches[from];
            growing.extend(sides(to));
        } else if patches[to] != patches[from] && !borders[patches[from]].contains(&patches[to]) {
            borders[patches[from]].push(patches[to]);
        }
    }
    // The patch with the fewest free neighbours joins first, so that few are cut off.
    let mut region_of = vec![None; solution.len()];
    for region in 0..striped.size() {
        let mut near: Vec<usize> = (0..solution.len()).collect();
        for joined in 0..striped.stars {
            let is_free = |&&patch: &&usize| region_of[patch].is_none();
            let room = |&&patch: &&usize| borders[patch].iter().filter(is_free).count();
            let patch = *near.iter().filter(is_free).min_by_key(room)?;
            if joined == 0 {
                near.clear();
            }
            near.extend(&borders[patch]);
            region_of[patch] = Some(region);
        }
    }
    Some(Stars { regions: patches.map(|&patch| region_of[patch].unwrap_or(0)), ..striped.clone() })
}

/// Returns whether the solver proved that `solution` is the only one.
fn make_unique(
    puzzle: &mut Stars,
    solution: &[Square],
    random: &mut ChaCha8Rng,
    run: &Run,
) -> Result<bool> {
    let size = puzzle.size();
    for changes in 0..CHANGES_PER_SQUARE * size * size {
        run.stop.check()?;
        run.report(None, || format!("{changes} rival solutions ruled out"));
        let mut model = encode::model(puzzle);
        let tag = model.tag("rival", "the solution is another one");
        model
            .clause(tag, solution.iter().map(|&(row, column)| !Lit::positive(row * size + column)));
        let mut rival = match solve(puzzle, &model, run)? {
            Verdict::Satisfiable(rival) => rival,
            verdict => return Ok(verdict == Verdict::Unsatisfiable),
        };
        rival.retain(|star| !solution.contains(star));
        // Where no star of the rival can change its region, any other change may open a way.
        let others: Vec<Square> =
            puzzle.squares().filter(|square| !solution.contains(square)).collect();
        if !change_region(puzzle, &rival, random) && !change_region(puzzle, &others, random) {
            break;
        }
    }
    Ok(false)
}

/// Moves one of `squares` to a neighbouring region, and keeps its own connected. Returns whether it could.
fn change_region(puzzle: &mut Stars, squares: &[Square], random: &mut ChaCha8Rng) -> bool {
    let mut changes = Vec::new();
    for &square in squares {
        let own = puzzle.regions[square];
        let mut others: Vec<usize> =
            puzzle.neighbours(square).map(|next| puzzle.regions[next]).collect();
        others.retain(|&other| other != own);
        if let Some(&other) = others.choose(random) {
            puzzle.regions[square] = other;
            changes.extend(puzzle.is_connected(own).then_some((square, own, other)));
            puzzle.regions[square] = own;
        }
    }
    let areas: Vec<usize> = puzzle.members().iter().map(Vec::len).collect();
    let candidates = changes.choose_multiple(random, CANDIDATES * puzzle.stars);
    let best = candidates.max_by_key(|&&(_, own, other)| 100 * areas[other] / areas[own]);
    best.map(|&(square, _, other)| puzzle.regions[square] = other).is_some()
}
