//! Statuses, and the failures that become them.

use crate::{Error, ErrorKind};

/// ==== TYPES ====
///
/// `WARSIM_OK` or a `WARSIM_ERROR_` number. Later releases may add numbers, and never reuse one.
pub type warsim_status = i32;

/// ==== CONSTANTS ====
///
/// ---- Statuses ----
///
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
/// Stored statistics or a saved game that ends too early.
pub const WARSIM_ERROR_TRUNCATED: warsim_status = 7;
/// Bytes that are not stored statistics or a saved game, or that have been altered.
pub const WARSIM_ERROR_DAMAGED: warsim_status = 8;
/// Stored statistics or a saved game that needs a later version of the library.
pub const WARSIM_ERROR_NEWER: warsim_status = 9;
/// The operating system gave no fresh seed, or the GPU could not be opened or has failed.
pub const WARSIM_ERROR_SYSTEM: warsim_status = 10;
/// A buffer is too short. The message says how many items it needs.
pub const WARSIM_ERROR_BUFFER: warsim_status = 11;
/// There is no such value, such as the mean of no games.
pub const WARSIM_ERROR_ABSENT: warsim_status = 12;
/// A bug in the library. Handles that the call could change are fit only to be freed.
pub const WARSIM_ERROR_INTERNAL: warsim_status = 13;

pub(super) struct Failure {
    pub status: warsim_status,
    pub message: String,
    /// The line, the column and the deal where the fault lies. Each counts from 1, or is 0.
    pub place: [u64; 3],
}

impl Failure {
    pub fn new(status: warsim_status, message: String) -> Self {
        Self { status, message, place: [0; 3] }
    }
}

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
        let deal = error.deal_index().map(|index| index + 1);
        let place = [error.line(), error.column(), deal].map(Option::unwrap_or_default);
        Self { status, message: error.to_string(), place }
    }
}

pub(super) fn required<T>(pointer: Option<T>, name: &str) -> Result<T, Failure> {
    pointer.ok_or_else(|| Failure::new(WARSIM_ERROR_NULL, format!("`{name}` is NULL")))
}

pub(super) fn present<T>(value: Option<T>, why_not: &str) -> Result<T, Failure> {
    value.ok_or_else(|| Failure::new(WARSIM_ERROR_ABSENT, why_not.into()))
}

/// Refuses a caller's struct whose spare room is in use, so that a later release can give it a meaning.
pub(super) fn check_reserved(reserved: &[u64]) -> Result<(), Error> {
    let is_zero = reserved.iter().all(|&word| word == 0);
    is_zero
        .then_some(())
        .ok_or_else(|| Error::invalid("`reserved` is not zero: start from all zeros"))
}

/// The seed that a caller's struct gives with these two fields.
pub(super) fn seed_of(seed: u64, has_seed: i32) -> Option<u64> {
    (seed != 0 || has_seed != 0).then_some(seed)
}
