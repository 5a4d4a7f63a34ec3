//! A player's cards as a fixed ring buffer.

use crate::card::MAX_CARDS;

/// Twice a whole deck, so that a fast path has room to store past the last card.
const RING_CARDS: usize = 2 * MAX_CARDS;

/// A queue of cards, which cannot overflow.
///
/// `head` and `tail` count on as cards pass, and wrap only when they index the buffer.
#[derive(Clone)]
pub(crate) struct Ring<C> {
    pub cards: [C; RING_CARDS],
    pub head: usize,
    pub tail: usize,
}

impl<C: Copy> Ring<C> {
    #[inline]
    pub fn new(blank: C, cards: &[C]) -> Self {
        let mut ring = Self { cards: [blank; RING_CARDS], head: 0, tail: 0 };
        ring.replace(cards);
        ring
    }

    #[inline]
    pub fn replace(&mut self, cards: &[C]) {
        self.cards[..cards.len()].copy_from_slice(cards);
        (self.head, self.tail) = (0, cards.len());
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.tail.wrapping_sub(self.head)
    }

    #[inline]
    pub fn top(&self) -> C {
        self.cards[self.head % RING_CARDS]
    }

    /// Takes the top card. The caller has checked that there is one.
    #[inline]
    pub fn pop(&mut self) -> C {
        let card = self.top();
        self.head = self.head.wrapping_add(1);
        card
    }

    #[inline]
    pub fn push(&mut self, card: C) {
        self.cards[self.tail % RING_CARDS] = card;
        self.tail = self.tail.wrapping_add(1);
    }

    /// The cards from the top down.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = C> + Clone {
        (0..self.len()).map(|offset| self.cards[self.head.wrapping_add(offset) % RING_CARDS])
    }

    /// Makes `head..tail` a plain slice of the buffer, with at least `room` places after it.
    #[inline]
    pub fn straighten(&mut self, room: usize) {
        if self.tail > RING_CARDS - room || self.tail < self.head {
            self.rewind();
        }
    }

    #[cold]
    fn rewind(&mut self) {
        let (start, len) = (self.head % RING_CARDS, self.len());
        let unwrapped = len.min(RING_CARDS - start);
        self.cards.copy_within(..len - unwrapped, unwrapped);
        self.cards.copy_within(start..start + unwrapped, 0);
        (self.head, self.tail) = (0, len);
    }
}
