//! A batch and its settings.

use super::dealer::KNOWNS;
use super::library::{KERNELS, kernel_of};
use super::*;
use crate::Batch;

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

/// This many games of krig with the standard deck, from game 0 of a fresh seed, on all cores.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_new(
    games: u64,
    out: Option<&mut MaybeUninit<Box<warsim_batch>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(Batch::new(games)))
}

/// Every distinct deal of the deck, exactly once. For a part of it, set the first game and the
/// games. Fails with LIMIT if there are 2^64 deals or more.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_census(
    deck: Option<&warsim_deck>,
    out: Option<&mut MaybeUninit<Box<warsim_batch>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(Batch::census(required(deck, "deck")?)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_clone(
    batch: Option<&warsim_batch>,
    out: Option<&mut MaybeUninit<Box<warsim_batch>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || required(batch, "batch").cloned())
}

/// Sets the number of games.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_games(
    batch: Option<&mut warsim_batch>,
    games: u64,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.games(games)))
}

/// Sets the number of the first game.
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

/// Sets the rules.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_rules(
    batch: Option<&mut warsim_batch>,
    rules: Option<&warsim_rules>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.rules(*required(rules, "rules")?)))
}

/// Shuffles this deck for each game, and deals it to two players. This replaces the whole dealer,
/// so more players, a split, fixed hands or a census that were set before are discarded.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_deck(
    batch: Option<&mut warsim_batch>,
    deck: Option<&warsim_deck>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.deck(required(deck, "deck")?)))
}

/// Sets the way of dealing.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_dealer(
    batch: Option<&mut warsim_batch>,
    dealer: Option<&warsim_dealer>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| Ok(batch.dealer(required(dealer, "dealer")?.clone())))
}

/// For the odds from here: makes every game a continuation of `game`, from where that stands now.
/// `known` is a `WARSIM_KNOWN_`. This sets the dealer, and the rules with the turns that are left
/// as their limit. The statistics then give each player's chance, and the turns still to come.
/// Fails with INVALID if the game is over or has reached its limit.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_set_continuing(
    batch: Option<&mut warsim_batch>,
    game: Option<&warsim_game>,
    known: i32,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    change(batch, error, |batch| {
        let game = required(game, "game")?;
        Ok(batch.continuing(game, constant(KNOWNS, known, "WARSIM_KNOWN_")?)?)
    })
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

/// The number of games.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_get_games(
    batch: Option<&warsim_batch>,
    out: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(required(batch, "batch")?.get_games()))
}

/// The number of the first game.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_get_first_game(
    batch: Option<&warsim_batch>,
    out: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(required(batch, "batch")?.get_first_game()))
}

/// The seed. Fails with ABSENT if none has been set.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_get_seed(
    batch: Option<&warsim_batch>,
    out: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || present(required(batch, "batch")?.get_seed(), "the batch has no seed"))
}

/// The rules.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_get_rules(
    batch: Option<&warsim_batch>,
    out: Option<&mut MaybeUninit<Box<warsim_rules>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(*required(batch, "batch")?.get_rules()))
}

/// The way of dealing.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_get_dealer(
    batch: Option<&warsim_batch>,
    out: Option<&mut MaybeUninit<Box<warsim_dealer>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(required(batch, "batch")?.get_dealer().clone()))
}

/// The most threads to play on, or 0 for one for each core.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_get_threads(
    batch: Option<&warsim_batch>,
    out: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(required(batch, "batch")?.get_threads()))
}

/// The `WARSIM_KERNEL_`.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_get_kernel(
    batch: Option<&warsim_batch>,
    out: Option<&mut MaybeUninit<i32>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(number_of(KERNELS, required(batch, "batch")?.get_kernel())))
}

/// 1 if the course of each game is followed, or else 0.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_get_course(
    batch: Option<&warsim_batch>,
    out: Option<&mut MaybeUninit<i32>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(required(batch, "batch")?.get_course().into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_free(batch: Option<Box<warsim_batch>>) {
    drop(batch);
}

/// Says without playing whether the batch is valid. Fails with LIMIT if the range runs past the
/// last game number, and with INVALID for a census under rules with chance, or a continued
/// position that the rules cannot be played from.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_batch_check(
    batch: Option<&warsim_batch>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    guard(error, || Ok(required(batch, "batch")?.check()?))
}
