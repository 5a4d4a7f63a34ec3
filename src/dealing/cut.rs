//! How many hands a dealer cuts its deck into, and of which sizes.

use super::{Dealer, Method};
use crate::cards::seat::check_players;
use crate::cards::sizes::Sizes;
use crate::text::counted;
use crate::{Deck, Error};

impl Dealer {
    /// Cuts a shuffled deck or a census into this many hands. They are as even as can be, and the
    /// spare cards go to the earliest seats. A [split](Self::with_split) for as many players stays.
    ///
    /// ```
    /// let dealer = warsim::Dealer::default().with_players(3)?;
    /// let sizes: Vec<_> = dealer.seats().map(|seat| dealer.held(seat)).collect();
    /// assert_eq!(sizes, [18, 17, 17]);
    /// # Ok::<(), warsim::Error>(())
    /// ```
    ///
    /// # Errors
    /// There are not 2 to 8 players, there are fewer cards than players, the hands are fixed or split
    /// and there is another number of them, or a hand is too small for its named cards.
    pub fn with_players(self, players: usize) -> Result<Self, Error> {
        let seats = self.seats().len();
        if players == seats {
            Ok(self)
        } else if self.cuts_a_deck() && self.cuts_evenly() {
            let sizes = Sizes::even(self.unshuffled.cards().len(), players)?;
            self.with_sizes(sizes)
        } else {
            let how = if self.cuts_a_deck() { "split" } else { "fixed" };
            Err(Error::invalid(format!("the hands are {how} for {seats} players, not {players}")))
        }
    }

    /// Cuts a shuffled deck or a census into hands of these sizes, one for each player.
    ///
    /// Where the hands are [partly known](Self::parse_hands), each keeps its named cards and is
    /// filled up to its size at random.
    ///
    /// ```
    /// let dealer = warsim::Dealer::default().with_split(&[30, 22])?;
    /// assert_eq!(dealer.to_string(), "shuffled deck standard, split 30,22");
    /// # Ok::<(), warsim::Error>(())
    /// ```
    ///
    /// # Errors
    /// There are not 2 to 8 sizes, one is 0, they do not add up to the deck, the hands are fixed
    /// and have other sizes, another number of [players](Self::with_players) was set, or a hand is too
    /// small for its named cards.
    pub fn with_split(self, sizes: &[usize]) -> Result<Self, Error> {
        let (seats, players) = (self.seats().len(), sizes.len());
        check_players(players)?;
        if seats > 2 && seats != players && self.cuts_evenly() {
            return Err(Error::invalid(format!(
                "{seats} players need {seats} sizes, not {players}"
            )));
        }
        let cards = self.unshuffled.cards().len() as u64;
        let total: u128 = sizes.iter().map(|&size| size as u128).sum();
        if total != cards.into() {
            let cards = counted(cards, "card");
            return Err(Error::invalid(format!(
                "the sizes add up to {total}, and the deck has {cards}"
            )));
        }
        self.with_sizes(Sizes::of_hands(sizes.iter().copied())?)
    }

    /// The same players and split with another deck in place of the standard one.
    pub(crate) fn with_deck(self, deck: &Deck) -> Result<Self, Error> {
        let own = self.deck();
        if own == *deck {
            return Ok(self);
        } else if own != Deck::standard() || !self.cuts_a_deck() || self.names_cards() {
            return Err(Error::invalid(format!(
                "the deck is `{deck}`, but the dealer `{self}` has other cards"
            )));
        }
        let sizes: Vec<_> = self.seats().map(|seat| self.held(seat) as usize).collect();
        match self.cuts_evenly() {
            true => Self::shuffled(deck).with_players(sizes.len()),
            false => Self::shuffled(deck).with_split(&sizes),
        }
    }

    fn with_sizes(mut self, sizes: Sizes) -> Result<Self, Error> {
        if !self.cuts_a_deck() && sizes != self.unshuffled.sizes {
            return Err(Error::invalid(format!(
                "the hands are fixed, with {} cards",
                self.split()
            )));
        }
        self.unshuffled.sizes = sizes;
        self.check_room().map(|()| self)
    }

    fn cuts_a_deck(&self) -> bool {
        matches!(self.method, Method::Shuffled | Method::Census { .. })
    }

    /// Whether the hands have the sizes that [`with_players`](Self::with_players) gives.
    pub(crate) fn cuts_evenly(&self) -> bool {
        let sizes = self.unshuffled.sizes;
        Sizes::even(sizes.cards(), sizes.players) == Ok(sizes)
    }

    /// Each player's number of cards, as in `30,22`.
    pub(super) fn split(&self) -> String {
        self.seats().map(|seat| self.held(seat).to_string()).collect::<Vec<_>>().join(",")
    }
}
