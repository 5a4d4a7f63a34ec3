//! Ways of dealing.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::cards::{warsim_deal, warsim_deck};
use super::game::warsim_game;
use super::pointers::*;
use super::rules::{or_krig, warsim_rules};
use super::status::*;
use crate::{Dealer, Deck};

/// A way of dealing: it turns a seed and a game number into a deal, the same one for good.
/// It never changes, so threads may share it. Free it with `warsim_dealer_free`.
pub struct warsim_dealer(pub(super) Dealer);

/// Shuffles the deck, and gives the first half, rounded up, to player 1.
/// A NULL deck is the standard one.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_shuffled(
    deck: Option<&warsim_deck>,
    out: Option<&mut MaybeUninit<Box<warsim_dealer>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        Ok(Box::new(warsim_dealer(Dealer::shuffled(
            deck.map_or(&Deck::standard(), |deck| &deck.0),
        ))))
    })
}

/// Gives each player the same cards in every game, and shuffles only their order.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_fixed_hands(
    hands: Option<&warsim_deal>,
    out: Option<&mut MaybeUninit<Box<warsim_dealer>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        Ok(Box::new(warsim_dealer(Dealer::fixed_hands(&required(hands, "hands")?.0))))
    })
}

/// Fixed hands from text such as "A A A A / rest". They must use exactly the deck's cards. With a
/// NULL deck they may hold any, and "rest" draws on the standard deck.
/// Fails with SYNTAX, LIMIT or INVALID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_dealer_parse_hands(
    text: *const c_char,
    deck: Option<&warsim_deck>,
    out: Option<&mut MaybeUninit<Box<warsim_dealer>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a string as the conventions say.
    let text = unsafe { read_text(text) };
    answer(out, error, || {
        Ok(Box::new(warsim_dealer(Dealer::parse_hands(text?, deck.map(|deck| &deck.0))?)))
    })
}

/// Numbers every deal of the deck that differs in rank. A census has no use for a seed.
/// Fails with LIMIT if there are 2^64 or more, and the message says how many.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_census(
    deck: Option<&warsim_deck>,
    out: Option<&mut MaybeUninit<Box<warsim_dealer>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(Box::new(warsim_dealer(Dealer::census(&required(deck, "deck")?.0)?))))
}

/// All the cards in play.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_deck(
    dealer: Option<&warsim_dealer>,
    out: Option<&mut MaybeUninit<Box<warsim_deck>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(Box::new(warsim_deck(required(dealer, "dealer")?.0.deck()))))
}

/// Each player's cards in rising order. Fails with ABSENT unless they are fixed.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_hands(
    dealer: Option<&warsim_dealer>,
    out: Option<&mut MaybeUninit<Box<warsim_deal>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let hands = present(required(dealer, "dealer")?.0.hands(), "the hands are not fixed")?;
        Ok(Box::new(warsim_deal(hands.clone())))
    })
}

/// The number of distinct deals. Fails with ABSENT unless this is a census.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_census_size(
    dealer: Option<&warsim_dealer>,
    out: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        present(required(dealer, "dealer")?.0.census_size(), "this is not a census")
    })
}

/// The deal of one game number, in constant time. Fails with LIMIT past the end of a census.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_deal(
    dealer: Option<&warsim_dealer>,
    seed: u64,
    game: u64,
    out: Option<&mut MaybeUninit<Box<warsim_deal>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        Ok(Box::new(warsim_deal(required(dealer, "dealer")?.0.deal(seed, game)?)))
    })
}

/// One game exactly as a batch plays it, chance included, ready for its first turn. NULL rules are
/// krig. Fails with LIMIT past the end of a census, and with INVALID for a census with chance.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_replay(
    dealer: Option<&warsim_dealer>,
    rules: Option<&warsim_rules>,
    seed: u64,
    game: u64,
    out: Option<&mut MaybeUninit<Box<warsim_game>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        Ok(Box::new(warsim_game(required(dealer, "dealer")?.0.replay(
            &or_krig(rules),
            seed,
            game,
        )?)))
    })
}

/// A description for people, such as "shuffled deck standard".
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_to_text(
    dealer: Option<&warsim_dealer>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(new_text(&required(dealer, "dealer")?.0)))
}

/// Frees the handle, which no other thread may be using. NULL does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_free(dealer: Option<Box<warsim_dealer>>) {
    drop(dealer);
}
