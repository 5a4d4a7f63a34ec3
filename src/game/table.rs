//! The cards laid in one turn, and the orders in which they are picked up.

use crate::card::MAX_CARDS;
use crate::{Card, Pickup, Seat};

/// What the engine moves about: whole cards where people look on, and bare ranks for speed.
pub(crate) trait Ranked: Copy + Ord {
    const BLANK: Self;
    fn rank(self) -> u8;
}

impl Ranked for Card {
    const BLANK: Self = Card::BLANK;

    #[inline]
    fn rank(self) -> u8 {
        self.rank_byte()
    }
}

impl Ranked for u8 {
    const BLANK: Self = 0;

    #[inline]
    fn rank(self) -> u8 {
        self
    }
}

#[derive(Clone)]
pub(crate) struct Table<C> {
    stacks: [[C; MAX_CARDS]; 2],
    laid: [usize; 2],
    is_face_up: [[bool; MAX_CARDS]; 2],
    gathered: [C; MAX_CARDS],
}

impl<C: Ranked> Table<C> {
    pub fn new() -> Self {
        Self {
            stacks: [[C::BLANK; MAX_CARDS]; 2],
            laid: [0; 2],
            is_face_up: [[false; MAX_CARDS]; 2],
            gathered: [C::BLANK; MAX_CARDS],
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.laid = [0; 2];
    }

    /// Lays a round of cards, the last one face up.
    #[inline]
    pub fn lay(&mut self, seat: Seat, count: usize, mut next_card: impl FnMut() -> C) {
        let start = self.laid[seat.index()];
        for place in start..start + count {
            self.stacks[seat.index()][place % MAX_CARDS] = next_card();
            self.is_face_up[seat.index()][place % MAX_CARDS] = place + 1 == start + count;
        }
        self.laid[seat.index()] = start + count;
    }

    /// One player's cards, in the order laid.
    pub fn stack(&self, seat: Seat) -> &[C] {
        &self.stacks[seat.index()][..self.laid[seat.index()]]
    }

    /// For each card of the stack, whether it lies face up.
    pub fn face_up(&self, seat: Seat) -> &[bool] {
        &self.is_face_up[seat.index()][..self.laid[seat.index()]]
    }

    /// The rank that each player laid last.
    #[inline]
    pub fn ranks_up(&self) -> [u8; 2] {
        [0, 1].map(|index| self.stacks[index][self.laid[index].wrapping_sub(1) % MAX_CARDS].rank())
    }

    /// All the cards, in the order that `taker` picks them up. A shuffle is left to the caller.
    #[inline]
    pub fn gather(&mut self, order: Pickup, taker: Seat) -> &mut [C] {
        let leader = leader(order, taker);
        let stack = |seat: Seat| &self.stacks[seat.index()][..self.laid[seat.index()]];
        let (leading, following) = (stack(leader), stack(leader.other()));
        let mut count = 0;
        let mut add = |&card: &C| {
            self.gathered[count % MAX_CARDS] = card;
            count += 1;
        };
        match order {
            Pickup::WinnerPairs | Pickup::LoserPairs | Pickup::SeatPairs => {
                in_pairs(leading.iter(), following.iter(), add);
            }
            Pickup::Natural => in_pairs(leading.iter().rev(), following.iter().rev(), add),
            _ => leading.iter().chain(following).for_each(&mut add),
        }
        let cards = &mut self.gathered[..count];
        if order == Pickup::Sorted {
            cards.sort_unstable_by(|a, b| b.cmp(a));
        }
        cards
    }
}

impl Table<u8> {
    /// The pick-up of `laid` cards each, named by counting up from `first_places`: a kernel's table.
    pub fn order_of_places<const N: usize>(
        order: Pickup,
        taker: Seat,
        first_places: [u8; 2],
        laid: usize,
    ) -> [u8; N] {
        let mut table = Self::new();
        for (seat, mut place) in Seat::BOTH.into_iter().zip(first_places) {
            table.lay(seat, laid, || {
                place += 1;
                place - 1
            });
        }
        let mut places = [0; N];
        places[..2 * laid].copy_from_slice(table.gather(order, taker));
        places
    }
}

/// Whose card goes under first: before any shuffle, and for `sorted` unless there was an upset.
#[inline]
pub(crate) fn leader(order: Pickup, taker: Seat) -> Seat {
    match order {
        Pickup::Winner | Pickup::WinnerPairs | Pickup::Natural | Pickup::Sorted => taker,
        Pickup::Loser | Pickup::LoserPairs => taker.other(),
        Pickup::Seat | Pickup::SeatPairs | Pickup::Shuffled => Seat::FIRST,
    }
}

#[inline]
fn in_pairs<I: Iterator>(leading: I, mut following: I, mut add: impl FnMut(I::Item)) {
    for card in leading {
        add(card);
        following.next().map(&mut add);
    }
    following.for_each(add);
}
