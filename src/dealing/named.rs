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

use std::array;
use std::ops::Range;

use super::random::{Group, groups};
use super::{Dealer, Method};
use crate::cards::seat::{BySeat, MAX_SEATS};
use crate::text::counted;
use crate::{Error, Position, Seat};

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

impl Dealer {
    /// Deals hands of the sizes that `cards` has. Its last cards are the named ones, seat by seat.
    pub(crate) fn partly_known(cards: Position, named: BySeat<u16>) -> Result<Self, Error> {
        let mut dealer = Self { method: Method::Shuffled, unshuffled: cards, named };
        dealer.check_room()?;
        let lists = dealer.named_hands().into_iter().flatten().map(|hand| hand.named);
        for places in lists.chain([dealer.unnamed()]) {
            dealer.unshuffled.cards_mut()[places].sort_unstable();
        }
        Ok(dealer)
    }

    /// The hands as text, if they are [partly known](Self::parse_hands).
    ///
    /// Each has its named cards in rising order and then `rest`. Given the same deck and sizes,
    /// [`parse_hands_split`](Self::parse_hands_split) reads it back as this dealer.
    ///
    /// ```
    /// let dealer = warsim::Dealer::parse_hands("rest A K / rest", None)?;
    /// assert_eq!(dealer.partly_known_hands().unwrap(), "KC AC rest / rest");
    /// # Ok::<(), warsim::Error>(())
    /// ```
    pub fn partly_known_hands(&self) -> Option<String> {
        let (cards, hands) = (&self.unshuffled, self.named_hands());
        let text = |seat: Seat| match &hands[seat.index()] {
            Some(hand) => cards.labels(&cards.cards()[hand.named.clone()]) + " rest",
            None => "rest".into(),
        };
        self.names_cards().then(|| self.seats().map(text).collect::<Vec<_>>().join(" / "))
    }

    pub(crate) fn names_cards(&self) -> bool {
        self.named != [0; MAX_SEATS]
    }

    /// Where the cards that are not named lie, until the named ones join the hands.
    pub(super) fn unnamed(&self) -> Range<usize> {
        0..self.unshuffled.sizes.cards() - usize::from(self.named.iter().sum::<u16>())
    }

    pub(super) fn named_hands(&self) -> BySeat<Option<NamedHand>> {
        let mut named = self.unnamed();
        array::from_fn(|index| {
            named = named.end..named.end + usize::from(self.named[index]);
            let places = || self.unshuffled.sizes.places(Seat::at(index));
            (!named.is_empty()).then(|| NamedHand { places: places(), named: named.clone() })
        })
    }

    pub(super) fn check_room(&self) -> Result<(), Error> {
        let named = |seat: Seat| u32::from(self.named[seat.index()]);
        Seat::up_to(MAX_SEATS).find(|&seat| named(seat) > self.held(seat)).map_or(Ok(()), |seat| {
            let (named, size) = (counted(named(seat).into(), "named card"), self.held(seat));
            Err(Error::invalid(format!(
                "player {seat} has {named}, and the split of the deck gives that hand only {size}"
            )))
        })
    }
}
