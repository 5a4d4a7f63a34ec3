//! From a game number to a deal, by shuffle or by census.

pub(crate) mod census;
mod cut;
pub(crate) mod named;
mod partly_known;
pub(crate) mod random;
pub(crate) mod shuffle;
pub(crate) mod strength;
mod text;

use std::array;

use crate::cards::seat::{BySeat, MAX_SEATS};
use crate::cards::sizes::Sizes;
use crate::{Deal, Deck, Error, Game, Position, Rules, Seat, Won};
use shuffle::{Parts, Shuffler};

/// What is known of the cards when a game is [continued](crate::Batch::continuing) many times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Known {
    /// Where every card lies. The continuations differ only in the chance that the rules have, so
    /// under rules without chance they are all the same game.
    Order,
    /// Which cards are in each hand and each side pile. Every continuation shuffles each hand.
    Holders,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Method {
    Shuffled,
    /// The hands are those of `unshuffled`. They stand here too so that they can be lent as a deal.
    FixedHands(Box<Deal>),
    Census {
        deals: u64,
    },
    // These two could be one variant that holds a `Known`. But the optimiser then tests that byte
    // before the tag, and valgrind reports a jump on uninitialised memory in every C program.
    KnownOrder,
    KnownHolders,
}

/// A way of dealing: it turns a seed and a game number into a deal.
///
/// It is the same deal on every platform and in every later release.
/// [From a seed to a game](crate::manual::seeds) specifies how it is made. A dealer prints in a form that
/// parses back to the same dealer, such as `shuffled deck standard, 3 players`.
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
    /// The cards before they are mixed. Each of the [parts](Self::parts) is sorted.
    pub(crate) unshuffled: Position,
    /// How many cards of a shuffled deck are [named] as each player's.
    pub(crate) named: BySeat<u16>,
}

impl Dealer {
    /// Shuffles the deck, and gives the first half, rounded up, to player 1.
    ///
    /// [`with_players`](Self::with_players) and [`with_split`](Self::with_split) cut it otherwise.
    pub fn shuffled(deck: &Deck) -> Self {
        let (cards, mut sizes) = (deck.cards(), Sizes::empty(2));
        sizes.held[..2].copy_from_slice(&[cards.len().div_ceil(2) as u16, cards.len() as u16 / 2]);
        let unshuffled = Position::from_valid(cards, sizes);
        Self { method: Method::Shuffled, unshuffled, named: [0; MAX_SEATS] }
    }

    /// Gives each player the same cards in every game, and shuffles only their order.
    pub fn fixed_hands(hands: &Deal) -> Self {
        Self::continuing(hands.0.clone(), Known::Holders)
    }

    /// Starts every game from this position, with whatever is not known of it shuffled.
    ///
    /// For the odds of a [`Game`], [`Batch::continuing`](crate::Batch::continuing) sets the rules too.
    ///
    /// # Errors
    /// Fewer than two players have cards. A batch checks that its rules can play the position.
    pub fn from_position(position: &Position, known: Known) -> Result<Self, Error> {
        // A shuffled pile can play any position that other rules can.
        position.check_playable(Won::ShuffledPile)?;
        Ok(Self::continuing(position.clone(), known))
    }

    pub(crate) fn continuing(mut position: Position, known: Known) -> Self {
        let mut method = Method::KnownOrder;
        if known == Known::Holders {
            method = Method::KnownHolders;
            let sizes = position.sizes;
            for seat in sizes.seats() {
                position.cards_mut()[sizes.hand(seat)].sort_unstable();
                position.cards_mut()[sizes.pile(seat)].sort_unstable();
            }
            if position.is_deal() {
                method = Method::FixedHands(Box::new(Deal(position.clone())));
            }
        }
        Self { method, unshuffled: position, named: [0; MAX_SEATS] }
    }

    /// Numbers every deal of the deck that differs in rank. A census has no use for a seed.
    ///
    /// # Errors
    /// The deck has more deals than a `u64` can count. The message says how many.
    pub fn census(deck: &Deck) -> Result<Self, Error> {
        Ok(Self { method: Method::Census { deals: census::count(deck)? }, ..Self::shuffled(deck) })
    }

