//! How many hands a dealer cuts its deck into, and of which sizes.

use super::{Dealer, Method};
use crate::Error;
use crate::cards::seat::check_players;
use crate::cards::sizes::Sizes;
use crate::text::counted;

impl Dealer {
    /// Cuts a shuffled deck or a census into this many hands. They are as even as can be, and the
    /// spare cards go to the earliest seats.
    ///
    /// ```
    /// let dealer = warsim::Dealer::default().with_players(3)?;
    /// let sizes: Vec<_> = dealer.seats().map(|seat| dealer.held(seat)).collect();
    /// assert_eq!(sizes, [18, 17, 17]);
    /// # Ok::<(), warsim::Error>(())
    /// ```
    ///
    /// # Errors
    /// There are not 2 to 8 players, there are fewer cards than players, the hands are fixed and
    /// there is another number of them, or a hand is too small for its named cards.
    pub fn with_players(self, players: usize) -> Result<Self, Error> {
        let fixed = self.seats().len();
        if self.cuts_a_deck() {
            let sizes = Sizes::even(self.unshuffled.cards().len(), players)?;
            self.with_sizes(sizes)
        } else if players == fixed {
            Ok(self)
        } else {
            Err(Error::invalid(format!("the hands are fixed for {fixed} players, not {players}")))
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
    /// and have other sizes, or a hand is too small for its named cards.
    pub fn with_split(self, sizes: &[usize]) -> Result<Self, Error> {
        check_players(sizes.len())?;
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
