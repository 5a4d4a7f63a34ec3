//! Runs the body of a C function, so that a failure or a panic comes out as a status.

use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::error::{report, warsim_error};
use super::status::*;

fn caught<T>(body: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    let bug =
        |_| Err(Failure::new(WARSIM_ERROR_INTERNAL, "a bug in warsim stopped the call".into()));
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(bug)
}

/// For a function without an output.
pub(super) fn guard(
    error: Option<&mut MaybeUninit<warsim_error>>,
    body: impl FnOnce() -> Result<(), Failure>,
) -> warsim_status {
    caught(body).map_or_else(|failure| report(failure, error), |()| WARSIM_OK)
}

/// For a function that has one output, which is written only on success.
pub(super) fn answer<T>(
    out: Option<&mut MaybeUninit<T>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
    body: impl FnOnce() -> Result<T, Failure>,
) -> warsim_status {
    guard(error, || {
        required(out, "out")?.write(body()?);
        Ok(())
    })
}

/// For a function whose output is a handle.
pub(super) fn new_handle<T>(
    out: Option<&mut MaybeUninit<Box<T>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
    body: impl FnOnce() -> Result<T, Failure>,
) -> warsim_status {
    // A game is large, and taking its memory first lets the compiler skip a copy on the stack.
    answer(out, error, || Ok(Box::write(Box::new_uninit(), body()?)))
}

/// For a function whose output is a string. Nothing that the library prints holds a NUL.
pub(super) fn new_text<T: Display>(
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
    body: impl FnOnce() -> Result<T, Failure>,
) -> warsim_status {
    answer(out, error, || Ok(CString::new(body()?.to_string()).unwrap_or_default().into_raw()))
}

/// As [`answer`], for a body that calls back into C. A callback may use the same `error` for calls
/// of its own, so no reference is made until the body is done.
///
/// # Safety
/// Each pointer is NULL, or can be written to.
pub(super) unsafe fn answer_after<T>(
    out: *mut MaybeUninit<T>,
    error: *mut MaybeUninit<warsim_error>,
    body: impl FnOnce() -> Result<T, Failure>,
) -> warsim_status {
    let result = required((!out.is_null()).then_some(()), "out").and_then(|()| caught(body));
    // SAFETY: the caller's promise.
    let (out, error) = unsafe { (out.as_mut(), error.as_mut()) };
    answer(out, error, || result)
}

#[test]
fn a_panic_becomes_a_status() {
    assert_eq!(guard(None, || panic!("on purpose")), WARSIM_ERROR_INTERNAL);
}
