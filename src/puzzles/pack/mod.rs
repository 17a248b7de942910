//! Packing rectangles and polyominoes into bins.

pub(crate) mod spec;
