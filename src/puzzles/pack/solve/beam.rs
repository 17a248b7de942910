//! Packs the most gain of rectangles into one bin, by beam search (Araya and Riff, 2014).
//!
//! A *block* is a grid of equal pieces, and a *space* is a free rectangle that no other contains.
//! A step takes the space nearest to a corner of the bin, and puts a block into that corner of it,
//! so the free room gathers in the middle. A partial packing is judged by finishing it greedily.
//! Each level keeps its `width` best, and tries `width` blocks on each. When no level is left, the
//! search starts again with a wider beam.

use puzzlesat_solver::run::Stop;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::bounds::Scale;
use crate::puzzle::Result;
use crate::puzzles::pack::encode::positions::sums;
use crate::puzzles::pack::task::{Spot, Task};

/// With more pieces, one greedy finish takes too long for a beam to get anywhere.
const MAX_COPIES: usize = 1000;
/// The blocks and spaces looked at in one slice.
const SLICE: usize = 20_000_000;
/// A wider beam would take hours, or the instance is so small that it would find nothing new.
const MAX_WIDTH: usize = 500;
/// On a longer side, every length is taken to be of use.
const MAX_TABLE: u32 = 1 << 16;

/// Left, top, right and bottom.
type Space = [u32; 4];

struct Block {
    kind: usize,
    orientation: usize,
    copies: u32,
    size: [u32; 2],
    gain: u64,
}

#[derive(Clone)]
struct Partial {
    spaces: Vec<Space>,
    /// By kind: the copies not yet placed.
    left: Vec<u32>,
    /// The blocks that may still fit, most gain first.
    candidates: Vec<u32>,
    placed: Vec<(u32, Space)>,
    gain: u64,
}

/// One block added to a member of the level, with the gain and the leftovers of its greedy finish.
struct Child {
    finish: (u64, Vec<u32>),
    parent: usize,
    block: u32,
    space: Space,
}

pub struct Beam<'t> {
    task: &'t Task,
    blocks: Vec<Block>,
    /// By axis and length: how much of that length pieces in a row can fill.
    usable: [Vec<u32>; 2],
    smallest: [u32; 2],
    /// The gain per area of the piece that just misses the bin, which is what waste costs.
    waste_price: f64,
    width: usize,
    level: Vec<Partial>,
    /// How many members of the level have their children.
    expanded: usize,
    children: Vec<Child>,
    best: u64,
}

