//! Batches.

use std::ffi::c_void;
use std::mem::{MaybeUninit, offset_of};
use std::ops::ControlFlow;

use super::cards::{WARSIM_SEAT_SLOTS, by_seat, warsim_deck};
use super::dealer::warsim_dealer;
use super::game::warsim_result;
use super::library::kernel_of;
use super::pointers::*;
use super::rules::warsim_rules;
use super::statistics::warsim_statistics;
use super::status::*;
use crate::{Batch, BatchGame, Callbacks};

/// Which games to play, and how. Threads may share it, and play it at once, while none sets it.
/// Free it with `warsim_batch_free`.
#[derive(Clone)]
pub struct warsim_batch(Batch);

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
            hand_sum: by_seat(|seat| game.hand_sum(seat)),
            top_cards: by_seat(|seat| game.top_cards(seat)),
            result: game.result().into(),
            reserved: [0; _],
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

fn flow(answer: i32) -> ControlFlow<()> {
    if answer == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

fn simulate(
    batch: &Batch,
    mut callbacks: Callbacks,
    on_progress: warsim_on_progress,
    context: *mut c_void,
) -> Result<Box<warsim_statistics>, Failure> {
    if let Some(on_progress) = on_progress {
        callbacks = callbacks.on_progress(move |progress| {
            flow(on_progress(
                context,
                progress.done(),
                progress.total(),
                warsim_statistics::lend(progress.statistics()),
            ))
        });
    }
    Ok(Box::new(warsim_statistics(crate::simulate_batch_with(batch, callbacks)?)))
}

fn change(
    batch: Option<&mut warsim_batch>,
    error: Option<&mut MaybeUninit<warsim_error>>,
    changed: impl FnOnce(Batch) -> Result<Batch, Failure>,
) -> warsim_status {
    guard(error, || {
        let batch = &mut required(batch, "batch")?.0;
        *batch = changed(batch.clone())?;
        Ok(())
    })
}

/// This many games of krig with the standard deck, from game 0 of a fresh seed, on all cores.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_new(
    games: u64,
    out: Option<&mut MaybeUninit<Box<warsim_batch>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(Box::new(warsim_batch(Batch::new(games)))))
}

/// Every distinct deal of the deck, exactly once. For a part of it, set the first game and the
/// games. Fails with LIMIT if there are 2^64 deals or more.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_census(
    deck: Option<&warsim_deck>,
    out: Option<&mut MaybeUninit<Box<warsim_batch>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(Box::new(warsim_batch(Batch::census(&required(deck, "deck")?.0)?))))
}

/// Makes an independent copy.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_clone(
    batch: Option<&warsim_batch>,
    out: Option<&mut MaybeUninit<Box<warsim_batch>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(Box::new(required(batch, "batch")?.clone())))
}

/// Sets the number of games.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_games(
    batch: Option<&mut warsim_batch>,
    games: u64,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.games(games)))
}

/// Sets the number of the first game.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_first_game(
    batch: Option<&mut warsim_batch>,
    first_game: u64,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.first_game(first_game)))
}

/// Sets the seed. Without one each run takes a fresh seed, and its statistics say which.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_seed(
    batch: Option<&mut warsim_batch>,
    seed: u64,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.seed(seed)))
}

/// Sets the rules.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_rules(
    batch: Option<&mut warsim_batch>,
    rules: Option<&warsim_rules>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.rules(required(rules, "rules")?.0)))
}

/// Shuffles this deck for each game.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_deck(
    batch: Option<&mut warsim_batch>,
    deck: Option<&warsim_deck>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.deck(&required(deck, "deck")?.0)))
}

/// Sets the way of dealing.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_dealer(
    batch: Option<&mut warsim_batch>,
    dealer: Option<&warsim_dealer>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.dealer(required(dealer, "dealer")?.0.clone())))
}

/// Sets the most threads to play on: 0 is one for each core, and 1 is the caller's own. A count
/// above both 64 and the number of cores is cut down. It does not change the results.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_threads(
    batch: Option<&mut warsim_batch>,
    threads: usize,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.threads(threads)))
}

/// Sets the `WARSIM_KERNEL_`. It does not change the results.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_kernel(
    batch: Option<&mut warsim_batch>,
    kernel: i32,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.kernel(kernel_of(kernel)?)))
}

/// Frees the handle, which no other thread may be using. NULL does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_free(batch: Option<Box<warsim_batch>>) {
    drop(batch);
}

/// Says without playing whether the batch is valid. Fails with LIMIT if the range runs past the
/// last game number, and with INVALID for a census under rules with chance.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_check(
    batch: Option<&warsim_batch>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    guard(error, || Ok(required(batch, "batch")?.0.check()?))
}

/// Plays a batch. Fails as `warsim_batch_check` does, or with SYSTEM if it gets no fresh seed.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_simulate_batch(
    batch: Option<&warsim_batch>,
    out: Option<&mut MaybeUninit<Box<warsim_statistics>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        simulate(&required(batch, "batch")?.0, Callbacks::new(), None, std::ptr::null_mut())
    })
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
        simulate(&required(batch, "batch")?.0, callbacks, on_progress, context)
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
        let batch = &required(batch, "batch")?.0;
        buffer.check_room(batch.games)?;
        let callbacks = Callbacks::new().on_game(|game| {
            buffer.push(game.into());
            ControlFlow::Continue(())
        });
        simulate(batch, callbacks, on_progress, context)
    };
    // SAFETY: the caller passes an output and an error as the conventions say.
    unsafe { answer_after(out, error, play) }
}
