//! What a deal looks like before play.

use crate::Position;
use crate::cards::seat::BySeat;
use crate::cards::sizes::Sizes;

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
    pub fn of(ranks: &[u8], top_rank: u8) -> Self {
        ranks.iter().fold(Self::default(), |so_far, &rank| Self {
            sum: so_far.sum + u16::from(rank),
            top_cards: so_far.top_cards + u16::from(rank == top_rank),
        })
    }

    /// The strength of all the cards together.
    pub fn total(position: &Position) -> Self {
        Self::of(&position.ranks()[..position.sizes.cards()], position.top_rank())
    }

    pub fn by_seat(ranks: &[u8], sizes: &Sizes, top_rank: u8) -> BySeat<Self> {
        let mut all = BySeat::default();
        sizes.seats().for_each(|it| all[it.index()] = Self::of(&ranks[sizes.places(it)], top_rank));
        all
    }

    /// What is left of `self` for the other player.
    pub fn without(self, hand: Self) -> Self {
        Self { sum: self.sum - hand.sum, top_cards: self.top_cards - hand.top_cards }
    }
}
