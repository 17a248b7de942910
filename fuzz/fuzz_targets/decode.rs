//! A dump's header, a line `---`, and a solver's answer, decoded for a puzzle of each kind.
#![no_main]

use puzzlesat::{Chessboard, Cnf, Pack, Puzzle, Sudoku};

fn decode(puzzle: &impl Puzzle, formula: &str, answer: &str) {
    if let Some(Ok(solution)) = puzzlesat_fuzz::accepted(puzzlesat::decode(puzzle, formula, answer))
    {
        puzzle.draw(Some(&solution));
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((formula, answer)) = text.split_once("\n---\n") else { return };
    decode(&Chessboard::queens(4).unwrap(), formula, answer);
    decode(&Sudoku::empty(4).unwrap(), formula, answer);
    decode(&"p cnf 3 2\n1 -2 0\n2 3 0".parse::<Cnf>().unwrap(), formula, answer);
    for pieces in ["3x1:2 2x2", "T4 2x1"] {
        let pack = Pack::builder().bin("4x4").pieces(pieces).rotate(true).build().unwrap();
        decode(&pack, formula, answer);
    }
});
