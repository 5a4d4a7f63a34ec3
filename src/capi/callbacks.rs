//! The caller's code that follows a run, and what it is shown.

use std::ops::ControlFlow;

use super::card::warsim_card;
use super::prelude::*;
use super::result::warsim_result;
use super::turn::warsim_turn;
use crate::{BatchGame, Callbacks};

/// One game of a batch: which it was, how it started and how it ended.
#[repr(C)]
pub struct warsim_batch_game {
    /// The batch's seed; 0 in a census.
    pub seed: u64,
    /// The game number.
    pub game: u64,
    /// The sum of the ranks that each player was dealt.
    pub hand_sum: [u32; 8],
    /// How many cards of the deck's top rank (aces) each player was dealt.
    pub top_cards: [u32; 8],
    pub result: warsim_result,
    pub reserved: [u64; 4],
}

impl From<&BatchGame> for warsim_batch_game {
    fn from(game: &BatchGame) -> Self {
        Self {
            seed: game.seed(),
            game: game.game(),
            hand_sum: by_seat(game.result().seats(), |seat| game.hand_sum(seat)),
            top_cards: by_seat(game.result().seats(), |seat| game.top_cards(seat)),
            result: game.result().into(),
            reserved: [0; 4],
        }
    }
}

/// Is called many times a second, even during a very long game, and after the last game. `so_far`
/// covers an unbroken start of a batch's range, and is NULL for your own deals.
pub type warsim_on_progress = Option<
    extern "C" fn(
        context: *mut c_void,
        done: u64,
        total: u64,
        so_far: Option<&warsim_statistics>,
    ) -> i32,
>;

/// Is called with each game of a batch, in order of game number. After it has cancelled, the
/// statistics cover exactly the games that it was given.
pub type warsim_on_game =
    Option<extern "C" fn(context: *mut c_void, game: &warsim_batch_game) -> i32>;

/// Is called with the index and the result of each of your own deals, in order.
pub type warsim_on_result =
    Option<extern "C" fn(context: *mut c_void, index: u64, result: &warsim_result) -> i32>;

/// Is called after each turn, on any thread, and for several games at once. `*state` is that game's
/// own: it is NULL at first, and keeps whatever is put there. `game` and `turn` are as stepping
/// shows them, and `won` has the `count` cards of `warsim_game_won`, which a strategy may reorder.
/// After it has cancelled, the statistics cover the games before this one.
pub type warsim_on_turn = Option<
    extern "C" fn(
        context: *mut c_void,
        state: *mut *mut c_void,
        game: &warsim_game,
        turn: &warsim_turn,
        won: *mut warsim_card,
        count: usize,
    ) -> i32,
>;

/// As `warsim_on_game`, with the state that `warsim_on_turn` left for that game.
pub type warsim_on_game_state = Option<
    extern "C" fn(context: *mut c_void, game: &warsim_batch_game, state: *mut c_void) -> i32,
>;

/// Is called on any thread, once for each state that is not NULL: after its game has been handed
/// over, or without that if the batch ends first.
pub type warsim_free_state = Option<extern "C" fn(state: *mut c_void)>;

/// Your code that follows a run of a simulator. Start from all zeros, and set what you need.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct warsim_callbacks {
    /// Is passed to each callback.
    pub context: *mut c_void,
    pub on_progress: warsim_on_progress,
    /// Only for your own deals. All that follows is only for a batch.
    pub on_result: warsim_on_result,
    pub on_game: warsim_on_game,
    /// This and the next three are as for `warsim_simulate_batch_by_turn`.
    pub on_turn: warsim_on_turn,
    pub strategy: *const c_char,
    pub on_state: warsim_on_game_state,
    pub free_state: warsim_free_state,
    pub reserved: [u64; 4],
}

pub(super) fn flow(answer: i32) -> ControlFlow<()> {
    if answer == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

impl warsim_callbacks {
    /// Those that any batch can have.
    pub(super) fn of_batch(self) -> Callbacks<'static> {
        let (context, mut callbacks) = (self.context, Callbacks::new());
        if let Some(call) = self.on_game {
            callbacks = callbacks.on_game(move |game| flow(call(context, &game.into())));
        }
        let Some(call) = self.on_progress else { return callbacks };
        callbacks.on_progress(move |it| {
            flow(call(context, it.done(), it.total(), Some(it.statistics())))
        })
    }
}
