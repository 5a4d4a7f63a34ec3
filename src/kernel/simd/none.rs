//! For targets without a vector backend: a type with no values, so the portable path always runs.

use std::convert::Infallible;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{HALF, Simd, Vector, WIDTH};

/// The private field hides that the type has no values. Otherwise the compiler would warn of every
/// line that uses one.
#[derive(Clone, Copy)]
pub(in crate::kernel) struct Native(Infallible);

macro_rules! never_called {
    ($($method:ident($($argument:ty),*) -> $result:ty;)*) => {$(
        fn $method(self, $(_: $argument),*) -> $result {
            match self.0 {}
        }
    )*};
    ($argument:ty: $($method:ident)*) => {
        never_called!($($method($argument) -> Self;)*);
    };
}

impl Simd for Native {
    const NAME: &'static str = "portable";
    type Vector = Self;

    fn detect() -> Option<Self> {
        None
    }

    fn enter<R>(self, _: impl FnOnce() -> R) -> R {
        match self.0 {}
    }

    never_called! {
        splat32(u32) -> Self;
        load(&[u8; WIDTH]) -> Self;
        load16(&[u16; WIDTH / 2]) -> Self;
        load_halves(&[u8; HALF], &[u8; HALF]) -> Self;
        load_twice(&[u8; HALF]) -> Self;
    }
}

impl BitAnd for Native {
    type Output = Self;
    never_called!(Self: bitand);
}

impl BitOr for Native {
    type Output = Self;
    never_called!(Self: bitor);
}

impl BitXor for Native {
    type Output = Self;
    never_called!(Self: bitxor);
}

impl Vector for Native {
    never_called! {
        bytes() -> [u8; WIDTH];
        lanes16() -> [u16; WIDTH / 2];
        store_low(&mut [u8; HALF]) -> ();
        store_high(&mut [u8; HALF]) -> ();
        low_twice() -> Self;
        high_twice() -> Self;
        mask() -> u32;
    }
    never_called!(Self: without add8 sub8 eq8 gt8 add16 sub16 eq16 gt16 min16 mul_low16 mul_high16);
    never_called!(Self: add32 shuffle look_up zip_low8 zip_high8 zip_low32 zip_high32);
    never_called!(u32: shl16 shr16 shl32 shr32);
}
