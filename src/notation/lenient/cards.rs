//! Words to cards, with the checks that take the whole text into account.

use super::hands::{self, Boundary, Hand};
use super::tokens::{Kind, Token};
use super::word::{self, ONE_OR_ACE, ZERO_OR_TEN, plain_number};
use crate::cards::card::{JOKER, check_card_count};
use crate::text::unclear;
use crate::{Card, Error};

const RANK_OR_CARDS: &str = "this could be one rank or two cards, since other cards are run together: put spaces between all the cards";
const LOW_JOKER: &str =
    "a joker is rank 15, which here would not be the top: write the jokers as numbers";
const NAME_OR_TITLE: &str = "a name needs `:` after it, and a title or a remark `# ` before it";

/// Reads the cards of one text, and refuses the mixtures that have two readings.
pub struct Reader<'a> {
    text: &'a str,
    /// How many cards count towards the limit so far.
    pub cards_read: usize,
    /// For each mixture: whether its first half has come, and the offset of its second.
    mixtures: [(bool, Option<usize>); 4],
}

impl<'a> Reader<'a> {
    /// A reader of text that has no comments.
    pub fn new(text: &'a str) -> Self {
        Self { text, cards_read: 0, mixtures: Default::default() }
    }

    pub fn hand(&mut self, words: &[Token]) -> Result<Vec<Card>, Error> {
        self.cards(words, words.len() == 1)
    }

    pub fn cards(&mut self, words: &[Token], may_pack_digits: bool) -> Result<Vec<Card>, Error> {
        let mut cards = Vec::new();
        for word in words {
            let read = cards_of(word, may_pack_digits)?;
            self.note(&read, read.len() == 1 && plain_number(word.text()).is_some(), word.start)?;
            cards.extend(read);
        }
        Ok(cards)
    }

    /// Takes note of the cards of one word, or of one term of a deck.
    pub fn note(&mut self, cards: &[Card], are_numbers: bool, offset: usize) -> Result<(), Error> {
        self.cards_read += cards.len();
        check_card_count(self.cards_read.max(2) as u64).map_err(|it| it.at(self.text, offset))?;
        for rank in cards.iter().map(|card| card.rank()) {
            let is_letter = !are_numbers && rank != JOKER;
            let could_be_two = cards.len() == 1 && (22..100).contains(&rank) && rank % 10 >= 2;
            // Beside a card of the first kind, one of the second has two readings.
            let mixtures = [
                (is_letter, rank == 0, ZERO_OR_TEN),
                (is_letter, rank == 1, ONE_OR_ACE),
                (is_letter && cards.len() > 1, could_be_two, RANK_OR_CARDS),
                (!are_numbers && rank == JOKER, are_numbers && rank >= JOKER, LOW_JOKER),
            ];
            for ((first, second, why), seen) in mixtures.into_iter().zip(&mut self.mixtures) {
                *seen = (seen.0 || first, seen.1.or(second.then_some(offset)));
                if let (true, Some(offset)) = *seen {
                    return Err(unclear(why).at(self.text, offset));
                }
            }
        }
        Ok(())
    }
}

pub fn cards_of(token: &Token, may_pack_digits: bool) -> Result<Vec<Card>, Error> {
    match token.kind {
        Kind::Card(card) => Ok(vec![card]),
        _ => word::read(token.text(), may_pack_digits).map_err(|error| token.blame(error)),
    }
}

/// Refuses a word that has no place in any hand.
pub fn check_words(hands: &[Hand]) -> Result<(), Error> {
    for word in hands.iter().flat_map(|hand| &hand.words).filter(|it| !it.is_in("rest + -")) {
        let is_binary = word.text().contains(|c: char| c.is_control() || c == '\u{fffd}');
        cards_of(word, true).map_err(|error| match word {
            _ if word.is_prose() => error.with_hint(NAME_OR_TITLE),
            _ if is_binary => error.with_hint("save it as CSV or text, in UTF-8"),
            _ => error,
        })?;
    }
    Ok(())
}

/// The words of one list of cards, on any lines, which may have brackets and a name.
pub fn list<'a>(tokens: &[Token<'a>]) -> Result<Vec<Token<'a>>, Error> {
    let parts = hands::split(tokens)?;
    // The `#N` of a spreadsheet's `#N/A` says more than its slash does.
    check_words(&parts)?;
    match parts.iter().skip(1).find(|part| part.boundary > Boundary::Line) {
        Some(hand) => Err(hand.start().refuse("expected one list of cards, found a second")),
        None => Ok(parts.into_iter().flat_map(|part| part.words).collect()),
    }
}
