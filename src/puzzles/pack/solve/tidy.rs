//! Slides rectangles left and up, so that what is left over lies together.

use puzzlesat_solver::run::Stop;

use super::windows::outline;
use crate::puzzles::pack::task::{Spot, Task};

/// A slide takes quadratic time, so a bin with more pieces stays as it is.
const MAX_PIECES: usize = 2000;
const MAX_PIECES_WHEN_LATE: usize = 500;

pub fn slide_to_corner(task: &Task, spots: &mut [Spot], stop: &Stop) {
    if !task.is_rectangular() {
        return;
    }
    spots.sort_unstable_by_key(|spot| spot.bin);
    let most = || if stop.is_due() { MAX_PIECES_WHEN_LATE } else { MAX_PIECES };
    for bin in spots.chunk_by_mut(|a, b| a.bin == b.bin).filter(|bin| bin.len() <= most()) {
        (0..2).for_each(|axis| slide(task, bin, axis));
    }
}

fn slide(task: &Task, spots: &mut [Spot], axis: usize) {
    let across = 1 - axis;
    spots.sort_unstable_by_key(|spot| [spot.x, spot.y][axis]);
    let mut settled: Vec<[u32; 4]> = Vec::new();
    for spot in spots {
        let mut own = outline(task, spot, task.kerf);
        let is_in_the_way = |other: &&[u32; 4]| {
            other[across] < own[across] + own[across + 2]
                && own[across] < other[across] + other[across + 2]
        };
        let ends = settled.iter().filter(is_in_the_way).map(|other| other[axis] + other[axis + 2]);
        own[axis] = ends.max().unwrap_or(0);
        [spot.x, spot.y] = [own[0], own[1]];
        settled.push(own);
    }
}
