//! One word to its cards: `10H`, `ace`, `52`, `S-Q`, or several packed together as in `AKQ`.

use super::vocabulary::{RANK_NAMES, has};
use crate::cards::card::{JOKER, MAX_RANK};
use crate::text::{expected, has_char, number, quoted, unclear};
use crate::{Card, Error, Suit};

const SUIT_NAMES: [&str; 4] = ["club", "diamond", "heart", "spade"];
/// What may stand between a rank and a suit within a word.
const JOINERS: [char; 2] = ['-', '_'];
/// Variation selectors follow a suit that was typed as an emoji.
const SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];
const A_CARD: &str = "a card such as 7, 10, Q or AS";

/// `may_pack_digits` says that a number too high to be a rank can only be cards run together.
pub fn read(typed: &str, may_pack_digits: bool) -> Result<Vec<Card>, Error> {
    let word = normal(typed);
    if word.starts_with(|c| picture(c).is_some()) {
        return word.chars().map(|c| picture(c).ok_or_else(|| expected(A_CARD, typed))).collect();
    } else if let Some(rank) = named_rank(&word) {
        return Ok(vec![Card::new(rank?)?]);
    }
    if let Some(rank) = plain_number(&word) {
        if rank <= u64::from(MAX_RANK) {
            return Ok(vec![Card::new(rank as u32)?]);
        }
        // Every number from 128 to 221 has a 0 or a 1, so the limit can rise that far.
        if !may_pack_digits || word.contains(['0', '1']) {
            let message = format!("rank {} is above the limit of {MAX_RANK}", quoted(typed));
            return Err(Error::limit(message).with_hint("put spaces between separate cards"));
        }
    }
    packed(&word, typed).or_else(|error| match joined(&word) {
        Some(card) => Ok(vec![card?]),
        None => packed_suit_first(&word).ok_or(error),
    })
}

/// Whether a word is cards, or is part of a card such as `Queen of Clubs`, or stands for cards.
pub fn is_about_cards(typed: &str) -> bool {
    read(typed, true).is_ok() || lone_suit(typed).is_some() || has("of rest", typed)
}

/// Whether a word is a rank's name with a letter lost, added, changed or out of place.
pub fn is_misspelt_rank(typed: &str) -> bool {
    let typed = typed.to_ascii_lowercase().into_bytes();
    RANK_NAMES.split(' ').any(|name| {
        let same = name.bytes().zip(&typed).take_while(|(a, b)| a == *b).count();
        let (name, typed) = (&name.as_bytes()[same..], &typed[same..]);
        let is_swapped =
            matches!((name, typed), ([a, b, x @ ..], [c, d, y @ ..]) if (a, b, x) == (d, c, y));
        let skips_one = |(i, j)| name.get(i..).is_some_and(|rest| typed.get(j..) == Some(rest));
        same > 0 && (is_swapped || [(1, 0), (0, 1), (1, 1)].into_iter().any(skips_one))
    })
}

/// One of Unicode's playing cards. Each suit has a row of sixteen: the ace is at 1, and a knight,
/// which an ordinary pack lacks, stands between the jack and the queen.
fn picture(c: char) -> Option<Card> {
    let place = u32::from(c).checked_sub(0x1f0a0)?;
    let suit =
        *[Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs].get(place as usize / 16)?;
    match place % 16 {
        1 => Card::suited(14, suit).ok(),
        rank @ 2..=11 => Card::suited(rank, suit).ok(),
        court @ 13..=14 => Card::suited(court - 1, suit).ok(),
        15 if suit != Suit::Spades => Card::new(JOKER).ok(),
        _ => None,
    }
}

/// The suit, if that is all that the word is: `H`, `♥`, `Heart` or `hearts`.
pub fn lone_suit(typed: &str) -> Option<Suit> {
    let word = normal(typed);
    let mut chars = word.chars();
    let is_name = SUIT_NAMES.contains(&word.strip_suffix('s').unwrap_or(&word));
    suit(chars.next()?).filter(|_| is_name || chars.next().is_none())
}

/// The card of a suit and a separate word, if that word is a rank.
pub fn with_suit(typed_rank: &str, suit: Suit) -> Option<Result<Card, Error>> {
    let word = &normal(typed_rank)[..];
    let rank = match plain_number(word.strip_prefix('0').unwrap_or(word)) {
        _ if matches!(word, "0" | "00") => Err(unclear(ZERO_OR_TEN)),
        Some(1) => Err(unclear(ONE_OR_ACE)),
        Some(rank @ ..100) => Ok(rank as u32),
        _ if word.len() == 1 => Ok(rank(word.chars().next()?)?),
        _ => named_rank(word)?,
    };
    Some(rank.and_then(|rank| Card::suited(rank, suit)))
}

