//! The puzzles: each reads, encodes, decodes, checks and draws itself, and knows no solver.

pub(crate) mod pack;
pub(crate) mod sudoku;
