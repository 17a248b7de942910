//! Tasks share a resource, and at no time use more than there is.
//!
//! Over a short horizon there is a sum for each moment. Over a long one it is enough to look when
//! a task starts, since only then can the load rise (Schutt, Feydy, Stuckey and Wallace, 2009).

use super::no_overlap::interleaved;
use crate::expression::Function;
use crate::{Flattener, Global, Halt, Int, Linear, Model, Tag};

/// A sum for each moment propagates better, so it may take this many moments per task.
const MOMENTS_PER_TASK: u64 = 24;

/// Its operands are the capacity, and then each task's start, length and use.
#[derive(Debug)]
struct Cumulative;

impl Model {
    /// Demands that the tasks that run at any moment use no more than `capacity` together, and that
    /// no length or use is negative. A task of length 0 uses nothing.
    ///
    /// # Panics
    /// If the lists differ in length, or the uses together do not [fit](Model::fits).
    pub fn cumulative(
        &mut self,
        tag: Tag,
        starts: &[Int],
        lengths: &[Int],
        uses: &[Int],
        capacity: Int,
    ) {
        assert!(self.fits(uses), "a sum may reach 2^61 at most");
        self.global(
            tag,
            Cumulative,
            [capacity].into_iter().chain(interleaved(&[starts, lengths, uses])),
        );
    }
}

impl Global for Cumulative {
    fn holds(&self, values: &[i64]) -> bool {
        let (capacity, tasks) = (values[0], values[1..].as_chunks().0);
        let load = |moment: i64| -> i64 {
            let runs = |&&[start, length, _]: &&[i64; 3]| (start..start + length).contains(&moment);
            tasks.iter().filter(runs).map(|&[.., used]| used).sum()
        };
        capacity >= 0
            && tasks
                .iter()
                .all(|&[start, length, used]| length >= 0 && used >= 0 && load(start) <= capacity)
    }

    fn flatten(&self, ints: &[Int], out: &mut Flattener) -> Result<(), Halt> {
        let (capacity, mut tasks) = (ints[0], Vec::new());
        out.require(capacity.at_least(0))?;
        for &[start, length, used] in ints[1..].as_chunks().0 {
            [length, used].iter().try_for_each(|int| out.require(int.at_least(0)))?;
            tasks.push([start, out.sum(start + length)?, used]);
        }
        let starts = || tasks.iter().map(|&[start, ..]| start);
        let first = starts().map(|start| out.least(start)).min().unwrap_or(0);
        let last = starts().map(|start| out.most(start)).max().unwrap_or(0);
        let moments: Vec<Int> = match last.abs_diff(first) < MOMENTS_PER_TASK * tasks.len() as u64 {
            true => (first..=last).map(Int::from).collect(),
            false => starts().collect(),
        };
        for moment in moments {
            let mut load = Linear::default();
            for &[start, end, used] in &tasks {
                let bounds =
                    [out.holds(start.at_most(moment))?, out.holds((moment + 1).at_most(end))?];
                let runs = out.all(bounds)?;
                load = load + Function::Product.flatten(&[runs.into(), used], out)?;
            }
            out.require(load.at_most(capacity))?;
        }
        Ok(())
    }
}
