//! DIMACS formulas. One that is accepted reads the same once it has been stored.
#![no_main]

use puzzlesat::{Cnf, Puzzle};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(cnf) = puzzlesat_fuzz::accepted(text.parse::<Cnf>()) {
        let stored = cnf.instance();
        assert_eq!(stored.parse::<Cnf>().unwrap().instance(), stored);
    }
});
