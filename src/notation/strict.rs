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
    is_spoilt: bool,
}

impl Strict {
    /// Adds the hands on a line and says how many they are, if the line is strict. If it is not,
    /// there is no deal.
    pub fn add_line(&mut self, line: &[u8]) -> Option<usize> {
        let (before, mut gap) = (self.ends.len(), None);
        self.cards.reserve(MAX_CARDS);
        let mut add = |hand| self.add_hand(hand, &mut gap);
        let added = match trimmed(line) {
            [] => Some(()),
            [b'[', b'[', lists @ .., b']', b']'] | [b'[', lists @ .., b']'] => {
                let mut lists = lists.split(|&byte| byte == b']');
                let first = lists.next().and_then(&mut add);
                first.and(lists.try_for_each(|list| add(trimmed(list).strip_prefix(b"[")?)))
            }
            // `12/25/26` may be a date, and `1,"5 / 4 8"` is two cells.
            [_, b'/', .., b'/', _, _] | [_, _, b'/', .., b'/', _, _] => None,
            line if line.contains(&b'"') && line.iter().any(|it| b"/|".contains(it)) => None,
            line => line.split(|byte| matches!(byte, b'/' | b'|')).try_for_each(add),
        };
        self.is_spoilt |= added.is_none();
        added.map(|()| self.ends.len() - before)
    }

    /// The deal, unless something is wrong with it.
    pub fn deal(&self, players: Option<usize>) -> Option<Deal> {
        let has_doubtful_rank = self.has_letters && self.cards.iter().any(|card| card.rank() < 2);
        if self.is_spoilt || has_doubtful_rank || players.is_some_and(|it| it != self.ends.len()) {
            return None;
        }
        let (mut hands, mut start) = ([&[][..]; MAX_SEATS], 0);
        for (hand, &end) in hands.iter_mut().zip(&self.ends) {
            (*hand, start) = (&self.cards[start..end], end);
        }
        Deal::new(hands.get(..self.ends.len())?).ok()
    }

    /// Adds a hand that has the line's first gap between all its cards. `A Q,2 K` and `A,Q,,2,K`
    /// could be two hands.
    fn add_hand(&mut self, text: &[u8], first_gap: &mut Option<u8>) -> Option<()> {
        let mut text = self.add_card(trimmed(text))?;
        while !text.is_empty() {
            let mut gap = 0;
            while let [byte, rest @ ..] = text
                && let bit @ 1.. = SEPARATORS[usize::from(*byte)]
                && gap & bit <= QUOTE
            {
                (gap, text) = (gap | bit | SPACE, rest);
            }
            (gap != 0 && *first_gap.get_or_insert(gap) == gap).then_some(())?;
            text = self.add_card(text)?;
        }
        self.ends.push(self.cards.len());
        Some(())
    }

    /// Adds the card that `text` starts with, and returns what follows it.
    fn add_card<'a>(&mut self, text: &'a [u8]) -> Option<&'a [u8]> {
        let letter = |at: usize| text.get(at).map(u8::to_ascii_uppercase);
        let place = |letters: &[u8], at| letters.iter().position(|&it| Some(it) == letter(at));
        let digit = |at: usize| text.get(at).and_then(|&byte| char::from(byte).to_digit(10));
        let (rank, digits) = match (digit(0), digit(1), digit(2)) {
            (Some(1), Some(tens), Some(units)) => (100 + 10 * tens + units, 3),
            (Some(tens @ 1..), Some(units), _) => (10 * tens + units, 2),
            (Some(units), ..) => (units, 1),
            _ => (10 + place(b"TJQKA", 0)? as u32, 0),
        };
        let suit = place(b"CDHS", digits.max(1));
        self.has_letters |= digits == 0;
        let card = suit.map_or_else(|| Card::new(rank), |it| Card::suited(rank, Suit::ALL[it]));
        self.cards.push(card.ok().filter(|_| self.cards.len() < MAX_CARDS)?);
        Some(&text[digits.max(1) + usize::from(suit.is_some())..])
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
