//! Cards, deals and decks.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::pointers::*;
use super::status::*;
use crate::card::MAX_CARDS;
use crate::{Card, Deal, Deck, Seat, Suit};

/// The length of the arrays that have an item for each seat, from seat 1. Unused items are zero.
pub const WARSIM_SEAT_SLOTS: usize = 8;

/// A card without a suit. Suits never decide anything, and only ranks 2 to 14 can have one.
pub const WARSIM_SUIT_NONE: i32 = 0;
pub const WARSIM_SUIT_CLUBS: i32 = 1;
pub const WARSIM_SUIT_DIAMONDS: i32 = 2;
pub const WARSIM_SUIT_HEARTS: i32 = 3;
pub const WARSIM_SUIT_SPADES: i32 = 4;

const SUITS: &[(i32, Option<Suit>)] = &[
    (WARSIM_SUIT_NONE, None),
    (WARSIM_SUIT_CLUBS, Some(Suit::Clubs)),
    (WARSIM_SUIT_DIAMONDS, Some(Suit::Diamonds)),
    (WARSIM_SUIT_HEARTS, Some(Suit::Hearts)),
    (WARSIM_SUIT_SPADES, Some(Suit::Spades)),
];

/// A card.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct warsim_card {
    /// From 0 to 127. Jack, queen, king and ace are 11 to 14.
    pub rank: u32,
    /// A `WARSIM_SUIT_`.
    pub suit: i32,
}

const _: () = assert!(size_of::<warsim_card>() == 8);

impl From<Card> for warsim_card {
    fn from(card: Card) -> Self {
        Self { rank: card.rank(), suit: number_of(SUITS, card.suit()) }
    }
}

fn card_of(card: warsim_card) -> Result<Card, Failure> {
    let suit = constant(SUITS, card.suit, "WARSIM_SUIT_")?;
    Ok(suit.map_or_else(|| Card::new(card.rank), |suit| Card::suited(card.rank, suit))?)
}

fn cards_of(cards: &[warsim_card]) -> Result<Vec<Card>, Failure> {
    cards.iter().copied().map(card_of).collect()
}

pub(super) fn to_c(cards: impl IntoIterator<Item = Card>) -> Vec<warsim_card> {
    cards.into_iter().map(warsim_card::from).collect()
}

pub(super) fn seat_of(seat: u32) -> Result<Seat, Failure> {
    Seat::new(seat as usize).ok_or_else(|| {
        Failure(WARSIM_ERROR_INVALID, format!("there is no seat {seat}: seats are 1 and 2"))
    })
}

pub(super) fn by_seat<T: Default>(value: impl Fn(Seat) -> T) -> [T; WARSIM_SEAT_SLOTS] {
    std::array::from_fn(|index| Seat::new(index + 1).map(&value).unwrap_or_default())
}

/// Each player's starting hand. It never changes, so threads may share it.
/// Free it with `warsim_deal_free`.
pub struct warsim_deal(pub(super) Deal);

/// A collection of 2 to 256 cards. It never changes, so threads may share it.
/// Free it with `warsim_deck_free`.
pub struct warsim_deck(pub(super) Deck);

/// Reads one card, such as "QH". Fails with SYNTAX or LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_card_parse(
    text: *const c_char,
    out: Option<&mut MaybeUninit<warsim_card>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a string as the conventions say.
    let text = unsafe { read_text(text) };
    answer(out, error, || Ok(text?.parse::<Card>()?.into()))
}

/// A card as text, such as "QH". Fails with LIMIT or INVALID if there is no such card.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_card_to_text(
    card: warsim_card,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(new_text(card_of(card)?)))
}

/// Reads two hands, top card first, such as "A Q / 2 K J". Fails with SYNTAX or LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_deal_parse(
    text: *const c_char,
    out: Option<&mut MaybeUninit<Box<warsim_deal>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a string as the conventions say.
    let text = unsafe { read_text(text) };
    answer(out, error, || Ok(Box::new(warsim_deal(text?.parse()?))))
}

/// A deal of `seats` hands, which today must be 2. `cards` holds one hand after another, top card
/// first, and `hand_sizes` how many each has. Fails with LIMIT for too many seats, over 256 cards or
/// a rank out of range, and with INVALID for a missing or empty hand, or suits with ranks 0 or 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_deal_new(
    cards: *const warsim_card,
    hand_sizes: *const usize,
    seats: usize,
    out: Option<&mut MaybeUninit<Box<warsim_deal>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        // SAFETY: the caller passes `seats` sizes.
        let sizes = unsafe { read_array(hand_sizes, seats, Seat::BOTH.len(), "hand_sizes") }?;
        let total = sizes.iter().copied().fold(0, usize::saturating_add);
        // SAFETY: the caller passes as many cards as the sizes add up to.
        let cards = cards_of(unsafe { read_array(cards, total, MAX_CARDS, "cards") }?)?;
        let mut rest = &cards[..];
        let hands: Vec<_> = sizes.iter().filter_map(|&size| rest.split_off(..size)).collect();
        Ok(Box::new(warsim_deal(Deal::new(&hands)?)))
    })
}

/// The number of players that are dealt in.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_deal_seats(
    deal: Option<&warsim_deal>,
    out: Option<&mut MaybeUninit<u32>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(required(deal, "deal")?.0.seats().len() as u32))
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
        Ok(to_c(required(deal, "deal")?.0.hand(seat_of(seat)?).iter().copied()))
    })
}

/// A card as this deal prints it: with letters where the deal looks like an ordinary pack, and
/// otherwise as a number. Fails with LIMIT or INVALID if there is no such card.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_deal_label(
    deal: Option<&warsim_deal>,
    card: warsim_card,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(new_text(required(deal, "deal")?.0.label(card_of(card)?))))
}

/// The deal as text that parses back to the same deal.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_deal_to_text(
    deal: Option<&warsim_deal>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(new_text(&required(deal, "deal")?.0)))
}

/// Frees the handle, which no other thread may be using. NULL does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_deal_free(deal: Option<Box<warsim_deal>>) {
    drop(deal);
}

/// Reads "standard", RxC such as "8x4", a list of cards, or several of those joined by "+".
/// Fails with SYNTAX, LIMIT or INVALID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_deck_parse(
    text: *const c_char,
    out: Option<&mut MaybeUninit<Box<warsim_deck>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a string as the conventions say.
    let text = unsafe { read_text(text) };
    answer(out, error, || Ok(Box::new(warsim_deck(text?.parse()?))))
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
    // SAFETY: the caller passes `count` cards.
    let cards = unsafe { read_array(cards, count, MAX_CARDS, "cards") };
    answer(out, error, || Ok(Box::new(warsim_deck(Deck::new(&cards_of(cards?)?)?))))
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
        .answer(count, error, || Ok(to_c(required(deck, "deck")?.0.cards().iter().copied())))
}

/// The deck as text that parses back to the same deck.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_deck_to_text(
    deck: Option<&warsim_deck>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(new_text(&required(deck, "deck")?.0)))
}

/// Frees the handle, which no other thread may be using. NULL does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_deck_free(deck: Option<Box<warsim_deck>>) {
    drop(deck);
}
