//! The library itself: its version, kernels, seeds, strings and errors.

#![allow(dead_code, reason = "only C names the kernels and the version, and tests hold both")]

use std::ffi::CString;

use super::prelude::*;
use crate::Kernel;

/// The version of this header. `warsim_version` gives that of the library in use.
pub const WARSIM_VERSION_MAJOR: u32 = 2;
pub const WARSIM_VERSION_MINOR: u32 = 0;
pub const WARSIM_VERSION_PATCH: u32 = 0;

/// ---- Kernels ----
///
/// The fastest kernel that this CPU can run. Every kernel gives the same results.
pub const WARSIM_KERNEL_AUTO: warsim_constant = 0;
/// The kernel that uses no special instructions.
pub const WARSIM_KERNEL_PORTABLE: warsim_constant = 1;
/// The definition of the rules. It is slow, and is there to check the others against.
pub const WARSIM_KERNEL_REFERENCE: warsim_constant = 2;
/// A graphics card, if the library was built with `WARSIM_GPU`. docs/gpu.md says what it plays.
pub const WARSIM_KERNEL_GPU: warsim_constant = 3;

pub(super) fn kernel_of(kernel: i32) -> Result<Kernel, Failure> {
    let kernels = [Kernel::Auto, Kernel::Portable, Kernel::Reference, Kernel::Gpu];
    listed(&kernels, kernel.into(), "WARSIM_KERNEL_")
}

/// ---- The library, its strings and its errors ----
///
/// The library's version, such as "2.0.0". The string is static: do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The name of the code that a `WARSIM_KERNEL_` runs here, such as "avx2", "neon" or "portable".
#[unsafe(no_mangle)]
pub extern "C" fn warsim_kernel_name(
    kernel: i32,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_text(out, error, || Ok(kernel_of(kernel)?.name()))
}

/// A new seed from the operating system. Fails with SYSTEM if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_fresh_seed(
    out: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(crate::fresh_seed()?))
}

/// Frees a string that the library made, and whose length has not been changed. NULL does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_text_free(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: the caller gives back, once, what `new_text` made.
        drop(unsafe { CString::from_raw(text) });
    }
}

/// The error's `line`, or 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_error_line(error: Option<&warsim_error>) -> u64 {
    error.map_or(0, |error| error.line)
}

/// The error's `column`, or 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_error_column(error: Option<&warsim_error>) -> u64 {
    error.map_or(0, |error| error.column)
}

/// The error's `deal_index`, or -1 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_error_deal_index(error: Option<&warsim_error>) -> i64 {
    error.map_or(-1, |error| error.deal_index)
}
