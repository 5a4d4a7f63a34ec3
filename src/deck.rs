//! The cards that a batch deals from.

use std::fmt;

use crate::card::check_card_count;
use crate::{Card, Deal, Error};

/// A collection of 2 to 256 cards. Their order does not matter: a deck keeps them sorted.
///
/// As text it is `standard`, `RxC`, a list of cards, or several of those joined by `+`.
///
/// ```
/// use warsim::Deck;
///
/// assert_eq!("8x4".parse::<Deck>()?, Deck::ranks(8, 4)?);
/// assert_eq!("standard + joker joker".parse::<Deck>()?.cards().len(), 54);
/// # Ok::<(), warsim::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Deck {
    unshuffled: Deal,
}

impl Deck {
    /// Two to ace in four suits.
    pub fn standard() -> Self {
        Self { unshuffled: Deal::from_valid(Card::pack(), 26) }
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
        let (first, second) = cards.split_at(cards.len().div_ceil(2));
        let mut unshuffled = Deal::new(&[first, second])?;
        unshuffled.cards_mut().sort_unstable();
        Ok(Self { unshuffled })
    }

    pub(crate) fn of(deal: &Deal) -> Self {
        let cards = deal.cards();
        let mut unshuffled = Deal::from_valid(cards.iter().copied(), cards.len().div_ceil(2));
        unshuffled.cards_mut().sort_unstable();
        Self { unshuffled }
    }

    /// The cards, in rising order.
    pub fn cards(&self) -> &[Card] {
        self.unshuffled.cards()
    }

    /// The deal that comes of not shuffling: the first half, rounded up, is player 1's.
    pub(crate) fn unshuffled(&self) -> &Deal {
        &self.unshuffled
    }
}

pub(crate) fn grid(ranks: u32, copies: u32) -> Result<Vec<Card>, Error> {
    let highest = Card::new(ranks)?;
    (1..=highest.rank()).flat_map(|rank| (0..copies).map(move |_| Card::new(rank))).collect()
}

impl Default for Deck {
    fn default() -> Self {
        Self::standard()
    }
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranks = u32::from(self.unshuffled.extremes()[1]);
        let copies = self.cards().len() as u32 / ranks.max(1);
        if *self == Self::standard() {
            f.pad("standard")
        } else if Self::ranks(ranks, copies).as_ref() == Ok(self) {
            f.pad(&format!("{ranks}x{copies}"))
        } else {
            f.pad(&self.unshuffled.labels(self.cards()))
        }
    }
}

impl fmt::Debug for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Deck({self})")
    }
}
