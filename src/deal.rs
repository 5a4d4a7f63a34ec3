//! The hands that a game starts from.

use std::fmt;

use crate::card::{MAX_CARDS, PACK_RANKS, check_card_count};
use crate::{Card, Error, ErrorKind, Seat};

/// Each player's starting hand, top card first.
///
/// A deal prints in a form that parses back to the same deal. `docs/notation.md` has the grammar.
///
/// ```
/// use warsim::{Deal, Seat};
///
/// let deal: Deal = "[14, 12] / [2, 13, 11]".parse()?;
/// assert_eq!(deal.hand(Seat::SECOND).len(), 3);
/// assert_eq!(deal.to_string(), "A Q / 2 K J");
/// # Ok::<(), warsim::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Deal {
    cards: [Card; MAX_CARDS],
    len: usize,
    /// How many of the cards are player 1's.
    cut: usize,
}

impl Deal {
    /// A deal of these hands, in seat order.
    ///
    /// # Errors
    /// There are not two hands, a hand is empty, there are more than 256 cards, or cards with
    /// suits are mixed with ranks 0 or 1, which no reader could tell from tens and aces.
    pub fn new(hands: &[&[Card]]) -> Result<Self, Error> {
        let invalid = |message: String| Err(Error::new(ErrorKind::Invalid, message));
        let &[first, second] = hands else {
            return invalid(format!("a deal needs 2 hands, not {}", hands.len()));
        };
        if let Some(index) = hands.iter().position(|hand| hand.is_empty()) {
            return invalid(format!("player {} has no cards", index + 1));
        }
        check_card_count((first.len() + second.len()) as u64)?;
        let deal = Self::from_valid(first.iter().chain(second).copied(), first.len());
        if deal.has_suits() && deal.cards().iter().any(|card| card.rank() < 2) {
            return invalid("ranks 0 and 1 cannot be mixed with cards that have suits".into());
        }
        Ok(deal)
    }

    pub(crate) fn from_valid(cards: impl Iterator<Item = Card>, cut: usize) -> Self {
        let mut deal = Self { cards: [Card::BLANK; MAX_CARDS], len: 0, cut };
        for (place, card) in deal.cards.iter_mut().zip(cards) {
            *place = card;
            deal.len += 1;
        }
        deal
    }

    /// The seats that are dealt in, in order.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + use<> {
        Seat::BOTH.into_iter()
    }

    /// One player's cards, top card first.
    pub fn hand(&self, seat: Seat) -> &[Card] {
        let (first, second) = self.cards().split_at(self.cut);
        [first, second][seat.index()]
    }

    /// A card as this deal prints it: with letters for jack to ace where the deal looks like an
    /// ordinary pack, and otherwise as a number.
    pub fn label(&self, card: Card) -> String {
        let ordinary = |card: &Card| PACK_RANKS.contains(&card.rank_byte());
        if self.has_suits() || self.cards().iter().all(ordinary) {
            card.to_string()
        } else {
            card.rank().to_string()
        }
    }

    pub(crate) fn labels(&self, cards: &[Card]) -> String {
        cards.iter().map(|&card| self.label(card)).collect::<Vec<_>>().join(" ")
    }

    /// Player 1's cards and then player 2's.
    pub(crate) fn cards(&self) -> &[Card] {
        &self.cards[..self.len]
    }

    pub(crate) fn cards_mut(&mut self) -> &mut [Card] {
        &mut self.cards[..self.len]
    }

    pub(crate) fn cut(&self) -> usize {
        self.cut
    }

    /// The lowest and the highest rank.
    pub(crate) fn extremes(&self) -> [u8; 2] {
        let ranks = self.cards().iter().map(|card| card.rank_byte());
        ranks.fold([u8::MAX, 0], |[low, high], rank| [low.min(rank), high.max(rank)])
    }

    fn has_suits(&self) -> bool {
        self.cards().iter().any(|card| card.suit().is_some())
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Seat::BOTH.map(|seat| self.labels(self.hand(seat))).join(" / "))
    }
}

impl fmt::Debug for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Deal({self})")
    }
}
