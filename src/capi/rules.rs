//! Rules and their settings.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::pointers::*;
use super::status::*;
use crate::{Down, Pickup, Rules, Seat, Short, Upset, Won};

/// The cards laid face down in a war: a count below 2^32, or `WARSIM_DOWN_RANK`.
pub const WARSIM_SETTING_DOWN: i32 = 1;
/// Every player's pick-up order: a `WARSIM_PICKUP_`.
pub const WARSIM_SETTING_PICKUP: i32 = 2;
/// Player 1's pick-up order.
pub const WARSIM_SETTING_PICKUP1: i32 = 3;
/// Player 2's pick-up order.
pub const WARSIM_SETTING_PICKUP2: i32 = 4;
/// Where won cards go: a `WARSIM_WON_`.
pub const WARSIM_SETTING_WON: i32 = 5;
/// What happens when a player cannot lay a full war: a `WARSIM_SHORT_`.
pub const WARSIM_SETTING_SHORT: i32 = 6;
/// Whether a low card can beat a high one: a `WARSIM_UPSET_`.
pub const WARSIM_SETTING_UPSET: i32 = 7;
/// The turns after which a game is unfinished: from 1 to 10^12.
pub const WARSIM_SETTING_LIMIT: i32 = 8;

/// Each player lays as many cards as the tied rank's number (at least one), the last face up.
pub const WARSIM_DOWN_RANK: i32 = -1;

/// The winner's stack as it was laid, then the loser's.
pub const WARSIM_PICKUP_WINNER: i32 = 0;
/// The loser's stack, then the winner's.
pub const WARSIM_PICKUP_LOSER: i32 = 1;
/// Player 1's stack, then player 2's.
pub const WARSIM_PICKUP_SEAT: i32 = 2;
/// Pair by pair as laid, the winner's card first.
pub const WARSIM_PICKUP_WINNER_PAIRS: i32 = 3;
/// Pair by pair as laid, the loser's card first.
pub const WARSIM_PICKUP_LOSER_PAIRS: i32 = 4;
/// Pair by pair as laid, player 1's card first.
pub const WARSIM_PICKUP_SEAT_PAIRS: i32 = 5;
/// The newest pair first, and the winner's card first in each.
pub const WARSIM_PICKUP_NATURAL: i32 = 6;
/// From the highest rank to the lowest.
pub const WARSIM_PICKUP_SORTED: i32 = 7;
/// In a random order.
pub const WARSIM_PICKUP_SHUFFLED: i32 = 8;

const PICKUPS: &[(i32, Pickup)] = &[
    (WARSIM_PICKUP_WINNER, Pickup::Winner),
    (WARSIM_PICKUP_LOSER, Pickup::Loser),
    (WARSIM_PICKUP_SEAT, Pickup::Seat),
    (WARSIM_PICKUP_WINNER_PAIRS, Pickup::WinnerPairs),
    (WARSIM_PICKUP_LOSER_PAIRS, Pickup::LoserPairs),
    (WARSIM_PICKUP_SEAT_PAIRS, Pickup::SeatPairs),
    (WARSIM_PICKUP_NATURAL, Pickup::Natural),
    (WARSIM_PICKUP_SORTED, Pickup::Sorted),
    (WARSIM_PICKUP_SHUFFLED, Pickup::Shuffled),
];

/// Won cards go under the hand.
pub const WARSIM_WON_UNDER: i32 = 0;
/// Won cards go to a side pile, shuffled into a new hand when a card is needed and there is none.
pub const WARSIM_WON_SHUFFLED_PILE: i32 = 1;

const WONS: &[(i32, Won)] =
    &[(WARSIM_WON_UNDER, Won::Under), (WARSIM_WON_SHUFFLED_PILE, Won::ShuffledPile)];

/// The player with fewer cards loses, and equal counts draw.
pub const WARSIM_SHORT_LOSE: i32 = 0;
/// The game is drawn.
pub const WARSIM_SHORT_DRAW: i32 = 1;
/// A short player lays all that is left, and loses with none left.
pub const WARSIM_SHORT_LAST_CARD: i32 = 2;
/// Both lay only as many as the shorter has, and a player with none left loses.
pub const WARSIM_SHORT_SHORTEN: i32 = 3;
/// As LAST_CARD, but with none left a player keeps the card that is up.
pub const WARSIM_SHORT_REUSE: i32 = 4;

const SHORTS: &[(i32, Short)] = &[
    (WARSIM_SHORT_LOSE, Short::Lose),
    (WARSIM_SHORT_DRAW, Short::Draw),
    (WARSIM_SHORT_LAST_CARD, Short::LastCard),
    (WARSIM_SHORT_SHORTEN, Short::Shorten),
    (WARSIM_SHORT_REUSE, Short::Reuse),
];

/// The higher rank always wins.
pub const WARSIM_UPSET_NONE: i32 = 0;
/// The lowest rank in the game beats the highest.
pub const WARSIM_UPSET_LOWEST: i32 = 1;

