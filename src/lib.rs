//! Board puzzles through SAT.

pub mod drawing;
mod error;
mod output_file;
mod puzzles;
mod render;
mod text;

pub use error::{Error, Result};
pub use puzzles::sudoku::Sudoku;
