//! A client that uses every public item and trait implementation of each release, with exact types.
//!
//! Functions are named by path and given their type, which is stricter than calling them: a method
//! that moved behind `Deref`, or whose argument became narrower, no longer compiles.

#![allow(clippy::type_complexity, reason = "the types are what is tested")]

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// The traits of every type but `Callbacks`.
trait Plain: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

macro_rules! implement {
    ($([$($traits:tt)*]: $($type:ty),*;)*) => {$(
        const _: () = {
            const fn implements<T: $($traits)*>() {}
            $(implements::<$type>();)*
        };
    )*};
}

macro_rules! signatures {
    ($($function:path: $type:ty;)*) => {$(const _: $type = $function;)*};
}

macro_rules! numbered {
    ($($type:ident: $($variant:ident)*;)*) => {$(
        let numbers = [$($type::$variant as usize),*];
        assert!(numbers.into_iter().eq(0..numbers.len()), stringify!($type));
    )*};
}

mod v1_0_0;
mod v1_1_0;
mod v1_2_0;
