//! A way of dealing, described for people.

use std::fmt;

use super::{Dealer, Method};

impl fmt::Display for Dealer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = &self.unshuffled;
        let how = match self.method {
            Method::Shuffled => "shuffled",
            Method::Census { .. } => "census of",
            Method::FixedHands(_) => return write!(f, "fixed hands {position}"),
            Method::KnownHolders => return write!(f, "shuffled position {position}"),
            Method::KnownOrder => {
                let kind = if position.is_deal() { "deal" } else { "position" };
                return write!(f, "fixed {kind} {position}");
            }
        };
        let (deck, players) = (self.deck(), self.seats().len());
        if !self.cuts_evenly() {
            write!(f, "{how} deck {deck:#}, split {}", self.split())?;
        } else if players > 2 {
            write!(f, "{how} deck {deck:#}, {players} players")?;
        } else {
            // Release 1.0.0 has this dealer too, so the deck keeps its long form.
            write!(f, "{how} deck {deck}")?;
        }
        self.partly_known_hands().map_or(Ok(()), |hands| write!(f, ", hands {hands}"))
    }
}
