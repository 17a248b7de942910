//! Sequential counter (Sinz, 2005): `s_i` is forced once one of the first i literals holds.
//! n-1 new variables, 3n-4 clauses.
//!
//! For `a b c`: `a → s1`, `s1 → ¬b`, `s1 → s2`, `b → s2`, `s2 → ¬c`.

use crate::sink::emit;
use crate::{Lit, Sink};

pub fn encode(lits: &[Lit], sink: &mut dyn Sink) {
    let mut earlier = Lit::FALSE;
    for (at, &lit) in lits.iter().enumerate() {
        let so_far = if at + 1 < lits.len() { sink.fresh() } else { Lit::TRUE };
        emit(sink, [!earlier, !lit]);
        emit(sink, [!earlier, so_far]);
        emit(sink, [!lit, so_far]);
        earlier = so_far;
    }
}

pub fn clauses(lits: u64) -> u64 {
    3 * lits - 4
}
