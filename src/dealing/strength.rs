//! What a deal looks like before play.

use crate::{Card, Position};

/// The strength of some cards: usually all of one player's, side pile included.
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

    /// The strength of all the cards together.
    pub fn total(position: &Position) -> Self {
        Self::of_cards(position.cards(), position.extremes()[1])
    }

    pub fn of_cards(cards: &[Card], top_rank: u8) -> Self {
        Self::of(cards.iter().map(|card| card.rank_byte()), top_rank)
    }

    /// What is left of `self` for the other player.
    pub fn without(self, hand: Self) -> Self {
        Self { sum: self.sum - hand.sum, top_cards: self.top_cards - hand.top_cards }
    }
}
