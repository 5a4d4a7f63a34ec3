//! A player's cards as a fixed ring buffer.

use crate::cards::card::MAX_CARDS;

/// A queue with room for a whole deck, so it cannot overflow.
#[derive(Clone)]
pub(crate) struct Ring<C> {
    cards: [C; MAX_CARDS],
    /// It wraps round the buffer as a byte does.
    head: u8,
    len: usize,
}

const _: () = assert!(MAX_CARDS == 1 << u8::BITS);

impl<C: Copy> Ring<C> {
    pub fn new(blank: C) -> Self {
        Self { cards: [blank; MAX_CARDS], head: 0, len: 0 }
    }

    #[inline]
    pub fn replace(&mut self, cards: &[C]) {
        self.cards[..cards.len()].copy_from_slice(cards);
        (self.head, self.len) = (0, cards.len());
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn top(&self) -> C {
        self.below_top(0)
    }

    #[inline]
    pub fn below_top(&self, depth: usize) -> C {
        self.cards[(usize::from(self.head) + depth) % MAX_CARDS]
    }

    /// Drops the top cards. The caller has checked that there are enough.
    #[inline]
    pub fn skip(&mut self, cards: usize) {
        (self.head, self.len) = (self.head.wrapping_add(cards as u8), self.len - cards);
    }

    /// Takes the top card. The caller has checked that there is one.
    #[inline]
    pub fn pop(&mut self) -> C {
        let card = self.top();
        self.skip(1);
        card
    }

    #[inline]
    pub fn extend(&mut self, cards: &[C]) {
        let tail = usize::from(self.head) + self.len();
        for (offset, &card) in cards.iter().enumerate() {
            self.cards[(tail + offset) % MAX_CARDS] = card;
        }
        self.len += cards.len();
    }

    /// Drops the top card, and adds the first `kept` of two. Both are written, which takes no
    /// branch, and there is room since another player has two cards.
    #[inline(always)]
    pub fn trade(&mut self, [first, second]: [C; 2], kept: usize) {
        let tail = self.head.wrapping_add(self.len as u8);
        self.cards[usize::from(tail)] = first;
        self.cards[usize::from(tail.wrapping_add(1))] = second;
        (self.head, self.len) = (self.head.wrapping_add(1), self.len - 1 + kept);
    }

    /// The cards from the top down.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = C> + Clone {
        (0..self.len()).map(|depth| self.below_top(depth))
    }

    /// Writes the cards from the top down, to as many places.
    pub fn copy_to(&self, places: &mut [C]) {
        let (wrapped, from_top) = self.cards.split_at(self.head.into());
        let (first, rest) = places.split_at_mut(from_top.len().min(places.len()));
        first.copy_from_slice(&from_top[..first.len()]);
        rest.copy_from_slice(&wrapped[..rest.len()]);
    }

    /// The cards from the top down, moved together first if they wrap round.
    pub fn as_mut_slice(&mut self) -> &mut [C] {
        if usize::from(self.head) + self.len() > MAX_CARDS {
            self.cards.rotate_left(std::mem::take(&mut self.head).into());
        }
        &mut self.cards[self.head.into()..][..self.len]
    }
}
