//! Batches that are stepped on the referee: for the caller's code after each turn, or for the course.

mod ahead;
mod stepper;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::thread;

use super::callbacks::{BatchGame, Callbacks, Progress, carry_on};
use super::chunk::{Chunk, FEWEST_GAMES, Games, MAX_LISTED_GAMES};
use super::collector::Collector;
use super::feed::Feed;
use super::threads;
use crate::engine::cancel::Cancelled;
use crate::{Batch, Card, Error, Statistics, Turn};
pub(crate) use stepper::Stop;
use stepper::{OnTurn, States, Stepper};

/// Plays a batch, and runs your code after every turn: to watch the games, or to steer them.
///
/// `on_turn` gets the game's own state, the turn as [stepping](crate::Game::step) shows it, and the
/// cards that were [won](Turn::won). Each game's state starts as the default. The turns of one game
/// come in order, but many games are played at once on other threads. So the results are the same
/// on any number of threads if `on_turn` depends only on what it is given. It has to own what it
/// captures, so use `move`, and an [`Arc`] for what is shared.
///
/// `on_game` then gets each game with its state, in order of game number. It and `on_progress` run
/// on the caller's thread, as [`Callbacks`] do. Any of the three cancels by returning `Break`, and
/// the statistics then cover the games that `on_game` was given.
///
/// # Watching
/// Without a `strategy`, the statistics are exactly those of [`simulate_batch`](crate::simulate_batch).
/// `on_turn` sees the turns that a result counts, so of a cycle the lead-in and one period.
///
/// ```
/// use std::ops::ControlFlow::Continue;
/// use warsim::{Batch, simulate_batch_by_turn};
///
/// // How many aces does a game put on the table?
/// let mut aces = 0;
/// let stats = simulate_batch_by_turn(
///     &Batch::new(1000).seed(7),
///     None,
///     |seen: &mut usize, _, won| {
///         *seen += won.iter().filter(|card| card.rank() == 14).count();
///         Continue(())
///     },
///     |_, seen| {
///         aces += seen;
///         Continue(())
///     },
///     |_| Continue(()),
/// )?;
/// println!("{} a game", aces as f64 / stats.games() as f64);
/// # Ok::<(), warsim::Error>(())
/// ```
///
/// # Steering
/// With a `strategy`, `on_turn` may put the won cards in another order, as
/// [`Game::order_won`](crate::Game::order_won) does. The games are then not those that the rules and
/// the seed name. So the statistics carry the strategy's [name](Statistics::strategy), merge only
/// with others of that name, and list no records to replay. No steered game counts as a cycle: one
/// that never ends is played to the limit.
///
/// ```
/// use std::ops::ControlFlow::Continue;
/// use warsim::{Batch, Rules, Seat, simulate_batch_by_turn};
///
/// let stats = simulate_batch_by_turn(
///     &Batch::new(1000).seed(7).rules(Rules::CLASSIC),
///     Some("player 1 picks up from high to low"),
///     |(), turn, won| {
///         if turn.taker() == Some(Seat::FIRST) {
///             won.sort_by(|a, b| b.cmp(a));
///         }
///         Continue(())
///     },
///     |_, ()| Continue(()),
///     |_| Continue(()),
/// )?;
/// assert!(stats.outcomes().wins(Seat::FIRST) > 650);
/// # Ok::<(), warsim::Error>(())
/// ```
///
/// # Errors
/// As for [`simulate_batch`](crate::simulate_batch). Or the name is not one line of 1 to 100
/// characters. Or `on_turn` left other cards than were won, or reordered them with no `strategy`:
/// the message names the first game in which it did, and the turn.
pub fn simulate_batch_by_turn<S: Default + Send + 'static>(
    batch: &Batch,
    strategy: Option<&str>,
    on_turn: impl Fn(&mut S, Turn<'_>, &mut [Card]) -> ControlFlow<()> + Send + Sync + 'static,
    on_game: impl FnMut(&BatchGame, S) -> ControlFlow<()>,
    on_progress: impl FnMut(&Progress<'_>) -> ControlFlow<()>,
) -> Result<Statistics, Error> {
    let on_turn = move |state: &mut S, turn: Turn, won: &mut [Card]| {
        on_turn(state, turn, won).continue_value().ok_or(Stop::Cancelled)
    };
    by_turn(batch, strategy, Some(on_turn), on_game, Callbacks::new().on_progress(on_progress))
}

pub(super) fn with_course(batch: &Batch, callbacks: Callbacks) -> Result<Statistics, Error> {
    let on_turn = None::<fn(&mut (), Turn, &mut [Card]) -> Result<(), Stop>>;
    by_turn(batch, None, on_turn, |_, ()| ControlFlow::Continue(()), callbacks)
}

pub(crate) fn by_turn<S: Default + Send + 'static>(
    batch: &Batch,
    strategy: Option<&str>,
    on_turn: Option<impl OnTurn<S>>,
    on_game: impl FnMut(&BatchGame, S) -> ControlFlow<()>,
    callbacks: Callbacks,
) -> Result<Statistics, Error> {
    let mut empty = batch.empty_statistics()?;
    strategy.map_or(Ok(()), |name| empty.set_strategy(name))?;
    let mut feed = TurnFeed {
        collector: Collector::new(empty, batch.games, batch.kernel, callbacks),
        on_turn: on_turn.map(Arc::new),
        on_game,
        in_play: VecDeque::new(),
        error: None,
    };
    // Cancelled or not, the feed holds the result.
    let _ = threads::play(&mut feed, batch.threads, thread::Builder::new);
    feed.error.map_or_else(|| feed.collector.into_statistics(), Err)
}

