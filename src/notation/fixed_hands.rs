//! The hands that a dealer gives in every game, such as `A A A A / rest`.

use super::cards::Reader;
use super::deal::deal_of;
use super::deck::take;
use super::layout::hands_of;
use super::tokens::prepared;
use crate::text::unclear;
use crate::{Deal, Dealer, Deck, Error};

impl Dealer {
    /// [Fixed hands](Self::fixed_hands) from text, in which `rest` stands for the rest of the deck.
    ///
    /// With a `deck`, the hands must use exactly its cards. Without one they may hold any cards,
    /// and `rest` draws on the standard deck.
    ///
    /// ```
    /// let dealer = warsim::Dealer::parse_hands("A A A A / rest", None)?;
    /// assert_eq!(dealer.deal(1, 0)?.hand(warsim::Seat::SECOND).len(), 48);
    /// # Ok::<(), warsim::Error>(())
    /// ```
    ///
    /// # Errors
    /// The text cannot be read, or the hands do not fit the deck.
    pub fn parse_hands(text: &str, deck: Option<&Deck>) -> Result<Self, Error> {
        Ok(Self::fixed_hands(&hands_from_deck(text, deck, None)?))
    }

    /// As [`parse_hands`](Self::parse_hands), for a known number of players. Three or more hands
    /// may then be plain lines.
    ///
    /// # Errors
    /// As for `parse_hands`, or the text has another number of hands.
    pub fn parse_hands_for(text: &str, deck: Option<&Deck>, players: usize) -> Result<Self, Error> {
        Ok(Self::fixed_hands(&hands_from_deck(text, deck, Some(players))?))
    }
}

/// Hands of which one may hold the word `rest`.
fn hands_from_deck(text: &str, deck: Option<&Deck>, players: Option<usize>) -> Result<Deal, Error> {
    let text = &prepared(text)?;
    let mut reader = Reader::new(text);
    let (mut hands, mut takes_rest) = (Vec::new(), None);
    for mut hand in hands_of(text, players)? {
        for rest in hand.words.extract_if(.., |word| word.is_one_of(&["rest"])) {
            if takes_rest.replace(hands.len()).is_some() {
                return Err(
                    rest.blame(unclear("`rest` can stand only once: name this hand's cards"))
                );
            }
        }
        hands.push(reader.hand(&hand.words)?);
    }
    if deck.is_none() && takes_rest.is_none() {
        return deal_of(&hands);
    }
    let deck = deck.cloned().unwrap_or_default();
    let mut rest = deck.cards().to_vec();
    take(&mut rest, hands.iter_mut().flatten()).map_err(|card| {
        let (lowest, highest) = (deck.cards()[0].rank(), deck.cards()[deck.cards().len() - 1].rank());
        let message = format!(
            "the hands hold more of the card {card} (rank {}) than the deck has; its ranks are {lowest} to {highest}",
            card.rank()
        );
        Error::invalid(message)
    })?;
    match takes_rest {
        Some(index) => hands[index].extend(rest),
        None if rest.is_empty() => {}
        None => {
            let message =
                format!("{} of the deck's cards are in no hand: add `rest` to one", rest.len());
            return Err(Error::invalid(message));
        }
    }
    deal_of(&hands)
}
