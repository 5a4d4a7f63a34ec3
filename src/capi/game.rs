//! One game: starting, reading and saving it.

use super::result::{warsim_outcome, warsim_result};
use super::rules::or_krig;
use super::status::present;
use super::*;
use crate::Game;

/// Plays one deal to its outcome, without allocating. NULL rules are krig. Any chance comes from
/// seed 0 and game number 0; `warsim_game_new` takes others.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_simulate_game(
    rules: Option<&warsim_rules>,
    deal: Option<&warsim_deal>,
    out: Option<&mut MaybeUninit<warsim_result>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        Ok((&crate::simulate_game(&or_krig(rules), required(deal, "deal")?)).into())
    })
}

/// A game of this deal, with the chance that this seed and game number have in a batch.
/// NULL rules are krig.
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

/// The number of players, with those who are out.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_seats(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<u32>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(required(game, "game")?.seats().len() as u32))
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

/// How many cards the player has now, side pile included.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_held(
    game: Option<&warsim_game>,
    seat: u32,
    out: Option<&mut MaybeUninit<u32>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let game = required(game, "game")?;
        Ok(game.held(seat_of(seat, game.seats())?))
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

/// The number of turns stepped so far.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_turns(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(required(game, "game")?.turns()))
}

/// The win or the draw. Fails with ABSENT until stepping has come to it.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_outcome(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<warsim_outcome>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        Ok(present(required(game, "game")?.outcome(), "the game is not over")?.into())
    })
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

/// The position that the game started from.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_start(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<Box<warsim_position>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(required(game, "game")?.start().clone()))
}

/// The deal that the game started from. Fails with ABSENT if its start has a side pile or an empty
/// seat, which `warsim_game_start` gives.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_deal(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<Box<warsim_deal>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || {
        let deal = required(game, "game")?.deal();
        present(deal, "the game started with a side pile or an empty seat, which is no deal")
    })
}

/// The rules in force.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_rules(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<Box<warsim_rules>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(*required(game, "game")?.rules()))
}

/// The seed of the game's chance.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_seed(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(required(game, "game")?.seed()))
}

/// The game's number within that seed.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_number(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(required(game, "game")?.number()))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_free(game: Option<Box<warsim_game>>) {
    drop(game);
}
