//! Two permutations undo each other: `xs[i] == j` just when `ys[j] == i`.

use crate::{Flattener, Global, Halt, Int, Linear, Model, Tag};

/// Its operands are the two lists in a row.
#[derive(Debug)]
struct Inverse;

impl Model {
    /// Demands that `xs[i] == j` just when `ys[j] == i`, where all count from 0.
    ///
    /// # Panics
    /// If the lists differ in length.
    pub fn inverse(&mut self, tag: Tag, xs: &[Int], ys: &[Int]) {
        assert_eq!(xs.len(), ys.len(), "the two lists have one length");
        self.global(tag, Inverse, [xs, ys].concat());
    }
}

impl Global for Inverse {
    fn holds(&self, values: &[i64]) -> bool {
        let (xs, ys) = values.split_at(values.len() / 2);
        (0..).zip(xs).all(|(i, &j)| usize::try_from(j).is_ok_and(|j| ys.get(j) == Some(&i)))
    }

    fn reads_values(&self) -> bool {
        true
    }

    fn flatten(&self, ints: &[Int], out: &mut Flattener) -> Result<(), Halt> {
        let (xs, ys) = ints.split_at(ints.len() / 2);
        ints.iter()
            .try_for_each(|&int| out.require(Linear::from(int).between(0..=xs.len() as i64 - 1)))?;
        for (i, &x) in (0..).zip(xs) {
            for (j, &y) in (0..).zip(ys) {
                let (there, back) = (out.is(x, j)?, out.is(y, i)?);
                out.clause([!there, back])?;
                out.clause([there, !back])?;
            }
        }
        Ok(())
    }
}
