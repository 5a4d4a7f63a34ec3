//! The players' cards in flat buffers, as in a [pair](crate::kernel::pair), but each with a head of
//! its own, since only those who fight a war lay cards in it.
//!
//! The players who have cards are known by their *places*, which count from 0 in seat order and
//! close up when somebody goes out. A [`Seats`] in this engine holds places, unless it says seats.

use crate::cards::seat::{BySeat, MAX_SEATS};
use crate::cards::sizes::Sizes;
use crate::game::chance::Chance;
use crate::game::result::{Counters, Ending};
use crate::game::seats::Seats;
use crate::game::snapshot::Snapshot;
use crate::game::table::Stacking;
use crate::kernel::bytes::copy_at_least;
use crate::kernel::simd::{Native, WIDTH, with_or_without};
use crate::kernel::spoils;
use crate::{Rules, Seat, Won};

const HAND_BYTES: usize = 640;

/// A buffer for each seat. Every byte is a rank, if only one that was left behind.
pub(in crate::kernel) type Buffers = [u8; MAX_SEATS * HAND_BYTES];

#[inline(always)]
pub(in crate::kernel) fn blank_buffers() -> Buffers {
    [0; size_of::<Buffers>()]
}

/// How many cards a player may lay between two rewinds, in a game of this many cards.
#[inline(always)]
pub(super) fn span(cards: usize) -> u64 {
    // Past the span come a run, a war of the whole deck, a whole deck in hand, and stray stores.
    (HAND_BYTES - (2 * cards + 2 * WIDTH)) as u64
}

/// A game while the crowd plays it.
pub(super) struct Play<'a> {
    pub cpu: Option<Native>,
    pub rules: &'a Rules,
    pub upset_gap: u8,
    pub chance: Option<&'a mut Chance>,
    pub hands: Hands<'a>,
    pub counters: &'a mut Counters,
    pub end: Option<Ending>,
    pub last_turn: u64,
    /// The count of cards laid at which the hands must be rewound.
    pub rewind_at: u64,
    pub mark: Option<&'a Snapshot>,
}

pub(super) struct Hands<'a> {
    pub cards: &'a mut Buffers,
    pub players: usize,
    pub seats: [Seat; MAX_SEATS],
    pub heads: [usize; MAX_SEATS],
    pub tails: [usize; MAX_SEATS],
    /// Where each side pile starts, under rules that have them.
    piles: [usize; MAX_SEATS],
    has_piles: bool,
}

impl<'a> Hands<'a> {
    /// Hands without players, to [`load`](Self::load).
    #[inline(always)]
    pub fn new(cards: &'a mut Buffers, rules: &Rules) -> Self {
        let has_piles = match rules.won() {
            Won::Under => false,
            Won::ShuffledPile | Won::Aside => true,
        };
        let (seats, none) = ([Seat::at(0); MAX_SEATS], [0; MAX_SEATS]);
        Self { cards, players: 0, seats, heads: none, tails: none, piles: none, has_piles }
    }

    #[inline(always)]
    pub fn load(&mut self, mut ranks: &[u8], sizes: &Sizes) {
        for seat in sizes.seats() {
            let (place, head) = (self.players % MAX_SEATS, seat.index() * HAND_BYTES);
            let count = usize::from(sizes.held[seat.index()]);
            copy_at_least(ranks, &mut self.cards[head..], count);
            (self.seats[place], self.heads[place], self.tails[place]) = (seat, head, head + count);
            self.piles[place] = head + count - usize::from(sizes.piled[seat.index()]);
            (ranks, self.players) = (&ranks[count..], self.players + usize::from(count > 0));
        }
    }

    #[inline(always)]
    pub fn save(&self, mut ranks: &mut [u8], sizes: &mut Sizes) {
        *sizes = Sizes::empty(sizes.players);
        for place in 0..self.players.min(MAX_SEATS) {
            let (seat, count) = (self.seats[place].index(), self.count(place));
            copy_at_least(&self.cards[self.heads[place]..], ranks, count);
            ranks = &mut ranks[count..];
            sizes.held[seat] = count as u16;
            sizes.piled[seat] = (count - self.in_hand(place)) as u16;
        }
    }

    /// Whether the cards are those of `mark`, under rules without side piles.
    #[inline(always)]
    pub fn are_at<const N: usize>(&self, mark: &Snapshot) -> bool {
        let count = |place: usize| usize::from(mark.sizes.held[self.seats[place].index()]);
        let is_same = |place: usize| {
            self.cards[self.heads[place]..].starts_with(mark.cards_of(self.seats[place]))
        };
        (0..N).fold(true, |all, place| all & (self.count(place) == count(place)))
            && (0..self.players).all(is_same)
    }

    #[inline(always)]
    pub fn in_hand(&self, place: usize) -> usize {
        (if self.has_piles { &self.piles } else { &self.tails })[place] - self.heads[place]
    }

    /// All the cards that the player has, side pile included.
    #[inline(always)]
    pub fn count(&self, place: usize) -> usize {
        self.tails[place] - self.heads[place]
    }

    pub fn held(&self) -> BySeat<u16> {
        let mut held = [0; MAX_SEATS];
        (0..self.players).for_each(|at| held[self.seats[at].index()] = self.count(at) as u16);
        held
    }

    /// Who has cards among the first `players` places.
    #[inline(always)]
    pub fn with_cards(&self, players: usize) -> Seats {
        Seats::first(players).those(|place| self.count(place.index()) > 0)
    }

    /// Shuffles the player's side pile into the hand, if the next `cards` cards reach into it.
    #[inline(always)]
    pub fn refill(&mut self, cpu: Option<Native>, chance: &mut Chance, place: usize, cards: usize) {
        if self.in_hand(place) < cards {
            let pile = std::mem::replace(&mut self.piles[place], self.tails[place]);
            let count = self.tails[place] - pile;
            reorder(cpu, Stacking::Shuffled, Some(chance), &mut self.cards[pile..], count);
        }
    }

    /// Lays all that the player has, with the side pile as it is.
    #[inline(always)]
    pub fn give_up(&mut self, place: usize) {
        (self.heads[place], self.piles[place]) = (self.tails[place], self.tails[place]);
    }

    /// Drops the players who have no cards, and gives their seats.
    #[inline(always)]
    pub fn close_up<const N: usize>(&mut self) -> Seats {
        let (mut kept, mut gone) = (0, 0);
        for place in 0..N {
            let is_out = self.count(place) == 0;
            gone |= u8::from(is_out) << self.seats[place].index();
            (self.seats[kept], self.heads[kept]) = (self.seats[place], self.heads[place]);
            (self.tails[kept], self.piles[kept]) = (self.tails[place], self.piles[place]);
            kept += usize::from(!is_out);
        }
        self.players = kept;
        Seats::from_bits(gone)
    }

    /// Moves the cards back to the start of each buffer.
    #[inline(never)]
    pub fn rewind(&mut self) {
        for place in 0..self.players {
            let start = self.seats[place].index() * HAND_BYTES;
            self.cards.copy_within(self.heads[place]..self.tails[place], start);
            (self.heads[place], self.piles[place], self.tails[place]) =
                (start, start + self.in_hand(place), start + self.count(place));
        }
    }
}

/// Sorts or shuffles the first `count` of `cards`, if the stacking does.
#[inline(never)]
pub(super) fn reorder(
    cpu: Option<Native>,
    stacking: Stacking,
    chance: Option<&mut Chance>,
    cards: &mut [u8],
    count: usize,
) {
    with_or_without(
        cpu,
        #[inline(always)]
        |cpu| spoils::reorder(cpu, stacking, chance, cards, count),
    );
}
