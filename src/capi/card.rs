//! Cards, and lists of them.

#![allow(dead_code, reason = "only C names the constants, which `listed` finds by their numbers")]

use super::prelude::*;
use crate::cards::card::MAX_CARDS;
use crate::{Card, Suit};

/// ---- Suits ----
///
/// A card without a suit. Suits never decide anything, and only ranks 2 to 14 can have one.
pub const WARSIM_SUIT_NONE: warsim_constant = 0;
pub const WARSIM_SUIT_CLUBS: warsim_constant = 1;
pub const WARSIM_SUIT_DIAMONDS: warsim_constant = 2;
pub const WARSIM_SUIT_HEARTS: warsim_constant = 3;
pub const WARSIM_SUIT_SPADES: warsim_constant = 4;

/// A card. It has no padding, so `memcmp` says whether two are the same.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct warsim_card {
    /// From 0 to 127. Jack, queen, king and ace are 11 to 14.
    pub rank: u32,
    /// A `WARSIM_SUIT_`.
    pub suit: i32,
}

impl From<Card> for warsim_card {
    #[inline]
    fn from(card: Card) -> Self {
        Self { rank: card.rank(), suit: card.suit().map_or(0, |suit| suit as i32 + 1) }
    }
}

pub(super) fn card_of(card: warsim_card) -> Result<Card, Failure> {
    use Suit::*;
    let suits = [None, Some(Clubs), Some(Diamonds), Some(Hearts), Some(Spades)];
    let suit = listed(&suits, card.suit.into(), "WARSIM_SUIT_")?;
    Ok(suit.map_or_else(|| Card::new(card.rank), |suit| Card::suited(card.rank, suit))?)
}

/// # Safety
/// As for [`read_array`].
pub(super) unsafe fn read_cards(
    cards: *const warsim_card,
    count: usize,
) -> Result<Vec<Card>, Failure> {
    // SAFETY: the caller's promise.
    unsafe { read_array(cards, count, MAX_CARDS, "cards") }?.iter().copied().map(card_of).collect()
}

/// ---- Cards ----
///
/// A card as text, such as "QH". Fails with LIMIT or INVALID if there is no such card.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_card_to_text(
    card: warsim_card,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_text(out, error, || card_of(card))
}

/// Lists the cards of a text such as "A Q 2 K", in the order written. Fails with SYNTAX or LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_parse_cards(
    text: *const c_char,
    items: *mut warsim_card,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a string and a buffer as the conventions say.
    let (text, buffer) = unsafe { (read_text(text), Buffer::new(items, capacity)) };
    buffer.answer(count, error, || Ok(crate::parse_cards(text?)?))
}
