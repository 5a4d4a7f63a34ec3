//! The strict notation: a line as warsim prints it, `A 10 7H / 2 13 11`, or as other programs fill
//! large files, with commas or in brackets: `[[14, 10], [2, 13]]`.
//!
//! This reader allocates nothing for a line and reports no errors. Whatever it is not sure of goes
//! to the lenient one, which gives the same deal for everything that is read here.

use crate::cards::card::MAX_CARDS;
use crate::cards::seat::MAX_SEATS;
use crate::{Card, Deal, Suit};

/// The hands of one deal, gathered line by line.
#[derive(Default)]
pub(super) struct Strict {
    cards: Vec<Card>,
    /// Where in `cards` each hand ends.
    ends: Vec<usize>,
    has_letters: bool,
}

impl Strict {
    pub fn clear(&mut self) {
        self.cards.clear();
        self.ends.clear();
        self.has_letters = false;
    }

    /// Adds the hands on a line and says how many they are, if the line is strict. Any other
    /// line leaves no trace.
    pub fn add_line(&mut self, line: &[u8]) -> Option<usize> {
        let (cards, hands, had_letters) = (self.cards.len(), self.ends.len(), self.has_letters);
        if self.add_hands(line).is_some() {
            return Some(self.ends.len() - hands);
        }
        self.cards.truncate(cards);
        self.ends.truncate(hands);
        self.has_letters = had_letters;
        None
    }

    fn add_hands(&mut self, line: &[u8]) -> Option<()> {
        match trimmed(line) {
            [] => {}
            [b'[', inner @ .., b']'] if trimmed(inner).starts_with(b"[") => {
                self.add_lists(inner)?
            }
            line @ [b'[', ..] => self.add_lists(line)?,
            // `12/25/26` may be a date.
            [_, b'/', .., b'/', b'0'..=b'9', _] | [_, _, b'/', .., b'/', b'0'..=b'9', _] => {
                return None;
            }
            line => {
                for hand in line.split(|byte| matches!(byte, b'/' | b'|')) {
                    let has_quotes = self.add_hand(hand)? & QUOTE != 0;
                    // `1,"5 / 4 8"` is two cells.
                    (!has_quotes || hand.len() == line.len()).then_some(())?;
                }
            }
        }
        Some(())
    }

    /// The deal, unless something is wrong with it.
    pub fn deal(&self, players: Option<usize>) -> Option<Deal> {
        let has_doubtful_rank = self.has_letters && self.cards.iter().any(|card| card.rank() < 2);
        if has_doubtful_rank || players.is_some_and(|players| players != self.ends.len()) {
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
        lists.try_for_each(|list| self.add_hand(trimmed(list).strip_prefix(b"[")?).map(drop))
    }

    /// Adds a hand that has the same separators between all its cards, and returns those.
    /// `A Q,2 K` could be a hand in each cell.
    fn add_hand(&mut self, text: &[u8]) -> Option<u8> {
        let (mut text, mut first_gap) = (self.add_card(trimmed(text))?, None);
        while !text.is_empty() {
            let mut gap = 0;
            while let [byte, rest @ ..] = text
                && let bit @ 1.. = SEPARATORS[usize::from(*byte)]
            {
                (gap, text) = (gap | bit | SPACE, rest);
            }
            (gap != 0 && *first_gap.get_or_insert(gap) == gap).then_some(())?;
            text = self.add_card(text)?;
        }
        self.ends.push(self.cards.len());
        Some(first_gap.unwrap_or(0))
    }

    /// Adds the card that `text` starts with, and returns what follows it.
    fn add_card<'a>(&mut self, text: &'a [u8]) -> Option<&'a [u8]> {
        let digit = |byte: &u8| u32::from(byte - b'0');
        let place = |letters: &[u8], letter: &u8| {
            letters.iter().position(|it| *it == letter.to_ascii_uppercase())
        };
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
                (10 + place(b"TJQKA", letter)? as u32, rest)
            }
            [] => return None,
        };
        let (card, rest) = match rest.first().and_then(|letter| place(b"CDHS", letter)) {
            Some(suit) => (Card::suited(rank, Suit::ALL[suit]), &rest[1..]),
            None => (Card::new(rank), rest),
        };
        self.cards.push(card.ok()?);
        (self.cards.len() <= MAX_CARDS).then_some(rest)
    }
}

const SPACE: u8 = 1;
const QUOTE: u8 = 2;

/// A bit for each kind of separator, and none for any other byte.
const SEPARATORS: [u8; 256] = {
    let mut bits = [0; 256];
    (bits[b' ' as usize], bits[b'"' as usize], bits[b'\'' as usize]) = (SPACE, QUOTE, QUOTE);
    (bits[b',' as usize], bits[b';' as usize], bits[b'\t' as usize]) = (4, 8, 16);
    bits
};

fn trimmed(text: &[u8]) -> &[u8] {
    let is_content = |byte: &u8| SEPARATORS[usize::from(*byte)] == 0;
    let start = text.iter().position(is_content).unwrap_or(0);
    &text[start..text.iter().rposition(is_content).map_or(0, |last| last + 1)]
}
