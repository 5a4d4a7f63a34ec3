//! Games played as a C program plays them: through the exported symbols.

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
    others: [u64; 31],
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
    fn warsim_batch_new(games: u64, out: *mut Handle, error: Handle) -> i32;
    fn warsim_batch_set_seed(batch: Handle, seed: u64, error: Handle) -> i32;
    fn warsim_batch_set_threads(batch: Handle, threads: usize, error: Handle) -> i32;
    fn warsim_batch_free(batch: Handle);
    fn warsim_statistics_free(statistics: Handle);
    fn warsim_simulate_batch_by_turn(
        batch: Handle,
        strategy: *const c_char,
        on_turn: extern "C" fn(Handle, Handle, Handle, Handle, Handle, usize) -> i32,
        on_game: Handle,
        free_state: Handle,
        on_progress: Handle,
        context: Handle,
        out: *mut Handle,
        error: Handle,
    ) -> i32;
}

type Handle = *mut c_void;

/// Plays games of `krig` from seed 1 on one thread, with a callback that does nothing.
pub fn watch(games: u64) {
    extern "C" fn idle(_: Handle, _: Handle, _: Handle, _: Handle, _: Handle, _: usize) -> i32 {
        0
    }
    let (none, idle) = (null_mut(), std::hint::black_box(idle as _));
    let (mut batch, mut stats) = (none, none);
    // SAFETY: each handle is made before it is used and freed once, and the others may be null.
    let statuses = unsafe {
        [
            warsim_batch_new(games, &mut batch, none),
            warsim_batch_set_seed(batch, 1, none),
            warsim_batch_set_threads(batch, 1, none),
            warsim_simulate_batch_by_turn(
                batch,
                null(),
                idle,
                none,
                none,
                none,
                none,
                &mut stats,
                none,
            ),
        ]
    };
    assert_eq!(statuses, [0; 4]);
    // SAFETY: as above.
    unsafe {
        warsim_statistics_free(stats);
        warsim_batch_free(batch);
    }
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
