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
    /// The place in each ring where the side pile starts, under rules that have one.
    pub pile_starts: Option<[usize; 2]>,
}

impl<C: Ranked> Position<C> {
    /// How many of the player's cards are in the hand and not in the side pile.
    #[inline]
    pub fn in_hand(&self, seat: Seat) -> usize {
        let ring = &self.rings[seat.index()];
        self.pile_starts.map_or(ring.tail, |starts| starts[seat.index()]).wrapping_sub(ring.head)
    }

    /// Shuffles the side pile into a new hand, if the hand is empty.
    #[inline]
    pub fn refill(&mut self, seat: Seat, chance: &mut Option<Chance>) {
        let ring = &mut self.rings[seat.index()];
        if let (Some(starts), Some(chance)) = (&mut self.pile_starts, chance)
            && starts[seat.index()] == ring.head
        {
            shuffle(ring, chance);
            starts[seat.index()] = ring.tail;
        }
    }

    pub fn has_same_ranks(&self, other: &Self) -> bool {
        self.rings.iter().zip(&other.rings).all(|(ours, theirs)| {
            ours.len() == theirs.len() && ours.iter().map(C::rank).eq(theirs.iter().map(C::rank))
        })
    }
}

#[inline(never)]
fn shuffle<C: Copy>(ring: &mut Ring<C>, chance: &mut Chance) {
    let head = ring.head;
    chance.shuffle(ring.len(), |i, j| {
        let (i, j) = (head.wrapping_add(i), head.wrapping_add(j));
        let (upper, lower) = (ring.at(j), ring.at(i));
        ring.set(i, upper);
        ring.set(j, lower);
    });
}

impl<C: Ranked> Hands<C> for Position<C> {
    #[inline]
    fn count(&self, seat: Seat) -> usize {
        self.rings[seat.index()].len()
    }

    #[inline]
    fn draw(&mut self, seat: Seat, chance: &mut Option<Chance>) -> C {
        self.refill(seat, chance);
        self.rings[seat.index()].pop()
    }

    #[inline]
    fn put(&mut self, seat: Seat, card: C) {
        self.rings[seat.index()].push(card);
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
    pub fn new(rules: &Rules, hands: [&[C]; 2]) -> Self {
        let rings = hands.map(|hand| Ring::new(C::BLANK, hand));
        let pile_starts = (rules.won() == Won::ShuffledPile).then(|| hands.map(<[C]>::len));
        Self { position: Position { rings, pile_starts }, counters: Counters::ZERO, end: None }
    }

    /// Plays one turn of a game that has not ended.
    #[inline]
    pub fn step(&mut self, referee: &mut Referee<C>) -> Verdict {
        let verdict = referee.play_turn(&mut self.position, &mut self.counters);
        self.end = verdict.end;
        verdict
    }

    pub fn result(&self, outcome: Outcome) -> GameResult {
        GameResult { outcome, counters: self.counters }
    }
}
