//! A quick reader for the lines that fill large files, such as `A 10 7h / 2,13,11`.
//!
//! It allocates nothing and reports no errors. Whatever it is not sure of goes to the full grammar,
//! which gives the same deal for everything that is read here.

use crate::card::MAX_CARDS;
use crate::seat::MAX_SEATS;
use crate::{Card, Deal, Suit};

/// The hands of one deal, gathered line by line.
#[derive(Default)]
pub(super) struct Plain {
    cards: Vec<Card>,
    /// Where in `cards` each hand ends.
    ends: Vec<usize>,
    has_letters: bool,
}

impl Plain {
    pub fn clear(&mut self) {
        self.cards.clear();
        self.ends.clear();
        self.has_letters = false;
    }

    /// Adds the hands on a line and says how many they are, if the line is plain.
    pub fn add_line(&mut self, line: &[u8]) -> Option<usize> {
        let hands_before = self.ends.len();
        let mut rest = line;
        while let [first, after @ ..] = rest {
            rest = match first {
                b' ' | b',' | b'\t' | b';' => after,
                b'/' | b'|' => self.end_hand().map(|()| after)?,
                _ => self.add_card(rest)?,
            };
        }
        let is_blank = self.ends.len() == hands_before && self.open_hand_is_empty();
        if !is_blank {
            self.end_hand()?;
        }
        Some(self.ends.len() - hands_before)
    }

    /// The deal, unless something is wrong with it.
    pub fn deal(&self) -> Option<Deal> {
        if self.has_letters && self.cards.iter().any(|card| card.rank() < 2) {
            return None;
        }
        let mut hands: [&[Card]; MAX_SEATS] = Default::default();
        let mut start = 0;
        for (hand, &end) in hands.iter_mut().zip(&self.ends) {
            (*hand, start) = (&self.cards[start..end], end);
        }
        Deal::new(hands.get(..self.ends.len())?).ok()
    }

    fn open_hand_is_empty(&self) -> bool {
        self.cards.len() == self.ends.last().copied().unwrap_or(0)
    }

    fn end_hand(&mut self) -> Option<()> {
        (!self.open_hand_is_empty()).then(|| self.ends.push(self.cards.len()))
    }

    /// Adds the card that `text` starts with, and returns what follows it.
    fn add_card<'a>(&mut self, text: &'a [u8]) -> Option<&'a [u8]> {
        let digit = |byte: &u8| u32::from(byte - b'0');
        let (rank, rest) = match text {
            [b'1', tens @ b'0'..=b'2', units @ b'0'..=b'9', rest @ ..] => {
                (100 + 10 * digit(tens) + digit(units), rest)
            }
            [tens @ b'1'..=b'9', units @ b'0'..=b'9', rest @ ..] => {
                (10 * digit(tens) + digit(units), rest)
            }
            [units @ b'0'..=b'9', rest @ ..] => (digit(units), rest),
            [letter, rest @ ..] => {
                self.has_letters = true;
                (
                    10 + b"TJQKA".iter().position(|it| *it == letter.to_ascii_uppercase())? as u32,
                    rest,
                )
            }
            [] => return None,
        };
        let suit = rest
            .first()
            .and_then(|letter| b"CDHS".iter().position(|it| *it == letter.to_ascii_uppercase()));
        let (card, rest) = match suit {
            Some(suit) => (Card::suited(rank, Suit::ALL[suit]), &rest[1..]),
            None => (Card::new(rank), rest),
        };
        let ends_word = matches!(rest, [] | [b' ' | b',' | b'\t' | b';' | b'/' | b'|', ..]);
        self.cards.push(card.ok()?);
        (ends_word && self.cards.len() <= MAX_CARDS).then_some(rest)
    }
}
