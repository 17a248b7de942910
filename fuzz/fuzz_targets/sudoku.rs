//! Sudoku in every notation.
#![no_main]

use puzzlesat::Sudoku;

libfuzzer_sys::fuzz_target!(|text: &str| puzzlesat_fuzz::exercise(text.parse::<Sudoku>()));