fn normal(typed: &str) -> String {
    typed.replace(SELECTORS, "").to_ascii_lowercase()
}

fn named_rank(word: &str) -> Option<Result<u32, Error>> {
    Some(Ok(match word {
        "one" => return Some(Err(unclear(ONE_OR_ACE))),
        "deuce" => 2,
        "knave" => 11,
        _ => RANK_NAMES.split(' ').position(|name| name == word)? as u32 + 2,
    }))
}

/// One card, with its rank and suit either way round: `s-q`, `s04`, `club4`, `queen_of_clubs`.
fn joined(word: &str) -> Option<Result<Card, Error>> {
    const LONGEST: usize = "queen__of__diamonds".len();
    if word.len() > LONGEST {
        return None;
    }
    word.char_indices().find_map(|(cut, _)| {
        let (left, right) = word.split_at(cut);
        let left = left.trim_end_matches(JOINERS);
        let before_of = left.strip_suffix("of").map_or(left, |rank| rank.trim_end_matches(JOINERS));
        // `aces` and `tens` are plurals, and not spades.
        let is_plural = right == "s" && before_of.len() == cut && named_rank(left).is_some();
        let rank_first = lone_suit(right).filter(|_| !is_plural);
        rank_first
            .and_then(|suit| with_suit(before_of, suit))
            .or_else(|| with_suit(right, lone_suit(left)?))
    })
}

/// `sqc4h10`.
fn packed_suit_first(word: &str) -> Option<Vec<Card>> {
    let suits = word.chars().filter_map(suit);
    let mut ranks = word.split(|c| suit(c).is_some());
    if word.is_empty() || ranks.next() != Some("") {
        return None;
    }
    suits.zip(ranks).map(|(suit, rank)| with_suit(rank, suit)?.ok()).collect()
}

/// `akq`, or `as10dkc`.
fn packed(word: &str, typed: &str) -> Result<Vec<Card>, Error> {
    if word.is_empty() {
        Err(expected(A_CARD, typed))
    } else if word.contains(|c| suit(c).is_some()) {
        let cards = word.split_inclusive(|c| suit(c).is_some());
        cards.map(|card| suited(card, typed)).collect()
    } else {
        let is_cards = word.chars().all(|c| c.is_ascii_digit() || rank(c).is_some());
        let card = |c| match c {
            '0' | '1' if is_cards => Err(unclear(if c == '0' { ZERO_OR_TEN } else { ONE_OR_ACE })),
            _ => Card::new(rank(c).ok_or_else(|| expected(A_CARD, typed))?),
        };
        word.replace("10", "t").chars().map(card).collect()
    }
}

/// Digits, perhaps with the `.0` of a data frame. A leading zero could be a ten, so it is none.
pub fn plain_number(word: &str) -> Option<u64> {
    let digits = word.strip_suffix(".0").unwrap_or(word);
    number(digits).filter(|_| digits == "0" || !digits.starts_with('0'))
}

fn suited(card: &str, typed: &str) -> Result<Card, Error> {
    let mut chars = card.chars();
    let suit = chars.next_back().and_then(suit).ok_or_else(|| expected(A_CARD, typed))?;
    match chars.as_str() {
        "0" => Card::suited(10, suit),
        // A longer rank is a word, and `tens` is no spade.
        rank => with_suit(rank, suit)
            .filter(|_| rank.len() <= 2)
            .ok_or_else(|| expected(A_CARD, typed))?,
    }
}

pub const ONE_OR_ACE: &str = "1 is an ace to some people and the lowest card to others: write `A` for an ace, or every card as a plain number";
pub const ZERO_OR_TEN: &str = "0 is a ten to some people and the lowest card to others: write `10` for a ten, or every card as a plain number";

fn rank(c: char) -> Option<u32> {
    "23456789tjqka".find(c).map(|place| place as u32 + 2)
}

fn suit(c: char) -> Option<Suit> {
    ["c♣♧", "d♦♢", "h♥♡❤", "s♠♤"].iter().position(|it| has_char(it, c)).map(|at| Suit::ALL[at])
}
