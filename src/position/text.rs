//! A position as text: `A Q + 3 4 / - / 2 K`.

use std::fmt;

use crate::{Deal, Position};

const NO_CARDS: &str = "-";

impl From<Deal> for Position {
    fn from(deal: Deal) -> Self {
        deal.0
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // How a card is spelled depends on all the others, just as in a deal.
        let all = Deal(self.clone());
        let cards_of = |seat| {
            let hand = match self.hand(seat) {
                [] => NO_CARDS.into(),
                cards => all.labels(cards),
            };
            match self.pile(seat) {
                [] => hand,
                cards => format!("{hand} + {}", all.labels(cards)),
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
