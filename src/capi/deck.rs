//! Decks.

use super::*;
use crate::Deck;

/// Reads "standard", RxC such as "8x4", a list of cards, or several of those joined by "+" and "-",
/// such as "standard + 2 jokers" and "standard - 2C". Fails with SYNTAX, LIMIT or INVALID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_deck_parse(
    text: *const c_char,
    out: Option<&mut MaybeUninit<Box<warsim_deck>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a string as the conventions say.
    let text = unsafe { read_text(text) };
    new_handle(out, error, || Ok(text?.parse()?))
}

/// A deck of these cards, in any order. Fails with LIMIT for fewer than 2, over 256 or a rank out
/// of range, and with INVALID for suits mixed with ranks 0 or 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_deck_new(
    cards: *const warsim_card,
    count: usize,
    out: Option<&mut MaybeUninit<Box<warsim_deck>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || {
        // SAFETY: the caller passes `count` cards.
        let cards = unsafe { read_cards(cards, count) }?;
        Ok(Deck::new(&cards)?)
    })
}

/// Lists the cards in rising order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_deck_cards(
    deck: Option<&warsim_deck>,
    items: *mut warsim_card,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }
        .answer(count, error, || Ok(required(deck, "deck")?.cards()))
}

/// What to call the cards of the highest rank, such as "aces", "jokers" or "13s".
#[unsafe(no_mangle)]
pub extern "C" fn warsim_deck_top_rank_name(
    deck: Option<&warsim_deck>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_text(out, error, || Ok(required(deck, "deck")?.top_rank_name()))
}

/// The deck as text that parses back to the same deck.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_deck_to_text(
    deck: Option<&warsim_deck>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_text(out, error, || required(deck, "deck"))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_deck_free(deck: Option<Box<warsim_deck>>) {
    drop(deck);
}
