//! Each seat's pick-up order.

use std::hash::{Hash, Hasher};

use super::Pickup;
use crate::Seat;
use crate::cards::seat::{BySeat, MAX_SEATS};

/// `pickup=sorted,pickup1=seat,pickup2=seat` must equal `pickup=seat`, as it does with two players,
/// and yet leave a third player sorting. So until something names a seat after the second, the order
/// of those seats is kept apart, where it counts for play but not for comparing or printing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pickups {
    shown: BySeat<Pickup>,
    later_seats: Uncompared,
}

/// An `Option<Pickup>` that equals every other.
///
/// Writing `PartialEq` by hand would do that, but then `Rules::KRIG` could no longer be a pattern in
/// a `match`, which needs derived equality all the way down. So each bit of the value is the sign of
/// a floating-point zero: `0.0` and `-0.0` are equal, and can still be told apart.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Uncompared([f32; 4]);

impl Eq for Uncompared {}

impl Hash for Uncompared {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Uncompared {
    const NONE: Self = Self::from_bits(0xf);

    const fn from_bits(bits: u32) -> Self {
        const fn zero(sign: u32) -> f32 {
            f32::from_bits(sign << 31)
        }
        Self([zero(bits), zero(bits >> 1), zero(bits >> 2), zero(bits >> 3)])
    }

    #[inline]
    const fn get(self) -> Option<Pickup> {
        const fn sign(zero: f32) -> usize {
            zero.is_sign_negative() as usize
        }
        let [a, b, c, d] = self.0;
        let index = sign(a) | sign(b) << 1 | sign(c) << 2 | sign(d) << 3;
        if index < Pickup::ALL.len() { Some(Pickup::ALL[index]) } else { None }
    }
}

impl Pickups {
    pub const fn all(order: Pickup) -> Self {
        Self { shown: [order; MAX_SEATS], later_seats: Uncompared::from_bits(order as u32) }
    }

    pub const fn set(&mut self, seat: Seat, order: Pickup) {
        if seat.number() > 2 {
            self.show_later_seats();
        }
        self.shown[seat.index()] = order;
        if self.later_seats.get().is_some() {
            self.forget_from(2);
        }
    }

    #[inline]
    pub const fn of(&self, seat: Seat) -> Pickup {
        match self.later_seats.get() {
            Some(order) if seat.number() > 2 => order,
            _ => self.shown[seat.index()],
        }
    }

    /// The orders that are compared and printed.
    #[inline]
    pub const fn shown(&self) -> &BySeat<Pickup> {
        &self.shown
    }

    #[inline]
    pub fn for_players(mut self, players: usize) -> Self {
        if players > 2 {
            self.show_later_seats();
        }
        self.forget_from(players.clamp(2, MAX_SEATS));
        self.later_seats = if players > 2 {
            Uncompared::NONE
        } else {
            Uncompared::from_bits(self.shown[2] as u32)
        };
        self
    }

    const fn show_later_seats(&mut self) {
        if let Some(order) = self.later_seats.get() {
            let [first, second, ..] = self.shown;
            self.shown = [order; MAX_SEATS];
            (self.shown[0], self.shown[1], self.later_seats) = (first, second, Uncompared::NONE);
        }
    }

    /// Gives the seats from this index on the order that makes the text shortest.
    #[inline]
    const fn forget_from(&mut self, first_unused: usize) {
        let (mut common, mut index) = (self.shown[0], 1);
        while index < MAX_SEATS {
            if index >= first_unused {
                self.shown[index] = common;
            } else if self.shown[index] as u8 != common as u8 {
                common = Pickup::Winner;
            }
            index += 1;
        }
    }

    /// The order for `pickup`, and the seats that the text must name besides.
    pub fn as_settings(self) -> (Pickup, Vec<(Seat, Pickup)>) {
        let orders = self.shown;
        let common = orders[MAX_SEATS - 1];
        let mut own: Vec<_> = Seat::up_to(MAX_SEATS).zip(orders).collect();
        own.retain(|&(_, order)| order != common);
        // Text that names no later seat reads back as rules for two.
        if orders != self.for_players(2).shown && own.iter().all(|(seat, _)| seat.number() <= 2) {
            own.push((Seat::at(2), orders[2]));
        }
        (common, own)
    }
}
