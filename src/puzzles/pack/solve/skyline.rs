//! Lays rectangles on a skyline: the lowest gap gets the piece that suits it best, and the earliest
//! of those (Burke, Kendall and Whitwell, 2004; Leung, Zhang and Sim, 2011).

use std::collections::VecDeque;

use puzzlesat_solver::run::Stop;

use super::heuristic::Sequence;
use crate::puzzles::pack::task::{Spot, Task};

/// Of a long queue, a gap sees this many entries from each end: large pieces and small ones.
const SIGHT: usize = 1000;
const PERFECT: i32 = 4;

/// A level stretch of the skyline.
#[derive(Clone, Copy)]
struct Segment {
    x: u32,
    width: u32,
    level: u32,
}

struct Waiting {
    kind: usize,
    copies: u32,
    is_reserve: bool,
    /// Orientation, width and height, in the order to try; a lone one stands twice.
    lies: [(usize, u32, u32); 2],
}

pub fn lay(task: &Task, sequence: &Sequence, stop: &Stop) -> Vec<Spot> {
    let mut queue: VecDeque<Waiting> = (sequence.entries.iter())
        .map(|entry| {
            let shapes = &task.demands[entry.kind].shapes;
            let lie = |at: usize| {
                (
                    at % shapes.len(),
                    shapes[at % shapes.len()].width + task.kerf,
                    shapes[at % shapes.len()].height + task.kerf,
                )
            };
            Waiting {
                kind: entry.kind,
                copies: entry.copies,
                is_reserve: entry.is_reserve,
                lies: [lie(entry.first), lie(entry.first + 1)],
            }
        })
        .collect();
    let mut spots = Vec::with_capacity(sequence.entries.len());
    for bin in 0..task.bins {
        let before = spots.len();
        fill(task.frame(), &mut queue, sequence.prefers_neat, |mut spot| {
            spot.bin = bin;
            spots.push(spot);
            spots.len() % 4096 != 0 || !stop.is_due()
        });
        if spots.len() == before || spots.len() % 4096 == 0 && stop.is_due() {
            break;
        }
    }
    spots
}

/// Fills one bin, for as long as `place` agrees.
fn fill(
    [width, height]: [u32; 2],
    queue: &mut VecDeque<Waiting>,
    prefers_neat: bool,
    mut place: impl FnMut(Spot) -> bool,
) {
    let mut skyline = vec![Segment { x: 0, width, level: 0 }];
    while !queue.is_empty() {
        let Some((at, &gap)) = skyline
            .iter()
            .enumerate()
            .min_by_key(|(_, segment)| segment.level)
            .filter(|(_, gap)| gap.level < height)
        else {
            return;
        };
        let wall =
            |beside: Option<&Segment>| beside.map_or(height, |segment| segment.level) - gap.level;
        let (left, right) =
            (wall(at.checked_sub(1).map(|before| &skyline[before])), wall(skyline.get(at + 1)));
        let (high, low, room) = (left.max(right), left.min(right), height - gap.level);
        let neatness = |width: u32, height: u32| {
            let spans = width == gap.width;
            2 * i32::from(spans)
                + i32::from(height == high || height == room)
                + i32::from(spans && height == low)
        };
        let mut best: Option<(i32, usize, usize)> = None;
        let hidden = SIGHT..queue.len().saturating_sub(SIGHT).max(SIGHT);
        'scan: for position in (0..queue.len().min(SIGHT)).chain(hidden.end..queue.len()) {
            let waiting = &queue[position];
            for (lie, &(_, width, height)) in waiting
                .lies
                .iter()
                .enumerate()
                .filter(|(_, lie)| lie.1 <= gap.width && lie.2 <= room)
            {
                let merit = if prefers_neat { neatness(width, height) } else { PERFECT }
                    - 8 * i32::from(waiting.is_reserve);
                if best.is_none_or(|(best, ..)| merit > best) {
                    best = Some((merit, position, lie));
                }
                if merit >= PERFECT || merit == PERFECT - 1 && high != low {
                    break 'scan;
                }
            }
        }
        match best {
            None => skyline[at].level += low,
            Some((_, position, lie)) => {
                let waiting = &mut queue[position];
                let (orientation, width, height) = waiting.lies[lie];
                let x = if left >= right { gap.x } else { gap.x + gap.width - width };
                if !place(Spot { bin: 0, y: gap.level, x, kind: waiting.kind, orientation }) {
                    return;
                }
                waiting.copies -= 1;
                if waiting.copies == 0 {
                    queue.remove(position);
                }
                skyline[at] = Segment { x, width, level: gap.level + height };
                if width < gap.width {
                    let rest = Segment {
                        x: if x == gap.x { x + width } else { gap.x },
                        width: gap.width - width,
                        level: gap.level,
                    };
                    skyline.insert(at + usize::from(x == gap.x), rest);
                }
            }
        }
        skyline.dedup_by(|next, kept| {
            kept.width += if next.level == kept.level { next.width } else { 0 };
            next.level == kept.level
        });
    }
}
