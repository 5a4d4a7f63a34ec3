//! The forms in which a caller can hand over a deal.

use crate::cards::seat::{BySeat, check_players};
use crate::cards::sizes::Sizes;
use crate::kernel::DealList;
use crate::{Deal, Error};

/// A deal for [`simulate_deals`](crate::simulate_deals): a [`Deal`], or a list of hands of bare
/// ranks with the top card first.
///
/// A list is an array, a slice or a `Vec`, and a hand is anything that gives a `&[u8]`. So
/// `[[14, 12], [2, 13]]`, `[&deck[..26], &deck[26..]]` and a `Vec<Vec<u8>>` are all deals.
pub trait AsHands: sealed::Sealed {}

impl<T: sealed::Sealed + ?Sized> AsHands for T {}

pub(super) mod sealed {
    /// Keeps the list's type out of the public API.
    #[derive(Debug)]
    pub struct To<'a>(pub(in crate::batch) &'a mut super::DealList);

    pub trait Sealed {
        /// Adds the deal to the list, and says how many players it has.
        fn add(&self, list: To) -> Result<usize, crate::Error>;
    }
}

use sealed::{Sealed, To};

impl Sealed for Deal {
    #[inline]
    fn add(&self, To(list): To) -> Result<usize, Error> {
        list.push(self.0.sizes, |ranks| {
            ranks.iter_mut().zip(self.cards()).for_each(|(rank, card)| *rank = card.rank_byte());
        })
    }
}

impl<H: AsRef<[u8]>> Sealed for [H] {
    #[inline]
    fn add(&self, To(list): To) -> Result<usize, Error> {
        // Each hand is asked for once, so an odd `AsRef` cannot make the sizes and the cards differ.
        let mut hands: BySeat<&[u8]> = Default::default();
        check_players(self.len())?;
        hands.iter_mut().zip(self).for_each(|(ranks, hand)| *ranks = hand.as_ref());
        let hands = &hands[..self.len()];
        list.push(Sizes::of_hands(hands.iter().map(|hand| hand.len()))?, |mut ranks| {
            for hand in hands {
                ranks.split_off_mut(..hand.len()).unwrap_or_default().copy_from_slice(hand);
            }
        })
    }
}

impl<H: AsRef<[u8]>, const N: usize> Sealed for [H; N] {
    #[inline]
    fn add(&self, list: To) -> Result<usize, Error> {
        self[..].add(list)
    }
}

impl<H: AsRef<[u8]>> Sealed for Vec<H> {
    #[inline]
    fn add(&self, list: To) -> Result<usize, Error> {
        self[..].add(list)
    }
}

impl<T: Sealed + ?Sized> Sealed for &T {
    #[inline]
    fn add(&self, list: To) -> Result<usize, Error> {
        T::add(self, list)
    }
}
