//! The side of the work that stays on the caller's thread, and when it reports progress.

use std::time::Instant;

use super::chunk::Chunk;
use super::worker::Worker;
use crate::engine::cancel::{Cancelled, PROGRESS_INTERVAL};
use crate::engine::list::Listed;
use crate::kernel::Engines;

/// WebAssembly in a browser has no clock, and asking for the time there is a trap.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));
/// A callback for each game may be slow, so the clock is read between them.
const GAMES_BETWEEN_LOOKS: usize = 16;

/// Hands out games, and takes their results in order.
pub(super) trait Feed {
    /// A worker for these games, on the buffers of engines from an earlier run if there are any.
    fn worker(&self, old: Option<Engines>) -> Worker;
    /// Readies a chunk that is new, or has whatever an earlier run left in it.
    fn fit(&self, _: &mut Chunk) {}
    /// The games that are still to be handed out, or more if that is not known.
    fn games_left(&self) -> u64;
    /// The games for the first chunks, and the most for any.
    fn chunk_sizes(&self) -> (u64, u64);
    /// Gives the chunk up to `most` of the next games. None is the end.
    fn fill(&mut self, chunk: &mut Chunk, most: u64);
    /// Takes the next of the games that workers listed.
    fn deliver(&mut self, games: &mut [Listed]) -> Result<(), Cancelled>;
    /// Takes the games that were counted in the next chunk.
    fn count(&mut self, _: &Chunk) -> Result<(), Cancelled> {
        Ok(())
    }
    fn report(&mut self) -> Result<(), Cancelled>;
}

/// A feed that reports after each chunk, and in between whenever a report is due.
pub(super) struct Reporting<'a> {
    pub feed: &'a mut dyn Feed,
    last_report: Option<Instant>,
}

impl<'a> Reporting<'a> {
    pub fn new(feed: &'a mut dyn Feed) -> Self {
        Self { feed, last_report: HAS_CLOCK.then(Instant::now) }
    }

    pub fn deliver(&mut self, games: &mut [Listed]) -> Result<(), Cancelled> {
        games.chunks_mut(GAMES_BETWEEN_LOOKS).try_for_each(|games| {
            self.report_if_due()?;
            self.feed.deliver(games)
        })
    }

    /// Takes what is left in a chunk that has been played.
    pub fn collect(&mut self, chunk: &Chunk) -> Result<(), Cancelled> {
        chunk.list.take(|games| self.deliver(games))?;
        self.feed.count(chunk)?;
        self.report()
    }

    /// Without a clock, a report is always due.
    pub fn report_if_due(&mut self) -> Result<(), Cancelled> {
        let is_due = self.last_report.is_none_or(|time| time.elapsed() >= PROGRESS_INTERVAL);
        if is_due { self.report() } else { Ok(()) }
    }

    fn report(&mut self) -> Result<(), Cancelled> {
        self.feed.report()?;
        self.last_report = HAS_CLOCK.then(Instant::now);
        Ok(())
    }
}
