//! The simulator, and playing a batch with callbacks.

use super::by_turn::play_by_turn;
use super::callbacks::*;
use super::loader::stay_loaded;
use super::prelude::*;
use crate::{Error, Simulator};

/// Gives `play` the caller's simulator, or one for this call.
///
/// # Safety
/// `kept` is NULL or a live handle.
pub(super) unsafe fn on<T>(
    kept: *const warsim_simulator,
    play: impl FnOnce(&mut Simulator) -> Result<T, Failure>,
) -> Result<T, Failure> {
    stay_loaded();
    let in_use = |_| Error::invalid("the simulator is in use by another call");
    // SAFETY: the caller's promise.
    let Some(kept) = (unsafe { kept.as_ref() }) else { return play(&mut Simulator::new()) };
    play(&mut *kept.try_lock().map_err(in_use)?)
}

/// ---- The simulator, and callbacks ----
///
/// A simulator that has no buffers yet. Keep one if you make many short calls, which could otherwise
/// spend longer waiting for fresh memory than playing. The results are the same.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_simulator_new(
    out: Option<&mut MaybeUninit<Box<warsim_simulator>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(Default::default()))
}

/// Plays a batch. `callbacks` may be NULL, and a NULL `simulator` is one for this call alone. Fails
/// as `warsim_simulate_batch_by_turn` does, and with INVALID for `on_result`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_simulator_batch(
    simulator: *mut warsim_simulator,
    batch: Option<&warsim_batch>,
    callbacks: *const warsim_callbacks,
    out: *mut MaybeUninit<Box<warsim_statistics>>,
    error: *mut MaybeUninit<warsim_error>,
) -> warsim_status {
    // SAFETY: it is NULL or a set of callbacks. No reference is kept, as a callback may change it.
    let given = unsafe { callbacks.as_ref() }.copied().unwrap_or_default();
    let play = |simulator: &mut Simulator| {
        let batch = required(batch, "batch")?;
        check_reserved(&given.reserved)?;
        if given.on_result.is_some() {
            return Err(Error::invalid("a batch calls `on_game`, and never `on_result`").into());
        }
        if given.on_turn.is_none() && given.on_state.is_none() && given.strategy.is_null() {
            return Ok(simulator.batch(batch, given.of_batch())?);
        }
        // SAFETY: the caller passes a string as the conventions say.
        unsafe { play_by_turn(simulator, batch, given) }
    };
    // SAFETY: the caller passes a handle, an output and an error as the conventions say.
    unsafe { answer_after(out, error, || on(simulator, play).map(Box::new)) }
}

/// Opens the GPU unless it is open, and gives the name of its adapter. A batch with
/// `WARSIM_KERNEL_GPU` opens it by itself. Fails if the library was built without `WARSIM_GPU`, or if
/// there is no adapter that works.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_simulator_open_gpu(
    simulator: *mut warsim_simulator,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    let open = |simulator: &mut Simulator| Ok(simulator.open_gpu()?.to_string());
    let given = required((!simulator.is_null()).then_some(simulator), "simulator");
    // SAFETY: the caller passes a live handle.
    new_text(out, error, || unsafe { on(given?, open) })
}

/// Frees all that it holds, which is a megabyte or two for each thread, and closes any GPU.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_simulator_free(simulator: Option<Box<warsim_simulator>>) {
    drop(simulator);
}

/// Plays a batch, and calls `on_turn` after every turn. The results are the same on any number of
/// threads if `on_turn` changes nothing but `*state` and `won`. The other callbacks may be NULL.
///
/// With a NULL `strategy` it only watches: the statistics are those of `warsim_simulate_batch`, and
/// of a cycle it sees the lead-in and one period. With a name of 1 to 100 characters it may steer.
/// The statistics then carry that name, merge only with others that do, and have no records. A
/// steered game that never ends is played to the limit.
///
/// Fails as `warsim_simulate_batch` does. Fails with INVALID, naming the game and the turn, if
/// `won` is left with other cards, or is reordered with no strategy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_simulate_batch_by_turn(
    batch: Option<&warsim_batch>,
    strategy: *const c_char,
    on_turn: warsim_on_turn,
    on_state: warsim_on_game_state,
    free_state: warsim_free_state,
    on_progress: warsim_on_progress,
    context: *mut c_void,
    out: *mut MaybeUninit<Box<warsim_statistics>>,
    error: *mut MaybeUninit<warsim_error>,
) -> warsim_status {
    let given = warsim_callbacks {
        context,
        on_progress,
        on_turn,
        strategy,
        on_state,
        free_state,
        ..Default::default()
    };
    // SAFETY: the caller passes a string as the conventions say.
    let play = |it: &mut _| unsafe { play_by_turn(it, required(batch, "batch")?, given) };
    // SAFETY: the caller passes an output and an error as the conventions say.
    unsafe { answer_after(out, error, || on(std::ptr::null(), play).map(Box::new)) }
}
