//! Pairwise: forbid each pair. No new variables, n(n-1)/2 clauses.
//!
//! For `a b c`: `¬a ∨ ¬b`, `¬a ∨ ¬c`, `¬b ∨ ¬c`.

use crate::{Lit, Sink};

pub fn encode(lits: &[Lit], sink: &mut dyn Sink) {
    for (at, &first) in lits.iter().enumerate() {
        if at % 64 == 63 && sink.is_closed() {
            return;
        }
        for &second in &lits[at + 1..] {
            sink.clause(&[!first, !second]);
        }
    }
}

pub fn clauses(lits: u64) -> u64 {
    lits.saturating_mul(lits.saturating_sub(1)) / 2
}
