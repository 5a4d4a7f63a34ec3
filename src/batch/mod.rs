//! Many games at once: ranges, threads, progress and cancelling.

mod by_turn;
mod callbacks;
mod chunk;
mod collector;
mod deals;
mod fast;
mod feed;
mod hands;
mod memory;
mod odds;
mod stepper;
mod suited;
mod threads;

use std::thread;

pub use by_turn::simulate_batch_by_turn;
pub use callbacks::{BatchGame, Callbacks, Progress};
pub use deals::{DealBatch, simulate_deals, simulate_deals_with};
pub use hands::AsHands;
#[cfg(feature = "capi")]
pub(crate) use {
    by_turn::by_turn,
    callbacks::Stop,
    hands::sealed::{Sealed, To},
};

use crate::{Courses, Dealer, Deck, Error, Kernel, Rules, Statistics, fresh_seed};
use collector::Collector;
use fast::FastWorker;

/// Which games to play, and how. Neither the threads nor the kernel changes the results.
///
/// ```
/// use warsim::{Batch, Rules, simulate_batch};
///
/// let batch = Batch::new(10_000).seed(7).rules(Rules::BATAILLE).deck(&"8x4".parse()?);
/// assert_eq!(simulate_batch(&batch)?.games(), 10_000);
/// # Ok::<(), warsim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[must_use]
pub struct Batch {
    pub(crate) games: u64,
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
        let (rules, dealer, kernel) = Default::default();
        Self { games, first_game: 0, seed: None, rules, dealer, threads: 0, kernel, course: false }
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
        let dealer = Dealer::census(deck)?;
        Ok(Self::new(dealer.census_size().unwrap_or(0)).dealer(dealer))
    }

    /// Sets the number of games.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Sets the number of the first game.
    pub fn first_game(self, first_game: u64) -> Self {
        Self { first_game, ..self }
    }

    /// Sets the seed. Without one each run takes a fresh seed, and its statistics say which.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets the rules.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Shuffles this deck for each game, and deals it to two players.
    ///
    /// This replaces the whole dealer with [`Dealer::shuffled`]. More players, a split, fixed hands
    /// or a census that were set before are discarded. To have those with this deck, build the
    /// [`dealer`](Self::dealer) from it.
    pub fn deck(self, deck: &Deck) -> Self {
        self.dealer(Dealer::shuffled(deck))
    }

    /// Sets the way of dealing.
    pub fn dealer(self, dealer: Dealer) -> Self {
        Self { dealer, ..self }
    }

    /// Sets the most threads to play on. The default, 0, is one for each core.
    ///
    /// With 1, the games are played on the caller's thread. A count above both 64 and the number
    /// of cores is cut down, and the work of a thread that cannot be started, or that a limit on
    /// memory has no room for, goes to the others.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets the kernel.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Sets whether to follow each game's [course](crate::Course), for [`Statistics::courses`].
    ///
    /// That takes stepping every game, which is about ten times slower than a plain batch.
    pub fn course(self, course: bool) -> Self {
        Self { course, ..self }
    }

    /// The number of [games](Self::games).
    pub fn get_games(&self) -> u64 {
        self.games
    }

    /// The number of the [first game](Self::first_game).
    pub fn get_first_game(&self) -> u64 {
        self.first_game
    }

    /// The [seed](Self::seed), unless each run takes a fresh one.
    pub fn get_seed(&self) -> Option<u64> {
        self.seed
    }

    /// The [rules](Self::rules).
    pub fn get_rules(&self) -> &Rules {
        &self.rules
    }

    /// The [way of dealing](Self::dealer).
    pub fn get_dealer(&self) -> &Dealer {
        &self.dealer
    }

    /// The most [threads](Self::threads) as they were set, so 0 for one for each core.
    pub fn get_threads(&self) -> usize {
        self.threads
    }

    /// The [kernel](Self::kernel).
    pub fn get_kernel(&self) -> Kernel {
        self.kernel
    }

    /// Whether each game's [course](Self::course) is followed.
    pub fn get_course(&self) -> bool {
        self.course
    }

    /// Says without playing whether the batch is valid, for callers with files to open first.
    ///
    /// # Errors
    /// The range runs past the last game number, a census is asked for rules with chance, or the
    /// rules cannot be played from the position that the batch [continues](Self::continuing).
    pub fn check(&self) -> Result<(), Error> {
        self.dealer.check_rules(&self.rules)?;
        self.dealer.check_range(self.first_game, self.games)
    }

    /// The statistics of a run before its first game, with its seed.
    fn empty_statistics(&self) -> Result<Statistics, Error> {
        self.check()?;
        let seed = match self.dealer.census_size() {
            Some(_) => 0,
            None => self.seed.map_or_else(fresh_seed, Ok)?,
        };
        let mut empty = Statistics::empty(&self.rules, &self.dealer, seed, self.first_game);
        empty.courses = self.course.then(|| Courses::new(&self.dealer));
        Ok(empty)
    }
}

