//! Between a family of C constants and the Rust values that they stand for.

use super::status::{Failure, WARSIM_ERROR_INVALID};

/// One of a family of constants, such as those that start with `WARSIM_KERNEL_`.
pub type warsim_constant = i32;

/// The value that a family of constants gives this number. C may pass any number.
pub(super) fn constant<T: Copy>(
    family: &[(i32, T)],
    number: i32,
    prefix: &str,
) -> Result<T, Failure> {
    let known = family.iter().find(|&&(known, _)| known == number);
    known.map(|&(_, value)| value).ok_or_else(|| unknown(number, prefix))
}

pub(super) fn unknown(number: impl Into<i64>, prefix: &str) -> Failure {
    let message = format!("{} is not one of the {prefix} constants", number.into());
    Failure::new(WARSIM_ERROR_INVALID, message)
}
