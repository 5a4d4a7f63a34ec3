//! A game between two turns, small enough to copy often. Engines pass games to each other so.

use super::result::{Counters, Ending, GameResult};
use super::seats::Seats;
use super::table::Ranked;
use crate::cards::card::MAX_CARDS;
use crate::cards::sizes::Sizes;
use crate::{Rules, Seat};

/// Cards as their sizes lay them out. Others may follow.
pub(crate) type Cards<'a, C> = (&'a [C], &'a Sizes);

#[derive(Clone)]
pub(crate) struct Snapshot {
    /// Laid out as `sizes` says. Once the game has ended, neither means anything.
    pub ranks: [u8; MAX_CARDS],
    pub sizes: Sizes,
    pub counters: Counters,
    pub end: Option<Ending>,
}

impl Snapshot {
    pub const BLANK: Self =
        Self { ranks: [0; MAX_CARDS], sizes: Sizes::empty(0), counters: Counters::ZERO, end: None };

    /// Makes this a game before its first turn. It is quicker in place than to copy a new one.
    #[inline(always)]
    pub fn start(&mut self, (cards, sizes): Cards<impl Ranked>) {
        let ranks = self.ranks.iter_mut().zip(&cards[..sizes.cards()]);
        ranks.for_each(|(rank, card)| *rank = card.rank());
        (self.sizes, self.end) = (*sizes, None);
        self.counters.restart(sizes);
    }

    pub fn of(cards: Cards<impl Ranked>) -> Self {
        let mut game = Self::BLANK;
        game.start(cards);
        game
    }

    #[inline]
    pub fn turns(&self) -> u64 {
        self.counters.turns
    }

    #[inline]
    pub fn cards(&self) -> &[u8] {
        &self.ranks[..self.sizes.cards()]
    }

    /// The player's hand and then side pile.
    #[inline]
    pub fn cards_of(&self, seat: Seat) -> &[u8] {
        &self.ranks[self.sizes.places(seat)]
    }

    /// The players who have cards.
    #[inline]
    pub fn in_game(&self) -> Seats {
        Seats::first(self.sizes.players).those(|seat| self.sizes.held[seat.index()] > 0)
    }

    pub fn has_same_cards(&self, other: &Self) -> bool {
        self.sizes == other.sizes && self.cards() == other.cards()
    }

    /// The result of a game that has ended, or has reached the limit and is no cycle.
    #[inline]
    pub fn result(&self, rules: &Rules) -> GameResult {
        let end = self.end.unwrap_or_else(|| Ending::at_limit(rules, self.sizes.held));
        end.result(self.sizes.players, self.counters)
    }
}
