//! A set of players.

use crate::Seat;
use crate::cards::seat::MAX_SEATS;

/// A bit for each seat. It iterates in seat order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Seats(u8);

impl Seats {
    pub const NONE: Self = Self(0);

    #[inline]
    pub const fn first(players: usize) -> Self {
        Self(((1u16 << players) - 1) as u8)
    }

    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline]
    pub fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.index() & 1 != 0
    }

    #[inline]
    pub fn are_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The seat, if there is just one.
    #[inline]
    pub fn only(mut self) -> Option<Seat> {
        self.next().filter(|_| self.is_empty())
    }

    /// The seats, if there are just two.
    #[inline]
    pub fn pair(mut self) -> Option<[Seat; 2]> {
        Some([self.next()?, self.only()?])
    }

    #[inline]
    pub fn those(self, test: impl Fn(Seat) -> bool) -> Self {
        Self(self.fold(0, |bits, seat| bits | u8::from(test(seat)) << seat.index()))
    }

    #[inline]
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// The seats in rising order from index `start`, and then those before it.
    #[inline]
    pub fn clockwise_from(self, start: usize) -> impl Iterator<Item = Seat> + Clone {
        let turned = Self(self.0.rotate_right(start as u32));
        turned.map(move |seat| Seat::at((seat.index() + start) % MAX_SEATS))
    }
}

impl Iterator for Seats {
    type Item = Seat;

    #[inline]
    fn next(&mut self) -> Option<Seat> {
        let first = (self.0 != 0).then(|| Seat::at(self.0.trailing_zeros() as usize))?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}
