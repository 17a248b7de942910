//! Star Battles in every form, with whatever states their number of stars.
#![no_main]

use std::time::Duration;

use puzzlesat::{Error, Options, Stars};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut options = Options::default();
    options.time_limit = Some(Duration::from_millis(50));
    options.threads = 1;
    match Stars::from_text(text, &options) {
        Err(Error::Stopped) => {}
        read => puzzlesat_fuzz::exercise(read),
    }
});
