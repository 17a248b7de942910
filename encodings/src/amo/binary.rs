//! Binary (Frisch, Peugniez, Doggett and Nightingale, 2005): each literal forces shared bits to
//! spell its index. ⌈log n⌉ new variables, n⌈log n⌉ clauses.
//!
//! For the third of four literals, `c`, whose index is `10`: `c → b1`, `c → ¬b0`.

use crate::{Lit, Sink};

pub fn bits(values: u64) -> u64 {
    u64::from(values.next_power_of_two().trailing_zeros())
}

/// Makes every literal spell the index of its group of `group` neighbours.
pub fn spell_groups(lits: &[Lit], group: usize, sink: &mut dyn Sink) {
    let groups = lits.len().div_ceil(group) as u64;
    let bits: Vec<Lit> = (0..bits(groups)).map(|_| sink.fresh()).collect();
    for (at, &lit) in lits.iter().enumerate() {
        for (place, &bit) in bits.iter().enumerate() {
            sink.clause(&[!lit, bit.negated_if((at / group) >> place & 1 == 0)]);
        }
    }
}

pub fn encode(lits: &[Lit], sink: &mut dyn Sink) {
    spell_groups(lits, 1, sink);
}

pub fn clauses(lits: u64) -> u64 {
    lits * bits(lits)
}
