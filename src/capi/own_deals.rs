//! Playing a caller's own deals, from flat arrays.

use std::ops::ControlFlow;

use super::library::kernel_of;
use super::result::warsim_result;
use super::rules::or_krig;
use super::simulate::flow;
use super::*;
use crate::batch::{Sealed, To};
use crate::cards::seat::check_players;
use crate::{DealBatch, Error, GameResult};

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
    /// 1 if `seed` is given. Rules with chance need one.
    pub has_seed: i32,
    /// Deal i gets the chance that game `first_game` + i of this seed has in a batch.
    pub seed: u64,
    pub first_game: u64,
    /// Must be zero.
    pub reserved: [u64; 4],
}

const _: () = assert!(size_of::<warsim_deal_batch>() == 2 * size_of::<usize>() + 56);

/// Is called with each deal's index and result, in order. `result` is lent only for the call.
/// Return 0 to go on, or anything else to cancel.
pub type warsim_on_result =
    Option<extern "C" fn(context: *mut c_void, index: u64, result: &warsim_result) -> i32>;

/// Is called many times a second, even during a very long game, with the number of results so far.
/// Return 0 to go on, or anything else to cancel.
pub type warsim_on_deal_progress = Option<extern "C" fn(context: *mut c_void, done: u64) -> i32>;

fn batch_of(batch: Option<&warsim_deal_batch>) -> Result<DealBatch, Failure> {
    let invalid = |message: &str| Err(Failure::new(WARSIM_ERROR_INVALID, message.into()));
    let zeros = warsim_deal_batch::default();
    let batch = batch.unwrap_or(&zeros);
    if batch.reserved != zeros.reserved {
        return invalid("`reserved` is not zero: start a warsim_deal_batch from all zeros");
    }
    let unseeded = DealBatch::new(or_krig(batch.rules))
        .first_game(batch.first_game)
        .threads(batch.threads)
        .kernel(kernel_of(batch.kernel)?);
    match (batch.has_seed, batch.seed) {
        (0, 0) => Ok(unseeded),
        (0, _) => invalid("`seed` is set, but `has_seed` is 0"),
        (_, seed) => Ok(unseeded.seed(seed)),
    }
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

/// Plays your own deals as fast as a batch, and writes a result for each to `items`, in order. The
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
/// seed. `warsim_error_deal_index` says which deal it is, and the results before it are written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_simulate_deals(
    batch: Option<&warsim_deal_batch>,
    ranks: *const u8,
    rank_count: usize,
    hand_sizes: *const usize,
    seats: usize,
    deals: usize,
    items: *mut warsim_result,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    guard(error, || {
        // SAFETY: the caller passes the arrays as described.
        let list = unsafe { read_deals(ranks, rank_count, hand_sizes, seats, deals) }?;
        // SAFETY: the caller passes room for a result for each deal.
        let mut buffer = unsafe { Buffer::new(items, deals) };
        buffer.check_room(deals as u64)?;
        let keep = |_, result: &GameResult| {
            buffer.push(result.into());
            ControlFlow::Continue(())
        };
        crate::simulate_deals_with(&batch_of(batch)?, list, keep, |_| ControlFlow::Continue(()))?;
        Ok(())
    })
}

/// As `warsim_simulate_deals`, but gives the results to a callback, so it needs no memory for them.
/// Either callback may be NULL, each is passed `context`, and neither may change the arrays.
/// Cancelling is a success. `out` is the number of results that were given.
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
        // SAFETY: it is NULL or a batch. No reference is kept, as a callback may change it.
        let batch = batch_of(unsafe { batch.as_ref() })?;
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
