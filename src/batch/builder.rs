//! Which games of a dealer to play, and how.

use std::fmt;

use super::choices::{Choices, Continued};
use crate::{
    Courses, Dealer, Deck, Error, Game, Kernel, Known, Rules, Statistics, fresh_seed, gpu,
};

/// Which games to play, and how. Neither the threads nor the kernel changes the results.
///
/// The settings can be made in any order. If some cannot go together, the batch fails its
/// [`check`](Self::check) and is not played.
///
/// ```
/// use warsim::{Batch, Rules, simulate_batch};
///
/// let batch = Batch::new(10_000).seed(7).rules(Rules::BATAILLE).deck(&"8x4".parse()?);
/// assert_eq!(simulate_batch(&batch)?.games(), 10_000);
/// # Ok::<(), warsim::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Batch {
    choices: Choices,
    /// What the choices come to, unless they have a conflict.
    settings: Settings,
    conflict: Option<Error>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Batch", deny_unknown_fields))]
struct Settings {
    games: u64,
    #[cfg_attr(feature = "serde", serde(default, with = "crate::serialize::wide"))]
    first_game: u64,
    #[cfg_attr(feature = "serde", serde(default, with = "crate::serialize::wide::optional"))]
    seed: Option<u64>,
    #[cfg_attr(feature = "serde", serde(default))]
    rules: Rules,
    #[cfg_attr(feature = "serde", serde(default))]
    dealer: Dealer,
    #[cfg_attr(feature = "serde", serde(default))]
    threads: usize,
    #[cfg_attr(feature = "serde", serde(default))]
    kernel: Kernel,
    #[cfg_attr(feature = "serde", serde(default))]
    course: bool,
}

impl Batch {
    /// This many games of `krig` with the standard deck, from game 0 of a fresh seed.
    pub fn new(games: u64) -> Self {
        let choices = Choices { games: Some(games), ..Choices::default() };
        Self { choices, settings: Settings { games, ..Settings::default() }, conflict: None }
    }

    /// Every distinct deal of the deck, exactly once.
    ///
    /// For a part of a census, set [`first_game`](Self::first_game) and [`games`](Self::games).
    ///
    /// ```
    /// use warsim::{Batch, Rules, simulate_batch};
    ///
    /// let stats = simulate_batch(&Batch::census(&"3x4".parse()?)?.rules(Rules::BATAILLE))?;
    /// assert_eq!((stats.games(), stats.outcomes().cycles()), (34_650, 720));
    /// # Ok::<(), warsim::Error>(())
    /// ```
    ///
    /// # Errors
    /// The deck has more deals than a `u64` can count.
    pub fn census(deck: &Deck) -> Result<Self, Error> {
        let batch = Self::new(0).choose(|it| (it.games, it.census_of) = (None, Some(deck.clone())));
        batch.conflict.clone().map_or(Ok(batch), Err)
    }

    /// Sets the number of games.
    pub fn games(self, games: u64) -> Self {
        self.choose(|choices| choices.games = Some(games))
    }

    /// Sets the number of the first game.
    pub fn first_game(mut self, first_game: u64) -> Self {
        self.settings.first_game = first_game;
        self
    }

