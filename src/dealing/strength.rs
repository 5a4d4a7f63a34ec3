//! What a deal looks like before play.

use crate::{Deal, Seat};

/// The strength of player 1's hand. The deck is known, so that of player 2's follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Strength {
    /// The sum of the ranks.
    pub sum: u16,
    /// How many cards have the deck's highest rank.
    pub top_cards: u16,
}

impl Strength {
    #[inline]
    pub fn of(ranks: impl Iterator<Item = u8>, top_rank: u8) -> Self {
        ranks.fold(Self { sum: 0, top_cards: 0 }, |so_far, rank| Self {
            sum: so_far.sum + u16::from(rank),
            top_cards: so_far.top_cards + u16::from(rank == top_rank),
        })
    }

    /// The strength of each hand of a deal.
    pub fn by_seat(deal: &Deal) -> [Self; 2] {
        let top_rank = deal.extremes()[1];
        Seat::BOTH
            .map(|seat| Self::of(deal.hand(seat).iter().map(|card| card.rank_byte()), top_rank))
    }

    /// The strength of both hands together.
    pub fn total(deal: &Deal) -> Self {
        let [first, second] = Self::by_seat(deal);
        Self { sum: first.sum + second.sum, top_cards: first.top_cards + second.top_cards }
    }

    /// What is left of `self` for the other player.
    pub fn without(self, hand: Self) -> Self {
        Self { sum: self.sum - hand.sum, top_cards: self.top_cards - hand.top_cards }
    }
}
