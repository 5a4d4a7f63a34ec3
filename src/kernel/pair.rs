//! Two players' cards in flat buffers, as the duel and the lanes keep them.
//!
//! Cards are not taken out of a buffer. The head moves past them, and won cards are written at the
//! tail. Both players lay cards at the same pace, so they share one head:
//!
//! ```text
//!                played       hand      side pile     free
//! player 0:  | 9 4 K 2 7 | 5 J 3 8 Q | 9 6 K 3 7 5 |         ...
//!                        ^head       ^piles[0]     ^tails[0]
//! player 1:  | 6 A 3 T 5 | 5 2 | A 4 T 2 |                   ...
//!                        ^head ^piles[1] ^tails[1]
//! ```
//!
//! When the head has used up its [`room`], the buffers are *rewound*: the cards go back to the start.

use super::bytes::{at_mut, copy_at_least};
use super::recipe::Recipe;
use super::shuffle::shuffle;
use super::simd::{HALF, Native, WIDTH};
use crate::cards::seat::{BySeat, MAX_SEATS};
use crate::cards::sizes::Sizes;
use crate::game::chance::Chance;
use crate::game::result::{Counters, Ending};
use crate::game::snapshot::{Cards, Snapshot};
use crate::game::table::Ranked;
use crate::{AtLimit, Outcome, Seat};

/// The room for one player's cards. It is no power of two, so that lanes spread over the cache.
pub(super) const HAND_BYTES: usize = 992;
/// A [`View`] has this many places, and room for a vector at the last.
const VIEW_PLACES: usize = HAND_BYTES.next_power_of_two();
const VIEW_BYTES: usize = VIEW_PLACES + WIDTH;
/// The start of a side pile under rules that have none. It lies past every tail.
pub(super) const NO_PILE: usize = i16::MAX as usize;

/// How far the head may go from the start, in a game of this many cards.
#[inline(always)]
pub(super) fn room(cards: usize) -> usize {
    // Past that come a run, a war of the whole deck, a whole deck in hand, and stray stores.
    HAND_BYTES - (HALF + 2 * cards + 2 * WIDTH)
}

/// Who the two players are, in a game that may have started with more.
#[derive(Clone, Copy)]
pub(super) struct Seating {
    pub players: usize,
    pub seats: [Seat; 2],
}

impl Seating {
    pub const OF_TWO: Self = Self { players: 2, seats: Seat::BOTH };

    /// The seating of a game in which just two players have cards.
    #[inline]
    pub fn of(game: &Snapshot) -> Option<Self> {
        Some(Self { players: game.sizes.players, seats: game.in_game().pair()? })
    }

    #[inline(always)]
    pub fn spread(self, counts: [usize; 2]) -> BySeat<u16> {
        let mut by_seat = [0; MAX_SEATS];
        by_seat[self.seats[0].index()] = counts[0] as u16;
        by_seat[self.seats[1].index()] = counts[1] as u16;
        by_seat
    }

    /// Turns an ending between players 0 and 1 into one between their real seats.
    #[inline]
    pub fn seated(self, Ending { outcome, held }: Ending) -> Ending {
        let winner = outcome.winner().map(|side| self.seats[side.index() % 2]);
        let held = self.spread([held[0].into(), held[1].into()]);
        Ending { outcome: winner.map_or(outcome, Outcome::Win), held }
    }
}

/// A game between two turns, whose cards are in the buffers.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub head: usize,
    pub tails: [usize; 2],
    pub counters: Counters,
}

impl Moment {
    #[inline(always)]
    pub fn held(&self) -> [usize; 2] {
        [self.tails[0] - self.head, self.tails[1] - self.head]
    }
}

/// The buffers of a game that is in no lane.
pub(super) struct Buffers([u8; 2 * VIEW_BYTES]);

impl Buffers {
    #[inline(always)]
    pub fn new() -> Self {
        Self([0; 2 * VIEW_BYTES])
    }

    #[inline(always)]
    pub fn pair(&mut self) -> Pair<'_> {
        Pair::empty(&mut self.0, VIEW_BYTES, 0)
    }
}

/// One player's buffer, by places counted from its start. The compiler can see that all are in bounds.
pub(super) struct View<'a>(&'a mut [u8; VIEW_BYTES]);

impl View<'_> {
    #[inline(always)]
    pub fn at<const N: usize>(&mut self, place: usize) -> &mut [u8; N] {
        at_mut(self.0, place % VIEW_PLACES)
    }
}

