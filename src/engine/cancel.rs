//! Lets long play be cancelled.

use std::time::Duration;

use crate::Error;

/// The longest that a caller goes without a chance to cancel.
pub(crate) const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);
/// About a millisecond of play.
const TURNS_BETWEEN_POLLS: u64 = 1 << 18;

pub(crate) struct Cancelled;

/// Why work ended early.
pub(crate) enum Stop {
    Cancelled,
    Failed(Box<Error>),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

impl From<Cancelled> for Stop {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Counts the turns that an engine plays, roughly, and asks now and then whether to go on.
pub(crate) struct CancelCheck<'a> {
    poll: &'a mut dyn FnMut() -> Result<(), Cancelled>,
    turns: u64,
    next_poll: u64,
    /// Play is broken off at the first poll past this many turns, which sets it to 0.
    most_turns: u64,
}

impl<'a> CancelCheck<'a> {
    pub fn new(poll: &'a mut dyn FnMut() -> Result<(), Cancelled>) -> Self {
        Self { poll, turns: 0, next_poll: TURNS_BETWEEN_POLLS, most_turns: u64::MAX }
    }

    #[inline(always)]
    pub fn count(&mut self, turns: u64) -> Result<(), Cancelled> {
        self.turns += turns;
        if self.turns < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.turns + TURNS_BETWEEN_POLLS;
        (self.poll)()?;
        if self.turns > self.most_turns {
            self.most_turns = 0;
            return Err(Cancelled);
        }
        Ok(())
    }

    /// Asks at once whether to go on.
    pub fn poll(&mut self) -> Result<(), Cancelled> {
        (self.poll)()
    }

    /// Runs `play`, but breaks it off and gives `None` if it goes on for dozens of polls.
    #[inline(always)]
    pub fn unless_long<T>(
        &mut self,
        play: impl FnOnce(&mut Self) -> Result<T, Cancelled>,
    ) -> Result<Option<T>, Cancelled> {
        self.most_turns = self.turns + 32 * TURNS_BETWEEN_POLLS;
        let played = play(self);
        match std::mem::replace(&mut self.most_turns, u64::MAX) {
            0 => Ok(None),
            _ => played.map(Some),
        }
    }

    pub fn turns(&self) -> u64 {
        self.turns
    }
}

/// Runs `play` with a check that never cancels.
#[inline(always)]
pub(crate) fn to_the_end<T>(play: impl FnOnce(&mut CancelCheck) -> Result<T, Cancelled>) -> T {
    play(&mut CancelCheck::new(&mut || Ok(())))
        .unwrap_or_else(|Cancelled| unreachable!("nobody asked"))
}
