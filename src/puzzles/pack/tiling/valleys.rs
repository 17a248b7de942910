//! Fills a bin with rectangles, leaving no waste (Lesh, Marks, McMahon and Mitzenmacher, 2004;
//! Kenmochi and others, 2009).
//!
//! The pieces so far form a skyline with nothing free beneath it. A *valley* is a level stretch
//! between two higher ones. Since nothing may be wasted, some piece must lie in its corner, so
//! trying each piece there misses no packing. The narrowest valley has the fewest to try.
//!
//! A branch ends when a valley cannot be filled: no widths add up to its own, or the pieces that
//! are narrow enough have too little area. The search restarts with a growing number of nodes,
//! in another order of the pieces, and by turns along either axis.

use puzzlesat_solver::backend::Verdict;
use puzzlesat_solver::propagate::Poller;
use puzzlesat_solver::run::{Run, Stop};
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::puzzle::Result;
use crate::puzzles::pack::task::{Spot, Task};
use crate::sorting::Sorting;

/// The search recurses once per piece, so this bounds its stack.
const MAX_PLACED: u64 = 1000;
/// The nodes of the first attempt, and the share by which each later one grows.
const FIRST_NODES: u64 = 1000;
const GROWTH: u64 = 16;
/// Nodes times kinds in one slice.
const SLICE: u64 = 4_000_000;
/// Large pieces go first, each with its area scaled by a random factor of up to this.
const NOISE: f64 = 7.0;

pub struct Valleys {
    task: Task,
    rng: ChaCha8Rng,
    nodes: u64,
    is_transposed: bool,
}

impl Valleys {
    /// `None` unless the task, whose gains are areas, asks for the whole bin.
    pub fn new(task: Task, run: &Run) -> Option<Valleys> {
        let smallest = task.demands.iter().map(|demand| demand.gain).min()?;
        let most_placed = (task.copies() as u64).min(task.room() / smallest.max(1));
        let suits = task.target == task.room() && task.kerf == 0 && most_placed <= MAX_PLACED;
        suits.then(|| Valleys { task, rng: run.rng(), nodes: FIRST_NODES, is_transposed: true })
    }

    /// Does one slice of work.
    pub fn advance(&mut self, stop: &Stop) -> Result<Verdict<Vec<Spot>>> {
        let mut work = 0;
        while work < SLICE {
            work += self.nodes * self.task.demands.len() as u64;
            match self.attempt(stop)? {
                Verdict::GaveUp => self.nodes += self.nodes / GROWTH,
                decided => return Ok(decided),
            }
        }
        Ok(Verdict::GaveUp)
    }

    fn attempt(&mut self, stop: &Stop) -> Result<Verdict<Vec<Spot>>> {
        self.is_transposed ^= true;
        let (task, is_transposed) = (&self.task, self.is_transposed);
        let turned = |[x, y]: [u32; 2]| if is_transposed { [y, x] } else { [x, y] };
        let mut pieces = Vec::new();
        for (kind, demand) in task.demands.iter().enumerate() {
            let orientations =
                task.fitting(demand).map(|(at, shape)| (at, turned(shape.size()))).collect();
            let rank = demand.gain as f64 * NOISE.powf(self.rng.random());
            pieces.push(Piece { kind, left: demand.most, orientations, rank });
        }
        pieces.order_by(|a, b| b.rank.total_cmp(&a.rank));
        let [width, height] = turned(task.bin.size());
        let area: u64 =
            task.demands.iter().map(|demand| demand.gain * u64::from(demand.most)).sum();
        let mut search = ValleySearch {
            pieces,
            height,
            takes_all: area == task.room(),
            skylines: vec![Stretch { x: 0, width, level: 0 }],
            spots: Vec::new(),
            nodes_left: self.nodes,
            poller: Poller::new(stop),
        };
        let restored = |spot: &Spot| {
            let [x, y] = turned([spot.x, spot.y]);
            Spot { x, y, ..*spot }
        };
        Ok(search.fill(0)?.map(|()| search.spots.iter().map(restored).collect()))
    }
}

struct Piece {
    kind: usize,
    left: u32,
    /// Each orientation, with its width and height.
    orientations: Vec<(usize, [u32; 2])>,
    rank: f64,
}

#[derive(Clone, Copy)]
struct Stretch {
    x: u32,
    width: u32,
    level: u32,
}

struct ValleySearch<'s> {
    pieces: Vec<Piece>,
    height: u32,
    takes_all: bool,
    /// A stack with one skyline per level of the search.
    skylines: Vec<Stretch>,
    spots: Vec<Spot>,
    nodes_left: u64,
    poller: Poller<'s>,
}

