//! The solver crate, and the generic layer over it.

pub(crate) use puzzlesat_solver::*;

pub(crate) use crate::core::{plain, strategy};
