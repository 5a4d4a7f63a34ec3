//! A player's cards as a fixed ring buffer.

use crate::cards::card::MAX_CARDS;

/// A queue with room for a whole deck, so it cannot overflow.
#[derive(Clone)]
pub(crate) struct Ring<C> {
    cards: [C; MAX_CARDS],
    /// It wraps round the buffer as a byte does.
    head: u8,
    len: u16,
}

const _: () = assert!(MAX_CARDS == 1 << u8::BITS);

impl<C: Copy> Ring<C> {
    pub fn new(blank: C) -> Self {
        Self { cards: [blank; MAX_CARDS], head: 0, len: 0 }
    }

    #[inline]
    pub fn replace(&mut self, cards: &[C]) {
        self.cards[..cards.len()].copy_from_slice(cards);
        (self.head, self.len) = (0, cards.len() as u16);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    #[inline]
    pub fn top(&self) -> C {
        self.cards[usize::from(self.head)]
    }

    /// Takes the top card. The caller has checked that there is one.
    #[inline]
    pub fn pop(&mut self) -> C {
        let card = self.top();
        (self.head, self.len) = (self.head.wrapping_add(1), self.len - 1);
        card
    }

    #[inline]
    pub fn extend(&mut self, cards: &[C]) {
        let tail = usize::from(self.head) + self.len();
        for (offset, &card) in cards.iter().enumerate() {
            self.cards[(tail + offset) % MAX_CARDS] = card;
        }
        self.len += cards.len() as u16;
    }

    /// The cards from the top down.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = C> + Clone {
        (0..self.len()).map(|offset| self.cards[(usize::from(self.head) + offset) % MAX_CARDS])
    }

    /// The cards from the top down, moved together first if they wrap round.
    pub fn as_mut_slice(&mut self) -> &mut [C] {
        if usize::from(self.head) + self.len() > MAX_CARDS {
            self.cards.rotate_left(std::mem::take(&mut self.head).into());
        }
        &mut self.cards[self.head.into()..][..self.len.into()]
    }
}
