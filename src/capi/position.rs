//! Positions.

use super::*;
use crate::Position;

/// Reads a deal's text in which "+" may start a side pile and "-" stand for an empty hand, such as
/// "A Q + 3 4 / - / 2 K". Fails with SYNTAX or LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_position_parse(
    text: *const c_char,
    out: Option<&mut MaybeUninit<Box<warsim_position>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a string as the conventions say.
    let text = unsafe { read_text(text) };
    new_handle(out, error, || Ok(text?.parse()?))
}

/// `cards` holds player 1's hand, then that player's side pile, then player 2's hand, and so on.
/// `pile_sizes` may be NULL for no piles. Fails as `warsim_deal_new` does, but any size may be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_position_new(
    cards: *const warsim_card,
    hand_sizes: *const usize,
    pile_sizes: *const usize,
    seats: usize,
    out: Option<&mut MaybeUninit<Box<warsim_position>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || {
        let piled_seats = if pile_sizes.is_null() { 0 } else { seats };
        // SAFETY: the caller passes `seats` sizes of hands.
        let in_hand = unsafe { read_array(hand_sizes, seats, WARSIM_SEAT_SLOTS, "hand_sizes") }?;
        // SAFETY: and as many of piles, or NULL.
        let in_pile =
            unsafe { read_array(pile_sizes, piled_seats, WARSIM_SEAT_SLOTS, "pile_sizes") }?;
        let sizes_of = |index: usize| [in_hand[index], in_pile.get(index).copied().unwrap_or(0)];
        let sizes: Vec<_> = (0..seats).flat_map(sizes_of).collect();
        // SAFETY: the caller passes as many cards as the sizes add up to.
        let lists = unsafe { read_lists(cards, &sizes) }?;
        let (hands, piles): (Vec<_>, Vec<_>) =
            lists.chunks(2).map(|both| (&both[0][..], &both[1][..])).unzip();
        Ok(Position::new(&hands, &piles)?)
    })
}

/// The position before the first turn of a deal.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_position_from_deal(
    deal: Option<&warsim_deal>,
    out: Option<&mut MaybeUninit<Box<warsim_position>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(required(deal, "deal")?.clone().into()))
}

/// The number of players, with those who have no cards.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_position_seats(
    position: Option<&warsim_position>,
    out: Option<&mut MaybeUninit<u32>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(required(position, "position")?.seats().len() as u32))
}

/// Lists one player's hand, top card first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_position_hand(
    position: Option<&warsim_position>,
    seat: u32,
    items: *mut warsim_card,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }.answer(count, error, || {
        let position = required(position, "position")?;
        Ok(position.hand(seat_of(seat, position.seats())?))
    })
}

/// Lists one player's side pile, oldest card first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_position_pile(
    position: Option<&warsim_position>,
    seat: u32,
    items: *mut warsim_card,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }.answer(count, error, || {
        let position = required(position, "position")?;
        Ok(position.pile(seat_of(seat, position.seats())?))
    })
}

/// The position as text that parses back to the same position.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_position_to_text(
    position: Option<&warsim_position>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_text(out, error, || required(position, "position"))
}

/// 1 if both positions have the same cards in the same places, suits included, or else 0.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_position_equal(
    position: Option<&warsim_position>,
    other: Option<&warsim_position>,
    out: Option<&mut MaybeUninit<i32>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok((required(position, "position")? == required(other, "other")?).into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_position_free(position: Option<Box<warsim_position>>) {
    drop(position);
}
