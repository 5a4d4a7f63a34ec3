//! The vector instructions that the kernel is written in, and the one backend for this target.
//!
//! A vector is 32 bytes in two halves of 16. A number in a method's name is the width of its
//! little-endian lanes. A comparison gives lanes of all ones or all zeros. Arithmetic wraps.

// A target without a backend compiles the kernel but never runs it.
#![cfg_attr(
    not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little"))),
    allow(dead_code, unused_macros)
)]

use std::ops::{BitAnd, BitOr, BitXor};

/// Reads registers as other registers or as an array of integers, or the other way round.
macro_rules! recast {
    ($value:expr, $from:ty => $to:ty) => {
        // SAFETY: the sizes are equal, or this would not compile, and any bits are valid in both.
        unsafe { std::mem::transmute::<$from, $to>($value) }
    };
}

#[cfg_attr(target_arch = "x86_64", path = "avx2.rs")]
#[cfg_attr(all(target_arch = "aarch64", target_endian = "little"), path = "neon.rs")]
#[cfg_attr(
    not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little"))),
    path = "none.rs"
)]
#[allow(unsafe_code)]
mod backend;

pub(super) use backend::Native;

pub(super) const WIDTH: usize = 32;
pub(super) const HALF: usize = 16;

/// Runs `work`, which is compiled once with the vector instructions and once without.
#[inline(always)]
pub(super) fn with_or_without<R>(cpu: Option<Native>, work: impl FnOnce(Option<Native>) -> R) -> R {
    let Some(cpu) = cpu else { return work(None) };
    cpu.enter(
        #[inline(always)]
        || work(Some(cpu)),
    )
}

/// Holding a value proves that the CPU has the instructions, and only it can make a vector.
pub(super) trait Simd: Copy {
    const NAME: &'static str;
    type Vector: Vector;

    fn detect() -> Option<Self>;
    /// Runs `work` compiled for these instructions. All that it calls must be `inline(always)`.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    fn splat32(self, value: u32) -> Self::Vector;
    fn load(self, bytes: &[u8; WIDTH]) -> Self::Vector;
    fn load16(self, lanes: &[u16; WIDTH / 2]) -> Self::Vector;
    fn load_halves(self, low: &[u8; HALF], high: &[u8; HALF]) -> Self::Vector;
    /// The same bytes in both halves.
    fn load_twice(self, half: &[u8; HALF]) -> Self::Vector;

    #[inline(always)]
    fn splat16(self, value: u16) -> Self::Vector {
        self.splat32(u32::from(value) * 0x0001_0001)
    }

    #[inline(always)]
    fn splat8(self, value: u8) -> Self::Vector {
        self.splat32(u32::from(value) * 0x0101_0101)
    }
}

pub(super) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn bytes(self) -> [u8; WIDTH];
    fn lanes16(self) -> [u16; WIDTH / 2];
    fn store_low(self, to: &mut [u8; HALF]);
    fn store_high(self, to: &mut [u8; HALF]);
    /// The low half in both halves.
    fn low_twice(self) -> Self;
    fn high_twice(self) -> Self;
    /// Bit `i` is set where byte `i` of a comparison's result is.
    fn mask(self) -> u32;

    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn add8(self, other: Self) -> Self;
    fn sub8(self, other: Self) -> Self;
    fn eq8(self, other: Self) -> Self;
    /// Signed, like `gt16`.
    fn gt8(self, other: Self) -> Self;
    fn add16(self, other: Self) -> Self;
    fn sub16(self, other: Self) -> Self;
    fn eq16(self, other: Self) -> Self;
    fn gt16(self, other: Self) -> Self;
    /// Unsigned, like `mul_high16`.
    fn min16(self, other: Self) -> Self;
    fn mul_low16(self, other: Self) -> Self;
    fn mul_high16(self, other: Self) -> Self;
    fn add32(self, other: Self) -> Self;
    /// Each shift is by less than the lane's width.
    fn shl16(self, bits: u32) -> Self;
    fn shr16(self, bits: u32) -> Self;
    fn shl32(self, bits: u32) -> Self;
    fn shr32(self, bits: u32) -> Self;

    /// Picks bytes within each half. An index below 16 picks, one from 128 gives zero, and those
    /// between are not allowed, because the backends differ there.
    fn shuffle(self, indices: Self) -> Self;
    /// As `shuffle`, but every index from 16 gives zero.
    fn look_up(self, indices: Self) -> Self;
    /// Alternates the first eight bytes of each half with those of `other`.
    fn zip_low8(self, other: Self) -> Self;
    /// Alternates the last eight bytes of each half with those of `other`.
    fn zip_high8(self, other: Self) -> Self;
    fn zip_low32(self, other: Self) -> Self;
    fn zip_high32(self, other: Self) -> Self;
}
