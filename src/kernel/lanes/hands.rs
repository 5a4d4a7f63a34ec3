//! A lane's hands as the referee sees them.

use super::arena::{Arena, SECOND};
use super::step::{Column, Columns};
use crate::Seat;
use crate::game::chance::Chance;
use crate::game::referee::Hands;

/// Places are those in the whole arena.
pub(super) struct LaneHands<'a> {
    arena: &'a mut Arena,
    pub heads: [u16; 2],
    tails: [u16; 2],
    pile_starts: [u16; 2],
    chance: Option<&'a mut Chance>,
}

impl<'a> LaneHands<'a> {
    #[inline(always)]
    pub fn of(
        columns: &Columns,
        lane: usize,
        arena: &'a mut Arena,
        chance: Option<&'a mut Chance>,
    ) -> Self {
        let both = |first: &Column, second: &Column| [first[lane], second[lane] + SECOND as u16];
        Self {
            arena,
            heads: both(&columns.head, &columns.head),
            tails: both(&columns.tails[0], &columns.tails[1]),
            pile_starts: both(&columns.pile_starts[0], &columns.pile_starts[1]),
            chance,
        }
    }

    /// Writes back all but the second head, which the columns take to be level with the first.
    #[inline(always)]
    pub fn save(&self, columns: &mut Columns, lane: usize) {
        columns.head[lane] = self.heads[0];
        for (seat, offset) in [0, SECOND as u16].into_iter().enumerate() {
            columns.tails[seat][lane] = self.tails[seat] - offset;
            columns.pile_starts[seat][lane] = self.pile_starts[seat] - offset;
        }
    }

    /// Shuffles the side pile into a new hand, if the hand is empty.
    #[inline(always)]
    pub fn refill(&mut self, seat: usize) {
        if self.pile_starts[seat] == self.heads[seat]
            && let Some(chance) = &mut self.chance
        {
            chance.shuffle(&mut self.arena[self.heads[seat].into()..self.tails[seat].into()]);
            self.pile_starts[seat] = self.tails[seat];
        }
    }
}

impl Hands<u8> for LaneHands<'_> {
    #[inline]
    fn count(&self, seat: Seat) -> usize {
        (self.tails[seat.index()] - self.heads[seat.index()]).into()
    }

    #[inline]
    fn draw(&mut self, seat: Seat) -> u8 {
        self.refill(seat.index());
        self.heads[seat.index()] += 1;
        self.arena[usize::from(self.heads[seat.index()] - 1)]
    }

    #[inline]
    fn put(&mut self, seat: Seat, card: u8) {
        self.arena[usize::from(self.tails[seat.index()])] = card;
        self.tails[seat.index()] += 1;
    }

    #[inline]
    fn chance(&mut self) -> Option<&mut Chance> {
        self.chance.as_deref_mut()
    }
}