impl<'t> Beam<'t> {
    /// `None` if the task does not suit. Each thread prices waste a little differently.
    pub fn new(task: &'t Task, rng: &mut ChaCha8Rng) -> Option<Beam<'t>> {
        if task.copies() > MAX_COPIES || !task.is_rectangular() || task.kerf > 0 {
            return None;
        }
        let mut blocks = Vec::new();
        for (kind, demand) in task.demands.iter().enumerate().filter(|(_, demand)| demand.gain > 0)
        {
            for (orientation, shape) in task.fitting(demand) {
                for columns in 1..=demand.most.min(task.bin.width / shape.width) {
                    for rows in 1..=(demand.most / columns).min(task.bin.height / shape.height) {
                        let (copies, size) =
                            (columns * rows, [columns * shape.width, rows * shape.height]);
                        let gain = demand.gain * u64::from(copies);
                        blocks.push(Block { kind, orientation, copies, size, gain });
                    }
                }
            }
        }
        blocks.sort_by_key(|block| std::cmp::Reverse(block.gain));
        let usable = [0, 1].map(|axis| {
            let side = task.frame()[axis];
            let sums = sums(task, axis, None).filter(|_| side <= MAX_TABLE).unwrap_or_default();
            let ends = sums.iter().skip(1).copied().chain([side + 1]);
            let runs = sums.iter().zip(ends);
            runs.flat_map(|(&sum, end)| std::iter::repeat_n(sum, (end - sum) as usize)).collect()
        });
        let (area, mut room, mut price) = (Scale::area(task), task.room() as f64, 0.0);
        for kind in area.densest_first(task) {
            if room > 0.0 {
                price = task.demands[kind].gain as f64 / area.weights[kind] as f64;
                room -= area.weights[kind] as f64 * f64::from(task.demands[kind].most);
            }
        }
        let smallest = |axis: usize| blocks.iter().map(|block| block.size[axis]).min();
        Some(Beam {
            smallest: [smallest(0)?, smallest(1)?],
            waste_price: price * rng.random_range(0.8..1.2),
            task,
            blocks,
            usable,
            width: 1,
            level: Vec::new(),
            expanded: 0,
            children: Vec::new(),
            best: 0,
        })
    }

    /// Does one slice of work, and shows `found` each packing that beats the earlier ones.
    pub fn advance(&mut self, stop: &Stop, found: impl Fn(&[Spot])) -> Result<()> {
        let mut work = 0;
        while work < SLICE && self.width <= MAX_WIDTH {
            if self.expanded == self.level.len() {
                self.next_level();
            }
            let (parent, mut choices) = (self.expanded, Vec::new());
            let mut partial = self.level[parent].clone();
            let tried = if partial.placed.is_empty() { self.width.pow(2) } else { self.width };
            let space = self.choose(&mut partial, tried, &mut choices).unwrap_or_default();
            for (_, block) in choices {
                let (mut rest, mut best) = (partial.clone(), Vec::new());
                self.place(&mut rest, block, space);
                while let Some(space) = self.choose(&mut rest, 1, &mut best) {
                    work += rest.candidates.len() + 8 * rest.spaces.len() + 50;
                    self.place(&mut rest, best[0].1, space);
                }
                if rest.gain > self.best {
                    self.best = rest.gain;
                    found(&self.spots(&rest));
                }
                work += 200;
                stop.check()?;
                self.children.push(Child { finish: (rest.gain, rest.left), parent, block, space });
            }
            self.expanded += 1;
        }
        Ok(())
    }

    /// Keeps the best children, but only one of those that finish alike.
    fn next_level(&mut self) {
        let mut children = std::mem::take(&mut self.children);
        children.sort_by(|a, b| b.finish.cmp(&a.finish));
        children.dedup_by(|a, b| a.finish == b.finish);
        let grown = |child: &Child| {
            let mut partial = self.level[child.parent].clone();
            self.place(&mut partial, child.block, child.space);
            partial
        };
        (self.level, self.expanded) = (children.iter().take(self.width).map(grown).collect(), 0);
        if self.level.is_empty() {
            self.width = (3 * self.width).div_ceil(2);
            self.level.push(Partial {
                spaces: vec![[0, 0, self.task.bin.width, self.task.bin.height]],
                left: self.task.demands.iter().map(|demand| demand.most).collect(),
                candidates: (0..self.blocks.len() as u32).collect(),
                placed: Vec::new(),
                gain: 0,
            });
        }
    }

    /// The next space that anything fits into, with its `wanted` best blocks in `best`. A block is
    /// worth its gain, less the price of the room beside it that no pieces could fill.
    fn choose(
        &self,
        partial: &mut Partial,
        wanted: usize,
        best: &mut Vec<(f64, u32)>,
    ) -> Option<Space> {
        let bin = self.task.bin.size();
        let size = |space: &Space| [0, 1].map(|axis| space[axis + 2] - space[axis]);
        let area = |[width, height]: [u32; 2]| u64::from(width) * u64::from(height);
        best.clear();
        loop {
            let (at, &space) = partial.spaces.iter().enumerate().min_by_key(|(_, space)| {
                let to_edge = |axis: usize| space[axis].min(bin[axis] - space[axis + 2]);
                (to_edge(0) + to_edge(1), std::cmp::Reverse(area(size(space))))
            })?;
            let (room, mut floor) = (size(&space), f64::MIN);
            for &number in &partial.candidates {
                let block = &self.blocks[number as usize];
                if block.gain as f64 <= floor {
                    break;
                }
                if block.size[0] > room[0] || block.size[1] > room[1] {
                    continue;
                }
                let reach = [0, 1].map(|axis| {
                    let rest = room[axis] - block.size[axis];
                    block.size[axis] + self.usable[axis].get(rest as usize).unwrap_or(&rest)
                });
                let worth =
                    block.gain as f64 - self.waste_price * (area(room) - area(reach)) as f64;
                if worth > floor {
                    best.insert(
                        best.partition_point(|&(other, _)| other >= worth),
                        (worth, number),
                    );
                    best.truncate(wanted);
                    floor = best.get(wanted - 1).map_or(floor, |&(last, _)| last);
                }
            }
            if !best.is_empty() {
                return Some(space);
            }
            partial.spaces.swap_remove(at);
        }
    }

    fn place(&self, partial: &mut Partial, number: u32, space: Space) {
        let (block, bin) = (&self.blocks[number as usize], self.task.bin.size());
        let [x, y] = [0, 1].map(|axis| match space[axis] <= bin[axis] - space[axis + 2] {
            true => space[axis],
            false => space[axis + 2] - block.size[axis],
        });
        let taken = [x, y, x + block.size[0], y + block.size[1]];
        partial.placed.push((number, taken));
        partial.left[block.kind] -= block.copies;
        partial.gain += block.gain;

        // A space that the block meets gives way to its parts on the block's four sides.
        let is_useful =
            |part: &Space| (0..2).all(|axis| part[axis] + self.smallest[axis] <= part[axis + 2]);
        let mut parts = Vec::with_capacity(16);
        partial.spaces.retain(|space| {
            let meets =
                (0..2).all(|axis| space[axis] < taken[axis + 2] && taken[axis] < space[axis + 2]);
            let side = |edge: usize| {
                let mut part = *space;
                part[edge] = taken[edge ^ 2];
                part
            };
            if meets {
                parts.extend((0..4).map(side).filter(is_useful));
            }
            !meets
        });
        while let Some(part) = parts.pop() {
            let holds = |other: &Space| {
                (0..2).all(|axis| other[axis] <= part[axis] && part[axis + 2] <= other[axis + 2])
            };
            if !partial.spaces.iter().chain(&parts).any(holds) {
                partial.spaces.push(part);
            }
        }
        let longest = [0, 1].map(|axis| {
            partial.spaces.iter().map(|space| space[axis + 2] - space[axis]).max().unwrap_or(0)
        });
        partial.candidates.retain(|&number| {
            let Block { kind, copies, size, .. } = self.blocks[number as usize];
            (copies <= partial.left[kind]) & (size[0] <= longest[0]) & (size[1] <= longest[1])
        });
    }

    fn spots(&self, partial: &Partial) -> Vec<Spot> {
        let mut spots = Vec::new();
        for &(number, [left, top, right, bottom]) in &partial.placed {
            let Block { kind, orientation, .. } = self.blocks[number as usize];
            let [width, height] = self.task.demands[kind].shapes[orientation].size();
            for y in (top..bottom).step_by(height as usize) {
                let row = (left..right).step_by(width as usize);
                spots.extend(row.map(|x| Spot { bin: 0, y, x, kind, orientation }));
            }
        }
        spots
    }
}
