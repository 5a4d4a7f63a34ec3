//! A lane's hands as the referee sees them.

use super::arena::{Arena, SECOND};
use super::step::{Column, Columns};
use crate::Seat;
use crate::game::chance::Chance;
use crate::game::referee::Hands;

/// Places are those in the whole arena.
pub(super) struct LaneHands<'a> {
    pub arena: &'a mut Arena,
    pub heads: [u16; 2],
    tails: [u16; 2],
    pile_starts: [u16; 2],
    pub chance: Option<&'a mut Chance>,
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

    /// Shuffles the side pile in under the hand, if that has fewer than `needed` cards. They must be
    /// sure to be laid in this turn, so that the pile is the one that would be shuffled then.
    #[inline(always)]
    pub fn refill(&mut self, seat: usize, needed: u16) -> bool {
        let is_short = self.pile_starts[seat] - self.heads[seat] < needed;
        if is_short && let Some(chance) = &mut self.chance {
            chance.shuffle(&mut self.arena[self.pile_starts[seat].into()..self.tails[seat].into()]);
            self.pile_starts[seat] = self.tails[seat];
        }
        is_short
    }

    /// At a tie, readies the first round of its war if both can lay it, and says if that took a shuffle.
    #[inline(always)]
    pub fn refill_for_war(&mut self, stride: u16) -> bool {
        Seat::BOTH.iter().all(|&seat| self.count(seat) > stride.into())
            && (self.refill(0, stride + 1) | self.refill(1, stride + 1))
    }
}

impl Hands<u8> for LaneHands<'_> {
    #[inline]
    fn count(&self, seat: Seat) -> usize {
        (self.tails[seat.index()] - self.heads[seat.index()]).into()
    }

    #[inline]
    fn draw(&mut self, seat: Seat) -> u8 {
        self.refill(seat.index(), 1);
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
