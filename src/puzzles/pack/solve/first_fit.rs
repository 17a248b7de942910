//! Lays drawn shapes: each free cell in reading order gets the earliest piece that can start there.

use ndarray::Array2;
use puzzlesat_solver::run::Stop;

use super::heuristic::Sequence;
use crate::puzzles::pack::task::{Spot, Task};

pub fn lay(task: &Task, sequence: &Sequence, stop: &Stop) -> Vec<Spot> {
    let [width, height] = task.frame();
    let footprints: Vec<Vec<Vec<[u32; 2]>>> = (task.demands.iter())
        .map(|demand| {
            demand.shapes.iter().map(|shape| shape.grown(task.kerf).cells().collect()).collect()
        })
        .collect();
    let mut queue = sequence.entries.clone();
    queue.sort_by_key(|entry| entry.is_reserve);
    let mut spots = Vec::new();
    // For each kind, the last cell at which it was tried.
    let mut tried = vec![None; task.demands.len()];
    for bin in 0..task.bins {
        let mut is_taken = Array2::from_elem((height as usize, width as usize), false);
        let before = spots.len();
        for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
            if queue.is_empty() || x == 0 && y % 16 == 15 && stop.is_due() {
                return spots;
            }
            if is_taken[(y as usize, x as usize)] {
                continue;
            }
            let cells = |spot: &Spot| {
                let corner = [spot.x, spot.y];
                footprints[spot.kind][spot.orientation].iter().map(move |cell| {
                    ((corner[1] + cell[1]) as usize, (corner[0] + cell[0]) as usize)
                })
            };
            let mut untried = queue
                .iter()
                .enumerate()
                .filter(|(_, entry)| tried[entry.kind].replace((bin, y, x)) != Some((bin, y, x)));
            let found = untried.find_map(|(position, entry)| {
                let orientations = footprints[entry.kind].len();
                (entry.first..entry.first + orientations).map(|at| at % orientations).find_map(
                    |orientation| {
                        let x = x.checked_sub(footprints[entry.kind][orientation][0][0])?;
                        let spot = Spot { bin, y, x, kind: entry.kind, orientation };
                        (task.bin.holds(task.shape(&spot), [x, y])
                            && !cells(&spot).any(|cell| is_taken[cell]))
                        .then_some((position, spot))
                    },
                )
            });
            if let Some((position, spot)) = found {
                cells(&spot).for_each(|cell| is_taken[cell] = true);
                spots.push(spot);
                queue[position].copies -= 1;
                if queue[position].copies == 0 {
                    queue.remove(position);
                }
            }
        }
        if spots.len() == before {
            break;
        }
    }
    spots
}
