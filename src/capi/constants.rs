//! Between a family of C constants and the Rust values that they stand for.

use super::status::{Failure, WARSIM_ERROR_INVALID};

/// One of a family of constants, such as those that start with `WARSIM_KERNEL_`.
pub type warsim_constant = i32;

/// The value that a constant stands for, where its number is its place in the list. C may pass any.
pub(super) fn listed<T: Copy>(all: &[T], number: i64, prefix: &str) -> Result<T, Failure> {
    let value = usize::try_from(number).ok().and_then(|place| all.get(place));
    value.copied().ok_or_else(|| unknown(number, prefix))
}

pub(super) fn unknown(number: impl Into<i64>, prefix: &str) -> Failure {
    let message = format!("{} is not one of the {prefix} constants", number.into());
    Failure::new(WARSIM_ERROR_INVALID, message)
}
