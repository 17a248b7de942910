//! The kernel's step on eight nodes at once. `docs/performance.md` has the measured gain.
//!
//! AVX2 cannot pack chosen lanes side by side, so a table holds a permutation that does it for
//! each choice. The unsafe code is unaligned vector loads and stores on slices whose length was
//! checked, and one call after the processor's features were detected.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::kernel::{BATCH, RowMasks, Stack, Step};

const LANES: usize = 8;

/// For each set of lanes, those lanes first.
static PACKINGS: [[u32; LANES]; 1 << LANES] = {
    let mut packings = [[0; LANES]; 1 << LANES];
    let mut set = 0;
    while set < packings.len() {
        let (mut left, mut packed) = (set, 0);
        while left != 0 {
            packings[set][packed] = left.trailing_zeros();
            (left, packed) = (left & (left - 1), packed + 1);
        }
        set += 1;
    }
    packings
};

pub fn step_if_supported() -> Option<Step> {
    (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(
        |parents, children, next| {
            // SAFETY: this closure is only handed out when both features were detected.
            unsafe { step(parents, children, next) }
        },
    )
}

#[target_feature(enable = "avx2,popcnt")]
fn step(parents: &mut Stack, children: &mut Stack, next: RowMasks) {
    let (start, end) = (parents.len.saturating_sub(BATCH), parents.len);
    let (mut kept, mut born) = (start, children.len);
    let (allowed, due) =
        (_mm256_set1_epi32(next.allowed as i32), _mm256_set1_epi32(next.due as i32));
    let zero = _mm256_setzero_si256();
    for at in (start..end).step_by(LANES) {
        let live = u8::MAX >> (LANES - LANES.min(end - at));
        let (used, rising, falling) =
            (load(&parents.used, at), load(&parents.rising, at), load(&parents.falling, at));
        let open = load(&parents.open, at);
        let bit = _mm256_and_si256(open, _mm256_sub_epi32(zero, open));
        let stays = live & !lanes(_mm256_cmpeq_epi32(open, bit));
        kept += append(parents, kept, stays, [used, rising, falling, _mm256_xor_si256(open, bit)]);

        let used = _mm256_or_si256(used, bit);
        let rising = _mm256_slli_epi32::<1>(_mm256_or_si256(rising, bit));
        let falling = _mm256_srli_epi32::<1>(_mm256_or_si256(falling, bit));
        let open =
            _mm256_andnot_si256(_mm256_or_si256(used, _mm256_or_si256(rising, falling)), allowed);
        let is_on_time = _mm256_cmpeq_epi32(_mm256_and_si256(used, due), due);
        let lives = live & lanes(_mm256_andnot_si256(_mm256_cmpeq_epi32(open, zero), is_on_time));
        born += append(children, born, lives, [used, rising, falling, open]);
    }
    (parents.len, children.len) = (kept, born);
}

/// A bit for each lane in which a comparison held.
#[inline]
#[target_feature(enable = "avx2")]
fn lanes(compared: __m256i) -> u8 {
    _mm256_movemask_ps(_mm256_castsi256_ps(compared)) as u8
}

/// Writes the lanes in `mask` side by side from `at`, and returns how many they are.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn append(stack: &mut Stack, at: usize, mask: u8, fields: [__m256i; 4]) -> usize {
    let packing = load(&PACKINGS[usize::from(mask)], 0);
    for (array, field) in [&mut stack.used, &mut stack.rising, &mut stack.falling, &mut stack.open]
        .into_iter()
        .zip(fields)
    {
        let lanes = &mut array[at..at + LANES];
        // SAFETY: `lanes` is exactly one vector long, and the store needs no alignment.
        unsafe {
            _mm256_storeu_si256(
                lanes.as_mut_ptr().cast(),
                _mm256_permutevar8x32_epi32(field, packing),
            )
        }
    }
    mask.count_ones() as usize
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(array: &[u32], at: usize) -> __m256i {
    let lanes = &array[at..at + LANES];
    // SAFETY: `lanes` is exactly one vector long, and the load needs no alignment.
    unsafe { _mm256_loadu_si256(lanes.as_ptr().cast()) }
}
