//! A position as text: `A Q + 3 4 / - / 2 K`.

use std::fmt;

use crate::cards::card::pad_cards;
use crate::cards::spelling::Spelling;
use crate::{Card, Position};

const NO_CARDS: &str = "-";

impl Position {
    /// Some of these cards as text. How one is spelled depends on all the cards in play.
    pub(crate) fn labels(&self, cards: &[Card]) -> String {
        Spelling::among(self.cards()).of(cards)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cards_of = |seat| {
            let hand = match self.hand(seat) {
                [] => NO_CARDS.into(),
                cards => self.labels(cards),
            };
            match self.pile(seat) {
                [] => hand,
                cards => format!("{hand} + {}", self.labels(cards)),
            }
        };
        pad_cards(f, self.seats().map(cards_of).collect::<Vec<_>>().join(" / "))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