const UPSETS: &[(i32, Upset)] =
    &[(WARSIM_UPSET_NONE, Upset::None), (WARSIM_UPSET_LOWEST, Upset::Lowest)];

/// The rules of a game. Threads may share it while none sets it. Free it with `warsim_rules_free`.
#[derive(Clone)]
pub struct warsim_rules(pub(super) Rules);

pub(super) fn or_krig(rules: Option<&warsim_rules>) -> Rules {
    rules.map_or(Rules::KRIG, |rules| rules.0)
}

fn down_of(value: i64) -> Result<Down, Failure> {
    match u32::try_from(value) {
        Ok(count) => Ok(Down::Count(count)),
        _ if value == i64::from(WARSIM_DOWN_RANK) => Ok(Down::Rank),
        _ => Err(Failure(
            WARSIM_ERROR_LIMIT,
            format!("down must be from 0 to {}, or WARSIM_DOWN_RANK", u32::MAX),
        )),
    }
}

/// Reads a preset (krig, classic, bataille, codingame, pyanitsa) and any settings, such as
/// "krig,down=1,short=last-card". Fails with SYNTAX or LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_rules_parse(
    text: *const c_char,
    out: Option<&mut MaybeUninit<Box<warsim_rules>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a string as the conventions say.
    let text = unsafe { read_text(text) };
    answer(out, error, || Ok(Box::new(warsim_rules(text?.parse()?))))
}

/// Makes an independent copy.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_rules_clone(
    rules: Option<&warsim_rules>,
    out: Option<&mut MaybeUninit<Box<warsim_rules>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(Box::new(required(rules, "rules")?.clone())))
}

/// Changes a `WARSIM_SETTING_`. Fails with INVALID or LIMIT if it cannot have this value.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_rules_set(
    rules: Option<&mut warsim_rules>,
    setting: i32,
    value: i64,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    guard(error, || {
        let rules = &mut required(rules, "rules")?.0;
        let pickup = || constant(PICKUPS, value, "WARSIM_PICKUP_");
        *rules = match setting {
            WARSIM_SETTING_DOWN => rules.with_down(down_of(value)?),
            WARSIM_SETTING_PICKUP => rules.with_pickup(pickup()?),
            WARSIM_SETTING_PICKUP1 => rules.with_pickup_for(Seat::FIRST, pickup()?),
            WARSIM_SETTING_PICKUP2 => rules.with_pickup_for(Seat::SECOND, pickup()?),
            WARSIM_SETTING_WON => rules.with_won(constant(WONS, value, "WARSIM_WON_")?),
            WARSIM_SETTING_SHORT => rules.with_short(constant(SHORTS, value, "WARSIM_SHORT_")?),
            WARSIM_SETTING_UPSET => rules.with_upset(constant(UPSETS, value, "WARSIM_UPSET_")?),
            WARSIM_SETTING_LIMIT => rules.with_limit(value.max(0) as u64)?,
            _ => return Err(unknown(setting, "WARSIM_SETTING_")),
        };
        Ok(())
    })
}

/// The value of a `WARSIM_SETTING_`. Fails with ABSENT for PICKUP if the players' orders differ.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_rules_get(
    rules: Option<&warsim_rules>,
    setting: i32,
    out: Option<&mut MaybeUninit<i64>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let rules = required(rules, "rules")?.0;
        let [first, second] = Seat::BOTH.map(|seat| number_of(PICKUPS, rules.pickup(seat)).into());
        Ok(match setting {
            WARSIM_SETTING_DOWN => match rules.down() {
                Down::Count(count) => count.into(),
                Down::Rank => WARSIM_DOWN_RANK.into(),
            },
            WARSIM_SETTING_PICKUP => {
                present((first == second).then_some(first), "the players' pick-up orders differ")?
            }
            WARSIM_SETTING_PICKUP1 => first,
            WARSIM_SETTING_PICKUP2 => second,
            WARSIM_SETTING_WON => number_of(WONS, rules.won()).into(),
            WARSIM_SETTING_SHORT => number_of(SHORTS, rules.short()).into(),
            WARSIM_SETTING_UPSET => number_of(UPSETS, rules.upset()).into(),
            WARSIM_SETTING_LIMIT => rules.limit() as i64,
            _ => return Err(unknown(setting, "WARSIM_SETTING_")),
        })
    })
}

/// 1 if cards are shuffled during a game, so that the deal alone does not decide it, or else 0.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_rules_has_chance(
    rules: Option<&warsim_rules>,
    out: Option<&mut MaybeUninit<i32>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(required(rules, "rules")?.0.has_chance().into()))
}

/// The rules as text that parses back to the same rules.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_rules_to_text(
    rules: Option<&warsim_rules>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(new_text(required(rules, "rules")?.0)))
}

/// Frees the handle, which no other thread may be using. NULL does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_rules_free(rules: Option<Box<warsim_rules>>) {
    drop(rules);
}
