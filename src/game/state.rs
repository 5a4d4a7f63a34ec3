//! A game between two turns: the hands and the counters.

use super::chance::Chance;
use super::referee::{Hands, Referee, Verdict};
use super::result::{Counters, GameResult};
use super::ring::Ring;
use super::table::Ranked;
use crate::{Outcome, Rules, Seat, Won};

/// Both hands. A side pile is the end of its player's ring, where won cards go in any case.
#[derive(Clone)]
pub(crate) struct Position<C> {
    pub rings: [Ring<C>; 2],
    /// Under rules with side piles, how many of each ring's cards are the hand.
    pub before_pile: Option<[usize; 2]>,
    pub chance: Option<Chance>,
}

impl<C: Ranked> Position<C> {
    /// How many of the player's cards are in the hand and not in the side pile.
    #[inline]
    pub fn in_hand(&self, seat: Seat) -> usize {
        self.before_pile.map_or(self.rings[seat.index()].len(), |counts| counts[seat.index()])
    }

    /// Shuffles the side pile into a new hand, if the hand is empty.
    #[inline]
    pub fn refill(&mut self, seat: Seat) {
        if let (Some(counts), Some(chance)) = (&mut self.before_pile, &mut self.chance)
            && counts[seat.index()] == 0
        {
            let ring = &mut self.rings[seat.index()];
            ring.straighten(0);
            chance.shuffle(&mut ring.cards[ring.head..ring.tail]);
            counts[seat.index()] = ring.len();
        }
    }

    pub fn has_same_ranks(&self, other: &Self) -> bool {
        self.rings.iter().zip(&other.rings).all(|(ours, theirs)| {
            ours.len() == theirs.len() && ours.iter().map(C::rank).eq(theirs.iter().map(C::rank))
        })
    }
}

impl<C: Ranked> Hands<C> for Position<C> {
    #[inline]
    fn count(&self, seat: Seat) -> usize {
        self.rings[seat.index()].len()
    }

    #[inline]
    fn draw(&mut self, seat: Seat) -> C {
        self.refill(seat);
        if let Some(counts) = &mut self.before_pile {
            counts[seat.index()] -= 1;
        }
        self.rings[seat.index()].pop()
    }

    #[inline]
    fn put(&mut self, seat: Seat, card: C) {
        self.rings[seat.index()].push(card);
    }

    #[inline]
    fn chance(&mut self) -> Option<&mut Chance> {
        self.chance.as_mut()
    }
}

#[derive(Clone)]
pub(crate) struct State<C> {
    pub position: Position<C>,
    pub counters: Counters,
    /// The win or draw, once there is one.
    pub end: Option<Outcome>,
}

impl<C: Ranked> State<C> {
    #[inline]
    pub fn new(rules: &Rules, [first, second]: [&[C]; 2], chance: Option<Chance>) -> Self {
        let rings = [Ring::new(C::BLANK, first), Ring::new(C::BLANK, second)];
        let before_pile = (rules.won() == Won::ShuffledPile).then_some([first.len(), second.len()]);
        Self {
            position: Position { rings, before_pile, chance },
            counters: Counters::ZERO,
            end: None,
        }
    }

    /// Starts another game under the same rules, which spares copying the buffers. Its chance is
    /// the caller's to set.
    #[inline]
    pub fn restart(&mut self, hands: [&[C]; 2]) {
        let position = &mut self.position;
        position.rings.iter_mut().zip(hands).for_each(|(ring, hand)| ring.replace(hand));
        position.before_pile = position.before_pile.map(|_| hands.map(<[C]>::len));
        (self.counters, self.end) = (Counters::ZERO, None);
    }

    /// Plays one turn of a game that has not ended.
    #[inline]
    pub fn step(&mut self, referee: &mut Referee<C>) -> Verdict {
        let verdict = referee.play_turn(&mut self.position, &mut self.counters);
        self.end = verdict.end;
        verdict
    }

    pub fn result(&self, outcome: Outcome) -> GameResult {
        GameResult { outcome, counters: self.counters, players: 2, held: [0; 8] }
    }
}
