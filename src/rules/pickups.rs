//! Each seat's pick-up order.

use std::hash::{Hash, Hasher};

use super::Pickup;
use crate::Seat;
use crate::seat::{BySeat, MAX_SEATS};

/// `pickup=sorted,pickup1=seat,pickup2=seat` must equal `pickup=seat`, as it does with two players,
/// and yet leave a third player sorting. So all eight orders are kept for play, but the later six
/// count for comparing and printing only once something has named them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pickups {
    orders: BySeat<Pickup>,
    names_later_seats: bool,
}

impl Pickups {
    pub const fn all(order: Pickup) -> Self {
        Self { orders: [order; MAX_SEATS], names_later_seats: false }
    }

    pub const fn set(&mut self, seat: Seat, order: Pickup) {
        self.orders[seat.index()] = order;
        self.names_later_seats |= seat.number() > 2;
    }

    #[inline]
    pub const fn of(&self, seat: Seat) -> Pickup {
        self.orders[seat.index()]
    }

    /// The empty seats get the order that makes the text shortest.
    #[inline]
    pub fn for_players(mut self, players: usize) -> Self {
        let (taken, empty) = self.orders.split_at_mut(players.clamp(2, MAX_SEATS));
        let is_shared = taken.iter().all(|&order| order == taken[0]);
        empty.fill(if is_shared { taken[0] } else { Pickup::Winner });
        Self { names_later_seats: self.names_later_seats || players > 2, ..self }
    }

    /// The orders that are compared and printed.
    #[inline]
    pub fn shown(self) -> BySeat<Pickup> {
        if self.names_later_seats { self.orders } else { self.for_players(2).orders }
    }

    /// The order for `pickup`, and the seats that the text must name besides.
    pub fn as_settings(self) -> (Pickup, Vec<(Seat, Pickup)>) {
        let orders = self.shown();
        let common = orders[MAX_SEATS - 1];
        let mut own: Vec<_> = Seat::up_to(MAX_SEATS).zip(orders).collect();
        own.retain(|&(_, order)| order != common);
        // Text that names no later seat reads back as rules for two.
        if orders != self.for_players(2).orders && own.iter().all(|(seat, _)| seat.number() <= 2) {
            own.push((Seat::at(2), orders[2]));
        }
        (common, own)
    }
}

impl PartialEq for Pickups {
    fn eq(&self, other: &Self) -> bool {
        self.shown() == other.shown()
    }
}

impl Eq for Pickups {}

impl Hash for Pickups {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.shown().hash(state);
    }
}
