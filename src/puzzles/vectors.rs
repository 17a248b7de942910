//! Lets a benchmark hold the `bitmask` engine to narrower vectors than the processor has.

use std::sync::LazyLock;

/// Whether `PUZZLESAT_KERNEL` allows a kernel whose vectors have this many bits.
pub fn allows(bits: u32) -> bool {
    static WIDEST: LazyLock<u32> =
        LazyLock::new(|| match std::env::var("PUZZLESAT_KERNEL").as_deref() {
            Ok("portable") => 0,
            Ok("avx2") => 256,
            _ => u32::MAX,
        });
    bits <= *WIDEST
}
