//! Deals.

use super::card::{read_cards, warsim_card};
use super::prelude::*;
use crate::Deal;

/// ---- Deals ----
///
/// Reads 2 to 8 hands, top card first, such as "A Q / 2 K J". Fails with SYNTAX or LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_deal_parse(
    text: *const c_char,
    out: Option<&mut MaybeUninit<Box<warsim_deal>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a string as the conventions say.
    let text = unsafe { read_text(text) };
    new_handle(out, error, || Ok(text?.parse()?))
}

/// A deal of `seats` hands, from 2 to 8. `cards` holds one hand after another, top card first,
/// and `hand_sizes` how many each has. Fails with LIMIT for too many seats, over 256 cards or a
/// rank out of range, and with INVALID for a missing or empty hand, or suits with ranks 0 or 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_deal_new(
    cards: *const warsim_card,
    hand_sizes: *const usize,
    seats: usize,
    out: Option<&mut MaybeUninit<Box<warsim_deal>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || {
        // SAFETY: the caller passes `seats` sizes.
        let sizes = unsafe { read_array(hand_sizes, seats, WARSIM_SEAT_SLOTS, "hand_sizes") }?;
        let total = sizes.iter().copied().fold(0, usize::saturating_add);
        // SAFETY: and as many cards as they add up to.
        let mut cards = unsafe { read_cards(cards, total) }?.into_iter();
        let hands: Vec<Vec<_>> = sizes.iter().map(|&n| cards.by_ref().take(n).collect()).collect();
        Ok(Deal::from_hands(&hands)?)
    })
}

/// The number of players that are dealt in.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_deal_seats(
    deal: Option<&warsim_deal>,
    out: Option<&mut MaybeUninit<u32>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(required(deal, "deal")?.seats().len() as u32))
}

/// Lists one player's cards, top card first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_deal_hand(
    deal: Option<&warsim_deal>,
    seat: u32,
    items: *mut warsim_card,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }.answer(count, error, || {
        let deal = required(deal, "deal")?;
        Ok(deal.hand(seat_of(seat, deal.seats())?).iter().copied())
    })
}

/// The deal as text that parses back to the same deal.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_deal_to_text(
    deal: Option<&warsim_deal>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_text(out, error, || required(deal, "deal"))
}

/// 1 if both deals have the same cards in the same places, suits included, or else 0.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_deal_equal(
    deal: Option<&warsim_deal>,
    other: Option<&warsim_deal>,
    out: Option<&mut MaybeUninit<i32>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok((required(deal, "deal")? == required(other, "other")?).into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_deal_free(deal: Option<Box<warsim_deal>>) {
    drop(deal);
}
