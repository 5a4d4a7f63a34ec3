//! The caller's record of why a call failed.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::status::{Failure, warsim_status};

/// The size of `warsim_error.message`. Every message fits.
pub const WARSIM_MESSAGE_SIZE: usize = 4096;

/// Why a call failed. It is the caller's own, needs no setting up, and is never freed.
#[repr(C)]
pub struct warsim_error {
    /// The line of the text that could not be read, counted from 1. It is 0 if the fault does not
    /// lie in one place.
    pub line: u64,
    /// The column on that line, counted from 1 in characters (not in bytes), or 0.
    pub column: u64,
    /// Which of your own deals is bad, counted from 0. It is -1 if no one deal is the cause.
    pub deal_index: i64,
    /// What the call returned.
    pub status: warsim_status,
    pub reserved: [u32; 9],
    /// For people: UTF-8 that ends in a NUL. The wording may change between releases.
    pub message: [c_char; 4096],
}

/// Is never inlined, so that calls which succeed keep no room for a message on their stack.
#[cold]
#[inline(never)]
pub(super) fn report(
    failure: Failure,
    to: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    let Failure { status, message: text, place: [line, column, deal] } = failure;
    let Some(to) = to else { return status };
    let mut message = [0; WARSIM_MESSAGE_SIZE];
    let end = (0..message.len()).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    message.iter_mut().zip(text[..end].bytes()).for_each(|(to, byte)| *to = byte as c_char);
    let deal_index = deal.cast_signed() - 1;
    to.write(warsim_error { line, column, deal_index, status, reserved: [0; 9], message });
    status
}

#[test]
fn a_message_that_is_too_long_ends_at_a_whole_character() {
    let mut error = MaybeUninit::uninit();
    report(Failure::new(1, "é".repeat(WARSIM_MESSAGE_SIZE)), Some(&mut error));
    // SAFETY: `report` has written it.
    let message = unsafe { error.assume_init_ref() }.message;
    assert_eq!(message.iter().position(|&byte| byte == 0), Some(WARSIM_MESSAGE_SIZE - 2));
}
