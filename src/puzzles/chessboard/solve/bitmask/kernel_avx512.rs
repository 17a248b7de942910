//! The kernel's step on sixteen nodes at once. `docs/performance.md` has the measured gain.
//!
//! The unsafe code is unaligned vector loads and stores on slices whose
//! length was checked, and one call after the processor's features were detected.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::kernel::{BATCH, RowMasks, Stack, Step};

const LANES: usize = 16;

pub fn step_if_supported() -> Option<Step> {
    (is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("popcnt")).then_some(
        |parents, children, next| {
            // SAFETY: this closure is only handed out when both features were detected.
            unsafe { step(parents, children, next) }
        },
    )
}

#[target_feature(enable = "avx512f,popcnt")]
fn step(parents: &mut Stack, children: &mut Stack, next: RowMasks) {
    let (start, end) = (parents.len.saturating_sub(BATCH), parents.len);
    let (mut kept, mut born) = (start, children.len);
    let (allowed, due) =
        (_mm512_set1_epi32(next.allowed as i32), _mm512_set1_epi32(next.due as i32));
    for at in (start..end).step_by(LANES) {
        let live = (u32::MAX >> (32 - LANES.min(end - at))) as __mmask16;
        let (used, rising, falling) =
            (load(&parents.used, at), load(&parents.rising, at), load(&parents.falling, at));
        let open = load(&parents.open, at);
        let bit = _mm512_and_si512(open, _mm512_sub_epi32(_mm512_setzero_si512(), open));
        let stays = _mm512_mask_cmpneq_epi32_mask(live, open, bit);
        kept += append(parents, kept, stays, [used, rising, falling, _mm512_xor_si512(open, bit)]);

        let used = _mm512_or_si512(used, bit);
        let rising = _mm512_slli_epi32::<1>(_mm512_or_si512(rising, bit));
        let falling = _mm512_srli_epi32::<1>(_mm512_or_si512(falling, bit));
        let open =
            _mm512_andnot_si512(_mm512_or_si512(used, _mm512_or_si512(rising, falling)), allowed);
        let has_room = _mm512_mask_test_epi32_mask(live, open, open);
        let lives = _mm512_mask_cmpeq_epi32_mask(has_room, _mm512_and_si512(used, due), due);
        born += append(children, born, lives, [used, rising, falling, open]);
    }
    (parents.len, children.len) = (kept, born);
}

/// Writes the lanes in `mask` side by side from `at`, and returns how many they are.
#[inline]
#[target_feature(enable = "avx512f,popcnt")]
fn append(stack: &mut Stack, at: usize, mask: __mmask16, fields: [__m512i; 4]) -> usize {
    for (array, field) in [&mut stack.used, &mut stack.rising, &mut stack.falling, &mut stack.open]
        .into_iter()
        .zip(fields)
    {
        let lanes = &mut array[at..at + LANES];
        // SAFETY: `lanes` is exactly one vector long, and the store needs no alignment.
        unsafe {
            _mm512_storeu_si512(lanes.as_mut_ptr().cast(), _mm512_maskz_compress_epi32(mask, field))
        }
    }
    mask.count_ones() as usize
}

#[inline]
#[target_feature(enable = "avx512f")]
fn load(array: &[u32], at: usize) -> __m512i {
    let lanes = &array[at..at + LANES];
    // SAFETY: `lanes` is exactly one vector long, and the load needs no alignment.
    unsafe { _mm512_loadu_si512(lanes.as_ptr().cast()) }
}
