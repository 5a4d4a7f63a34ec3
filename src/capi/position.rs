//! Positions.

use super::prelude::*;

/// ---- Positions ----
///
/// Reads a deal's text in which "+" may start a side pile and "-" stand for an empty hand, such as
/// "A Q + 3 4 / - / 2 K". Fails with SYNTAX or LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_position_parse(
    text: *const c_char,
    out: Option<&mut MaybeUninit<Box<warsim_position>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a string as the conventions say.
    let text = unsafe { read_text(text) };
    new_handle(out, error, || Ok(text?.parse()?))
}

/// The position as text that parses back to the same position.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_position_to_text(
    position: Option<&warsim_position>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_text(out, error, || required(position, "position"))
}

/// 1 if both positions have the same cards in the same places, suits included, or else 0.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_position_equal(
    position: Option<&warsim_position>,
    other: Option<&warsim_position>,
    out: Option<&mut MaybeUninit<i32>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok((required(position, "position")? == required(other, "other")?).into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_position_free(position: Option<Box<warsim_position>>) {
    drop(position);
}
