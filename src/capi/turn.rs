//! Stepping a game, and what happened in its last turn.

use super::card::{read_cards, warsim_card};
use super::prelude::*;
use super::result::warsim_outcome;
use crate::{Outcome, Seat, Turn};

/// What happened in one turn. `warsim_game_laid` has its cards.
#[repr(C)]
pub struct warsim_turn {
    /// Counted from 1.
    pub number: u64,
    /// How often the ranks tied: 0 without a war, 1 for a single war, and so on.
    pub ties: u32,
    /// The seat that took the cards, or 0 if nobody did: a war could not be completed, or the
    /// rules have no wars.
    pub taker: u32,
    /// The win or the draw that this turn brought, or `WARSIM_OUTCOME_NONE`.
    pub outcome: warsim_outcome,
    pub reserved: [u64; 4],
}

impl From<Turn<'_>> for warsim_turn {
    #[inline]
    fn from(turn: Turn) -> Self {
        // A turn that ends the game is rare, and the others should not pay for a jump by outcome.
        #[cold]
        #[inline(never)]
        fn ended(outcome: Outcome) -> warsim_outcome {
            outcome.into()
        }
        Self {
            number: turn.number(),
            ties: turn.ties(),
            taker: turn.taker().map_or(0, Seat::number) as u32,
            outcome: turn.game().outcome().map(ended).unwrap_or_default(),
            reserved: [0; 4],
        }
    }
}

/// ---- Stepping a game ----
///
/// Plays the next turn. Fails with ABSENT once the game has been won or drawn. Stepping does not
/// notice cycles, and stops at the limit only under at-limit=count, so it may go on for ever:
/// `warsim_game_result` tells beforehand.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_step(
    game: Option<&mut warsim_game>,
    out: Option<&mut MaybeUninit<warsim_turn>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(present(required(game, "game")?.step(), "the game is over")?.into()))
}

/// The last turn again, also in a restored game. Fails with ABSENT before the first turn.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_last_turn(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<warsim_turn>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        Ok(present(required(game, "game")?.last_turn(), "no turn has been played")?.into())
    })
}

/// Lists the cards that the player laid in the last turn, in order, face-down ones included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_game_laid(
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
        let seat = seat_of(seat, game.seats())?;
        Ok(game.last_turn().map_or(&[][..], |turn| turn.laid(seat)).iter().copied())
    })
}

/// Lists, for each card of `warsim_game_laid`, 1 if it lies face up or else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_game_face_up(
    game: Option<&warsim_game>,
    seat: u32,
    items: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }.answer(count, error, || {
        let game = required(game, "game")?;
        let seat = seat_of(seat, game.seats())?;
        Ok(game.last_turn().map_or(&[][..], |turn| turn.face_up(seat)).iter().copied())
    })
}

/// Lists the cards that the taker of the last turn picked up, in the order picked up. There are
/// none if there was no taker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_game_won(
    game: Option<&warsim_game>,
    items: *mut warsim_card,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }.answer(count, error, || {
        let turn = required(game, "game")?.last_turn();
        Ok(turn.map_or(&[][..], |turn| turn.won()).iter().copied())
    })
}

/// Has the taker of the last turn pick up in this order instead. Fails with INVALID if there was no
/// taker, or unless these are exactly the cards of `warsim_game_won`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_game_order_won(
    game: Option<&mut warsim_game>,
    cards: *const warsim_card,
    count: usize,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    guard(error, || {
        let game = required(game, "game")?;
        // SAFETY: the caller passes `count` cards.
        Ok(game.order_won(&unsafe { read_cards(cards, count) }?)?)
    })
}