    /// Sets the seed. Without one each run takes a fresh seed, and its statistics say which.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = Some(seed);
        self
    }

    /// Sets the rules.
    pub fn rules(self, rules: Rules) -> Self {
        self.choose(|choices| choices.rules = Some(rules))
    }

    /// Sets the deck.
    ///
    /// Beside a [`dealer`](Self::dealer), it takes the place of that dealer's standard deck, and the
    /// players and the split stay. A dealer that has other cards of its own is a conflict.
    pub fn deck(self, deck: &Deck) -> Self {
        self.choose(|choices| choices.deck = Some(deck.clone()))
    }

    /// Sets the way of dealing.
    pub fn dealer(self, dealer: Dealer) -> Self {
        self.choose(|choices| choices.dealer = Some(Box::new(dealer)))
    }

    /// Makes every game of the batch a continuation of `game`, from where that stands now.
    ///
    /// The rules are those of `game`, unless the batch is given [others](Self::rules), and their limit
    /// is lowered by the turns that `game` has had. The statistics give each player's chance of
    /// winning, and their lengths are the turns still to come. Any chance comes from the batch's seed,
    /// and not from that of `game`.
    ///
    /// ```
    /// use warsim::{Batch, Dealer, Known, Rules, Seat, simulate_batch};
    ///
    /// let mut game = Dealer::default().replay(&Rules::CLASSIC, 7, 0)?;
    /// while game.turns() < 10 && game.step().is_some() {}
    ///
    /// let odds = simulate_batch(&Batch::new(10_000).continuing(&game, Known::Holders)?)?;
    /// println!("chance {}", odds.outcomes().win_chance(Seat::FIRST).unwrap());
    /// println!("{} turns to go", odds.mean_turns().unwrap());
    /// # Ok::<(), warsim::Error>(())
    /// ```
    ///
    /// # Errors
    /// The game is over, or has been stepped as far as the limit of its rules.
    pub fn continuing(self, game: &Game, known: Known) -> Result<Self, Error> {
        if let Some(outcome) = game.outcome() {
            return Err(Error::invalid(format!("the game is over: {outcome}")));
        }
        let dealer = Dealer::continuing(game.position(), known);
        let game = Continued { dealer, rules: *game.rules(), turns: game.turns() };
        game.rules_left(game.rules)?;
        Ok(self.choose(|choices| choices.continued = Some(Box::new(game))))
    }

    /// Sets the most threads to play on. The default, 0, is one for each core.
    ///
    /// With 1, the games are played on the caller's thread. A count above both 64 and the number
    /// of cores is cut down, and the work of a thread that cannot be started, or that a limit on
    /// memory has no room for, goes to the others.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads;
        self
    }

    /// Sets the kernel.
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.settings.kernel = kernel;
        self
    }

    /// Sets whether to follow each game's [course](crate::Course), for [`Statistics::courses`].
    ///
    /// That takes stepping every game, which is much slower than a plain batch.
    pub fn course(mut self, course: bool) -> Self {
        self.settings.course = course;
        self
    }

    /// The number of [games](Self::games).
    pub fn get_games(&self) -> u64 {
        self.settings.games
    }

    /// The number of the [first game](Self::first_game).
    pub fn get_first_game(&self) -> u64 {
        self.settings.first_game
    }

    /// The [seed](Self::seed), unless each run takes a fresh one.
    pub fn get_seed(&self) -> Option<u64> {
        self.settings.seed
    }

    /// The [rules](Self::rules).
    pub fn get_rules(&self) -> &Rules {
        &self.settings.rules
    }

    /// The [way of dealing](Self::dealer).
    pub fn get_dealer(&self) -> &Dealer {
        &self.settings.dealer
    }

    /// The most [threads](Self::threads) as they were set, so 0 for one for each core.
    pub fn get_threads(&self) -> usize {
        self.settings.threads
    }

    /// The [kernel](Self::kernel).
    pub fn get_kernel(&self) -> Kernel {
        self.settings.kernel
    }

    /// Whether each game's [course](Self::course) is followed.
    pub fn get_course(&self) -> bool {
        self.settings.course
    }

    /// Says without playing whether the batch is valid, for callers with files to open first.
    ///
    /// # Errors
    /// Settings conflict, the range runs past the last game number, a census is asked for rules with
    /// chance, the rules cannot be played from the position that the batch [continues](Self::continuing),
    /// or it asks the [GPU](Kernel::Gpu) for what that does not play.
    pub fn check(&self) -> Result<(), Error> {
        let Settings { games, first_game, rules, dealer, kernel, course, .. } = &self.settings;
        self.conflict.clone().map_or(Ok(()), Err)?;
        dealer.check_rules(rules)?;
        if *kernel == Kernel::Gpu {
            gpu::scope::check(dealer, *course)?;
        }
        dealer.check_range(*first_game, *games)
    }

    /// The statistics of a run before its first game, with its seed.
    pub(super) fn empty_statistics(&self) -> Result<Statistics, Error> {
        let Settings { first_game, seed, rules, dealer, course, .. } = &self.settings;
        self.check()?;
        let seed = match dealer.census_size() {
            Some(_) => 0,
            None => seed.map_or_else(fresh_seed, Ok)?,
        };
        let mut empty = Statistics::empty(rules, dealer, seed, *first_game);
        empty.courses = course.then(|| Courses::new(dealer));
        Ok(empty)
    }

    fn choose(mut self, change: impl FnOnce(&mut Choices)) -> Self {
        change(&mut self.choices);
        let (rules, dealer) = (self.choices.rules(), self.choices.dealer());
        self.conflict = rules.as_ref().err().or(dealer.as_ref().err()).cloned();
        self.settings.rules = rules.unwrap_or_default();
        self.settings.dealer = dealer.unwrap_or_default();
        self.settings.games =
            self.choices.games.or(self.settings.dealer.census_size()).unwrap_or(0);
        self
    }
}

/// Batches are equal if they come to the same settings, however those were made.
impl PartialEq for Batch {
    fn eq(&self, other: &Self) -> bool {
        (&self.settings, &self.conflict) == (&other.settings, &other.conflict)
    }
}

impl Eq for Batch {}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Batch").field(&self.settings).field(&self.conflict).finish()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Batch {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.conflict.iter().try_for_each(|conflict| Err(serde::ser::Error::custom(conflict)))?;
        self.settings.serialize(to)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Batch {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let settings = Settings::deserialize(from)?;
        // A default cannot be told from a setting that was left out, so it conflicts with nothing.
        let choices = Choices {
            games: Some(settings.games),
            rules: Some(settings.rules).filter(|rules| *rules != Rules::default()),
            dealer: Some(Box::new(settings.dealer.clone())).filter(|it| **it != Dealer::default()),
            ..Choices::default()
        };
        Ok(Self { choices, settings, conflict: None })
    }
}
