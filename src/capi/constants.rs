//! Between a family of C constants and the Rust values that they stand for.

use super::*;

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

/// The number that a family of constants gives this value.
pub(super) fn number_of<T: PartialEq>(family: &[(i32, T)], value: T) -> i32 {
    family.iter().find(|(_, known)| *known == value).map_or(-1, |&(number, _)| number)
}
