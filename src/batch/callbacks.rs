//! What a caller can see of a batch while it runs.

use std::fmt;
use std::marker::PhantomData;
use std::ops::ControlFlow;

use crate::engine::cancel::Cancelled;
use crate::engine::list::State;
use crate::{BatchGame, GameResult, Statistics};

type Flow = ControlFlow<()>;
type OnProgress<'a, T> = Box<dyn FnMut(&Progress<'_, T>) -> Flow + 'a>;
type OnGame<'a, S> = Box<dyn FnMut(&BatchGame, S) -> Flow + 'a>;
type OnResult<'a> = Box<dyn FnMut(u64, &GameResult) -> Flow + 'a>;

#[inline]
pub(super) fn carry_on(flow: ControlFlow<()>) -> Result<(), Cancelled> {
    flow.continue_value().ok_or(Cancelled)
}

/// Your code that follows a run of a [`Simulator`](crate::Simulator), or cancels it.
///
/// Every callback runs on the caller's thread, and play waits for it, so memory is bounded. Any of
/// them cancels by returning `Break`, and then none is called again. A cancelled run is a success,
/// and covers an unbroken start of its games: just those that were handed over, if any were.
///
/// The compiler works out the two types. `T` is what the run has gathered so far, which is
/// [`Statistics`] for a batch and nothing for your own deals. `S` is a game's
/// [state](Self::on_state).
#[must_use]
pub struct Callbacks<'a, T = Statistics, S = ()> {
    pub(super) on_progress: Option<OnProgress<'a, T>>,
    pub(super) on_game: Option<OnGame<'a, ()>>,
    pub(super) on_state: Option<OnGame<'a, State>>,
    pub(super) on_result: Option<OnResult<'a>>,
    state: PhantomData<fn(S) -> S>,
}

impl<'a, T, S> Callbacks<'a, T, S> {
    /// No callbacks.
    pub fn new() -> Self {
        Self {
            on_progress: None,
            on_game: None,
            on_state: None,
            on_result: None,
            state: PhantomData,
        }
    }

    /// Is called many times a second, even during a very long game, and after the last game.
    pub fn on_progress(
        self,
        callback: impl FnMut(&Progress<'_, T>) -> ControlFlow<()> + 'a,
    ) -> Self {
        Self { on_progress: Some(Box::new(callback)), ..self }
    }

    /// The same callbacks, for states of another type.
    pub(super) fn retyped<N>(self) -> Callbacks<'a, T, N> {
        let Self { on_progress, on_game, on_state, on_result, .. } = self;
        Callbacks { on_progress, on_game, on_state, on_result, state: PhantomData }
    }

    pub(crate) fn report(&mut self, progress: &Progress<T>) -> Result<(), Cancelled> {
        self.on_progress.as_mut().map_or(Ok(()), |on_progress| carry_on(on_progress(progress)))
    }
}

impl<'a, S> Callbacks<'a, Statistics, S> {
    /// Is called with each game of a batch, in order of game number.
    pub fn on_game(self, mut callback: impl FnMut(&BatchGame) -> ControlFlow<()> + 'a) -> Self {
        Self { on_game: Some(Box::new(move |game, ()| callback(game))), ..self }
    }
}

impl<'a> Callbacks<'a> {
    /// As [`on_game`](Self::on_game), with the state that the game's
    /// [turns](crate::Simulator::batch_by_turn) have left.
    pub fn on_state<S: 'static>(
        self,
        mut callback: impl FnMut(&BatchGame, S) -> ControlFlow<()> + 'a,
    ) -> Callbacks<'a, Statistics, S> {
        // The type of these callbacks lets only a run whose states are an `S` take them.
        let call = move |game: &BatchGame, state: State| {
            state.downcast().map_or(ControlFlow::Break(()), |state| callback(game, *state))
        };
        Self { on_state: Some(Box::new(call)), ..self }.retyped()
    }
}

impl<'a> Callbacks<'a, ()> {
    /// Is called with the index and the result of each of [your own deals](crate::Simulator::deals),
    /// in order.
    pub fn on_result(self, callback: impl FnMut(u64, &GameResult) -> ControlFlow<()> + 'a) -> Self {
        Self { on_result: Some(Box::new(callback)), ..self }
    }
}

impl<T, S> Default for Callbacks<'_, T, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T, S> fmt::Debug for Callbacks<'_, T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Callbacks").finish_non_exhaustive()
    }
}

/// How far a run has come.
#[derive(Debug)]
pub struct Progress<'a, T = Statistics> {
    pub(crate) done: u64,
    pub(crate) total: u64,
    pub(crate) so_far: &'a T,
}

impl<T> Clone for Progress<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Progress<'_, T> {}

impl<T> Progress<'_, T> {
    /// The games played so far, or the positions that [`solve_with`](crate::solve_with) has found.
    pub fn done(&self) -> u64 {
        self.done
    }
}

impl<'a> Progress<'a> {
    /// The games in the whole batch.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The statistics so far, which cover an unbroken start of the range: a checkpoint.
    pub fn statistics(&self) -> &'a Statistics {
        self.so_far
    }
}
