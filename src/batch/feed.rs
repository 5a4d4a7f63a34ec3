//! The side of the work that stays on the caller's thread, and when it reports progress.

use std::time::Instant;

use super::chunk::{Chunk, Games, Worker};
use crate::engine::cancel::{Cancelled, PROGRESS_INTERVAL};

/// WebAssembly in a browser has no clock, and asking for the time there is a trap.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

type Load<F> = <<F as Feed>::Worker as Worker>::Load;
type Item<F> = <<F as Feed>::Worker as Worker>::Item;

/// Hands out games, and takes their results in order.
pub(super) trait Feed: Sized {
    type Worker: Worker;
    /// A callback for each game may be slow, so the clock is read between them.
    const GAMES_BETWEEN_LOOKS: usize = 16;

    /// A worker for these games, on the buffers of one from an earlier run if there is one.
    fn fit_worker(&self, old: Option<Self::Worker>) -> Self::Worker;
    /// Readies a chunk that is new, or has whatever an earlier run left in it.
    fn fit_chunk(&self, chunk: &mut Chunk<Self::Worker>);
    /// The games that are still to be handed out, or more if that is not known.
    fn games_left(&self) -> u64;
    /// The games for the first chunks, and the most for any.
    fn chunk_sizes(&self) -> (u64, u64);
    /// Picks up to `most` of the next games, and readies a load for them. None is the end.
    fn fill(&mut self, load: &mut Load<Self>, most: u64) -> Games;
    /// Takes the next of the games that workers listed.
    fn deliver(&mut self, game: &mut Item<Self>) -> Result<(), Cancelled>;
    /// Takes back the load of the next chunk, after any games that it listed.
    fn unload(&mut self, _: &Load<Self>, _: Games) -> Result<(), Cancelled> {
        Ok(())
    }
    fn report(&mut self) -> Result<(), Cancelled>;
}

/// A feed that reports after each chunk, and in between whenever a report is due.
pub(super) struct Reporting<'a, F> {
    pub feed: &'a mut F,
    last_report: Option<Instant>,
}

impl<'a, F: Feed> Reporting<'a, F> {
    pub fn new(feed: &'a mut F) -> Self {
        Self { feed, last_report: HAS_CLOCK.then(Instant::now) }
    }

    pub fn deliver(&mut self, games: &mut [Option<Item<F>>]) -> Result<(), Cancelled> {
        games.chunks_mut(F::GAMES_BETWEEN_LOOKS).try_for_each(|games| {
            self.report_if_due()?;
            games.iter_mut().flatten().try_for_each(|game| self.feed.deliver(game))
        })
    }

    /// Takes what is left in a chunk that has been played.
    pub fn collect(&mut self, chunk: &Chunk<F::Worker>) -> Result<(), Cancelled> {
        chunk.list.take(|games| self.deliver(games))?;
        self.feed.unload(&chunk.load, chunk.games)?;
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
