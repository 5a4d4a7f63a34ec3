//! Batches that are stepped: for the caller's code after each turn, or for the course.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::thread;

use super::callbacks::{BatchGame, Callbacks, Progress, Stop};
use super::collector::Collector;
use super::stepper::{OnTurn, Stepper};
use crate::{Batch, Card, Error, Statistics, Turn};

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
    mut on_game: impl FnMut(&BatchGame, S) -> ControlFlow<()>,
    callbacks: Callbacks,
) -> Result<Statistics, Error> {
    let (mut empty, on_turn) = (batch.empty_statistics()?, on_turn.map(Arc::new));
    strategy.map_or(Ok(()), |name| empty.set_strategy(name))?;
    let new_worker = |stats: &_| Stepper::new(stats, batch.kernel, on_turn.clone());
    let mut collector = Collector::new(batch, empty, &new_worker, callbacks);
    if on_turn.is_some() {
        collector.on_state = Some(&mut on_game);
    }
    collector.play(thread::Builder::new)
}
