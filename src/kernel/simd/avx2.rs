//! The AVX2 backend.

use std::arch::asm;
use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{HALF, Simd, Vector, WIDTH};

#[derive(Clone, Copy)]
pub(in crate::kernel) struct Native(());

#[derive(Clone, Copy)]
pub(in crate::kernel) struct Ymm(__m256i);

/// Calls intrinsics that touch no memory, from a method of `Native` or `Ymm`.
macro_rules! avx2 {
    ($call:expr) => {
        // SAFETY: a `Native` exists only where AVX2 was detected, and a `Ymm` comes only from one.
        unsafe { $call }
    };
}

impl Simd for Native {
    const NAME: &'static str = "avx2";
    type Vector = Ymm;

    fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt"))
        .then_some(Self(()))
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found these features before it made `self`.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn splat32(self, value: u32) -> Ymm {
        Ymm(avx2!(_mm256_set1_epi32(value as i32)))
    }

    #[inline(always)]
    fn splat16(self, value: u16) -> Ymm {
        Ymm(avx2!(_mm256_set1_epi16(value as i16)))
    }

    #[inline(always)]
    fn splat8(self, value: u8) -> Ymm {
        Ymm(avx2!(_mm256_set1_epi8(value as i8)))
    }

    #[inline(always)]
    fn load(self, bytes: &[u8; WIDTH]) -> Ymm {
        Ymm(recast!(*bytes, [u8; WIDTH] => __m256i))
    }

    #[inline(always)]
    fn load16(self, lanes: &[u16; WIDTH / 2]) -> Ymm {
        Ymm(recast!(*lanes, [u16; WIDTH / 2] => __m256i))
    }

    #[inline(always)]
    fn load_halves(self, low: &[u8; HALF], high: &[u8; HALF]) -> Ymm {
        let (low, high) =
            (recast!(*low, [u8; HALF] => __m128i), recast!(*high, [u8; HALF] => __m128i));
        Ymm(avx2!(_mm256_set_m128i(high, low)))
    }

    #[inline(always)]
    fn load_twice(self, half: &[u8; HALF]) -> Ymm {
        let half = recast!(*half, [u8; HALF] => __m128i);
        Ymm(avx2!(_mm256_broadcastsi128_si256(half)))
    }
}

macro_rules! binary {
    ($($method:ident: $intrinsic:ident),* $(,)?) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(avx2!($intrinsic(self.0, other.0)))
        }
    )*};
}

macro_rules! shifts {
    ($($method:ident: $intrinsic:ident),* $(,)?) => {$(
        #[inline(always)]
        fn $method(self, bits: u32) -> Self {
            Self(avx2!($intrinsic(self.0, _mm_cvtsi32_si128(bits as i32))))
        }
    )*};
}

impl BitAnd for Ymm {
    type Output = Self;
    binary!(bitand: _mm256_and_si256);
}

impl BitOr for Ymm {
    type Output = Self;
    binary!(bitor: _mm256_or_si256);
}

impl BitXor for Ymm {
    type Output = Self;
    binary!(bitxor: _mm256_xor_si256);
}

impl Vector for Ymm {
    binary! {
        add8: _mm256_add_epi8,
        sub8: _mm256_sub_epi8,
        eq8: _mm256_cmpeq_epi8,
        gt8: _mm256_cmpgt_epi8,
        add16: _mm256_add_epi16,
        sub16: _mm256_sub_epi16,
        eq16: _mm256_cmpeq_epi16,
        gt16: _mm256_cmpgt_epi16,
        min16: _mm256_min_epu16,
        mul_low16: _mm256_mullo_epi16,
        mul_high16: _mm256_mulhi_epu16,
        add32: _mm256_add_epi32,
        shuffle: _mm256_shuffle_epi8,
        zip_low8: _mm256_unpacklo_epi8,
        zip_high8: _mm256_unpackhi_epi8,
        zip_low32: _mm256_unpacklo_epi32,
        zip_high32: _mm256_unpackhi_epi32,
    }

    shifts! {
        shl16: _mm256_sll_epi16,
        shr16: _mm256_srl_epi16,
        shl32: _mm256_sll_epi32,
        shr32: _mm256_srl_epi32,
    }

    #[inline(always)]
    fn bytes(self) -> [u8; WIDTH] {
        recast!(self.0, __m256i => [u8; WIDTH])
    }

    #[inline(always)]
    fn lanes16(self) -> [u16; WIDTH / 2] {
        recast!(self.0, __m256i => [u16; WIDTH / 2])
    }

    #[inline(always)]
    fn store_low(self, to: &mut [u8; HALF]) {
        let half = avx2!(_mm256_castsi256_si128(self.0));
        *to = recast!(half, __m128i => [u8; HALF]);
    }

    #[inline(always)]
    fn store_high(self, to: &mut [u8; HALF]) {
        let half = avx2!(_mm256_extracti128_si256::<1>(self.0));
        *to = recast!(half, __m128i => [u8; HALF]);
    }

    #[inline(always)]
    fn low_twice(self) -> Self {
        Self(avx2!(_mm256_permute2x128_si256::<0x00>(self.0, self.0)))
    }

    #[inline(always)]
    fn high_twice(self) -> Self {
        Self(avx2!(_mm256_permute2x128_si256::<0x11>(self.0, self.0)))
    }

    #[inline(always)]
    fn mask(self) -> u32 {
        let mut bits = avx2!(_mm256_movemask_epi8(self.0)) as u32;
        // Hides where the bits came from. The compiler would otherwise do the logic on them in
        // vectors, and spread other bits into those one at a time.
        // SAFETY: it has no instructions.
        unsafe {
            asm!("/* {0:e} */", inout(reg) bits, options(pure, nomem, nostack, preserves_flags))
        };
        bits
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn look_up(self, indices: Self) -> Self {
        // Lifts every index from 16 to 128 or more, and keeps the low four bits of the others.
        self.shuffle(Self(avx2!(_mm256_adds_epu8(indices.0, _mm256_set1_epi8(0x70)))))
    }
}
