//! Guesses nearly all of a hard grid by annealed belief propagation.
//!
//! Each value of each box has a probability for each of its places. Cells, rows and columns tell it
//! how much they need it there, given everyone else's claims. A damping of likely places is lifted
//! slowly, until the probabilities freeze into a grid with only a few cells left over.

use std::collections::HashMap;

use puzzlesat_solver::run::Run;
use rand::Rng;

use crate::puzzle::Result;
use crate::puzzles::sudoku::Candidates;

/// The damping's exponent at the first sweep and at the last. Grids freeze at about 0.7.
const DAMPING: [f32; 2] = [0.9, 0.5];
/// Each guess starts from weights that differ this much, so that guesses differ.
const NOISE: f32 = 0.1;
/// Odds are kept between this and its inverse, so that no division gives infinity.
const TINY: f64 = 1e-7;

/// A candidate: a value in a cell.
struct Place {
    cell: usize,
    digit: usize,
    /// Its box's claims on the cell, on the value in its row, and on the value in its column.
    claims: [u32; 3],
    bias: f32,
    damping: f32,
    probability: f64,
}

/// What one value of one box asks of one cell, row or column.
struct Claim {
    resource: usize,
    odds: f64,
    need: f64,
    weight: f64,
}

/// For each cell its guessed value from 0. Guessed values never clash with each other or a clue.
pub fn guess(candidates: &Candidates, sweeps: usize, run: &Run) -> Result<Vec<Option<usize>>> {
    let (size, mut rng) = (candidates.size(), run.rng());
    let (mut places, mut claims, mut ends) = (Vec::new(), Vec::new(), Vec::new());
    for unit in 2 * size..3 * size {
        for digit in candidates.lacking[unit].iter() {
            let mut own = HashMap::new();
            for cell in
                candidates.unit(unit).cells().filter(|&cell| candidates.open[cell].contains(digit))
            {
                let claims = resources(cell, digit, size).map(|resource| {
                    *own.entry(resource).or_insert_with(|| {
                        claims.push(Claim { resource, odds: 0.2, need: 1.0, weight: 0.0 });
                        claims.len() as u32 - 1
                    })
                });
                places.push(Place {
                    cell,
                    digit,
                    claims,
                    bias: 1.0 + NOISE * (rng.random::<f32>() - 0.5),
                    damping: 1.0,
                    probability: 0.0,
                });
            }
            ends.push((places.len(), claims.len()));
        }
    }
    let mut demand = vec![0.0; 3 * size * size];
    for sweep in 0..sweeps {
        run.stop.check()?;
        demand.fill(0.0);
        claims.iter().for_each(|claim| demand[claim.resource] += claim.odds);
        let exponent = DAMPING[0] + (DAMPING[1] - DAMPING[0]) * sweep as f32 / sweeps as f32;
        let mut start = (0, 0);
        for &end in &ends {
            update(
                &mut places[start.0..end.0],
                &mut claims[start.1..end.1],
                start.1,
                &mut demand,
                exponent,
            );
            start = end;
        }
    }
    let (mut guessed, mut is_taken) = (vec![None; size * size], vec![false; 3 * size * size]);
    for place in places.iter().filter(|place| place.probability > 0.5) {
        let wanted = resources(place.cell, place.digit, size);
        if !wanted.iter().any(|&resource| is_taken[resource]) {
            wanted.into_iter().for_each(|resource| is_taken[resource] = true);
            guessed[place.cell] = Some(place.digit);
        }
    }
    Ok(guessed)
}

fn resources(cell: usize, digit: usize, size: usize) -> [usize; 3] {
    [cell, (size + cell / size) * size + digit, (2 * size + cell % size) * size + digit]
}

/// Updates one value of one box, whose claims start at `first_claim` among all.
fn update(
    places: &mut [Place],
    claims: &mut [Claim],
    first_claim: usize,
    demand: &mut [f64],
    exponent: f32,
) {
    for claim in claims.iter_mut() {
        (claim.need, claim.weight) = (1.0 / (demand[claim.resource] - claim.odds).max(TINY), 0.0);
    }
    let mut total = 0.0;
    for place in places.iter_mut() {
        let own = place.claims.map(|claim| claim as usize - first_claim);
        place.probability = f64::from(place.bias * place.damping)
            * own.iter().map(|&claim| claims[claim].need).product::<f64>();
        own.into_iter().for_each(|claim| claims[claim].weight += place.probability);
        total += place.probability;
    }
    // Geometric means with the old figures keep the sweeps from oscillating.
    for place in places {
        place.probability /= total;
        place.damping =
            (place.damping * ((1.0 - place.probability) as f32).max(1e-6).powf(exponent)).sqrt();
    }
    for claim in claims {
        let odds = (claim.weight / (claim.need * (total - claim.weight).max(total * 1e-12)))
            .clamp(TINY, 1.0 / TINY);
        let odds = (odds * claim.odds).sqrt();
        demand[claim.resource] += odds - claim.odds;
        claim.odds = odds;
    }
}
