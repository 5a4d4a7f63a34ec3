//! A player's place at the table.

use std::fmt;

/// A player. Seats print as their number, which counts from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// Player 1.
    pub const FIRST: Self = Self(0);
    /// Player 2.
    pub const SECOND: Self = Self(1);
    pub(crate) const BOTH: [Self; 2] = [Self::FIRST, Self::SECOND];

    /// The seat with this number, if a game can have one. Today those are 1 and 2.
    pub fn new(number: usize) -> Option<Self> {
        Self::BOTH.get(number.checked_sub(1)?).copied()
    }

    /// The seat's number, counted from 1.
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        // The mask spares the hot loops a bounds check.
        self.0 as usize & 1
    }

    #[inline]
    pub(crate) const fn second_if(second: bool) -> Self {
        Self(second as u8)
    }

    #[inline]
    pub(crate) const fn other(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.number(), f)
    }
}

impl fmt::Debug for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Seat({self})")
    }
}
