//! Decks: terms that are added with `+` and taken away with `-`.

use std::ops::Range;
use std::str::FromStr;

use super::lenient::cards::{Reader, list};
use super::lenient::tokens::{tokens, without_comments};
use crate::cards::card::{JOKER, check_card_count};
use crate::cards::deck::grid;
use crate::text::{expected, is_blank, number, trim_at, trimmed};
use crate::{Card, Deck, Error};

const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];
const HINT: &str = "a deck is `standard`, RxC such as `13x4`, or a list of cards";

impl FromStr for Deck {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = &without_comments(text)?;
        let mut reader = Reader::new(text);
        let mut cards = Vec::new();
        for (span, is_taken) in terms(text) {
            let (term, offset) = trim_at(&text[span.clone()], span.start);
            reader.cards_read = if is_taken { 0 } else { cards.len() };
            let mut named = match named_cards(term).map_err(|error| error.at(text, offset))? {
                Some(named) => {
                    let are_numbers = named.iter().any(|card| card.rank() != JOKER);
                    reader.note(&named, are_numbers, offset).map(|()| named)?
                }
                None => list(&tokens(&text[..span.end], span.start))
                    .and_then(|words| reader.cards(&words, false))
                    .map_err(|error| error.with_hint(HINT))?,
            };
            if is_taken {
                cards.sort_unstable();
                take(&mut cards, &mut named).map_err(|card| {
                    let message =
                        format!("the deck has no {card} (rank {}) left to take out", card.rank());
                    Error::invalid(message).at(text, offset)
                })?;
            } else {
                cards.extend(named);
            }
        }
        if let [card] = cards[..] {
            let message =
                format!("a game needs at least 2 cards, and this is one of rank {}", card.rank());
            return Err(Error::limit(message).with_hint(HINT));
        }
        Deck::new(&cards)
    }
}

/// The span of each term, and whether it is taken away.
///
/// A hyphen can also be part of a card (`S-Q`) or of a range (`2-10`). So it is a minus only with
/// a blank beside it, or straight after a term such as `standard`.
fn terms(text: &str) -> Vec<(Range<usize>, bool)> {
    let mut found = Vec::new();
    let (mut start, mut is_taken, mut has_hyphen) = (0, false, false);
    for (at, sign) in text.match_indices(|c| c == '+' || MINUS_SIGNS.contains(&c)) {
        let (before, after) = (&text[start..at], &text[at + sign.len()..]);
        let follows_name = || !matches!(named_cards(trimmed(before)), Ok(None));
        if sign == "+"
            || before.ends_with(is_blank)
            || after.starts_with(is_blank)
            || !has_hyphen && follows_name()
        {
            found.push((start..at, is_taken));
            (start, is_taken, has_hyphen) = (at + sign.len(), sign != "+", false);
        } else {
            has_hyphen = true;
        }
    }
    found.push((start..text.len(), is_taken));
    found
}

/// The cards of `standard`, `RxC` or `2 jokers`. Any other term is a list.
fn named_cards(term: &str) -> Result<Option<Vec<Card>>, Error> {
    let lower = if term == "1 joker" { "1 jokers".into() } else { term.to_ascii_lowercase() };
    let count = |digits: &str| number(digits.trim()).map(|n| u32::try_from(n).unwrap_or(u32::MAX));
    if let Some((ranks, copies)) = lower.split_once(['x', '×'])
        && let (Some(ranks), Some(copies)) = (count(ranks), count(copies))
    {
        check_card_count((u64::from(ranks) * u64::from(copies)).max(2))?;
        return grid(ranks, copies).map(Some);
    }
    if term.is_empty() {
        return Err(expected("cards", term).with_hint(HINT));
    } else if lower.strip_suffix("joker").and_then(count).is_some() {
        return Err(expected("`joker` alone, or a count such as `2 jokers`", term));
    } else if let Some(jokers) = lower.strip_suffix("jokers").and_then(count) {
        check_card_count(jokers.max(2).into())?;
        return Ok(Some(vec![Card::new(JOKER)?; jokers as usize]));
    }
    Ok((lower == "standard").then(Card::pack))
}

/// Takes cards out of a sorted `deck`. One that is wanted without a suit becomes the first of its
/// rank. The error is a card that is not there.
pub(super) fn take<'a>(
    deck: &mut Vec<Card>,
    wanted: impl IntoIterator<Item = &'a mut Card>,
) -> Result<(), Card> {
    // Named suits go first, so that a bare `A` does not take the ace that `AC` needs.
    let (suited, bare): (Vec<_>, Vec<_>) =
        wanted.into_iter().partition(|card| card.suit().is_some());
    for card in suited.into_iter().chain(bare) {
        let fits =
            |held: &Card| held == card || card.suit().is_none() && held.rank() == card.rank();
        *card = deck.remove(deck.iter().position(fits).ok_or(*card)?);
    }
    Ok(())
}
