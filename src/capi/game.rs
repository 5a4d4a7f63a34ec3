//! One game: its result, and stepping.

use std::mem::{MaybeUninit, offset_of};

use super::cards::{seat_of, to_c, warsim_card, warsim_deal};
use super::pointers::*;
use super::rules::{or_krig, warsim_rules};
use super::status::*;
use crate::{Game, GameResult, Outcome, Seat};

/// The game goes on. Only a `warsim_turn` has this.
pub const WARSIM_OUTCOME_NONE: i32 = 0;
/// A player won.
pub const WARSIM_OUTCOME_WIN: i32 = 1;
/// A war could not be completed, and the rules name no winner.
pub const WARSIM_OUTCOME_DRAW: i32 = 2;
/// The game is proven endless: the ranks in both hands came back to an earlier position.
pub const WARSIM_OUTCOME_CYCLE: i32 = 3;
/// The rules' limit of turns was played without any of the above.
pub const WARSIM_OUTCOME_UNFINISHED: i32 = 4;

/// How many depths of war have a counter.
pub const WARSIM_WAR_DEPTHS: usize = 16;

/// How a game ended.
#[derive(Default)]
#[repr(C)]
pub struct warsim_outcome {
    /// A `WARSIM_OUTCOME_`.
    pub kind: i32,
    /// The winner's seat, or 0.
    pub winner: u32,
    /// For a cycle, the fewest turns before a position that comes back; or else 0.
    pub lead_in: u64,
    /// For a cycle, the fewest turns that it takes to come back; or else 0.
    pub period: u64,
}

impl From<Outcome> for warsim_outcome {
    fn from(outcome: Outcome) -> Self {
        let plain = |kind| Self { kind, ..Self::default() };
        match outcome {
            Outcome::Win(seat) => {
                Self { winner: seat.number() as u32, ..plain(WARSIM_OUTCOME_WIN) }
            }
            Outcome::Draw => plain(WARSIM_OUTCOME_DRAW),
            Outcome::Cycle { lead_in, period } => {
                Self { lead_in, period, ..plain(WARSIM_OUTCOME_CYCLE) }
            }
            Outcome::Unfinished => plain(WARSIM_OUTCOME_UNFINISHED),
        }
    }
}

/// A game's outcome and counters. For a cycle they cover the lead-in and one period.
#[repr(C)]
pub struct warsim_result {
    pub outcome: warsim_outcome,
    /// Turns begun. A turn runs from the first card to the pick-up, wars included.
    pub turns: u64,
    /// Cards laid by one player, face-down ones included. In an uneven war the larger count holds.
    pub cards: u64,
    /// Item d counts the turns with more than d ties, so item 0 includes the double wars.
    pub wars: [u64; WARSIM_WAR_DEPTHS],
    /// The most ties in one turn.
    pub deepest_war: u64,
    pub reserved: [u64; 4],
}

impl From<&GameResult> for warsim_result {
    fn from(result: &GameResult) -> Self {
        Self {
            outcome: result.outcome().into(),
            turns: result.turns(),
            cards: result.cards(),
            wars: result.counters.wars,
            deepest_war: result.deepest_war().into(),
            reserved: [0; _],
        }
    }
}

/// What happened in one turn. `warsim_game_laid` has its cards.
#[repr(C)]
pub struct warsim_turn {
    /// Counted from 1.
    pub number: u64,
    /// How often the ranks tied: 0 without a war, 1 for a single war, and so on.
    pub ties: u32,
    /// The seat that took the cards, or 0 if a war could not be completed.
    pub taker: u32,
    /// The win or the draw that this turn brought, or `WARSIM_OUTCOME_NONE`.
    pub outcome: warsim_outcome,
    pub reserved: [u64; 4],
}

const _: () = assert!(size_of::<warsim_outcome>() == 24 && size_of::<warsim_turn>() == 72);
const _: () = assert!(size_of::<warsim_result>() == 208 && offset_of!(warsim_result, wars) == 40);
const _: () = assert!(WARSIM_OUTCOME_NONE == 0, "it is the default");

/// A game that is played a turn at a time. Threads may share it while none steps it.
/// Free it with `warsim_game_free`.
#[derive(Clone)]
pub struct warsim_game(pub(super) Game);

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
        Ok((&crate::simulate_game(&or_krig(rules), &required(deal, "deal")?.0)).into())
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
    answer(out, error, || {
        Ok(Box::new(warsim_game(Game::seeded(
            &or_krig(rules),
            &required(deal, "deal")?.0,
            seed,
            game,
        ))))
    })
}

/// Makes an independent copy.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_clone(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<Box<warsim_game>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(Box::new(required(game, "game")?.clone())))
}

/// Plays the next turn. Fails with ABSENT once the game has been won or drawn. Stepping knows of
/// neither cycles nor the limit, so it may go on for ever: `warsim_game_result` tells beforehand.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_step(
    game: Option<&mut warsim_game>,
    out: Option<&mut MaybeUninit<warsim_turn>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let turn = present(required(game, "game")?.0.step(), "the game is over")?;
        Ok(warsim_turn {
            number: turn.number(),
            ties: turn.ties(),
            taker: turn.taker().map_or(0, Seat::number) as u32,
            outcome: turn.game().outcome().map(warsim_outcome::from).unwrap_or_default(),
            reserved: [0; _],
        })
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
        Ok(to_c(required(game, "game")?.0.table().stack(seat_of(seat)?).iter().copied()))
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
        Ok(required(game, "game")?
            .0
            .table()
            .face_up(seat_of(seat)?)
            .iter()
            .map(|&up| up.into())
            .collect())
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
    unsafe { Buffer::new(items, capacity) }
        .answer(count, error, || Ok(to_c(required(game, "game")?.0.hand(seat_of(seat)?))))
}

/// Lists the player's side pile, oldest card first. Only won=shuffled-pile puts cards there.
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
    unsafe { Buffer::new(items, capacity) }
        .answer(count, error, || Ok(to_c(required(game, "game")?.0.pile(seat_of(seat)?))))
}

/// Plays a copy of the game from its deal to its outcome, however far this one was stepped.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_result(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<warsim_result>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok((&required(game, "game")?.0.result()).into()))
}

/// The hands that the game started from.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_deal(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<Box<warsim_deal>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(Box::new(warsim_deal(required(game, "game")?.0.deal().clone()))))
}

/// The rules in force.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_rules(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<Box<warsim_rules>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(Box::new(warsim_rules(*required(game, "game")?.0.rules()))))
}

/// Frees the handle, which no other thread may be using. NULL does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_free(game: Option<Box<warsim_game>>) {
    drop(game);
}
