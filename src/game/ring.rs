//! A player's cards as a fixed ring buffer.

use crate::cards::card::MAX_CARDS;

/// A queue with room for a whole deck, so it cannot overflow.
#[derive(Clone)]
pub(crate) struct Ring<C> {
    cards: [C; MAX_CARDS],
    /// The places of the top card and past the last one. They wrap round the buffer.
    head: usize,
    tail: usize,
}

impl<C: Copy> Ring<C> {
    pub fn new(blank: C) -> Self {
        Self { cards: [blank; MAX_CARDS], head: 0, tail: 0 }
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
    pub fn below_top(&self, depth: usize) -> C {
        self.cards[self.head.wrapping_add(depth) % MAX_CARDS]
    }

    /// Drops the top cards. The caller has checked that there are enough.
    #[inline]
    pub fn skip(&mut self, cards: usize) {
        self.head = self.head.wrapping_add(cards);
    }

    #[inline]
    pub fn extend(&mut self, cards: &[C]) {
        let tail = self.tail;
        for (offset, &card) in cards.iter().enumerate() {
            self.cards[tail.wrapping_add(offset) % MAX_CARDS] = card;
        }
        self.tail = tail.wrapping_add(cards.len());
    }

    /// Drops the top card, and adds the first `kept` of two. Both are written, which takes no
    /// branch, and there is room since another player has two cards.
    #[inline(always)]
    pub fn trade(&mut self, cards: [C; 2], kept: usize) {
        let tail = self.tail;
        match self.cards[tail % MAX_CARDS..].first_chunk_mut() {
            Some(both) => *both = cards,
            None => self.extend(&cards),
        }
        (self.head, self.tail) = (self.head.wrapping_add(1), tail.wrapping_add(kept));
    }

    /// The cards from the top down.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = C> + Clone {
        (0..self.len()).map(|depth| self.below_top(depth))
    }

    /// The cards from the top down, moved together first if they wrap round.
    pub fn as_mut_slice(&mut self) -> &mut [C] {
        let len = self.len();
        if self.head % MAX_CARDS + len > MAX_CARDS {
            self.cards.rotate_left(self.head % MAX_CARDS);
            (self.head, self.tail) = (0, len);
        }
        &mut self.cards[self.head % MAX_CARDS..][..len]
    }

    /// Writes the cards from the top down, to as many places.
    pub fn copy_to(&self, places: &mut [C]) {
        let (wrapped, from_top) = self.cards.split_at(self.head % MAX_CARDS);
        let (first, rest) = places.split_at_mut(from_top.len().min(places.len()));
        first.copy_from_slice(&from_top[..first.len()]);
        rest.copy_from_slice(&wrapped[..rest.len()]);
    }
}
