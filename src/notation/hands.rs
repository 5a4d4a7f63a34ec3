//! Tokens to hands: where one ends and the next begins.

use std::ops::Range;

use super::tokens::{Token, tokens};
use super::word;
use crate::card::check_card_count;
use crate::text::{check_size, expected, number};
use crate::{Card, Error};

#[derive(Default)]
pub(super) struct Hand {
    pub cards: Vec<Card>,
    pub takes_rest: bool,
}

/// The words of one hand, each with its byte offset.
type Words<'a> = Vec<(&'a str, usize)>;

const A_HAND: &str = "a hand of cards";
const THE_END: &str = "the end of the deal after two hands";

/// Reads the cards of one text, and refuses the mixtures that have two readings.
pub(super) struct Reader<'a> {
    text: &'a str,
    cards_read: usize,
    has_letters: bool,
    /// The first card of rank 0 or 1, and its offset.
    low_rank: Option<(u32, usize)>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Result<Self, Error> {
        check_size(text)?;
        Ok(Self { text, cards_read: 0, has_letters: false, low_rank: None })
    }

    pub fn two_hands(&mut self, mut allow_rest: bool) -> Result<[Hand; 2], Error> {
        let mut groups = self.groups(0..self.text.len(), true)?.into_iter();
        let mut hands = [Hand::default(), Hand::default()];
        for (hand, wanted) in hands.iter_mut().zip([A_HAND, "`/` or a new line, and a second hand"])
        {
            let end = self.text.trim_end().len();
            let mut words = groups.next().ok_or_else(|| expected(wanted, "").at(self.text, end))?;
            let rest = words.iter().position(|(word, _)| word.eq_ignore_ascii_case("rest"));
            if let Some(place) = rest.filter(|_| allow_rest) {
                words.remove(place);
                (hand.takes_rest, allow_rest) = (true, false);
            }
            hand.cards = self.cards(&words)?;
        }
        match groups.flatten().next() {
            Some((word, offset)) => Err(expected(THE_END, word).at(self.text, offset)),
            None => Ok(hands),
        }
    }

    /// The cards in `span`, over any number of lines.
    pub fn list(&mut self, span: Range<usize>) -> Result<Vec<Card>, Error> {
        let words = self.groups(span.clone(), false)?.concat();
        if words.is_empty() {
            return Err(expected("cards", "").at(self.text, span.start));
        }
        self.cards(&words)
    }

    /// Splits words into groups at dividers, at brackets, and at line ends outside brackets.
    fn groups(&self, span: Range<usize>, is_deal: bool) -> Result<Vec<Words<'a>>, Error> {
        let mut groups: Vec<Words> = Vec::new();
        let mut closers = Vec::new();
        let mut in_group = false;
        // Whether a divider or a bracket has promised cards that have not come yet.
        let mut owed = false;
        for (token, found) in tokens(self.text, span.clone()) {
            let fail = |wanted: &str| {
                Err(expected(wanted, &self.text[found.clone()]).at(self.text, found.start))
            };
            match token {
                Token::Word(word) => {
                    match groups.last_mut().filter(|_| in_group) {
                        Some(group) => group.push((word, found.start)),
                        None => groups.push(vec![(word, found.start)]),
                    }
                    (in_group, owed) = (true, false);
                }
                Token::Divider | Token::Label(_) if !is_deal => return fail("a card"),
                Token::Divider | Token::Label(_) if groups.len() >= 2 => return fail(THE_END),
                Token::Divider if owed || groups.is_empty() => return fail(A_HAND),
                Token::Divider => (in_group, owed) = (false, true),
                Token::Label(seat) if number(seat) == Some(groups.len() as u64 + 1) => {
                    in_group = false
                }
                Token::Label(_) => return fail(&format!("player {}'s hand", groups.len() + 1)),
                Token::Open(opener) => {
                    closers.push(match opener {
                        '[' => ']',
                        '(' => ')',
                        _ => '}',
                    });
                    (in_group, owed) = (false, true);
                }
                Token::Close(_) if owed => return fail(A_HAND),
                Token::Close(closer) if closers.pop() == Some(closer) => in_group = false,
                Token::Close(_) => return fail("brackets that match"),
                Token::LineEnd => in_group &= !closers.is_empty(),
            }
        }
        let wanted = match closers.last() {
            Some(closer) => format!("`{closer}`"),
            None if owed => A_HAND.into(),
            None => return Ok(groups),
        };
        Err(expected(&wanted, "").at(self.text, span.end))
    }

    fn cards(&mut self, words: &[(&str, usize)]) -> Result<Vec<Card>, Error> {
        let mut cards = Vec::new();
        for &(word, offset) in words {
            let here = |error: Error| error.at(self.text, offset);
            let read = word::read(word, words.len() == 1).map_err(here)?;
            self.cards_read += read.len();
            check_card_count(self.cards_read.max(2) as u64).map_err(here)?;
            self.has_letters |= number(word).is_none();
            let low_rank = read.iter().map(|card| card.rank()).find(|&rank| rank < 2);
            self.low_rank = self.low_rank.or(low_rank.map(|rank| (rank, offset)));
            if let Some((rank, offset)) = self.low_rank.filter(|_| self.has_letters) {
                return Err(word::ambiguous(rank).at(self.text, offset));
            }
            cards.extend(read);
        }
        Ok(cards)
    }
}
