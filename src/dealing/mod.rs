//! From a game number to a deal, by shuffle or by census.

pub(crate) mod census;
pub(crate) mod shuffle;
pub(crate) mod strength;

use std::fmt;

use crate::notation::hands_from_deck;
use crate::{Deal, Deck, Error, ErrorKind, Game, Rules};
use shuffle::{Parts, Shuffler};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Method {
    Shuffled,
    FixedHands,
    Census { deals: u64 },
}

/// A way of dealing: it turns a seed and a game number into a deal, the same one for good.
///
/// `docs/seeds.md` specifies the mapping.
///
/// ```
/// use warsim::{Dealer, Deck, Rules, Seat};
///
/// let dealer = Dealer::shuffled(&Deck::standard());
/// assert_eq!(dealer.deal(7, 123_456)?.hand(Seat::FIRST).len(), 26);
/// println!("{}", dealer.replay(&Rules::KRIG, 7, 123_456)?.result());
/// # Ok::<(), warsim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dealer {
    pub(crate) method: Method,
    /// The cards before they are mixed: sorted as a whole, or hand by hand where those are fixed.
    pub(crate) unshuffled: Deal,
}

impl Dealer {
    /// Shuffles the deck, and gives the first half, rounded up, to player 1.
    pub fn shuffled(deck: &Deck) -> Self {
        Self { method: Method::Shuffled, unshuffled: deck.unshuffled().clone() }
    }

    /// Gives each player the same cards in every game, and shuffles only their order.
    pub fn fixed_hands(hands: &Deal) -> Self {
        let mut unshuffled = hands.clone();
        let (first, second) = unshuffled.cards_mut().split_at_mut(hands.cut());
        first.sort_unstable();
        second.sort_unstable();
        Self { method: Method::FixedHands, unshuffled }
    }

    /// [Fixed hands](Self::fixed_hands) from text, in which `rest` stands for the rest of the deck.
    ///
    /// With a `deck`, the hands must use exactly its cards. Without one they may hold any cards,
    /// and `rest` draws on the standard deck.
    ///
    /// ```
    /// let dealer = warsim::Dealer::parse_hands("A A A A / rest", None)?;
    /// assert_eq!(dealer.deal(1, 0)?.hand(warsim::Seat::SECOND).len(), 48);
    /// # Ok::<(), warsim::Error>(())
    /// ```
    ///
    /// # Errors
    /// The text cannot be read, or the hands do not fit the deck.
    pub fn parse_hands(text: &str, deck: Option<&Deck>) -> Result<Self, Error> {
        Ok(Self::fixed_hands(&hands_from_deck(text, deck)?))
    }

    /// Numbers every deal of the deck that differs in rank. A census has no use for a seed.
    ///
    /// # Errors
    /// The deck has more deals than a `u64` can count. The message says how many.
    pub fn census(deck: &Deck) -> Result<Self, Error> {
        Ok(Self { method: Method::Census { deals: census::count(deck)? }, ..Self::shuffled(deck) })
    }

    /// All the cards in play.
    pub fn deck(&self) -> Deck {
        Deck::of(&self.unshuffled)
    }

    /// Each player's cards in rising order, if they are fixed.
    pub fn hands(&self) -> Option<&Deal> {
        (self.method == Method::FixedHands).then_some(&self.unshuffled)
    }

    /// The number of distinct deals, if this is a census.
    pub fn census_size(&self) -> Option<u64> {
        match self.method {
            Method::Census { deals } => Some(deals),
            Method::Shuffled | Method::FixedHands => None,
        }
    }

    /// The deal of game number `game`, in constant time.
    ///
    /// # Errors
    /// The number is past the last deal of a census.
    pub fn deal(&self, seed: u64, game: u64) -> Result<Deal, Error> {
        self.check_range(game, 1)?;
        Ok(self.deal_in_range(seed, game))
    }

    /// Game number `game` exactly as a batch plays it, chance included, ready for its first turn.
    ///
    /// # Errors
    /// The number is past the last deal of a census, or a census is asked for rules with chance.
    pub fn replay(&self, rules: &Rules, seed: u64, game: u64) -> Result<Game, Error> {
        self.check_rules(rules)?;
        Ok(Game::seeded(rules, &self.deal(seed, game)?, seed, game))
    }

    pub(crate) fn deal_in_range(&self, seed: u64, game: u64) -> Deal {
        let mut deal = self.unshuffled.clone();
        match self.census_size() {
            Some(deals) => census::arrange(deal.cards_mut(), deals, game),
            None => Shuffler::new(seed, game).shuffle_next(&self.parts(), deal.cards_mut()),
        }
        deal
    }

    pub(crate) fn parts(&self) -> Parts {
        let cards = self.unshuffled.cards().len();
        let split = self.hands().map_or(cards, Deal::cut);
        [0..split, split..cards]
    }

    pub(crate) fn check_range(&self, first_game: u64, games: u64) -> Result<(), Error> {
        let numbers = self.census_size().map_or(1 << 64, u128::from);
        let end = u128::from(first_game) + u128::from(games);
        if end <= numbers {
            return Ok(());
        }
        let (asked, last) = (end - u128::from(games > 0), numbers - 1);
        let whose = if self.census_size().is_some() { " of this census" } else { "" };
        let message = format!("game {asked} is past the last game number{whose}, {last}");
        Err(Error::new(ErrorKind::Limit, message))
    }

    pub(crate) fn check_rules(&self, rules: &Rules) -> Result<(), Error> {
        if self.census_size().is_some() && rules.has_chance() {
            let message = format!(
                "a census needs rules without chance, and `{rules}` shuffles during play: choose another `pickup` or `won`"
            );
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        Ok(())
    }
}

impl Default for Dealer {
    /// Shuffles the standard deck.
    fn default() -> Self {
        Self::shuffled(&Deck::standard())
    }
}

impl fmt::Display for Dealer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.method {
            Method::Shuffled => write!(f, "shuffled deck {}", self.deck()),
            Method::FixedHands => write!(f, "fixed hands {}", self.unshuffled),
            Method::Census { .. } => write!(f, "census of deck {}", self.deck()),
        }
    }
}