struct TurnFeed<'a, S, T, G> {
    collector: Collector<'a>,
    on_turn: Option<Arc<T>>,
    on_game: G,
    /// Of the chunks that have been filled and not yet collected, in order.
    in_play: VecDeque<Arc<States<S>>>,
    error: Option<Error>,
}

impl<S, T, G> Feed for TurnFeed<'_, S, T, G>
where
    S: Default + Send + 'static,
    T: OnTurn<S>,
    G: FnMut(&BatchGame, S) -> ControlFlow<()>,
{
    type Worker = Stepper<S, T>;

    fn new_worker(&self) -> Self::Worker {
        Stepper::new(&self.collector.statistics, self.collector.kernel, self.on_turn.clone())
    }

    fn new_chunk(&self) -> Chunk<Arc<States<S>>> {
        let (_, most) = self.chunk_sizes();
        Chunk::new(Arc::new(States::new(most)), most)
    }

    fn games_left(&self) -> u64 {
        self.collector.games_left()
    }

    /// The caller's states may be large.
    fn chunk_sizes(&self) -> (u64, u64) {
        (FEWEST_GAMES, if self.on_turn.is_some() { FEWEST_GAMES } else { MAX_LISTED_GAMES })
    }

    fn fill(&mut self, states: &mut Arc<States<S>>, most: u64) -> Games {
        let games = self.collector.fill(&mut None, most);
        self.in_play.extend((games.count > 0).then(|| Arc::clone(states)));
        games
    }

    fn deliver(&mut self, game: &BatchGame) -> Result<(), Cancelled> {
        let state = self.in_play.front().and_then(|states| states.lock().pop_front());
        match state.unwrap_or(Err(Stop::Cancelled)) {
            Ok(state) => {
                self.collector.deliver(game)?;
                carry_on((self.on_game)(game, state))
            }
            Err(Stop::Cancelled) => Err(Cancelled),
            Err(Stop::Failed(error)) => {
                self.error = Some(*error);
                Err(Cancelled)
            }
        }
    }

    fn unload(&mut self, _: &Arc<States<S>>, _: Games) -> Result<(), Cancelled> {
        self.in_play.pop_front();
        Ok(())
    }

    fn report(&mut self) -> Result<(), Cancelled> {
        self.collector.report()
    }
}
