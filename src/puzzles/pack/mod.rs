//! Packing rectangles and polyominoes into bins.

pub(crate) mod read;
pub(crate) mod spec;
