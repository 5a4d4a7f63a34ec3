//! Reading cards, deals and decks as people type them. `docs/notation.md` is the grammar.

mod hands;
mod mixture;
mod tokens;
mod word;

use std::str::FromStr;

use crate::card::check_card_count;
use crate::deck::grid;
use crate::text::{check_size, expected, number, split_at, trim_at};
use crate::{Card, Deal, Deck, Error, ErrorKind, Seat};
use hands::{Hand, Reader};

fn prepared(text: &str) -> Result<String, Error> {
    check_size(text)?;
    Ok(tokens::without_comments(text))
}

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
        let [first, second] = Reader::new(&prepared(text)?).two_hands(false)?;
        Deal::new(&[&first.cards, &second.cards])
    }
}

impl FromStr for Deck {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = &prepared(text)?;
        let mut reader = Reader::new(text);
        let mut cards = Vec::new();
        for (term, offset) in split_at(text, '+') {
            cards.extend(match named_cards(term).map_err(|error| error.at(text, offset))? {
                Some(named) => reader.note(&named, offset).map(|()| named)?,
                None => reader.list(offset..offset + term.len()).map_err(with_deck_hint)?,
            });
        }
        if let [card] = cards[..] {
            let message =
                format!("a game needs at least 2 cards, and this is one of rank {}", card.rank());
            return Err(with_deck_hint(Error::new(ErrorKind::Limit, message)));
        }
        Deck::new(&cards)
    }
}

fn with_deck_hint(error: Error) -> Error {
    let hint = "a deck is `standard`, RxC such as `13x4`, or a list of cards";
    Error::new(error.kind(), format!("{error}; {hint}"))
}

/// The cards of `standard`, `RxC` or `2 jokers`. Any other term is a list.
fn named_cards(term: &str) -> Result<Option<Vec<Card>>, Error> {
    let lower = term.to_ascii_lowercase();
    let count = |digits: &str| number(digits.trim()).map(|n| u32::try_from(n).unwrap_or(u32::MAX));
    if let Some((ranks, copies)) = lower.split_once(['x', '×'])
        && let (Some(ranks), Some(copies)) = (count(ranks), count(copies))
    {
        check_card_count((u64::from(ranks) * u64::from(copies)).max(2))?;
        return grid(ranks, copies).map(Some);
    }
    if let Some(jokers) = lower.strip_suffix("jokers").and_then(count) {
        check_card_count(jokers.max(2).into())?;
        return Ok(Some(vec![Card::new(word::JOKER)?; jokers as usize]));
    }
    if lower.strip_suffix("joker").and_then(count).is_some() {
        return Err(expected("`joker` alone, or a count such as `2 jokers`", term));
    }
    Ok((lower == "standard").then(|| Card::pack().collect()))
}

/// Two hands, of which one may hold the word `rest`. See `Dealer::parse_hands`.
pub(crate) fn hands_from_deck(text: &str, deck: Option<&Deck>) -> Result<Deal, Error> {
    let mut hands = Reader::new(&prepared(text)?).two_hands(true)?;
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
            let [lowest, highest] = deck.unshuffled().extremes();
            let message = format!(
                "the hands hold more of the card {card} (rank {}) than the deck has; its ranks are {lowest} to {highest}",
                card.rank()
            );
            return Err(Error::new(ErrorKind::Invalid, message));
        };
        *card = rest.remove(place);
    }
    Ok(rest)
}
