//! A dealer whose shuffled deck has [named](super::named) cards.

use std::array;
use std::ops::Range;

use super::named::NamedHand;
use super::{Dealer, Method};
use crate::cards::seat::{BySeat, MAX_SEATS};
use crate::text::counted;
use crate::{Error, Position, Seat};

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
