//! Deals, fixed hands, lists of cards and single cards.

use std::str::FromStr;

use super::cards::{self, Reader};
use super::deck::take;
use super::hands::{Boundary, Hand};
use super::layout::{hands_of, hands_of_untitled};
use super::tokens::prepared;
use super::word;
use crate::text::{check_size, expected, trim_at, unclear};
use crate::{Card, Deal, Deck, Error, ErrorKind};

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        check_size(text)?;
        let (word, offset) = trim_at(text, 0);
        let in_one_word = word::read(word, false).map_err(|error| error.at(text, offset));
        match in_one_word.or_else(|error| parse_cards(text).or(Err(error)))?[..] {
            [card] => Ok(card),
            _ => Err(expected("one card", word).at(text, offset)),
        }
    }
}

/// Reads a list of up to 256 cards and keeps their order, as [`Deal::deal_out`] needs them.
///
/// ```
/// let cards = warsim::parse_cards("[5, 14, 9]")?;
/// assert_eq!(cards.iter().map(|card| card.rank()).collect::<Vec<_>>(), [5, 14, 9]);
/// # Ok::<(), warsim::Error>(())
/// ```
///
/// # Errors
/// The text cannot be read, has no cards or too many, or is divided into hands.
pub fn parse_cards(text: &str) -> Result<Vec<Card>, Error> {
    let text = &prepared(text)?;
    let parts = cards::list(text, 0..text.len())?;
    if let Some(part) = parts.iter().skip(1).find(|part| part.boundary != Boundary::Line) {
        return Err(part.start().blame(unclear("expected one list of cards, found a second one")));
    }
    Reader::new(text).hand(&parts.into_iter().flat_map(|part| part.words).collect::<Vec<_>>())
}

impl FromStr for Deal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        read(text, None)
    }
}

impl Deal {
    /// Reads a deal for a known number of players.
    ///
    /// Three or more plain lines could be the hands of one deal or of several, so `parse` refuses
    /// them. Here the number of players settles it.
    ///
    /// ```
    /// let deal = warsim::Deal::parse_for("A Q\n2 K\n7 7", 3)?;
    /// assert_eq!(deal.to_string(), "A Q / 2 K / 7 7");
    /// # Ok::<(), warsim::Error>(())
    /// ```
    ///
    /// # Errors
    /// The text cannot be read or has another number of hands, or `players` is not from 2 to 8.
    pub fn parse_for(text: &str, players: usize) -> Result<Self, Error> {
        read(text, Some(players))
    }
}

fn read(text: &str, players: Option<usize>) -> Result<Deal, Error> {
    let text = &prepared(text)?;
    with_cards(text, &hands_of(text, players)?)
}

/// One of the many deals of a file, whose every line is known to be part of a hand.
pub(super) fn read_untitled(text: &str, players: Option<usize>) -> Result<Deal, Error> {
    let text = &prepared(text)?;
    with_cards(text, &hands_of_untitled(text, players)?)
}

fn with_cards(text: &str, hands: &[Hand]) -> Result<Deal, Error> {
    let mut reader = Reader::new(text);
    deal_of(&hands.iter().map(|hand| reader.hand(&hand.words)).collect::<Result<Vec<_>, _>>()?)
}

fn deal_of(hands: &[Vec<Card>]) -> Result<Deal, Error> {
    Deal::new(&hands.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

/// Hands of which one may hold the word `rest`. See `Dealer::parse_hands`.
pub(crate) fn hands_from_deck(
    text: &str,
    deck: Option<&Deck>,
    players: Option<usize>,
) -> Result<Deal, Error> {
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
        Error::new(ErrorKind::Invalid, message)
    })?;
    match takes_rest {
        Some(index) => hands[index].extend(rest),
        None if rest.is_empty() => {}
        None => {
            let message =
                format!("{} of the deck's cards are in no hand: add `rest` to one", rest.len());
            return Err(Error::new(ErrorKind::Invalid, message));
        }
    }
    deal_of(&hands)
}
