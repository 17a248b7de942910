//! Product (Chen, 2010): lay the literals on a near-square grid. Each implies its row and its
//! column, and at most one row and one column hold. About 2√n new variables and 2n clauses.
//!
//! For the literal `x` in row 2 and column 3: `x → r2`, `x → c3`.

use super::pairwise;
use crate::{Lit, Sink};

/// Up to here, a grid adds more clauses than it saves.
const PAIRWISE_UP_TO: u64 = 6;

fn rows_and_columns(lits: u64) -> (u64, u64) {
    let columns = (lits - 1).isqrt() + 1;
    (lits.div_ceil(columns), columns)
}

pub fn encode(lits: &[Lit], sink: &mut dyn Sink) {
    if lits.len() as u64 <= PAIRWISE_UP_TO {
        return pairwise::encode(lits, sink);
    }
    let (rows, columns) = rows_and_columns(lits.len() as u64);
    let rows: Vec<Lit> = (0..rows).map(|_| sink.fresh()).collect();
    let columns: Vec<Lit> = (0..columns).map(|_| sink.fresh()).collect();
    for (line, &row) in lits.chunks(columns.len()).zip(&rows) {
        for (&lit, &column) in line.iter().zip(&columns) {
            sink.clause(&[!lit, row]);
            sink.clause(&[!lit, column]);
        }
    }
    encode(&rows, sink);
    encode(&columns, sink);
}

pub fn clauses(lits: u64) -> u64 {
    if lits <= PAIRWISE_UP_TO {
        return pairwise::clauses(lits);
    }
    let (rows, columns) = rows_and_columns(lits);
    2 * lits + clauses(rows) + clauses(columns)
}
