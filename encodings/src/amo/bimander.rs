//! Bimander (Hölldobler and Nguyen, 2013): pairwise inside groups of two, binary between them.
//! ⌈log(n/2)⌉ new variables, n/2 + n⌈log(n/2)⌉ clauses.
//!
//! For `a b c d`: `¬a ∨ ¬b`, `¬c ∨ ¬d`, `a → ¬g`, `b → ¬g`, `c → g`, `d → g`.

use super::{binary, pairwise};
use crate::{Lit, Sink};

pub fn encode(lits: &[Lit], sink: &mut dyn Sink) {
    for pair in lits.chunks(2) {
        pairwise::encode(pair, sink);
    }
    binary::spell_groups(lits, 2, sink);
}

pub fn clauses(lits: u64) -> u64 {
    lits / 2 + lits * binary::bits(lits.div_ceil(2))
}
