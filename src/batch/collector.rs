//! Counts chunks in order on the caller's thread, and calls the callbacks.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::callbacks::{BatchGame, Callbacks, Progress};
use super::chunk::{Chunk, Output};
use crate::Statistics;
use crate::dealing::strength::Strength;
use crate::kernel::{Cancelled, Job, Played, Sink};

/// The longest that a caller goes without a chance to cancel.
pub(super) const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

const GAMES_BETWEEN_LOOKS: usize = 16;

pub(super) struct Collector<'a> {
    statistics: Statistics,
    total: u64,
    deck_strength: Strength,
    callbacks: Callbacks<'a>,
    last_report: Instant,
}

fn carry_on(flow: ControlFlow<()>) -> Result<(), Cancelled> {
    flow.continue_value().ok_or(Cancelled)
}

impl<'a> Collector<'a> {
    pub fn new(job: Job, first_game: u64, total: u64, callbacks: Callbacks<'a>) -> Self {
        let statistics = Statistics::empty(job.rules, job.dealer, job.seed, first_game);
        let deck_strength = Strength::total(&job.dealer.unshuffled);
        Self { statistics, total, deck_strength, callbacks, last_report: Instant::now() }
    }

    pub fn lists_games(&self) -> bool {
        self.callbacks.on_game.is_some()
    }

    /// The number of the first game not yet counted. It wraps once the last number is.
    pub fn next_game(&self) -> u64 {
        self.statistics.ranges[0].first_game.wrapping_add(self.statistics.games())
    }

    pub fn games_left(&self) -> u64 {
        self.total - self.statistics.games()
    }

    /// Counts the chunk that starts at `next_game`.
    pub fn collect(&mut self, chunk: &Chunk) -> Result<(), Cancelled> {
        match &chunk.output {
            Output::Counted(counted) => {
                self.statistics.tally.merge(counted);
                self.statistics.ranges[0].games += chunk.games;
            }
            // The callback may be slow, so the clock is read now and then.
            Output::Listed(games) => games.chunks(GAMES_BETWEEN_LOOKS).try_for_each(|games| {
                self.report_if_due()?;
                games.iter().try_for_each(|&played| self.deliver(played))
            })?,
        }
        self.report()
    }

    fn deliver(&mut self, played: Played) -> Result<(), Cancelled> {
        self.statistics.tally.record(played);
        self.statistics.ranges[0].games += 1;
        let Some(on_game) = &mut self.callbacks.on_game else { return Ok(()) };
        carry_on(on_game(&BatchGame { played, deck_strength: self.deck_strength }))
    }

    pub fn report(&mut self) -> Result<(), Cancelled> {
        let Some(on_progress) = &mut self.callbacks.on_progress else { return Ok(()) };
        let flow = on_progress(&Progress { statistics: &self.statistics, total: self.total });
        self.last_report = Instant::now();
        carry_on(flow)
    }

    pub fn report_if_due(&mut self) -> Result<(), Cancelled> {
        if self.last_report.elapsed() >= PROGRESS_INTERVAL { self.report() } else { Ok(()) }
    }

    pub fn into_statistics(self) -> Statistics {
        self.statistics
    }
}
