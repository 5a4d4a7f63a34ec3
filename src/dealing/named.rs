//! Partly known hands: a shuffled deck of which some cards are named as a player's.
//!
//! The cards start as the unnamed ones followed by each player's named ones. The unnamed ones are
//! shuffled and shared out, and then each named card is swapped to a random place in its hand.
//! For `K rest / A rest` with hands of three:
//!
//! ```text
//! 2 3 4 5 K A     unshuffled
//! 4 2 5 3 K A     the unnamed cards are shuffled
//! 4 2 K 5 3 A     the king joins player 1's share
//! K 2 4 5 3 A     and is swapped with place 0, 1 or 2
//! K 2 4 5 A 3     the ace does the same in player 2's hand
//! ```
//!
//! Those swaps are the last steps of a Fisher-Yates shuffle, and the share is in a random order
//! already. So every order of the hand is equally likely, at little more than a plain deal's cost.

use std::ops::Range;

use super::random::{Group, groups};

/// A hand that has named cards.
#[derive(Clone)]
pub(crate) struct NamedHand {
    /// Where the hand lies in the deal.
    pub places: Range<usize>,
    /// Where its named cards lie until they join it.
    pub named: Range<usize>,
}

impl NamedHand {
    /// How many of its cards are not named.
    #[inline]
    pub fn share(&self) -> usize {
        self.places.len() - self.named.len()
    }

    /// The groups that hold the draws for its named cards. The others would only waste words.
    #[inline]
    pub fn groups(&self) -> impl Iterator<Item = &'static Group> {
        groups(self.places.len()).filter(|group| group.end > self.share())
    }

    /// Moves the named cards to the end of the hand, and returns it. Earlier seats must go first.
    #[inline]
    pub fn join<'a, C>(&self, cards: &'a mut [C]) -> &'a mut [C] {
        cards[self.places.start + self.share()..self.named.end].rotate_right(self.named.len());
        &mut cards[self.places.clone()]
    }

    /// Joins the named cards and swaps them into the hand, each by the draw at its unshuffled place.
    #[inline]
    pub fn mix_in<C>(&self, cards: &mut [C], draw_at: impl Fn(usize) -> u8) {
        let hand = self.join(cards);
        for (index, place) in (self.share()..).zip(self.named.clone()) {
            hand.swap(index, draw_at(place).into());
        }
    }
}
