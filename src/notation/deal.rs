//! Deals, positions, lists of cards and single cards.

use std::str::FromStr;

use super::lenient::cards::{Reader, list};
use super::lenient::hands::Hand;
use super::lenient::hands_of;
use super::lenient::tokens::{Token, tokens, without_comments};
use super::strict::Strict;
use crate::text::{check_size, expected};
use crate::{Card, Deal, Error, Position};

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match parse_cards(text)?[..] {
            [card] => Ok(card),
            _ => Err(expected("one card", text.trim()).at(text, 0)),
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
    let text = &without_comments(text)?;
    match &list(&tokens(text, 0))?[..] {
        [] => Err(expected("cards", "").at(text, 0)),
        words => Reader::new(text).hand(words),
    }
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

pub(super) fn read(text: &str, players: Option<usize>) -> Result<Deal, Error> {
    let mut strict = Strict::default();
    check_size(text)?;
    if let Some(deal) = strict.add_line(text.as_bytes()).and_then(|_| strict.deal(players)) {
        return Ok(deal);
    }
    let text = &without_comments(text)?;
    let (mut reader, hands) = (Reader::new(text), hands_of(text, players)?);
    Deal::from_hands(&hands.iter().map(|it| reader.hand(&it.words)).collect::<Result<Vec<_>, _>>()?)
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        read_position(text, None)
    }
}

impl Position {
    /// Reads a position for a known number of players, as [`Deal::parse_for`] reads a deal.
    ///
    /// # Errors
    /// The text cannot be read or has another number of hands, or `players` is not from 2 to 8.
    pub fn parse_for(text: &str, players: usize) -> Result<Self, Error> {
        read_position(text, Some(players))
    }
}

/// A deal with `+` before a side pile and `-` for no cards, as in `A Q + 3 4 / - / 2 K`.
fn read_position(text: &str, players: Option<usize>) -> Result<Position, Error> {
    let text = &without_comments(text)?;
    let mut reader = Reader::new(text);
    let mut cards_or_none = |words: &[Token]| match words {
        [only] if only.text() == "-" => Ok(Vec::new()),
        _ => reader.hand(words),
    };
    let mut seats = Vec::new();
    for Hand { words, .. } in hands_of(text, players)? {
        let plus = words.iter().position(|word| word.text() == "+").unwrap_or(words.len());
        if plus == 0 || plus + 1 == words.len() {
            return Err(words[plus].blame(expected("cards or `-` on both sides", "+")));
        }
        let pile = words.get(plus + 1..).unwrap_or_default();
        seats.push([cards_or_none(&words[..plus])?, cards_or_none(pile)?]);
    }
    Position::of_seats(&seats)
}
