//! The functions that make a [`Simulator`] for one call.

use std::ops::ControlFlow;

use super::callbacks::{Callbacks, Progress};
use super::simulator::Simulator;
use crate::{AsHands, Batch, BatchGame, Card, DealBatch, Error, GameResult, Statistics, Turn};

/// Plays a batch and returns its statistics.
///
/// ```
/// let stats = warsim::simulate_batch(&warsim::Batch::new(100_000).seed(7))?;
/// println!("{stats}");
/// # Ok::<(), warsim::Error>(())
/// ```
///
/// # Errors
/// As for [`Simulator::batch`].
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
    Simulator::new().batch(batch, callbacks)
}

/// Plays a batch, and runs your code after every turn: to watch the games, or to steer them.
///
/// `on_turn` gets the game's own state, the turn as [stepping](crate::Game::step) shows it, and the
/// cards that were [won](Turn::won). Each game's state starts as the default. The turns of one game
/// come in order, but many games are played at once on other threads. So the results are the same
/// on any number of threads if `on_turn` depends only on what it is given. It has to own what it
/// captures, so use `move`, and an [`Arc`](std::sync::Arc) for what is shared.
///
/// `on_game` then gets each game with its state, in order of game number. It and `on_progress` run
/// on the caller's thread, as [`Callbacks`] do. Any of the three cancels by returning `Break`, and
/// the statistics then cover the games that `on_game` was given.
///
/// # Watching
/// Without a `strategy`, the statistics are exactly those of [`simulate_batch`].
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
/// As for [`simulate_batch`]. Or the name is not one line of 1 to 100
/// characters. Or `on_turn` left other cards than were won, or reordered them with no `strategy`:
/// the message names the first game in which it did, and the turn.
pub fn simulate_batch_by_turn<S: Default + Send + 'static>(
    batch: &Batch,
    strategy: Option<&str>,
    on_turn: impl Fn(&mut S, Turn<'_>, &mut [Card]) -> ControlFlow<()> + Send + Sync + 'static,
    on_game: impl FnMut(&BatchGame, S) -> ControlFlow<()>,
    on_progress: impl FnMut(&Progress<'_>) -> ControlFlow<()>,
) -> Result<Statistics, Error> {
    let callbacks = Callbacks::new().on_progress(on_progress).on_state(on_game);
    Simulator::new().batch_by_turn(batch, strategy, on_turn, callbacks)
}

/// Plays your own deals on the fast engines, and returns their results in order. For many short
/// calls, a kept [`Simulator`] is faster.
///
/// The deals may differ in their sizes, ranks and number of players. They are only read, so a
/// search can change them in place and call again.
///
/// ```
/// use warsim::{DealBatch, Rules, Seat, simulate_deals};
///
/// let deals = [[[14, 12], [2, 13]], [[3, 4], [5, 6]]];
/// let results = simulate_deals(&DealBatch::new(Rules::KRIG), &deals)?;
/// assert_eq!(results[1].outcome().winner(), Some(Seat::SECOND));
/// # Ok::<(), warsim::Error>(())
/// ```
///
/// # Errors
/// A deal does not have two to eight hands, or has an empty hand, more than 256 cards or a rank
/// above 127. Or its rules have chance and the batch has no seed, or its game number would pass the
/// last. [`Error::deal_index`] says which deal it is.
pub fn simulate_deals(
    batch: &DealBatch,
    deals: impl IntoIterator<Item: AsHands>,
) -> Result<Vec<GameResult>, Error> {
    let (deals, mut results) = (deals.into_iter(), Vec::new());
    // A hint too large for memory is left to the deals themselves to bear out.
    let _ = results.try_reserve_exact(deals.size_hint().0);
    let keep = |_, result: &GameResult| {
        results.push(*result);
        ControlFlow::Continue(())
    };
    Simulator::new().deals(batch, deals, Callbacks::new().on_result(keep))?;
    Ok(results)
}

/// Plays any number of your own deals in bounded memory, and says how many results it gave.
///
/// `on_result` gets each deal's index and result, in order, and `on_progress` the number of results
/// so far. Both are [`Callbacks`] of [`Simulator::deals`], and cancel by returning `Break`.
///
/// ```
/// use std::ops::ControlFlow::{Break, Continue};
/// use warsim::{DealBatch, Dealer, Rules, simulate_deals_with};
///
/// // Stop at the first of endlessly many deals that takes over 1,000 turns.
/// let dealer = Dealer::default();
/// let deals = (0..).map_while(|game| dealer.deal(7, game).ok());
/// let played = simulate_deals_with(
///     &DealBatch::new(Rules::KRIG),
///     deals,
///     |_, result| if result.turns() > 1000 { Break(()) } else { Continue(()) },
///     |_| Continue(()),
/// )?;
/// assert!(dealer.replay(&Rules::KRIG, 7, played - 1)?.result().turns() > 1000);
/// # Ok::<(), warsim::Error>(())
/// ```
///
/// # Errors
/// As for [`simulate_deals`]. The deals before the bad one have their results given first.
pub fn simulate_deals_with(
    batch: &DealBatch,
    deals: impl IntoIterator<Item: AsHands>,
    on_result: impl FnMut(u64, &GameResult) -> ControlFlow<()>,
    mut on_progress: impl FnMut(u64) -> ControlFlow<()>,
) -> Result<u64, Error> {
    let callbacks = Callbacks::new().on_result(on_result).on_progress(|it| on_progress(it.done()));
    Simulator::new().deals(batch, deals, callbacks)
}
