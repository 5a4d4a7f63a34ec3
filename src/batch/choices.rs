//! The settings of a batch that bear on each other. They are kept as the caller gave them, and put
//! together anew after each change, so the order in which they came cannot matter.

use crate::text::counted;
use crate::{Dealer, Deck, Error, Rules};

#[derive(Clone, Default)]
pub(super) struct Choices {
    /// Without a number, the batch is a whole census.
    pub games: Option<u64>,
    pub rules: Option<Rules>,
    pub deck: Option<Deck>,
    pub dealer: Option<Box<Dealer>>,
    /// The deck of a batch that was made as a census. A `deck` or another census takes its place.
    pub census_of: Option<Deck>,
    pub continued: Option<Box<Continued>>,
}

/// A game in progress, of which every game of the batch is a continuation.
#[derive(Clone)]
pub(super) struct Continued {
    pub dealer: Dealer,
    pub rules: Rules,
    pub turns: u64,
}

impl Continued {
    /// The rules for the rest of the game.
    pub fn rules_left(&self, rules: Rules) -> Result<Rules, Error> {
        if self.turns >= rules.limit() {
            let limit = counted(rules.limit(), "turn");
            return Err(Error::invalid(format!("the game has reached its limit of {limit}")));
        }
        rules.with_limit(rules.limit() - self.turns)
    }
}

impl Choices {
    pub fn rules(&self) -> Result<Rules, Error> {
        match &self.continued {
            Some(game) => game.rules_left(self.rules.unwrap_or(game.rules)),
            None => Ok(self.rules.unwrap_or_default()),
        }
    }

    pub fn dealer(&self) -> Result<Dealer, Error> {
        let continued = self.continued.as_ref().map(|game| &game.dealer);
        let dealer = match (self.dealer.as_deref(), continued, &self.census_of) {
            (Some(dealer), Some(continued), _) if dealer != continued => {
                return Err(Error::invalid(format!(
                    "a batch that continues a game cannot also be dealt as `{dealer}`"
                )));
            }
            (Some(dealer), _, Some(_)) | (_, Some(dealer), Some(_))
                if dealer.census_size().is_none() =>
            {
                return Err(Error::invalid(format!("a census cannot also be dealt as `{dealer}`")));
            }
            (Some(dealer), ..) | (_, Some(dealer), _) => dealer.clone(),
            (.., Some(deck)) => return Dealer::census(self.deck.as_ref().unwrap_or(deck)),
            (.., None) => Dealer::default(),
        };
        match &self.deck {
            Some(deck) => dealer.with_deck(deck),
            None => Ok(dealer),
        }
    }
}
