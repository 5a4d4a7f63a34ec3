//! Every player's cards between two turns.

use std::fmt;

use crate::cards::card::{MAX_CARDS, check_card_count, pad_cards};
use crate::cards::seat::check_players;
use crate::cards::sizes::Sizes;
use crate::cards::spelling::Spelling;
use crate::{Card, Error, Seat, Won};

/// Each player's hand and side pile, between two turns.
///
/// Unlike a [`Deal`](crate::Deal), it can have side piles, and players who have no cards. It is
/// written like a deal, with `+` before a side pile and `-` for an empty hand, and it prints in a
/// form that parses back to the same position.
///
/// ```
/// use warsim::{Position, Seat};
///
/// let position: Position = "A Q + 3 4 / - / 2 K".parse()?;
/// assert_eq!(position.seats().len(), 3);
/// assert_eq!(position.pile(Seat::FIRST).len(), 2);
/// assert!(position.hand(Seat::SECOND).is_empty());
/// # Ok::<(), warsim::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    cards: [Card; MAX_CARDS],
    pub(crate) sizes: Sizes,
}

impl Position {
    /// A position of these hands and side piles, in seat order. Any of them may be empty, and
    /// `piles` itself may be empty if there are none.
    ///
    /// # Errors
    /// There are not two to eight hands, there is another number of piles, there are more than 256
    /// cards, or cards with suits are mixed with ranks 0 or 1.
    pub fn new(hands: &[&[Card]], piles: &[&[Card]]) -> Result<Self, Error> {
        check_players(hands.len())?;
        if !piles.is_empty() && piles.len() != hands.len() {
            let (hands, piles) = (hands.len(), piles.len());
            let message = format!("{hands} hands need {hands} side piles or none, not {piles}");
            return Err(Error::invalid(message));
        }
        let (mut position, mut count) = (Self::from_valid(&[], Sizes::empty(hands.len())), 0);
        for (index, &hand) in hands.iter().enumerate() {
            let pile = piles.get(index).copied().unwrap_or_default();
            for cards in [hand, pile] {
                check_card_count((count + cards.len()).max(2) as u64)?;
                position.cards[count..][..cards.len()].copy_from_slice(cards);
                count += cards.len();
            }
            position.sizes.held[index] = (hand.len() + pile.len()) as u16;
            position.sizes.piled[index] = pile.len() as u16;
        }
        check_suits(position.cards()).map(|()| position)
    }

    /// As [`new`](Self::new), for each seat's hand and side pile.
    pub(crate) fn of_seats(seats: &[[Vec<Card>; 2]]) -> Result<Self, Error> {
        let parts = |part: usize| Vec::from_iter(seats.iter().map(|seat| &seat[part][..]));
        Self::new(&parts(0), &parts(1))
    }

    /// `cards` has as many as the sizes add up to, or they are still to be written.
    pub(crate) fn from_valid(cards: &[Card], sizes: Sizes) -> Self {
        let mut position = Self { cards: [Card::BLANK; MAX_CARDS], sizes };
        position.cards[..cards.len()].copy_from_slice(cards);
        position
    }

    /// The seats that were dealt in, in order.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + Clone + use<> {
        self.sizes.seats()
    }

    /// One player's hand, top card first.
    pub fn hand(&self, seat: Seat) -> &[Card] {
        &self.cards[self.sizes.hand(seat)]
    }

    /// One player's side pile, oldest card first. Under `won=aside` it is the cards set aside.
    pub fn pile(&self, seat: Seat) -> &[Card] {
        &self.cards[self.sizes.pile(seat)]
    }

    /// A card as this position prints it, which is as [`Deal::label`](crate::Deal::label) says.
    pub fn label(&self, card: Card) -> String {
        self.labels(&[card])
    }

    /// Whether every player has a hand and none has a side pile.
    pub(crate) fn is_deal(&self) -> bool {
        self.seats().all(|seat| !self.hand(seat).is_empty() && self.pile(seat).is_empty())
    }

    /// Refuses a position from which no turn can be played when won cards go this way.
    pub(crate) fn check_playable(&self, won: Won) -> Result<(), Error> {
        let with_pile = self.seats().find(|&seat| !self.pile(seat).is_empty());
        let without_hand = self.seats().find(|&seat| self.hand(seat).is_empty());
        let with_cards = self.sizes.held.iter().filter(|&&cards| cards > 0).count();
        Err(Error::invalid(match (won, with_pile, without_hand) {
            (Won::Under, Some(seat), _) => {
                format!(
                    "player {seat} has a side pile, which needs `won=shuffled-pile` or `won=aside`"
                )
            }
            (Won::Aside, _, Some(seat)) => format!(
                "the game is over: player {seat}'s hand is empty, which ends it under `won=aside`"
            ),
            _ if with_cards < 2 => "the game is over: fewer than two players have cards".into(),
            _ => return Ok(()),
        }))
    }

    /// All the cards, laid out as [`Sizes`] says.
    #[inline]
    pub(crate) fn cards(&self) -> &[Card] {
        &self.cards[..self.sizes.cards()]
    }

    #[inline]
    pub(crate) fn laid_out(&self) -> (&[Card], &Sizes) {
        (&self.cards, &self.sizes)
    }

    pub(crate) fn cards_mut(&mut self) -> &mut [Card] {
        &mut self.cards[..self.sizes.cards()]
    }

    /// The ranks of [`cards`](Self::cards), followed by zeros.
    #[inline]
    pub(crate) fn ranks(&self) -> [u8; MAX_CARDS] {
        let mut ranks = [0; MAX_CARDS];
        ranks.iter_mut().zip(self.cards()).for_each(|(rank, card)| *rank = card.rank_byte());
        ranks
    }

    pub(crate) fn top_rank(&self) -> u8 {
        self.cards().iter().fold(0, |top, card| top.max(card.rank_byte()))
    }

    /// Some of these cards as text. How one is spelled depends on all the cards in play.
    pub(crate) fn labels(&self, cards: &[Card]) -> String {
        Spelling::among(self.cards()).of(cards)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelling = Spelling::among(self.cards());
        let cards_of = |seat| {
            let hand = match self.hand(seat) {
                [] => "-".into(),
                cards => spelling.of(cards),
            };
            match self.pile(seat) {
                [] => hand,
                cards => format!("{hand} + {}", spelling.of(cards)),
            }
        };
        pad_cards(f, &self.seats().map(cards_of).collect::<Vec<_>>().join(" / "))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

/// Beside cards with suits, no reader could tell ranks 0 and 1 from tens and aces.
pub(crate) fn check_suits(cards: &[Card]) -> Result<(), Error> {
    if cards.iter().any(|card| card.suit().is_some()) && cards.iter().any(|card| card.rank() < 2) {
        return Err(Error::invalid("ranks 0 and 1 cannot be mixed with cards that have suits"));
    }
    Ok(())
}
