//! Statuses and messages, and the guard that keeps a panic from crossing into C.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::{Error, ErrorKind};

/// `WARSIM_OK` or a `WARSIM_ERROR_` number. Later releases may add numbers, and never reuse one.
pub type warsim_status = i32;

/// Success.
pub const WARSIM_OK: warsim_status = 0;
/// A pointer was NULL that may not be.
pub const WARSIM_ERROR_NULL: warsim_status = 1;
/// Text that is not UTF-8, cannot be read, or has more than one reading.
pub const WARSIM_ERROR_SYNTAX: warsim_status = 2;
/// A size, count or number outside the limit that the message states.
pub const WARSIM_ERROR_LIMIT: warsim_status = 3;
/// An unknown constant or seat, or values that do not go together.
pub const WARSIM_ERROR_INVALID: warsim_status = 4;
/// Statistics of different rules or ways of dealing were merged.
pub const WARSIM_ERROR_MISMATCH: warsim_status = 5;
/// Statistics that share games were merged.
pub const WARSIM_ERROR_OVERLAP: warsim_status = 6;
/// Stored statistics that end too early.
pub const WARSIM_ERROR_TRUNCATED: warsim_status = 7;
/// Bytes that are not stored statistics, or that have been altered.
pub const WARSIM_ERROR_DAMAGED: warsim_status = 8;
/// Stored statistics that need a later version of the library.
pub const WARSIM_ERROR_NEWER: warsim_status = 9;
/// The operating system gave no fresh seed.
pub const WARSIM_ERROR_SYSTEM: warsim_status = 10;
/// A buffer is too short. The message says how many items it needs.
pub const WARSIM_ERROR_BUFFER: warsim_status = 11;
/// There is no such value, such as the mean of no games.
pub const WARSIM_ERROR_ABSENT: warsim_status = 12;
/// A bug in the library. Handles that the call could change are fit only to be freed.
pub const WARSIM_ERROR_INTERNAL: warsim_status = 13;

/// The size of `warsim_error.message`. Every message fits.
pub const WARSIM_MESSAGE_SIZE: usize = 4096;

/// Why a call failed. It is the caller's own, needs no setting up, and is never freed.
#[repr(C)]
pub struct warsim_error {
    /// What the call returned.
    pub status: warsim_status,
    /// For people: UTF-8 that ends in a NUL. The wording may change between releases.
    pub message: [c_char; WARSIM_MESSAGE_SIZE],
}

const _: () = assert!(size_of::<warsim_error>() == 4100);

pub(super) struct Failure(pub warsim_status, pub String);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Syntax => WARSIM_ERROR_SYNTAX,
            ErrorKind::Limit => WARSIM_ERROR_LIMIT,
            ErrorKind::Invalid => WARSIM_ERROR_INVALID,
            ErrorKind::Mismatch => WARSIM_ERROR_MISMATCH,
            ErrorKind::Overlap => WARSIM_ERROR_OVERLAP,
            ErrorKind::Truncated => WARSIM_ERROR_TRUNCATED,
            ErrorKind::Damaged => WARSIM_ERROR_DAMAGED,
            ErrorKind::Newer => WARSIM_ERROR_NEWER,
            ErrorKind::System => WARSIM_ERROR_SYSTEM,
        };
        Self(status, error.to_string())
    }
}

pub(super) fn present<T>(value: Option<T>, why_not: &str) -> Result<T, Failure> {
    value.ok_or_else(|| Failure(WARSIM_ERROR_ABSENT, why_not.into()))
}

/// The value that a family of constants gives this number. C may pass any number.
pub(super) fn constant<T: Copy>(
    family: &[(i32, T)],
    number: impl Into<i64>,
    prefix: &str,
) -> Result<T, Failure> {
    let number = number.into();
    let known = family.iter().find(|&&(known, _)| i64::from(known) == number);
    known.map(|&(_, value)| value).ok_or_else(|| unknown(number, prefix))
}

pub(super) fn unknown(number: impl Into<i64>, prefix: &str) -> Failure {
    Failure(WARSIM_ERROR_INVALID, format!("{} is not one of the {prefix} constants", number.into()))
}

/// The number that a family of constants gives this value.
pub(super) fn number_of<T: PartialEq>(family: &[(i32, T)], value: T) -> i32 {
    family.iter().find(|(_, known)| *known == value).map_or(-1, |&(number, _)| number)
}

pub(super) fn caught<T>(body: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    let bug = |_| Err(Failure(WARSIM_ERROR_INTERNAL, "a bug in warsim stopped the call".into()));
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(bug)
}

/// Runs the body of a C function.
pub(super) fn guard(
    error: Option<&mut MaybeUninit<warsim_error>>,
    body: impl FnOnce() -> Result<(), Failure>,
) -> warsim_status {
    let Err(Failure(status, text)) = caught(body) else { return WARSIM_OK };
    if let Some(error) = error {
        let mut message = [0; WARSIM_MESSAGE_SIZE];
        message[..WARSIM_MESSAGE_SIZE - 1]
            .iter_mut()
            .zip(text.bytes())
            .for_each(|(to, byte)| *to = byte as c_char);
        error.write(warsim_error { status, message });
    }
    status
}

/// Runs the body of a C function that has one output, which is written only on success.
pub(super) fn answer<T>(
    out: Option<&mut MaybeUninit<T>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
    body: impl FnOnce() -> Result<T, Failure>,
) -> warsim_status {
    guard(error, || {
        super::pointers::required(out, "out")?.write(body()?);
        Ok(())
    })
}

#[test]
fn a_panic_becomes_a_status() {
    assert_eq!(guard(None, || panic!("on purpose")), WARSIM_ERROR_INTERNAL);
}
