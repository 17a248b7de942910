//! Counts queens without a branch per node.
//!
//! Recursion mispredicts at nearly every node. Here each row has a stack of nodes instead, and a
//! step takes a batch of them: each gives up its lowest open column to a child on the next row's
//! stack, and stays if it has more. Dead nodes are written too, and then overwritten.

use puzzlesat_solver::run::Stop;

use crate::puzzle::Result;

/// Nodes per step. A stack never holds more than two batches, and a vector may overhang.
pub const BATCH: usize = 256;
pub const CAPACITY: usize = 2 * BATCH + 16;

/// Nodes of one row, a field per array.
#[derive(Clone)]
#[repr(align(64))]
pub struct Stack {
    pub used: [u32; CAPACITY],
    pub rising: [u32; CAPACITY],
    pub falling: [u32; CAPACITY],
    pub open: [u32; CAPACITY],
    pub len: usize,
}

/// What a child on the next row must satisfy.
#[derive(Clone, Copy)]
pub struct RowMasks {
    pub allowed: u32,
    /// Columns that no row from there on allows, so must be used already.
    pub due: u32,
}

pub type Step = fn(&mut Stack, &mut Stack, RowMasks);

pub struct Kernel {
    stacks: Vec<Stack>,
    step: Step,
}

/// The steps that this processor can run, the fastest first.
fn steps() -> impl Iterator<Item = Step> {
    #[cfg(target_arch = "x86_64")]
    let wider = {
        use super::{kernel_avx2, kernel_avx512};
        use crate::puzzles::vectors::allows;
        let wide = kernel_avx512::step_if_supported().filter(|_| allows(512));
        wide.into_iter().chain(kernel_avx2::step_if_supported().filter(|_| allows(256)))
    };
    #[cfg(not(target_arch = "x86_64"))]
    let wider = std::iter::empty();
    wider.chain([step as Step])
}

impl Kernel {
    pub fn new() -> Kernel {
        Kernel { stacks: Vec::new(), step: steps().next().unwrap_or(step) }
    }

    /// The solutions with these allowed columns; after a stop, those found so far.
    pub fn count(&mut self, allowed: &[u32], stop: &Stop) -> (u64, Result<()>) {
        let last = allowed.len() - 1;
        let all = u32::MAX >> (31 - last);
        let row = |row: usize| RowMasks {
            allowed: allowed[row],
            due: allowed[row..].iter().fold(all, |due, later| due & !later),
        };
        let rows: Vec<RowMasks> = (0..=last).map(row).collect();
        let empty = [0; CAPACITY];
        self.stacks.clear();
        self.stacks.resize(
            last + 1,
            Stack { used: empty, rising: empty, falling: empty, open: empty, len: 0 },
        );
        (self.stacks[0].open[0], self.stacks[0].len) = (allowed[0], usize::from(allowed[0] != 0));

        // Rows above `top` are exhausted. Below it, a row waits until it has a full batch.
        let (mut solutions, mut top, mut at, mut steps) = (0, 0, 0, 0u32);
        while top <= last {
            let waiting = self.stacks[at].len;
            if at == last {
                // The last row has one column left, so each node there is one solution.
                solutions += std::mem::take(&mut self.stacks[at].len) as u64;
                (top, at) = if at == top { (top + 1, at) } else { (top, at - 1) };
            } else if waiting == 0 && at == top {
                (top, at) = (top + 1, at + 1);
            } else if waiting < BATCH && at > top {
                at -= 1;
            } else {
                let (above, below) = self.stacks.split_at_mut(at + 1);
                (self.step)(&mut above[at], &mut below[0], rows[at + 1]);
                at += usize::from(below[0].len >= BATCH);
                steps = steps.wrapping_add(1);
                if steps.is_multiple_of(1 << 12) && stop.is_due() {
                    return (solutions, Err(crate::puzzle::Error::Stopped));
                }
            }
        }
        (solutions, Ok(()))
    }
}

/// The portable step.
fn step(parents: &mut Stack, children: &mut Stack, next: RowMasks) {
    let start = parents.len.saturating_sub(BATCH);
    let (mut kept, mut born) = (start, children.len);
    for at in start..parents.len {
        let (used, rising, falling, open) =
            (parents.used[at], parents.rising[at], parents.falling[at], parents.open[at]);
        let bit = open & open.wrapping_neg();
        (parents.used[kept], parents.rising[kept], parents.falling[kept]) = (used, rising, falling);
        parents.open[kept] = open ^ bit;
        kept += usize::from(open != bit);

        let (used, rising, falling) = (used | bit, (rising | bit) << 1, (falling | bit) >> 1);
        let open = next.allowed & !(used | rising | falling);
        (children.used[born], children.rising[born], children.falling[born]) =
            (used, rising, falling);
        children.open[born] = open;
        born += usize::from((open != 0) & (next.due & !used == 0));
    }
    (parents.len, children.len) = (kept, born);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_step_gives_known_counts() {
        for mut kernel in steps().map(|step| Kernel { stacks: Vec::new(), step }) {
            for (size, expected) in (1..).zip([1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200]) {
                assert_eq!(
                    kernel.count(&vec![(1 << size) - 1; size], &Stop::default()).0,
                    expected
                );
            }
        }
    }
}
