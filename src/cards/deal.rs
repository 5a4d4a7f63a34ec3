//! The hands that a game starts from.

use std::fmt;

use crate::cards::position::check_suits;
use crate::cards::sizes::Sizes;
use crate::{Card, Error, Position, Seat};

/// Each player's starting hand, top card first.
///
/// A deal prints in a form that parses back to the same deal. [Notation](crate::manual::notation#deals)
/// lists the forms that can be read.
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
pub struct Deal(pub(crate) Position);

impl Deal {
    /// A deal of these hands, in seat order.
    ///
    /// # Errors
    /// There are not two to eight hands, a hand is empty, there are more than 256 cards, or cards
    /// with suits are mixed with ranks 0 or 1, which no reader could tell from tens and aces.
    pub fn new(hands: &[&[Card]]) -> Result<Self, Error> {
        Sizes::of_hands(hands.iter().map(|hand| hand.len()))?;
        Position::new(hands, &[]).map(Self)
    }

    /// As [`new`](Self::new), for hands that are vectors or arrays.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_hands(hands: &[impl AsRef<[Card]>]) -> Result<Self, Error> {
        Self::new(&hands.iter().map(AsRef::as_ref).collect::<Vec<_>>())
    }

    /// Deals out cards in a known order: one to each player in turn, from the front. The first
    /// card that a player gets is the top one.
    ///
    /// ```
    /// use warsim::{Card, Deal};
    ///
    /// let cards: Vec<_> = (2..=8).map(Card::new).collect::<Result<_, _>>()?;
    /// assert_eq!(Deal::deal_out(&cards, 3)?.to_string(), "2 5 8 / 3 6 / 4 7");
    /// # Ok::<(), warsim::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn deal_out(cards: &[Card], players: usize) -> Result<Self, Error> {
        let mut deal = Position::from_valid(&[], Sizes::even(cards.len(), players)?);
        for (index, &card) in cards.iter().enumerate() {
            let place = deal.sizes.places(Seat::at(index % players)).start + index / players;
            deal.cards_mut()[place] = card;
        }
        check_suits(cards).map(|()| Self(deal))
    }

    /// The seats that are dealt in, in order.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + Clone + use<> {
        self.0.seats()
    }

    /// One player's cards, top card first. A seat that is not dealt in has none.
    pub fn hand(&self, seat: Seat) -> &[Card] {
        self.0.hand(seat)
    }

    /// A card as this deal prints it: with letters for jack to ace, and rank 15 as `joker`, where
    /// the deal looks like an ordinary pack, and otherwise as a number.
    pub fn label(&self, card: Card) -> String {
        self.0.label(card)
    }

    /// One hand after another.
    pub(crate) fn cards(&self) -> &[Card] {
        self.0.cards()
    }
}

impl From<Deal> for Position {
    fn from(deal: Deal) -> Self {
        deal.0
    }
}

/// Refuses a position that has a side pile, or a player without a hand.
impl TryFrom<Position> for Deal {
    type Error = Error;

    fn try_from(position: Position) -> Result<Self, Error> {
        let message = "a position with side piles or empty seats is no deal";
        position.is_deal().then_some(Self(position)).ok_or_else(|| Error::invalid(message))
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Deal({self})")
    }
}
