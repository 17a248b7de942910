//! Intervals, or rectangles, do not overlap: of each pair, along some axis, one ends before the
//! other starts (Soh, Inoue, Tamura, Banbara and Nabeshima, 2010).

use crate::{Flattener, Global, Halt, Int, Lit, Model, Tag};

/// Its operands are, for each box and each axis in turn, a start and a length.
#[derive(Debug)]
struct NoOverlap {
    axes: usize,
}

impl Model {
    /// Demands that no two tasks overlap, and that no length is negative. A task of length 0 may
    /// not lie strictly inside another.
    ///
    /// # Panics
    /// If the lists differ in length.
    pub fn no_overlap(&mut self, tag: Tag, starts: &[Int], lengths: &[Int]) {
        self.global(tag, NoOverlap { axes: 1 }, interleaved(&[starts, lengths]));
    }

    /// Like [`Model::no_overlap`], for rectangles.
    pub fn no_overlap_2d(
        &mut self,
        tag: Tag,
        xs: &[Int],
        ys: &[Int],
        widths: &[Int],
        heights: &[Int],
    ) {
        self.global(tag, NoOverlap { axes: 2 }, interleaved(&[xs, widths, ys, heights]));
    }
}

/// The first of each list, then the second of each, and so on.
pub(super) fn interleaved(lists: &[&[Int]]) -> Vec<Int> {
    assert!(lists.iter().all(|list| list.len() == lists[0].len()), "the lists have one length");
    (0..lists[0].len()).flat_map(|at| lists.iter().map(move |list| list[at])).collect()
}

impl Global for NoOverlap {
    fn holds(&self, values: &[i64]) -> bool {
        let boxes: Vec<&[[i64; 2]]> = values.as_chunks().0.chunks(self.axes).collect();
        let are_apart = |(&[a, a_length], &[b, b_length]): (&[i64; 2], &[i64; 2])| {
            a + a_length <= b || b + b_length <= a
        };
        boxes.iter().enumerate().all(|(at, own)| {
            own.iter().all(|&[_, length]| length >= 0)
                && boxes[..at].iter().all(|other| own.iter().zip(*other).any(are_apart))
        })
    }

    fn flatten(&self, ints: &[Int], out: &mut Flattener) -> Result<(), Halt> {
        let mut spans = Vec::new();
        for &[start, length] in ints.as_chunks().0 {
            out.require(length.at_least(0))?;
            spans.push([start, out.sum(start + length)?]);
        }
        let boxes: Vec<&[[Int; 2]]> = spans.chunks(self.axes).collect();
        for (at, own) in boxes.iter().enumerate() {
            for other in &boxes[..at] {
                let mut ways: Vec<Lit> = Vec::new();
                for (&[a_start, a_end], &[b_start, b_end]) in own.iter().zip(*other) {
                    let a_first = out.lit();
                    // On one axis there are just two ways, so one variable chooses.
                    let b_first = if self.axes == 1 { !a_first } else { out.lit() };
                    out.require(a_end.at_most(b_start).only_if([a_first]))?;
                    out.require(b_end.at_most(a_start).only_if([b_first]))?;
                    ways.extend([a_first, b_first]);
                }
                if self.axes > 1 {
                    out.clause(ways)?;
                }
            }
        }
        Ok(())
    }
}
