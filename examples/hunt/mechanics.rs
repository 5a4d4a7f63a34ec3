//! What the searches need to know of the rules and the deck.

use warsim::{Deck, Down, Pickup, Rules, Seat, Upset, War, Won};

use crate::cards::MAX_CARDS;

pub struct Mechanics {
    /// The cards that each player lays after a tie, with the face-up one.
    pub war_cards: usize,
    pickups: [Pickup; 2],
    /// The rank of every card in the deck, from the lowest up.
    pub deck: Vec<u8>,
    /// Each different rank and its number of cards, from the lowest up. An index is a *level*.
    pub levels: Vec<(u8, usize)>,
}

impl Mechanics {
    /// `None` if the deck is too large to number, or if a turn depends on more than which card is
    /// higher, as it does under `down=rank`. No search knows `pickup=ascending` either.
    pub fn new(rules: &Rules, deck: &Deck) -> Option<Self> {
        let Down::Count(down) = rules.down() else { return None };
        let plain =
            rules.won() == Won::Under && rules.upset() == Upset::None && rules.war() != War::None;
        let pickups = [Seat::FIRST, Seat::SECOND].map(|seat| rules.pickup(seat));
        let mut deck: Vec<u8> = deck.cards().iter().map(|card| card.rank() as u8).collect();
        deck.sort_unstable();
        (plain && !pickups.contains(&Pickup::Ascending) && deck.len() <= MAX_CARDS).then(|| Self {
            war_cards: (down as usize).min(MAX_CARDS) + 1,
            pickups,
            levels: deck.chunk_by(u8::eq).map(|same| (same[0], same.len())).collect(),
            deck,
        })
    }

    pub fn cards(&self) -> usize {
        self.deck.len()
    }

    pub fn can_tie(&self) -> bool {
        self.levels.len() < self.cards()
    }

    pub fn sorts(&self, winner: usize) -> bool {
        self.pickups[winner] == Pickup::Sorted
    }

    /// Whether a war's ties end up last in the pot, however many follow them.
    pub fn puts_ties_last(&self, winner: usize) -> bool {
        self.pickups[winner] == Pickup::Natural
    }

    /// The place in the pot of a player's card number `index`, when each has laid `laid` cards.
    /// A sorted pot is given as the winner's stack and then the loser's, and is still to be sorted.
    #[inline]
    pub fn place(&self, winner: usize, laid: usize, player: usize, index: usize) -> usize {
        let pickup = self.pickups[winner];
        let goes_first = match pickup {
            Pickup::Loser | Pickup::LoserPairs => 1 - winner,
            Pickup::Seat | Pickup::SeatPairs => 0,
            _ => winner,
        };
        let second = usize::from(player != goes_first);
        match pickup {
            Pickup::WinnerPairs | Pickup::LoserPairs | Pickup::SeatPairs => 2 * index + second,
            Pickup::Natural => 2 * (laid - 1 - index) + second,
            _ => second * laid + index,
        }
    }

    /// Whether every pot is a row of pairs in which the first card is at least the second.
    pub fn pairs_descend(&self) -> bool {
        self.pickups.iter().all(|pickup| match pickup {
            Pickup::Sorted => true,
            Pickup::Natural | Pickup::WinnerPairs => self.war_cards == 1 || !self.can_tie(),
            Pickup::Winner => !self.can_tie(),
            _ => false,
        })
    }
}
