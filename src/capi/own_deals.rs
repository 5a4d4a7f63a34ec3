//! Playing a caller's own deals, from flat arrays.

use super::callbacks::{flow, warsim_callbacks, warsim_on_result};
use super::library::kernel_of;
use super::prelude::*;
use super::result::warsim_result;
use super::rules::or_krig;
use super::simulator::on;
use crate::batch::{Sealed, To};
use crate::cards::seat::check_players;
use crate::{Callbacks, DealBatch, Error, Simulator};

/// How to play your own deals. Start from all zeros, which is krig on all cores, and set what you
/// need. Neither the threads nor the kernel changes the results.
#[derive(Default)]
#[repr(C)]
pub struct warsim_deal_batch<'a> {
    /// NULL is krig.
    pub rules: Option<&'a warsim_rules>,
    /// As for `warsim_batch_set_threads`.
    pub threads: usize,
    /// A `WARSIM_KERNEL_`.
    pub kernel: i32,
    /// Set this to 1 for a `seed` of 0 to mean seed 0.
    pub has_seed: i32,
    /// Deal i gets the chance that game `first_game` + i of this seed has in a batch. Rules with
    /// chance need one.
    pub seed: u64,
    pub first_game: u64,
    pub reserved: [u64; 4],
}

/// Is called many times a second, even during a very long game, with the number of results so far.
pub type warsim_on_deal_progress = Option<extern "C" fn(context: *mut c_void, done: u64) -> i32>;

/// # Safety
/// `batch` is NULL or a batch. No reference is kept, as a callback may change it.
unsafe fn read_batch(batch: *const warsim_deal_batch) -> Result<DealBatch, Failure> {
    let zeros = warsim_deal_batch::default();
    // SAFETY: the caller's promise.
    let batch = unsafe { batch.as_ref() }.unwrap_or(&zeros);
    check_reserved(&batch.reserved)?;
    let unseeded = DealBatch::new(or_krig(batch.rules))
        .first_game(batch.first_game)
        .threads(batch.threads)
        .kernel(kernel_of(batch.kernel)?);
    Ok(seed_of(batch.seed, batch.has_seed).map_or(unseeded, |seed| unseeded.seed(seed)))
}

/// One deal, where it lies in the caller's arrays.
struct FlatDeal<'a> {
    sizes: &'a [usize],
    /// From the deal's first card to the end of the array.
    ranks: &'a [u8],
}

impl Sealed for FlatDeal<'_> {
    #[inline]
    fn add(&self, list: To) -> Result<usize, Error> {
        let (mut hands, mut rest) = ([&[][..]; WARSIM_SEAT_SLOTS], self.ranks);
        for (hand, &size) in hands.iter_mut().zip(self.sizes) {
            *hand = rest
                .split_off(..size)
                .ok_or_else(|| Error::invalid("its hands run past the end of `ranks`"))?;
        }
        // The first two seats always play, so that an empty hand there is named as the fault.
        let players = self.sizes.iter().rposition(|&size| size > 0).map_or(0, |last| last + 1);
        hands[..players.max(2)].add(list)
    }
}

/// # Safety
/// The arrays are as `warsim_simulate_deals` describes them, and do not change during `'a`.
unsafe fn read_deals<'a>(
    ranks: *const u8,
    rank_count: usize,
    hand_sizes: *const usize,
    seats: usize,
    deals: usize,
) -> Result<impl Iterator<Item = FlatDeal<'a>>, Failure> {
    check_players(seats)?;
    // SAFETY: the caller's promise.
    let mut rest = unsafe { read_long_array(ranks, rank_count, "ranks") }?;
    // SAFETY: the caller's promise. A product that saturates is refused as too long.
    let sizes = unsafe { read_long_array(hand_sizes, deals.saturating_mul(seats), "hand_sizes") }?;
    Ok(sizes.chunks_exact(seats).map(move |sizes| {
        let deal = FlatDeal { sizes, ranks: rest };
        let cards = sizes.iter().copied().fold(0, usize::saturating_add);
        rest = rest.get(cards..).unwrap_or_default();
        deal
    }))
}

