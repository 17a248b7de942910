//! One list is not after another in a dictionary.
//!
//! A variable for each position says that the lists may still be equal up to it.

use crate::{Flattener, Global, Halt, Int, Lit, Model, Tag};

/// Its operands are the two lists in a row.
#[derive(Debug)]
struct LexAtMost {
    first_length: usize,
}

impl Model {
    /// Demands that `xs` is not after `ys` in a dictionary, where a list comes before its extensions.
    pub fn lex_at_most(&mut self, tag: Tag, xs: &[Int], ys: &[Int]) {
        self.global(tag, LexAtMost { first_length: xs.len() }, [xs, ys].concat());
    }
}

impl Global for LexAtMost {
    fn holds(&self, values: &[i64]) -> bool {
        values[..self.first_length] <= values[self.first_length..]
    }

    fn flatten(&self, ints: &[Int], out: &mut Flattener) -> Result<(), Halt> {
        let ((xs, ys), mut is_tied) = (ints.split_at(self.first_length), Lit::TRUE);
        for (&x, &y) in xs.iter().zip(ys) {
            let stays_tied = out.lit();
            out.require(x.at_most(y).only_if([is_tied]))?;
            out.require((x + 1).at_most(y).only_if([is_tied, !stays_tied]))?;
            is_tied = stays_tied;
        }
        out.clause([!is_tied, Lit::constant(xs.len() <= ys.len())])
    }
}
