//! The cards laid in one turn, and the orders in which they are picked up.

use crate::cards::card::MAX_CARDS;
use crate::cards::seat::{BySeat, MAX_SEATS};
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

/// How the stacks on the table are put together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stacking {
    /// One whole stack after another, each as it was laid.
    Stacks,
    /// A card from each stack in turn, the oldest first.
    Layers,
    /// A card from each stack in turn, the newest first.
    NewestLayers,
    /// From the highest card to the lowest.
    Sorted,
    /// From the lowest card to the highest.
    Ascending,
    /// As `Stacks`, and then shuffled.
    Shuffled,
}

impl Stacking {
    #[inline]
    pub fn sorts(self) -> bool {
        matches!(self, Self::Sorted | Self::Ascending)
    }

    /// Sorts the cards, for a stacking that does.
    #[inline(never)]
    pub fn sort<C: Ord>(self, cards: &mut [C]) {
        cards.sort_unstable();
        if self == Self::Sorted {
            cards.reverse();
        }
    }
}

/// What a pick-up order means: its stacking, and the index from which the stacks go clockwise.
///
/// The orders that sort start where the two cards of a turn without an upset need no sorting.
#[inline]
pub(crate) fn stacking_of(order: Pickup, taker: Seat) -> (Stacking, usize) {
    let (winner, next, first) = (taker.index(), taker.index() + 1, 0);
    match order {
        Pickup::Winner => (Stacking::Stacks, winner),
        Pickup::Loser => (Stacking::Stacks, next),
        Pickup::Seat => (Stacking::Stacks, first),
        Pickup::WinnerPairs => (Stacking::Layers, winner),
        Pickup::LoserPairs => (Stacking::Layers, next),
        Pickup::SeatPairs => (Stacking::Layers, first),
        Pickup::Natural => (Stacking::NewestLayers, winner),
        Pickup::Sorted => (Stacking::Sorted, winner),
        Pickup::Ascending => (Stacking::Ascending, next),
        Pickup::Shuffled => (Stacking::Shuffled, first),
    }
}

/// Passes on the cards of `stacks` as the stacking has them, before any sorting or shuffling.
#[inline(always)]
fn put_together<'a, C: Copy + 'a>(
    stacking: Stacking,
    stacks: impl Iterator<Item = &'a [C]> + Clone,
    mut take: impl FnMut(C),
) {
    if !matches!(stacking, Stacking::Layers | Stacking::NewestLayers) {
        for stack in stacks {
            stack.iter().for_each(|&card| take(card));
        }
        return;
    }
    for layer in 0..stacks.clone().map(<[C]>::len).fold(0, usize::max) {
        for stack in stacks.clone().filter(|stack| layer < stack.len()) {
            take(stack[if stacking == Stacking::Layers { layer } else { stack.len() - 1 - layer }]);
        }
    }
}

#[derive(Clone)]
pub(crate) struct Table<C> {
    pub stacks: BySeat<[C; MAX_CARDS]>,
    laid: BySeat<u16>,
    /// The sum of `laid`.
    total: usize,
    is_face_up: BySeat<[bool; MAX_CARDS]>,
    pub gathered: [C; MAX_CARDS],
}

impl<C: Ranked> Table<C> {
    pub fn new() -> Self {
        Self {
            stacks: [[C::BLANK; MAX_CARDS]; MAX_SEATS],
            laid: [0; MAX_SEATS],
            total: 0,
            is_face_up: [[false; MAX_CARDS]; MAX_SEATS],
            gathered: [C::BLANK; MAX_CARDS],
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        (self.laid, self.total) = ([0; MAX_SEATS], 0);
    }

    #[inline]
    pub fn lay(&mut self, seat: Seat, card: C, is_face_up: bool) {
        self.place(seat, self.laid[seat.index()].into(), card, is_face_up);
        self.laid[seat.index()] += 1;
        self.total += 1;
    }

    /// Writes a card to a place in the player's stack, and leaves the stack's size as it is.
    #[inline(always)]
    pub fn place(&mut self, seat: Seat, place: usize, card: C, is_face_up: bool) {
        self.stacks[seat.index()][place % MAX_CARDS] = card;
        self.is_face_up[seat.index()][place % MAX_CARDS] = is_face_up;
    }

    /// Says that two players have [placed](Self::place) so many cards each, the first of them face
    /// up, and the others none.
    #[inline(always)]
    pub fn set_laid(&mut self, seats: [Seat; 2], cards: usize) {
        (self.laid, self.total) = ([0; MAX_SEATS], 2 * cards);
        for seat in seats {
            (self.laid[seat.index()], self.is_face_up[seat.index()][0]) = (cards as u16, true);
        }
    }

    /// One player's cards, in the order laid.
    #[inline]
    pub fn stack(&self, seat: Seat) -> &[C] {
        &self.stacks[seat.index()][..self.laid[seat.index()].into()]
    }

    /// For each card of the stack, whether it lies face up.
    pub fn face_up(&self, seat: Seat) -> &[bool] {
        &self.is_face_up[seat.index()][..self.laid[seat.index()].into()]
    }

    /// The rank that the player laid last.
    #[inline]
    pub fn rank_up(&self, seat: Seat) -> u8 {
        let place = usize::from(self.laid[seat.index()]).wrapping_sub(1);
        self.stacks[seat.index()][place % MAX_CARDS].rank()
    }

    /// All the cards, as they were last [gathered](Self::gather) and then shuffled.
    #[inline]
    pub fn gathered(&self) -> &[C] {
        &self.gathered[..self.total]
    }

    /// The cards of `players` in the order of a [pick-up](stacking_of). A shuffle is left to the caller.
    #[inline(always)]
    pub fn gather(
        &mut self,
        players: impl Iterator<Item = Seat> + Clone,
        stacking: Stacking,
    ) -> &mut [C] {
        let stack = |seat: Seat| &self.stacks[seat.index()][..self.laid[seat.index()].into()];
        let mut count = 0;
        put_together(stacking, players.map(stack), |card| {
            self.gathered[count % MAX_CARDS] = card;
            count += 1;
        });
        let cards = &mut self.gathered[..count];
        if stacking.sorts() {
            stacking.sort(cards);
        }
        cards
    }
}