/// ---- Your own deals ----
///
/// Plays your own deals on the fast engines, and writes a result for each to `items`, in order. The
/// arrays are only read, so a search can change them in place and call again. `batch` may be NULL.
///
/// `ranks` holds one hand after another and one deal after another, top card first, in at most
/// `rank_count` bytes. `hand_sizes` has `seats` sizes, from 2 to 8, for each of the `deals`. A deal
/// for fewer players ends its sizes with zeros. The deals "A Q / 2 K J" and "3 / 4" are
///
///   ranks {14, 12, 2, 13, 11, 3, 4}   hand_sizes {2, 3, 1, 1}   seats 2   deals 2
///
/// A deal fails with LIMIT for over 256 cards, a rank above 127 or a game number past the last. It
/// fails with INVALID for an empty hand, for running past the end of `ranks`, or for needing a
/// seed. The error's `deal_index` says which, and the results before that deal are written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_simulate_deals(
    batch: *const warsim_deal_batch,
    ranks: *const u8,
    rank_count: usize,
    hand_sizes: *const usize,
    seats: usize,
    deals: usize,
    items: *mut warsim_result,
    error: *mut MaybeUninit<warsim_error>,
) -> warsim_status {
    let (once, none) = (std::ptr::null_mut(), std::ptr::null());
    // SAFETY: the caller promises the same.
    unsafe {
        warsim_simulator_deals(
            once, batch, ranks, rank_count, hand_sizes, seats, deals, items, none, error,
        )
    }
}

/// As `warsim_simulate_deals`, on a simulator and with callbacks. Either may be NULL, and so may
/// `items` if there is an `on_result`. Fails with INVALID for a callback that is only for a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_simulator_deals(
    simulator: *mut warsim_simulator,
    batch: *const warsim_deal_batch,
    ranks: *const u8,
    rank_count: usize,
    hand_sizes: *const usize,
    seats: usize,
    deals: usize,
    items: *mut warsim_result,
    callbacks: *const warsim_callbacks,
    error: *mut MaybeUninit<warsim_error>,
) -> warsim_status {
    // SAFETY: it is NULL or a set of callbacks. No reference is kept, as a callback may change it.
    let given = unsafe { callbacks.as_ref() }.copied().unwrap_or_default();
    let warsim_callbacks { context, on_progress, on_result, .. } = given;
    let play = |simulator: &mut Simulator| {
        check_reserved(&given.reserved)?;
        if given.on_game.is_some() || given.on_turn.is_some() || given.on_state.is_some() {
            return Err(Error::invalid("own deals call only `on_result` and `on_progress`").into());
        }
        // SAFETY: the caller passes the arrays as described.
        let list = unsafe { read_deals(ranks, rank_count, hand_sizes, seats, deals) }?;
        // SAFETY: the caller passes a batch, and room for a result for each deal. Either may be NULL.
        let (batch, mut buffer) = unsafe { (read_batch(batch)?, Buffer::new(items, deals)) };
        if on_result.is_none() || !items.is_null() {
            buffer.check_room(deals as u64)?;
        }
        let total = deals as u64;
        let callbacks = Callbacks::new()
            .on_result(|index, result| {
                if !items.is_null() {
                    buffer.push(result.into());
                }
                flow(on_result.map_or(0, |call| call(context, index, &result.into())))
            })
            .on_progress(|it| {
                flow(on_progress.map_or(0, |call| call(context, it.done(), total, None)))
            });
        Ok(simulator.deals(&batch, list, callbacks)?)
    };
    // SAFETY: the caller passes a handle and an error as the conventions say.
    unsafe { answer_after(&mut MaybeUninit::uninit(), error, || on(simulator, play)) }
}

/// As `warsim_simulate_deals`, but gives the results to a callback, so it needs no memory for them.
/// Either callback may be NULL. `out` is the number of results that were given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_simulate_deals_with(
    batch: *const warsim_deal_batch,
    ranks: *const u8,
    rank_count: usize,
    hand_sizes: *const usize,
    seats: usize,
    deals: usize,
    on_result: warsim_on_result,
    on_progress: warsim_on_deal_progress,
    context: *mut c_void,
    out: *mut MaybeUninit<u64>,
    error: *mut MaybeUninit<warsim_error>,
) -> warsim_status {
    let play = || {
        super::loader::stay_loaded();
        // SAFETY: the caller passes a batch or NULL.
        let batch = unsafe { read_batch(batch) }?;
        // SAFETY: the caller passes the arrays as described.
        let list = unsafe { read_deals(ranks, rank_count, hand_sizes, seats, deals) }?;
        Ok(crate::simulate_deals_with(
            &batch,
            list,
            |index, result| flow(on_result.map_or(0, |call| call(context, index, &result.into()))),
            |done| flow(on_progress.map_or(0, |call| call(context, done))),
        )?)
    };
    // SAFETY: the caller passes an output and an error as the conventions say.
    unsafe { answer_after(out, error, play) }
}
