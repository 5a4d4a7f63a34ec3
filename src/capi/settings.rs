//! The settings of the rules and their values, as C numbers them.

#![allow(dead_code, reason = "only C names the values, which `listed` finds by their numbers")]

use super::prelude::*;
use crate::{AtLimit, Down, Error, Pickup, Rules, Seat, Short, Upset, War, Won};

/// ---- The settings of the rules ----
///
/// The cards laid face down in a war: a count below 2^32, or `WARSIM_DOWN_RANK`.
pub const WARSIM_SETTING_DOWN: warsim_constant = 1;
/// Every player's pick-up order: a `WARSIM_PICKUP_`.
pub const WARSIM_SETTING_PICKUP: warsim_constant = 2;
/// Where won cards go: a `WARSIM_WON_`.
pub const WARSIM_SETTING_WON: warsim_constant = 3;
/// What happens when a player cannot lay a full war: a `WARSIM_SHORT_`.
pub const WARSIM_SETTING_SHORT: warsim_constant = 4;
/// Whether a low card can beat a high one: a `WARSIM_UPSET_`.
pub const WARSIM_SETTING_UPSET: warsim_constant = 5;
/// Who fights after a tie for the highest card: a `WARSIM_WAR_`.
pub const WARSIM_SETTING_WAR: warsim_constant = 6;
/// What becomes of a game that reaches the limit: a `WARSIM_AT_LIMIT_`.
pub const WARSIM_SETTING_AT_LIMIT: warsim_constant = 7;
/// The most turns that a game may take: from 1 to 10^12.
pub const WARSIM_SETTING_LIMIT: warsim_constant = 8;
/// One player's pick-up order. It has no effect where that seat is not dealt in.
pub const WARSIM_SETTING_PICKUP1: warsim_constant = 101;
pub const WARSIM_SETTING_PICKUP2: warsim_constant = 102;
pub const WARSIM_SETTING_PICKUP3: warsim_constant = 103;
pub const WARSIM_SETTING_PICKUP4: warsim_constant = 104;
pub const WARSIM_SETTING_PICKUP5: warsim_constant = 105;
pub const WARSIM_SETTING_PICKUP6: warsim_constant = 106;
pub const WARSIM_SETTING_PICKUP7: warsim_constant = 107;
pub const WARSIM_SETTING_PICKUP8: warsim_constant = 108;

/// ---- The values of the settings ----
///
/// Each player lays as many cards as the tied rank's number (at least one), the last face up.
pub const WARSIM_DOWN_RANK: warsim_constant = -1;

/// The winner's stack as it was laid, then the loser's. With more players every order goes
/// clockwise: WINNER starts at the winner, LOSER at the next seat, and SEAT at player 1.
pub const WARSIM_PICKUP_WINNER: warsim_constant = 0;
/// The loser's stack, then the winner's.
pub const WARSIM_PICKUP_LOSER: warsim_constant = 1;
/// Player 1's stack, then player 2's.
pub const WARSIM_PICKUP_SEAT: warsim_constant = 2;
/// Pair by pair as laid, the winner's card first.
pub const WARSIM_PICKUP_WINNER_PAIRS: warsim_constant = 3;
/// Pair by pair as laid, the loser's card first.
pub const WARSIM_PICKUP_LOSER_PAIRS: warsim_constant = 4;
/// Pair by pair as laid, player 1's card first.
pub const WARSIM_PICKUP_SEAT_PAIRS: warsim_constant = 5;
/// The newest pair first, and the winner's card first in each.
pub const WARSIM_PICKUP_NATURAL: warsim_constant = 6;
/// From the highest rank to the lowest.
pub const WARSIM_PICKUP_SORTED: warsim_constant = 7;
/// In a random order.
pub const WARSIM_PICKUP_SHUFFLED: warsim_constant = 8;
/// From the lowest rank to the highest.
pub const WARSIM_PICKUP_ASCENDING: warsim_constant = 9;

/// Won cards go under the hand.
pub const WARSIM_WON_UNDER: warsim_constant = 0;
/// Won cards go to a side pile, shuffled into a new hand when a card is needed and there is none.
pub const WARSIM_WON_SHUFFLED_PILE: warsim_constant = 1;
/// Won cards never come back into play. When a hand is empty, the most cards win.
pub const WARSIM_WON_ASIDE: warsim_constant = 2;

/// The player with fewer cards loses, and equal counts draw.
pub const WARSIM_SHORT_LOSE: warsim_constant = 0;
/// The game is drawn.
pub const WARSIM_SHORT_DRAW: warsim_constant = 1;
/// A short player lays all that is left, and loses with none left.
pub const WARSIM_SHORT_LAST_CARD: warsim_constant = 2;
/// Both lay only as many as the shorter has, and a player with none left loses.
pub const WARSIM_SHORT_SHORTEN: warsim_constant = 3;
/// As LAST_CARD, but with none left a player keeps the card that is up.
pub const WARSIM_SHORT_REUSE: warsim_constant = 4;

/// The higher rank always wins.
pub const WARSIM_UPSET_NONE: warsim_constant = 0;
/// The lowest rank in the game beats the highest.
pub const WARSIM_UPSET_LOWEST: warsim_constant = 1;

/// The players who tied fight the war.
pub const WARSIM_WAR_TIED: warsim_constant = 0;
/// Everyone who laid cards in that round fights.
pub const WARSIM_WAR_ALL: warsim_constant = 1;
/// Nobody fights, and all take back their own card.
pub const WARSIM_WAR_NONE: warsim_constant = 2;

/// The game is unfinished, unless it has been proven endless.
pub const WARSIM_AT_LIMIT_UNFINISHED: warsim_constant = 0;
/// The player with the most cards wins, and a tie for the most is a draw.
pub const WARSIM_AT_LIMIT_COUNT: warsim_constant = 1;

fn down_of(value: i64) -> Result<Down, Error> {
    match u32::try_from(value) {
        Ok(count) => Ok(Down::Count(count)),
        _ if value == i64::from(WARSIM_DOWN_RANK) => Ok(Down::Rank),
        _ => Err(Error::limit(format!("down must be from 0 to {}, or WARSIM_DOWN_RANK", u32::MAX))),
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
        WARSIM_SETTING_PICKUP1..=WARSIM_SETTING_PICKUP8 => {
            rules.with_pickup_for(Seat::at((setting - WARSIM_SETTING_PICKUP1) as usize), pickup()?)
        }
        _ => return Err(unknown(setting, "WARSIM_SETTING_")),
    })
}
