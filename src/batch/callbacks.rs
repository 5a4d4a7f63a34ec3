//! What a caller can see of a batch while it runs.

use std::fmt;
use std::ops::ControlFlow;

use crate::cards::seat::BySeat;
use crate::dealing::strength::Strength;
use crate::engine::cancel::Cancelled;
use crate::engine::played::Played;
use crate::{Course, Error, GameResult, Seat, Statistics};

type OnProgress<'a> = Box<dyn FnMut(&Progress<'_>) -> ControlFlow<()> + 'a>;
type OnGame<'a> = Box<dyn FnMut(&BatchGame) -> ControlFlow<()> + 'a>;

/// A game of a batch with any state that the caller's code left for it, or why play stops there.
pub(super) type Listed<S> = Result<(BatchGame, Option<S>), Stop>;

/// Why the caller's code ended a batch.
pub(crate) enum Stop {
    Cancelled,
    Failed(Box<Error>),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

#[inline]
pub(super) fn carry_on(flow: ControlFlow<()>) -> Result<(), Cancelled> {
    flow.continue_value().ok_or(Cancelled)
}

/// Callbacks for [`simulate_batch_with`](crate::simulate_batch_with).
///
/// They run on the caller's thread. Either one cancels the batch by returning `Break`, and then
/// neither is called again.
#[derive(Default)]
#[must_use]
pub struct Callbacks<'a> {
    pub(super) on_progress: Option<OnProgress<'a>>,
    pub(super) on_game: Option<OnGame<'a>>,
}

impl<'a> Callbacks<'a> {
    /// No callbacks.
    pub fn new() -> Self {
        Self::default()
    }

    /// Is called many times a second, even during a very long game, and after the last game.
    pub fn on_progress(self, callback: impl FnMut(&Progress<'_>) -> ControlFlow<()> + 'a) -> Self {
        Self { on_progress: Some(Box::new(callback)), ..self }
    }

    /// Is called with each game, in order of game number. Play waits for it, so memory is bounded.
    ///
    /// If it cancels, the statistics cover exactly the games that it was given.
    pub fn on_game(self, callback: impl FnMut(&BatchGame) -> ControlFlow<()> + 'a) -> Self {
        Self { on_game: Some(Box::new(callback)), ..self }
    }
}

impl fmt::Debug for Callbacks<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Callbacks").finish_non_exhaustive()
    }
}

/// How far a batch has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    pub(super) statistics: &'a Statistics,
    pub(super) total: u64,
}

impl<'a> Progress<'a> {
    /// The games played so far.
    pub fn done(&self) -> u64 {
        self.statistics.games()
    }

    /// The games in the whole batch.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The statistics so far, which cover an unbroken start of the range: a checkpoint.
    pub fn statistics(&self) -> &'a Statistics {
        self.statistics
    }
}

/// One game of a batch: which it was, how it started and how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BatchGame {
    pub(crate) played: Played,
    pub(crate) strengths: BySeat<Strength>,
    pub(crate) course: Option<Course>,
}

impl BatchGame {
    /// The batch's seed; 0 in a census.
    pub fn seed(&self) -> u64 {
        self.played.seed
    }

    /// The game number.
    pub fn game(&self) -> u64 {
        self.played.game
    }

    /// The sum of the ranks that the player was dealt.
    pub fn hand_sum(&self, seat: Seat) -> u32 {
        self.strengths[seat.index()].sum.into()
    }

    /// How many cards of the deck's top rank (aces) the player was dealt.
    pub fn top_cards(&self, seat: Seat) -> u32 {
        self.strengths[seat.index()].top_cards.into()
    }

    /// The outcome and the counters.
    pub fn result(&self) -> &GameResult {
        &self.played.result
    }

    /// How the game went, if the batch [asked](crate::Batch::course) for that.
    pub fn course(&self) -> Option<&Course> {
        self.course.as_ref()
    }
}
