//! One word to its cards: `10H`, `ace`, `52`, or several packed together as in `AKQ`.

use crate::card::MAX_RANK;
use crate::text::{expected, number, quoted};
use crate::{Card, Error, ErrorKind, Suit};

pub(super) const JOKER: u32 = 15;
const NAMES: [(&str, u32); 5] =
    [("jack", 11), ("queen", 12), ("king", 13), ("ace", 14), ("joker", JOKER)];
const A_CARD: &str = "a card such as 7, 10, Q or AS";

/// `may_pack_digits` says that a number too high to be a rank can only be cards run together.
pub(super) fn read(typed: &str, may_pack_digits: bool) -> Result<Vec<Card>, Error> {
    // Variation selectors follow a suit that was typed as an emoji.
    let word = typed.replace(['\u{fe0e}', '\u{fe0f}'], "").to_ascii_lowercase();
    if let Some(&(_, rank)) = NAMES.iter().find(|(name, _)| *name == word) {
        return Ok(vec![Card::new(rank)?]);
    }
    if let Some(rank) = plain_number(&word) {
        if rank <= u64::from(MAX_RANK) {
            return Ok(vec![Card::new(rank as u32)?]);
        }
        // Every number from 128 to 221 has a 0 or a 1, so the limit can rise that far.
        if !may_pack_digits || word.contains(['0', '1']) {
            let message = format!(
                "rank {} is above the limit of {MAX_RANK}; put spaces between separate cards",
                quoted(typed)
            );
            return Err(Error::new(ErrorKind::Limit, message));
        }
    }
    if word.is_empty() {
        Err(expected(A_CARD, typed))
    } else if word.contains(|c| suit(c).is_some()) {
        let cards = word.split_inclusive(|c| suit(c).is_some());
        cards.map(|card| suited(card, typed)).collect()
    } else {
        let card = |c| Card::new(rank(c).ok_or_else(|| unreadable(c, typed))?);
        word.replace("10", "t").chars().map(card).collect()
    }
}

/// Digits, perhaps with the `.0` of a data frame. A leading zero could be a ten, so it is none.
pub(super) fn plain_number(word: &str) -> Option<u64> {
    let digits = word.strip_suffix(".0").unwrap_or(word);
    number(digits).filter(|_| digits == "0" || !digits.starts_with('0'))
}

fn suited(card: &str, typed: &str) -> Result<Card, Error> {
    let mut chars = card.chars();
    let suit = chars.next_back().and_then(suit).ok_or_else(|| expected(A_CARD, typed))?;
    let rank = match (chars.as_str(), chars.next(), chars.next()) {
        ("0", ..) => 10,
        (_, Some('1'), Some(digit @ '0'..='4')) if chars.next().is_none() => {
            10 + digit as u32 - '0' as u32
        }
        (_, Some(c), None) => rank(c).ok_or_else(|| unreadable(c, typed))?,
        _ => return Err(expected(A_CARD, typed)),
    };
    Card::suited(rank, suit)
}

fn unreadable(c: char, typed: &str) -> Error {
    match c {
        '0' | '1' if typed.chars().all(|c| c.is_ascii_digit() || is_card_letter(c)) => {
            Error::new(ErrorKind::Syntax, if c == '1' { ONE_OR_ACE } else { ZERO_OR_TEN })
        }
        _ => expected(A_CARD, typed),
    }
}

fn is_card_letter(c: char) -> bool {
    let c = c.to_ascii_lowercase();
    rank(c).is_some() || suit(c).is_some() || matches!(c, '\u{fe0e}' | '\u{fe0f}')
}

pub(super) const ONE_OR_ACE: &str = "1 is an ace to some people and the lowest card to others: write `A` for an ace, or every card as a plain number";
pub(super) const ZERO_OR_TEN: &str = "0 is a ten to some people and the lowest card to others: write `10` for a ten, or every card as a plain number";

fn rank(c: char) -> Option<u32> {
    "23456789tjqka".find(c).map(|place| place as u32 + 2)
}

fn suit(c: char) -> Option<Suit> {
    match c {
        'c' | '♣' | '♧' => Some(Suit::Clubs),
        'd' | '♦' | '♢' => Some(Suit::Diamonds),
        'h' | '♥' | '♡' | '❤' => Some(Suit::Hearts),
        's' | '♠' | '♤' => Some(Suit::Spades),
        _ => None,
    }
}
