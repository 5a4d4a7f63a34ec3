//! Every player's cards between two turns.

use std::fmt;

use crate::card::MAX_CARDS;
use crate::sizes::Sizes;
use crate::{Card, Seat};

/// Each player's hand and side pile.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    cards: [Card; MAX_CARDS],
    pub(crate) sizes: Sizes,
}

impl Position {
    /// `cards` has as many as the sizes add up to.
    pub(crate) fn from_valid(cards: impl IntoIterator<Item = Card>, sizes: Sizes) -> Self {
        let mut position = Self { cards: [Card::BLANK; MAX_CARDS], sizes };
        position.cards.iter_mut().zip(cards).for_each(|(place, card)| *place = card);
        position
    }

    /// The seats that were dealt in, in order.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + use<> {
        self.sizes.seats()
    }

    /// One player's hand, top card first.
    pub fn hand(&self, seat: Seat) -> &[Card] {
        &self.cards[self.sizes.hand(seat)]
    }

    /// One player's side pile, oldest card first.
    pub fn pile(&self, seat: Seat) -> &[Card] {
        &self.cards[self.sizes.pile(seat)]
    }

    /// All the cards, laid out as [`Sizes`] says.
    #[inline]
    pub(crate) fn cards(&self) -> &[Card] {
        &self.cards[..self.sizes.cards()]
    }

    pub(crate) fn cards_mut(&mut self) -> &mut [Card] {
        &mut self.cards[..self.sizes.cards()]
    }

    /// The ranks of [`cards`](Self::cards), followed by zeros.
    #[inline]
    pub(crate) fn ranks(&self) -> [u8; MAX_CARDS] {
        let mut ranks = [0; MAX_CARDS];
        ranks.iter_mut().zip(&self.cards).for_each(|(rank, card)| *rank = card.rank_byte());
        ranks
    }

    /// The lowest and the highest rank.
    pub(crate) fn extremes(&self) -> [u8; 2] {
        extremes(self.cards().iter().map(|card| card.rank_byte()))
    }
}

/// The lowest and the highest of some ranks.
#[inline]
pub(crate) fn extremes(ranks: impl IntoIterator<Item = u8>) -> [u8; 2] {
    ranks.into_iter().fold([u8::MAX, 0], |[low, high], rank| [low.min(rank), high.max(rank)])
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cards = self.seats().map(|seat| (self.hand(seat), self.pile(seat)));
        f.debug_list().entries(cards).finish()
    }
}
