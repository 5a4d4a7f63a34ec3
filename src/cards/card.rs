//! Cards and suits.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::text::{expected, is_same_word, trimmed};

/// The most cards in one game. Places in a hand or a deck fit in a byte.
pub(crate) const MAX_CARDS: usize = 256;
/// The highest rank. The kernels compare ranks as signed bytes.
pub(crate) const MAX_RANK: u8 = 127;
/// The rank of a joker, which beats an ace.
pub(crate) const JOKER: u32 = 15;

/// A suit. It never decides anything, and is kept so that a program can draw the card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Suit {
    /// ♣, written `C`.
    Clubs,
    /// ♦, written `D`.
    Diamonds,
    /// ♥, written `H`.
    Hearts,
    /// ♠, written `S`.
    Spades,
}

impl Suit {
    pub(crate) const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];
}

/// Each suit's letter and symbol, in the order of [`Suit::ALL`].
const SUIT_NAMES: [[&str; 2]; 4] = [["C", "♣"], ["D", "♦"], ["H", "♥"], ["S", "♠"]];

impl fmt::Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(SUIT_NAMES[*self as usize][usize::from(f.alternate())])
    }
}

impl FromStr for Suit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = trimmed(text);
        let place = SUIT_NAMES.as_flattened().iter().position(|name| is_same_word(name, word));
        let wanted = "a suit (C, D, H, S, or its symbol)";
        place.map(|place| Self::ALL[place / 2]).ok_or_else(|| expected(wanted, word))
    }
}

/// Writes cards, with symbols for the suits if the form is `{:#}`. No rank has a suit's letter.
pub(crate) fn pad_cards(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    if !f.alternate() {
        return f.pad(text);
    }
    let mut shown = String::new();
    for letter in text.chars() {
        match SUIT_NAMES.iter().find(|[name, _]| name.starts_with(letter)) {
            Some([_, symbol]) => shown += symbol,
            None => shown.push(letter),
        }
    }
    f.pad(&shown)
}

/// A rank from 0 to 127, and perhaps a suit. Jack, queen, king and ace are 11 to 14, and a
/// joker is 15.
///
/// Cards sort by rank and then by suit, with no suit first. The alternate form, `{:#}`, prints the
/// suit as a symbol, as it does for a [`Suit`], a [`Deal`](crate::Deal) and a
/// [`Position`](crate::Position).
///
/// ```
/// use warsim::{Card, Suit};
///
/// let card = Card::suited(12, Suit::Hearts)?;
/// assert_eq!(card.to_string(), "QH");
/// assert_eq!(format!("{card:#}"), "Q♥");
/// assert_eq!("q♥".parse::<Card>()?, card);
/// # Ok::<(), warsim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
// Aligned, a card is moved as one number and not as two bytes.
#[repr(align(2))]
pub struct Card {
    rank: u8,
    suit: Option<Suit>,
}

impl Card {
    /// Fills the unused part of a fixed buffer.
    pub(crate) const BLANK: Self = Self { rank: 0, suit: None };

    /// A card without a suit.
    ///
    /// # Errors
    /// The rank is above 127.
    pub fn new(rank: u32) -> Result<Self, Error> {
        match u8::try_from(rank) {
            Ok(rank @ ..=MAX_RANK) => Ok(Self { rank, suit: None }),
            _ => Err(Error::limit(format!("rank {rank} is above the limit of {MAX_RANK}"))),
        }
    }

    /// A card of an ordinary pack.
    ///
    /// # Errors
    /// The rank is not from 2 to 14.
    pub fn suited(rank: u32, suit: Suit) -> Result<Self, Error> {
        match u8::try_from(rank) {
            Ok(rank @ 2..=14) => Ok(Self { rank, suit: Some(suit) }),
            _ => Err(Error::limit(format!(
                "rank {rank} cannot have a suit: only ranks 2 to 14 (ace) can"
            ))),
        }
    }

    /// The 52 cards of an ordinary pack, in rising order.
    pub(crate) fn pack() -> Vec<Self> {
        let card =
            |place: u8| Self { rank: 2 + place / 4, suit: Some(Suit::ALL[place as usize % 4]) };
        (0..52).map(card).collect()
    }

    /// The rank. The higher one wins.
    pub const fn rank(self) -> u32 {
        self.rank as u32
    }

    /// The suit, if the card has one.
    pub const fn suit(self) -> Option<Suit> {
        self.suit
    }

    /// A number for each card. Comparing these takes no branch, as comparing cards does.
    #[inline]
    pub(crate) fn bits(self) -> u16 {
        u16::from_le_bytes([self.suit.map_or(Suit::ALL.len() as u8, |suit| suit as u8), self.rank])
    }

    #[inline]
    pub(crate) const fn rank_byte(self) -> u8 {
        self.rank
    }

    /// Adds the card to a text, with its rank as a number unless it `is_named`. A file of deals
    /// prints millions, so this goes without the formatter.
    pub(crate) fn spell(self, text: &mut String, is_named: bool) {
        match self.rank {
            rank @ 11..=15 if is_named => {
                *text += ["J", "Q", "K", "A", "joker"][usize::from(rank) - 11]
            }
            rank => {
                let places = [100, 10, 1].into_iter().filter(|&place| rank.max(1) >= place);
                text.extend(places.map(|place| char::from(b'0' + rank / place % 10)));
            }
        }
        text.extend(self.suit.map(|suit| SUIT_NAMES[suit as usize][0]));
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.spell(&mut text, true);
        pad_cards(f, &text)
    }
}

/// The cards in rising order, which is how two collections are compared.
pub(crate) fn sorted(cards: &[Card]) -> Vec<Card> {
    let mut cards = cards.to_vec();
    cards.sort_unstable();
    cards
}

pub(crate) fn check_card_count(count: u64) -> Result<(), Error> {
    let message = match count {
        ..2 => "a game needs at least 2 cards".into(),
        _ if count > MAX_CARDS as u64 => format!("too many cards: the limit is {MAX_CARDS}"),
        _ => return Ok(()),
    };
    Err(Error::limit(message))
}
