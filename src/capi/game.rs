//! One game: starting, reading and saving it.

use super::card::warsim_card;
use super::prelude::*;
use super::result::{warsim_outcome, warsim_result};
use super::rules::or_krig;
use crate::Game;

/// Where a game stands.
#[repr(C)]
pub struct warsim_game_info {
    /// The seed and the game number that any chance comes from.
    pub seed: u64,
    pub number: u64,
    /// The turns stepped so far.
    pub turns: u64,
    /// The win or the draw, or `WARSIM_OUTCOME_NONE` until stepping has come to it.
    pub outcome: warsim_outcome,
    /// How many cards each player has now, side pile included.
    pub held: [u32; 8],
    /// The number of players, with those who are out.
    pub seats: u32,
    pub reserved: [u32; 9],
}

/// ---- A game in progress ----
///
/// A game of this deal, with the chance that this seed and game number have in a batch.
/// `warsim_fresh_seed` gives a new seed. NULL rules are krig.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_new(
    rules: Option<&warsim_rules>,
    deal: Option<&warsim_deal>,
    seed: u64,
    game: u64,
    out: Option<&mut MaybeUninit<Box<warsim_game>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || {
        Ok(Game::seeded(&or_krig(rules), required(deal, "deal")?, seed, game))
    })
}

/// As `warsim_game_new`, from a position. Turns and the limit count from there. Fails with INVALID
/// if the game would be over already, or if there are side piles and the rules have none.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_from_position(
    rules: Option<&warsim_rules>,
    position: Option<&warsim_position>,
    seed: u64,
    game: u64,
    out: Option<&mut MaybeUninit<Box<warsim_game>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || {
        let position = required(position, "position")?;
        Ok(Game::from_position(&or_krig(rules), position, seed, game)?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_clone(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<Box<warsim_game>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || required(game, "game").cloned())
}

/// Lists versioned, checksummed bytes that every later release can read. They hold all of the game:
/// rules, cards, counters, the last turn, and the state of its chance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_game_to_bytes(
    game: Option<&warsim_game>,
    items: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }
        .answer(count, error, || Ok(required(game, "game")?.to_bytes()))
}

/// Restores a saved game, which goes on exactly as it would have. Fails with TRUNCATED, DAMAGED or
/// NEWER.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_game_from_bytes(
    bytes: *const u8,
    count: usize,
    out: Option<&mut MaybeUninit<Box<warsim_game>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes `count` bytes.
    let bytes = unsafe { read_long_array(bytes, count, "bytes") };
    new_handle(out, error, || Ok(Game::from_bytes(bytes?)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_get_info(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<warsim_game_info>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        required(game, "game").map(|game| warsim_game_info {
            seed: game.seed(),
            number: game.number(),
            turns: game.turns(),
            outcome: game.outcome().map(Into::into).unwrap_or_default(),
            held: by_seat(game.seats(), |seat| game.held(seat)),
            seats: game.seats().len() as u32,
            reserved: [0; 9],
        })
    })
}

/// Lists the player's hand as it is now, top card first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_game_hand(
    game: Option<&warsim_game>,
    seat: u32,
    items: *mut warsim_card,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }.answer(count, error, || {
        let game = required(game, "game")?;
        Ok(game.hand(seat_of(seat, game.seats())?))
    })
}

/// Lists the player's side pile, oldest card first. Under won=under there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_game_pile(
    game: Option<&warsim_game>,
    seat: u32,
    items: *mut warsim_card,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }.answer(count, error, || {
        let game = required(game, "game")?;
        Ok(game.pile(seat_of(seat, game.seats())?))
    })
}

/// Every hand and side pile as they are now.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_position(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<Box<warsim_position>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(required(game, "game")?.position()))
}

/// The position that the game started from, also in a restored game.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_start(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<Box<warsim_position>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(required(game, "game")?.start().clone()))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_rules(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<Box<warsim_rules>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(*required(game, "game")?.rules()))
}

/// Plays a copy of the game to its outcome, however far this one was stepped. The counters cover
/// the whole game, and follow any order that `warsim_game_order_won` has given.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_result(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<warsim_result>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok((&required(game, "game")?.result()).into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_free(game: Option<Box<warsim_game>>) {
    drop(game);
}
