//! Reading cards, deals and decks as people type them. `docs/notation.md` is the grammar.

mod hands;
mod tokens;
mod word;

use std::ops::Range;
use std::str::FromStr;

use crate::card::check_card_count;
use crate::deck::grid;
use crate::text::{check_size, expected, number, split_at, trim_at};
use crate::{Card, Deal, Deck, Error, ErrorKind, Seat};
use hands::{Hand, Reader};

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        check_size(text)?;
        let (word, offset) = trim_at(text, 0);
        match word::read(word, false).map_err(|error| error.at(text, offset))?[..] {
            [card] => Ok(card),
            _ => Err(expected("one card", word).at(text, offset)),
        }
    }
}

impl FromStr for Deal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let [first, second] = Reader::new(text)?.two_hands(false)?;
        Deal::new(&[&first.cards, &second.cards])
    }
}

impl FromStr for Deck {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut reader = Reader::new(text)?;
        let mut cards = Vec::new();
        for (term, offset) in split_at(text, '+') {
            cards.extend(deck_term(&mut reader, text, offset..offset + term.len())?);
            check_card_count(cards.len().max(2) as u64)?;
        }
        Deck::new(&cards)
    }
}

fn deck_term(reader: &mut Reader, text: &str, span: Range<usize>) -> Result<Vec<Card>, Error> {
    let term = &text[span.clone()];
    if term.eq_ignore_ascii_case("standard") {
        return Ok(Card::pack().collect());
    }
    let count = |digits: &str| number(digits.trim()).map(|n| u32::try_from(n).unwrap_or(u32::MAX));
    if let Some((ranks, copies)) = term.split_once(['x', 'X', '×'])
        && let (Some(ranks), Some(copies)) = (count(ranks), count(copies))
    {
        return check_card_count((u64::from(ranks) * u64::from(copies)).max(2))
            .and_then(|()| grid(ranks, copies))
            .map_err(|error| error.at(text, span.start));
    }
    reader.list(span).map_err(|error| match error.kind() {
        ErrorKind::Syntax => Error::new(
            ErrorKind::Syntax,
            format!("{error}; a deck is `standard`, RxC such as `13x4`, or a list of cards"),
        ),
        _ => error,
    })
}

/// Two hands, of which one may hold the word `rest`. See `Dealer::parse_hands`.
pub(crate) fn hands_from_deck(text: &str, deck: Option<&Deck>) -> Result<Deal, Error> {
    let mut hands = Reader::new(text)?.two_hands(true)?;
    let takes_rest = hands.iter().position(|hand| hand.takes_rest);
    if deck.is_some() || takes_rest.is_some() {
        let rest = take_from(&deck.cloned().unwrap_or_default(), &mut hands)?;
        match takes_rest {
            Some(index) => hands[index].cards.extend(rest),
            None if rest.is_empty() => {}
            None => {
                let left = rest.len();
                let message =
                    format!("{left} of the deck's cards are in no hand: add `rest` to one");
                return Err(Error::new(ErrorKind::Invalid, message));
            }
        }
    }
    Deal::new(&Seat::BOTH.map(|seat| &hands[seat.index()].cards[..]))
}

/// Swaps each card for the deck's own, and returns those left.
fn take_from(deck: &Deck, hands: &mut [Hand; 2]) -> Result<Vec<Card>, Error> {
    let mut rest = deck.cards().to_vec();
    let mut wanted: Vec<_> = hands.iter_mut().flat_map(|hand| &mut hand.cards).collect();
    // Named suits go first, so that a bare `A` does not take the ace that `AC` needs.
    wanted.sort_by_key(|card| card.suit().is_none());
    for card in wanted {
        let fits =
            |held: &Card| held == card || card.suit().is_none() && held.rank() == card.rank();
        let Some(place) = rest.iter().position(fits) else {
            let label = if card.suit().is_some() {
                card.to_string()
            } else {
                deck.unshuffled().label(*card)
            };
            let message = format!("the hands hold more of the card {label} than the deck has");
            return Err(Error::new(ErrorKind::Invalid, message));
        };
        *card = rest.remove(place);
    }
    Ok(rest)
}
