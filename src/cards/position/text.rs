//! A position as text: `A Q + 3 4 / - / 2 K`.

use std::fmt;

use crate::cards::card::JOKER;
use crate::{Card, Position};

const NO_CARDS: &str = "-";

impl Position {
    /// Some of these cards as text. How one is spelled depends on all the cards in play.
    pub(crate) fn labels(&self, cards: &[Card]) -> String {
        let highest_name = self.highest_named_rank();
        let label = |card: &Card| {
            if card.rank() <= highest_name || card.suit().is_some() {
                card.to_string()
            } else {
                card.rank().to_string()
            }
        };
        cards.iter().map(label).collect::<Vec<_>>().join(" ")
    }

    /// The rank above which cards print as numbers. A deck such as `15x4` has no kings or jokers,
    /// only numbers, and a joker would not be the top of a deck that has a 16.
    pub(crate) fn highest_named_rank(&self) -> u32 {
        let [lowest, highest] = self.extremes().map(u32::from);
        match (lowest, highest) {
            (2.., ..=JOKER) => JOKER,
            _ if self.cards().iter().any(|card| card.suit().is_some()) => JOKER - 1,
            _ => 0,
        }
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
        f.pad(&self.seats().map(cards_of).collect::<Vec<_>>().join(" / "))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
