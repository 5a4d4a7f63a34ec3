//! Decks.

use super::prelude::*;

/// ---- Decks ----
///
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
