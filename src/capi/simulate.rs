//! Playing a batch.

use std::mem::offset_of;
use std::ops::ControlFlow;

use super::result::warsim_result;
use super::*;
use crate::{Batch, BatchGame, Callbacks};

/// One game of a batch: which it was, how it started and how it ended.
#[repr(C)]
pub struct warsim_batch_game {
    /// The batch's seed; 0 in a census.
    pub seed: u64,
    /// The game number.
    pub game: u64,
    /// The sum of the ranks that each player was dealt.
    pub hand_sum: [u32; WARSIM_SEAT_SLOTS],
    /// How many cards of the deck's top rank (aces) each player was dealt.
    pub top_cards: [u32; WARSIM_SEAT_SLOTS],
    pub result: warsim_result,
    pub reserved: [u64; 4],
}

const _: () =
    assert!(size_of::<warsim_batch_game>() == 320 && offset_of!(warsim_batch_game, result) == 80);

impl From<&BatchGame> for warsim_batch_game {
    fn from(game: &BatchGame) -> Self {
        Self {
            seed: game.seed(),
            game: game.game(),
            hand_sum: by_seat(game.result().seats(), |seat| game.hand_sum(seat)),
            top_cards: by_seat(game.result().seats(), |seat| game.top_cards(seat)),
            result: game.result().into(),
            reserved: [0; 4],
        }
    }
}

/// Is called many times a second, and after the last game. `so_far` covers an unbroken start of
/// the range, and is lent only for the call. Return 0 to go on, or anything else to cancel.
pub type warsim_on_progress = Option<
    extern "C" fn(context: *mut c_void, done: u64, total: u64, so_far: &warsim_statistics) -> i32,
>;

/// Is called with each game, in order of game number. `game` is lent only for the call. Return 0
/// to go on, or anything else to cancel: the statistics then cover exactly the games given.
pub type warsim_on_game =
    Option<extern "C" fn(context: *mut c_void, game: &warsim_batch_game) -> i32>;

pub(super) fn flow(answer: i32) -> ControlFlow<()> {
    if answer == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

pub(super) fn with_progress(
    callbacks: Callbacks,
    on_progress: warsim_on_progress,
    context: *mut c_void,
) -> Callbacks {
    let Some(on_progress) = on_progress else { return callbacks };
    callbacks.on_progress(move |progress| {
        flow(on_progress(context, progress.done(), progress.total(), progress.statistics()))
    })
}

fn simulate(batch: &Batch, callbacks: Callbacks) -> Result<Box<warsim_statistics>, Failure> {
    Ok(Box::new(crate::simulate_batch_with(batch, callbacks)?))
}

/// Plays a batch. Fails as `warsim_batch_check` does, with SYSTEM if it gets no fresh seed, or
/// with LIMIT if its totals pass 64 bits, which takes at-limit=count with a huge limit.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_simulate_batch(
    batch: Option<&warsim_batch>,
    out: Option<&mut MaybeUninit<Box<warsim_statistics>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || simulate(required(batch, "batch")?, Callbacks::new()))
}

/// As `warsim_simulate_batch`, with callbacks. Either may be NULL, and each is passed `context`.
/// A cancelled batch is a success, and its statistics cover an unbroken start of the range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_simulate_batch_with(
    batch: Option<&warsim_batch>,
    on_progress: warsim_on_progress,
    on_game: warsim_on_game,
    context: *mut c_void,
    out: *mut MaybeUninit<Box<warsim_statistics>>,
    error: *mut MaybeUninit<warsim_error>,
) -> warsim_status {
    let play = || {
        let mut callbacks = Callbacks::new();
        if let Some(on_game) = on_game {
            callbacks = callbacks.on_game(move |game| flow(on_game(context, &game.into())));
        }
        simulate(required(batch, "batch")?, with_progress(callbacks, on_progress, context))
    };
    // SAFETY: the caller passes an output and an error as the conventions say.
    unsafe { answer_after(out, error, play) }
}

/// As `warsim_simulate_batch_with`, but writes each game to `items`, in order, as play goes on.
/// When `on_progress` is called, the first `done` are there. Fails with BUFFER, before it plays,
/// unless there is room for every game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_simulate_batch_into(
    batch: Option<&warsim_batch>,
    items: *mut warsim_batch_game,
    capacity: usize,
    on_progress: warsim_on_progress,
    context: *mut c_void,
    out: *mut MaybeUninit<Box<warsim_statistics>>,
    error: *mut MaybeUninit<warsim_error>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    let mut buffer = unsafe { Buffer::new(items, capacity) };
    let play = || {
        let batch = required(batch, "batch")?;
        buffer.check_room(batch.get_games())?;
        let callbacks = Callbacks::new().on_game(|game| {
            buffer.push(game.into());
            ControlFlow::Continue(())
        });
        simulate(batch, with_progress(callbacks, on_progress, context))
    };
    // SAFETY: the caller passes an output and an error as the conventions say.
    unsafe { answer_after(out, error, play) }
}
