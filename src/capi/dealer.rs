//! Ways of dealing.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::constants::number_of;
use super::deal::warsim_deal;
use super::deck::warsim_deck;
use super::error::warsim_error;
use super::game::warsim_game;
use super::guard::*;
use super::pointers::*;
use super::position::warsim_position;
use super::rules::{or_krig, warsim_rules};
use super::seats::*;
use super::status::*;
use crate::{Dealer, Deck, Known};

/// When a game is continued many times, every card is known. The continuations differ only in the
/// chance that the rules have, so under rules without chance they are all the same game.
pub const WARSIM_KNOWN_ORDER: i32 = 1;
/// It is only known who holds which cards. Every continuation shuffles each hand.
pub const WARSIM_KNOWN_HOLDERS: i32 = 2;

pub(super) const KNOWNS: &[(i32, Known)] =
    &[(WARSIM_KNOWN_ORDER, Known::Order), (WARSIM_KNOWN_HOLDERS, Known::Holders)];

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
    answer(out, error, || {
        Ok(Box::new(warsim_dealer(Dealer::parse_hands(text?, deck.map(|deck| &deck.0))?)))
    })
}

/// As `warsim_dealer_parse_hands`, for exactly this many players, whose hands may be plain lines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_dealer_parse_hands_for(
    text: *const c_char,
    deck: Option<&warsim_deck>,
    players: usize,
    out: Option<&mut MaybeUninit<Box<warsim_dealer>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a string as the conventions say.
    let text = unsafe { read_text(text) };
    answer(out, error, || {
        let deck = deck.map(|deck| &deck.0);
        Ok(Box::new(warsim_dealer(Dealer::parse_hands_for(text?, deck, players)?)))
    })
}

/// As `warsim_dealer_parse_hands_for`, with a size for each hand. It also fails with INVALID if the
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
    answer(out, error, || {
        let deck = deck.map(|deck| &deck.0);
        // SAFETY: the caller passes `seats` sizes.
        let sizes = unsafe { read_array(hand_sizes, seats, WARSIM_SEAT_SLOTS, "hand_sizes") }?;
        Ok(Box::new(warsim_dealer(Dealer::parse_hands_split(text?, deck, sizes)?)))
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
    answer(out, error, || {
        Ok(Box::new(warsim_dealer(required(dealer, "dealer")?.0.clone().with_players(players)?)))
    })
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
    answer(out, error, || {
        let dealer = required(dealer, "dealer")?.0.clone();
        // SAFETY: the caller passes `seats` sizes.
        let sizes = unsafe { read_array(hand_sizes, seats, WARSIM_SEAT_SLOTS, "hand_sizes") }?;
        Ok(Box::new(warsim_dealer(dealer.with_split(sizes)?)))
    })
}

/// The number of players that are dealt in.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_seats(
    dealer: Option<&warsim_dealer>,
    out: Option<&mut MaybeUninit<u32>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(required(dealer, "dealer")?.0.seats().len() as u32))
}

/// How many cards the player starts each game with, any side pile included.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_held(
    dealer: Option<&warsim_dealer>,
    seat: u32,
    out: Option<&mut MaybeUninit<u32>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let dealer = &required(dealer, "dealer")?.0;
        Ok(dealer.held(seat_of(seat, dealer.seats())?))
    })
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

/// The hands as text such as "KC KD rest / rest". Fails with ABSENT unless they are partly known.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_partly_known_hands(
    dealer: Option<&warsim_dealer>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let hands = required(dealer, "dealer")?.0.partly_known_hands();
        Ok(new_text(&present(hands, "the hands are not partly known")?))
    })
}

/// The position that every game starts from, and the `WARSIM_KNOWN_` for it. Fails with ABSENT
/// unless the dealer comes from `warsim_batch_set_continuing`. Where that only shuffles each hand
/// of a deal, it is ABSENT too, and `warsim_dealer_hands` has the cards.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_dealer_continues(
    dealer: Option<&warsim_dealer>,
    known: Option<&mut MaybeUninit<i32>>,
    out: Option<&mut MaybeUninit<Box<warsim_position>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let (dealer, known) = (&required(dealer, "dealer")?.0, required(known, "known")?);
        let (position, how_much) = present(dealer.continues(), "this dealer continues no game")?;
        known.write(number_of(KNOWNS, how_much));
        Ok(Box::new(warsim_position(position.clone())))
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
        let dealer = &required(dealer, "dealer")?.0;
        warsim_game::boxed(|| Ok(dealer.replay(&or_krig(rules), seed, game)?))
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
