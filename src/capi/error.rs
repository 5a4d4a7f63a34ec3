//! The caller's record of why a call failed.
//!
//! `warsim_error` was released with no room to spare, so the place of a fault is kept in the last
//! bytes of `message`, where no text reaches:
//!
//! ```text
//! | text, then NULs | line: 8 bytes | column: 8 bytes | deal index + 1: 8 bytes |
//! ```
//!
//! Zero stands for none. Only the functions here know this, so it is no part of the ABI.

use std::array;

use super::*;

/// The size of `warsim_error.message`. Every message fits.
pub const WARSIM_MESSAGE_SIZE: usize = 4096;

/// Why a call failed. It is the caller's own, needs no setting up, and is never freed.
#[repr(C)]
pub struct warsim_error {
    /// What the call returned.
    pub status: warsim_status,
    /// For people: UTF-8 that ends in a NUL. The wording may change between releases. The bytes
    /// after the NUL hold what `warsim_error_line` and the like read, so copy the struct whole.
    pub message: [c_char; WARSIM_MESSAGE_SIZE],
}

const _: () = assert!(size_of::<warsim_error>() == 4100);

const LINE_AT: usize = WARSIM_MESSAGE_SIZE - 24;
const COLUMN_AT: usize = WARSIM_MESSAGE_SIZE - 16;
const DEAL_AT: usize = WARSIM_MESSAGE_SIZE - 8;

/// Is never inlined, so that calls which succeed keep no room for a message on their stack.
#[cold]
#[inline(never)]
pub(super) fn report(
    failure: Failure,
    to: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    let Failure { status, message: text, place } = failure;
    let Some(to) = to else { return status };
    let message = &mut to.write(warsim_error { status, message: [0; WARSIM_MESSAGE_SIZE] }).message;
    let mut put = |at: usize, bytes: &[u8]| {
        message[at..].iter_mut().zip(bytes).for_each(|(to, &byte)| *to = byte as c_char);
    };
    let end = (0..LINE_AT).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    put(0, &text.as_bytes()[..end]);
    put(LINE_AT, place.map(u64::to_ne_bytes).as_flattened());
    status
}

fn number_at(error: Option<&warsim_error>, at: usize) -> u64 {
    let byte = |error: &warsim_error, index: usize| error.message[at + index].to_ne_bytes()[0];
    error.map_or(0, |error| u64::from_ne_bytes(array::from_fn(|index| byte(error, index))))
}

/// The line of the text that a failed call could not read, counted from 1. It is 0 if the fault
/// does not lie in one place, and for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_error_line(error: Option<&warsim_error>) -> u64 {
    number_at(error, LINE_AT)
}

/// The column on that line, counted from 1 in characters (not in bytes), or 0 if there is no line.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_error_column(error: Option<&warsim_error>) -> u64 {
    number_at(error, COLUMN_AT)
}

/// The deal that made `warsim_simulate_deals` fail, counted from 0. It is -1 if no one deal is the
/// cause, and for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_error_deal_index(error: Option<&warsim_error>) -> i64 {
    number_at(error, DEAL_AT).wrapping_sub(1).cast_signed()
}

#[test]
fn a_message_that_is_too_long_ends_at_a_whole_character_before_the_place() {
    let mut failure = Failure::new(WARSIM_ERROR_SYNTAX, "é".repeat(WARSIM_MESSAGE_SIZE));
    failure.place = [u64::MAX, 7, 1];
    let mut error = MaybeUninit::uninit();
    report(failure, Some(&mut error));
    // SAFETY: `report` has written it.
    let error = unsafe { error.assume_init_ref() };
    assert_eq!(error.message.iter().position(|&byte| byte == 0), Some(LINE_AT - 2));
    assert_eq!((warsim_error_line(Some(error)), warsim_error_column(Some(error))), (u64::MAX, 7));
    assert_eq!(warsim_error_deal_index(Some(error)), 0);
}
