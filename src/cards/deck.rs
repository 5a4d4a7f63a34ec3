//! The cards that a batch deals from.

use std::fmt;

use crate::cards::card::{JOKER, MAX_CARDS, check_card_count, sorted};
use crate::cards::position::check_suits;
use crate::cards::spelling::Spelling;
use crate::{Card, Error};

/// A collection of 2 to 256 cards. Their order does not matter: a deck keeps them sorted.
///
/// As text it is `standard`, `RxC`, a list of cards, or several of those joined by `+`. A `-`
/// takes cards out. See [Notation](crate::manual::notation#decks).
///
/// A deck prints in a form that parses back to the same deck.
///
/// ```
/// use warsim::Deck;
///
/// assert_eq!("8x4".parse::<Deck>()?, Deck::ranks(8, 4)?);
/// assert_eq!("standard + 2 jokers".parse::<Deck>()?.cards().len(), 54);
///
/// assert_eq!("standard - 2c".parse::<Deck>()?.to_string(), "standard - 2C");
/// # Ok::<(), warsim::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Deck {
    cards: Vec<Card>,
}

impl Deck {
    /// Two to ace in four suits.
    pub fn standard() -> Self {
        Self { cards: Card::pack() }
    }

    /// The deck `RxC`: ranks 1 to `ranks`, with `copies` of each and no suits.
    ///
    /// # Errors
    /// That makes fewer than 2 or more than 256 cards, or a rank above 127.
    pub fn ranks(ranks: u32, copies: u32) -> Result<Self, Error> {
        check_card_count(u64::from(ranks) * u64::from(copies))?;
        Self::new(&grid(ranks, copies)?)
    }

    /// A deck of any cards.
    ///
    /// # Errors
    /// There are fewer than 2 or more than 256, or cards with suits are mixed with ranks 0 or 1.
    pub fn new(cards: &[Card]) -> Result<Self, Error> {
        check_card_count(cards.len() as u64)?;
        check_suits(cards)?;
        Ok(Self::from_valid(cards))
    }

    pub(crate) fn from_valid(cards: &[Card]) -> Self {
        Self { cards: sorted(cards) }
    }

    /// The cards, in rising order.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// What the cards of the highest rank are called, in the plural: `aces` in the standard deck,
    /// `jokers` once it has those, and `8s` in `8x4`.
    pub fn top_rank_name(&self) -> String {
        let rank = self.cards.last().map_or(0, |card| card.rank());
        match rank {
            11..=JOKER if rank <= Spelling::among(&self.cards).highest_name => {
                ["jacks", "queens", "kings", "aces", "jokers"][rank as usize - 11].into()
            }
            _ => format!("{rank}s"),
        }
    }
}

pub(crate) fn grid(ranks: u32, copies: u32) -> Result<Vec<Card>, Error> {
    Card::new(ranks)?;
    let mut cards = Vec::new();
    for rank in 1..ranks + 1 {
        cards.resize(cards.len() + copies as usize, Card::new(rank)?);
    }
    Ok(cards)
}

impl Default for Deck {
    fn default() -> Self {
        Self::standard()
    }
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelling = Spelling::among(&self.cards);
        let is_plain = |card: &Card| spelling.highest_name != JOKER || card.rank() != JOKER;
        let (cards, jokers) = self.cards.split_at(self.cards.partition_point(is_plain));
        let (name, missing) = name_of(cards, MAX_CARDS - jokers.len())
            .unwrap_or_else(|| (spelling.of(cards), Vec::new()));
        // Jokers are a term of their own, since the list `2 joker` would look like a count.
        let plus = if cards.is_empty() { "" } else { " + " };
        let mut text = match jokers.len() {
            0 => name,
            1 => format!("{name}{plus}joker"),
            count => format!("{name}{plus}{count} jokers"),
        };
        if !missing.is_empty() {
            text += &format!(" - {}", spelling.of(&missing));
        }
        f.pad(&text)
    }
}

/// The standard packs or the `RxC`, of at most `room` cards, that these sorted cards are all or
/// nearly all of, and the cards that they lack.
fn name_of(cards: &[Card], room: usize) -> Option<(String, Vec<Card>)> {
    // Beyond these, a list of the cards is easier to take in than a subtraction.
    const MOST_MISSING: usize = 13;
    const FEWEST_LEFT: usize = 30;

    let copies = cards.chunk_by(Card::eq).map(<[Card]>::len).max()?;
    let (name, mut missing) = if cards[0].rank() == 1 {
        let ranks = cards.last()?.rank();
        (format!("{ranks}x{copies}"), grid(ranks, copies as u32).ok()?)
    } else {
        (vec!["standard"; copies].join(" + "), sorted(&Card::pack().repeat(copies)))
    };
    let most_missing = if cards.len() < FEWEST_LEFT { 0 } else { MOST_MISSING };
    if missing.len() > room.min(cards.len() + most_missing) {
        return None;
    }
    for card in cards {
        missing.remove(missing.binary_search(card).ok()?);
    }
    Some((name, missing))
}

impl fmt::Debug for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Deck({self})")
    }
}
