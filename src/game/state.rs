//! A game between two turns, as the referee keeps it: hands, side piles, chance and counters.

use super::chance::Chance;
use super::result::{Counters, Ending};
use super::ring::Ring;
use super::seats::Seats;
use super::table::Ranked;
use crate::cards::seat::{BySeat, MAX_SEATS};
use crate::cards::sizes::Sizes;
use crate::{Rules, Seat, Won};

#[derive(Clone)]
pub(crate) struct State<C> {
    pub players: usize,
    /// Each player's hand and then side pile, since won cards go to the end in either case.
    pub rings: BySeat<Ring<C>>,
    /// How many cards at the end of each ring are the side pile.
    pub piled: BySeat<u16>,
    /// The players who had cards after the last turn.
    pub in_game: Seats,
    pub chance: Option<Chance>,
    pub counters: Counters,
    /// The win or draw, once there is one.
    pub end: Option<Ending>,
}

impl<C: Ranked> State<C> {
    /// A game without cards, to [`load`](Self::load).
    pub fn new(chance: Option<Chance>) -> Self {
        Self {
            players: 0,
            rings: std::array::from_fn(|_| Ring::new(C::BLANK)),
            piled: [0; MAX_SEATS],
            in_game: Seats::NONE,
            chance,
            counters: Counters::ZERO,
            end: None,
        }
    }

    /// Replaces the cards with others for as many players, and leaves the chance and the counters as they are.
    pub fn load(&mut self, rules: &Rules, mut cards: &[C], sizes: &Sizes) {
        for (ring, held) in self.rings[..sizes.players].iter_mut().zip(sizes.held) {
            ring.replace(cards.split_off(..held.into()).unwrap_or_default());
        }
        (self.players, self.piled) = (sizes.players, sizes.piled);
        self.in_game = Seats::first(self.players).those(|seat| self.count(seat) > 0);
        self.end = self.ending(rules);
    }

    pub fn sizes(&self) -> Sizes {
        Sizes { players: self.players, held: self.held(), piled: self.piled }
    }

    #[inline]
    pub fn held(&self) -> BySeat<u16> {
        self.rings.each_ref().map(|ring| ring.len() as u16)
    }

    /// All the cards that the player has, side pile included.
    #[inline]
    pub fn count(&self, seat: Seat) -> usize {
        self.rings[seat.index()].len()
    }

    #[inline]
    pub fn in_hand(&self, seat: Seat) -> usize {
        self.count(seat) - usize::from(self.piled[seat.index()])
    }

    /// The cards that the player can still lay.
    #[inline]
    pub fn playable(&self, rules: &Rules, seat: Seat) -> usize {
        match rules.won() {
            Won::Under | Won::ShuffledPile => self.count(seat),
            Won::Aside => self.in_hand(seat),
        }
    }

    #[inline]
    pub fn top(&self, seat: Seat) -> C {
        self.rings[seat.index()].below_top(0)
    }

    /// Takes the card that the player lays next. There is one. If the hand is empty, the side pile
    /// is shuffled into a new one first.
    #[inline]
    pub fn draw(&mut self, seat: Seat) -> C {
        let (is_empty, ring) = (self.in_hand(seat) == 0, &mut self.rings[seat.index()]);
        if is_empty && let Some(chance) = &mut self.chance {
            chance.shuffle(ring.as_mut_slice(), 0);
            self.piled[seat.index()] = 0;
        }
        let card = ring.below_top(0);
        ring.skip(1);
        card
    }

    /// Gives the player cards that were won.
    #[inline]
    pub fn put(&mut self, rules: &Rules, seat: Seat, cards: &[C]) {
        self.rings[seat.index()].extend(cards);
        match rules.won() {
            Won::Under => {}
            Won::ShuffledPile | Won::Aside => self.piled[seat.index()] += cards.len() as u16,
        }
    }

    /// Notes who went out in the turn just played, and whether that ends the game.
    #[inline]
    pub fn close_turn(&mut self, rules: &Rules) {
        let gone = self.in_game.those(|seat| self.count(seat) == 0);
        self.in_game = self.in_game.without(gone);
        self.end = self.ending(rules);
        if self.end.is_none() && !gone.is_empty() {
            self.counters.count_out(gone);
        }
    }

    #[inline]
    fn ending(&self, rules: &Rules) -> Option<Ending> {
        let is_over = match rules.won() {
            Won::Under | Won::ShuffledPile => !self.in_game.are_several(),
            Won::Aside => Seats::first(self.players).any(|seat| self.in_hand(seat) == 0),
        };
        is_over.then(|| Ending::by_count(self.held()))
    }
}
