//! Outcomes and results.

use super::prelude::*;
use crate::game::result::Counters;
use crate::{GameResult, Outcome, Seat};

/// ---- Outcomes ----
///
/// The game goes on. A `warsim_result` never has this.
pub const WARSIM_OUTCOME_NONE: warsim_constant = 0;
/// A player won.
pub const WARSIM_OUTCOME_WIN: warsim_constant = 1;
/// A war could not be completed and the rules name no winner, or a count of cards was tied.
pub const WARSIM_OUTCOME_DRAW: warsim_constant = 2;
/// The game is proven endless: the ranks in all hands came back to an earlier position.
pub const WARSIM_OUTCOME_CYCLE: warsim_constant = 3;
/// The rules' limit of turns was played without any of the above.
pub const WARSIM_OUTCOME_UNFINISHED: warsim_constant = 4;

/// How many depths of war have a counter.
#[allow(dead_code, reason = "only C names it")]
pub const WARSIM_WAR_DEPTHS: usize = 16;

/// How a game ended. It has no padding, so `memcmp` says whether two are the same.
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
/// It has no padding, so `memcmp` says whether two are the same.
#[repr(C)]
pub struct warsim_result {
    pub outcome: warsim_outcome,
    /// Turns begun. A turn runs from the first card to the pick-up, wars included.
    pub turns: u64,
    /// Cards laid by one player, face-down ones included. Each round counts the most laid in it.
    pub cards: u64,
    /// Item d counts the turns with more than d ties, so item 0 includes the double wars.
    pub wars: [u64; 16],
    /// The most ties in one turn.
    pub deepest_war: u64,
    /// How many cards each player holds at the end, side pile included.
    pub held: [u32; 8],
    /// Each player's place in the order of going out: 1 for the first without cards, and 0
    /// for one who still has some. Those who go out together share a place, as in 1, 1, 3.
    pub went_out: [u32; 8],
    /// The turn in which the first player went out. It is 0 if nobody did, or if a player
    /// had no cards from the start: `went_out` tells which.
    pub first_out: u64,
    pub reserved: [u64; 4],
}

impl From<&GameResult> for warsim_result {
    #[inline]
    fn from(result: &GameResult) -> Self {
        Self {
            outcome: result.outcome().into(),
            turns: result.turns(),
            cards: result.cards(),
            wars: result.counters.wars,
            deepest_war: result.deepest_war().into(),
            held: by_seat(result.seats(), |seat| result.held(seat)),
            went_out: by_seat(result.seats(), |seat| result.went_out(seat).unwrap_or(0)),
            first_out: result.first_out().unwrap_or(0),
            reserved: [0; 4],
        }
    }
}

fn outcome_of(outcome: &warsim_outcome) -> Result<Outcome, Failure> {
    let &warsim_outcome { kind, winner, lead_in, period } = outcome;
    Ok(match kind {
        WARSIM_OUTCOME_WIN => Outcome::Win(seat_of(winner, Seat::up_to(WARSIM_SEAT_SLOTS))?),
        WARSIM_OUTCOME_DRAW => Outcome::Draw,
        WARSIM_OUTCOME_CYCLE => Outcome::Cycle { lead_in, period },
        WARSIM_OUTCOME_UNFINISHED => Outcome::Unfinished,
        WARSIM_OUTCOME_NONE => present(None, "the game is not over")?,
        _ => return Err(unknown(kind, "WARSIM_OUTCOME_")),
    })
}

/// Has only what a result prints.
fn result_of(result: &warsim_result) -> Result<GameResult, Failure> {
    let &warsim_result { turns, cards, wars, .. } = result;
    let counters = Counters { turns, cards, wars, ..Counters::ZERO };
    Ok(GameResult { outcome: outcome_of(&result.outcome)?, counters, players: 0, held: [0; 8] })
}

/// ---- Printing outcomes and results ----
///
/// An outcome for people, such as "player 1 wins". Fails with ABSENT for `WARSIM_OUTCOME_NONE`.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_outcome_to_text(
    outcome: Option<&warsim_outcome>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_text(out, error, || outcome_of(required(outcome, "outcome")?))
}

/// A result for people, such as "player 1 wins: 2 turns, 2 cards, 0 wars". Fails as
/// `warsim_outcome_to_text` does.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_result_to_text(
    result: Option<&warsim_result>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_text(out, error, || result_of(required(result, "result")?))
}
