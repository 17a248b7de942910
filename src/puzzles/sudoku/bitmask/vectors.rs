//! The kernel's vectors for AVX2 and AVX-512. `docs/performance.md` has the measured gain.
//!
//! The intrinsics are unsafe only on a processor that lacks them. The two types are private, and
//! are used only below [`supported`], which has detected their features. Vectors are loaded and stored
//! by value, so there is no pointer.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::ControlFlow;

use super::Kernel;
use super::kernel::{Cells, Grid, Lanes, Listener, search};
use crate::puzzles::vectors::allows;

/// The kernels that this processor can run, the fastest first.
pub fn supported() -> impl Iterator<Item = Kernel> {
    let has_avx2 = allows(256)
        && is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    let has_avx512 = has_avx2 && allows(512) && is_x86_feature_detected!("avx512f");
    // SAFETY: the closure is only handed out when its features were detected.
    let wide: Kernel = |grid, guesses, listener| unsafe { with_avx512(grid, guesses, listener) };
    // SAFETY: likewise.
    let narrow: Kernel = |grid, guesses, listener| unsafe { with_avx2(grid, guesses, listener) };
    has_avx512.then_some(wide).into_iter().chain(has_avx2.then_some(narrow))
}

#[target_feature(enable = "avx512f,bmi1,popcnt")]
fn with_avx512(grid: Grid, guesses: &mut u64, listener: &mut dyn Listener) -> ControlFlow<()> {
    search::<Avx512, 3>(grid, guesses, listener)
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn with_avx2(grid: Grid, guesses: &mut u64, listener: &mut dyn Listener) -> ControlFlow<()> {
    search::<Avx2, 5>(grid, guesses, listener)
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

#[derive(Clone, Copy)]
struct Avx512(__m512i);

/// Methods that are always inlined, so that they are compiled with their caller's features.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $result {
            // SAFETY: the features were detected, and any bits are valid in a vector and in `Cells`.
            unsafe { $body }
        }
    )*};
}

/// As a shuffle's control: the second, the third, the first and the fourth word.
const NEXT_BAND: i32 = 0b11_00_10_01;

impl Lanes for Avx2 {
    const DIGITS: usize = 2;

    intrinsics! {
        fn load(digits: &[Cells]) -> Self = Self(transmute::<[Cells; 2], __m256i>([digits[0], digits[1]]));
        fn store(self, digits: &mut [Cells]) -> () = digits[..2].copy_from_slice(&transmute::<__m256i, [Cells; 2]>(self.0));
        fn splat(word: u32) -> Self = Self(_mm256_set1_epi32(word as i32));
        fn and(self, other: Self) -> Self = Self(_mm256_and_si256(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(_mm256_or_si256(self.0, other.0));
        fn without(self, other: Self) -> Self = Self(_mm256_andnot_si256(other.0, self.0));
        fn plus(self, other: Self) -> Self = Self(_mm256_add_epi32(self.0, other.0));
        fn minus(self, other: Self) -> Self = Self(_mm256_sub_epi32(self.0, other.0));
        fn left(self, bits: u32) -> Self = Self(_mm256_sllv_epi32(self.0, Self::splat(bits).0));
        fn right(self, bits: u32) -> Self = Self(_mm256_srlv_epi32(self.0, Self::splat(bits).0));
        fn next_band(self) -> Self = Self(_mm256_shuffle_epi32::<NEXT_BAND>(self.0));
        fn swap_digits(self, _distance: usize) -> Self = Self(_mm256_permute4x64_epi64::<0b01_00_11_10>(self.0));
        fn is_zero(self) -> bool = _mm256_testz_si256(self.0, self.0) == 1;
    }
}

impl Lanes for Avx512 {
    const DIGITS: usize = 4;

    intrinsics! {
        fn load(digits: &[Cells]) -> Self = Self(transmute::<[Cells; 4], __m512i>([digits[0], digits[1], digits[2], digits[3]]));
        fn store(self, digits: &mut [Cells]) -> () = digits[..4].copy_from_slice(&transmute::<__m512i, [Cells; 4]>(self.0));
        fn splat(word: u32) -> Self = Self(_mm512_set1_epi32(word as i32));
        fn and(self, other: Self) -> Self = Self(_mm512_and_si512(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(_mm512_or_si512(self.0, other.0));
        fn without(self, other: Self) -> Self = Self(_mm512_andnot_si512(other.0, self.0));
        fn plus(self, other: Self) -> Self = Self(_mm512_add_epi32(self.0, other.0));
        fn minus(self, other: Self) -> Self = Self(_mm512_sub_epi32(self.0, other.0));
        fn left(self, bits: u32) -> Self = Self(_mm512_sllv_epi32(self.0, Self::splat(bits).0));
        fn right(self, bits: u32) -> Self = Self(_mm512_srlv_epi32(self.0, Self::splat(bits).0));
        fn next_band(self) -> Self = Self(_mm512_shuffle_epi32::<NEXT_BAND>(self.0));
        fn swap_digits(self, distance: usize) -> Self = Self(match distance {
            1 => _mm512_shuffle_i32x4::<0b10_11_00_01>(self.0, self.0),
            _ => _mm512_shuffle_i32x4::<0b01_00_11_10>(self.0, self.0),
        });
        fn is_zero(self) -> bool = _mm512_test_epi32_mask(self.0, self.0) == 0;
    }
}
