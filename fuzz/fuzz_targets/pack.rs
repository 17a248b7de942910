//! Piece words and cut lists. The first line is the bin and the second the kerf; either may be empty.
#![no_main]

use puzzlesat::{Goal, Pack};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [bin, kerf, pieces] = text.splitn(3, '\n').collect::<Vec<_>>()[..] else { return };
    let mut builder = Pack::builder().pieces(pieces).rotate(true).flip(true);
    if !bin.is_empty() {
        builder = builder.bin(bin);
    }
    if !kerf.is_empty() {
        builder = builder.kerf(kerf);
    }
    for goal in [Goal::Pieces, Goal::Value, Goal::Height] {
        puzzlesat_fuzz::exercise(builder.clone().goal(goal).build());
    }
});
