//! A hand as a fixed ring buffer.

use crate::card::MAX_CARDS;

/// A queue of cards. The buffer holds a whole deck, so it cannot overflow.
///
/// `head` and `tail` count every card that has passed, and wrap only when they index the buffer.
#[derive(Clone)]
pub(crate) struct Ring<C> {
    pub cards: [C; MAX_CARDS],
    pub head: usize,
    pub tail: usize,
}

impl<C: Copy> Ring<C> {
    pub fn new(blank: C, cards: &[C]) -> Self {
        let mut ring = Self { cards: [blank; MAX_CARDS], head: 0, tail: cards.len() };
        ring.cards[..cards.len()].copy_from_slice(cards);
        ring
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.tail.wrapping_sub(self.head)
    }

    #[inline]
    pub fn at(&self, place: usize) -> C {
        self.cards[place % MAX_CARDS]
    }

    #[inline]
    pub fn set(&mut self, place: usize, card: C) {
        self.cards[place % MAX_CARDS] = card;
    }

    /// Takes the top card. The caller has checked that there is one.
    #[inline]
    pub fn pop(&mut self) -> C {
        let card = self.at(self.head);
        self.head = self.head.wrapping_add(1);
        card
    }

    #[inline]
    pub fn push(&mut self, card: C) {
        self.set(self.tail, card);
        self.tail = self.tail.wrapping_add(1);
    }

    /// The cards from the top down.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = C> + Clone {
        (0..self.len()).map(|offset| self.at(self.head.wrapping_add(offset)))
    }
}
