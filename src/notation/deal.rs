//! Deals, lists of cards and single cards.

use std::str::FromStr;

use super::cards::{self, Reader};
use super::hands::{Boundary, Hand};
use super::layout::{hands_of, hands_of_untitled};
use super::tokens::prepared;
use super::word;
use crate::text::{check_size, expected, trim_at, unclear};
use crate::{Card, Deal, Error};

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

pub(super) fn deal_of(hands: &[Vec<Card>]) -> Result<Deal, Error> {
    Deal::new(&hands.iter().map(Vec::as_slice).collect::<Vec<_>>())
}
