//! Who stays in a war, and how many cards each lays. Every engine asks here.

use super::seats::Seats;
use crate::{Down, Rules, Seat, Short, Won};

/// The cards that each fighter owes after a tie, the face-up one included.
#[inline]
pub(crate) fn cards_owed(rules: &Rules, tied_rank: u8) -> usize {
    match rules.down() {
        Down::Count(down) => (down as usize).saturating_add(1),
        Down::Rank => usize::from(tied_rank.max(1)),
    }
}

/// The next round of a war.
pub(crate) struct Round {
    /// The other fighters are out of the game.
    pub staying: Seats,
    /// Each lays this many cards, or all that are left.
    pub cards: usize,
}

/// `None` means that the war cannot be fought, which ends the game.
#[inline]
pub(crate) fn next_round(
    rules: &Rules,
    owed: usize,
    fighters: Seats,
    playable: impl Fn(Seat) -> usize + Copy,
) -> Option<Round> {
    let able = fighters.those(|seat| playable(seat) >= owed);
    if able == fighters {
        return Some(Round { staying: fighters, cards: owed });
    }
    let with_cards = fighters.those(|seat| playable(seat) > 0);
    let (staying, cards) = match rules.short() {
        _ if rules.won() == Won::Aside => return None,
        Short::Draw => return None,
        Short::Lose if able.is_empty() => {
            let most = fighters.map(playable).max();
            let richest = fighters.those(|seat| Some(playable(seat)) == most);
            (if richest.are_several() { Seats::NONE } else { richest }, 0)
        }
        Short::Lose => (able, owed),
        Short::LastCard => (with_cards, owed),
        Short::Shorten => (with_cards, with_cards.map(playable).fold(owed, usize::min)),
        Short::Reuse => (if with_cards.is_empty() { Seats::NONE } else { fighters }, owed),
    };
    Some(Round { staying, cards })
}
