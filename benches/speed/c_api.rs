//! A game played as a C program plays it: through the exported symbols, into a C result.

#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_void};
use std::ptr::{null, null_mut};

use warsim::Deal;

/// The `warsim_result` of `warsim.h`, with only the field that is read here named.
#[derive(Default)]
#[repr(C)]
struct CResult {
    outcome: [u64; 3],
    turns: u64,
    others: [u64; 22],
}

unsafe extern "C" {
    fn warsim_deal_parse(text: *const c_char, out: *mut *mut c_void, error: *mut c_void) -> i32;
    fn warsim_deal_free(deal: *mut c_void);
    fn warsim_simulate_game(
        rules: *const c_void,
        deal: *const c_void,
        out: *mut CResult,
        error: *mut c_void,
    ) -> i32;
}

pub struct CDeal(*mut c_void);

impl CDeal {
    pub fn new(deal: Deal) -> Self {
        let text = CString::new(deal.to_string()).expect("a deal prints no NUL");
        let mut handle = null_mut();
        // SAFETY: the text ends in a NUL, the output is writable, and the error may be null.
        assert_eq!(unsafe { warsim_deal_parse(text.as_ptr(), &mut handle, null_mut()) }, 0);
        Self(handle)
    }

    /// The turns that it lasts under `krig`.
    pub fn play(&self) -> u64 {
        let mut result = CResult::default();
        // SAFETY: the deal is live, the result has the header's size, and the others may be null.
        assert_eq!(unsafe { warsim_simulate_game(null(), self.0, &mut result, null_mut()) }, 0);
        result.turns
    }
}

impl Drop for CDeal {
    fn drop(&mut self) {
        // SAFETY: the deal came from `warsim_deal_parse`, and is freed only here.
        unsafe { warsim_deal_free(self.0) }
    }
}