impl ValleySearch<'_> {
    /// Fills what is free above the skyline that starts at `from`.
    fn fill(&mut self, from: usize) -> Result<Verdict<()>> {
        let (skyline, end) = (&self.skylines[from..], self.skylines.len());
        self.poller.spend(self.pieces.len() + skyline.len())?;
        let level = |at: usize| skyline.get(at).map_or(self.height, |stretch| stretch.level);
        let walls = |at: usize| [level(at.wrapping_sub(1)), level(at + 1)];
        let (mut narrowest, mut lowest) = (None, self.height);
        for (at, &valley) in skyline.iter().enumerate() {
            let rim = u32::min(walls(at)[0], walls(at)[1]);
            if rim > valley.level {
                if !self.could_fill(valley, rim - valley.level) {
                    return Ok(Verdict::Unsatisfiable);
                }
                if narrowest.is_none_or(|other: usize| valley.width < skyline[other].width) {
                    narrowest = Some(at);
                }
                lowest = lowest.min(valley.level);
            }
        }
        let Some(at) = narrowest else { return Ok(Verdict::Satisfiable(())) };
        let is_stranded = |piece: &Piece| {
            piece.left > 0 && piece.orientations.iter().all(|lie| lie.1[1] > self.height - lowest)
        };
        if self.takes_all && self.pieces.iter().any(is_stranded) {
            return Ok(Verdict::Unsatisfiable);
        }

        // The piece leans on the higher wall. Those that level the skyline are tried first.
        let (valley, [left, right]) = (skyline[at], walls(at));
        for wants_level in [true, false] {
            for number in 0..self.pieces.len() {
                let Piece { kind, left: copies, ref orientations, .. } = self.pieces[number];
                for lie in 0..if copies > 0 { orientations.len() } else { 0 } {
                    let (orientation, [width, height]) = self.pieces[number].orientations[lie];
                    let level = valley.level + height;
                    let levels =
                        width == valley.width || level == left.max(right) || level == self.height;
                    if width > valley.width || level > self.height || levels != wants_level {
                        continue;
                    }
                    if self.nodes_left == 0 {
                        return Ok(Verdict::GaveUp);
                    }
                    self.nodes_left -= 1;
                    let x = if left >= right { valley.x } else { valley.x + valley.width - width };
                    self.push_skyline(from, at, Stretch { x, width, level });
                    self.spots.push(Spot { bin: 0, y: valley.level, x, kind, orientation });
                    self.pieces[number].left -= 1;
                    match self.fill(end)? {
                        Verdict::Unsatisfiable => {}
                        ended => return Ok(ended),
                    }
                    self.pieces[number].left += 1;
                    self.spots.pop();
                    self.skylines.truncate(end);
                }
            }
        }
        Ok(Verdict::Unsatisfiable)
    }

    /// Whether the pieces left might cover the valley's floor, and fill it up to its lower wall.
    fn could_fill(&self, valley: Stretch, depth: u32) -> bool {
        // Bit `i` says that some widths add up to `i`.
        let (mut sums, mut area) = (1u128, 0);
        for piece in self.pieces.iter().filter(|piece| piece.left > 0) {
            let mut most = 0;
            for &(_, [width, height]) in &piece.orientations {
                if width <= valley.width && height <= self.height - valley.level {
                    most = most.max(u64::from(width) * u64::from(height.min(depth)));
                    (0..piece.left.min(u128::BITS)).for_each(|_| sums |= sums.unbounded_shl(width));
                }
            }
            area += most * u64::from(piece.left);
        }
        area >= u64::from(valley.width) * u64::from(depth)
            && sums.checked_shr(valley.width).is_none_or(|sums| sums & 1 == 1)
    }

    /// Pushes a copy of the top skyline, with `raised` over one end of its stretch `at`.
    fn push_skyline(&mut self, from: usize, at: usize, raised: Stretch) {
        let (end, valley) = (self.skylines.len(), self.skylines[from + at]);
        let rest = Stretch { width: valley.width - raised.width, ..valley };
        let parts = match raised.x == valley.x {
            true => [raised, Stretch { x: raised.x + raised.width, ..rest }],
            false => [rest, raised],
        };
        for old in from..end {
            let same = [self.skylines[old]];
            let stretches = if old == from + at { &parts[..] } else { &same[..] };
            for stretch in stretches.iter().filter(|stretch| stretch.width > 0) {
                match self.skylines[end..].last_mut() {
                    Some(last) if last.level == stretch.level => last.width += stretch.width,
                    _ => self.skylines.push(*stretch),
                }
            }
        }
    }
}
