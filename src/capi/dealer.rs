//! Ways of dealing.

use super::batch::known_of;
use super::prelude::*;
use super::rules::or_krig;
use crate::{Dealer, Deck};

/// ---- Ways of dealing ----
///
/// Shuffles the deck, and gives the first half, rounded up, to player 1.
/// A NULL deck is the standard one.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_shuffled(
    deck: Option<&warsim_deck>,
    out: Option<&mut MaybeUninit<Box<warsim_dealer>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(Dealer::shuffled(deck.unwrap_or(&Deck::standard()))))
}

/// Fixed hands from text such as "A A A A / rest". They must use exactly the deck's cards. With a
/// NULL deck they may hold any, and "rest" draws on the standard deck. With "rest" in several
/// hands, as in "K K rest / rest", the hands are partly known: the cards that are not named are
/// dealt at random to those hands, up to the sizes that a shuffled deck would give.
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
    new_handle(out, error, || Ok(Dealer::parse_hands(text?, deck)?))
}

/// As `warsim_dealer_parse_hands`, with a size for each hand. It also fails with INVALID if the
/// sizes do not add up to the deck, or if the named cards cannot fit them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_dealer_parse_hands_split(
    text: *const c_char,
    deck: Option<&warsim_deck>,
    hand_sizes: *const usize,
    seats: usize,
    out: Option<&mut MaybeUninit<Box<warsim_dealer>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a string as the conventions say.
    let text = unsafe { read_text(text) };
    new_handle(out, error, || {
        // SAFETY: the caller passes `seats` sizes.
        let sizes = unsafe { read_array(hand_sizes, seats, WARSIM_SEAT_SLOTS, "hand_sizes") }?;
        Ok(Dealer::parse_hands_split(text?, deck, sizes)?)
    })
}

/// Starts every game from this position. `known` is a `WARSIM_KNOWN_`. Fails with INVALID unless two
/// players have cards.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_from_position(
    position: Option<&warsim_position>,
    known: i32,
    out: Option<&mut MaybeUninit<Box<warsim_dealer>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || {
        Ok(Dealer::from_position(required(position, "position")?, known_of(known)?)?)
    })
}

/// Numbers every deal of the deck that differs in rank. A census has no use for a seed, and a batch
/// of `warsim_dealer_census_size` games plays all of it. Fails with LIMIT if there are 2^64 or more.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_census(
    deck: Option<&warsim_deck>,
    out: Option<&mut MaybeUninit<Box<warsim_dealer>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(Dealer::census(required(deck, "deck")?)?))
}

/// A new dealer that cuts the same shuffled deck or census into this many hands. They are as even
/// as can be, with the spare cards to the earliest seats. Fails with LIMIT for over 8 players, and
/// with INVALID for fewer than 2, more players than cards, fixed hands of another number, or a
/// hand too small for its named cards.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_with_players(
    dealer: Option<&warsim_dealer>,
    players: usize,
    out: Option<&mut MaybeUninit<Box<warsim_dealer>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(required(dealer, "dealer")?.clone().with_players(players)?))
}

/// As `warsim_dealer_with_players`, with a size for each hand. It also fails with INVALID if a size
/// is 0, or if they do not add up to the deck.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_dealer_with_split(
    dealer: Option<&warsim_dealer>,
    hand_sizes: *const usize,
    seats: usize,
    out: Option<&mut MaybeUninit<Box<warsim_dealer>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || {
        let dealer = required(dealer, "dealer")?.clone();
        // SAFETY: the caller passes `seats` sizes.
        let sizes = unsafe { read_array(hand_sizes, seats, WARSIM_SEAT_SLOTS, "hand_sizes") }?;
        Ok(dealer.with_split(sizes)?)
    })
}

/// The number of players that are dealt in.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_seats(
    dealer: Option<&warsim_dealer>,
    out: Option<&mut MaybeUninit<u32>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(required(dealer, "dealer")?.seats().len() as u32))
}

/// The number of distinct deals. Fails with ABSENT unless this is a census.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_census_size(
    dealer: Option<&warsim_dealer>,
    out: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        present(required(dealer, "dealer")?.census_size(), "this is not a census")
    })
}

/// The deal of one game number, in constant time. Fails with LIMIT past the end of a census, and
/// with INVALID if the dealer continues a game with side piles or empty seats: replay that instead.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_deal(
    dealer: Option<&warsim_dealer>,
    seed: u64,
    game: u64,
    out: Option<&mut MaybeUninit<Box<warsim_deal>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(required(dealer, "dealer")?.deal(seed, game)?))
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
    new_handle(out, error, || {
        Ok(required(dealer, "dealer")?.replay(&or_krig(rules), seed, game)?)
    })
}

/// A description, such as "shuffled deck standard, hands KC KD rest / rest".
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_to_text(
    dealer: Option<&warsim_dealer>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_text(out, error, || required(dealer, "dealer"))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_free(dealer: Option<Box<warsim_dealer>>) {
    drop(dealer);
}
