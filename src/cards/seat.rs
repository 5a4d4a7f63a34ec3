//! A player's place at the table.

use std::fmt;

use crate::{Error, ErrorKind};

/// The most players in one game.
pub(crate) const MAX_SEATS: usize = 8;

/// A value for each seat, at its [index](Seat::index).
pub(crate) type BySeat<T> = [T; MAX_SEATS];

/// A player. Seats print as their number, which counts from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// Player 1.
    pub const FIRST: Self = Self(0);
    /// Player 2.
    pub const SECOND: Self = Self(1);
    pub(crate) const BOTH: [Self; 2] = [Self::FIRST, Self::SECOND];

    /// The seat with this number, if it is from 1 to 8.
    ///
    /// Any seat can be asked about in any game. One that is not dealt in has no cards and no wins.
    pub fn new(number: usize) -> Option<Self> {
        (1..=MAX_SEATS).contains(&number).then(|| Self::at(number - 1))
    }

    /// The seat's number, counted from 1.
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// The seats of a game of this many players.
    #[inline]
    pub(crate) fn up_to(players: usize) -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..players).map(Self::at)
    }

    #[inline]
    pub(crate) const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    /// The seat's place in a list of the players, counted from 0.
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder spares the hot loops a bounds check.
        self.0 as usize % MAX_SEATS
    }

    #[inline]
    pub(crate) const fn second_if(second: bool) -> Self {
        Self(second as u8)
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

#[inline]
pub(crate) fn check_players(players: usize) -> Result<(), Error> {
    let kind = match players {
        ..2 => ErrorKind::Invalid,
        2..=MAX_SEATS => return Ok(()),
        _ => ErrorKind::Limit,
    };
    Err(Error::new(kind, format!("a game needs 2 to {MAX_SEATS} players, not {players}")))
}
