//! The NEON backend. A vector is a pair of registers.

use std::arch::aarch64::*;
use std::arch::is_aarch64_feature_detected;
use std::convert::identity;
use std::ops::{BitAnd, BitOr, BitXor, Neg};

use super::{HALF, Simd, Vector, WIDTH};

#[derive(Clone, Copy)]
pub(in crate::kernel) struct Native(());

#[derive(Clone, Copy)]
pub(in crate::kernel) struct Pair([uint8x16_t; 2]);

/// Calls intrinsics that touch no memory, from a method of `Native` or `Pair`.
macro_rules! neon {
    ($call:expr) => {
        // SAFETY: a `Native` exists only where NEON was detected, and a `Pair` comes only from one.
        unsafe { $call }
    };
}

impl Simd for Native {
    const NAME: &'static str = "neon";
    type Vector = Pair;

    fn detect() -> Option<Self> {
        is_aarch64_feature_detected!("neon").then_some(Self(()))
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "neon")]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found this feature before it made `self`.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn splat32(self, value: u32) -> Pair {
        Pair([neon!(vreinterpretq_u8_u32(vdupq_n_u32(value))); 2])
    }

    #[inline(always)]
    fn load(self, bytes: &[u8; WIDTH]) -> Pair {
        Pair(recast!(*bytes, [u8; WIDTH] => [uint8x16_t; 2]))
    }

    #[inline(always)]
    fn load16(self, lanes: &[u16; WIDTH / 2]) -> Pair {
        Pair(recast!(*lanes, [u16; WIDTH / 2] => [uint8x16_t; 2]))
    }

    #[inline(always)]
    fn load_halves(self, low: &[u8; HALF], high: &[u8; HALF]) -> Pair {
        Pair([recast!(*low, [u8; HALF] => uint8x16_t), recast!(*high, [u8; HALF] => uint8x16_t)])
    }

    #[inline(always)]
    fn load_twice(self, half: &[u8; HALF]) -> Pair {
        self.load_halves(half, half)
    }
}

/// Methods that apply an intrinsic on lanes of type `$lanes`, giving `$result`, to each half.
macro_rules! binary {
    ($lanes:ty => $result:ty; $($method:ident: $intrinsic:ident),* $(,)?) => {$(
        #[inline(always)]
        #[allow(clippy::useless_transmute)]
        fn $method(self, other: Self) -> Self {
            let [a, b] = recast!(self.0, [uint8x16_t; 2] => [$lanes; 2]);
            let [c, d] = recast!(other.0, [uint8x16_t; 2] => [$lanes; 2]);
            let result = neon!([$intrinsic(a, c), $intrinsic(b, d)]);
            Self(recast!(result, [$result; 2] => [uint8x16_t; 2]))
        }
    )*};
}

/// NEON shifts right by shifting left a negative number of bits.
macro_rules! shifts {
    ($lanes:ty, $shift:ident, $splat:ident; $($method:ident: $direction:expr),*) => {$(
        #[inline(always)]
        fn $method(self, bits: u32) -> Self {
            let [a, b] = recast!(self.0, [uint8x16_t; 2] => [$lanes; 2]);
            let bits = neon!($splat($direction(bits as i8).into()));
            let result = neon!([$shift(a, bits), $shift(b, bits)]);
            Self(recast!(result, [$lanes; 2] => [uint8x16_t; 2]))
        }
    )*};
}

#[inline]
#[target_feature(enable = "neon")]
fn mul_high_u16(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t {
    let (low, high) = (vmull_u16(vget_low_u16(a), vget_low_u16(b)), vmull_high_u16(a, b));
    vuzp2q_u16(vreinterpretq_u16_u32(low), vreinterpretq_u16_u32(high))
}

/// Gives each byte its own bit, and adds up eight bytes at a time.
#[inline]
#[target_feature(enable = "neon")]
fn move_mask([low, high]: [uint8x16_t; 2]) -> u32 {
    let bits = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
    let twos = vpaddq_u8(vandq_u8(low, bits), vandq_u8(high, bits));
    let fours = vpaddq_u8(twos, twos);
    vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)))
}

impl BitAnd for Pair {
    type Output = Self;
    binary!(uint8x16_t => uint8x16_t; bitand: vandq_u8);
}

impl BitOr for Pair {
    type Output = Self;
    binary!(uint8x16_t => uint8x16_t; bitor: vorrq_u8);
}

impl BitXor for Pair {
    type Output = Self;
    binary!(uint8x16_t => uint8x16_t; bitxor: veorq_u8);
}

impl Vector for Pair {
    binary! {
        uint8x16_t => uint8x16_t;
        without: vbicq_u8,
        add8: vaddq_u8,
        sub8: vsubq_u8,
        eq8: vceqq_u8,
        shuffle: vqtbl1q_u8,
        look_up: vqtbl1q_u8,
        zip_low8: vzip1q_u8,
        zip_high8: vzip2q_u8,
    }

    binary! {
        uint16x8_t => uint16x8_t;
        add16: vaddq_u16,
        sub16: vsubq_u16,
        eq16: vceqq_u16,
        min16: vminq_u16,
        mul_low16: vmulq_u16,
        mul_high16: mul_high_u16,
    }

    binary!(int8x16_t => uint8x16_t; gt8: vcgtq_s8);
    binary!(int16x8_t => uint16x8_t; gt16: vcgtq_s16);
    binary!(uint32x4_t => uint32x4_t; add32: vaddq_u32, zip_low32: vzip1q_u32, zip_high32: vzip2q_u32);
    shifts!(uint16x8_t, vshlq_u16, vdupq_n_s16; shl16: identity, shr16: i8::neg);
    shifts!(uint32x4_t, vshlq_u32, vdupq_n_s32; shl32: identity, shr32: i8::neg);

    #[inline(always)]
    fn bytes(self) -> [u8; WIDTH] {
        recast!(self.0, [uint8x16_t; 2] => [u8; WIDTH])
    }

    #[inline(always)]
    fn lanes16(self) -> [u16; WIDTH / 2] {
        recast!(self.0, [uint8x16_t; 2] => [u16; WIDTH / 2])
    }

    #[inline(always)]
    fn store_low(self, to: &mut [u8; HALF]) {
        *to = recast!(self.0[0], uint8x16_t => [u8; HALF]);
    }

    #[inline(always)]
    fn store_high(self, to: &mut [u8; HALF]) {
        *to = recast!(self.0[1], uint8x16_t => [u8; HALF]);
    }

    #[inline(always)]
    fn low_twice(self) -> Self {
        Self([self.0[0]; 2])
    }

    #[inline(always)]
    fn high_twice(self) -> Self {
        Self([self.0[1]; 2])
    }

    #[inline(always)]
    fn mask(self) -> u32 {
        neon!(move_mask(self.0))
    }
}
