//! Words to cards, with the checks that take the whole text into account.

use super::hands::{self, Boundary};
use super::tokens::{Kind, Token};
use super::word::{self, ONE_OR_ACE, ZERO_OR_TEN, plain_number};
use crate::cards::card::{JOKER, check_card_count};
use crate::text::{expected, unclear};
use crate::{Card, Error};

/// Ways of writing cards that are clear alone, but not all together.
#[derive(Clone, Copy)]
enum Sign {
    Letters,
    RunTogether,
    Joker,
    Zero,
    One,
    TwoDigits,
    AboveAce,
}

/// Beside the first sign, the second has two readings.
const MIXTURES: [(Sign, Sign, &str); 4] = [
    (Sign::Letters, Sign::Zero, ZERO_OR_TEN),
    (Sign::Letters, Sign::One, ONE_OR_ACE),
    (Sign::RunTogether, Sign::TwoDigits, RANK_OR_CARDS),
    (Sign::Joker, Sign::AboveAce, LOW_JOKER),
];
const RANK_OR_CARDS: &str = "this could be one rank or two cards, since other cards are run together: put spaces between all the cards";
const LOW_JOKER: &str =
    "a joker is rank 15, which here would not be the top: write the jokers as numbers";

/// Reads the cards of one text, and refuses the mixtures that have two readings.
pub struct Reader<'a> {
    text: &'a str,
    /// How many cards count towards the limit so far.
    pub cards_read: usize,
    /// The offset at which each sign first showed.
    signs: [Option<usize>; 7],
}

impl<'a> Reader<'a> {
    /// A reader of text that has no comments.
    pub fn new(text: &'a str) -> Self {
        Self { text, cards_read: 0, signs: [None; 7] }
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
        for rank in cards.iter().map(|card| card.rank()) {
            let is_letter = !are_numbers && rank != JOKER;
            let shown = [
                (Sign::Letters, is_letter),
                (Sign::RunTogether, is_letter && cards.len() > 1),
                (Sign::Joker, !are_numbers && rank == JOKER),
                (Sign::Zero, rank == 0),
                (Sign::One, rank == 1),
                (Sign::TwoDigits, cards.len() == 1 && (22..100).contains(&rank) && rank % 10 >= 2),
                (Sign::AboveAce, are_numbers && rank >= JOKER),
            ];
            for (sign, _) in shown.into_iter().filter(|(_, shows)| *shows) {
                self.signs[sign as usize].get_or_insert(offset);
            }
        }
        self.cards_read += cards.len();
        check_card_count(self.cards_read.max(2) as u64).map_err(|it| it.at(self.text, offset))?;
        let doubt = MIXTURES.iter().find_map(|&(beside, sign, why)| {
            self.signs[beside as usize].and(self.signs[sign as usize]).zip(Some(why))
        });
        doubt.map_or(Ok(()), |(offset, why)| Err(unclear(why).at(self.text, offset)))
    }
}

pub fn cards_of(token: &Token, may_pack_digits: bool) -> Result<Vec<Card>, Error> {
    match token.kind {
        Kind::Card(card) => Ok(vec![card]),
        _ => word::read(token.text(), may_pack_digits).map_err(|error| token.blame(error)),
    }
}

/// Refuses a word that has no place in any hand.
pub fn check_words(words: &[Token]) -> Result<(), Error> {
    const HINT: &str = "a name needs `:` after it, and a title or a remark `# ` before it";
    for word in words.iter().filter(|it| !it.is_in("rest + -")) {
        cards_of(word, true)
            .map_err(|error| if word.is_prose() { error.with_hint(HINT) } else { error })?;
    }
    Ok(())
}

/// The words of one list of cards, on any lines and in any brackets, which may have a name.
pub fn list<'a>(tokens: &[Token<'a>]) -> Result<Vec<Token<'a>>, Error> {
    let parts = hands::split(tokens)?;
    for pair in parts.windows(2) {
        let start = pair[1].start();
        match (pair[1].boundary, pair[0].words.last()) {
            (Boundary::Divider, Some(last)) => {
                // The `#N` of a spreadsheet's `#N/A` says more than its slash does.
                cards_of(last, true)?;
                let divider = tokens.iter().find(|it| it.kind == Kind::Divider).unwrap_or(start);
                return Err(divider.refuse("expected one list of cards, found hands"));
            }
            (Boundary::Label, _) => return Err(start.blame(expected("a card", start.text()))),
            _ => {}
        }
    }
    let words: Vec<_> = parts.into_iter().flat_map(|part| part.words).collect();
    match tokens.first() {
        Some(first) if words.is_empty() => Err(first.blame(expected("cards", ""))),
        _ => Ok(words),
    }
}
