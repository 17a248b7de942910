//! Ladder (Gent and Nightingale, 2004): the rungs `y_i` say "none of the first i literals holds"
//! and only ever step down; literal i holds exactly where they step. n new variables, 4n-2 clauses.
//!
//! For `a b`: `y2 → y1`, `a ↔ ¬y1`, `b ↔ y1 ∧ ¬y2`.

use crate::sink::emit;
use crate::{Lit, Sink};

pub fn encode(lits: &[Lit], sink: &mut dyn Sink) {
    let mut above = Lit::TRUE;
    for &lit in lits {
        let below = sink.fresh();
        emit(sink, [!below, above]);
        emit(sink, [!lit, above]);
        emit(sink, [!lit, !below]);
        emit(sink, [!above, below, lit]);
        above = below;
    }
}

pub fn clauses(lits: u64) -> u64 {
    4 * lits - 2
}
