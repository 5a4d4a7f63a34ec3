//! How a card is written, which depends on all the cards in play.

use crate::Card;
use crate::cards::card::JOKER;

/// The way to write the cards of one game.
#[derive(Clone, Copy)]
pub(crate) struct Spelling {
    /// The rank above which cards print as numbers. A deck such as `15x4` has no kings or jokers,
    /// only numbers, and a joker would not be the top of a deck that has a 16.
    pub highest_name: u32,
}

impl Spelling {
    pub fn among(cards: &[Card]) -> Self {
        let highest_name = match cards {
            _ if cards.iter().all(|card| (2..=JOKER).contains(&card.rank())) => JOKER,
            _ if cards.iter().any(|card| card.suit().is_some()) => JOKER - 1,
            _ => 0,
        };
        Self { highest_name }
    }

    /// Some of the cards, with spaces between them.
    pub fn of(self, cards: &[Card]) -> String {
        let mut text = String::with_capacity(4 * cards.len());
        for card in cards {
            card.spell(&mut text, card.rank() <= self.highest_name || card.suit().is_some());
            text.push(' ');
        }
        text.pop();
        text
    }
}