/// Plays a batch and returns its statistics.
///
/// ```
/// let stats = warsim::simulate_batch(&warsim::Batch::new(100_000).seed(7))?;
/// println!("{stats}");
/// # Ok::<(), warsim::Error>(())
/// ```
///
/// # Errors
/// The batch fails its [`check`](Batch::check), or has no seed and the system cannot give one. Or
/// the cards of its games total more than a `u64` holds, which takes `at-limit=count` with a huge limit.
pub fn simulate_batch(batch: &Batch) -> Result<Statistics, Error> {
    simulate_batch_with(batch, Callbacks::new())
}

/// Plays a batch, with callbacks that follow its progress, receive each game, or cancel it.
///
/// A cancelled batch is a success: its statistics cover an unbroken start of the range.
///
/// ```
/// use std::ops::ControlFlow;
/// use warsim::{Batch, Callbacks, simulate_batch_with};
///
/// // Hunt for the first game of more than 1,000 turns.
/// let callbacks = Callbacks::new().on_game(|game| match game.result().turns() {
///     ..=1000 => ControlFlow::Continue(()),
///     _ => ControlFlow::Break(()),
/// });
/// let stats = simulate_batch_with(&Batch::new(u64::MAX).seed(7), callbacks)?;
/// assert!(stats.max_turns() > Some(1000));
/// # Ok::<(), warsim::Error>(())
/// ```
///
/// # Errors
/// As for [`simulate_batch`].
pub fn simulate_batch_with(batch: &Batch, callbacks: Callbacks<'_>) -> Result<Statistics, Error> {
    if batch.course {
        return by_turn::with_course(batch, callbacks);
    }
    let new_worker = |stats: &_| FastWorker::new(stats, batch.kernel);
    Collector::new(batch, batch.empty_statistics()?, &new_worker, callbacks)
        .play(thread::Builder::new)
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;
    use crate::ErrorKind;
    use crate::engine::played::{Played, Sink};

    fn fast(stats: &Statistics) -> FastWorker {
        FastWorker::new(stats, Kernel::Auto)
    }

    fn impossible_thread() -> thread::Builder {
        thread::Builder::new().stack_size(usize::MAX / 4)
    }

    #[test]
    fn a_batch_whose_cards_pass_64_bits_is_an_error() {
        let rules = "war=none,at-limit=count,limit=1e12".parse().unwrap();
        let dealer = Dealer::shuffled(&"1x2".parse().unwrap());
        let mut result = dealer.replay(&rules, 0, 0).unwrap().result();
        // Room for 1,000 more games of 10^12 cards each.
        result.counters.cards = u64::MAX - 1000 * result.cards() - 1;
        let mut nearly_full = Statistics::empty(&rules, &dealer, 0, 0);
        nearly_full.tally.record(Played { seed: 0, game: 0, strength: Default::default(), result });
        for (games, error) in [(1000, None), (1001, Some(ErrorKind::Limit))] {
            let each_game = Callbacks::new().on_game(|_| ControlFlow::Continue(()));
            for callbacks in [Callbacks::new(), each_game] {
                let batch = Batch::new(games).dealer(dealer.clone()).threads(1);
                let collector = Collector::new(&batch, nearly_full.clone(), &fast, callbacks);
                assert_eq!(collector.play(thread::Builder::new).err().map(|it| it.kind()), error);
            }
        }
    }

    #[test]
    fn threads_that_cannot_be_started_leave_their_work_to_the_others() {
        static ASKED: AtomicUsize = AtomicUsize::new(0);
        fn only_one_thread() -> thread::Builder {
            if ASKED.fetch_add(1, Ordering::Relaxed) == 0 {
                thread::Builder::new()
            } else {
                impossible_thread()
            }
        }
        assert!(impossible_thread().spawn(|| ()).is_err());
        let batch = Batch::new(5000).seed(1).threads(4);
        for new_thread in [impossible_thread, only_one_thread] {
            let empty = batch.empty_statistics().unwrap();
            let collector = Collector::new(&batch, empty, &fast, Callbacks::new());
            assert_eq!(collector.play(new_thread), simulate_batch(&batch));
        }
    }
}
