//! Seats as C numbers them.

use super::status::{Failure, WARSIM_ERROR_INVALID};
use crate::Seat;

/// The length of the arrays that have an item for each seat, from seat 1. Unused items are zero.
pub const WARSIM_SEAT_SLOTS: usize = 8;

/// The seat with this number, which must be one of those that are dealt in.
pub(super) fn seat_of(
    number: u32,
    seats: impl ExactSizeIterator<Item = Seat>,
) -> Result<Seat, Failure> {
    let last = seats.len();
    Seat::new(number as usize).filter(|seat| seat.number() <= last).ok_or_else(|| {
        let message = format!("there is no seat {number}: the seats are 1 to {last}");
        Failure::new(WARSIM_ERROR_INVALID, message)
    })
}

/// A value for each of the seats that are dealt in, and zeros after them.
#[inline]
pub(super) fn by_seat<T: Default>(
    mut seats: impl Iterator<Item = Seat>,
    value: impl Fn(Seat) -> T,
) -> [T; WARSIM_SEAT_SLOTS] {
    std::array::from_fn(|_| seats.next().map(&value).unwrap_or_default())
}