/// Player 1's cards lie `second` bytes after player 0's. Places are those of player 0.
pub(super) struct Pair<'a> {
    pub cards: &'a mut [u8],
    pub second: usize,
    pub start: usize,
    pub head: usize,
    pub tails: [usize; 2],
    pub piles: [usize; 2],
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub fn empty(cards: &'a mut [u8], second: usize, start: usize) -> Self {
        Self { cards, second, start, head: start, tails: [start; 2], piles: [NO_PILE; 2] }
    }

    /// Lays out cards of these sizes in empty buffers.
    #[inline(always)]
    pub fn load(
        mut self,
        recipe: &Recipe,
        (mut cards, sizes): Cards<impl Ranked>,
        seating: Seating,
    ) -> Self {
        for (side, seat) in seating.seats.into_iter().enumerate() {
            let count = usize::from(sizes.held[seat.index()]);
            copy_at_least(cards, &mut self.cards[side * self.second + self.start..], count);
            (cards, self.tails[side]) = (&cards[count..], self.tails[side] + count);
            if recipe.has_piles {
                self.piles[side] = self.tails[side] - usize::from(sizes.piled[seat.index()]);
            }
        }
        self
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> Pair<'_> {
        Pair { cards: self.cards, ..*self }
    }

    #[inline(always)]
    pub fn views(&mut self) -> [View<'_>; 2] {
        let (first, second) = self.cards.split_at_mut(self.second);
        [View(at_mut(first, self.start)), View(at_mut(second, self.start))]
    }

    #[inline(always)]
    pub fn moment(&self, counters: &Counters) -> Moment {
        Moment { head: self.head, tails: self.tails, counters: *counters }
    }

    /// The same buffers as they were at a moment since the last rewind.
    #[inline(always)]
    pub fn at(&mut self, moment: &Moment) -> Pair<'_> {
        Pair { head: moment.head, tails: moment.tails, ..self.reborrow() }
    }

    /// Writes the cards to `game`, and leaves its counters as they are.
    #[inline]
    pub fn save(&self, seating: Seating, game: &mut Snapshot) {
        let [first, second] = self.held();
        game.ranks[..first].copy_from_slice(self.all_of(0));
        game.ranks[first..][..second].copy_from_slice(self.all_of(1));
        let piled = [0, 1].map(|side| self.tails[side].saturating_sub(self.piles[side]));
        let (held, piled) = (seating.spread(self.held()), seating.spread(piled));
        game.sizes = Sizes { players: seating.players, held, piled };
    }

    /// The player's hand and then side pile.
    #[inline(always)]
    pub fn all_of(&self, side: usize) -> &[u8] {
        &self.cards[side * self.second..][self.head..self.tails[side]]
    }

    #[inline(always)]
    pub fn held(&self) -> [usize; 2] {
        [self.tails[0] - self.head, self.tails[1] - self.head]
    }

    /// The cards of the player who has fewer, side pile included.
    #[inline(always)]
    pub fn fewest(&self) -> usize {
        self.tails[0].min(self.tails[1]) - self.head
    }

    /// How many cards both players can lay before a hand runs out.
    #[inline(always)]
    pub fn in_both_hands(&self) -> usize {
        self.tails[0].min(self.tails[1]).min(self.piles[0]).min(self.piles[1]) - self.head
    }

    /// Shuffles into its hand each side pile that the next `cards` cards reach into, player 0's
    /// first.
    #[inline(always)]
    pub fn refill(&mut self, cpu: Option<Native>, chance: &mut Chance, cards: [usize; 2]) {
        for side in [0, 1] {
            let (pile, tail) = (self.piles[side], self.tails[side]);
            if pile < self.head + cards[side] {
                shuffle(cpu, chance, &mut self.cards[side * self.second + pile..], tail - pile);
                self.piles[side] = tail;
            }
        }
    }

    /// How the game ends between players 0 and 1, if one of them cannot play another turn.
    #[inline(always)]
    pub fn ending(&self, recipe: &Recipe) -> Option<Ending> {
        let playable = if recipe.piles_stay_aside { self.in_both_hands() } else { self.fewest() };
        (playable == 0).then(|| by_count(self.held()))
    }

    /// How the game ends between players 0 and 1, if it is at its limit and is no cycle.
    #[inline(always)]
    pub fn ending_at_limit(&self, recipe: &Recipe) -> Ending {
        let counted = by_count(self.held());
        match recipe.rules.at_limit() {
            AtLimit::Count => counted,
            AtLimit::Unfinished => Ending { outcome: Outcome::Unfinished, ..counted },
        }
    }

    /// Moves the cards back to the start.
    pub fn rewind(&mut self) {
        let (start, back) = (self.start, self.head - self.start);
        for side in 0..2 {
            self.cards[side * self.second..].copy_within(self.head..self.tails[side], start);
            self.tails[side] -= back;
            if self.piles[side] != NO_PILE {
                self.piles[side] -= back;
            }
        }
        self.head = start;
    }
}

/// [`Ending::by_count`] for players 0 and 1, with no winner to guess.
#[inline(always)]
pub(super) fn by_count([first, second]: [usize; 2]) -> Ending {
    let win = Outcome::Win(Seat::second_if(second > first));
    let outcome = if first == second { Outcome::Draw } else { win };
    Ending { outcome, held: Seating::OF_TWO.spread([first, second]) }
}
