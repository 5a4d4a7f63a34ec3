//! A way of dealing, as text.

use std::fmt;
use std::str::FromStr;

use super::{Dealer, Known, Method};
use crate::text::{around, check_size, expected, number, trimmed};
use crate::{Deck, Error};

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
        write!(f, "{how} deck {}", self.deck())?;
        if !self.cuts_evenly() {
            write!(f, ", split {}", self.split())?;
        } else if let players @ 3.. = self.seats().len() {
            write!(f, ", {players} players")?;
        }
        self.partly_known_hands().map_or(Ok(()), |hands| write!(f, ", hands {hands}"))
    }
}

/// Reads what a dealer prints.
impl FromStr for Dealer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        check_size(text)?;
        let text = trimmed(text);
        for (opening, known) in [
            ("fixed hands ", Known::Holders),
            ("shuffled position ", Known::Holders),
            ("fixed deal ", Known::Order),
            ("fixed position ", Known::Order),
        ] {
            if let Some(position) = text.strip_prefix(opening) {
                return Self::from_position(&position.parse()?, known);
            }
        }
        if let Some(rest) = text.strip_prefix("census of deck ") {
            return cut_deck(rest, Self::census);
        }
        let wanted =
            "a dealer, such as `shuffled deck standard, 3 players` or `census of deck 3x4`";
        let rest = text.strip_prefix("shuffled deck ").ok_or_else(|| expected(wanted, text))?;
        let shuffled = |text| cut_deck(text, |deck| Ok(Self::shuffled(deck)));
        let Some((rest, hands)) = around(rest, ", hands ") else { return shuffled(rest) };
        let cut = shuffled(rest)?;
        let sizes: Vec<_> = cut.seats().map(|seat| cut.held(seat) as usize).collect();
        Self::parse_hands_split(hands, Some(&cut.deck()), &sizes)
    }
}

/// A deck, followed by nothing, by `, 3 players` or by `, split 30,22`.
fn cut_deck(text: &str, dealer: fn(&Deck) -> Result<Dealer, Error>) -> Result<Dealer, Error> {
    let Some((deck, cut)) = around(text, ",") else { return dealer(&text.parse()?) };
    let (dealer, cut) = (dealer(&deck.parse()?)?, trimmed(cut));
    let count = |word: &str| {
        let count = number(trimmed(word)).and_then(|count| usize::try_from(count).ok());
        count.ok_or_else(|| expected("`3 players` or `split 30,22` after the comma", cut))
    };
    match (cut.strip_prefix("split "), cut.strip_suffix(" players")) {
        (Some(sizes), _) => {
            dealer.with_split(&sizes.split(',').map(count).collect::<Result<Vec<_>, _>>()?)
        }
        (None, players) => dealer.with_players(count(players.unwrap_or_default())?),
    }
}
