//! Tokens to hands: where one ends and the next begins.

use std::ops::Range;

use super::mixture::Mixture;
use super::tokens::{Token, tokens};
use super::word::{self, JOKER};
use crate::card::check_card_count;
use crate::text::{expected, number};
use crate::{Card, Error, ErrorKind};

#[derive(Default)]
pub(super) struct Hand {
    pub cards: Vec<Card>,
    pub takes_rest: bool,
}

/// The words of one hand, each with its byte offset.
type Words<'a> = Vec<(&'a str, usize)>;

const A_HAND: &str = "a hand of cards";
const THE_END: &str = "the end of the deal after two hands (each goes on one line, in brackets, or after `Player 1:` and `Player 2:`)";

/// Reads the cards of one text, and refuses the mixtures that have two readings.
pub(super) struct Reader<'a> {
    text: &'a str,
    cards_read: usize,
    mixture: Mixture,
}

impl<'a> Reader<'a> {
    /// A reader of text that has no comments.
    pub fn new(text: &'a str) -> Self {
        Self { text, cards_read: 0, mixture: Mixture::default() }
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
            hand.cards = self.cards(&words, words.len() == 1)?;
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
        self.cards(&words, false)
    }

    /// Splits words at dividers, at brackets, and at labels or else line ends outside brackets.
    fn groups(&self, span: Range<usize>, is_deal: bool) -> Result<Vec<Words<'a>>, Error> {
        let mut groups: Vec<Words> = Vec::new();
        let mut closers = Vec::new();
        let mut in_group = false;
        // Whether a divider or a bracket has promised cards that have not come yet.
        let mut owed = false;
        let mut is_labelled = false;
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
                    (in_group, is_labelled) = (false, true)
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
                Token::LineEnd => in_group &= is_labelled || !closers.is_empty(),
            }
        }
        let wanted = match closers.last() {
            Some(closer) => format!("`{closer}`"),
            None if owed => A_HAND.into(),
            None => return Ok(groups),
        };
        Err(expected(&wanted, "").at(self.text, span.end))
    }

    fn cards(
        &mut self,
        words: &[(&str, usize)],
        may_pack_digits: bool,
    ) -> Result<Vec<Card>, Error> {
        let mut cards = Vec::new();
        for &(word, offset) in words {
            let read =
                word::read(word, may_pack_digits).map_err(|error| error.at(self.text, offset))?;
            self.mixture.add_word(word, &read, offset);
            self.check(read.len(), offset)?;
            cards.extend(read);
        }
        Ok(cards)
    }

    /// Takes note of cards that were not named one by one.
    pub fn note(&mut self, cards: &[Card], offset: usize) -> Result<(), Error> {
        for card in cards {
            match card.rank() {
                JOKER if cards.iter().all(|other| other == card) => {
                    self.mixture.add_word("joker", &[*card], offset)
                }
                rank => self.mixture.add_number(rank, offset),
            }
        }
        self.check(cards.len(), offset)
    }

    fn check(&mut self, more_cards: usize, offset: usize) -> Result<(), Error> {
        self.cards_read += more_cards;
        check_card_count(self.cards_read.max(2) as u64)
            .map_err(|error| error.at(self.text, offset))?;
        let doubt = self.mixture.doubt();
        doubt.map_or(Ok(()), |(offset, why)| {
            Err(Error::new(ErrorKind::Syntax, why).at(self.text, offset))
        })
    }
}
