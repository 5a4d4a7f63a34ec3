//! The settings of the rules and their values, as C numbers them.

#![allow(dead_code, reason = "only C names the values, which `listed` finds by their numbers")]

use super::*;
use crate::{AtLimit, Down, Pickup, Rules, Seat, Short, Upset, War, Won};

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
/// The most turns that a game may take: from 1 to 10^12.
pub const WARSIM_SETTING_LIMIT: i32 = 8;
/// Who fights after a tie for the highest card: a `WARSIM_WAR_`.
pub const WARSIM_SETTING_WAR: i32 = 9;
/// What becomes of a game that reaches the limit: a `WARSIM_AT_LIMIT_`.
pub const WARSIM_SETTING_AT_LIMIT: i32 = 10;
/// The pick-up orders of players 3 to 8. They have no effect where that seat is not dealt in.
pub const WARSIM_SETTING_PICKUP3: i32 = 11;
pub const WARSIM_SETTING_PICKUP4: i32 = 12;
pub const WARSIM_SETTING_PICKUP5: i32 = 13;
pub const WARSIM_SETTING_PICKUP6: i32 = 14;
pub const WARSIM_SETTING_PICKUP7: i32 = 15;
pub const WARSIM_SETTING_PICKUP8: i32 = 16;

const OWN_PICKUPS: &[(i32, Seat)] = &[
    (WARSIM_SETTING_PICKUP1, Seat::at(0)),
    (WARSIM_SETTING_PICKUP2, Seat::at(1)),
    (WARSIM_SETTING_PICKUP3, Seat::at(2)),
    (WARSIM_SETTING_PICKUP4, Seat::at(3)),
    (WARSIM_SETTING_PICKUP5, Seat::at(4)),
    (WARSIM_SETTING_PICKUP6, Seat::at(5)),
    (WARSIM_SETTING_PICKUP7, Seat::at(6)),
    (WARSIM_SETTING_PICKUP8, Seat::at(7)),
];

/// Each player lays as many cards as the tied rank's number (at least one), the last face up.
pub const WARSIM_DOWN_RANK: i32 = -1;

/// The winner's stack as it was laid, then the loser's. With more players every order goes
/// clockwise: WINNER starts at the winner, LOSER at the next seat, and SEAT at player 1.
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
/// From the lowest rank to the highest.
pub const WARSIM_PICKUP_ASCENDING: i32 = 9;

/// Won cards go under the hand.
pub const WARSIM_WON_UNDER: i32 = 0;
/// Won cards go to a side pile, shuffled into a new hand when a card is needed and there is none.
pub const WARSIM_WON_SHUFFLED_PILE: i32 = 1;
/// Won cards never come back into play. When a hand is empty, the most cards win.
pub const WARSIM_WON_ASIDE: i32 = 2;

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

/// The higher rank always wins.
pub const WARSIM_UPSET_NONE: i32 = 0;
/// The lowest rank in the game beats the highest.
pub const WARSIM_UPSET_LOWEST: i32 = 1;

/// The players who tied fight the war.
pub const WARSIM_WAR_TIED: i32 = 0;
/// Everyone who laid cards in that round fights.
pub const WARSIM_WAR_ALL: i32 = 1;
/// Nobody fights, and all take back their own card.
pub const WARSIM_WAR_NONE: i32 = 2;

/// The game is unfinished, unless it has been proven endless.
pub const WARSIM_AT_LIMIT_UNFINISHED: i32 = 0;
/// The player with the most cards wins, and a tie for the most is a draw.
pub const WARSIM_AT_LIMIT_COUNT: i32 = 1;

/// The value that a constant stands for. Its number is its place in the list, which a cast gives too.
fn listed<T: Copy>(all: &[T], number: i64, prefix: &str) -> Result<T, Failure> {
    let value = usize::try_from(number).ok().and_then(|place| all.get(place));
    value.copied().ok_or_else(|| unknown(number, prefix))
}

fn down_of(value: i64) -> Result<Down, Failure> {
    match u32::try_from(value) {
        Ok(count) => Ok(Down::Count(count)),
        _ if value == i64::from(WARSIM_DOWN_RANK) => Ok(Down::Rank),
        _ => Err(Failure::new(
            WARSIM_ERROR_LIMIT,
            format!("down must be from 0 to {}, or WARSIM_DOWN_RANK", u32::MAX),
        )),
    }
}

pub(super) fn with_setting(rules: Rules, setting: i32, value: i64) -> Result<Rules, Failure> {
    let pickup = || listed(Pickup::ALL, value, "WARSIM_PICKUP_");
    Ok(match setting {
        WARSIM_SETTING_DOWN => rules.with_down(down_of(value)?),
        WARSIM_SETTING_PICKUP => rules.with_pickup(pickup()?),
        WARSIM_SETTING_WON => rules.with_won(listed(Won::ALL, value, "WARSIM_WON_")?),
        WARSIM_SETTING_SHORT => rules.with_short(listed(Short::ALL, value, "WARSIM_SHORT_")?),
        WARSIM_SETTING_UPSET => rules.with_upset(listed(Upset::ALL, value, "WARSIM_UPSET_")?),
        WARSIM_SETTING_LIMIT => rules.with_limit(value.max(0) as u64)?,
        WARSIM_SETTING_WAR => rules.with_war(listed(War::ALL, value, "WARSIM_WAR_")?),
        WARSIM_SETTING_AT_LIMIT => {
            rules.with_at_limit(listed(AtLimit::ALL, value, "WARSIM_AT_LIMIT_")?)
        }
        _ => rules.with_pickup_for(constant(OWN_PICKUPS, setting, "WARSIM_SETTING_")?, pickup()?),
    })
}

pub(super) fn setting_of(rules: Rules, setting: i32) -> Result<i64, Failure> {
    Ok(match setting {
        WARSIM_SETTING_DOWN => match rules.down() {
            Down::Count(count) => count.into(),
            Down::Rank => WARSIM_DOWN_RANK.into(),
        },
        WARSIM_SETTING_PICKUP => {
            let first = rules.pickup(Seat::FIRST);
            let common = (rules == rules.with_pickup(first)).then_some(first);
            present(common, "the players' pick-up orders differ")? as i64
        }
        WARSIM_SETTING_WON => rules.won() as i64,
        WARSIM_SETTING_SHORT => rules.short() as i64,
        WARSIM_SETTING_UPSET => rules.upset() as i64,
        WARSIM_SETTING_LIMIT => rules.limit() as i64,
        WARSIM_SETTING_WAR => rules.war() as i64,
        WARSIM_SETTING_AT_LIMIT => rules.at_limit() as i64,
        _ => rules.pickup(constant(OWN_PICKUPS, setting, "WARSIM_SETTING_")?) as i64,
    })
}
