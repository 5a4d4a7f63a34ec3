//! Exact odds.

use super::callbacks::flow;
use super::prelude::*;
use super::rules::or_krig;
use crate::{Callbacks, DEFAULT_MAX_POSITIONS, Solving, solve_with};

/// The exact odds and the mean length of a dealer's games.
#[repr(C)]
pub struct warsim_solution {
    pub win_chance: [f64; 8],
    pub draw_chance: f64,
    /// The chance that the game never ends.
    pub endless_chance: f64,
    /// Of the games that end. It is NaN if none does.
    pub mean_turns: f64,
    /// The most by which any figure above can differ from its true value.
    pub error_bound: f64,
    /// How many positions were solved.
    pub positions: u64,
    pub reserved: [u64; 8],
}

/// Is called many times a second. `error_bound` is infinite until all positions have been found.
pub type warsim_on_solving =
    Option<extern "C" fn(context: *mut c_void, positions: u64, error_bound: f64) -> i32>;

/// ---- Exact odds ----
///
/// Works out the odds of a small game without sampling, and with no limit on turns. NULL rules are
/// krig, and `on_progress` may be NULL. A `max_positions` of 0 is the default, which keeps the job
/// within 1 GB: see docs/exact.md. Fails with LIMIT if the job is too large, with INVALID for
/// at-limit=count or a position that the rules cannot play, and with ABSENT if it is cancelled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_solve(
    rules: Option<&warsim_rules>,
    dealer: Option<&warsim_dealer>,
    max_positions: u64,
    on_progress: warsim_on_solving,
    context: *mut c_void,
    out: *mut MaybeUninit<warsim_solution>,
    error: *mut MaybeUninit<warsim_error>,
) -> warsim_status {
    let solve = || {
        let limit = if max_positions == 0 { DEFAULT_MAX_POSITIONS } else { max_positions };
        let callbacks = Callbacks::<Solving>::new().on_progress(|it| {
            let bound = it.error_bound().unwrap_or(f64::INFINITY);
            flow(on_progress.map_or(0, |call| call(context, it.done(), bound)))
        });
        let solved = solve_with(&or_krig(rules), required(dealer, "dealer")?, limit, callbacks)?;
        present(solved, "the job was cancelled").map(|it| warsim_solution {
            win_chance: by_seat(it.seats(), |seat| it.win_chance(seat)),
            draw_chance: it.draw_chance(),
            endless_chance: it.endless_chance(),
            mean_turns: it.mean_turns().unwrap_or(f64::NAN),
            error_bound: it.error_bound(),
            positions: it.positions(),
            reserved: [0; 8],
        })
    };
    // SAFETY: the caller passes an output and an error as the conventions say.
    unsafe { answer_after(out, error, solve) }
}
