//! Commander (Klieber and Kwon, 2007): each group of three is pairwise and implies its commander;
//! the commanders are encoded the same way. About n/2 new variables and 3n clauses.
//!
//! For the group `a b c` with commander `g`: pairwise `a b c`, and `a → g`, `b → g`, `c → g`.

use super::pairwise;
use crate::{Lit, Sink};

const GROUP: usize = 3;
/// Up to here, a level of commanders adds more clauses than it saves.
const PAIRWISE_UP_TO: usize = 6;

pub fn encode(lits: &[Lit], sink: &mut dyn Sink) {
    if lits.len() <= PAIRWISE_UP_TO {
        return pairwise::encode(lits, sink);
    }
    let mut commanders = Vec::with_capacity(lits.len().div_ceil(GROUP));
    for group in lits.chunks(GROUP) {
        let commander = sink.fresh();
        pairwise::encode(group, sink);
        for &lit in group {
            sink.clause(&[!lit, commander]);
        }
        commanders.push(commander);
    }
    encode(&commanders, sink);
}

pub fn clauses(lits: u64) -> u64 {
    if lits <= PAIRWISE_UP_TO as u64 {
        return pairwise::clauses(lits);
    }
    let group = GROUP as u64;
    let inside = lits / group * pairwise::clauses(group) + pairwise::clauses(lits % group);
    inside + lits + clauses(lits.div_ceil(group))
}