    /// The seats that are dealt in, in order.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + Clone + use<> {
        self.unshuffled.seats()
    }

    /// How many cards the player starts each game with, any side pile included.
    pub fn held(&self, seat: Seat) -> u32 {
        self.unshuffled.sizes.held[seat.index()].into()
    }

    /// All the cards in play.
    pub fn deck(&self) -> Deck {
        Deck::from_valid(self.unshuffled.cards())
    }

    /// Each player's cards in rising order, if they are [fixed](Self::fixed_hands).
    pub fn hands(&self) -> Option<&Deal> {
        match &self.method {
            Method::FixedHands(hands) => Some(hands),
            _ => None,
        }
    }

    /// The position that every game starts from and what is known of it, if this is the dealer of
    /// a batch that [continues](crate::Batch::continuing) a game.
    ///
    /// Cards of unknown order are listed in rising order. Where that leaves nothing but a hand for
    /// each player, the dealer is one of fixed [`hands`](Self::hands) instead.
    pub fn continues(&self) -> Option<(&Position, Known)> {
        match self.method {
            Method::KnownOrder => Some((&self.unshuffled, Known::Order)),
            Method::KnownHolders => Some((&self.unshuffled, Known::Holders)),
            _ => None,
        }
    }

    /// The number of distinct deals, if this is a census.
    pub fn census_size(&self) -> Option<u64> {
        match self.method {
            Method::Census { deals } => Some(deals),
            _ => None,
        }
    }

    /// The deal of game number `game`, in constant time.
    ///
    /// # Errors
    /// The number is past the last deal of a census. Or the dealer continues a game that has a
    /// side pile or an empty seat, which is no deal: [`replay`](Self::replay) gives that game.
    pub fn deal(&self, seed: u64, game: u64) -> Result<Deal, Error> {
        self.check_range(game, 1)?;
        if !self.unshuffled.is_deal() {
            let message = "a position with side piles or empty seats is no deal: replay the game";
            return Err(Error::invalid(message));
        }
        Ok(Deal(self.deal_in_range(seed, game)))
    }

    /// Game number `game` exactly as a batch plays it, chance included, ready for its first turn.
    ///
    /// # Errors
    /// The number is past the last deal of a census, a census is asked for rules with chance, or
    /// the dealer continues a position that the rules cannot be played from.
    pub fn replay(&self, rules: &Rules, seed: u64, game: u64) -> Result<Game, Error> {
        self.check_rules(rules)?;
        self.check_range(game, 1)?;
        Ok(Game::starting(rules, &self.deal_in_range(seed, game), seed, game))
    }

    pub(crate) fn deal_in_range(&self, seed: u64, game: u64) -> Position {
        let mut position = self.unshuffled.clone();
        match self.census_size() {
            Some(deals) => _ = census::arrange(position.cards_mut(), deals, game, 1),
            None => Shuffler::new(seed, game).shuffle_next(&self.parts(), position.cards_mut()),
        }
        position
    }

    pub(crate) fn parts(&self) -> Parts {
        let sizes = &self.unshuffled.sizes;
        let shuffled = array::from_fn(|index| match self.method {
            Method::Shuffled | Method::Census { .. } if index == 0 => self.unnamed(),
            Method::FixedHands(_) | Method::KnownHolders => sizes.hand(Seat::at(index)),
            _ => sizes.cards()..sizes.cards(),
        });
        Parts { shuffled, named: self.named_hands() }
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
        Err(Error::limit(message))
    }

    pub(crate) fn check_rules(&self, rules: &Rules) -> Result<(), Error> {
        let rules = rules.for_players(self.seats().len());
        if self.census_size().is_some() && rules.has_chance() {
            let message = format!(
                "a census needs rules without chance, and `{rules}` shuffles during play: use `solve` for exact odds, or choose another `pickup` or `won`"
            );
            return Err(Error::invalid(message));
        }
        self.unshuffled.check_playable(rules.won())
    }
}

impl Default for Dealer {
    /// Shuffles the standard deck.
    fn default() -> Self {
        Self::shuffled(&Deck::standard())
    }
}
