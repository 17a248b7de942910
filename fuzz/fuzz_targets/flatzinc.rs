//! FlatZinc. A small model is solved too, which sets its encoding against the checker.
#![no_main]

use std::time::Duration;

use puzzlesat::{FlatZinc, Options};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let read = text.parse::<FlatZinc>();
    if let Ok(model) = &read {
        let mut options = Options::default();
        options.time_limit = Some(Duration::from_millis(50));
        options.threads = 1;
        options.most_clauses = Some(100_000);
        puzzlesat_fuzz::accepted(puzzlesat::solve(model, &options));
    }
    puzzlesat_fuzz::exercise(read);
});
