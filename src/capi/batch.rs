//! A batch and its settings.

use super::library::kernel_of;
use super::prelude::*;
use crate::{Batch, Known};

/// ---- What is known of a game that is continued ----
///
/// When a game is continued many times, every card is known. The continuations differ only in the
/// chance that the rules have, so under rules without chance they are all the same game.
pub const WARSIM_KNOWN_ORDER: warsim_constant = 1;
/// It is only known who holds which cards. Every continuation shuffles each hand.
pub const WARSIM_KNOWN_HOLDERS: warsim_constant = 2;

pub(super) fn known_of(known: i32) -> Result<Known, Failure> {
    match known {
        WARSIM_KNOWN_ORDER => Ok(Known::Order),
        WARSIM_KNOWN_HOLDERS => Ok(Known::Holders),
        _ => Err(unknown(known, "WARSIM_KNOWN_")),
    }
}

fn change(
    batch: Option<&mut warsim_batch>,
    error: Option<&mut MaybeUninit<warsim_error>>,
    changed: impl FnOnce(Batch) -> Result<Batch, Failure>,
) -> warsim_status {
    guard(error, || {
        let batch = required(batch, "batch")?;
        *batch = changed(batch.clone())?;
        Ok(())
    })
}

/// ---- Setting up a batch ----
///
/// This many games of krig with the standard deck, from game 0 of a fresh seed, on all cores.
/// The settings below can be made in any order.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_new(
    games: u64,
    out: Option<&mut MaybeUninit<Box<warsim_batch>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(Batch::new(games)))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_clone(
    batch: Option<&warsim_batch>,
    out: Option<&mut MaybeUninit<Box<warsim_batch>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || required(batch, "batch").cloned())
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_games(
    batch: Option<&mut warsim_batch>,
    games: u64,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.games(games)))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_first_game(
    batch: Option<&mut warsim_batch>,
    first_game: u64,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.first_game(first_game)))
}

/// Sets the seed. Without one each run takes a fresh seed, and its statistics say which.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_seed(
    batch: Option<&mut warsim_batch>,
    seed: u64,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.seed(seed)))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_rules(
    batch: Option<&mut warsim_batch>,
    rules: Option<&warsim_rules>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.rules(*required(rules, "rules")?)))
}

/// Beside a dealer, set before or after, this takes the place of that dealer's standard deck, and the
/// players and the split stay. If the dealer has other cards, playing fails with INVALID.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_deck(
    batch: Option<&mut warsim_batch>,
    deck: Option<&warsim_deck>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.deck(required(deck, "deck")?)))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_dealer(
    batch: Option<&mut warsim_batch>,
    dealer: Option<&warsim_dealer>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.dealer(required(dealer, "dealer")?.clone())))
}

/// For the odds from here: makes every game a continuation of `game`, from where that stands now.
/// `known` is a `WARSIM_KNOWN_`. The rules are the game's unless others are set, and their limit is
/// lowered by the turns that it has had. The statistics then give each player's chance, and the turns
/// still to come. Fails with INVALID if the game is over or has reached its limit.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_continuing(
    batch: Option<&mut warsim_batch>,
    game: Option<&warsim_game>,
    known: i32,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.continuing(required(game, "game")?, known_of(known)?)?))
}

/// Sets the most threads to play on: 0 is one for each core, and 1 is the caller's own. A count
/// above both 64 and the number of cores is cut down. It does not change the results.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_threads(
    batch: Option<&mut warsim_batch>,
    threads: usize,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.threads(threads)))
}

/// Sets the `WARSIM_KERNEL_`. It does not change the results.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_kernel(
    batch: Option<&mut warsim_batch>,
    kernel: i32,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.kernel(kernel_of(kernel)?)))
}

/// Sets whether to follow the course of each game: 1 for yes. That is many times slower.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_course(
    batch: Option<&mut warsim_batch>,
    course: i32,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.course(course != 0)))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_free(batch: Option<Box<warsim_batch>>) {
    drop(batch);
}
