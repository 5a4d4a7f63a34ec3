//! Words to cards, with the checks that take the whole text into account.

use std::ops::Range;

use super::hands::{self, Boundary};
use super::mixture::Mixture;
use super::tokens::{Kind, Token};
use super::word;
use crate::cards::card::{JOKER, check_card_count};
use crate::text::{expected, unclear};
use crate::{Card, Error};

/// Reads the cards of one text, and refuses the mixtures that have two readings.
pub(super) struct Reader<'a> {
    text: &'a str,
    /// How many cards count towards the limit so far.
    pub cards_read: usize,
    mixture: Mixture,
}

impl<'a> Reader<'a> {
    /// A reader of text that has no comments.
    pub fn new(text: &'a str) -> Self {
        Self { text, cards_read: 0, mixture: Mixture::default() }
    }

    pub fn hand(&mut self, words: &[Token]) -> Result<Vec<Card>, Error> {
        self.cards(words, words.len() == 1)
    }

    pub fn cards(&mut self, words: &[Token], may_pack_digits: bool) -> Result<Vec<Card>, Error> {
        let mut cards = Vec::new();
        for word in words {
            let read = cards_of(word, may_pack_digits)?;
            self.mixture.add_word(word.text(), &read, word.start);
            self.check(read.len(), word.start)?;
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
        self.mixture.doubt().map_or(Ok(()), |(offset, why)| Err(unclear(why).at(self.text, offset)))
    }
}

pub(super) fn cards_of(token: &Token, may_pack_digits: bool) -> Result<Vec<Card>, Error> {
    match token.kind {
        Kind::Card(card) => Ok(vec![card]),
        _ => word::read(token.text(), may_pack_digits).map_err(|error| token.blame(error)),
    }
}

/// Refuses a word that has no place in any hand.
pub(super) fn check_words(words: &[Token]) -> Result<(), Error> {
    const HINT: &str = "a name needs `:` after it, and a title or a remark `# ` before it";
    for word in words.iter().filter(|it| !it.is_one_of(&["rest", "+", "-"])) {
        cards_of(word, true)
            .map_err(|error| if word.is_prose() { error.with_hint(HINT) } else { error })?;
    }
    Ok(())
}

/// The lines or brackets of one list of cards, which may have a name before it.
pub(super) fn list(text: &str, span: Range<usize>) -> Result<Vec<hands::Hand<'_>>, Error> {
    let parts = hands::split(text, span.clone())?;
    for pair in parts.windows(2) {
        let start = pair[1].start();
        match (pair[1].boundary, pair[0].words.last()) {
            (Boundary::Divider, Some(last)) => {
                // The `#N` of a spreadsheet's `#N/A` says more than its slash does.
                cards_of(last, true)?;
                let gap = last.gap_to(start);
                let offset = last.end + gap.find(['/', '|', 'v', 'V']).unwrap_or(0);
                return Err(unclear("expected one list of cards, found hands").at(text, offset));
            }
            (Boundary::Label, _) => return Err(start.blame(expected("a card", start.text()))),
            _ => {}
        }
    }
    if parts.iter().all(|part| part.words.is_empty()) {
        return Err(expected("cards", "").at(text, span.start));
    }
    Ok(parts)
}
