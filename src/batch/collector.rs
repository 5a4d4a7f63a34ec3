//! The caller's side of a batch: it hands out ranges of games, counts them in order, and calls the
//! callbacks.

use super::callbacks::{BatchGame, Callbacks, Progress, carry_on};
use super::chunk::{Chunk, DealingWorker, Output};
use super::clock::LastReport;
use super::threads::{FEWEST_GAMES, Feed};
use crate::engine::cancel::Cancelled;
use crate::engine::played::Sink;
use crate::statistics::tally::Tally;
use crate::{Error, ErrorKind, GameRange, Kernel, Statistics};

const MAX_COUNTED_GAMES: u64 = 1 << 18;
/// Keeps a chunk of results within the second-level cache.
const MAX_LISTED_GAMES: u64 = 1 << 10;
const GAMES_BETWEEN_LOOKS: usize = 16;

pub(super) struct Collector<'a> {
    statistics: Statistics,
    total: u64,
    handed_out: u64,
    kernel: Kernel,
    callbacks: Callbacks<'a>,
    last_report: LastReport,
    /// Games that are counted at a limit of 10^12 turns can fill 64 bits in seconds.
    is_full: bool,
}

impl<'a> Collector<'a> {
    /// `empty` statistics say what is to be played, and from which game.
    pub fn new(empty: Statistics, total: u64, kernel: Kernel, callbacks: Callbacks<'a>) -> Self {
        let last_report = LastReport::now();
        Self {
            statistics: empty,
            total,
            handed_out: 0,
            kernel,
            callbacks,
            last_report,
            is_full: false,
        }
    }

    pub fn into_statistics(self) -> Result<Statistics, Error> {
        if self.is_full {
            let message = format!(
                "the cards of all the games would total more than {}: play fewer, or lower the limit",
                u64::MAX
            );
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(self.statistics)
    }

    fn range(&self) -> GameRange {
        self.statistics.ranges[0]
    }

    fn require_room(&mut self, has_room: bool) -> Result<(), Cancelled> {
        self.is_full = !has_room;
        has_room.then_some(()).ok_or(Cancelled)
    }

    fn deliver(&mut self, game: &BatchGame) -> Result<(), Cancelled> {
        self.require_room(self.statistics.tally.has_room_for(game.result()))?;
        self.statistics.tally.record(game.played);
        self.statistics.ranges[0].games += 1;
        self.callbacks.on_game.as_mut().map_or(Ok(()), |on_game| carry_on(on_game(game)))
    }

    fn report(&mut self) -> Result<(), Cancelled> {
        let Some(on_progress) = &mut self.callbacks.on_progress else { return Ok(()) };
        let flow = on_progress(&Progress { statistics: &self.statistics, total: self.total });
        self.last_report = LastReport::now();
        carry_on(flow)
    }
}

impl Feed for Collector<'_> {
    type Worker = DealingWorker;

    fn new_worker(&self) -> DealingWorker {
        let (rules, dealer) = (self.statistics.rules(), self.statistics.dealer());
        DealingWorker::new(rules, dealer, self.range().seed, self.kernel)
    }

    fn new_chunk(&self) -> Chunk {
        let output = match self.callbacks.on_game {
            Some(_) => Output::Listed(Vec::with_capacity(MAX_LISTED_GAMES as usize)),
            None => Output::Counted(Box::new(Tally::new(self.statistics.dealer()))),
        };
        Chunk { first_game: 0, games: 0, output }
    }

    fn games_left(&self) -> u64 {
        self.total - self.handed_out
    }

    fn chunk_sizes(&self) -> (u64, u64) {
        let lists_games = self.callbacks.on_game.is_some();
        (FEWEST_GAMES, if lists_games { MAX_LISTED_GAMES } else { MAX_COUNTED_GAMES })
    }

    fn fill(&mut self, chunk: &mut Chunk, most: u64) -> u64 {
        // It wraps once the last number has been handed out.
        chunk.first_game = self.range().first_game.wrapping_add(self.handed_out);
        chunk.games = most.min(self.games_left());
        self.handed_out += chunk.games;
        chunk.games
    }

    fn collect(&mut self, chunk: &Chunk) -> Result<(), Cancelled> {
        match &chunk.output {
            Output::Counted(counted) => {
                self.require_room(self.statistics.tally.can_take(counted))?;
                self.statistics.tally.merge(counted);
                self.statistics.ranges[0].games += chunk.games;
            }
            // The callback may be slow, so the clock is read now and then.
            Output::Listed(games) => games.chunks(GAMES_BETWEEN_LOOKS).try_for_each(|games| {
                self.report_if_due()?;
                games.iter().try_for_each(|game| self.deliver(game))
            })?,
        }
        self.report()
    }

    fn report_if_due(&mut self) -> Result<(), Cancelled> {
        let is_wanted = self.callbacks.on_progress.is_some();
        if is_wanted && self.last_report.is_old() { self.report() } else { Ok(()) }
    }
}
