//! How a list of cards is cut into hands and side piles.

use std::ops::Range;

use crate::cards::card::check_card_count;
use crate::cards::seat::{BySeat, MAX_SEATS, check_players};
use crate::{Error, Seat};

/// The cards lie seat after seat: first the hand from its top card down, then the side pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sizes {
    pub players: usize,
    /// All of a player's cards, side pile included.
    pub held: BySeat<u16>,
    /// How many of those are in the side pile.
    pub piled: BySeat<u16>,
}

impl Sizes {
    /// The sizes of the hands of a deal, in which every player has a card.
    #[inline]
    pub fn of_hands(hands: impl ExactSizeIterator<Item = usize>) -> Result<Self, Error> {
        let mut sizes = Self::empty(hands.len());
        check_players(sizes.players)?;
        let mut cards = 0u64;
        for (seat, size) in Seat::up_to(sizes.players).zip(hands) {
            if size == 0 {
                return Err(Error::invalid(format!("player {seat} has no cards")));
            }
            sizes.held[seat.index()] = size as u16;
            cards = cards.saturating_add(size as u64);
        }
        check_card_count(cards).map(|()| sizes)
    }

    /// Hands as even as can be, with the spare cards to the earliest seats.
    pub fn even(cards: usize, players: usize) -> Result<Self, Error> {
        check_players(players)?;
        if cards < players {
            let message = format!("{players} players need a card each, and there are only {cards}");
            return Err(Error::invalid(message));
        }
        Self::of_hands((0..players).map(|index| (cards - index).div_ceil(players)))
    }

    #[inline]
    pub const fn empty(players: usize) -> Self {
        Self { players, held: [0; MAX_SEATS], piled: [0; MAX_SEATS] }
    }

    #[inline]
    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + Clone + use<> {
        Seat::up_to(self.players)
    }

    #[inline]
    pub fn cards(&self) -> usize {
        self.held.iter().sum::<u16>().into()
    }

    /// The sizes of the hands, if there are two and no side piles. Neither is then empty, since
    /// a start with only one player left is refused before play.
    #[inline(always)]
    pub fn as_two_hands(&self) -> Option<[u16; 2]> {
        ((self.players == 2) & (self.piled[0] | self.piled[1] == 0))
            .then_some([self.held[0], self.held[1]])
    }

    /// Where all of a player's cards lie.
    #[inline]
    pub fn places(&self, seat: Seat) -> Range<usize> {
        let start = usize::from(self.held[..seat.index()].iter().sum::<u16>());
        start..start + usize::from(self.held[seat.index()])
    }

    pub fn hand(&self, seat: Seat) -> Range<usize> {
        self.places(seat).start..self.pile(seat).start
    }

    pub fn pile(&self, seat: Seat) -> Range<usize> {
        let end = self.places(seat).end;
        end - usize::from(self.piled[seat.index()])..end
    }
}
