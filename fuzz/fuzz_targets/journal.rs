//! Journals. Merging one with itself counts no cube twice.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let journal = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&journal, bytes).unwrap();
    if let Some(once) = puzzlesat_fuzz::accepted(puzzlesat::merge(&[&journal])) {
        let twice = puzzlesat::merge(&[&journal, &journal]).unwrap();
        assert_eq!((once.count.count, once.missing), (twice.count.count, twice.missing));
    }
});
