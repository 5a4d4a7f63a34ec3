//! A quick reader for the lines that fill large files, such as `A 10 7h / 2,13,11` and
//! `[[14, 10], [2, 13]]`.
//!
//! It allocates nothing and reports no errors. Whatever it is not sure of goes to the full grammar,
//! which gives the same deal for everything that is read here.

use crate::cards::card::MAX_CARDS;
use crate::cards::seat::MAX_SEATS;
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
        match trimmed(line) {
            [] => {}
            [b'[', inner @ .., b']'] if trimmed(inner).starts_with(b"[") => {
                self.add_lists(inner)?
            }
            line @ [b'[', ..] => self.add_lists(line)?,
            line => {
                for hand in line.split(|byte| matches!(byte, b'/' | b'|')) {
                    self.add_hand(hand)?;
                }
            }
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

    /// `[14, 10], [2, 13]`.
    fn add_lists(&mut self, text: &[u8]) -> Option<()> {
        let mut lists = trimmed(text).strip_suffix(b"]")?.split(|&byte| byte == b']');
        lists.try_for_each(|list| self.add_hand(trimmed(list).strip_prefix(b"[")?))
    }

    fn add_hand(&mut self, mut text: &[u8]) -> Option<()> {
        let cards_before = self.cards.len();
        let (mut has_borders, mut has_spaces) = (false, false);
        text = trimmed(text);
        while !text.is_empty() {
            text = self.add_card(text)?;
            let gap = text.split_off(..text.iter().take_while(|it| separates_cards(it)).count())?;
            let is_border = gap.iter().any(|byte| matches!(byte, b',' | b';' | b'\t'));
            has_borders |= is_border;
            has_spaces |= !is_border && !gap.is_empty();
        }
        // `A Q,2 K` could be a hand in each cell.
        if has_borders && has_spaces {
            return None;
        }
        (self.cards.len() > cards_before).then(|| self.ends.push(self.cards.len()))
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
        let ends_word = rest.first().is_none_or(separates_cards);
        self.cards.push(card.ok()?);
        (ends_word && self.cards.len() <= MAX_CARDS).then_some(rest)
    }
}

fn separates_cards(byte: &u8) -> bool {
    matches!(byte, b' ' | b',' | b'\t' | b';' | b'"' | b'\'')
}

fn trimmed(text: &[u8]) -> &[u8] {
    let start = text.iter().take_while(|byte| separates_cards(byte)).count();
    let end = text.iter().rposition(|byte| !separates_cards(byte)).map_or(start, |last| last + 1);
    &text[start..end]
}
